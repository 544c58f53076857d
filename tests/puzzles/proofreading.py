"""Reads a printed solution sentence by sentence, and holds each against the plain rules. An unknown one is an error."""

import re
from dataclasses import replace

import waystone
from helpers import best_plan
from waystone.games.keltis.cards import CLOVER, END, GOAL, STONE, Card, Colour
from waystone.games.labyrinth.maze import is_joined, matches
from waystone.games.labyrinth.notation import parse_cell
from waystone.puzzles.printing.sheets import comment_lines, move_lines

CELL = r"(-?\d+,-?\d+)"
SIDES = ["north", "east", "south", "west"]


def keltis_move(position, text):
    verb, colour, value, steps, drawn = re.fullmatch(
        r"(Play|Discard) (\w+) (\d+)(?:, and move (.*?))?\.(?: Pick up (\w+ \d+)\.)?", text
    ).groups()
    told = [
        re.fullmatch(r"(big )?(\w+) to (?:the (.+) on )?step (\d)", it).groups()
        for it in (steps or "").split(", then ")
        if it
    ]
    figures, words = list(position.players[position.mover].figures), [verb, colour + value]
    for number, (big, path, _tile, step) in enumerate(told):
        is_own = number == 0 and figures[Colour[colour.upper()]] < END
        figures[Colour[path.upper()]] += 1
        assert figures[Colour[path.upper()]] == int(step) and (path == colour or not is_own)
        words += [*([] if is_own else ["bonus", path]), *(["big"] if big else [])]
    move = position.game.parse_move(" ".join(words))
    after, made = position.advance(move) if move.played else (position, [])
    assert [{STONE: "wishing stone", CLOVER: "clover", 0: None}.get(it.tile, f"+{it.tile}") for it in made] == [
        it[2] for it in told
    ]
    if drawn:
        source = Colour[drawn.split()[0].upper()]
        assert position.discards[source][-1] == int(drawn.split()[1])
        return replace(move, draw=source)
    return move if after.is_over else replace(move, draw="pile")


def labyrinth_move(position, text):
    names, cell, treasure, sides, taken = re.fullmatch(
        rf"Lay the card with (.*?) on {CELL}(?:, (?:with the corridor of the (\w+) )?open to the (.*?))?\."
        r"(?: Take (.*)\.)?",
        text,
    ).groups()
    open_sides = tuple(side for side, name in enumerate(SIDES) if not sides or name in sides)
    (card,) = {
        card
        for face in position.faces_in_hand()
        for card in face.rotations
        if card.treasures == set(re.findall(r"the (\w+)", names))
        and any(way.sides == open_sides and treasure in (None, *way.treasures) for way in card.corridors)
    }
    takes = {parse_cell(at): name for name, at in re.findall(rf"the (\w+) on {CELL}", taken or "")}
    assert all(name in card.treasures & position.maze[at].treasures for at, name in takes.items())
    return position.game.move_type(card, parse_cell(cell), tuple(sorted(takes)))


def move_in(position, text):
    move = (keltis_move if position.game.name == "keltis" else labyrinth_move)(position, text)
    position.play(move)
    return move


def paths(before, move):
    found = matches({**before.maze, move.cell: move.card}, move.cell)
    return {cell: (found[cell].treasure, [at for at, _corridor in found[cell].path]) for cell in move.take}


def steps(before, move):
    return before.advance(move)[1] if move.played else []


def most(position):
    return max(len(move.take) for move in position.legal_moves())


