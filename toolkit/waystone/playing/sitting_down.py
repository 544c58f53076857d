"""The commands that talk with a person: `play` and `follow`."""

from pathlib import Path
from typing import Annotated, Any

from waystone.games.base.position_files import as_name
from waystone.games.options import game_options
from waystone.playing import sessions
from waystone.playing.dialogue import Console, Dialogue
from waystone.playing.prompt_loop import AdviceSettings
from waystone.playing.sessions import GameRequest, Session
from waystone.puzzles.folders import shipped_puzzles
from waystone.support.declaring.command import Flag, Supplied, command
from waystone.support.declaring.shared import OUTPUT_FILE, AllowCode, Samples, Seed, about, limit_parts
from waystone.support.files.reading import FilePath
from waystone.support.limits.limit import Limit, seed_or_fresh

HINT_SECONDS = 0.5
Seat = Annotated[int | None, about("Which player you are. Player 1 moves first.")]
Name = Annotated[str | None, about("Yours, for the record and for `review`."), Flag("NAME")]
PlayerCount = Annotated[int | None, about("How many play, you included.")]
HintLimit = Annotated[
    Limit | None, *limit_parts("For each piece of advice. Default: 0.5. A review gets 20 times that.", memory=False)
]
HintSamples = Annotated[Samples, about("For advice and reviews, in place of a time limit.")]
Warn = Annotated[bool, about("Ask before making a blunder.")]
Terminal = Annotated[Console, Supplied()]


def _advice_settings(limit: Limit | None, samples: int | None, seed: int | None, warn: bool) -> AdviceSettings:
    limit = limit or Limit()
    if limit.seconds is None and samples is None:
        limit = Limit(HINT_SECONDS, limit.threads)
    return AdviceSettings(limit, samples, seed_or_fresh(seed), warn)


@command(example="waystone play keltis --against heuristic --record game.toml", options=game_options("setup_options"))
def play(
    subject: Annotated[
        str, about("A game's name, a saved game, a position, a puzzle or a folder."), Flag("GAME|FILE", positional=True)
    ],
    *,
    against: Annotated[
        str | None, about("The opponents' policy, or one for each. Default: expert."), Flag("POLICY", role="policies")
    ] = None,
    record: Annotated[FilePath | None, about("Save the game there. Default: GAME-1.toml."), OUTPUT_FILE] = None,
    players: PlayerCount = None,
    seat: Seat = None,
    name: Name = None,
    puzzles: Annotated[bool, about("Try the game's own puzzles.")] = False,
    allow_code: AllowCode = False,
    warn: Warn = False,
    seed: Seed = None,
    limit: HintLimit = None,
    samples: HintSamples = None,
    console: Terminal,
    **options: Any,
) -> Session:
    """Play a game or puzzles at a prompt."""
    request = GameRequest(against, seat, players, seed, options, name and as_name(name), allow_code)
    subject, path = str(shipped_puzzles(subject)) if puzzles else subject, Path(record) if record else None
    return sessions.play(subject, path, request, Dialogue(console), _advice_settings(limit, samples, seed, warn))


@command(
    example="waystone follow friday.toml", options=[it for it in game_options("setup_options") if it.name == "rules"]
)
def follow(
    file: Annotated[
        FilePath, about("The record to keep. A new one is set up by questions."), Flag("FILE", positional=True)
    ],
    *,
    game: Annotated[str | None, about("For a new file."), Flag("GAME")] = None,
    players: PlayerCount = None,
    seat: Seat = None,
    name: Name = None,
    warn: Warn = False,
    seed: Seed = None,
    limit: HintLimit = None,
    samples: HintSamples = None,
    console: Terminal,
    **options: Any,
) -> Session:
    """Follow a real table at a prompt."""
    request = GameRequest(None, seat, players, seed, options, name and as_name(name))
    return sessions.follow(Path(file), game, request, Dialogue(console), _advice_settings(limit, samples, seed, warn))
