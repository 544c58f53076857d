"""Sets Labyrinth games up for the kernels, and reads them back."""

import functools
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress, count, islice

import numpy as np

from waystone.games.compiled.columns import Columns
from waystone.games.compiled.compiled_game import SelfPlay
from waystone.games.compiled.simulator import ColumnArrays, CompiledSimulator, Events, Fates, Sampling, Steps
from waystone.games.labyrinth.cards import MAX_CARDS, MAX_HAND, Card, Cell
from waystone.games.labyrinth.deck import Unseen, dressed, misfit, unseen
from waystone.games.labyrinth.kernels.core import packing
from waystone.games.labyrinth.kernels.core.dealing import NO_TREASURE, STOCK, Design
from waystone.games.labyrinth.kernels.core.layouts import cell_of, first_sides, place_of, rotation_of, second_sides
from waystone.games.labyrinth.kernels.core.listing import TOO_MANY, Listing, list_moves
from waystone.games.labyrinth.kernels.core.packing import Packing, cell_at, turned_sides
from waystone.games.labyrinth.kernels.eval.exposure import ANY_TREASURE
from waystone.games.labyrinth.kernels.eval.inference import EVEN
from waystone.games.labyrinth.kernels.play.game_loop import LOOP
from waystone.games.labyrinth.kernels.play.heuristic import Weights
from waystone.games.labyrinth.kernels.play.playing import Playing
from waystone.games.labyrinth.kernels.play.playouts import sample_moves, self_play, watch_given
from waystone.games.labyrinth.kernels.play.rows import LAID_CARD, Ending
from waystone.games.labyrinth.kernels.play.steps import STEPS
from waystone.games.labyrinth.rules import Box, Move, Position
from waystone.jit import machine_code
from waystone.jit.bits import numbers_in, word_of

MOVES_WATCHED = 2  # of each opponent; a card is seldom kept for longer


def _in_order(position: Position) -> Position:
    """Hands sorted and turned one way, because how a file writes them must not change any result."""

    def ordered(cards: tuple[Card | None, ...]) -> tuple[Card | None, ...]:
        return (*sorted(card.face for card in cards if card), *(card for card in cards if card is None))

    players = (replace(p, hand=ordered(p.hand), seen=tuple(card.face for card in p.seen)) for p in position.players)
    return replace(position, players=tuple(players))


@functools.lru_cache(4 * MAX_CARDS)
def _placements(card: Card, corner: Cell) -> Callable[[int], Move]:
    """A card's move without a take, by its place. The same ones come up game after game."""
    return functools.cache(lambda place: Move(card.rotations[rotation_of(place)], cell_at(corner, cell_of(place))))


@functools.lru_cache(4096)
def _design(card: Card, is_bare: bool) -> tuple[int, list[int], tuple[str, ...], tuple[int, ...]]:
    """Its rotations, their sides, two treasures or blanks, and their corridors. A bare shape gets any two."""
    card = dressed(card, "a", "b") if is_bare else card
    found = [(name, way) for way, corridor in enumerate(card.corridors) for name in corridor.treasures]
    names, ways = zip(*[*found, ("", 0), ("", 0)][:2], strict=True)
    return len(card.rotations), (turned_sides(card) * 4)[:4], names, ways


