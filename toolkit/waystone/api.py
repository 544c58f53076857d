"""The public names. `waystone` hands them on."""

from waystone.analysis.advise import Advice, advise
from waystone.analysis.asking import choose, rank
from waystone.analysis.dealing import deal, new
from waystone.analysis.endgame import Endgame, endgame
from waystone.analysis.judgements import Review
from waystone.analysis.mistakes import write_mistakes
from waystone.analysis.positions import apply, check, moves, perft, picture, score
from waystone.analysis.puzzles import Puzzles
from waystone.analysis.records import extend, save
from waystone.analysis.review import review
from waystone.analysis.simulate import simulate
from waystone.analysis.solve import Solution, solve
from waystone.analysis.stats import Stats, stats
from waystone.analysis.summary import Simulation
from waystone.analysis.train import Training, train
from waystone.batches.run import Batch, batch
from waystone.contract.position import Move, Position, Record
from waystone.errors import (
    EngineError,
    FileChanged,
    IllegalMove,
    InputError,
    Interrupted,
    InvalidPosition,
    NotationError,
    UnclearMove,
    WaystoneError,
)
from waystone.games.loading import load, load_record, loads
from waystone.reporting.page import Report
from waystone.reporting.results import figures, write_report
from waystone.reporting.sheets import puzzle
from waystone.reporting.study_runner import report
from waystone.runtime.limit import Limit
from waystone.showing import frames, text  # noqa: F401 - they register how results are shown
from waystone.table.game_in_progress import GameInProgress
from waystone.version import __version__

__all__ = [
    "Advice",
    "Batch",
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
    "Position",
    "Puzzles",
    "Record",
    "Report",
    "Review",
    "Simulation",
    "Solution",
    "Stats",
    "Training",
    "UnclearMove",
    "WaystoneError",
    "__version__",
    "advise",
    "apply",
    "batch",
    "check",
    "choose",
    "deal",
    "endgame",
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
    "save",
    "score",
    "simulate",
    "solve",
    "stats",
    "train",
    "write_mistakes",
    "write_report",
]
