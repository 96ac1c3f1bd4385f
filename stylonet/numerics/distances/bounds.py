"""Vectors in the coarse form from which `search_stripe` bounds each distance from below."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.numerics.distances.measures import Floats
from stylonet.numerics.kernels.lanes import WIDTH
from stylonet.numerics.kernels.pairs import COSINE, L1, MINMAX

Singles = NDArray[np.float32]

_CHUNK = 128  # words at a time, so that both panels' share stays in the first-level cache
_LEVELS = 0xFFFF // (_CHUNK // 2)  # so that half a chunk adds up within 16 bits
_SAMPLED_ROWS = 1000
_CLIPPED = 1e-4  # the share of values that may lie above the top level


class Bounds(NamedTuple):
    """The arrays that `search_stripe` describes."""

    panels: Singles
    ends: NDArray[np.int64]
    steps: Singles
    n_chunks: NDArray[np.int64]
    bases: Singles
    terms: Singles


def bounds_for(
    vectors: Floats, sizes: NDArray[np.int64], reducer: int, discounts: Floats
) -> Bounds:
    """Prepare `vectors` for a search at these sizes."""
    starts = [at for low, high in pairwise([0, *sizes]) for at in range(low, high, _CHUNK)]
    chunks = [vectors[:, low:high] for low, high in pairwise([*starts, sizes[-1]])]
    n_chunks = np.searchsorted(starts, sizes)

    def by_size(of_chunks: list[Floats]) -> Floats:
        return np.cumsum(of_chunks, axis=0)[n_chunks - 1].T

    # A float32 sum of m terms is off by at most m / 2^24 of their magnitudes; allow thrice that.
    slack = 3 * (sizes + 8) * 2.0**-24
    if reducer in (L1, MINMAX):
        # |a - b| = a + b - 2 min(a, b), which no shift of a column changes.
        shifted = (chunk - chunk.min(axis=0) if reducer == L1 else chunk for chunk in chunks)
        cells, steps, sums, excesses = map(list, zip(*map(_in_levels, shifted), strict=True))
        bases, terms = by_size(sums) * (1 - slack), by_size(excesses)
    else:
        cells, steps = chunks, [1] * len(chunks)
        squares = by_size([np.einsum("ij,ij->i", chunk, chunk) for chunk in chunks])
        bases, terms = squares * (1 - slack), np.full(squares.shape, np.sqrt(2))
        if reducer == COSINE:
            bases = np.broadcast_to(0.5 - slack, squares.shape)
            terms = 1 / np.sqrt(np.where(squares > 0, squares, np.inf))
    return Bounds(
        _in_panels(*cells),
        np.cumsum([each.shape[1] for each in cells]),
        np.array(steps, np.float32),
        n_chunks,
        _in_panels(bases - discounts - 1e-6 * np.abs(discounts)),
        _in_panels(terms),
    )


def _in_levels(values: Floats) -> tuple[Singles, float, Floats, Floats]:
    """Values rounded up to whole steps, two to a cell; the step; each row's sum, and its excess.

    One outlier would make every step coarse, so the few values above the top level are cut there.
    """
    sample = values[:: 1 + len(values) // _SAMPLED_ROWS].ravel()
    rank = -1 - int(_CLIPPED * len(sample))
    step = float(np.float32(np.partition(sample, rank)[rank] / _LEVELS)) or 1.0
    kept = np.minimum(values, step * _LEVELS)
    sums = values.sum(axis=1)
    excesses = sums - kept.sum(axis=1)
    kept /= step
    levels = np.zeros((len(values), values.shape[1] + values.shape[1] % 2), np.uint16)
    levels[:, : values.shape[1]] = np.ceil(kept, out=kept)
    return levels.view(np.float32), step, sums, excesses


def _in_panels(*blocks: NDArray[np.floating]) -> Singles:
    """(n, m) blocks as one (n_panels, all m, 16): rows side by side, on a cache line's edge."""
    whole, rest = divmod(len(blocks[0]), WIDTH)
    ends = np.cumsum([block.shape[1] for block in blocks])
    spare = np.zeros(((whole + bool(rest)) * ends[-1] + 1) * WIDTH, np.float32)
    panels = spare[-spare.ctypes.data % 64 // 4 :][: len(spare) - WIDTH].reshape(
        -1, ends[-1], WIDTH
    )
    for block, part in zip(blocks, np.split(panels, ends[:-1], axis=1), strict=True):
        part[:whole] = block[: whole * WIDTH].reshape(whole, WIDTH, part.shape[1]).swapaxes(1, 2)
        part[whole:, :, :rest] = block[whole * WIDTH :].T
    return panels
