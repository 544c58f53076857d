"""Whether a plan can bring the figures to given steps.

A lone player uses every tile on the way, so the score follows from where the figures end. The search
therefore tries such *goals* in the order of their scores, and the first that can be reached is the optimum.

A goal is a word of `figures`. Its `extra` is the *ender* plus 1: the colour whose arrival on step 7 ends the game, or
-1 if none does.

The pruning rules here ask only what can reach a goal, and never what scores more. So they also hold under conditions,
and when plans are counted: holding a useful card in place of a useless one rules out no order of plays.
"""

from typing import Annotated

from waystone.games.compiled.transposition import (
    FAILS,
    HOLDS,
    OPEN,
    STOP,
    STOPPED,
    TranspositionTable,
    must_stop,
    probe,
    store,
    verdict_of,
)
from waystone.games.keltis.cards import CLOVER, END, GOAL, PATHS
from waystone.games.keltis.kernels.core.frames import MAX_FRAMES, MAX_PLIES, Frame, best_next, fingerprint
from waystone.games.keltis.kernels.core.layouts import (
    ANY_VALUE,
    BONUS,
    DECLINE,
    DISCARD,
    PILE,
    PLAY,
    UNKNOWN,
    big_plus_one,
    card_of,
    colour_of,
    extra_of,
    figures_of,
    is_big,
    kind_of,
    one_step,
    operand_of,
    step_in,
    steps_of,
)
from waystone.games.keltis.kernels.core.state import (
    BONUS_DUE,
    CARD_DUE,
    DRAW_DUE,
    MAX_PILE,
    OVER,
    Seat,
    State,
    fits,
    gap,
    list_actions,
    make_child,
)
from waystone.games.keltis.kernels.search.supply import Supply, has_enough, sources_needed
from waystone.games.keltis.kernels.search.terms import (
    Terms,
    are_met,
    can_be_met,
    discards_due,
    may_discard,
    progress_hash,
    still_wanted,
    tally,
)
from waystone.jit.bits import has, scramble, size
from waystone.jit.declaring import CHECKED, helper, inline, kernel
from waystone.jit.structs import Bytes, Ints, Struct, assign, eight_bytes, peek

SKIP = -999  # the rank of an action that need not be tried
STEP_RANK, USELESS_DISCARD_RANK, BURYING_RANK, NEEDED_SOURCE_RANK = 100, 50, 20, 4
NO_MOST = 99  # plays of a colour whose figure ends on the end stone, where each further card gives a bonus
KEPT_LONG = 1 << 40  # nodes, by which the table values an entry
NEXT_GOAL, GOALS_END = range(2)  # the words of Planning.cursor


class Prunings(Struct):
    """How often each rule has cut the search short. They are counted only in the tests."""

    plays_needed: int
    table: int
    overshoot: int
    early_ender: int
    no_spare_turn: int
    other_discard: int


class Planning(Struct):
    turns: int
    goals: Ints  # best first; these three are shared between threads
    verdicts: Ints
    cursor: Ints  # the next goal to hand out, and the end of those worth trying
    goal_nodes: int  # the budget for each
    goal: int
    line_length: int
    table: TranspositionTable
    pruned: Prunings
    pile: Annotated[Bytes, MAX_PILE]
    sources: Annotated[Ints, MAX_PLIES + 1]  # by the turns left after a move: the piles worth drawing from in it
    terms: Terms
    solution: int  # when counting: a hash of the figures and the cards played
    scratch: State
    frames: Annotated[list[Frame], MAX_FRAMES]
    supply: Supply


@inline
def _ender(goal: int) -> int:
    return extra_of(goal) - 1


@inline
def _is_useful(state: State, goal: int, card: int) -> bool:
    """Whether playing the card is legal and does not overshoot. A card that is not will never be."""
    seat, step = state.seats[0], step_in(goal, colour_of(card))
    return fits(seat, card) and (seat.steps[colour_of(card)] < step or step == END)


@helper
def _plays_needed(planning: Planning, state: State) -> int:
    """At least how many more cards must be played. Also sets each colour's limits in `supply`.

    Every step takes a card or a clover's bonus. The very last step's bonus comes too late to pay for one.
    """
    seat, goal, need, entries = state.seats[0], planning.goal, 0, 0
    ender, ends_on_clover = _ender(goal), True
    for colour in range(PATHS):
        here, there = seat.steps[colour], step_in(goal, colour)
        for step in range(here + 1, there + 1):
            need += state.tiles[colour][step] != CLOVER
        if here < there and state.tiles[colour][there] != CLOVER and (ender < 0 or colour == ender):
            ends_on_clover = False
        planning.supply.steps[colour] = there
        planning.supply.least[colour] = here == 0 and there > 0 and not state.bonus_enters
        if planning.terms.apply:
            planning.supply.least[colour] = max(
                planning.supply.least[colour], size(still_wanted(planning.terms, colour))
            )
        planning.supply.most[colour] = there - here if there < END else NO_MOST
        entries += planning.supply.least[colour]
    ends_on_clover &= eight_bytes(seat.steps) != steps_of(goal)
    return max(need + ends_on_clover - (state.phase == BONUS_DUE), entries)