class LabyrinthSimulator(CompiledSimulator[Position, Move]):
    loop = LOOP
    in_progress = ("state", "dealer", "hidden", "beliefs")
    ending = Ending

    def __init__(self, start: Position, stock: Unseen, new_deal: bool = False) -> None:
        """With `new_deal`, all of the start's cards are dealt afresh, the maze's too."""
        self.start, self.struct = _in_order(start), Playing()
        self.scores, self.head_start = start.score_range(), start.head_start
        self.packing, self.loose = Packing(self.start), stock.treasures is not None
        state, dealer = self.struct.state, self.struct.dealer
        self.packing.fill(state)
        cards = [None if new_deal else card for card in self.packing.cards]
        self.designs = {number: card for number, card in enumerate(cards) if card} | dict(enumerate(stock.cards, STOCK))
        numbers: dict[str, int] = defaultdict(count().__next__)
        designs = []
        for index, card in self.designs.items():
            rotations, sides, names, ways = _design(card, self.loose and index >= STOCK)
            designs.append((rotations, sides, [numbers[name] if name else NO_TREASURE for name in names], ways))
        for name, column in zip(Design.dtype.names or (), zip(*designs, strict=True), strict=False):
            dealer.record["designs"][name][list(self.designs)] = column
        loose = [numbers[name] for name in stock.treasures or () if None in cards]
        dealer.loose_size, dealer.loose[: len(loose)] = len(loose), loose
        held = Counter(name for card in cards[len(start.laid) :] if card for name in card.treasures)
        hidden = held + stock.copies()
        dealer.hidden[: len(numbers)] = [hidden[name] for name in numbers]
        self.names = list(numbers)
        dealer.names, dealer.stock_size = len(numbers), len(stock.cards)
        dealer.cards, dealer.laid, dealer.held = (
            len(cards),
            len(start.laid),
            len(cards) - len(start.laid) - len(start.pile),
        )
        dealer.unknown = word_of(number for number, card in enumerate(cards) if card is None)
        dealer.cells, dealer.hands, dealer.won, dealer.mover = state.maze.cell, state.hands, state.won, state.mover
        self.struct.pile_size = len(start.pile)
        self.struct.first_beliefs.weights[:] = EVEN

    def dealt(self) -> Position:
        dealer, start = self.struct.dealer, self.start
        cards = []
        for design, treasures in zip(
            dealer.design_of[: dealer.cards].tolist(), dealer.treasures.tolist(), strict=False
        ):
            card = self.designs[design]
            cards.append(
                dressed(card, *(self.names[name] for name in treasures)) if self.loose and design >= STOCK else card
            )
        rest = iter(cards)
        laid = tuple(
            (cell, next(rest).rotations[turn]) for cell, turn in zip(start.maze, dealer.rotations, strict=False)
        )
        players = tuple(replace(player, hand=tuple(islice(rest, len(player.hand)))) for player in start.players)
        position = replace(start, laid=laid, players=players, pile=tuple(rest))
        self.packing = Packing(position)
        return position

    def set_belief(self, seat: int, weights: dict[str, int]) -> None:
        for number, name in enumerate(self.names):
            self.struct.first_beliefs.weights[seat, number & ANY_TREASURE] = weights.get(name, EVEN)

    def encode(self, move: Move) -> list[int]:
        return list(self.packing.pack_move(self.struct.state, move))

    def logged_moves(self, log: list[int]) -> list[Move]:
        """A card is laid once, and its cell stays on record when it is taken."""
        return self.packing.unpack_moves(zip(log[::2], log[1::2], strict=True), self.struct.state.maze.cell.tolist())

    def _listed(self, position: Position) -> tuple[list[Move], list[list[int]]] | None:
        """The legal moves, and the same in the kernels' numbers. None if they are too many for the kernel."""
        state, listing, moves, encodings = self.struct.state, self.listing, list[Move](), list[list[int]]()
        for face in position.faces_in_hand():
            number, card = self.packing.number_in_hand(int(state.hands[state.mover]), face)
            found = list_moves(listing, state.maze, number, card.rotations.index(face))
            if found == TOO_MANY:
                return None
            places, takes = listing.places[:found].tolist(), listing.takes[:found].tolist()
            own, unpacked = list(map(_placements(card, self.packing.corner), places)), dict[int, tuple[Cell, ...]]()
            for index in compress(range(found), takes):
                if takes[index] not in unpacked:
                    unpacked[takes[index]] = self.packing.unpack_take(takes[index], state.maze.cell.tolist())
                own[index] = Move(own[index].card, own[index].cell, unpacked[takes[index]])
            moves += own
            own_card = place_of(number, 0, 0)
            encodings += ([place | own_card, take] for place, take in zip(places, takes, strict=True))
        return moves, encodings

    def legal_moves(self, position: Position) -> list[Move]:
        listed = self._listed(position)
        return listed[0] if listed else position.listed_by_the_rules()

    def encoded_candidates(self) -> tuple[Sequence[Move], list[list[int]]]:
        self.listing = Listing()
        return self._listed(self.start) or super().encoded_candidates()

    def _card_text(self, code: int) -> str:
        sides, *treasures, first, second = (LAID_CARD.reader(name)(code) for name in LAID_CARD.fields)
        held = [
            (self.names[name], way) for name, way in zip(treasures, (first, second), strict=True) if name != NO_TREASURE
        ]
        corridors = enumerate(filter(None, (first_sides(sides), second_sides(sides))))
        return str(Card.of((numbers_in(own), [name for name, at in held if at == way]) for way, own in corridors))

    def move_table(self) -> ColumnArrays:
        table, corner = super().move_table(), self.packing.corner
        codes, index = np.unique(table["card"], return_inverse=True)
        cards = np.array([self._card_text(code) for code in codes.tolist()], str)[index]
        return table | {"card": cards, "row": table["row"] + corner.row, "column": table["column"] + corner.column}

    def fates(self) -> Fates:
        """The events are by card: whether it was `taken`, and if so after how long a `wait` in the maze."""
        rows, count, first = self.struct.fate_rows, self.struct.dealer.cards, len(self.start.laid)
        codes, faces = np.unique(rows["faces"][:, :count], return_inverse=True)
        cards, faces = [self._card_text(code) for code in codes.tolist()], faces.reshape(len(rows), count)
        hands = np.full((len(rows), len(self.start.players), MAX_HAND), -1)
        for seat, player in enumerate(self.start.players):
            hands[:, seat, : len(player.hand)] = faces[:, first : first + len(player.hand)]
            first += len(player.hand)
        laid_in, taken_in = rows["laid_in"][:, :count], rows["taken_in"][:, :count]
        games, taken = np.indices(faces.shape)[0], taken_in > 0
        events = {
            "taken": Events(cards, games.ravel(), faces.ravel(), taken.ravel()),
            "wait": Events(cards, games[taken], faces[taken], (taken_in - laid_in)[taken]),
        }
        return Fates(cards, hands, events)

    def keep_rows(self, games: int, with_moves: bool) -> None:
        super().keep_rows(games, with_moves)
        self.listing = Listing()

    def weights_of(self, policy: str, place: int) -> Weights:
        return self.struct.heuristic[place]


