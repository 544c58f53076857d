"""The ideas on which a Labyrinth puzzle can turn, and its moves and conditions in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from waystone.games.base import wording
from waystone.games.base.conditions import Condition
from waystone.games.base.parts import Idea
from waystone.games.labyrinth.cards import SIDES, Card, Cell
from waystone.games.labyrinth.maze import Match, frontier, is_joined, matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.views.facts import matches_left
from waystone.games.labyrinth.words import the_card, the_treasure, treasure_name
from waystone.support.messages.language import N_, _, all_of
from waystone.support.messages.words import capitalised

Line = Sequence[tuple[Position, Move]]
THEMES = {
    "decline": "a take is declined for a larger one",
    "block": "the opponent is left with less to take",
    "bridge": "a card is laid first, for a later path to cross",
    "unlock": "a card that holds the maze together is set free",
    "gap": "a card goes where another was taken",
    "bait": "a card is laid, and then taken by its twin",
    "prop": "the laid card itself keeps the maze in one piece",
    "double": "both treasures of one card take",
    "detour": "a path of six cards or more",
}
LONG_PATH = 6
TITLES: Sequence[str] = (
    N_("The cellar stairs"),
    N_("Torchlight"),
    N_("An echo"),
    N_("The winding way"),
    N_("Dust and shadows"),
    N_("The north wing"),
    N_("A draught of air"),
    N_("Old mortar"),
    N_("The lost explorer"),
    N_("Footsteps"),
    N_("The vault"),
    N_("Moss on the walls"),
    N_("A ball of thread"),
    N_("The great hall"),
    N_("Chalk marks"),
    N_("The watchman"),
    N_("Deep below"),
    N_("The rusty gate"),
    N_("Midnight"),
    N_("The builder's secret"),
    N_("A flicker"),
    N_("The stone lion"),
    N_("Dripping water"),
    N_("The gallery"),
    N_("Hide and seek"),
    N_("The well"),
    N_("Whispers"),
    N_("The last lantern"),
    N_("The guard room"),
    N_("Ivy"),
    N_("A cold wall"),
    N_("The crypt"),
    N_("The old fountain"),
    N_("Loose stones"),
    N_("The tower stairs"),
    N_("Daybreak"),
    N_("The courtyard"),
    N_("A faint light"),
    N_("The minotaur"),
    N_("Hidden depths"),
    N_("The catacombs"),
    N_("Silence"),
    N_("The archway"),
    N_("Far from the gate"),
)
_SIDES = N_("north"), N_("east"), N_("south"), N_("west")
_CONDITIONS = {
    "win": N_("take the card at {cell}"),
    "leave": N_("leave the card at {cell}"),
    "avoid": N_("lay nothing at {cell}"),
    "use": N_("lay {card}"),
    "keep": N_("keep {card}"),
}


def _taken(position: Position, move: Move) -> dict[Cell, Match]:
    found = matches({**position.maze, move.cell: move.card}, move.cell)
    return {cell: found[cell] for cell in move.take}


def _most_taken(position: Position) -> int:
    finder = position.take_finder()
    return max(map(finder.most_taken, position.faces_in_hand()), default=0)


def _within_a_move(number: int, position: Position, move: Move) -> Iterator[Idea]:
    taken = _taken(position, move)
    names = list(dict.fromkeys(match.treasure for match in taken.values()))
    if names[1:]:
        values = {"number": number, "first": treasure_name(names[0]), "second": treasure_name(names[1])}
        words = _("In move {number}, both treasures of the card find a twin: the {first} and the {second}.", **values)
        yield Idea("double", words)
    if move.take and not is_joined(position.maze.keys() - set(move.take)):
        values = {"cell": move.cell, "name": the_treasure(names[0])}
        words = _("The card at {cell} holds the maze together, so {name} can be taken.", **values)
        yield Idea("prop", words)
    for cell, (name, path) in taken.items():
        if len(path) >= LONG_PATH:
            values = {"cell": cell, "name": the_treasure(name, after_with=True), "count": len(path)}
            words = _("The path to {name} at {cell} runs through {count} cards.", **values)
            yield Idea("detour", words)


def _between_moves(
    first: int, earlier: tuple[Position, Move], second: int, later: tuple[Position, Move]
) -> Iterator[Idea]:
    (before, laid), (position, move) = earlier, later
    is_still_there = position.maze.get(laid.cell) == laid.card
    taken, cells_after = _taken(position, move), {*before.maze, laid.cell} - set(laid.take)
    for cell, (name, path) in taken.items():
        values = {
            "name": the_treasure(name, after_with=True),
            "cell": cell,
            "laid": laid.cell,
            "first": first,
            "second": second,
        }
        if is_still_there and laid.cell in [at for at, _corridor in path[1:-1]]:
            words = _("The card at {laid} is a bridge: in move {second}, the path to {name} crosses it.", **values)
            yield Idea("bridge", words)
        if is_still_there and cell == laid.cell:
            words = N_("Move {first} lays {name} at {cell} as bait, for its twin to take in move {second}.")
            yield Idea("bait", _(words, **values | {"name": the_treasure(name)}))
        is_same = before.maze.get(cell) == position.maze[cell]
        if is_same and not is_joined(before.maze.keys() - {cell}) and is_joined(cells_after - {cell}):
            words = N_("{name} at {cell} holds the maze together until move {first}. Then move {second} can take it.")
            yield Idea("unlock", capitalised(_(words, **values)))
    if move.cell in laid.take and taken:
        values = {
            "name": the_treasure(next(iter(taken.values())).treasure),
            "cell": move.cell,
            "first": first,
            "second": second,
        }
        words = _("Move {first} clears {cell}, and from there move {second} reaches {name}.", **values)
        yield Idea("gap", words)


def _declined(own: Sequence[tuple[int, tuple[Position, Move]]]) -> Iterator[Idea]:
    for index, (number, (position, move)) in enumerate(own):
        most = _most_taken(position)
        larger = [(later, it) for later, (_at, it) in own[index + 1 :] if len(it.take) > most]
        if len(move.take) >= most or not larger:
            continue
        values = {"number": number, "later": larger[-1][0], "take": wording.cards(len(larger[-1][1].take))}
        if left := [fact for fact in matches_left(position, move) if fact.cause == "choice"]:
            values |= {"name": the_treasure(left[0].treasure), "cell": left[0].cell}
            words = _("Move {number} leaves {name} at {cell}, so that move {later} takes {take}.", **values)
            yield Idea("decline", words)
        else:
            values |= {"cards": wording.cards(most)}
            words = _("Move {number} passes up {cards}, so that move {later} takes {take}.", **values)
            yield Idea("decline", words)


def _blocked(line: Line) -> Iterator[Idea]:
    """A block can only occur in a line in which the opponent moves too."""
    start, after = line[0][0], line[0][0].play(line[0][1])
    if line[1:] and line[1][0].mover != start.mover:
        before, left = _most_taken(replace(start, turn=after.mover)), _most_taken(after)
        if left < before:
            threat = _("Player {player} threatens to take {cards}.", player=after.to_move, cards=wording.cards(before))
            rest = (
                _("After move 1 they can take only {count}.", count=left)
                if left
                else _("After move 1 they can take none.")
            )
            yield Idea("block", f"{threat} {rest}")


def ideas(line: Line) -> list[Idea]:
    own = [(number, step) for number, step in enumerate(line, 1) if step[0].mover == line[0][0].mover]
    found = [*_declined(own), *_blocked(line)]
    for index, (number, step) in enumerate(own):
        found += _within_a_move(number, *step)
        for earlier in reversed(own[:index]):
            found += _between_moves(*earlier, number, step)
    return found


def _laying(move: Move) -> str:
    """One corridor's sides tell how the whole card lies."""
    corridor = max(move.card.corridors, key=lambda it: len(it.treasures))
    values = {
        "card": the_card(move.card),
        "cell": move.cell,
        "sides": all_of(_(_SIDES[side]) for side in corridor.sides),
    }
    if len(corridor.sides) == len(SIDES):
        return _("Lay {card} on {cell}.", **values)
    if len(move.card.corridors) > 1 and corridor.treasures:
        treasure = the_treasure(corridor.treasures[0], after_with=True)
        return _(
            "Lay {card} on {cell}, with the corridor of {treasure} open to the {sides}.", treasure=treasure, **values
        )
    return _("Lay {card} on {cell}, open to the {sides}.", **values)


