"""Requests about puzzles: the shipped ones, and attempts at any."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body
from starlette.responses import StreamingResponse

from waystone.games.base.game import game_of
from waystone.games.base.position import Record
from waystone.positions.typed_moves import moves_meant
from waystone.puzzles.folders import puzzles_in, shipped_puzzles
from waystone.puzzles.solved import are_solved, key_of, remember
from waystone.puzzles.tasks import TOO_LATE, Task, task_of
from waystone.support.files.reading import supplying
from waystone.support.limits.limit import Limit
from waystone.support.messages.language import _, all_of
from waystone.support.messages.words import sentence
from waystone.web import answers, replies, scenes
from waystone.web.analysing import Tell
from waystone.web.kept.documents import puzzle_identity
from waystone.web.replies import Json
from waystone.web.requests import Sent, SentRecord
from waystone.web.searches import Searches

PUZZLE_SECONDS, MOST_MOVES = 20, 40
Tried = Annotated[tuple[str, ...], Body(max_length=MOST_MOVES)]


def puzzle_routes(searches: Searches) -> APIRouter:
    router = APIRouter(prefix="/puzzles")

    def about(position: Json, tried: Tried, answer: Callable[[Task, list[Any]], Any]) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Any:
            start = scenes.posted_record(position).at()
            with supplying({}):  # a position to retry may name an evaluator's file
                task = task_of(start, limit)
            moves: list[Any] = []
            for text in tried:
                moves += moves_meant(task.after(moves), [text], solo=task.is_solo, first=len(moves) + 1)
            return answer(task, moves)

        return searches.stream(work, PUZZLE_SECONDS)

    @router.get("/of/{game}", response_model=None)
    def shipped(game: str) -> list[Json]:
        puzzles = puzzles_in(shipped_puzzles(game))
        return [
            {"position": Record(puzzle).to_json(), "identity": puzzle_identity(key_of(puzzle)), "is_solved": is_solved}
            for puzzle, is_solved in zip(puzzles, are_solved(puzzles), strict=True)
        ]

    @router.post("/identity")
    def identity(record: SentRecord) -> Json:
        return {"identity": puzzle_identity(key_of(record.at()), is_own=True)}

    @router.post("/attempt")
    def attempt(position: Sent[Json], moves: Tried = ()) -> StreamingResponse:
        def answer(task: Task, moves: list[Any]) -> replies.Attempt:
            fault = task.fault_of(moves) if moves else ""
            state: Literal["open", "solved", "failed"] = "solved"
            if fault is not None:
                state = "open" if task.has_turns_after(moves) else "failed"
            display = game_of(task.start).display()
            if state == "solved":
                remember(task.start)
            return {
                "state": state,
                "fault": fault,
                "praise": task.praise(moves) if fault is None else "",
                "task": task.wording(),
                "turns": task.turns,
                "conditions": answers.conditions_json(task.start, task.start.notes.where),
                "is_solo": task.is_solo,
                "rules": display.rules_reminder(task.start) if display else [],
                "steps": scenes.steps(task.start, task.with_replies(moves), solo=task.is_solo),
                "position": task.after(moves).to_json(),
            }

        return about(position, moves, answer)

    @router.post("/hint")
    def hint(position: Sent[Json], moves: Tried = (), in_full: Sent[bool] = False) -> StreamingResponse:
        def answer(task: Task, moves: list[Any]) -> replies.Hint:
            if (found := task.next_move(moves)) is None:
                return {"hint": _(TOO_LATE)}
            if not in_full:
                return {"hint": _("Use the card that is marked."), "card": str(found[1])}
            move = scenes.move_json(task.after(moves), found[0])
            return {"hint": sentence(all_of(move["words"])), "move": move}

        return about(position, moves, answer)

    @router.post("/solution")
    def solution(position: Sent[Json], moves: Tried = ()) -> StreamingResponse:
        def answer(task: Task, _moves: list[Any]) -> Json:
            return {"steps": scenes.steps(task.start, task.best_from(()), solo=task.is_solo), "lesson": task.lesson()}

        return about(position, moves, answer)

    return router
