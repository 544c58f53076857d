"""Bring the translations up to date with the source: `python tools/catalogues.py [NEW_LANGUAGE]`."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from waystone.support.messages.language import CATALOGUES

SOURCE = Path(__file__).parents[1] / "toolkit" / "waystone"
METHODS = [("**/kernels/**", "ignore"), ("**.py", "python"), ("**.js", "javascript")]
KEYWORDS = {**DEFAULT_KEYWORDS, "NP_": DEFAULT_KEYWORDS["pgettext"]}


def template() -> Catalog:
    """All messages of the Python and the page, each with the files that have it."""
    found = Catalog()
    for file, _line, message, _comments, context in extract_from_dir(SOURCE, METHODS, keywords=KEYWORDS):
        found.add(message, locations=[(file, 1)], context=context)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def write(catalogue: Catalog, path: Path) -> None:
    catalogue.version, catalogue.msgid_bugs_address = "", ""
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "95% i" for a hole
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def main(new_languages: list[str]) -> None:
    messages = template()
    for code in new_languages:
        write(Catalog(code, header_comment="", project="waystone", fuzzy=False), CATALOGUES / f"{code}.po")
    for path in CATALOGUES.glob("*.po"):
        catalogue = read(path)
        catalogue.update(messages, update_creation_date=False)
        write(catalogue, path)


if __name__ == "__main__":
    main(sys.argv[1:])
