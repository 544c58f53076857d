"""Files as people type them, refusals, and fuzzing."""

import contextlib
import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import waystone
from helpers import AWKWARD, CASES, GAMES, case, cli, random_game
from waystone.games.registry import game_named

KELTIS = """game = "keltis"
draw_pile_size = 20
moves = ["play green5 draw pile"]
[tiles]
green = { 3 = "clover", 4 = "+2" }
[[players]]
hand = ["red5", "green5"]
rows = { green = [1, 4] }
big = "green"
[[players]]
"""
LABYRINTH = '''game = "labyrinth"
maze = """
ES:käse+map  SW:bat+gem
NE:owl+key   .
"""
[[players]]
hand = ["NE:käse+ring", "NE:chest/SW:coins"]
won = 3
'''


def load_bytes(tmp_path, data):
    (tmp_path / "game.toml").write_bytes(data)
    return waystone.load(tmp_path / "game.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    for text in (
        KELTIS.replace("green", "grün"),
        LABYRINTH,
        json.dumps(waystone.loads(LABYRINTH).to_json(), ensure_ascii=False, indent=1),
    ):
        assert load_bytes(tmp_path, text.replace("\n", line_end).encode(encoding)) == waystone.loads(text)


@pytest.mark.parametrize(
    ("clean", "changes"),
    [
        (KELTIS, {KELTIS: KELTIS.upper()}),
        (KELTIS, {"green": "grün", "red": "rot"}),
        (KELTIS, {"green": unicodedata.normalize("NFD", "GRÜN")}),
        (KELTIS, {"green": "groen", "red": "Rood "}),
        (KELTIS, {"green5": "Gruen 5"}),
        (KELTIS, {"= 20": '= " 20 "', "[1, 4]": '["1", 4.0]', '"+2"': "2"}),
        (KELTIS, {'["red5", "green5"]': '"red 5, green5,"', "[1, 4]": '"1 4"'}),
        (KELTIS, {"[[players]]\nhand": "[[Players]]\nHand", "draw_pile_size": "Draw-Pile-Size"}),
        (KELTIS, {'"keltis"': "“Keltis”", " = 20": "\u00a0= 20"}),
        (LABYRINTH, {LABYRINTH: LABYRINTH.upper()}),
        (LABYRINTH, {"  SW": "\tSW", "   .\n": "  \n\n", '"""\nES': '"""\n\n  ES', "gem\n": "gem\t\n \n"}),
        (LABYRINTH, {"ES:käse+map": "se: Map + Käse", "NE:chest/SW:coins": "ws:coins / en:chest"}),
        (LABYRINTH, {"ES:käse": unicodedata.normalize("NFD", "ES:käse")}),
        (LABYRINTH, {'["NE:käse+ring", "NE:chest/SW:coins"]': '"NE:käse+ring, NE:chest/SW:coins"'}),
    ],
)
def test_variations_read_like_the_clean_file(clean, changes):
    text = clean
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    assert waystone.loads(text) == waystone.loads(clean)


@pytest.mark.parametrize("name", ["дракон", "龍", "κλειδί", "खज़ाना", 'a"b\\c', "$x_$", "[red]"])
def test_treasures_in_any_script(name):
    position = waystone.load(
        {"game": "labyrinth", "maze": f"E:{name} EW", "players": [{"hand": [f"N:{name.upper()}"]}]}
    )
    assert any(move.take for move in position.legal_moves())
    assert waystone.loads(position.to_toml()) == position
    assert position._repr_png_().startswith(b"\x89PNG")


FIVE = "rows = { red = [1], yellow = [1], pink = [1], green = [1, 4], blue = [1] }"


