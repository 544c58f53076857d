"""Requests about a position that the page holds: checking, trying moves, searching, and puzzles."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from waystone.advice.advise import advise
from waystone.errors import InputError, Problem
from waystone.game.game import game_of
from waystone.game.position import Record
from waystone.io.documents import parse_document
from waystone.io.reading import file_text, supplying
from waystone.puzzles.folders import puzzles_in, shipped_puzzles
from waystone.puzzles.solved import key_of, remember, solved_keys
from waystone.puzzles.tasks import Task, task_of
from waystone.records.typed_moves import extend, moves_meant
from waystone.reviews.review import review
from waystone.runtime.clock import Progress
from waystone.runtime.limit import Limit
from waystone.search.endgame import endgame
from waystone.search.solve import solve
from waystone.simulation.dealing import new
from waystone.text.remedies import ON_THE_PAGE, reworded
from waystone.text.results import endgame_findings
from waystone.web import scenes
from waystone.web.requests import Attempt, CardOf, Deal, MoveIn, PlanOf, Posted
from waystone.web.scenes import SOURCE, Json
from waystone.web.searches import Searches

ADVISED_MOVES = 5
PUZZLE_SECONDS = 20
Tell = Callable[[str], None]


def _worded(problem: str) -> str:
    """Without the name that the page's own position goes by."""
    return reworded(problem.but(source="", place="") if isinstance(problem, Problem) else problem, ON_THE_PAGE)


def _problems(error: InputError) -> list[Json]:
    return [{"place": problem.place, "cause": _worded(problem)} for problem in error.problems]


def _bounds_to(tell: Tell, what: str) -> Callable[[Progress], None]:
    return lambda it: tell(f"Depth {it.depth}: {what} {it.value} so far, and at most {it.bound}.")


def count_to(tell: Tell) -> Callable[[int, int], None]:
    return lambda done, total: tell(f"{done / max(total, 1):.0%} done.")


def position_routes() -> APIRouter:
    router = APIRouter()

    @router.post("/deal")
    def deal(asked: Deal) -> Json:
        return {"position": new(asked.game, asked.players).to_json()}

    @router.post("/open")
    async def open_file(request: Request) -> Json:
        """The body is the file, in any encoding."""

        def read(data: bytes) -> Json:
            text, notes = file_text(data, SOURCE)
            record = scenes.record_in(parse_document(text, SOURCE))
            return {"position": record.to_json(), "notes": list(map(_worded, notes))}

        try:
            return await run_in_threadpool(read, await request.body())
        except InputError as error:
            return {"problems": _problems(error)}

    @router.post("/check")
    def check(asked: Posted) -> Json:
        try:
            record = asked.record()
        except InputError as error:
            return {"problems": _problems(error)}
        notes = [*map(_worded, record.start.notes.warnings), *record.start.assumed]
        return {"problems": [], "notes": notes, "file": record.to_toml()}

    @router.post("/scene")
    def scene(asked: Posted) -> Json:
        record = asked.record()
        position = record.at()
        turns = position.notes.turns or game_of(position).default_turns(position)
        about = {"turns": turns, "notes": position.assumed, "folded": position.to_json(), "file": record.to_toml()}
        return {"scene": scenes.scene(position), **about}

    @router.post("/choices")
    def choices(asked: CardOf) -> list[Json]:
        return scenes.choices(asked.record().at(), asked.card)

    @router.post("/apply")
    def apply(asked: MoveIn) -> Json:
        return {"position": extend(asked.record(), asked.move).to_json()}

    return router


def search_routes(searches: Searches) -> APIRouter:
    router = APIRouter()

    @router.post("/solve")
    def best_plan(asked: PlanOf) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Json:
            """Not by CP-SAT, which cannot be held to a limit on memory."""
            position, progress = asked.record().at(), _bounds_to(tell, "a score of")
            found = solve(position, turns=asked.turns, engine="search", limit=limit, progress=progress)
            steps = scenes.steps(position, found.plan, solo=True)
            return {"findings": [f"{found.finding}."], "steps": steps, "notes": found.assumed}

        return searches.stream(work, asked.seconds)

    @router.post("/endgame")
    def best_play(asked: Posted) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Json:
            position = asked.record().at()
            found = endgame(position, limit=limit, progress=_bounds_to(tell, "a lead of"))
            steps = scenes.steps(position, found.line)
            return {"findings": endgame_findings(found), "steps": steps, "notes": found.assumed}

        return searches.stream(work, asked.seconds)

    @router.post("/advise")
    def advice(asked: Posted) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Json:
            position = asked.record().at()
            return scenes.advice_json(advise(position, top=ADVISED_MOVES, limit=limit, progress=count_to(tell)))

        return searches.stream(work, asked.seconds)

    @router.post("/review")
    def judgement(asked: Posted) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Json:
            record = asked.record()
            return scenes.review_json(record, review(record, limit=limit, progress=count_to(tell)))

        return searches.stream(work, asked.seconds)

    @router.post("/stop/{name}")
    def stop(name: str) -> Json:
        searches.stop(name)
        return {}

    @router.get("/searches")
    def running() -> Json:
        return {"running": len(searches.running)}

    return router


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
