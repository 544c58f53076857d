"""Board files: which fields are dark, and the tiles that are dealt onto them."""

import itertools
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from waystone.games.base.parts import Shown
from waystone.games.base.position import Record
from waystone.games.keltis.cards import CLOVER, COLOURS, DECK, END, NO_TILE, STONE, Tile, tile_name
from waystone.games.keltis.house_rules import Rules
from waystone.games.keltis.notation import parse_colour, parse_tile
from waystone.games.keltis.rules import Player, Position
from waystone.support.declaring.checking import Check
from waystone.support.files.fields import open_fields, whole_number
from waystone.support.files.formats.documents import read_document
from waystone.support.files.reading import FilePath
from waystone.support.messages.errors import InputError, one_of
from waystone.support.messages.language import N_
from waystone.support.messages.words import plural

STAND_IN_BOARD = N_("The Keltis board is a stand-in: which fields are dark is waystone's own choice.")


@dataclass(frozen=True)
class Board(Rules):
    """Each path's steps that get a tile, the end stone among them; the mix of tiles; and the house rules."""

    fields: tuple[tuple[int, ...], ...] = (
        (2, 4, 6, 7, 9),
        (3, 5, 6, 8, 9),
        (2, 4, 5, 7, 9),
        (3, 4, 6, 8, 9),
        (2, 5, 7, 8, 9),
    )
    tiles: tuple[Tile, ...] = (CLOVER,) * 9 + (STONE,) * 9 + (1, 1, 2, 2, 2, 3, 3)


def read_board(source: Any) -> Board:
    """A board from a file's path or from the table that such a file holds. What it leaves out stays as usual."""
    Check("board", FilePath | Mapping[str, Any])(source)
    inline = isinstance(source, Mapping)
    data = source if inline else read_document(source)
    top = open_fields(data, ["game", "fields", "tiles", "info"], "the board" if inline else str(source))
    top.get("game", lambda name: one_of("a board's game", name, ["keltis"]), "")
    board = Board()
    if "fields" in top:
        dark = top.table("fields", parse_colour)
        paths = [dark.items(colour, lambda step: whole_number(step, 1, END), END) for colour in COLOURS]
        for colour, steps in zip(COLOURS, paths, strict=True):
            if len(set(steps)) < len(steps):
                dark.complain(colour, "a step is listed twice. Keep one.")
        board = replace(board, fields=tuple(tuple(sorted({*steps, END})) for steps in paths))
    if "tiles" in top:
        mix = top.table("tiles", parse_tile)
        counts = {tile: mix.number(tile, 0, len(COLOURS) * END) for tile in sorted(mix.values)}
        board = replace(board, tiles=tuple(tile for tile, count in counts.items() for _ in range(count)))
    places = sum(map(len, board.fields))
    if places != len(board.tiles) and not top.problems.found:
        top.complain("tiles", f"{len(board.tiles)} tiles do not fill {places} dark fields and end stones. Match them.")
    top.problems.raise_any()
    return board


def shown_in(records: Sequence[Record]) -> Shown:
    """A field is dark if any game starts with a tile on it. Of each kind there are as many as one game has shown."""
    fields, mix = [{END} for _ in COLOURS], Counter[Tile]()
    for start in (record.start for record in records):
        assert isinstance(start, Position)
        mix |= Counter(tile for path in start.tiles for tile in path if tile)
        for steps, path in zip(fields, start.tiles, strict=True):
            steps.update(step for step, tile in enumerate(path) if tile)
    if not mix:
        raise InputError.at(records[0].start.notes.source, "tiles", "there are none, so the board is not shown.")
    places, printed = sum(map(len, fields)), len(Board().tiles)
    notes = [f"The games show {places} dark fields and end stones, and the printed board has {printed}."]
    if places < printed:
        notes.append(f"Still missing: {plural(printed - places, 'field')}, perhaps of stones that were taken.")
    elif places > printed:
        notes.append("The games may be from different boards, or a tile may be mistyped.")
    if mix.total() != places:
        notes.append(f"They show {plural(mix.total(), 'tile')} for those, so the mix is fitted to the printed one.")
        spare = itertools.chain((Counter(Board().tiles) - mix).elements(), itertools.cycle(Board().tiles))
        usual_first = [*(mix & Counter(Board().tiles)).elements(), *(mix - Counter(Board().tiles)).elements()]
        mix = Counter(itertools.islice(itertools.chain(usual_first, spare), places))
    table = {"fields": {str(colour): sorted(steps - {END}) for colour, steps in zip(COLOURS, fields, strict=True)}}
    tiles = {tile_name(tile): count for tile, count in sorted(mix.items())}
    return Shown({**table, "tiles": tiles}, places, max(printed - places, 0), notes)


def deal(equipment: Board, players: int, rng: random.Random) -> Position:
    equipment.require_seats(players)
    if cause := equipment.lack_of_a_pile(players):
        raise InputError(f"set_aside: {cause}", field="rules")
    tiles, cards = rng.sample(equipment.tiles, len(equipment.tiles)), rng.sample(DECK, len(DECK))
    paths = tuple(
        tuple(tiles.pop() if step in dark else NO_TILE for step in range(END + 1)) for dark in equipment.fields
    )
    seats = tuple(Player(tuple(sorted(cards.pop() for _ in range(equipment.hand_size)))) for _ in range(players))
    pile = cards[equipment.cards_set_aside(players) :]
    return Position(players=seats, pile=tuple(pile), tiles=paths, **equipment.house_rules)


def varied(equipment: Board, rng: random.Random) -> Board:
    """Mostly the same tiles on other fields, and now and then another number and mix of them."""
    if rng.random() < 0.6:
        counts, tiles = [len(steps) - 1 for steps in equipment.fields], equipment.tiles
    else:
        counts = [rng.randint(1, 6) for _ in COLOURS]
        shares = [rng.uniform(0.2, 1), rng.uniform(0.2, 1), 0.15, 0.2, 0.15, 0.03]
        tiles = tuple(rng.choices([CLOVER, STONE, 1, 2, 3, 5], shares, k=sum(counts) + len(COLOURS)))
    fields = tuple((*sorted(rng.sample(range(1, END), count)), END) for count in counts)
    return replace(equipment, fields=fields, tiles=tiles, bonus_enters=equipment.bonus_enters or rng.random() < 0.2)
