"""The whitened distance: word frequencies, with their variation inside texts divided out.

Families of words rise and fall together with dialogue, tense and point of view. Their covariance
is measured between the parts of each text, so no author labels are needed.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError
from stylonet.stylometry.frequencies.sequences import column_sequences
from stylonet.stylometry.frequencies.table import FrequencyTable
from stylonet.text.segments import Segments

Floats = NDArray[np.float64]

_RIDGE_WORDS = 3000  # whose mean variance sets the ridge
_MOST_WORDS = 10_000  # the covariance has the square of this many cells
_PART_WORDS = 2000
_MOST_PARTS = 40
_RIDGE = 0.5
_BATCH = 1000  # parts that are held at once


def whitened_vectors(table: FrequencyTable, columns: NDArray[np.intp], width: int) -> Floats:
    """Each row's first `width` z-scored root frequencies, times the inverse Cholesky factor.

    The factor is triangular, so the first m entries are the whitened vector of the first m words.
    """
    from scipy.linalg import cholesky, solve_triangular

    table.corpus.require_texts("--distance whitened")
    if width > _MOST_WORDS:
        raise InputError(f"--distance whitened takes up to {_MOST_WORDS:,} words. Lower --mfw.")
    columns = columns[: max(width, _RIDGE_WORDS)]
    roots = np.sqrt(table.values.take(columns, axis=1))
    # Rounding leaves a constant column a tiny deviation, so ask the values themselves.
    scales = 1 / np.where(roots.max(axis=0) > roots.min(axis=0), roots.std(axis=0), np.inf)
    scatter, trace = np.zeros((width, width)), 0.0
    for residuals in _part_residuals(table, columns):
        residuals *= scales
        trace += np.einsum("ij,ij->", residuals, residuals)
        leading = np.ascontiguousarray(residuals[:, :width])
        scatter += leading.T @ leading
    if trace:
        scatter *= len(columns) / trace
    scatter[np.diag_indices(width)] += _RIDGE
    scores = (roots[:, :width] - roots[:, :width].mean(axis=0)) * scales[:width]
    factor = cholesky(scatter, lower=True, overwrite_a=True, check_finite=False)
    return solve_triangular(factor, scores.T, lower=True, check_finite=False).T


def count_parts(table: FrequencyTable) -> Iterator[NDArray[np.integer]]:
    """Read each row's parts, as (n_parts, 1 + n_words) counts; the first is of all other words."""
    table.corpus.require_texts("--distance whitened")
    assert table.lengths is not None
    for sequence, n_words in zip(column_sequences(table), table.lengths.tolist(), strict=True):
        if len(sequence) > 1:
            whole, n_parts = (
                np.array([0, len(sequence)]),
                np.array([max(2, n_words // _PART_WORDS)]),
            )
            parts = Segments.whole(whole).divided(n_parts, _MOST_PARTS, longer_first=True)[0]
            kept = [sequence[a:b] + 1 for a, b in zip(parts.firsts, parts.lasts, strict=True)]
            counts = np.array([np.bincount(part, minlength=len(table.words) + 1) for part in kept])
            yield counts.astype(np.min_scalar_type(len(kept[0])))


def _part_residuals(table: FrequencyTable, columns: NDArray[np.intp]) -> Iterator[Floats]:
    """The root frequencies of each text's parts about their mean, a batch of texts at a time."""
    batch: list[Floats] = []
    held = 0
    for counts in table.parts or count_parts(table):
        roots = np.sqrt(counts.take(columns + 1, axis=1) / counts.sum(axis=1, keepdims=True))
        batch.append(roots - roots.mean(axis=0))
        held += len(counts)
        if held >= _BATCH:
            yield np.concatenate(batch)
            batch, held = [], 0
    if batch:
        yield np.concatenate(batch)
