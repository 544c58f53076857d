"""In another language, no English is left on the page in a plan, advice or review."""

import re
import sys

import pytest
from serving import served
from visiting import Visitor

import waystone
from helpers import GAMES, ROOT, played_game
from pseudo_language import catalogue, english_in, install

SPEAKING = """import pathlib, sys
from waystone.cli import main
from waystone.support.messages import language
language.CATALOGUES = pathlib.Path(sys.argv.pop(1))
main()"""
ALL_TEXTS = """root => [
  ...[...root.querySelectorAll("*")].flatMap(it => [it.getAttribute("title"), it.getAttribute("aria-label")]),
  ...[...root.querySelectorAll("*")].flatMap(it => [...it.childNodes].map(node => node.data)),
].filter(Boolean).join(" | ")"""


def said(message):
    return catalogue()[message].string


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_english_is_left(game, browser, tmp_path):
    record = played_game(game, 3, "greedy")
    waystone.save(waystone.Record(record.start, record.moves[: 8 if game == "keltis" else 20]), tmp_path / "1.toml")
    program = [sys.executable, "-c", SPEAKING, install(tmp_path / "words")]
    with served(tmp_path, "--lang", "el", program=program) as server, browser.new_page() as page:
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
    sources = "".join(path.read_text() for path in (ROOT / "toolkit").rglob("*.js"))
    messages = re.findall(r'\b(?:N_|_|ngettext)\(\s*"([^"]+)"', sources)
    assert len(messages) > 200 and [it for it in messages if it not in catalogue()] == []


@pytest.mark.slow
def test_the_page_follows_the_browser_and_then_its_menu(browser, tmp_path):
    with served(tmp_path) as server, browser.new_page(locale="nl-BE") as page:
        visitor = Visitor(page, has_touch=False)
        page.goto(server.url)
        visitor.sees("Een nieuwe partij")
        page.get_by_label("Taal").select_option("Deutsch")
        visitor.sees("Eine neue Partie")
        page.goto(f"{server.url}#puzzles/keltis/1")
        visitor.sees("Spieler 2: Verbessere")
        visitor.sees("1. Morgennebel")
        assert server.ask("start")["catalogue"]["language"] == "en" and visitor.complaints == []
