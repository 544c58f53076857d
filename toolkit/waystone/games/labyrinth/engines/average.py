"""Plans on average for Labyrinth: what may be drawn, and driving the expectimax kernels."""

import itertools
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from waystone.games.base.position import updated
from waystone.games.compiled.averager import REAL, Averager, Rung, Stopped
from waystone.games.compiled.expectimax import LOWER
from waystone.games.labyrinth.cards import MAX_CARDS, Card
from waystone.games.labyrinth.deck import PROFILE, STAND_IN_DECK, dressed, stand_in_deck, unseen
from waystone.games.labyrinth.kernels.average import questions
from waystone.games.labyrinth.kernels.average.bounds import RELAXED_UP_TO
from waystone.games.labyrinth.kernels.average.node import MAX_HORIZON, Averaging
from waystone.games.labyrinth.kernels.core import packing
from waystone.games.labyrinth.kernels.core.packing import Packing
from waystone.games.labyrinth.rules import Deck, Move, Position
from waystone.games.labyrinth.words import treasure_name
from waystone.jit import machine_code
from waystone.jit.bits import word_of
from waystone.support.limits.clock import Clock
from waystone.support.messages.errors import InputError
from waystone.support.messages.language import _, any_of
from waystone.support.messages.notes import STAND_IN, Note
from waystone.support.messages.words import listing

MOST_TREASURES_NAMED = 4


def load() -> None:
    machine_code.load(*packing.KERNELS, questions.value_after_move)


def _strangers(position: Position, deck: Deck) -> Counter[Card]:
    return Counter(card.face for card in position.known_cards()) - Counter(card.face for card in deck.cards)


def with_known_deck(position: Position) -> tuple[Position | None, list[str]]:
    if position.deck and (strangers := _strangers(position, position.deck)):
        cause = f"it has no card, or no further copy, for {listing(strangers)}."
        raise InputError.at(position.notes.source, "deck", cause, "Check the cards, or leave the deck out.")
    if position.deck:
        return position, []
    if _strangers(position, stand_in_deck()):
        return None, [Note(STAND_IN, _(PROFILE))]
    note = _("No deck is given, so the stand-in deck is used.") + " " + _(STAND_IN_DECK)
    return replace(position, deck=stand_in_deck()), [Note(STAND_IN, note)]


def with_random_deck(position: Position, rng: random.Random) -> Position:
    """The shapes and treasures that are left, paired at random. A deck that the position has is ignored."""
    stock, known = unseen(replace(position, deck=None)), position.known_cards()
    names, cards = list(stock.treasures or ()), list[Card]()
    for shape in rng.sample(stock.cards, len(stock.cards))[: max(0, MAX_CARDS - len(known))]:
        if len(set(names)) > 1:
            # A treasure with half of the copies that are left must go now, or it would be left to pair with itself.
            ((commonest, copies),) = Counter(names).most_common(1)
            first = commonest if 2 * copies >= len(names) else rng.choice(names)
            second = rng.choice([name for name in names if name != first])
            names.remove(first)
            names.remove(second)
            cards.append(dressed(shape, first, second))
    return replace(position, deck=Deck((*known, *cards)))


def unseen_cards(position: Position) -> Counter[Card]:
    return Counter(unseen(position).cards)


def ceiling(position: Position, turns: int) -> int:
    """Every card in the maze, and every one that is laid before the last."""
    return position.scores()[position.mover] + min(len(position.laid) + turns - 1, turns * position.take_limit)


def family(card: Card) -> str:
    return ""


def cards_in_words(cards: Sequence[Card]) -> str:
    return any_of(cards)


def hopes_in_words(position: Position, cards: Sequence[Card]) -> str:
    """The treasures of which every card helps, if there are any."""
    others = {name for card in unseen_cards(position).keys() - set(cards) for name in card.treasures}
    names = [*dict.fromkeys(name for card in cards for name in sorted(card.treasures - others))]
    return (
        _("a card with the {treasures}", treasures=any_of(map(treasure_name, names[:MOST_TREASURES_NAMED])))
        if names
        else str(cards[0])
    )


