"""One colour's cards as a small automaton, whose states are merged if they behave alike (bisimulation).

A colour never affects another's cards, so the search keeps one state for each. A state *on turn* has an edge for each
play that is worth making, and a state *before the draw* has one for each card that may come. Both have `rest`: what
the state becomes if that turn, or that draw, is of another colour.

Values soon stop mattering. With two turns left, "holds red7, and nine unseen cards would follow it" is the same as
"holds blue2, and nine would follow". So a state's key is a hash of where its edges lead, and equal keys share one
state (hash consing). That merges whole classes of draws, and makes a draw dead if it changes nothing.

A state is built from a word of cards: see `rows.py`.

In the ladder's games, an opened row's draws are grouped into *buckets* of neighbouring values. The upper game draws a
bucket's nearest card, and the lower game its farthest. To hold the nearer of two cards and leave the farther unseen is
never worse, as long as it need not be discarded. So the upper game has no hand limit, and in the lower game a forced
discard also costs the colour its outs.
"""

from typing import Annotated

from waystone.games.compiled.expectimax import EXACT, LOWER, UPPER
from waystone.games.keltis.cards import COPIES, VALUES
from waystone.games.keltis.kernels.average.rows import (
    COUNTED,
    EITHER,
    EMPTY,
    FALLING,
    FIRST_COPIES,
    RISING,
    after_discard,
    after_draw,
    after_play,
    cards_of,
    chain_of,
    fits,
    from_value,
    held_of,
    highest,
    holding,
    last_of,
    lowest,
    outs_along_chain,
    unseen_of,
    way_of,
    without_outs,
)
from waystone.games.keltis.kernels.core.layouts import UNKNOWN, colour_of, value_of, values_between
from waystone.jit.bit_fields import Bits, Layout
from waystone.jit.bits import bit_length, has, members, scramble, size, wrapping_add
from waystone.jit.declaring import CHECKED, helper, inline
from waystone.jit.structs import Ints, Struct

MAX_HORIZON = 14  # turns
MERGED_UP_TO = 4  # turns left. Above that, states seldom merge, and are built only when the search comes to them.
ROUGH_FROM = 3  # turns left. With fewer, the ladder's games are the real one.
EDGE = Layout(state=Bits(32), weight=Bits(8))
edge_of = EDGE.packer()
state_at, weight_of = map(EDGE.reader, EDGE.fields)

# Before the last draw, a state is just its number of *outs*: the cards that would fit. So these need no building.
SURE = COPIES * VALUES + 1  # a held card fits
FIRST_BUILT = SURE + 1
MOST_EDGES = 2 * VALUES
ON_TURN, BEFORE_DRAW = range(2)


class ColourState(Struct):
    key: int
    cards: int
    chain: int  # the most held cards that can be played one after another
    outs: int  # unseen cards that fit
    live: int  # held cards that may yet be needed
    rest: int  # -1 until the state is built
    first: int  # its edges: the plays or draws, then the discards
    discards: int
    end: int
    after_play: int  # with two turns left: the state after the best play, or -1
    promise: int  # only orders the moves
    as_count: int  # before a draw: the states that stand in for an idle colour, or 0 until they are built
    without_outs: int


class Known(Struct):
    key: int
    state: int


class Merges(Struct):
    """Counted only in the tests."""

    enough_cards: int
    dead_draw: int
    like_draws: int
    nearest_play: int
    farthest_discard: int
    bucket: int


class Rung(Struct):
    """The real game, or one of the ladder's. In an upper one, no card takes room in the hand."""

    side: int  # EXACT, UPPER or LOWER
    bucket: int  # values
    width: int  # a lower game may try only so many moves on a turn; 0 is all
    slack: int  # in grains: colours are idle if their outs are worth no more
    salt: int


class Colours(Struct):
    hand_size: int
    rung: Rung  # the game in hand
    is_full: int  # then no state can be trusted
    state_count: int = FIRST_BUILT
    edge_count: int
    room: int  # for states
    pruned: Merges
    named: Annotated[Ints, MAX_HORIZON + 1]  # by the turns left after a draw: its card, or UNKNOWN
    named_colours: Annotated[Ints, MAX_HORIZON + 1]  # a set: those of the named cards from then on
    salts: Annotated[Ints, MAX_HORIZON + 1]  # a hash of those turns and of the named cards from then on
    scratch: Annotated[Ints, 2 * MAX_HORIZON + 2, MOST_EDGES]
    states: list[ColourState]
    edges: Ints  # EDGES_A_STATE for each
    known: list[Known]  # KNOWN_A_STATE for each. Losing an entry only costs time.