@pytest.mark.parametrize(
    ("clean", "old", "new", "place", "cause"),
    [
        (KELTIS, '"red5"', '"g5"', "players[1].hand[1]", "gelb, geel, green"),
        (KELTIS, '"red5"', '"red11"', "hand[1]", "out of range"),
        (KELTIS, "3 = ", "10 = ", "tiles.green.10", "out of range"),
        (KELTIS, 'big = "green"', 'big = "green"\nbig = "red"', "line 10", "given twice"),
        (KELTIS, 'big = "green"', 'big = "green"\nBIG = "red"', "players[1].BIG", "given twice"),
        (KELTIS, "green = [1, 4]", "green = [1, 4], grün = [2]", "rows.grün", "given twice"),
        (KELTIS, "play green5", "play green6", "move 1", "does not hold"),
        (KELTIS, "hand", "hnad", "players[1].hnad", "Did you mean hand?"),
        (KELTIS, "draw_pile_size = 20", "format = 2", "format", "newer"),
        (KELTIS, '"red5"', '"green5", "green5"', "hands", "3 copies of green5"),
        (KELTIS, "[1, 4]", "[1, 4, 3]", "players[1].rows.green", "rises and then falls"),
        (KELTIS, 'big = "green"', "figures = { green = 1 }", "figures.green", "below"),
        (KELTIS, 'big = "green"', "figures = { red = 1 }", "figures.red", "no row"),
        (KELTIS, 'rows = { green = [1, 4] }\nbig = "green"', FIVE, "big", "five figures"),
        (KELTIS, 'big = "green"', 'big = "red"', "big", "no figure"),
        (
            KELTIS,
            "rows = { green = [1, 4] }",
            FIVE
            + "\nfigures = { red = 7, yellow = 7, pink = 7, green = 7, blue = 7 }"
            + "\n[[players]]\nrows = { green = [0] }\nfigures = { green = 8 }",
            "players",
            "6 figures",
        ),
        (KELTIS, '"red5"', '"?", ' * 7 + '"?"', "hand", "at most 8"),
        (KELTIS, '3 = "clover"', '2 = "stone"', "tiles.green.2", "taken"),
        (KELTIS, "= 20", "= 99", "draw_pile_size", "98 cards left"),
        (KELTIS, "= 20", "= 20\nto_move = 3", "to_move", "out of range"),
        (KELTIS, "= 20", '= 1\ndraw_pile = ["red1", "red2"]', "draw_pile", "lists 2 cards"),
        (KELTIS, "[[players]]", "[[players]]\n[[players]]\n[[players]]", "players", "too many"),
        (KELTIS, '"keltis"', '"celtis"', "game", "Did you mean keltis?"),
        (KELTIS, "= 20", "= " + "[" * 5000, "", "nested"),
        (KELTIS, "= 20", "= 20\n" + "a." * 100_000 + "a = 1", "", "nested"),
        (KELTIS, "= 20", "= " + "9" * 5000, "", "digits"),
        (LABYRINTH, "ES:käse+map  SW:bat+gem\nNE:owl+key   .", ". .", "maze", "empty"),
        (LABYRINTH, "ES:käse+map", ".", "maze", "pieces"),
        (LABYRINTH, "SW:bat+gem", "?", "cell 1,2", "face up"),
        (LABYRINTH, "SW:coins", "NW:coins", "hand[2]", "side N twice"),
        (LABYRINTH, "SW:coins", "S:coins/W", "hand[2]", "3 corridors"),
        (LABYRINTH, "käse+ring", "a+b+c", "hand[1]", "at most 2"),
        (LABYRINTH, '"]', '", "N"]', "hand", "at most 2"),
        (LABYRINTH, "won = 3", "won = -1", "won", "negative"),
        (LABYRINTH, "SW:bat+gem", "EW " * 70, "maze", "limit is 64"),
        (LABYRINTH, "SW:bat+gem", "EW:bat " * 7, "maze, hands and pile", "limit is 6"),
        (
            LABYRINTH,
            "SW:bat+gem",
            " ".join(f"EW:a{n}+b{n}" for n in range(33)),
            "maze, hands and pile",
            "different treasures",
        ),
        (LABYRINTH, "[[players]]", "draw_pile_size = 60\n[[players]]", "maze, hands and pile", "limit is 64"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_file_the_place_and_the_cause(tmp_path, clean, old, new, place, cause):
    assert old in clean
    with pytest.raises(waystone.InputError) as refusal:
        load_bytes(tmp_path, clean.replace(old, new).encode())
    assert any("game.toml" in line and place in line and cause in line for line in str(refusal.value).splitlines())


def test_all_problems_are_listed_together():
    with pytest.raises(waystone.InvalidPosition) as refusal:
        waystone.loads(KELTIS.replace("red5", "g5").replace("[1, 4]", "[1, 4, 3]").replace("big", "bgi"))
    assert len(str(refusal.value).splitlines()) == 3


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"#" * 2**20 + b"\n", "1 MB"),
        (b"", "empty"),
        (b'{"game": 1, "game": 2}', "twice"),
    ],
    ids=["binary", "large", "empty", "twice"],
)
def test_files_that_are_no_position(tmp_path, data, cause):
    with pytest.raises(waystone.InputError, match=cause):
        load_bytes(tmp_path, data)


def test_a_missing_file_and_a_folder(tmp_path):
    for path, cause in (tmp_path / "none.toml", "no such file"), (tmp_path, "folder"):
        with pytest.raises(waystone.InputError, match=cause):
            waystone.load(path)


def test_a_likely_typo_gets_a_warning():
    assert not waystone.loads(LABYRINTH).notes.warnings
    assert (
        "rnig appears once and is one letter from ring"
        in waystone.loads(LABYRINTH.replace("owl", "rnig").replace("bat", "ring")).notes.warnings[0]
    )


