"""The small questions about a position: is it valid, which moves are legal, and what is the score?"""

import logging
from dataclasses import dataclass
from typing import Any, Generic

from waystone.games.base.position import M
from waystone.games.registry import GAMES
from waystone.positions.sources import APosition, AtMove, Open, position_from
from waystone.support.declaring.command import Values, command
from waystone.support.messages.language import _, all_of, ngettext
from waystone.support.messages.layout import table, with_assumptions
from waystone.support.results import Result, Rows, seat_columns


@dataclass(frozen=True)
class Check(Result):
    """A position that the rules allow.

    Attributes:
        game, players: the game's name, and how many play
        to_move: the player whose turn it is
        game_over: whether the game has ended
        warnings: what is allowed, but looks like a slip
    """

    game: str
    players: int
    to_move: int
    game_over: bool
    assumed: tuple[str, ...]
    warnings: tuple[str, ...]

    def text(self) -> str:
        values = {"game": GAMES[self.game].title, "player": self.to_move}
        if self.game_over:
            verdict = ngettext(
                "A valid {game} position: {n} player, the game is over.",
                "A valid {game} position: {n} players, the game is over.",
                self.players,
                **values,
            )
        else:
            verdict = ngettext(
                "A valid {game} position: {n} player, player {player} to move.",
                "A valid {game} position: {n} players, player {player} to move.",
                self.players,
                **values,
            )
        return with_assumptions([verdict], self.assumed)


@dataclass(frozen=True)
class Moves(Result, Generic[M]):
    """The legal moves of a position.

    Attributes:
        to_move: the player whose turn it is
        moves: that player's distinct legal moves
    """

    to_move: int
    moves: tuple[M, ...]
    assumed: tuple[str, ...]

    def text(self) -> str:
        return "\n".join(map(str, self.moves)) or _("There is no legal move with a known card.")

    def rows(self) -> Rows:
        return [{"move": str(move)} for move in self.moves]


@dataclass(frozen=True)
class Score(Result):
    """The scores as they stand.

    Attributes:
        scores: each player's score
        items: for each player, the parts of that score by name
        game_over, ending: whether the game has ended, and if so why
        winners: the players with the best score, once the game is over
    """

    scores: tuple[int, ...]
    items: tuple[dict[str, int], ...]
    game_over: bool
    ending: str | None
    winners: tuple[int, ...]
    assumed: tuple[str, ...]

    HEADLINE_FIGURES = tuple(seat_columns("scores"))

    def headline_figures(self) -> dict[str, Any]:
        return seat_columns("scores", self.scores)

    def text(self) -> str:
        lines = []
        for player, (total, items) in enumerate(zip(self.scores, self.items, strict=True), 1):
            lines.append(_("Player {player}: {score}", player=player, score=total))
            lines.append(table([(f"{points:+3}", item) for item, points in items.items()]))
        if self.game_over:
            winners = all_of(_("player {player}", player=player) for player in self.winners)
            lines.append(_("The game is over: {ending}. Won by {winners}.", ending=self.ending, winners=winners))
        else:
            lines.append(_("The game goes on."))
        return with_assumptions(lines, self.assumed)

    def rows(self) -> Rows:
        by_player = enumerate(self.items, 1)
        return [{"player": player, "item": item, "points": own[item]} for player, own in by_player for item in own]


@command(example="waystone check game.toml", in_jobs=[Check])
def check(position: APosition, *, at_move: AtMove = None, open: Open = False) -> Check:
    """Check a position against the rules, and sum it up. One that breaks a rule is refused as it is read.

    >>> waystone.check(waystone.new("keltis", 3, seed=7)).players
    3
    """
    at = position_from(position, at_move, open)
    return Check(at.game.name, len(at.players), at.to_move, at.is_over, at.assumed, at.notes.warnings)


def _moves_alone(result: Moves, values: Values) -> str:
    """The notes go to standard error, so that a script can read a move from each line."""
    for note in result.assumed:
        logging.getLogger("waystone").warning("%s %s", _("Assumes:"), note)
    return result.text()


@command(example="waystone moves game.toml", in_jobs=[Moves], prints=_moves_alone)
def moves(position: APosition[M], *, at_move: AtMove = None, open: Open = False) -> Moves[M]:
    """List the distinct legal moves of the player to move.

    >>> position = waystone.new("keltis", seed=7)
    >>> waystone.moves(position).moves[0].draw
    'pile'
    """
    at = position_from(position, at_move, open)
    return Moves(at.to_move, tuple(at.legal_moves()), at.assumed)


@command(example="waystone score game.toml", in_jobs=[Score])
def score(position: APosition, *, at_move: AtMove = None, open: Open = False) -> Score:
    """Score a position as it stands, item by item.

    >>> waystone.score(waystone.new("keltis", seed=7)).scores
    (-4, -4)
    """
    at = position_from(position, at_move, open)
    scores = at.scores()
    winners = tuple(seat for seat, total in enumerate(scores, 1) if at.is_over and total == max(scores))
    items = tuple(at.score_items(seat) for seat in range(len(scores)))
    return Score(scores, items, at.is_over, at.ending, winners, at.assumed)
