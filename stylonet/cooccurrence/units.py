"""Context units: the stretches of a text within which two entries count as occurring together."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.features import Tokens
from stylonet.features.sentences import sentence_bounds
from stylonet.settings.cooccurrence import ContextSettings

_LENGTHS = {"block": 120, "span": 20}
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_LINE_END = re.compile(r"\n")
_WIDEST_WRAPPED = 160  # characters in a line


class Units(NamedTuple):
    """One text's units: unit u is tokens ``starts[u]:stops[u]``."""

    starts: NDArray[np.intp]
    stops: NDArray[np.intp]

    def around(self, tokens: NDArray[np.int64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """For each token, the first unit that holds it, and the one after the last."""
        return self.stops.searchsorted(tokens, "right"), self.starts.searchsorted(tokens, "right")


@dataclass(frozen=True)
class Context:
    """A kind of unit. `length`, in words, is that of a block or span."""

    unit: str
    length: int

    @classmethod
    def of(cls, settings: ContextSettings) -> "Context":
        """The unit that the settings ask for."""
        return cls(settings.unit, settings.length or _LENGTHS.get(settings.unit, 0))

    @property
    def noun(self) -> str:
        """What to call one unit."""
        return f"{self.length}-word {self.unit}" if self.length else self.unit

    def cut(self, tokens: Tokens) -> tuple[Units, NDArray[np.intp]]:
        """The units of tokens that have their offsets, and the sentences' bounds."""
        n_tokens, sentences = len(tokens), sentence_bounds(tokens)
        if self.unit == "span" and n_tokens > self.length:
            starts = np.arange(n_tokens - self.length + 1)
            return Units(starts, starts + self.length), sentences
        if self.unit == "sentence":
            bounds = sentences
        else:
            starts = np.arange(0, n_tokens, self.length or n_tokens + 1)
            if self.unit == "paragraph":
                starts = np.searchsorted(tokens.offsets[:, 0], _paragraph_starts(tokens.text))
            bounds = np.unique(np.append(starts, n_tokens))
        return Units(bounds[:-1], bounds[1:]), sentences


def _paragraph_starts(text: str) -> list[int]:
    """A blank line ends a paragraph. So does every line, if most of the text is not wrapped."""
    if "\n" not in text:
        text = text.replace("\r", "\n")
    unwrapped = sum(length for length in map(len, text.split("\n")) if length > _WIDEST_WRAPPED)
    by_line = 2 * unwrapped > len(text) or not _BLANK_LINE.search(text.strip())
    return [0, *(match.end() for match in (_LINE_END if by_line else _BLANK_LINE).finditer(text))]
