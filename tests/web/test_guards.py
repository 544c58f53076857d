"""What the server refuses, and what it keeps to itself."""

import json
import re
import socket
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from serving import served

import waystone
from helpers import GAMES, cli, reshuffled, wait_for
from waystone.web import server as web_server
from waystone.web.guards import MAX_REQUEST_BYTES
from waystone.web.server import names_of

ENDLESS = {"position": waystone.new("labyrinth", seed=1).to_json(), "seconds": 60}


@pytest.mark.parametrize("path", ["", "app.js", "games/keltis/board.js", "api/start", "api/files"])
def test_every_request_needs_the_token_and_the_servers_own_name(server, path):
    port = server.parts.port
    assert server.parts.hostname == "127.0.0.1" and len(server.parts.path) > 20
    assert server.send(path).status == server.send(path, Host=f"localhost:{port}").status == 200
    assert server.send(path, Origin=f"http://127.0.0.1:{port}").status == 200
    for without_it in f"/{path}", f"/wrong/{path}", f"{server.parts.path[:-2]}/{path}", f"/%C3%A9/{path}":
        assert server.send(without_it).status == 403
    for host in f"site.example:{port}", "127.0.0.1", f"site.example@127.0.0.1:{port}", "[", "":
        assert server.send(path, Host=host).status == 403
    for origin in "http://site.example", "null", f"http://127.0.0.1:{port + 1}":
        assert server.send(path, Origin=origin).status == 403


def test_the_policy_allows_only_the_servers_own_files(server):
    policy = server.send("").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy


@pytest.mark.parametrize("key", ["deck", "Deck", " deck "])
def test_a_position_cannot_name_a_file(server, key, tmp_path):
    secret = tmp_path / "deck.toml"
    secret.write_text('cards = ["NE:secret"]')
    position = {"game": "labyrinth", "maze": "NE:owl", key: str(secret), "players": [{}, {}]}
    answers = [
        server.ask("check", {"position": position}),
        server.ask("scene", {"position": position}, 400),
        server.ask("solve", {"position": position}),
        server.ask("open", json.dumps(position)),
        server.ask("games", {"game": "labyrinth", "position": position}, 400),
    ]
    assert all("may not name a file" in str(answer) and "secret" not in str(answer) for answer in answers)


def test_nor_can_a_policy_a_game_or_an_address(server, tmp_path):
    assert "not known" in server.ask("games", {"game": "keltis", "against": f"expert:{tmp_path}/a.json"}, 400)["error"]
    outside = server.folder.parent / "outside.toml"
    outside.write_text(waystone.new("keltis").to_toml())
    for path in "api/games/..%2Foutside", "api/games/..%5Coutside", "../server.py", "%2e%2e/server.py":
        assert server.send(path).status in (400, 404)
    position = waystone.new("keltis").to_json() | {"info": {"seat": 1, "against": "expert:a.json"}}
    name = server.ask("games", {"game": "keltis", "position": position})["name"]
    assert server.ask(f"games/{name}")["opponents"] == []


def test_sizes_and_times_are_capped(server):
    assert server.send("api/open", b" " * (MAX_REQUEST_BYTES + 1)).status == 413
    assert server.send("api/open", iter([b" " * (MAX_REQUEST_BYTES + 1)])).status == 413  # with no declared length
    assert "seconds" in server.ask("endgame", ENDLESS | {"seconds": 61}, 400)["error"]
    assert server.send("api/scene", "[" * 100_000, **{"Content-Type": "application/json"}).status == 400
    assert server.ask("open", b"\x00\x01\x02\xff")["problems"]


def test_searches_are_few_and_end_when_stopped_or_abandoned(server):
    (abandoned, first), (_, second) = (server.open("api/endgame", ENDLESS) for _ in range(2))
    name = json.loads(second.readline())["search"]
    assert first.readline() and "running already" in server.ask("endgame", ENDLESS)["error"]
    first.close()
    abandoned.close()
    wait_for(lambda: "result" in server.ask("endgame", ENDLESS | {"seconds": 0.01}))
    assert "progress" in json.loads(second.readline())  # so that was not its time limit, which both have
    server.ask(f"stop/{name}", {})
    assert "not proven" in json.loads(second.read().splitlines()[-1])["result"]["findings"][0]


