"""A study's [[simulate]] and [[stats]] tables: what to run, and every case that follows from what they vary."""

import functools
import itertools
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from waystone.games.base.game import AnyGame, game_of
from waystone.games.base.house_rules import given_rules, spelled
from waystone.games.base.options import Option, Options
from waystone.games.base.position import Position
from waystone.games.base.position_files import MAX_TURNS, read_option
from waystone.games.compiled.policies import EXPERT, Policy, PolicyFunction
from waystone.games.compiled.seating import Seating
from waystone.games.options import all_options, equipment_for, with_options
from waystone.games.players.outside import OutsidePolicy
from waystone.games.players.policies import offered, policy_name, read_policies
from waystone.games.registry import GAMES, game_named
from waystone.positions.hidden import open_record
from waystone.simulation.setup import prepare
from waystone.studies.decks.stats import NOT_FOR_A_POSITION, setup_for, stats
from waystone.studies.plan import RUN_OPTIONS, Case, Count, Run
from waystone.support.files.fields import Fields, as_switch, as_text, find_key, key_name, whole_number
from waystone.support.limits.limit import MAX_SAMPLES
from waystone.support.messages.errors import InputError, quoted
from waystone.support.messages.notes import STAND_IN
from waystone.support.messages.words import fold_word
from waystone.training.train import MAX_GAMES

MAX_CASES, MAX_STUDY_GAMES = 200, 10**10
NEW_DEAL, PRINTED = "new deal", "printed"
COUNT_OPTIONS = all_options("setup_options", "stats_options")
COUNT_KEYS = ("game", "position", "games", "policies", "players", *COUNT_OPTIONS)
RUN_KEYS = (
    *("name", "game", "games", "rotate_seats", "paired", "samples", "solve", "turns", "train"),
    *("from", "players", "policies", *RUN_OPTIONS),
)
Choices = list[tuple[Any, Any]]  # each value that a run gives a key, after its label


class NamedPolicy:
    """A user's function, under the name that a study knows it by."""

    def __init__(self, name: str, function: PolicyFunction) -> None:
        self.__name__, self.__wrapped__ = name, function  # so it has the function's signature too

    def __call__(self, *arguments: Any) -> Any:
        return self.__wrapped__(*arguments)


def _path(value: Any, folder: Path) -> Any:
    """Find a file beside the study. In Python the value may also be what such a file holds."""
    return folder / os.fspath(value).strip().replace("\\", "/") if isinstance(value, str | os.PathLike) else value


def _file_choices(table: Fields, key: str, folder: Path, usual: str) -> Choices:
    """Files are labelled by their names, unless a table gives each its label."""
    given = table.values.get(key)
    if isinstance(given, Mapping):
        named = [(str(label), value) for label, value in given.items()]
    elif isinstance(given, Position):
        named = [(key, given)]
    else:
        names = table.items(key, lambda name: str(name if isinstance(name, Path) else as_text(name)), MAX_CASES, "\n")
        stems = [Path(name.strip().replace("\\", "/")).stem for name in names]
        named = [(stem if stems.count(stem) == 1 else name, name) for name, stem in zip(names, stems, strict=True)]
    return [
        (label, None if isinstance(value, str) and fold_word(value) == usual else _path(value, folder))
        for label, value in named or [(usual, usual)]
    ]


def _rule_choices(table: Fields, game: AnyGame) -> Choices:
    def read(case: Any) -> tuple[str, dict[str, Any]]:
        name = find_key(case, "name") if isinstance(case, Mapping) else None
        if isinstance(case, Mapping):
            case = {key: value for key, value in case.items() if key_name(str(key)) != "name"}
        try:
            rules = given_rules(game.position_type, None if case == PRINTED else case)
        except InputError as error:
            raise InputError(error.cause) from None
        return as_text(name) if name is not None else " ".join(spelled(rules)) or PRINTED, rules

    cases = table.items("rules", read, MAX_CASES, separators="\n")
    if len(dict(cases)) < len(cases):
        table.complain("rules", "two cases have the same name. Give each its own.")
    return [*cases] or [(PRINTED, None)]


def _option_choices(table: Fields, option: Option, game: AnyGame, folder: Path, files: Options) -> Choices:
    if option.is_file:
        choices, own = _file_choices(table, option.name, folder, STAND_IN), files.get(option.name)
        if own is None or option.name not in game.file_keys or "from" in table or "position" in table:
            return choices
        label = Path(own).stem if isinstance(own, str | os.PathLike) else "given"
        return [
            (label if name == STAND_IN else name, own) if value is None else (name, value) for name, value in choices
        ]
    if option.name == "rules":
        return _rule_choices(table, game)
    values = table.items(option.name, functools.partial(read_option, option), MAX_CASES) or [option.default]
    return [(value if option.within and value is not None else str(value).lower(), value) for value in values]


def _lineup(entry: Any, own: Mapping[str, NamedPolicy]) -> list[Policy]:
    names = entry if isinstance(entry, list | tuple) else [entry] if callable(entry) else as_text(entry).split(",")
    return [name if callable(name) else own.get(fold_word(str(name)), str(name)) for name in names]


