"""Best play against best replies, with all cards known."""

from collections.abc import Hashable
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


def _first_moves(search: Minimax, count: int, best: Move) -> list[FirstMove]:
    """Lower the bar a point at a time until `count` really different moves have cleared it."""
    position, prover, me = search.position, search.prover, search.position.mover
    exact = search.proven.is_closed and search.plies != UNLIMITED_PLIES
    plies, bar = (search.plies, search.value) if exact else (max(1, search.horizon), search.estimate)

    def limits_after(move: Move, plies: int) -> Bracket:
        after = position.play(move)
        prover.go_to([move])
        return Bracket(*((after.lead(me),) * 2 if after.is_over or plies == 1 else prover.limits(plies - 1)))

    found: dict[Hashable, tuple[Move, int]] = {best.choice: (best, bar)}
    waiting = [move for move in position.legal_moves() if move.choice not in found]
    while waiting and len(found) < count and not search.clock.expired:
        for move in waiting:
            if move.choice not in found and len(found) < count and not search.clock.expired:
                known = limits_after(move, plies)
                if bar <= known.lower or (bar <= known.upper and prover.test(Claim(bar, plies - 1))[0]):
                    found[move.choice] = move, bar
        waiting, bar = [move for move in waiting if move.choice not in found], bar - 1
    ranked = []
    for move, value in found.values():
        true = Bracket(value, value) if exact else limits_after(move, search.plies)
        if move == best and (search.proven.is_closed or move == search.proven.move):
            true.lower = search.proven.lower
        true.upper = min(true.upper, search.proven.upper)
        ranked.append(FirstMove(move, true.clamp(search.value if move == best else value), true.lower, true.upper))
    prover.go_to([])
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
