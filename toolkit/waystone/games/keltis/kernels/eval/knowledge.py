"""What the player to move knows in Keltis, worked out once for all of their moves."""

from typing import Annotated

from waystone.games.keltis.cards import CLOVER, COPIES, END, PATHS, STONE
from waystone.games.keltis.kernels.core.layouts import CARD_SET_BITS, card_of, colour_of, with_copy
from waystone.games.keltis.kernels.core.state import COLOUR_SLOTS, State, lead_of, score, steps_to_the_end
from waystone.jit.bits import has, members, size
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes, Ints, Struct

ALL_CARDS = (1 << CARD_SET_BITS) - 1
FADING = 0.75  # of a tile's worth, for each step that it lies further off
MOVES_A_CARD, MOVES_A_STEP = 1.15, 2.08  # about as many pass for each face-down card, and each step towards the end


class Way(Struct):
    """A path's tiles before the move."""

    own_step: int
    stones: int  # sets of steps
    clovers: int
    points_up_to: Annotated[Ints, END + 1]
    rival_stones: float  # by their nearness to the rival's figure
    rival_clovers: float
    rival_points: float


class Knowledge(Struct):
    """What the mover knows. But for `held`, it is the same after each of their moves."""

    me: int
    rival: int
    held: Annotated[Ints, COLOUR_SLOTS]  # card sets, by colour
    unseen: Annotated[Ints, PATHS]
    rival_holds: Annotated[Ints, PATHS]  # discards that the rival was seen to pick up
    ways: Annotated[list[Way], PATHS]
    best_other: int  # score
    turns: float  # a guess at how many the mover has left
    pile_turns: float  # the same, if the pile ends the game
    supply: float  # the chance of drawing a given unseen card in them
    stones: int
    big_is_free: int


@inline
def _fields_with(tiles: Bytes, kind: int) -> int:
    """A set of steps."""
    fields = 0
    for step in range(1, END + 1):
        fields |= (tiles[step] == kind) << step
    return fields


@inline
def nearness(fields: int, step: int) -> float:
    """How near the fields beyond a step are, added up: 1 for the next one, and less for each further one."""
    total = 0.0
    for ahead in range(END):
        total += has(fields >> step + 1, ahead) * FADING**ahead
    return total


@helper
def _survey_way(way: Way, tiles: Bytes, own_step: int, rival_step: int) -> None:
    way.own_step = own_step
    way.stones, way.clovers = _fields_with(tiles, STONE), _fields_with(tiles, CLOVER)
    way.rival_stones, way.rival_clovers = nearness(way.stones, rival_step), nearness(way.clovers, rival_step)
    way.rival_points = 0.0
    for step in range(1, END + 1):
        way.points_up_to[step] = way.points_up_to[step - 1] + max(tiles[step], 0)
    for step in range(END, rival_step, -1):
        way.rival_points = FADING * way.rival_points + max(tiles[step], 0)


@inline
def note_hand(knowledge: Knowledge, state: State) -> None:
    seat = state.seats[knowledge.me]
    for colour in range(COLOUR_SLOTS):
        knowledge.held[colour] = 0
    for slot in range(seat.held):
        card = seat.hand[slot]
        knowledge.held[colour_of(card)] = with_copy(knowledge.held[colour_of(card)], card)


@inline
def _with_copies(cards: int, more: int) -> int:
    for copy in members(more):
        cards = with_copy(cards, card_of(0, copy // COPIES))
    return cards


@helper
def find_out(knowledge: Knowledge, state: State, face_up: Ints, shown: Ints) -> None:
    """`shown` has the card sets that each seat was seen to pick up."""
    me = state.mover
    knowledge.me, knowledge.rival = me, me + 1 if me + 1 < state.players else 0
    note_hand(knowledge, state)
    unseen = 0
    for colour in range(PATHS):
        seen = _with_copies(face_up[colour], knowledge.held[colour])
        for other in range(state.players):
            seen = _with_copies(seen, shown[other * PATHS + colour] if other != me else 0)
        knowledge.unseen[colour] = ~seen & ALL_CARDS
        knowledge.rival_holds[colour] = shown[knowledge.rival * PATHS + colour]
        unseen += size(knowledge.unseen[colour])
        own_step, rival_step = state.seats[me].steps[colour], state.seats[knowledge.rival].steps[colour]
        _survey_way(knowledge.ways[colour], state.tiles[colour], own_step, rival_step)
    pile, seat = state.pile_size - state.drawn, state.seats[me]
    knowledge.best_other = score(state, seat) - lead_of(state, me)
    knowledge.pile_turns = pile / state.players
    knowledge.turns = min(MOVES_A_CARD * pile, 2 + MOVES_A_STEP * steps_to_the_end(state)) / state.players
    knowledge.supply = min(knowledge.turns, knowledge.pile_turns) / max(unseen, 1)
    knowledge.stones, knowledge.big_is_free = seat.stones, seat.big < 0
