"""What the player to move knows in Labyrinth, worked out once for all of their moves."""

from typing import Annotated

from waystone.games.labyrinth.cards import MAX_HAND, MAX_TREASURES
from waystone.games.labyrinth.kernels.core.dealing import Dealer, count_hand
from waystone.games.labyrinth.kernels.core.state import State, lead_of, next_mover
from waystone.games.labyrinth.kernels.eval.exposure import ANY_TREASURE
from waystone.games.labyrinth.kernels.eval.inference import Beliefs
from waystone.jit.bits import members, size
from waystone.jit.declaring import inline
from waystone.jit.structs import Floats, Ints, Struct

BYTE, HALF_WORD = 8, 32
USUAL_BYTES = 4  # of a set of treasures: few decks have more than 32
COPY_CASES = 4


class Knowledge(Struct):
    """What the mover knows, which is the same after each of their moves."""

    players: int
    lead: int  # before the move
    lead_on_rival: int
    lead_on_average: float
    moves_left: int  # after the move, by all
    own_moves_left: int
    rival_cards: int
    copies: Annotated[Ints, MAX_TREASURES]  # unseen; in the high half of the word, weighted by the belief on the rival
    sums: Annotated[Ints, USUAL_BYTES, 1 << BYTE]  # of `copies`, for each byte of a set of treasures
    by_copies: Annotated[Ints, COPY_CASES]  # the treasures with no unseen copy, with one, and so on
    scarcity: Annotated[Floats, 2 * MAX_HAND]  # how each treasure in a hand that missed raises the next one's odds
    per_copy: float  # the chance that a treasure on an unseen card is one given copy
    per_weight: float  # the same for the rival's kept card


@inline
def _count_unseen(knowledge: Knowledge, dealer: Dealer, hidden: Ints, weights: Ints) -> None:
    for name in range(MAX_TREASURES):
        knowledge.copies[name] = 0
    copies, weight = 0, 0
    for name in range(dealer.names):
        weighted = hidden[name] * weights[name & ANY_TREASURE]
        knowledge.copies[name & ANY_TREASURE] += weighted << HALF_WORD | hidden[name]
        copies, weight = copies + hidden[name], weight + weighted
    for name in range(min(dealer.names, BYTE * USUAL_BYTES)):
        sums, bit, own = knowledge.sums[name // BYTE], 1 << name % BYTE, knowledge.copies[name]
        for lower_bits in range(bit):
            sums[bit + lower_bits] = sums[lower_bits] + own
    for case in range(COPY_CASES):
        knowledge.by_copies[case] = 0
    for name in range(min(dealer.names, MAX_TREASURES)):
        knowledge.by_copies[min(knowledge.copies[name] & (1 << HALF_WORD) - 1, COPY_CASES - 1)] |= 1 << name
    for slot in range(2 * MAX_HAND):
        knowledge.scarcity[slot] = copies / max(copies - slot, 1)
    knowledge.per_copy, knowledge.per_weight = 1 / max(copies, 1), 1 / max(weight, 1)


@inline
def find_out(knowledge: Knowledge, state: State, dealer: Dealer, hidden: Ints, beliefs: Beliefs, pile: int) -> None:
    me, players = state.mover, state.players
    rival, held, won = next_mover(state, me), 0, 0
    for seat in range(players):
        held, won = held + size(state.hands[seat]), won + state.won[seat]
    knowledge.players, knowledge.lead = players, lead_of(state, me)
    knowledge.lead_on_rival = state.won[me] - state.won[rival]
    knowledge.lead_on_average = state.won[me] - (won - state.won[me]) / max(players - 1, 1)
    knowledge.moves_left = held + pile - 1
    knowledge.own_moves_left = size(state.hands[me]) - 1 + (pile + players - 1) // players
    knowledge.rival_cards = size(state.hands[rival]) if rival != me else 0
    count_hand(dealer, hidden, state.hands[me], -1)
    _count_unseen(knowledge, dealer, hidden, beliefs.weights[rival])
    count_hand(dealer, hidden, state.hands[me], 1)


@inline
def odds_of(knowledge: Knowledge, treasures: int) -> tuple[float, float]:
    """The chance that a treasure on a fresh card is among them, and one on the rival's kept card."""
    total = 0
    for byte in range(USUAL_BYTES):  # a loop over the members would end unpredictably, which costs far more
        total += knowledge.sums[byte][treasures >> BYTE * byte & (1 << BYTE) - 1]
    for name in members(treasures & -1 << BYTE * USUAL_BYTES):
        total += knowledge.copies[name]
    return (total & (1 << HALF_WORD) - 1) * knowledge.per_copy, (total >> HALF_WORD) * knowledge.per_weight


@inline
def rival_holds(knowledge: Knowledge, treasures: int) -> float:
    """The chance that the rival's hand has one of them."""
    fresh, kept = odds_of(knowledge, treasures)
    misses = 1.0
    for slot in range(2 * knowledge.rival_cards):
        misses *= max(0.0, 1 - (kept if slot < 2 else fresh) * knowledge.scarcity[slot])
    return 1 - misses
