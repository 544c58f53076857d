"""Keltis as a Game."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import ClassVar

from waystone.games.base.options import Options
from waystone.games.base.parts import (
    Averages,
    Browser,
    CardStatistics,
    Conditions,
    Display,
    Duals,
    Explanations,
    Model,
    Outlooks,
    Picture,
    Puzzling,
    Search,
    Shorthand,
    Statistics,
)
from waystone.games.compiled.compiled_game import CompiledGame, Simulation
from waystone.games.compiled.policies import CompiledPolicy, Hyperparameters, read_weights, registry_of
from waystone.games.keltis import board, files, notation
from waystone.games.keltis.board import STAND_IN_BOARD, Board, read_board
from waystone.games.keltis.cards import COLOURS, MAX_PLAYERS, SWING, gap
from waystone.games.keltis.files import warnings_about
from waystone.games.keltis.options import PlanOptions, SetupOptions, StartOptions, StatsOptions, is_pile_only
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.words import colour_name
from waystone.support.messages.language import N_, _
from waystone.support.messages.notes import STAND_IN, Note


class Keltis(CompiledGame[Position, Move]):
    name = "keltis"
    title = "Keltis"
    listed_at = 2
    position_type = Position
    move_type = Move
    max_players = MAX_PLAYERS
    comments = files.COMMENTS
    best_first_moves = N_("The best first moves that differ in more than the draw:")
    setup_options = SetupOptions
    start_options = StartOptions
    plan_options = PlanOptions
    stats_options = StatsOptions
    hindsight_options: ClassVar[Options] = {"draws": "pile"}
    honours_conditions = True
    advisor_samples = 400
    lookahead_rounds = 6
    swing = SWING
    point_grades = 1.5, 3.0, 6.0
    policies = registry_of(
        CompiledPolicy("random"),
        CompiledPolicy("greedy", cost=4),
        CompiledPolicy("heuristic", read_weights(Path(__file__).with_name("heuristic.toml")), cost=4),
        CompiledPolicy("expert", evaluator=Path(__file__).with_name("expert.json"), cost=120),
    )
    error_rates = MappingProxyType({"random": 0.0895, "greedy": 0.0448, "heuristic": 0.0245, "expert": 0.0073})
    varied_rules = ("bonus_enters",)
    hyperparameters = Hyperparameters(td_lambda=0.92, paired_percent=25, pair_weight=4, eagerness=0.05)
    distillation = Hyperparameters(td_lambda=0.7, paired_percent=100, pair_weight=8, pair_rounds=4)
    games_a_chunk = 100_000
    read = staticmethod(files.read)
    position_table = staticmethod(files.table)
    warnings_about = staticmethod(warnings_about)
    parse_card = staticmethod(notation.parse_card)
    parse_move = staticmethod(notation.parse_move)
    deal = staticmethod(board.deal)
    shown_in = staticmethod(board.shown_in)
    varied = staticmethod(board.varied)

    def equipment(self, options: Options) -> Board:
        chosen = Board() if options["board"] is None else read_board(options["board"])
        return replace(chosen, **options["rules"])

    def deals_afresh(self, options: Options) -> bool:
        return options["fresh_tiles"]

    def coloured_words(self) -> dict[str, str]:
        styles = dict(zip(COLOURS, ("red", "yellow", "magenta", "green", "bright_blue"), strict=True))
        return {word: style for colour, style in styles.items() for word in (str(colour), colour_name(colour))}

    def stand_ins(self, equipment: Board) -> list[str]:
        return [Note(STAND_IN, _(STAND_IN_BOARD))] if equipment.fields == Board().fields else []

    def default_turns(self, position: Position) -> int:
        return max(1, len(position.players[position.mover].hand))

    def longest_plan(self, position: Position, turns: int) -> int:
        return max(1, min(turns, len(position.pile)))

    def objection(self, move: Move, options: Options) -> str | None:
        return "the plan may draw face down only." if is_pile_only(options) and not move.draws_face_down else None

    def sampling_notes(self, position: Position) -> list[str]:
        return []

    def greedy_moves(self, position: Position) -> list[Move]:
        """Declined bonuses are listed too, which errs on the safe side for puzzles."""
        rows = position.players[position.mover].rows
        moves = [move for move in position.legal_moves() if move.draws_face_down]
        gaps = {move: gap(rows[move.card.colour], move.card.value) for move in moves if move.played}
        return [move for move, size in gaps.items() if size == min(gaps.values())] or moves

    def is_obvious(self, plan: Sequence[Move]) -> bool:
        """One colour, straight down its row."""
        is_plain = all(move.played and move.draws_face_down and not move.bonuses for move in plan[:-1])
        return is_plain and len({move.card.colour for move in plan}) == 1 and not plan[-1].bonuses

    def model_may_help(self, turns: int) -> bool:
        return turns <= 32

    def display(self) -> Display[Position, Move]:
        from waystone.games.keltis.views import display

        return display

    def browser(self) -> Browser[Position, Move]:
        from waystone.games.keltis.views import browser

        return browser

    def shorthand(self) -> Shorthand[Position, Move]:
        from waystone.games.keltis.views import shorthand

        return shorthand

    def explanations(self) -> Explanations[Position, Move]:
        from waystone.games.keltis.views import explanations

        return explanations

    def outlooks(self) -> Outlooks[Position, Move]:
        from waystone.games.keltis.engines import outlooks

        return outlooks

    def puzzling(self) -> Puzzling[Position, Move]:
        from waystone.games.keltis.views import puzzling

        return puzzling

    def picture(self) -> Picture[Position, Move]:
        from waystone.games.keltis.views import picture

        return picture

    def search(self) -> Search[Position, Move]:
        from waystone.games.keltis.engines import search

        return search

    def model(self) -> Model[Position, Move]:
        from waystone.games.keltis.engines import model

        return model

    def conditions(self) -> Conditions[Position, Move]:
        from waystone.games.keltis import conditions

        return conditions

    def duals(self) -> Duals[Position, Move]:
        from waystone.games.keltis import duals

        return duals

    def averages(self) -> Averages[Position]:
        from waystone.games.keltis.engines import average

        return average

    def simulation(self) -> Simulation[Position, Move]:
        from waystone.games.keltis.engines import simulation

        return simulation

    def statistics(self) -> Statistics[Position]:
        from waystone.games.keltis.stats import exact

        return exact

    def card_statistics(self) -> CardStatistics[Position]:
        from waystone.games.keltis.stats import sampled

        return sampled
