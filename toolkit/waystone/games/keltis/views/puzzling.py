"""The ideas on which a Keltis puzzle can turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from waystone.games.base.conditions import Condition
from waystone.games.base.parts import Idea
from waystone.games.keltis.cards import CLOVER, END, STONE, Card, Colour
from waystone.games.keltis.rules import Move, Position
from waystone.support.messages.words import listing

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


def _within_a_move(number: int, position: Position, move: Move) -> Iterator[Idea]:
    after, steps = position.advance(move) if move.played else (position, [])
    clovers = [step.colour for step in steps[:-1] if step.tile == CLOVER]
    if len(clovers) > 1:
        words = (
            f"Move {number} sets off a chain of {len(clovers)} clovers, so the {move.card} makes {len(steps)} steps."
        )
        yield Idea("clovers", f"From clover to clover on {listing(dict.fromkeys(clovers))}", words)
    if move.bonuses and position.players[position.mover].figures[move.card.colour] == END:
        words = (
            f"The {move.card.colour} figure is on the end stone, so the {move.card} moves the {steps[0].colour} one."
        )
        yield Idea("end-stone", f"{str(move.card.colour).title()} lends {steps[0].colour} a hand", words)
    elif move.bonuses and steps[-1].colour != move.card.colour:
        words = f"The {move.card} reaches a clover, and the bonus goes to the {steps[-1].colour} figure."
        yield Idea("bonus", f"A lift for {steps[-1].colour}", words)
    if after.is_over:
        words = f"Move {number} brings the {position.last_figure} into the goal area, which ends the game just in time."
        yield Idea("ending", f"{str(steps[-1].colour).title()} closes the game", words)


def _over_several_moves(own: Own) -> Iterator[Idea]:
    for index, (number, (position, move)) in enumerate(own):
        later = [(then, it) for then, (_, it) in own[index + 1 :] if it.played]
        if isinstance(move.draw, Colour):
            card = Card(move.draw, position.discards[move.draw][-1])
            for then in [then for then, it in later if it.card == card][:1]:
                words = f"Move {number} picks up the {card} from the discards, and move {then} plays it."
                yield Idea("pickup", f"A second life for the {card}", words)
        colour, player = move.card.colour, position.players[position.mover]
        last, last_move = own[-1][1]
        end = last.play(last_move).players[position.mover]
        if move.played and not player.figures[colour] and position.points_by_step[end.figures[colour]] > 0:
            words = f"The new {colour} figure starts at a loss, but gets to step {end.figures[colour]}."
            yield Idea("investment", f"An outlay on {colour}", words)


def ideas(line: Line) -> list[Idea]:
    own = [(number, step) for number, step in enumerate(line, 1) if step[0].mover == line[0][0].mover]
    found = [*(idea for number, step in own for idea in _within_a_move(number, *step)), *_over_several_moves(own)]
    stones = [it for _, (at, move) in own if move.played for it in at.advance(move)[1] if it.tile == STONE]
    if len(stones) > 1:
        places = listing(f"{step.colour} step {step.step}" for step in stones)
        title = f"Wishes on {listing(dict.fromkeys(step.colour for step in stones))}"
        found.append(Idea("stones", title, f"The moves collect the wishing stones on {places}."))
    return found


def for_sheet(position: Position, moves: Sequence[Move] = ()) -> Position:
    return position


def as_endgame(position: Position, turns: int) -> Position | None:
    """The pile is cut short, so that a sheet can show all of it."""
    return replace(position, pile=position.pile[: len(position.players) * (turns - 1) + 1])


def condition_in_words(condition: Condition) -> str:
    name, (low, high) = condition.kind.name, condition.limits
    if name in ("use", "keep"):
        return f"{'play' if name == 'use' else 'keep'} the {condition.subject}"
    if (name, high) == ("discards", 0):
        return "discard nothing"
    amount = low if low == high else f"{low} or more" if ">=" in condition.text else f"{high} or less"
    things = {"score": "a score of", "stones": "a stone count of", "discards": "a discard count of"}
    return f"end with {things.get(name, f'the {name} figure on step')} {amount}"
