"""A few hundred words of each text, summed up as it is read, whatever the analysis counts."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from stylonet.text.kernels.counting import span_keys
from stylonet.text.kernels.glimpses import sum_up
from stylonet.text.languages import stop_lists
from stylonet.text.pieces import Prose
from stylonet.text.tokenizer import UNSPACED, Tokenizer

_N_SLICES, _SLICE = 8, 300  # characters; of 400 words, a share has a standard error of 2%
_SAMPLED = 64  # characters of those, to tell the script


@cache
def record() -> np.dtype[np.void]:
    """The layout of a glimpse."""
    return np.dtype(
        [
            ("ends", np.uint64),  # a hash of the first and last words
            ("n_seen", np.uint16),
            ("n_words", np.float32),  # exact in a short text, and else an estimate
            ("unspaced", np.bool_),  # it is mostly in a script that has no spaces
            ("listed", np.uint16, len(stop_lists()[0])),  # the words that each stop list holds
        ]
    )


def glimpses(texts: Sequence[Prose]) -> list[bytes]:
    """A `record` for each text."""
    seen = list(map(_slices, texts))
    [(tokens, bounds)] = Tokenizer().split_together(seen)
    _, lexicon, held = stop_lists()
    words, found = tokens.ngrams(), np.zeros(len(texts), record())
    found["ends"], found["listed"] = sum_up(span_keys(*words), lexicon.find(words), bounds, held)
    found["n_seen"] = np.diff(bounds)
    scales = [len(text) / max(len(part), 1) for text, part in zip(texts, seen, strict=True)]
    found["n_words"] = found["n_seen"] * scales
    found["unspaced"] = [not part.isascii() and _is_unspaced(part) for part in seen]
    data, size = found.tobytes(), found.itemsize
    return [data[at : at + size] for at in range(0, len(data), size)]


def _slices(text: Prose) -> str:
    spare = len(text) - _SLICE
    if len(text) <= _N_SLICES * (_SLICE + 1):
        return text[:]
    starts = (spare * at // (_N_SLICES - 1) for at in range(_N_SLICES))
    return " ".join([text[start : start + _SLICE] for start in starts])


def _is_unspaced(text: str) -> bool:
    sample = text[:: 1 + len(text) // _SAMPLED]
    return 3 * len(UNSPACED.findall(sample)) > len(sample)
