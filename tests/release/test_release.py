"""The two promises: programs written for a release keep working, and the files that it stored still open.

fixtures/release holds what observe.py saw of commit a26fd06. A later release may add to that, and nothing else.
"""

import json
import shutil
from pathlib import Path

import pytest

import waystone
from release.observe import BATCHES, OBSERVATIONS, stable
from support import FIXTURES

RELEASE = FIXTURES / "release"
MEANT = {  # changes that are no break: advice assumes stronger opponents, unless it is told otherwise
    "names": [
        f"/{name}/signature/opponents/default was \"'heuristic'\" and is \"'expert'\"" for name in ("advise", "review")
    ]
}


@pytest.fixture(autouse=True)
def among_stored_files(tmp_path, monkeypatch):
    shutil.copytree(RELEASE / "stored", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def pinned(name):
    return json.loads((RELEASE / f"{name}.json").read_text())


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
    elif old != new:
        yield f"{path} was {old!r} and is {new!r}"


def test_the_comparison_allows_additions_alone():
    old = {"solve": {"--top": {"required": False}}, "deal": [1, 2]}
    assert not list(breaks(old, old | {"play": {}}))
    assert list(breaks(old, {"solve": {"--new": {"required": True}}, "deal": [1, 3]})) == [
        "/solve/--top is gone",
        "/solve/--new is new and required",
        "/deal/1 was 2 and is 3",
    ]


@pytest.mark.parametrize("name", OBSERVATIONS)
def test_nothing_released_is_gone_or_changed(name):
    assert list(breaks(pinned(name), json.loads(json.dumps(OBSERVATIONS[name]())))) == MEANT.get(name, [])


@pytest.mark.parametrize("output", BATCHES)
def test_stored_batch_results_resume(output):
    lines = Path(output).read_text().splitlines(keepends=True)
    finished = waystone.batch(output=output, workers=1, **BATCHES[output])
    assert (finished.done, finished.failed, finished.skipped) == (0, 0, finished.jobs)
    Path(output).write_text("".join(lines[:-1]) + lines[-1][:20])
    resumed = waystone.batch(output=output, workers=1, **BATCHES[output])
    assert (resumed.done, resumed.failed, resumed.skipped) == (1, 0, resumed.jobs - 1)


def test_a_seeded_batch_gives_the_stored_results():
    def results(name):
        rows = [json.loads(line)["result"] for line in Path(name).read_text().splitlines()]
        return [stable({key: row[key] for key in row.keys() - {"plan", "line", "nodes"}}) for row in rows]

    waystone.batch("jobs.jsonl", "again.jsonl", seed=1, workers=1)
    assert list(breaks(results("jobs-results.jsonl"), results("again.jsonl"))) == []
