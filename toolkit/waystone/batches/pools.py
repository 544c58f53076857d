"""Where tasks run: in worker processes on this machine, or on a cluster."""

import functools
import queue
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress

from waystone.batches.tasks import Outcome, Task
from waystone.batches.worker import GROUP_SECONDS, Done, new_worker, run_on, run_on_own_worker
from waystone.support.limits.threads import WAKE_SECONDS
from waystone.support.processes.children import process_pool
from waystone.support.processes.cluster import connected

Submit = Callable[[Sequence[Task]], "Future[Done]"]
LARGEST_GROUP = 32


@contextmanager
def local_pool(count: int) -> Iterator[tuple[Submit, int]]:
    """A way to submit a group of tasks, and how many run at once."""
    with process_pool([new_worker() for _ in range(count)]) as submit:
        yield functools.partial(submit, run_on), count


@contextmanager
def cluster_pool(address: str) -> Iterator[tuple[Submit, int]]:
    with connected(address) as (submit, width):
        yield functools.partial(submit, run_on_own_worker), width


def _next_to_end(ended: "queue.SimpleQueue[Future[Done]]") -> "Future[Done]":
    while True:
        with suppress(queue.Empty):
            return ended.get(timeout=WAKE_SECONDS)


def as_they_end(submit: Submit, tasks: Iterable[Task], window: int) -> Iterator[tuple[Task, Outcome]]:
    """Run the tasks in groups, with at most `window` groups under way.

    A group has as many tasks as should take half of GROUP_SECONDS, at the pace of the last one.
    """
    ended: queue.SimpleQueue[Future[Done]] = queue.SimpleQueue()
    running: dict[Future[Done], list[Task]] = {}
    fresh, handed_back, size = iter(tasks), deque[Task](), 1
    while True:
        group: list[Task] = []
        while len(running) < window and len(group) < size:
            if (task := handed_back.popleft() if handed_back else next(fresh, None)) is None:
                break
            if task.problem:
                yield task, {"error": task.problem}
            else:
                group.append(task)
        if group:
            future = submit(group)
            running[future] = group
            future.add_done_callback(ended.put)
            continue
        if not running:
            return
        future = _next_to_end(ended)
        group = running.pop(future)
        if type(future.exception()).__name__ != "KilledWorker":
            outcomes, seconds = future.result()
            size = 1 + min(int(len(outcomes) * GROUP_SECONDS / 2 / max(seconds, 1e-6)), LARGEST_GROUP - 1)
        else:
            cause = "the cluster's workers died each time that they ran this job."
            outcomes, size = [{"error": cause}] if len(group) == 1 else [], 1
        yield from zip(group, outcomes, strict=False)
        handed_back += group[len(outcomes) :]
