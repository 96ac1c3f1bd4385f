"""Gives each distinct word or n-gram a number, while they are still bytes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.text.kernels.counting import number_spans, span_keys
from stylonet.text.kernels.tokens import PADDING

Ids = NDArray[np.int32]

_BLOCK = 1 << 16  # spans whose keys are held at once
_LARGE = 1 << 22  # slots, of 16 bytes each


class Spans(NamedTuple):
    """Stretches of a UTF-8 stream, which has PADDING spare bytes at its end."""

    stream: NDArray[np.uint8]
    starts: NDArray[np.uint32]
    stops: NDArray[np.uint32]

    @classmethod
    def between(
        cls, stream: NDArray[np.uint8], bounds: NDArray[np.uint32], run: int = 1
    ) -> "Spans":
        """Each run of entries, in a stream whose entries start at `bounds` and end in a space."""
        return cls(stream, bounds[:-run], bounds[run:] - np.uint32(1))

    @classmethod
    def of(cls, words: Iterable[str]) -> "Spans":
        """These words, none of them empty."""
        encoded = [word.encode() + b" " for word in words]
        stream = np.frombuffer(bytearray().join([*encoded, bytes(PADDING)]), np.uint8)
        return cls.between(stream, np.cumsum([0, *map(len, encoded)], dtype=np.uint32))

    def take(self, which: NDArray[np.integer] | NDArray[np.bool_] | slice) -> "Spans":
        """Some of the spans."""
        return Spans(self.stream, self.starts[which], self.stops[which])

    def are_characters(self) -> NDArray[np.bool_]:
        """Which spans are one character long."""
        widths = np.searchsorted([0, 0xC0, 0xE0, 0xF0], self.stream[self.starts], side="right")
        return self.stops - self.starts == widths

    def strings(self) -> list[str]:
        """The spans as text."""
        data = self.stream.data
        pairs = zip(self.starts.data, self.stops.data, strict=True)
        return [str(data[start:stop], "utf-8") for start, stop in pairs]


class Lexicon:
    """Distinct spans, numbered in the order in which they were first added."""

    def __init__(self, capacity: int = 4096) -> None:
        self._allocate(capacity + 1, 16 * capacity)

    @classmethod
    def of(cls, words: Iterable[str]) -> "Lexicon":
        """A lexicon that numbers these distinct words in their order."""
        lexicon = cls()
        lexicon.add(Spans.of(words))
        return lexicon

    @classmethod
    def for_text(cls, n_characters: int) -> "Lexicon":
        """An empty lexicon that will seldom need to grow for a text of this length."""
        return cls(min(n_characters // 20, 32_000))

    def _allocate(self, capacity: int, n_bytes: int) -> None:
        self._size = 0
        self._slots = np.zeros((1 << (2 * capacity).bit_length(), 2), np.uint64)
        self._spellings = np.zeros(n_bytes + PADDING, np.uint8)
        # A fuller table is slower, which is worth it only where it spares much memory.
        fill = 0.5 if len(self._slots) < _LARGE else 0.75
        self._bounds = np.zeros(int(fill * len(self._slots)), np.uint32)

    def __len__(self) -> int:
        return self._size

    def packed(self) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
        """The entries' stream and bounds, as `Spans.between` takes them."""
        bounds = self._bounds[: self._size + 1]
        return self._spellings[: bounds[-1] + PADDING], bounds

    def entries(self) -> Spans:
        """The entries, by id."""
        return Spans.between(*self.packed())

    def add(self, spans: Spans) -> NDArray[np.int32]:
        """Each span's id; new spans get new ids."""
        return self._number(spans, True)

    def find(self, spans: Spans) -> NDArray[np.int32]:
        """Each span's id, or -1. Several threads may call this at once."""
        return self._number(spans, False)

    def _number(self, spans: Spans, admit: bool) -> NDArray[np.int32]:
        ids, first = np.empty(len(spans.starts), np.int32), 0
        while first < len(ids):
            block = spans.take(slice(first, first + _BLOCK))
            held = (self._slots, self._spellings, self._bounds, self._size)
            done, self._size = number_spans(*block, span_keys(*block), ids[first:], *held, admit)
            first += done
            if done < len(block.starts):
                del held  # or the old slots would stay beside the new
                self._grow(int(spans.stops[first] - spans.starts[first]))
        return ids

    def _grow(self, n_bytes: int) -> None:
        spellings, bounds = self.packed()
        self._allocate(self._size + 2, 3 * int(bounds[-1]) + n_bytes + 1)
        for first in range(0, len(bounds), _BLOCK):
            self.add(Spans.between(spellings, bounds[first : first + _BLOCK + 1]))
