"""The table of most frequent words, from which every distance is computed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stylonet._core.errors import InputError, some
from stylonet._core.options import AtLeast, Stage
from stylonet.corpus import Columns, Corpus, Value, column_of
from stylonet.output.result import Result
from stylonet.output.stylo import write_stylo_table, write_word_list
from stylonet.output.tables import Matrix, Table, write_matrix
from stylonet.stylometry.settings import FeatureSettings
from stylonet.text.counts import Counts
from stylonet.text.settings import CountSettings

_ALL = slice(None)


class FrequencyTable(Result, Stage):
    """How often each text uses the most frequent words. `frequency_table` makes it.

    Networks, trees, maps, `scale` and `similarity` take it in place of the texts.

    Attributes
    ----------
    names
        The rows: texts, or samples of them.
    words
        The columns, the most frequent first.
    values
        Each word's percentage of all the words of a row, as an array of (n_rows, n_words).
    counts
        The raw counts behind `values`, as `Counts`.
    metadata
        Each row's author, and whatever else is known of it, by column. Samples name their text
        in the column ``work``.
    lengths
        Each row's length in words, or None if the table was read from percentages.

    Examples
    --------
    >>> table = sn.frequency_table({"a": "To be or not to be", "b": "Let it be so"}, mfw=2)
    >>> table.words
    ('be', 'to')
    >>> table.values.round().tolist()
    [[33.0, 33.0], [25.0, 0.0]]
    >>> table.counts.values.toarray().tolist()
    [[2, 2], [1, 0]]
    """

    settings: FeatureSettings
    names: tuple[str, ...]
    words: tuple[str, ...]
    cells: NDArray[Any]  # (n_rows, n_words): counts in the narrowest type, or percentages as read
    totals: NDArray[np.int64] | None  # each row's features, listed or not; None with percentages
    selections: Mapping[int, NDArray[np.intp]]  # for each culling level, the columns that it keeps
    metadata: Columns
    lengths: NDArray[np.int64] | None
    origins: NDArray[np.intp]  # each row's text, as a position in the corpus
    parts: tuple[NDArray[np.integer], ...] = ()  # `count_parts`, if it is needed many times

    def __repr__(self) -> str:
        return f"<FrequencyTable of {len(self.names):,} texts and {len(self.words):,} words>"

    @property
    def corpus(self) -> Corpus:
        """The texts that were counted."""
        return self.corpora[0]

    @property
    def unit(self) -> str:
        """What the rows are called."""
        return "samples" if self.settings.sample_size else "texts"

    @property
    def settled(self) -> dict[str, Any]:
        """The options that later steps cannot change: the counting, and what was left out."""
        settings = self.settings
        fixed = CountSettings.pick(settings.values()).values() | settings.chosen()
        fixed["culling"] = AtLeast(min(settings.culling))
        free = ("mfw", "scheduler", *(() if settings.random_samples else ["seed"]))
        own = dict(FeatureSettings.options()).keys() - free
        return {name: value for name, value in fixed.items() if name in own}

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """Every word's `percentages`."""
        values = self.percentages()
        values.flags.writeable = False
        return values

    @property
    def counts(self) -> Counts:
        """The raw counts of the table's words."""
        from scipy.sparse import csr_array

        if self.totals is None:
            raise InputError(
                "This needs counts of words, and the table was read from percentages. "
                "Give the texts."
            )
        return SelectedCounts(
            names=self.names,
            words=self.words,
            values=csr_array(self.cells).astype(np.promote_types(self.cells.dtype, np.int32)),
            lengths=self.totals,
            metadata=self.metadata,
            origins=self.origins,
            corpus=self.corpus,
            settings=self.settings,
            notes=self.notes,
            table=self,
        )

    def percentages(
        self, columns: ArrayLike | None = None, rows: slice = _ALL
    ) -> NDArray[np.float64]:
        """A new array of some of `values`, for which the whole need not be held in memory."""
        cells = self.cells[rows]
        cells = cells if columns is None else cells.take(np.asarray(columns), axis=1)
        if self.totals is None:
            return cells.astype(np.float64)
        values = cells / np.maximum(self.totals[rows], 1)[:, None]
        values *= 100
        return values

    def column(self, name: str) -> tuple[Value, ...]:
        """Each row's value in a metadata column. Whole texts are each their own ``work``."""
        return column_of({**self.metadata, "work": self.metadata.get("work", self.names)}, name)

    def _tables(self) -> dict[str, Table]:
        return {"frequencies": Matrix(self.names, self.words, self.values)}

    def _findings(self) -> Iterator[str]:
        sums = self.cells.sum(axis=1)
        covered = sums if self.totals is None else sums / self.totals * 100
        yield (
            f"{len(self.words):,} features cover {covered.mean():.1f}% of the average text, "
            f"over {len(self.names):,} rows."
        )
        yield f"The most frequent: {some(map(repr, self.words), 10)}."

    def _methods(self) -> Iterator[str]:
        from stylonet.stylometry.methods import table_sentences

        return table_sentences(self)

    def _write_files(self, folder: Path) -> None:
        # A line at a time: all the percentages take up to eight times the room of the counts.
        rows = (self.percentages(rows=slice(at, at + 1))[0] for at in range(len(self.names)))
        write_matrix(folder / "frequencies.csv", self.names, self.words, rows)
        columns = (self.percentages([at])[:, 0] for at in range(len(self.words)))
        write_stylo_table(folder / "table_with_frequencies.txt", self.names, self.words, columns)
        write_word_list(folder / "wordlist.txt", self.words)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SelectedCounts(Counts):
    """The counts of a table's words, which remember how those were chosen."""

    table: FrequencyTable

    @property
    def settled(self) -> dict[str, Any]:
        """The table's."""
        return self.table.settled


Counted = FrequencyTable | Counts
