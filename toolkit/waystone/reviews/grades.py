"""How bad a loss is."""

from typing import Literal, get_args

from waystone.support.messages.language import N_, _, in_digits, ngettext
from waystone.support.statistics.estimates import Estimate

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)
CHANCE_GRADES = 0.02, 0.05, 0.10  # the winning chance lost by an inaccuracy, a mistake and a blunder
DECIDED = 0.05  # this near to 0 or 1, a chance can hardly change, and a move is graded on points too


GRADE_NAMES = {
    "best": N_("best"),
    "good": N_("good"),
    "inaccuracy": N_("inaccuracy"),
    "mistake": N_("mistake"),
    "blunder": N_("blunder"),
}


def errors_in_words(grade: Grade, count: int) -> str:
    if grade == "inaccuracy":
        return ngettext("{n} inaccuracy", "{n} inaccuracies", count)
    if grade == "mistake":
        return ngettext("{n} mistake", "{n} mistakes", count)
    return ngettext("{n} blunder", "{n} blunders", count)


def grade_for(loss: float, thresholds: tuple[float, float, float]) -> Grade:
    return GRADES[1 + sum(loss >= threshold for threshold in thresholds)]


def worse(a: Grade, b: Grade) -> Grade:
    return max(a, b, key=GRADES.index)


def is_error(grade: Grade) -> bool:
    return GRADES.index(grade) >= GRADES.index("inaccuracy")


def is_graded_on_points(loss: Estimate) -> bool:
    """Whether an error with this loss of winning chance owes its grade to the points that it lost."""
    return loss.value < CHANCE_GRADES[0] or not loss.interval[0]


def grading_note(point_grades: tuple[float, float, float]) -> str:
    chances = ", ".join(in_digits(chance, ".0%") for chance in CHANCE_GRADES)
    points = ", ".join(f"{points:g}" for points in point_grades)
    return _(
        "An inaccuracy, a mistake and a blunder lose at least {chances} of winning chance, or {points} points once the "
        "chance is under {low:.0%} or over {high:.0%}. The loss's interval must lie above zero.",
        chances=chances,
        points=points,
        low=DECIDED,
        high=1 - DECIDED,
    )
