"""The server's socket, its files and its list of games."""

import mimetypes
import shutil
import socket
from types import SimpleNamespace

import psutil
import pytest
from serving import IS_WINDOWS, served

import waystone
from helpers import AWKWARD, played_game
from waystone.web import server as web_server
from waystone.web.searches import Searches


def test_a_file_with_a_date_opens(server):
    answer = server.ask("open", (AWKWARD / "dated.toml").read_bytes())
    assert answer["position"]["info"] == {"played": "2026-12-27"} and answer["notes"] == []


def test_a_file_that_is_not_unicode_opens_with_a_note(server):
    assert "Windows-1252" in server.ask("open", (AWKWARD / "stray-byte.toml").read_bytes())["notes"][0]


def test_every_game_is_listed_and_the_damaged_ones_are_named(tmp_path):
    for number in range(35):
        record = waystone.Record(waystone.new("keltis", seed=number)).with_notes(info={"seat": 1})
        (tmp_path / f"game-{number}.toml").write_text(record.to_toml())
    for number in range(35):
        (tmp_path / f"deck-{number}.toml").write_text('cards = ["NE:a+b"]')
    (tmp_path / "torn.toml").write_text('game = "kel')
    (tmp_path / "illegal.toml").write_text('moves = ["play red11"]\n' + record.to_toml())
    with served(tmp_path) as server:
        folder = server.ask("files")
    assert {entry["name"] for entry in folder["files"]} == {f"game-{number}" for number in range(35)}
    damaged = folder["damaged"]
    assert set(damaged) == {"torn", "illegal"} and "torn.toml, line 1" in damaged["torn"]


def test_a_move_for_a_game_that_was_changed_to_the_same_length_is_refused(server):
    path = f"games/{server.ask('games', {'game': 'keltis'})['name']}"
    first, second = sorted(set(server.ask(path.replace("games", "files"))["position"]["players"][0]["hand"]))[:2]
    stale = server.ask(f"{path}/move", {"after": 0, "text": f"x {first}"})
    server.ask(f"{path}/undo", {"after": 1})
    server.ask(f"{path}/move", {"after": 0, "text": f"x {second}"})
    assert "has gone on" in server.ask(f"{path}/undo", {"after": 1, "version": stale["version"]}, 400)["error"]


def test_a_connection_sends_at_once():
    with web_server._listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _address = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize(
    ("bound", "printed"),
    [("0.0.0.0", ["192.0.2.7", "127.0.0.1"]), ("::", ["192.0.2.7", "2001:db8::7", "127.0.0.1", "::1"])],
)
def test_an_open_server_prints_the_adapters_that_are_up(bound, printed, monkeypatch):
    adapters = {
        "lo": ["127.0.0.1", "::1"],
        "unplugged": ["192.0.2.99"],
        "wifi": ["fe80::7%wifi", "2001:db8::7", "169.254.0.7", "192.0.2.7"],
    }

    def entry(address):
        return SimpleNamespace(address=address, family=socket.AF_INET6 if ":" in address else socket.AF_INET)

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: list(map(entry, own)) for name, own in adapters.items()})
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {it: SimpleNamespace(isup=it != "unplugged") for it in adapters}
    )
    assert web_server.addresses_of(bound) == printed
    assert {*printed, "192.0.2.99"} < set(web_server.names_of(bound, bound))


def test_the_systems_media_types_do_not_count(tmp_path):
    for suffix in ".css", ".svg", ".html", ".js":
        mimetypes.add_type("text/plain", suffix)
    web_server.application(None, tmp_path, Searches(1))
    guessed = [mimetypes.guess_type(f"page.{suffix}")[0] for suffix in ("css", "svg", "html", "js")]
    assert guessed == ["text/css", "image/svg+xml", "text/html", "text/javascript"]


def test_a_review_of_a_game_that_goes_on_is_saved_and_gives_no_card_away(tmp_path):
    whole = played_game("labyrinth", 1)
    info = {"seat": 1, "against": "expert", "seed": 987654}
    waystone.save(waystone.Record(whole.start, whole.moves[:4]).with_notes(info=info), tmp_path / "game.toml")
    with served(tmp_path) as server:
        stopped = server.ask("files/game/review", {"seconds": 0.05})["result"]
        assert stopped["unfinished"] and server.ask("files/game/review", {"seconds": 60})["result"] == stopped
        finished = server.ask("files/game/review", {"seconds": 60, "finishes": True})["result"]
        assert not finished["unfinished"] and [it["player"] for it in finished["judged"]] == [1, 1]
        assert [it["name"] for it in server.ask("careers")["careers"]] == ["You"]
        shown = server.ask("files/game")["position"]
    assert not shown["draw_pile"] and shown["players"][1]["hand"] == ["?", "?"] and "987654" not in str(shown)
    assert waystone.load(tmp_path / "game.toml").is_open


