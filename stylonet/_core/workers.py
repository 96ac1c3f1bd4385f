"""Runs independent jobs side by side, on this machine's threads or on a Dask cluster."""

import os
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from stylonet._core import progress
from stylonet._core.errors import InputError, StylonetError

Job = TypeVar("Job")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10


def thread_count() -> int:
    """The threads to use: ``NUMBA_NUM_THREADS``, or else every core that this process may use."""
    if (chosen := os.environ.get("NUMBA_NUM_THREADS")) is not None:
        if not chosen.strip().isdecimal() or int(chosen) < 1:
            raise InputError(
                f"NUMBA_NUM_THREADS must be a whole number of 1 or more; got {chosen!r}. "
                "Unset it to use every core."
            )
        return int(chosen)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def parallel_map(
    function: Callable[..., Result], jobs: Iterable[Job], *shared: Any, scheduler: str | None = None
) -> Generator[Result, None, None]:
    """Yield ``function(job, *shared)`` for each job, in order, working only a few jobs ahead.

    Threads gain only where `function` releases the GIL, as our kernels and BLAS do. With a
    `scheduler`, each worker receives `shared` once.
    """
    if scheduler is not None:
        yield from _map_on_cluster(function, jobs, shared, scheduler)
        return
    threads = thread_count()
    pool = ThreadPoolExecutor(threads)
    try:
        yield from _in_order((pool.submit(function, job, *shared) for job in jobs), 2 * threads)
    finally:
        pool.shutdown(cancel_futures=True)


def _in_order(futures: Iterable[Any], ahead: int) -> Iterator[Any]:
    waiting: deque[Any] = deque()
    for future in futures:
        waiting.append(future)
        if len(waiting) > ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def _map_on_cluster(
    function: Callable[..., Result], jobs: Iterable[Job], shared: tuple[Any, ...], scheduler: str
) -> Iterator[Result]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm import CommClosedError
    except ImportError:
        raise InputError(
            "--scheduler needs Dask: install stylonet with its [dask] extra."
        ) from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"No Dask scheduler answers at {scheduler}. Start one, or drop --scheduler."
        ) from None
    with client, warnings.catch_warnings():
        # Sent inside the graph, not scattered, so the scheduler can resend it if a worker dies.
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            yield from _submitted(client, function, jobs, shared)
        except (CancelledError, ClosedClientError, CommClosedError):
            raise StylonetError(f"The cluster at {scheduler} went away. Start it again.") from None
        except KilledWorker:
            raise StylonetError(
                "The cluster's workers keep dying. Give them more memory."
            ) from None


def _submitted(
    client: Any, function: Callable[..., Result], jobs: Iterable[Job], shared: tuple[Any, ...]
) -> Iterator[Result]:
    progress.say(f"Working on the cluster at {client.scheduler.address}.")
    if not client.nthreads():
        progress.say("Waiting for a worker to join it.")
    held = client.submit(_unpack, pickle.dumps(shared), pure=False)
    futures = (client.submit(_call, function, pickle.dumps(job), held, pure=False) for job in jobs)
    ahead = 4 * max(2, sum(client.nthreads().values()))
    yield from map(pickle.loads, _in_order(futures, ahead))


def _unpack(pickled: bytes) -> tuple[Any, ...]:
    return pickle.loads(pickled)


def _call(function: Callable[..., Result], job: bytes, shared: tuple[Any, ...]) -> bytes:
    # Pickled both ways, or Dask would search jobs for tasks and make arrays read-only.
    return pickle.dumps(function(pickle.loads(job), *shared))


def single_threaded_blas() -> AbstractContextManager[Any]:
    """Keep the loaded BLAS libraries to one thread, since their sums vary with the number."""
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, "blas")
