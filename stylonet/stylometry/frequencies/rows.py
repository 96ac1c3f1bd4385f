"""What the rows of a frequency table stand for: whole texts, or their samples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet.corpus import Columns, Corpus
from stylonet.text.counting import Shape
from stylonet.text.counts import Counts
from stylonet.text.settings import CountSettings


@dataclass(frozen=True, eq=False)
class Rows:
    """The labels of a table's rows; see `FrequencyTable`."""

    names: tuple[str, ...]
    metadata: Columns
    lengths: NDArray[np.int64] | None
    origins: NDArray[np.intp]
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, corpus: Corpus, shapes: Sequence[Shape], settings: CountSettings) -> "Rows":
        """The rows of counted texts. Samples are named ``Name_1``, ``Name_2``, ..."""
        n_words, n_rows, n_cells = np.array(shapes, np.int64).reshape(-1, 3).T
        _refuse_empty(corpus, n_words == 0, "no words")
        _refuse_empty(
            corpus, (n_rows > 0) & (n_cells == 0), f"too few words for --ngram {settings.ngram}"
        )
        origins = np.repeat(np.arange(len(corpus)), n_rows)
        size = settings.sample_size
        if size is None:
            return cls(corpus.names, corpus.metadata, n_words, origins)
        if not len(origins):
            raise InputError(
                f"--sample-size {size} is too high: the longest text has {n_words.max():,} words."
            )
        names = tuple(
            f"{name}_{number + 1}"
            for name, count in zip(corpus.names, n_rows.tolist(), strict=True)
            for number in range(count)
        )
        columns = dict(corpus.metadata)
        if not any(key.casefold() == "work" for key in columns):
            columns["work"] = corpus.names
        texts = origins.tolist()
        metadata = {key: tuple(cells[text] for text in texts) for key, cells in columns.items()}
        short = [corpus.names[text] for text in np.flatnonzero(n_rows == 0)]
        notes = (f"Left out, as shorter than one sample: {some(short, 20)}.",) if short else ()
        return cls(names, metadata, np.full(len(names), size), origins, notes)

    @classmethod
    def of_counts(cls, counts: Counts) -> "Rows":
        """The rows of whole texts, in which n - 1 words start no run of n."""
        ngram = counts.settings.ngram
        lack = "no words" if ngram == 1 else f"too few words for --ngram {ngram}"
        _refuse_empty(counts.corpus, counts.lengths == 0, lack)
        lengths = counts.lengths + ngram - 1
        return cls(counts.names, counts.metadata, lengths, counts.origins, counts.notes)

    @classmethod
    def of_percentages(cls, corpus: Corpus, sums: NDArray[np.float64]) -> "Rows":
        """The rows of a corpus that is known only by its percentages."""
        _refuse_empty(corpus, sums == 0, "no words")
        return cls(corpus.names, corpus.metadata, None, np.arange(len(corpus)))


def _refuse_empty(corpus: Corpus, empty: NDArray[np.bool_], lack: str) -> None:
    rows = np.flatnonzero(empty)
    if len(rows):
        places = (corpus.texts[row].origin if corpus.texts else corpus.names[row] for row in rows)
        verb, pronoun = ("has", "it") if len(rows) == 1 else ("have", "them")
        raise InputError(f"{some(places)} {verb} {lack}. Remove {pronoun} from the corpus.")
