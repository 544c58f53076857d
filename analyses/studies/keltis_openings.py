"""When is a Keltis row worth opening, and with which figure? By experiment: keltis_openings.py OUTPUT"""

import random
import sys
from collections.abc import Iterator
from typing import Any

import waystone
from waystone.games import keltis
from waystone.games.keltis.cards import gap

SEED, POSITIONS, PLAYOUTS = 4, 4000, 12
LATEST_MOVE = 56
ABOUT = f"""
Each position comes from a game of two experts. A colour that the player holds and has not opened is drawn by lot, with
its card nearest to 0 or 10. The position is then played out twice: after opening that row now, and after the expert's
best move that opens none. Both get the same {PLAYOUTS} deals of the hidden cards, and experts play them to the end.

The difference in the final lead is what the choice itself is worth, with all that follows from it: steps, tiles, stones
and the opponent's play. Not opening now leaves the player free to open later."""


def final_lead(position: keltis.Position, move: keltis.Move, seed: int) -> float:
    after = position.view().play(move)
    if after.is_over:
        return after.lead(position.mover)
    games = waystone.simulate("keltis", PLAYOUTS, "expert", start=after, seed=seed, threads=1)
    return float(games.per_game["lead"][:, position.mover].mean())


def experiment(position: keltis.Position, rng: random.Random) -> dict[str, Any] | None:
    player = position.players[position.mover]
    unopened = [card for card in player.hand if card and not player.rows[card.colour]]
    moves = [ranked.move for ranked in waystone.rank(position) if ranked.move.draws_face_down]
    if not unopened:
        return None
    colour = rng.choice(sorted({card.colour for card in unopened}))
    card = min((card for card in unopened if card.colour == colour), key=lambda card: gap((), card.value))
    openings = {
        move.big: move for move in reversed(moves) if move.played and move.card == card
    }  # the best of each size
    waiting = next(move for move in moves if not move.played or player.rows[move.card.colour])
    seed = rng.randrange(2**32)
    leads = {is_big: final_lead(position, move, seed) for is_big, move in openings.items()}
    row = {
        "pile": len(position.pile),
        "distance": gap((), card.value),
        "held": sum(it.colour == colour for it in unopened),
    }
    if False in leads:
        row["opening"] = leads[False] - final_lead(position, waiting, seed)  # type: ignore[assignment]
    if len(leads) == 2:
        row["big"] = leads[True] - leads[False]  # type: ignore[assignment]
    return row


def experiments(count: int) -> Iterator[dict[str, Any]]:
    """One from each game, so that they are independent. The big figure comes in early, so early moves count more."""
    rng = random.Random(SEED)
    while count:
        moves = rng.randrange(rng.choice([12, LATEST_MOVE, LATEST_MOVE]))
        position = next(waystone.deal("keltis", 1, after_moves=moves, policy="expert", seed=rng.randrange(2**32)))
        assert isinstance(position, keltis.Position)
        if row := experiment(position, rng):
            count -= 1
            yield row | {"game": "keltis", "assumed": [position.notes.info["stand_in"]]}


def figures() -> list[dict[str, Any]]:
    opening = {"data": "experiments", "measure": "opening", "label": "the gain from opening now", "reference": 0}
    good = "distance <= 1 and held >= 2"
    rows = {"data": "games", "table": "moves", "group_by": "pile", "bin": {"pile": 10}, "headline": False}
    rows |= {"where": "action == 'open' and figure == 'small'", "x_label": "the cards left in the pile"}
    return [
        opening
        | {"title": "How far from 0 or 10 may the first card be?", "group_by": "distance", "where": "pile >= 40"}
        | {
            "x_label": "the distance from 0 or 10",
            "x_phrase": "a distance of {}",
            "text": "With a small figure, and 40 cards or more in the pile.",
        },
        opening
        | {
            "title": "How many cards of the colour does it take?",
            "group_by": "held",
            "x_label": "the cards held",
            "x_phrase": "{} held",
        }
        | {"where": "pile >= 40 and distance <= 1 and held <= 4", "text": "Early, with a first card of 0, 1, 9 or 10."},
        opening
        | {"title": "How late is too late?", "group_by": "pile", "bin": {"pile": 10}, "where": good}
        | {
            "x_label": "the cards left in the pile",
            "x_phrase": "a pile of {}",
            "text": "With such a first card, and one more of its colour.",
        },
        opening
        | {"title": "Should the row get the big figure?", "measure": "big", "group_by": "held"}
        | {"label": "the gain from the big figure over a small one", "x_label": "the cards held", "x_phrase": "{} held"}
        | {"where": "pile >= 40 and distance <= 2 and held <= 5", "text": "The same card is played with either."},
        rows
        | {"title": "What a small figure's row earns", "measure": "path_points + path_tile_points"}
        | {"label": "the sum of its points from steps and tiles", "reference": 0}
        | {"text": "This is no experiment: these are the rows that experts chose to open."},
        rows
        | {"title": "The wishing stones that it collects", "measure": "path_stones", "label": "its number of stones"},
    ]


def write(output: str, games: float = 1.0) -> waystone.Report:
    """`games` scales the number of games."""
    study = {
        "title": "Keltis: when is a row worth opening, and with which figure?",
        "about": ABOUT,
        "seed": SEED,
        "batch": {"name": "experiments", "results": list(experiments(int(POSITIONS * games)))},
        "simulate": {"name": "games", "game": "keltis", "policies": "expert", "games": int(8000 * games)},
        "figure": figures(),
    }
    return waystone.report(study, output)


if __name__ == "__main__":
    print(write(sys.argv[1]))