def test_a_typo_in_a_move_gets_one_warning_and_single_letters_get_none():
    (warning,) = waystone.load(AWKWARD / "typo-in-got.toml").notes.warnings
    assert "kronne appears once and is one letter from krone" in warning
    typed = cli("apply", AWKWARD / "typo-in-got.toml", "--at-move", 0, "NES:drache+helm at 1,1 got NE:euel+ring")
    assert "euel appears once" in typed.stderr
    assert not waystone.load({"game": "labyrinth", "maze": "EW:a+b EW:ab+龍", "players": [{}]}).notes.warnings


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ((AWKWARD / "twelve-stones.toml").read_text(), "hold 12 wishing stones"),
        (KELTIS.replace("= 20", "= 69"), "the deck leaves only 67"),
        (LABYRINTH.replace("won = 3", "won = 46"), "46 are won, but the deck has only 50"),
        ("draw_pile_size = 43\n" + LABYRINTH, "hold 48 cards and 3 are won"),
    ],
)
def test_what_cannot_come_from_the_box_gets_a_warning(text, warning):
    (found,) = waystone.loads(text).notes.warnings
    assert warning in found


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [2, 4])
def test_a_real_game_gets_no_warning(game, players):
    record = random_game(game, 1, players)
    for moves in range(0, len(record.moves), 9):
        assert not waystone.load(record.at(moves).to_json()).notes.warnings


def test_defaults_are_reported():
    assert len(case("rules/keltis-last-card").notes.assumed) == 2
    position = waystone.load({"game": "keltis", "tiles": {}, "players": [{}, {}]})
    assert len(position.pile) == 64
    assert "64 cards" in position.notes.assumed[0]
    assert len(waystone.loads(LABYRINTH).pile) == 50 - 3 - 2 - 3


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_printed_reads_back(game, seed):
    record = random_game(
        game, seed, players=2 + seed % 3, **({"bonus_enters": True} if game == "keltis" and seed % 2 else {})
    )
    assert waystone.load_record(record.to_json()) == record
    position = record.start
    for move in record.moves:
        position = position.play(move)
        assert waystone.loads(position.to_toml()) == waystone.loads(json.dumps(position.to_json())) == position
    assert waystone.loads(record.to_toml(comments=True)) == position


def test_info_survives_both_formats():
    position = waystone.loads(LABYRINTH + '[info]\ntitle = "a\\n\\"b\\""\nday = 2020-01-02\n"x y" = { z = [1, 2.5] }')
    assert (
        waystone.loads(position.to_toml()).notes.info
        == waystone.load(position.to_json()).notes.info
        == position.notes.info
    )


WORDS = st.sampled_from(
    [
        "NE",
        ":",
        "+",
        "/",
        "a",
        " at ",
        "1,2",
        "-",
        " take ",
        " got ",
        "play ",
        "discard ",
        "red",
        "5",
        " big",
        " bonus ",
        " draw ",
        "pile",
        "?",
        " ",
        "²",
        "٣",
    ]
)
TEXT = st.text(max_size=12) | st.lists(WORDS, max_size=9).map("".join)
JUNK = st.recursive(
    TEXT | st.integers() | st.floats() | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=5,
)
SAMPLES = [
    waystone.load_record(CASES / f"{name}.toml").to_json()
    for name in ("rules/keltis-record", "deep/keltis-horizon4-1", "deep/labyrinth-endgame4-1")
]


@given(TEXT, st.sampled_from(GAMES))
@settings(max_examples=400)
def test_any_text_is_a_card_or_move_or_a_clear_error(text, game):
    for parse in game_named(game).parse_card, game_named(game).parse_move:
        with contextlib.suppress(waystone.NotationError):
            parsed = parse(text)
            assert parse(str(parsed)) == parsed


@given(st.data())
@settings(max_examples=500)
def test_any_value_in_a_position_gives_a_position_or_a_clear_error(data):
    table = place = json.loads(json.dumps(data.draw(st.sampled_from(SAMPLES))))
    while True:
        extra = ["info", "deck", "moves", "turns"] if place is table else []
        key = data.draw(st.sampled_from([*place, *extra] if isinstance(place, dict) else range(len(place))))
        if key in extra or not isinstance(place[key], dict | list) or not place[key] or data.draw(st.booleans()):
            break
        place = place[key]
    place[key] = data.draw(JUNK)
    try:
        position = waystone.loads(json.dumps(table))
    except waystone.InputError as error:
        assert str(error).startswith("position")
    else:
        assert waystone.loads(position.to_toml()) == position


@given(
    st.sampled_from([KELTIS, LABYRINTH]), st.integers(0, 170), st.integers(0, 5), TEXT | st.sampled_from("\"'[]{}=\n#.")
)
@settings(max_examples=400)
def test_any_edit_of_a_file_gives_a_position_or_a_clear_error(text, at, cut, insert):
    try:
        position = waystone.loads(text[:at] + insert + text[at + cut :])
    except waystone.InputError as error:
        assert str(error).startswith("position")
    else:
        assert waystone.loads(position.to_toml()) == position
