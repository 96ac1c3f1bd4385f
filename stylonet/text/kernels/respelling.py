"""Replaces tokens while they are still bytes."""

import numpy as np
from numpy.typing import NDArray

from stylonet._core.jit import kernel
from stylonet.text.kernels.tokens import PADDING, SPACE


@kernel()
def replaced(
    stream: NDArray[np.uint8],
    bounds: NDArray[np.uint32],
    found: NDArray[np.int32],
    words: NDArray[np.uint8],
    starts: NDArray[np.uint32],
    stops: NDArray[np.uint32],
) -> tuple[NDArray[np.uint8], NDArray[np.uint32], NDArray[np.int64]]:
    """Put span ``found[t]`` of `words`, which may hold spaces, for token t unless it is -1.

    Returns the new stream and bounds, and the (n_tokens + 1) new positions of the old tokens.
    """
    n_bytes, n_tokens = int(bounds[-1]), len(found)
    for word in found:
        if word >= 0:
            n_bytes += stops[word] - starts[word]
            for at in range(starts[word], stops[word]):
                n_tokens += words[at] == SPACE
    new_stream = np.zeros(n_bytes + PADDING, np.uint8)
    new_bounds, moved = np.zeros(n_tokens + 1, np.uint32), np.zeros(len(found) + 1, np.int64)
    written = done = 0
    for token, word in enumerate(found):
        if word < 0:
            for at in range(bounds[token], bounds[token + 1]):
                new_stream[written] = stream[at]
                written += 1
            done += 1
            new_bounds[done] = written
        else:
            for at in range(starts[word], stops[word] + 1):
                new_stream[written] = words[at]
                written += 1
                if words[at] == SPACE:
                    done += 1
                    new_bounds[done] = written
        moved[token + 1] = done
    return new_stream[: written + PADDING], new_bounds, moved
