"""Classical scaling and principal components. Each axis points towards its farthest item."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stylonet._core.workers import single_threaded_blas

Floats = NDArray[np.float64]

_UNTHREADED_SIZE = 64  # BLAS does not share out so little work
_DENSE_SIZE = 700  # up to here, finding every eigenvector is quicker than importing SciPy
_NEGLIGIBLE = 1e-12  # a smaller share of the largest eigenvalue is taken for rounding error


@dataclass(frozen=True, eq=False)
class Components:
    """The first principal components of a table."""

    points: Floats  # (n_rows, dimensions)
    loadings: Floats  # (n_columns, dimensions), unit vectors
    explained: Floats  # each component's share of the variance


def classical_mds(distances: ArrayLike, dimensions: int = 2) -> Floats:
    """Torgerson's scaling of an (n, n) table. An axis that the distances do not need is zero."""
    products = np.square(distances, dtype=np.float64)
    means = products.mean(axis=0)
    products -= means
    products -= means[:, None] - means.mean()
    products /= -2
    values, vectors = _leading_eigenvectors(products, dimensions)
    points = vectors * np.sqrt(values)
    return points * _signs(points)


def pca(table: Floats, dimensions: int = 2) -> Components:
    """Components of the columns' covariances; pass z-scores for those of their correlations."""
    centred = table - table.mean(axis=0)
    wide = centred.shape[1] > len(centred)
    with _one_thread(max(centred.shape)):
        products = centred @ centred.T if wide else centred.T @ centred
        values, vectors = _leading_eigenvectors(products, dimensions)
        scales = np.where(values > 0, np.sqrt(values) if wide else 1, np.inf)
        loadings = (centred.T @ vectors if wide else vectors) / scales
        points = centred @ loadings
    signs = _signs(points)
    return Components(points * signs, loadings * signs, values / (np.trace(products) or 1))


def principal_axes(points: Floats) -> Floats:
    """The points, centred and turned so that the first axis has the most spread."""
    return pca(points, points.shape[1]).points


def distance_correlation(distances: Floats, points: Floats) -> float:
    """Pearson's r, over all pairs, between a table of distances and the distances on a map."""
    sums = np.zeros(6)
    shift = distances[0, 1]  # keeps the sums of squares from cancelling
    for row in range(1, len(points)):
        real = distances[row, :row] - shift
        mapped = np.sqrt(np.square(points[:row] - points[row]).sum(axis=1))
        sums += row, real.sum(), mapped.sum(), real @ real, mapped @ mapped, real @ mapped
    _, real, mapped, real_squares, mapped_squares, both = sums / sums[0]
    spread = (real_squares - real**2) * (mapped_squares - mapped**2)
    return float((both - real * mapped) / np.sqrt(spread)) if spread > 0 else float("nan")


def _leading_eigenvectors(symmetric: Floats, wanted: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues, 0 where not positive, and their vectors as columns."""
    size = len(symmetric)
    if size > _DENSE_SIZE and symmetric.any():  # ARPACK refuses a table of zeros
        from scipy.sparse.linalg import eigsh

        start = np.random.default_rng(0).normal(size=size)
        solve = partial(eigsh, k=wanted, which="LA", v0=start)
    else:
        solve = partial(np.linalg.eigh)
    with _one_thread(size):
        values, vectors = solve(symmetric)
    lacking = max(0, wanted - size)
    values = np.pad(values[::-1][:wanted], (0, lacking))
    values[values < _NEGLIGIBLE * abs(values[0])] = 0
    return values, np.pad(vectors[:, ::-1][:, :wanted], ((0, 0), (0, lacking)))


def _one_thread(size: int) -> AbstractContextManager[Any]:
    return nullcontext() if size <= _UNTHREADED_SIZE else single_threaded_blas()


def _signs(points: Floats) -> Floats:
    # Of items that are equally far, up to rounding, the first decides.
    far = np.abs(points) >= (1 - 1e-9) * np.abs(points).max(axis=0)
    return np.where(points[far.argmax(axis=0), np.arange(points.shape[1])] < 0, -1.0, 1.0)
