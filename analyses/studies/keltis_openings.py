"""When is a Keltis row worth opening, and with which figure? By experiment: keltis_openings.py OUTPUT"""

import random
import sys
from collections.abc import Callable, Iterator
from typing import Any

import waystone
from waystone.games import keltis
from waystone.games.keltis.cards import COLOURS, Colour, gap

SEED, POSITIONS, LATE_POSITIONS, PLAYOUTS = 4, 4000, 700, 12
LATEST_MOVE = 56
ABOUT = f"""
Each position comes from a game of two experts. A colour that the player holds and has not opened is drawn by lot, with
its card nearest to 0 or 10. The position is then played out twice: after opening that row now, and after the expert's
best move that opens none. Both get the same {PLAYOUTS} deals of the hidden cards, and experts play them to the end.

The difference in the final lead is what the choice itself is worth, with all that follows from it: steps, tiles, stones
and the opponent's play. Not opening now leaves the player free to open later. So a second experiment asks how late is
too late: there the player who does not open the row now never opens it."""
SUMMARY = """
{{ claim(distance.falls(), held.at(3) > held.at(1), late.rises(), big.rises()) }}
Open early, with a card near 0 or 10. Opening at once pays up to a distance of about {{ distance.crossing(0).short }}
from those ends. Even a good row is not worth opening once fewer than about {{ late.crossing(0).short }} cards are
left in the pile. Give a row the big figure if you hold more than about {{ big.crossing(0).short }} cards of its
colour."""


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


def never_opening(colour: Colour) -> Callable[[Any, random.Random], Any]:
    def opens(move: Any) -> bool:
        return move.played and move.card.colour == colour

    def policy(position: Any, rng: random.Random) -> Any:
        move = waystone.choose(position, "expert", rng)
        return next(it.move for it in waystone.rank(position) if not opens(it.move)) if opens(move) else move

    return policy


def late_experiment(position: keltis.Position, rng: random.Random) -> dict[str, Any] | None:
    """With a first card of 0, 1, 9 or 10, and one more of its colour."""
    player, seed = position.players[position.mover], rng.randrange(2**32)
    unopened = [card for card in player.hand if card and not player.rows[card.colour]]
    good = [
        card for card in unopened if gap((), card.value) <= 1 and sum(it.colour == card.colour for it in unopened) > 1
    ]
    moves = (it.move for it in waystone.rank(position) if good and it.move.played and it.move.card == good[0])
    if not (opening := next((move for move in moves if move.draws_face_down and not move.big), None)):
        return None
    seats = [never_opening(good[0].colour) if seat == position.mover else "expert" for seat in range(2)]
    never = waystone.simulate("keltis", PLAYOUTS, seats, start=position.view(), seed=seed, threads=1)
    gain = final_lead(position, opening, seed) - float(never.per_game["lead"][:, position.mover].mean())
    return {"pile": len(position.pile), "gain": gain}


def late_experiments(count: int) -> Iterator[dict[str, Any]]:
    """Experts open such a row early. So the player here has been kept from one colour until then."""
    rng = random.Random(SEED + 1)
    while count:
        colour, moves = rng.choice(COLOURS), rng.randrange(LATEST_MOVE)
        policy, seed = never_opening(colour), rng.randrange(2**32)
        position = next(waystone.deal("keltis", 1, after_moves=moves, policy=policy, seed=seed))
        assert isinstance(position, keltis.Position)
        if row := late_experiment(position, rng):
            count -= 1
            yield row | {"game": "keltis", "assumed": [position.notes.info["stand_in"]]}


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
    held = {"group_by": "held", "x_label": "the cards held", "x_phrase": "{} held"}
    return [
        opening
        | {"name": "distance", "title": "How far from 0 or 10 may the first card be?", "where": "pile >= 40"}
        | {"group_by": "distance", "x_label": "the distance from 0 or 10", "x_phrase": "a distance of {}"}
        | {
            "finding": """Early in the game, opening with a 0 or a 10 and a small figure gains {{ at(0) }} points over
            waiting, and with a 5 it gains {{ at(5) }}. The gain turns into a loss at a distance of {{ crossing(0)
            }}."""
        },
        opening
        | held
        | {"name": "held", "title": "How many cards of the colour does it take?"}
        | {
            "where": "pile >= 40 and distance <= 1 and held <= 4",
            "finding": """Early, and with a first card of 0, 1, 9 or 10,
            {% if at(1) > 0 %}one card is enough{% elif at(2) > 0 %}two cards are enough{% else %}it takes three cards
            or more{% endif %}. Opening now gains {{ at(1) }} points with one, {{ at(2) }} with two, and {{ at(3) }}
            with three.""",
        },
        opening
        | {"name": "late", "title": "How late is too late?", "data": "now or never", "measure": "gain"}
        | {"group_by": "pile", "bin": {"pile": 10}, "x_label": "the cards left in the pile", "x_phrase": "a pile of {}"}
        | {
            "label": "the gain over never opening",
            "finding": """With such a first card and one more of its colour, opening now gains {{ at(55) }} points over
            never opening, if the pile has 50 to 59 cards. The gain is gone at a pile of {{ crossing(0) }}.""",
        },
        opening
        | held
        | {"name": "big", "title": "Should the row get the big figure?", "measure": "big"}
        | {
            "label": "the gain from the big figure",
            "where": "pile >= 40 and distance <= 2 and held <= 5",
            "finding": """With one card of the colour, the big figure gains {{ at(1) }} points over a small one, and
            with four it gains {{ at(4) }}. The two are level at {{ crossing(0) }} cards.""",
        },
    ]


def write(output: str, games: float = 1.0) -> waystone.Report:
    """`games` scales the number of games."""
    study = {
        "title": "Keltis: when is a row worth opening, and with which figure?",
        "summary": SUMMARY,
        "about": ABOUT,
        "seed": SEED,
        "batch": [
            {"name": "experiments", "results": list(experiments(int(POSITIONS * games)))},
            {"name": "now or never", "results": list(late_experiments(int(LATE_POSITIONS * games)))},
        ],
        "figure": figures(),
    }
    return waystone.report(study, output)


if __name__ == "__main__":
    print(write(sys.argv[1]))
