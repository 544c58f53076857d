"""What advice goes on: a position as its player sees it, the moves that led there, and who is playing."""

from dataclasses import dataclass
from typing import Any, Literal

from waystone.games.base.game import game_of
from waystone.games.base.position import Position
from waystone.games.compiled.compiled_game import CompiledGame, compiled
from waystone.games.compiled.policies import EXPERT, CompiledPolicy
from waystone.positions.replay import ROUNDS_REMEMBERED, Past


@dataclass(frozen=True)
class Situation:
    position: Position
    past: Past  # as all players saw it
    own: CompiledPolicy  # the expert that judges positions, and makes the advised player's later moves
    opponents: CompiledPolicy

    @property
    def game(self) -> CompiledGame[Any, Any]:
        return compiled(game_of(self.position), "advice")

    @property
    def rounds(self) -> int | None:
        """How far to look ahead. The evaluator expects players like itself, so against others it is to the end."""
        return self.game.lookahead_rounds if self.opponents.name == EXPERT else None

    @property
    def is_stalling(self) -> bool:
        """Whether nobody has drawn face down for as long as is remembered."""
        is_long = len(self.past) == ROUNDS_REMEMBERED * len(self.position.players)
        return is_long and not any(move.draws_face_down for _, move in self.past)


Method = Literal["playouts", "sampled endgames", "endgame"]  # by which the advisor ranks moves
