"""The distances: each a transform of the frequencies, and one of a few reducers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from stylonet.numerics.distances.whitened import RIDGE_WORDS
from stylonet.numerics.kernels.pairs import CANBERRA, COSINE, L1, MINMAX, SQUARED_L2

Floats = NDArray[np.float64]
Scaler = Callable[[Floats], Floats]  # rows of frequencies -> new rows of vectors


@dataclass(frozen=True)
class Scaling:
    """Vectors that need only the frequencies, so that new rows can be scaled like known ones."""

    learn: Callable[[Floats], Scaler]  # from the known rows


@dataclass(frozen=True)
class Measure:
    """A distance. The first m columns of its vectors must serve the snapshot of m words."""

    title: str
    vectors: Scaling | None  # None for `whitened_vectors`, which needs more than the frequencies
    reducer: int
    per_word: bool = False  # divide by the number of words
    word_weights: Callable[[int], Floats] | None = None  # where they depend on that number
    hub_neighbors: int = 0  # take off half of each text's mean distance to this many nearest
    words_needed: int = 0  # the table must have this many words, whatever the snapshots use


def zscores(values: Floats) -> Floats:
    """Standardise each column by its sample deviation; one that never varies becomes 0."""
    return _standard_scale(values)(values)


def _standard_scale(rows: Floats) -> Scaler:
    means = rows.mean(axis=0)
    centred = rows - means
    deviations = np.sqrt(np.einsum("ij,ij->j", centred, centred) / max(len(rows) - 1, 1))
    # Rounding leaves a constant column a tiny deviation, so ask the values themselves.
    varies = rows.max(axis=0) > rows.min(axis=0)
    return partial(_standardised, means, np.where(varies, deviations, np.inf))


def _standardised(means: Floats, deviations: Floats, values: Floats) -> Floats:
    centred = values - means
    centred /= deviations
    return centred


def _entropy_scale(rows: Floats) -> Scaler:
    smoothed = rows + 1
    shares = smoothed / smoothed.sum(axis=0)
    return partial(_entropy_weighted, -(shares * np.log(shares)).sum(axis=0))


def _entropy_weighted(entropies: Floats, values: Floats) -> Floats:
    return np.log(values + 2) / entropies


def _eder_weights(size: int) -> Floats:
    return (size + 1 - np.arange(size)) / size


_Z = Scaling(_standard_scale)
_RAW = Scaling(lambda _: np.array)
_ROOTS = Scaling(lambda _: np.sqrt)
_HUB_NEIGHBORS = 5  # a convention; no record of its tuning is kept

MEASURES = {
    "delta": Measure("Burrows's Delta", _Z, L1, per_word=True),
    "cosine-delta": Measure("Cosine Delta", _Z, COSINE),
    "eder": Measure("Eder's Delta", _Z, L1, word_weights=_eder_weights),
    "argamon": Measure("Argamon's Delta", _Z, SQUARED_L2, per_word=True),
    "eder-simple": Measure("Eder's Simple distance", _ROOTS, L1),
    "manhattan": Measure("Manhattan distance", _RAW, L1),
    "euclidean": Measure("Euclidean distance", _RAW, SQUARED_L2),
    "canberra": Measure("Canberra distance", _RAW, CANBERRA),
    "cosine": Measure("cosine distance", _RAW, COSINE),
    "entropy": Measure("entropy distance", Scaling(_entropy_scale), L1),
    "minmax": Measure("min-max distance", _RAW, MINMAX),
    "whitened": Measure(
        "whitened distance", None, COSINE, hub_neighbors=_HUB_NEIGHBORS, words_needed=RIDGE_WORDS
    ),
}
