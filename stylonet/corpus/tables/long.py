"""A table with one count a row: a text, a word, and how often it occurs there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet.corpus.model import Corpus
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.cells import Row
from stylonet.corpus.tables.facts import without_facts
from stylonet.corpus.tables.frequencies import by_rows, checked, matrix_of, parsed, ranking
from stylonet.corpus.tables.table import NAME_COLUMNS, WORD_COLUMNS, Layout, Numbered

_COUNT_COLUMNS = ("count", "n", "frequency", "freq", "value")
_BATCH_ROWS = 300  # few enough to be freed before the garbage collector looks at them

_Coded = tuple[Any, Sequence[str]]  # an index that picks each row's label, and the labels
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


def read_long(layout: Layout, rows: Iterator[Numbered], columns: Sequence[int]) -> Corpus:
    """Read rows of text, word and count. Repeated pairs add up."""
    top = list(islice(rows, _BATCH_ROWS))
    mark = cells.decimal_mark((row[columns[2]] for _, row in top), layout.separator)
    if layout.frames and mark == ".":
        with suppress(ValueError):  # row by row, the fault is mended or named
            return _assembled(_pandas_batches(layout, top[0], columns))
    return _assembled(_batches(chain(top, rows), columns, mark))


def _batches(
    rows: Iterator[Numbered], columns: Sequence[int], mark: str | None
) -> Iterator[_Batch]:
    while batch := list(islice(rows, _BATCH_ROWS)):
        numbers, body = zip(*batch, strict=True)
        names, words, written = map(list(zip(*body, strict=True)).__getitem__, columns)
        yield (slice(None), names), (slice(None), words), parsed(written, numbers, mark)


def _pandas_batches(layout: Layout, first: Numbered, columns: Sequence[int]) -> Iterator[_Batch]:
    """`_batches`, more quickly. ValueError wherever pandas might read otherwise."""
    assert layout.frames
    (start, row), (name, word, number), spare = first, columns, len(layout.header)
    kinds = dict.fromkeys(range(spare), object) | {
        name: "category",
        number: float,
        spare: "category",
    }
    for at, frame in enumerate(layout.frames(skiprows=start - 1, names=list(kinds), dtype=kinds)):
        names, words = _coded(frame[name]), _coded(frame[word])
        values = frame[number].to_numpy()
        shifted = at == 0 and [*names[1][:1], *words[1][:1]] != [row[name], row[word]]
        too_wide = any(frame[spare].cat.categories)
        run_together = "\n" in "".join(chain(names[1], words[1]))  # by a stray quotation mark
        if shifted or too_wide or run_together or not np.isfinite(values).all() or values.min() < 0:
            raise ValueError
        yield names, words, values


def _coded(column: Any) -> _Coded:
    codes, labels = column.factorize()  # in order of appearance
    return codes, labels.tolist()


def _assembled(batches: Iterator[_Batch]) -> Corpus:
    names: dict[str, int] = defaultdict(count().__next__)
    words: dict[str, int] = defaultdict(count().__next__)
    parts = [(_ids(names, *name), _ids(words, *word), values) for name, word, values in batches]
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
    text_ids, remarks = _one_case(tidy_names, text_ids, word_ids)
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
    tidy_words, matrix, facts = without_facts(tidy_words, matrix, as_written=False)
    remarks += [f"Read as metadata, not words: {some(facts)}."] if facts else []
    table = checked(tidy_names, tidy_words, by_rows(matrix))
    return Corpus(tuple(tidy_names), facts, table=table, remarks=tuple(remarks))


def _one_case(
    names: list[str], text_ids: NDArray[Any], word_ids: NDArray[Any]
) -> tuple[NDArray[Any], list[str]]:
    """Rows of ``Ada`` and ``ADA`` are one text's, unless both give a count of the same word."""
    spellings = defaultdict(list)
    for at, name in enumerate(names):
        spellings[cells.label_key(name)].append(at)
    if len(spellings) == len(names):
        return text_ids, []
    n_rows = np.bincount(text_ids, minlength=len(names))
    words_of = np.split(word_ids[np.argsort(text_ids, kind="stable")], n_rows.cumsum()[:-1])
    numbers, joined, apart = np.arange(len(names), dtype=np.int32), [], []
    for alike in (each for each in spellings.values() if len(each) > 1):
        usual, *others = sorted(alike, key=lambda at: -n_rows[at])
        words = np.concatenate([np.unique(words_of[at]) for at in alike])
        pair = f"{names[usual]} and {names[others[0]]}"
        if len(np.unique(words)) == len(words):
            numbers[others] = usual
            joined += [f"{names[at]} as {names[usual]}" for at in others]
        elif any(map(str.isdigit, names[usual])):  # in a code such as aB3, the case counts
            apart.append(pair)
        else:
            raise InputError(
                f"{pair} may be one text or two, as both have a count of the same word. "
                "Spell them alike, or rename one."
            )
    remarks = [f"Among the texts' names, read {some(joined)}."] if joined else []
    remarks += [f"Read as two texts, as they share words: {some(apart)}."] if apart else []
    return numbers[text_ids], remarks


def _ids(known: dict[str, int], codes: Any, labels: Sequence[str]) -> NDArray[np.int32]:
    return np.fromiter(map(known.__getitem__, labels), np.int32, len(labels))[codes]


def _merged(labels: list[str], ids: NDArray[Any]) -> tuple[list[str], NDArray[Any]]:
    """Number the labels again, now that tidying may have made some equal. Blank ones get -1."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(filter(None, labels)))}
    return list(numbers), np.array([numbers.get(label, -1) for label in labels], np.int32)[ids]
