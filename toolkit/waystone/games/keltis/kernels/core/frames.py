"""What the Keltis searches share: a stack of states, and fingerprints."""

from typing import Annotated

from waystone.games.keltis.cards import DECK_SIZE, END, MAX_PLAYERS, MOST_STONES, PATHS, VALUE_BITS
from waystone.games.keltis.kernels.core.layouts import CARD, figures_of
from waystone.games.keltis.kernels.core.state import CARD_DUE, MAX_ACTIONS, OVER, State
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import STIR, fold, scramble, wrapping_add
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct, eight_bytes

MAX_PLIES = 200
MAX_FRAMES = 3 * MAX_PLIES + MAX_PLAYERS * PATHS * END + 2  # three actions a move, and a bonus for every step
CARD_BITS = CARD.width
turn_of = Layout(
    drawn=Bits(7, DECK_SIZE), mover=Bits(2, MAX_PLAYERS - 1), phase=Bits(2, OVER), barred=Bits(3, PATHS)
).packer()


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


@inline
def _mixed(key: int, tag: int, word: int) -> tuple[int, int]:
    return scramble(key ^ word), fold(tag ^ word, STIR)


@helper
def fingerprint(state: State, extra: int, with_discards: bool) -> tuple[int, int]:
    """Key and tag of all that matters for the future, but for points from tiles. Hands count as sets."""
    key = scramble(extra)
    tag = scramble(key)
    for index in range(state.players):
        seat, hand = state.seats[index], 0
        for slot in range(seat.held):
            hand = wrapping_add(hand, scramble(seat.hand[slot]))
        ranges = eight_bytes(seat.low) << VALUE_BITS ^ eight_bytes(seat.high)  # a value needs only half of its byte
        figures = figures_of(min(seat.stones, MOST_STONES), seat.big + 1, eight_bytes(seat.steps))
        for word in (hand, ranges, eight_bytes(seat.last), figures):
            key, tag = _mixed(key, tag, word)
    piles = 0
    for colour in range(PATHS if with_discards else 0):
        for level in range(state.height[colour]):
            piles ^= scramble(level << CARD_BITS | state.discards[colour][level])
    barred = state.barred + 1 if state.phase != CARD_DUE else 0
    for word in (piles, state.stones_gone, turn_of(state.drawn, state.mover, state.phase, barred)):
        key, tag = _mixed(key, tag, word)
    return key, tag
