"""Requests about puzzles: the shipped ones, and attempts at any."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from starlette.responses import StreamingResponse

from waystone.games.base.game import game_of
from waystone.games.base.position import Record
from waystone.positions.typed_moves import moves_meant
from waystone.puzzles.folders import puzzles_in, shipped_puzzles
from waystone.puzzles.solved import key_of, remember, solved_keys
from waystone.puzzles.tasks import Task, task_of
from waystone.support.files.reading import supplying
from waystone.support.limits.limit import Limit
from waystone.web import answers, scenes
from waystone.web.analysing import Tell
from waystone.web.requests import Attempt
from waystone.web.scenes import Json
from waystone.web.searches import Searches

PUZZLE_SECONDS = 20


def puzzle_routes(searches: Searches) -> APIRouter:
    router = APIRouter(prefix="/puzzles")

    def about(asked: Attempt, answer: Callable[[Task, list[Any]], Json]) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Json:
            with supplying({}):  # a position to retry may name an evaluator's file
                task = task_of(asked.record().at(), limit)
            moves: list[Any] = []
            for text in asked.moves:
                moves += moves_meant(task.after(moves), [text], solo=task.is_solo, first=len(moves) + 1)
            return answer(task, moves)

        return searches.stream(work, PUZZLE_SECONDS)

    @router.get("/of/{game}")
    def shipped(game: str) -> list[Json]:
        return [Record(puzzle).to_json() for puzzle in puzzles_in(shipped_puzzles(game))]

    @router.get("/solved/{game}")
    def solved(game: str) -> list[bool]:
        keys = solved_keys()
        return [key_of(puzzle) in keys for puzzle in puzzles_in(shipped_puzzles(game))]

    @router.post("/attempt")
    def attempt(asked: Attempt) -> StreamingResponse:
        def answer(task: Task, moves: list[Any]) -> Json:
            fault = task.fault_of(moves) if moves else ""
            state = "solved" if fault is None else "open" if task.has_turns_after(moves) else "failed"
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

        return about(asked, answer)

    @router.post("/hint")
    def hint(asked: Attempt) -> StreamingResponse:
        return about(asked, lambda task, moves: {"hint": task.hint(moves, in_full=asked.in_full)})

    @router.post("/solution")
    def solution(asked: Attempt) -> StreamingResponse:
        def answer(task: Task, _: list[Any]) -> Json:
            return {"steps": scenes.steps(task.start, task.best_from(()), solo=task.is_solo), "lesson": task.lesson()}

        return about(asked, answer)

    return router
