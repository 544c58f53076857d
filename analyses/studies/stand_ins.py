"""Which conclusions depend on the stand-in deck and board? stand_ins.py OUTPUT"""

import random
import sys
from typing import Any

import waystone
from waystone.games.keltis.board import Board
from waystone.games.keltis.cards import COLOURS, END
from waystone.games.labyrinth.deck import dressed, stand_in_deck
from waystone.games.labyrinth.notation import parse_card
from waystone.games.labyrinth.rules import Deck

SEED, VARIANTS = 6, 10
SHAPES = [parse_card(text) for text in ("NE", "NS", "NES", "NESW", "NE/SW", "NS/EW")]
FIRST_DEALS = 2000
SUMMARY = """
{{ claim(keltis_seat.lowest() > 0.5, labyrinth_duel.lowest() > 0.5, keltis_duel.lowest() > 0.5) }}
Who is ahead stays the same. On every Keltis board that was tried, the first player wins more than half of the games:
from {{ keltis_seat.lowest().short }} to {{ keltis_seat.highest().short }}. The expert beats the heuristic with every
deck and on every board.

{{ claim(labyrinth_scores.highest() > labyrinth_scores.lowest(), keltis_scores.highest() > keltis_scores.lowest()) }}
Scores do not carry over. An expert's mean runs from {{ labyrinth_scores.lowest().short }} to
{{ labyrinth_scores.highest().short }} cards with the deck, and from {{ keltis_scores.lowest().short }} to
{{ keltis_scores.highest().short }} points with the board."""
ABOUT = """
The default deck and board are waystone's own guesses, called the stand-in here. Each guess is varied alone, ten times
at random: in Labyrinth the mix of shapes and the pairing of treasures, and in Keltis which fields are dark. So is the
reading that a bonus cannot bring a figure in. All games have two players.

The intervals are for these ten, not for every deck or board that there could be."""


def other_shapes(rng: random.Random) -> Deck:
    """The same pairs of treasures, on a random mix of shapes."""
    shares = [rng.random() * share for share in (3, 2, 4, 2, 1, 0.5)]
    return Deck(tuple(dressed(*rng.choices(SHAPES, shares), *sorted(card.treasures)) for card in stand_in_deck().cards))


def other_pairs(rng: random.Random) -> Deck:
    """The same shapes, with the treasures paired at random."""
    cards = stand_in_deck().cards
    names = sorted(name for card in cards for name in card.treasures)
    while any(map(str.__eq__, names[::2], names[1::2])):
        rng.shuffle(names)
    return Deck(tuple(map(dressed, (card.shape for card in cards), names[::2], names[1::2])))


def other_fields(rng: random.Random) -> dict[str, Any]:
    """The same tiles, and as many dark fields on each path."""
    paths = zip(COLOURS, Board().fields, strict=True)
    return {"fields": {str(colour): rng.sample(range(1, END), len(steps) - 1) for colour, steps in paths}}


def runs(games: float) -> list[dict[str, Any]]:
    rng = random.Random(SEED)
    kinds = [
        ("shapes", "labyrinth", "deck", other_shapes),
        ("pairs", "labyrinth", "deck", other_pairs),
        ("fields", "keltis", "board", other_fields),
    ]
    found: list[dict[str, Any]] = []
    for kind, game, key, make in kinds:
        variants = {f"{kind}-{number}": make(rng) for number in range(1, VARIANTS + 1)}
        run = {"game": game, key: ({} if kind == "pairs" else {"stand-in": "stand-in"}) | variants}
        count = 8000 if game == "keltis" else 1000
        found.append(run | {"name": f"other {kind}", "policies": "expert", "games": int(count * games)})
        duel = {"name": f"duel, other {kind}", "policies": "expert, heuristic", "paired": True}
        found.append(run | duel | {"games": int(600 * games)})
    bonus = [{"name": "as assumed"}, {"name": "a bonus may enter", "bonus_enters": True}]
    return [
        *found,
        {"name": "bonus", "game": "keltis", "policies": "expert", "games": int(8000 * games), "rules": bonus},
    ]


def figures() -> list[dict[str, Any]]:
    first = {"measure": "win", "label": "the first player's share of wins", "where": "seat == 1", "reference": 0.5}
    duel = {"measure": "win", "label": "the expert's share of wins", "where": "policy == 'expert'", "reference": 0.5}
    decks = {"data": ["other shapes", "other pairs"], "group_by": "deck"}
    boards = {"data": "other fields", "group_by": "board"}
    span = "It runs from {{ lowest() }} to {{ highest() }}. With the stand-in it is {{ at('stand-in') }}."
    return [
        first
        | boards
        | {"name": "keltis_seat", "title": "Keltis: the first player, board by board"}
        | {
            "finding": """{% set usual = at("stand-in") %} On the stand-in board the first player wins {{ usual }}. On
            the same deals, that is clearly higher on {{ above(usual) | length }} of the ten other boards, and clearly
            lower on {{ below(usual) | length }}."""
        },
        first
        | {"title": "Keltis: is that the boards, or the deals?", "data": "other fields", "chart": "none"}
        | {"group_by": "game", "bin": {"game": FIRST_DEALS}, "x_phrase": "deals {}"}
        | {
            "where": "seat == 1 and game < 8000",
            "finding": """All boards play the same deals, so they share those deals' luck. Over all boards, one block of
            2,000 deals gives the first player {{ lowest() }}, and another {{ highest() }}. So a board may only be set
            against the stand-in on the same deals, as it is above, and not against a figure from other ones.""",
        },
        first | decks | {"title": "Labyrinth: the first player, deck by deck", "finding": span},
        duel
        | decks
        | {"name": "labyrinth_duel", "title": "Labyrinth: the expert against the heuristic", "finding": span}
        | {"data": ["duel, other shapes", "duel, other pairs"]},
        duel
        | boards
        | {"name": "keltis_duel", "title": "Keltis: the expert against the heuristic", "finding": span}
        | {"data": "duel, other fields"},
        decks | {"name": "labyrinth_scores", "title": "Labyrinth: an expert's mean score", "finding": span},
        boards | {"name": "keltis_scores", "title": "Keltis: an expert's mean score", "finding": span},
        {"title": "Keltis: does it matter whether a bonus may enter?", "data": "bonus", "group_by": "rules"}
        | {
            "chart": "none",
            "finding": """{% set change = at("a bonus may enter") - at("as assumed") %}{{ claim(near(change, 0, 1)) }}
            Hardly. It changes an expert's mean score by {{ change }} points.""",
        },
    ]


def write(output: str, games: float = 1.0) -> waystone.Report:
    """`games` scales the number of games."""
    title = "Which conclusions survive another deck or board?"
    study = {
        "title": title,
        "summary": SUMMARY,
        "about": ABOUT,
        "seed": SEED,
        "simulate": runs(games),
        "figure": figures(),
    }
    return waystone.report(study, output)


if __name__ == "__main__":
    print(write(sys.argv[1]))
