"""A compiler's process. It takes tasks on standard input and answers each, until the input ends."""

import importlib
import importlib.util
import sys
import traceback
from types import ModuleType
from typing import Any

from waystone.jit.compiler.linking import link
from waystone.jit.compiler.translating import translate
from waystone.jit.declaring import declared_in
from waystone.support.processes.children import answer_tasks


def _module(name: str, path: str) -> ModuleType:
    """One that has no importable name, as a test has none, is found by its path."""
    if name in sys.modules or name.startswith("waystone."):
        return importlib.import_module(name)
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _answer(task: tuple[Any, ...]) -> bytes | str:
    """The code, or why there is none."""
    verb, *details = task
    try:
        return link(*details) if verb == "link" else translate(declared_in(vars(_module(*details))))
    except Exception:
        return traceback.format_exc(limit=-1)


answer_tasks(lambda task: [_answer(task)])