@inline
def _rank_step(planning: Planning, seat: Seat, action: int) -> int:
    """The place in the move order of a card that is played, or of a bonus."""
    goal, operand = planning.goal, operand_of(action)
    colour = colour_of(operand) if kind_of(action) == PLAY else operand
    here, there = seat.steps[colour], step_in(goal, colour)
    wrong_size = here == 0 and is_big(action) != (colour == big_plus_one(goal) - 1)
    if there <= here < END or wrong_size:  # a figure never moves back, and never changes its size
        planning.pruned.overshoot += CHECKED
        return SKIP
    if colour == _ender(goal) and here == GOAL - 1 and eight_bytes(seat.steps) + one_step(colour) != steps_of(goal):
        planning.pruned.early_ender += CHECKED  # nothing moves after the ender, so it must come last
        return SKIP
    return STEP_RANK + there - here if kind_of(action) == BONUS else STEP_RANK - gap(seat, operand)


@inline
def _rank_discard(planning: Planning, state: State, card: int, spare_turns: int, sources: int) -> int:
    seat = state.seats[0]
    if not may_discard(planning.terms):
        return SKIP
    if spare_turns <= 0:  # every turn that is left must play a card
        planning.pruned.no_spare_turn += CHECKED
        return SKIP
    if planning.supply.pile_only:  # discards are never drawn, so the first useless card is as good to shed as any
        for slot in range(seat.held):
            if seat.hand[slot] != UNKNOWN and not _is_useful(state, planning.goal, seat.hand[slot]):
                planning.pruned.other_discard += CHECKED * (seat.hand[slot] != card)
                return USELESS_DISCARD_RANK if seat.hand[slot] == card else SKIP
    buries = has(sources, colour_of(card))
    return (0 if _is_useful(state, planning.goal, card) else USELESS_DISCARD_RANK) - buries * BURYING_RANK


@inline
def _rank_draw(planning: Planning, state: State, source: int) -> int:
    """A useful discard first, then the face-down pile, then a useless discard."""
    if source == PILE:
        return 2 if _is_useful(state, planning.goal, planning.pile[state.drawn]) else 1
    if planning.supply.pile_only:
        return SKIP
    return 3 if _is_useful(state, planning.goal, state.discards[source][state.height[source] - 1]) else 0


@helper
def _rank(planning: Planning, state: State, action: int, spare_turns: int, sources: int) -> int:
    kind = kind_of(action)
    if kind == PLAY or kind == BONUS:
        return _rank_step(planning, state.seats[0], action)
    if kind == DISCARD:
        return _rank_discard(planning, state, operand_of(action), spare_turns, sources)
    if kind == DECLINE:
        return 0
    rank = _rank_draw(planning, state, operand_of(action))
    return rank if rank == SKIP else rank + NEEDED_SOURCE_RANK * has(sources, operand_of(action))


@helper
def _key(planning: Planning, state: State) -> tuple[int, int]:
    """Useless cards of one colour are alike, and without draws from discards so are all. So are finished rows."""
    assign(planning.scratch, state)
    plain, seat = planning.scratch, planning.scratch.seats[0]
    for slot in range(seat.held):
        if seat.hand[slot] != UNKNOWN and not _is_useful(state, planning.goal, seat.hand[slot]):
            seat.hand[slot] = card_of(0 if planning.supply.pile_only else colour_of(seat.hand[slot]), ANY_VALUE)
    for colour in range(PATHS):
        if seat.steps[colour] == step_in(planning.goal, colour) < END:
            seat.last[colour], seat.low[colour], seat.high[colour] = 0, 0, 0
        for level in range(0 if planning.supply.pile_only else plain.height[colour]):
            card = plain.discards[colour][level]
            if card != UNKNOWN and not _is_useful(state, planning.goal, card):
                plain.discards[colour][level] = card_of(colour, ANY_VALUE)
    extra = planning.goal << 1 | planning.supply.pile_only
    if planning.terms.apply:
        extra ^= progress_hash(planning.terms, True)
    return fingerprint(plain, extra, not planning.supply.pile_only)


