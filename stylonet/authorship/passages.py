"""Stretches of the texts that attribution holds."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet.authorship.stream import HeldStream
from stylonet.text.segments import Positions, Segments

_FEWEST_MARKS = 0.02  # for each word; prose has five to ten times as many


@dataclass(frozen=True, eq=False)
class Passages(Segments):
    """Segments that know their stream."""

    stream: HeldStream

    def token_spans(self) -> tuple[NDArray[np.int32], Positions, Positions]:
        """Ids, and where each passage starts and stops among them."""
        return self.stream.token_spans(self.firsts, self.lasts)

    def punctuated(self) -> NDArray[np.bool_]:
        """For each passage, whether it has its punctuation."""
        n_tokens = self.stream.starts[self.lasts] - self.stream.starts[self.firsts]
        return self.stream.has_marks & (n_tokens >= self.lengths * (1 + _FEWEST_MARKS))


def whole_texts(stream: HeldStream, texts: Iterable[int] | None = None) -> Passages:
    """Each of these texts, or of all, as one passage."""
    return Passages(**vars(Segments.whole(stream.bounds, texts)), stream=stream)


def group_means(values: NDArray[np.floating], groups: Positions) -> NDArray[np.floating]:
    """The mean row of each group. The groups are numbered from 0, and none is empty."""
    from scipy.sparse import csr_array

    shares = (1 / np.bincount(groups))[groups].astype(values.dtype)
    return csr_array((shares, (groups, np.arange(len(groups))))) @ values
