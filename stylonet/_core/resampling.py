"""Shuffles and resamples: their random numbers, their threads and their p-values."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import lgamma
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stylonet._core import progress
from stylonet._core.workers import parallel_map

Key = TypeVar("Key", bound=int | tuple[int, ...])
Outcome = TypeVar("Outcome")


def generator(seed: int, key: int | tuple[int, ...]) -> np.random.Generator:
    """The random numbers of one replicate, which depend on neither threads nor other replicates."""
    return np.random.default_rng([seed, *(key if isinstance(key, tuple) else [key])])


def replicates(
    measure: Callable[[Key, np.random.Generator], Outcome],
    keys: Sequence[Key],
    seed: int,
    task: str | None = None,
) -> Iterator[Outcome]:
    """Yield ``measure(key, generator)`` for each key, in order. `task` names the progress bar."""
    outcomes = parallel_map(lambda key: measure(key, generator(seed, key)), keys)
    return progress.track(outcomes, task, len(keys)) if task else outcomes


def p_values(
    observed: ArrayLike, null: ArrayLike, tolerance: ArrayLike = 1e-9
) -> NDArray[np.float64]:
    """The share of replicates, along the first axis of `null`, that reach the observed value.

    The real data count as one of them, so no p-value is 0 (Phipson and Smyth 2010). Values within
    `tolerance` are ties. NaN stays NaN.
    """
    reached = np.asarray(null) >= np.subtract(observed, tolerance)
    return np.where(np.isnan(observed), np.nan, (1 + reached.sum(axis=0)) / (1 + len(reached)))


def least_p(sizes: ArrayLike) -> float:
    """The lowest p-value that shuffling units between groups of these sizes can give.

    It is one over the number of ways to part them. With three against three, it is 0.1.
    """
    each = np.asarray(sizes).tolist()
    alike = sum(lgamma(n + 1) for n in (*each, *Counter(each).values()))
    return float(f"{np.exp(alike - lgamma(sum(each) + 1)):.9g}")


def benjamini_hochberg(p_values: Sequence[float]) -> list[float]:
    """The p-values, corrected for making several tests. NaN stays NaN."""
    p = np.array(p_values, float)
    order = np.argsort(p)[: np.isfinite(p).sum()][::-1]
    p[order] = np.minimum.accumulate(p[order] * len(order) / np.arange(len(order), 0, -1))
    return p.tolist()
