"""Requests about the folder's files: listing, renaming and binning them, their reviews, and a player's record."""

import functools
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter
from starlette.responses import StreamingResponse

from waystone.games.base.position import Record
from waystone.positions.dates import began
from waystone.positions.hidden import visible
from waystone.positions.loading import load_record
from waystone.reviews.careers.copies import without_copies
from waystone.reviews.careers.many_games import careers_of
from waystone.reviews.one_game import ReviewInProgress, ReviewOptions
from waystone.reviews.result import Review
from waystone.reviews.review import review
from waystone.support.files.reading import in_natural_order
from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import InputError
from waystone.support.messages.language import _, current
from waystone.support.messages.remedies import ON_THE_PAGE, all_reworded
from waystone.web import answers, replies, scenes
from waystone.web.analysing import Tell, count_to
from waystone.web.kept.documents import game_identity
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


@functools.lru_cache(1 << 10)
def _reviewed(language: str, path: Path, *version: int) -> tuple[Record, Review | None]:
    record = load_record(path)
    return record, _saved_review(_with_the_user_named(visible(record)))


@functools.lru_cache(4)
def _careers(files: frozenset[tuple[Path, int, int]], policies: frozenset[str], language: str) -> Json:
    """Sum up the reviews that are saved, in the order of play. People come before the built-in players."""
    found = [_reviewed(language, *file) for file in sorted(files, key=lambda file: in_natural_order(file[0]))]
    reviews = {id(record): review for record, review in found}
    records = without_copies(sorted((record for record, _review in found), key=began))[0]
    careers = careers_of([review for record in records if (review := reviews[id(record)])], 0, 0.0)
    players = sorted(careers.by_name.values(), key=lambda it: any(map(it.name.startswith, policies)))
    notes = [*careers.unfinished(), *all_reworded(careers.assumed, ON_THE_PAGE)]
    return {"careers": list(map(answers.career_json, players)), "notes": notes}


def _has_gone_on(saved: Review) -> bool:
    """Whether all that the review lacks are moves that were made after it."""
    is_settled = not any(move.provisional for move in saved.moves)
    return is_settled and bool(saved.out_of_time) and saved.out_of_time[0] > saved.moves[-1].number


def file_routes(saved_games: SavedGames, searches: Searches) -> APIRouter:
    router = APIRouter()

    @router.get("/files", response_model=None)
    def listing() -> Json:
        return {"files": saved_games.entries(), "bin": saved_games.binned(), "damaged": saved_games.damaged()}

    @router.post("/files", response_model=None)
    def keep(record: SentRecord) -> Json:
        return {"name": saved_games.add_record(record)}

    @router.get("/files/{name}", response_model=None)
    def contents(name: str) -> Json:
        record = saved_games.whole_record(name)
        return {
            "position": scenes.whole_table(visible(record).with_notes(review={})),
            "identity": game_identity(record),
        }

    @router.post("/files/{old_name}/rename", response_model=None)
    def rename(old_name: str, name: Sent[str]) -> Json:
        return {"name": saved_games.rename(old_name, name)}

    @router.post("/files/{name}/bin", response_model=None)
    def move_to_the_bin(name: str) -> Json:
        return {"name": saved_games.move_to_the_bin(name)}

    @router.post("/bin/{name}/restore", response_model=None)
    def restore(name: str) -> Json:
        return {"name": saved_games.restore(name)}

    @router.post("/files/{name}/review")
    def judgement(name: str, seconds: Seconds = 1, finishes: Sent[bool] = False) -> StreamingResponse:
        """A saved review that was stopped is worked on only if the request `finishes` it."""

        def work(limit: Limit, tell: Tell) -> replies.Review:
            record = saved_games.shown_record(name)
            found = None if finishes else _saved_review(record)
            if found is None or _has_gone_on(found):
                found = review(record, save=True, limit=limit, progress=count_to(tell))
            return answers.review_json(record, found)

        return searches.stream(work, seconds)

    @router.get("/careers", response_model=None)
    def careers() -> Json:
        entries, versions = saved_games.entries(), saved_games.versions()
        reviewed = [entry for entry in entries if entry["is_reviewed"] and entry["name"] in versions]
        policies = frozenset(policy for entry in reviewed for policy in entry["opponents"])
        return _careers(frozenset(versions[entry["name"]] for entry in reviewed), policies, current())

    return router
