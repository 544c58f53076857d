"""Nothing of the user's is lost when waystone writes, and whatever it writes reads back."""

import errno
import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest

import waystone
from helpers import AWKWARD, FIXTURES, WAYSTONE, cli, cli_process, wait_for
from waystone.support.files import backups, locks, output

GAME = (AWKWARD / "kel.toml").read_text()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["game.toml", "./link.csv", "hard.csv"])
def test_an_output_that_is_also_an_input_is_refused(name):
    Path("game.toml").write_text(GAME)
    Path("link.csv").symlink_to("game.toml")
    Path("hard.csv").hardlink_to("game.toml")
    with pytest.raises(waystone.InputError, match="also reads"):
        waystone.simulate("keltis", 2, start=waystone.load("game.toml"), per_game=name)
    assert Path("game.toml").read_text() == GAME


@pytest.mark.parametrize(
    "command",
    [
        "simulate keltis --from game-1.toml --per-move game-1.toml",
        "new labyrinth --deck deck.toml --output deck.toml",
    ],
)
def test_no_command_replaces_what_it_reads(command):
    Path("game-1.toml").write_text(GAME)
    shutil.copy(FIXTURES / "decks/open.toml", "deck.toml")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert "also reads" in cli(*command.split(), status=2).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_game_in_progress_is_backed_up_and_the_same_deal_is_not():
    cli("new", "keltis", "--seed", 2, "--output", "game.toml")
    assert cli("new", "keltis", "--seed", 2, "--output", "game.toml").stderr == ""
    cli("apply", "game.toml", waystone.load("game.toml").legal_moves()[0], "--record", "--in-place")
    assert os.listdir() == ["game.toml"]
    in_progress = Path("game.toml").read_text()
    Path("game.toml.bak").write_text("an older backup")
    assert "game.toml.2.bak" in cli("new", "keltis", "--seed", 3, "--output", "game.toml").stderr
    assert (Path("game.toml.bak").read_text(), Path("game.toml.2.bak").read_text()) == ("an older backup", in_progress)
    assert waystone.load("game.toml") == waystone.new("keltis", seed=3)


def test_work_is_backed_up_even_if_waystone_wrote_it():
    deals = [waystone.new("keltis", seed=seed) for seed in range(3)]
    for deal in deals:
        waystone.save(deal, "game.toml")
    assert list(map(waystone.load, ["game.toml.bak", "game.toml.2.bak", "game.toml"])) == deals
    waystone.simulate("keltis", 1, per_game="game.toml")
    assert waystone.load("game.toml.3.bak") == deals[2]


def test_a_record_that_only_grows_needs_no_backup():
    record = waystone.Record(waystone.new("keltis", seed=1))
    for _ in range(3):
        record = waystone.extend(record, record.at().legal_moves()[0])
        waystone.save(record, "game.toml")
    assert (os.listdir(), waystone.load_record("game.toml")) == (["game.toml"], record)
    waystone.save(waystone.Record(record.start, record.moves[:1]), "game.toml")
    assert waystone.load_record("game.toml.bak") == record


def test_part_of_a_deck_does_not_cost_the_whole_one():
    assert waystone.write_equipment(AWKWARD / "table-whole.toml", "deck.toml").complete
    whole = Path("deck.toml").read_text()
    assert "kept as deck.toml.bak" in cli("deck", AWKWARD / "table-part.toml", "--output", "deck.toml").stderr
    assert Path("deck.toml.bak").read_text() == whole


def test_a_report_backs_up_the_users_page_and_edits_but_not_its_own_files(caplog):
    Path("index.html").write_text("my page")
    waystone.write_report(waystone.simulate("keltis", 20, seed=1), ".")
    assert "index.html.bak" in caplog.text
    Path("scores.csv").write_text("my numbers")
    waystone.write_report(waystone.simulate("keltis", 20, seed=2), ".")
    kept = {path.name: path.read_text() for path in Path().glob("*.bak")}
    assert kept == {"index.html.bak": "my page", "scores.csv.bak": "my numbers"}


def test_a_damaged_ledger_costs_one_backup(tmp_path_factory, monkeypatch):
    cache = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(backups, "cache_folder", lambda: cache)
    output.write_text("out.txt", "first", output.Writing.REMAKE)
    (cache / "outputs.sqlite").write_bytes(b"damaged" * 500)
    for text in "second", "third":
        output.write_text("out.txt", text, output.Writing.REMAKE)
    assert sorted(os.listdir()) == ["out.txt", "out.txt.bak"]


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("game.toml", lambda: waystone.save(waystone.load("game.toml"), "game.toml")),
        ("games.csv", lambda: waystone.simulate("keltis", 10**12, per_game="games.csv")),
        ("index.html", lambda: waystone.write_report(waystone.stats("keltis"), ".")),
    ],
)
def test_a_read_only_file_is_respected(name, write):
    Path(name).write_text(GAME)
    Path(name).chmod(0o444)
    with pytest.raises(waystone.InputError, match=f"{name}: this file is read-only"):
        write()
    assert (os.listdir(), Path(name).read_text()) == ([name], GAME)


