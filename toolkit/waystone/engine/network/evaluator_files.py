"""Evaluator files: the weights that `expert` plays by, as JSON with a checksum. Nothing in them is ever run."""

import base64
import binascii
import functools
import hashlib
import json
import math
import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from waystone.errors import InputError, quoted
from waystone.io.documents import parse_document
from waystone.io.reading import FilePath, read_text

EVALUATOR_FORMAT = 1  # stands for the network's shape and for each game's inputs
WEIGHT_COUNT = 20_864
LARGEST_WEIGHT = 1e4
_WEIGHTS = struct.Struct(f"<{WEIGHT_COUNT}f")


@dataclass(frozen=True)
class Evaluator:
    game: str
    weights: bytes = field(repr=False)  # little-endian floats of 32 bits, in the order of a Network
    training: Mapping[str, Any] = field(default_factory=dict, compare=False)  # how it was made

    def listed(self, key: str) -> list[str]:
        """The texts that `training` has under that key. The file may have been edited."""
        values = self.training.get(key)
        return list(map(str, values)) if isinstance(values, list) else []

    def to_text(self) -> str:
        table = {
            "evaluator": self.game,
            "format": EVALUATOR_FORMAT,
            "training": self.training,
            "sha256": hashlib.sha256(self.weights).hexdigest(),
            "weights": base64.b64encode(self.weights).decode(),
        }
        return json.dumps(table, indent=2) + "\n"


def _weights_in(table: Mapping[str, Any], source: str) -> bytes:
    def damaged(cause: str) -> InputError:
        return InputError(f"{source}, weights: the file is damaged: {cause}. Copy it again, or train a new one.")

    try:
        weights = base64.b64decode(table.get("weights", ""), validate=True)
    except (binascii.Error, TypeError, ValueError):
        raise damaged("they are not in base64") from None
    if len(weights) != _WEIGHTS.size:
        raise damaged(f"they have {len(weights):,} bytes, not {_WEIGHTS.size:,}")
    if hashlib.sha256(weights).hexdigest() != table.get("sha256"):
        raise damaged("they do not match their checksum")
    if not math.hypot(*_WEIGHTS.unpack(weights)) < LARGEST_WEIGHT:
        raise damaged("some are no numbers, or far too large")
    return weights


def _evaluator_in(table: Mapping[str, Any], source: str, game: str) -> Evaluator:
    if "evaluator" not in table:
        raise InputError(f"{source}: this is not an evaluator. `waystone train {game}` writes one.")
    if table["evaluator"] != game:
        raise InputError(f"{source}, evaluator: it was trained for {quoted(table['evaluator'])}, not for {game}.")
    if table.get("format") != EVALUATOR_FORMAT:
        found = quoted(table.get("format"))
        raise InputError(f"{source}, format: {found} is not known to this waystone, which reads 1. Upgrade it.")
    training = table.get("training")
    return Evaluator(game, _weights_in(table, source), training if isinstance(training, dict) else {})


def read_evaluator(path: FilePath, game: str) -> Evaluator:
    text = read_text(path)
    try:
        table = parse_document(text, str(path))
    except InputError as error:
        cause = str(error).partition(". ")[0].rstrip(".")  # its advice is for files that people type
        raise InputError(f"{cause}. It is damaged, or no evaluator. `waystone train {game}` writes one.") from None
    return _evaluator_in(table, str(path), game)


@functools.cache
def shipped_evaluator(path: Path, game: str) -> Evaluator:
    """Read directly, since a batch job reads only its own files."""
    try:
        return _evaluator_in(json.loads(path.read_bytes()), str(path), game)
    except (OSError, ValueError, TypeError):
        raise InputError(f"{path}: this file of waystone's own is damaged. Install waystone again.") from None