def move_in_words(position: Position, move: Move) -> str:
    taken = [
        _("{treasure} on {cell}", treasure=the_treasure(match.treasure), cell=cell)
        for cell, match in _taken(position, move).items()
    ]
    return " ".join([_laying(move), *([_("Take {cards}.", cards=all_of(taken))] if taken else [])])


def for_sheet(position: Position, moves: Sequence[Move] = ()) -> Position:
    cells = [*position.maze, *frontier(position.maze), *(move.cell for move in moves)]
    down, right = (1 - min(axis) for axis in zip(*cells, strict=True))

    def moved(cell: Cell) -> Cell:
        return Cell(cell.row + down, cell.column + right)

    conditions = map(position.game.read_condition, position.notes.where)
    where = (f"{it.kind.name} {moved(it.subject)}" if isinstance(it.subject, Cell) else it.text for it in conditions)
    notes = replace(position.notes, where=tuple(where), record=None)
    return replace(position, laid=tuple((moved(cell), card) for cell, card in position.laid), notes=notes)


def as_endgame(position: Position, turns: int) -> Position | None:
    moves_left = len(position.cards_in_play()) - len(position.laid)
    return position if -(-moves_left // len(position.players)) == turns else None


def condition_in_words(condition: Condition) -> str:
    subject = condition.subject
    card = the_card(subject) if isinstance(subject, Card) else ""
    words = _CONDITIONS.get(condition.kind.name, N_("end with {condition}"))
    return _(words, cell=subject, card=card, condition=condition.text)
