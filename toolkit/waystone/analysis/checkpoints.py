"""The file beside an unfinished evaluator, from which its training goes on."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from waystone.errors import InputError
from waystone.io.output import replacing
from waystone.io.text import FilePath, unreadable

LARGEST_CHECKPOINT = 1 << 22


@dataclass(frozen=True)
class Checkpoint:
    """On disk: a line with the checksum of the rest, a line of JSON, and the trainer's arrays."""

    course: str  # a hash of all that decides what is learned, but for the seed
    seed: int
    state: bytes


def checkpoint_path(output: FilePath) -> Path:
    return Path(output).with_name(Path(output).name + ".checkpoint")


def write_checkpoint(path: Path, checkpoint: Checkpoint) -> None:
    rest = json.dumps([checkpoint.course, checkpoint.seed]).encode() + b"\n" + checkpoint.state
    with replacing(path, edit=True) as draft:
        draft.write_bytes(hashlib.sha256(rest).hexdigest().encode() + b"\n" + rest)


def read_checkpoint(path: Path) -> Checkpoint | None:
    if not path.exists():
        return None
    try:
        with path.open("rb") as file:
            checksum, _, rest = file.read(LARGEST_CHECKPOINT).partition(b"\n")
    except OSError as error:
        raise unreadable(str(path), error) from None
    if hashlib.sha256(rest).hexdigest().encode() != checksum:
        raise InputError(f"{path}: this checkpoint is damaged. Remove it to start the training again.")
    header, _, state = rest.partition(b"\n")
    course, seed = json.loads(header)
    return Checkpoint(course, seed, state)
