"""The public names. `__init__.py` reads this file, and loads each name when it is first used."""

from .advice.advise import advise
from .advice.result import Advice
from .batches.run import Batch, batch
from .games.base.position import Move, Position, Record
from .playing.game_in_progress import GameInProgress
from .positions.applying import apply
from .positions.equipment import write_equipment
from .positions.loading import load, load_record, loads
from .positions.questions import check, moves, score
from .positions.saving import save
from .positions.showing import picture, show
from .positions.typed_moves import extend
from .puzzles.printing.booklet import booklet
from .puzzles.puzzle import puzzle
from .puzzles.refining.refine import refine
from .puzzles.refining.result import Refinement
from .puzzles.result import Booklet, Puzzles
from .reviews.careers.result import Careers
from .reviews.result import Review
from .reviews.retries import write_mistakes
from .reviews.review import review, review_games
from .rl.making import env
from .simulation.choose import choose, rank
from .simulation.dealing import deal, new
from .simulation.simulate import simulate
from .simulation.summary.result import Simulation
from .solving.average.strategy import Strategy
from .solving.endgames.endgame import endgame
from .solving.endgames.result import Endgame
from .solving.perft import perft
from .solving.solution import Solution
from .solving.solve import solve
from .studies.decks.result import Stats
from .studies.decks.stats import stats
from .studies.demo import demo
from .studies.runner import report
from .support.charts.page import Report
from .support.charts.reports import figures, write_report
from .support.limits.limit import Limit
from .support.messages.errors import (
    EngineError,
    FileChanged,
    IllegalMove,
    InputError,
    Interrupted,
    InvalidPosition,
    NotationError,
    PlayerFailed,
    UnclearMove,
    WaystoneError,
)
from .support.messages.language import language
from .training.train import Training, train
from .version import __version__

__all__ = [
    "Advice",
    "Batch",
    "Booklet",
    "Careers",
    "Endgame",
    "EngineError",
    "FileChanged",
    "GameInProgress",
    "IllegalMove",
    "InputError",
    "Interrupted",
    "InvalidPosition",
    "Limit",
    "Move",
    "NotationError",
    "PlayerFailed",
    "Position",
    "Puzzles",
    "Record",
    "Refinement",
    "Report",
    "Review",
    "Simulation",
    "Solution",
    "Stats",
    "Strategy",
    "Training",
    "UnclearMove",
    "WaystoneError",
    "__version__",
    "advise",
    "apply",
    "batch",
    "booklet",
    "check",
    "choose",
    "deal",
    "demo",
    "endgame",
    "env",
    "extend",
    "figures",
    "language",
    "load",
    "load_record",
    "loads",
    "moves",
    "new",
    "perft",
    "picture",
    "puzzle",
    "rank",
    "refine",
    "report",
    "review",
    "review_games",
    "save",
    "score",
    "show",
    "simulate",
    "solve",
    "stats",
    "train",
    "write_equipment",
    "write_mistakes",
    "write_report",
]
