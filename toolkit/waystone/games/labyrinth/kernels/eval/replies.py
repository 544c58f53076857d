"""The evaluator's inputs about the rival's reply, and above all about what the kept card can take after it.

A rough estimate is made for every move. For its best few, the expert tries the likely replies in the maze. That costs
several times as much as all other inputs, and tells half of what the advisor learns by looking a round ahead.
"""

from typing import Annotated

from waystone.games.compiled.network.model import mark
from waystone.games.labyrinth.kernels.core.layouts import sides_of
from waystone.games.labyrinth.kernels.core.maze import Maze, doors, lay, remove, take_back
from waystone.games.labyrinth.kernels.core.places import Places, Spots, add_taking_places
from waystone.games.labyrinth.kernels.eval.exposure import Exposure, Opening, treasures_of, treasures_on
from waystone.games.labyrinth.kernels.eval.knowledge import Knowledge, odds_of, rival_holds
from waystone.jit.bits import members, size, without_lowest
from waystone.jit.declaring import helper, inline, rough
from waystone.jit.structs import Floats, Ints, Single, Struct

NO_CARD = -1
CROSSING = sides_of(0, 15)
MOST_TWINS_TRIED = 6  # as many as a printed card has. Each one more doubles the takes to try, at every opening.
MOST_OPENINGS = 5  # that are tried for each take, spread over those where it can be made


class ReplyInputs(Struct):
    """What the rival's next card may do. A loss is in the cards that the kept one takes."""

    block: Single  # the most odds that it can take out of play
    best_openings: Single  # at which the kept card takes its most
    lost_to_block: Single  # if it is laid there
    lost_at_worst: Single
    lost_to_any: Single  # on average, if it is laid anywhere
    lost_to_laying: Single  # the same, if it is laid where it may take something
    lost_to_taking: Single  # by its taking the same cards first
    live_cards: Annotated[Floats, 2]  # the most that can still be matched and are exposed at one opening: two, or more


class AfterReply(Struct):
    """The inputs that come from the replies that were tried, or else all zero."""

    is_known: Single
    takes: Single  # the change in the chance that the kept card takes anything,
    takes_more: Single  # and in the further cards that it takes
    now: Single  # what it would take before the reply. The other inputs leave its shape out of that.


class Trial(Struct):
    """Room for trying replies in the maze."""

    kept: int
    rivals: int  # one of the rival's cards, whose number stands for any; or NO_CARD, if none are to be tried
    twins: Annotated[Ints, 4]  # the kept card's
    spots: Spots
    places: Places


@inline
def _most_without(exposure: Exposure, lost: int, filled: int) -> int:
    """The kept card's largest take, without some cards and without the opening of that number."""
    most = 0
    for number in range(exposure.count):
        most = max(most, size(exposure.openings[number].kept_take & ~lost) * (number != filled))
    return most


@rough
@inline
def estimate_replies(
    inputs: ReplyInputs, knowledge: Knowledge, exposure: Exposure, targets: int, most: int, spent: int
) -> None:
    """A card with one neighbour covers it, and paths go on through it. One with several may wall the paths in."""
    best_block, after_block, after_any, after_take, takes, worst, live = -1.0, 0, 0, 0.0, 1e-6, most, 0
    for number in range(exposure.count):
        opening = exposure.openings[number]
        is_hole = without_lowest(opening.around) != 0
        covered = 0 if is_hole else opening.around & exposure.exposed
        sealed = opening.once if is_hole and opening.is_only else 0
        block = odds_of(knowledge, treasures_on(exposure, covered) & exposure.once | sealed)[0] + opening.is_only / 20
        is_touched = covered & targets != 0 or (is_hole and opening.kept_take != 0)
        after = _most_without(exposure, covered, number if is_hole else -1) if is_touched else most
        if block > best_block:
            best_block, after_block = block, after
        lure = size(opening.once & ~knowledge.by_copies[0])
        after_any, after_take, takes = after_any + after, after_take + lure * after, takes + lure
        worst, live = min(worst, after), max(live, size(opening.exposed & ~spent))
        inputs.best_openings += (most > 0) * (size(opening.kept_take) == most) / 6
    inputs.block, inputs.lost_to_block, inputs.lost_at_worst = 4 * best_block, most - after_block, most - worst
    inputs.lost_to_any = 3 * (most - after_any / exposure.count)
    inputs.lost_to_laying = 3 * (most - after_take / takes) * (takes > 0.5)
    mark(inputs.live_cards, live - 1, 2)
    for target in members(targets):
        goes = rival_holds(knowledge, treasures_of(exposure, target) & exposure.once)
        inputs.lost_to_taking += 3 * goes * (most - _most_without(exposure, 1 << target, -1))


