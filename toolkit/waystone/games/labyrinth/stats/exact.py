"""Exact Labyrinth statistics, by counting."""

import itertools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from waystone.games.base.options import Options
from waystone.games.labyrinth.cards import Card
from waystone.games.labyrinth.deck import Unseen, misfit, stand_in_deck, stand_ins, unseen
from waystone.games.labyrinth.rules import Box, Position
from waystone.games.labyrinth.stats.sampled import PICTURES, catalogue_of, shape_name
from waystone.support.charts.figures import MOST_IN_WORDS, FigureData, Point, drawn_by
from waystone.support.messages.words import listing, plural

# For the top left card; the other corners are the same, turned. Clockwise is east, and the way back south.
ONWARD, BACK, OUTER = 1, 2, {0, 3}
Facts = tuple[bool, bool, bool, bool, bool]
# Each way for draws to be the same card, with its weight. Turning the square gives the others of its kind.
_COINCIDENCES = {"abcd": 1, "aabc": -4, "abac": -2, "aabb": 2, "abab": 1, "aaab": 8, "aaaa": -6}


def _facts(card: Card, wanted: frozenset[str]) -> Facts:
    """Whether a path from behind, and from ahead, can leave here; passes through; starts onward; starts back."""
    onward, back = card.mouths.get(ONWARD), card.mouths.get(BACK)
    leaves = [bool(way and OUTER & {*way.sides}) for way in (back, onward)]
    starts = [bool(way and wanted & {*way.treasures}) for way in (onward, back)]
    return leaves[0], leaves[1], onward is not None and onward == back, starts[0], starts[1]


def _wins(states: Sequence[Facts]) -> np.ndarray:
    """For each four states clockwise round the square: whether some card can be won."""
    table = np.array(states)
    corners = [table[index].transpose(4, 0, 1, 2, 3) for index in np.ix_(*[range(len(states))] * 4)]
    wins = np.zeros((len(states),) * 4, bool)
    for start, (way, step) in itertools.product(range(4), enumerate((1, -1))):
        a, b, c = (corners[(start + step * distance) % 4] for distance in (1, 2, 3))
        wins |= corners[start][3 + way] & (a[way] | a[2] & (b[way] | b[2] & c[way]))
    return wins


def opening_chances(cards: Sequence[Card], hand_size: int) -> tuple[float, float]:
    """The chance of a shared treasure, and of winning a card with the first move."""
    kinds: dict[tuple[Card, frozenset[str]], tuple[Facts, ...]] = {}
    hands, missed = [], 0
    for held in itertools.combinations(range(len(cards)), hand_size):
        wanted = frozenset[str]().union(*(cards[index].treasures for index in held))
        rest = [(card, card.treasures & wanted) for index, card in enumerate(cards) if index not in held]
        missed += math.comb(sum(not shared for _, shared in rest), 4)
        for card, shared in set(rest) - kinds.keys():
            kinds[card, shared] = tuple(sorted(_facts(card.turned(quarters), shared) for quarters in range(4)))
        hands.append(Counter(kinds[card] for card in rest))
    classes = sorted(set(kinds.values()))
    states = sorted({state for kind in classes for state in kind})
    turning = np.array([[kind.count(state) / 4 for state in states] for kind in classes])
    wins = np.einsum("wxyz,aw,bx,cy,dz->abcd", _wins(states), *[turning] * 4, optimize=True)
    counts = np.array([[hand[kind] for kind in classes] for hand in hands], float)
    won = 0.0
    for pattern, weight in _COINCIDENCES.items():
        letters = sorted(set(pattern))
        formula = ",".join([pattern, *(f"h{letter}" for letter in letters)]) + "->"
        won += weight * np.einsum(formula, wins, *[counts] * len(letters), optimize=("greedy", 10**8))
    squares = len(hands) * math.comb(len(cards) - hand_size, 4)
    return 1 - missed / squares, max(0.0, float(won) / (24 * squares))


caveats = stand_ins


def _counts(name: str, title: str, finding: str, x_label: str, counts: Mapping[Any, int]) -> FigureData:
    """The finding of a table with few numbers, or with equal ones, must give them all."""
    in_words = len(counts) <= MOST_IN_WORDS or len(set(counts.values())) == 1
    points = tuple(itertools.starmap(Point, counts.items()))
    return FigureData(name, title, finding, x_label, "cards", points, in_words=in_words)


