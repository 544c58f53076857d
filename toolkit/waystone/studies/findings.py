"""How a study's findings name groups and write figures."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from waystone.game.figures import Value, number_text
from waystone.statistics.clustered import Statistic, above, gap
from waystone.statistics.intervals import LEVEL, Interval, holm
from waystone.studies.plan import SHARES, Question
from waystone.studies.sums import Key
from waystone.words import listing, sentence

MOST_NAMED = 3


def bin_end(value: Value, width: float | None) -> Value:
    """Whole numbers stand for the bin that starts there."""
    return value + int(width) - 1 if width and isinstance(value, int) else value


def bin_text(value: Value, width: float | None, is_share: bool = False) -> str:
    if isinstance(value, float):
        return "near " * bool(width) + number_text(value, is_share)
    return str(value) if bin_end(value, width) == value else f"{value} to {bin_end(value, width)}"


def _figure(estimate: Statistic, is_percent: bool, unit: str, sign: str = "") -> str:
    """With as many digits as its interval gives a meaning to."""
    scale = 100 if is_percent else 1
    numbers = [scale * number for number in (estimate.value, *(estimate.interval or ()))]
    width = numbers[-1] - numbers[len(numbers) // 2]
    digits = 1 if width > (0.2 if is_percent else 1) else 2 if width > 0.02 or not width else 3
    digits = 0 if all(number % 1 == 0 for number in numbers) else digits
    value, *ends = (f"{number:{sign}z,.{digits}f}" for number in numbers)
    return f"{value}{unit}" + (f" ({ends[0]} to {ends[1]})" if width else "")


@dataclass(frozen=True)
class Wording:
    question: Question
    columns: tuple[str, ...]  # of the keys

    @property
    def axis(self) -> str:
        name = self.question.look.x_label or self.columns[0].replace("_", " ")
        return name if name.startswith("the ") else "the number of players" if name == "players" else f"the {name}"

    def part(self, column: str, value: Value) -> str:
        text = bin_text(value, self.question.bins.get(column), column in SHARES)
        text = text.replace(", ", " against ") if column == "policies" else text
        return self.question.phrases.get(column, column.replace("_", " ") + " {}").replace("{}", text)

    def group(self, key: Key, first: int = 0) -> str:
        """The key's parts from `first` on."""
        return " with ".join(map(self.part, self.columns[first:], key[first:]))

    def for_group(self, key: Key) -> str:
        return f" for {self.group(key)}" if key else ""

    def series(self, keys: Iterable[Key]) -> list[str]:
        return [self.group(key, first=1) for key in keys]

    def level(self, value: float) -> str:
        return f"{100 * value:g}%" if self.question.is_percent and value else f"{value:g}"

    def figure(self, estimate: Statistic) -> str:
        return _figure(estimate, self.question.is_percent, "%" * self.question.is_percent)

    def share(self, estimate: Statistic) -> str:
        return _figure(estimate, True, "%")

    def gap(self, estimate: Statistic, sign: str = "") -> str:
        return _figure(estimate, self.question.is_percent, " percentage points" * self.question.is_percent, sign)


def named_or_counted(names: Sequence[str], total: int) -> str:
    if len(names) == total > 1:
        return "both cases" if total == 2 else f"all {total} cases"
    return listing(names) if len(names) <= MOST_NAMED else f"{len(names)} of {total} cases"


Estimates = Mapping[Key, Statistic]  # by series, and within one along the axis


def verdicts(effects: Estimates) -> dict[Key, int]:
    """1 for each that is clearly above 0, -1 for each that is clearly below, and else 0."""
    p_values = holm([effect.p for effect in effects.values()])
    return {key: (p < LEVEL) * (1 if effects[key].value > 0 else -1) for key, p in zip(effects, p_values, strict=True)}


def _opened(words: Wording, verdict: int, rest: str) -> str:
    """With the opening that the author has for this verdict."""
    opening = words.question.look.answers[("unclear", "above", "below")[verdict]].strip()
    return f"{opening} {sentence(rest)}" if opening.endswith((".", "!", "?")) else f"{opening.rstrip(':')}: {rest}."


def _sides(words: Wording, signs: Mapping[Key, int], higher: str, lower: str) -> str:
    """As in: clearly higher for a and b, and lower for c."""
    parts = [
        f"{side} for {named_or_counted([words.group(key) for key in signs if signs[key] == sign], len(signs))}"
        for sign, side in ((1, higher), (-1, lower))
        if sign in signs.values()
    ]
    return "clearly " + ", and ".join(parts)


def _never_varies(words: Wording, estimates: Estimates) -> str:
    """Nothing is known of how far a rare exception might lie, so nothing can be tested."""
    deals = max(estimate.deals for estimate in estimates.values())
    figure = words.figure(next(iter(estimates.values())))
    return sentence(f"{words.question.subject} is {figure}: the measure was the same in all of {deals:,} deals")


