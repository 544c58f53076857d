"""An edit keeps a record a record, and leaves the rest of its file as it was."""

import codecs
import json
import os
import shutil
from pathlib import Path

import pytest

import waystone
from helpers import AWKWARD, cli

MOVE = "discard red5 draw pile"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_move_in_place_is_appended_to_a_record():
    before = waystone.load_record(shutil.copy(AWKWARD / "record40.toml", "game.toml"))
    cli("apply", "game.toml", "--in-place", "discard red0 draw pile")
    after = waystone.load_record("game.toml")
    assert (after.start, after.moves[:40], len(after.moves)) == (before.start, before.moves, 41)
    assert "is a record" in cli("apply", "game.toml", "--in-place", "--solo", status=2).stderr
    assert (os.listdir(), waystone.load_record("game.toml")) == (["game.toml"], after)


@pytest.mark.parametrize("at_move", [None, 0, 3])
def test_a_position_that_is_saved_over_its_record_leaves_a_backup(at_move):
    shutil.copy(AWKWARD / "record40.toml", "game.toml")
    waystone.save(waystone.load("game.toml", at_move=at_move), "game.toml")
    assert len(waystone.load_record("game.toml.bak").moves) == 40


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        ("utf-8", b""),
        ("utf-8", codecs.BOM_UTF8),
        ("cp1252", b""),
        ("utf-16-le", codecs.BOM_UTF16_LE),
        ("utf-16-be", codecs.BOM_UTF16_BE),
        ("utf-16-le", b""),
        ("utf-32-be", codecs.BOM_UTF32_BE),
    ],
)
def test_an_edit_keeps_the_encoding_and_the_line_ends(encoding, mark, line_end):
    def as_saved(text):
        return mark + text.replace("\n", line_end).encode(encoding)

    text = (AWKWARD / "euro.toml").read_text("utf-8")
    Path("game.toml").write_bytes(as_saved(text))
    waystone.save(waystone.extend(waystone.load_record("game.toml"), MOVE), "game.toml")
    assert Path("game.toml").read_bytes() == as_saved(text.replace("= 52\n", f'= 52\nmoves = [\n  "{MOVE}",\n]\n'))


def test_a_name_that_the_encoding_lacks_reads_back():
    Path("game.toml").write_bytes((AWKWARD / "euro.toml").read_text("utf-8").encode("cp1252"))
    waystone.save(waystone.load_record("game.toml").with_notes(names=("李", "Zoë")), "game.toml")
    assert waystone.load("game.toml").notes.names == ("李", "Zoë")
    assert Path("game.toml").read_bytes().startswith(b"# Einsatz 5\x80")


@pytest.mark.parametrize("options", [["--record"], []])
def test_a_stray_byte_can_still_be_mended_after_an_edit(options):
    move = waystone.load(shutil.copy(AWKWARD / "stray-byte-name.toml", "game.toml")).legal_moves()[0]
    cli("apply", "game.toml", "--in-place", move, *options)
    Path("game.toml").write_bytes(Path("game.toml").read_bytes().replace(b"caf\xe9", b"cafe"))
    assert "Jürgen" in waystone.load("game.toml").notes.names


def test_garbled_letters_are_never_written_anew():
    move = waystone.load(shutil.copy(AWKWARD / "stray-byte.toml", "game.toml")).legal_moves()[0]
    with pytest.raises(waystone.InputError, match="the byte after '# caf' is not UTF-8, though other letters are"):
        waystone.save(waystone.extend(waystone.load_record("game.toml"), move), "game.toml")
    assert Path("game.toml").read_bytes() == (AWKWARD / "stray-byte.toml").read_bytes()


def test_an_edit_of_json_keeps_its_other_keys():
    table = {"Game": "Keltis", "info": {"seen": None}, "players": [{"hand": "rot 5, red6"}, {}]}
    Path("game.json").write_text(json.dumps(table))
    waystone.save(waystone.extend(waystone.load_record("game.json"), MOVE), "game.json")
    assert Path("game.json").read_text() == json.dumps(table | {"moves": [MOVE]}) + "\n"


def test_a_move_that_is_folded_in_leaves_the_other_keys():
    kept = ["info = { played = 2026-01-05, at = 'home' }", "red = { 2 = '+2' }", "hand = 'rot 1, rot 2'"]
    Path("game.toml").write_text(
        f"game = 'keltis'\n{kept[0]}\n[tiles]\n{kept[1]}\n[[players]]\nhand = ['red5']\n[[players]]\n{kept[2]}\n"
    )
    after = waystone.load("game.toml").play(MOVE)
    cli("apply", "game.toml", "--in-place", MOVE)
    assert waystone.load("game.toml") == after
    assert set(kept) <= set(Path("game.toml").read_text().splitlines())
