"""What the evaluator is shown of a Labyrinth position after a move: the table and the mover's hand, and no more.

Unseen cards are known by the count of each treasure alone, so a maze without a deck looks like any other. The *rival*
is the next player. Numbers are scaled to about 1, and a list has a 1 for the case at hand.
"""

from typing import Annotated

from waystone.games.compiled.network.model import Features, mark
from waystone.games.compiled.network.shape import PART_INPUTS, WHOLE_INPUTS
from waystone.games.labyrinth.cards import MAX_PLAYERS
from waystone.games.labyrinth.kernels.core.layouts import open_sides, second_sides
from waystone.games.labyrinth.kernels.core.maze import Maze, largest_take
from waystone.games.labyrinth.kernels.eval.exposure import Exposure, Opening, treasures_of, treasures_on
from waystone.games.labyrinth.kernels.eval.knowledge import COPY_CASES, Knowledge, odds_of, rival_holds
from waystone.games.labyrinth.kernels.eval.replies import (
    MOST_TWINS_TRIED,
    NO_CARD,
    AfterReply,
    ReplyInputs,
    Trial,
    estimate_replies,
    try_replies,
)
from waystone.jit.bits import has, lowest, members, size, without_lowest
from waystone.jit.declaring import helper, inline, rough
from waystone.jit.structs import Floats, Single, Struct, blank_over

LAST_MOVES = 8
EXPOSED, NEEDED, SHUT_IN, BURIED, ABSENT = range(5)  # where a treasure is, at best


class Odds(Struct):
    """The chance that a treasure on a fresh card is in some set, and the same for one on the rival's kept card."""

    fresh: Single
    kept: Single


class Tempo(Struct):
    players: Annotated[Floats, MAX_PLAYERS - 2]
    lead: Annotated[Floats, 2]  # as it is, and counting more as the game runs out
    moves_left: Annotated[Floats, 2]
    last_moves: Annotated[Floats, LAST_MOVES]
    moves_last: Single
    has_no_move: Single
    rival_has_one_card: Single


class MazeInputs(Struct):
    tempo: Tempo
    cards: Annotated[Floats, 2]
    leaves: Single
    systems: Single
    openings: Annotated[Floats, 3, 2]  # by their number of neighbours, and whether they have several doors
    dead_ends: Annotated[Floats, 2]  # the only openings of their paths: with one neighbour, and with more
    widest: Single  # the most cards that are reached from one opening
    spent: Annotated[Floats, 2]  # cards that nobody can match any more: exposed, and others
    treasures: Annotated[Floats, ABSENT, COPY_CASES - 1]  # by place and unseen copies
    kept_treasures: Annotated[Floats, ABSENT + 1, COPY_CASES]
    few_openings: Annotated[Floats, 4]
    barren_openings: Single  # that expose nothing
    exposed: Annotated[Floats, 3]

    once: Odds
    narrowly: Odds  # at one opening only, which the rival can block
    double: Odds  # these are a card's chances of taking two
    needed: Odds  # reached, but held in place
    uncovered: Odds  # not exposed, but next to a card that is
    shut_in: Odds  # free to go, but not reached
    triple: Single
    chain: Single  # the chance that a card takes a leaf together with the card that it hangs on
    freed: Single  # the chance that the rival's take frees a card for a fresh one
    rival_matches: Single  # how many exposed treasures the rival's whole hand has, on average
    rival_takes: Annotated[Floats, 2]  # at least one, and two

    kept_take: Annotated[Floats, 3]
    kept_openings: Annotated[Floats, 3]  # at which it takes
    kept_targets: Single
    kept_wide_targets: Single
    kept_loses_one: Single  # the chance that the rival can take a target first
    kept_loses_all: Single
    kept_needed: Single  # its twins in the maze, by the cases above
    kept_uncovered: Single
    kept_shut_in: Single
    kept_buried: Single
    kept_freed: Single  # the chance that the rival's take frees one
    kept_in_reach: Single  # the most twins that paths reach from one opening, beyond those that it takes
    kept_twins: Odds  # unseen
    kept_sides: Annotated[Floats, 2]  # three open ones, and four
    kept_corridors: Single
    kept_is_straight: Single

    reply: ReplyInputs
    after_reply: AfterReply


