"""In another language, no English is left in a plan, advice or review, and every mark and colour stays."""

import re

import matplotlib.text
import pytest

import waystone
from helpers import GAMES, played_game
from pseudo_language import english_in, install
from waystone.cli.console import _coloured
from waystone.support.messages import language

ONE_THREAD = waystone.Limit(threads=1)


def answers(game):
    record = played_game(game, 3, "greedy")
    early, late = record.at(4), record.at(len(record.moves) - 2)
    slip = early.legal_moves()[-1]
    ruled = waystone.new(game, seed=1, rules={"head_start": [0, 1]})
    return [
        waystone.solve(early, turns=2, top=2, all=True, why=True, check=[slip], engine="both", limit=ONE_THREAD),
        waystone.solve(early.view(), turns=3, target=99),
        waystone.solve(early, turns=2, average=True, top=2),
        waystone.endgame(late, plies=2, top=2, limit=ONE_THREAD),
        waystone.advise(record.at(10), samples=40, top=3, explain=True, seed=1),
        waystone.advise(ruled, samples=8, seed=1),
        waystone.review(record, samples=32, seed=1),
    ]


@pytest.fixture
def pseudo_language(tmp_path, monkeypatch):
    monkeypatch.setattr(language, "CATALOGUES", install(tmp_path))
    with waystone.language("el"):
        yield


def words_of(result):
    """Without the diagram of a maze, which has only treasures, cut short."""
    lines = result.text().splitlines()
    return "\n".join(line for line in lines if not set(line) & set("│─┃━") and " = " not in line).replace(
        "head_start", ""
    )


def styles_of(result):
    text = result.text()
    return {str(span.style) for span in _coloured(text, text).spans}


def test_the_check_sees_english():
    assert english_in("Play red6 to the clover: play red6 bonus blue draw pile") == ["Play", "to", "the", "clover"]


@pytest.mark.parametrize("game", GAMES)
def test_no_english_is_left_and_the_colours_and_marks_stay(game, request):
    english = answers(game)
    styles, marks = list(map(styles_of, english)), [it.stand_in for it in english[-1].exhibits()]
    assert english[-1].errors() and {"bold", "dim"} <= styles[0] and ("magenta" in styles[0]) == (game == "keltis")
    request.getfixturevalue("pseudo_language")
    foreign = answers(game)
    assert [english_in(words_of(result)) for result in foreign] == [[]] * len(foreign)
    assert list(map(styles_of, foreign)) == styles
    assert [it.stand_in for it in foreign[-1].exhibits()] == marks
    for result in foreign[0], foreign[2], foreign[4], foreign[-1].errors()[0]:
        texts = [
            it.get_text() for it in result.figure().findobj(matplotlib.text.Text) if "OpenMoji" not in it.get_text()
        ]
        assert english_in("\n".join(texts)) == []


def test_a_stand_in_is_marked_in_any_language(pseudo_language):
    assert all(table.stand_in for table in waystone.stats("labyrinth").tables)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "code"), [("labyrinth", "de"), ("keltis", "nl")])
def test_real_languages_word_every_answer(game, code):
    with waystone.language(code):
        text = "\n".join(map(words_of, answers(game)))
    assert {"de": "Spieler 1", "nl": "speler 1"}[code] in text and not re.search(r"\b(the|player|and)\b|[{}|]", text)
