"""The default classifier: authors' means, compared after whitening what varies within an author."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet.authorship.passages import group_means
from stylonet.text.segments import Positions

Floats = NDArray[Any]  # single or double precision

# These three were set on the development corpora (see model.py), and follow from no theory.
RIDGE = 1.0  # times the features' mean variance
WORK_WEIGHT = 4.0  # variation between an author's works, against that within a work
_MEANS_RIDGE = 0.3  # times the mean spread of the authors' means, when those are decorrelated
_FEW_ROWS = 400  # below this the system is nearly singular, and needs double precision


@dataclass(frozen=True, eq=False)
class LinearClassifier:
    """A classifier whose scores are weighted sums of the features."""

    weights: Floats  # (n_features, n_authors)
    offsets: Floats
    noise: float  # a score's deviation, were the features independent

    def scores(self, values: Floats) -> Floats:
        """(n_rows, n_authors); the highest wins."""
        return values @ self.weights.astype(values.dtype) + self.offsets


def fit_whitened(
    values: Floats,
    authors: Positions,
    works: Positions,
    ridge: float = RIDGE,
    work_weight: float = WORK_WEIGHT,
) -> LinearClassifier:
    """A linear score for each author.

    With S the covariance within authors plus a ridge, and U the authors' centred means, the
    directions S^-1 U' are decorrelated, so that two like authors are told apart by what differs
    between them, and scaled to unit variance under S. `authors` and `works` number each row's
    author and work from 0; a work has one author. `values` may be overwritten.
    """
    n_rows = len(values)
    if n_rows < _FEW_ROWS:
        values = values.astype(np.float64)
    number = values.dtype.type
    centre = group_means(values, authors).mean(axis=0)
    values -= centre
    scales = _scales(values)
    values *= scales
    means, work_means = group_means(values, authors), group_means(values, works)
    owners = np.zeros(len(work_means), np.int64)
    owners[works] = authors
    gaps, leverages, shares = _halves(values, authors, works, owners, work_weight)
    shifts = work_means - number(np.sqrt(work_weight)) * (work_means - means[owners])
    for row, work in zip(values, works.tolist(), strict=True):
        row -= shifts[work]
    solved = n_rows * _solve(values, np.concatenate([means, gaps]).T, n_rows * ridge)
    directions, gap_directions = np.split(solved.astype(np.float64), 2, axis=1)

    # A mean of few passages is mostly noise, which pulls the centre toward it and away from its
    # author's next text. The gap between an author's two halves, taken out of S, measures that.
    inside = np.einsum("ap,pa->a", gaps, gap_directions)
    noise = shares * inside / np.maximum(1 - leverages * inside / n_rows, 1e-9)
    sizes = np.bincount(authors)
    if (sizes > 1).any():
        noise[sizes == 1] = np.mean((noise * sizes)[sizes > 1])
    pull = (noise - noise.mean()) / len(means)

    between = means @ directions
    spreads, axes = np.linalg.eigh((between + between.T) / 2)
    mixing = (axes / (spreads.clip(0) + _MEANS_RIDGE * spreads.mean() + 1e-12)) @ axes.T
    mixing /= np.sqrt(np.einsum("ab,ab->b", mixing, between @ mixing).clip(1e-24))
    directions = directions @ mixing
    noise_of_scores = float(np.linalg.norm(directions, axis=0).mean())
    weights = directions * scales[:, None]
    return LinearClassifier(weights, pull @ mixing - centre @ weights, noise_of_scores)


def _scales(values: Floats) -> Floats:
    """Halfway to z-scores, which would inflate the rarest words; the mean variance becomes 1."""
    variances = np.einsum("ij,ij->j", values, values) / len(values) - values.mean(axis=0) ** 2
    deviations = np.sqrt(variances.clip(0))
    varies = (values.max(axis=0) > values.min(axis=0)) & (deviations > 0)
    return 1 / np.sqrt(np.where(varies, deviations * deviations.mean(), np.inf))


def _halves(
    values: Floats, authors: Positions, works: Positions, owners: Positions, work_weight: float
) -> tuple[Floats, Floats, Floats]:
    """Each author's gap between two halves, its weight in the scatter, and its share of noise."""
    n_authors = authors.max() + 1
    gaps = np.zeros((n_authors, values.shape[1]), values.dtype)
    leverages, shares = np.zeros(n_authors), np.zeros(n_authors)
    for author in range(n_authors):
        rows, own = np.flatnonzero(authors == author), np.flatnonzero(owners == author)
        if len(rows) > 1:
            by_work = len(own) > 1
            early = works[rows] < own[len(own) // 2] if by_work else rows < rows[len(rows) // 2]
            gaps[author] = values[rows[early]].mean(axis=0) - values[rows[~early]].mean(axis=0)
            shares[author] = early.mean() * (1 - early.mean())
            leverages[author] = shares[author] * len(rows) * (work_weight if by_work else 1)
    return gaps, leverages, shares


def _solve(rows: Floats, targets: Floats, ridge: float) -> Floats:
    """(rows' rows + ridge I)^-1 targets, through whichever square matrix is smaller."""
    from scipy.linalg import cho_factor, cho_solve

    wide = rows.shape[0] < rows.shape[1]
    square = rows @ rows.T if wide else rows.T @ rows
    square[np.diag_indices_from(square)] += ridge
    factor = cho_factor(square.T, lower=True, overwrite_a=True, check_finite=False)
    if not wide:
        return cho_solve(factor, targets, check_finite=False)
    return (targets - rows.T @ cho_solve(factor, rows @ targets, check_finite=False)) / ridge
