"""When is a Keltis row worth opening, and with which figure? By experiment: keltis_openings.py OUTPUT"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import waystone
from waystone.games import keltis
from waystone.games.base.position import with_item
from waystone.games.keltis.cards import DECK, Card, Colour, gap

SEED, POSITIONS, LATE_POSITIONS, PLAYOUTS = 4, 4000, 1200, 12
EARLIEST_LATE_MOVE, LATEST_MOVE, LATE_PLAYOUTS = 16, 56, 4
ABOUT = f"""
Each position comes from a game of two experts. A colour that the player holds and has not opened is drawn by lot, with
its card nearest to 0 or 10. The position is then played out twice: after opening that row now, and after the expert's
best move that opens none. Both get the same {PLAYOUTS} deals of the hidden cards, and experts play them to the end.

The difference in the final lead is what the choice itself is worth, with all that follows from it: steps, tiles,
stones and the opponent's play. Not opening now leaves the player free to open later. So a second experiment, later
in the game, compares opening now with never opening that row. There a first card of 0, 1, 9 or 10, and up to three
more of its colour, take the place of other cards in the hand. The player who never opens the row sheds those cards
when it discards."""
SUMMARY = """
{{ claim(distance.falls(), distance.at(0) > -0.2, distance.at(5) < 0, held.at("three or four") > 0) }}
{{ claim(near(late.at(25), 0, 3), big.rises(), big.at(4) > 0, big.at(2) < 0) }}
Open at once with a 0 or a 10. With a middle card, wait. With one or two cards of the colour, it is too late once fewer
than 30 cards are left in the pile. After that it takes three or four. Give a row the big figure if you hold four cards
of its colour, and not with two."""


def final_lead(position: keltis.Position, move: keltis.Move, seed: int, playouts: int = PLAYOUTS) -> float:
    after = position.view().play(move)
    if after.is_over:
        return after.lead(position.mover)
    games = waystone.simulate("keltis", playouts, "expert", start=after, seed=seed, threads=1)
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
    """The expert would keep that colour's cards for ever. So whenever it discards, it is made to shed one of those."""

    def opens(move: Any) -> bool:
        return move.played and move.card.colour == colour

    def policy(position: Any, rng: random.Random) -> Any:
        move = waystone.choose(position, "expert", rng)
        if opens(move):
            move = next(it.move for it in waystone.rank(position) if not opens(it.move))
        dead = [card for card in position.players[position.mover].hand if card.colour == colour]
        return f"discard {dead[0]} draw pile" if dead and not move.played and move.draws_face_down else move

    return policy


def with_a_good_start(view: keltis.Position, held: int, rng: random.Random) -> tuple[keltis.Position, Card] | None:
    """Experts seldom keep such cards for long, so unseen ones of an unopened colour are put into the hand."""
    player, unseen = view.players[view.mover], sorted((Counter(DECK) - view.known_cards()).elements())
    if not (firsts := [card for card in unseen if not player.rows[card.colour] and gap((), card.value) <= 1]):
        return None
    unseen.remove(first := rng.choice(firsts))
    same = [card for card in unseen if card.colour == first.colour]
    others = [card for card in player.hand if card and card.colour != first.colour]
    if len(same) < held - 1 or len(others) < len(player.hand) - held:
        return None
    hand = (first, *rng.sample(same, held - 1), *rng.sample(others, len(player.hand) - held))
    return replace(view, players=with_item(view.players, view.mover, replace(player, hand=hand, seen=()))), first


def late_experiment(position: keltis.Position, rng: random.Random) -> dict[str, Any] | None:
    held, seed = rng.randint(1, 4), rng.randrange(2**32)
    if not (changed := with_a_good_start(position.view(), held, rng)):
        return None
    start, first = changed
    moves = (it.move for it in waystone.rank(start) if it.move.played and it.move.card == first)
    if not (opening := next((move for move in moves if move.draws_face_down and not move.big), None)):
        return None
    seats = [never_opening(first.colour) if seat == start.mover else "expert" for seat in range(2)]
    never = waystone.simulate("keltis", LATE_PLAYOUTS, seats, start=start, seed=seed, threads=1)
    gain = final_lead(start, opening, seed, LATE_PLAYOUTS) - float(never.per_game["lead"][:, start.mover].mean())
    return {"pile": len(start.pile), "held": held, "cards": "three or four" if held > 2 else "one or two", "gain": gain}


def late_experiments(count: int) -> Iterator[dict[str, Any]]:
    rng = random.Random(SEED + 1)
    while count:
        moves, seed = rng.randrange(EARLIEST_LATE_MOVE, LATEST_MOVE), rng.randrange(2**32)
        position = next(waystone.deal("keltis", 1, after_moves=moves, policy="expert", seed=seed))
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
    return [
        opening
        | {"name": "distance", "title": "How far from 0 or 10 may the first card be?", "where": "pile >= 40"}
        | {"group_by": "distance", "x_label": "the distance from 0 or 10", "x_phrase": "a distance of {}"}
        | {
            "finding": """Early in the game, opening with a 0 or a 10 and a small figure gains {{ at(0) }} points over
            waiting, and with a 1 or a 9 {{ at(1) }}. With a 5 it costs {{ at(5).size }}."""
        },
        opening
        | {"name": "held", "title": "How many cards of the colour does it take?"}
        | {"group_by": "cards", "x_label": "the cards held"}
        | {"data": "now or never", "measure": "gain", "label": "the gain over never opening", "where": "pile < 30"}
        | {
            "finding": """{{ claim(at("three or four") > 0) }} With fewer than 30 cards in the pile, three or four
            still gain {{ at("three or four") }} points over never opening. One or two gain {{ at("one or two") }}.""",
        },
        opening
        | {"name": "late", "title": "How late is too late?", "data": "now or never", "measure": "gain"}
        | {"group_by": "pile", "bin": {"pile": 10}, "x_label": "the cards left in the pile", "x_phrase": "a pile of {}"}
        | {
            "label": "the gain over never opening",
            "where": "held <= 2",
            "finding": """{{ claim(rises(), near(at(25), 0, 3)) }} With one or two cards of the colour, opening gains
            {{ at(45) }} points over never opening if the pile has 40 to 49 cards, and {{ at(35) }} with 30 to 39.
            With 20 to 29 the gain is gone: {{ at(25) }}.""",
        },
        opening
        | {"group_by": "held", "x_label": "the cards held", "x_phrase": "{} held"}
        | {"name": "big", "title": "Should the row get the big figure?", "measure": "big"}
        | {
            "label": "the gain from the big figure",
            "where": "pile >= 40 and distance <= 2 and held <= 5",
            "finding": """With four cards of the colour, the big figure gains {{ at(4) }} points over a small one, and
            with three {{ at(3) }}. With two it costs {{ at(2).size }}.""",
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
