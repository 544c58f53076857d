"""Filling a study's templates in with made-up points, so that their faults show before any game is played."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from waystone.studies.findings.templates import BY_THE_NUMBERS, Template
from waystone.studies.findings.vocabulary import Cases, Crossing, Figure, Points, written
from waystone.studies.plan import Question, Study
from waystone.support.charts.figures import Value
from waystone.support.messages.errors import InputError
from waystone.support.statistics.buckets import BUCKETS
from waystone.support.statistics.clustered import Statistic


class _MadeUp(Points):
    """It has whatever point is asked for. Which ones there really are, only the data can tell."""

    def _point(self, wanted: Mapping[str, Any], number: int) -> Figure:
        (usual,) = self.estimates
        key = tuple(wanted.get(name, value) for name, value in zip(self.columns, usual, strict=True))
        return Figure(Statistic(0.5 + number / 10, np.zeros(BUCKETS), 0, 0), "a case", self.is_percent, key=key)

    def cases(self, *values: Any, **named: Any) -> Cases:
        return Cases(self._point(self.wanted(values, named), number) for number in range(2))

    def at(self, *values: Any, **named: Any) -> Figure:
        return self.cases(*values, **named)[0]

    def above(self, level: Figure | float, **named: Any) -> Cases:
        return self.cases(**named)

    below = above

    def crossing(self, level: float, **named: Any) -> Crossing:
        return Crossing(self._curve(named)[0].value, (None, None), 1)

    def error(self, *values: Any, **named: Any) -> Figure:
        return self.at(*values, **named) - 0.0 if self.places else super().error(*values, **named)


def _made_up(question: Question) -> Points:
    usual: dict[str, Value] = {}
    if question.show == "distribution":
        usual[question.measure_name] = "a word" if question.has_words else 1
    for name in (*question.group_by, *question.kept_apart):
        usual[name] = "a word" if question.kinds[name] else 1
    estimates = {tuple(usual.values()): Statistic(0.5, np.zeros(BUCKETS), 0, 0)}
    places = estimates if question.reference == "diagonal" else None
    return _MadeUp(tuple(usual), estimates, lambda _, value: str(value), question.is_percent, places=places)


def _try(template: Template | None, values: Mapping[str, Any]) -> None:
    problems = written(template, values, "").problems if template else ()
    if problems and problems[0].kind != BY_THE_NUMBERS:
        raise InputError.of(list(problems))


def rehearse(study: Study, counted: Mapping[str, Points]) -> None:
    """Raises InputError for a fault in a template. `counted` are the points of its exact tables, by name."""
    by_name = dict(counted)
    for question in study.questions:
        by_name[question.look.name] = points = _made_up(question)
        _try(question.look.finding, points.functions())
    _try(study.summary, by_name)
