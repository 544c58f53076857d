"""The ideas on which a Labyrinth puzzle can turn, and its cells as a sheet numbers them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from waystone.games.base import wording
from waystone.games.base.conditions import Condition
from waystone.games.base.parts import Idea
from waystone.games.labyrinth.cards import Cell
from waystone.games.labyrinth.maze import Match, frontier, is_joined, matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.views.facts import matches_left
from waystone.games.labyrinth.words import the_treasure
from waystone.support.messages.language import N_, _, all_of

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
_CONDITIONS = {
    "win": N_("take the card at {cell}"),
    "leave": N_("leave the card at {cell}"),
    "avoid": N_("lay nothing at {cell}"),
    "use": N_("lay the card with {treasures}"),
    "keep": N_("keep the card with {treasures}"),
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
        values = {"number": number, "first": names[0], "second": names[1]}
        words = _("In move {number}, both treasures of the card find a twin: the {first} and the {second}.", **values)
        yield Idea("double", _("The {first} and the {second}", **values), words)
    if move.take and not is_joined(position.maze.keys() - set(move.take)):
        values = {"cell": move.cell, "name": names[0]}
        words = _("The card at {cell} holds the maze together, so the {name} can be taken.", **values)
        yield Idea("prop", _("A prop for the {name}", **values), words)
    for cell, (name, path) in taken.items():
        if len(path) >= LONG_PATH:
            values = {"cell": cell, "name": name, "count": len(path)}
            words = _("The path to the {name} at {cell} runs through {count} cards.", **values)
            yield Idea("detour", _("The long way to the {name}", **values), words)


def _between_moves(
    first: int, earlier: tuple[Position, Move], second: int, later: tuple[Position, Move]
) -> Iterator[Idea]:
    (before, laid), (position, move) = earlier, later
    is_still_there = position.maze.get(laid.cell) == laid.card
    taken, cells_after = _taken(position, move), {*before.maze, laid.cell} - set(laid.take)
    for cell, (name, path) in taken.items():
        values = {"name": name, "cell": cell, "laid": laid.cell, "first": first, "second": second}
        if is_still_there and laid.cell in [at for at, _corridor in path[1:-1]]:
            words = _("The card at {laid} is a bridge: in move {second}, the path to the {name} crosses it.", **values)
            yield Idea("bridge", _("A bridge to the {name}", **values), words)
        if is_still_there and cell == laid.cell:
            words = _(
                "Move {first} lays the {name} at {cell} as bait, for its twin to take in move {second}.", **values
            )
            yield Idea("bait", _("The {name} as bait", **values), words)
        is_same = before.maze.get(cell) == position.maze[cell]
        if is_same and not is_joined(before.maze.keys() - {cell}) and is_joined(cells_after - {cell}):
            words = N_(
                "The {name} at {cell} holds the maze together until move {first}. Then move {second} can take it."
            )
            yield Idea("unlock", _("Free the {name}", **values), _(words, **values))
    if move.cell in laid.take and taken:
        values = {"name": next(iter(taken.values())).treasure, "cell": move.cell, "first": first, "second": second}
        words = _("Move {first} clears {cell}, and from there move {second} reaches the {name}.", **values)
        yield Idea("gap", _("Room for the {name}", **values), words)


def _declined(own: Sequence[tuple[int, tuple[Position, Move]]]) -> Iterator[Idea]:
    for index, (number, (position, move)) in enumerate(own):
        most = _most_taken(position)
        larger = [(later, it) for later, (_at, it) in own[index + 1 :] if len(it.take) > most]
        if len(move.take) >= most or not larger:
            continue
        values = {"number": number, "later": larger[-1][0], "take": wording.cards(len(larger[-1][1].take))}
        if left := [fact for fact in matches_left(position, move) if fact.cause == "choice"]:
            values |= {"name": left[0].treasure, "cell": left[0].cell}
            words = _("Move {number} leaves the {name} at {cell}, so that move {later} takes {take}.", **values)
            yield Idea("decline", _("The {name} can wait", **values), words)
        else:
            values |= {"name": min(move.card.treasures, default=_("traveller")), "cards": wording.cards(most)}
            words = _("Move {number} passes up {cards}, so that move {later} takes {take}.", **values)
            yield Idea("decline", _("Not yet, {name}", **values), words)


def _blocked(line: Line) -> Iterator[Idea]:
    """A block can only occur in a line in which the opponent moves too."""
    (start, move), after = line[0], line[0][0].play(line[0][1])
    if line[1:] and line[1][0].mover != start.mover:
        before, left = _most_taken(replace(start, turn=after.mover)), _most_taken(after)
        if left < before:
            threat = _("Player {player} threatens to take {cards}.", player=after.to_move, cards=wording.cards(before))
            rest = (
                _("After move 1 they can take only {count}.", count=left)
                if left
                else _("After move 1 they can take none.")
            )
            title = _("The {name} shuts the door", name=min(move.card.treasures, default=_("card")))
            yield Idea("block", title, f"{threat} {rest}")


def ideas(line: Line) -> list[Idea]:
    own = [(number, step) for number, step in enumerate(line, 1) if step[0].mover == line[0][0].mover]
    found = [*_declined(own), *_blocked(line)]
    for index, (number, step) in enumerate(own):
        found += _within_a_move(number, *step)
        for earlier in reversed(own[:index]):
            found += _between_moves(*earlier, number, step)
    return found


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
    names = all_of([*map(the_treasure, sorted(getattr(subject, "treasures", ())))] or [_("no treasure")])
    words = _CONDITIONS.get(condition.kind.name, N_("end with {condition}"))
    return _(words, cell=subject, treasures=names, condition=condition.text)
