"""The ideas on which a Keltis puzzle can turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from waystone.games.base.conditions import Condition
from waystone.games.base.parts import Idea
from waystone.games.keltis.cards import CLOVER, END, NO_TILE, STONE, Card, Colour
from waystone.games.keltis.rules import Move, Position, Step
from waystone.games.keltis.words import colour_name, place, the_figure
from waystone.support.messages.language import N_, _, all_of

Line = Sequence[tuple[Position, Move]]
Own = Sequence[tuple[int, tuple[Position, Move]]]  # the solver's moves, by their numbers
THEMES = {
    "ending": "the last figure that is needed ends the game",
    "pickup": "a discard is picked up again, and played",
    "clovers": "a chain of clovers",
    "end-stone": "a card for a figure on the end stone moves another",
    "stones": "two wishing stones or more",
    "investment": "a new figure costs points first, and repays them",
    "bonus": "a bonus goes to the right figure",
}
TITLES: Sequence[str] = (
    N_("Morning mist"),
    N_("The old road"),
    N_("Standing stones"),
    N_("A fair wind"),
    N_("Over the moor"),
    N_("The druid's walk"),
    N_("Low tide"),
    N_("Heather and gorse"),
    N_("The ferryman"),
    N_("Peat smoke"),
    N_("A harp in the hall"),
    N_("The round tower"),
    N_("Soft rain"),
    N_("The holy well"),
    N_("Market day"),
    N_("The long strand"),
    N_("Cliff path"),
    N_("Hearth and home"),
    N_("The bard's riddle"),
    N_("Midsummer"),
    N_("Under the oak"),
    N_("The stone bridge"),
    N_("Seven hills"),
    N_("A quiet glen"),
    N_("The salmon's leap"),
    N_("Harvest moon"),
    N_("The fiddler"),
    N_("North by the lake"),
    N_("The shepherd"),
    N_("Winter light"),
    N_("The crossroads"),
    N_("Island weather"),
    N_("A knot to untie"),
    N_("The high cross"),
    N_("Sea birds"),
    N_("The king's seat"),
    N_("Evening bells"),
    N_("Wild geese"),
    N_("The weaver"),
    N_("Bonfire night"),
    N_("The lighthouse"),
    N_("Hazel wood"),
    N_("A pilgrim's rest"),
    N_("The valley road"),
)
_REACHED = {
    STONE: N_("{colour} to the wishing stone on step {step}"),
    CLOVER: N_("{colour} to the clover on step {step}"),
    NO_TILE: N_("{colour} to step {step}"),
}
_AMOUNTS = {
    "score": N_("end with a score of {amount}"),
    "stones": N_("end with a stone count of {amount}"),
    "discards": N_("end with a discard count of {amount}"),
}


def _within_a_move(number: int, position: Position, move: Move) -> Iterator[Idea]:
    after, steps = position.advance(move) if move.played else (position, [])
    clovers = [step.colour for step in steps[:-1] if step.tile == CLOVER]
    own = colour_name(move.card.colour)
    if len(clovers) > 1:
        words = N_("Move {number} sets off a chain of {clovers} clovers, so the {card} makes {steps} steps.")
        yield Idea("clovers", _(words, number=number, clovers=len(clovers), card=move.card, steps=len(steps)))
    if move.bonuses and position.players[position.mover].figures[move.card.colour] == END:
        values = {"own": own, "other": colour_name(steps[0].colour), "card": move.card}
        words = _("The {own} figure is on the end stone, so the {card} moves the {other} one.", **values)
        yield Idea("end-stone", words)
    elif move.bonuses and steps[1].colour != move.card.colour:
        other = colour_name(steps[1].colour)
        words = _("The {card} reaches a clover, and the bonus goes to the {other} figure.", card=move.card, other=other)
        yield Idea("bonus", words)
    if after.is_over:
        words = N_("Move {number} brings the {figure} into the goal area, which ends the game.")
        yield Idea("ending", _(words, number=number, figure=position.last_figure))


def _over_several_moves(own: Own) -> Iterator[Idea]:
    for index, (number, (position, move)) in enumerate(own):
        later = [(then, it) for then, (_, it) in own[index + 1 :] if it.played]
        if isinstance(move.draw, Colour):
            card = Card(move.draw, position.discards[move.draw][-1])
            for then in [then for then, it in later if it.card == card][:1]:
                words = N_("Move {number} picks up the {card} from the discards, and move {then} plays it.")
                yield Idea(
                    "pickup",
                    _(words, number=number, card=card, then=then),
                )
        colour, player = move.card.colour, position.players[position.mover]
        last, last_move = own[-1][1]
        end = last.play(last_move).players[position.mover]
        by_step = position.points_by_step
        if move.played and not player.figures[colour] and by_step[1] < 0 < by_step[end.figures[colour]]:
            values = {"colour": colour_name(colour), "step": end.figures[colour]}
            words = _("The new {colour} figure starts at a loss, but gets to step {step}.", **values)
            yield Idea("investment", words)


def ideas(line: Line) -> list[Idea]:
    own = [(number, step) for number, step in enumerate(line, 1) if step[0].mover == line[0][0].mover]
    found = [*(idea for number, step in own for idea in _within_a_move(number, *step)), *_over_several_moves(own)]
    stones = [it for _, (at, move) in own if move.played for it in at.advance(move)[1] if it.tile == STONE]
    if len(stones) > 1:
        places = all_of(place(step.colour, step.step) for step in stones)
        found.append(Idea("stones", _("The moves collect the wishing stones on {places}.", places=places)))
    return found


def _step_in_words(step: Step, is_big: bool) -> str:
    colour = _("big {colour}", colour=colour_name(step.colour)) if is_big else colour_name(step.colour)
    words = _REACHED.get(step.tile, N_("{colour} to the {points:+} on step {step}"))
    return _(words, colour=colour, step=step.step, points=step.tile)


def move_in_words(position: Position, move: Move) -> str:
    """A face-down draw goes without saying. A figure is called big as it comes in."""
    card = _("{colour} {value}", colour=colour_name(move.card.colour), value=move.card.value)
    after, steps = position.advance(move) if move.played else (position, [])
    told = [_step_in_words(it, it.step == 1 and after.players[position.mover].big == it.colour) for it in steps]
    if told:
        sentences = [_("Play {card}, and move {steps}.", card=card, steps=_(", then ").join(told))]
    else:
        sentences = [_("Play {card}.", card=card) if move.played else _("Discard {card}.", card=card)]
    if isinstance(move.draw, Colour):
        drawn = _("{colour} {value}", colour=colour_name(move.draw), value=position.discards[move.draw][-1])
        sentences.append(_("Pick up {card}.", card=drawn))
    return " ".join(sentences)


def for_sheet(position: Position, moves: Sequence[Move] = ()) -> Position:
    return position


def as_endgame(position: Position, turns: int) -> Position | None:
    """The pile is cut short, so that a sheet can show all of it."""
    return replace(position, pile=position.pile[: len(position.players) * (turns - 1) + 1])


def condition_in_words(condition: Condition) -> str:
    name, (low, high) = condition.kind.name, condition.limits
    if name == "use":
        return _("play the {card}", card=condition.subject)
    if name == "keep":
        return _("keep the {card}", card=condition.subject)
    if (name, high) == ("discards", 0):
        return _("discard nothing")
    if (name, high) in ((str(colour), 0) for colour in Colour):
        return _("keep {figure} off the board", figure=the_figure(Colour[name.upper()]))
    if low == high:
        amount = str(low)
    elif ">=" in condition.text:
        amount = _("{count} or more", count=low)
    else:
        amount = _("{count} or less", count=high)
    if name in _AMOUNTS:
        return _(_AMOUNTS[name], amount=amount)
    return _("end with {figure} on step {amount}", figure=the_figure(Colour[name.upper()]), amount=amount)
