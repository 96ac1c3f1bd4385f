"""One text's counts, in a vocabulary of its own: the unit that is sent, stored and merged."""

import zlib
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._kernels.counting import tally
from stylonet._kernels.tokens import SPACE
from stylonet.features.lexicon import Lexicon, Spans
from stylonet.features.tokenizer import Tokenizer, Tokens
from stylonet.settings.stylometry import CountSettings


class Bag(NamedTuple):
    """Counts as CSR, with a row for each sample, or one for the whole text."""

    n_words: int
    bounds: NDArray[np.uint32]
    rows: NDArray[np.uint32]
    columns: NDArray[np.uint32]
    counts: NDArray[np.uint32]
    lengths: NDArray[np.uint32]  # the features in each row
    spellings: NDArray[np.uint8]

    def features(self) -> Spans:
        """What each column counts."""
        return Spans.between(self.spellings, self.bounds)

    def holding(self, words: Lexicon, ngram: int) -> NDArray[np.bool_]:
        """Which features, all word n-grams, hold one of `words`."""
        spaces = np.flatnonzero(self.spellings[: self.bounds[-1]] == SPACE)
        parts = Spans.between(self.spellings, np.append(0, spaces + 1).astype(np.uint32))
        return (words.find(parts) >= 0).reshape(-1, ngram).max(axis=1)

    def to_bytes(self) -> bytes:
        """The number of words, each array's size in bytes, and the arrays."""
        header = np.array([self.n_words, *(array.nbytes for array in self[1:])], np.uint32)
        return b"".join([header.data, *(array.data for array in self[1:])])

    @classmethod
    def from_bytes(cls, data: bytes) -> "Bag":
        """The reverse of `to_bytes`."""
        # A copy, since Numba would compile every kernel again for read-only arrays.
        raw = np.frombuffer(bytearray(data), np.uint8)
        header = 4 * len(cls._fields)
        n_words, *sizes = raw[:header].view(np.uint32).tolist()
        *numbers, spellings = (raw[a:b] for a, b in pairwise(accumulate(sizes, initial=header)))
        return cls._make([n_words, *(array.view(np.uint32) for array in numbers), spellings])


@dataclass(frozen=True)
class Counter:
    """Turns a text into a bag. Its fields are all that the bag depends on besides the text."""

    tokenizer: Tokenizer
    features: str = "words"
    ngram: int = 1
    sample_size: int | None = None
    sample_overlap: int = 0
    random_samples: int | None = None
    seed: int = 0

    @classmethod
    def of(cls, settings: CountSettings) -> "Counter":
        """The counter that the settings ask for."""
        return cls(
            Tokenizer.of(settings),
            settings.features,
            settings.ngram,
            settings.sample_size,
            settings.sample_overlap,
            settings.random_samples,
            settings.seed if settings.random_samples else 0,
        )

    def count(self, text: str) -> Bag:
        """Count the features of `text`."""
        tokens = self.tokenizer.split(text)
        lexicon = Lexicon.for_text(len(tokens))
        ids = lexicon.add(tokens.ngrams(self.ngram, self.features))
        ids, firsts, lasts = self.samples(tokens, ids)
        spellings, bounds = lexicon.packed()
        cells = tally(ids, firsts, lasts, len(lexicon))
        return Bag._make(
            [len(tokens), bounds, *cells, (lasts - firsts).astype(np.uint32), spellings]
        )

    def samples(
        self, tokens: Tokens, ids: NDArray[np.int32]
    ) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.int64]]:
        """Cut the `ids` of a text's features into rows: ids, and each row's first and last."""
        size = self.sample_size
        if size is None:
            return ids, np.array([0]), np.array([len(ids)])
        if len(tokens) < size:
            return ids, np.zeros(0, np.int64), np.zeros(0, np.int64)
        if self.features == "words":
            first_feature, overhang = np.arange(len(tokens) + 1), self.ngram - 1
        else:
            first_feature = np.searchsorted(tokens.character_starts(), tokens.bounds)
            overhang = self.ngram  # a sample's last space is no part of it
        if self.random_samples is None:
            starts = np.arange(0, len(tokens) - size + 1, size - self.sample_overlap)
            firsts = first_feature[starts]
            return ids, firsts, np.maximum(firsts, first_feature[starts + size] - overhang)
        # Seeded by the words, so that a text's samples depend on neither its name nor other texts.
        rng = np.random.default_rng(
            [self.seed, zlib.crc32(tokens.stream[: tokens.bounds[-1]].data)]
        )
        drawn = []
        for _ in range(self.random_samples):
            words = np.sort(rng.choice(len(tokens), size, replace=False))
            widths = first_feature[words + 1] - first_feature[words]
            at = np.repeat(first_feature[words + 1] - np.cumsum(widths), widths)
            at += np.arange(len(at))
            drawn.append(ids[at[at < len(ids)]])
        bounds = np.cumsum([0, *map(len, drawn)])
        return np.concatenate(drawn), bounds[:-1], bounds[1:]

    def label(self, feature: str) -> str:
        """A feature as tables show it: like stylo, with a space between its parts."""
        return feature if self.features == "words" else " ".join(feature)

    def feature_of_label(self, label: str) -> str:
        """The reverse of `label`."""
        return label if self.features == "words" else label[::2]

    def feature(self, label: str) -> str:
        """The feature that an entry of a word list means; empty if it has no letters."""
        if self.features == "words":
            return " ".join(self.tokenizer.words(label))
        feature = label if len(label) == self.ngram else label.ljust(2 * self.ngram - 1)[::2]
        return feature if self.tokenizer.keep_case else feature.lower()
