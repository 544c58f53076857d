"""The solved positions in fixtures/cases, whose answers come from separate implementations of the rules."""

from pathlib import Path

import pytest

import waystone
from helpers import CASES, EXPECTED
from waystone.batches.calls import parse_command, run_call

SLOW = ("labyrinth-endgame10", "far/")  # proven by the search benchmark


def rows(keep):
    return [pytest.param(row, id=f"{row['position']} {row['command']}") for row in EXPECTED if keep(row)]


def run(row, options=""):
    record = waystone.load_record(CASES / row["position"])
    return run_call(
        parse_command(f"{row['command']} {options}"), record, Path(), {"seed": 0, "threads": 1, "memory": 1 << 28}
    ).to_json()


def known_range(row):
    low, high = (row.get("equals", row.get(key)) for key in ("at_least", "at_most"))
    return -999 if low is None else low, 999 if high is None else high


@pytest.mark.parametrize("row", rows(lambda row: not any(name in row["position"] for name in SLOW)))
def test_row_holds_and_is_proven(row):
    result = run(row, ("--engine search" if row["command"].startswith("solve") else ""))
    if row["field"] == "value":
        low, high = known_range(row)
        assert result["status"] == "optimal"
        assert low <= result["value"] <= high
    else:
        assert (
            sorted(result["moves"]) == sorted(row["equals"])
            if row["field"] == "moves"
            else result[row["field"]] == row["equals"]
        )


def quick_for_cpsat(row):
    return row["command"].startswith("solve") and row["position"].startswith(
        ("rules/", "short/labyrinth-plan1", "short/keltis")
    )


@pytest.mark.parametrize("row", rows(lambda row: quick_for_cpsat(row) or "plan2-2" in row["position"]))
def test_cpsat_proves_row(row):
    result = run(row, "--engine cpsat --time-limit 120")
    assert (result["status"], result["value"], result["engine"]) == ("optimal", row["equals"], "cpsat")


@pytest.mark.parametrize("row", rows(lambda row: row["position"].startswith(("speed/", "deep/", "far/"))))
def test_unfinished_searches_contradict_no_row(row):
    low, high = known_range(row)
    for options in "--time-limit 0", "--time-limit 0.03 --threads 2":
        result = run(row, options)
        lower, upper = (result["value"], result["bound"]) if "bound" in result else (result["lower"], result["upper"])
        assert lower <= result["value"] <= upper
        assert lower <= high and upper >= low
        assert (result["status"] == "optimal") == (lower == upper)
        assert result.get("plan") or result.get("line")
