"""Study files: what to run, what to vary and what to show. All of it is checked before any work starts."""

import functools
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from waystone.analysis.policies import offered, read_policies
from waystone.analysis.setups import MAX_SAMPLES, Setup, prepare
from waystone.analysis.stats import stats
from waystone.contract.columns import Column
from waystone.contract.game import AnyGame, game_of
from waystone.contract.options import Option
from waystone.contract.position import Position
from waystone.contract.position_files import MAX_TURNS, read_option
from waystone.contract.seating import Seating
from waystone.errors import InputError, one_of
from waystone.games.loading import Source, load
from waystone.games.options import all_options, equipment_for
from waystone.games.registry import GAMES, game_named
from waystone.io.documents import read_document
from waystone.io.fields import Fields, as_switch, as_text, key_among, open_fields, whole_number
from waystone.io.output import FORMATS
from waystone.io.text import fold_word, source_name
from waystone.reporting.conditions import Kinds, Test, column_named, parse_condition
from waystone.runtime.limit import MAX_SEED

MAX_RUNS, MAX_CASES, MAX_FIGURES, MAX_STUDY_GAMES = 20, 200, 60, 10**10
STAND_IN = "stand-in"
SETUP_OPTIONS = all_options("setup_options")
COUNT_OPTIONS = all_options("setup_options", "stats_options")
VARIED = ("players", "policies", *SETUP_OPTIONS)
RUN_KEYS = ("name", "game", "games", "rotate_seats", "samples", "from", "solve", "turns", *VARIED)
LOOK_KEYS = ("title", "label", "x_label", "chart", "reference")
FIGURE_KEYS = ("data", "table", "measure", "show", "group_by", "bin", "where", *LOOK_KEYS)
SHARES = ("win", "forecast", "proven")
SOLVE_COLUMNS = (
    Column("the score that the policy had after the solved turns", path=("plan_score",)),
    Column("the best plan's score for the same cards", path=("best",)),
    Column("a proven bound on that", path=("bound",)),
    Column("best less plan_score", path=("shortfall",)),
    Column("1 if best is proven optimal, else 0", path=("proven",)),
)


CASE_PHRASES = {"run": "{}", "policies": "{}", "players": "{} players"}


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

    def columns(self, table: str) -> tuple[Column, ...]:
        from waystone.analysis.tables import columns_of_game

        own = columns_of_game(self.game)
        return own.move if table == "moves" else own.game + own.seat + SOLVE_COLUMNS * (self.turns > 0)

    def kinds(self, table: str) -> Kinds:
        kinds = {column.name: column.labels or None for column in self.columns(table)}
        for key, first in self.cases[0].labels.items():
            kinds[key] = (
                tuple(dict.fromkeys(case.labels[key] for case in self.cases)) if isinstance(first, str) else None
            )
        seated = [str(policy) for case in self.cases for policy in case.setup.policies]
        return kinds | {"policy": tuple(dict.fromkeys([*offered(self.game), *seated])), "seat": None}

    def phrases(self, table: str) -> dict[str, str]:
        own: list[Column | Option] = [*self.columns(table), *SETUP_OPTIONS.values()]
        return CASE_PHRASES | {item.name: item.phrase for item in own if item.phrase}


@dataclass(frozen=True)
class Question:
    """One [[figure]]."""

    title: str
    runs: tuple[str, ...]
    table: str
    measure: str
    show: str
    group_by: tuple[str, ...]
    bins: dict[str, float]
    where: Test | None
    where_text: str
    chart: str | None
    reference: float | str | None
    label: str
    x_label: str
    kinds: Kinds = field(repr=False)
    phrases: Mapping[str, str] = field(repr=False)  # how a sentence names a column's value

    @property
    def is_share(self) -> bool:
        return self.measure in SHARES

    @property
    def subject(self) -> str:
        if self.label:
            return self.label
        return "the share of wins" if self.measure == "win" else f"the mean {self.measure.replace('_', ' ')}"


@dataclass(frozen=True)
class Study:
    source: str
    title: str
    about: str
    seed: int | None
    formats: tuple[str, ...]
    runs: tuple[Run, ...]
    counts: tuple[Callable[[], Any], ...]  # each gives a Stats
    questions: tuple[Question, ...]


