"""`refine`, against trying every single edit and pair with `solve --all`."""

import itertools
import json
from dataclasses import replace

import pytest

import refine as benchmark
import waystone
from helpers import AWKWARD, GAMES, cli, cli_json, small_keltis, small_labyrinth
from waystone.games.base.position import Notes
from waystone.solving.questions.differences import parts_of

SMALL = waystone.Limit(60, threads=1, memory=1 << 20)
OWN = AWKWARD / "own-puzzle.toml"


def with_condition(text):
    return lambda position: replace(position, notes=replace(position.notes, where=(*position.notes.where, text)))


def is_sound(position, value):
    try:
        found = waystone.solve(position, all=True, engine="search", limit=SMALL)
    except waystone.InputError:  # a condition on a card that is gone
        return False
    return (found.value, found.solutions) == (value, 1)


def fewest_by_trying(position, value):
    """The size of the smallest sound set of up to two edits, and whether it needs a condition."""
    duals = position.game.duals()
    of_the_board = [edit.make for edit in duals.edits(position)]
    conditions = list(map(with_condition, duals.conditions(position, position.notes.turns)))
    for size, has_conditions in itertools.product((1, 2), (False, True)):
        for edits in itertools.combinations(of_the_board + conditions if has_conditions else of_the_board, size):
            for order in itertools.permutations(edits):
                edited = position
                for make in order:
                    edited = edited and make(edited)
                if edited:
                    break
            if edited and bool(edited.notes.where) == has_conditions and not edited.is_over and is_sound(edited, value):
                return size, has_conditions
    return None


def small_puzzles(game, seeds):
    for seed in seeds:
        position = small_labyrinth(seed, cards=2) if game == "labyrinth" else small_keltis(seed, hand=3)
        position = replace(position, notes=Notes(turns=2))
        found = None if position.is_over else waystone.solve(position, all=True, engine="search", limit=SMALL)
        if found and found.gain and found.solutions > 1:
            yield position, found


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seeds", [range(10), pytest.param(range(10, 60), marks=pytest.mark.exhaustive)], ids=str)
@pytest.mark.slow
def test_the_edits_are_as_few_as_trying_all_finds(game, seeds):
    sizes = set()
    for position, before in small_puzzles(game, seeds):
        result = waystone.refine(position, edits=2, limit=SMALL)
        found = (len(result.edits), bool(result.puzzle.notes.where)) if result.puzzle else None
        assert found == fewest_by_trying(position, before.value)
        assert result.fewest and result.solutions_before == before.solutions
        assert not result.puzzle or is_sound(waystone.loads(result.puzzle.to_toml()), before.value)
        sizes.add(found)
    assert len(sizes) > 1


@pytest.mark.parametrize(("game", "turns"), [("labyrinth", 2), ("keltis", 4)])
def test_the_authors_solution_is_the_one_that_is_left(game, turns, tmp_path):
    positions = benchmark.unsound_positions(game, turns, 1)
    position = next(it for it in positions if waystone.solve(it, turns=turns, all=True).solutions <= 4)
    waystone.save(position, tmp_path / "mine.toml")
    before = waystone.solve(position, turns=turns, all=True)
    for plan in before.plans[0], before.plans[-1]:
        words = "refine", tmp_path / "mine.toml", *plan, "--turns", turns, "--top", 3
        result = cli_json(*words, "--output", tmp_path / "sound.toml")
        after = waystone.solve(tmp_path / "sound.toml", all=True, check=plan)
        assert (result["status"], result["plan"]) == ("refined", list(map(str, plan)))
        assert (after.solutions, after.value, after.turns, after.check.optimal) == (1, before.value, turns, True)
        assert len({json.dumps(way["edits"]) for way in result["alternatives"]}) == len(result["alternatives"]) > 0


