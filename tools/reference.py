"""docs/reference.md, from the commands' signatures and from the docstrings of results and positions."""

import dataclasses
import importlib
import inspect
import re
from typing import Any

import waystone
from waystone.cli.parsing import help_of, metavar_of
from waystone.commands import COMMANDS, command_named
from waystone.support.declaring.checking import range_of
from waystone.support.declaring.command import InPython, Option, description_in, mark_in
from waystone.support.results import Result, json_fields

OPENING = """# Reference

This page lists the parameters of every command, the fields of every result, and what a program can read in a position
and a move. `make generated` writes it from the code.

## Commands

A command is also a Python function, unless its heading names none. There, a position or a record may be an object or a
path. Every command takes `--json`."""
RESULTS_OPENING = """## Results

A result's attributes in Python and its fields in `--json` have the same names. Fields marked † are in Python only.
In JSON a move is its text, and an *interval* is a list of its two ends. Intervals are 95% ones. Players count from 1.

`new`, `show` and `apply` give a position, whose JSON is [the table of its file](files.md). `serve` gives its `url`.
Many results have these fields:"""
POSITIONS_OPENING = """## Positions and moves

A [policy of your own](python.md#your-own-policy) gets the position as its player sees it. A card that the player cannot
see is `None`. Seats count from 0 here, as indices into `players`. `str` of a card or a move is its text."""
RESULTS = {  # each with the command that gives it, if one does
    "positions.questions:Check": "`check`",
    "positions.questions:Moves": "`moves`",
    "positions.questions:Score": "`score`",
    "solving.perft:Perft": "`perft`",
    "solving.solution:Solution": "`solve`",
    "solving.solution:EngineResult": "",
    "solving.solution:Alternative": "",
    "solving.questions.attempts:Attempt": "",
    "solving.questions.reasons:Reason": "",
    "solving.average.strategy:Strategy": "`solve --average`",
    "solving.average.strategy:AverageAlternative": "",
    "solving.average.strategy:Reply": "",
    "solving.endgames.result:Endgame": "`endgame`",
    "solving.endgames.result:FirstMove": "",
    "advice.result:Advice": "`advise`",
    "advice.result:Candidate": "",
    "advice.outlook:Outlook": "",
    "advice.outlook:GapPart": "",
    "advice.outlook:Harm": "",
    "reviews.result:Review": "`review`",
    "reviews.result:Judgement": "",
    "reviews.result:PlayerReview": "",
    "reviews.result:TurningPoint": "",
    "reviews.careers.result:Careers": "`review` of several records",
    "reviews.careers.players:Career": "",
    "reviews.careers.players:Habit": "",
    "training.train:Training": "`train`",
    "puzzles.result:Puzzles": "`puzzle`",
    "puzzles.refining.result:Refinement": "`refine`",
    "puzzles.refining.result:Change": "",
    "puzzles.refining.result:Way": "",
    "puzzles.result:Booklet": "`booklet`",
    "puzzles.result:Puzzle": "",
    "simulation.summary.result:Simulation": "`simulate`",
    "simulation.summary.standings:Standing": "",
    "simulation.summary.standings:Difference": "",
    "studies.decks.result:Stats": "`stats`",
    "support.charts.figures:FigureData": "",
    "support.charts.figures:Point": "",
    "support.charts.page:Report": "`report`",
    "batches.run:Batch": "`batch`",
    "playing.sessions:Session": "`play` and `follow`",
    "simulation.dealing:Dealt": "`new --output`",
    "positions.equipment:ShownEquipment": "`deck`",
    "studies.demo:Demo": "`demo`",
}
POSITIONS = {  # by heading
    "Every `Position`": "games.base.position:Position",
    "`labyrinth.Position`": "games.labyrinth.rules:Position",
    "`labyrinth.Player`": "games.labyrinth.rules:Player",
    "`labyrinth.Move`": "games.labyrinth.rules:Move",
    "`labyrinth.Card`": "games.labyrinth.cards:Card",
    "`keltis.Position`": "games.keltis.rules:Position",
    "`keltis.Player`": "games.keltis.rules:Player",
    "`keltis.Move`": "games.keltis.rules:Move",
    "`keltis.Card`": "games.keltis.cards:Card",
    "Every `Move`": "games.base.position:Move",
}


def class_at(place: str) -> Any:
    module, name = place.split(":")
    return getattr(importlib.import_module(f"waystone.{module}"), name)


def _table(titles: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (titles, *rows)]
    return "\n".join([lines[0], "|---" * len(titles) + "|", *lines[1:]])


def _range(option: Option) -> str:
    ends = range_of(option.hint)
    return f" From {ends[0]:,} to {ends[1]:,}." if ends else ""


def _flag(option: Option) -> str:
    if option.form.positional:
        return f"`{metavar_of(option)}`"
    return f"`{option.flag}`" if option.kind is bool else f"`{option.flag} {metavar_of(option)}`"


def _command_section(name: str) -> str:
    command, rows = command_named(name), []
    function = command.function.__name__
    is_public = function in waystone.__all__
    for option in command.options.values():
        keyword = f"`{option.part_of}=Limit({option.name}=…)`" if option.part_of == "limit" else f"`{option.name}`"
        rows.append([_flag(option), keyword, help_of(option) + _range(option)])
    for keyword, parameter in command.parameters.items():
        if is_public and (keyword == "progress" or mark_in(parameter.annotation, InPython) is not None):
            rows.append(["", f"`{keyword}`", description_in(parameter.annotation)])
    parts = [f"### `{name}`, or `waystone.{function}`" if is_public else f"### `{name}`", COMMANDS[name].help]
    if is_public:
        parts.append(_table(["command line", "Python", "meaning"], rows))
    elif rows:
        parts.append(_table(["command line", "meaning"], [[flag, meaning] for flag, _keyword, meaning in rows]))
    return "\n\n".join(parts)


def _fields(kind: Any) -> str:
    """The table of the "Attributes:" in a class's docstring."""
    python_only = set[str]()
    if issubclass(kind, Result):
        python_only = {field.name for field in dataclasses.fields(kind)} - set(json_fields(kind))
    rows = []
    for entry in re.split(r"\n {4}(?=\S)", inspect.cleandoc(kind.__doc__).partition("Attributes:")[2])[1:]:
        listed, meaning = " ".join(entry.split()).split(": ", 1)
        names = [name.strip() for name in re.findall(r"[^,(]+(?:\(.*?\))?", listed)]
        rows.append([", ".join(f"`{name}`†" if name in python_only else f"`{name}`" for name in names), meaning])
    return _table(["field", "meaning"], rows)


def _class_section(heading: str, kind: Any) -> str:
    summary = " ".join(kind.__doc__.partition("Attributes:")[0].split())
    return f"### {heading}\n\n{summary}\n\n{_fields(kind)}"


def reference() -> str:
    parts = [OPENING, *map(_command_section, COMMANDS), RESULTS_OPENING, _fields(Result)]
    for place, source in RESULTS.items():
        kind = class_at(place)
        parts.append(_class_section(f"`{kind.__name__}`, from {source}" if source else f"`{kind.__name__}`", kind))
    parts.append(POSITIONS_OPENING)
    parts += [_class_section(heading, class_at(place)) for heading, place in POSITIONS.items()]
    return "\n\n".join(parts) + "\n"