EDGES_A_STATE, KNOWN_A_STATE = 6, 4


@helper
def plays_worth_trying(colours: Colours, cards: int) -> int:
    """A card set. In each direction the nearest card is best: after it, all that would fit after another still does."""
    way, last, held = way_of(cards), last_of(cards), held_of(cards) & FIRST_COPIES
    if way == EMPTY:
        return held
    if way == COUNTED:
        return held & 1
    nearest = held & values_between(last, last)
    if not nearest:
        nearest = lowest(held & from_value(last)) | highest(held & values_between(0, last))
    colours.pruned.nearest_play += CHECKED * (nearest != held)
    return nearest


@helper
def discards_worth_trying(colours: Colours, cards: int) -> int:
    """A card set. Once a row has its direction, a nearer card can do all that the farthest can, so that one goes."""
    way, held = way_of(cards), held_of(cards) & FIRST_COPIES
    farthest = highest(held) if way == RISING else lowest(held) if way == FALLING else held
    colours.pruned.farthest_discard += CHECKED * (farthest != held)
    return farthest


@inline
def _room_taken(colours: Colours, cards: int) -> int:
    """In the hand."""
    return 0 if way_of(cards) == COUNTED or colours.rung.side == UPPER else size(held_of(cards))


@inline
def _add_edge(edges: Ints, count: int, first: int, state: int, weight: int) -> int:
    """Gives the new count. An edge from `first` on that leads to the same state gets the weight instead."""
    for index in range(first, count):
        if state_at(edges[index]) == state:
            edges[index] += weight
            return count
    edges[count] = edge_of(state, weight)
    return count + 1