class TableInputs(Struct):
    tempo: Tempo
    lead_on_rival: Single
    lead_on_average: Single
    close_lead: Annotated[Floats, 7]  # from 3 behind to 3 ahead, near the end


AFTER_REPLY = (MazeInputs.dtype.itemsize - AfterReply.dtype.itemsize) // 4  # the index of the first of those inputs
_maze_inputs, _table_inputs = blank_over(MazeInputs, PART_INPUTS), blank_over(TableInputs, WHOLE_INPUTS)


@inline
def _describe_odds(odds: Odds, knowledge: Knowledge, treasures: int) -> None:
    fresh, kept = odds_of(knowledge, treasures)
    odds.fresh, odds.kept = 4 * fresh, 4 * kept


@rough
@inline
def _describe_tempo(tempo: Tempo, knowledge: Knowledge, lead: int) -> None:
    left = knowledge.moves_left
    mark(tempo.players, knowledge.players - 2, MAX_PLAYERS - 2)
    tempo.lead[0], tempo.lead[1] = lead / 5, 4 * lead / (left + 10)
    tempo.moves_left[0], tempo.moves_left[1] = left / 30, max(0.0, 1 - left / 16)
    mark(tempo.last_moves, left * (left <= LAST_MOVES), LAST_MOVES)
    tempo.moves_last = knowledge.own_moves_left * knowledge.players >= left
    tempo.has_no_move, tempo.rival_has_one_card = knowledge.own_moves_left == 0, knowledge.rival_cards == 1


@inline
def _pairs_at(knowledge: Knowledge, opening: Opening, counted: int) -> tuple[float, float]:
    """The chance that a card's two treasures lie on two cards that are exposed here, and are not both `counted`."""
    fresh, kept = odds_of(knowledge, opening.once)
    old_fresh, old_kept = odds_of(knowledge, opening.once & counted)
    apart = 1 - 1 / size(opening.exposed)
    return apart * (fresh * fresh - old_fresh * old_fresh), apart * (kept * kept - old_kept * old_kept)


@rough
@inline
def _describe_openings(inputs: MazeInputs, knowledge: Knowledge, exposure: Exposure) -> None:
    fresh, kept = odds_of(knowledge, exposure.twice)
    triple, fresh, kept, counted = fresh * odds_of(knowledge, exposure.once)[0], 2 * fresh, 2 * kept, 0
    for number in range(exposure.count):
        opening = exposure.openings[number]
        inputs.openings[min(size(opening.around), 3) - 1][int(opening.doors > 1)] += 0.3
        inputs.dead_ends[int(size(opening.around) > 1)] += opening.is_only / 2
        inputs.widest = max(inputs.widest, min(size(opening.firsts | opening.seconds), 20) / 5)
        inputs.barren_openings += (opening.exposed == 0) / 4
        if without_lowest(opening.exposed) and opening.once & ~counted:
            more_fresh, more_kept = _pairs_at(knowledge, opening, counted)
            fresh, kept, counted = fresh + more_fresh, kept + more_kept, counted | opening.once
    fresh, kept = min(fresh, 1.0), min(kept, 1.0)
    inputs.double.fresh, inputs.double.kept, inputs.triple = 6 * fresh, 6 * kept, 20 * triple
    once_fresh, once_kept = odds_of(knowledge, exposure.once)
    inputs.rival_matches = once_fresh * (knowledge.rival_cards > 1) + once_kept * (knowledge.rival_cards > 0)
    inputs.rival_takes[0] = 2 * rival_holds(knowledge, exposure.once)
    inputs.rival_takes[1] = 4 * (1 - (1 - fresh * (knowledge.rival_cards > 1)) * (1 - kept))
    mark(inputs.few_openings, exposure.count * (exposure.count <= 4), 4)


