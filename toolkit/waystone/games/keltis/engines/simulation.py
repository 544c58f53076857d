"""Sets Keltis games up for the kernels, and reads them back."""

import functools
import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from waystone.games.compiled.columns import Columns
from waystone.games.compiled.compiled_game import SelfPlay
from waystone.games.compiled.simulator import CompiledSimulator, Events, Fates, Sampling, Steps
from waystone.games.keltis.board import Board
from waystone.games.keltis.cards import COLOURS, COPIES, DECK, END, NO_TILE, PATHS, VALUES, Card
from waystone.games.keltis.engines.inference import CARDS, beliefs
from waystone.games.keltis.kernels.core.layouts import UNKNOWN, card_of, card_set
from waystone.games.keltis.kernels.core.packing import fill_state, pack_move, row_index, row_steps, unpack_moves
from waystone.games.keltis.kernels.play.game_loop import LOOP
from waystone.games.keltis.kernels.play.heuristic import Weights
from waystone.games.keltis.kernels.play.playing import SURE, Playing
from waystone.games.keltis.kernels.play.playouts import sample_moves, self_play
from waystone.games.keltis.kernels.play.rows import Ending
from waystone.games.keltis.kernels.play.steps import STEPS
from waystone.games.keltis.rules import Move, Player, Position
from waystone.jit import machine_code

_NUMBERS = np.array([card.number for card in CARDS])


@functools.lru_cache(1 << 12)
def _set_of(values: tuple[int, ...]) -> int:
    return card_set(Counter(values))


class KeltisSimulator(CompiledSimulator[Position, Move]):
    loop = LOOP
    in_progress = ("now",)
    ending = Ending

    def __init__(self, start: Position, board: Board | None = None) -> None:
        """With `board`, tiles are dealt afresh for each game."""
        self.start, self.struct = start, Playing()
        self.scores, self.head_start = start.score_range(), start.head_start
        deal = self.struct.start
        fill_state(deal.state, deal.pile, start)
        for seat, player in zip(deal.state.seats, start.players, strict=False):
            seat.hand[: len(player.hand)].sort()  # the order in a file must not change any result
        deal.rows[: len(start.players), :PATHS] = [list(map(row_index, player.rows)) for player in start.players]
        self.struct.next_row[:, :VALUES] = row_steps(start.rows == "rising")
        deal.face_up[:PATHS] = [
            _set_of(sum((player.rows[colour] for player in start.players), discards))
            for colour, discards in enumerate(start.discards)
        ]
        for seat, player in enumerate(start.players):
            for colour in {card.colour for card in player.seen}:
                values = tuple(card.value for card in player.seen if card.colour == colour)
                deal.shown[seat * PATHS + colour] = _set_of(values)
        self.struct.expert.face_down[:], self.struct.beliefs[:] = UNKNOWN, SURE
        known = start.known_cards()
        pool = np.repeat(_NUMBERS, [max(COPIES - known.get(card, 0), 0) for card in CARDS])
        deal.pool_size, deal.pool[: len(pool)] = len(pool), pool
        if board:
            fields = [card_of(colour, step) for colour, steps in enumerate(board.fields) for step in steps]
            self.struct.field_count, self.struct.fields[: len(fields)] = len(fields), fields
            deal.tiles[: len(fields)], deal.state.tiles[:] = board.tiles, NO_TILE
            self.struct.has_figures_out = any(any(player.figures) for player in start.players)

    def dealt(self) -> Position:
        now = self.struct.now
        players = tuple(
            replace(player, hand=tuple(map(Card.numbered, seat.hand[: len(player.hand)].tolist())))
            for player, seat in zip(self.start.players, now.state.seats, strict=False)
        )
        pile = tuple(map(Card.numbered, now.pile[: len(self.start.pile)].tolist()))
        return replace(self.start, players=players, pile=pile, tiles=tuple(map(tuple, now.state.tiles.tolist())))

    def encode(self, move: Move) -> list[int]:
        return pack_move(move)

    def logged_moves(self, log: list[int]) -> list[Move]:
        return unpack_moves(log)

    def weights_of(self, policy: str, place: int) -> Weights:
        return self.struct.contexts[place].weights

    def fates(self) -> Fates:
        """The events are by field: whether a figure of a seat `reached` it, and whether a `stone` on it was won."""
        rows, players, cards = self.struct.fate_rows, len(self.start.players), sorted(set(DECK))
        hands = rows["hands"][:, :players]
        hands = np.where(hands < 0, -1, np.searchsorted([card.number for card in cards], hands))
        fields = list(itertools.product(COLOURS, range(END + 1)))
        seats = (rows["steps"][:, :players, :, None] >= np.arange(END + 1)).reshape(len(rows), players, len(fields))
        game, _seat, field = np.indices(seats.shape).reshape(3, -1)
        gone, left = (rows[name][:, None] >> np.arange(len(fields)) & 1 for name in ("stones_gone", "stones_left"))
        stones = np.nonzero(gone | left)
        events = {
            "reached": Events(fields, game, field, seats.ravel()),
            "stone": Events(fields, stones[0], stones[1], gone[stones]),
        }
        return Fates(list(map(str, cards)), hands, events)


def load() -> None:
    machine_code.load(*LOOP.kernels)


def load_self_play() -> SelfPlay:
    machine_code.load(self_play)
    return self_play


def load_sampling() -> Sampling:
    machine_code.load(sample_moves)
    return sample_moves


def load_steps() -> Steps:
    machine_code.load(*STEPS.kernels)
    return STEPS


def columns() -> Columns:
    return LOOP.columns


def new_games(equipment: Board, layout: Position) -> KeltisSimulator:
    seats = tuple(Player((None,) * len(player.hand)) for player in layout.players)
    return KeltisSimulator(replace(layout, players=seats, pile=(None,) * len(layout.pile)), equipment)


def games_from(
    position: Position, past: Sequence[tuple[Position, Move]] = (), afresh: Board | None = None
) -> KeltisSimulator:
    simulator = KeltisSimulator(position, afresh)
    for seat, player in enumerate(position.players):
        if None in player.hand:
            chances = np.ceil(SURE * np.array(beliefs(position, past, seat)))
            simulator.struct.beliefs[seat, _NUMBERS] = np.minimum(np.maximum(chances, 1), SURE)
    return simulator
