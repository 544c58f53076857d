from collections import Counter
from dataclasses import replace

import pytest

import waystone
from helpers import FIXTURES, case, legal_takes, random_game, small_labyrinth
from waystone.games.labyrinth.cards import Cell
from waystone.games.labyrinth.deck import read_deck, stand_in_deck
from waystone.games.labyrinth.maze import connects, frontier
from waystone.games.labyrinth.rules import Move


@pytest.mark.parametrize("players", range(2, 7))
def test_no_card_appears_or_vanishes(players):
    record = random_game("labyrinth", players, players)
    position = record.start
    for move in record.moves:
        position = position.play(move)
        assert Counter(card.face for card in position.known_cards()) == Counter(
            card.face for card in stand_in_deck().cards
        )
        assert len(position.gone) == sum(position.scores())
    assert position.is_over


@pytest.mark.parametrize("seed", range(6))
def test_turning_or_shifting_a_maze_keeps_its_value(seed):
    position = random_game("labyrinth", seed).at(9)
    turned = sorted((Cell(column + 700, -row - 9000), card.turned()) for (row, column), card in position.laid)
    assert (
        waystone.solve(replace(position, laid=tuple(turned)), turns=3).value == waystone.solve(position, turns=3).value
    )


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("EW:fairy+ghost at 1,1", "not empty"),
        ("NS:fairy+ghost at 3,4", "no open side"),
        ("EW:fairy+ghost at 3,4 take 1,1", "no path"),
        ("EW:fairy+ghost at 3,4 take 1,2 3,2", "joined"),
        ("EW:fairy+owl at 3,4", "does not hold"),
        ("EW:fairy+ghost at 3,4 got NS:a", "pile is empty"),
    ],
)
def test_illegal_moves_say_which_rule_they_break(move, rule):
    with pytest.raises(waystone.IllegalMove, match=rule):
        case("rules/labyrinth-either-not-both").play(move)


def test_an_unknown_hand_may_play_what_the_deck_still_has():
    table = {"game": "labyrinth", "maze": "EW:a EW:b", "deck": ["NS:a", "NS:b", "NS:c", "N:d", "N:e"], "players": [{}]}
    after = waystone.load(table).play("EW:c at 1,3 got E:d")
    assert after.to_json()["players"][0]["hand"] == ["?", "E:d"]
    for move, cause in ("EW:a at 1,0", "already elsewhere"), ("EW:z at 1,0", "not in the deck"):
        with pytest.raises(waystone.IllegalMove, match=cause):
            after.play(move)


def test_a_deck_is_found_relative_to_its_position_also_after_saving(tmp_path):
    (tmp_path / "deck.toml").write_bytes((FIXTURES / "decks/open.toml").read_text().upper().encode("utf-16"))
    position = waystone.new("labyrinth", seed=1, deck=tmp_path / "deck.toml")
    waystone.save(position, tmp_path / "games" / "one.toml")
    assert 'deck = "../deck.toml"' in (tmp_path / "games" / "one.toml").read_text()
    assert waystone.load(tmp_path / "games" / "one.toml").deck == read_deck(FIXTURES / "decks/open.toml")


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (["NS:a"] * 7, "limit is 6"),
        (["NS"] * 65, "limit is 64"),
        (["NS"] * 7, "too few"),
        ({"card": []}, "Did you mean cards"),
    ],
)
def test_bad_decks(deck, cause):
    with pytest.raises(waystone.InputError, match=cause):
        waystone.simulate("labyrinth", deck=deck)


@pytest.mark.parametrize("seed", range(40))
def test_listed_moves_are_those_of_the_plain_rule(seed):
    position = small_labyrinth(seed) if seed > 9 else random_game("labyrinth", seed).at(10 + 3 * seed)
    maze, faces = dict(position.laid), {card.face for card in position.players[position.mover].hand}
    cards = [card for face in faces for card in face.rotations]
    places = [(card, cell) for cell in frontier(maze) for card in cards if connects(maze, card, cell)]
    plain = Counter(Move(card, cell, take) for card, cell in places for take in legal_takes(maze | {cell: card}, cell))
    assert Counter(position.legal_moves()) == Counter(position.iter_candidates()) == plain
    assert all(position.score_after(move) == position.play(move).scores()[position.mover] for move in plain)
