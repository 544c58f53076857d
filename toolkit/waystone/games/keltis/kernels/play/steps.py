"""Keltis for a learner. The actions are those of `core/state.py`, numbered without gaps."""

from typing import Annotated

from waystone.games.compiled.columns import MAX_MOVES
from waystone.games.compiled.match import log
from waystone.games.compiled.simulator import ENDED, REFUSED, STALLED, Steps
from waystone.games.keltis.cards import CLOVER, COLOURS, COPIES, END, MAX_PLAYERS, PATHS, STONE, VALUES, Card
from waystone.games.keltis.kernels.core.layouts import (
    BONUS,
    DECLINE,
    DISCARD,
    PLAY,
    UNKNOWN,
    colour_of,
    is_big,
    kind_of,
    operand_of,
    value_of,
)
from waystone.games.keltis.kernels.core.state import (
    MAX_ACTIONS,
    OVER,
    ends_move,
    list_actions,
    next_mover,
    note_scores,
    score,
)
from waystone.games.keltis.kernels.play.playing import Playing, deal
from waystone.games.keltis.kernels.play.turns import play_action
from waystone.jit.bits import members
from waystone.jit.declaring import helper, inline, kernel
from waystone.jit.structs import Bytes, Floats, Ints, Single, Struct, clear

CARDS = PATHS * VALUES
FIRST_DISCARD, FIRST_BONUS = 2 * CARDS, 3 * CARDS
NO_BONUS = FIRST_BONUS + 2 * PATHS
FIRST_DRAW = NO_BONUS + 1
_CARD_NAMES = [str(Card(colour, value)) for colour in COLOURS for value in range(VALUES)]
ACTIONS = (
    *(f"play {card}{size}" for size in ("", " big") for card in _CARD_NAMES),
    *(f"discard {card}" for card in _CARD_NAMES),
    *(f"bonus {colour}{size}" for size in ("", " big") for colour in COLOURS),
    "no bonus",
    *(f"draw {source}" for source in (*COLOURS, "pile")),
)
ACTION_COUNT = len(ACTIONS)


class SeenPlayer(Struct):
    present: Single
    score: Single
    stones: Single
    steps: Annotated[Floats, PATHS]
    big: Annotated[Floats, PATHS]
    last: Annotated[Floats, PATHS]  # the row's last value, or -1
    low: Annotated[Floats, PATHS]  # the values from low to high fit the row
    high: Annotated[Floats, PATHS]
    cards: Annotated[Floats, PATHS, VALUES]  # the observer's hand; of another's, the cards that were picked up


class Seen(Struct):
    phase: Annotated[Floats, 3]  # a 1 for what is due: a card, a bonus or a draw
    to_act: Single  # counted on from the observer
    pile: Single
    players: Annotated[list[SeenPlayer], MAX_PLAYERS]  # the observer first
    face_up: Annotated[Floats, PATHS, VALUES]  # in rows and discard piles
    discards: Annotated[Floats, PATHS, VALUES]  # how deep the uppermost copy lies: 1 is the top, and 0 is none
    tile_points: Annotated[Floats, PATHS, END]  # by step, from the first
    clovers: Annotated[Floats, PATHS, END]
    stones: Annotated[Floats, PATHS, END]


class Stepping(Struct):
    seen: Seen
    mask: Annotated[Bytes, ACTION_COUNT]
    packed: Annotated[Ints, ACTION_COUNT]  # of the legal actions
    listed: Annotated[Ints, MAX_ACTIONS]
    given: int  # actions of the move so far
    playing: list[Playing]


@inline
def _number_of(action: int) -> int:
    kind, operand = kind_of(action), operand_of(action)
    card = colour_of(operand) * VALUES + value_of(operand)
    if kind == PLAY:
        return is_big(action) * CARDS + card
    if kind == DISCARD:
        return FIRST_DISCARD + card
    if kind == BONUS:
        return FIRST_BONUS + is_big(action) * PATHS + operand
    return NO_BONUS if kind == DECLINE else FIRST_DRAW + operand


@inline
def _count_cards(counts: Floats, card_set: int) -> None:
    for copy in members(card_set):
        counts[copy // COPIES] += 1


@helper
def _see_player(player: SeenPlayer, playing: Playing, number: int, is_observer: bool) -> None:
    seat = playing.now.state.seats[number]
    player.present, player.score, player.stones = 1, score(playing.now.state, seat), seat.stones
    for colour in range(PATHS):
        player.steps[colour], player.big[colour] = seat.steps[colour], int(seat.big == colour)
        player.last[colour], player.low[colour] = seat.last[colour], seat.low[colour]
        player.high[colour] = seat.high[colour]
        if not is_observer:
            _count_cards(player.cards[colour], playing.now.shown[number * PATHS + colour])
    for slot in range(seat.held if is_observer else 0):
        if seat.hand[slot] != UNKNOWN:
            player.cards[colour_of(seat.hand[slot])][value_of(seat.hand[slot])] += 1


@kernel
def observe(stepping: Stepping, observer: int) -> int:
    playing, seen = stepping.playing[0], stepping.seen
    state = playing.now.state
    clear(seen)
    if state.phase != OVER:
        seen.phase[state.phase] = 1
    seen.to_act, seen.pile = (state.mover - observer) % state.players, state.pile_size - state.drawn
    for turns in range(state.players):
        _see_player(seen.players[turns], playing, (observer + turns) % state.players, turns == 0)
    for colour in range(PATHS):
        _count_cards(seen.face_up[colour], playing.now.face_up[colour])
        for index in range(state.height[colour]):
            seen.discards[colour][value_of(state.discards[colour][index])] = state.height[colour] - index
        for step in range(END):
            tile = state.tiles[colour][step + 1]
            seen.tile_points[colour][step] = max(tile, 0)
            seen.clovers[colour][step], seen.stones[colour][step] = int(tile == CLOVER), int(tile == STONE)
    return observer


@helper
def _offer(stepping: Stepping) -> int:
    """Get the next choice ready."""
    playing = stepping.playing[0]
    state = playing.now.state
    for number in range(ACTION_COUNT):
        stepping.mask[number] = 0
    if state.phase == OVER or playing.match.moves >= MAX_MOVES:
        note_scores(state, playing.match.scores)
        return ENDED if state.phase == OVER else STALLED
    for index in range(list_actions(state, stepping.listed)):
        number = _number_of(stepping.listed[index])
        stepping.mask[number], stepping.packed[number] = 1, stepping.listed[index]
    return observe(stepping, state.mover)


@kernel
def begin(stepping: Stepping, index: int) -> int:
    deal(stepping.playing[0], index)
    stepping.given = 0
    return _offer(stepping)


@kernel
def step(stepping: Stepping, number: int) -> int:
    if number < 0 or number >= ACTION_COUNT or not stepping.mask[number]:
        return REFUSED
    playing, action = stepping.playing[0], stepping.packed[number]
    state = playing.now.state
    state.phase = play_action(playing, action)
    if kind_of(action) != DECLINE:
        playing.given[stepping.given] = action
        stepping.given += 1
    if ends_move(state):
        for index in range(stepping.given):
            log(playing.match, playing.given[index])
        stepping.given, state.mover = 0, next_mover(state, state.mover)
        playing.match.moves += 1
    return _offer(stepping)


STEPS = Steps(Stepping, ACTIONS, begin, step, observe)
