"""Requests about a position that the page holds: checking, trying moves, and searching."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from waystone.advice.advise import advise
from waystone.games.base.game import game_of
from waystone.games.registry import GAMES
from waystone.positions.hidden import visible
from waystone.positions.replay import replayed
from waystone.positions.typed_moves import extend, move_meant
from waystone.reviews.retries import is_retry
from waystone.reviews.review import ReviewInProgress, ReviewOptions
from waystone.simulation.dealing import new
from waystone.solving.endgame import endgame
from waystone.solving.solve import solve
from waystone.support.files.documents import parse_document
from waystone.support.files.fields import key_name
from waystone.support.files.reading import file_text
from waystone.support.limits.clock import Progress
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError, Problem
from waystone.support.messages.remedies import ON_THE_PAGE, reworded
from waystone.support.messages.words import fold_word
from waystone.text.results import endgame_findings
from waystone.web import answers, scenes
from waystone.web.requests import Asking, CardOf, Deal, MoveIn, PlanOf, Posted
from waystone.web.scenes import SOURCE, Json
from waystone.web.searches import Searches

Tell = Callable[[str], None]


def _worded(problem: str) -> str:
    """Without the name that the page's own position goes by."""
    return reworded(problem.but(source="", place="") if isinstance(problem, Problem) else problem, ON_THE_PAGE)


def _problems(error: InputError) -> list[Json]:
    """`about` is a card or a treasure, if it is at fault wherever it lies."""
    return [{"place": it.place, "cause": _worded(it), "about": it.values.get("about")} for it in error.problems]


def _draft(table: Mapping[str, Any]) -> Json | None:
    """A faulty file's table, if an editor can show it."""
    draft = {
        key_name(key): value for key, value in json.loads(json.dumps(table, default=str), parse_constant=str).items()
    }
    game = GAMES.get(fold_word(str(draft.get("game"))))
    return draft | {"game": game.name} if game and game.browser() else None


def _bounds_to(tell: Tell, what: str) -> Callable[[Progress], None]:
    def say(it: Progress) -> None:
        lower = "" if it.lower is None else f"at least {it.lower} and "
        tell(f"Depth {it.depth}: {what} {it.value} so far. In the end it is {lower}at most {it.bound}.")

    return say


def count_to(tell: Tell) -> Callable[[int, int], None]:
    return lambda done, total: tell(f"{done / max(total, 1):.0%} done.")


def position_routes() -> APIRouter:
    router = APIRouter()

    @router.post("/deal")
    def deal(asked: Deal) -> Json:
        return {"position": new(asked.game, asked.players, rules=asked.rules).to_json()}

    @router.post("/open")
    async def open_file(request: Request) -> Json:
        """The body is the file, in any encoding."""

        def read(data: bytes) -> Json:
            table: Mapping[str, Any] = {}
            try:
                text, notes = file_text(data, SOURCE)
                record = visible(scenes.record_in(table := parse_document(text, SOURCE)))
            except InputError as error:
                return {"problems": _problems(error), "draft": _draft(table)}
            own = record.start.notes
            is_puzzle = bool(own.turns or own.kind or is_retry(record.start))
            return {"position": record.to_json(), "notes": list(map(_worded, notes)), "is_puzzle": is_puzzle}

        return await run_in_threadpool(read, await request.body())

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

    @router.post("/line")
    def line(asked: Posted) -> Json:
        """Every scene of a record. `texts` are its moves as it spells them, with any drawn card."""
        record = asked.record()
        moves, end = [move for _, move in replayed(record)[0]], record.at()
        about = {"turns": end.notes.turns or game_of(end).default_turns(end), "notes": end.assumed}
        return {"steps": scenes.steps(record.start, moves), "texts": list(map(str, moves)), **about}

    @router.post("/choices")
    def choices(asked: CardOf) -> list[Json]:
        return scenes.choices(asked.record().at(), asked.card)

    @router.post("/apply")
    def apply(asked: MoveIn) -> Json:
        if asked.solo:
            position = asked.record().at().with_mover_on_turn()
            return {"position": position.play(move_meant(position, asked.move), solo=True).to_json()}
        return {"position": extend(asked.record(), asked.move).to_json()}

    return router


def search_routes(searches: Searches) -> APIRouter:
    router = APIRouter()

    @router.post("/solve")
    def best_plan(asked: PlanOf) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Json:
            """Not by CP-SAT, which cannot be held to a limit on memory."""
            position, progress = asked.record().at(), _bounds_to(tell, "a score of")
            wishes = asked.model_dump(include={"turns", "where", "target", "all", "why"})
            return answers.solution_json(solve(position, **wishes, engine="search", limit=limit, progress=progress))

        return searches.stream(work, asked.seconds)

    @router.post("/average")
    def best_strategy(asked: PlanOf) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Json:
            position, progress = asked.record().at(), _bounds_to(tell, "a figure of")
            wishes = asked.model_dump(include={"turns", "where", "target"})
            return answers.strategy_json(solve(position, **wishes, average=True, limit=limit, progress=progress))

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
    def advice(asked: Asking) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Json:
            position, progress = asked.record().at(), count_to(tell)
            found = advise(position, top=asked.top, explain=asked.explain, limit=limit, progress=progress)
            return answers.advice_json(found)

        return searches.stream(work, asked.seconds)

    @router.post("/verdict")
    def verdict(asked: Posted) -> StreamingResponse:
        def work(limit: Limit, tell: Tell) -> Json:
            """On the record's last move, as a review would give it. There is none if that hand is not known."""
            record = asked.record().with_notes(review={})
            whole = ReviewInProgress(record, ReviewOptions(), saves=False, is_timed=True)
            last = [decision for decision in whole.decisions if decision.number == len(record.moves)]
            whole.reviewer(explains=True).run(last, whole.measured, limit)
            found = whole.result(0.0)
            return {"judged": [answers.judgement_json(found, judged) for judged in found.moves]}

        return searches.stream(work, asked.seconds)

    @router.post("/stop/{name}")
    def stop(name: str) -> Json:
        searches.stop(name)
        return {}

    return router
