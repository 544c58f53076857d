"""The sentence that a study's figure supports, computed from its numbers."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from waystone.contract.exhibits import Value, number_text
from waystone.reporting.study_files import SHARES, Question

RELIABLE_GAMES = 30  # a sentence names no group with fewer, if it has a choice
LISTED_GROUPS = 6  # with more, or with longer names, it gives the extremes only
Key = tuple[Value, ...]


class Estimate(NamedTuple):
    mean: float
    low: float | None  # one game gives no interval
    high: float | None
    games: int


def _listed(parts: Iterable[str]) -> str:
    *first, last = parts
    return f"{', '.join(first)} and {last}" if first else last


def _bin_end(question: Question, column: str, value: Value) -> Value:
    """Whole numbers stand for the bin that starts there."""
    return value + int(question.bins.get(column, 1)) - 1 if isinstance(value, int) else value


def _named(question: Question, column: str, value: Value) -> str:
    return question.phrases.get(column, column.replace("_", " ") + " {}").format(value)


def _part_name(question: Question, column: str, value: Value) -> str:
    if column not in question.bins:
        return _named(question, column, value)
    if isinstance(value, float):
        return _named(question, column, f"near {number_text(value, column in SHARES)}")
    end = _bin_end(question, column, value)
    return _named(question, column, value if end == value else f"{value} to {end}")


def _for_group(question: Question, key: Key) -> str:
    names = [_part_name(question, *part) for part in zip(question.group_by, key, strict=True)]
    return f" for {' with '.join(names)}" if names else ""


def _figure(question: Question, estimate: Estimate) -> str:
    mean, low, high = (None if value is None else number_text(value, question.is_share) for value in estimate[:3])
    return f"{mean} ({low} to {high})" if low else f"{mean}"


def _crossings(question: Question, estimates: Mapping[Key, Estimate]) -> str:
    """For each series that rises through the reference level along a numeric axis: where it clears it for good."""
    level, axis, found = question.reference, question.group_by[0], []
    if not isinstance(level, float) or question.kinds[axis] or axis == "seat":
        return ""
    clear = {key for key, estimate in estimates.items() if estimate.low is not None and estimate.low > level}
    for series in dict.fromkeys(key[1:] for key in estimates):
        keys = [key for key in estimates if key[1:] == series]
        above = list(itertools.takewhile(clear.__contains__, reversed(keys)))
        if 1 < len(above) < len(keys):
            found.append(f"from {_named(question, axis, above[-1][0])} up" + "".join(f" for {part}" for part in series))
    return f" It is clearly above {number_text(level, question.is_share)} {_listed(found)}." if found else ""


def about_means(question: Question, estimates: Mapping[Key, Estimate]) -> str:
    """`estimates` are in the order of their groups."""
    estimates = {key: found for key, found in estimates.items() if found.games >= RELIABLE_GAMES} or estimates
    told = {key: _figure(question, found) + _for_group(question, key) for key, found in estimates.items()}
    bottom, top = (extreme(estimates, key=lambda key: estimates[key].mean) for extreme in (min, max))
    if len(told) + 2 * (len(question.group_by) - 1) <= LISTED_GROUPS:
        sentence = f"{question.subject} is {_listed(told.values())}."
    else:
        sentence = f"{question.subject} runs from {told[bottom]} up to {told[top]}."
    if top == bottom:
        return sentence
    high, low = estimates[bottom].high, estimates[top].low
    if high is None or low is None or low <= high:
        sentence += " The intervals overlap, so this may be chance."
    return sentence + _crossings(question, estimates)


def about_spread(question: Question, rows: Mapping[Key, int]) -> str:
    """`rows` counts each group's values, in order; the value is the last part of a key."""
    measure, groups = question.measure.replace("_", " "), dict.fromkeys(key[:-1] for key in rows)
    parts = []
    for group in groups if len(groups) <= LISTED_GROUPS else [()]:
        counts: Counter[Value] = Counter()
        for key in rows:
            counts[key[-1]] += rows[key] if key[: len(group)] == group else 0
        whose = _for_group(question, group) if group else ""
        if question.kinds[question.measure]:
            ((usual, count),) = counts.most_common(1)
            parts.append(f"{usual} ({count / counts.total():.1%}){whose}")
        else:
            values = sorted(counts)
            below = list(zip(values, itertools.accumulate(map(counts.__getitem__, values)), strict=True))
            low, high = (next(v for v, count in below if count >= share * counts.total()) for share in (0.1, 0.9))
            parts.append(f"from {low} to {_bin_end(question, question.measure, high)}{whose}")
    if question.kinds[question.measure]:
        return f"the commonest {measure} is {_listed(parts)}."
    return f"at least four times in five, the {measure} lies {_listed(parts)}."
