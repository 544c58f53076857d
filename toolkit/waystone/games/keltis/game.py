"""Keltis as a Game."""

from dataclasses import replace

from waystone.contract.game import Game, Variant
from waystone.errors import InputError
from waystone.games.keltis import board, files, notation
from waystone.games.keltis.board import STAND_IN, Board, read_board
from waystone.games.keltis.cards import MAX_PLAYERS, gap
from waystone.games.keltis.columns import COLUMNS
from waystone.games.keltis.doubts import doubts
from waystone.games.keltis.rules import Move, Position


class Keltis(Game):
    name = "keltis"
    title = "Keltis"
    move_type = Move
    max_players = MAX_PLAYERS
    comments = files.COMMENTS
    choice_name = "more than the draw"
    has_hindsight = True
    advisor_samples = 750
    columns = COLUMNS
    games_a_chunk = 100_000
    read = staticmethod(files.read)
    position_table = staticmethod(files.table)
    doubts = staticmethod(doubts)
    parse_card = staticmethod(notation.parse_card)
    parse_move = staticmethod(notation.parse_move)
    deal = staticmethod(board.deal)

    def equipment(self, variant: Variant) -> Board:
        if variant.deck is not None:
            raise InputError("--deck belongs to Labyrinth. Keltis takes --board and --bonus-enters.")
        return replace(
            Board() if variant.board is None else read_board(variant.board), bonus_enters=variant.bonus_enters
        )

    def stand_ins(self, equipment: Board) -> list[str]:
        return [STAND_IN] if equipment.fields == Board().fields else []

    def default_turns(self, position: Position) -> int:
        return max(1, len(position.players[position.mover].hand))

    def longest_game(self, position: Position) -> None:
        return None

    def greedy_moves(self, position: Position) -> list[Move]:
        """Declined bonuses are listed too, which errs on the safe side for puzzles."""
        rows = position.players[position.mover].rows
        moves = [move for move in position.legal_moves() if move.draws_face_down]
        gaps = {move: gap(rows[move.card.colour], move.card.value) for move in moves if move.played}
        return [move for move, size in gaps.items() if size == min(gaps.values())] or moves

    def model_may_help(self, turns: int) -> bool:
        return turns <= 32


KELTIS = Keltis()
