"""A review's errors as positions to try again."""

from dataclasses import replace
from pathlib import Path

from waystone.arguments import checked
from waystone.game.position import Notes, Position
from waystone.io.collections import adding_to
from waystone.io.reading import FilePath
from waystone.records.replay import without_got
from waystone.reviews.result import Judgement, Review

REVIEW_NUMBER = r"review-(\d+)"  # in the names of a second review's files, and of later ones


def is_retry(position: Position) -> bool:
    return {"best", "played"} <= position.notes.info.keys()


def retry_of(move: Judgement) -> Position:
    """The position before a move, as its player saw it."""
    info = {"grade": move.grade, "played": str(without_got(move.move)), "best": str(move.best)}
    return replace(move.position.view(), notes=Notes(info=info))


@checked
def write_mistakes(review: Review, output: FilePath, *, player: int | None = None) -> list[str]:
    """Write each inaccuracy, mistake and blunder as its player saw it, for `waystone play`. Gives the files.

    >>> waystone.write_mistakes(waystone.review(record), "retries")  # doctest: +SKIP
    """
    errors = sorted((move for move in review.errors() if player in (None, move.player)), key=lambda move: move.number)
    if not errors:
        return []
    with adding_to(output, "position") as folder:
        prefix = f"review-{max(folder.last_number(REVIEW_NUMBER), 1) + 1}-" if folder.earlier else ""
        names = [folder.add(f"{prefix}move-{move.number:03}.toml", retry_of(move).to_toml()) for move in errors]
    return [str(Path(output, name)) for name in names]
