"""Whether a plan can bring the figures to given steps.

A lone player uses every tile on the way, so the score follows from where the figures end. The search
therefore tries such *goals* in the order of their scores, and the first that can be reached is the optimum.

    goal   | ender + 1, 4 bits | big + 1, 4 bits | the step of each colour, a byte each |

The ender is the colour whose arrival on step 7 ends the game, or -1.
"""

from typing import Annotated

from waystone.games.keltis.cards import CLOVER, END, GOAL
from waystone.games.keltis.kernels.frames import MAX_FRAMES, Frame, best_next, fingerprint
from waystone.games.keltis.kernels.packing import MAX_PILE
from waystone.games.keltis.kernels.state import (
    BIG,
    BONUS,
    BONUS_DUE,
    CARD_DUE,
    DECLINE,
    DISCARD,
    DRAW_DUE,
    KIND,
    OPERAND,
    OVER,
    PILE,
    PLAY,
    UNKNOWN,
    State,
    act,
    fits,
    list_actions,
)
from waystone.games.keltis.kernels.supply import Supply, has_enough
from waystone.jit.compiling import helper, inline, kernel
from waystone.jit.structs import Bytes, Ints, Struct, assign, eight_bytes, peek
from waystone.jit.table import (
    FAILS,
    HOLDS,
    OPEN,
    STOP,
    STOPPED,
    Table,
    must_stop,
    recall,
    remember,
    verdict_of,
)

STEPS = (1 << 40) - 1
SKIP = -999  # the rank of an action that need not be tried


class Planning(Struct):
    turns: int
    goals: Ints  # best first; these three are shared between threads
    verdicts: Ints
    cursor: Ints  # the next goal to hand out, and the end of those worth trying
    goal_nodes: int  # the budget for each
    goal: int
    line_length: int
    table: Table
    pile: Annotated[Bytes, MAX_PILE]
    scratch: State
    frames: Annotated[list[Frame], MAX_FRAMES]
    supply: Supply


@inline
def _goal_step(goal: int, colour: int) -> int:
    return goal >> 8 * colour & 255


@inline
def _is_useful(state: State, goal: int, card: int) -> bool:
    """Whether playing the card is legal and does not overshoot. A card that is not will never be."""
    seat, step = state.seats[0], _goal_step(goal, card >> 4)
    return fits(seat, card) and (seat.steps[card >> 4] < step or step == END)


@helper
def _plays_needed(planning: Planning, state: State) -> int:
    """At least how many more cards must be played. Also sets each colour's limits in `supply`.

    Every step takes a card or a clover's bonus. The very last step's bonus comes too late to pay for one.
    """
    seat, goal, need, entries = state.seats[0], planning.goal, 0, 0
    ender, ends_on_clover = (goal >> 44) - 1, True
    for colour in range(5):
        here, there = seat.steps[colour], _goal_step(goal, colour)
        for step in range(here + 1, there + 1):
            need += state.tiles[colour][step] != CLOVER
        if here < there and state.tiles[colour][there] != CLOVER and (ender < 0 or colour == ender):
            ends_on_clover = False
        planning.supply.steps[colour] = there
        planning.supply.least[colour] = here == 0 and there > 0 and not state.bonus_enters
        planning.supply.most[colour] = there - here if there < END else 99
        entries += planning.supply.least[colour]
    return max(need + ends_on_clover - (state.phase == BONUS_DUE), entries)


@helper
def _rank(planning: Planning, state: State, action: int, spare_turns: int) -> int:
    seat, goal, kind, operand = state.seats[0], planning.goal, action & KIND, action & OPERAND
    if kind == PLAY or kind == BONUS:
        colour = operand >> 4 if kind == PLAY else operand
        here, there = seat.steps[colour], _goal_step(goal, colour)
        if (here >= there and here < END) or (here == 0 and (action & BIG != 0) != (colour == (goal >> 40 & 15) - 1)):
            return SKIP
        if (
            colour == (goal >> 44) - 1
            and here == GOAL - 1
            and eight_bytes(seat.steps) + (1 << 8 * colour) != goal & STEPS
        ):
            return SKIP  # the ender comes last
        if kind == BONUS:
            return 100 + there - here
        value = operand & 15
        return 100 - (abs(value - seat.last[colour]) if seat.last[colour] >= 0 else min(value, 10 - value))
    if kind == DECLINE:
        return 0
    if kind == DISCARD:
        if spare_turns <= 0:
            return SKIP
        if planning.supply.pile_only:  # discards are never drawn, so the first useless card is as good to shed as any
            for slot in range(seat.held):
                if seat.hand[slot] != UNKNOWN and not _is_useful(state, goal, seat.hand[slot]):
                    return 50 if seat.hand[slot] == operand else SKIP
        return 0 if _is_useful(state, goal, operand) else 50
    if operand == PILE:
        return 2 if _is_useful(state, goal, planning.pile[state.drawn]) else 1
    if planning.supply.pile_only:
        return SKIP
    return 3 if _is_useful(state, goal, state.discards[operand][state.height[operand] - 1]) else 0


