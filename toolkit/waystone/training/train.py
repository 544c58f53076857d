"""Learning an evaluator by self-play, for the policy expert:FILE."""

import hashlib
import logging
import os
import random
import shlex
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from pydantic import Field

from waystone.games.base.house_rules import rules_of, spelled
from waystone.games.base.options import Options
from waystone.games.base.parts import Equipment
from waystone.games.compiled.columns import WHOLE_WIN
from waystone.games.compiled.compiled_game import CompiledGame, compiled
from waystone.games.compiled.network.evaluator_files import Evaluator, read_evaluator
from waystone.games.compiled.network.shape import DEFAULT_WIDTH, WIDTHS, width_of
from waystone.games.compiled.policies import EXPERT
from waystone.games.compiled.seating import Seating
from waystone.games.options import SetupOptions, equipment_for, equipment_notes, game_options
from waystone.games.parameters import GameName
from waystone.games.players.policies import expert_with
from waystone.games.registry import game_named
from waystone.simulation.setup import prepare, spans
from waystone.support.declaring.command import Flag, command
from waystone.support.declaring.shared import OUTPUT_FILE, Seed, Threads, about, counting
from waystone.support.files.output import Writing, check_file, check_folder, write_text
from waystone.support.files.reading import FilePath, protecting_inputs
from waystone.support.limits.clock import OnCount
from waystone.support.limits.limit import MAX_SEED, seed_or_fresh, thread_count
from waystone.support.limits.threads import on_threads
from waystone.support.messages.errors import InputError, Interrupted, in_range
from waystone.support.messages.layout import range_text, styled, with_assumptions
from waystone.support.messages.words import listing, plural
from waystone.support.processes.signals import postponing_ctrl_c
from waystone.support.results import Result
from waystone.support.statistics.intervals import Interval, share_interval
from waystone.training.checkpoints import Checkpoint, checkpoint_path, read_checkpoint, write_checkpoint

if TYPE_CHECKING:
    from waystone.training.trainer import Trainer, TrainingConfig

DEFAULT_GAMES, MAX_GAMES = 30_000, 10**9
MOST_TEST_GAMES, FEWEST_TEST_GAMES = 4000, 200
CHECKPOINT_SECONDS = 30


@dataclass(frozen=True)
class Training(Result):
    """An evaluator that was learned.

    Attributes:
        game, output: the game, and the evaluator's file
        games: how many games of self-play it has learned from
        resumed_from: how many of those came from a checkpoint
        win_rate, win_interval: its share of the wins against `heuristic`; null after Ctrl-C
        test_games, players: how many games that was measured on, with the seats shared evenly, and their number of
            players
    """

    game: str
    output: str
    games: int
    win_rate: float | None
    win_interval: Interval | None
    test_games: int
    players: int
    resumed_from: int
    seed: int
    seconds: float
    assumed: tuple[str, ...]

    def text(self) -> str:
        lines = [f"Wrote {self.output}, after {plural(self.games, 'game')} of self-play."]
        if self.win_interval is None:
            lines.append("The training was stopped. Run the same command again to finish it.")
        else:
            others = "heuristic" if self.players == 2 else f"{self.players - 1} heuristic players"
            share = f"{self.win_rate:.1%} ({range_text(self.win_interval, '.1%')})"
            lines.append(f"The policy expert:{self.output} wins {share} of {self.test_games:,} games against {others}.")
        return with_assumptions([*lines, styled("dim", f"Seed {self.seed}, {self.seconds:.0f} s.")], self.assumed)


def _player_counts(game: CompiledGame[Any, Any], equipment: Equipment, players: int | None) -> tuple[int, ...]:
    """The one that was asked for, or all that can be dealt."""
    counts = [2 if players is None else players]
    in_range("players", counts[0], 2, game.max_players)
    game.deal(equipment, counts[0], random.Random(0))
    with suppress(InputError):
        for more in range(3, game.max_players + 1) if players is None else ():
            game.deal(equipment, more, random.Random(0))
            counts.append(more)
    return tuple(counts)


def _width(asked: int | None, start: bytes | None) -> int:
    if asked not in (None, *WIDTHS):
        raise InputError(f"{asked} is not a width. Use {listing(WIDTHS, 'or')}.", field="width")
    width = width_of(start) if start else asked or DEFAULT_WIDTH
    if asked not in (None, width):
        raise InputError(f"the evaluator to go on from has a width of {width}, which cannot change.", field="width")
    return width


def _command(game: CompiledGame[Any, Any], given: Options) -> str:
    """The command line, as the file records it. Equipment that came as a value, not as a file, is only marked."""
    words = ["waystone", "train", game.name]
    for name, values in given.items():
        for value in values if isinstance(values, list) else [values]:
            if value is None or value is False:
                continue
            text = str(value) if isinstance(value, int | str | os.PathLike) else "..."
            words.append("--" + name.replace("_", "-"))
            if value is not True:
                words.append(text)
    return shlex.join(words)


