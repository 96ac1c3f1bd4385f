"""A few texts' counts, in a vocabulary of their own: the unit that is sent, stored and merged."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.resampling import generator
from stylonet.text.kernels.counting import tally
from stylonet.text.kernels.tokens import SPACE
from stylonet.text.lexicon import Ids, Lexicon, Spans
from stylonet.text.pieces import Prose
from stylonet.text.segments import Segments, ranges
from stylonet.text.settings import CountSettings
from stylonet.text.stream import Indexer, TokenStream
from stylonet.text.tokenizer import Tokenizer


class Bag(NamedTuple):
    """Counts as CSR, with a row for each sample, or for each whole text."""

    n_words: NDArray[np.uint32]  # of each text
    n_rows: NDArray[np.uint32]  # of each text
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


@dataclass(frozen=True)
class Counter(Indexer):
    """Turns texts into a bag. Its fields are all that the bag depends on besides the texts."""

    sample_size: int | None = None
    sample_overlap: int = 0
    random_samples: int | None = None
    seed: int = 0

    @classmethod
    def of(cls, settings: CountSettings) -> "Counter":
        """The counter that the settings ask for."""
        return cls(
            Tokenizer.of(settings),
            settings.ngram_unit,
            settings.ngram,
            settings.sample_size,
            settings.sample_overlap,
            settings.random_samples,
            settings.seed if settings.random_samples else 0,
        )

    def count(self, texts: Sequence[Prose]) -> Bag:
        """Count the features of `texts`."""
        lexicon = self.new_lexicon(sum(map(len, texts)))
        stream = self.stream(texts, lexicon, checksums=bool(self.random_samples))
        ids, rows = self.samples(stream)
        spellings, bounds = lexicon.packed()
        per_text = np.bincount(rows.texts, minlength=len(texts))
        n_words, n_rows, lengths = (
            np.asarray(each, np.uint32) for each in (stream.lengths, per_text, rows.lengths)
        )
        firsts, columns, counts = tally(ids, rows.firsts, rows.lasts, len(lexicon))
        return Bag(n_words, n_rows, bounds, firsts, columns, counts, lengths, spellings)

    def segments(self, texts: Segments) -> Segments:
        """The consecutive samples of whole texts, or the texts if there are to be none."""
        if self.sample_size is None or self.random_samples:
            return texts
        return texts.consecutive(self.sample_size, overlap=self.sample_overlap)

    def samples(self, stream: TokenStream) -> tuple[Ids, Segments]:
        """Ids, and each row's among them. No feature in a row reaches beyond its sample or text."""
        # Of characters, a sample's last space is no part of it either.
        overhang = self.ngram - (self.features == "words")
        rows = self.segments(stream.whole_texts())
        firsts, lasts = stream.first_ids(rows.firsts), stream.first_ids(rows.lasts) - overhang
        if not (self.sample_size and self.random_samples):
            return stream.ids, Segments(rows.texts, firsts, np.maximum(firsts, lasts))
        long_enough, drawn = np.flatnonzero(rows.lengths >= self.sample_size), [stream.ids[:0]]
        for text in long_enough.tolist():
            # Seeded by the words, so that the samples depend on neither its name nor other texts.
            random = generator(self.seed, stream.checksums[text])
            for _ in range(self.random_samples):
                chosen = random.choice(rows.lengths[text], self.sample_size, replace=False)
                words = rows.firsts[text] + np.sort(chosen)
                at = ranges(stream.first_ids(words), stream.first_ids(words + 1))
                drawn.append(stream.ids[at[at < lasts[text]]])
        ends, texts = np.cumsum(list(map(len, drawn))), long_enough.repeat(self.random_samples)
        return np.concatenate(drawn), Segments(texts, ends[:-1], ends[1:])

    def columns(self, texts: Sequence[Prose], features: Lexicon) -> tuple[Ids, Segments]:
        """`samples` of `texts`, as ids of `features`; -1 for any other."""
        random = bool(self.random_samples)
        return self.samples(self.stream(texts, features, grow=False, checksums=random))

    def label(self, feature: str) -> str:
        """A feature as tables show it: like stylo, with a space between its parts."""
        return feature if self.features == "words" else " ".join(feature)

    def feature_of_label(self, label: str) -> str:
        """The reverse of `label`."""
        return label if self.features == "words" else label[::2]

    def entries(self, labels: Iterable[str]) -> Iterator[str]:
        """A word list's entries, with both parts of any word that is counted as two."""
        spelling, tokenizer = self.tokenizer.spelling, self.tokenizer
        for label in labels:
            respelled = spelling and self.counts_words and label.lower() in spelling.words
            yield from tokenizer.listed(label) if respelled else [label]

    def feature(self, label: str) -> str:
        """The feature that an entry of a word list means; empty if it has no letters."""
        if self.features == "words":
            return " ".join(self.tokenizer.listed(label))
        feature = label if len(label) == self.ngram else label.ljust(2 * self.ngram - 1)[::2]
        return feature if self.tokenizer.keep_case else feature.lower()
