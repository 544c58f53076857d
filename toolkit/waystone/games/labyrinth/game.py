"""Labyrinth as a Game."""

import random
from dataclasses import replace

from waystone.contract.game import Game, Variant
from waystone.errors import InputError
from waystone.games.labyrinth import files, notation, rules
from waystone.games.labyrinth.cards import HAND_SIZE, MAX_PLAYERS
from waystone.games.labyrinth.columns import COLUMNS
from waystone.games.labyrinth.deck import PROFILE, STAND_IN, misfit, read_deck, stand_in_deck
from waystone.games.labyrinth.doubts import doubts
from waystone.games.labyrinth.rules import Deck, Move, Position


class Labyrinth(Game):
    name = "labyrinth"
    title = "Labyrinth"
    move_type = Move
    max_players = MAX_PLAYERS
    comments = files.COMMENTS
    choice_name = "card or cell"
    shades_choices = True
    advisor_samples = 200
    columns = COLUMNS
    games_a_chunk = 4000
    read = staticmethod(files.read)
    position_table = staticmethod(files.table)
    doubts = staticmethod(doubts)
    parse_card = staticmethod(notation.parse_card)
    parse_move = staticmethod(notation.parse_move)

    def equipment(self, variant: Variant) -> Deck:
        if variant.board is not None or variant.bonus_enters:
            raise InputError("--board and --bonus-enters belong to Keltis. Labyrinth takes --deck.")
        return stand_in_deck() if variant.deck is None else read_deck(variant.deck)

    def stand_ins(self, equipment: Deck) -> list[str]:
        return [STAND_IN] if equipment == stand_in_deck() else []

    def deal(self, equipment: Deck, players: int, rng: random.Random) -> Position:
        if len(equipment.cards) < 4 + HAND_SIZE * players:
            raise InputError(
                f"{equipment.path or 'the deck'}: {len(equipment.cards)} cards are too few to deal. "
                f"{players} players need {4 + HAND_SIZE * players}."
            )
        position = rules.deal(equipment, players, rng)
        return position if equipment is stand_in_deck() else replace(position, deck=equipment)

    def sampling_notes(self, position: Position) -> list[str]:
        if cause := misfit(position):
            advice = "Check the cards, or name the right deck file with `deck`."
            raise InputError(f"{position.notes.source}: no deck fits this position: {cause}. {advice}")
        return [] if position.deck or position.is_open else [PROFILE]

    def promise(self, move: Move) -> int:
        return len(move.take)

    def default_turns(self, position: Position) -> int:
        return 1

    def longest_game(self, position: Position) -> int:
        return len(position.cards_in_play()) - len(position.laid)

    def greedy_moves(self, position: Position) -> list[Move]:
        moves = position.legal_moves()
        most = max((len(move.take) for move in moves), default=0)
        return [move for move in moves if len(move.take) == most]


LABYRINTH = Labyrinth()