@pytest.mark.parametrize("game", GAMES)
def test_no_answer_about_a_game_depends_on_its_hidden_cards(server, game):
    start, answers = waystone.new(game, 3, seed=2), []
    other = reshuffled(start)
    other = waystone.load(
        other.to_json() | {"players": [start.to_json()["players"][0], *other.to_json()["players"][1:]]}
    )
    for deal in start, other:
        name = server.ask("games", {"game": game, "against": "expert", "position": deal.to_json()})["name"]
        own, hidden = ({"after": 0, "text": str(start.players[seat].hand[0])} for seat in (0, 1))
        asked = [server.ask(f"{path}/{name}") for path in ("games", "files")]
        asked += [server.ask(f"games/{name}/choices", own), server.ask(f"games/{name}/choices", hidden, 400)]
        answers.append(re.sub(rf'{game}-\d+|"(id|identity|played)": "[^"]+"', "", json.dumps(asked)))
    assert answers[0] == answers[1]
    moved = server.ask(f"games/{name}/move", {"after": 0, "text": asked[2][0]["text"]})
    replied = server.ask(f"games/{name}/reply", {"after": 1})
    review = server.ask(f"files/{name}/review", {"seconds": 0.2})["result"]
    for scene in moved["scene"], replied["scene"], *(step["scene"] for step in review["steps"]):
        assert not scene["table"]["draw_pile"]
        assert {card for player in scene["table"]["players"][1:] for card in player["hand"]} == {"?"}
    assert "another tab" in server.ask(f"games/{name}/undo", {"after": 0}, 400)["error"]


def test_a_restart_loses_no_game_and_a_file_is_opened_whole(tmp_path):
    with served(tmp_path / "games") as first:
        name = first.ask("games", {"game": "keltis", "against": "greedy", "seat": 2})["name"]
        before = first.ask(f"games/{name}/reply", {"after": 0})
    assert len(waystone.load_record(tmp_path / "games" / f"{name}.toml").moves) == 1
    (tmp_path / "deck.toml").write_text('cards = ["NE:owl", "SW:owl", "NS:key"]')
    (tmp_path / "maze.toml").write_text('game = "labyrinth"\nmaze = "NE:owl"\ndeck = "deck.toml"\n[[players]]')
    with served(tmp_path / "games", tmp_path / "maze.toml") as second:
        assert second.url != first.url and second.ask(f"games/{name}") == before
        assert "NS:key" in second.ask("scene", second.ask("start")["opened"])["file"]


def test_a_busy_port_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        error = cli("serve", "--port", taken.getsockname()[1], "--no-browser", status=2).stderr
    assert "--port" in error and "is in use" in error


def test_only_an_open_server_answers_to_other_addresses():
    assert set(names_of("127.0.0.1", "127.0.0.1")) == {"127.0.0.1", "localhost"}
    assert set(names_of("table.example", "192.0.2.7")) == {"192.0.2.7", "table.example"}
    assert {"127.0.0.1", "localhost"} <= set(names_of("0.0.0.0", "0.0.0.0"))


@pytest.mark.parametrize(("address", "warns"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_opening_it_to_the_network_comes_with_a_warning(address, warns, tmp_path, monkeypatch, caplog):
    """With a stand-in for the socket, so that nothing is really opened."""
    listener = SimpleNamespace(getsockname=lambda: (address, 80))
    monkeypatch.setattr(web_server, "_listen", lambda host, port: nullcontext(listener))
    with pytest.raises(SystemExit, match="http://"):
        web_server.serve(None, tmp_path, address, 80, 1, sys.exit)
    assert ("trusted network only" in caplog.text) == warns