def idea_checks(line):
    """By pattern. A check gets the pattern's groups: a number as it is, and a cell parsed."""
    at, move = (lambda number: line[number - 1][0]), (lambda number: line[number - 1][1])
    own = [step for step in line if step[0].mover == line[0][0].mover]
    end = own[-1][0].play(own[-1][1]).players[line[0][0].mover]
    return {
        r"In move (\d), both treasures of the card find a twin: the (\w+) and the (\w+)": lambda n, a, b: (
            {a, b} == {name for name, _ in paths(at(n), move(n)).values()}
        ),
        rf"The card at {CELL} holds the maze together, so the (\w+) can be taken": lambda cell, name: any(
            it.cell == cell
            and name in dict(paths(before, it).values())
            and not is_joined(before.maze.keys() - set(it.take))
            for before, it in own
        ),
        rf"The path to the (\w+) at {CELL} runs through (\d+) cards": lambda name, cell, count: any(
            (found := paths(*step).get(cell)) and (found[0], len(found[1])) == (name, count) for step in own
        ),
        rf"The card at {CELL} is a bridge: in move (\d), the path to the (\w+) crosses it": lambda cell, n, name: (
            any(it.cell == cell for _, it in line[: n - 1])
            and any(own == name and cell in path[1:-1] for own, path in paths(at(n), move(n)).values())
        ),
        rf"Move (\d) lays the (\w+) at {CELL} as bait, for its twin to take in move (\d)": lambda m, name, cell, n: (
            m < n and move(m).cell == cell and name in move(m).card.treasures and paths(at(n), move(n))[cell][0] == name
        ),
        rf"The (\w+) at {CELL} holds the maze together until move (\d)\. "
        r"Then move (\d) can take it": lambda it, cell, m, n: (
            it in at(m).maze[cell].treasures
            and not is_joined(at(m).maze.keys() - {cell})
            and is_joined(at(m).play(move(m)).maze.keys() - {cell})
            and cell in move(n).take
        ),
        rf"Move (\d) clears {CELL}, and from there move (\d) reaches the (\w+)": lambda m, cell, n, name: (
            cell in move(m).take and move(n).cell == cell and name in dict(paths(at(n), move(n)).values())
        ),
        rf"Move (\d) leaves the (\w+) at {CELL}, so that move (\d) takes (\d) cards?": lambda m, name, cell, n, count: (
            name in at(m).maze[cell].treasures
            and cell not in move(m).take
            and any(
                (it.card, it.cell) == (move(m).card, move(m).cell) and cell in it.take for it in at(m).legal_moves()
            )
            and len(move(n).take) == count
        ),
        r"Move (\d) passes up (\d) cards?, so that move (\d) takes (\d) cards?": lambda m, left, n, count: (
            most(at(m)) == left > len(move(m).take) and len(move(n).take) == count
        ),
        r"Player (\d) threatens to take (\d) cards?\. "
        r"After move 1 they can take (?:only )?(\w+)": lambda who, was, now: (
            most(replace(at(1), turn=who - 1)) == was and most(at(2)) == (0 if now == "none" else now)
        ),
        r"Move (\d) sets off a chain of (\d) clovers, so the (\w+) makes (\d+) steps": lambda n, clovers, card, count: (
            (str(move(n).card), len(made := steps(at(n), move(n)))) == (card, count)
            and sum(step.tile == CLOVER for step in made[:-1]) == clovers
        ),
        r"The (\w+) figure is on the end stone, so the (\w+) moves the (\w+) one": lambda path, card, other: any(
            (str(it.card), str(it.card.colour)) == (card, path)
            and before.players[before.mover].figures[it.card.colour] == END
            and [str(step.colour) for step in steps(before, it)][:1] == [other]
            for before, it in own
        ),
        r"The (\w+) reaches a clover, and the bonus goes to the (\w+) figure": lambda card, other: any(
            str(it.card) == card
            and it.bonuses
            and steps(before, it)[0].tile == CLOVER
            and str(it.bonuses[0].colour) == other
            for before, it in own
        ),
        r"Move (\d) brings the \w+ figure into the goal area, which ends the game": lambda n: (
            steps(at(n), move(n))[-1].step == GOAL and at(n).play(move(n)).in_goal == at(n).figures_to_end
        ),
        r"Move (\d) picks up the (\w+) from the discards, and move (\d) plays it": lambda m, card, n: (
            str(Card(move(m).draw, at(m).discards[move(m).draw][-1])) == card == str(move(n).card) and move(n).played
        ),
        r"The new (\w+) figure starts at a loss, but gets to step (\d)": lambda path, step: (
            (at(1).players[at(1).mover].figures[Colour[path.upper()]], end.figures[Colour[path.upper()]]) == (0, step)
            and at(1).points_by_step[1] < 0
        ),
        r"The moves collect the wishing stones on ([^.]*)": lambda places: (
            re.findall(r"(\w+) step (\d)", places)
            == [(str(it.colour), str(it.step)) for step in own for it in steps(*step) if it.tile == STONE]
        ),
    }


