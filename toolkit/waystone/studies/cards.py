"""A study's rows by card: those of the opening hand for a game, and the card that was played for a move.

A figure that names such a column gets a row for each card, or for each value of a card's trait.
"""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from waystone.games.base.game import AnyGame
from waystone.games.compiled.columns import Column
from waystone.games.compiled.simulator import ColumnArrays, Fates
from waystone.simulation.rows import columns_of_game
from waystone.simulation.setup import Setup

CARD = "card"
WHERE = {"games": "in the opening hand", "moves": "played"}


def card_columns(game: AnyGame, setups: Iterable[Setup], table: str) -> list[Column]:
    """The card, and those of its traits that are no columns of a move."""
    if not (part := game.card_statistics()):
        return []
    cards = dict.fromkeys(card for it in setups for card in part.catalogue(it.equipment, it.layout()).copies)
    words, taken = {CARD: tuple(cards)}, {column.name for column in columns_of_game(game).move}
    for trait in {trait for card in cards for trait in part.traits(card)} - taken:
        words[trait] = tuple(sorted({str(value) for card in cards for value in part.traits(card)[trait]}))
    return [
        Column("", own, noun=f"{name} {WHERE[table]}", phrase="{}" if name == CARD else "the {}", path=(name,))
        for name, own in words.items()
    ]


def by_card(rows: Any, moves: ColumnArrays | None, fates: Fates | None, setup: Setup, wanted: Collection[str]) -> Any:
    """`rows` are a data frame: of those `moves`, or else of each seat of the games with those `fates`."""
    part = setup.game.card_statistics()
    assert part
    if moves is not None:
        cards, held = np.unique(part.cards_played(moves), return_inverse=True)
    else:
        assert fates
        hands = fates.hands.reshape(len(rows), -1)
        rows, cards, held = rows.iloc[np.nonzero(hands >= 0)[0]], np.array(fates.cards), hands[hands >= 0]
    names = np.array(list(map(part.catalogue(setup.equipment, setup.layout()).name_of, cards.tolist())), object)
    rows = rows.reset_index(drop=True).assign(**{CARD: names[held]})
    for trait in sorted(set(wanted) - {CARD}):
        values = rows[CARD].map({name: part.traits(name)[trait] for name in names})
        rows = rows.assign(**{trait: values}).explode(trait, ignore_index=True)
    return rows
