"""The process in which a `py:FILE:FUNCTION` policy runs."""

import base64
import importlib.machinery
import importlib.util
import os
import pickle
import random
import sys
import traceback
from pathlib import Path
from types import ModuleType

from waystone.games.compiled.policies import wants_history


def _imported(file: str) -> ModuleType:
    """Import a file, under the file's own name if that is free, so that pickle and multiprocessing find its classes."""
    stem = Path(file).stem
    name = stem if stem.isidentifier() and stem not in sys.modules else "policy"
    loader = importlib.machinery.SourceFileLoader(name, file)
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # From the source, since cached bytecode misses an edit that keeps the file's size and second.
    exec(loader.source_to_code(loader.get_data(file), file), vars(module))
    return module


def _play(file: str, name: str) -> None:
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what the function prints must not get among the moves
    sys.stdout, sys.argv = sys.stderr, [file]
    sys.path.insert(0, os.path.dirname(file))
    if not callable(function := getattr(_imported(file), name, None)):
        sys.exit(f"{os.path.basename(file)} has no function {name}.")
    takes_history = wants_history(function)
    for line in questions:
        view, luck = pickle.loads(base64.b64decode(line))
        history = [view.notes.record.moves] if takes_history else []
        move = function(view, random.Random(luck), *history)
        print(" ".join(str(move).split()), file=answers, flush=True)


def serve(file: str, name: str) -> None:
    try:
        _play(file, name)
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        place = f"{os.path.basename(file)}, line {frames[-1].lineno}: " if frames else ""
        sys.exit(f"{place}{type(error).__name__}: {error}")
