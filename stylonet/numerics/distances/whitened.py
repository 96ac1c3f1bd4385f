"""The whitened distance: word frequencies, with their variation inside texts divided out.

Families of words rise and fall together with dialogue, tense and point of view. Their covariance
is measured between the parts of each text, so no author labels are needed.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError

Floats = NDArray[np.float64]

RIDGE_WORDS = 3000  # whose mean variance sets the ridge, so that it is alike in every snapshot
# Of that variance; it keeps the covariance invertible where parts are fewer than words. Neither
# value has a theory behind it, and no record of their tuning is kept.
_RIDGE = 0.5
_MOST_WORDS = 10_000  # the covariance has the square of this many cells
_BATCH = 1000  # parts that are held at once


def whitened_vectors(frequencies: Floats, parts: Iterable[Floats], width: int) -> Floats:
    """Each row's first `width` z-scored root frequencies, times the inverse Cholesky factor.

    The factor is triangular, so the first m entries are the whitened vector of the first m words.
    `frequencies` is overwritten. `parts` has each row's (n_parts, n_words) shares of its words.
    """
    from scipy.linalg import cholesky, solve_triangular

    if width > _MOST_WORDS:
        raise InputError(f"--distance whitened takes up to {_MOST_WORDS:,} words. Lower --mfw.")
    roots = np.sqrt(frequencies, out=frequencies)
    # Rounding leaves a constant column a tiny deviation, so ask the values themselves.
    scales = 1 / np.where(roots.max(axis=0) > roots.min(axis=0), roots.std(axis=0), np.inf)
    scatter, trace = np.zeros((width, width)), 0.0
    for residuals in _residuals(parts):
        residuals *= scales
        trace += np.einsum("ij,ij->", residuals, residuals)
        leading = np.ascontiguousarray(residuals[:, :width])
        scatter += leading.T @ leading
    if trace:
        scatter *= len(scales) / trace
    scatter[np.diag_indices(width)] += _RIDGE
    scores = (roots[:, :width] - roots[:, :width].mean(axis=0)) * scales[:width]
    factor = cholesky(scatter, lower=True, overwrite_a=True, check_finite=False)
    return solve_triangular(factor, scores.T, lower=True, check_finite=False).T


def _residuals(parts: Iterable[Floats]) -> Iterator[Floats]:
    """The root frequencies of each row's parts about their mean, a batch of rows at a time."""
    batch: list[Floats] = []
    held = 0
    for roots in map(np.sqrt, parts):
        batch.append(roots - roots.mean(axis=0))
        held += len(roots)
        if held >= _BATCH:
            yield np.concatenate(batch)
            batch, held = [], 0
    if batch:
        yield np.concatenate(batch)