def _file_choices(table: Fields, key: str, folder: Path) -> list[tuple[str, Path | None]]:
    """Each file of equipment with its label."""
    names = [name.strip().replace("\\", "/") for name in table.items(key, as_text, MAX_CASES, separators="\n")] or [
        STAND_IN
    ]
    stems = [Path(name).stem for name in names]
    return [
        (STAND_IN, None) if fold_word(name) == STAND_IN else (stem if stems.count(stem) == 1 else name, folder / name)
        for name, stem in zip(names, stems, strict=True)
    ]


def _option_choices(table: Fields, option: Option, folder: Path) -> list[tuple[Any, Any]]:
    """Each value that a run gives an option, with its label."""
    if option.is_file:
        return _file_choices(table, option.name, folder)
    values = table.items(option.name, functools.partial(read_option, option), MAX_CASES) or [option.default]
    return [(value if option.within and value is not None else str(value).lower(), value) for value in values]


def _read_cases(table: Fields, name: str, game: AnyGame, start: Position | None, folder: Path) -> tuple[Case, ...]:
    counts = table.items("players", lambda value: whole_number(value, 2, game.max_players), MAX_CASES)
    lineups = table.items(
        "policies", lambda v: ",".join(map(str, v)) if isinstance(v, list) else as_text(v), MAX_CASES, ";\n"
    )
    choices: list[list[Any]] = [counts or [None], [*lineups] or [None]]
    choices += [_option_choices(table, option, folder) for option in SETUP_OPTIONS.values()]
    combinations = list(itertools.islice(itertools.product(*choices), MAX_CASES + 1))
    if len(combinations) > MAX_CASES:
        raise InputError(f"it varies in more than {MAX_CASES} ways. Vary less.")
    rotate, samples = table.get("rotate_seats", as_switch, False), table.number("samples", 1, MAX_SAMPLES) or None
    cases = []
    for players, lineup, *chosen in combinations:
        seats = read_policies(game, lineup, players, len(start.players) if start else 2, folder)
        options = {key: value for key, (_, value) in zip(SETUP_OPTIONS, chosen, strict=True)}
        setup = prepare(game, seats, options, 0, start=start, seating=Seating(rotate), samples=samples)
        policies = ", ".join(map(str, seats if len(set(seats)) > 1 else seats[:1]))
        labels = {key: label for key, (label, _) in zip(SETUP_OPTIONS, chosen, strict=True)}
        cases.append(Case(setup, {"run": name, "players": len(seats), "policies": policies, **labels}))
    return tuple(cases)


def _required_game(table: Fields) -> AnyGame:
    if "game" not in table:
        raise InputError(f"the key game is missing. Add one of: {', '.join(GAMES)}.")
    return game_named(table.values["game"])


def _read_run(table: Fields, folder: Path) -> Run:
    start = load(folder / as_text(table.values["from"])) if "from" in table else None
    game = game_of(start) if start and "game" not in table else _required_game(table)
    name = table.get("name", as_text, game.name)
    games = table.number("games", 1, MAX_STUDY_GAMES, default=1000)
    turns = table.number("turns", 1, MAX_TURNS, default=MAX_TURNS) if table.get("solve", as_switch, False) else 0
    if turns and game.hindsight_options is None:
        cause = f"in {game.title} a seat gains from its opponents' cards too, so a plan of its own is no upper limit"
        table.complain("solve", f"{cause}. Remove `solve` and `turns`.")
    if "turns" in table and not turns:
        table.complain("turns", "it only applies with solve = true. Add that, or remove this.")
    return Run(name, game, games, turns, _read_cases(table, name, game, start, folder))


def _read_count(table: Fields, folder: Path) -> Callable[[], Any]:
    given = [option for option in COUNT_OPTIONS.values() if option.name in table]
    options = {option.name: _option_choices(table, option, folder)[0][1] for option in given}
    if "position" in table:
        return functools.partial(stats, load(folder / as_text(table.values["position"])), **options)
    game = _required_game(table)
    equipment_for(game, options)
    return functools.partial(stats, game.name, **options)


def _number(value: Any) -> float:
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        number = float("nan")
    if not abs(number) < 1e9:
        raise InputError(f"{str(value)[:40]!r} is not a number.")
    return number


