"""Bytes to text: in files, in long files that are streamed, and in pipes."""

import json

import pytest

import waystone
from helpers import AWKWARD, CASES, cli, cli_json
from waystone.support.files.decoding import decode
from waystone.support.files.reading import open_text

WARNING = "is not UTF-8, so all of the text is read as Windows-1252"


def test_a_stray_byte_is_named_and_the_file_opens_as_before():
    done = cli("show", AWKWARD / "stray-byte.toml", "--json")
    assert f"stray-byte.toml: the byte after '# caf' {WARNING}" in done.stderr
    assert "schl\\u00e3\\u00bcssel" in done.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("plain_lines", [0, 100_000])
def test_a_streamed_file_is_read_rightly_wherever_its_first_umlaut_is(encoding, plain_lines, tmp_path, caplog):
    text = "position,command\n" + "game.toml,solve\n" * plain_lines + "grün.toml,solve\n"
    (tmp_path / "jobs.csv").write_bytes(text.encode(encoding))
    with open_text(tmp_path / "jobs.csv") as file:
        assert file.read() == text
    assert (WARNING in caplog.text) == (encoding == "cp1252")


def test_results_that_were_cut_off_within_a_letter_stay_utf_8(tmp_path):
    jobs = [{"command": "stats keltis", "note": "grün"}] * 2
    results = tmp_path / "results.csv"
    waystone.batch(jobs, results, workers=1, seed=1)
    whole = results.read_bytes()
    results.write_bytes(whole[: whole.rindex("ü".encode()) + 1])
    assert waystone.batch(jobs, results, workers=1).done == 1
    assert results.read_bytes() == whole


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_short_piped_line(encoding, tmp_path):
    game = tmp_path / "game.toml"
    game.write_text('game = "keltis"\n[[players]]\n[[players]]\nhand = ["red1"]\n[info]\nseat = 2\n')
    line = "grün5\n".encode(encoding).decode("utf-8", "surrogateescape")
    assert cli_json("follow", game, "--samples", "2", stdin=line)["moves"] == 1


@pytest.mark.parametrize("line", ["# Einsatz 5€", "# 位置", "# café", "# Ω ≈ 3 µ", "# 🎲"])
def test_valid_utf_8_is_read_as_that(line):
    for path in sorted(CASES.rglob("*.toml"))[::5]:
        text = f"{line}\n{path.read_text()}"
        assert decode(text.encode(), "file") == (text, [])


@pytest.mark.parametrize("text", ["y7", "r1\n", "x r2", "位置", "a\x1b[31m", "a = 1\x1a", ""])
def test_a_short_text_is_not_taken_for_anything_else(text):
    assert decode(text.encode(), "file") == (text, [])


def test_a_jobs_file_keeps_its_chinese(tmp_path):
    (tmp_path / "jobs.csv").write_text("command,note\nstats keltis,位置\n", "utf-8")
    waystone.batch(tmp_path / "jobs.csv", tmp_path / "results.jsonl", workers=1)
    assert json.loads((tmp_path / "results.jsonl").read_text())["note"] == "位置"


def test_results_with_a_stray_byte_keep_their_bytes(tmp_path):
    jobs, results = [{"command": "score", "position": AWKWARD / "kel.toml"}] * 2, tmp_path / "results.csv"
    waystone.batch(jobs[:1], results, workers=1)
    header, row = results.read_bytes().splitlines()
    noted = b"%s,note\n%s,J\xc3\xbcrgen caf\xe9\n" % (header, row)
    results.write_bytes(noted)
    assert waystone.batch(jobs, results, workers=1).done == 1
    assert results.read_bytes().startswith(noted)
