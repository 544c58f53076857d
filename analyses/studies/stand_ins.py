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
SELDOM_USED = "These are experts, who may use the rule but seldom find it worth it. The next figure shows how seldom."
ABOUT = """
The default deck and board are waystone's own guesses. Each guess is varied alone, ten times at random: in Labyrinth the
mix of shapes and the pairing of treasures, and in Keltis which fields are dark. So is the reading that a bonus cannot
bring a figure in. All games have two players.

One deck or board has too few games to show a small effect, so the first player's share is also given for each kind as
a whole. That interval is for these ten, not for every deck or board that there could be."""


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
        run = {"game": game, key: {f"{kind}-{number}": make(rng) for number in range(1, VARIANTS + 1)}}
        found.append(run | {"name": f"other {kind}", "policies": "expert", "games": int(2000 * games)})
        duel = {"name": f"duel, other {kind}", "policies": "expert, heuristic", "paired": True}
        found.append(run | duel | {"games": int(600 * games)})
    bonus = [{"name": "as assumed"}, {"name": "a bonus may enter", "bonus_enters": True}]
    keltis = {"game": "keltis", "policies": "expert"}
    found.append(keltis | {"name": "bonus", "games": int(20000 * games), "rules": bonus})
    use = {"name": "use", "policies": ["expert", "heuristic", "greedy"], "games": int(3000 * games), "rules": bonus[1]}
    return [*found, keltis | use]


def figures() -> list[dict[str, Any]]:
    first = {"measure": "win", "label": "the first player's share of wins", "where": "seat == 1", "reference": 0.5}
    duel = {"measure": "win", "label": "the expert's share of wins", "where": "policy == 'expert'", "reference": 0.5}
    bonus = {"data": "bonus", "show": "difference", "group_by": "rules", "chart": "none"}
    decks, duels = ["other shapes", "other pairs"], ["duel, other shapes", "duel, other pairs"]
    detail = {"headline": False}
    use = {
        "measure": "bonus_entries > 0",
        "where": "bonuses > 0",
        "label": "the share of bonuses that bring a figure in",
    }
    use["text"] = "The expert weighs every such move. Greedy spends its bonuses by lot."
    return [
        first | {"title": "Labyrinth: who is ahead?", "data": decks, "group_by": "run", "chart": "none"},
        first | {"title": "Keltis: who is ahead?", "data": "other fields", "chart": "none"},
        duel | {"title": "Labyrinth: does the expert beat the heuristic?", "data": duels, "group_by": "deck"},
        duel
        | {"title": "Keltis: does the expert beat the heuristic?", "data": "duel, other fields", "group_by": "board"},
        {"title": "Labyrinth: do scores carry over?", "data": decks, "group_by": "deck"},
        {"title": "Keltis: do scores carry over?", "data": "other fields", "group_by": "board"},
        bonus | {"title": "Keltis: does it matter whether a bonus may enter?", "text": SELDOM_USED},
        detail
        | use
        | {"title": "Keltis: who uses that freedom?", "data": "use", "table": "moves", "group_by": "policy"},
        bonus | detail | first | {"title": "Keltis: the first player, if a bonus may enter"},
        first | detail | {"title": "Labyrinth: the first player, deck by deck", "data": decks, "group_by": "deck"},
        first
        | detail
        | {"title": "Keltis: the first player, board by board", "data": "other fields", "group_by": "board"},
    ]


def write(output: str, games: float = 1.0) -> waystone.Report:
    """`games` scales the number of games."""
    title = "Which conclusions survive another deck or board?"
    study = {"title": title, "about": ABOUT, "seed": SEED, "simulate": runs(games), "figure": figures()}
    return waystone.report(study, output)


if __name__ == "__main__":
    print(write(sys.argv[1]))
