"""The command that makes a puzzle sound."""

from dataclasses import replace
from typing import Annotated, Any, Unpack

from pydantic import Field

from waystone.games.base.game import game_of
from waystone.games.base.options import Options
from waystone.games.base.position import M, Notes, OneOrMoreMoves, Position, Record, listed_moves
from waystone.games.compiled.compiled_game import compiled
from waystone.games.options import PlanOptions, game_options, own_options, plan_options_for
from waystone.jit.bits import numbers_in
from waystone.positions.saving import write_record
from waystone.positions.sources import APosition, AtMove, Open, position_from
from waystone.puzzles.kinds import TABLE_BYTES, load_for_puzzles
from waystone.puzzles.refining.result import Change, Refinement, Way
from waystone.puzzles.refining.search import fewest_edits
from waystone.puzzles.refining.trials import Plan, Trials
from waystone.reviews.retries import is_retry
from waystone.solving.engines import Engines
from waystone.solving.parameters import DEFAULT_SECONDS, Turns
from waystone.solving.questions.attempts import read_attempt, unmet_by
from waystone.solving.questions.differences import parts_of
from waystone.solving.solution import Solution
from waystone.solving.solve import solve
from waystone.support.charts.outputs import write_picture
from waystone.support.declaring.command import Flag, command
from waystone.support.declaring.shared import OUTPUT_FILE, PictureFile, SearchLimit, about
from waystone.support.files.output import check_file
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import Clock
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError, Interrupted, keeping
from waystone.support.messages.words import plural

MAX_EDITS, MAX_WAYS = 6, 100


def _as_a_puzzle(position: Position[M], turns: int | None, options: Options) -> Position[M]:
    """The position by itself, with the turns and the draws in its notes."""
    notes = position.notes
    if notes.kind not in (None, "plan") or is_retry(position):
        raise InputError.at(notes.source, "kind", 'refine is for puzzles of the kind "plan".')
    if position.is_over:
        raise InputError.at(notes.source, "", "this is no puzzle: the game is over.")
    turns, draws = (
        turns or notes.turns or game_of(position).default_turns(position),
        plan_options_for(position, options)["draws"],
    )
    has_draws = draws != "any" or own_options(game_of(position), "plan_options")
    own = Notes(
        notes.source, turns, notes.info, notes.assumed, where=notes.where, target=notes.target, names=notes.names
    )
    return replace(position.with_mover_on_turn(), notes=replace(own, draws=draws if has_draws else None))


def _solved(start: Position, moves: OneOrMoreMoves, clock: Clock) -> tuple[Solution[Any], Plan | None]:
    """The puzzle's solutions, and the author's moves. Those must be one of them."""
    turns, options = start.notes.turns or 1, plan_options_for(start, {})
    try:
        own = read_attempt(start, listed_moves(moves), turns, options)
    except InputError as error:
        raise (InputError(error.cause, field="moves", related=["turns"]) if error.field else error) from None
    best = solve(start, average=False, engine="search", all=True, limit=clock.as_limit())
    if best.status == "infeasible":
        raise InputError.at(start.notes.source, "", f"this is no puzzle: {best.finding[0].lower()}{best.finding[1:]}.")
    if own and best.status == "optimal":
        score = start.play_all(own, solo=True).scores()[start.mover]
        if unmet := unmet_by(start, own, [start.game.read_condition(text) for text in start.notes.where]):
            raise InputError(f"they are no solution, for they do not meet `{unmet[0]}`.", field="moves")
        if score != best.value or len(own) > (best.turns_needed or turns):
            found = f"{best.value} in {plural(len(best.plan), 'turn')}: {'; '.join(map(str, best.plan))}"
            raise InputError(f"they score {score}, and are no best plan. The best scores {found}.", field="moves")
    return best, own or None


