"""Exact nearest neighbours, stripe by stripe, on threads or on a cluster."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core import progress
from stylonet._core.workers import parallel_map
from stylonet.numerics.distances.bounds import bounds_for
from stylonet.numerics.distances.measures import Floats
from stylonet.numerics.kernels.nearest import NOBODY, merge, search_stripe
from stylonet.numerics.kernels.pairs import fill_matrices

Indices = NDArray[np.int32]

_STRIPE_PANELS = 16
# Up to here, measuring every pair takes milliseconds, and compiling the bounds a second or two.
_FEW_CELLS, _FEW_WORD_PAIRS = 1_000_000, 100_000_000


def search(
    vectors: Floats,
    sizes: NDArray[np.int64],
    reducer: int,
    k: int,
    groups: NDArray[np.int64],
    discounts: Floats,
    scheduler: str | None = None,
) -> tuple[Indices, Floats]:
    """Each row's `k` nearest in other groups, and their distances, both (n, n_sizes, k)."""
    n_pairs = len(vectors) ** 2
    few = n_pairs * len(sizes) <= _FEW_CELLS and n_pairs * sizes[-1] <= _FEW_WORD_PAIRS
    if few and scheduler is None:
        return _among_all_pairs(vectors, sizes, reducer, k, groups, discounts)
    bounds = bounds_for(vectors, sizes, reducer, discounts)
    shared = (k, vectors, discounts, groups, sizes, reducer, *bounds)
    n_panels = len(bounds.panels)
    distances, indices = _no_neighbors(len(vectors), len(sizes), k)
    # Last stripe first: the later rows that a stripe meets then have tight limits already.
    limits = np.full(bounds.bases.shape, np.inf, np.float32)
    step = min(_STRIPE_PANELS, max(4, n_panels // 16))
    firsts = range(0, n_panels, step)[::-1]
    stripes = ((first, first + step, limits) for first in firsts)
    found = parallel_map(_search_stripe, stripes, *shared, scheduler=scheduler)
    for first, (rows, new_distances, new_indices) in zip(firsts, found, strict=True):
        merge(distances, indices, limits, rows, new_distances, new_indices)
        progress.update("Finding neighbours", (n_panels - first) ** 2, n_panels**2)
    return indices, distances


def _among_all_pairs(
    vectors: Floats,
    sizes: NDArray[np.int64],
    reducer: int,
    k: int,
    groups: NDArray[np.int64],
    discounts: Floats,
) -> tuple[Indices, Floats]:
    n_rows = len(vectors)
    stack = np.zeros((len(sizes), n_rows, n_rows))
    fill_matrices(vectors, 0, n_rows, sizes, reducer, stack)
    if discounts.any():
        stack -= discounts.T[:, :, None] + discounts.T[:, None]
    stack[:, groups[:, None] == groups] = np.inf
    distances, indices = _no_neighbors(n_rows, len(sizes), k)
    rows, layers = np.indices((n_rows, len(sizes)))
    for rank in range(k):
        nearest = stack.argmin(axis=2).T
        distances[..., rank] = least = stack[layers, rows, nearest]
        indices[..., rank] = np.where(least < np.inf, nearest, NOBODY)
        stack[layers, rows, nearest] = np.inf
    return indices, distances


def _no_neighbors(*shape: int) -> tuple[Floats, Indices]:
    return np.full(shape, np.inf), np.full(shape, NOBODY, np.int32)


def _search_stripe(
    stripe: tuple[int, int, NDArray[np.float32]], k: int, vectors: Floats, *rest: Any
) -> tuple[NDArray[np.int64], Floats, Indices]:
    first, last, limits = stripe
    distances, indices = _no_neighbors(len(vectors), limits.shape[1], k)
    search_stripe(first, last, limits.copy(), distances, indices, vectors, *rest)
    rows = np.flatnonzero((indices[:, :, 0] != NOBODY).any(axis=1))
    return rows, distances[rows], indices[rows]