@inline
def _describe_leaves(inputs: MazeInputs, knowledge: Knowledge, exposure: Exposure, maze: Maze, wanted: int) -> None:
    """Write the inputs on exposed cards whose one neighbour becomes a leaf in turn when they go.

    The kept card matches the `wanted`.
    """
    for leaf in members(exposure.exposed):
        stem = maze.touch[leaf] & maze.cards
        if size(stem) == 1 and size(maze.touch[lowest(stem)] & maze.cards) == 2 and stem & exposure.reached:
            own = treasures_of(exposure, leaf) & exposure.once
            goes, follows = rival_holds(knowledge, own), odds_of(knowledge, treasures_of(exposure, lowest(stem)))[0]
            inputs.chain += 20 * odds_of(knowledge, own)[0] * follows
            inputs.freed += 12 * goes * follows
            inputs.kept_freed += 3 * goes * (stem & wanted != 0)


@inline
def _take_at(maze: Maze, opening: Opening, one: int, other: int) -> int:
    """What a card takes there, whose two corridors reach these twins."""
    if opening.doors == 1 and size(other & opening.exposed) > size(one & opening.exposed):
        one = other
    twins = one | other if opening.doors > 1 else one
    take = twins & opening.exposed
    # Cards that hold the maze together may go with those that they hold.
    if twins != take and 1 < size(twins) <= MOST_TWINS_TRIED:
        take = largest_take(maze, opening.around, twins, size(take) + 1) or take
    while size(take) > maze.max_take:
        take = without_lowest(take)
    return take


@inline
def _best_kept(exposure: Exposure, maze: Maze, hand: int) -> int:
    """The evaluator knows one kept card. Of two, it is shown the one with more twins, the exposed ones first."""
    best, most = 0, -1
    for card in members(hand):
        promise = 4 * size(maze.partners[card] & exposure.exposed) + size(maze.partners[card] & maze.cards)
        if promise > most:
            best, most = 1 << card, promise
    return best


@inline
def _describe_kept(
    inputs: MazeInputs, knowledge: Knowledge, exposure: Exposure, maze: Maze, kept: int, uncovered: int
) -> tuple[int, int]:
    """Gives the cards that it could take, and the most that it could take at once."""
    sides, twins = maze.turned[kept][0], maze.partners[kept] & maze.cards
    mark(inputs.kept_sides, size(open_sides(sides)) - 2, 2)
    inputs.kept_corridors = second_sides(sides) != 0
    inputs.kept_is_straight = open_sides(sides) == 0b0101 or open_sides(sides) == 0b1010
    _describe_odds(inputs.kept_twins, knowledge, treasures_of(exposure, kept))
    if not twins:
        return 0, 0
    first, second = maze.twins[2 * kept], maze.twins[2 * kept + 1]
    most, in_reach, openings, targets = 0, 0, 0, 0
    for number in range(exposure.count):
        opening = exposure.openings[number]
        one = opening.firsts & first[0] | opening.seconds & first[1]
        other = opening.firsts & second[0] | opening.seconds & second[1]
        take = opening.kept_take = _take_at(maze, opening, one, other)
        most = max(most, size(take))
        in_reach, openings, targets = max(in_reach, size(one | other)), openings + (take != 0), targets | take
    mark(inputs.kept_take, most, 3)
    mark(inputs.kept_openings, openings, 3)
    inputs.kept_in_reach, inputs.kept_targets = in_reach - most, size(targets) - most
    inputs.kept_wide_targets = size(targets & exposure.exposed_widely)
    if targets:
        loses_all = 1.0
        for target in members(targets):
            loses_all *= rival_holds(knowledge, treasures_of(exposure, target) & exposure.once)
        inputs.kept_loses_one = 3 * rival_holds(knowledge, treasures_on(exposure, targets) & exposure.once)
        inputs.kept_loses_all = 3 * loses_all
    rest = twins & ~targets
    inputs.kept_needed, inputs.kept_uncovered = size(rest & exposure.reached), size(rest & uncovered)
    inputs.kept_shut_in = size(rest & ~exposure.reached & ~exposure.holding)
    inputs.kept_buried = size(rest & ~exposure.reached & exposure.holding)
    return targets, most


