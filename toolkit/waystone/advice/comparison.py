"""Why one move ranks below another, in a few sentences from their outlooks."""

from waystone.advice.outlook import GapPart, Outlook
from waystone.advice.situation import Situation
from waystone.support.messages.words import sentence
from waystone.support.statistics.intervals import MANY, with_interval

MATTERS = 0.03  # of the game's swing
SECOND_SHARE = 0.35  # of the first part, for a second one to be named
SIDE_SHARE = 0.25  # of a part, for the mover's or the opponent's side of it to be named
TELLING_CHANCE, LARGE_CHANCE = 0.01, 0.1


def _part_in_words(situation: Situation, part: GapPart) -> str:
    own, position = situation.game.outlooks(), situation.position
    rival = f"player {2 - position.mover}" if len(position.players) == 2 else "the best opponent"
    sides = [
        (words, gain)
        for words, gain in (("you get", -part.own), (f"{rival} gets", part.given_away))
        if abs(gain) >= SIDE_SHARE * abs(part.points)
    ]
    clauses = [
        f"{words} {_amount(gain)}{f' {own.UNIT}s' * (not number)} {'more' if gain > 0 else 'fewer'}"
        for number, (words, gain) in enumerate(sides)
    ]
    joint = ", and " if part.own * part.given_away > 0 else ", though "
    if len(sides) == 2 and joint == ", though " and abs(part.given_away) > abs(part.own):
        joint = ", but "
    return f"{own.SOURCES[part.source]} {joint.join(clauses)}"


def _amount(points: float) -> str:
    return f"{abs(points):.1f}" if abs(points) >= 0.095 else f"{abs(points):.2f}"


def _side(situation: Situation, part: GapPart) -> str:
    return f"{_amount(part.points)} {situation.game.outlooks().SOURCES[part.source]}"


def _causes(situation: Situation, outlook: Outlook, first: Outlook, way: int) -> list[str]:
    """Sentences on what makes the gap go that `way`, the weightiest first. Two parts that offset each other are one."""
    own, least = situation.game.outlooks(), MATTERS * situation.game.swing
    clear = [part for part in outlook.parts if part.is_clear and abs(part.points) >= least]
    clear.sort(key=lambda part: -abs(part.points))
    along, against = ([part for part in clear if part.points * sign > 0] for sign in (way, -way))
    causes = []
    if along and against and abs(against[0].points) >= max(SECOND_SHARE * abs(along[0].points), 2 * least):
        lost, won = (along.pop(0), against[0])[::way]
        trade = f"it trades {_amount(lost.points)} {own.UNIT}s {own.SOURCES[lost.source]} for {_side(situation, won)}"
        causes.append((way * (lost.points + won.points), trade, ""))
    for part in along:
        detail = own.detail(situation.position, part.source, outlook.board, first.board)
        causes.append((abs(part.points), _part_in_words(situation, part), detail))
    causes.sort(reverse=True)
    named = causes[:1] + [it for it in causes[1:2] if it[0] >= SECOND_SHARE * causes[0][0] or against]
    details = [number for number, (_, _, detail) in enumerate(named) if detail][:1]
    return [
        line
        for number, (_, clause, detail) in enumerate(named)
        for line in (sentence(clause), *[detail] * (number in details))
    ]


def compared(
    situation: Situation, outlook: Outlook, first: Outlook, chances: tuple[float, float], name: str
) -> tuple[str, ...]:
    """`chances` are those of winning, after this move and after the first, which goes by `name`."""
    own, (low, high) = situation.game.outlooks(), outlook.gap_interval
    if outlook.playouts < MANY:
        return (f"{outlook.playouts} playouts are too few to say why it ranks below {name}.",)
    way = 1 if low > 0 else -1 if high < 0 else 0
    sources = _causes(situation, outlook, first, way or 1)
    is_ranked_by_chance = chances[1] - chances[0] >= TELLING_CHANCE
    by_chance = f"It ranks lower by its chance of winning: {chances[0]:.0%} against {chances[1]:.0%}."
    if not way and sources:
        noise = f"By the end of the game, {outlook.playouts:,} playouts cannot tell the two apart."
        return (f"Compared with {name}, {sources[0][0].lower()}{sources[0][1:]}", *sources[1:], noise)
    if not way:
        noise = f"In {outlook.playouts:,} playouts, no source of {own.UNIT}s sets it clearly behind {name}."
        return (noise, by_chance) if is_ranked_by_chance else (noise,)
    size = with_interval(abs(outlook.gap), (low, high) if way > 0 else (-high, -low), ".1f")
    lines = [f"It ends {size} {own.UNIT}s {'behind' if way > 0 else 'ahead of'} {name}."]
    if way < 0:
        lines.append(by_chance if is_ranked_by_chance else "Their chances are about the same, so it may be as good.")
    elif chances[1] - chances[0] > max(LARGE_CHANCE, outlook.gap / situation.game.swing):
        lines.append(f"Its chance of winning is lower than that suggests: {chances[0]:.0%} against {chances[1]:.0%}.")
    return (*lines, *(sources or [f"No single source of {own.UNIT}s stands out from the noise."]))
