"""Runs jobs on all cores, with results that do not depend on their number."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from stylonet._core import progress
from stylonet._core.workers import parallel_map, single_threaded_blas

Outcome = TypeVar("Outcome")


def one_blas_thread() -> AbstractContextManager[Any]:
    """Keep BLAS to one thread, SciPy's included."""
    import scipy.linalg  # noqa: F401 (the limit reaches only libraries that are loaded)

    return single_threaded_blas()


def map_on_cores(
    function: Callable[..., Outcome], jobs: Iterable[Any], *shared: Any, task: str
) -> list[Outcome]:
    """``function(job, *shared)`` for each job, one on each core."""
    listed = list(jobs)
    with one_blas_thread():
        return list(progress.track(parallel_map(function, listed, *shared), task, len(listed)))
