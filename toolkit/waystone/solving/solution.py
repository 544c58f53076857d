"""What `solve` answers when it is asked for a plan, and that in words. The terminal and the page share them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from waystone.games.base.game import game_of
from waystone.games.base.position import M, Move, Position
from waystone.games.base.searching import Plan, Status
from waystone.positions.showing import board_text
from waystone.solving.engines import Engine
from waystone.solving.questions.attempts import Attempt
from waystone.solving.questions.reasons import Reason
from waystone.solving.wording import in_a_row, no_move, proof_in_words, turns_in_words
from waystone.support.messages.language import _, all_of, in_digits, ngettext
from waystone.support.messages.layout import styled, table, with_assumptions, wrapped
from waystone.support.messages.words import capitalised
from waystone.support.results import Result, Rows, unlisted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SHOWN_SOLUTIONS = 5


@dataclass(frozen=True)
class Alternative(Result, Generic[M]):
    """One of the best first moves of a plan.

    Attributes:
        move, plan: a first move, and the best plan found that starts with it
        value, bound: that plan's score, and the most that any plan with that start scores
    """

    move: M
    value: int
    bound: int
    plan: tuple[M, ...]


@dataclass(frozen=True)
class EngineResult(Result):
    """What one engine found by itself.

    Attributes:
        status, value, bound: as in a `Solution`, but from this engine alone. If it found no plan, `value` is the score
            at the start.
    """

    status: Status
    value: int | None
    bound: int | None


@dataclass(frozen=True)
class Solution(Result, Generic[M]):
    """The best plan that was found, and how sure that is.

    Attributes:
        status: `optimal` if no plan is better, which is then proven; otherwise `feasible`. Under conditions or a target
            it is `infeasible` if no plan meets them, or `unknown` if time ran out. Then `value` is null.
        plan: the best moves found
        value, gain: the player's score after them, and the new part of it
        bound: no plan scores more than this
        engine: the engine that gave the answer
        engines: with `--engine both`, an `EngineResult` for `search` and one for `cpsat`; otherwise null
        turns, draws, where, target: the options under which it was found
        conflict: if there is no plan: conditions that cannot hold together, each of which is needed for that
        turns_needed, best_score: with `--target`: the length of the shortest plan; or, if there is none, the best score
        solutions, solutions_proven, plans: with `--all`: how many different best plans there are, whether that is all,
            and up to 20 of them
        differences: with `--all`, sentences on how they differ
        why: with `--why`, a `Reason` for each thing that the plan leaves
        first_error: with `--check`, the number of the first move after which the best value is out of reach, or null
        alternatives: with `--top`, an `Alternative` for each of the best first moves
        check: with `--check`, an `Attempt`; otherwise null
        position: the position that was solved
        choices: with `every_choice`, the best plan after each first move
    """

    status: Status
    value: int | None
    gain: int | None
    bound: int | None
    plan: tuple[M, ...]
    engine: Engine
    turns: int
    draws: str
    alternatives: tuple[Alternative[M], ...]
    check: Attempt[M] | None
    seconds: float
    assumed: tuple[str, ...]
    position: Position[M] = unlisted()
    choices: tuple[Plan[M], ...] = unlisted(default=())
    engines: Mapping[str, EngineResult] | None = None
    where: tuple[str, ...] = ()
    conflict: tuple[str, ...] | None = None
    target: int | None = None
    turns_needed: int | None = None
    best_score: int | None = None
    solutions: int | None = None
    solutions_proven: bool | None = None
    plans: tuple[tuple[M, ...], ...] | None = None
    differences: tuple[str, ...] | None = None
    first_error: int | None = None
    why: tuple[Reason[M], ...] | None = None

    HEADLINE_FIGURES = "status", "value", "gain", "move"

    def headline_figures(self) -> dict[str, Any]:
        return {"status": self.status, "value": self.value, "gain": self.gain, "move": next(iter(self.plan), None)}

    def text(self) -> str:
        return _text(self)

    def rows(self) -> Rows:
        return [
            {"turn": turn, "move": str(move), "score": score} for turn, (_at, move, score) in enumerate(self.steps(), 1)
        ]

    def steps(self) -> list[tuple[Position, Move, int]]:
        """For each turn of the plan: the position before it, the move, and the score after it."""
        return plan_steps(self.position, self.plan)

    @property
    def meets_unknown_draws(self) -> bool:
        """Whether a card that the position does not name would be drawn in time to be played."""
        return None in self.position.pile[: self.turns - 1] and not self.position.is_over

    @property
    def headline(self) -> str:
        if self.meets_unknown_draws and not self.where:
            return _("{finding}; for those, use --average", finding=self.finding)
        return self.finding

    @property
    def finding(self) -> str:
        """The headline, for a reader who has no options to type."""
        return finding_of(self)

    def figure(self) -> "Figure":
        picture = game_of(self.position).painter()
        turns = [
            (before, move, _("Turn {turn}: {move}", turn=turn, move=move) + "\n" + _("score {score}", score=score))
            for turn, (before, move, score) in enumerate(self.steps(), 1)
        ]
        return (
            picture.plan_figure(turns, self.finding, self.choices) if turns else picture.position_figure(self.position)
        )


def plan_steps(position: Position, plan: Sequence[Move]) -> list[tuple[Position, Move, int]]:
    """For each turn: the position before it, the move, and the score after it."""
    steps, before = [], position.with_mover_on_turn()
    for move in plan:
        after = before.play(move, solo=True)
        steps.append((before, move, after.scores()[position.mover]))
        before = after
    return steps


def _no_plan(result: Solution) -> str:
    values = {"turns": turns_in_words(result.turns), "target": result.target}
    if result.status == "infeasible":
        if result.target is None:
            return _("No plan of up to {turns} meets the conditions", **values)
        if result.where:
            return _("No plan of up to {turns} scores {target} or more and meets the conditions", **values)
        return _("No plan of up to {turns} scores {target} or more", **values)
    if result.target is None:
        return _("Time ran out before it was known if a plan of up to {turns} meets the conditions", **values)
    if result.where:
        return _(
            "Time ran out before it was known if a plan of up to {turns} scores {target} or more "
            "and meets the conditions",
            **values,
        )
    return _("Time ran out before it was known if a plan of up to {turns} scores {target} or more", **values)


def finding_of(result: Solution) -> str:
    values: dict[str, Any] = {"score": result.value, "gain": result.gain}
    if result.value is None:
        finding = _no_plan(result)
    elif result.target is not None:
        values |= {"target": result.target, "turns": turns_in_words(len(result.plan))}
        proof = _("proven shortest") if result.status == "optimal" else _("not proven best")
        finding = _("{target} or more takes {turns}: score {score} ({gain:+}), {proof}", proof=proof, **values)
    else:
        values |= {"turns": turns_in_words(result.turns), "proof": proof_in_words(result.status, result.bound)}
        if result.where:
            finding = _("Best plan of up to {turns} under the conditions: score {score} ({gain:+}), {proof}", **values)
        else:
            finding = _("Best plan of up to {turns}: score {score} ({gain:+}), {proof}", **values)
    return _("{finding} without the unknown draws", finding=finding) if result.meets_unknown_draws else finding


def _quoted(conditions: Sequence[str]) -> str:
    return all_of(f"`{text}`" for text in conditions)


def _credited_engine(result: Solution) -> str:
    """A proof is not put down to both engines if only one has it."""
    provers = [name for name, own in (result.engines or {}).items() if own.status in ("optimal", "infeasible")]
    return _("{engine} alone", engine=provers[0]) if len(provers) == 1 else result.engine


def _engine_sentence(name: str, own: EngineResult, result: Solution) -> str:
    engine = _("The search") if name == "search" else "CP-SAT"
    if own.bound is None:
        return _("{engine} proves that there is no plan.", engine=engine)
    if own.value is None:
        return _("{engine} found no plan in the time.", engine=engine)
    proof = proof_in_words(own.status, own.bound)
    if own.value == result.position.scores()[result.position.mover] < own.bound:
        return _("{engine} found no gain, {proof}.", engine=engine, proof=proof)
    return _("{engine} scores {score}, {proof}.", engine=engine, score=own.value, proof=proof)


def _turn_lines(result: Solution) -> list[str]:
    if result.position.is_over:
        return [no_move(result.position.ending)]
    display, lines = game_of(result.position).display(), list[str]()
    for turn, (before, move, score) in enumerate(result.steps(), 1):
        facts = display.explain_move(before, move) if display else []
        lines.append(styled("bold", _("Turn {turn}: {move}", turn=turn, move=move)))
        lines += wrapped([*facts, _("score {score}", score=score)], "    ")
    return lines + wrapped(shortfall_sentences(result))


def shortfall_sentences(result: Solution) -> list[str]:
    """Why there is no plan, if there is none."""
    found, conflict = [], result.conflict or ()
    if len(conflict) > 1:
        found.append(
            _(
                "These clash: {conditions}. Without any one of them, the others can be met.",
                conditions=_quoted(conflict),
            )
        )
    elif conflict and result.where:
        found.append(_("{condition} cannot be met, even by itself.", condition=_quoted(conflict)))
    if result.best_score is not None and result.where:
        found.append(_("The most that can be scored under the conditions is {score}.", score=result.best_score))
    elif result.best_score is not None:
        found.append(_("The most that can be scored is {score}.", score=result.best_score))
    return found


def count_sentence(result: Solution) -> str:
    """How many solutions there are, once they have been counted."""
    count = result.solutions or 0
    if result.solutions_proven:
        return ngettext("It is the only solution.", "There are {n:,} solutions.", count)
    return ngettext("Time ran out before another solution was found.", "There are at least {n:,} solutions.", count)


def _solution_lines(result: Solution) -> list[str]:
    if not result.solutions or not result.plans:
        return []
    if result.solutions == 1:
        return ["", count_sentence(result)]
    plans, sentences = result.plans[:SHOWN_SOLUTIONS], []
    if len(plans) < result.solutions:
        sentences.append(
            _("Here are {shown}; --json lists up to {listed}.", shown=len(plans), listed=len(result.plans))
        )
    lines = ["", count_sentence(result), *wrapped(result.differences or (), "  "), *sentences]
    return [*lines, *(line for n, plan in enumerate(plans, 1) for line in in_a_row(plan, f"  {n}. "))]


def _verdict(reason: Reason, result: Solution) -> str:
    """Which of the game's `VERDICTS` fits."""
    assert result.value is not None
    if reason.value is not None:
        return "free" if reason.value >= result.value else "costs" if reason.status == "optimal" else "costs at most"
    if reason.status != "infeasible":
        return "not found"
    if result.target is not None:  # it may well be possible, but not together with the aim
        return "misses both" if result.where else "misses the target"
    return "misses the conditions" if result.where else "blocked" if reason.cause else "impossible"


