"""Finding installed fonts for the characters that matplotlib's own font lacks."""

import functools
import logging

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

OWN_FAMILY = "DejaVu Sans"
_has_warned = False


@functools.cache
def _characters_of(family: str) -> frozenset[int]:
    try:
        font = FT2Font(font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False))
        font.set_size(10, 72)  # fails for a font of bitmaps, such as colour emoji
    except (OSError, RuntimeError, ValueError):
        return frozenset()
    return frozenset(font.get_charmap())


@functools.cache
def _family_with(character: str) -> str | None:
    installed = {font.name for font in font_manager.fontManager.ttflist if not font.name.startswith("Last Resort")}
    families = sorted(installed, key=lambda name: (name != OWN_FAMILY, "Sans" not in name, name))
    return next((family for family in families if ord(character) in _characters_of(family)), None)


def _other_families(text: str) -> list[str]:
    """The font families that the text needs beside matplotlib's own.

    Warns once in a process if a character is in no font.
    """
    global _has_warned
    families = {sign: _family_with(sign) for sign in text if not sign.isascii() and sign.isprintable()}
    if (missing := sorted(sign for sign, family in families.items() if family is None)) and not _has_warned:
        _has_warned = True
        logging.getLogger("waystone").warning(
            "No installed font has %s, so pictures show boxes there. Install one that does, such as Noto Sans, "
            "and delete matplotlib's font cache.",
            " ".join(missing[:10]),
        )
    return sorted({family for family in families.values() if family} - {OWN_FAMILY})


def unprintable(text: str) -> list[str]:
    """The characters that no installed font has."""
    return sorted({sign for sign in text if not sign.isascii() and sign.isprintable() and not _family_with(sign)})


def add_fallback_fonts(figure: Figure) -> None:
    texts = figure.findobj(Text)
    _other_families("".join(text.get_text() for text in texts))  # so that one warning names all that is missing
    for text in texts:
        if others := _other_families(text.get_text()):
            text.set_fontfamily([OWN_FAMILY, *others])


def font_files(text: str) -> list[str]:
    """The files of the usual font, of its bold form, and of the others that the text needs."""
    wanted = [(OWN_FAMILY, "normal"), (OWN_FAMILY, "bold"), *((family, "normal") for family in _other_families(text))]
    fonts = (font_manager.FontProperties(family=[name], weight=weight) for name, weight in wanted)
    return [str(font_manager.findfont(font)) for font in fonts]
