"""The words that draw two texts together, and those that hold them apart.

Every distance adds up a term t(a, b) for each word. With m for the average text, a word's pull is

    (t(a, m) + t(b, m)) / 2 - t(a, b)

or how much nearer it puts the two to each other than to the average text. It is given as a share
of their whole distance from the average text, and averaged over the snapshots that link them.
The terms are absolute differences for the L1 distances and min-max; squared ones for the
Euclidean distances and, between vectors of unit length, for the cosines; and Canberra's own.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from stylonet._core.workers import parallel_map
from stylonet.numerics.kernels.pairs import COSINE
from stylonet.stylometry.distances.space import Space
from stylonet.stylometry.evidence.kernels import add_pulls, strongest_columns
from stylonet.stylometry.frequencies.result import FrequencyTable

Floats = NDArray[np.float64]

_CELLS_AT_A_TIME = 1 << 19
_ROUNDING_NOISE = 1e-12


def word_pulls(
    table: FrequencyTable,
    spaces: Iterable[Space],
    pairs: NDArray[np.int64],
    linked: NDArray[np.bool_],
    n_together: int,
    n_apart: int,
) -> tuple[NDArray[np.int32], Floats]:
    """The strongest words of (n_pairs, 2) rows, which `linked` (n_pairs, n_snapshots) joins.

    Returns columns of the table and their pulls, both (n_pairs, n_together + n_apart): the words
    that pull most, then those that push most; -1 fills a short list. A pair that no snapshot links
    is judged by all of them.
    """
    linked = linked | ~linked.any(axis=1, keepdims=True)
    rows, local_pairs = np.unique(pairs, return_inverse=True)
    if 2 * len(rows) > len(table.names):  # a copy of these rows would save little
        rows, local_pairs = np.arange(len(table.names)), pairs
    local_pairs = np.array(local_pairs, np.int64).reshape(-1, 2)
    terms = [_terms(space, rows) for space in spaces]
    step = max(1, _CELLS_AT_A_TIME // len(table.words))
    jobs = ((local_pairs[at:][:step], linked[at:][:step]) for at in range(0, len(pairs), step))
    found = parallel_map(_strongest, jobs, terms, len(table.words), n_together, n_apart)
    columns, values = map(np.concatenate, zip(*found, strict=True))
    return columns, values


def _terms(space: Space, rows: NDArray[np.int64]) -> tuple:
    """The leading arguments of `add_pulls`, for some rows of a space."""
    vectors, sizes = space.vectors, np.array(space.sizes)
    scales = np.ones((len(vectors), len(sizes)))
    word_weights = np.ones((len(sizes), vectors.shape[1]))
    if space.measure.reducer == COSINE:
        blocks = np.split(vectors, sizes[:-1], axis=1)
        norms = np.sqrt(np.cumsum([np.einsum("ij,ij->i", each, each) for each in blocks], axis=0))
        scales /= np.where(norms > 0, norms, np.inf).T
        averages = scales.T @ vectors / len(vectors)
    else:
        averages = np.tile(vectors.mean(axis=0), (len(sizes), 1))
    if weigh := space.measure.word_weights:
        for weights, size in zip(word_weights, space.sizes, strict=True):
            weights[:size] = weigh(size)
    if len(rows) < len(vectors):
        vectors, scales = vectors[rows], scales[rows]
    columns = np.array(space.columns, np.intp)
    return vectors, columns, sizes, space.measure.reducer, scales, averages, word_weights


def _strongest(
    job: tuple[NDArray[np.int64], NDArray[np.bool_]],
    terms: Sequence[tuple],
    n_words: int,
    n_together: int,
    n_apart: int,
) -> tuple[NDArray[np.int32], Floats]:
    pairs, linked = job
    shares = linked / linked.sum(axis=1, keepdims=True)
    pulls, first = np.zeros((len(pairs), n_words)), 0
    for arguments in terms:
        last = first + len(arguments[2])
        add_pulls(*arguments, pairs, np.ascontiguousarray(shares[:, first:last]), pulls)
        first = last
    together, apart = (np.empty((len(pairs), most), np.int32) for most in (n_together, n_apart))
    strongest_columns(pulls, 1.0, _ROUNDING_NOISE, together)
    strongest_columns(pulls, -1.0, _ROUNDING_NOISE, apart)
    columns = np.hstack([together, apart])
    return columns, np.take_along_axis(pulls, columns, axis=1)