def load() -> None:
    machine_code.load(*packing.KERNELS, *LOOP.kernels, list_moves)


def load_self_play() -> SelfPlay:
    machine_code.load(self_play)
    return self_play


def load_sampling() -> Sampling:
    machine_code.load(sample_moves, watch_given)
    return sample_moves


def load_steps() -> Steps:
    machine_code.load(*STEPS.kernels)
    return STEPS


def columns() -> Columns:
    return LOOP.columns


def new_games(equipment: Box, layout: Position) -> LabyrinthSimulator:
    return LabyrinthSimulator(layout, Unseen(tuple(sorted(card.face for card in equipment.deck.cards))), new_deal=True)


def _watched(before: Position, move: Move, belief: dict[str, int]) -> dict[str, int]:
    """The weight of each treasure on the card that the mover kept, from those before the move."""
    known = before.holding(move.card)
    if misfit(known):
        return {}
    table = LabyrinthSimulator(known, unseen(known)).seat([None] * len(known.players), 0)
    table.set_belief(known.mover, belief)
    table.match.watches, table.struct.given[:] = True, table.encode(move)
    machine_code.load(watch_given)
    watch_given(table.struct)
    weights = table.struct.beliefs.weights[known.mover].tolist()
    return {name: weights[number & ANY_TREASURE] for number, name in enumerate(table.names)}


def games_from(
    position: Position, past: Sequence[tuple[Position, Move]] = (), afresh: None = None
) -> LabyrinthSimulator:
    simulator = LabyrinthSimulator(position, unseen(position))
    for seat in {before.mover for before, _ in past} - {position.mover}:
        belief: dict[str, int] = {}
        for before, move in [(before, move) for before, move in past if before.mover == seat][-MOVES_WATCHED:]:
            belief = _watched(before, move, belief)
        simulator.set_belief(seat, belief)
    return simulator
