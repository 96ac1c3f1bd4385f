"""Finds texts that repeat one another, from a sample of their shingles (Broder 1997).

A shingle is a run of consecutive words.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.text.kernels.counting import SCATTER, span_keys
from stylonet.text.tokenizer import Tokens

# All are round figures, not tuned.
SHINGLE_WORDS = 6  # unrelated texts share few runs this long, and two editions of one text most
LEAST_SHARE = 0.3  # about what an edition keeps in which one word in six differs
_FEWEST_RUNS = 4  # fewer may be one stock phrase
_BYTES_FOR_EACH_STEP = 6_000_000  # keeps about a million runs, where the texts are long enough
_RUNS_IN_A_USUAL_TEXT = 25  # nine texts in ten keep at least about so many
_BYTES_IN_A_WORD = 6  # in English, with its space

Sketch = NDArray[np.uint64]


class Overlap(NamedTuple):
    """A text that repeats another, which is at least as long."""

    other: str
    share: float  # of the text's shingles, the part found in the other
    exact: bool  # the same words in the same order


def sampling_step(sizes: Sequence[int]) -> int:
    """One run in how many to keep, for texts of these sizes in bytes."""
    enough = np.quantile(sizes, 0.1) / _BYTES_IN_A_WORD / _RUNS_IN_A_USUAL_TEXT
    return max(1, int(min(sum(sizes) / _BYTES_FOR_EACH_STEP, enough)))


def sketch(tokens: Tokens, step: int) -> Sketch:
    """The distinct runs whose hash is low. Every text that has such a run keeps it."""
    highest = np.uint64((2**64 - 1) // step)
    hashes = (
        span_keys(*part.ngrams(SHINGLE_WORDS)) * SCATTER
        for _, part in tokens.blocks(SHINGLE_WORDS - 1)
    )
    kept = np.concatenate([each[each <= highest] for each in hashes])
    kept.sort()
    return kept[_firsts(kept)]


def _firsts(ordered: NDArray[np.generic]) -> NDArray[np.bool_]:
    return np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]


def find_overlaps(
    sketches: Sequence[Sketch], lengths: Sequence[int]
) -> dict[int, tuple[int, float]]:
    """For each text that lies largely within a longer one: that text, and the share that does.

    Each run is credited to the longest text that has it, so only likely pairs are compared.
    """
    n_texts, sizes = len(sketches), np.array([len(each) for each in sketches])
    longest_first = np.argsort(-np.array(lengths), kind="stable")
    hashes = np.concatenate([sketches[text] for text in longest_first])
    order = np.argsort(hashes, kind="stable")
    holders = np.repeat(longest_first, sizes[longest_first])[order]
    firsts = _firsts(hashes[order])
    owners = holders[firsts][np.cumsum(firsts) - 1]
    pairs, shared = np.unique(holders[~firsts] * n_texts + owners[~firsts], return_counts=True)
    texts, others = np.divmod(pairs, n_texts)
    found: dict[int, tuple[int, float]] = {}
    # Stock phrases are credited to some longer third text, so likely pairs are counted again.
    for at in np.flatnonzero(shared >= np.maximum(_FEWEST_RUNS, sizes[texts] * LEAST_SHARE / 3)):
        text, other = int(texts[at]), int(others[at])
        places = np.searchsorted(sketches[other], sketches[text])
        share = float(np.mean(sketches[other].take(places, mode="clip") == sketches[text]))
        if share >= found.get(text, (0, LEAST_SHARE))[1]:
            found[text] = other, share
    return found
