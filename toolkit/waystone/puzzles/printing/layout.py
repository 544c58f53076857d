"""Sharing blocks of words and diagrams out among pages, so that each page is full. Lengths are in millimetres."""

import math
from collections.abc import Sequence
from typing import NamedTuple

LEAST_SCALE, MOST_SCALE = 0.86, 1.45  # of a diagram's own size, at which its smallest letters have 8 points
GAP, MOST_GAP = 5, 28
MOST_A_PAGE = 8
PAGE_COST = 60**2  # one page more is as bad as so much white space


class Block(NamedTuple):
    """A diagram with words above and below it, and perhaps more beside it."""

    words: float  # the height of those words
    beside: float
    width: float  # these two are the diagram's own
    height: float
    room: float  # the width that the diagram may take

    def scale(self, wanted: float) -> float:
        return min(wanted, self.room / self.width)

    def height_at(self, scale: float) -> float:
        return self.words + max(self.beside, self.height * self.scale(scale))


class Sheet(NamedTuple):
    """One page's blocks."""

    blocks: range
    scale: float
    gap: float


def _height(blocks: Sequence[Block], scale: float) -> float:
    return sum(block.height_at(scale) for block in blocks) + GAP * (len(blocks) - 1)


def _filled(blocks: Sequence[Block], span: range, room: float) -> Sheet:
    """The diagrams grow until the page is full, and then the gaps do. A lone one shrinks as far as it must."""
    own = blocks[span.start : span.stop]
    scales = (percent / 100 for percent in range(round(100 * MOST_SCALE), 9, -1))
    scale = next((scale for scale in scales if _height(own, scale) <= room), LEAST_SCALE)
    most_gap = GAP if span.stop == len(blocks) else MOST_GAP
    return Sheet(span, scale, min(most_gap, GAP + max(0, room - _height(own, scale)) / max(len(own) - 1, 1)))


def paginate(blocks: Sequence[Block], first_room: float, room: float) -> list[Sheet]:
    """The first page has `first_room` left, and may get no block.

    As with the lines of a paragraph (Knuth and Plass), the breaks make the squares of the white space least.
    """

    def waste(span: range, own_room: float) -> float:
        own = blocks[span.start : span.stop]
        if _height(own, LEAST_SCALE) > own_room and (len(span) > 1 or own_room < room):
            return math.inf
        if span.stop == len(blocks):  # the last page may end early
            return PAGE_COST
        return PAGE_COST + max(0, own_room - _height(own, MOST_SCALE)) ** 2

    best: dict[int, tuple[float, list[Sheet]]] = {0: (first_room**2 + PAGE_COST, [Sheet(range(0), 1, GAP)])}
    for end in range(1, len(blocks) + 1):
        spans = [range(start, end) for start in range(max(0, end - MOST_A_PAGE), end)]
        ways = [(best[span.start][0] + waste(span, room), best[span.start][1], span, room) for span in spans]
        if first_room > 0:
            ways.append((waste(range(end), first_room), [], range(end), first_room))
        cost, earlier, span, own_room = min(ways, key=lambda way: way[0])
        best[end] = cost, [*earlier, _filled(blocks, span, own_room)]
    return best[len(blocks)][1]