def test_a_take_past_a_thousand_cards_reads_back():
    shutil.copy(AWKWARD / "won1000.json", "game.json")
    cli("apply", "game.json", "--in-place", "NS:a+c at 0,2 take 1,1")
    assert waystone.load("game.json").scores() == (1001, 0)
    assert waystone.load(FIXTURES / "stored/a26fd06/won.written").scores() == (1001, 0)


@pytest.mark.parametrize("change", [{"gone": ["N"] * 200}, {"players": [{"hand": ["NS:a+c"], "won": 1500}]}])
@pytest.mark.parametrize("options", [["--in-place"], []])
def test_a_result_beyond_the_limits_is_not_written(change, options):
    waystone.save(waystone.load(waystone.load(AWKWARD / "won1000.json").to_json() | change), "game.json")
    before = Path("game.json").read_text()
    done = cli("apply", "game.json", "NS:a+c at 0,2 take 1,1", *options, status=2)
    assert "could not be read again" in done.stderr
    assert (done.stdout, Path("game.json").read_text()) == ("", before)


def test_sigterm_leaves_no_draft():
    words = ["simulate", "keltis", "--games", str(10**9), "--per-game", "games.csv", "--records", "records"]
    with subprocess.Popen([*WAYSTONE, *words]) as run:
        wait_for(lambda: list(Path().glob(".records*/*.toml")))
        run.terminate()
    assert (run.returncode, os.listdir()) == (-signal.SIGTERM, [])


def test_a_deck_on_another_drive_is_named_in_full(monkeypatch):
    def no_way(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    position = waystone.new("labyrinth", deck=FIXTURES / "decks/open.toml")
    monkeypatch.setattr(os.path, "relpath", no_way)
    waystone.save(position, "game.toml")
    assert waystone.load("game.toml") == position


def test_the_drafts_of_a_killed_run_go_with_the_next_writer():
    words = ["simulate", "keltis", "--games", str(10**9), "--per-game", "games.csv", "--records", "records"]
    with subprocess.Popen([*WAYSTONE, *words]) as run:
        wait_for(lambda: list(Path().glob(".records*/*.toml")))
        cli("new", "keltis", "--output", "one.toml")
        assert len(list(Path().glob(".*.part"))) == 2
        run.kill()
    Path(".recent.csv.0123abcd.part").touch()
    Path(".forsaken.csv.0123abcd.part").touch()
    os.utime(".forsaken.csv.0123abcd.part", (0, 0))
    cli_process("new", "keltis", "--output", "two.toml")
    assert sorted(os.listdir()) == [".recent.csv.0123abcd.part", "one.toml", "two.toml"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("games", [1, 300])
@pytest.mark.parametrize(("full", "other"), [("per_game", "per_move"), ("per_move", "per_game")])
def test_a_full_disk_is_blamed_on_its_own_file(full, other, games):
    with pytest.raises(waystone.InputError, match=r"^/dev/full: it cannot be written: No space"):
        waystone.simulate("keltis", games, records="records", **{full: "/dev/full", other: "other.csv"})
    assert os.listdir() == []


def test_a_drive_without_locks_will_do(monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    waystone.save(waystone.new("keltis"), "game.toml")
    assert waystone.batch("game.toml", "results.csv", command="check", workers=1).done == 1
    with locks.locked(Path(".results.csv.lock")), pytest.raises(waystone.InputError, match="another run"):
        waystone.batch("game.toml", "results.csv", command="check", workers=1)
    ended = subprocess.Popen(["true"])
    ended.wait()
    Path(".results.csv.lock.pid").write_text(f"{ended.pid}\n{socket.gethostname()}\n")
    assert waystone.batch("game.toml", "results.csv", command="check", workers=1).skipped == 1


def test_a_control_character_reaches_no_page_and_no_table():
    name = "a\x1b[2J\x9bb"
    record = waystone.load_record(AWKWARD / "copies/monday.toml").with_notes(names=(name, ""))
    careers = waystone.review_games([record], samples=4)
    waystone.write_report(careers, ".", formats=["svg"])
    waystone.batch([{"command": "show", "position": record.to_json(), name: name}], "results.csv", workers=1)
    texts = [careers._repr_html_(), *(path.read_text() for path in Path().glob("[!.]*"))]
    assert not [text for text in texts if "\x1b" in text or "\x9b" in text]
    assert r"a\x1b[2J" in Path("index.html").read_text() and r"a\x1b[2J" in Path("trend.csv").read_text()
