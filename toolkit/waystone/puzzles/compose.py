"""Composing puzzles: positions from well-played games with exactly one best first move."""

import itertools
import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from waystone.games.base.game import AnyGame, game_of
from waystone.games.base.options import Options
from waystone.games.base.position import Notes, Position, PuzzleKind, Record
from waystone.games.compiled.compiled_game import compiled
from waystone.games.compiled.policies import EXPERT
from waystone.games.options import equipment_notes
from waystone.games.registry import game_named
from waystone.puzzles import grading
from waystone.puzzles.kinds import (
    MOST_MOVES,
    TABLE_BYTES,
    AverageQuestion,
    EndgameQuestion,
    PlanQuestion,
    Question,
    load_for_puzzles,
    question_of,
)
from waystone.puzzles.result import Puzzle, Puzzles
from waystone.puzzles.solved import key_of
from waystone.simulation.setup import prepare
from waystone.solving.parameters import DEFAULT_SECONDS
from waystone.support.limits.clock import Clock, OnCount
from waystone.support.limits.limit import Limit, seed_or_fresh
from waystone.support.messages.errors import InputError, Interrupted, in_range, one_of
from waystone.support.messages.language import unfilled

MAX_PUZZLE_TURNS = 12
LEAST_FIRST_MOVES = 10
TRIES_A_GAME = 8
LEAST_MARGIN = 0.1  # of the game's swing, by which the best move on average beats the next
ENDLESS_SECONDS = 2.0  # for a game that players can drag out for ever. Its proof comes at once, or never.


@dataclass(frozen=True)
class Wishes:
    turns: int
    grade: str | None = None
    kind: PuzzleKind = "plan"
    theme: str | None = None
    unique: bool = False
    where: Sequence[str] = ()
    conditions: bool = False  # whether each puzzle gets one of its own

    def settled(self, game: AnyGame) -> "Wishes":
        """Raises InputError for what cannot be had."""
        kind, themes = self.kind, compiled(game, "a puzzle").puzzling().THEMES
        if kind != "plan" and (self.where or self.conditions):
            raise InputError("only plans have conditions.", field="where" if self.where else "conditions")
        if kind == "average":
            in_range("turns", self.turns, 2, MAX_PUZZLE_TURNS)
        try:
            where = [game.read_condition(text).text for text in self.where]
        except InputError as error:
            raise InputError(str(error), field="where") from None
        theme = self.theme and one_of("theme", self.theme, [grading.GAMBLE] if kind == "average" else themes)
        return replace(self, theme=theme, where=where)


def _as_shown(position: Position, wishes: Wishes) -> Position | None:
    """What a plan's puzzle shows: the player's own view, with the cards that it will draw."""
    own, turns = compiled(game_of(position), "a puzzle").puzzling(), wishes.turns
    if wishes.kind == "endgame":
        shown, notes = own.as_endgame(position, turns), Notes(kind="endgame")
    else:
        seen, known = position.view(), turns - 1 if wishes.kind == "plan" else 0
        shown = replace(seen, pile=position.pile[:known] + seen.pile[known:])
        notes = Notes(turns=turns, kind=None if wishes.kind == "plan" else wishes.kind)
    return shown and own.for_sheet(replace(shown, notes=notes))


def _with_conditions(question: PlanQuestion, wishes: Wishes, rng: random.Random) -> Question | None:
    """A puzzle's own condition forces something that the best plan would leave."""
    start, where, own = question.start, list(wishes.where), question.game.conditions()
    if wishes.conditions:
        if not own or not (forcing := own.left_out(start, question.answer.moves, wishes.turns)):
            return None
        where.append(rng.choice(sorted(forcing)))
    return PlanQuestion(replace(start, notes=replace(start.notes, where=tuple(where))), question.clock)


def is_unfair(question: Question) -> bool:
    """Whether its goal is no score to be proud of, or it turns on a difference that nobody could work out."""
    if isinstance(question, AverageQuestion) and question.margin() < LEAST_MARGIN * question.game.swing:
        return True
    return question.answer.value <= 0


def _is_dull(question: Question) -> bool:
    """Whether the solution is the first that anyone would try, or needs no thought beyond each turn."""
    start, game, answer = question.start, question.game, question.answer
    if isinstance(question, AverageQuestion):
        return any(move.choice == answer.moves[0].choice for move in question.best.plan[:1])
    if not isinstance(question, PlanQuestion):
        return False
    if answer.value <= start.scores()[start.mover] or len(answer.moves) < answer.turns or game.is_obvious(answer.moves):
        return True
    greedy = (*game.greedy_moves(start), *question.engines.plan(start, 1).moves) if answer.turns > 1 else ()
    return any(move.action == answer.moves[0].action for move in greedy)


def _has_one_key(question: Question) -> bool:
    moves, key = grading.first_moves(question), question.answer.moves[0]
    if isinstance(question, EndgameQuestion):
        return all(question.wins(move) is False for move in moves if move.choice != key.choice)
    return not isinstance(question, PlanQuestion) or question.is_only_start(moves)