def about_level(words: Wording, estimates: Estimates, level: float) -> str:
    """Each group against the figure's reference."""
    subject, mark, first = words.question.subject, words.level(level), next(iter(estimates))
    effects = {key: above(estimate, level) for key, estimate in estimates.items()}
    signs = verdicts(effects)
    if words.question.look.answers:
        return _opened(words, signs[first], f"{subject} is {words.figure(estimates[first])}{words.for_group(first)}")
    if not any(estimate.limits for estimate in estimates.values()):
        return _never_varies(words, estimates)
    if len(estimates) == 1:
        verdict = (f"cannot be told from {mark}", f"is clearly above {mark}", f"is clearly below {mark}")[signs[first]]
        return sentence(f"{subject}{words.for_group(first)} {verdict}: it is {words.figure(estimates[first])}")
    agree = set(signs.values()) in ({1}, {-1})
    key = (min if agree else max)(effects, key=lambda key: abs(effects[key].value))
    verdict = _sides(words, signs, f"above {mark}", f"below {mark}") if any(signs.values()) else ""
    window = sentence(f"{subject} is {verdict or f'nowhere clearly off {mark}'}")
    return (
        f"{window} It is {'nearest' if agree else 'furthest'} for {words.group(key)}: {words.figure(estimates[key])}."
    )


def about_changes(words: Wording, changes: Estimates, baseline: str) -> str:
    """`changes` are each group's difference from the baseline."""
    subject, signs, first = words.question.subject, verdicts(changes), next(iter(changes))
    if words.question.look.answers:
        change = words.gap(changes[first], "+")
        return _opened(words, signs[first], f"from {baseline} to {words.group(first)}, {subject} changes by {change}")
    key = max(changes, key=lambda key: (abs(signs[key]), abs(changes[key].value)))
    verdict = f"is {_sides(words, signs, 'higher', 'lower')}" if any(signs.values()) else "does not change clearly"
    change = words.gap(changes[key], "+")
    example = f"The {'largest ' * (len(changes) > 1)}change is {change}{words.for_group(key) * (len(changes) > 1)}."
    return f"Next to {baseline}, {subject} {verdict}. {example}"


def about_forecasts(words: Wording, errors: Estimates) -> str:
    """`errors` are each group's mean less its mean place on the axis."""
    signs = verdicts(errors)
    key = max(errors, key=lambda key: (abs(signs[key]), abs(errors[key].value)))
    verdict = f"is {_sides(words, signs, 'above it', 'below it')}" if any(signs.values()) else "is nowhere clearly off"
    example = f"The widest gap is {words.gap(errors[key], '+')}{words.for_group(key)}."
    return f"Set against {words.axis}, {words.question.subject} {verdict}. {example}"


class Contrast(NamedTuple):
    """A series' highest group against its lowest."""

    top: Key
    bottom: Key
    size: Statistic
    is_clear: bool


