"""Evaluator files: the weights that `expert` plays by, as JSON with a checksum. Nothing in them is ever run."""

import base64
import binascii
import functools
import hashlib
import io
import json
import math
import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from waystone.games.compiled.network.shape import (
    DEFAULT_WIDTH,
    PART_INPUTS,
    WIDTHS,
    array_shapes,
    weight_count,
    width_of,
)
from waystone.support.files.formats.documents import parse_document
from waystone.support.files.reading import FilePath, read_text
from waystone.support.messages.errors import InputError, quoted

EVALUATOR_FORMAT = 2  # it also stands for what each game's inputs mean
LARGEST_WEIGHT = 1e4
NEWER_INPUTS = slice(123, PART_INPUTS)  # of a part. Format 1 had none of these, and left their weights random.


@dataclass(frozen=True)
class Evaluator:
    game: str
    weights: bytes = field(repr=False)  # little-endian floats of 32 bits, in the order of `array_shapes`
    training: Mapping[str, Any] = field(default_factory=dict, compare=False)  # how it was made

    def listed(self, key: str) -> list[str]:
        """The texts that `training` has under that key. The file may have been edited."""
        values = self.training.get(key)
        return list(map(str, values)) if isinstance(values, list) else []

    def to_text(self) -> str:
        weights = io.BytesIO(self.weights)
        arrays = {
            name: {"shape": shape, "float32": base64.b64encode(weights.read(4 * math.prod(shape))).decode()}
            for name, shape in array_shapes(width_of(self.weights)).items()
        }
        table = {
            "evaluator": self.game,
            "format": EVALUATOR_FORMAT,
            "training": self.training,
            "sha256": hashlib.sha256(self.weights).hexdigest(),
            "arrays": arrays,
        }
        return json.dumps(table, indent=2) + "\n"


def _encoded_arrays(table: Mapping[str, Any]) -> list[tuple[Any, int]] | None:
    """Each array's base64 text and its number of floats. None if the arrays are not those of a network."""
    if table["format"] == 1:  # all weights in one text
        return [(table.get("weights", ""), weight_count(DEFAULT_WIDTH))]
    try:
        arrays = table["arrays"]
        found = {name: tuple(array["shape"]) for name, array in arrays.items()}
        shapes = next(shapes for shapes in map(array_shapes, WIDTHS) if shapes == found)
        return [(arrays[name]["float32"], math.prod(shape)) for name, shape in shapes.items()]
    except (AttributeError, KeyError, TypeError, StopIteration):
        return None


def _weights_in(table: Mapping[str, Any], source: str) -> bytes:
    def damaged(cause: str) -> InputError:
        return InputError.at(source, "weights", f"the file is damaged: {cause}. Copy it again, or train a new one.")

    weights, encoded = b"", _encoded_arrays(table)
    if encoded is None:
        raise damaged("their arrays do not have the names and shapes of a network")
    for text, count in encoded:
        try:
            array = base64.b64decode(text, validate=True)
        except (binascii.Error, TypeError, ValueError):
            raise damaged("they are not in base64") from None
        if len(array) != 4 * count:
            raise damaged(f"an array has {len(array):,} bytes, not {4 * count:,}")
        weights += array
    if hashlib.sha256(weights).hexdigest() != table.get("sha256"):
        raise damaged("they do not match their checksum")
    if not math.hypot(*struct.unpack(f"<{len(weights) // 4}f", weights)) < LARGEST_WEIGHT:
        raise damaged("some are no numbers, or far too large")
    if table["format"] == 1:
        start, stop = (4 * DEFAULT_WIDTH * row for row in (NEWER_INPUTS.start, NEWER_INPUTS.stop))
        return weights[:start] + bytes(stop - start) + weights[stop:]
    return weights


def _evaluator_in(table: Mapping[str, Any], source: str, game: str) -> Evaluator:
    if "evaluator" not in table:
        raise InputError.at(source, "", f"this is not an evaluator. `waystone train {game}` writes one.")
    if table["evaluator"] != game:
        raise InputError.at(source, "evaluator", f"it was trained for {quoted(table['evaluator'])}, not for {game}.")
    if table.get("format") not in (1, EVALUATOR_FORMAT):
        found = quoted(table.get("format"))
        raise InputError.at(
            source, "format", f"{found} is not known to this waystone, which reads 1 and 2. Upgrade it."
        )
    training = table.get("training")
    return Evaluator(game, _weights_in(table, source), training if isinstance(training, dict) else {})


def read_evaluator(path: FilePath, game: str) -> Evaluator:
    text = read_text(path)
    try:
        table = parse_document(text, str(path))
    except InputError as error:
        remedy = f"It is damaged, or no evaluator. `waystone train {game}` writes one."
        raise InputError(error.problems[0].but(remedy=remedy, kind="")) from None
    return _evaluator_in(table, str(path), game)


@functools.cache
def shipped_evaluator(path: Path, game: str) -> Evaluator:
    """Read directly, since a batch job reads only its own files."""
    try:
        return _evaluator_in(json.loads(path.read_bytes()), str(path), game)
    except (OSError, ValueError, TypeError):
        raise InputError(f"{path}: this file of waystone's own is damaged. Install waystone again.") from None