def reply_in_words(drawn: Card, move: Move) -> str:
    return _("lay it as {move}", move=move) if move.card.face == drawn.face else str(move)


class LabyrinthAverager(Averager[Position, Move]):
    max_turns, shares_work, ladder_turns, growth = MAX_HORIZON, False, RELAXED_UP_TO, 200
    ladder = Rung(LOWER, width=2), Rung(LOWER, width=5)

    def __init__(self, position: Position, target: int | None, clock: Clock) -> None:
        first = Averaging()
        super().__init__(first, first.utility, position.scores()[position.turn], target, clock, 0)
        self.blank = first.state.clone()
        self.packed: dict[int, tuple[Position, Packing]] = {}  # what each thread's struct holds
        self.salts = itertools.count(1)

    def _set(self, thread: Averaging, position: Position, rung: Rung) -> Packing:
        """The kernels see the mover alone, with the unseen cards as a longer pile."""
        thread.is_stopped, thread.width = 0, rung.width
        if self.packed.get(id(thread), [None])[0] is position:
            return self.packed[id(thread)][1]
        player, draws = position.players[position.turn], position.pile[:MAX_HORIZON]
        named, pool = tuple(filter(None, draws)), unseen(position).cards
        seats = (updated(player, hand=tuple(filter(None, player.hand))),)
        head_start = (position.head_start_of(position.turn),)
        own = Packing(updated(position, players=seats, turn=0, pile=named + pool, head_start=head_start))
        thread.state.copy_from(self.blank)
        own.fill(thread.state)
        numbers = iter(thread.state.pile.tolist())
        thread.state.pile[:] = 0
        thread.state.pile[: len(draws)] = [next(numbers) if card else 0 for card in draws]
        thread.is_unknown[:] = [card is None and bool(pool) for card in draws] + [0] * (MAX_HORIZON - len(draws))
        thread.unseen = word_of(range(len(own.cards) - len(pool), len(own.cards)))
        thread.exposure.treasures[:] = thread.state.maze.twins[:, 0] | thread.state.maze.twins[:, 1]
        thread.salt = hash((next(self.salts),))
        self.packed[id(thread)] = position, own
        return own

    @staticmethod
    def _checked(thread: Averaging, answer: Any) -> Any:
        if thread.is_stopped:
            raise Stopped
        return answer

    def _pack(self, thread: Averaging, position: Position, move: Move, rung: Rung = REAL) -> tuple[int, int]:
        return self._set(thread, position, rung).pack_move(thread.state, move)

    def bound(self, thread: Averaging, position: Position, move: Move, turns: int) -> int:
        return self._checked(thread, questions.bound_after_move(thread, *self._pack(thread, position, move), turns - 1))

    def value(
        self, thread: Averaging, position: Position, move: Move, turns: int, alpha: int, rung: Rung = REAL
    ) -> int:
        place, taken = self._pack(thread, position, move, rung)
        return self._checked(thread, questions.value_after_move(thread, place, taken, turns - 1, alpha))

    def best_move(self, thread: Averaging, position: Position, turns: int, rung: Rung = REAL) -> tuple[Move, int]:
        own = self._set(thread, position, rung)
        value, picker = self._checked(thread, questions.best_first_move(thread, turns)), thread.pickers[turns]
        return own.unpack_moves([(picker.place, picker.taken)], thread.state.maze.cell.tolist())[0], value

    def distribution(
        self, thread: Averaging, position: Position, move: Move, turns: int, rung: Rung = REAL
    ) -> dict[int, float]:
        outcomes = questions.Outcomes()
        questions.outcomes_after_move(thread, outcomes, *self._pack(thread, position, move, rung), turns - 1)
        return self._checked(thread, self._distribution(outcomes))


def averager(position: Position, target: int | None, clock: Clock) -> LabyrinthAverager:
    return LabyrinthAverager(position, target, clock)
