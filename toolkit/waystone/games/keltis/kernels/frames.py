"""What the Keltis searches share: a stack of states, and fingerprints."""

from typing import Annotated

from waystone.games.keltis.kernels.state import MAX_ACTIONS, State
from waystone.jit.bits import fold, scramble, wrapping_add
from waystone.jit.compiling import helper
from waystone.jit.structs import Ints, Struct, eight_bytes

MAX_PLIES = 200
MAX_FRAMES = 3 * MAX_PLIES + 4 * 45 + 2  # three actions a move, and a bonus for each step of each player


class Frame(Struct):
    action: int  # the one being tried
    actions: Annotated[Ints, MAX_ACTIONS]
    ranks: Annotated[Ints, MAX_ACTIONS]
    state: State


@helper
def best_next(frame: Frame, index: int, count: int) -> int:
    """Swap the highest-ranked of the untried actions to `index`, and take it in hand."""
    actions, ranks, top = frame.actions, frame.ranks, index
    for other in range(index + 1, count):
        if ranks[other] > ranks[top]:
            top = other
    actions[index], actions[top] = actions[top], actions[index]
    ranks[index], ranks[top] = ranks[top], ranks[index]
    frame.action = actions[index]
    return frame.action


@helper
def fingerprint(state: State, extra: int, with_discards: bool) -> tuple[int, int]:
    """Key and tag of all that matters for the future, but for points from tiles. Hands count as sets."""
    key = scramble(extra)
    tag = scramble(key)
    for index in range(state.players):
        seat, hand = state.seats[index], 0
        for slot in range(seat.held):
            hand = wrapping_add(hand, scramble(seat.hand[slot]))
        rows = eight_bytes(seat.low) << 4 ^ eight_bytes(seat.high) ^ (seat.big + 1) << 40 ^ min(seat.stones, 5) << 48
        for word in (hand, rows, eight_bytes(seat.last), eight_bytes(seat.steps)):
            key, tag = scramble(key ^ word), fold(tag ^ word, 0x2D358DCCAA6C78A5)
    piles = 0
    for colour in range(5 if with_discards else 0):
        for level in range(state.height[colour]):
            piles ^= scramble(level << 8 | state.discards[colour][level])
    barred = state.barred + 1 if state.phase else 0
    for word in (piles, state.stones_gone, ((state.drawn << 2 | state.mover) << 2 | state.phase) << 3 | barred):
        key, tag = scramble(key ^ word), fold(tag ^ word, 0x2D358DCCAA6C78A5)
    return key, tag