@helper
def _kept_take(trial: Trial, maze: Maze) -> int:
    """The size of the largest."""
    places, most = trial.places, 0
    while most < size(maze.partners[trial.kept] & maze.cards & ~(1 << trial.rivals)):
        places.count = 0
        add_taking_places(maze, trial.spots, trial.kept, most + 1, 1, places)
        if not places.count:
            break
        most = size(places.largest[0])
    return most


@inline
def _take_after(trial: Trial, maze: Maze, opening: Opening, taken: int) -> int:
    """Beside one card, paths go on through the rival's. In a corner or a hole, a good player walls them in."""
    north, east, south, west = maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3]
    ways_in = doors(maze, opening.cell)
    lay(maze, trial.rivals, ways_in & -ways_in if without_lowest(opening.around) else CROSSING, opening.cell)
    remove(maze, taken)
    most = _kept_take(trial, maze)
    take_back(maze, trial.rivals, taken)
    maze.exits[0], maze.exits[1], maze.exits[2], maze.exits[3] = north, east, south, west
    return most


@helper
def _add_reply(inputs: AfterReply, trial: Trial, exposure: Exposure, maze: Maze, taken: int, chance: float) -> None:
    """The rival takes that, at any opening where they can."""
    count = 0
    for number in range(exposure.count):
        count += exposure.openings[number].exposed & taken == taken
    tried, turn = min(count, MOST_OPENINGS), count // 2
    for number in range(exposure.count):
        turn += tried * (exposure.openings[number].exposed & taken == taken)
        if turn >= count:
            most, turn = _take_after(trial, maze, exposure.openings[number], taken), turn - count
            inputs.takes += 3 * chance / tried * ((most > 0) - (inputs.now > 0))
            inputs.takes_more += 3 * chance / tried * (max(most - 1, 0) - max(inputs.now - 1, 0))


@inline
def _lure(knowledge: Knowledge, exposure: Exposure, card: int) -> float:
    fresh, kept = odds_of(knowledge, treasures_of(exposure, card) & exposure.once)
    return fresh + kept


@helper
def try_replies(inputs: AfterReply, trial: Trial, knowledge: Knowledge, exposure: Exposure, maze: Maze) -> None:
    """The rival takes one exposed card or none, by the odds."""
    inputs.is_known = 1
    if not 0 < size(maze.partners[trial.kept] & maze.cards) <= MOST_TWINS_TRIED:
        return
    for index in range(4):  # what the rival's card really shows is a secret
        twins = maze.twins[2 * trial.kept + index // 2]
        trial.twins[index] = twins[index % 2]
        twins[index % 2] &= ~(1 << trial.rivals)
    inputs.now, takes, all_lures = _kept_take(trial, maze), rival_holds(knowledge, exposure.once), 0.0
    for card in members(exposure.exposed):
        all_lures += _lure(knowledge, exposure, card)
    for card in members(exposure.exposed):
        lure = _lure(knowledge, exposure, card)
        if lure:
            _add_reply(inputs, trial, exposure, maze, 1 << card, takes * lure / all_lures)
    _add_reply(inputs, trial, exposure, maze, 0, 1 - takes)
    for index in range(4):
        maze.twins[2 * trial.kept + index // 2][index % 2] = trial.twins[index]
