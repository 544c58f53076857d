"""The library's results as the page shows them: moves and scenes to draw, and sentences to go with them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from waystone.advice.advise import Advice, Candidate
from waystone.games.base.game import game_of
from waystone.games.base.position import Position, Record
from waystone.positions.replay import replayed
from waystone.reviews.grades import is_error
from waystone.reviews.players import Career
from waystone.reviews.result import Judgement, Review
from waystone.reviews.retries import retry_of
from waystone.solving.average.strategy import Strategy
from waystone.solving.solution import Solution
from waystone.support.messages.remedies import ON_THE_PAGE, all_reworded
from waystone.support.messages.words import chance_words, plural
from waystone.support.statistics.intervals import with_interval
from waystone.text import plans
from waystone.text.advice import verdict
from waystone.web.scenes import Json, move_json, steps, whole_table

MOST_HOPED_CARDS = 8


def conditions_json(position: Position, where: Sequence[str]) -> list[Json]:
    """For a board to mark."""
    return [
        {"text": it.text, "kind": it.kind.name, "subject": str(it.subject), "least": it.limits.low}
        for it in map(game_of(position).read_condition, where)
    ]


def _outlook_json(position: Position, candidate: Candidate[Any]) -> Json:
    if not (outlook := candidate.outlook):
        return {}
    parts = [
        {"source": it.source.replace("_", " "), "points": -it.points, "is_clear": it.is_clear}
        for it in outlook.parts
        if candidate.compared
    ]
    return {
        "outlook": outlook.to_json() | {"player": position.to_move, "parts": parts},
        "compared": [*candidate.compared, *([str(outlook.reply)] if outlook.reply else [])],
    }


def advice_json(advice: Advice[Any]) -> Json:
    moves = [
        {
            "move": move_json(advice.position, it.move),
            "win": it.win,
            "chance": with_interval(it.win, it.win_interval, ".0%"),
            "lead": f"{it.lead:+z.1f}",
            "reasons": it.reasons,
            **_outlook_json(advice.position, it),
        }
        for it in advice.shown()
    ]
    notes = [verdict(advice), advice.intervals_cover, *all_reworded(advice.assumed, ON_THE_PAGE)] if moves else []
    return {"moves": moves, "threats": advice.threats, "notes": notes}


def solution_json(found: Solution[Any]) -> Json:
    start, count = found.position, found.solutions or 0
    findings = [f"{found.finding}.", *plans.shortfall_sentences(found)]
    if count:
        amount = plural(count, "solution") if found.solutions_proven else f"at least {plural(count, 'solution')}"
        findings.append(f"It has {amount}.")
    return {
        "findings": findings,
        "steps": steps(start, found.plan, solo=True),
        "others": [steps(start, plan, solo=True) for plan in found.plans or ()] if count > 1 else [],
        "left": [plans.reason_sentence(reason, found) for reason in found.why or ()],
        "conditions": conditions_json(start, found.where),
        "notes": found.assumed,
    }


def strategy_json(found: Strategy[Any]) -> Json:
    groups = found.draw_groups()
    return {
        "findings": [f"{found.headline}.", *[found.hope] * (len(groups) > 1)],
        "steps": steps(found.position, [found.move] if found.move else [], solo=True),
        "hoped": [reply.card for reply in found.hoped_for()[:MOST_HOPED_CARDS]],
        "draws": [
            {"cards": it.cards, "chance": chance_words(it.drawn), "then": it.then, "worth": found.in_words(it.worth)}
            for it in groups
        ],
        "scores": found.distribution if not found.samples else None,  # else they are those of a shorter strategy
        "notes": [f"With the known cards alone, {found.value} ({found.gain:+}) is sure.", *found.assumed],
    }


def judgement_json(review: Review, judged: Judgement) -> Json:
    found: Json = {"number": judged.number, "player": judged.player, "grade": judged.grade, "win": judged.win}
    found["chance"] = with_interval(judged.win, judged.win_interval, ".0%")
    if is_error(judged.grade):
        found |= {"cost": judged.cost(), "reasons": judged.reasons, "best_reasons": judged.best_reasons}
        found |= {"best": move_json(judged.position, judged.best), "retry": whole_table(retry_of(review, judged))}
        found |= {"headline": judged.headline(), "explanation": judged.explanation(), "kind": judged.kind}
    return found


def review_json(record: Record, review: Review) -> Json:
    late = [f"Time ran out before move {review.out_of_time[0]}."] if review.out_of_time else []
    return {
        "steps": steps(record.start, [move for _, move in replayed(record)[0]]),
        "judged": [judgement_json(review, judged) for judged in review.moves],
        "findings": [*review.findings(), *late],
        "unfinished": len(review.out_of_time) + sum(judged.provisional for judged in review.moves),
        "notes": [review.grading, review.intervals_cover, *all_reworded(review.assumed, ON_THE_PAGE)],
    }


def career_json(career: Career) -> Json:
    habits = [
        {
            "kind": it.kind,
            "cost": f"{it.loss:.1%}",
            "moves": it.moves,
            "file": Path(it.record).stem,
            "number": it.number,
        }
        for it in career.habits
    ]
    return {"name": career.name, "summary": career.summary(), "by_game": career.by_game, "habits": habits}
