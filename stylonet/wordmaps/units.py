"""Context units: the stretches of a text within which two entries count as occurring together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stylonet._core.errors import counted
from stylonet.text.pieces import Prose
from stylonet.text.segments import Positions, Tiling
from stylonet.text.sentences import split_in_sentences
from stylonet.text.tokenizer import Located, Tokenizer
from stylonet.wordmaps.settings import ContextSettings

# In words. The block is HAMLET's historical size; the span is our convention, not tuned.
_LENGTHS = {"block": 120, "span": 20}


class CutTexts(NamedTuple):
    """Some texts as one run of tokens, with their units."""

    tokens: Located
    sentences: Positions  # their bounds
    units: Tiling
    n_units: Positions  # in each text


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
        split = split_in_sentences(texts, tokenizer)
        bounds = split.paragraphs() if self.unit == "paragraph" else split.bounds
        length = self.length or len(split.tokens) + 1
        step = 1 if self.unit == "span" else length
        units = Tiling(split.sentences if self.unit == "sentence" else bounds, length, step)
        return CutTexts(split.tokens, split.sentences, units, np.diff(units.before(split.bounds)))
