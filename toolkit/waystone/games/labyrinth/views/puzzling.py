"""The ideas on which a Labyrinth puzzle can turn, and its cells as a sheet numbers them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from waystone.games.base.conditions import Condition
from waystone.games.base.parts import Idea
from waystone.games.labyrinth.cards import Cell
from waystone.games.labyrinth.maze import Match, frontier, is_joined, matches
from waystone.games.labyrinth.rules import Move, Position
from waystone.games.labyrinth.views.facts import matches_left
from waystone.support.messages.words import listing, plural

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
        words = f"In move {number}, both treasures of the card find a twin: the {names[0]} and the {names[1]}."
        yield Idea("double", f"The {names[0]} and the {names[1]}", words)
    if move.take and not is_joined(position.maze.keys() - set(move.take)):
        words = f"The card at {move.cell} holds the maze together, so the {names[0]} can be taken."
        yield Idea("prop", f"A prop for the {names[0]}", words)
    for cell, (name, path) in taken.items():
        if len(path) >= LONG_PATH:
            words = f"The path to the {name} at {cell} runs through {len(path)} cards."
            yield Idea("detour", f"The long way to the {name}", words)


def _between_moves(
    first: int, earlier: tuple[Position, Move], second: int, later: tuple[Position, Move]
) -> Iterator[Idea]:
    (before, laid), (position, move) = earlier, later
    is_still_there = position.maze.get(laid.cell) == laid.card
    taken, cells_after = _taken(position, move), {*before.maze, laid.cell} - set(laid.take)
    for cell, (name, path) in taken.items():
        if is_still_there and laid.cell in [at for at, _ in path[1:-1]]:
            words = f"The card at {laid.cell} is a bridge: in move {second}, the path to the {name} crosses it."
            yield Idea("bridge", f"A bridge to the {name}", words)
        if is_still_there and cell == laid.cell:
            words = f"Move {first} lays the {name} at {cell} as bait, for its twin to take in move {second}."
            yield Idea("bait", f"The {name} as bait", words)
        is_same = before.maze.get(cell) == position.maze[cell]
        if is_same and not is_joined(before.maze.keys() - {cell}) and is_joined(cells_after - {cell}):
            words = f"The {name} at {cell} holds the maze together until move {first}. Then move {second} can take it."
            yield Idea("unlock", f"Free the {name}", words)
    if move.cell in laid.take and taken:
        name = next(iter(taken.values())).treasure
        words = f"Move {first} clears {move.cell}, and from there move {second} reaches the {name}."
        yield Idea("gap", f"Room for the {name}", words)


def _declined(own: Sequence[tuple[int, tuple[Position, Move]]]) -> Iterator[Idea]:
    for index, (number, (position, move)) in enumerate(own):
        most = _most_taken(position)
        larger = [(later, it) for later, (_, it) in own[index + 1 :] if len(it.take) > most]
        if len(move.take) < most and larger:
            left = [fact for fact in matches_left(position, move) if fact.cause == "choice"]
            later, take = larger[-1][0], plural(len(larger[-1][1].take), "card")
            what = f"leaves the {left[0].treasure} at {left[0].cell}" if left else f"passes up {plural(most, 'card')}"
            title = (
                f"The {left[0].treasure} can wait"
                if left
                else f"Not yet, {min(move.card.treasures, default='traveller')}"
            )
            yield Idea("decline", title, f"Move {number} {what}, so that move {later} takes {take}.")


def _blocked(line: Line) -> Iterator[Idea]:
    """Of a game in which the opponent moves too."""
    (start, move), after = line[0], line[0][0].play(line[0][1])
    if line[1:] and line[1][0].mover != start.mover:
        before, left = _most_taken(replace(start, turn=after.mover)), _most_taken(after)
        if left < before:
            rest = f"only {left}" if left else "none"
            words = (
                f"Player {after.to_move} threatens to take {plural(before, 'card')}. After move 1 they can take {rest}."
            )
            yield Idea("block", f"The {min(move.card.treasures, default='card')} shuts the door", words)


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
    names = listing([*(f"the {name}" for name in sorted(getattr(subject, "treasures", ())))] or ["no treasure"])
    return {
        "win": f"take the card at {subject}",
        "leave": f"leave the card at {subject}",
        "avoid": f"lay nothing at {subject}",
        "use": f"lay the card with {names}",
        "keep": f"keep the card with {names}",
    }.get(condition.kind.name, f"end with {condition.text}")
