"""The command that opens the board in a browser."""

import json
import threading
from pathlib import Path
from typing import Annotated, NoReturn

from waystone.cli import console
from waystone.commands.declaring import Parameter, command
from waystone.commands.shared import Threads

USUAL_PORT = 8642


@command()
def serve(
    file: Annotated[Path | None, Parameter("A position or a saved game to open.", "[FILE]", positional=True)] = None,
    port: Annotated[int, Parameter("0 takes any free one.", "N")] = USUAL_PORT,
    host: Annotated[str, Parameter("0.0.0.0 lets a phone on your network in.", "ADDRESS")] = "127.0.0.1",
    folder: Annotated[Path | None, Parameter("Where games are saved. Default: your data folder.", "DIR")] = None,
    no_browser: Annotated[bool, Parameter("Only print the address.")] = False,
    threads: Threads = None,
    as_json: bool = False,
) -> NoReturn:
    """Set up, analyse, play and review on a board in your browser.

    Example: waystone serve
    """
    import webbrowser

    import platformdirs

    from waystone.web import server

    def announce(urls: list[str]) -> None:
        text = "The board is at " + "\n         and at ".join(urls) + "\nCtrl-C stops it."
        console.say(json.dumps({"url": urls[0], "urls": urls}) if as_json else text)
        if not no_browser:  # a browser in the terminal would keep the server from starting
            threading.Thread(target=webbrowser.open, args=urls[:1], daemon=True).start()

    folder = folder or platformdirs.user_data_path("waystone") / "games"
    server.serve(file, folder.resolve(), host, port, threads, announce)
    raise SystemExit(0)
