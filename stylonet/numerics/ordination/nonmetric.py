"""Non-metric scaling in the manner of MINISSA: rank images, then monotone regression."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stylonet._core import progress
from stylonet._core.errors import InputError, counted
from stylonet._core.workers import parallel_map
from stylonet.numerics.kernels.nonmetric import RANK_IMAGE_MOVES, move_points
from stylonet.numerics.ordination.linear import Floats, classical_mds, principal_axes
from stylonet.numerics.ordination.procrustes import normed

# Round numbers that bound the wait. With them, the stress on Ekman's colours and on the Morse
# signals reaches the best of the reference's.
_SCREENING_TOLERANCE = 1e-6
_MOST_MOVES = 5000
_METRIC_MOVES = 100
_MOST_RESTARTS = 20
_RESTART_PAIRS = 200_000  # by default, all restarts together have about this many pairs
_PAIRS_BETWEEN_REPORTS = 40_000_000


@dataclass(frozen=True, eq=False)
class NonmetricMap:
    """A map, and the data of its Shepard plot: one entry for each pair, by rising dissimilarity."""

    points: Floats  # (n, dimensions): centred, on principal axes, with unit sum of squares
    stress: float  # Kruskal's stress-1
    alienation: float  # Guttman's coefficient
    pairs: NDArray[np.intp]  # (n_pairs, 2)
    dissimilarities: Floats
    distances: Floats
    disparities: Floats  # the monotone regression of the distances

    @property
    def degenerate(self) -> bool:
        """Whether the stress is near 0 only because most points have fallen onto others."""
        touching = self.pairs[self.distances < 0.01 * self.distances.max()]
        return self.stress < 0.01 and 2 * len(np.unique(touching)) >= len(self.points)


class _Order(NamedTuple):
    pairs: NDArray[np.uint32]
    ties: NDArray[np.intp]
    units: NDArray[np.intp]


class _Attempt(NamedTuple):
    stress: float
    points: Floats
    pairs: NDArray[np.uint32]
    distances: Floats
    disparities: Floats


def nonmetric_mds(
    dissimilarities: ArrayLike,
    dimensions: int = 2,
    *,
    ties: str = "primary",
    restarts: int | None = None,
    seed: int = 0,
    start: ArrayLike | None = None,
    tolerance: float = 1e-10,
) -> NonmetricMap:
    """Find points whose distances follow the order of an (n, n) table of dissimilarities.

    Under ``primary`` ties, equal dissimilarities may get different distances; under ``secondary``
    they have one target. The first attempt begins at `start`, or else at the classical scaling of
    the ranks; `restarts` more begin at random: by default 20, and fewer above 140 items. The
    search ends when a move gains less stress than `tolerance`.
    """
    table = np.asarray(dissimilarities, np.float64)
    n_items = len(table)
    if dimensions > n_items - 2:
        raise InputError(
            f"A non-metric map in {counted(dimensions, 'dimension')} needs at least "
            f"{dimensions + 2} items; got {n_items}."
        )
    rows, columns = np.triu_indices(n_items, 1)
    by_size = np.argsort(table[rows, columns], kind="stable")
    rows, columns = rows[by_size], columns[by_size]
    values = table[rows, columns]
    bounds = np.flatnonzero(np.r_[True, np.diff(values) > 0, True])
    runs = np.column_stack([bounds[:-1], bounds[1:]])
    order = _Order(
        (rows << 16 | columns).astype(np.uint32),
        runs[np.diff(bounds) > 1],
        np.arange(len(values) + 1) if ties == "primary" else bounds,
    )
    first_move = 0 if start is None else RANK_IMAGE_MOVES  # a given start is taken to be close
    if start is None:
        ranks = np.zeros_like(table)
        ranks[rows, columns] = np.repeat((runs.sum(axis=1) + 1) / 2, np.diff(bounds))
        start = classical_mds(ranks + ranks.T, dimensions)
    if restarts is None:
        restarts = min(_MOST_RESTARTS, _RESTART_PAIRS // len(values))
    starts = np.zeros((1 + restarts, n_items, 3))
    starts[0, :, :dimensions] = start
    starts[1:, :, :dimensions] = np.random.default_rng(seed).normal(
        size=(restarts, n_items, dimensions)
    )
    if restarts:  # the slow last digits are worked out only for the best attempt
        attempts = parallel_map(_descend, starts, order, 0, _SCREENING_TOLERANCE)
        leader = min(attempts, key=lambda attempt: attempt.stress)
        best = _descend(leader.points, order, RANK_IMAGE_MOVES, tolerance)
    else:
        best = _descend(starts[0], order, first_move, tolerance)
    pairs = np.column_stack([best.pairs >> 16, best.pairs & 65535]).astype(np.intp)
    points = principal_axes(best.points[:, :dimensions])
    scale = 1 / np.sqrt(np.square(points).sum())
    return NonmetricMap(
        points * scale,
        best.stress,
        _alienation(values, best.distances),
        pairs,
        values,
        best.distances * scale,
        best.disparities * scale,
    )


def fit_ranks(collapsed: NonmetricMap, seed: int) -> NonmetricMap:
    """Open up a degenerate map, by fitting the ranks of its dissimilarities as distances."""
    from scipy.optimize import isotonic_regression
    from scipy.spatial.distance import cdist

    (n_items, dimensions), values = collapsed.points.shape, collapsed.dissimilarities
    rows, columns = collapsed.pairs.T
    ranks = np.zeros((n_items, n_items))
    lowest, highest = values.searchsorted(values), values.searchsorted(values, "right")
    # The constant keeps even the most similar two entries apart.
    ranks[rows, columns] = ranks[columns, rows] = (lowest + highest) / 2 + len(values) / 20
    points = classical_mds(ranks, dimensions)
    points += np.random.default_rng(seed).normal(0, 0.01 * points.std(), points.shape)
    for _ in range(_METRIC_MOVES):
        pulls = ranks / np.maximum(cdist(points, points), 1e-12)
        points = pulls.mean(1)[:, None] * points - pulls @ points / n_items
    points = normed(principal_axes(points))
    distances = np.linalg.norm(points[rows] - points[columns], axis=1)
    order = np.lexsort((distances, values))
    distances = distances[order]
    disparities = isotonic_regression(distances).x
    return replace(
        collapsed,
        points=points,
        stress=float(np.linalg.norm(distances - disparities) / np.linalg.norm(distances)),
        alienation=_alienation(values, distances),
        pairs=collapsed.pairs[order],
        distances=distances,
        disparities=disparities,
    )


def chance_stress(n_items: int, dimensions: int = 2, *, seed: int = 0, trials: int = 21) -> float:
    """The median stress of random dissimilarities, which a real map should beat."""
    tables = np.random.default_rng(seed).random((trials, n_items, n_items))
    stresses = [nonmetric_mds(table, dimensions, restarts=4, seed=seed).stress for table in tables]
    return float(np.median(stresses))


def _descend(start: Floats, order: _Order, first_move: int, tolerance: float) -> _Attempt:
    points, pairs = start.copy(), order.pairs.copy()
    distances, targets = np.empty(len(pairs)), np.empty(len(pairs))
    step = max(10, _PAIRS_BETWEEN_REPORTS // len(pairs))
    for move in range(first_move, _MOST_MOVES, step):
        last = min(move + step, _MOST_MOVES)
        stress, settled = move_points(
            points, pairs, order.ties, order.units, move, last, tolerance, distances, targets
        )
        if settled:
            break
        progress.update("Scaling", last, min(last + 5 * step, _MOST_MOVES))
    if move > first_move:
        progress.update("Scaling", 1, 1)
    return _Attempt(stress, points, pairs, distances, targets)


def _alienation(dissimilarities: Floats, distances: Floats) -> float:
    in_order = distances[np.lexsort((distances, dissimilarities))]
    mu = np.sum(in_order * np.sort(distances)) / np.square(distances).sum()
    return float(np.sqrt(max(0.0, 1 - mu**2)))
