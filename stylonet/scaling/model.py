"""A table of counts as the Wordfish estimators see it, and what they give back."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from stylonet.scaling.kernels.wordfish import Cells

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_MOST_TEXTS_FOR_EIGH = 100  # the dense solver's work grows with the cube of the texts


@dataclass(frozen=True, eq=False)
class Fit:
    """``log expected[i, k] = text_effects[i] + word_effects[k] + weights[k] * positions[i]``."""

    positions: Floats
    errors: Floats
    text_effects: Floats
    weights: Floats
    weight_errors: Floats
    word_effects: Floats
    dispersions: Floats
    converged: bool
    multimodal: bool = False  # another start led to a different scale that fits about as well

    @property
    def finite(self) -> bool:
        values = vars(self).values()
        return all(np.isfinite(each).all() for each in values)

    def oriented(self, sign: float) -> Self:
        """The same fit, mirrored if `sign` is -1."""
        return replace(self, positions=sign * self.positions, weights=sign * self.weights)


@dataclass(frozen=True, eq=False)
class FactorFit:
    """Wordshoal's second stage: ``speech = intercept + loading * speaker's position + noise``."""

    positions: Floats
    errors: Floats
    intercepts: Floats
    loadings: Floats
    loading_errors: Floats
    converged: bool = True

    def oriented(self, sign: float) -> Self:
        """The same fit, mirrored if `sign` is -1."""
        return replace(self, positions=sign * self.positions, loadings=sign * self.loadings)


@dataclass(frozen=True, eq=False)
class CountPatterns:
    """Counts in an order that follows from the numbers alone, with equal columns kept once.

    So names and row order cannot change even the rounding of a fit. And most words are so rare
    that others have just the same counts, which saves half of the work.
    """

    counts: Any  # CSR, (n_texts, n_patterns)
    by_text: Cells  # the same, for the kernels
    by_word: Cells
    totals: Floats  # of each pattern
    copies: Floats  # how many words have each pattern
    rows: Indices  # each given text's row
    columns: Indices  # each given word's pattern

    @classmethod
    def of(cls, counts: Any) -> Self:
        """Arrange a CSR array of whole numbers that has no empty row or column."""
        whole = type(counts)(
            (counts.data.astype(np.uint64), counts.indices, counts.indptr), counts.shape
        )
        by_word = whole.T
        keys = np.zeros(counts.shape[0], np.uint64)
        for _ in range(3):
            keys = whole @ scramble(by_word @ scramble(keys))
        order = np.argsort(keys, kind="stable")
        rows = np.argsort(order)
        _, first, columns, copies = np.unique(
            by_word @ scramble(rows.astype(np.uint64)),
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        # Going through CSC sorts each row's cells, faster than sorting them.
        by_pattern = counts[order].tocsc()[:, first]
        arranged = by_pattern.tocsr()
        cells = cells_of(arranged), cells_of(by_pattern)
        return cls(arranged, *cells, arranged.sum(axis=0), copies.astype(float), rows, columns)

    @property
    def uniform(self) -> bool:
        """Whether every text has the same words at the same rates."""
        if self.counts.nnz < self.counts.shape[0] * self.counts.shape[1]:
            return False
        cells = self.counts.data.reshape(self.counts.shape)
        return np.array_equal(cells * cells[0, 0], np.outer(cells[:, 0], cells[0]))

    def divided(self, divisors: Floats) -> Self:
        """With each text's counts divided by its own number, so that it has less say in a fit."""
        (starts, columns, counts), (firsts, rows, cells) = self.by_text, self.by_word
        counts, cells = counts / np.repeat(divisors, np.diff(starts)), cells / divisors[rows]
        return replace(
            self,
            counts=type(self.counts)((counts, self.counts.indices, self.counts.indptr)),
            by_text=(starts, columns, counts),
            by_word=(firsts, rows, cells),
            totals=np.add.reduceat(cells, firsts[:-1]),
        )

    def restore(self, fit: Fit) -> Fit:
        """A fit of this table, in the order of the given texts and words."""
        by_text = ("positions", "errors", "text_effects")
        by_word = ("weights", "weight_errors", "word_effects", "dispersions")
        changes: dict[str, Any] = {name: getattr(fit, name)[self.rows] for name in by_text}
        changes |= {name: getattr(fit, name)[self.columns] for name in by_word}
        return replace(fit, **changes)

    def axes(self, count: int, *, damped: bool) -> list[Floats]:
        """The texts on the first axes of a correspondence analysis, standardised.

        Damping adds the mean total to each total, so that no axis is about one short text.
        """
        counts, n_texts = self.counts, self.counts.shape[0]
        lengths, totals = counts @ self.copies, self.totals
        size = lengths.sum()
        row_scale = (lengths + damped * lengths.mean()) ** -0.5
        column_scale = self.copies / (totals + damped * size / self.copies.sum())
        shares, by_word = lengths / size, counts.T

        def spread(vectors: Floats) -> Floats:
            """Multiply by R R', where R holds the scaled residuals from independence."""
            vectors = row_scale[:, None] * vectors.reshape(n_texts, -1)
            words = column_scale[:, None] * (by_word @ vectors - np.outer(totals, shares @ vectors))
            return row_scale[:, None] * (counts @ words - np.outer(shares, totals @ words))

        count = min(count, n_texts - 1)
        if n_texts <= _MOST_TEXTS_FOR_EIGH:
            vectors = np.linalg.eigh(spread(np.eye(n_texts)))[1]
        else:
            from scipy.sparse.linalg import LinearOperator, eigsh

            # Adding the identity keeps the vectors, and gives ARPACK work if all texts are alike.
            operator = LinearOperator(
                (n_texts, n_texts), lambda vector: spread(vector).ravel() + vector, dtype=float
            )
            start = np.random.default_rng(0).normal(size=n_texts)
            vectors = eigsh(operator, count, v0=start, tol=1e-2 if damped else 1e-12)[1]
        return [standardised(row_scale * vector) for vector in vectors.T[::-1][:count]]


def cells_of(counts: Any) -> Cells:
    """A CSR or CSC array's parts, in the one set of types that the kernels are compiled for."""
    return (
        counts.indptr.astype(np.int64),
        counts.indices.astype(np.int32, copy=False).view(np.uint32),
        counts.data,
    )


def standardised(values: Floats) -> Floats:
    """With mean 0 and standard deviation 1; all 0 if the values are equal."""
    centred = values - values.mean()
    return centred / (np.sqrt((centred * centred).sum() / (len(values) - 1)) or 1.0)


def natural_sign(positions: Floats) -> float:
    """The sign that puts the longer tail on the high side or, failing that, the first text low."""
    skew = np.mean((positions - positions.mean()) ** 3)
    return 1.0 if (skew if abs(skew) > 1e-6 else -positions[0]) >= 0 else -1.0


def scramble(keys: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Hashes so unrelated that sums of them are equal only if their terms are."""
    for shift in (30, 27, 31):
        keys = (keys + np.uint64(0x9E3779B97F4A7C15)) * np.uint64(0xBF58476D1CE4E5B9)
        keys ^= keys >> np.uint64(shift)
    return keys
