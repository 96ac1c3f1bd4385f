"""The counts that are scaled, and the account of what had to be left out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from stylonet._core.errors import InputError, counted, some
from stylonet.corpus import Corpus, Value, stop_words
from stylonet.scaling.model import Floats, Indices, scramble
from stylonet.scaling.settings import ScaleSettings
from stylonet.text.counts import Counts, word_counts
from stylonet.text.settings import CountSettings


@dataclass
class Omissions:
    """Collects what was left out, and other caveats."""

    omitted: list[tuple[str, str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def leave_out(self, kind: str, names: Iterable[object], reason: str, advice: str = "") -> None:
        """`reason` completes "Left out 2 texts ..."."""
        if listed := [str(name) for name in names]:
            self.omitted += [(kind, name, reason) for name in listed]
            note = f"Left out {counted(len(listed), kind)} {reason}: {some(listed)}. {advice}"
            self.notes.append(note.strip())


@dataclass(frozen=True, eq=False)
class TextCounts:
    """Some of a corpus's texts, as counts of the words that they use."""

    source: Corpus | Counts  # has each row's name and metadata
    rows: Indices  # in the source
    words: tuple[str, ...]
    counts: Any  # CSR, (n_rows, n_words), floats

    @classmethod
    def of(cls, source: Corpus | Counts, settings: ScaleSettings, omissions: Omissions) -> Self:
        counting = CountSettings.pick(settings.values())
        matrix = word_counts(source, counting, stop_words(settings), settings.min_count)
        omissions.notes += matrix.notes
        counts = matrix.values.astype(float, copy=False)
        counts.eliminate_zeros()
        if (counts.data != np.floor(counts.data)).any():
            raise InputError("Scaling needs whole counts of words, and the table has fractions.")
        texts = cls(source, np.arange(len(source.names)), matrix.words, counts)
        in_texts = np.bincount(counts.indices, minlength=len(matrix.words))
        common = in_texts >= settings.min_texts
        if max(settings.min_count, settings.min_texts) > 1 and not common.any():
            raise InputError("No word is common enough: lower --min-count or --min-texts.")
        return texts._with_words(common)

    @property
    def names(self) -> list[str]:
        return [self.source.names[row] for row in self.rows.tolist()]

    @property
    def lengths(self) -> Floats:
        return self.counts.sum(axis=1)

    @property
    def totals(self) -> Floats:
        return self.counts.sum(axis=0)

    @property
    def source_order(self) -> Indices:
        """Sorts the texts as their table listed them, which is the order that R sees."""
        corpus, texts = self.source, self.rows
        if isinstance(corpus, Counts):
            texts, corpus = corpus.origins[texts], corpus.corpus
        ranks = corpus.source_order
        return np.argsort(np.array(ranks)[texts] if ranks else texts, kind="stable")

    def column(self, name: str) -> list[Value]:
        cells = self.source.column(name)
        return [cells[row] for row in self.rows.tolist()]

    def has(self, column: str) -> bool:
        return column in map(str.casefold, self.source.metadata)

    def twins(self) -> list[list[str]]:
        """The names in each set of texts that have the same counts, the longest texts first."""
        keys = self.counts.astype(np.uint64) @ scramble(np.arange(len(self.words), dtype=np.uint64))
        sets, names = defaultdict(list), self.names
        for row in np.argsort(-self.lengths, kind="stable").tolist():
            sets[keys[row]].append(names[row])
        return [same for same in sets.values() if len(same) > 1]

    def keep(self, kept: Sequence[bool] | np.ndarray, omissions: Omissions, reason: str) -> Self:
        """Only these texts, and their words. The others are accounted for."""
        kept = np.asarray(kept, bool)
        if kept.all():
            return self
        omissions.leave_out("text", (self.source.names[row] for row in self.rows[~kept]), reason)
        texts = type(self)(self.source, self.rows[kept], self.words, self.counts[kept])
        return texts._with_words(texts.totals > 0)

    def _with_words(self, kept: np.ndarray) -> Self:
        if kept.all():
            return self
        columns = np.flatnonzero(kept)
        words = tuple(self.words[at] for at in columns.tolist())
        return type(self)(self.source, self.rows, words, self.counts[:, columns])


def shares_words(counts: Any) -> np.ndarray:
    """Whether each row has a word that another row has too."""
    return counts @ (np.bincount(counts.indices, minlength=counts.shape[1]) > 1) > 0
