"""Requests about a position that the page holds: checking, trying moves, and searching."""

from collections.abc import Callable, Mapping
from typing import Any

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from waystone.commands import command_named
from waystone.games.base.game import game_of
from waystone.games.base.position import Position
from waystone.positions.hidden import visible
from waystone.positions.replay import replayed
from waystone.positions.typed_moves import extend, move_meant
from waystone.reviews.one_game import ReviewInProgress, ReviewOptions
from waystone.reviews.retries import is_retry
from waystone.support.declaring.command import Values
from waystone.support.files.formats.documents import parse_document
from waystone.support.files.reading import file_text
from waystone.support.limits.clock import Progress
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError
from waystone.support.messages.language import N_, _
from waystone.support.messages.remedies import ON_THE_PAGE, all_reworded
from waystone.web import answers, replies, scenes
from waystone.web.kept.equipment import OwnEquipment
from waystone.web.problems import draft_of, problems_of, worded
from waystone.web.replies import Json
from waystone.web.requests import Seconds, Sent, SentRecord, values_for
from waystone.web.scenes import SOURCE
from waystone.web.searches import Searches

Tell = Callable[[str], None]


def _bounds_to(tell: Tell, command: str, values: Values) -> Callable[[Progress], None]:
    if command == "endgame":
        so_far = N_("Depth {depth}: a lead of {value} so far.")
    elif values.get("average"):
        so_far = N_("Depth {depth}: a figure of {value} so far.")
    else:
        so_far = N_("Depth {depth}: a score of {value} so far.")

    def say(it: Progress) -> None:
        if it.lower is None:
            bounds = _("In the end it is at most {bound}.", bound=it.bound)
        else:
            bounds = _("In the end it is at least {lower} and at most {bound}.", lower=it.lower, bound=it.bound)
        tell(f"{_(so_far, depth=it.depth, value=it.value)} {bounds}")

    return say


def count_to(tell: Tell) -> Callable[[int, int], None]:
    return lambda done, total: tell(_("{share:.0%} done.", share=done / max(total, 1)))


def _usual_turns(position: Position) -> int:
    return position.notes.turns or game_of(position).default_turns(position)


def position_routes() -> APIRouter:
    router = APIRouter()

    @router.post("/deal", response_model=None)
    def deal(body: Json) -> replies.WithPosition:
        return {"position": command_named("new").run(values_for("new", body)).to_json()}

    @router.post("/open", response_model=None)
    async def open_file(request: Request) -> replies.Opened:
        """The body is the file, in any encoding."""

        def read(data: bytes) -> replies.Opened:
            table: Mapping[str, Any] = {}
            try:
                text, notes = file_text(data, SOURCE)
                record = visible(scenes.record_in(table := parse_document(text, SOURCE)))
            except InputError as error:
                return {"problems": problems_of(error, table), "draft": draft_of(table)}
            own = record.start.notes
            is_puzzle = bool(own.turns or own.kind or is_retry(record.start))
            notes = list(map(worded, (*notes, *own.warnings)))
            return {"position": record.to_json(), "notes": notes, "is_puzzle": is_puzzle}

        return await run_in_threadpool(read, await request.body())

    @router.post("/check", response_model=None)
    def check(position: Sent[Json]) -> replies.Checked:
        try:
            record = scenes.posted_record(position)
        except InputError as error:
            return {"problems": problems_of(error, position)}
        notes = list(map(worded, (*record.start.notes.warnings, *record.start.assumed)))
        return {"problems": [], "notes": notes, "file": record.to_toml()}

    @router.post("/scene", response_model=None)
    def scene(record: SentRecord) -> replies.LastScene:
        end = record.at()
        return {
            "scene": scenes.scene(end),
            "turns": _usual_turns(end),
            "notes": all_reworded(end.assumed, ON_THE_PAGE),
            "folded": end.to_json(),
            "file": record.to_toml(),
        }

    @router.post("/line", response_model=None)
    def line(record: SentRecord) -> replies.AllScenes:
        moves, end = [move for _at, move in replayed(record)[0]], record.at()
        steps = scenes.steps(record.start, moves)
        notes = all_reworded(end.assumed, ON_THE_PAGE)
        return {"steps": steps, "texts": list(map(str, moves)), "turns": _usual_turns(end), "notes": notes}

    @router.post("/choices", response_model=None)
    def choices(record: SentRecord, card: Sent[str]) -> list[replies.Move]:
        return scenes.choices(record.at(), card)

    @router.post("/apply", response_model=None)
    def apply(record: SentRecord, move: Sent[str], solo: Sent[bool] = False) -> replies.WithPosition:
        if solo:
            position = record.at().with_mover_on_turn()
            return {"position": position.play(move_meant(position, move), solo=True).to_json()}
        return {"position": extend(record, move).to_json()}

    return router


def search_routes(searches: Searches, equipment: OwnEquipment) -> APIRouter:
    router = APIRouter()

    def add_command(command: str, **fixed: Any) -> None:
        @router.post(f"/{command}")
        async def run(request: Request, position: Sent[Json], seconds: Seconds = 1) -> StreamingResponse:
            values = await run_in_threadpool(values_for, command, await request.json())

            def work(limit: Limit, tell: Tell) -> Any:
                progress = count_to(tell) if command == "advise" else _bounds_to(tell, command, values)
                given = {**values, **fixed, "position": equipment.in_use(scenes.posted_record(position))}
                return answers.reply_for(command_named(command).run(given, limit=limit, progress=progress))

            return searches.stream(work, seconds)

    add_command("solve", engine="search")
    add_command("endgame")
    add_command("advise")

    @router.post("/verdict")
    def verdict(position: Sent[Json], seconds: Seconds = 1) -> StreamingResponse:
        """Judge the record's last move, as a review would. There is no verdict if that hand is not known."""

        def work(limit: Limit, tell: Tell) -> Json:
            record = equipment.in_use(scenes.posted_record(position)).with_notes(review={})
            whole = ReviewInProgress(record, ReviewOptions(), saves=False, is_timed=True)
            last = [decision for decision in whole.decisions if decision.number == len(record.moves)]
            whole.reviewer().run(last, whole.measured, limit)
            found = whole.result(0.0)
            return {"judged": [answers.judgement_json(found, judged) for judged in found.moves]}

        return searches.stream(work, seconds)

    @router.post("/stop/{name}")
    def stop(name: str) -> Json:
        searches.stop(name)
        return {}

    return router
