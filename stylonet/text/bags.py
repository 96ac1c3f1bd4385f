"""A few texts' counts, in a vocabulary of their own: the unit that is sent, stored and merged."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.text.kernels.counting import tally
from stylonet.text.kernels.tokens import SPACE
from stylonet.text.lexicon import Lexicon, Spans
from stylonet.text.pieces import Prose
from stylonet.text.settings import CountSettings
from stylonet.text.tokenizer import Tokenizer, Tokens

Ids = NDArray[np.int32]
Positions = NDArray[np.int64]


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


class Numbered(NamedTuple):
    """The features of some texts, as one run."""

    ids: Ids
    bounds: Positions  # (n_texts + 1,), each text's first word
    starts: Ids | None  # (n_words + 1,), each word's first feature, if these are of characters
    checksums: list[int]  # of each text's words, if samples are random

    def first_features(self, words: Positions) -> Positions:
        """Where among `ids` these words start."""
        return words if self.starts is None else self.starts[words].astype(np.int64)


@dataclass(frozen=True)
class Counter:
    """Turns texts into a bag. Its fields are all that the bag depends on besides the texts."""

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

    def number(self, texts: Sequence[Prose], number: Callable[[Spans], Ids]) -> Numbered:
        """Give each feature of `texts` its id by `number`, a lexicon's `add` or `find`."""
        # These grow in place; joining arrays at the end would take twice the memory.
        ids, starts, n_characters = bytearray(), bytearray(), 0
        bounds, checksums = np.zeros(len(texts) + 1, np.int64), [0] * len(texts)
        tail: Tokens | None = None  # of the piece before, where an n-gram may begin
        for tokens, own in self.tokenizer.split_together(texts):
            run, done = tokens, 0
            if tail is not None:
                run = Tokens.joined([tail, tokens])[0]
                done = len(tail.ngrams(self.ngram, self.features).starts)
            ids += number(run.ngrams(self.ngram, self.features).take(slice(done, None))).data
            tail = run.part(max(len(run) - self.ngram, 0), len(run))
            bounds += own
            if self.features == "chars":
                firsts = n_characters + tokens.character_bounds()
                starts += firsts[:-1].astype(np.int32).data
                n_characters = int(firsts[-1])
            for at, (start, stop) in enumerate(pairwise(own) if self.random_samples else ()):
                words = tokens.stream[tokens.bounds[start] : tokens.bounds[stop]]
                checksums[at] = zlib.crc32(words.data, checksums[at])
        starts += np.int32(n_characters).tobytes()
        firsts_of_words = np.frombuffer(starts, np.int32) if self.features == "chars" else None
        return Numbered(np.frombuffer(ids, np.int32), bounds, firsts_of_words, checksums)

    def count(self, texts: Sequence[Prose]) -> Bag:
        """Count the features of `texts`."""
        lexicon = Lexicon.for_text(sum(map(len, texts)))
        numbered = self.number(texts, lexicon.add)
        ids, firsts, lasts, per_text = self.samples(numbered)
        spellings, bounds = lexicon.packed()
        n_words, n_rows, lengths = (
            np.asarray(each, np.uint32)
            for each in (np.diff(numbered.bounds), per_text, lasts - firsts)
        )
        rows, columns, counts = tally(ids, firsts, lasts, len(lexicon))
        return Bag(n_words, n_rows, bounds, rows, columns, counts, lengths, spellings)

    def samples(self, numbered: Numbered) -> tuple[Ids, Positions, Positions, Positions]:
        """Cut the features into rows: ids, each row's first and last, each text's rows.

        No feature in a row reaches beyond its sample or text.
        """
        ids, text_bounds, first_feature = numbered.ids, numbered.bounds, numbered.first_features
        # Of characters, a sample's last space is no part of it either.
        overhang = self.ngram - 1 if numbered.starts is None else self.ngram
        starts, stops, size = text_bounds[:-1], text_bounds[1:], self.sample_size
        n_rows = np.ones(len(starts), np.int64)
        if size and self.random_samples:
            drawn = [ids[:0]]
            for start, stop, checksum in zip(starts, stops, numbered.checksums, strict=True):
                end = first_feature(stop) - overhang
                for words in self._draws(checksum, start, stop, size):
                    at = _ranges(first_feature(words), first_feature(words + 1))
                    drawn.append(ids[at[at < end]])
            ends = np.cumsum([len(each) for each in drawn])
            n_rows = (stops - starts >= size) * self.random_samples
            return np.concatenate(drawn), ends[:-1], ends[1:], n_rows
        if size:
            step = size - self.sample_overlap
            n_rows = np.maximum(0, (stops - starts - size) // step + 1)
            starts = np.repeat(starts, n_rows) + _ranges(0 * n_rows, n_rows) * step
            stops = starts + size
        firsts = first_feature(starts)
        return ids, firsts, np.maximum(firsts, first_feature(stops) - overhang), n_rows

    def _draws(self, checksum: int, start: int, stop: int, size: int) -> Iterator[Positions]:
        """Random samples of one text's words, each without replacement."""
        # Seeded by the words, so that a text's samples depend on neither its name nor other texts.
        rng = np.random.default_rng([self.seed, checksum])
        for _ in range((self.random_samples or 0) * (stop - start >= size)):
            yield start + np.sort(rng.choice(stop - start, size, replace=False))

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


def _ranges(starts: Positions, stops: Positions) -> Positions:
    """Every range from a start to its stop, one after another."""
    widths = stops - starts
    return np.repeat(stops - np.cumsum(widths), widths) + np.arange(widths.sum())