@helper
def _key(planning: Planning, state: State) -> tuple[int, int]:
    """Useless cards of one colour are alike, and without draws from discards so are all. So are finished rows."""
    assign(planning.scratch, state)
    plain, seat = planning.scratch, planning.scratch.seats[0]
    for slot in range(seat.held):
        if seat.hand[slot] != UNKNOWN and not _is_useful(state, planning.goal, seat.hand[slot]):
            seat.hand[slot] = 15 if planning.supply.pile_only else seat.hand[slot] | 15
    for colour in range(5):
        if seat.steps[colour] == _goal_step(planning.goal, colour) < END:
            seat.last[colour], seat.low[colour], seat.high[colour] = 0, 0, 0
        for level in range(0 if planning.supply.pile_only else plain.height[colour]):
            if not _is_useful(state, planning.goal, plain.discards[colour][level]):
                plain.discards[colour][level] |= 15
    return fingerprint(plain, planning.goal << 1 | planning.supply.pile_only, not planning.supply.pile_only)


@helper
def _reaches(planning: Planning, level: int, turns: int) -> int:
    """HOLDS, FAILS or STOPPED. `turns` is how many more cards may go out."""
    frame, table = planning.frames[level], planning.table
    state, first_node = frame.state, table.nodes
    if eight_bytes(state.seats[0].steps) == planning.goal & STEPS:
        planning.line_length = level
        return HOLDS
    need = _plays_needed(planning, state)
    if state.phase == OVER or need > turns or (turns == 0 and state.phase != BONUS_DUE):
        return FAILS
    if must_stop(table):
        return STOPPED
    key, tag = 0, 0
    if state.phase != DRAW_DUE:  # what fails with these turns fails with fewer, so they serve as the margin
        key, tag = _key(planning, state)
        if verdict_of(recall(table, key, tag), -turns) == FAILS:
            return FAILS
    if state.phase == CARD_DUE and not has_enough(planning.supply, state, planning.pile, turns, need):
        return FAILS
    count = list_actions(state, frame.actions)
    for index in range(count):
        frame.ranks[index] = _rank(planning, state, frame.actions[index], turns - need)
    for index in range(count):
        action, child = best_next(frame, index, count), planning.frames[level + 1].state
        if frame.ranks[index] == SKIP:
            break
        assign(child, state)
        act(child, planning.pile, action)
        verdict = _reaches(planning, level + 1, turns - (state.phase == CARD_DUE))
        if verdict != FAILS:
            return verdict
    if state.phase != DRAW_DUE:
        remember(table, key, tag, -turns, FAILS, 0, table.nodes - first_node)
    return FAILS


@kernel
def most_plays(planning: Planning) -> int:
    """An upper limit on the cards that any plan plays."""
    for colour in range(5):
        planning.supply.steps[colour], planning.supply.least[colour], planning.supply.most[colour] = 0, 0, 99
    state, plays = planning.frames[0].state, 0
    while plays < planning.turns and has_enough(planning.supply, state, planning.pile, planning.turns, plays + 1):
        plays += 1
    return plays


@kernel
def try_goals(planning: Planning) -> int:
    """Take open goals in turn. Gives the first that is reached, with its actions in the frames, or -1.

    Two threads may now and then take the same goal, which only costs time.
    """
    cursor, table = planning.cursor, planning.table
    while not peek(table.signals, STOP):
        index = peek(cursor, 0)
        if index >= peek(cursor, 1):
            break
        cursor[0] = index + 1
        if planning.verdicts[index] == OPEN:
            planning.goal, table.budget = planning.goals[index], table.nodes + planning.goal_nodes
            verdict = _reaches(planning, 0, planning.turns)
            if verdict == HOLDS:
                cursor[1] = min(cursor[1], index)
                return index
            if verdict == FAILS:
                planning.verdicts[index] = FAILS
    return -1