@rough
@helper
def describe(
    features: Features, knowledge: Knowledge, exposure: Exposure, maze: Maze, hand: int, gain: int, trial: Trial
) -> None:
    """Write the network's inputs.

    Call `find_exposure` first. `hand` is what the mover keeps, and `gain` how many cards the move took.
    """
    inputs, table, cards = _maze_inputs(features.parts[0]), _table_inputs(features.whole), maze.cards
    lead = min(max(knowledge.lead + gain, -15), 15)
    _describe_tempo(inputs.tempo, knowledge, lead)
    _describe_tempo(table.tempo, knowledge, lead)
    mark(table.close_lead, (lead + 4) * (abs(lead) <= 3 and knowledge.moves_left <= LAST_MOVES), 7)
    if knowledge.players > 2:
        table.lead_on_rival = min(max(knowledge.lead_on_rival + gain, -15), 15) / 5
        table.lead_on_average = min(max(knowledge.lead_on_average + gain, -15), 15) / 5

    once, reached, holding = exposure.once, exposure.reached, exposure.holding
    live = treasures_on(exposure, hand) | ~knowledge.by_copies[0]
    hand = _best_kept(exposure, maze, hand) if without_lowest(hand) else hand
    in_hand = treasures_on(exposure, hand)
    leaves, uncovered, spent = 0, 0, 0  # a count, and two sets of cards
    needed, shut_in, buried, next_to_exposed = 0, 0, 0, 0  # sets of treasures
    for card in members(cards):
        around, own = maze.touch[card] & cards, treasures_of(exposure, card)
        is_uncovered = (around & exposure.exposed != 0) & (1 - has(exposure.exposed, card))
        leaves += without_lowest(around) == 0
        uncovered |= is_uncovered << card
        spent |= (own & live == 0) << card
        next_to_exposed |= own & -is_uncovered
        needed |= own & -has(reached, card)
        shut_in |= own & -has(~reached & ~holding, card)
        buried |= own
    needed &= ~once
    shut_in &= ~(once | needed)
    buried &= ~(once | needed | shut_in)
    inputs.spent[0], inputs.spent[1] = 0.3 * size(spent & exposure.exposed), 0.3 * size(spent & ~exposure.exposed)
    inputs.cards[0], inputs.cards[1] = min(size(cards), 30) / 10, max(0, 6 - size(cards)) / 3
    inputs.leaves, inputs.systems = min(leaves, 10) / 3, min(exposure.systems, 10) / 3
    mark(inputs.exposed, size(exposure.exposed), 3)
    _describe_openings(inputs, knowledge, exposure)
    if maze.max_take == 1:
        inputs.double.fresh, inputs.double.kept, inputs.triple, inputs.rival_takes[1] = 0, 0, 0, 0

    _describe_odds(inputs.once, knowledge, once)
    _describe_odds(inputs.narrowly, knowledge, once & ~exposure.once_widely)
    _describe_odds(inputs.needed, knowledge, needed)
    _describe_odds(inputs.uncovered, knowledge, next_to_exposed & ~once)
    _describe_odds(inputs.shut_in, knowledge, shut_in)
    absent = ~(once | needed | shut_in | buried)
    for place, treasures in enumerate((once, needed, shut_in, buried, absent)):
        for copies in range(COPY_CASES):
            inputs.kept_treasures[place][copies] = size(treasures & knowledge.by_copies[copies] & in_hand)
            if copies and place != ABSENT:
                inputs.treasures[place][copies - 1] = size(treasures & knowledge.by_copies[copies]) / 3
    _describe_leaves(inputs, knowledge, exposure, maze, maze.partners[lowest(hand)] if hand else 0)
    targets, most = _describe_kept(inputs, knowledge, exposure, maze, lowest(hand), uncovered) if hand else (0, 0)
    estimate_replies(inputs.reply, knowledge, exposure, targets, most, spent)
    if hand and trial.rivals != NO_CARD:
        trial.kept = lowest(hand)
        try_replies(inputs.after_reply, trial, knowledge, exposure, maze)