def contents_of(value: Any) -> Any:
    """A value without the fields that do not count in a comparison, such as a deck's path."""
    if is_dataclass(value):
        return [contents_of(getattr(value, field.name)) for field in fields(value) if field.compare]
    return list(map(contents_of, value)) if isinstance(value, tuple) else value


def _digest(value: Any) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def _settings(config: "TrainingConfig", start: FilePath | None) -> dict[str, str]:
    """All that decides what is learned, but for the seed, as a message would name it."""
    files = (field.name for field in fields(config.equipment) if field.name not in rules_of(type(config.equipment)))
    contents = _digest([contents_of(getattr(config.equipment, name)) for name in files])
    own_start = f"an evaluator with the checksum {_digest(config.start)[:12]}"
    return {
        "the game": config.game.name,
        "`games`": str(config.games),
        "`rules`": listing(spelled(config.equipment.house_rules) or ["none"]),
        listing(f"`{key}`" for key in config.game.file_keys): f"one with the checksum {contents[:12]}",
        "`players`": listing(config.player_counts),
        "`width`": str(config.width),
        "`varied`": "on" if config.varied else "off",
        "`start`": "none" if start is None else EXPERT if start == EXPERT else own_start,
    }


def _in_full(value: Any) -> str:
    """The text that format 1 hashed: a `repr` that spells out every field, also of a card or a deck."""
    if is_dataclass(value) or hasattr(value, "_fields"):
        names = [field.name for field in fields(value) if field.repr] if is_dataclass(value) else value._fields
        return f"{type(value).__name__}({', '.join(f'{name}={_in_full(getattr(value, name))}' for name in names)})"
    if isinstance(value, tuple):
        return f"({', '.join(map(_in_full, value))}{',' if len(value) == 1 else ''})"
    return repr(value)


def _format_1_causes(settings_hash: str, config: "TrainingConfig", output: FilePath, command: str) -> list[str]:
    """Format 1 does not list its settings, but its evaluator has the command.

    Its hash holds the weights that it started from, as they were then. So with a start, the commands are compared.
    """
    hashed = config.game.name, config.equipment, config.player_counts, config.varied, config.games, config.start
    if (settings_hash, DEFAULT_WIDTH) == (hashlib.sha256(_in_full(hashed).encode()).hexdigest(), config.width):
        return []
    try:  # in a context where reading it does not protect it from being replaced
        earlier = Context().run(read_evaluator, output, config.game.name).training["command"]
    except (InputError, KeyError):
        return ["its settings were other ones"]
    return [] if config.start and earlier == command else [f"it was started by: {earlier}"]


def _check_fits(
    earlier: Checkpoint, config: "TrainingConfig", settings: dict[str, str], output: FilePath, command: str
) -> None:
    """Raises InputError, which names each setting that differs."""
    was, now = {"`seed`": str(earlier.seed)}, {"`seed`": str(config.seed)} | settings
    if not isinstance(earlier.settings, str):
        was |= earlier.settings
    causes = [
        f"{name} was {was[name]}, and is now {now[name]}" for name in now if was.get(name, now[name]) != now[name]
    ]
    if isinstance(earlier.settings, str):
        causes += _format_1_causes(earlier.settings, config, output, command)
    if causes:
        raise InputError(
            f"{checkpoint_path(output)}: this is from a training with other settings: {'; '.join(causes)}. "
            "Repeat those, or remove the file.",
            related=[name.strip("`") for name in now],
        )


def _train_to_the_end(trainer: "Trainer", threads: int, save: Callable[[], None] | None, progress: OnCount) -> bool:
    """Train until the course ends or Ctrl-C comes, and tell whether it has ended. Either way the last step is saved."""
    from threadpoolctl import threadpool_limits

    mapper, saved = on_threads(threads), time.monotonic()
    try:
        with threadpool_limits(1):  # on such small matrices, numpy's own threads only get in the way
            while trainer.games < trainer.config.games:
                with postponing_ctrl_c():
                    trainer.take_step(mapper)
                    if save and time.monotonic() - saved > CHECKPOINT_SECONDS:
                        save()
                        saved = time.monotonic()
                        if not progress:
                            logging.getLogger("waystone").info("Saved after %s games.", f"{trainer.games:,}")
                if progress:
                    progress(trainer.games, trainer.config.games)
    except KeyboardInterrupt:
        return False
    finally:
        with postponing_ctrl_c():
            if save:
                save()
    return True


def train_on(
    game: CompiledGame[Any, Any], equipment: Equipment, players: int, games: int, seed: int, threads: int
) -> Evaluator:
    """Train from the shipped expert, for one table, and without files."""
    from waystone.training.trainer import LEARNERS, Trainer, TrainingConfig

    start = game.policies[EXPERT].learned_weights()
    trainer = Trainer(TrainingConfig(game, equipment, (players,), False, games, seed, start, _width(None, start)))
    if not _train_to_the_end(trainer, min(threads, LEARNERS), None, None):
        raise KeyboardInterrupt
    return Evaluator(game.name, trainer.learned_weights(), {"rules": spelled(equipment.house_rules), "games": games})


