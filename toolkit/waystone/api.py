"""The public names. `waystone` hands them on."""

from waystone.advice.advise import Advice, advise
from waystone.batches.run import Batch, batch
from waystone.errors import (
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
from waystone.game.position import Move, Position, Record
from waystone.games.loading import load, load_record, loads
from waystone.interactive.game_in_progress import GameInProgress
from waystone.puzzles.result import Booklet, Puzzles
from waystone.records.equipment import write_equipment
from waystone.records.positions import apply, check, moves, picture, score
from waystone.records.saving import save
from waystone.records.typed_moves import extend
from waystone.reports.booklet import booklet
from waystone.reports.page import Report
from waystone.reports.results import figures, write_report
from waystone.reports.sheets import puzzle
from waystone.reviews.many_games import Careers, review_games
from waystone.reviews.result import Review
from waystone.reviews.retries import write_mistakes
from waystone.reviews.review import review
from waystone.rl.making import env
from waystone.runtime.limit import Limit
from waystone.search.average.strategy import Strategy
from waystone.search.endgame import Endgame, endgame
from waystone.search.perft import perft
from waystone.search.solution import Solution
from waystone.search.solve import solve
from waystone.simulation.choose import choose, rank
from waystone.simulation.dealing import deal, new
from waystone.simulation.result import Simulation
from waystone.simulation.simulate import simulate
from waystone.statistics.decks import Stats, stats
from waystone.studies.runner import report
from waystone.text import (
    frames,  # noqa: F401 - they register how results are shown
    results,  # noqa: F401 - they register how results are shown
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
