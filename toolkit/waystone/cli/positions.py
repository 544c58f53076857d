"""Commands that deal, read and change positions."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import waystone
from waystone.analysis.records import check_reads_back, write_record
from waystone.batches.commands import parse_command
from waystone.cli import console, text_output
from waystone.cli.options import (
    AtMove,
    Board,
    BonusEnters,
    Deck,
    GameName,
    Json,
    Picture,
    Players,
    PositionFile,
    Seed,
    read_position,
    read_record,
)
from waystone.errors import InputError
from waystone.io.output import filling, replacing
from waystone.io.text import plural
from waystone.runtime.limit import seed_or_fresh


def _print_record(record: waystone.Record, as_json: bool, comments: bool = False) -> None:
    if as_json:
        console.say_json(record.to_json())
    else:
        console.say_file(record.to_toml(comments=comments))


def new(
    game: GameName,
    players: Players = 2,
    seed: Seed = None,
    deck: Deck = None,
    board: Board = None,
    bonus_enters: BonusEnters = False,
    count: Annotated[int, Option(help="How many positions. More than one needs --output.")] = 1,
    after_moves: Annotated[int, Option(metavar="M", help="Play this many moves first.")] = 0,
    policy: Annotated[str, Option(help="Who plays them: random, greedy, heuristic or advisor.")] = "greedy",
    output: Annotated[Path | None, Option(metavar="DIR", help="A folder, or a .jsonl file of jobs.")] = None,
    command: Annotated[str, Option(help="The command of those jobs.")] = "solve",
    as_json: Json = False,
) -> None:
    """Deal a game and print its position, with each key explained.

    Example: waystone new keltis --players 3 --seed 7 > game.toml
    """
    seed = seed_or_fresh(seed)
    dealt = waystone.deal(
        game,
        count,
        after_moves=after_moves,
        policy=policy,
        players=players,
        seed=seed,
        deck=deck,
        board=board,
        bonus_enters=bonus_enters,
    )
    if output is None:
        if count > 1:
            raise InputError("--count: more than one position needs --output, a folder or a .jsonl file.")
        _print_record(waystone.Record(next(dealt)), as_json, comments=True)
        return
    parse_command(command)
    is_file = output.suffix.lower() == ".jsonl" or (count == 1 and output.suffix.lower() in (".toml", ".json"))
    if is_file and output.suffix.lower() != ".jsonl":
        write_record(waystone.Record(next(dealt)), output)
    else:
        with console.counting("positions") as progress, (replacing if is_file else filling)(output) as draft:
            for number, position in enumerate(dealt, 1):
                if is_file:
                    with draft.open("a", encoding="utf-8") as file:
                        file.write(json.dumps({"position": position.to_json(), "command": command}) + "\n")
                else:
                    name = f"{position.game.name}-{number:0{len(str(count))}}.toml"
                    (draft / name).write_text(position.to_toml(), encoding="utf-8")
                if progress:
                    progress(number, count)
    if as_json:
        console.say_json({"count": count, "output": str(output), "seed": seed})
    else:
        console.say(f"Wrote {plural(count, 'position')} to {output}\nSeed {seed}.")


def check(position: PositionFile, at_move: AtMove = None, as_json: Json = False) -> None:
    """Check a position against the rules.

    Example: waystone check game.toml
    """
    console.answer(lambda: waystone.check(read_position(position, at_move)), text_output.check, as_json)


def show(position: PositionFile, picture: Picture = None, at_move: AtMove = None, as_json: Json = False) -> None:
    """Draw a position.

    Example: waystone show game.toml --picture game.png
    """
    draw = console.drawing(picture, waystone.picture)
    console.answer(lambda: read_position(position, at_move), text_output.position, as_json, draw)


def moves(position: PositionFile, at_move: AtMove = None, as_json: Json = False) -> None:
    """List the distinct legal moves.

    Example: waystone moves game.toml
    """
    result = console.answer(lambda: waystone.moves(read_position(position, at_move)), text_output.moves, as_json)
    for note in () if as_json else result.assumed:
        console.warn(f"Assumes: {note}")


def apply(
    position: PositionFile,
    played: Annotated[list[str] | None, Argument(metavar="MOVE...", help="Each in quotes.")] = None,
    solo: Annotated[bool, Option("--solo", help="Keep the turn, to replay a plan.")] = False,
    record: Annotated[bool, Option("--record", help="Append the moves to `moves` rather than fold them in.")] = False,
    in_place: Annotated[bool, Option("--in-place", help="Rewrite the file, whole or not at all.")] = False,
    at_move: AtMove = None,
    as_json: Json = False,
) -> None:
    """Play moves and print the position after them.

    Example: waystone apply game.toml "play red5 draw pile got blue2" --record --in-place
    """
    if solo and record:
        raise InputError("--solo and --record do not go together: in a record the players take turns.")
    if in_place and position == "-":
        raise InputError("--in-place needs a file, not standard input.")
    before = read_record(position)
    if record:
        after = waystone.extend(before, played or [], at_move=at_move)
    else:
        after = waystone.Record(waystone.apply(before.at(at_move), played or [], solo=solo))
    end = after.at()
    for doubt in end.game.doubts(end):
        if not any(doubt in warning for warning in before.start.notes.warnings):
            console.warn(f"warning: {end.notes.source}: {doubt}")
    if in_place:
        waystone.save(after, position)
    else:
        check_reads_back(after)
    if in_place and not as_json:
        console.say(str(end))
    else:
        _print_record(after, as_json)


def score(position: PositionFile, at_move: AtMove = None, as_json: Json = False) -> None:
    """Score a position as it stands, item by item.

    Example: waystone score game.toml
    """
    console.answer(lambda: waystone.score(read_position(position, at_move)), text_output.score, as_json)


def perft(
    position: PositionFile,
    depth: Annotated[int, Option(help="How many moves.")],
    time_limit: Annotated[float | None, Option(metavar="SECONDS", help="Give up after this long.")] = None,
    at_move: AtMove = None,
    as_json: Json = False,
) -> None:
    """Count the sequences of exactly DEPTH distinct moves.

    Example: waystone perft game.toml --depth 2
    """
    console.answer(
        lambda: waystone.perft(read_position(position, at_move), depth, limit=waystone.Limit(time_limit)),
        lambda result: "\n".join([str(result.nodes), *(f"Assumes: {note}" for note in result.assumed)]),
        as_json,
    )
