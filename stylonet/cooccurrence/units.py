"""Context units: the stretches of a text within which two entries count as occurring together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.errors import counted
from stylonet.features import Tokenizer, Tokens
from stylonet.features.sentences import BETWEEN_TEXTS, split_in_sentences
from stylonet.settings.cooccurrence import ContextSettings

Positions = NDArray[np.intp]

_LENGTHS = {"block": 120, "span": 20}
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_LINE_END = re.compile(r"\n")
_WIDEST_WRAPPED = 160  # characters in a line


class CutTexts(NamedTuple):
    """Some texts as one run of tokens. Unit u is tokens ``starts[u]:stops[u]``."""

    tokens: Tokens
    sentences: Positions  # their bounds
    starts: Positions
    stops: Positions
    n_units: Positions  # in each text

    def around(self, tokens: Positions) -> tuple[Positions, Positions]:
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

    def counted(self, n_units: int) -> str:
        """``3 sentences`` or ``2 blocks of 120 words``."""
        return counted(n_units, self.unit) + f" of {self.length} words" * bool(self.length)

    def cut(self, texts: Sequence[str], tokenizer: Tokenizer) -> CutTexts:
        """Tokenise texts, and find their units."""
        tokens, sentences, bounds, characters = split_in_sentences(texts, tokenizer)
        if self.unit == "sentence":
            starts, stops = sentences[:-1], sentences[1:]
        elif self.unit == "paragraph":
            places = [
                first + start
                for first, after in pairwise(characters)
                for start in _paragraph_starts(tokens.text[first : after - len(BETWEEN_TEXTS)])
            ]
            openings = tokens.offsets[:, 0].searchsorted(np.asarray(places, np.uint32))
            paragraphs = np.union1d(openings, bounds)
            starts, stops = paragraphs[:-1], paragraphs[1:]
        else:
            sizes, length = np.diff(bounds), self.length or len(tokens) + 1
            step = 1 if self.unit == "span" else length
            counts = (sizes > 0) * (1 - (np.minimum(length - sizes, 0) // step))
            owners, within = numbered(counts)
            starts = bounds[owners] + step * within
            stops = np.minimum(starts + length, bounds[owners + 1])
        return CutTexts(tokens, sentences, starts, stops, np.diff(starts.searchsorted(bounds)))


def numbered(counts: Positions) -> tuple[Positions, Positions]:
    """For ``counts[i]`` things of each owner i in turn: the owner, and the thing's number there."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def _paragraph_starts(text: str) -> list[int]:
    """A blank line ends a paragraph. So does every line, if most of the text is not wrapped."""
    if "\n" not in text:
        text = text.replace("\r", "\n")
    unwrapped = sum(length for length in map(len, text.split("\n")) if length > _WIDEST_WRAPPED)
    by_line = 2 * unwrapped > len(text) or not _BLANK_LINE.search(text.strip())
    return [0, *(match.end() for match in (_LINE_END if by_line else _BLANK_LINE).finditer(text))]
