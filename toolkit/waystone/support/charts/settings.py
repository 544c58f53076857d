"""Keeping the user's matplotlib settings away from waystone's figures, and waystone's from theirs."""

import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, ParamSpec

from waystone.support.messages.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Parameters = ParamSpec("Parameters")
ICON_CREDIT = (
    "Icons by OpenMoji (https://openmoji.org), the open-source emoji and icon project. "
    "Licence: CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)."
)
_SETTINGS_LOCK = threading.RLock()  # matplotlib's settings are global


def load_matplotlib() -> None:
    """Call this before importing it. An MPLBACKEND that it does not know would stop the import, and none is needed."""
    with _SETTINGS_LOCK:
        if "matplotlib" in sys.modules:
            return
        backend = os.environ.pop("MPLBACKEND", None)
        try:
            import matplotlib
        except UnicodeDecodeError:
            raise InputError("matplotlibrc: matplotlib cannot read this file of yours. Save it as UTF-8.") from None
        finally:
            if backend is not None:
                os.environ["MPLBACKEND"] = backend
        if backend:
            with suppress(ValueError):
                matplotlib.rcParams["backend"] = backend


@contextmanager
def own_settings() -> Iterator[None]:
    """matplotlib's defaults, whatever a matplotlibrc or the program has set."""
    import matplotlib.style

    with _SETTINGS_LOCK, matplotlib.style.context(["default", {"svg.hashsalt": "waystone"}]):
        yield


def in_own_style(draw: Callable[Parameters, "Figure"]) -> Callable[Parameters, "Figure"]:
    """Decorate a function that makes a figure, so that it draws in waystone's own style."""

    @functools.wraps(draw)
    def styled(*args: Parameters.args, **keywords: Parameters.kwargs) -> "Figure":
        from waystone.support.charts.fonts import add_fallback_fonts

        with own_settings():
            figure = draw(*args, **keywords)
            add_fallback_fonts(figure)
        return figure

    return styled
