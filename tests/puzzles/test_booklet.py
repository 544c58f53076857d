import re

import pytest
from pypdf import PdfReader

import waystone
from helpers import AWKWARD, cli, cli_json
from waystone.puzzles.folders import puzzles_in, shipped_puzzles

OWN = AWKWARD / "own-puzzle.toml"


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_a_users_own_puzzle_is_graded_and_its_second_solution_named(tmp_path):
    done = cli("booklet", OWN, "--output", tmp_path / "b.pdf", "--paper", "letter", "--title", "Friday")
    best = waystone.solve(waystone.load(OWN), all=True)
    second = re.search(r"it has (\d+) solutions. Another is: (.*)\.", done.stderr)
    assert int(second[1]) == best.solutions > 1
    assert waystone.solve(waystone.load(OWN), check=second[2].split("; ")).check.optimal
    rules, puzzle, solution = pages_of(tmp_path / "b.pdf")
    assert rules.startswith("Friday") and "The rules of Labyrinth" in rules and "OpenMoji" in rules
    assert "The broken ring" in puzzle and " take " not in puzzle and " take " in solution
    assert PdfReader(tmp_path / "b.pdf").pages[0].mediabox.width == 612


@pytest.mark.slow
def test_all_kinds_in_the_order_given(tmp_path):
    kinds = {
        (it.game.name, it.notes.kind): it
        for game in ("labyrinth", "keltis")
        for it in puzzles_in(shipped_puzzles(game))
    }
    result = cli_json("booklet", *(it.notes.source for it in kinds.values()), "--output", tmp_path / "b.pdf")
    assert [(it["title"], it["solutions"], it["grade"]) for it in result["puzzles"]] == [
        (it.notes.info["title"], 1, it.notes.info["grade"]) for it in kinds.values()
    ]
    assert len(kinds) == 6 and not result["warnings"] and result["pages"] == len(pages_of(tmp_path / "b.pdf"))


def test_cells_count_from_one_also_in_conditions(tmp_path):
    table = waystone.load(OWN).to_json() | {
        "origin": [-7, -3],
        "where": ["win -7,-3"],
        "info": {"title": "**a** <b> \x1b"},
    }
    (puzzle,) = waystone.booklet(waystone.load(table), tmp_path / "b.pdf").puzzles
    text = " ".join(pages_of(tmp_path / "b.pdf"))
    assert not re.search(r"[ ,][-0]\d*,|,[-0]", text) and "You must take the card at 1,1" in text
    assert "**a** <b> \\x1b" in text and min(move.cell.row for move in puzzle.solution) < 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"where": ["score >= 30"]}, "this is no puzzle: no plan"),
        ({"kind": "endgame"}, "two or more players"),
        ({"kind": "average"}, "this is no puzzle"),
        ({"kind": "riddle"}, "kind"),
    ],
)
def test_what_is_no_puzzle_is_refused_and_nothing_written(change, cause, tmp_path):
    with pytest.raises(waystone.InputError, match=cause):
        waystone.booklet([OWN, waystone.load(waystone.load(OWN).to_json() | change)], tmp_path / "b.pdf")
    assert not list(tmp_path.iterdir())
