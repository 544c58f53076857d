"""The answers of `solve` in words: a plan with what else was asked about it, or a strategy on average."""

from collections.abc import Sequence

from waystone.games.base.game import game_of
from waystone.games.base.position import Move
from waystone.solving.average.strategy import Strategy
from waystone.solving.questions.attempts import Attempt
from waystone.solving.questions.reasons import Reason
from waystone.solving.solution import EngineResult, Solution, plan_steps
from waystone.support.messages.layout import table, with_assumptions, wrapped
from waystone.support.messages.words import chance_words, listing, packed, plural, sentence
from waystone.support.results import text_of

ENGINE_TITLES = {"search": "The search", "cpsat": "CP-SAT"}
SHOWN_SOLUTIONS = 5
RARE = 0.005  # a final score with less of a chance is named only if it is the lowest or the highest


def _quoted(conditions: Sequence[str]) -> str:
    return listing(f"`{text}`" for text in conditions)


def _in_a_row(moves: Sequence[Move], opening: str) -> list[str]:
    return packed([*(f"{move};" for move in moves[:-1]), *map(str, moves[-1:])], opening)


def _credited_engine(result: Solution) -> str:
    """A proof is not put down to both engines if only one has it."""
    provers = [name for name, own in (result.engines or {}).items() if own.status in ("optimal", "infeasible")]
    return f"{provers[0]} alone" if len(provers) == 1 else result.engine


def _engine_line(name: str, own: EngineResult, result: Solution) -> str:
    if own.value is None or own.bound is None:
        found = "proves that there is no plan" if own.bound is None else "found no plan in the time"
        return f"  {ENGINE_TITLES[name]} {found}."
    proof = "proven optimal" if own.status == "optimal" else f"not proven; no plan beats {own.bound}"
    is_idle = own.value == result.position.scores()[result.position.mover] < own.bound
    return f"  {ENGINE_TITLES[name]} {'found no gain' if is_idle else f'scores {own.value}'}, {proof}."


def _turn_lines(result: Solution) -> list[str]:
    display, lines = game_of(result.position).display(), []
    for turn, (before, move, total) in enumerate(plan_steps(result.position, result.plan), 1):
        facts = display.explain_move(before, move) if display else []
        lines += [f"Turn {turn}: {move}", *wrapped(facts, "    "), f"    score {total}"]
    if result.position.is_over:
        return [f"There is no move: {result.position.ending}."]
    return lines + wrapped(shortfall_sentences(result))


def shortfall_sentences(result: Solution) -> list[str]:
    """Why there is no plan, if there is none."""
    found = []
    if (conflict := result.conflict) and len(conflict) > 1:
        found.append(f"These clash: {_quoted(conflict)}. Without any one of them, the others can be met.")
    elif conflict and result.where:
        found.append(f"{_quoted(conflict)} cannot be met, even by itself.")
    if result.best_score is not None:
        conditions = " under the conditions" * bool(result.where)
        found.append(f"The most that can be scored{conditions} is {result.best_score}.")
    return found


def _solution_lines(result: Solution) -> list[str]:
    count, plans = result.solutions or 0, (result.plans or ())[:SHOWN_SOLUTIONS]
    if not count:
        return []
    if count == 1:
        return [
            "",
            "It is the only solution."
            if result.solutions_proven
            else "Time ran out before another solution was found.",
        ]
    amount = f"{count:,}" if result.solutions_proven else f"at least {count:,}"
    shown = "" if count == len(plans) else f" Here are {len(plans)}; --json lists up to {len(result.plans or ())}."
    lines = ["", f"There are {amount} solutions.{shown}"]
    return lines + [line for number, plan in enumerate(plans, 1) for line in _in_a_row(plan, f"  {number}. ")]


def reason_sentence(reason: Reason, result: Solution) -> str:
    assert result.value is not None
    thing, verb = reason.thing, reason.fate
    aside = f" The best plan leaves it because {reason.cause}." if reason.cause else ""
    if reason.value is not None and reason.value >= result.value:
        return sentence(f"{thing} can be {verb} at no cost, in another plan that scores {reason.value}")
    if reason.value is not None:
        cost = f"{'' if reason.status == 'optimal' else 'at most '}{result.value - reason.value}"
        return sentence(f"{thing} can be {verb}, but that costs {cost} and scores {reason.value}") + aside
    if reason.status != "infeasible":
        return sentence(f"{thing} was not {verb} by any plan found in the time")
    aims = ["meets the conditions"] if result.where else []
    if result.target is not None:
        aims.insert(0, f"scores {result.target} or more in {plural(len(result.plan), 'turn')}")
    if aims:  # it may well be possible, but not together with those
        return f"No plan in which {thing} is {verb} {listing(aims)}.{aside}"
    return sentence(f"{thing} cannot be {verb}: {reason.cause}" if reason.cause else f"{thing} cannot be {verb}")


