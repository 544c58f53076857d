"""What one thread of the expectimax works with, and the value of the last draw."""

from typing import Annotated

from waystone.games.compiled.transposition import TranspositionTable, must_stop
from waystone.games.keltis.cards import PATHS, VALUES
from waystone.games.keltis.kernels.average.colours import MAX_HORIZON, ROUGH_FROM, SURE, Colours, key_of
from waystone.games.keltis.kernels.average.figures import Figures, Standing
from waystone.games.keltis.kernels.core.state import MAX_PILE
from waystone.jit.bits import PEPPER, SALT, STIR, fold, scramble
from waystone.jit.declaring import inline
from waystone.jit.structs import Bytes, Ints, Struct

MOST_DRAWS = PATHS * VALUES + 1
MOST_MOVES = 1 << 12
RECENT_SLOTS = 1 << 16


class Option(Struct):
    """A move: one colour's next state, and where the figures then stand."""

    colour: int
    state: int
    standing: int
    ceiling: int
    promise: int  # breaks ties between ceilings
    card: int  # of a first move


class Draw(Struct):
    """A class of draws: one colour's next state."""

    colour: int
    state: int
    weight: int
    ceiling: int
    is_exact: int  # whether the ceiling is its value
    key: int
    tag: int


class Recent(Struct):
    """A value before the last two turns. Those are too many and too cheap for the shared table."""

    key: int
    tag: int
    value: int


class Level(Struct):
    """The search's work with so many turns left."""

    pool: int  # how many cards the draw before them is made from
    salt: int
    before_draw: Annotated[Ints, PATHS]  # the colours' states
    on_turn: Annotated[Ints, PATHS]
    set_aside: Annotated[Ints, PATHS]  # `before_draw`, while stand-ins take the idle colours' places
    worths: Annotated[Ints, PATHS]  # scratch space
    forced_at: int  # the standing's number if a discard would cost a card that is needed, or else -1
    move_count: int
    best: int  # among the moves, or -1 to stop
    draws: Annotated[list[Draw], MOST_DRAWS]
    moves: Annotated[list[Option], MOST_MOVES]


class Prunings(Struct):
    """Counted only in the tests."""

    ceiling: int
    relaxation: int
    star1: int
    table: int
    free_discard: int
    phantom_pass: int
    idle_fails_low: int
    idle_meets: int
    idle_differs: int


class Averaging(Struct):
    cards: Annotated[Ints, PATHS]  # the question: a word of cards for each colour, the figures, and the draws
    figures: int
    drawn: int
    unseen: int
    grain: int  # the unit in which the worth of outs is told
    pile: Annotated[Bytes, MAX_PILE]
    is_stopped: int
    table: TranspositionTable
    relaxed: TranspositionTable  # the relaxed game has its own, or deeper entries would drive it out
    recent: list[Recent]
    pruned: Prunings
    colours: Colours
    graph: Figures
    levels: Annotated[list[Level], MAX_HORIZON + 1]


@inline
def has_failed(search: Averaging) -> bool:
    """Whether time or room has run out. From then on values mean nothing, and none is stored."""
    return search.is_stopped | search.colours.is_full | search.graph.is_full != 0


@inline
def count_node(search: Averaging) -> bool:
    """Whether the search may go on."""
    search.is_stopped |= must_stop(search.table)
    return not has_failed(search)


@inline
def fingerprint(search: Averaging, standing: Standing, states: Ints, salt: int) -> tuple[int, int]:
    key, tag = standing.key ^ salt, standing.figures ^ SALT
    for colour in range(PATHS):
        own = key_of(search.colours, states[colour])
        key, tag = fold(key ^ own, STIR), fold(tag ^ own, PEPPER)
    return scramble(key), tag ^ salt


@inline
def salt_of(search: Averaging, turns: int) -> int:
    return search.levels[turns].salt ^ (search.colours.rung.salt if turns >= ROUGH_FROM else 0)


@inline
def last_draw(standing: Standing, outs: Ints, pool: int) -> int:
    """`pool` times the value before the last draw: the best held card, or what a drawn one adds to that."""
    sure = standing.utility
    for colour in range(PATHS):
        sure = max(sure, standing.after_one[colour] if outs[colour] == SURE else sure)
    total = sure * pool
    for colour in range(PATHS):
        total += outs[colour] * max(standing.after_one[colour] - sure, 0)
    return total
