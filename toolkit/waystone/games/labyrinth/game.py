"""Labyrinth as a Game."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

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
from waystone.games.labyrinth import files, notation, rules
from waystone.games.labyrinth.cards import MAX_PLAYERS, SWING
from waystone.games.labyrinth.deck import PROFILE, misfit, read_deck, shown_in, stand_in_deck, stand_ins, varied
from waystone.games.labyrinth.files import warnings_about
from waystone.games.labyrinth.options import SetupOptions
from waystone.games.labyrinth.rules import Box, Move, Position
from waystone.support.messages.errors import InputError
from waystone.support.messages.language import N_, _
from waystone.support.messages.notes import STAND_IN, Note


class Labyrinth(CompiledGame[Position, Move]):
    name = "labyrinth"
    title = "Labyrinth"
    listed_at = 1
    position_type = Position
    move_type = Move
    max_players = MAX_PLAYERS
    comments = files.COMMENTS
    best_first_moves = N_("The best first moves that differ in card or cell:")
    setup_options = SetupOptions
    shades_choices = True
    honours_conditions = True
    advisor_samples = 640
    lookahead_rounds = 1
    swing = SWING
    point_grades = 0.4, 0.8, 1.5
    policies = registry_of(
        CompiledPolicy("random"),
        CompiledPolicy("greedy", cost=4),
        CompiledPolicy("heuristic", read_weights(Path(__file__).with_name("heuristic.toml")), cost=4),
        CompiledPolicy("expert", evaluator=Path(__file__).with_name("expert.json"), cost=80),
    )
    error_rates = MappingProxyType({"random": 0.0869, "greedy": 0.0284, "heuristic": 0.0207, "expert": 0.0041})
    hyperparameters = Hyperparameters(td_lambda=0.65, paired_percent=15, pair_weight=3)
    distillation = Hyperparameters(td_lambda=0.6, paired_percent=100, pair_weight=6)
    games_a_chunk = 4000
    read = staticmethod(files.read)
    position_table = staticmethod(files.table)
    warnings_about = staticmethod(warnings_about)
    parse_card = staticmethod(notation.parse_card)
    parse_move = staticmethod(notation.parse_move)
    stand_ins = staticmethod(stand_ins)
    shown_in = staticmethod(shown_in)
    varied = staticmethod(varied)

    def equipment(self, options: Options) -> Box:
        return Box(stand_in_deck() if options["deck"] is None else read_deck(options["deck"]), **options["rules"])

    def deal(self, equipment: Box, players: int, rng: random.Random) -> Position:
        deck, needed = equipment.deck, 4 + equipment.hand_size * players
        if len(deck.cards) < needed:
            raise InputError(
                f"{deck.path or 'the deck'}: {len(deck.cards)} cards are too few to deal. "
                f"{players} players need {needed}."
            )
        if cause := equipment.lack_of_cards(len(deck.cards), players):
            raise InputError(f"set_aside: {cause}", field="rules")
        equipment.require_seats(players)
        position = rules.deal(equipment, players, rng)
        return position if deck == stand_in_deck() and deck.path is None else replace(position, deck=deck)

    def sampling_notes(self, position: Position) -> list[str]:
        if cause := misfit(position):
            advice = "Check the cards, or name the right deck file with `deck`."
            raise InputError.at(position.notes.source, "", f"no deck fits this position: {cause}. {advice}")
        return [] if position.deck or position.is_open else [Note(STAND_IN, _(PROFILE))]

    def is_obvious(self, plan: Sequence[Move]) -> bool:
        return sum(len(move.take) for move in plan) < 2

    def longest_game(self, position: Position) -> int:
        return len(position.cards_in_play()) - len(position.laid)

    def display(self) -> Display[Position, Move]:
        from waystone.games.labyrinth.views import display

        return display

    def browser(self) -> Browser[Position, Move]:
        from waystone.games.labyrinth.views import browser

        return browser

    def shorthand(self) -> Shorthand[Position, Move]:
        from waystone.games.labyrinth.views import shorthand

        return shorthand

    def explanations(self) -> Explanations[Position, Move]:
        from waystone.games.labyrinth.views import explanations

        return explanations

    def outlooks(self) -> Outlooks[Position, Move]:
        from waystone.games.labyrinth.engines import outlooks

        return outlooks

    def puzzling(self) -> Puzzling[Position, Move]:
        from waystone.games.labyrinth.views import puzzling

        return puzzling

    def picture(self) -> Picture[Position, Move]:
        from waystone.games.labyrinth.views import picture

        return picture

    def search(self) -> Search[Position, Move]:
        from waystone.games.labyrinth.engines import search

        return search

    def model(self) -> Model[Position, Move]:
        from waystone.games.labyrinth.engines import model

        return model

    def conditions(self) -> Conditions[Position, Move]:
        from waystone.games.labyrinth import conditions

        return conditions

    def duals(self) -> Duals[Position, Move]:
        from waystone.games.labyrinth import duals

        return duals

    def averages(self) -> Averages[Position]:
        from waystone.games.labyrinth.engines import average

        return average

    def simulation(self) -> Simulation[Position, Move]:
        from waystone.games.labyrinth.engines import simulation

        return simulation

    def statistics(self) -> Statistics[Position]:
        from waystone.games.labyrinth.stats import exact

        return exact

    def card_statistics(self) -> CardStatistics[Position]:
        from waystone.games.labyrinth.stats import sampled

        return sampled
