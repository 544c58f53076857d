"""What the server answers. The page's types of these, in `static/replies.js`, are generated from this file."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

Json = dict[str, Any]
PositionTable = Json  # a position file's table


class Scene(TypedDict):
    """All that a board draws of one position. Its `facts` are the rules' word on it, so the page needs no rules."""

    table: PositionTable
    to_move: int
    scores: Sequence[int]
    items: Sequence[Mapping[str, int]]
    ending: str | None
    is_open: bool
    facts: Json


class Move(TypedDict):
    """A game adds keys of its own."""

    text: str
    card: str
    words: Sequence[str]


class Step(TypedDict):
    """A scene, and the move that is made from it."""

    scene: Scene
    move: Move | None
    told: Sequence[str]


class Condition(TypedDict):
    text: str
    kind: str
    subject: str
    least: int


class Draw(TypedDict):
    cards: str
    chance: str
    then: str
    worth: str


class Line(TypedDict):
    """A plan, a strategy, or a line of best play. `others` are all solutions, and `left` tells what a plan leaves."""

    findings: Sequence[str]
    steps: Sequence[Step]
    notes: Sequence[str]
    others: NotRequired[Sequence[Sequence[Step]]]
    left: NotRequired[Sequence[str]]
    conditions: NotRequired[Sequence[Condition]]
    draws: NotRequired[Sequence[Draw]]
    hoped: NotRequired[Sequence[str]]
    scores: NotRequired[Mapping[int, float] | None]


class GapPart(TypedDict):
    source: str
    points: float
    is_clear: bool


class Outlook(TypedDict):
    board: Mapping[str, Any]
    player: int
    scores: Mapping[int, float]
    parts: Sequence[GapPart]


class AdvisedMove(TypedDict):
    move: Move
    win: float
    chance: str
    lead: str
    reasons: Sequence[str]
    compared: NotRequired[Sequence[str]]
    outlook: NotRequired[Outlook]


class Advice(TypedDict):
    moves: Sequence[AdvisedMove]
    threats: Sequence[str]
    notes: Sequence[str]


class Judgement(TypedDict):
    """One move of a review. Only an error has the optional parts."""

    number: int
    player: int
    grade: str
    win: float
    chance: str
    headline: NotRequired[str]
    cost: NotRequired[str]
    kind: NotRequired[str | None]
    explanation: NotRequired[Sequence[str]]
    best: NotRequired[Move]
    retry: NotRequired[PositionTable]


class Review(Line):
    """`seat` is the user's, if they have one."""

    seat: int | None
    judged: Sequence[Judgement]
    unfinished: int


class Habit(TypedDict):
    kind: str
    cost: str
    moves: int
    file: str
    number: int


class Career(TypedDict):
    name: str
    summary: Sequence[str]
    by_game: Sequence[float]
    habits: Sequence[Habit]


class Problem(TypedDict):
    """`where` is the `place` in words. `about` is a card or a treasure, if it is at fault wherever it lies."""

    cause: str
    place: NotRequired[str]
    where: NotRequired[str]
    about: NotRequired[str | None]
    cells: NotRequired[Sequence[str]]


class Summary(TypedDict):
    """What a list says of a game. `seat` is the user's, if it is a saved game. A real table has no `opponents`."""

    game: str
    seat: int | None
    opponents: Sequence[str]
    names: Sequence[str]
    moves: int
    scores: Sequence[int]
    is_over: bool


class Entry(Summary):
    name: str
    time: float
    is_reviewed: bool


class LoggedMove(TypedDict):
    number: int
    player: int
    move: Move
    told: Sequence[str]


class ToldMove(TypedDict):
    player: int
    words: Sequence[str]
    got: str | None


class GameState(Summary):
    """The page sends the `version` back with a move, so a stale page cannot make one. `log` has the last few moves."""

    version: str
    identity: str
    scene: Scene
    log: Sequence[LoggedMove]
    story: Sequence[ToldMove]
    equipment: PositionTable
    slips: Sequence[str]
    is_users_turn: bool
    is_engines_turn: bool
    can_undo: bool
    unnamed_draws: Sequence[int]
    notes: Sequence[str]
    path: str


class Attempt(TypedDict):
    """How far a puzzle has come."""

    state: Literal["open", "solved", "failed"]
    fault: str | None
    task: Sequence[str]
    conditions: Sequence[Condition]
    turns: int
    is_solo: bool
    praise: str
    rules: Sequence[str]
    steps: Sequence[Step]
    position: PositionTable


class Hint(TypedDict):
    """The `card` to use, or the whole `move`; neither if it cannot be done any more."""

    hint: str
    card: NotRequired[str]
    move: NotRequired[Move]


class KeptWork(TypedDict):
    """What a list says of a document."""

    identity: str
    kind: str
    title: str
    time: float


class WithPosition(TypedDict):
    position: PositionTable


class Opened(TypedDict, total=False):
    """A sound file has a `position`. A faulty one has `problems`, and a `draft` if an editor can show it."""

    position: PositionTable
    is_puzzle: bool
    notes: Sequence[str]
    problems: Sequence[Problem]
    draft: PositionTable | None


class Checked(TypedDict):
    problems: Sequence[Problem]
    notes: NotRequired[Sequence[str]]
    file: NotRequired[str]


class LastScene(TypedDict):
    """`folded` is the position at a record's end, without the moves that led to it."""

    scene: Scene
    turns: int
    notes: Sequence[str]
    folded: PositionTable
    file: str


class AllScenes(TypedDict):
    """`texts` are a record's moves as it spells them, with any drawn card."""

    steps: Sequence[Step]
    texts: Sequence[str]
    turns: int
    notes: Sequence[str]


class Replies(TypedDict):
    """The answer to each request with a fixed address."""

    deal: WithPosition
    apply: WithPosition
    open: Opened
    check: Checked
    scene: LastScene
    line: AllScenes
    choices: Sequence[Move]
