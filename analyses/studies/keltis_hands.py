"""What is a Keltis opening hand worth, and what makes a good one? keltis_hands.py OUTPUT"""

import sys
from collections.abc import Iterator
from typing import Any

import waystone
from waystone.games import keltis
from waystone.games.keltis.cards import COLOURS, gap

SEED, HANDS, TURNS, PLAYOUTS = 8, 600, 5, 60
ABOUT = f"""
A hand's *worth* is the mean score after {TURNS} turns of the best strategy over the unknown draws, as `solve --average`
proves it. The opponent passes meanwhile, and the tiles are laid afresh for each hand.

A real game is far longer, so each hand is also played to the end {PLAYOUTS} times by two experts, with the other cards
shuffled anew. The hand belongs to the first player."""


def describe(position: keltis.Position) -> dict[str, Any]:
    hand = [card for card in position.players[0].hand if card]
    strategy = waystone.solve(position, turns=TURNS, average=True, limit=waystone.Limit(seconds=600, threads=1))
    assert strategy.status == "optimal"
    return {
        "worth": strategy.expected,
        "sure": strategy.value,
        "longest": max(sum(card.colour == colour for card in hand) for colour in COLOURS),
        "ends": sum(gap((), card.value) <= 1 for card in hand),
    }


def hands(count: int) -> Iterator[dict[str, Any]]:
    for number, dealt in enumerate(waystone.deal("keltis", count, seed=SEED)):
        position = dealt.view()
        assert isinstance(position, keltis.Position)
        games = waystone.simulate("keltis", PLAYOUTS, "expert", start=position, seed=SEED + number, threads=1)
        yield describe(position) | {
            "win": float(games.per_game["win"][:, 0].mean()),
            "game": "keltis",
            "assumed": [dealt.notes.info["stand_in"]],
        }


def figures() -> list[dict[str, Any]]:
    worth = {"measure": "worth", "label": f"the mean score after {TURNS} turns"}
    wins = {"measure": "win", "label": "the share of games won", "percent": True, "reference": 0.5}
    longest = {"group_by": "longest", "x_label": "the cards of the longest colour", "x_phrase": "{} of a colour"}
    ends = {"group_by": "ends", "x_label": "the cards of 0, 1, 9 or 10", "x_phrase": "{} such cards"}
    return [
        worth | {"title": "What is a hand worth?", "show": "distribution", "bin": {"worth": 1}},
        worth | longest | {"title": "Does a long colour score?"},
        worth | ends | {"title": "Do cards near 0 and 10 score?"},
        wins | longest | {"title": "Does a long colour win games?"},
        wins | ends | {"title": "Do cards near 0 and 10 win games?"},
        wins
        | {"title": "Does a good start last?", "group_by": "worth", "bin": {"worth": 3}, "x_label": "the hand's worth"},
    ]


def write(output: str, games: float = 1.0) -> waystone.Report:
    """`games` scales the number of hands."""
    study = {
        "title": "Keltis: what is an opening hand worth, and what makes a good one?",
        "about": ABOUT,
        "seed": SEED,
        "batch": {"name": "hands", "results": list(hands(int(HANDS * games)))},
        "figure": figures(),
    }
    return waystone.report(study, output)


if __name__ == "__main__":
    print(write(sys.argv[1]))
