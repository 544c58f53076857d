"""The application, and the socket that it listens on."""

import errno
import ipaddress
import logging
import mimetypes
import secrets
import socket
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from typing import Any

import psutil
import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.responses import JSONResponse
from starlette.staticfiles import StaticFiles

from waystone.analysis.policies import offered
from waystone.errors import InputError, WaystoneError, in_range
from waystone.games.loading import load_record
from waystone.games.registry import GAMES
from waystone.runtime.limit import thread_count
from waystone.web import analysing, scenes
from waystone.web.guards import Guard
from waystone.web.playing import game_routes
from waystone.web.scenes import Json
from waystone.web.searches import Searches
from waystone.web.shelf import OPENED, Shelf, is_game

TOKEN_BYTES = 16
OPEN_WARNING = (
    "warning: other machines can reach this server. It speaks plain HTTP, so use it on a trusted network only: "
    "whoever sees the address can play and read your games."
)


async def _refused(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        causes = (f"{'.'.join(map(str, it['loc'][1:]))}: {it['msg']}." for it in error.errors())
        return JSONResponse({"error": " ".join(causes)}, 400)
    return JSONResponse({"error": str(error).encode(errors="replace").decode()}, 400)


def application(file: Path | None, folder: Path, searches: Searches) -> FastAPI:
    """A `file` that is a saved game is played on in its place. Any other is analysed."""
    opened: Json = {}
    if file and (record := load_record(file)):
        scenes.browser_of(record.start)
        opened = {"name": OPENED} if is_game(record) else {"position": scenes.whole_table(record)}
    shelf = Shelf(folder, file if "name" in opened else None)
    browsers = {game: browser for game in GAMES.values() if (browser := game.browser())}
    app = FastAPI(openapi_url=None, exception_handlers={WaystoneError: _refused, RequestValidationError: _refused})

    @app.get("/api/start")
    def start() -> Json:
        games = {
            game.name: {"title": game.title, "max_players": game.max_players, "policies": offered(game)}
            | {"palette": browser.palette()}
            for game, browser in browsers.items()
        }
        return {"games": games, "folder": str(folder), "opened": opened}

    routers = analysing.position_routes(), analysing.search_routes(searches), analysing.puzzle_routes(searches)
    for router in (*routers, game_routes(shelf, searches)):
        app.include_router(router, prefix="/api")
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and a browser then refuses the modules
    for game in browsers:
        files = resources.files(f"waystone.games.{game.name}").joinpath("web")
        app.mount(f"/games/{game.name}", StaticFiles(directory=str(files)))
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _listen(host: str, port: int) -> socket.socket:
    in_range("port", port, 0, 65535)
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            cause = f"{port} is in use, perhaps by another `waystone serve`. Name another, or 0 for any free one."
            raise InputError(cause, field="port") from None
        raise InputError(f"this machine cannot listen on {host}, port {port}: {error}.", field="host") from None


def names_of(host: str, address: str) -> list[str]:
    """By which a browser may reach a socket that is bound to that address. The first is the one to print."""
    bound = ipaddress.ip_address(address)
    if not bound.is_unspecified:
        return [address, host.lower(), *["localhost"] * bound.is_loopback]
    own = [it.address for found in psutil.net_if_addrs().values() for it in found if it.family == socket.AF_INET]
    own = ["::1"] if bound.version == 6 else own
    return [*sorted(own, key=lambda it: ipaddress.ip_address(it).is_loopback), "localhost"]


class _Server(uvicorn.Server):
    searches: Searches

    async def shutdown(self, sockets: Any = None) -> None:
        self.searches.stop_all()
        await super().shutdown(sockets)


def serve(
    file: Path | None, folder: Path, host: str, port: int, threads: int | None, announce: Callable[[str], None]
) -> None:
    """Until Ctrl-C. `announce` gets the address as soon as requests can be sent to it."""
    searches, token = Searches(thread_count(threads)), secrets.token_urlsafe(TOKEN_BYTES)
    app = application(file, folder, searches)
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        names = names_of(host, address)
        if not ipaddress.ip_address(address).is_loopback:
            logging.getLogger("waystone").warning(OPEN_WARNING)
        settings: dict[str, Any] = {"lifespan": "off", "ws": "none", "proxy_headers": False, "server_header": False}
        config = uvicorn.Config(
            Guard(app, token, names, port), log_level="error", timeout_graceful_shutdown=2, **settings
        )
        server = _Server(config)
        server.searches = searches
        announce(f"http://{f'[{names[0]}]' if ':' in names[0] else names[0]}:{port}/{token}/")
        server.run([listener])
