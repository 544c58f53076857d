"""A sweep: the same positions under several commands, compared position by position."""

from collections.abc import Mapping, Sequence
from typing import Any

from waystone.studies.answering.sums import DEAL, MAX_DOTS, VALUE, Key, Sums
from waystone.studies.findings.plain import MOST_NAMED, Wording
from waystone.support.charts.figures import Point
from waystone.support.messages.words import plural

Pairs = dict[Key, Any]  # by group: a data frame with a row a position, of its baseline's value and its own


def pairs_of(sums: Sums, columns: Sequence[str], bases: Mapping[Key, Key]) -> Pairs:
    """`bases` has the baseline of each group. Groups that share no position with theirs are left out."""
    values = {key: rows.groupby(DEAL)[VALUE].mean() for key, rows in sums.by_position.groupby(list(columns))}
    pairs = {
        key: values[base].to_frame("base").join(values[key].rename("own"), how="inner") for key, base in bases.items()
    }
    return {key: both for key, both in pairs.items() if len(both)}


def counts_in_words(words: Wording, pairs: Pairs, baseline: str) -> str:
    told = []
    for key, both in list(pairs.items())[:MOST_NAMED]:
        higher, lower = int((both["own"] > both["base"] + 1e-9).sum()), int((both["own"] < both["base"] - 1e-9).sum())
        told.append(
            f"{words.group(key)} is higher in {higher:,} of {plural(len(both), 'position')}, "
            f"the same in {len(both) - higher - lower:,} and lower in {lower:,}"
        )
    return f"Beside {baseline}, {'; '.join(told)}." if told else ""


def paired_dots(pairs: Pairs) -> list[Point]:
    return [
        Point(int(base) if base.is_integer() else base, int(own) if own.is_integer() else own, ", ".join(map(str, key)))
        for key, both in pairs.items()
        for base, own in both.head(MAX_DOTS // len(pairs)).astype(float).to_numpy().tolist()
    ]