def reason_sentence(reason: Reason, result: Solution) -> str:
    own, verdict = game_of(result.position).conditions(), _verdict(reason, result)
    assert own and result.value is not None
    values = {"thing": reason.thing, "cause": reason.cause, "score": reason.value, "target": result.target}
    values |= {"cost": result.value - (reason.value or 0), "turns": turns_in_words(len(result.plan))}
    sentences = [capitalised(_(own.VERDICTS[verdict], **values))]
    if verdict == "free":
        sentences.append(_("That plan is: {moves}.", moves="; ".join(map(str, reason.plan))))
    if reason.cause and verdict not in ("free", "not found", "blocked"):
        sentences.append(_("The best plan leaves it: {cause}.", cause=reason.cause))
    return " ".join(sentences)


def _attempt_verdict(attempt: Attempt, result: Solution) -> str:
    if attempt.unmet:
        return _("It does not meet {conditions}.", conditions=_quoted(attempt.unmet))
    if attempt.optimal:
        return _("That is optimal.")
    if result.turns_needed and (longer := len(attempt.plan) - result.turns_needed) > 0:
        return ngettext("That is {n} turn too long.", "That is {n} turns too long.", longer)
    if result.turns_needed:
        return _("No shorter plan was found.")
    if attempt.short_by:
        return _("That is {points} short of the best plan.", points=attempt.short_by)
    return _("That is as good as the best plan found.")


