"""waystone: a solver and analysis toolkit for the Labyrinth card game and Keltis.

The public names are listed in `waystone.api`, which loads on first use. That way the command can deal with Ctrl-C
from its first moment. The kernels, OR-Tools and matplotlib load later still, when a function needs them.
"""

TYPE_CHECKING = False  # importing `typing` would take longer than all the rest of this file
if TYPE_CHECKING:
    from waystone.api import *  # noqa: F403
    from waystone.api import __all__ as __all__
else:

    def __getattr__(name):
        import importlib

        api = importlib.import_module("waystone.api")
        globals().update({public: getattr(api, public) for public in ("__all__", *api.__all__)})
        if name not in globals():
            raise AttributeError(f"module 'waystone' has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        return sorted({*__getattr__("__all__"), *globals()})
