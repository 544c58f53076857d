"""How bad a loss is."""

from typing import Literal, get_args

from waystone.support.statistics.estimates import Estimate

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)
CHANCE_GRADES = 0.02, 0.05, 0.10  # the winning chance lost by an inaccuracy, a mistake and a blunder
DECIDED = 0.05  # this near to 0 or 1, a chance can hardly change, and a move is graded on points too


def grade_for(loss: float, thresholds: tuple[float, float, float]) -> Grade:
    return GRADES[1 + sum(loss >= threshold for threshold in thresholds)]


def worse(a: Grade, b: Grade) -> Grade:
    return max(a, b, key=GRADES.index)


def is_error(grade: Grade) -> bool:
    return GRADES.index(grade) >= GRADES.index("inaccuracy")


def is_graded_on_points(loss: Estimate) -> bool:
    """Of an error, by its loss of winning chance."""
    return loss.value < CHANCE_GRADES[0] or not loss.interval[0]


def grading_note(point_grades: tuple[float, float, float]) -> str:
    chances = ", ".join(f"{chance:.0%}" for chance in CHANCE_GRADES)
    points = ", ".join(f"{points:g}" for points in point_grades)
    return (
        f"An inaccuracy, a mistake and a blunder lose at least {chances} of winning chance, or {points} points "
        f"once the chance is under {DECIDED:.0%} or over {1 - DECIDED:.0%}. The loss's interval must lie above zero."
    )
