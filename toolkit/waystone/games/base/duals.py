"""What the games' sentences on differing solutions share."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from waystone.games.base.position import Card
from waystone.support.messages.language import _, all_of

Solutions = Sequence[Counter[Any]]  # each by its parts


def interchangeable(
    cards: Iterable[Card], solutions: Solutions, renamed: Callable[[Any, dict[Card, Card]], Any]
) -> list[list[Card]]:
    """The groups of cards of which any two can be swapped in any solution, to give a solution again.

    `renamed` gives a part with its card swapped. Two cards whose swap never makes another solution are no group.
    """
    known = {frozenset(solution.items()) for solution in solutions}

    def can_swap(one: Card, other: Card) -> bool:
        swap, makes_another = {one: other, other: one}, False
        for own in known:
            swapped = frozenset((renamed(part, swap), count) for part, count in own)
            if swapped not in known:
                return False
            makes_another |= swapped != own
        return makes_another

    groups: list[list[Card]] = []
    for card in cards:
        if group := next((group for group in groups if can_swap(group[0], card)), None):
            group.append(card)
        else:
            groups.append([card])
    return [group for group in groups if len(group) > 1]


def swap_sentences(groups: Iterable[Iterable[object]]) -> list[str]:
    return [_("{cards} are interchangeable.", cards=all_of(group)) for group in groups]
