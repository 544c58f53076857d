"""Each language has every message, with the same holes, and can be chosen."""

import string
import subprocess
import sys
import threading

import pytest

import catalogues
import waystone
from helpers import GAMES, cli_process, played_game
from waystone.games.labyrinth.treasures import ICONS
from waystone.games.labyrinth.words import TREASURES, the_card, the_treasure, treasure_name
from waystone.playing import typed_words
from waystone.support.messages.language import CATALOGUES, _, all_of, languages

TRANSLATED = languages()[1:]
each_language = pytest.mark.parametrize("code", TRANSLATED)
TEMPLATE = catalogues.template()


def holes(text):
    return {(name, style) for _text, name, style, _how in string.Formatter().parse(text) if name}


@each_language
def test_a_catalogue_is_whole_and_has_the_same_holes(code):
    catalogue = catalogues.read(CATALOGUES / f"{code}.po")
    own, wanted = ({(it.context, it.id) for it in messages if it.id} for messages in (catalogue, TEMPLATE))
    assert own == wanted, "run `make generated`, and translate what it adds"
    for message in filter(lambda it: it.id, catalogue):
        pairs = zip(message.id, message.string, strict=True) if message.pluralizable else [(message.id, message.string)]
        for english, translated in pairs:
            assert translated and not message.fuzzy and holes(translated) == holes(english), english
    assert "model-translated" in catalogue.header_comment


@each_language
def test_what_is_shown_can_be_typed(code):
    with waystone.language(code):
        assert all(ICONS[treasure_name(name).lower()] == ICONS[name] for _context, name in TREASURES)
        for _context, word in typed_words._WORDS:
            assert word.isupper() or typed_words.in_english(typed_words.as_typed(word).upper()).lower() == word
        for card in waystone.new("keltis", seed=1).pile:
            assert waystone.new("keltis", seed=1).game.parse_card(_("the {card}", card=card)) == card


def test_german_has_its_cases_lists_and_numbers():
    card = waystone.new("labyrinth", seed=1).game.parse_card("NE:dragon+yeti")
    with waystone.language("de_AT.UTF-8"):
        assert the_treasure("dragon") == the_treasure("drache") == "den Drachen"
        assert the_card(card) == "die Karte mit dem Drachen und yeti" and all_of("abc") == "a, b und c"
        assert _("That costs {points:.1f} points.", points=2.5) == "Das kostet 2,5 Punkte."


def test_a_block_holds_for_its_own_thread_only():
    said = []
    other = threading.Thread(target=lambda: said.append(_("Solved")))
    with waystone.language("nl"):
        other.start()
        other.join()
        said.append(_("Solved"))
    assert [*said, _("Solved")] == ["Solved", "Opgelost", "Solved"]


def test_english_does_not_load_babel():
    script = "import sys, waystone; str(waystone.new('keltis', seed=1)); assert 'babel' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("game", GAMES)
def test_json_and_files_keep_their_names(game):
    position = played_game(game, 3, "greedy").at(4)

    def answers():
        found = waystone.solve(position, turns=1, limit=waystone.Limit(threads=1)).to_json()
        return [found[key] for key in ("status", "plan", "value")], list(found), waystone.new(game, seed=1).to_toml()

    english = answers()
    with waystone.language("de"):
        assert answers() == english


def test_the_option_the_variable_and_a_wrong_language(tmp_path):
    file = tmp_path / "start.toml"
    waystone.save(waystone.new("keltis", seed=3), file)
    assert "speler 1 aan de beurt" in cli_process("check", file, WAYSTONE_LANG="nl").stdout
    assert "Spieler 1 am Zug" in cli_process("check", file, "--lang", "DE", WAYSTONE_LANG="nl").stdout
    assert "player 1 to move" in cli_process("check", file, LANG="de_DE.UTF-8", LANGUAGE="de").stdout
    assert "en, de" in cli_process("check", file, "--lang", "xx", status=2).stderr
    english, other = (cli_process("stats", "keltis", WAYSTONE_LANG=code).stdout for code in ("en", "de"))
    assert english == other


@pytest.mark.parametrize(
    ("code", "lines"), [("de", ["abwerfen {card}", "ZURÜCK"]), ("nl", ["afleggen {card}", "terug"])]
)
def test_a_prompt_understands_its_language(tmp_path, code, lines):
    waystone.save(start := waystone.new("keltis", seed=3), tmp_path / "start.toml")
    with waystone.language(code):
        typed = "\n".join(lines).format(card=_("the {card}", card=start.players[0].hand[0]))
        took_back = _("Took back {move}.", move="").partition(":")[0]
    said = cli_process(
        "play", tmp_path / "start.toml", "--against", "greedy", "--lang", code, stdin=typed, cwd=tmp_path
    ).stdout
    assert f"discard {start.players[0].hand[0]} draw pile" in said and took_back in said


def test_a_treasure_can_be_typed_by_another_of_its_names():
    position = waystone.loads('game = "labyrinth"\nmaze = "EW:dragon"\n[[players]]\nhand = ["EW:dragon"]')
    assert str(waystone.extend(waystone.Record(position), "drache 1,2").moves[0]) == "EW:dragon at 1,2 take 1,1"
