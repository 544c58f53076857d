"""The commands that talk with a person, and so are no batch jobs."""

from pathlib import Path
from typing import Annotated, Any

from waystone.cli import console, prompt
from waystone.commands.declaring import Parameter, command
from waystone.commands.shared import AllowCode, Seed, Threads
from waystone.games.base.position_files import as_name
from waystone.playing import sessions
from waystone.playing.dialogue import Dialogue
from waystone.playing.prompt_loop import AdviceSettings
from waystone.playing.sessions import GameRequest, Session
from waystone.puzzles.folders import shipped_puzzles
from waystone.support.limits.limit import MAX_SAMPLES, Limit, seed_or_fresh
from waystone.support.messages.errors import in_range

HINT_SECONDS = 0.5
Seat = Annotated[int | None, Parameter("Which player you are. Player 1 moves first.", "N")]
Name = Annotated[str | None, Parameter("Yours, for the record and for `review`.", "NAME")]
PlayerCount = Annotated[int | None, Parameter("How many play, you included.")]
HintTime = Annotated[
    float | None,
    Parameter("For each piece of advice. Default: 0.5. A review gets 20 times that.", "SECONDS", field="seconds"),
]
HintSamples = Annotated[int | None, Parameter("For advice and reviews, in place of a time limit.")]
Warn = Annotated[bool, Parameter("Ask before making a blunder.")]


def _dialogue(as_json: bool) -> Dialogue:
    """With --json, standard output is kept for the result."""
    return Dialogue(prompt.terminal(console.warn if as_json else console.say, may_draw=not as_json))


def _advice_settings(
    seconds: float | None, samples: int | None, threads: int | None, seed: int | None, warn: bool
) -> AdviceSettings:
    if samples is not None:
        in_range("samples", samples, 1, MAX_SAMPLES)
    limit = Limit(HINT_SECONDS if seconds is None and samples is None else seconds, threads)
    return AdviceSettings(limit, samples, seed_or_fresh(seed), warn)


@command("setup_options")
def play(
    subject: Annotated[
        str, Parameter("A game's name, a saved game, a position, a puzzle or a folder.", "GAME|FILE", positional=True)
    ],
    against: Annotated[
        str | None, Parameter("The opponents' policy, or one for each. Default: expert.", "POLICY", role="policies")
    ] = None,
    record: Annotated[
        Path | None, Parameter("Save the game there. Default: GAME-1.toml.", "FILE", role="output")
    ] = None,
    players: PlayerCount = None,
    seat: Seat = None,
    name: Name = None,
    puzzles: Annotated[bool, Parameter("Try the game's own puzzles.")] = False,
    allow_code: AllowCode = False,
    warn: Warn = False,
    seed: Seed = None,
    time_limit: HintTime = None,
    samples: HintSamples = None,
    threads: Threads = None,
    as_json: bool = False,
    **options: Any,
) -> Session:
    """Play against the engine, or try puzzles.

    Example: waystone play keltis --against heuristic --record game.toml
    """
    request, settings = (
        GameRequest(against, seat, players, seed, options, name and as_name(name), allow_code),
        _advice_settings(time_limit, samples, threads, seed, warn),
    )
    subject = str(shipped_puzzles(subject)) if puzzles else subject
    return sessions.play(subject, record, request, _dialogue(as_json), settings)


@command()
def follow(
    file: Annotated[Path, Parameter("The record to keep. A new one is set up by questions.", "FILE", positional=True)],
    game: Annotated[str | None, Parameter("For a new file.", "GAME")] = None,
    players: PlayerCount = None,
    seat: Seat = None,
    name: Name = None,
    rules: Annotated[list[str] | None, Parameter("A house rule, for a new file.", "KEY=VALUE", spelling="rule")] = None,
    warn: Warn = False,
    seed: Seed = None,
    time_limit: HintTime = None,
    samples: HintSamples = None,
    threads: Threads = None,
    as_json: bool = False,
) -> Session:
    """Follow a game at a real table, with advice on your turns.

    Example: waystone follow friday.toml
    """
    request = GameRequest(None, seat, players, seed, {"rules": rules}, name and as_name(name))
    return sessions.follow(
        file, game, request, _dialogue(as_json), _advice_settings(time_limit, samples, threads, seed, warn)
    )
