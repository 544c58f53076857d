"""Why one move ranks below another, in a few sentences from their outlooks."""

from waystone.advice.outlook import GapPart, Outlook
from waystone.advice.situation import Situation
from waystone.support.messages.language import N_, _
from waystone.support.messages.words import sentence
from waystone.support.statistics.intervals import MANY, with_interval

MATTERS = 0.03  # of the game's swing
SECOND_SHARE = 0.35  # of the first part, for a second one to be named
SIDE_SHARE = 0.25  # of a part, for the mover's or the opponent's side of it to be named
TELLING_CHANCE, LARGE_CHANCE = 0.01, 0.1
# By the signs of what the mover and the rival gain, where 0 is too little to name.
_GAINS = {
    (1, 0): N_("{source} you get {own} {units} more"),
    (-1, 0): N_("{source} you get {own} {units} fewer"),
    (0, 1): N_("{source} {rival} gets {other} {units} more"),
    (0, -1): N_("{source} {rival} gets {other} {units} fewer"),
    (-1, 1): N_("{source} you get {own} {units} fewer, and {rival} gets {other} more"),
    (1, -1): N_("{source} you get {own} {units} more, and {rival} gets {other} fewer"),
    (1, 1): N_("{source} you get {own} {units} more, though {rival} gets {other} more"),
    (-1, -1): N_("{source} you get {own} {units} fewer, though {rival} gets {other} fewer"),
}
_OUTWEIGHED = {  # by the rival's side
    (1, 1): N_("{source} you get {own} {units} more, but {rival} gets {other} more"),
    (-1, -1): N_("{source} you get {own} {units} fewer, but {rival} gets {other} fewer"),
}


def _source(situation: Situation, part: GapPart) -> str:
    return _(situation.game.outlooks().SOURCES[part.source][1])


def _part_in_words(situation: Situation, part: GapPart) -> str:
    def sign(gain: float) -> int:
        if abs(gain) < SIDE_SHARE * abs(part.points):
            return 0
        return 1 if gain > 0 else -1

    position, signs = situation.position, (sign(-part.own), sign(part.given_away))
    is_outweighed = signs in _OUTWEIGHED and abs(part.given_away) > abs(part.own)
    return _(
        _OUTWEIGHED[signs] if is_outweighed else _GAINS[signs],
        source=_source(situation, part),
        own=_amount(part.own),
        other=_amount(part.given_away),
        units=_(situation.game.outlooks().UNITS),
        rival=_("player {player}", player=2 - position.mover) if len(position.players) == 2 else _("the best opponent"),
    )


def _amount(points: float) -> str:
    return f"{abs(points):.1f}" if abs(points) >= 0.095 else f"{abs(points):.2f}"


def _trade_in_words(situation: Situation, lost: GapPart, won: GapPart) -> str:
    return _(
        "it trades {lost} {units} {lost_source} for {won} {won_source}",
        lost=_amount(lost.points),
        units=_(situation.game.outlooks().UNITS),
        lost_source=_source(situation, lost),
        won=_amount(won.points),
        won_source=_source(situation, won),
    )


def _causes(situation: Situation, outlook: Outlook, first: Outlook, way: int) -> list[tuple[str, str]]:
    """What makes the gap go that `way`, the weightiest first, each with a sentence of detail if there is one.

    Two parts that offset each other are one cause.
    """
    own, least = situation.game.outlooks(), MATTERS * situation.game.swing
    clear = [part for part in outlook.parts if part.is_clear and abs(part.points) >= least]
    clear.sort(key=lambda part: -abs(part.points))
    along, against = ([part for part in clear if part.points * sign > 0] for sign in (way, -way))
    causes = []
    if along and against and abs(against[0].points) >= max(SECOND_SHARE * abs(along[0].points), 2 * least):
        lost, won = (along.pop(0), against[0])[::way]
        causes.append((way * (lost.points + won.points), _trade_in_words(situation, lost, won), ""))
    for part in along:
        detail = own.detail(situation.position, part.source, outlook.board, first.board)
        causes.append((abs(part.points), _part_in_words(situation, part), detail))
    causes.sort(reverse=True)
    named = causes[:1] + [it for it in causes[1:2] if it[0] >= SECOND_SHARE * causes[0][0] or against]
    return [(cause, detail) for _weight, cause, detail in named]


def _sentences(causes: list[tuple[str, str]], compared_with: str = "") -> list[str]:
    """Only the first detail is told."""
    lines, has_detail = list[str](), False
    for cause, detail in causes:
        if compared_with and not lines:
            lines.append(_("Compared with {move}, {cause}.", move=compared_with, cause=cause))
        else:
            lines.append(sentence(cause))
        if detail and not has_detail:
            lines.append(detail)
            has_detail = True
    return lines


def compared(
    situation: Situation, outlook: Outlook, first: Outlook, chances: tuple[float, float], name: str
) -> tuple[str, ...]:
    """`chances` are those of winning, after this move and after the first, which goes by `name`."""
    low, high = outlook.gap_interval
    values = {"move": name, "playouts": outlook.playouts, "units": _(situation.game.outlooks().UNITS)}
    values |= {"own": chances[0], "other": chances[1]}
    if outlook.playouts < MANY:
        return (_("{playouts} playouts are too few to say why it ranks below {move}.", **values),)
    way = 1 if low > 0 else -1 if high < 0 else 0
    causes = _causes(situation, outlook, first, way or 1)
    is_ranked_by_chance = chances[1] - chances[0] >= TELLING_CHANCE
    by_chance = _("It ranks lower by its chance of winning: {own:.0%} against {other:.0%}.", **values)
    if not way and causes:
        noise = _("By the end of the game, {playouts:,} playouts cannot tell the two apart.", **values)
        return (*_sentences(causes, compared_with=name), noise)
    if not way:
        noise = _("In {playouts:,} playouts, no source of {units} sets it clearly behind {move}.", **values)
        return (noise, by_chance) if is_ranked_by_chance else (noise,)
    if way > 0:
        lines = [
            _("It ends {gap} {units} behind {move}.", gap=with_interval(outlook.gap, (low, high), ".1f"), **values)
        ]
        if chances[1] - chances[0] > max(LARGE_CHANCE, outlook.gap / situation.game.swing):
            lines.append(
                _("Its chance of winning is lower than that suggests: {own:.0%} against {other:.0%}.", **values)
            )
    else:
        gap = with_interval(-outlook.gap, (-high, -low), ".1f")
        lines = [_("It ends {gap} {units} ahead of {move}.", gap=gap, **values)]
        lines.append(by_chance if is_ranked_by_chance else _("Their chances are about the same, so it may be as good."))
    return (*lines, *(_sentences(causes) or [_("No single source of {units} stands out from the noise.", **values)]))
