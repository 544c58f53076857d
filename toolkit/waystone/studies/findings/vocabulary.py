"""What an author's finding can say of a figure: its points, their differences, and claims that are tested."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from waystone.studies.answering.sums import Key
from waystone.studies.figures import FUNCTIONS
from waystone.studies.findings.plain import Estimates, figure_text, verdicts
from waystone.studies.findings.templates import Rounded, Shown, Template
from waystone.studies.plan import NO_OR_YES
from waystone.support.charts.figures import FigureData, Point, Value
from waystone.support.messages.errors import InputError, Problem, quoted
from waystone.support.messages.words import fold_word, listing
from waystone.support.statistics.buckets import BUCKETS
from waystone.support.statistics.clustered import Statistic, above, gap
from waystone.support.statistics.intervals import LEVEL, Interval

MOST_LISTED = 60
MOST_TERMS = 16  # in one difference. Its name and the work for its interval grow with them.
NO_BOUNDS = -1e75, 1e75


class NotInTheData(Exception):
    """A finding speaks of something that these data do not have. Its text goes on from "It speaks of"."""


@dataclass(frozen=True)
class Claim(Shown):
    text: str
    holds: bool
    evidence: str

    def __bool__(self) -> bool:
        return self.holds

    def __str__(self) -> str:
        raise InputError("a comparison belongs in claim(...), or after if.")


@dataclass(frozen=True, eq=False)
class Figure(Shown):
    """An estimate. It prints with its interval, and a comparison holds only if it is more than chance."""

    OFFERS = ("short", "value", "low", "high", "size", "case", "x", "series", "deals")
    statistic: Statistic
    case: str
    is_percent: bool
    possible: Interval = NO_BOUNDS
    key: Key = ()
    is_gap: bool = False
    has_sign: bool = False
    rivals: int = 1  # of how many it is the highest or the lowest, for which a test must allow
    terms: int = 1  # the points and numbers that it is made of

    value = property(lambda self: self.statistic.value)
    deals = property(lambda self: self.statistic.deals)
    low = property(lambda self: (self.statistic.interval or [self.value])[0])
    high = property(lambda self: (self.statistic.interval or [self.value])[-1])
    x = property(lambda self: self.key[0] if self.key else "")
    series = property(lambda self: ", ".join(map(str, self.key[1:])))

    @property
    def _unit(self) -> str:
        if not self.is_percent:
            return ""
        return " percentage points" if self.is_gap else "%"

    def __str__(self) -> str:
        return figure_text(self.statistic, self.is_percent, self._unit, "+" if self.has_sign else "")

    @property
    def short(self) -> str:
        value = self.value * (100 if self.is_percent else 1)
        digits = int(abs(value) < (3 if self.is_percent else 100) and value % 1 != 0)
        return f"{value:{'+' if self.has_sign else ''}z,.{digits}f}{self._unit}"

    @property
    def size(self) -> "Figure":
        """The figure without its sign."""
        own = self.statistic
        if own.value < 0:
            own = replace(own, value=-own.value, influence=-own.influence, limits=own.limits and self._mirrored)
        return replace(self, statistic=own, has_sign=False)

    def _mirrored(self, level: float) -> Interval:
        assert self.statistic.limits
        low, high = self.statistic.limits(level)
        return -high, -low

    def __abs__(self) -> "Figure":
        return self.size

    def __round__(self, digits: int = 0) -> Rounded:
        """Round in the unit in which it prints, so that a share of 0.534 becomes 53.4% with one digit."""
        scale = 100 if self.is_percent else 1
        text = f"{scale * self.value:{'+' if self.has_sign else ''}z,.{digits}f}{self._unit}"
        return Rounded(round(scale * self.value, digits) / scale, text)

    def _name_of(self, other: "Figure | float") -> str:
        if isinstance(other, Figure):
            return other.case
        return f"{100 * other:.3g}{self._unit}" if self.is_percent else f"{other:g}"

    def __sub__(self, other: "Figure | float") -> "Figure":
        terms = self.terms + (other.terms if isinstance(other, Figure) else 1)
        if terms > MOST_TERMS:
            raise InputError(f"a difference in it has more than {MOST_TERMS} terms. Simplify it.")
        if isinstance(other, Figure):
            possible = min(self.possible[0], other.possible[0]), max(self.possible[1], other.possible[1])
            size, rivals = gap(self.statistic, other.statistic, possible), self.rivals * other.rivals
        else:
            size, rivals = above(self.statistic, other), self.rivals
        case = f"{self.case} less {self._name_of(other)}"
        return Figure(size, case, self.is_percent, is_gap=True, has_sign=True, rivals=rivals, terms=terms)

    def _compared(self, other: "Figure | float", way: int) -> Claim:
        size = self - other
        is_exact = not self.deals
        holds = way * size.value > 0 and (is_exact or size.statistic.p * size.rivals < LEVEL)
        text = f"{self.case} is {'higher' if way > 0 else 'lower'} than {self._name_of(other)}"
        return Claim(text, holds, f"the difference is {size}")

    def __gt__(self, other: "Figure | float") -> Claim:
        return self._compared(other, 1)

    def __lt__(self, other: "Figure | float") -> Claim:
        return self._compared(other, -1)


def near(figure: Figure, other: Figure | float, margin: float) -> Claim:
    """A test of equivalence: the whole interval of the difference lies within the margin."""
    size = figure - other
    text = f"{figure.case} is within {size._name_of(margin)} of {figure._name_of(other)}"
    return Claim(text, -margin < size.low and size.high < margin, f"the difference is {size}")


class Cases(Shown, list[Figure]):
    """It prints as their names."""

    OFFERS = ("with_figures",)

    @property
    def with_figures(self) -> str:
        return listing([f"{figure.case} ({figure.short})" for figure in self] or ["none"])

    def __str__(self) -> str:
        return listing([figure.case for figure in self] or ["none"])


@dataclass(frozen=True)
class Crossing(Shown):
    """Its interval is where the ends of the curve's intervals cross the level."""

    OFFERS = ("short", "value")
    value: float
    ends: tuple[float | None, float | None]
    digits: int

    @property
    def short(self) -> str:
        return f"{self.value:z.{self.digits}f}"

    def __round__(self, digits: int = 0) -> float:
        return round(self.value, digits)

    def __str__(self) -> str:
        low, high = (None if end is None else f"{end:z.{self.digits}f}" for end in self.ends)
        if low and high:
            return f"{self.short} ({low} to {high})" if low != high else self.short
        return self.short + (f" (at least {low})" if low else f" (at most {high})" if high else " (very roughly)")


