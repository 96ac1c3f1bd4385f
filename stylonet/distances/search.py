"""Exact nearest neighbours, stripe by stripe, on threads or on a cluster."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet import progress
from stylonet._kernels.lanes import WIDTH
from stylonet._kernels.nearest import NOBODY, merge, search_stripe
from stylonet._kernels.pairs import COSINE, L1, MINMAX, SQUARED_L2
from stylonet.workers import parallel_map

Floats = NDArray[np.float64]
Indices = NDArray[np.int32]

_STRIPE_PANELS = 16
_ROWS_AT_A_TIME = 1024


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
    norms, scales = _bound_terms(vectors, sizes, reducer)
    panels = _in_panels(vectors[:, : sizes[-1]])
    bases = _in_panels(norms - discounts - 1e-6 * np.abs(discounts))
    shared = (k, vectors, panels, bases, _in_panels(scales), discounts, groups, sizes, reducer)
    distances, indices = _no_neighbors(len(vectors), len(sizes), k)
    # Last stripe first: the later rows that a stripe meets then have tight limits already.
    limits = np.full(bases.shape, np.inf, np.float32)
    step = min(_STRIPE_PANELS, max(4, len(panels) // 16))
    firsts = range(0, len(panels), step)[::-1]
    stripes = ((first, first + step, limits) for first in firsts)
    found = parallel_map(_search_stripe, stripes, *shared, scheduler=scheduler)
    for first, (rows, new_distances, new_indices) in zip(firsts, found, strict=True):
        merge(distances, indices, limits, rows, new_distances, new_indices)
        progress.update("Finding neighbours", (len(panels) - first) ** 2, len(panels) ** 2)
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


def _in_panels(values: Floats) -> NDArray[np.float32]:
    """(n, m) as (n_panels, m, 16), each panel's rows side by side, and on a cache line's edge."""
    shape = (-(-len(values) // WIDTH), values.shape[1], WIDTH)
    spare = np.zeros(shape[0] * shape[1] * WIDTH + WIDTH, np.float32)
    panels = spare[-spare.ctypes.data % 64 // 4 :][: len(spare) - WIDTH].reshape(shape)
    whole, rest = divmod(len(values), WIDTH)
    panels[:whole] = values[: whole * WIDTH].reshape(whole, WIDTH, shape[1]).transpose(0, 2, 1)
    if rest:
        panels[whole, :, :rest] = values[whole * WIDTH :].T
    return panels


def _bound_terms(vectors: Floats, sizes: NDArray[np.int64], reducer: int) -> tuple[Floats, Floats]:
    """Each row's base and scale at each size, for the bounds of `search_stripe`."""

    def sums(transform: Any) -> Floats:
        blocks = (
            vectors[at : at + _ROWS_AT_A_TIME, : sizes[-1]]
            for at in range(0, len(vectors), _ROWS_AT_A_TIME)
        )
        starts = np.append(0, sizes[:-1])
        parts = [np.add.reduceat(transform(block), starts, axis=1) for block in blocks]
        return np.concatenate(parts).cumsum(axis=1)

    # A float32 sum of m terms is off by at most m / 2^24 of their magnitudes; allow thrice that.
    slack = 3 * (sizes + 8) * 2.0**-24
    scales = np.full((len(vectors), len(sizes)), np.sqrt(2))
    if reducer == L1:  # |a - b| = a + b - 2 min(a, b), which takes one instruction less
        return sums(np.asarray) - slack * sums(np.abs), scales
    if reducer == SQUARED_L2:
        return sums(np.square) * (1 - slack), scales
    if reducer == COSINE:
        norms = np.sqrt(sums(np.square))
        return np.broadcast_to(0.5 - slack, norms.shape), 1 / np.where(norms > 0, norms, np.inf)
    if reducer == MINMAX:
        return sums(np.asarray) * (1 - slack), scales
    return scales, scales  # Canberra has no bound, and ignores both
