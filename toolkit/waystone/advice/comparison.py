"""Why one move ranks below another, in a sentence or two. Where nothing is clear, there is none."""

from waystone.advice.outlook import PROSPECTS, Outlook
from waystone.advice.situation import Situation
from waystone.games.base.game import game_of
from waystone.games.base.position import Move, Position
from waystone.games.compiled.compiled_game import compiled
from waystone.positions.replay import Past
from waystone.support.messages.language import _

LEAST_WEIGHT = 0.03  # of the game's swing
MOST_OF_IT = 0.6  # of a gap, for one source to be named. One that is far larger than the gap is offset by others.


def advantage(position: Position, past: Past, better: Move, other: Move) -> str:
    """The one thing that the better move has and the other lacks, in a sentence that calls it "it"."""
    if position.is_won_by(better):
        return "" if position.is_won_by(other) else _("It wins the game on the spot.")
    explanations = compiled(game_of(position), "advice").explanations()
    if position.play(other).is_over and not position.is_won_by(other) and not position.play(better).is_over:
        return _("It does not end the game yet.")
    own, theirs = (explanations.reply(position, move, past) for move in (better, other))
    if theirs and theirs.is_decisive and not (own and own.is_decisive):
        return _("It leaves player {player} no way to win with their next move.", player=theirs.player)
    found = max(explanations.advantages(position, better, other), default=None)
    return found.words if found and found.weight >= LEAST_WEIGHT else ""


def gap_in_words(situation: Situation, outlook: Outlook, first: Outlook) -> tuple[str, ...]:
    """The gap is that of the two leads as they are printed."""
    own, gap = situation.game.outlooks(), round(first.lead, 1) - round(outlook.lead, 1)
    if outlook.gap_interval[0] <= 0 or gap < max(LEAST_WEIGHT * situation.game.swing, 0.05):
        return ()
    values = {"gap": gap, "units": _(own.UNITS)}
    clear = [part for part in outlook.parts if part.is_clear and part.source != PROSPECTS]
    most = max(clear, key=lambda part: part.points, default=None)
    if most is None or not MOST_OF_IT <= most.points / outlook.gap <= 1 / MOST_OF_IT:
        lines = [_("It ends {gap:.1f} {units} behind the top move.", **values)]
    else:
        source = _(own.SOURCES[most.source][1])
        lines = [_("It ends {gap:.1f} {units} behind the top move, mostly {source}.", source=source, **values)]
    details = (own.detail(situation.position, it.source, outlook.board, first.board) for it in clear if it.points > 0)
    return (*lines, *filter(None, details))


def source_names(position: Position) -> dict[str, str]:
    """The short name of each source of a gap."""
    sources = compiled(game_of(position), "advice").outlooks().SOURCES
    return {source: _(names[0]) for source, names in sources.items()} | {PROSPECTS: _("prospects")}