class Namer(Protocol):
    def __call__(self, column: str, value: Value, /) -> str: ...


def _crossed(places: Sequence[float], heights: Sequence[float]) -> float | None:
    """Where the line through them first passes 0."""
    for (x, y), (next_x, next_y) in itertools.pairwise(zip(places, heights, strict=True)):
        if y * next_y <= 0 and y != next_y:
            return x + (next_x - x) * y / (y - next_y)
    return None


@dataclass(frozen=True)
class Points(Shown):
    """One figure's. Each function picks some by their columns' values: in the order of `group_by`, or by name."""

    OFFERS = FUNCTIONS
    columns: tuple[str, ...]
    estimates: Estimates
    name_part: Namer
    is_percent: bool
    possible: Interval = NO_BOUNDS
    bins: Mapping[str, float] | None = None
    places: Estimates | None = None  # each group's mean on the axis

    def _matches(self, column: str, own: Value, wanted: Any) -> bool:
        if own in NO_OR_YES and not isinstance(wanted, str):
            return own == NO_OR_YES[bool(wanted)]
        if isinstance(own, str) or isinstance(wanted, str):
            return fold_word(str(own)) == fold_word(str(wanted))
        if not (width := (self.bins or {}).get(column)):
            return math.isclose(own, wanted)
        start = own if isinstance(own, int) else own - width / 2
        return start - 1e-9 <= wanted < start + width - 1e-9

    def wanted(self, values: Sequence[Any], named: Mapping[str, Any]) -> dict[str, Any]:
        """A call's arguments, by column."""
        if len(values) > len(self.columns):
            raise InputError(
                f"it gives {len(values)} values, but the figure is grouped by {listing(self.columns or ['nothing'])}."
            )
        wanted = dict(zip(self.columns, values, strict=False)) | dict(named)
        for name in wanted.keys() - set(self.columns):
            raise InputError(f"the figure is not grouped by {quoted(name)}.")
        return wanted

    def cases(self, *values: Any, **named: Any) -> Cases:
        """A case is named by the columns that are left open."""
        wanted = self.wanted(values, named)
        open_columns = [name for name in self.columns if name not in wanted] or self.columns
        found = Cases()
        for key, statistic in self.estimates.items():
            own = dict(zip(self.columns, key, strict=True))
            if all(self._matches(name, own[name], value) for name, value in wanted.items()):
                case = " with ".join(self.name_part(name, own[name]) for name in open_columns) or "the figure"
                found.append(Figure(statistic, case, self.is_percent, self.possible, key))
        if not found:
            asked = listing([f"{name} = {value}" for name, value in wanted.items()] or ["a point"])
            raise NotInTheData(f"{asked}, for which there are too few games or none")
        if len(found) > MOST_LISTED:
            raise InputError(f"it picks over {MOST_LISTED} points. Name more columns.")
        return found

    def at(self, *values: Any, **named: Any) -> Figure:
        first, *others = self.cases(*values, **named)
        if others:
            raise InputError(f"at() fits {len(others) + 1} points. Give a value for each of {listing(self.columns)}.")
        return first

    def highest(self, **named: Any) -> Figure:
        return replace(max(found := self.cases(**named), key=lambda it: it.value), rivals=len(found))

    def lowest(self, **named: Any) -> Figure:
        return replace(min(found := self.cases(**named), key=lambda it: it.value), rivals=len(found))

    def _clearly(self, way: int, level: Figure | float, named: Mapping[str, Any]) -> Cases:
        found = [
            it for it in self.cases(**named) if not isinstance(level, Figure) or it.statistic is not level.statistic
        ]
        signs = verdicts({it.key: (it - level).statistic for it in found})
        return Cases(sorted((it for it in found if signs[it.key] == way), key=lambda it: -way * it.value))

    def above(self, level: Figure | float, **named: Any) -> Cases:
        return self._clearly(1, level, named)

    def below(self, level: Figure | float, **named: Any) -> Cases:
        return self._clearly(-1, level, named)

    def _curve(self, named: Mapping[str, Any]) -> Cases:
        found = self.cases(**named)
        if not self.columns or isinstance(found[0].x, str) or len({it.key[1:] for it in found}) > 1:
            raise InputError("that needs one series along an axis of numbers.")
        return found

    def crossing(self, level: float, **named: Any) -> Crossing:
        curve, width = self._curve(named), (self.bins or {}).get(self.columns[0], 1)
        places = [it.x + (width - 1) / 2 if isinstance(it.x, int) else it.x for it in curve]
        middle, *ends = (
            _crossed(places, [getattr(it, end) - level for it in curve]) for end in ("value", "low", "high")
        )
        if middle is None:
            raise NotInTheData(f"where the curve crosses {curve[0]._name_of(level)}, which it never does")
        low, high = ends if curve[0].value > level else ends[::-1]
        return Crossing(middle, (low, high), max(0, 1 - math.floor(math.log10(places[-1] - places[0]))))

    def _trend(self, way: int, named: Mapping[str, Any]) -> Claim:
        """The ends differ clearly, and no step clearly goes the other way."""
        curve = self._curve(named)
        ends = curve[-1]._compared(curve[0], way)
        steps = [
            replace(later, rivals=len(curve))._compared(earlier, -way) for earlier, later in itertools.pairwise(curve)
        ]
        contrary = next((step.text for step in steps if step), "")
        text = f"the curve {'rises' if way > 0 else 'falls'} from {curve[0].case} to {curve[-1].case}"
        return Claim(text, ends.holds and not contrary, contrary or ends.evidence)

    def rises(self, **named: Any) -> Claim:
        return self._trend(1, named)

    def falls(self, **named: Any) -> Claim:
        return self._trend(-1, named)

    def error(self, *values: Any, **named: Any) -> Figure:
        """A point less its rows' mean place on the axis, as for a forecast."""
        point = self.at(*values, **named)
        if not self.places:
            raise InputError('error() needs reference = "diagonal".')
        return point - Figure(self.places[point.key], "its forecast", self.is_percent, self.possible)

    def functions(self) -> dict[str, Callable[..., Any]]:
        return {name: getattr(self, name) for name in self.OFFERS}


