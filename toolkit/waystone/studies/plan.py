"""A study, as it stands once its file is read and checked."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from waystone.games.base.game import AnyGame
from waystone.games.compiled.columns import Column
from waystone.games.options import all_options
from waystone.games.players.policies import offered, policy_name
from waystone.simulation.setup import Setup
from waystone.studies.datasets import Dataset
from waystone.studies.decks.result import Stats
from waystone.studies.expressions import Expression, Kinds, in_words
from waystone.support.charts.figures import Value

if TYPE_CHECKING:
    from waystone.studies.findings.templates import Template

Show = Literal["mean", "difference", "median", "quantile", "spread", "distribution"]
RUN_OPTIONS = all_options("setup_options", "start_options")
SHARES = ("win", "forecast", "proven", "deal_win", "comeback", "tie")
SHARES_IN_WORDS = {"win": "wins", "comeback": "comebacks", "tie": "ties", "proven": "proven plans"}
DEAL_WIN = Column(
    "the policy's mean share of the win in all games of this deal", noun="share of its deal's wins", path=("deal_win",)
)
SOLVE_COLUMNS = (
    Column(
        "the score that the policy had after the solved turns",
        noun="score after the solved turns",
        path=("plan_score",),
    ),
    Column("the best plan's score for the same cards", noun="best plan's score", path=("best",)),
    Column("a proven bound on that", path=("bound",)),
    Column("best less plan_score", path=("shortfall",)),
    Column("1 if best is proven optimal, else 0", words=("unproven plans", "proven plans"), path=("proven",)),
    Column("how many turns were solved", noun="number of solved turns", phrase="{} turn(s)", path=("plan_turns",)),
)
CASE_COLUMNS = {
    "run": Column("", phrase="{}"),
    "policies": Column("", noun="line-up", phrase="{}"),
    "players": Column("", noun="number of players", phrase="{} players"),
    "rules": Column("", noun="set of rules", phrase="“{}”"),
    "start": Column("", phrase="{}"),
    "seat": Column("", phrase="seat {}"),
}
NO_OR_YES = "no", "yes"  # the values of a group that is a comparison


@dataclass(frozen=True)
class Case:
    """One combination of what a run varies. The setup's seed is still to be set."""

    setup: Setup
    labels: dict[str, Any]


@dataclass(frozen=True)
class Run:
    name: str
    game: AnyGame
    games: int
    turns: int  # how many of each seat's turns to solve; 0 for none
    cases: tuple[Case, ...]
    training_games: int = 0  # for the expert, in each case

    @property
    def game_title(self) -> str:
        return self.game.title

    @property
    def kept_apart(self) -> tuple[str, ...]:
        """The columns that change the game itself. Rows that differ in one are not pooled."""
        options = (name for name, option in all_options("setup_options").items() if not option.is_file)
        return ("players", *options)

    @property
    def varied(self) -> tuple[str, ...]:
        return tuple(self.cases[0].labels)

    def columns(self, table: str) -> tuple[Column, ...]:
        from waystone.simulation.rows import columns_of_game

        own = columns_of_game(self.game)
        if table == "moves":
            return (*(column for column in own.move if not column.is_text), *self.card_columns[table])
        return (*own.game, *own.seat, DEAL_WIN, *(SOLVE_COLUMNS if self.turns > 0 else ()), *self.card_columns[table])

    @functools.cached_property
    def card_columns(self) -> dict[str, list[Column]]:
        """By table."""
        from waystone.studies.cards import WHERE, card_columns

        return {table: card_columns(self.game, (case.setup for case in self.cases), table) for table in WHERE}

    def kinds(self, table: str) -> Kinds:
        kinds = {column.name: column.labels or None for column in self.columns(table)}
        for key, first in self.cases[0].labels.items():
            words = tuple(dict.fromkeys(case.labels[key] for case in self.cases))
            kinds[key] = words if isinstance(first, str) else None
        seated = [policy_name(policy) for case in self.cases for policy in case.setup.policies]
        return kinds | {"policy": tuple(dict.fromkeys([*seated, *offered(self.game)])), "seat": None}

    def descriptions(self, table: str) -> dict[str, Column]:
        options = {name: Column("", phrase=option.phrase) for name, option in RUN_OPTIONS.items() if option.phrase}
        return CASE_COLUMNS | options | {column.name: column for column in self.columns(table)}


Source = Run | Dataset


