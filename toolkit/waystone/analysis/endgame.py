"""Best play against best replies, with all cards known."""

import itertools
from dataclasses import dataclass, replace

from waystone.analysis.minimax import Bracket, Minimax
from waystone.analysis.positions import require_known_card, require_opponent
from waystone.core.errors import EngineError, IllegalMove, InputError, Interrupted, in_range
from waystone.core.limit import Clock, Limit, OnProgress
from waystone.core.parts import UNLIMITED_PLIES, Claim
from waystone.core.position import Move, Position
from waystone.core.position_files import MAX_TURNS
from waystone.core.results import Result, unlisted

DEFAULT_SECONDS = 30
MAX_TOP = 10_000
MAX_UNSEARCHED = 1000  # first moves that are looked at after the limit
LINE_SECONDS = 0.4  # granted after the limit, to read the line off the table


@dataclass(frozen=True)
class FirstMove(Result):
    move: Move
    value: int
    lower: int
    upper: int


@dataclass(frozen=True)
class Endgame(Result):
    """`value` is the final lead of the player to move, between the proven limits `lower` and `upper`."""

    status: str
    value: int
    lower: int
    upper: int
    line: tuple[Move, ...]
    plies: int | None
    horizon: int | None  # if unproven: the number of moves after which `value` was scored
    alternatives: tuple[FirstMove, ...]
    nodes: int
    seconds: float
    assumed: tuple[str, ...]
    position: Position = unlisted()


def _limits_after(search: Minimax, move: Move, plies: int) -> Bracket:
    """Limits that need no search. Leaves the prover at the position after the move."""
    after = search.position.play(move)
    search.prover.go_to([move])
    if after.is_over or plies == 1:
        lead = after.lead(search.position.mover)
        return Bracket(lead, lead)
    return Bracket(*search.prover.limits(plies - 1))


def _clearing_the_bar(search: Minimax, count: int, best: Move, plies: int, bar: int) -> dict[Move, int]:
    """Lower the bar a point at a time until `count` really different moves have cleared it, or time is up."""
    values, chosen = {best: bar}, {best.choice}
    waiting = search.position.legal_moves()
    while waiting := [move for move in waiting if move.choice not in chosen]:
        for move in waiting:
            if len(values) == count or search.clock.expired:
                return values
            if move.choice not in chosen:
                known = _limits_after(search, move, plies)
                if bar <= known.lower or (bar <= known.upper and search.prover.test(Claim(bar, plies - 1))[0]):
                    values[move] = bar
                    chosen.add(move.choice)
        bar -= 1
    return values


def _first_moves(search: Minimax, count: int, best: Move) -> list[FirstMove]:
    position, proven = search.position, search.proven
    exact = proven.is_closed and search.plies != UNLIMITED_PLIES
    plies, bar = (search.plies, search.value) if exact else (max(1, search.horizon), search.estimate)
    searched = _clearing_the_bar(search, count, best, plies, bar)
    values, chosen, lowest = dict(searched), {move.choice for move in searched}, min(searched.values())
    if len(values) < count:  # time ran out, so the list is filled with the moves that gain most at once
        moves = itertools.islice(position.iter_moves(), MAX_UNSEARCHED)
        leads = {move: position.play(move).lead(position.mover) for move in moves if move.choice not in chosen}
        for move in sorted(leads, key=lambda move: -leads[move]):
            if move.choice not in chosen and len(values) < count:
                values[move] = min(leads[move], lowest)
                chosen.add(move.choice)
    ranked = []
    for move, value in values.items():
        true = Bracket(value, value) if exact and move in searched else _limits_after(search, move, search.plies)
        if move == best and (proven.is_closed or move == proven.move):
            true.lower = proven.lower
        true.upper = min(true.upper, proven.upper)
        ranked.append(FirstMove(move, true.clamp(search.value if move == best else value), true.lower, true.upper))
    search.prover.go_to([])
    return sorted(ranked, key=lambda first: -first.value)


def _check_line(result: Endgame, plies: int) -> None:
    position = result.position
    try:
        end = position.play_all(result.line)
    except IllegalMove as error:
        raise EngineError(f"the search's line breaks the rules: {error}") from None
    complete = end.is_over or len(result.line) == plies
    if result.status == "optimal" and complete and end.lead(position.mover) != result.value:
        raise EngineError(f"the search's line leads by {end.lead(position.mover)}, not by {result.value}.")


def endgame(
    position: Position,
    *,
    plies: int | None = None,
    top: int = 0,
    limit: Limit | None = None,
    progress: OnProgress = None,
) -> Endgame:
    """Search to the end of the game, or `plies` moves. With three or more players, all oppose the mover."""
    in_range("--plies", plies or 0, 0, MAX_TURNS)
    in_range("--top", top, 0, MAX_TOP)
    require_opponent(position, "endgame")
    if not position.is_open and not position.is_over:
        raise InputError(
            f"{position.notes.source}: endgame needs all hands and the whole pile, but some cards are unknown. "
            "List them, or use `advise`, which samples hidden cards."
        )
    require_known_card(position)
    lead = position.lead(position.mover)
    result = Endgame("optimal", lead, lead, lead, (), plies, None, (), 0, 0.0, position.notes.assumed, position)
    if position.is_over or plies == 0:
        return result
    moves_left = min(plies or UNLIMITED_PLIES, position.game.longest_game(position) or UNLIMITED_PLIES)
    clock = Clock(limit or Limit(), DEFAULT_SECONDS, progress)
    with clock.paused():
        position.game.search  # noqa: B018 - loads and compiles
    search = Minimax(position, moves_left, clock)
    with clock.catching_ctrl_c():
        with clock.part(clock.left * (0.6 if top else 1)):
            search.run()
        with clock.overtime(LINE_SECONDS):
            line = search.best_line()
        with clock.overtime(0.1):
            alternatives = _first_moves(search, top, line[0]) if top else []
    proven = search.proven
    result = replace(
        result,
        status="optimal" if proven.is_closed else "feasible",
        value=search.value,
        lower=proven.lower,
        upper=proven.upper,
        line=tuple(line),
        horizon=None if proven.is_closed else search.horizon,
        alternatives=tuple(alternatives),
        nodes=search.prover.nodes,
        seconds=clock.elapsed,
    )
    _check_line(result, moves_left)
    if clock.interrupted:
        raise Interrupted(result)
    return result
