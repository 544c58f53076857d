"""Dealing positions, fresh or from the middle of a game."""

import itertools
import json
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, ParamSpec, Protocol, Unpack, overload

from pydantic import Field

from waystone.games.base.position import Notes, Position, Record
from waystone.games.compiled.columns import MAX_MOVES
from waystone.games.compiled.policies import Policy
from waystone.games.options import SetupOptions, game_options
from waystone.games.parameters import GameName, Players
from waystone.games.players.policies import policy_name, read_policy
from waystone.games.registry import game_named
from waystone.positions.saving import write_record
from waystone.simulation.setup import Setup, prepare
from waystone.support.declaring.checking import checked_with
from waystone.support.declaring.command import Flag, Values, command
from waystone.support.declaring.shared import OUTPUT_FOLDER, Seed, about, counting
from waystone.support.files.collections import adding_to
from waystone.support.files.output import replacing
from waystone.support.files.reading import FilePath
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import MAX_SEED, seed_or_fresh
from waystone.support.messages.errors import InputError, in_range
from waystone.support.messages.layout import FileText, joined, styled
from waystone.support.messages.words import plural
from waystone.support.results import Result

Rest = ParamSpec("Rest")
MAX_COUNT = 10_000_000
MAX_MISSES = 200  # games in a row that are over too soon


def _fresh(setup: Setup) -> Iterator[Position]:
    rng, seed = random.Random(setup.seed), setup.seed
    while True:
        position = setup.game.deal(setup.equipment, len(setup.policies), random.Random(seed))
        yield replace(position, notes=Notes(info={"seed": seed} | setup.stand_in_info()))
        seed = rng.randrange(MAX_SEED)


def _after_moves(setup: Setup, moves: int) -> Iterator[Position]:
    from waystone.simulation.chunks import records_of

    misses = 0
    for number, record in enumerate(records_of(setup), 1):
        misses = misses + 1 if len(record.moves) <= moves else 0
        if misses > MAX_MISSES:
            raise InputError(f"games are over within {moves} moves. Use fewer.", field="after_moves")
        if not misses:
            info = {"seed": setup.seed, "game": number, "policy": policy_name(setup.policies[0]), "after_moves": moves}
            yield replace(record.at(moves), notes=Notes(info=info | setup.stand_in_info()))


Count = Annotated[int, Field(ge=1, le=MAX_COUNT, description="How many positions. More than one needs --output.")]
AfterMoves = Annotated[int, Field(ge=0, le=MAX_MOVES - 1, description="Play this many moves first."), Flag("M")]
Dealer = Annotated[Policy, about("Who plays them: any policy of `simulate`."), Flag("POLICY", role="policies")]


@checked_with(game_options("setup_options"))
def deal(
    game: GameName,
    count: Count,
    *,
    after_moves: AfterMoves = 0,
    policy: Dealer = "greedy",
    players: Players = 2,
    seed: Seed = None,
    **options: Unpack[SetupOptions],
) -> Iterator[Position]:
    """Positions after `policy` has made `after_moves` moves in all. Games that are over by then are passed over.

    >>> len(list(waystone.deal("labyrinth", 5, after_moves=10, seed=1)))
    5
    """
    rules = game_named(game)
    in_range("players", players, 2, rules.max_players)
    setup = prepare(rules, [read_policy(rules, policy, "policy")] * players, options, seed_or_fresh(seed))
    return itertools.islice(_after_moves(setup, after_moves) if after_moves else _fresh(setup), count)


@dataclass(frozen=True)
class Dealt(Result):
    """Positions that were dealt and written.

    Attributes:
        count, output: how many positions were dealt, and where they were written
    """

    count: int
    output: str
    seed: int

    def text(self) -> str:
        return joined([f"Wrote {plural(self.count, 'position')} to {self.output}", styled("dim", f"Seed {self.seed}.")])


def _counted(positions: Iterable[Position], count: int, progress: OnCount) -> Iterator[Position]:
    for number, position in enumerate(positions, 1):
        yield position
        if progress:
            progress(number, count)


def _write_jobs(positions: Iterable[Position], job_command: str, path: Path) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        for position in positions:
            file.write(json.dumps({"position": position.to_json(), "command": job_command}) + "\n")


def _write_folder(positions: Iterable[Position], digits: int, path: Path) -> None:
    with adding_to(path, "position") as folder:
        last = folder.last_number(r"\w+-(\d+)")
        for position in positions:
            folder.add(f"{position.game.name}-{last + folder.added + 1:0{digits}}.toml", position.to_toml())


class _New(Protocol[Rest]):
    """For type checkers: with an `output`, the positions are written and not returned."""

    @overload
    def __call__(self, game: str, players: int = 2, *, output: FilePath, **options: Any) -> Dealt: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, *args: Rest.args, **kwargs: Rest.kwargs) -> Position: ...


def _typed(function: Callable[Rest, Any]) -> _New[Rest]:
    return function  # type: ignore[return-value]


def _printed(result: Position | Dealt, values: Values) -> str:
    return result.text() if isinstance(result, Dealt) else FileText(Record(result).to_toml(comments=True))


@_typed
@command(
    example="waystone new keltis --players 3 --seed 7 > game.toml",
    options=game_options("setup_options"),
    in_jobs=[],
    prints=_printed,
)
def new(
    game: GameName,
    players: Players = 2,
    *,
    seed: Seed = None,
    count: Count = 1,
    after_moves: AfterMoves = 0,
    policy: Dealer = "greedy",
    output: Annotated[
        FilePath | None, about("A position file, a folder, or a .jsonl file of jobs."), OUTPUT_FOLDER
    ] = None,
    job_command: Annotated[
        str, about("The command of those jobs."), Flag("COMMAND", role="job", spelling="command")
    ] = "solve",
    progress: Annotated[OnCount, *counting("positions")] = None,
    **options: Unpack[SetupOptions],
) -> Position | Dealt:
    """Deal a game with all cards known. The seed and any stand-in are noted in the position's `info`.

    >>> len(waystone.new("labyrinth", 3, seed=1).players)
    3
    """
    seed = seed_or_fresh(seed)
    dealt = deal(game, count, after_moves=after_moves, policy=policy, players=players, seed=seed, **options)
    if output is None:
        if count > 1:
            cause = "more than one position needs `output`, a folder or a .jsonl file."
            raise InputError(cause, field="count", related=["output"])
        return next(dealt)
    path = Path(output)
    if path.suffix.lower() == ".jsonl":
        _write_jobs(_counted(dealt, count, progress), job_command, path)
    elif count == 1 and path.suffix.lower() in (".toml", ".json"):
        write_record(Record(next(dealt)), path)
    else:
        _write_folder(_counted(dealt, count, progress), len(str(count)), path)
    return Dealt(count, str(path), seed)
