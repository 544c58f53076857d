"""The commands that a job may run. They are parsed here, never given to a shell, and none of them writes a file."""

import argparse
import dataclasses
import functools
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from waystone.analysis import positions
from waystone.analysis.advise import Advice, advise
from waystone.analysis.endgame import Endgame, endgame
from waystone.analysis.review import Review, review
from waystone.analysis.simulate import simulate
from waystone.analysis.solve import Solution, solve
from waystone.analysis.stats import stats
from waystone.analysis.summary import Simulation
from waystone.contract.position import Record
from waystone.contract.results import json_fields
from waystone.errors import InputError, quoted, suggestion
from waystone.games.loading import load
from waystone.runtime.limit import Limit, parse_memory

FILE_OPTIONS = ("deck", "board", "from")
WRITING = ("--output", "--picture", "--report", "--records", "--per-game", "--per-move", "--in-place")
_SWITCHES = ("json", "solo", "open", "rotate-seats", "bonus-enters")
_TYPES: dict[str, Callable[[str], Any]] = {"time-limit": float, "memory": parse_memory}
_TYPES |= dict.fromkeys(("draws", "engine", "opponents", "policies", *FILE_OPTIONS), str)
_LIMITS = "time-limit threads memory"


@dataclass(frozen=True)
class Command:
    function: Callable[..., Any]
    options: str  # the keyword arguments, spelled as on the command line
    columns: tuple[str, ...]  # of a flat result
    subject: str = "position"  # or "record", "game", or "either" of a game and a position


COMMANDS = {
    "check": Command(positions.check, "", json_fields(positions.Check)),
    "show": Command(lambda position: position, "", ("result",)),
    "moves": Command(positions.moves, "", json_fields(positions.Moves)),
    "apply": Command(positions.apply, "solo", ("result",)),
    "score": Command(positions.score, "", json_fields(positions.Score)),
    "perft": Command(positions.perft, "depth time-limit", json_fields(positions.Perft)),
    "solve": Command(solve, f"turns draws engine top {_LIMITS}", json_fields(Solution)),
    "endgame": Command(endgame, f"plies top {_LIMITS}", json_fields(Endgame)),
    "advise": Command(advise, f"opponents samples open seed {_LIMITS}", json_fields(Advice)),
    "review": Command(review, f"opponents samples seed {_LIMITS}", json_fields(Review), "record"),
    "new": Command(positions.new, "players seed deck board bonus-enters", ("result",), "game"),
    "stats": Command(
        stats, "draws deck board", ("game", "longest_colour", "opening_match", "opening_win", "tables"), "either"
    ),
    "simulate": Command(
        functools.partial(simulate, keep=()),
        "games policies players rotate-seats seed deck board bonus-enters from samples threads",
        json_fields(Simulation),
        "game",
    ),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"command: {message}.")


@dataclass(frozen=True)
class Call:
    name: str
    words: tuple[str, ...]  # the game, or moves
    options: Mapping[str, Any]


@functools.lru_cache(1024)
def parse_command(text: str) -> Call:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""  # backslashes belong to Windows paths
    try:
        words = list(lexer)
    except ValueError:
        raise InputError(f"command: a quote in {quoted(text)} is not closed.") from None
    name, *rest = words[bool(words) and words[0].lower() == "waystone" :] or [""]
    if name.lower() not in COMMANDS:
        raise InputError(f"command: {quoted(name)} is not allowed in a job. {suggestion(name, COMMANDS)}")
    name, rest = name.lower(), [word.lower() if word.startswith("--") and "=" not in word else word for word in rest]
    for word in rest:
        if word.partition("=")[0] in WRITING:
            raise InputError(f"command: {word} writes a file, which a job may not do.")
    parser = _Parser(add_help=False, allow_abbrev=False, argument_default=argparse.SUPPRESS)
    parser.add_argument("words", nargs="*", default=[])
    for option in dict.fromkeys(
        ["json", "at-move", "seed", *COMMANDS[name].options.split(), *["check"] * (name == "solve")]
    ):
        if option in (*_SWITCHES, "check"):
            parser.add_argument(f"--{option}", action="store_true")
        else:
            kind = int if (name, option) == ("stats", "draws") else _TYPES.get(option, int)
            parser.add_argument(f"--{option}", type=kind, required=option == "depth")
    options = vars(parser.parse_intermixed_args(rest))
    given = tuple(options.pop("words"))
    allowed = (
        len(given) if name == "apply" or options.get("check") else int(COMMANDS[name].subject in ("game", "either"))
    )
    if len(given) > allowed:
        raise InputError(f"command: {quoted(given[allowed])} is not understood. The position has a field of its own.")
    return Call(name, given, options)


def file_of(folder: Path, name: str) -> Path:
    """A file that a job names. The leading folder keeps a - from meaning standard input."""
    if name.strip() == "-":
        raise InputError("a job cannot read standard input. Name a file.")
    return folder / name.strip().replace("\\", "/")


def run_call(call: Call, record: Record | None, folder: Path, seed: int, memory: int) -> dict[str, Any]:
    """The command's JSON. Unless it says otherwise, it gets one thread, `memory` and `seed`."""
    command = COMMANDS[call.name]
    takes = {option.replace("-", "_") for option in command.options.split()}
    options = {key: value for key, value in {"threads": 1, "seed": seed, **call.options}.items() if key in takes}
    options |= {key: file_of(folder, options[key]) for key in FILE_OPTIONS if key in options}
    if "time_limit" in takes:
        options["limit"] = Limit(
            options.pop("time_limit", None), options.pop("threads", 1), options.pop("memory", memory)
        )
    at_move = call.options.get("at_move")
    if "from" in takes:
        options["start"] = (
            load(options.pop("from"), at_move=at_move) if "from" in options else record and record.at(at_move)
        )
    if call.name == "apply" or "check" in call.options:
        options["moves" if call.name == "apply" else "check"] = call.words
    subject: Any
    if command.subject == "game" or (command.subject == "either" and record is None):
        if not call.words and not options.get("start"):
            raise InputError(f"command: {call.name} needs a game, as in `{call.name} keltis`.")
        subject = call.words[0] if call.words else options["start"].game.name
    elif record is None:
        raise InputError(f"position: {call.name} needs one. Give the job a `position`.")
    else:
        position = record.at(at_move)
        subject = dataclasses.replace(record, moves=record.moves[:at_move]) if command.subject == "record" else position
    return command.function(subject, **options).to_json()