def check_ideas(text, line, seen):
    checks = idea_checks(line)
    while text:
        pattern, found = next((it, found) for it in checks if (found := re.match(it + r"\. ?", text)))
        values = [
            int(it) if it.isdigit() else parse_cell(it) if re.fullmatch(CELL, it) else it for it in found.groups()
        ]
        assert checks[pattern](*values), found[0]
        seen[pattern] += 1
        text = text[found.end() :]


def check_tempting(text, puzzle, seen):
    start = puzzle.start
    opening, gain, words, fault = re.fullmatch(
        r"(Another try|This is tempting)(?:, for it gains (\d+) at once)?: (.*?) But (.*)\.", text
    ).groups()
    move = move_in(start, words)
    after = start.play(move, solo=True)
    at_once = after.scores()[start.mover] - start.scores()[start.mover]
    assert (at_once > 0) == (opening == "This is tempting") and gain in (None, str(at_once))
    conditions = [start.game.read_condition(it) for it in start.notes.where]
    assert all(it.number_for([move], after) <= it.limits.high for it in conditions)
    if puzzle.kind == "plan" and not conditions:
        score = int(re.fullmatch(r"(?:then the most that you can score is|that scores only) (-?\d+)", fault)[1])
        is_last = after.is_over or after.mover != start.mover
        best = best_plan if puzzle.turns <= 3 else lambda at, turns: waystone.solve(at, turns=turns).value
        assert score == (after.scores()[start.mover] if is_last else best(after, puzzle.turns - 1)) < puzzle.value
    elif puzzle.kind == "endgame" and "has this answer" in fault:
        reply = move_in(start.play(move), fault.partition(": ")[2] + ".")
        end = start.play_all([move, reply])
        assert (end.lead(start.mover) if end.is_over else waystone.endgame(end).lower) <= 0
    seen["tempting"] += 1


def proofread(puzzle, seen):
    """`seen` counts the kinds of sentence."""
    position, line = puzzle.start, []
    for number, text in enumerate(move_lines(puzzle), 1):
        pattern = (
            rf"{number}\. (?:Player (\d): )?(.*?)(?: Score (-?\d+)\.| Player (\d) has won, by (\d+) to (-?\d+)\.)?"
        )
        player, words, score, winner, *scores = re.fullmatch(pattern, text).groups()
        line.append((position, move_in(position, words)))
        assert line[-1][1].effect == puzzle.solution[number - 1].effect and player in (None, str(position.to_move))
        position = position.play(line[-1][1], solo=puzzle.kind != "endgame")
        assert score in (None, str(position.scores()[puzzle.start.mover]))
        if winner:
            own = position.scores()[int(winner) - 1]
            assert position.is_over and (own, own - position.lead(int(winner) - 1)) == tuple(map(int, scores))
    for text in comment_lines(puzzle):
        if text == puzzle.tempting:
            check_tempting(text, puzzle, seen)
        elif found := re.fullmatch(r"It has (\d+) solutions. This is one of them.", text):
            assert int(found[1]) == waystone.solve(puzzle.start, all=True).solutions
        elif puzzle.kind != "average":
            check_ideas(text, line, seen)
