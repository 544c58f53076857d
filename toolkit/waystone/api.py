"""The public names. `waystone` hands them on."""

from waystone.advice.advise import Advice, advise
from waystone.batches.run import Batch, batch
from waystone.games.base.position import Move, Position, Record
from waystone.playing.game_in_progress import GameInProgress
from waystone.positions.equipment import write_equipment
from waystone.positions.loading import load, load_record, loads
from waystone.positions.questions import apply, check, moves, picture, score
from waystone.positions.saving import save
from waystone.positions.typed_moves import extend
from waystone.puzzles.booklet import booklet
from waystone.puzzles.result import Booklet, Puzzles
from waystone.puzzles.sheets import puzzle
from waystone.reviews.many_games import Careers, review_games
from waystone.reviews.result import Review
from waystone.reviews.retries import write_mistakes
from waystone.reviews.review import review
from waystone.rl.making import env
from waystone.simulation.choose import choose, rank
from waystone.simulation.dealing import deal, new
from waystone.simulation.result import Simulation
from waystone.simulation.simulate import simulate
from waystone.solving.average.strategy import Strategy
from waystone.solving.endgame import Endgame, endgame
from waystone.solving.perft import perft
from waystone.solving.solution import Solution
from waystone.solving.solve import solve
from waystone.studies.runner import report
from waystone.studies.stats import Stats, stats
from waystone.support.charts.page import Report
from waystone.support.charts.reports import figures, write_report
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import (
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
from waystone.training.train import Training, train
from waystone.version import __version__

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
    "endgame",
    "env",
    "extend",
    "figures",
    "load",
    "load_record",
    "loads",
    "moves",
    "new",
    "perft",
    "picture",
    "puzzle",
    "rank",
    "report",
    "review",
    "review_games",
    "save",
    "score",
    "simulate",
    "solve",
    "stats",
    "train",
    "write_equipment",
    "write_mistakes",
    "write_report",
]
