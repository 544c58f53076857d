"""What is a Keltis opening hand worth, and what makes a good one? keltis_hands.py OUTPUT"""

import sys
from collections.abc import Iterator
from typing import Any

import waystone
from waystone.games import keltis
from waystone.games.keltis.cards import COLOURS, gap

SEED, HANDS, TURNS, PLAYOUTS = 8, 600, 5, 60
ABOUT = f"""
Each hand belongs to the first player. Two experts play it to the end {PLAYOUTS} times, with the other cards shuffled
anew. The tiles are laid afresh for each hand.

A hand's quick score is its mean after {TURNS} turns of the best strategy over the unknown draws, as solve --average
proves it. The opponent passes meanwhile."""
SUMMARY = """
{{ claim(scores.rises(), wins.at(4) > wins.at(2), ends.at(5) > ends.at(1)) }}
A long colour makes a good hand: with four cards of one colour, the first player wins {{ wins.at(4).short }} of the
games, and with no more than two {{ wins.at(2).short }}. So do cards near 0 and 10: five of them win
{{ ends.at(5).short }}, and one wins {{ ends.at(1).short }}. What a hand can score in five turns tells little."""


def describe(position: keltis.Position) -> dict[str, Any]:
    hand = [card for card in position.players[0].hand if card]
    strategy = waystone.solve(position, turns=TURNS, average=True, limit=waystone.Limit(seconds=600, threads=1))
    assert strategy.status == "optimal"
    return {
        "worth": strategy.expected,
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
    findings = {
        "scores": "With two cards in its longest colour a hand scores {{ at(2) }} in five turns, and with four "
        "{{ at(4) }}. A player starts at -4, for having no wishing stone.",
        "wins": "With two cards in its longest colour a hand wins {{ at(2) }} of its games, and with four {{ at(4) }}.",
        "ends": "A hand with one such card wins {{ at(1) }} of its games, and one with five wins {{ at(5) }}.",
        "lasts": "{{ claim(near(at(6), at(-2), 0.08)) }} Hardly. Hands with a quick score of about -2 win "
        "{{ at(-2) }} of their games, and those with about 6 win {{ at(6) }}.",
    }
    figures: dict[str, dict[str, Any]] = {
        "wins": wins | longest | {"title": "Does a long colour win games?"},
        "ends": wins | ends | {"title": "Do cards near 0 and 10 win games?"},
        "lasts": wins | {"title": "Does a good start last?", "group_by": "worth", "bin": {"worth": 4}},
        "scores": worth | longest | {"title": "Does a long colour score quickly?"},
    }
    figures["lasts"] |= {"x_label": "the hand's quick score"}
    return [figure | {"name": name, "finding": findings[name]} for name, figure in figures.items()]


def write(output: str, games: float = 1.0) -> waystone.Report:
    """`games` scales the number of hands."""
    study = {
        "title": "Keltis: what is an opening hand worth, and what makes a good one?",
        "summary": SUMMARY,
        "about": ABOUT,
        "seed": SEED,
        "batch": {"name": "hands", "results": list(hands(int(HANDS * games)))},
        "figure": figures(),
    }
    return waystone.report(study, output)


if __name__ == "__main__":
    print(write(sys.argv[1]))
