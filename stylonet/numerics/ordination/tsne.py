"""t-SNE, which keeps each item's neighbours near it and gives up the long distances."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet._core import progress
from stylonet._core.workers import thread_count
from stylonet.numerics.kernels.tsne import sum_forces
from stylonet.numerics.ordination.linear import Floats, classical_mds, principal_axes

_STEPS, _EXAGGERATED_STEPS, _EXAGGERATION = 1000, 250, 12.0  # scikit-learn's defaults
_ROWS_FOR_A_THREAD = 500
_NEIGHBORS_CHECKED = 10  # for the reported fit only; a convention


@dataclass(frozen=True, eq=False)
class Embedding:
    """A t-SNE map and its fit."""

    points: Floats  # (n, 2), on principal axes
    perplexity: float
    divergence: float  # Kullback-Leibler, from the real neighbourhoods to those on the map
    n_checked: int
    neighbors_kept: float  # the share of each item's `n_checked` nearest that stay so on the map


def tsne(distances: Floats, perplexity: float | None = None, seed: int = 0) -> Embedding:
    """Map an (n, n) table of distances, n >= 4, starting from their classical scaling.

    `perplexity`, about the number of neighbours that count, must be below n - 1. By default it is
    30, or a sixth of the items if that is less. The schedule is scikit-learn's; forces are exact.
    """
    n_items = len(distances)
    perplexity = perplexity or float(np.clip(n_items // 6, 2, 30))
    k = min(n_items - 1, int(3 * perplexity + 1))
    nearest = np.array([_nearest(row, at, k) for at, row in enumerate(distances)])
    sources, targets, affinities = _affinities(distances, nearest, perplexity)
    starts = np.searchsorted(sources, np.arange(n_items + 1))

    points = classical_mds(distances).T.copy()
    points /= points[0].std() or 1
    points = 1e-4 * (points + np.random.default_rng(seed).normal(0, 0.01, points.shape))
    forces = np.empty((5, n_items))
    rows = max(_ROWS_FOR_A_THREAD, -(-n_items // thread_count()))
    with ThreadPoolExecutor(thread_count()) as pool:

        def measure() -> None:
            shared = points.astype(np.float32), starts, targets, affinities, forces
            helpers = [
                pool.submit(sum_forces, first, first + rows, *shared)
                for first in range(rows, n_items, rows)
            ]
            sum_forces(0, rows, *shared)
            for helper in helpers:
                helper.result()

        rate = max(n_items / _EXAGGERATION / 4, min(n_items / 4, 50))
        for step in progress.track(range(_STEPS), "Mapping", _STEPS):
            if step in (0, _EXAGGERATED_STEPS):
                gains, velocity = np.ones_like(points), np.zeros_like(points)
            pull, momentum = (_EXAGGERATION, 0.5) if step < _EXAGGERATED_STEPS else (1, 0.8)
            measure()
            gradient = 4 * (pull * forces[:2] - forces[2:4] / forces[4].sum())
            gains = np.where(velocity * gradient < 0, gains + 0.2, np.maximum(gains * 0.8, 0.01))
            velocity = momentum * velocity - rate * gains * gradient
            points += velocity
        measure()

    mapped = 1 / (1 + np.square(points[:, sources] - points[:, targets]).sum(0)) / forces[4].sum()
    divergence = float(np.sum(affinities * np.log(np.maximum(affinities, 1e-300) / mapped)))
    checked = nearest[:, : min(_NEIGHBORS_CHECKED, int(perplexity))]
    kept = _neighbors_kept(checked, points)
    return Embedding(principal_axes(points.T), perplexity, divergence, checked.shape[1], kept)


def _nearest(row: Floats, own: int, k: int) -> NDArray[np.intp]:
    close = np.flatnonzero(row <= np.partition(row, k)[k])
    close = close[close != own]
    return close[np.argsort(row[close], kind="stable")[:k]]


def _affinities(
    distances: Floats, nearest: NDArray[np.intp], perplexity: float
) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
    """The symmetric probabilities, sorted by row. Each item's bell is fitted by bisection."""
    n_items, k = nearest.shape
    squares = np.square(np.take_along_axis(distances, nearest, axis=1))
    squares -= squares[:, :1].copy()
    squares /= np.maximum(squares.mean(axis=1, keepdims=True), 1e-300)
    log_precisions = np.zeros((n_items, 1))
    for stride in 16 / 2.0 ** np.arange(24):
        exponents = squares * np.exp(log_precisions)
        shares = np.exp(-exponents)
        shares /= (totals := shares.sum(axis=1, keepdims=True))
        entropies = np.log(totals) + (shares * exponents).sum(axis=1, keepdims=True)
        log_precisions += stride * np.sign(entropies - np.log(perplexity))
    rows, columns = np.repeat(np.arange(n_items), k), nearest.ravel()
    both = np.append(rows * n_items + columns, columns * n_items + rows)
    cells, cell = np.unique(both, return_inverse=True)
    sums = np.bincount(cell, np.tile(shares.ravel(), 2))
    return cells // n_items, cells % n_items, sums / (2 * n_items)


def _neighbors_kept(nearest: NDArray[np.intp], points: Floats) -> float:
    kept = 0
    for at, real in enumerate(nearest.tolist()):
        squares = np.square(points - points[:, at, None]).sum(axis=0)
        kept += len(set(real).intersection(_nearest(squares, at, len(real)).tolist()))
    return kept / nearest.size
