"""Playing against the engine."""

import itertools
import re
from dataclasses import replace

import pytest
from sitters import play

import waystone
from helpers import GAMES, cli, cli_json, reshuffled


def hinted_moves():
    return itertools.cycle(["hint", "1"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_whole_game_by_pipe(game, tmp_path):
    path = tmp_path / "game.toml"
    options = "--seed", 5, "--samples", 2, "--against", "heuristic,expert", "--seat", 2, "--record", path
    output = cli("play", game, *options, stdin="hint\n1\n" * 80).stdout
    record = waystone.load_record(path)
    assert record.start.is_open and record.at().is_over
    assert all(f"{number}. " in output for number in range(1, len(record.moves) + 1))
    assert f"you {record.at().scores()[1]}" in " ".join(output.split())
    assert "The game is over" in output and "Reviewing your moves" in output
    assert max(len(line) for line in output.splitlines() if str(path) not in line) <= 80


@pytest.mark.parametrize("game", GAMES)
def test_what_is_shown_does_not_depend_on_hidden_cards(game, tmp_path):
    """So no hidden card can reach the output, by its name or through advice, completions and errors."""
    start, offered, texts = waystone.new(game, 3, seed=2), [], []
    hidden = start.players[1].hand[0]
    guess = f"{hidden} 0,1" if game == "labyrinth" else f"x {hidden}"

    def note_completions(prompt, completions):
        offered.append(sorted(completions))
        return "show"

    for deal in start, reshuffled(start):
        hands = (start.players[0], *deal.players[1:])
        (tmp_path / "start.toml").write_text(waystone.Record(replace(deal, players=hands)).to_toml())
        (tmp_path / "game.toml").unlink(missing_ok=True)
        lines = ["hint", "why 2", "threats", "moves", guess, "why " + guess, note_completions]
        texts.append(play(tmp_path / "start.toml", lines, tmp_path / "game.toml", "expert").text)
    assert texts[0] == texts[1] and offered[0] == offered[1]


@pytest.mark.parametrize("game", GAMES)
def test_no_card_is_named_before_it_is_seen(game, tmp_path):
    """Advice may name cards that are still unseen, as possibilities, so this game is played without it."""
    path, checked = tmp_path / "game.toml", []

    def first_full_move(prompt, completions):
        checked.append(waystone.load_record(path))
        return str(checked[-1].at().legal_moves()[0])

    text = play(game, itertools.repeat(first_full_move, 12), path).text
    turns = re.split(r"(?m)^move \d+, you> ", text)
    assert len(checked) == 12
    for record, shown in zip(checked, turns, strict=False):
        position = record.at()
        public = " ".join([position.view().to_toml(), *map(str, record.moves), *map(str, record.start.view().players)])
        for card in (*position.players[1].hand, *position.pile):
            if game == "keltis":
                assert not re.search(rf"{card}\b", shown) or position.view().known_cards()[card] or str(card) in public
            else:
                assert str(card) not in shown or str(card) in public


def test_a_saved_game_goes_on_as_if_it_had_not_stopped(tmp_path):
    lines = list(itertools.islice(hinted_moves(), 12))
    play("keltis", lines, tmp_path / "whole.toml", "greedy", seat=2)
    play("keltis", lines[:6], tmp_path / "parts.toml", "greedy", seat=2)
    assert "Going on after move 7" in play(tmp_path / "parts.toml", lines[6:]).text
    whole, parts = (waystone.load_record(tmp_path / name) for name in ("whole.toml", "parts.toml"))
    assert len(whole.moves) == 13 and parts.moves == whole.moves


def test_undo_returns_to_the_players_last_turn(tmp_path):
    typist = play("labyrinth", ["undo", "hint", "1", "hint", "1", "undo"], tmp_path / "a.toml", players=3, seat=2)
    assert "no move to take back" in typist.prose and "Took back move 5" in typist.prose
    assert len(waystone.load_record(tmp_path / "a.toml").moves) == 4


def test_a_warning_before_a_blunder(tmp_path):
    start = waystone.new("keltis", 2, seed=3)
    (tmp_path / "start.toml").write_text(start.to_toml())
    lines = ["r7 big", "n", "p0", "undo", "r7 big", "y"]
    typist = play(tmp_path / "start.toml", lines, tmp_path / "a.toml", "expert", warns=True, samples=60)
    assert typist.text.count("looks like a blunder") == 2 and typist.text.count("No move was made") == 1
    assert str(waystone.load_record(tmp_path / "a.toml").moves[0]) == "play red7 big draw pile"


def test_slips_of_the_keyboard_end_nothing(tmp_path):
    typist = play("keltis", ["hnit", "7", "why", "y77", "", "\x1b[31m", "quit", "hint"], tmp_path / "a.toml")
    for message in "Did you mean hint", "no advised move 7", "name a move after", "out of range":
        assert message in typist.prose.replace("'", "").replace('"', "")
    assert typist.session.moves == 0 and "advice  " not in typist.text


def test_a_game_with_rules_alone_can_be_played(tmp_path):
    done = cli_json("play", "ladder", "--record", tmp_path / "a.toml", "--seed", 1, stdin="moves\nhelp\nhint\n")
    assert done["moves"] == 0 and not done["game_over"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [("keltsi", "neither a game nor a file"), ("keltis --seat 3", "seat"), ("keltis --against nobody", "against")],
)
def test_bad_input_writes_nothing(words, cause, tmp_path):
    assert cause in cli("play", *words.split(), status=2, stdin="", cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())


def test_the_game_in_progress_as_a_library_class(tmp_path):
    start = waystone.new("keltis", 2, seed=3)
    game = waystone.GameInProgress(waystone.Record(start), 1, ["greedy"], tmp_path / "a.toml")
    assert str(game.play("p0")) == "play pink0 draw pile"
    with pytest.raises(waystone.IllegalMove, match="player 2's turn"):
        game.play("b1")
    reply = game.reply()
    assert waystone.load_record(tmp_path / "a.toml").moves[1] == reply
    assert set(game.view.players[1].hand) == set(game.view.pile) == {None}


def test_the_engine_replies_in_a_process_that_has_given_no_advice(tmp_path):
    move = waystone.new("labyrinth", seed=1).legal_moves()[0]
    assert cli_json("play", "labyrinth", "--seed", 1, stdin=f"{move}\n", cwd=tmp_path)["moves"] == 2
