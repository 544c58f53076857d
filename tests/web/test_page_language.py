"""In another language, no English is left on the page in a plan, advice or review."""

import re
import sys

import pytest
from serving import served
from visiting import Visitor

import waystone
from helpers import GAMES, ROOT, played_game
from pseudo_language import compiled_catalogue, english_in, translations

SPEAKING = """import gettext, sys
from waystone.cli import main
from waystone.support.messages import language
language.use(gettext.GNUTranslations(open(sys.argv.pop(1), "rb")))
main()"""
ALL_TEXTS = """root => [
  ...[...root.querySelectorAll("*")].flatMap(it => [it.getAttribute("title"), it.getAttribute("aria-label")]),
  ...[...root.querySelectorAll("*")].flatMap(it => [...it.childNodes].map(node => node.data)),
].filter(Boolean).join(" | ")"""


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_english_is_left(game, browser, tmp_path):
    (tmp_path / "words.mo").write_bytes(compiled_catalogue())
    record, said = played_game(game, 3, "greedy"), translations().gettext
    waystone.save(waystone.Record(record.start, record.moves[: 8 if game == "keltis" else 20]), tmp_path / "1.toml")
    program = [sys.executable, "-c", SPEAKING, tmp_path / "words.mo"]
    with served(tmp_path, program=program) as server, browser.new_page() as page:
        visitor, main = Visitor(page, has_touch=False), page.locator("main")
        page.goto(f"{server.url}#review/1")
        page.locator("svg.chart").wait_for()
        assert main.locator(".grade").count() and english_in(main.evaluate(ALL_TEXTS)) == []
        visitor.tab(said("Engine"))
        for count, question in enumerate(["Advice", "Compare", "Plan", "Average"]):
            visitor.find(said(question))
            page.wait_for_function(f"() => document.querySelectorAll('.earlier').length == {count}")
            page.locator("section.answer").wait_for()
            assert english_in(main.evaluate(ALL_TEXTS)) == [], question


def test_babel_finds_every_message_of_the_page():
    """It misses one that stands within another call of gettext."""
    catalogue = translations()
    sources = "".join(path.read_text() for path in (ROOT / "toolkit").rglob("*.js"))
    messages = re.findall(r'\b(?:N_|_|ngettext)\(\s*"([^"]+)"', sources)
    assert len(messages) > 200 and [it for it in messages if catalogue.gettext(it) == it] == []