def _read_cases(
    table: Fields,
    name: str,
    game: AnyGame,
    starts: Choices,
    folder: Path,
    own: Mapping[str, NamedPolicy],
    files: Options,
) -> tuple[Case, ...]:
    counts = table.items("players", lambda value: whole_number(value, 2, game.max_players), MAX_CASES)
    lineups = table.items("policies", lambda entry: _lineup(entry, own), MAX_CASES, ";\n")
    choices: list[list[Any]] = [counts or [None], [*lineups] or [None], starts]
    choices += [_option_choices(table, option, game, folder, files) for option in RUN_OPTIONS.values()]
    combinations = list(itertools.islice(itertools.product(*choices), MAX_CASES + 1))
    if len(combinations) > MAX_CASES:
        raise InputError(f"it varies in more than {MAX_CASES} ways. Vary less.")
    paired = table.get("paired", as_switch, False)
    seating = Seating(table.get("rotate_seats", as_switch, False) or paired, paired)
    samples, cases = table.number("samples", 1, MAX_SAMPLES) or None, []
    outside: dict[str, OutsidePolicy] = {}  # all cases share their programs
    for players, lineup, (start_label, start), *chosen in combinations:
        seats = read_policies(game, lineup, players, len(start.players) if start else 2, folder)
        seats = [outside.setdefault(it.name, it) if isinstance(it, OutsidePolicy) else it for it in seats]
        options = {key: value for key, (_, value) in zip(RUN_OPTIONS, chosen, strict=True)}
        setup = prepare(game, seats, options, 0, start=start, seating=seating, samples=samples)
        names = list(map(policy_name, seats))
        policies = ", ".join(names if len(set(names)) > 1 else names[:1])
        labels = {"run": name, "players": len(seats), "policies": policies, "start": start_label}
        labels |= {key: label for key, (label, _) in zip(RUN_OPTIONS, chosen, strict=True)}
        cases.append(Case(setup, labels))
    return tuple(cases)


def _required_game(table: Fields) -> AnyGame:
    if "game" not in table:
        raise InputError(f"the key game is missing. Add one of: {', '.join(GAMES)}.")
    return game_named(table.values["game"])


def _position(source: Any, open: bool) -> Position | None:
    return source if source is None or isinstance(source, Position) else open_record(source, open=open).at()


def read_run(table: Fields, folder: Path, own: Mapping[str, NamedPolicy], files: Options, open: bool) -> Run:
    starts = [(label, _position(source, open)) for label, source in _file_choices(table, "from", folder, NEW_DEAL)]
    first = next(filter(None, (start for _, start in starts)), None)
    game = game_of(first) if first and "game" not in table else _required_game(table)
    name = table.get("name", as_text, game.name)
    games = table.number("games", 1, MAX_STUDY_GAMES, default=1000)
    turns = table.number("turns", 1, MAX_TURNS, default=MAX_TURNS) if table.get("solve", as_switch, False) else 0
    if turns and game.hindsight_options is None:
        cause = f"in {game.title} a seat gains from its opponents' cards too, so a plan of its own is no upper limit"
        table.complain("solve", f"{cause}. Remove `solve` and `turns`.")
    if "turns" in table and not turns:
        table.complain("turns", "it only applies with solve = true. Add that, or remove this.")
    cases, training = _read_cases(table, name, game, starts, folder, own, files), table.number("train", 1, MAX_GAMES)
    if training and (first or not any(policy_name(it) == EXPERT for case in cases for it in case.setup.policies)):
        table.complain("train", "it trains the policy expert for new deals. Let that play, and leave out `from`.")
    return Run(name, game, games, turns, cases, training)


def policies_named_in(table: Fields) -> list[Policy]:
    return [name for lineup in table.items("policies", lambda it: _lineup(it, {}), MAX_CASES, ";\n") for name in lineup]


def read_count(table: Fields, folder: Path, own: Mapping[str, NamedPolicy], files: Options, open: bool) -> Count:
    position = _position(_path(as_text(table.values["position"]), folder), open) if "position" in table else None
    game = game_of(position) if position else _required_game(table)
    given = [option for option in COUNT_OPTIONS.values() if option.name in table or option.name in files]
    options = {option.name: _option_choices(table, option, game, folder, files)[0][1] for option in given}
    if position:
        with_options(position, options)
    else:
        equipment_for(game, options)
    exact, games = functools.partial(stats, position or game.name, **options), table.number("games", 1, MAX_STUDY_GAMES)
    if position and games:
        table.complain("games", NOT_FOR_A_POSITION)
    if position or not games:
        for key in {"policies", "players"} & table.values.keys():
            table.complain(key, "it only applies with `games`. Add that, or remove this.")
        return Count(exact)
    lineup, players = _lineup(table.values.get("policies", EXPERT), own), table.number("players", 2, game.max_players)
    return Count(exact, setup_for(game, read_policies(game, lineup, players or None, 2, folder), options, 0), games)


def named_policies(policies: Mapping[str, PolicyFunction]) -> dict[str, NamedPolicy]:
    built_in = {name for game in GAMES.values() for name in offered(game)}
    for name, function in policies.items():
        if not isinstance(name, str) or not re.fullmatch(r"[^,;:\n]*\w[^,;:\n]*", name) or fold_word(name) in built_in:
            cause = "a name needs a letter, may have no comma, colon or semicolon, and may not be a built-in one"
            raise InputError(f"{quoted(name)} will not do: {cause}.", field="policies")
        if not callable(function):
            raise InputError(f"{quoted(name)} is not a function. Give one that chooses a move.", field="policies")
    return {fold_word(name): NamedPolicy(name.strip(), function) for name, function in policies.items()}
