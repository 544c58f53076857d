"""The library's results as the page shows them: moves and scenes to draw, and sentences to go with them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from waystone.advice.comparison import source_names
from waystone.advice.result import Advice, Candidate
from waystone.games.base.game import game_of
from waystone.games.base.position import Position, Record
from waystone.positions.replay import replayed
from waystone.reviews.careers.players import Career
from waystone.reviews.grades import is_error
from waystone.reviews.result import Judgement, Review
from waystone.reviews.retries import retry_of
from waystone.solving import solution
from waystone.solving.average.strategy import Strategy
from waystone.solving.endgames.result import Endgame
from waystone.solving.solution import Solution
from waystone.support.messages.language import _, chance_words, in_digits
from waystone.support.messages.remedies import ON_THE_PAGE, all_reworded
from waystone.support.statistics.intervals import with_interval
from waystone.web import replies
from waystone.web.scenes import move_json, steps, whole_table

MOST_HOPED_CARDS = 8


def conditions_json(position: Position, where: Sequence[str]) -> list[replies.Condition]:
    """Describe the conditions, for a board to mark."""
    return [
        {"text": it.text, "kind": it.kind.name, "subject": str(it.subject), "least": it.limits.low}
        for it in map(game_of(position).read_condition, where)
    ]


def _advised_move(position: Position, candidate: Candidate[Any]) -> replies.AdvisedMove:
    advised: replies.AdvisedMove = {
        "move": move_json(position, candidate.move),
        "win": candidate.win,
        "chance": with_interval(candidate.win, candidate.win_interval, ".0%"),
        "lead": in_digits(candidate.lead, "+z.1f"),
        "reasons": candidate.reasons,
    }
    if outlook := candidate.outlook:
        names = source_names(position)
        parts: list[replies.GapPart] = [
            {"source": names[it.source], "points": -it.points, "is_clear": it.is_clear} for it in outlook.parts
        ]
        advised["outlook"] = {
            "board": outlook.board,
            "player": position.to_move,
            "scores": outlook.scores,
            "parts": parts,
        }
        advised["compared"] = candidate.comparison()
    return advised


def advice_json(advice: Advice[Any]) -> replies.Advice:
    moves = [_advised_move(advice.position, candidate) for candidate in advice.shown()]
    notes = [advice.verdict(), advice.intervals_cover, *all_reworded(advice.assumed, ON_THE_PAGE)] if moves else []
    return {"moves": moves, "threats": advice.threats, "notes": notes}


def solution_json(found: Solution[Any]) -> replies.Line:
    start, count = found.position, found.solutions or 0
    findings = [f"{found.finding}.", *solution.shortfall_sentences(found)]
    if count:
        findings.append(solution.count_sentence(found))
    return {
        "findings": findings,
        "steps": steps(start, found.plan, solo=True),
        "others": [steps(start, plan, solo=True) for plan in found.plans or ()] if count > 1 else [],
        "left": [solution.reason_sentence(reason, found) for reason in found.why or ()],
        "conditions": conditions_json(start, found.where),
        "notes": all_reworded(found.assumed, ON_THE_PAGE),
    }


def strategy_json(found: Strategy[Any]) -> replies.Line:
    groups, findings = found.draw_groups(), [f"{found.headline}."]
    if len(groups) > 1:
        findings.append(found.hope)
    sure = _("With the known cards alone, {score} ({gain:+}) is sure.", score=found.value, gain=found.gain)
    return {
        "findings": findings,
        "steps": steps(found.position, [found.move] if found.move else [], solo=True),
        "hoped": [str(reply.card) for reply in found.hoped_for()[:MOST_HOPED_CARDS]],
        "draws": [
            {"cards": it.cards, "chance": chance_words(it.drawn), "then": it.then, "worth": found.in_words(it.worth)}
            for it in groups
        ],
        "scores": found.distribution if not found.samples else None,  # else they are those of a shorter strategy
        "notes": [sure, *all_reworded(found.assumed, ON_THE_PAGE)],
    }


def reply_for(result: Solution[Any] | Strategy[Any] | Endgame[Any] | Advice[Any]) -> replies.Line | replies.Advice:
    if isinstance(result, Advice):
        return advice_json(result)
    if isinstance(result, Endgame):
        return {"findings": result.findings(), "steps": steps(result.position, result.line), "notes": result.assumed}
    return strategy_json(result) if isinstance(result, Strategy) else solution_json(result)


def judgement_json(review: Review, judged: Judgement) -> replies.Judgement:
    found: replies.Judgement = {
        "number": judged.number,
        "player": judged.player,
        "grade": judged.grade,
        "win": judged.win,
        "chance": with_interval(judged.win, judged.win_interval, ".0%"),
    }
    if not is_error(judged.grade):
        return found
    return {
        **found,
        "headline": judged.headline(),
        "cost": judged.cost(),
        "kind": judged.kind,
        "explanation": judged.explanation(),
        "best": move_json(judged.position, judged.best),
        "retry": whole_table(retry_of(review, judged)),
    }


def review_json(record: Record, review: Review) -> replies.Review:
    findings, seat = review.findings(), record.start.notes.info.get("seat")
    return {
        "seat": seat if isinstance(seat, int) else None,
        "steps": steps(record.start, [move for _at, move in replayed(record)[0]]),
        "judged": [judgement_json(review, judged) for judged in review.moves],
        "findings": findings,
        "unfinished": len(review.out_of_time) + sum(judged.provisional for judged in review.moves),
        "notes": [review.grading, review.intervals_cover, *all_reworded(review.assumed, ON_THE_PAGE)],
    }


def career_json(career: Career) -> replies.Career:
    habits: list[replies.Habit] = [
        {
            "kind": _(it.kind),
            "cost": in_digits(it.loss, ".1%"),
            "moves": it.moves,
            "file": Path(it.record).stem,
            "number": it.number,
        }
        for it in career.habits
    ]
    return {"name": career.shown_name(), "summary": career.summary(), "by_game": career.by_game, "habits": habits}
