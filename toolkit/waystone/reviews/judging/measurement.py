"""What is asked about one move of a game, and what sampling finds out. The findings are all that a record keeps."""

import functools
import hashlib
import json
from dataclasses import dataclass
from typing import Any

from waystone.advice.situation import Situation
from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Notes, Position, Record, updated
from waystone.positions.replay import ROUNDS_REMEMBERED, Past, in_public, replayed, without_got
from waystone.reviews.grades import Grade
from waystone.support.statistics.estimates import Estimate

DIGITS = 5
MOST_SAMPLES = 8192  # for a move at the edge of an error, unless the user sets a limit


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:15]


def table_anywhere(position: Position) -> dict[str, Any]:
    """Its cards and rules alone: the same wherever the files that it names lie, and in any order of a hand."""
    table = updated(position, notes=Notes()).to_json()
    table |= {key: str(getattr(position, key)) for key in game_of(position).file_keys if key in table}
    for player in table["players"]:
        player["hand"].sort()
    return table


def _as_seen(position: Position, past: Past) -> str:
    return _digest(table_anywhere(position.view()), [str(move) for _, move in past])


def seed_for(situation: Situation, seed: int) -> int:
    """Every move of a position meets the same samples, whatever comes later in the game."""
    return int(_digest(_as_seen(situation.position, situation.past), seed), 16)


@dataclass(frozen=True)
class Decision:
    number: int
    position: Position  # as its player saw it
    past: Past  # the last rounds, as all saw them
    move: Move
    drawn: object  # the face-down card that came, if it is known

    @functools.cached_property
    def key(self) -> str:
        """Changes if anything does that the move is judged on."""
        return _digest(_as_seen(self.position, self.past), str(without_got(self.move)), str(self.drawn))


def decisions_of(record: Record) -> list[Decision]:
    """The moves whose player's hand is known, and not withheld."""
    past, _ = replayed(record)
    remembered = ROUNDS_REMEMBERED * len(record.start.players)
    public = [seen for step in past for seen in in_public([step])]
    return [
        Decision(
            index + 1,
            position.view().with_mover_on_turn(),
            public[max(0, index - remembered) : index],
            move,
            (move.got or next(iter(position.pile), None)) if move.draws_face_down else None,
        )
        for index, (position, move) in enumerate(past)
        if None not in position.players[position.mover].hand and record.start.notes.seen_by in (None, position.mover)
    ]


def rounded(estimate: Estimate) -> Estimate:
    value, low, high = (round(number, DIGITS) + 0.0 for number in (estimate.value, *estimate.interval))
    return Estimate(value, (low, high))


@dataclass(frozen=True)
class Measurement:
    best: Move
    grade: Grade
    win: Estimate
    loss: Estimate
    points_loss: Estimate
    samples: int
    provisional: bool = False  # whether the time ended before its sampling did
    luck: Estimate | None = None
    most_samples: int | None = None  # the user's limit, under which it was made

    def is_as_thorough_as(self, most_samples: int | None) -> bool:
        return (self.most_samples or MOST_SAMPLES) >= (most_samples or MOST_SAMPLES)
