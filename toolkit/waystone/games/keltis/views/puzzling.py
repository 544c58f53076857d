"""The ideas on which a Keltis puzzle can turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from waystone.games.base.conditions import Condition
from waystone.games.base.parts import Idea
from waystone.games.keltis.cards import CLOVER, END, STONE, Card, Colour
from waystone.games.keltis.rules import Move, Position
from waystone.games.keltis.words import colour_name, place, the_figure
from waystone.support.messages.language import N_, _, all_of
from waystone.support.messages.words import capitalised

Line = Sequence[tuple[Position, Move]]
Own = Sequence[tuple[int, tuple[Position, Move]]]  # the solver's moves, by their numbers
THEMES = {
    "ending": "the game is ended in time",
    "pickup": "a discard is picked up again, and played",
    "clovers": "a chain of clovers",
    "end-stone": "a card for a figure on the end stone moves another",
    "stones": "two wishing stones or more",
    "investment": "a new figure costs points first, and repays them",
    "bonus": "a bonus goes to the right figure",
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
        title = _("From clover to clover on {colours}", colours=all_of(map(colour_name, dict.fromkeys(clovers))))
        words = N_("Move {number} sets off a chain of {clovers} clovers, so the {card} makes {steps} steps.")
        yield Idea("clovers", title, _(words, number=number, clovers=len(clovers), card=move.card, steps=len(steps)))
    if move.bonuses and position.players[position.mover].figures[move.card.colour] == END:
        values = {"own": own, "other": colour_name(steps[0].colour), "card": move.card}
        words = _("The {own} figure is on the end stone, so the {card} moves the {other} one.", **values)
        yield Idea("end-stone", capitalised(_("{own} lends {other} a hand", **values)), words)
    elif move.bonuses and steps[-1].colour != move.card.colour:
        other = colour_name(steps[-1].colour)
        words = _("The {card} reaches a clover, and the bonus goes to the {other} figure.", card=move.card, other=other)
        yield Idea("bonus", _("A lift for {colour}", colour=other), words)
    if after.is_over:
        title = capitalised(_("{colour} closes the game", colour=colour_name(steps[-1].colour)))
        words = N_("Move {number} brings the {figure} into the goal area, which ends the game just in time.")
        yield Idea("ending", title, _(words, number=number, figure=position.last_figure))


def _over_several_moves(own: Own) -> Iterator[Idea]:
    for index, (number, (position, move)) in enumerate(own):
        later = [(then, it) for then, (_, it) in own[index + 1 :] if it.played]
        if isinstance(move.draw, Colour):
            card = Card(move.draw, position.discards[move.draw][-1])
            for then in [then for then, it in later if it.card == card][:1]:
                words = N_("Move {number} picks up the {card} from the discards, and move {then} plays it.")
                yield Idea(
                    "pickup",
                    _("A second life for the {card}", card=card),
                    _(words, number=number, card=card, then=then),
                )
        colour, player = move.card.colour, position.players[position.mover]
        last, last_move = own[-1][1]
        end = last.play(last_move).players[position.mover]
        if move.played and not player.figures[colour] and position.points_by_step[end.figures[colour]] > 0:
            values = {"colour": colour_name(colour), "step": end.figures[colour]}
            words = _("The new {colour} figure starts at a loss, but gets to step {step}.", **values)
            yield Idea("investment", _("An outlay on {colour}", **values), words)


def ideas(line: Line) -> list[Idea]:
    own = [(number, step) for number, step in enumerate(line, 1) if step[0].mover == line[0][0].mover]
    found = [*(idea for number, step in own for idea in _within_a_move(number, *step)), *_over_several_moves(own)]
    stones = [it for _, (at, move) in own if move.played for it in at.advance(move)[1] if it.tile == STONE]
    if len(stones) > 1:
        places = all_of(place(step.colour, step.step) for step in stones)
        title = _("Wishes on {colours}", colours=all_of(dict.fromkeys(colour_name(step.colour) for step in stones)))
        found.append(Idea("stones", title, _("The moves collect the wishing stones on {places}.", places=places)))
    return found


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
    if low == high:
        amount = str(low)
    elif ">=" in condition.text:
        amount = _("{count} or more", count=low)
    else:
        amount = _("{count} or less", count=high)
    if name in _AMOUNTS:
        return _(_AMOUNTS[name], amount=amount)
    return _("end with {figure} on step {amount}", figure=the_figure(Colour[name.upper()]), amount=amount)