class Count(NamedTuple):
    """A [[stats]] table."""

    exact: Callable[[], Stats]
    setup: Setup | None = None  # if it plays games too
    games: int = 0


def rows_name(sources: Sequence[Source], table: str) -> str:
    return "rows" if isinstance(sources[0], Dataset) else table


def noun_of(column: str, descriptions: Mapping[str, Column]) -> str:
    return (column in descriptions and descriptions[column].noun) or column.replace("_", " ")


@dataclass(frozen=True)
class Look:
    """What a figure's author says of it, beside its numbers."""

    title: str
    stem: str  # of its files' names
    opening: str  # of its plain finding, which stands apart from it
    text: str
    label: str
    x_label: str
    chart: str | None
    answers: Mapping[str, str]  # how its finding opens, if the effect is "above", "below" or "unclear"
    is_headline: bool
    name: str = ""  # by which the summary knows it
    finding: "Template | None" = None


@dataclass(frozen=True)
class Question:
    """One [[figure]], or its part for one game."""

    look: Look
    sources: tuple[Source, ...]
    table: str
    measure: Expression
    measure_text: str
    show: Show
    quantile: float
    group_by: tuple[str, ...]
    computed: Mapping[str, Expression]  # those of the groups that are no columns
    kept_apart: tuple[str, ...]  # columns that group the rows too, wherever they would otherwise be pooled
    baseline: tuple[str, Value | None] | None  # a column, and its value unless that is the first
    bins: dict[str, float]
    where: Expression | None
    where_text: str
    reference: float | str | None
    is_percent: bool
    kinds: Kinds = field(repr=False)
    descriptions: Mapping[str, Column] = field(repr=False)  # how a sentence names a column and its values

    def uses(self, source: Source) -> bool:
        return any(source is own for own in self.sources)

    @property
    def columns_used(self) -> set[str]:
        expressions = (self.measure, *self.computed.values(), *filter(None, [self.where]))
        return {*self.group_by, *(name for expression in expressions for name in expression.uses)}

    def cards_used(self, run: Run) -> set[str]:
        return self.columns_used & {column.name for column in run.card_columns[self.table]}

    @property
    def is_scatter(self) -> bool:
        """Whether each row is a dot, over a first group of numbers."""
        return self.look.chart == "scatter" and not self.baseline

    @property
    def swept(self) -> str | None:
        """The column whose values a batch's rows compare position by position."""
        if not all(isinstance(source, Dataset) for source in self.sources) or self.is_scatter:
            return None
        if self.baseline:
            return self.baseline[0]
        return "command" if "command" in self.group_by and self.show == "mean" else None

    def noun(self, column: str) -> str:
        return noun_of(column, self.descriptions)

    def in_words(self, expression: str) -> str:
        return in_words(expression, {name: self.noun(name) for name in self.kinds})

    @property
    def measure_words(self) -> str:
        """With its article."""
        return f"the {self.noun(self.measure.column)}" if self.measure.column else self.in_words(self.measure_text)

    @property
    def is_share(self) -> bool:
        """Whether the measure lies from 0 to 1."""
        return self.measure.is_test or self.measure.column in SHARES

    @property
    def has_words(self) -> bool:
        return bool(self.kinds.get(self.measure.column))

    @property
    def measure_name(self) -> str:
        return self.measure.column.replace("_", " ") or self.measure_text

    @property
    def rows_name(self) -> str:
        return rows_name(self.sources, self.table)

    @property
    def subject(self) -> str:
        if self.look.label:
            return self.look.label
        column, words = self.measure.column, self.measure_words
        if self.measure.is_test and self.show in ("mean", "difference"):
            return f"the share of {self.rows_name} in which {words}"
        if column in SHARES_IN_WORDS and self.show in ("mean", "difference"):
            return f"the share of {SHARES_IN_WORDS[column]}"
        if self.show == "distribution" or self.is_scatter:
            return f"whether {words}" if self.measure.is_test else words
        kind = {"quantile": f"{100 * self.quantile:g}% quantile", "difference": "mean"}.get(self.show, self.show)
        if column and kind in ("mean", "median"):
            return f"the {kind} {self.noun(column)}"
        return f"the {kind} of {words}"


@dataclass(frozen=True)
class Study:
    source: str
    title: str
    about: str
    method: tuple[str, ...]  # the author's own lines
    seed: int | None
    formats: tuple[str, ...]
    sources: tuple[Source, ...]
    counts: tuple[Count, ...]
    questions: tuple[Question, ...]
    summary: "Template | None" = None
