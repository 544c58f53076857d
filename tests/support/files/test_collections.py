"""A second run adds to a folder, and says so."""

from pathlib import Path

import pytest

import waystone
from helpers import cli


def mistakes(seed):
    start = waystone.new("keltis", seed=seed)
    blunder = min(waystone.rank(start), key=lambda ranked: ranked.win).move
    waystone.write_mistakes(waystone.review(waystone.Record(start, (blunder,)), samples=200, seed=1), "out")


RUNS = {
    "keltis-1-turn-02.toml": lambda seed: waystone.puzzle("keltis", turns=1, count=1, seed=seed, output="out"),
    "game-2.toml": lambda seed: waystone.simulate("keltis", 1, seed=seed, records="out"),
    "review-2-move-001.toml": mistakes,
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents():
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


@pytest.mark.parametrize("added", RUNS)
def test_earlier_files_stay_and_a_repeated_run_adds_nothing(added, caplog):
    RUNS[added](3)
    first = contents()
    RUNS[added](3)
    assert contents() == first and "Added 0 new" in caplog.text
    RUNS[added](4)
    assert first.items() < contents().items()
    assert [name for name in contents().keys() - first if name.endswith(".toml")] == [added]
    assert "which held 1 TOML file before and now holds 2" in caplog.text


def test_dealt_positions_are_numbered_on():
    for seed in 1, 2:
        done = cli("new", "keltis", "--count", 2, "--seed", seed, "--output", "out")
    assert sorted(contents()) == [f"keltis-{number}.toml" for number in range(1, 5)]
    assert "Added 2 new positions to out" in done.stderr
