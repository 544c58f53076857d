"""Work that takes a while, within the server's limits. Its answer is a stream of JSON lines."""

import asyncio
import json
import secrets
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

from starlette.responses import StreamingResponse

from waystone.support.limits.limit import Limit
from waystone.support.messages.errors import WaystoneError
from waystone.support.messages.language import _
from waystone.support.messages.remedies import ON_THE_PAGE, message_of

MOST_SECONDS, MEMORY, AT_ONCE = 60, 256 << 20, 2
BEAT_SECONDS = 0.1
PATIENCE = 1.5  # seconds to wait for a slot, in which a search that was just cancelled ends
Work = Callable[[Limit, Callable[[str], None]], Any]  # from its limit and a place for progress, to JSON


def _line(**message: Any) -> str:
    return json.dumps(message) + "\n"


class Searches:
    def __init__(self, threads: int | None) -> None:
        self.threads, self.pool, self.slots = threads, ThreadPoolExecutor(AT_ONCE), threading.Semaphore(AT_ONCE)
        self.running: dict[str, Limit] = {}

    def stop(self, name: str) -> None:
        """It still gives its best answer."""
        if limit := self.running.get(name):
            limit.cancel()

    def stop_all(self) -> None:
        for name in list(self.running):
            self.stop(name)

    def _free_slot(self, name: str) -> None:
        del self.running[name]
        self.slots.release()

    async def _has_slot(self) -> bool:
        for _beat in range(round(PATIENCE / BEAT_SECONDS)):
            if self.slots.acquire(blocking=False):
                return True
            await asyncio.sleep(BEAT_SECONDS)
        return False

    async def _lines(self, work: Work, seconds: float) -> AsyncIterator[str]:
        if not await self._has_slot():
            yield _line(error=_("{count} searches are running already. Stop one, or wait.", count=AT_ONCE))
            return
        name, limit, progress = secrets.token_hex(8), Limit(min(seconds, MOST_SECONDS), self.threads, MEMORY), [""]
        self.running[name] = limit
        future = self.pool.submit(copy_context().run, work, limit, progress.append)
        future.add_done_callback(lambda _future: self._free_slot(name))
        answer = asyncio.wrap_future(future)
        try:
            while not answer.done():
                yield _line(search=name, progress=progress[-1])
                await asyncio.wait([answer], timeout=BEAT_SECONDS)
            yield _line(result=answer.result())
        except WaystoneError as error:
            yield _line(error=message_of(error, ON_THE_PAGE))
        finally:
            limit.cancel()  # the stream also ends when its tab is closed

    def stream(self, work: Work, seconds: float) -> StreamingResponse:
        """Lines with the `search`'s name and its `progress`, and then one with the `result` or an `error`."""
        return StreamingResponse(self._lines(work, seconds), media_type="application/x-ndjson")
