"""The command that learns an evaluator."""

from pathlib import Path
from typing import Annotated, Any

from waystone.commands.declaring import Parameter, command
from waystone.commands.shared import GameName, Seed, Threads
from waystone.support.limits.clock import OnCount
from waystone.training import train as training
from waystone.training.train import DEFAULT_GAMES, Training


@command("setup_options", counts="games")
def train(
    game: GameName,
    output: Annotated[Path, Parameter("For the evaluator, such as mine.json.", "FILE", role="output")],
    games: Annotated[int, Parameter("How many games of self-play.")] = DEFAULT_GAMES,
    players: Annotated[int | None, Parameter("Learn for this many only. Default: for any number.")] = None,
    varied: Annotated[bool, Parameter("Play half of the games on random equipment.")] = False,
    start: Annotated[
        str | None, Parameter("Go on from this evaluator, or from `expert`.", "FILE", role="input", spelling="from")
    ] = None,
    seed: Seed = None,
    threads: Threads = None,
    progress: OnCount = None,
    width: Annotated[int | None, Parameter("Units in a hidden layer: 64, 128 or 192. Default: 64.")] = None,
    **options: Any,
) -> Training:
    """Learn an evaluator, for the policy expert:FILE.

    After Ctrl-C, the same command goes on where it stopped.

    Example: waystone train keltis --output mine.json --seed 1
    """
    return training.train(
        game,
        output,
        games,
        players=players,
        varied=varied,
        start=start,
        seed=seed,
        threads=threads,
        progress=progress,
        width=width,
        **options,
    )