def _as_statistic(point: Point) -> Statistic:
    """An estimate keeps its one interval at every level, so that a test holds only if that interval bears it out."""
    limits = None if point.low is None else lambda _level: point.interval
    return Statistic(point.y, np.zeros(BUCKETS), 0, point.count or 0, limits)


def points_of(table: FigureData) -> Points:
    columns = ("x", "series")[: 1 + any(point.series for point in table.points)]
    estimates = {(it.x, it.series)[: len(columns)]: _as_statistic(it) for it in table.points}
    return Points(columns, estimates, lambda _, value: str(value), table.percent)


@dataclass(frozen=True)
class Written:
    """A template that has been filled in. If the data cast a `doubt` on it, its text must not be shown."""

    template: str
    text: str
    claims: tuple[Claim, ...]
    doubt: str = ""
    problems: tuple[Problem, ...] = ()  # of the template itself, if it could not be filled in


def written(template: Template, values: Mapping[str, Any], what: str) -> Written:
    """All claims must hold at once, so their tests need no allowance for their number (intersection-union)."""
    claims: list[Claim] = []

    def claim(*tested: Claim) -> str:
        if not all(isinstance(it, Claim) for it in tested):
            raise InputError("claim() takes comparisons of figures, as in claim(at(1) > at(2)).")
        claims.extend(tested)
        return ""

    opening = f"The data no longer bear out the author's {what}."
    try:
        text = template.filled({**values, "claim": claim, "near": near})
    except NotInTheData as lack:
        return Written(template.text, "", tuple(claims), f"{opening} It speaks of {lack}.")
    except InputError as error:
        doubt = f"The author's {what} cannot be filled in: {error.problems[0].cause}"
        return Written(template.text, "", tuple(claims), doubt, tuple(error.problems))
    failed = [f"It claims that {it.text}, but {it.evidence}." for it in claims if not it]
    return Written(template.text, text, tuple(claims), " ".join([opening, *failed]) if failed else "")
