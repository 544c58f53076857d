"""Records that are one game: a copy, or the same game as it stood earlier."""

import json
from collections import defaultdict
from collections.abc import Sequence

from waystone.games.base.position import Move, Record
from waystone.positions.replay import replayed, without_got
from waystone.reviews.judging.measurement import table_anywhere


def _is_same_move(one: Move, other: Move) -> bool:
    """One of two records may leave a drawn card unnamed."""
    return without_got(one) == without_got(other) and (one.got == other.got or None in (one.got, other.got))


def without_copies(records: Sequence[Record]) -> tuple[list[Record], list[str]]:
    """The longest record of each game, in their order; and a sentence on each of the others."""
    moves = [[move for _, move in replayed(record)[0]] for record in records]

    def claim(number: int) -> tuple[int, bool, int]:
        """Among equals, one that has been reviewed counts, and then the one that is not named like a copy."""
        notes = records[number].start.notes
        return -len(moves[number]), not notes.review, len(notes.source)

    by_start, originals = defaultdict[str, list[int]](list), dict[int, int]()
    for number in sorted(range(len(records)), key=claim):
        others = by_start[json.dumps(table_anywhere(records[number].start), sort_keys=True)]
        original = next((it for it in others if all(map(_is_same_move, moves[number], moves[it]))), None)
        if original is None:
            others.append(number)
        else:
            originals[number] = original
    sources = [record.start.notes.source for record in records]
    copies = [f"{sources[copy]}: it is the same game as {sources[original]}." for copy, original in originals.items()]
    return [record for number, record in enumerate(records) if number not in originals], copies
