"""A study, as it stands once its file is read and checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from waystone.games.base.game import AnyGame
from waystone.games.base.options import Option
from waystone.games.compiled.columns import Column
from waystone.games.options import all_options
from waystone.games.players.policies import offered, policy_name
from waystone.simulation.setup import Setup
from waystone.studies.datasets import Dataset
from waystone.studies.expressions import Expression, Kinds
from waystone.support.charts.figures import Value

if TYPE_CHECKING:
    from waystone.studies.findings.templates import Template

Show = Literal["mean", "difference", "median", "quantile", "spread", "distribution"]
RUN_OPTIONS = all_options("setup_options", "start_options")
SHARES = ("win", "forecast", "proven", "deal_win")
DEAL_WIN = Column("the policy's mean share of the win in all games of this deal", path=("deal_win",))
SOLVE_COLUMNS = (
    Column("the score that the policy had after the solved turns", path=("plan_score",)),
    Column("the best plan's score for the same cards", path=("best",)),
    Column("a proven bound on that", path=("bound",)),
    Column("best less plan_score", path=("shortfall",)),
    Column("1 if best is proven optimal, else 0", path=("proven",)),
    Column("how many turns were solved", phrase="{} turns", path=("plan_turns",)),
)
CASE_PHRASES = {"run": "{}", "policies": "{}", "players": "{} players", "rules": "“{}”", "start": "{}"}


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
            return tuple(column for column in own.move if not column.is_text)
        return (*own.game, *own.seat, DEAL_WIN, *(SOLVE_COLUMNS if self.turns > 0 else ()))

    def kinds(self, table: str) -> Kinds:
        kinds = {column.name: column.labels or None for column in self.columns(table)}
        for key, first in self.cases[0].labels.items():
            words = tuple(dict.fromkeys(case.labels[key] for case in self.cases))
            kinds[key] = words if isinstance(first, str) else None
        seated = [policy_name(policy) for case in self.cases for policy in case.setup.policies]
        return kinds | {"policy": tuple(dict.fromkeys([*seated, *offered(self.game)])), "seat": None}

    def phrases(self, table: str) -> dict[str, str]:
        own: list[Column | Option] = [*self.columns(table), *RUN_OPTIONS.values()]
        return CASE_PHRASES | {item.name: item.phrase for item in own if item.phrase}


Source = Run | Dataset


@dataclass(frozen=True)
class Look:
    """What a figure's author says of it, beside its numbers."""

    title: str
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
    kept_apart: tuple[str, ...]  # columns that group the rows too, wherever they would otherwise be pooled
    baseline: tuple[str, Value | None] | None  # a column, and its value unless that is the first
    bins: dict[str, float]
    where: Expression | None
    where_text: str
    reference: float | str | None
    is_percent: bool
    kinds: Kinds = field(repr=False)
    phrases: Mapping[str, str] = field(repr=False)  # how a sentence names a column's value

    def uses(self, source: Source) -> bool:
        return any(source is own for own in self.sources)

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
        return "rows" if isinstance(self.sources[0], Dataset) else self.table

    @property
    def subject(self) -> str:
        if self.look.label:
            return self.look.label
        name = self.measure_name
        if self.show in ("mean", "difference") and self.measure.is_test:
            return f"the share of {self.rows_name} with {name}"
        if self.show in ("mean", "difference"):
            return "the share of wins" if name == "win" else f"the mean {name}"
        if self.show == "quantile":
            return f"the {100 * self.quantile:g}% quantile of the {name}"
        return {"median": f"the median {name}", "spread": f"the spread of the {name}"}.get(self.show, f"the {name}")


@dataclass(frozen=True)
class Study:
    source: str
    title: str
    about: str
    method: tuple[str, ...]  # the author's own lines
    seed: int | None
    formats: tuple[str, ...]
    sources: tuple[Source, ...]
    counts: tuple[Callable[[], Any], ...]  # each gives a Stats
    questions: tuple[Question, ...]
    summary: "Template | None" = None