def test_a_correction_that_a_later_move_does_not_fit_changes_nothing(server):
    start = waystone.new("keltis", seed=3).view()
    path = "games/" + server.ask("games", {"game": "keltis", "position": start.to_json()})["name"]
    first = f"discard {start.players[0].hand[0]} draw pile got blue7"
    for after, text in enumerate([first, "discard green10 draw pile", "discard blue7 draw green"]):
        server.ask(f"{path}/move", {"after": after, "text": text})
    before, change = server.ask(path), {"after": 3, "number": 2, "text": "play green10 draw pile"}
    assert "Nothing was changed, since move 3" in server.ask(f"{path}/move", change, 400)["error"]
    assert server.ask(path) == before


def test_a_kept_deck_is_not_replaced_by_less_of_it(tmp_path):
    for name in "whole", "part":
        shutil.copy(AWKWARD / f"table-{name}.toml", tmp_path / f"{name}.toml")
    with served(tmp_path) as server:
        for _ in range(2):
            kept = server.ask("games/whole/keep-equipment", {})["equipment"]
        server.ask("files/whole/bin", {})
        answer = server.ask("games/part/keep-equipment", {})
    assert answer["equipment"] == kept and len(kept["labyrinth"]["cards"]) == 50 and "stays" in answer["findings"][-1]


def test_a_file_that_is_opened_gives_no_hidden_card_away(server):
    opened = server.ask("open", (AWKWARD / "sunday.toml").read_bytes())["position"]
    assert not opened["draw_pile"] and set(opened["players"][1]["hand"]) == {"?"} and "seed" not in opened["info"]


def test_a_request_has_the_checks_of_its_command(server):
    position = waystone.new("keltis", seed=1).view().to_json()
    assert server.ask("solve", {"position": position, "turns": 0}, 400)["error"].startswith("turns: 0 is out of range")
    refusal = server.ask("solve", {"position": position, "average": True, "where": ["discards == 0"]})["error"]
    assert refusal.startswith("where: this does not go with `average`")
    for name, value in ("picture", "a.png"), ("engine", "cpsat"), ("threads", 9), ("progress", 1):
        assert "the page cannot give this" in server.ask("solve", {"position": position, name: value}, 400)["error"]
    assert (
        "the page cannot give this"
        in server.ask("advise", {"position": position, "opponents": "py:a.py"}, 400)["error"]
    )


def test_kept_work_may_hold_anything_and_needs_its_revision(server):
    text = '"\ud800' + "[" * 100_000
    assert server.ask("work/odd", {"revision": 0, "text": text, "kind": "analysis", "title": "\ud800"}) == {
        "revision": 1
    }
    assert server.ask("work/odd", {"revision": 0, "text": "stale"})["text"] == server.ask("work/odd")["text"] == text
    assert "\ud800" in [it["title"] for it in server.ask("work")]


@pytest.mark.skipif(IS_WINDOWS, reason="Wine cannot make such a file")
def test_a_file_name_that_is_not_unicode_leaves_the_list_whole(tmp_path):
    for name in "fine", "caf\udce9":
        (tmp_path / f"{name}.toml").write_text(waystone.new("keltis", seed=1).to_toml())
    with served(tmp_path) as server:
        assert "fine" in [it["name"] for it in server.ask("files")["files"]]
        name = server.ask("files/fine/rename", {"name": "Anna\N{RIGHT SINGLE QUOTATION MARK}s"})["name"]
        assert (tmp_path / f"{name}.toml").exists()


def test_a_review_goes_on_with_its_game_and_the_record_follows_a_rename(tmp_path):
    whole = played_game("labyrinth", 1)
    waystone.save(waystone.Record(whole.start, whole.moves[:2]), tmp_path / "game.toml")
    with served(tmp_path) as server:
        server.ask("files/game/review", {"seconds": 60})
        waystone.save(
            waystone.extend(waystone.load_record(tmp_path / "game.toml"), whole.moves[2]), tmp_path / "game.toml"
        )
        found = server.ask("files/game/review", {"seconds": 60})["result"]
        assert not found["unfinished"] and [it["number"] for it in found["judged"]] == [1, 2, 3]
        assert server.ask("careers")["careers"]
        server.ask("files/game/bin", {})
        assert not server.ask("careers")["careers"]
