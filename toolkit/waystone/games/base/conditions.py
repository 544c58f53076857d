"""Conditions on a plan, such as `score >= 20` or `use red5`: reading them, and judging a plan by them.

Every condition keeps one number within limits. That number is counted over the plan's moves, or measured on the
position in which the plan ends. A game declares its own kinds, and every game has those of `common_kinds`.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from waystone.games.base.options import Options
from waystone.games.base.position import Move, Position
from waystone.support.messages.errors import InputError, quoted, suggestion
from waystone.support.messages.words import fold_word

NO_LIMIT = 10**9
MAX_CONDITIONS = 64
_COMPARISON = re.compile(r"(>=|<=|==) ?([+-]?[0-9]{1,8})")
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "−": "-"})


class Limits(NamedTuple):
    low: int = -NO_LIMIT
    high: int = NO_LIMIT

    def admit(self, number: int) -> bool:
        return self.low <= number <= self.high


AT_LEAST_ONCE, NEVER = Limits(low=1), Limits(high=0)


@dataclass(frozen=True)
class Kind:
    """A kind of condition.

    With `read`, it is a verb and its subject, as in `use red5`. Otherwise it is compared, as in `stones >= 3`.
    """

    name: str
    example: str = field(compare=False)
    count: Callable[[Any, Any], int] | None = field(default=None, compare=False)  # of a move and the subject
    measure: Callable[[Any], int] | None = field(default=None, compare=False)  # of a position, for its `turn`
    read: Callable[[str], Hashable] | None = field(default=None, compare=False)
    limits: Limits = field(default=NEVER, compare=False)  # that the verb sets
    adds_up: bool = field(default=False, compare=False)  # whether saying it twice asks for it twice
    # Why the subject is not there for a plan from this position, of these turns and options.
    missing: Callable[[Any, Any, int, Options], str | None] | None = field(default=None, compare=False)


class Condition(NamedTuple):
    text: str
    kind: Kind
    subject: Hashable
    limits: Limits

    def number_for(self, moves: Sequence[Move], end: Position) -> int:
        """What it limits, for a plan of these moves that ends there."""
        if self.kind.count:
            return sum(self.kind.count(move, self.subject) for move in moves)
        assert self.kind.measure
        return self.kind.measure(end)


SCORE = Kind("score", "score >= 20", measure=lambda position: position.scores()[position.turn])
_MOVES = Kind("moves", "", count=lambda move, _: 1)


def score_within(limits: Limits) -> Condition:
    return Condition(f"score >= {limits.low}", SCORE, None, limits)


def common_kinds(
    read_card: Callable[[str], Hashable],
    face_of: Callable[[Any], Hashable] = lambda card: card,
    uses_card: Callable[[Any], bool] = lambda move: True,
    other_cards: Callable[[Any, int, Options], Iterable[Any]] = lambda *_: (),
    example: str = "CARD",
) -> list[Kind]:
    """`other_cards` are those that a plan could come to hold, besides the hand and the face-down pile."""

    def missing(position: Position, face: Any, turns: int, options: Options) -> str | None:
        if face in map(face_of, (*position.cards_to_come(turns), *other_cards(position, turns, options))):
            return None
        return f"{face} is not in the hand, and no plan of this length can draw it."

    def moves_it(move: Move, face: Hashable) -> bool:
        return face_of(move.card) == face

    def read(text: str) -> Hashable:
        return face_of(read_card(text))

    def uses_it(move: Move, face: Hashable) -> bool:
        return moves_it(move, face) and uses_card(move)

    return [
        SCORE,
        Kind("use", f"use {example}", uses_it, read=read, limits=AT_LEAST_ONCE, adds_up=True, missing=missing),
        Kind("keep", f"keep {example}", moves_it, read=read, missing=missing),
    ]


def read_condition(kinds: Sequence[Kind], text: str) -> Condition:
    """Its `text` is tidied. Raises InputError, which quotes what was typed."""
    name, rest = re.fullmatch(r"(\w*) ?(.*)", " ".join(fold_word(text).translate(_SIGNS).split())).groups()  # type: ignore[union-attr]
    named = {kind.name: kind for kind in kinds}
    if name not in named:
        raise InputError(f"{quoted(text)} is not a condition. {suggestion(name, named)}")
    kind = named[name]
    if kind.read and rest:
        try:
            subject = kind.read(rest)
        except InputError as error:
            raise InputError(f"{quoted(text)}: {error}") from None
        return Condition(" ".join(text.split()), kind, subject, kind.limits)
    if kind.read or not (found := _COMPARISON.fullmatch(rest)):
        signs = "" if kind.read else " It takes >=, <= or ==, and a whole number."
        raise InputError(f"{quoted(text)} is not complete. Write it like `{kind.example}`.{signs}")
    sign, number = found[1], int(found[2])
    limits = Limits(-NO_LIMIT if sign == "<=" else number, NO_LIMIT if sign == ">=" else number)
    return Condition(f"{name} {sign} {number}", kind, None, limits)


@dataclass(frozen=True)
class Demands:
    """Conditions as the engines get them: what the rest of a plan must do, with one pair of limits a number."""

    limits: Mapping[tuple[Kind, Hashable], Limits] = field(default_factory=dict)
    any_plan_will_do: bool = False  # so an engine may stop at the first, or when counting at those that it lists

    def __bool__(self) -> bool:
        return bool(self.limits)

    @staticmethod
    def of(conditions: Iterable[Condition]) -> "Demands":
        """The demands for a whole plan, which has a move at least."""
        return Demands({(_MOVES, None): AT_LEAST_ONCE}).plus(*conditions)

    def plus(self, *conditions: Condition) -> "Demands":
        merged = dict(self.limits)
        for _, kind, subject, (low, high) in conditions:
            old = merged.get((kind, subject), Limits())
            low = max(old.low, 0) + low if kind.adds_up else max(old.low, low)
            merged[kind, subject] = Limits(low, min(old.high, high))
        return replace(self, limits=merged)

    def after(self, *moves: Move) -> "Demands":
        """What is left to do once these moves are made."""
        left = {}
        for (kind, subject), (low, high) in self.limits.items():
            done = sum(kind.count(move, subject) for move in moves) if kind.count else 0
            if kind.measure or low > done or high < NO_LIMIT:
                left[kind, subject] = Limits(low - done, high - done if high < NO_LIMIT else high)
        return replace(self, limits=left)

    @property
    def are_hopeless(self) -> bool:
        return any(low > high or (kind.count and high < 0) for (kind, _), (low, high) in self.limits.items())

    def are_met(self, position: Position) -> bool:
        """Whether a plan that stops at this position meets them."""
        return all(own.admit(kind.measure(position) if kind.measure else 0) for (kind, _), own in self.limits.items())

    @property
    def need_a_move(self) -> bool:
        return (_MOVES, None) in self.limits

    def on(self, name: str) -> Limits:
        """The limits on a number that is compared."""
        return self.about(name).get(None, Limits())

    def about(self, name: str) -> dict[Any, Limits]:
        """The limits on a verb, by subject."""
        return {subject: own for (kind, subject), own in self.limits.items() if kind.name == name}


NO_DEMANDS = Demands()