def as_puzzle(question: Question, wishes: Wishes) -> Puzzle | None:
    """The quickest tests come first."""
    start, answer = question.start, question.answer
    if not answer.is_proven or answer.turns != wishes.turns or is_unfair(question) or _is_dull(question):
        return None
    if question.game.puzzling().for_sheet(start, answer.moves) != start:  # its cells would give the solution away
        return None
    themes = [idea.theme for idea in grading.ideas_of(question)]
    if wishes.theme not in (None, *themes) or (wishes.unique and not themes):
        return None
    if len({move.action for move in grading.first_moves(question)}) < LEAST_FIRST_MOVES:
        return None
    has_conditions = bool(start.notes.where)  # those seldom fix the order of the moves, so they get one solution
    if not has_conditions and not _has_one_key(question):
        return None
    count, is_proven, _second = question.solutions()
    if not is_proven or (count != 1 and (wishes.unique or has_conditions or wishes.kind != "plan")):
        return None
    puzzle = grading.graded(question, wishes.theme)
    return replace(puzzle, tempting=grading.why_not(question)) if wishes.grade in (None, puzzle.grade) else None


def _puzzle_at(shown: Position, wishes: Wishes, rng: random.Random, clock: Clock) -> Puzzle | None:
    is_endless = wishes.kind == "endgame" and game_of(shown).longest_game(shown) is None
    with clock.part(ENDLESS_SECONDS if is_endless else clock.left):
        with suppress(InputError):  # it has no solution, or lacks what a condition names
            question: Question | None = question_of(shown, clock)
            if isinstance(question, PlanQuestion) and (wishes.where or wishes.conditions):
                question = _with_conditions(question, wishes, rng)
            if question and len(grading.first_moves(question)) <= MOST_MOVES:
                puzzle = as_puzzle(question, wishes)
                return None if clock.expired else puzzle
        return None


def _puzzles_in(record: Record, wishes: Wishes, rng: random.Random, clock: Clock) -> Iterator[Puzzle]:
    positions = list(itertools.accumulate(record.moves[:-1], lambda at, move: at.play(move), initial=record.start))
    tries = positions[-TRIES_A_GAME - 2 * wishes.turns :] if wishes.kind == "endgame" else positions
    for position in rng.sample(tries, min(TRIES_A_GAME, len(tries))):
        shown = None if clock.expired else _as_shown(position, wishes)
        if shown and (puzzle := _puzzle_at(shown, wishes, rng, clock)):
            yield puzzle


def compose(
    game: str,
    wishes: Wishes,
    count: int,
    players: int,
    options: Options,
    seed: int | None,
    limit: Limit | None,
    progress: OnCount,
    taken: Mapping[str, str],
) -> Puzzles:
    """Find puzzles in experts' games: at most one puzzle a game, so that no two look alike.

    `taken` has the titles of earlier puzzles by their keys. A new one gets another, while those last.
    The searches use one thread, to be repeatable.
    """
    rules, seed = compiled(game_named(game), "a puzzle"), seed_or_fresh(seed)
    wishes, limit = wishes.settled(rules), limit or Limit()
    in_range("players", players, 2, rules.max_players)
    setup = prepare(rules, [EXPERT] * players, options, seed)
    from waystone.simulation.chunks import records_of

    records = records_of(setup)
    load_for_puzzles(rules, wishes.kind)
    clock = Clock(replace(limit, threads=1, memory=min(limit.memory, TABLE_BYTES)), DEFAULT_SECONDS)
    found: list[Puzzle] = []
    titles = [title for title in rules.puzzling().TITLES if title not in taken.values()]
    random.Random(seed).shuffle(titles)
    with clock.catching_ctrl_c():
        for index, record in enumerate(records):
            if len(found) == count or clock.expired:
                break
            if puzzle := next(_puzzles_in(record, wishes, random.Random(f"{seed} {index}"), clock), None):
                title = taken.get(key_of(puzzle.start)) or (titles.pop() if titles else "")
                about = {key: word for key, word in (("title", title), ("theme", "".join(puzzle.themes[:1]))) if word}
                info = {
                    **about,
                    "grade": puzzle.grade,
                    "difficulty": puzzle.difficulty,
                    "seed": seed,
                    "game": index + 1,
                }
                notes = replace(puzzle.start.notes, info=info | setup.stand_in_info())
                found.append(replace(puzzle, title=unfilled(title), start=replace(puzzle.start, notes=notes)))
                if progress:
                    progress(len(found), count)
    found.sort(key=lambda puzzle: puzzle.difficulty)
    notes_on_all = tuple(equipment_notes(rules, setup.equipment))
    result = Puzzles(tuple(found), count, len(found) == count, grading.MEASURE, seed, clock.elapsed, notes_on_all)
    if clock.interrupted:
        raise Interrupted(result)
    return result
