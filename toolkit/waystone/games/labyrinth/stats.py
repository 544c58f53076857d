"""Exact Labyrinth statistics, by counting."""

import itertools
from collections import Counter
from collections.abc import Mapping
from typing import Any

from waystone.contract.exhibits import Exhibit, Point
from waystone.contract.options import Options
from waystone.games.labyrinth.cards import Card
from waystone.games.labyrinth.deck import Unseen, stand_ins, unseen
from waystone.games.labyrinth.opening import opening_chances
from waystone.games.labyrinth.rules import Box, Position
from waystone.io.text import plural

SHAPE_NAMES = {
    "N": "dead end",
    "NE": "corner",
    "NS": "straight",
    "NES": "junction",
    "NESW": "crossing",
    "NE/SW": "two corners",
    "NS/EW": "bridge",
}
caveats = stand_ins


def _counts(name: str, title: str, finding: str, x_label: str, counts: Mapping[Any, int]) -> Exhibit:
    return Exhibit(name, title, finding, x_label, "cards", tuple(itertools.starmap(Point, counts.items())))


def of_deck(equipment: Box) -> list[Exhibit]:
    cards = equipment.deck.cards
    shapes = dict(Counter(SHAPE_NAMES.get(str(card.shape), str(card.shape)) for card in cards).most_common())
    openings = dict(sorted(Counter(len(card.mouths) for card in cards).items()))
    treasures = dict(sorted(Counter(name for card in cards for name in card.treasures).items()))
    pairs = Counter(pair for card in cards for pair in itertools.permutations(sorted(card.treasures), 2))
    usual, mean = next(iter(shapes)), sum(sides * count for sides, count in openings.items()) / len(cards)
    spread = " to ".join(map(str, sorted({min(treasures.values(), default=0), max(treasures.values(), default=0)})))
    repeated = sum(count > 1 for count in pairs.values()) // 2
    tables = [
        _counts(
            "shapes",
            "Cards by shape",
            f"The commonest shape is the {usual}: {shapes[usual]} of {len(cards)} cards.",
            "shape",
            shapes,
        ),
        _counts(
            "openings", "Cards by open sides", f"A card has {mean:.2f} open sides on average.", "open sides", openings
        ),
        _counts(
            "treasures",
            "Cards by treasure",
            f"There are {len(treasures)} treasures, each on {spread} cards.",
            "treasure",
            treasures,
        ),
        Exhibit(
            "pairings",
            "Treasures that share a card",
            f"The cards pair the treasures in {len(pairs) // 2} ways, {repeated} of them more than once.",
            "treasure",
            "cards",
            tuple(Point(a, count, b) for (a, b), count in sorted(pairs.items())),
            "shares a card with",
            "grid",
        ),
    ]
    if len(cards) >= 4 + equipment.hand_size:
        match, win = opening_chances(cards, equipment.hand_size)
        points = (
            Point("shares a treasure", match, field="opening_match"),
            Point("can win a card", win, field="opening_win"),
        )
        finding = f"The first hand shares a treasure in {match:.1%} of deals, but can win a card in {win:.1%}."
        tables.append(
            Exhibit(
                "opening",
                "The first player's opening chances",
                finding,
                "the first hand",
                "chance",
                points,
                percent=True,
            )
        )
    return tables


def _twins(position: Position, stock: Unseen) -> Exhibit:
    hidden, points = stock.copies(), []
    hands = [card for player in position.players for card in player.hand if card]
    for name in sorted({name for card in (*position.maze.values(), *hands) for name in card.treasures}):
        cells = [str(cell) for cell, card in position.laid if name in card.treasures]
        points += [
            Point(name, len(cells), "in the maze", note=" ".join(cells)),
            Point(name, sum(name in card.treasures for card in hands), "known in a hand"),
            Point(name, sum(name in card.treasures for card in position.gone), "seen to be won"),
            Point(name, hidden[name], "unseen"),
        ]
    pool = max(1, len(stock.cards), position.cards_in_play().count(None))
    in_hands = sum(player.hand.count(None) for player in position.players)
    finding = (
        f"Each unseen twin is in the pile with chance {len(position.pile) / pool:.1%}, in a hand with "
        f"{in_hands / pool:.1%}, and otherwise out of the game."
    )
    return Exhibit(
        "twins", "Where each treasure's cards are", finding, "treasure", "cards", tuple(points), "place", "grid"
    )


def _next_cards(position: Position, stock: Unseen) -> Exhibit:
    maze = position.maze
    finder = position.take_finder()
    if stock.treasures is None:
        won = {card: finder.most_taken(card) for card in stock.cards}
        winners = sum(won[card] > 0 for card in stock.cards)
        share = winners / max(1, len(stock.cards))
        finding = f"{winners} of the {len(stock.cards)} unseen cards ({share:.1%}) would win something now."
        points = tuple(Point(str(card), count) for card, count in won.items() if count)
        return Exhibit("winning_cards", "Next cards that would win something", finding, "card", "cards won", points)
    shapes, copies, chances = Counter(stock.cards), stock.copies(), []
    for name in sorted(copies.keys() & {name for card in maze.values() for name in card.treasures}):
        winning = 0
        for shape, count in shapes.items():
            first, *others = shape.corridors
            winning += count * finder.can_take(Card.of([(first.sides, [name]), *others]))
        if winning:
            chances.append(Point(name, winning / shapes.total(), note=f"on {plural(copies[name], 'unseen card')}"))
    names = ", ".join(str(point.x) for point in chances)
    finding = (
        f"A next card can win something now with: {names}."
        if chances
        else "No single treasure on a next card wins anything now."
    )
    labels = "treasure on the next card", "share of unseen shapes that win with it"
    return Exhibit(
        "winning_cards", "Next cards that would win something", finding, *labels, tuple(chances), percent=True
    )


def of_position(position: Position, options: Options) -> list[Exhibit]:
    stock = unseen(position)
    return [_twins(position, stock), _next_cards(position, stock)]
