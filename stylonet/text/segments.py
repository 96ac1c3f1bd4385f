"""Stretches of texts, and every way in which texts are cut into them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

Positions = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Segments:
    """Whole texts, samples, windows or sentences, as positions in texts that lie end to end."""

    texts: Positions  # each segment's text
    firsts: Positions
    lasts: Positions  # exclusive

    @classmethod
    def whole(cls, bounds: Positions, texts: Iterable[int] | None = None) -> "Segments":
        """Each text, or each of `texts`, as one segment. Text t is ``bounds[t]:bounds[t + 1]``."""
        chosen = np.arange(len(bounds) - 1) if texts is None else np.fromiter(texts, np.int64)
        return Segments(chosen, bounds[chosen], bounds[chosen + 1])

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def lengths(self) -> Positions:
        """Each segment's length."""
        return self.lasts - self.firsts

    def take(self, which: NDArray[np.integer] | NDArray[np.bool_] | list[int] | slice) -> Self:
        """Some of the segments."""
        return replace(
            self, texts=self.texts[which], firsts=self.firsts[which], lasts=self.lasts[which]
        )

    def consecutive(self, size: int, most: int | None = None, overlap: int = 0) -> Self:
        """Pieces of exactly `size`, up to `most` from each segment, without the remainder."""
        step = size - overlap
        parents, numbers = numbered(np.maximum(0, (self.lengths - overlap) // step), most)
        return self._pieces(parents, numbers * step, numbers * step + size)

    def windows(self, size: int, step: int) -> tuple[Self, Positions]:
        """Windows, at most `step` apart, from each segment's start to its end; and whose they are.

        A segment shorter than `size` is its own window.
        """
        slack = np.maximum(self.lengths - size, 0)
        parents, numbers = numbered(-(-slack // step) + 1)
        starts = np.minimum(numbers * step, slack[parents])
        stops = np.minimum(starts + size, self.lengths[parents])
        return self._pieces(parents, starts, stops), parents

    def divided(
        self, counts: Positions, most: int | None = None, *, longer_first: bool = False
    ) -> tuple[Self, Positions]:
        """Each segment in so many even pieces, of which `most` are kept; and whose they are.

        The pieces that are longer by one are spread among the others, unless `longer_first`.
        """
        parents, numbers = numbered(counts, most)
        counts, edges = counts[parents], np.array([numbers, numbers + 1])
        size, spare = np.divmod(self.lengths[parents], counts)
        longer = np.minimum(edges, spare) if longer_first else edges * spare // counts
        return self._pieces(parents, *(edges * size + longer)), parents

    def _pieces(self, parents: Positions, starts: Positions, stops: Positions) -> Self:
        firsts = self.firsts[parents]
        return replace(
            self, texts=self.texts[parents], firsts=firsts + starts, lasts=firsts + stops
        )


class Tiling:
    """Segments that are too many to list, such as one from every word.

    Between each two `bounds`, a segment of up to `length` starts at every `step`, until one ends
    at the later bound.
    """

    def __init__(self, bounds: Positions, length: int, step: int) -> None:
        self._bounds, self._length, self._step = bounds, length, step
        sizes = np.diff(bounds)
        counts = (sizes > 0) * (1 - (np.minimum(length - sizes, 0) // step))
        self._before = np.append(0, np.cumsum(counts))

    def before(self, bounds: Positions) -> Positions:
        """How many segments lie before each of these, which are some of its bounds."""
        return self._before[self._bounds.searchsorted(bounds)]

    def around(self, positions: Positions) -> tuple[Positions, Positions]:
        """For each position, the first segment that holds it, and the one after the last."""
        stretch = self._bounds.searchsorted(positions, "right") - 1
        first, within = self._before[stretch], positions - self._bounds[stretch]
        return (
            first + np.maximum((within - self._length) // self._step + 1, 0),
            np.minimum(first + within // self._step + 1, self._before[stretch + 1]),
        )

    def extent(self, segment: int) -> tuple[int, int]:
        """A segment's first position, and the one after its last."""
        stretch = self._before.searchsorted(segment, "right") - 1
        start = int(self._bounds[stretch] + self._step * (segment - self._before[stretch]))
        return start, min(start + self._length, int(self._bounds[stretch + 1]))


def spaced(count: int, most: int) -> Positions:
    """Up to `most` of the positions 0 to `count` - 1, evenly spaced, with both ends."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)


def ranges(starts: Positions, stops: Positions) -> Positions:
    """Every range from a start to its stop, one after another."""
    widths = stops - starts
    return np.repeat(stops - np.cumsum(widths), widths) + np.arange(widths.sum())


def numbered(counts: Positions, most: int | None = None) -> tuple[Positions, Positions]:
    """For ``counts[i]`` things of each owner i in turn: the owner, and the thing's number there.

    Of each owner's things, `most` are kept, evenly spaced.
    """
    owners = np.repeat(np.arange(len(counts)), np.minimum(counts, most) if most else counts)
    if not most:
        return owners, ranges(0 * counts, counts)
    spacings = {count: spaced(count, most) for count in set(counts.tolist())}
    return owners, np.concatenate([owners[:0], *(spacings[count] for count in counts.tolist())])
