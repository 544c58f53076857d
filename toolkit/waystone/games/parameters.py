"""Parameters that name a game, or say who plays it."""

from typing import Annotated

from waystone.games.registry import GAMES
from waystone.support.declaring.command import Flag
from waystone.support.declaring.shared import about
from waystone.support.files.reading import FilePath

GAME_WORD = Flag("GAME", positional=True, completions=tuple(GAMES))
GameName = Annotated[str, about(" or ".join(GAMES) + "."), GAME_WORD]
Players = Annotated[int, about("How many players.")]
Opponents = Annotated[
    str,
    about("How the others play: expert, expert:FILE, heuristic, greedy or random."),
    Flag("POLICY", role="policies"),
]
EvaluatorFile = Annotated[FilePath | None, about("Judge by this evaluator, from `train`."), Flag("FILE", role="input")]