def _attempt_lines(attempt: Attempt, result: Solution) -> list[str]:
    if attempt.unmet:
        verdict = f"It does not meet {_quoted(attempt.unmet)}."
    elif attempt.optimal:
        verdict = "That is optimal."
    elif result.turns_needed:
        longer = len(attempt.plan) - result.turns_needed
        verdict = f"That is {plural(longer, 'turn')} too long." if longer > 0 else "No shorter plan was found."
    else:
        verdict = (
            f"That is {attempt.short_by} short of the best plan."
            if attempt.short_by
            else "That is as good as the best plan found."
        )
    lines = ["", *wrapped([f"Your attempt scores {attempt.value}. {verdict}"])]
    if attempt.best_finish is not None and (attempt.best_finish > attempt.value or attempt.unmet):
        lines.append(f"With the best use of the turns left it reaches {attempt.best_finish}.")
    if number := attempt.first_error:
        aim = f"{result.value}" if result.target is None else f"{result.target} in {plural(len(result.plan), 'turn')}"
        lines += wrapped(
            [f"The first error is move {number}, {attempt.plan[number - 1]}. After it, {aim} is out of reach."]
        )
    return lines


@text_of.register
def solution(result: Solution) -> str:
    start = result.position
    lines = [str(start), "", *wrapped([f"Conditions: {_quoted(result.where)}."] if result.where else [])]
    lines.append(f"{result.headline} ({_credited_engine(result)}, {result.seconds:.2f} s)")
    lines += [_engine_line(name, own, result) for name, own in (result.engines or {}).items()]
    lines += _turn_lines(result)
    if result.alternatives:
        rows = [
            (a.value, "proven" if a.value == a.bound else f"at most {a.bound}", a.move) for a in result.alternatives
        ]
        lines += [
            "",
            f"The best first moves that differ in {game_of(start).choice_name}:",
            table([("score", "", "first move"), *rows]),
        ]
    lines += _solution_lines(result)
    if result.why is not None and result.plan:
        reasons = [reason_sentence(reason, result) for reason in result.why]
        lines += [
            "",
            "What the plan leaves:" if reasons else "The plan leaves nothing that it could have used.",
            *wrapped(reasons, "  "),
        ]
    lines += _attempt_lines(result.check, result) if result.check else []
    return with_assumptions(lines, result.assumed)


def _draw_lines(result: Strategy) -> list[str]:
    groups = result.draw_groups()
    if len(groups) < 2:
        return wrapped(f"Then, whatever you draw: {group.then}." for group in groups)
    rows = [(chance_words(it.drawn), it.cards, it.then, result.in_words(it.worth)) for it in groups]
    titles = "", "if you draw", "then", "average" if result.target is None else "chance"
    return ["", *wrapped([result.hope]), table([titles, *rows])]


def _score_lines(result: Strategy) -> list[str]:
    if not (scores := result.distribution):
        return []
    named = [score for score, chance in scores.items() if chance >= RARE or score in (min(scores), max(scores))]
    chances = [f"{score} ({chance_words(scores[score])})" + "," * (score != named[-1]) for score in named]
    lines = (
        packed(chances, "Final score: ") if len(scores) > 1 else [f"The final score is {named[0]}, whatever is drawn."]
    )
    if result.samples:
        exact = result.in_words(result.expected if result.chance is None else result.chance)  # type: ignore[arg-type]
        turns = plural(result.exact_turns or 0, "turn")
        aim = f"averages {exact}" if result.target is None else f"has a chance of {exact}"
        lines = wrapped([f"The best strategy that was worked out exactly takes {turns}, and {aim}."]) + lines
    return lines


@text_of.register
def strategy(result: Strategy) -> str:
    start, display = result.position.with_mover_on_turn(), game_of(result.position).display()
    lines = [str(result.position), "", f"{result.headline} ({result.seconds:.2f} s)"]
    if result.move is None:
        return with_assumptions([*lines, f"There is no move: {start.ending}."], result.assumed)
    lines += [f"Now: {result.move}", *wrapped(display.explain_move(start, result.move) if display else [], "    ")]
    lines += _draw_lines(result)
    if result.samples:
        basis = f"The estimate is from {result.samples:,} samples, with seed {result.seed}."
        lines += wrapped([f"Ask again once you have drawn. {basis}"])
    lines += ["", *_score_lines(result)]
    lines.append(f"With the known cards alone, {result.value} ({result.gain:+}) is sure:")
    lines += _in_a_row(result.plan, "    ")
    if result.alternatives:
        figures = [
            next(it for it in (own.estimate, own.chance, own.expected) if it is not None) for own in result.alternatives
        ]
        rows = [(result.in_words(figure), own.move) for figure, own in zip(figures, result.alternatives, strict=True)]
        basis = "" if result.status == "optimal" else ", by a shorter search"
        title = "average" if result.target is None else "chance"
        lines += [
            "",
            f"The best first moves that differ in {game_of(start).choice_name}{basis}:",
            table([(title, "first move"), *rows]),
        ]
    return with_assumptions(lines, result.assumed)
