"""Running work on a Dask cluster. Everything is sent by value, so workers need no shared disk."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from waystone.core.errors import InputError
from waystone.core.version import __version__
from waystone.core.workers import Mapper, in_order, on_threads

Submit = Callable[[Callable[[Any], Any], Any], "Future[Any]"]
CONNECT_SECONDS, WORKER_SECONDS = 4, 10


class WrongVersion(InputError):
    """A worker that would give other results."""


def _version_check() -> Callable[[], str]:
    def installed() -> str:  # nested, so that it travels by value to workers that have no waystone
        try:
            return str(__import__("waystone").__version__)
        except ImportError:
            return "none"

    return installed


def _refuse_other(worker: str, theirs: str, ours: str) -> None:
    if theirs != ours:
        raise WrongVersion(
            f"--scheduler: {worker} has waystone version {theirs}, but this is {ours}. Install the same on all."
        )


def _checked(version: str, function: Callable[[Any], Any], item: Any) -> Any:
    """Workers may join after the start, so each piece of work checks again."""
    _refuse_other("a worker", _version_check()(), version)
    return function(item)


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
        raise InputError('--scheduler needs Dask. In a clone of waystone, run: pip install ".[cluster]"') from None
    if not re.fullmatch(r"((tcp|tls)://)?[\w.\-\[\]:]+:\d{1,5}/?", address):
        raise InputError(f"--scheduler: {address!r} is not an address. Write tcp://HOST:PORT or tls://HOST:PORT.")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its failures are reported below
    try:
        _greet(address)
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # Dask raises a different type for each transport
        raise InputError(
            f"--scheduler: no scheduler answers at {address} ({str(error) or 'timed out'}). Check that it runs there."
        ) from None
    try:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"--scheduler: {address} has no workers. Start one: dask worker {address}") from None
        for worker, version in client.run(_version_check(), on_error="ignore").items():
            _refuse_other(f"the worker {worker}", version, __version__)
        executor = client.get_executor(pure=False)
        yield (
            (lambda function, item: executor.submit(_checked, __version__, function, item)),
            max(1, sum(client.nthreads().values())),
        )
    except (CancelledError, distributed.KilledWorker, distributed.comm.CommClosedError) as error:
        raise InputError(
            f"--scheduler: the cluster at {address} failed ({type(error).__name__}). Check its logs."
        ) from None
    finally:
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
