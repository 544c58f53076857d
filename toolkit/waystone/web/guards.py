"""What every request must show before the application sees it. Any site in the user's browser can send one."""

import secrets
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from waystone.support.files.reading import MAX_FILE_BYTES

MAX_REQUEST_BYTES = MAX_FILE_BYTES + (1 << 16)  # the largest file, and what is asked about it
SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
REFUSAL_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width"><title>waystone</title><h1>This address does not work</h1><p>{}</p>
<p>Look in the terminal where waystone runs. Your games, variations and puzzles are all there at the new address.</p>"""


class Guard:
    """The application lies under /TOKEN/, so the page's relative addresses carry the token, and no cookie is needed."""

    def __init__(self, application: ASGIApp, token: str, names: Collection[str], port: int) -> None:
        self.application, self.token, self.names, self.port = application, token, names, port

    def _is_own_host(self, host: str) -> bool:
        """Another name means that a foreign site has pointed its own at this machine."""
        try:
            parts = urlsplit(f"//{host}")
            name, port = parts.hostname or "", parts.port or 80
        except ValueError:
            return False
        return name in self.names and port == self.port and parts.username is None

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._is_own_host(host):
            return "This is not the server's own address."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return "Requests from other sites are refused."
        given = scope["path"].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(errors="replace"), self.token.encode()):
            return "Open the whole address that “waystone serve” printed. It changes with every start."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        kept = {"Cache-Control": "max-age=86400"} if scope.get("path", "").startswith(f"/{self.token}/icons/") else {}

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SAFETY_HEADERS | kept)
            await send(message)

        if scope["type"] != "http":
            return
        if refusal := self._refusal(scope):
            is_a_visit = scope["method"] == "GET" and "text/html" in Headers(scope=scope).get("accept", "")
            answer = (
                HTMLResponse(REFUSAL_PAGE.format(refusal), 403) if is_a_visit else JSONResponse({"error": refusal}, 403)
            )
            await answer(scope, receive, send_safely)
        elif (body := await _whole_body(receive)) is None:
            await JSONResponse({"error": "The request is larger than 1 MB."}, 413)(scope, receive, send_safely)
        else:
            unread = [{"type": "http.request", "body": body}]

            async def receive_again() -> Message:
                return unread.pop() if unread else await receive()

            await self.application({**scope, "root_path": f"/{self.token}"}, receive_again, send_safely)


async def _whole_body(receive: Receive) -> bytes | None:
    """None if it is too large, whatever length it declares."""
    body = bytearray()
    while len(body) <= MAX_REQUEST_BYTES:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body"):
            break
    return bytes(body) if len(body) <= MAX_REQUEST_BYTES else None