def _attempt_lines(attempt: Attempt, result: Solution) -> list[str]:
    sentences = [_("Your attempt scores {score}.", score=attempt.value) + " " + _attempt_verdict(attempt, result)]
    if attempt.best_finish is not None and (attempt.best_finish > attempt.value or attempt.unmet):
        sentences.append(_("With the best use of the turns left it reaches {score}.", score=attempt.best_finish))
    if number := attempt.first_error:
        error = _("The first error is move {number}, {move}.", number=number, move=attempt.plan[number - 1])
        if result.target is None:
            aim = _("After it, {score} is out of reach.", score=result.value)
        else:
            turns = turns_in_words(len(result.plan))
            aim = _("After it, {score} in {turns} is out of reach.", score=result.target, turns=turns)
        sentences.append(f"{error} {aim}")
    return ["", *wrapped(sentences)]


def _text(result: Solution) -> str:
    lines = [board_text(result.position), ""]
    if result.where:
        lines += wrapped([_("Conditions: {conditions}.", conditions=_quoted(result.where))])
    lines.append(
        styled("bold", f"{result.headline} ({_credited_engine(result)}, {in_digits(result.seconds, '.2f')} s)")
    )
    lines += [f"  {_engine_sentence(name, own, result)}" for name, own in (result.engines or {}).items()]
    lines += _turn_lines(result)
    if result.alternatives:
        rows = [
            (it.value, _("proven") if it.value == it.bound else _("at most {bound}", bound=it.bound), it.move)
            for it in result.alternatives
        ]
        lines += ["", _(game_of(result.position).best_first_moves), table([(_("score"), "", _("first move")), *rows])]
    lines += _solution_lines(result)
    if result.why:
        lines += ["", _("What the plan leaves:"), *wrapped((reason_sentence(it, result) for it in result.why), "  ")]
    elif result.why is not None and result.plan:
        lines += ["", _("The plan leaves nothing that it could have used.")]
    if result.check:
        lines += _attempt_lines(result.check, result)
    return with_assumptions(lines, result.assumed)
