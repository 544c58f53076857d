"""The command that opens the board in a browser."""

import json
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import Field

from waystone.support.declaring.command import Flag, Supplied, command
from waystone.support.declaring.shared import Threads, about
from waystone.support.files.reading import FilePath


@command(example="waystone serve")
def serve(
    file: Annotated[
        FilePath | None, about("A position or a saved game to open."), Flag("[FILE]", positional=True)
    ] = None,
    *,
    port: Annotated[int, Field(ge=0, le=65535, description="0 takes any free one.")] = 8642,
    host: Annotated[str, about("0.0.0.0 lets a phone on your network in."), Flag("ADDRESS")] = "127.0.0.1",
    folder: Annotated[FilePath | None, about("Where games are saved. Default: your data folder."), Flag("DIR")] = None,
    no_browser: Annotated[bool, about("Only print the address.")] = False,
    threads: Threads = None,
    as_json: Annotated[bool, Supplied()] = False,
) -> None:
    """Serve the board until Ctrl-C."""
    from waystone.web import server

    def announce(urls: list[str]) -> None:
        text = "The board is at " + "\n         and at ".join(urls) + "\nCtrl-C stops it."
        print(json.dumps({"url": urls[0], "urls": urls}) if as_json else text, flush=True)
        if not no_browser:  # a browser in the terminal would keep the server from starting
            threading.Thread(target=webbrowser.open, args=urls[:1], daemon=True).start()

    games = Path(folder or platformdirs.user_data_path("waystone") / "games").resolve()
    server.serve(Path(file) if file else None, games, host, port, threads, announce)