def _way(trials: Trials, edits: int) -> Way[Any]:
    done, plan, changes, so_far = trials.in_order(edits), trials.verdict(edits).solution, [], 0
    assert done and plan
    rivals = [known.plan for known in trials.known]
    for edit in done[0]:
        so_far |= 1 << next(number for number in numbers_in(edits) if trials.edits[number] is edit)
        stopped = [rival for rival in rivals if trials.stops(so_far, rival)]
        rivals = [rival for rival in rivals if rival not in stopped]
        others = (rival for rival in stopped if parts_of(trials.start, rival) != parts_of(done[1], plan))
        changes.append(Change(edit.kind, edit.values, edit.text, next(others, None)))
    return Way(tuple(changes), plan, done[1])


@command(
    example="waystone refine mine.toml --turns 2 --output sound.toml",
    options=game_options("plan_options"),
    in_jobs=[Refinement],
)
def refine(
    position: APosition[M],
    moves: Annotated[
        OneOrMoreMoves, about("Your own solution, if that is to be the one."), Flag("MOVE...", positional=True)
    ] = (),
    *,
    output: Annotated[FilePath | None, about("Write the sound puzzle there."), OUTPUT_FILE] = None,
    turns: Turns = None,
    edits: Annotated[int, Field(ge=0, le=MAX_EDITS, description="The most edits to make.")] = 3,
    top: Annotated[int, Field(ge=0, le=MAX_WAYS, description="Give up to K ways to do it."), Flag("K")] = 0,
    limit: SearchLimit = None,
    picture: PictureFile = None,
    at_move: AtMove = None,
    open: Open = False,
    **options: Unpack[PlanOptions],
) -> Refinement[M]:
    """Find the fewest edits that leave a puzzle exactly one solution, of the same value.

    >>> position = waystone.new("labyrinth", after_moves=10, seed=1)
    >>> waystone.solve(waystone.refine(position, turns=2).puzzle, all=True).solutions
    1
    """
    start, limit = _as_a_puzzle(position_from(position, at_move, open), turns, options), limit or Limit()
    if output is not None:
        check_file(output)
    load_for_puzzles(compiled(game_of(start), "a puzzle"), "plan")
    clock = Clock(replace(limit, threads=1, memory=min(limit.memory, TABLE_BYTES)), DEFAULT_SECONDS)
    with clock.part(clock.left / 3):
        best, own = _solved(start, moves, clock)
    is_sound, ways, are_fewest = bool(best.solutions_proven and best.solutions == 1), [], False
    if is_sound:
        ways, are_fewest = [Way((), own or best.plan, start)], True
    elif best.status == "optimal" and best.value is not None:
        aim, engines = (
            best.value if best.target is None else best.target,
            Engines("search", plan_options_for(start, {}), clock),
        )
        with clock.catching_ctrl_c():
            trials = Trials(start, best.turns_needed or best.turns, aim, best.value, own, engines)
            sets, are_fewest = fewest_edits(trials, edits, max(top, 1))
            ways = [_way(trials, own_edits) for own_edits in sets]
    result: Refinement[Any] = Refinement(
        status="sound" if is_sound else "refined" if ways else "not found",
        edits=ways[0].edits if ways else (),
        fewest=are_fewest,
        value=start.scores()[start.mover] if best.value is None else best.value,
        plan=ways[0].plan if ways else own or best.plan,
        solutions_before=best.solutions or 0,
        solutions_proven=bool(best.solutions_proven),
        alternatives=tuple(ways[:top]),
        turns=best.turns,
        draws=best.draws,
        most_edits=edits,
        puzzle=ways[0].puzzle if ways else None,
        output=None,
        seconds=clock.elapsed,
        assumed=best.assumed,
        position=start,
    )
    if result.puzzle and output is not None:
        with keeping(result):
            write_record(Record(result.puzzle), output)
        result = replace(result, output=str(output))
    if clock.interrupted:
        raise Interrupted(result)
    write_picture(result, result.figure, picture)
    return result