def test_a_refined_puzzle_is_drawn_explained_and_then_sound(tmp_path):
    text = cli("refine", OWN, "--output", tmp_path / "a.toml", "--picture", tmp_path / "a.png").stdout
    result = waystone.refine(OWN)
    assert result.headline in " ".join(text.split()) and "That stops, for one:" in text
    assert (tmp_path / "a.png").exists() and waystone.load(tmp_path / "a.toml").notes.info["title"] == "The broken ring"
    assert parts_of(result.position, result.edits[0].stops) != parts_of(result.puzzle, result.plan)
    again = waystone.refine(tmp_path / "a.toml")
    assert (again.status, again.edits, again.solutions_before) == ("sound", (), 1)


def test_nothing_is_written_if_nothing_is_found(tmp_path):
    result = waystone.refine(OWN, edits=0, output=tmp_path / "a.toml")
    assert (result.status, result.fewest, list(tmp_path.iterdir())) == ("not found", True, [])
    hurried = waystone.refine(OWN, limit=waystone.Limit(0))
    assert (hurried.status, hurried.fewest) == ("not found", False) and "Time ran out" in str(hurried)


def test_the_draws_go_into_the_file_and_hold_there(tmp_path):
    position = next(it for it in benchmark.unsound_positions("keltis", 3, 1) if any(it.discards))
    waystone.refine(position, turns=3, draws="pile", output=tmp_path / "a.toml")
    assert waystone.solve(tmp_path / "a.toml").draws == cli_json("solve", tmp_path / "a.toml")["draws"] == "pile"
    assert waystone.solve(tmp_path / "a.toml", draws="any").draws == "any"


def test_a_batch_refines(tmp_path):
    waystone.batch(OWN, tmp_path / "a.jsonl", command="refine", workers=1)
    row = json.loads((tmp_path / "a.jsonl").read_text())
    assert (
        row["status"] == "refined" and waystone.solve(waystone.load(row["result"]["puzzle"]), all=True).solutions == 1
    )


def test_what_cannot_be_refined_is_named():
    position = waystone.load(OWN)
    idle = next(move for move in position.legal_moves() if not move.take)
    assert "are no best plan" in cli("refine", OWN, idle, status=2).stderr
    with pytest.raises(waystone.InputError, match='of the kind "plan"'):
        waystone.refine(waystone.load(position.to_json() | {"kind": "average"}))


def test_all_says_how_the_solutions_differ():
    keltis = 'game = "keltis"\nturns = 1\n[[players]]\nhand = "blue4, blue9, red5"\nrows = { blue = [0] }\nbig = "blue"'
    assert waystone.solve(waystone.loads(keltis), all=True).differences == ("blue4 and blue9 are interchangeable.",)
    maze = 'game = "labyrinth"\nmaze = "NEW:bat+key"\n[[players]]\nhand = ["NS:bat+map"]'
    (sentence,) = waystone.solve(waystone.loads(maze), all=True).differences
    assert sentence == "The card with the bat and the map can go on any of 3 cells: 0,1; 1,0; 1,2."


def test_why_shows_the_other_plan():
    keltis = 'game = "keltis"\nturns = 1\n[[players]]\nhand = "blue4, blue9"\nrows = { blue = [0] }\nbig = "blue"'
    result = waystone.solve(waystone.loads(keltis), why=True)
    assert f"That plan is: {result.why[0].plan[0]}." in " ".join(str(result).split())


def test_a_short_card_name_works_in_a_condition():
    maze = 'game = "labyrinth"\nmaze = "EW:bat+key"\n{}\n[[players]]\nhand = ["NS:bat+dragon", "NE:bat+ring"]'
    position = waystone.loads(maze.format(""))
    assert waystone.solve(position, where="Use drag").where == ("use NS:bat+dragon",)
    assert waystone.loads(maze.format('where = ["keep ring+bat"]')).notes.where == ("keep NE:bat+ring",)
    for text, message in ("use bat", "fits NS:bat"), ("keep owl", "no card in the hand"):
        with pytest.raises(waystone.InputError, match=message):
            waystone.solve(position, where=text)
