"""Reasons and threats, on positions small enough to count by hand."""

import pytest

import waystone

KELTIS = {
    "game": "keltis",
    "draw_pile_size": 30,
    "tiles": {"green": {"3": "stone"}, "red": {"3": "+2"}},
    "discards": {"green": [5], "blue": [9]},
    "players": [
        {"hand": ["red3", "red6", "red9", "green6"], "rows": {"red": [1, 2], "blue": [10]}},
        {"hand": ["?", "?"], "rows": {"green": [2, 4]}},
    ],
}
LABYRINTH = {
    "game": "labyrinth",
    "maze": "EW:bat+key EW:gem+map NSW:owl+ring",
    "draw_pile_size": 10,
    "players": [{"hand": ["EW:owl+troll", "NS:bat+moth"]}, {}],
}


def reasons(table, move):
    position = waystone.load(table)
    return position.game.explanations().reasons(position, position.game.parse_move(move))


def threats(table):
    position = waystone.load(table)
    return position.game.explanations().threats(position)


def test_a_keltis_play_names_its_gain_and_the_cards_that_fit_or_are_lost():
    assert reasons(KELTIS, "play red6 draw blue") == [
        "It scores +3 now: the red figure moves to step 3 (+1), a tile gives +2.",
        "Still fitting the red row: your red9 and 8 unseen cards.",
        "Lost to the row: your red3 and 6 unseen cards.",
        "It picks up the blue9, which fits after your 10, and the pile stays at 30.",
    ]


def test_a_keltis_discard_names_who_can_use_it():
    assert reasons(KELTIS, "discard green6 draw pile")[1:] == [
        "The green6 can be used by player 2 (after their 4).",
        "It covers the green5, which fits player 2 (after their 4).",
    ]


def test_keltis_threats():
    misses = (88 * 87) / (99 * 98)  # 11 of the 99 unseen cards fit
    assert threats(KELTIS) == [
        f"Player 2 is one green step from a wishing stone, and holds a card for it with a chance of {1 - misses:.0%}.",
        "Player 2 is likely to take the green5, which follows their 4.",
    ]
    rows = dict.fromkeys(["red", "yellow", "pink", "green", "blue"], (0, 10))
    rival = {"hand": ["?"], "rows": rows, "figures": dict.fromkeys(rows, 7) | {"pink": 6}, "big": "red"}
    (line,) = threats({"game": "keltis", "draw_pile_size": 9, "players": [{"hand": ["pink10"]}, rival]})
    assert line.endswith("ending the game with the fifth figure in the goal area, and needs a bonus for it.")


def test_a_labyrinth_move_names_what_it_leaves_open_and_with_what_chance():
    misses = (80 * 79 * 78 * 77) / (90 * 89 * 88 * 87)  # 10 of the 90 unseen treasures match
    assert reasons(LABYRINTH, "EW:owl+troll at 1,0 take 1,3") == [
        "It wins the owl at 1,3 by the path 1,0 → 1,1 → 1,2 → 1,3.",
        "It leaves open the gem at 1,2, the map at 1,2, the owl at 1,0 and the troll at 1,0. "
        f"Player 2 holds a match with a chance of {1 - (79 * 78 * 77 * 76) / (90 * 89 * 88 * 87):.0%}.",
        "You keep NS:bat+moth. It has 1 twin in the maze, but could take none yet.",
    ]
    assert threats(LABYRINTH) == [
        "As the maze lies, player 2 could take the bat at 1,1, the key at 1,1, the owl at 1,3 and the ring at 1,3, "
        f"and holds a match with a chance of {1 - misses:.0%}."
    ]


@pytest.mark.parametrize(("card", "is_open"), [("pink0", False), ("pink1", True), ("pink9", True), ("pink10", False)])
def test_a_row_that_starts_at_an_end_has_only_one_way(card, is_open):
    table = KELTIS | {"players": [{"hand": [card]}, {}]}
    assert ("either way" in " ".join(reasons(table, f"play {card} draw pile"))) == is_open
