"""Plans on average for Keltis: what may be drawn, and driving the expectimax kernels."""

import functools
import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from waystone.games.base.position import with_item, without
from waystone.games.compiled.averager import REAL, Averager, Rung, Stopped
from waystone.games.compiled.expectimax import LOWER, UPPER
from waystone.games.compiled.transposition import share_table
from waystone.games.keltis.cards import COLOURS, DECK, VALUES, Card, Row, direction
from waystone.games.keltis.engines.goals import list_goals
from waystone.games.keltis.kernels.average import colours, figures, questions
from waystone.games.keltis.kernels.average.bounds import RELAXED_UP_TO
from waystone.games.keltis.kernels.average.colours import MAX_HORIZON
from waystone.games.keltis.kernels.average.node import RECENT_SLOTS, Averaging, Recent
from waystone.games.keltis.kernels.average.rows import EITHER, EMPTY, FALLING, RISING, cards_of
from waystone.games.keltis.kernels.core.layouts import (
    PLAY,
    STEP_BITS,
    UNKNOWN,
    card_set,
    figures_of,
    kind_of,
    operand_of,
)
from waystone.games.keltis.kernels.core.packing import fill_state
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.words import colour_name
from waystone.jit import machine_code
from waystone.support.limits.clock import Clock
from waystone.support.messages.language import _, any_of, pgettext
from waystone.support.messages.layout import range_text

FIRST_ROOM, MOST_ROOM = 1 << 12, 1 << 21  # for colour states, and for standings; powers of two
GROWTH = 8
BYTES_A_ROOM = 600  # for one of each
GRAINS = 256  # to a point
_WHOLE_DECK = Counter(DECK)


def load() -> None:
    machine_code.load(questions.value_after_move)


def with_known_deck(position: Position) -> tuple[Position | None, list[str]]:
    return position, []


def with_random_deck(position: Position, rng: random.Random) -> Position:
    return position


def unseen_cards(position: Position) -> Counter[Card]:
    return _WHOLE_DECK - position.known_cards()


def ceiling(position: Position, turns: int) -> int:
    score = position.scores()[position.mover]
    return int(list_goals(position, turns, score)[1].max(initial=score))


def family(card: Card) -> str:
    return str(card.colour)


def cards_in_words(cards: Sequence[Card]) -> str:
    """Name the cards, as in: red 0 to 4 or 7; blue 9."""
    parts = []
    for colour, own in itertools.groupby(sorted(cards), lambda card: card.colour):
        runs = itertools.groupby(enumerate(card.value for card in own), lambda item: item[1] - item[0])
        spans = ([value for _, value in run] for _, run in runs)
        values = (it for span in spans for it in ([range_text((span[0], span[-1]), "d")] if len(span) > 2 else span))
        parts.append(f"{colour_name(colour)} {any_of(values)}")
    return "; ".join(parts)


def hopes_in_words(position: Position, cards: Sequence[Card]) -> str:
    return _("a {colours} card that fits", colours=any_of(dict.fromkeys(colour_name(card.colour) for card in cards)))


def reply_in_words(drawn: Card, move: Move) -> str:
    words = str(replace(move, draw=None))
    return words.replace(str(drawn), pgettext("the drawn card, within a move", "it")) if move.card == drawn else words


@functools.lru_cache(1 << 14)
def _colour_word(end: Row, must_rise: bool, held: tuple[int, ...], unseen: tuple[int, ...]) -> int:
    """`end` is the row's first and last value."""
    way = RISING if must_rise else EMPTY if not end else (EITHER, RISING, FALLING)[direction(end)]
    last = end[-1] if end else 0
    fitting = range(last if way == RISING else 0, last + 1 if way == FALLING else VALUES)
    return cards_of(
        way, last, card_set({it: held.count(it) for it in fitting}), card_set({it: unseen[it] for it in fitting})
    )


def _figures_word(position: Position, ender: int = -1) -> int:
    player = position.players[position.turn]
    steps = sum(step << STEP_BITS * colour for colour, step in enumerate(player.figures))
    return figures_of(ender + 1, 0 if player.big is None else player.big + 1, steps)


def _figures_after(position: Position, move: Move) -> int:
    if not move.played:
        return _figures_word(position)
    after, steps = position.advance(move)
    return _figures_word(after, steps[-1].colour if move.draw is None else -1)


