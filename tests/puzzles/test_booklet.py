import random
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import waystone
from helpers import AWKWARD, cli, cli_json
from waystone.puzzles.folders import puzzles_in, shipped_puzzles
from waystone.puzzles.printing.layout import Block, paginate

OWN = AWKWARD / "own-puzzle.toml"


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_a_users_own_puzzle_is_graded_and_its_second_solution_named(tmp_path):
    done = cli("booklet", OWN, "--output", tmp_path / "b.pdf", "--paper", "letter", "--title", "Friday")
    best = waystone.solve(waystone.load(OWN), all=True)
    second = re.search(r"it has (\d+) solutions. Another is: (.*)\.", done.stderr)
    assert int(second[1]) == best.solutions > 1
    assert waystone.solve(waystone.load(OWN), check=second[2].split("; ")).check.optimal
    puzzle, solution = pages_of(tmp_path / "b.pdf")
    assert puzzle.startswith("Friday") and "The rules of Labyrinth" in puzzle and "OpenMoji" in puzzle
    assert "The broken ring" in puzzle and " Take " not in puzzle and " Take " in solution
    assert not any(page.images for page in PdfReader(tmp_path / "b.pdf").pages)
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


def test_cells_are_numbered_as_in_the_file(tmp_path):
    table = waystone.load(OWN).to_json() | {
        "origin": [-7, -3],
        "where": ["win -7,-3"],
        "info": {"title": "**a** <b> \x1b"},
    }
    (puzzle,) = waystone.booklet(waystone.load(table), tmp_path / "b.pdf").puzzles
    text = " ".join(pages_of(tmp_path / "b.pdf"))
    assert f" on {puzzle.solution[0].cell}" in text and "You must take the card at -7,-3" in text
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


def titled(**info):
    return waystone.load(waystone.load(OWN).to_json() | {"info": info})


def test_an_editors_own_words_and_diagrams(tmp_path):
    (tmp_path / "intro.txt").write_text("Welcome\nback.\n\nGrüße", "utf-16")
    puzzles = [titled(title="Page {nb}", author="Ann", text="Mind the gap."), OWN]
    options = {"intro": tmp_path / "intro.txt", "no_rules": True, "diagrams": tmp_path / "svg"}
    result = waystone.booklet(puzzles, tmp_path / "b.pdf", **options)
    text = " ".join(pages_of(tmp_path / "b.pdf"))
    assert all(words in text for words in ("Welcome back. Grüße", "Page {nb}", "By Ann Mind the gap."))
    assert "The rules" not in text and "twice, as puzzles 1 and 2" in result.warnings[-1]
    assert len(result.diagrams) == 4 and all("<image" not in Path(it).read_text() for it in result.diagrams)


def test_hebrew_runs_from_the_right(tmp_path):
    waystone.booklet(titled(title="אב"), tmp_path / "b.pdf", title="x", no_rules=True)
    shown = []
    PdfReader(tmp_path / "b.pdf").pages[0].extract_text(visitor_text=lambda text, *_: shown.append(text))
    assert "אב" in "".join(shown) and "בא" not in "".join(shown)


def test_what_no_font_can_print_is_refused(tmp_path):
    with pytest.raises(waystone.InputError, match=r"info.author: no installed font can print .* \(U\+18B00\)"):
        waystone.booklet(titled(author="\U00018b00"), tmp_path / "b.pdf")
    assert not list(tmp_path.iterdir())


def test_pages_are_filled_and_never_overfilled():
    rng = random.Random(1)
    blocks = [Block(rng.uniform(15, 30), 0, rng.uniform(90, 170), rng.uniform(50, 120), 178) for _ in range(40)]
    sheets = paginate(blocks, 100, 265)
    assert [index for sheet in sheets for index in sheet.blocks] == list(range(40))
    for sheet in sheets[1:-1]:
        height = sum(blocks[index].height_at(sheet.scale) + sheet.gap for index in sheet.blocks) - sheet.gap
        assert 0.8 * 265 < height <= 265.001
