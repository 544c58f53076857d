"""The file beside an unfinished evaluator, from which its training goes on."""

import hashlib
import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from waystone.games.compiled.network.evaluator_files import NEWER_INPUTS
from waystone.support.files.output import Writing, replacing
from waystone.support.files.reading import FilePath, unreadable
from waystone.support.messages.errors import InputError

CHECKPOINT_FORMAT = 2
LARGEST_CHECKPOINT = 1 << 26
# Format 1 has these arrays one after the other, without their names.
_FORMAT_1_ARRAYS = (
    "step",
    *(
        f"{layer}.{name}"
        for layer in ("first", "second", "share", "whole", "heads")
        for name in ("mean", "squares", "row_spread", "row_axes", "column_spread", "column_axes")
    ),
    "weights",
)


@dataclass(frozen=True)
class Checkpoint:
    """A training's state. Its file has a line with the checksum of the rest, a line of JSON, and the arrays as .npz."""

    settings: Mapping[str, str] | str  # all that decides what is learned, but for the seed. Format 1 has their hash.
    seed: int
    arrays: Mapping[str, Any]


def checkpoint_path(output: FilePath) -> Path:
    return Path(f"{Path(output)}.checkpoint")


def write_checkpoint(path: Path, checkpoint: Checkpoint) -> None:
    import numpy as np

    state = io.BytesIO()
    np.savez(state, **checkpoint.arrays)
    header = {"format": CHECKPOINT_FORMAT, "settings": checkpoint.settings, "seed": checkpoint.seed}
    rest = json.dumps(header).encode() + b"\n" + state.getvalue()
    with replacing(path, Writing.EDIT) as draft:
        draft.write_bytes(hashlib.sha256(rest).hexdigest().encode() + b"\n" + rest)


def read_checkpoint(path: Path) -> Checkpoint | None:
    import numpy as np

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
    header, arrays = json.loads(line), io.BytesIO(state)
    if isinstance(header, list):  # format 1
        named = {name: np.load(arrays) for name in _FORMAT_1_ARRAYS}
        named["weights"][NEWER_INPUTS] = 0
        return Checkpoint(header[0], header[1], named)
    if header["format"] > CHECKPOINT_FORMAT:
        raise InputError(f"{path}: format {header['format']} is newer than this release. Upgrade waystone.")
    return Checkpoint(header["settings"], header["seed"], np.load(arrays))
