"""Keeping a review in its record, under the key `review`. Each move's entry is found again by its Decision's key."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from waystone.games.base.position import Record
from waystone.games.compiled.policies import CompiledPolicy
from waystone.positions.loading import load_record
from waystone.positions.saving import write_record
from waystone.reviews.grades import GRADES
from waystone.reviews.judging.measurement import Decision, Measurement, decisions_of
from waystone.support.files.fields import as_text, whole_number
from waystone.support.limits.limit import MAX_SAMPLES, MAX_SEED
from waystone.support.messages.errors import InputError
from waystone.support.statistics.estimates import Estimate

FIGURES = {"win": (0, 1), "loss": (0, 1), "points_loss": (0, 10**6), "luck": (-1, 1)}  # and their ranges
DAMAGE = InputError, KeyError, TypeError, ValueError


@dataclass(frozen=True)
class Settings:
    """What a review's figures depend on, beside the game."""

    seed: int
    opponents: str
    evaluator: str = ""  # the user's own file
    samples: int | None = None
    checksum: str = ""  # of the evaluators' weights

    def is_method_of(self, other: "Settings | None") -> bool:
        """Whether the two differ in nothing but their samples, so that their judgements can stand side by side."""
        return other is not None and replace(other, samples=self.samples) == self

    @staticmethod
    def of(own: CompiledPolicy, opponents: CompiledPolicy, samples: int | None, seed: int) -> "Settings":
        weights = b"".join(policy.learned_weights() or b"" for policy in (own, opponents))
        return Settings(seed, str(opponents), own.file, samples, hashlib.sha256(weights).hexdigest()[:12])


def saved_settings(record: Record) -> Settings | None:
    """None too if they are damaged, and the game is then judged afresh."""
    table = record.start.notes.review
    with suppress(*DAMAGE):
        samples = whole_number(table["samples"], 1, MAX_SAMPLES) if "samples" in table else None
        opponents, evaluator, checksum = (as_text(table.get(key, "")) for key in ("opponents", "evaluator", "checksum"))
        return Settings(whole_number(table["seed"], 0, MAX_SEED), opponents, evaluator, samples, checksum)
    return None


def _estimate(numbers: Sequence[Any], least: float, most: float) -> Estimate:
    value, low, high = map(float, numbers)
    if not least <= low <= value <= high <= most:
        raise ValueError(numbers)
    return Estimate(value, (low, high))


def _measurement(entry: Mapping[str, Any], decision: Decision, most_samples: Any) -> Measurement:
    best = decision.position.game.parse_move(as_text(entry["best"]))
    decision.position.play(best)
    figures = {name: _estimate(entry[name], *within) for name, within in FIGURES.items() if name in entry}
    return Measurement(
        best,
        GRADES[GRADES.index(entry["grade"])],
        samples=whole_number(entry["samples"], 1, MAX_SAMPLES),
        provisional=bool(entry.get("provisional")),
        most_samples=None if most_samples is None else whole_number(most_samples, 1, MAX_SAMPLES),
        **figures,
    )


def _entries(record: Record) -> dict[str, dict[str, Any]]:
    listed = record.start.notes.review.get("judged")
    return {str(it.get("key")): it for it in listed if isinstance(it, dict)} if isinstance(listed, list) else {}


def saved_measurements(record: Record, decisions: Sequence[Decision]) -> dict[int, Measurement]:
    """What the saved review has measured, by move number. A move whose entry is damaged has none."""
    table, entries, found = record.start.notes.review, _entries(record), {}
    for decision in decisions if entries else ():
        with suppress(*DAMAGE):
            entry = entries[decision.key]
            found[decision.number] = _measurement(entry, decision, entry.get("most_samples", table.get("samples")))
    return found


def _entry(decision: Decision, found: Measurement, shared_limit: int | None) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "move": decision.number,
        "grade": found.grade,
        "best": str(found.best),
        "samples": found.samples,
    }
    figures = {name: getattr(found, name) for name in FIGURES}
    entry |= {name: [figure.value, *figure.interval] for name, figure in figures.items() if figure}
    rest: dict[str, Any] = {"provisional": found.provisional}
    rest["most_samples"] = None if shared_limit else found.most_samples
    return entry | {name: value for name, value in rest.items() if value} | {"key": decision.key}


def file_of(record: Record) -> str:
    if (revision := record.start.notes.revision) is None or not os.path.isfile(revision.path):
        raise InputError("a review can only be saved in the file that its record was loaded from.", field="save")
    return revision.path


def _is_better(old: Measurement, new: Measurement) -> bool:
    """A judgement stays unless the new one has as many samples, or is settled under as high a limit."""
    return old.samples > new.samples and (new.provisional or not new.is_as_thorough_as(old.most_samples))


def save_review(path: str, settings: Settings, by_key: Mapping[str, Measurement]) -> None:
    """Add these judgements to the file's. If one that still applies would be lost, the old file is backed up.

    The file is read again: the game may have gone on meanwhile, or only some of its moves were reviewed.
    """
    record = load_record(path)
    decisions = decisions_of(record)
    old = saved_measurements(record, decisions)
    judged = dict(old) if settings.is_method_of(saved_settings(record)) else {}
    is_lossy = len(judged) < len(old)
    for decision in (decision for decision in decisions if decision.key in by_key):
        before, new = judged.get(decision.number), by_key[decision.key]
        if before is None or not _is_better(before, new):
            judged[decision.number] = new
            is_lossy |= before is not None and before.samples > new.samples
    limits = {found.most_samples for found in judged.values()}
    shared_limit = limits.pop() if len(limits) == 1 else None
    stored = vars(replace(settings, samples=shared_limit))
    table = {name: value for name, value in stored.items() if value not in (None, "")}
    entries, table["judged"] = _entries(record), []
    for decision in (decision for decision in decisions if decision.number in judged):
        found = judged[decision.number]
        earlier = entries[decision.key] if found is old.get(decision.number) else {}
        others = {
            key: value for key, value in earlier.items() if key != "most_samples"
        }  # it may have more keys than these
        table["judged"].append(others | _entry(decision, found, shared_limit))
    if table["judged"] and table != record.start.notes.review:
        write_record(record.with_notes(review=table), path, is_lossy=is_lossy)
