"""Stretches of a stream, and the ways in which texts are cut into them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet.authorship.stream import Positions, Stream
from stylonet.stylometry.distances.whitened import spaced

_FEWEST_MARKS = 0.02  # for each word; prose has five to ten times as many


@dataclass(frozen=True, eq=False)
class Passages:
    """Stretches of words, in the order of their texts."""

    stream: Stream
    texts: Positions  # each passage's text
    firsts: Positions
    lasts: Positions  # exclusive

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def lengths(self) -> Positions:
        """Each passage's words."""
        return self.lasts - self.firsts

    def take(
        self, which: NDArray[np.integer] | NDArray[np.bool_] | list[int] | slice
    ) -> "Passages":
        """Some of the passages."""
        return Passages(self.stream, self.texts[which], self.firsts[which], self.lasts[which])

    def token_spans(self) -> tuple[NDArray[np.int32], Positions, Positions]:
        """Ids, and where each passage starts and stops among them."""
        return self.stream.token_spans(self.firsts, self.lasts)

    def punctuated(self) -> NDArray[np.bool_]:
        """For each passage, whether it has its punctuation."""
        n_tokens = self.stream.starts[self.lasts] - self.stream.starts[self.firsts]
        return self.stream.has_marks & (n_tokens >= self.lengths * (1 + _FEWEST_MARKS))

    def divided(self, counts: Positions, most: int | None = None) -> tuple["Passages", Positions]:
        """Each passage in so many even pieces, of which `most` are kept; and whose they are."""
        parents, numbers = _numbered(counts, most)
        firsts, lengths, counts = self.firsts[parents], self.lengths[parents], counts[parents]
        starts, stops = (firsts + lengths * (numbers + end) // counts for end in (0, 1))
        return Passages(self.stream, self.texts[parents], starts, stops), parents

    def consecutive(self, size: int, most: int | None = None) -> "Passages":
        """Pieces of exactly `size` words, up to `most` from each passage, without the remainder."""
        parents, numbers = _numbered(self.lengths // size, most)
        starts = self.firsts[parents] + numbers * size
        return Passages(self.stream, self.texts[parents], starts, starts + size)

    def covered(self, size: int, step: int) -> tuple["Passages", Positions]:
        """Windows, at most `step` apart, from each passage's start to its end; and whose they are.

        A passage shorter than `size` is its own window.
        """
        slack = np.maximum(self.lengths - size, 0)
        parents, numbers = _numbered(-(-slack // step) + 1, None)
        starts = self.firsts[parents] + np.minimum(numbers * step, slack[parents])
        stops = np.minimum(starts + size, self.lasts[parents])
        return Passages(self.stream, self.texts[parents], starts, stops), parents


def whole_texts(stream: Stream, texts: Iterable[int] | None = None) -> Passages:
    """Each of these texts, or of all, as one passage."""
    chosen = np.fromiter(range(len(stream.lengths)) if texts is None else texts, np.int64)
    return Passages(stream, chosen, stream.bounds[chosen], stream.bounds[chosen + 1])


def _numbered(counts: Positions, most: int | None) -> tuple[Positions, Positions]:
    """For each piece that is kept, its parent and its number within that parent."""
    spacings = {count: spaced(count, most or count) for count in set(counts.tolist())}
    numbers = [spacings[count] for count in counts.tolist()]
    parents = np.repeat(np.arange(len(counts)), list(map(len, numbers)))
    return parents, np.concatenate([np.zeros(0, np.int64), *numbers])


def group_means(values: NDArray[np.floating], groups: Positions) -> NDArray[np.floating]:
    """The mean row of each group. The groups are numbered from 0, and none is empty."""
    from scipy.sparse import csr_array

    shares = (1 / np.bincount(groups))[groups].astype(values.dtype)
    return csr_array((shares, (groups, np.arange(len(groups))))) @ values
