"""One job in Firefox and one in WebKitGTK, by their own drivers: Playwright drives only its own builds of them."""

import json
import os
import shutil
import socket
import subprocess
import urllib.request
from contextlib import contextmanager, suppress

import psutil
import pytest

import waystone
from helpers import wait_for

PRESS = """
const found = [...document.querySelectorAll(arguments[0])].find(
  (it) => !it.disabled && (it.getAttribute("aria-label") ?? it.textContent).startsWith(arguments[1]));
if (!found || document.querySelector("[aria-busy=true]")) return false;
const {left, top, width, height} = found.getBoundingClientRect();
if (!found.contains(document.elementFromPoint(left + width / 2, top + height / 2))) return false;
found.dispatchEvent(new MouseEvent("click", {bubbles: true}));
return true;
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, port, home):
    if not shutil.which(command[0]) and not os.environ.get("CI"):
        pytest.skip(f"needs {command[0]}")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | {"HOME": str(home)}, **quiet) as process:
        try:
            wait_for(lambda: is_listening(port))
            yield
        finally:
            for own in [*psutil.Process(process.pid).children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    own.kill()


@contextmanager
def firefox(home):
    """Marionette's messages are JSON, each after its length and a colon."""
    port = free_port()
    (home / "user.js").write_text(f'user_pref("marionette.port", {port});')
    with (
        running(["firefox-esr", "--headless", "--marionette", "--profile", home], port, home),
        socket.create_connection(("127.0.0.1", port), timeout=120) as connection,
        connection.makefile("rb") as answers,
    ):

        def answer():
            return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1), b":")))))

        def send(command, **values):
            text = json.dumps([0, 1, f"WebDriver:{command}", values])
            connection.sendall(f"{len(text)}:{text}".encode())
            *_, error, result = answer()
            assert not error
            return result.get("value")

        answer()
        send("NewSession")
        yield (
            lambda url: send("Navigate", url=url),
            lambda script, *args: send("ExecuteScript", script=script, args=args),
        )


@contextmanager
def webkit(home):
    port = free_port()

    def send(path, **values):
        with urllib.request.urlopen(
            f"http://127.0.0.1:{port}/session{path}", json.dumps(values).encode(), 120
        ) as reply:
            return json.load(reply)["value"]

    with running(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], port, home):
        session = send("", capabilities={})["sessionId"]
        yield (
            lambda url: send(f"/{session}/url", url=url),
            lambda script, *args: send(f"/{session}/execute/sync", script=script, args=args),
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("driver", "game", "move"),
    [
        (firefox, "keltis", [(".own button", "Card"), (".question button", "Discard")]),
        (webkit, "labyrinth", [(".own button", "Card"), (".maze [data-drop]", "Cell"), (".question button", "Lay it")]),
    ],
)
def test_a_turn_against_the_engine_and_its_analysis(server, tmp_path, driver, game, move):
    start = waystone.new(game, seed=3).to_json()
    name = server.ask("games", {"game": game, "position": start, "against": "greedy"})["name"]
    with driver(tmp_path) as (visit, run):

        def count(selector):
            return run("return document.querySelectorAll(arguments[0]).length", selector)

        visit(f"{server.url}#play/{name}")
        for press in move:
            wait_for(lambda press=press: run(PRESS, *press))
        wait_for(lambda: count(".log li") == 2)
        visit(f"{server.url}#analyse/file/{name}")
        wait_for(lambda: run(PRESS, "button", "Advice"))
        wait_for(lambda: count(".advice li") > 0)
        assert (count(".move"), count("#alert p")) == (2, 0)
