"""A table with one count a row: a text, a word, and how often it occurs there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, islice
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus.files import File
from stylonet.corpus.model import Corpus
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.frequencies import by_rows, checked, matrix_of, parsed, ranking
from stylonet.corpus.tables.rows import Row
from stylonet.corpus.tables.table import (
    NAME_COLUMNS,
    WORD_COLUMNS,
    Layout,
    Numbered,
)
from stylonet.errors import InputError

_COUNT_COLUMNS = ("count", "n", "frequency", "freq", "value")
_BATCH_ROWS = 300  # few enough to be freed before the garbage collector looks at them
_QUICK_BYTES = 1 << 22  # above this, pandas makes up for the time that it takes to import

_Coded = tuple[list[str], Any]  # labels, and an index that picks each row's
_Batch = tuple[_Coded, _Coded, NDArray[np.float64]]  # names, words and counts


def long_columns(layout: Layout, top: list[Row], name_column: str) -> tuple[int, int, int] | None:
    """The columns of names, words and counts, if the table has one count a row."""
    name = layout.find(name_column, *NAME_COLUMNS, "text")
    word, number = layout.find(*WORD_COLUMNS), layout.find(*_COUNT_COLUMNS)
    if name is None or word is None or number is None:
        return None
    # In a wide table, "word" and "count" may be two of the words.
    if len(layout.header) > 3 and cells.mostly_numbers([row[word] for row in top]):
        return None
    return name, word, number


def _batches(layout: Layout, rows: Iterator[Numbered], columns: Sequence[int]) -> Iterator[_Batch]:
    while batch := list(islice(rows, _BATCH_ROWS)):
        numbers, body = zip(*batch, strict=True)
        names, words, written = (list(map(itemgetter(column), body)) for column in columns)
        every = slice(None)
        yield (names, every), (words, every), parsed(written, numbers, layout.decimal_mark)


def _quick_batches(
    file: File, layout: Layout, first_row: int, columns: Sequence[int]
) -> Iterator[_Batch]:
    """`_batches` through pandas, which raises ValueError wherever it might read otherwise."""
    import pandas as pd

    separator, spaced, encoding = layout.dialect
    name, word, number = columns
    with file.unpacked() as stream:
        for frame in pd.read_csv(
            stream,
            sep=separator,
            encoding=encoding,
            skipinitialspace=spaced,
            skiprows=first_row - 1,
            header=None,
            dtype=dict.fromkeys(range(len(layout.header)), object) | {number: float},
            na_filter=False,
            chunksize=1 << 20,
            low_memory=False,
        ):
            names, words = (_coded(frame[at]) for at in (name, word))
            values = frame[number].to_numpy()
            run_together = "\n" in "".join(names[0] + words[0])  # by a stray quotation mark
            if run_together or not np.isfinite(values).all() or values.min() < 0:
                raise ValueError
            yield names, words, values


def _coded(column: Any) -> _Coded:
    codes, labels = column.factorize()  # in order of appearance
    return labels.tolist(), codes


def read_long(
    source: Any, layout: Layout, rows: Iterator[Numbered], columns: Sequence[int]
) -> Corpus:
    """Read rows of text, word and count. Repeated pairs add up."""
    first = next(rows)
    large = isinstance(source, File) and source.size > _QUICK_BYTES
    if large and layout.dialect.separator in (",", "\t") and layout.decimal_mark == ".":
        with suppress(ValueError):  # row by row, the fault is mended or named
            return _assembled(_quick_batches(source, layout, first[0], columns))
    return _assembled(_batches(layout, chain([first], rows), columns))


def _assembled(batches: Iterator[_Batch]) -> Corpus:
    names: dict[str, int] = defaultdict(count().__next__)
    words: dict[str, int] = defaultdict(count().__next__)

    def numbered(ids: dict[str, int], labels: list[str], codes: Any) -> NDArray[np.int32]:
        return np.fromiter(map(ids.__getitem__, labels), np.int32, len(labels))[codes]

    parts = [(numbered(names, *n), numbered(words, *w), values) for n, w, values in batches]
    text_ids, word_ids, values = map(np.concatenate, zip(*parts, strict=True))
    parts.clear()
    tidy_names, text_ids = _merged([cells.tidy(name) for name in names], text_ids)
    tidy_words, word_ids = _merged(cells.tidy_words(list(words)), word_ids)
    kept = (text_ids >= 0) & (word_ids >= 0)
    if not kept.all():
        stray = values[~kept]
        if len(stray) > 1 or stray[0] not in (0, values[kept].sum()):  # units, or a total
            raise InputError("a row lacks its text's name or its word. Fill it in, or remove it.")
        text_ids, word_ids, values = text_ids[kept], word_ids[kept], values[kept]
    order = ranking(tidy_words, np.bincount(word_ids, values, len(tidy_words)).tolist())
    tidy_words, word_ids = (
        [tidy_words[at] for at in order],
        np.argsort(order).astype(np.int32)[word_ids],
    )
    used = np.bincount(text_ids, minlength=len(tidy_names)) > 0
    matrix = matrix_of(values, text_ids, word_ids, (len(tidy_names), len(tidy_words)))
    del text_ids, word_ids, values
    matrix = by_rows(matrix)
    if not used.all():
        matrix, tidy_names = matrix[used], [tidy_names[row] for row in np.flatnonzero(used)]
    return Corpus(tuple(tidy_names), {}, table=checked(tidy_names, tidy_words, matrix))


def _merged(labels: list[str], ids: NDArray[Any]) -> tuple[list[str], NDArray[Any]]:
    """Number the labels again, now that tidying may have made some equal. Blank ones get -1."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(filter(None, labels)))}
    return list(numbers), np.array([numbers.get(label, -1) for label in labels], np.int32)[ids]
