"""How findings name groups and write figures, and the plain finding of a figure whose author gives none."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from waystone.games.compiled.columns import Column
from waystone.studies.answering.sums import Key
from waystone.studies.plan import NO_OR_YES, SHARES, Question
from waystone.support.charts.figures import Value, number_text
from waystone.support.messages.words import sentence
from waystone.support.statistics.clustered import Statistic, above, gap
from waystone.support.statistics.intervals import LEVEL, Interval, holm

MOST_NAMED = 3
UNDESCRIBED = Column("")


def bin_end(value: Value, width: float | None) -> Value:
    """Whole numbers stand for the bin that starts there."""
    return value + int(width) - 1 if width and isinstance(value, int) else value


def bin_text(value: Value, width: float | None, is_share: bool = False) -> str:
    if isinstance(value, float):
        return f"near {number_text(value, is_share)}" if width else number_text(value, is_share)
    return str(value) if bin_end(value, width) == value else f"{value} to {bin_end(value, width)}"


def figure_text(estimate: Statistic, is_percent: bool, unit: str, sign: str = "") -> str:
    """Write a figure with as many digits as its interval gives a meaning to."""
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

    def own_word(self, column: str, value: Value) -> str | None:
        """What a column calls the rows with that value, if it has a word for them, such as "winners"."""
        words = self.question.descriptions.get(column, UNDESCRIBED).words
        if not words or column in self.question.bins:
            return None
        index = NO_OR_YES.index(value) if isinstance(value, str) else value
        return words[int(index)] if index in (0, 1) else f"those with {index:.0%} of a shared win"

    def part(self, column: str, value: Value) -> str:
        if word := self.own_word(column, value):
            return word
        text, noun = bin_text(value, self.question.bins.get(column), column in SHARES), self.question.noun(column)
        text = text.replace(", ", " against ") if column == "policies" else text
        usual = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun} {'' if text.startswith('near') else 'of '}{{}}"
        phrase = self.question.descriptions.get(column, UNDESCRIBED).phrase or usual
        return phrase.replace("(s)", "" if text == "1" else "s").replace("{}", text)

    def group(self, key: Key, first: int = 0) -> str:
        """The key's parts from `first` on."""
        return " with ".join(map(self.part, self.columns[first:], key[first:]))

    def for_group(self, key: Key) -> str:
        return f" for {self.group(key)}" if key else ""

    def level(self, value: float) -> str:
        return f"{100 * value:g}%" if self.question.is_percent and value else f"{value:g}"

    def figure(self, estimate: Statistic) -> str:
        return figure_text(estimate, self.question.is_percent, "%" if self.question.is_percent else "")

    def share(self, estimate: Statistic) -> str:
        return figure_text(estimate, True, "%")

    def gap(self, estimate: Statistic, sign: str = "") -> str:
        unit = " percentage points" if self.question.is_percent else ""
        return figure_text(estimate, self.question.is_percent, unit, sign)


Estimates = Mapping[Key, Statistic]  # by series, and within one along the axis


def verdicts(effects: Estimates) -> dict[Key, int]:
    """1 for each that is clearly above 0, -1 for each that is clearly below, and else 0."""
    p_values = holm([effect.p for effect in effects.values()])
    return {key: (p < LEVEL) * (1 if effects[key].value > 0 else -1) for key, p in zip(effects, p_values, strict=True)}


def _opened(words: Wording, verdict: int, rest: str) -> str:
    """A finding, with the opening that the author has for this verdict."""
    opening = words.question.look.answers[("unclear", "above", "below")[verdict]].strip()
    return f"{opening} {sentence(rest)}" if opening.endswith((".", "!", "?")) else f"{opening.rstrip(':')}: {rest}."


def _levels(words: Wording, estimates: Estimates) -> str:
    subject, keys = words.question.subject, sorted(estimates, key=lambda key: estimates[key].value)
    low, high = (words.figure(estimates[key]) for key in (keys[0], keys[-1]))
    if len(keys) == 1:
        return sentence(f"{subject}{words.for_group(keys[0])} is {high}")
    if estimates[keys[0]].value == estimates[keys[-1]].value:
        return sentence(f"{subject} came out the same in all {len(keys)} cases: {high}")
    return sentence(
        f"{subject} is highest for {words.group(keys[-1])}, at {high}, and lowest for {words.group(keys[0])}, at {low}"
    )


def _verdict(words: Wording, estimates: Estimates, possible: Interval) -> str:
    """The verdict on a single figure against the reference, or else on the widest gap, allowing for all pairs."""
    level, (first, *others) = words.question.reference, sorted(estimates, key=lambda key: estimates[key].value)
    if words.question.show in ("median", "quantile") or not any(it.limits for it in estimates.values()):
        return ""
    if others:
        size = gap(estimates[others[-1]], estimates[first], possible)
        is_clear = size.p * math.comb(len(estimates), 2) < LEVEL
        if not size.value:
            return ""
        return "That gap is clear." if is_clear else "That gap may be chance."
    if not isinstance(level, float):
        return ""
    sign = verdicts({first: above(estimates[first], level)})[first]
    return f"That {('cannot be told from', 'is clearly above', 'is clearly below')[sign]} {words.level(level)}."


def _answered(words: Wording, estimates: Estimates, changes: Estimates, baseline: str, possible: Interval) -> str:
    """A finding, with one of the author's three openings, which are about the figure's first effect."""
    subject, level, first = words.question.subject, words.question.reference, next(iter(changes or estimates))
    second = next((key for key in estimates if key != first and key[1:] == first[1:]), None)
    if changes:
        rest = f"from {baseline} to {words.group(first)}, {subject} changes by {words.gap(changes[first], '+')}"
        return _opened(words, verdicts(changes)[first], rest)
    if isinstance(level, float):
        signs = verdicts({key: above(estimate, level) for key, estimate in estimates.items()})
        return _opened(words, signs[first], f"{subject} is {words.figure(estimates[first])}{words.for_group(first)}")
    if second is None:
        return _levels(words, estimates)
    size = gap(estimates[first], estimates[second], possible)
    rest = f"from {words.group(second)} to {words.group(first)}, {subject} changes by {words.gap(size, '+')}"
    return _opened(words, verdicts({first: size})[first], rest)


def plain_finding(words: Wording, estimates: Estimates, changes: Estimates, baseline: str, possible: Interval) -> str:
    """Levels come before differences. `changes` are each group's difference from the baseline, if there is one."""
    if words.question.look.answers:
        return _answered(words, estimates, changes, baseline, possible)
    if not changes:
        return f"{_levels(words, estimates)} {_verdict(words, estimates, possible)}".strip()
    signs = verdicts(changes)
    key = max(changes, key=lambda key: (abs(signs[key]), abs(changes[key].value)))
    doubt = "" if signs[key] else ", which may be chance"
    change = f"The largest change from {baseline} is {words.gap(changes[key], '+')}, for {words.group(key)}{doubt}."
    return f"{_levels(words, estimates)} {change}"
