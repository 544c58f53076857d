"""The two promises: programs written for a release keep working, and the files that it stored still open.

fixtures/release has a folder for each release, with what pin.py saw of it. Later code may add to that, and no more.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

import waystone
from release.observe import BATCHES, stable
from release.pin import OBSERVATIONS
from support import FIXTURES

RELEASES = sorted(folder.name for folder in (FIXTURES / "release").iterdir())
PINS = sorted((path.parent.name, path.stem) for path in FIXTURES.glob("release/*/*.json"))
MEANT = {  # changes that are no break: advice assumes stronger opponents, unless it is told otherwise
    ("a26fd06", "names"): [
        f"/{name}/signature/opponents/default was \"'heuristic'\" and is \"'expert'\"" for name in ("advise", "review")
    ],
    ("31cf39d", "routes"): ["/puzzles/hint/.error: text is gone"],  # that request was refused, and now gets a hint
}


@pytest.fixture(params=RELEASES)
def release(request, tmp_path, monkeypatch):
    """The test runs among a copy of that release's stored files."""
    shutil.copytree(FIXTURES / "release" / request.param / "stored", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return request.param


def is_more_careful(old, new, path):
    """Where a release was too sure, an interval may widen and a p may rise. Two methods may also differ a little."""
    if not isinstance(new, int | float):
        return False
    if re.search(r"_interval(/\w+)?/0$", path):
        return new < old + 0.02
    return bool(re.search(r"_interval(/\w+)?/1$|/p(_adjusted)?$", path)) and new > old - 0.02


def breaks(old, new, path=""):
    """Where `new` lacks or changes something that `old` has."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from breaks(value, new[key], f"{path}/{key}") if key in new else [f"{path}/{key} is gone"]
        for key in new.keys() - old.keys():
            added = new[key]
            if isinstance(added, dict) and (added.get("required") or added.get("default") == "required"):
                yield f"{path}/{key} is new and required"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from breaks(*pair, f"{path}/{index}")
    elif old != new and not is_more_careful(old, new, path):
        yield f"{path} was {old!r} and is {new!r}"


def test_the_comparison_allows_additions_alone():
    old = {"solve": {"--top": {"required": False}}, "deal": [1, 2]}
    assert not list(breaks(old, old | {"play": {}}))
    assert list(breaks(old, {"solve": {"--new": {"required": True}}, "deal": [1, 3]})) == [
        "/solve/--top is gone",
        "/solve/--new is new and required",
        "/deal/1 was 2 and is 3",
    ]
    assert not list(breaks({"win_interval": [0.4, 0.6]}, {"win_interval": [0.3, 0.7]}))
    assert len(list(breaks({"win_interval": [0.4, 0.6]}, {"win_interval": [0.45, 0.55]}))) == 2


def test_every_observation_is_pinned():
    assert {name for _, name in PINS} == set(OBSERVATIONS)


@pytest.mark.parametrize(("release", "name"), PINS, indirect=["release"])
def test_nothing_released_is_gone_or_changed(release, name):
    pinned = json.loads((FIXTURES / "release" / release / f"{name}.json").read_text())
    assert list(breaks(pinned, json.loads(json.dumps(OBSERVATIONS[name]())))) == MEANT.get((release, name), [])


@pytest.mark.parametrize("output", BATCHES)
def test_stored_batch_results_resume(release, output):
    lines = Path(output).read_text().splitlines(keepends=True)
    finished = waystone.batch(output=output, workers=1, **BATCHES[output])
    assert (finished.done, finished.failed, finished.skipped) == (0, 0, finished.jobs)
    Path(output).write_text("".join(lines[:-1]) + lines[-1][:20])
    resumed = waystone.batch(output=output, workers=1, **BATCHES[output])
    assert (resumed.done, resumed.failed, resumed.skipped) == (1, 0, resumed.jobs - 1)


def test_a_seeded_batch_gives_the_stored_results(release):
    def results(name):
        rows = [json.loads(line)["result"] for line in Path(name).read_text().splitlines()]
        return [stable({key: row[key] for key in row.keys() - {"plan", "line", "nodes"}}) for row in rows]

    waystone.batch("jobs.jsonl", "again.jsonl", seed=1, workers=1)
    assert list(breaks(results("jobs-results.jsonl"), results("again.jsonl"))) == []
