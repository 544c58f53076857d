"""Running work on a Dask cluster. Everything is sent by value, so workers need no shared disk."""

import logging
import pickle
import pkgutil
import platform
import re
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any

from waystone.support.limits.threads import Mapper, in_order, on_threads
from waystone.support.messages.errors import InputError
from waystone.version import __version__

Submit = Callable[[Callable[[Any], Any], Any], "Future[Any]"]
CONNECT_SECONDS, WORKER_SECONDS = 4, 10
SILENT_SECONDS = 30  # after which a scheduler that has not closed its connection counts as dead


def _trouble(cause: str) -> InputError:
    return InputError(cause, field="scheduler")


def _refuse_other(who: str, what: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise _trouble(f"{who} has {what} version {theirs}, but this is {ours}. Install the same on all.")


def _minor_release(python: str) -> str:
    return ".".join(python.split(".")[:2])


def _check_versions(client: Any) -> None:
    """Python first, by Dask's own report, and then by a standard function: bytecode would crash another Python."""
    report, python = client.get_versions(), _minor_release(platform.python_version())
    hosts = {"the scheduler": report["scheduler"]} | {
        f"the worker {name}": it for name, it in report["workers"].items()
    }
    for who, versions in hosts.items():
        _refuse_other(who, "Python", _minor_release(versions["host"]["python"]), python)
    for worker, version in client.run(pkgutil.resolve_name, "waystone:__version__", on_error="return").items():
        _refuse_other(f"the worker {worker}", "waystone", version if isinstance(version, str) else "none", __version__)


def _checked(python: str, version: str, work: bytes) -> Any:
    """Workers may join after the start, so each piece of work checks again before it is unpacked."""
    _refuse_other("a worker", "Python", _minor_release(platform.python_version()), python)
    _refuse_other("a worker", "waystone", __version__, version)
    function, item = pickle.loads(work)
    return function(item)


class _Lifeline:
    """Submits work, and fails it when the scheduler is gone. Dask's own futures may then never finish."""

    def __init__(self, client: Any, address: str) -> None:
        self.client, self.executor = client, client.get_executor(pure=False)
        self.lost = _trouble(f"the connection to {address} is lost. Check that the scheduler still runs.")
        self.waiting: set[Future[Any]] = set()
        self.is_lost, self.closed = False, threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def _scheduler_answers(self) -> bool:
        try:
            self.client.sync(self.client.scheduler.ncores, callback_timeout=SILENT_SECONDS)
        except Exception:  # Dask raises a different type for each way of failing
            return False
        return self.client.status == "running"

    def _watch(self) -> None:
        while not self.closed.wait(0.5):
            self.is_lost = self.is_lost or not self._scheduler_answers()
            for future in list(self.waiting) if self.is_lost else ():
                with suppress(InvalidStateError):
                    future.set_exception(self.lost)

    def submit(self, function: Callable[[Any], Any], item: Any) -> "Future[Any]":
        import cloudpickle

        python, work = _minor_release(platform.python_version()), cloudpickle.dumps((function, item))
        try:
            future = self.executor.submit(_checked, python, __version__, work)
        except Exception:
            if self.client.status == "running":
                raise
            raise self.lost from None
        self.waiting.add(future)
        future.add_done_callback(self.waiting.discard)
        return future


def _greet(address: str) -> None:
    """Dask's own time-out does not cover a port that accepts a connection and then stays silent."""
    import asyncio

    import distributed

    async def greet() -> None:
        connecting = distributed.comm.connect(
            address, CONNECT_SECONDS, **distributed.Security().get_connection_args("client")
        )
        await (await asyncio.wait_for(connecting, CONNECT_SECONDS)).close()

    with ThreadPoolExecutor(1) as pool:  # a notebook's thread already has an event loop
        pool.submit(asyncio.run, greet()).result()


@contextmanager
def connected(address: str) -> Iterator[tuple[Submit, int]]:
    """A way to run function(item) on the cluster, and how many threads its workers have."""
    try:
        import distributed
    except ImportError:
        raise _trouble('it needs Dask. In a clone of waystone, run: pip install ".[cluster]"') from None
    if not re.fullmatch(r"((tcp|tls)://)?[\w.\-\[\]:]+:\d{1,5}/?", address):
        raise _trouble(f"{address!r} is not an address. Write tcp://HOST:PORT or tls://HOST:PORT.")
    for library in "distributed", "distributed.client", "tornado":  # their failures are reported below
        logging.getLogger(library).setLevel(logging.CRITICAL)
    try:
        _greet(address)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", distributed.versions.VersionMismatchWarning)  # refused below, if it matters
            client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Dask raises a different type for each transport
        raise _trouble(
            f"no scheduler answers at {address} ({str(error) or 'timed out'}). Check that it runs there."
        ) from None
    try:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise _trouble(f"{address} has no workers. Start one: dask worker {address}") from None
        _check_versions(client)
        lifeline = _Lifeline(client, address)
        try:
            yield lifeline.submit, max(1, sum(client.nthreads().values()))
        finally:
            lifeline.closed.set()
    except (CancelledError, distributed.KilledWorker, distributed.comm.CommClosedError) as error:
        cause = "its workers keep dying" if isinstance(error, distributed.KilledWorker) else "the connection is lost"
        raise _trouble(f"the cluster at {address} failed: {cause}. Check its logs.") from None
    finally:
        with suppress(Exception):  # there may be nobody left to say goodbye to
            client.close(timeout=CONNECT_SECONDS)


@contextmanager
def workforce(threads: int, scheduler: str | None) -> Iterator[tuple[Mapper, int]]:
    """A mapper on this machine's threads or on the cluster, and how many pieces it runs at once."""
    if scheduler is None:
        yield on_threads(threads), threads
        return
    with connected(scheduler) as (submit, width):

        def run(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
            return in_order(lambda item: submit(function, item), items, 3 * width)

        yield run, width
