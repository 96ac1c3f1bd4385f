"""Context units: the stretches of a text within which two entries count as occurring together."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import counted
from stylonet.text.pieces import Prose, pieces
from stylonet.text.sentences import BETWEEN_TEXTS, split_in_sentences
from stylonet.text.tokenizer import Located, Tokenizer
from stylonet.wordmaps.settings import ContextSettings

Positions = NDArray[np.intp]

_LENGTHS = {"block": 120, "span": 20}
_WIDEST_WRAPPED = 160  # characters in a line


class CutTexts(NamedTuple):
    """Some texts as one run of tokens, in stretches that no unit crosses.

    In each stretch a unit of up to `length` tokens starts every `step` tokens.
    """

    tokens: Located
    sentences: Positions  # their bounds
    stretches: Positions  # likewise
    first_units: Positions  # of each stretch, and then the number of units
    length: int
    step: int
    n_units: Positions  # in each text

    def around(self, tokens: Positions) -> tuple[Positions, Positions]:
        """For each token, the first unit that holds it, and the one after the last."""
        stretch = self.stretches.searchsorted(tokens, "right") - 1
        first, within = self.first_units[stretch], tokens - self.stretches[stretch]
        return (
            first + np.maximum((within - self.length) // self.step + 1, 0),
            np.minimum(first + within // self.step + 1, self.first_units[stretch + 1]),
        )

    def extent(self, unit: int) -> tuple[int, int]:
        """A unit's first token, and the one after its last."""
        stretch = self.first_units.searchsorted(unit, "right") - 1
        start = int(self.stretches[stretch] + self.step * (unit - self.first_units[stretch]))
        return start, min(start + self.length, int(self.stretches[stretch + 1]))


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

    def cut(self, texts: Sequence[Prose], tokenizer: Tokenizer) -> CutTexts:
        """Tokenise texts, and find their units."""
        tokens, sentences, bounds, characters = split_in_sentences(texts, tokenizer)
        if self.unit == "sentence":
            stretches = sentences
        elif self.unit == "paragraph":
            places = [
                first
                + _paragraph_starts(
                    tokens.text[first : after - len(BETWEEN_TEXTS)] if texts[1:] else tokens.text
                )
                for first, after in pairwise(characters)
            ]
            stretches = np.union1d(tokens.offsets.tokens_before(np.concatenate(places)), bounds)
        else:
            stretches = bounds
        sizes, length = np.diff(stretches), self.length or len(tokens) + 1
        step = 1 if self.unit == "span" else length
        counts = (sizes > 0) * (1 - (np.minimum(length - sizes, 0) // step))
        first_units = np.append(0, np.cumsum(counts))
        n_units = np.diff(first_units[stretches.searchsorted(bounds)])
        return CutTexts(tokens, sentences, stretches, first_units, length, step, n_units)


def numbered(counts: Positions) -> tuple[Positions, Positions]:
    """For ``counts[i]`` things of each owner i in turn: the owner, and the thing's number there."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def _paragraph_starts(text: Prose) -> Positions:
    """A blank line ends a paragraph. So does every line, if most of the text is not wrapped."""
    line_end = "\n" if any("\n" in piece for piece in pieces(text)) else "\r"
    lengths, inked = [0], [False]
    for piece in pieces(text):
        continued, *lines = piece.split(line_end)
        lengths[-1] += len(continued)
        inked[-1] |= bool(continued.strip())
        lengths += map(len, lines)
        inked += map(bool, map(str.strip, lines))
    unwrapped = sum(length for length in lengths if length > _WIDEST_WRAPPED)
    by_line = 2 * unwrapped > len(text) or 0 not in bytes(inked).strip(b"\0")
    ends = accumulate(length + 1 for length in lengths[:-1])
    return np.array(
        [0, *(end for end, ink in zip(ends, inked, strict=False) if by_line or not ink)]
    )