@dataclass(frozen=True)
class Comparison:
    """Groups along the figure's axis, against each other."""

    words: Wording
    estimates: Estimates
    possible: Interval

    def series(self) -> list[list[Key]]:
        grouped = (list(keys) for _, keys in itertools.groupby(self.estimates, lambda key: key[1:]))
        return [keys for keys in grouped if len(keys) > 1]

    def _gap(self, one: Key, other: Key) -> Statistic:
        return gap(self.estimates[one], self.estimates[other], self.possible)

    def _sign(self, one: Key, other: Key, comparisons: int) -> int:
        size = self._gap(one, other)
        return (size.p * comparisons < LEVEL) * (1 if size.value > 0 else -1)

    def _contrast(self, keys: Sequence[Key], pairs: int) -> Contrast:
        bottom, *_, top = sorted(keys, key=lambda key: self.estimates[key].value)
        return Contrast(top, bottom, self._gap(top, bottom), self._sign(top, bottom, pairs) > 0)

    def _trend(self, keys: list[Key], contrast: Contrast) -> str:
        """Rises or falls, if the axis has an order, the ends differ, and no stretch clearly goes the other way."""
        if isinstance(keys[0][0], str) or len(keys) < 3:
            return ""
        way = self._sign(keys[-1], keys[0], 1)
        first, last = sorted((contrast.top, contrast.bottom), key=keys.index)
        stretches = [*itertools.pairwise(keys), (keys[0], first), (last, keys[-1])]
        if any(self._sign(later, earlier, len(stretches)) == -way for earlier, later in stretches if way):
            return ""
        return ("", "rises", "falls")[way]

    def _claim(self, keys: list[Key], contrast: Contrast) -> str:
        words, subject, size = self.words, self.words.question.subject, self.words.gap(contrast.size)
        top, bottom = (words.part(words.columns[0], key[0]) for key in (contrast.top, contrast.bottom))
        if abs(contrast.size.value) < 1e-12:
            cases = f"{top} and {bottom}" if len(keys) == 2 else f"all {len(keys)} cases"
            return f"{subject} came out the same for {cases}: the difference is {size}"
        if len(keys) == 2 and contrast.is_clear:
            return f"{subject} is clearly higher for {top} than for {bottom}, by {size}"
        if len(keys) == 2:
            return f"{subject} does not differ clearly: for {top} it is {size} higher than for {bottom}"
        if not contrast.is_clear:
            return f"{subject} does not clearly depend on {words.axis}: even the widest of the gaps is {size}"
        if trend := self._trend(keys, contrast):
            return f"{subject} {trend} with {words.axis}: for {top} it is {size} higher than for {bottom}"
        return f"{subject} is highest for {top}, and {size} lower for {bottom}"

    def _other_series(self, contrast: Contrast, others: Sequence[Key], pairs: int) -> list[str]:
        """Whether the same two groups differ in them too."""
        signs = {}
        for key in others:
            top, bottom = (contrast.top[0], *key[1:]), (contrast.bottom[0], *key[1:])
            if top in self.estimates and bottom in self.estimates:
                signs[key] = self._sign(top, bottom, pairs)
        endings = {1: "The same holds for {}.", -1: "For {} it is the other way round.", 0: "For {} that is not clear."}
        told = []
        for sign, ending in endings.items():
            if names := self.words.series(key for key in signs if signs[key] == sign):
                told.append(ending.format(listing(names) if len(names) <= MOST_NAMED else f"{len(names)} other series"))
        return told

    def finding(self) -> str:
        words, series = self.words, self.series()
        pairs = sum(math.comb(len(keys), 2) for keys in series)
        if words.question.look.answers:
            first, second = series[0][:2]
            size = words.gap(self._gap(first, second), "+")
            rest = f"from {words.group(second)} to {words.group(first)}, {words.question.subject} changes by {size}"
            return _opened(words, self._sign(first, second, len(series)), rest)
        contrasts = [self._contrast(keys, pairs) for keys in series]
        lead = max(range(len(series)), key=lambda n: (contrasts[n].is_clear, -n if contrasts[n].is_clear else 0))
        keys, contrast = series[lead], contrasts[lead]
        window, (name,) = self._claim(keys, contrast), words.series(keys[:1])
        told = [sentence(f"for {name}, {window}" if name else window)]
        if contrast.is_clear:
            told += self._other_series(contrast, [own[0] for own in series if own is not keys], len(series))
        elif len(series) > 1:
            told.append("Nor does any other series show a clear gap.")
        if not contrast.is_clear and contrast.size.p < LEVEL:
            told.append(f"Among {pairs} comparisons, that may be chance.")
        return " ".join(told)


def crossing(words: Wording, estimates: Estimates, level: float) -> str:
    """Along an axis of numbers: from where on, or up to where, the first series stays clearly above the level."""
    keys = [key for key in estimates if key[1:] == next(iter(estimates))[1:]]
    signs = verdicts({key: above(estimates[key], level) for key in keys})
    whose = "".join(f" for {name}" for name in words.series(keys[:1]) if name)
    for order, reach in (keys[::-1], "from {} up"), (keys, "up to {}"):
        stretch = list(itertools.takewhile(lambda key: signs[key] > 0, order))
        if len(stretch) == len(keys):
            return f" It is clearly above {words.level(level)} throughout{whose}."
        if stretch:
            where = (reach if len(stretch) > 1 else "only for {}").format(words.part(words.columns[0], stretch[-1][0]))
            return f" It is clearly above {words.level(level)} {where}{whose}."
    return ""


def about_estimates(words: Wording, estimates: Estimates, possible: Interval) -> str:
    question, comparison = words.question, Comparison(words, estimates, possible)
    level, first = question.reference, next(iter(estimates))
    can_compare = bool(comparison.series()) and question.show not in ("median", "quantile")
    if isinstance(level, float) and question.show not in ("median", "quantile"):
        if question.look.answers or not can_compare or isinstance(first[0], str):
            return about_level(words, estimates, level)
        return comparison.finding() + (crossing(words, estimates, level) if words.columns[0] != "seat" else "")
    if can_compare:
        return comparison.finding()
    alike = [key for key in estimates if key[1:] == first[1:]]
    top = max(alike, key=lambda key: estimates[key].value)
    more = ". No other case has a higher one" * (len(alike) > 1)
    return sentence(f"{question.subject} is {words.figure(estimates[top])}{words.for_group(top)}{more}")
