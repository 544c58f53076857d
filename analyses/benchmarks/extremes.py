"""Seeded positions at the limits of what a file may hold. The tests use them too."""

import random
from collections.abc import Callable
from typing import Any

import waystone

Table = dict[str, Any]
Cells = list[tuple[int, int]]
COLOURS = ("red", "yellow", "pink", "green", "blue")
SHAPES = ("NESW", "NES", "NE", "NS", "N")


def _ring(count: int, rng: random.Random) -> Cells:
    side = count // 4
    square = [(row, column) for row in range(side + 1) for column in range(side + 1)]
    return [cell for cell in square if 0 in cell or side in cell]


def _block(count: int, rng: random.Random) -> Cells:
    width = rng.randint(2, 10)
    return [divmod(index, width) for index in range(count)]


def _staircase(count: int, rng: random.Random) -> Cells:
    cells = [(0, 0)]
    while len(cells) < count:
        down = rng.random() < 0.5
        cells.append((cells[-1][0] + down, cells[-1][1] + (not down)))
    return cells


def _comb(count: int, rng: random.Random) -> Cells:
    """Half of its cards are leaves, so nearly every take is legal."""
    spine = [(1, column) for column in range(count // 2)]
    return spine + [(2 * (column % 2), column) for column in range(count // 2)]


LAYOUTS: tuple[Callable[[int, random.Random], Cells], ...] = (_ring, _block, _staircase, _comb)


def labyrinth(rng: random.Random) -> Table:
    """Deal up to 64 open cards, six with each treasure: many exits, ten matches a card, a thousand takes."""
    players, to_lay = rng.choice([2, 2, 2, 3, 6]), rng.choice([4, 4, 6, 8, 12, 24])
    to_lay = max(to_lay, 2 * players)
    cells = rng.choice(LAYOUTS)(64 - to_lay, rng)
    names = [f"t{number}" for number in range(22) for _ in range(6)]
    rng.shuffle(names)
    mostly_open = rng.choice([1.0, 1.0, 0.7])
    cards = []
    for _ in range(len(cells) + to_lay):
        shape = SHAPES[0] if rng.random() < mostly_open else rng.choice(SHAPES)
        cards.append(f"{shape}:{'+'.join(sorted({names.pop(), names.pop()}))}")
    laid, rest = dict(zip(cells, cards, strict=False)), cards[len(cells) :]
    rows, columns = (range(max(axis) + 1) for axis in zip(*cells, strict=True))
    return {
        "game": "labyrinth",
        "maze": "\n".join(" ".join(laid.get((row, column), ".") for column in columns) for row in rows),
        "deck": cards,
        "draw_pile": rest[2 * players :],
        "draw_pile_size": to_lay - 2 * players,
        "players": [{"hand": rest[2 * seat : 2 * seat + 2], "won": rng.choice([0, 1000])} for seat in range(players)],
    }


def keltis(rng: random.Random) -> Table:
    """Boards crowded with clovers, deep discard piles, and piles from one card to nearly the whole deck."""
    players, clovers, enters = rng.choice([2, 2, 3, 4]), rng.choice([0.4, 0.7, 1.0]), rng.random() < 0.4
    values = {colour: [value for value in range(11) for _ in range(2)] for colour in COLOURS}
    seats: list[Table] = []
    for seat in range(players):
        opened = COLOURS[: rng.choice([0, 3, 5, 5])]
        rows = {colour: [values[colour].pop(-(seat % 2))] for colour in opened}
        seats.append({"rows": rows} | ({"big": opened[0]} if opened else {}))
    deck = [(colour, value) for colour in COLOURS for value in values[colour]]
    rng.shuffle(deck)
    for table in seats:
        table["hand"] = ["{}{}".format(*deck.pop()) for _ in range(8)]
    discarded = [deck.pop() for _ in range(rng.choice([0, 5, 30, 50]))]
    pile = [f"{colour}{value}" for colour, value in deck[: rng.choice([1, 3, 8, 110])]]

    def tile() -> str:
        return "clover" if rng.random() < clovers else rng.choice(["stone", "+9", "+1"])

    return {
        "game": "keltis",
        "rules": {"bonus_enters": enters},
        "tiles": {colour: {"1": "clover"} | {str(step): tile() for step in range(2, 10)} for colour in COLOURS},
        "discards": {colour: [value for own, value in discarded if own == colour] for colour in COLOURS},
        "draw_pile": pile,
        "draw_pile_size": len(pile),
        "players": seats,
    }


def extreme_position(seed: int) -> waystone.Position:
    """A hard position: Labyrinth for an even seed, and Keltis for an odd one."""
    return waystone.load((labyrinth, keltis)[seed % 2](random.Random(seed)))
