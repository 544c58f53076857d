"""Requests about the folder's files: listing, renaming and binning them, their reviews, and a player's record."""

from contextlib import suppress

from fastapi import APIRouter
from starlette.responses import StreamingResponse

from waystone.games.base.position import Record
from waystone.positions.hidden import visible
from waystone.reviews.careers.copies import without_copies
from waystone.reviews.careers.many_games import careers_of
from waystone.reviews.one_game import ReviewInProgress, ReviewOptions
from waystone.reviews.result import Review
from waystone.reviews.review import review
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError
from waystone.support.messages.language import _
from waystone.support.messages.remedies import ON_THE_PAGE, all_reworded
from waystone.web import answers, replies, scenes
from waystone.web.analysing import Tell, count_to
from waystone.web.replies import Json
from waystone.web.requests import Seconds, Sent, SentRecord
from waystone.web.saved_games import SavedGames, is_game
from waystone.web.searches import Searches


def _saved_review(record: Record) -> Review | None:
    """Give the review as far as it has come, without any work."""
    with suppress(InputError):
        if (work := ReviewInProgress(record, ReviewOptions(), saves=False, is_timed=False)).measured:
            return work.result(0.0)
    return None


def _with_the_user_named(record: Record) -> Record:
    notes = record.start.notes
    names = dict(enumerate(notes.names, 1))
    if is_game(record) and not names.get(notes.info["seat"]):
        names[notes.info["seat"]] = _("You")
    return record.with_notes(names=tuple(names.get(seat + 1, "") for seat in range(len(record.start.players))))


def file_routes(saved_games: SavedGames, searches: Searches) -> APIRouter:
    router = APIRouter()

    @router.get("/files")
    def listing() -> Json:
        return {"files": saved_games.entries(), "bin": saved_games.binned(), "damaged": saved_games.damaged()}

    @router.post("/files")
    def keep(record: SentRecord) -> Json:
        return {"name": saved_games.add_record(record)}

    @router.get("/files/{name}")
    def contents(name: str) -> Json:
        return {"position": scenes.whole_table(saved_games.shown_record(name).with_notes(review={}))}

    @router.post("/files/{old_name}/rename")
    def rename(old_name: str, name: Sent[str]) -> Json:
        return {"name": saved_games.rename(old_name, name)}

    @router.post("/files/{name}/bin")
    def move_to_the_bin(name: str) -> Json:
        return {"name": saved_games.move_to_the_bin(name)}

    @router.post("/bin/{name}/restore")
    def restore(name: str) -> Json:
        return {"name": saved_games.restore(name)}

    @router.post("/files/{name}/review")
    def judgement(name: str, seconds: Seconds = 1, finishes: Sent[bool] = False) -> StreamingResponse:
        """A saved review that was stopped is worked on only if the request `finishes` it."""

        def work(limit: Limit, tell: Tell) -> replies.Review:
            record = saved_games.shown_record(name)
            found = None if finishes else _saved_review(record)
            return answers.review_json(record, found or review(record, save=True, limit=limit, progress=count_to(tell)))

        return searches.stream(work, seconds)

    @router.get("/careers")
    def careers() -> Json:
        """Sum up the reviews that are saved. People come before the built-in players."""
        entries = [entry for entry in reversed(saved_games.entries()) if entry["is_reviewed"]]
        records = without_copies([saved_games.whole_record(entry["name"]) for entry in entries])[0]
        reviews = [_saved_review(_with_the_user_named(visible(record))) for record in records]
        policies = {policy for entry in entries for policy in entry["opponents"]}
        found = careers_of([it for it in reviews if it], 0, 0.0)
        players = sorted(found.by_name.values(), key=lambda it: any(map(it.name.startswith, policies)))
        return {"careers": list(map(answers.career_json, players)), "notes": all_reworded(found.assumed, ON_THE_PAGE)}

    return router
