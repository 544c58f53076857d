"""An unfinished game against the engine is read as its user sees it, by every command."""

import json
import re
import shutil
from pathlib import Path

import pytest

import waystone
from helpers import AWKWARD, GAMES, cli, cli_json, played_game, reshuffled
from waystone.commands import COMMANDS, command_named

COMMAND_LINES = [
    "check game.toml",
    "show game.toml",
    "show game.toml --seat 2",
    "moves game.toml",
    "moves game.toml --at-move 0",
    "score game.toml",
    "perft game.toml --depth 2",
    "apply game.toml --record",
    "apply game.toml",
    "apply game.toml fly",
    "solve game.toml --turns 3 --at-move 0 --threads 1",
    "solve game.toml --turns 2 --at-move 0 --threads 1 --average",
    "endgame game.toml --plies 1",
    "advise game.toml --samples 4 --seed 1",
    "review game.toml --samples 4",
    "review . --samples 4",
    "simulate --from game.toml --games 4 --seed 1",
    "stats game.toml",
    "refine game.toml --turns 1 --edits 1 --threads 1 --output out/refined.toml",
    "deck game.toml --output out/deck.toml",
    "booklet game.toml --output out/booklet.pdf",
    "report out/study.toml --output out/report",
]
STUDY = 'seed = 1\n[[simulate]]\nfrom = "../game.toml"\ngames = 40\n[[figure]]\ngroup_by = "seat"\n'


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answers(start, seed):
    """What each command line prints about the game after the user's first move, and what a batch job finds."""
    move = min(start.legal_moves(), key=str)
    record = waystone.Record(start, (move,)).with_notes(info={"seat": 1, "against": "greedy", "seed": seed})
    Path("game.toml").write_text(record.to_toml())
    Path("out").mkdir(exist_ok=True)
    Path("out/study.toml").write_text(STUDY)
    found = {}
    for line in COMMAND_LINES:
        done = cli(*line.split(), "--json", status=(0, 2))
        found[line] = re.sub(r'"seconds": [\d.e-]+', "", done.stdout) + done.stderr
    waystone.batch("game.toml", f"out/{seed}.jsonl", command="show", workers=1)
    return found | {"batch": json.loads(Path(f"out/{seed}.jsonl").read_text())["result"]}


@pytest.mark.parametrize("game", GAMES)
def test_no_answer_depends_on_the_hidden_cards(game):
    start = waystone.new(game, seed=3)
    own, other = start.to_json()["players"][0], reshuffled(start).to_json()
    pile = other["draw_pile"]
    drawn = str(start.pile[0])  # which the user sees after their move
    hand = other["players"][1]["hand"]
    holder = pile if drawn in pile else hand
    holder[holder.index(drawn)], pile[0] = pile[0], drawn
    other = waystone.load(other | {"players": [own, other["players"][1]]})
    assert other.players[1] != start.players[1]
    assert answers(start, 11) == answers(other, 12)


def test_those_lines_have_every_command_that_reads_a_position():
    reading = {name for name in COMMANDS if command_named(name).with_role("position")}
    assert reading <= {line.split()[0] for line in COMMAND_LINES}
    assert all("open" in command_named(line.split()[0]).options for line in COMMAND_LINES)


def test_open_and_load_give_the_whole_deal():
    whole = waystone.load(AWKWARD / "sunday.toml")
    assert whole.is_open and cli_json("show", AWKWARD / "sunday.toml", "--open") == whole.to_json()
    shown = cli("show", AWKWARD / "sunday.toml").stdout
    assert "yellow10" not in shown and "only what player 1 can see" in shown
    assert "add --open" in cli("endgame", AWKWARD / "sunday.toml", status=2).stderr
    followed = cli("follow", shutil.copy(AWKWARD / "sunday.toml", "."), stdin="x r7\nmoves\nx r2\n").stdout
    assert "makes its own moves" in followed and "yellow10" not in followed


def test_a_finished_game_hides_nothing():
    record = played_game("labyrinth", 1, "greedy").with_notes(info={"seat": 1, "against": "greedy"})
    waystone.save(record, "game.toml")
    assert cli_json("show", "game.toml", "--at-move", 0)["draw_pile"] == list(map(str, record.start.pile))


def test_a_review_judges_the_users_seat_and_keeps_the_rest_of_the_file():
    shutil.copy(AWKWARD / "sunday.toml", "game.toml")
    assert [it["player"] for it in cli_json("review", "game.toml", "--samples", 8, "--open", "--save")["moves"]] == [
        1,
        2,
    ]
    assert [it["player"] for it in cli_json("review", "game.toml", "--save")["moves"]] == [1]
    whole = waystone.load_record("game.toml")
    assert whole.start.is_open and [it["move"] for it in whole.start.notes.review["judged"]] == [1, 2]
    assert [it["move"] for it in cli_json("apply", "game.toml", "--record")["review"]["judged"]] == [1]


def test_an_edit_keeps_the_whole_deal_and_tells_no_card():
    before = waystone.load_record(shutil.copy(AWKWARD / "sunday.toml", "game.toml"))
    printed = cli_json("apply", "game.toml", "--in-place", "x r7")
    assert printed["moves"][-1] == "discard red7 draw pile got pink4" and "draw_pile" not in str(printed["info"])
    assert not printed["draw_pile"] and set(printed["players"][1]["hand"]) == {"?"}
    assert waystone.load_record("game.toml") == waystone.extend(before, "x r7")
    refusal = cli("apply", "game.toml", "--in-place", "x b5", status=2).stderr
    assert "does not fit the cards that the engine holds" in refusal and "Nearest" not in refusal


def test_a_plan_on_average_does_not_look_at_a_pile_that_is_named_in_full():
    deal = waystone.new("keltis", seed=7)
    asked = {"average": True, "turns": 6, "target": 5}
    strategy = waystone.solve(deal, **asked)
    assert (strategy.status, round(strategy.chance, 3)) == ("optimal", 0.08)
    assert "only what player 1 can see" in strategy.assumed[0]
    assert waystone.solve(deal, **asked, open=True).chance == 0
    top_known = waystone.load(deal.to_json() | {"draw_pile": deal.to_json()["draw_pile"][:5]})
    assert waystone.solve(top_known, **asked).chance == 0
