"""Summing up a game's judged moves: each player's skill and luck, and the turning points with their causes."""

import itertools
from collections.abc import Sequence

from waystone.games.base.position import Move, Position, Record
from waystone.positions.replay import replayed, without_got
from waystone.reviews.grades import GRADES, is_error
from waystone.reviews.result import Cause, Judgement, PlayerReview, TurningPoint
from waystone.support.messages.language import N_, _
from waystone.support.statistics.estimates import Estimate, sum_of

TURNING_POINTS = 3
LEAST_SWING = 0.1
TELLING_SHARE = 0.25  # of a swing, for a draw or an error to be its cause
COSTS = {
    "inaccuracy": N_("Player {player}'s inaccuracy in move {number} cost them {loss:.0%}."),
    "mistake": N_("Player {player}'s mistake in move {number} cost them {loss:.0%}."),
    "blunder": N_("Player {player}'s blunder in move {number} cost them {loss:.0%}."),
}


def sum_up(player: int, judged: Sequence[Judgement]) -> PlayerReview:
    moves = [move for move in judged if move.player == player]
    mistakes = [move for move in moves if move.mistake]
    skill = sum_of([Estimate(-move.loss, move.loss_interval) for move in moves if is_error(move.grade)])
    draws = [Estimate(move.luck, move.luck_interval) for move in moves if move.luck is not None and move.luck_interval]
    luck = sum_of(draws) if draws else None
    return PlayerReview(
        player=player,
        moves=len(moves),
        mistakes=len(mistakes),
        total_loss=sum(move.loss for move in mistakes),
        worst_move=max(mistakes, key=lambda move: move.loss).number if mistakes else None,
        grades={grade: sum(move.grade == grade for move in moves) for grade in GRADES},
        skill=skill.value,
        skill_interval=(skill.interval[0], min(skill.interval[1], 0.0)),
        luck=luck.value if luck else None,
        luck_interval=luck.interval if luck else None,
    )


def _opponents_part(before: Judgement, after: Judgement, record: Record) -> str:
    """Names the move that scored most since the player's last one, or least if their chance rose."""
    between = list(enumerate(replayed(record)[0], 1))[before.number : after.number - 1]
    if not between:
        return _("The draw of move {number} made the difference.", number=before.number)

    def gain(step: tuple[int, tuple[Position, Move]]) -> int:
        position, move = step[1]
        return position.score_after(move) - position.scores()[position.mover]

    if after.win < before.win:
        number, (position, move) = max(between, key=gain)
        text = N_("Player {player} had the card for {move}, in move {number}.")
    else:
        number, (position, move) = min(between, key=gain)
        text = N_("Player {player}'s move {number}, {move}, did less harm than was to be feared.")
    return _(text, player=position.to_move, move=without_got(move), number=number)


def _cause(before: Judgement, after: Judgement, judged: Sequence[Judgement], record: Record) -> tuple[Cause, str]:
    """The draw or the error that is the largest part of the swing. Without one, it came with the opponents' moves."""
    swing, others = after.win - before.win, len(after.position.players) - 1
    parts: list[tuple[float, Cause, str]] = []
    if before.luck:
        draw = N_("The draw of move {number} was lucky: {luck:+.0%}.")
        if before.luck < 0:
            draw = N_("The draw of move {number} was unlucky: {luck:+.0%}.")
        parts.append((before.luck, "draw", _(draw, number=before.number, luck=before.luck)))
    for move in judged:
        if before.number < move.number <= after.number and is_error(move.grade):
            is_own = move.player == after.player
            words = _(COSTS[move.grade], player=move.player, number=move.number, loss=move.loss)
            parts.append((-move.loss, "error", words) if is_own else (move.loss / others, "opponent's error", words))
    telling = [part for part in parts if part[0] / swing >= TELLING_SHARE]
    if not telling:
        return "opponents' cards", _opponents_part(before, after, record)
    _size, cause, words = max(telling, key=lambda part: part[0] / swing)
    return cause, words


def turning_points(judged: Sequence[Judgement], record: Record) -> tuple[TurningPoint, ...]:
    """Where two players' swings overlap, they are one event, and only the larger counts."""
    swings = [
        (before, after)
        for player in {move.player for move in judged}
        for before, after in itertools.pairwise(move for move in judged if move.player == player)
        if abs(after.win - before.win) >= LEAST_SWING
        and (before.win_interval[1] < after.win_interval[0] or after.win_interval[1] < before.win_interval[0])
    ]
    largest: list[tuple[Judgement, Judgement]] = []
    for before, after in sorted(swings, key=lambda pair: (-abs(pair[1].win - pair[0].win), pair[1].number)):
        if all(after.number <= start.number or end.number <= before.number for start, end in largest):
            largest.append((before, after))
    return tuple(
        TurningPoint(
            after.number, after.player, before.win, after.win, *_cause(before, after, judged, record), before.number
        )
        for before, after in sorted(largest[:TURNING_POINTS], key=lambda pair: pair[1].number)
    )