def _is_left_by(trainer: "Trainer", output: FilePath) -> bool:
    """Whether the file is the unfinished evaluator of this very training, so that nothing is lost with it."""
    with suppress(InputError):
        return Context().run(read_evaluator, output, trainer.config.game.name).weights == trainer.learned_weights()
    return False


def _test(trainer: "Trainer", options: Options, threads: int) -> tuple[int, float]:
    """The number of games against `heuristic`, and the wins in them."""
    from waystone.simulation.chunks import play_chunk

    config, players = trainer.config, trainer.config.player_counts[0]
    game = config.game
    expert = game.policies[EXPERT].judging_by(Evaluator(game.name, trainer.learned_weights()))
    seats, seed = (
        [expert, *[game.policies["heuristic"]] * (players - 1)],
        random.Random(config.seed).randrange(MAX_SEED),
    )
    setup = prepare(game, seats, options, seed, seating=Seating(rotate=True))
    games = min(max(config.games // 8, FEWEST_TEST_GAMES), MOST_TEST_GAMES) // players * players
    chunks = on_threads(threads)(lambda span: play_chunk(setup, span), spans(setup, games, threads))
    return games, sum(int(chunk.sums.totals.wins.reshape(players, -1)[0].sum()) for chunk in chunks) / WHOLE_WIN


@command(example="waystone train keltis --output mine.json --seed 1", options=game_options("setup_options"))
@protecting_inputs()
def train(
    game: GameName,
    output: Annotated[FilePath, about("For the evaluator, such as mine.json."), OUTPUT_FILE],
    games: Annotated[int, Field(ge=1, le=MAX_GAMES, description="How many games of self-play.")] = DEFAULT_GAMES,
    *,
    players: Annotated[int | None, about("Learn for this many only. Default: for any number.")] = None,
    varied: Annotated[bool, about("Play half of the games on random equipment.")] = False,
    start: Annotated[
        FilePath | None,
        about("Go on from this evaluator, or from `expert`."),
        Flag("FILE", role="input", spelling="from"),
    ] = None,
    seed: Seed = None,
    threads: Threads = None,
    width: Annotated[int | None, about("Units in a hidden layer: 64, 128 or 192. Default: 64.")] = None,
    progress: Annotated[OnCount, *counting("games")] = None,
    **options: Unpack[SetupOptions],
) -> Training:
    """Learn an evaluator by self-play, for the policy expert:FILE.

    After Ctrl-C, the output holds what has been learned so far, and the same command goes on from there.

    >>> waystone.train("labyrinth", "mine.json", 8, seed=1).games
    8
    """
    rules, threads = compiled(game_named(game), "training"), thread_count(threads)
    equipment = equipment_for(rules, options)
    counts = _player_counts(rules, equipment, players)
    first = None if start is None else rules.policies[EXPERT] if start == EXPERT else expert_with(rules, start, "start")
    check_file(output)
    weights, path = first.learned_weights() if first else None, checkpoint_path(output)
    check_folder(path.parent)
    earlier = read_checkpoint(path)
    seed = earlier.seed if earlier and seed is None else seed_or_fresh(seed)
    from waystone.training.trainer import LEARNERS, Trainer, TrainingConfig

    config = TrainingConfig(rules, equipment, counts, varied, games, seed, weights, _width(width, weights))
    trainer, settings = Trainer(config), _settings(config, start)
    given = {"games": games, "players": players, "varied": varied, "from": start, "seed": seed, "width": width}
    house_rules = spelled(equipment.house_rules)
    command = _command(rules, given | {name: options.get(name) for name in rules.file_keys} | {"rule": house_rules})
    if earlier:
        _check_fits(earlier, config, settings, output, command)
        trainer.restore(earlier.arrays)
        logging.getLogger("waystone").info("Going on from %s, after %s games.", path, f"{trainer.games:,}")
    method = {"command": command, "rules": house_rules, "varied_rules": rules.varied_rules if varied else ()}
    resumed_from, started = trainer.games, time.perf_counter()
    is_ours = earlier is not None and _is_left_by(trainer, output)

    def save() -> None:
        nonlocal is_ours
        evaluator = Evaluator(rules.name, trainer.learned_weights(), method | {"games": trainer.games})
        write_checkpoint(path, Checkpoint(settings, seed, trainer.arrays()))
        write_text(output, evaluator.to_text(), Writing.EDIT if is_ours else Writing.WORK)
        is_ours = True

    is_finished = _train_to_the_end(trainer, min(threads, LEARNERS), save, progress)
    seconds, notes = time.perf_counter() - started, tuple(equipment_notes(rules, equipment))
    result = Training(
        rules.name, str(output), trainer.games, None, None, 0, counts[0], resumed_from, seed, seconds, notes
    )
    if not is_finished:
        raise Interrupted(result)
    test_games, wins = _test(trainer, options, threads)
    path.unlink()
    return replace(
        result, win_rate=wins / test_games, win_interval=share_interval(test_games, wins), test_games=test_games
    )
