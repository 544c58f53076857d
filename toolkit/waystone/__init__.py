"""waystone: a solver and analysis toolkit for the Labyrinth card game and Keltis.

The public names are listed in `__init__.pyi`, and each loads when it is first used. Even the loader waits until then,
so that the command can deal with Ctrl-C from its first moment.
"""


def __getattr__(name):
    import importlib

    import lazy_loader

    load, _, public = lazy_loader.attach_stub(__name__, __file__)
    if name == "games":
        return importlib.import_module("waystone.games")
    globals()[name] = public if name == "__all__" else load(name)
    return globals()[name]


def __dir__():
    return sorted({*__getattr__("__all__"), *globals()})
