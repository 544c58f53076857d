"""How a game went, from the scores after each full round: lead changes, comebacks and the winner's lead.

These are among the figures by which Ludii judges a game (Browne, 2008).
"""

from typing import Annotated

from waystone.games.compiled.columns import STAGES, Column
from waystone.jit.declaring import helper, inline
from waystone.jit.structs import Ints, Struct

BELOW_ANY_SCORE = -(1 << 20)
NOBODY = -1


class Story(Struct):
    lead_changes: Annotated[
        int,
        Column(
            "how often the sole lead passed to another player", noun="number of lead changes", phrase="{} change(s)"
        ),
    ]
    comeback: Annotated[
        int, Column("1 if it was won outright by a player who was behind halfway", words=("other games", "comebacks"))
    ]
    tie: Annotated[int, Column("1 if the win was shared", words=("outright wins", "ties"))]
    winning_score: Annotated[int, Column("the highest final score")]
    margin: Annotated[int, Column("that score less the next best")]


class Course(Struct):
    rounds: int  # that are full. A round has as many moves as there are players.
    scores: Ints  # by round and seat. Round 0 is the start.
    story: Story

    lowest_score: int  # the rest are for the arrays of a Totals
    score_count: int
    lead_changes: Ints
    comebacks_and_ties: Ints
    winning_scores: Ints
    margins: Ints
    winners_leads: Ints


@inline
def is_round_full(course: Course, players: int, moves: int) -> bool:
    return moves == (course.rounds + 1) * players


@inline
def keep_round(course: Course, players: int, scores: Ints) -> None:
    course.rounds += 1
    for seat in range(players):
        course.scores[course.rounds * players + seat] = scores[seat]


@inline
def _front(scores: Ints, first: int, players: int) -> tuple[int, int, int]:
    """The best seat among so many scores from `first` on, its score, and the next best score."""
    leader, best, second = 0, scores[first], BELOW_ANY_SCORE
    for seat in range(1, players):
        score = scores[first + seat]
        leader = seat if score > best else leader
        best, second = max(best, score), max(second, min(best, score))
    return leader, best, second


@inline
def _lead_changes(course: Course, players: int) -> int:
    """While the lead is shared, it stays with whoever last had it alone."""
    holder, changes = NOBODY, 0
    for number in range(1, course.rounds + 1):
        leader, best, second = _front(course.scores, number * players, players)
        leader = leader if best > second else holder
        changes += (leader != holder) & (holder != NOBODY)
        holder = leader
    return changes


@inline
def _lead_after(course: Course, players: int, number: int, seat: int) -> int:
    leader, best, second = _front(course.scores, number * players, players)
    return course.scores[number * players + seat] - (second if leader == seat else best)


@inline
def _tell(course: Course, players: int, final: Ints) -> None:
    story, leads = course.story, 2 * course.score_count
    winner, best, second = _front(final, 0, players)
    story.lead_changes, story.winning_score, story.margin = _lead_changes(course, players), best, best - second
    story.tie = best == second
    story.comeback = (best > second) & (_lead_after(course, players, course.rounds // 2, winner) < 0)
    if best > second:
        for stage in range(STAGES):
            lead = _lead_after(course, players, course.rounds * stage // STAGES, winner)
            course.winners_leads[stage * leads + course.score_count + lead] += 1


@helper
def close_course(course: Course, players: int, final: Ints) -> None:
    """Fill in the story of the game that ended with these scores, and add it to the totals."""
    story = course.story
    if players == 1:
        story.winning_score = final[0]
    elif players == 2:  # with a constant, the compiler unrolls the loops over the seats
        _tell(course, 2, final)
    else:
        _tell(course, players, final)
    course.lead_changes[story.lead_changes] += 1
    course.comebacks_and_ties[0] += story.comeback
    course.comebacks_and_ties[1] += story.tie
    course.winning_scores[story.winning_score - course.lowest_score] += 1
    course.margins[story.margin] += 1
