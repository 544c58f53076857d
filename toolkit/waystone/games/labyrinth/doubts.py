"""What a Labyrinth position may hold, but a real game would not."""

import re
from collections import Counter
from collections.abc import Iterator

from waystone.games.labyrinth.cards import PRINTED_CARDS
from waystone.games.labyrinth.rules import Position


def _one_letter_apart(a: str, b: str) -> bool:
    """By a letter that is changed, added or dropped, or by two that are swapped."""
    if abs(len(a) - len(b)) > 1 or a == b:
        return False
    at = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[at:], b[at:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or a[1::-1] + a[2:] == b


def _is_slip_for(name: str, other: str) -> bool:
    """Single characters, and numbered names such as t1 and t2, differ by one sign on purpose."""
    if min(len(name), len(other)) == 1 or re.sub(r"\d", "", name) == re.sub(r"\d", "", other):
        return False
    return _one_letter_apart(name, other)


def _likely_typos(position: Position) -> Iterator[str]:
    copies = Counter(name for card in position.known_cards() for name in card.treasures)
    in_deck = {name for card in position.deck.cards for name in card.treasures} if position.deck else set()
    suspects, named = [name for name, count in copies.items() if count == 1 and name not in in_deck], set()
    for name in sorted(suspects, key=lambda name: (-len(name), name)):
        near = next((other for other in copies if _is_slip_for(name, other)), None)
        if near and name not in named:
            named.add(near)
            yield f"the treasure {name} appears once and is one letter from {near}. Is it misspelt?"


def doubts(position: Position) -> list[str]:
    found = list(_likely_typos(position))
    in_play, won = len(position.cards_in_play()), sum(position.scores())
    deck_size = len(position.deck.cards) if position.deck else PRINTED_CARDS
    if in_play + won > deck_size:
        found.append(
            f"the maze, hands and pile hold {in_play} cards and {won} are won, but the deck has only {deck_size}. "
            "Check draw_pile_size and `won`."
        )
    return found
