"""Where tasks run: in worker processes on this machine, or on a cluster."""

import functools
import itertools
import queue
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

from waystone.batches.tasks import Outcome, Task
from waystone.batches.worker import new_worker, run_on, run_on_own_worker
from waystone.support.limits.threads import WAKE_SECONDS
from waystone.support.processes.children import process_pool
from waystone.support.processes.cluster import connected

Submit = Callable[[Task], "Future[Outcome]"]


@contextmanager
def local_pool(count: int) -> Iterator[tuple[Submit, int]]:
    """A way to submit a task, and how many run at once."""
    with process_pool([new_worker() for _ in range(count)]) as submit:
        yield functools.partial(submit, run_on), count


@contextmanager
def cluster_pool(address: str) -> Iterator[tuple[Submit, int]]:
    with connected(address) as (submit, width):
        yield functools.partial(submit, run_on_own_worker), width


def _next_to_end(ended: "queue.SimpleQueue[Future[Outcome]]") -> "Future[Outcome]":
    while True:
        with suppress(queue.Empty):
            return ended.get(timeout=WAKE_SECONDS)


def as_they_end(submit: Submit, tasks: Iterable[Task], window: int) -> Iterator[tuple[Task, Outcome]]:
    """Run the tasks, with at most `window` of them waiting."""
    ended: queue.SimpleQueue[Future[Outcome]] = queue.SimpleQueue()
    running: dict[Future[Outcome], Task] = {}
    for task in itertools.chain(tasks, [None]):
        if task and task.problem:
            yield task, {"error": task.problem}
        elif task:
            future = submit(task)
            running[future] = task
            future.add_done_callback(ended.put)
        while len(running) > (window if task else 0):
            future = _next_to_end(ended)
            if type(future.exception()).__name__ == "KilledWorker":
                yield running.pop(future), {"error": "the cluster's workers died each time that they ran this job."}
            else:
                yield running.pop(future), future.result()
