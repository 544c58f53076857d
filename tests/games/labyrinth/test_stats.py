import itertools
import random
from dataclasses import replace

import pytest

import waystone
from helpers import case, legal_takes
from waystone.games.labyrinth.cards import Cell
from waystone.games.labyrinth.maze import connects, frontier
from waystone.games.labyrinth.notation import parse_card

SQUARE = [Cell(1, 1), Cell(1, 2), Cell(2, 1), Cell(2, 2)]


def can_win(maze, hand):
    cards = (
        card
        for held in hand
        if any(held.treasures & other.treasures for other in maze.values())
        for card in held.rotations
    )
    return any(
        any(legal_takes(maze | {cell: card}, cell))
        for card in cards
        for cell in frontier(maze)
        if connects(maze, card, cell)
    )


def test_opening_chances_against_enumeration():
    texts = ["NE:a", "NESW:a+b", "NS:b/EW:c", "NESW:c", "NESW:d", "NS:e", "NESW:f"]
    cards, matches, wins = [parse_card(text) for text in texts], [], []
    for hand in itertools.combinations(cards, 2):
        wanted = hand[0].treasures | hand[1].treasures
        for square in itertools.permutations([card for card in cards if card not in hand], 4):
            if square[0] == min(square):  # turning the whole square changes nothing
                matches.append(any(card.treasures & wanted for card in square))
                layouts = list(itertools.product(*(card.rotations for card in square)))
                wins.append(
                    sum(can_win(dict(zip(SQUARE, layout, strict=True)), hand) for layout in layouts) / len(layouts)
                )
    stats = waystone.stats("labyrinth", deck=texts)
    assert stats["opening_match"] == pytest.approx(sum(matches) / len(matches))
    assert stats["opening_win"] == pytest.approx(sum(wins) / len(wins))


def test_the_stand_in_deck_says_so_and_agrees_with_play():
    stats = waystone.stats("labyrinth")
    moves = waystone.simulate("labyrinth", 6000, "greedy", seed=1, keep=["moves"]).per_move
    assert (moves["gain"][moves["move"] == 1] > 0).mean() == pytest.approx(stats["opening_win"], abs=0.025)
    assert "stand-in" in stats.assumed[0]
    assert stats["shapes"]["junction"] == 20


def test_twins_and_winning_cards():
    position = case("rules/labyrinth-two-helmets")
    stats = waystone.stats(position)
    assert [stats["twins"][place]["helmet"] for place in ("in the maze", "known in a hand", "unseen")] == [2, 1, 1]
    assert stats["winning_cards"]["helmet"] == 1
    dealt = waystone.new("labyrinth", seed=random.Random(1).randrange(99), deck=[f"NES:t{n // 2}" for n in range(12)])
    for card, won in waystone.stats(dealt)["winning_cards"].items():
        holder = replace(dealt, players=(replace(dealt.players[0], hand=(parse_card(card),)),))
        assert waystone.solve(holder).gain == won


def test_unseen_cards_are_not_counted_if_no_deck_fits():
    table = {"game": "labyrinth", "maze": "EW:a+b EW:a+c EW:a+d EW:a+e", "players": [{"hand": ["EW:a+f", "?"]}]}
    found = waystone.stats(waystone.load(table)).to_json()
    assert found["twins"]["in the maze"]["a"] == 4 and "unseen" not in found["twins"]