class KeltisAverager(Averager[Position, Move]):
    max_turns, shares_work, ladder_turns, growth = MAX_HORIZON, True, RELAXED_UP_TO, 8
    ladder = (
        *(Rung(LOWER, 11, 0.5, width=2), Rung(UPPER, 11, 2)),
        *(Rung(LOWER, 4, 0.15, width=2), Rung(UPPER, 4, 1)),
        *(Rung(LOWER, 3, 0.03, width=2), Rung(UPPER, 3, 0.3)),
        *(Rung(LOWER, 2, 0, width=4), Rung(UPPER, 2, 0.03)),
    )

    def __init__(self, position: Position, target: int | None, clock: Clock) -> None:
        first = Averaging()
        fill_state(first.graph.start, first.pile, position, solo=True)
        first.colours.hand_size = sum(map(bool, position.players[position.turn].hand))
        self.pile_size = len(position.pile)
        super().__init__(first, first.graph.utility, position.scores()[position.turn], target, clock, clock.memory // 2)
        self._relaxed = share_table([thread.relaxed for thread in self.group.searches], clock.memory // 8)
        self.most_room = min(MOST_ROOM, 3 * clock.memory // 8 // len(self.group.searches) // BYTES_A_ROOM)
        for thread in self.group.searches:
            thread.recent = Recent.array(RECENT_SLOTS)
            thread.grain = self.point // GRAINS
            self._make_room(thread, FIRST_ROOM, FIRST_ROOM)

    def _make_room(self, thread: Averaging, states: int, standings: int) -> None:
        """Empty the thread's own stores. What the table knows stays true, since its keys do not depend on them."""
        own, graph = thread.colours, thread.graph
        own.room, own.state_count, own.edge_count, own.is_full = states, colours.FIRST_BUILT, 0, 0
        own.states, own.known = colours.ColourState.array(states), colours.Known.array(colours.KNOWN_A_STATE * states)
        own.edges = np.zeros(colours.EDGES_A_STATE * states, np.int64)
        graph.room, graph.count, graph.edge_count, graph.is_full = standings, 0, 0, 0
        graph.standings = figures.Standing.array(standings)
        graph.edges = np.zeros(figures.EDGES_A_STANDING * standings, np.int64)
        graph.slots = np.zeros(figures.SLOTS_A_STANDING * standings, np.int64)

    def _ask(self, thread: Averaging, question: Callable[[], Any]) -> Any:
        """If the stores fill up, it is asked again with larger ones, and at last with the largest emptied."""
        own, graph, was_empty = thread.colours, thread.graph, False
        while True:
            thread.is_stopped = 0
            answer = question()
            is_full = own.is_full or graph.is_full
            if not is_full and not thread.is_stopped:
                return answer
            rooms = [it.room * GROWTH if it.is_full else it.room for it in (own, graph)]
            rooms = [min(room, max(FIRST_ROOM, 1 << self.most_room.bit_length() - 1)) for room in rooms]
            is_hopeless = was_empty and rooms == [own.room, graph.room]
            if is_full:
                self._make_room(thread, *rooms)
            if thread.is_stopped or is_hopeless:
                raise Stopped
            was_empty = True

    def _set(self, thread: Averaging, position: Position, move: Move | None = None, rung: Rung = REAL) -> None:
        """The position, or the one after the move but before its draw."""
        player, unseen = position.players[position.turn], unseen_cards(position)
        hand, rows = without(player.hand, move.card) if move else player.hand, player.rows
        if move and move.played:
            rows = with_item(rows, move.card.colour, (*rows[move.card.colour], move.card.value))
        thread.cards[:] = [
            _colour_word(
                row[:1] + row[-1:],
                position.rows == "rising",
                tuple(sorted(card.value for card in hand if card and card.colour == colour)),
                tuple(unseen[colour, value] for value in range(VALUES)),  # type: ignore[index]
            )
            for colour, row in zip(COLOURS, rows, strict=True)
        ]
        thread.figures = _figures_after(position, move) if move else _figures_word(position)
        thread.drawn, thread.unseen = self.pile_size - len(position.pile), unseen.total()
        own = thread.colours.rung
        own.side, own.bucket, own.width, own.slack = rung.side, rung.bucket, rung.width, int(rung.slack * GRAINS)
        own.salt = hash(rung)

    @staticmethod
    def _dead_card(position: Position) -> int:
        player = position.players[position.turn]
        dead = (card for card in filter(None, player.hand) if not position.fits(player.rows[card.colour], card.value))
        return next((card.number for card in dead), UNKNOWN)

    def worth_trying(self, position: Position, moves: Iterable[Move]) -> list[Move]:
        thread = self.group.searches[0]
        self._set(thread, position)
        self._ask(thread, lambda: questions.list_first_moves(thread, 1, self._dead_card(position)))
        level = thread.record["levels"][1]
        actions = {
            (operand_of(it), kind_of(it) == PLAY) for it in level["moves"]["card"][: level["move_count"]].tolist()
        }
        return [move for move in moves if (move.card.number, move.played) in actions]

    def bound(self, thread: Averaging, position: Position, move: Move, turns: int) -> int:
        self._set(thread, position, move)
        return self._ask(thread, lambda: questions.bound_after_move(thread, turns - 1))

    def value(
        self, thread: Averaging, position: Position, move: Move, turns: int, alpha: int, rung: Rung = REAL
    ) -> int:
        self._set(thread, position, move, rung)
        return self._ask(thread, lambda: questions.value_after_move(thread, turns - 1, alpha))

    def best_move(self, thread: Averaging, position: Position, turns: int, rung: Rung = REAL) -> tuple[Move, int]:
        self._set(thread, position, rung=rung)
        value = self._ask(thread, lambda: questions.best_first_move(thread, turns, self._dead_card(position)))
        level = thread.record["levels"][turns]
        best = level["moves"][level["best"]]
        card, word = Card.numbered(operand_of(int(best["card"]))), thread.graph.standings[best["standing"]]["figures"]
        if kind_of(int(best["card"])) != PLAY:
            return Move(card, False, draw="pile"), value
        return next(
            move for move in position.ways_out(card) if move.played and _figures_after(position, move) == word
        ), value

    def distribution(
        self, thread: Averaging, position: Position, move: Move, turns: int, rung: Rung = REAL
    ) -> dict[int, float]:
        def question() -> questions.Outcomes:
            outcomes = questions.Outcomes()
            outcomes.reached = questions.Reached.array(turns * questions.SLOTS)
            questions.outcomes_after_move(thread, outcomes, turns - 1)
            return outcomes

        self._set(thread, position, move, rung)
        return self._distribution(self._ask(thread, question))


def averager(position: Position, target: int | None, clock: Clock) -> KeltisAverager:
    return KeltisAverager(position, target, clock)
