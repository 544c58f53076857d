"""A review's errors as positions to try again."""

from dataclasses import replace
from pathlib import Path

from waystone.analysis.judgements import Judgement, Review
from waystone.analysis.situations import without_got
from waystone.arguments import checked
from waystone.contract.position import Notes, Position
from waystone.io.output import filling, write_text
from waystone.io.text import FilePath


def is_retry(position: Position) -> bool:
    return {"best", "played"} <= position.notes.info.keys()


def retry_of(move: Judgement) -> Position:
    """The position before a move, as its player saw it."""
    info = {"grade": move.grade, "played": str(without_got(move.move)), "best": str(move.best)}
    return replace(move.position.view(), notes=Notes(info=info))


@checked
def write_mistakes(review: Review, output: FilePath, *, player: int | None = None) -> list[str]:
    """Write each inaccuracy, mistake and blunder as its player saw it, for `waystone play`. Gives the files."""
    errors = {f"move-{move.number:03}.toml": move for move in review.errors() if player in (None, move.player)}
    if errors:
        with filling(output) as folder:
            for name, move in errors.items():
                write_text(folder / name, retry_of(move).to_toml())
    return [str(Path(output, name)) for name in sorted(errors)]