def _read_question(table: Fields, runs: Mapping[str, Run]) -> Question:
    if not runs:
        raise InputError("there is nothing to show. Add a [[simulate]] table.")
    chosen = [runs[name] for name in table.items("data", lambda name: one_of("data", name, runs), MAX_RUNS, "\n")] or [
        *runs.values()
    ]
    kind = table.get("table", lambda word: one_of("table", word, ("games", "moves")), "games")
    every = [run.kinds(kind) for run in chosen]
    kinds = {
        name: words and tuple(dict.fromkeys(word for own in every for word in own[name] or ()))
        for name, words in every[0].items()
        if all(name in own for own in every)
    }
    show = table.get("show", lambda word: one_of("show", word, ("mean", "distribution")), "mean")
    measure = table.get("measure", lambda name: column_named(as_text(name), kinds), "score")
    if show == "mean" and kinds[measure]:
        table.complain("measure", f'{measure} holds words, which have no mean. Add show = "distribution".')
    group_by = tuple(table.items("group_by", lambda name: column_named(as_text(name), kinds), 3))
    if len({*group_by, *[measure] * (show == "distribution")}) < len(group_by) + (show == "distribution"):
        table.complain("group_by", "a column is used twice. Keep one.")
    widths = table.table(
        "bin", lambda name: column_named(name, {name: None for name, words in kinds.items() if not words})
    )
    bins = {name: widths.get(name, _number, 1.0) for name in widths.values}
    if any(width < 1e-6 for width in bins.values()):
        table.complain("bin", "a width must be above zero.")
    where_text = table.get("where", as_text, "")
    return Question(
        title=table.get("title", as_text, f"{measure} by {' and '.join(group_by)}" if group_by else measure),
        runs=tuple(run.name for run in chosen),
        table=kind,
        measure=measure,
        show=show,
        group_by=group_by,
        bins=bins,
        where=table.get("where", lambda text: parse_condition(text, kinds), None) if where_text else None,
        where_text=where_text,
        chart=table.get("chart", lambda word: one_of("chart", word, ("bars", "dots", "lines")), None),
        reference=table.get("reference", lambda v: "diagonal" if fold_word(str(v)) == "diagonal" else _number(v), None),
        label=table.get("label", as_text, ""),
        x_label=table.get("x_label", as_text, ""),
        kinds=kinds,
        phrases={name: phrase for run in chosen for name, phrase in run.phrases(kind).items()},
    )


def read_study(source: Source) -> Study:
    """From a file's path, or from the table that such a file holds."""
    if isinstance(source, Mapping):
        data, name, folder = source, "the study", Path()
    else:
        data, name, folder = read_document(source), source_name(source), Path(source).parent
    top = open_fields(data, ["title", "about", "seed", "formats", "info", "simulate", "stats", "figure"], name)
    problems, runs, counts, questions = top.problems, {}, [], []
    tables = top.tables("simulate", key_among(RUN_KEYS), MAX_RUNS)
    for table in tables:
        with problems.at(table.place):
            run = _read_run(table, folder)
            if fold_word(run.name) in runs:
                raise InputError(f"two runs are called {run.name!r}. Give each a name of its own.")
            runs[fold_word(run.name)] = run
    for table in top.tables("stats", key_among(["game", "position", *COUNT_OPTIONS]), MAX_RUNS):
        with problems.at(table.place):
            counts.append(_read_count(table, folder))
    for table in top.tables("figure", key_among(FIGURE_KEYS), MAX_FIGURES):
        if len(runs) == len(tables):  # else its columns are not known
            with problems.at(table.place):
                questions.append(_read_question(table, runs))
    if not counts and not questions and not problems.found:
        problems.add("", "the study shows nothing. Add a [[figure]] or a [[stats]] table.")
    formats = tuple(top.items("formats", lambda word: one_of("formats", word, FORMATS), len(FORMATS))) or ("png",)
    seed = top.get("seed", lambda value: whole_number(value, 0, MAX_SEED), None)
    title, about = top.get("title", as_text, Path(name).stem), top.get("about", as_text, "")
    problems.raise_any()
    return Study(name, title, about, seed, formats, tuple(runs.values()), tuple(counts), tuple(questions))
