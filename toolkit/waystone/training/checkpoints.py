"""The file beside an unfinished evaluator, from which its training goes on."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from waystone.errors import InputError
from waystone.io.output import replacing
from waystone.io.reading import FilePath, unreadable

CHECKPOINT_FORMAT = 2
LARGEST_CHECKPOINT = 1 << 26


@dataclass(frozen=True)
class Checkpoint:
    """On disk: a line with the checksum of the rest, a line of JSON, and the trainer's arrays."""

    settings: Mapping[str, str] | str  # all that decides what is learned, but for the seed. Format 1 has their hash.
    seed: int
    state: bytes


def checkpoint_path(output: FilePath) -> Path:
    return Path(f"{Path(output)}.checkpoint")


def write_checkpoint(path: Path, checkpoint: Checkpoint) -> None:
    header = {"format": CHECKPOINT_FORMAT, "settings": checkpoint.settings, "seed": checkpoint.seed}
    rest = json.dumps(header).encode() + b"\n" + checkpoint.state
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
    line, _, state = rest.partition(b"\n")
    header = json.loads(line)
    if isinstance(header, list):  # format 1
        return Checkpoint(header[0], header[1], state)
    if header["format"] > CHECKPOINT_FORMAT:
        raise InputError(f"{path}: format {header['format']} is newer than this release. Upgrade waystone.")
    return Checkpoint(header["settings"], header["seed"], state)
