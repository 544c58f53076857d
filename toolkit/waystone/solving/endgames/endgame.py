"""Best play against best replies, with all cards known."""

import itertools
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from waystone.games.base.game import game_of
from waystone.games.base.position import M, Move
from waystone.games.base.position_files import MAX_TURNS
from waystone.games.base.searching import UNLIMITED_PLIES, NullWindow
from waystone.positions.hidden import WITHHELD
from waystone.positions.needs import require_known_card, require_opponent
from waystone.positions.sources import APosition, AtMove, Open, position_from
from waystone.solving.endgames.mtdf import Minimax, ValueBounds
from waystone.solving.endgames.result import Endgame, FirstMove, Verdict
from waystone.solving.loading import load_search
from waystone.solving.parameters import DEFAULT_SECONDS, Top
from waystone.solving.root_moves import list_candidates
from waystone.support.declaring.command import command
from waystone.support.declaring.shared import SearchLimit, SearchProgress
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import EngineError, IllegalMove, InputError, Interrupted
from waystone.support.messages.language import _

FILLING_SECONDS = 0.1  # to look at first moves that the search did not reach
ALTERNATIVE_BUDGET = 200_000  # nodes for each question about a move that is not the best
LINE_SECONDS = 0.4  # granted after the limit, to read the line off the table


def _clearing_the_bar(
    search: Minimax, moves: list[Move], count: int, best: Move, plies: int, bar: int
) -> dict[Move, int]:
    """Lower the bar a point at a time until `count` really different moves have cleared it, or time is up."""
    values, chosen = {best: bar}, {best.choice}
    while moves := [move for move in moves if move.choice not in chosen]:
        for move in moves:
            if len(values) == count or search.clock.expired:
                return values
            if move.choice not in chosen:
                known = search.bounds_after(move, plies)
                if bar <= known.lower or (bar <= known.upper and search.searcher.test(NullWindow(bar, plies - 1))[0]):
                    values[move] = bar
                    chosen.add(move.choice)
        bar -= 1
    return values


def _filled_up(search: Minimax, moves: list[Move], values: dict[Move, int], count: int) -> dict[Move, int]:
    """If time ran out before `count` moves had a value, those that gain most at once fill the list."""
    values, chosen, lowest = dict(values), {move.choice for move in values}, min(values.values())
    position, clock = search.position, search.clock
    best_other = position.scores()[position.mover] - position.lead(position.mover)
    with clock.part(0), clock.overtime(FILLING_SECONDS):
        unsearched = itertools.takewhile(lambda _: len(values) < count and not clock.expired, moves)
        leads = {move: position.score_after(move) - best_other for move in unsearched}
    for move in sorted(leads, key=lambda move: -leads[move]):
        if move.choice not in chosen and len(values) < count:
            values[move] = min(leads[move], lowest)
            chosen.add(move.choice)
    return values


def _first_moves(search: Minimax, count: int, best: Move) -> list[FirstMove]:
    proven, clock = search.proven, search.clock
    moves = list_candidates(search.position.iter_candidates(), clock).moves
    exact = proven.is_closed and search.plies != UNLIMITED_PLIES
    plies, bar = (search.plies, search.value) if exact else (max(1, search.horizon), search.estimate)
    with clock.part(clock.left * (1 if exact else 0.6)):
        searched = _clearing_the_bar(search, moves, count, best, plies, bar)
    others = list(_filled_up(search, moves, searched, count).items())[1:]
    bounds = {best: ValueBounds(proven.lower, proven.upper)}
    for done, (move, value) in enumerate(others):
        if exact and move in searched:
            bounds[move] = ValueBounds(value, value)
            continue
        with clock.overtime(LINE_SECONDS):
            if clock.expired:
                break
        with clock.part(clock.left / (len(others) - done)):
            bounds[move] = search.after(move, value, budget=ALTERNATIVE_BUDGET)
    search.searcher.go_to([])
    best = max(bounds, key=lambda move: bounds[move].lower)  # another may have been proven to keep more
    proven.lower, own = bounds[best].lower, bounds.pop(best)
    values = dict(others)
    ranked = [
        FirstMove(move, known.clamp(min(values.get(move, search.value), search.value)), known.lower, known.upper)
        for move, known in bounds.items()
    ]
    return [FirstMove(best, own.clamp(search.value), own.lower, own.upper), *sorted(ranked, key=lambda it: -it.value)]


def _forced(proven: ValueBounds) -> Verdict | None:
    if proven.lower > 0:
        return "win"
    return "loss" if proven.upper < 0 else "tie" if proven.is_closed else None


def _check_line(result: Endgame, plies: int) -> None:
    position = result.position
    try:
        end = position.play_all(result.line)
    except IllegalMove as error:
        raise EngineError(f"the search's line breaks the rules: {error}") from None
    complete = end.is_over or len(result.line) == plies
    if result.status == "optimal" and complete and end.lead(position.mover) != result.value:
        raise EngineError(f"the search's line leads by {end.lead(position.mover)}, not by {result.value}.")


@command(example="waystone endgame late.toml --top 3", in_jobs=[Endgame])
def endgame(
    position: APosition[M],
    *,
    plies: Annotated[
        int | None, Field(ge=0, le=MAX_TURNS, description="Stop after this many moves and score there.")
    ] = None,
    top: Top = 0,
    limit: SearchLimit = None,
    at_move: AtMove = None,
    open: Open = False,
    progress: SearchProgress = None,
) -> Endgame[M]:
    """Find best play against best replies, with all cards known.

    With three or more players, all oppose the mover.

    >>> waystone.endgame(waystone.new("keltis", seed=7), plies=2).status
    'optimal'
    """
    position = position_from(position, at_move, open)
    require_opponent(position, "endgame")
    if not position.is_open and not position.is_over:
        raise InputError.at(
            position.notes.source,
            "",
            _("endgame needs all hands and the whole pile, but some cards are unknown."),
            "List them, or use `advise`, which samples hidden cards." if position.notes.seen_by is None else WITHHELD,
            "hidden cards",
        )
    require_known_card(position)
    lead = position.lead(position.mover)
    result: Endgame[Any] = Endgame("optimal", lead, lead, lead, (), plies, None, (), 0, 0.0, position.assumed, position)
    if position.is_over or plies == 0:
        return replace(result, forced=_forced(ValueBounds(lead, lead)) if position.is_over else None)
    to_the_end = game_of(position).longest_game(position) or UNLIMITED_PLIES
    moves_left = min(plies or UNLIMITED_PLIES, to_the_end)
    load_search(game_of(position), "endgame")
    clock = Clock(limit or Limit(), DEFAULT_SECONDS, progress)
    search = Minimax(position, moves_left, clock)
    with clock.catching_ctrl_c():
        with clock.part(clock.left * (0.6 if top else 1)):
            search.run()
        with clock.overtime(LINE_SECONDS):
            line = search.best_line()
        with clock.overtime(0.1):
            alternatives = _first_moves(search, top, line[0]) if top else []
    if alternatives and alternatives[0].move != line[0]:
        line = [alternatives[0].move]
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
        nodes=search.searcher.nodes,
        seconds=clock.elapsed,
        forced=_forced(proven) if moves_left == to_the_end else None,
    )
    _check_line(result, moves_left)
    if clock.interrupted:
        raise Interrupted(result)
    return result
