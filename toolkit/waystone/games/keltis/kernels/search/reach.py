"""Which cards can still matter in an endgame, and how many of each colour a player can still get to play."""

from waystone.games.keltis.cards import PATHS, VALUES
from waystone.games.keltis.kernels.core.layouts import colour_of, one_step, step_in, value_of
from waystone.games.keltis.kernels.core.state import Seat, State, fits
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Bytes

CANNOT_STALL = -1
DEAD_VALUE = VALUES  # stands for any value that fits nobody's row


@inline
def is_dead(state: State, card: int) -> bool:
    """Whether it fits no row. Rows only narrow, so it never will, and its value no longer matters."""
    fitting = 0
    for index in range(state.players):
        fitting |= fits(state.seats[index], card)
    return fitting == 0


@inline
def kind_of_card(state: State, card: int) -> int:
    """The same for the dead cards of one colour."""
    return card - value_of(card) + DEAD_VALUE if is_dead(state, card) else card


@inline
def _counted(seat: Seat, card: int, rising: int, falling: int) -> tuple[int, int]:
    """Two words with a byte for each colour: the cards that fit its row going up, and going down."""
    change, one = value_of(card) - seat.last[colour_of(card)], one_step(colour_of(card)) * fits(seat, card)
    return rising + one * (change >= 0), falling + one * (change <= 0)


@inline
def _harmless_discard(holder: Seat, seat: Seat) -> int:
    """A card of the hand that does not fit that seat's rows, if there is one."""
    for slot in range(holder.held):
        if not fits(seat, holder.hand[slot]):
            return holder.hand[slot]
    return holder.hand[0]


@inline
def _longest_rows(rising: int, falling: int, turns: int) -> int:
    plays = 0
    for colour in range(PATHS):
        plays += one_step(colour) * min(max(step_in(rising, colour), step_in(falling, colour)), turns)
    return plays


@helper
def plays_against_hurrying(state: State, pile: Bytes, index: int, me: int, turns: int, plies: int) -> int:
    """At most how many cards of each colour a seat plays in its `turns`, in a byte each, if its adversaries hurry.

    An adversary discards one card of its choice, and from then on the card that it has just drawn face down. So the
    rest of its hand is out of reach. A card must be drawn before the turn in which it is played, which rules out the
    pile's last card, and with two players the one before it.
    """
    seat, rising, falling = state.seats[index], 0, 0
    is_duel = state.players == 2 and state.seats[1 - index].held > 0
    for other in range(state.players):
        holder = state.seats[other]
        if other == index or (other != me and index != me):
            for slot in range(holder.held if other == index or turns > 1 else 0):
                rising, falling = _counted(seat, holder.hand[slot], rising, falling)
        elif holder.held and turns > 1:
            rising, falling = _counted(seat, _harmless_discard(holder, seat), rising, falling)
    if turns > 1:
        for place in range(state.drawn, min(state.drawn + plies, state.pile_size - is_duel) - 1):
            rising, falling = _counted(seat, pile[place], rising, falling)
        for colour in range(PATHS):
            deepest = max(state.height[colour] - (turns - 1), 0) if is_duel else 0  # an ally may dig too
            for level in range(deepest, state.height[colour]):
                rising, falling = _counted(seat, state.discards[colour][level], rising, falling)
    return _longest_rows(rising, falling, turns)


@helper
def plays_against_stalling(state: State, pile: Bytes, index: int, most: int) -> int:
    """The same for one of two players, if the other stalls; or CANNOT_STALL, if that may not be kept up for ever.

    Call a card *useful* if it fits the seat's rows, and *harmless* if not. The staller discards only harmless cards.
    It draws face down only to take a useful card away or to end the game, and otherwise it draws a discard. So the
    seat gets a useful card from the pile only if it is on top now, or lies under another useful one.

    The staller is stuck if it has no harmless card, or no discard lies there, or all of both have one colour. Together
    they get fewer only by a useful card: when the seat plays it, or the staller has to pick it up. A card from the pile
    adds as much to their number as to any colour's. So it is enough to count now, with every useful card against it.
    """
    seat, staller = state.seats[index], state.seats[1 - index]
    rising, falling, useful, harmless, lying, by_colour = 0, 0, 0, 0, 0, 0
    for slot in range(staller.held):
        harmless += not fits(seat, staller.hand[slot])
        by_colour += one_step(colour_of(staller.hand[slot])) * (not fits(seat, staller.hand[slot]))
    for colour in range(-1, PATHS):  # the seat's hand, and then each discard pile
        lying += state.height[colour] if colour >= 0 else 0
        for place in range(state.height[colour] if colour >= 0 else seat.held):
            card = state.discards[colour][place] if colour >= 0 else seat.hand[place]
            rising, falling = _counted(seat, card, rising, falling)
            useful += fits(seat, card)
            by_colour += one_step(colour_of(card)) * (not fits(seat, card))
    is_exposed, taken_away = state.mover == index, 0
    for place in range(state.drawn, state.pile_size - 2):
        if is_exposed:
            rising, falling = _counted(seat, pile[place], rising, falling)
        useful += is_exposed and fits(seat, pile[place])
        taken_away += not is_exposed and fits(seat, pile[place])
        is_exposed = fits(seat, pile[place])
    commonest = 0
    for colour in range(PATHS):
        commonest = max(commonest, step_in(by_colour, colour))
    if harmless <= useful + taken_away or lying <= useful or harmless + lying <= useful + commonest:
        return CANNOT_STALL
    return _longest_rows(rising, falling, most)
