"""Exact Keltis statistics, by counting."""

import itertools
import math
from collections import Counter
from typing import Any

from waystone.games.base.options import Options
from waystone.games.keltis.board import Board
from waystone.games.keltis.cards import COLOURS, COPIES, DECK, VALUES
from waystone.games.keltis.rules import Position
from waystone.games.keltis.stats.sampled import PICTURES
from waystone.support.charts.figures import MOST_IN_WORDS, FigureData, Point, drawn_by

CLOSE = 2  # the widest step between neighbours in a close run


def hypergeometric(pool: int, good: int, drawn: int) -> list[float]:
    """The chance of each number of good cards among those drawn."""
    return [math.comb(good, k) * math.comb(pool - good, drawn - k) / math.comb(pool, drawn) for k in range(drawn + 1)]


def colour_splits(colours: int, each: int, hand: int) -> dict[tuple[int, ...], float]:
    """The chance of each way in which a hand divides into colours, largest first."""
    ways: Counter[tuple[int, ...]] = Counter()
    for counts in itertools.product(range(min(hand, each) + 1), repeat=colours):
        if sum(counts) == hand:
            ways[tuple(sorted(filter(None, counts), reverse=True))] += math.prod(math.comb(each, n) for n in counts)
    return {split: count / ways.total() for split, count in ways.most_common()}


def close_runs(colours: int, values: int, hand: int) -> dict[int, float]:
    """The chance of each length of a hand's longest run in one colour with steps of at most CLOSE."""
    one_colour = Counter({(0, 0, 0, CLOSE + 1): 1})  # by cards, longest run, open run, and distance from its end
    for _ in range(values):
        before, one_colour = one_colour, Counter()
        for (cards, longest, run, distance), ways in before.items():
            one_colour[cards, longest, run, min(distance + 1, CLOSE + 1)] += ways
            for copies in range(1, min(COPIES, hand - cards) + 1):
                longer = copies + (run if distance <= CLOSE else 0)
                one_colour[cards + copies, max(longest, longer), longer, 1] += ways * math.comb(COPIES, copies)
    hands = Counter({(0, 0): 1})
    for _ in range(colours):
        earlier, hands = hands, Counter()
        for ((held, best), so_far), ((cards, longest, *_), ways) in itertools.product(
            earlier.items(), one_colour.items()
        ):
            if held + cards <= hand:
                hands[held + cards, max(best, longest)] += so_far * ways
    total = math.comb(colours * values * COPIES, hand)
    return {best: ways / total for (held, best), ways in sorted(hands.items()) if held == hand}


def _chances(name: str, title: str, finding: str, x_label: str, chances: dict[Any, float]) -> FigureData:
    points = tuple(itertools.starmap(Point, chances.items()))
    return FigureData(
        name, title, finding, x_label, "chance", points, percent=True, in_words=len(points) <= MOST_IN_WORDS
    )


def _mean(chances: dict[int, float]) -> float:
    return sum(value * chance for value, chance in chances.items())


def caveats(equipment: object) -> list[str]:
    return []


def of_deck(equipment: Board) -> list[FigureData]:
    each, hand, aside = VALUES * COPIES, equipment.hand_size, equipment.cards_set_aside(2)
    cards = tuple(Point(card.value, count, str(card.colour)) for card, count in Counter(DECK).items())
    splits = colour_splits(len(COLOURS), each, hand)
    named = {"-".join(map(str, split)): chance for split, chance in splits.items()}
    usual = next(iter(named))
    sizes = sorted({split[0] for split in splits})
    longest = {size: sum(p for split, p in splits.items() if split[0] == size) for size in sizes}
    runs = close_runs(len(COLOURS), VALUES, hand)
    removed = dict(enumerate(hypergeometric(len(DECK), each, aside)[: each + 1]))
    copies = dict(enumerate(hypergeometric(len(DECK), COPIES, len(DECK) - aside)[: COPIES + 1]))
    return [
        FigureData(
            "cards",
            "The deck",
            f"The deck has {COPIES} copies of each of {len(cards)} cards, {len(DECK)} in all.",
            "value",
            "copies",
            cards,
            "colour",
            "grid",
            draw=drawn_by(PICTURES, "deck_figure"),
        ),
        _chances(
            "colour_split",
            "An opening hand's colours",
            f"The commonest split of an opening hand is {usual}: {named[usual]:.1%}.",
            "cards of each colour",
            named,
        ),
        _chances(
            "longest_colour",
            "An opening hand's largest colour",
            f"The largest colour has {_mean(longest):.2f} cards on average, and all of them can be played in one row.",
            "cards in the largest colour",
            longest,
        ),
        _chances(
            "playable_run",
            f"An opening hand's longest run with steps of at most {CLOSE}",
            f"{sum(p for n, p in runs.items() if n >= 3):.1%} of hands hold a close run of three or more cards.",
            "cards in the run",
            runs,
        ),
        _chances(
            "removed_of_a_colour",
            f"Two players: one colour's share of the {aside} removed cards",
            f"With two players a colour loses {_mean(removed):.1f} of its {each} cards on average, "
            f"and 9 or more in {sum(p for n, p in removed.items() if n >= 9):.1%} of games.",
            "cards removed",
            removed,
        ),
        _chances(
            "copies_in_play",
            "Two players: copies of a given card that are in the game",
            f"A given card is missing altogether from {copies[0]:.1%} of two-player games. One copy is in play in "
            f"{copies[1]:.1%}, and both are in {copies[2]:.1%}.",
            "copies",
            copies,
        ),
    ]


def of_position(position: Position, options: Options) -> list[FigureData]:
    unseen, rows = Counter(DECK) - position.known_cards(), position.players[position.mover].rows
    draws = min(options["draws"], len(position.pile))
    fitting, chances = [], []
    for colour in COLOURS:
        values = sorted(
            card.value
            for card in unseen.elements()
            if card.colour == colour and position.fits(rows[colour], card.value)
        )
        fitting.append(Point(str(colour), len(values), note=" ".join(map(str, values))))
        exactly = hypergeometric(unseen.total(), len(values), draws)
        chances += [Point(k, min(1.0, sum(exactly[k:])), str(colour)) for k in range(1, max(draws, 1) + 1)]
    richest = max(fitting, key=lambda point: point.y)
    first = next(point.y for point in chances if point.series == richest.x)
    return [
        FigureData(
            "fitting_cards",
            f"Unseen cards that fit player {position.to_move}'s rows",
            f"Of {unseen.total()} unseen cards, most fit the {richest.x} row: {richest.y}.",
            "row",
            "cards",
            tuple(fitting),
        ),
        FigureData(
            "at_least",
            f"The chance of at least k fitting cards in {draws} face-down draws",
            f"At least one that fits the {richest.x} row as it stands comes with chance {first:.1%}.",
            "k",
            "chance",
            tuple(chances),
            "row",
            "lines",
            percent=True,
        ),
    ]
