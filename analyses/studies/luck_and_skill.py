"""How much of a game's result is the deal, the draws and the play? luck_and_skill.py OUTPUT"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

import waystone

SEED, DEALS, PILES = 8, 900, 4
OPPONENTS = "heuristic", "greedy"
SUMMARY = """
{% set skill = labyrinth.at("skill", "heuristic") %}{{ claim(labyrinth.at("the course", "heuristic") > skill) }}
When the expert plays a sensible player, skill explains {{ skill.short }} of how the result varies in Labyrinth, and
{{ keltis.at("skill", "heuristic").short }} in Keltis. The rest is luck, or feels like it.

In Labyrinth, the deal explains {{ labyrinth.at("the deal", "heuristic").short }}, the order of the draws
{{ labyrinth.at("the draws", "heuristic").short }}, and the course that a game happens to take
{{ labyrinth.at("the course", "heuristic").short }}. In Keltis those shares are
{{ keltis.at("the deal", "heuristic").short }}, {{ keltis.at("the draws", "heuristic").short }} and
{{ keltis.at("the course", "heuristic").short }}."""
ABOUT = f"""
The result is the first seat's final lead. Each deal fixes the hands and the table. It is played with {PILES} orders of
the face-down cards, and each order twice, with the two players swapped. Then the variance of the result is split.

The deal's part is what all games of one deal have in common. The draws' part is what the two games of one order share
beyond that. The rest is the play. Of that, skill is the lead that the better player gains on average, whichever seat
they take. The course is all else: other choices meet the same cards at other moments, for better or worse. So a player
feels much of the course as luck.

The heuristic is a sensible player who looks no further than the move in hand. Greedy takes what it can at once."""


def leads(game: str, opponent: str, deals: int) -> tuple[Any, Any, str]:
    """The first seat's leads and the expert's wins, by deal, order of the pile and seating; and the stand-in's note."""
    found, wins = [], []
    for number, dealt in enumerate(waystone.deal(game, deals, seed=SEED)):
        start = replace(dealt, pile=(None,) * len(dealt.pile))
        games = waystone.simulate(
            game, 2 * PILES, ["expert", opponent], start=start, paired=True, seed=number, threads=1
        )
        found.append(games.per_game["lead"][:, 0].reshape(PILES, 2))
        wins.append(games.win_rate[0])
    return np.array(found, float), wins, dealt.notes.info["stand_in"]


def shares(lead: Any) -> dict[str, Any]:
    """Each deal's contribution to the variance components, so that their means are the shares (method of moments)."""
    first, second = np.moveaxis(lead - lead.mean(axis=(0, 1)), 2, 0)
    edges = (lead[..., 0] - lead[..., 1]).mean(axis=1) / 2
    cards = (first * second).mean(axis=1)
    deal = (first.sum(axis=1) * second.sum(axis=1) - PILES * cards) / (PILES * (PILES - 1))
    skill = 2 * edges * edges.mean() - edges.mean() ** 2  # the square of the mean, made linear
    parts = {"the deal": deal, "the draws": cards - deal, "skill": skill}
    parts["the course"] = (first**2 + second**2).mean(axis=1) / 2 - cards
    whole = np.sum([*parts.values()], axis=0)
    # A share is a ratio of two means, so the whole's own scatter goes into its error too (the delta method).
    return {name: (own - own.mean() * whole / whole.mean() + own.mean()) / whole.mean() for name, own in parts.items()}


def rows(deals: int) -> Iterator[dict[str, Any]]:
    for game in "labyrinth", "keltis":
        for opponent in OPPONENTS:
            lead, wins, note = leads(game, opponent, deals)
            about = {"played": game.title(), "opponent": opponent, "assumed": [note]}
            for source, by_deal in shares(lead).items():
                for deal, share in enumerate(by_deal.tolist()):
                    yield about | {"deal": f"{game} {deal}", "source": source, "share": share, "win": wins[deal]}


SPLIT = {"measure": "share", "percent": True, "group_by": ["source", "opponent"], "chart": "bars"}
SPLIT |= {"label": "the share of the result's variance", "x_label": "where it comes from"}
SPLIT["finding"] = """
{{ claim(at("skill", "greedy") > at("skill", "heuristic")) }}
Against the heuristic, the deal explains {{ at("the deal", "heuristic") }}, the draws {{ at("the draws", "heuristic")
}}, skill {{ at("skill", "heuristic") }} and the course {{ at("the course", "heuristic") }}. Against the weaker greedy
player, skill grows to {{ at("skill", "greedy") }}. So a game has no one figure for luck: it depends on who plays."""
BY_GAME = {"group_by": ["played", "opponent"], "percent": True, "chart": "bars", "x_label": "the game"}
FIGURES = [
    *(
        SPLIT | {"name": game.lower(), "title": f"{game}: what decides the result", "where": f"played == '{game}'"}
        for game in ("Labyrinth", "Keltis")
    ),
    BY_GAME
    | {"title": "How often the better player wins", "measure": "win", "label": "the expert's share of wins"}
    | {
        "finding": """{{ claim(lowest() > 0.5) }} A small share of the variance still wins games. The expert beats the
        heuristic in {{ at("Labyrinth", "heuristic") }} of the Labyrinth games, and in {{ at("Keltis", "heuristic") }}
        of the Keltis games."""
    },
]


def write(output: str, games: float = 1.0) -> waystone.Report:
    """`games` scales the number of deals."""
    deals = int(DEALS * games)
    study = {"title": "How much of each game is luck, and how much skill?", "summary": SUMMARY, "about": ABOUT}
    method = f"For each game and opponent, the expert plays {deals:,} deals, {2 * PILES} times each, with two players."
    batch = {"name": "deals", "results": list(rows(deals))}
    return waystone.report(study | {"seed": SEED, "method": [method], "batch": batch, "figure": FIGURES}, output)


if __name__ == "__main__":
    print(write(sys.argv[1]))
