"""How many cards a player can still win, at most, found without looking at the maze's layout."""

from typing import Annotated

from waystone.games.labyrinth.cards import MAX_CARDS, MAX_PLAYERS
from waystone.games.labyrinth.kernels.core.state import MAX_DRAWS, State, pass_card, unpass_card
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import PEPPER, SALT, STIR, fold, members, size
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct

MEMO_SLOTS = 1 << 13
LONGEST_ORDERING = 14  # moves; beyond this, trying the orders of the cards costs more than it saves


situation_of = Layout(
    drawn=Bits(8, MAX_DRAWS), left=Bits(4, LONGEST_ORDERING), mover=Bits(3, MAX_PLAYERS), seat=Bits(3, MAX_PLAYERS)
).packer()
ANSWER = Layout(situation=Bits(18), most=Bits(8, MAX_CARDS))
answer_of = ANSWER.packer()
situation_in, most_in = map(ANSWER.reader, ANSWER.fields)


class Known(Struct):
    """A remembered answer of `_most_by_order`. It fills one cache line."""

    cards: int
    answer: int
    hands: Annotated[Ints, MAX_PLAYERS]


class Bounds(Struct):
    me: int
    wanted: Annotated[Ints, MAX_DRAWS]  # by cards drawn: the partners of the cards that are still in the pile
    memo: Annotated[list[Known], MEMO_SLOTS]


@helper
def _most_by_order(bounds: Bounds, state: State, seat: int, cards: int, left: int) -> int:
    """The most that `seat` wins in `left` moves from a maze of `cards`, if every partner could be taken.

    A card is won only by a partner that is laid later, so this plays the game of which card to lay, alone.
    The others take nothing, which leaves `seat` the most. They do choose their cards against `seat`, as any
    card can be laid wherever there is an exit. But `me` cannot choose against two opponents at once, so with
    three or more players me's cards come in the order that suits `seat`.
    """
    maze, mover = state.maze, state.mover
    hand = state.hands[mover] & state.known
    if left <= 0 or not hand:
        return 0
    if left == 1:
        most = 0
        for card in members(hand if mover == seat else 0):
            most = max(most, size(maze.partners[card] & cards))
        return most
    wanted = bounds.wanted[state.drawn] if left <= LONGEST_ORDERING else 0
    for card in members(state.hands[seat]):
        wanted |= maze.partners[card]
    if left > LONGEST_ORDERING:
        for other in range(state.players):
            cards |= state.hands[other]
        for index in range(state.drawn, state.drawn + left - 1):
            cards |= state.pile[index]
            for card in members(state.pile[index]):
                wanted |= maze.partners[card]
        return size(cards & wanted)
    cards &= wanted
    situation = situation_of(state.drawn, left, mover, seat)
    mixed = fold(cards ^ SALT, situation ^ PEPPER)
    for other in range(state.players):
        mixed = fold(mixed ^ state.hands[other], STIR)
    entry = bounds.memo[mixed & (MEMO_SLOTS - 1)]
    differs = entry.cards ^ cards | situation_in(entry.answer) ^ situation
    for other in range(state.players):
        differs |= entry.hands[other] ^ state.hands[other]
    if not differs:
        return most_in(entry.answer)
    maze.effort += 1
    hinders = mover != seat and (seat == bounds.me or state.players == 2)
    best = MAX_CARDS if hinders else 0
    for card in members(hand):
        taken = maze.partners[card] & cards if mover == seat else 0
        pass_card(state, card)
        total = size(taken) + _most_by_order(bounds, state, seat, cards ^ taken | 1 << card, left - 1)
        unpass_card(state, card, mover)
        best = min(best, total) if hinders else max(best, total)
    entry.cards, entry.answer = cards, answer_of(situation, best)
    for other in range(state.players):
        entry.hands[other] = state.hands[other]
    return best


@inline
def most_cards_winnable(bounds: Bounds, state: State, seat: int, cards: int, left: int) -> int:
    """Under `max_take` a partner that is left may be won later, so the order of the cards is played without it."""
    return min(_most_by_order(bounds, state, seat, cards, left), max(left, 0) * state.maze.max_take)