@helper
def _list_turn(colours: Colours, cards: int, colour: int, turns: int, edges: Ints) -> tuple[int, int, int]:
    """The state's `rest`, its number of plays, and its number of edges."""
    count = 0
    for copy in members(plays_worth_trying(colours, cards)):
        count = _add_edge(
            edges, count, 0, before_draw(colours, after_play(cards, copy // COPIES), colour, turns - 1), 0
        )
    if turns == 2:  # more outs are better, and a hand of two or more keeps its best card whatever it discards
        for index in range(1, count):
            edges[0] = max(edges[0], edges[index])
        kept = cards
        if colours.hand_size == 1 and _room_taken(colours, cards):
            kept = cards_of(way_of(cards), last_of(cards), 0, unseen_of(cards))
        return before_draw(colours, kept, colour, 1), min(count, 1), min(count, 1)
    plays = count
    for copy in members(discards_worth_trying(colours, cards) if _room_taken(colours, cards) else 0):
        after = after_discard(cards, copy // COPIES)
        if colours.rung.side == LOWER and way_of(cards) != EMPTY:
            after = without_outs(after)
        count = _add_edge(edges, count, plays, before_draw(colours, after, colour, turns - 1), 0)
    return before_draw(colours, cards, colour, turns - 1), plays, count


@helper
def _drawn_for(colours: Colours, cards: int, value: int, turns: int) -> int:
    """The value that stands for this one's bucket."""
    rung, way, last = colours.rung, way_of(cards), last_of(cards)
    if rung.side == EXACT or turns < ROUGH_FROM or way in (EMPTY, COUNTED) or (way == EITHER and value == last):
        return value
    low, is_rising = value - value % rung.bucket, way == RISING or value > last
    bucket = unseen_of(cards) & values_between(low, min(low + rung.bucket, VALUES) - 1)
    if way == EITHER:
        bucket &= ~values_between(0, last) if is_rising else ~from_value(last)
    drawn = bit_length(lowest(bucket) if is_rising == (rung.side == UPPER) else highest(bucket)) // COPIES
    colours.pruned.bucket += CHECKED * (drawn != value)
    return drawn


@helper
def _list_draws(colours: Colours, cards: int, colour: int, turns: int, edges: Ints) -> tuple[int, int, int]:
    named, rest, count = colours.named[turns], _state(colours, cards, colour, turns, ON_TURN), 0
    if named != UNKNOWN:
        if colour_of(named) == colour and fits(cards, value_of(named)):
            rest = _state(colours, holding(cards, value_of(named)), colour, turns, ON_TURN)
        return rest, 0, 0
    unseen = unseen_of(cards)
    for copy in members(unseen & FIRST_COPIES):
        value = _drawn_for(colours, cards, copy // COPIES, turns)
        state, before = _state(colours, after_draw(cards, value), colour, turns, ON_TURN), count
        if state != rest:
            count = _add_edge(edges, count, 0, state, 1 + has(unseen, copy + 1))
        colours.pruned.dead_draw += CHECKED * (state == rest)
        colours.pruned.like_draws += CHECKED * (state != rest and count == before)
    return rest, count, count


@inline
def key_of(colours: Colours, state: int) -> int:
    return colours.states[state].key if state >= FIRST_BUILT else scramble(state + 1)


@inline
def _known(colours: Colours, key: int) -> Known:
    return colours.known[key & (KNOWN_A_STATE * colours.room - 1)]


@helper
def _new_state(colours: Colours, key: int, cards: int) -> int:
    if colours.state_count == colours.room:
        colours.is_full = 1
        return FIRST_BUILT
    state = colours.states[colours.state_count]
    state.key, state.cards, state.rest = key, cards, -1
    state.chain, state.outs, state.live = chain_of(cards), size(unseen_of(cards)), _room_taken(colours, cards)
    state.promise = outs_along_chain(cards)
    colours.state_count += 1
    return colours.state_count - 1


@helper
def _keep_edges(colours: Colours, state: ColourState, edges: Ints, rest: int, plays: int, count: int) -> None:
    if colours.is_full or colours.edge_count + count > EDGES_A_STATE * colours.room:
        colours.is_full = 1
        return
    state.rest, state.first = rest, colours.edge_count
    state.discards, state.end = state.first + plays, state.first + count
    state.after_play = state_at(edges[0]) if plays else -1
    for index in range(count):
        colours.edges[state.first + index] = edges[index]
    colours.edge_count += count


@helper
def _list_edges(colours: Colours, cards: int, colour: int, turns: int, phase: int) -> tuple[int, int, int]:
    if phase == ON_TURN:
        return _list_turn(colours, cards, colour, turns, colours.scratch[2 * turns + phase])
    return _list_draws(colours, cards, colour, turns, colours.scratch[2 * turns + phase])


@helper
def _merged_state(colours: Colours, cards: int, colour: int, turns: int, phase: int) -> int:
    rest, plays, count = _list_edges(colours, cards, colour, turns, phase)
    edges, live = colours.scratch[2 * turns + phase], _room_taken(colours, cards) * phase
    key = scramble(scramble(key_of(colours, rest) ^ (live << 8 | 2 * turns + phase)) + 1)
    # Stand-ins and bounds are made from a state's `cards`, so all that merge must have them under the same rules.
    if turns >= ROUGH_FROM:
        key = scramble(key ^ colours.rung.salt)
    if has(colours.named_colours[turns], colour):
        key = scramble(key ^ colours.salts[turns] ^ colour)
    for index in range(count):
        label = weight_of(edges[index]) << 1 | (index >= plays)
        key = wrapping_add(key, scramble(key_of(colours, state_at(edges[index])) ^ label))
    known = _known(colours, key)
    if known.key != key:
        known.key, known.state = key, _new_state(colours, key, cards)
        _keep_edges(colours, colours.states[known.state], edges, rest, plays, count)
    return known.state


@helper
def _state(colours: Colours, cards: int, colour: int, turns: int, phase: int) -> int:
    if colours.is_full:
        return FIRST_BUILT
    if chain_of(cards) >= turns:  # it has a card for every turn, so no other held or unseen card can matter
        colours.pruned.enough_cards += CHECKED
        cards = cards_of(COUNTED if way_of(cards) == COUNTED else RISING, 0, (1 << turns) - 1, 0)
    key = scramble(scramble(cards ^ colours.salts[turns] ^ colours.rung.salt) ^ (2 * colour + phase))
    known = _known(colours, key)
    if known.key != key:
        if turns <= MERGED_UP_TO:
            state = _merged_state(colours, cards, colour, turns, phase)
        else:
            state = _new_state(colours, key, cards)
        known.key, known.state = key, state
    return known.state


@helper
def before_draw(colours: Colours, cards: int, colour: int, turns: int) -> int:
    """The state with so many turns left after the draw."""
    if turns > 1:
        return _state(colours, cards, colour, turns, BEFORE_DRAW)
    named = colours.named[1]
    if held_of(cards) or (colour_of(named) == colour and fits(cards, value_of(named))):
        return SURE
    return size(unseen_of(cards)) if named == UNKNOWN else 0


@inline
def built(colours: Colours, number: int, colour: int, turns: int, phase: int) -> ColourState:
    """The state of that number, with its edges. Check `is_full` before using them."""
    state = colours.states[number]
    if state.rest < 0:
        rest, plays, count = _list_edges(colours, state.cards, colour, turns, phase)
        _keep_edges(colours, state, colours.scratch[2 * turns + phase], rest, plays, count)
    return state
