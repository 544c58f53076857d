from collections import Counter

import pytest

import waystone
from helpers import case, random_game, small_keltis
from waystone.games.keltis.board import Board, read_board


@pytest.mark.parametrize("players", range(2, 5))
def test_no_card_or_stone_appears_or_vanishes(players):
    record = random_game("keltis", players, players)
    position = record.start
    assert position.known_cards().total() == (80 if players == 2 else 110)
    for move in record.moves:
        position = position.play(move)
        assert position.known_cards() == record.start.known_cards()
        assert sum(path.count(-1) for path in position.tiles) + sum(player.stones for player in position.players) == 9


@pytest.mark.parametrize(
    ("name", "move", "rule"),
    [
        ("equal-opening", "play blue2 draw pile", "one way only"),
        ("equal-opening", "play blue4 bonus red draw pile", "no bonus is due"),
        ("equal-opening", "play blue4", "ends with a draw"),
        ("equal-opening", "play blue4 draw red", "empty"),
        ("equal-opening", "play blue4 big draw pile", "already on the board"),
        ("big-figure-last", "play blue0 draw pile", "the big one"),
        ("clover-chain", "play red6 bonus pink draw pile", "bonus_enters"),
        ("end-stone", "play red9 bonus red draw pile", "end stone"),
        ("fifth-figure", "play yellow8 draw pile", "no card is drawn"),
        ("own-discard", "discard red5 draw red", "just discarded"),
    ],
)
def test_illegal_moves_say_which_rule_they_break(name, move, rule):
    with pytest.raises(waystone.IllegalMove, match=rule):
        case(f"rules/keltis-{name}").play(move)


def test_following_a_table():
    table = {"game": "keltis", "draw_pile": ["pink1"], "players": [{"hand": ["red3", "red3"]}, {}]}
    start = waystone.load(table)
    after = start.play_all(
        ["discard red3 draw pile got pink1", "play blue9 draw red", "play red3 draw pile got green2"]
    )
    assert after.to_json()["players"][0]["hand"] == ["pink1", "green2"]
    assert after.to_json()["players"][1]["seen"] == ["red3"]
    assert after.play("discard red3 draw pile").players[1].hand == (None,) * 8
    for moves, cause in (
        (["play red3 draw pile got red4"], "pink1, not red4"),
        (["play red3 draw pile", "play red3 draw pile"], "both copies"),
    ):
        with pytest.raises(waystone.IllegalMove, match=cause):
            start.play_all(moves)


def test_a_stone_stays_under_the_figure_that_ends_the_game():
    table = case("rules/keltis-fifth-figure").to_json() | {"tiles": {"yellow": {"7": "stone"}}}
    end = waystone.load(table).play("play yellow8")
    assert waystone.loads(end.to_toml()) == end
    assert end.players[0].stones == 2


def test_boards():
    assert read_board({"Tiles": {"Stone": "9", "clover": 9, "1": 2, "+2": 3, "+3": 2}}) == Board()
    for board, cause in (
        ({"tiles": {"stone": 3}}, "do not fill"),
        ({"fields": {"red": [12]}}, "out of range"),
        ({"feilds": {}}, "Did you mean"),
    ):
        with pytest.raises(waystone.InputError, match=cause):
            read_board(board)


def outcome(position, move):
    """When the game is over, it no longer matters which of two stones stays on the board."""
    after = position.play(move)
    return after.players if after.is_over and move.draw is None else after


def test_candidates_reach_every_position_once():
    merged = 0
    for seed in range(150):
        position = small_keltis(seed, 1 + seed % 3, 3)
        moves, candidates = position.legal_moves(), list(position.iter_candidates())
        assert Counter(outcome(position, move) for move in candidates) == Counter({outcome(position, m) for m in moves})
        assert {move.effect for move in candidates} == {move.effect for move in moves}
        merged += len(candidates) < len(moves)
    assert merged >= 10
