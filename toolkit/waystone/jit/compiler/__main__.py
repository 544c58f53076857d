"""A compiler's process. It takes tasks on standard input and answers each, until the input ends."""

import importlib
import importlib.util
import os
import pickle
import sys
import traceback
from contextlib import suppress
from types import ModuleType

from waystone.jit.compiler.linking import link
from waystone.jit.compiler.translating import translate
from waystone.jit.declaring import declared_in


def _module(name: str, path: str) -> ModuleType:
    """One that has no importable name, as a test has none, is found by its path."""
    if name in sys.modules or name.startswith("waystone."):
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def serve() -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing printed is taken for an answer
    while True:
        verb, *details = pickle.load(sys.stdin.buffer)
        answer: bytes | str
        try:
            answer = link(*details) if verb == "link" else translate(declared_in(vars(_module(*details))))
        except Exception:
            answer = traceback.format_exc(limit=-1)
        pickle.dump(answer, answers)
        answers.flush()


with suppress(EOFError):
    serve()