@helper
def _verdict_by_terms(planning: Planning, state: State, turns: int) -> int:
    """Under conditions a plan is judged only between moves, and it may have to go on after its figures are there."""
    terms, table = planning.terms, planning.table
    is_there = eight_bytes(state.seats[0].steps) == steps_of(planning.goal)
    if (state.phase == DRAW_DUE or state.phase == OVER) and (is_there or terms.is_counting) and are_met(terms, state):
        if not terms.is_counting:
            return HOLDS
        if not is_there:  # a solution of another goal, and none may have a solution as its beginning
            terms.pruned.shorter_plan += CHECKED
            return FAILS
        # The table holds the solutions that have been found, and those count as failures.
        key = planning.solution = progress_hash(terms, False) ^ figures_of(
            0, big_plus_one(planning.goal), steps_of(planning.goal)
        )
        if verdict_of(probe(table, key, scramble(key)), 0) == FAILS:
            return FAILS
        store(table, key, scramble(key), 0, FAILS, 0, KEPT_LONG)
        return HOLDS
    return OPEN if can_be_met(terms, state, planning.pile, turns, planning.supply.pile_only) else FAILS


@helper
def _reaches(planning: Planning, level: int, turns: int) -> int:
    """HOLDS, FAILS or STOPPED. `turns` is how many more cards may go out."""
    frame, table, terms = planning.frames[level], planning.table, planning.terms
    state, first_node = frame.state, table.nodes

    # Step 1. The goal is reached.
    verdict = HOLDS if eight_bytes(state.seats[0].steps) == steps_of(planning.goal) else OPEN
    if terms.apply:
        verdict = _verdict_by_terms(planning, state, turns)
    if verdict != OPEN:
        planning.line_length = level
        return verdict

    # Step 2. It needs more cards than there are turns.
    need = _plays_needed(planning, state)
    if state.phase == OVER or need + discards_due(terms) > turns or (turns == 0 and state.phase != BONUS_DUE):
        planning.pruned.plays_needed += CHECKED * (need > turns > 0)
        return FAILS

    # Step 3. Stop if this goal's budget is spent or the search is called off.
    if must_stop(table):
        return STOPPED

    # Step 4. The table. What fails with these turns fails with fewer, so they serve as the margin.
    key, tag = 0, 0
    if state.phase != DRAW_DUE:
        key, tag = _key(planning, state)
        if verdict_of(probe(table, key, tag), -turns) == FAILS:
            planning.pruned.table += CHECKED
            return FAILS

    # Step 5. The cards in reach cannot supply the plays.
    turns_after = turns - (state.phase == CARD_DUE)
    if state.phase == CARD_DUE:
        if not has_enough(planning.supply, state, planning.pile, turns, need):
            return FAILS
        planning.sources[turns_after] = sources_needed(planning.supply)

    # Step 6. Rank the actions, and skip those that lead away from the goal.
    count = list_actions(state, frame.actions)
    for index in range(count):
        frame.ranks[index] = _rank(planning, state, frame.actions[index], turns - need, planning.sources[turns_after])

    # Step 7. Try them until one reaches the goal.
    for index in range(count):
        action = best_next(frame, index, count)
        if frame.ranks[index] == SKIP:
            break
        make_child(planning.frames[level + 1].state, state, planning.pile, action)
        if terms.apply:
            tally(terms, action, True)
        verdict = _reaches(planning, level + 1, turns_after)
        if terms.apply:
            tally(terms, action, False)
        if verdict != FAILS:
            return verdict

    # Step 8. Remember the failure.
    if state.phase != DRAW_DUE:
        store(table, key, tag, -turns, FAILS, 0, table.nodes - first_node)
    return FAILS


@kernel
def most_plays(planning: Planning) -> int:
    """An upper limit on the cards that any plan plays."""
    for colour in range(PATHS):
        planning.supply.steps[colour], planning.supply.least[colour], planning.supply.most[colour] = 0, 0, NO_MOST
    state, plays = planning.frames[0].state, 0
    while plays < planning.turns and has_enough(planning.supply, state, planning.pile, planning.turns, plays + 1):
        plays += 1
    return plays


@kernel
def try_goals(planning: Planning) -> int:
    """Take open goals in turn. Gives the first that is reached, with its actions in the frames, or -1.

    Two threads may now and then take the same goal, which only costs time.
    """
    cursor, table, budget = planning.cursor, planning.table, planning.table.budget
    while table.nodes <= budget and not peek(table.signals, STOP):
        index = peek(cursor, NEXT_GOAL)
        if index >= peek(cursor, GOALS_END):
            break
        cursor[NEXT_GOAL] = index + 1
        if planning.verdicts[index] == OPEN:
            planning.goal, table.budget = planning.goals[index], table.nodes + planning.goal_nodes
            verdict = _reaches(planning, 0, planning.turns)
            table.budget = budget
            if verdict == HOLDS:
                cursor[GOALS_END] = min(cursor[GOALS_END], index)
                return index
            if verdict == FAILS:
                planning.verdicts[index] = FAILS
    return -1