def of_deck(equipment: Box) -> list[FigureData]:
    cards = equipment.deck.cards
    shapes = dict(Counter(shape_name(card) for card in cards).most_common())
    openings = dict(sorted(Counter(len(card.mouths) for card in cards).items()))
    treasures = dict(sorted(Counter(name for card in cards for name in card.treasures).items()))
    pairs = Counter(pair for card in cards for pair in itertools.permutations(sorted(card.treasures), 2))
    copies = catalogue_of(cards).copies
    by_shape = listing(f"{name} {count}" for name, count in shapes.items())
    by_openings = listing(f"{count} with {plural(sides, 'side')}" for sides, count in openings.items())
    mean = sum(sides * count for sides, count in openings.items()) / len(cards)
    spread = " to ".join(map(str, sorted({min(treasures.values(), default=0), max(treasures.values(), default=0)})))
    repeated = sum(count > 1 for count in pairs.values()) // 2
    tables = [
        FigureData(
            "cards",
            "The deck",
            f"The deck has {plural(len(cards), 'card')}, "
            + ("and no two are alike." if len(copies) == len(cards) else f"{len(copies)} of them different."),
            "card",
            "copies",
            tuple(itertools.starmap(Point, copies.items())),
            draw=drawn_by(PICTURES, "deck_figure"),
        ),
        _counts(
            "shapes",
            "Cards by shape",
            f"By shape, the cards are: {by_shape}.",
            "shape",
            shapes,
        ),
        _counts(
            "openings",
            "Cards by open sides",
            f"A card has {mean:.2f} open sides on average. There are {by_openings}.",
            "open sides",
            openings,
        ),
        _counts(
            "treasures",
            "Cards by treasure",
            f"There are {len(treasures)} treasures, each on {spread} cards.",
            "treasure",
            treasures,
        ),
        FigureData(
            "pairings",
            "Treasures that share a card",
            f"The cards pair the treasures in {len(pairs) // 2} ways, {repeated or 'none'} of them more than once.",
            "treasure",
            "cards",
            tuple(Point(a, count, b) for (a, b), count in sorted(pairs.items())),
            "shares a card with",
            "grid",
            draw=drawn_by(PICTURES, "pairings_figure"),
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
            FigureData(
                "opening",
                "The first player's opening chances",
                finding,
                "the first hand",
                "chance",
                points,
                percent=True,
                in_words=True,
            )
        )
    return tables


def _twins(position: Position, stock: Unseen | None) -> FigureData:
    """Count the twins. Without a `stock`, only known cards count."""
    points = []
    hands = [card for player in position.players for card in player.hand if card]
    for name in sorted({name for card in (*position.maze.values(), *hands) for name in card.treasures}):
        cells = [str(cell) for cell, card in position.laid if name in card.treasures]
        points += [
            Point(name, len(cells), "in the maze", note=" ".join(cells)),
            Point(name, sum(name in card.treasures for card in hands), "known in a hand"),
            Point(name, sum(name in card.treasures for card in position.gone), "seen to be won"),
        ]
        if stock:
            points.append(Point(name, stock.copies()[name], "unseen"))
    finding = "No deck fits this position, so its unseen cards cannot be counted."
    if stock:
        pool = max(1, len(stock.cards), position.cards_in_play().count(None))
        in_hands = sum(player.hand.count(None) for player in position.players)
        finding = (
            f"Each unseen twin is in the pile with chance {len(position.pile) / pool:.1%}, in a hand with "
            f"{in_hands / pool:.1%}, and otherwise out of the game."
        )
    return FigureData(
        "twins", "Where each treasure's cards are", finding, "treasure", "cards", tuple(points), "place", "grid"
    )


def _next_cards(position: Position, stock: Unseen | None) -> FigureData:
    maze = position.maze
    finder = position.take_finder()
    if stock and stock.treasures is None:
        won = {card: finder.most_taken(card) for card in stock.cards}
        winners = sum(won[card] > 0 for card in stock.cards)
        share = winners / max(1, len(stock.cards))
        finding = f"{winners} of the {len(stock.cards)} unseen cards ({share:.1%}) would win something now."
        points = tuple(Point(str(card), count) for card, count in won.items() if count)
        return FigureData("winning_cards", "Next cards that would win something", finding, "card", "cards won", points)
    shapes, chances = Counter(stock.cards if stock else (card.shape for card in stand_in_deck().cards)), []
    names_in_maze = {name for card in maze.values() for name in card.treasures}
    for name in sorted(names_in_maze & stock.copies().keys() if stock else names_in_maze):
        winning = 0
        for shape, count in shapes.items():
            first, *others = shape.corridors
            winning += count * finder.can_take(Card.of([(first.sides, [name]), *others]))
        if winning:
            note = f"on {plural(stock.copies()[name], 'unseen card')}" if stock else ""
            chances.append(Point(name, winning / shapes.total(), note=note))
    names = ", ".join(str(point.x) for point in chances)
    finding = (
        f"A next card can win something now with: {names}."
        if chances
        else "No single treasure on a next card wins anything now."
    )
    labels = "treasure on the next card", "share of unseen shapes that win with it"
    return FigureData(
        "winning_cards", "Next cards that would win something", finding, *labels, tuple(chances), percent=True
    )


def of_position(position: Position, options: Options) -> list[FigureData]:
    stock = None if misfit(position) else unseen(position)
    return [_twins(position, stock), _next_cards(position, stock)]
