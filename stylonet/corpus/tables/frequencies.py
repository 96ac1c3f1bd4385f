"""A corpus that is only a table of frequencies: wide, as stylo writes it, or one count a row."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, islice
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus.files import File
from stylonet.corpus.model import Corpus, WordTable
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.cells import column_key
from stylonet.corpus.tables.rows import Row
from stylonet.corpus.tables.table import FROM_PYTHON, NAME_COLUMNS, Layout, Numbered, require_number
from stylonet.errors import InputError, some

WORD_COLUMNS = ("word", "words", "term", "token", "feature", "lemma", "ngram")
_COUNT_COLUMNS = ("count", "n", "frequency", "freq", "value")
_DENSE_CELLS = 1 << 24  # smaller tables are kept dense, which spares importing SciPy
_BATCH_ROWS = 300  # few enough to be freed before the garbage collector looks at them
_QUICK_BYTES = 1 << 22  # above this, pandas makes up for the time that it takes to import

_Coded = tuple[list[str], Any]  # labels, and an index that picks each row's
_Batch = tuple[_Coded, _Coded, NDArray[np.float64]]  # names, words and counts


def _numeric(cell: str) -> bool:
    return cells.number(cell, ".") is not None


def mostly_numbers(column: Sequence[str]) -> bool:
    return 2 * sum(map(_numeric, column)) >= max(1, sum(bool(cell.strip()) for cell in column))


def long_columns(layout: Layout, top: list[Row], name_column: str) -> tuple[int, int, int] | None:
    """The columns of names, words and counts, if the table has one count a row."""
    name = layout.find(name_column, *NAME_COLUMNS, "text")
    word, number = layout.find(*WORD_COLUMNS), layout.find(*_COUNT_COLUMNS)
    if name is None or word is None or number is None:
        return None
    # In a wide table, "word" and "count" may be two of the words.
    if len(layout.header) > 3 and mostly_numbers([row[word] for row in top]):
        return None
    return name, word, number


def label_columns(layout: Layout, top: list[Row], name_column: str) -> list[int]:
    """The column of labels and any of short facts, if the rest hold numbers; or else nothing."""
    width = len(layout.header)
    shown = sorted({*range(min(width, 30)), *range(max(0, width - 10), width)})
    filled = [at for at in shown if any(row[at].strip() for row in top)]
    worded = [at for at in filled if not mostly_numbers([row[at] for row in top])] or [0]
    named = layout.find(name_column, *NAME_COLUMNS, *WORD_COLUMNS)
    label = named if named is not None and named in worded else worded[0]
    facts = [at for at in worded if at != label]
    short = all(len(row[at]) < 60 for at in facts for row in top)
    if not short or len(filled) - len(worded) < max(2, 3 * len(facts)):
        return []
    # R and pandas number the rows in a first column with no name.
    return [label, *facts, *([0] if 0 not in worded and not layout.header[0] else [])]


def _numbers(written: Any, rows: Sequence[int], mark: str | None) -> NDArray[np.float64]:
    """Frequencies from cells, of which the empty ones are zeros. `rows` has each one's row."""
    try:
        if mark == ".":
            values = np.array(written, dtype=np.float64)
            if np.isfinite(values).all() and values.min(initial=0) >= 0:
                return values
    except ValueError:
        pass
    known = {"": 0.0}
    for cell, row in zip(written, rows, strict=True):
        if cell not in known:
            known[cell] = require_number(cell, mark, row) if cell.strip() else 0.0
            if known[cell] < 0:
                raise InputError(
                    f"row {row} has {cell}, but a frequency cannot be negative. "
                    "Give counts or percentages, not z-scores."
                )
    return np.array([known[cell] for cell in written])


def _batches(layout: Layout, rows: Iterator[Numbered], columns: Sequence[int]) -> Iterator[_Batch]:
    while batch := list(islice(rows, _BATCH_ROWS)):
        numbers, body = zip(*batch, strict=True)
        names, words, written = (list(map(itemgetter(column), body)) for column in columns)
        every = slice(None)
        yield (names, every), (words, every), _numbers(written, numbers, layout.decimal_mark)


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
    used = np.bincount(text_ids, minlength=len(tidy_names)) > 0
    matrix = _matrix(values, text_ids, word_ids, (len(tidy_names), len(tidy_words)))
    if not used.all():
        matrix, tidy_names = matrix[used], [tidy_names[row] for row in np.flatnonzero(used)]
    del text_ids, word_ids, values
    return Corpus(tuple(tidy_names), {}, table=_ranked(_checked(tidy_names, tidy_words, matrix)))


def _ranked(table: WordTable) -> WordTable:
    """With the words in order of their totals, as the words of texts are ranked."""
    totals = table.values.sum(axis=0).tolist()
    order = sorted(range(len(totals)), key=lambda word: (-totals[word], table.words[word]))
    values = table.values[:, order]
    if not isinstance(values, np.ndarray):
        values.sort_indices()
    return WordTable(tuple(table.words[word] for word in order), values, table.relative)


def _looks_ranked(table: WordTable) -> bool:
    """Whether the most frequent words come first.

    Percentages can show this only roughly: their words were ranked by counts, which are lost.
    """
    totals = table.values.sum(axis=0)
    if not table.relative:
        return bool((np.diff(totals) <= 0).all())
    top = min(100, len(totals) // 4)
    early = totals[: top * 3 // 2] >= np.sort(totals)[-top]
    return top < 10 or early.sum() >= 0.7 * top


def _merged(labels: list[str], ids: NDArray[Any]) -> tuple[list[str], NDArray[Any]]:
    """Number the labels again, now that tidying may have made some equal. Blank ones get -1."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(filter(None, labels)))}
    return list(numbers), np.array([numbers.get(label, -1) for label in labels], np.int32)[ids]


def _matrix(values: Any, rows: Any, columns: Any, shape: tuple[int, int]) -> Any:
    if shape[0] * shape[1] <= _DENSE_CELLS:
        flat = rows.astype(np.intp) * shape[1] + columns
        return np.bincount(flat, values, shape[0] * shape[1]).reshape(shape)
    from scipy.sparse import csr_array

    matrix = csr_array((values, (rows, columns)), shape=shape)
    matrix.eliminate_zeros()
    return matrix


def read_wide(
    layout: Layout, rows: Iterator[Numbered], labels: list[int], name_column: str, ranked: bool
) -> Corpus:
    """Read a table with texts along one side and words along the other.

    Unless the words are known to be `ranked` already, their order is checked.
    """
    backwards = sorted(labels, reverse=True)

    def take_labels(row: Row) -> Row:
        taken = [row[at] for at in labels]
        for at in backwards:
            del row[at]
        return taken

    across = list(layout.header)
    corner, *headings = take_labels(across)
    described, filled, parts = [], [], []
    for number, row in rows:
        described.append(take_labels(row))
        written = np.array(row, object)
        filled.append(np.flatnonzero(written != "0").astype(np.int32))
        parts.append(_numbers(written[filled[-1]], [number] * len(filled[-1]), layout.decimal_mark))
    ids = np.repeat(np.arange(len(parts), dtype=np.int32), [len(part) for part in parts])
    values, columns = np.concatenate(parts), np.concatenate(filled)
    del parts, filled
    matrix = _matrix(values, ids, columns, (len(described), len(across)))
    del values, ids, columns
    matrix, down = _without_total(matrix, [row[0] for row in described])
    matrix, across = _without_total(matrix.T, across)
    if down == across:
        raise InputError("this is a table of distances. Give the texts, or their frequencies.")
    facts = {
        cells.tidy(heading): cells.typed([row[at] for row in described[: len(down)]])
        for at, heading in enumerate(headings, 1)
        if heading.strip()
    }
    remarks = [f"Columns that hold no frequencies: {some(facts)}."] if facts else []
    if _words_run_down(layout, corner, down, across, name_column):
        names, words, facts = across, down, {}
    else:
        names, words, matrix = down, across, matrix.T
    matrix = matrix.tocsr() if hasattr(matrix, "tocsr") else np.ascontiguousarray(matrix)
    names = [cells.tidy(name) for name in names]
    table = _checked(names, cells.tidy_words(words), matrix)
    if not ranked and not _looks_ranked(table):
        table = _ranked(table)
        remarks.append("The table's words were not in order of frequency; now they are.")
    return Corpus(tuple(names), facts, table=table, remarks=tuple(remarks))


def _without_total(matrix: Any, labels: list[str]) -> tuple[Any, list[str]]:
    """Drop a last row of sums. Its label alone proves nothing, as "total" is a word too."""
    if len(labels) > 2 and column_key(labels[-1]) in ("total", "totals", "sum", "grandtotal", ""):
        last = matrix[[len(labels) - 1]].sum(axis=0)
        if np.allclose(2 * last, matrix.sum(axis=0), rtol=1e-3):
            return matrix[:-1], labels[:-1]
    return matrix, labels


def _words_run_down(
    layout: Layout, corner: str, down: list[str], across: list[str], name_column: str
) -> bool:
    if column_key(corner) in WORD_COLUMNS:
        return True
    if column_key(corner) in map(column_key, (name_column, *NAME_COLUMNS, "text", "title")):
        return False

    def like_words(labels: list[str]) -> float:
        named = [any(c == "_" or c.isdigit() or c.isupper() for c in each) for each in labels]
        return 1 - sum(named) / len(named)

    lead = like_words(down) - like_words(across)
    if abs(lead) > 0.5:
        return lead > 0
    if layout.origin == FROM_PYTHON:  # a DataFrame's rows are its observations
        return False
    if not corner and lead >= 0 and layout.dialect.separator == " ":  # as stylo writes it
        return True
    raise InputError(
        "it is not clear whether its rows are words or texts. Write `word` or `name` "
        "in the header above their labels."
    )


def _checked(names: list[str], words: list[str], values: Any) -> WordTable:
    for kind, labels in (("text", names), ("word", words)):
        if "" in labels:
            raise InputError(f"{kind} {labels.index('') + 1} has no label. Name it, or remove it.")
        if twice := [label for label, times in Counter(labels).items() if times > 1]:
            raise InputError(f"it lists the {kind} {some(twice)} twice. Keep one.")
    totals = values.sum(axis=1)
    if not totals.all():
        empty = [names[row] for row in np.flatnonzero(totals == 0)]
        raise InputError(f"every frequency of {some(empty)} is 0. Remove what is empty.")
    used = values[values > 0] if isinstance(values, np.ndarray) else values.data
    fractions = np.count_nonzero(used != np.rint(used))
    if 0 < fractions <= len(used) / 2 and totals.max() > 101:
        raise InputError(
            f"it mixes counts with fractions such as {used[used != np.rint(used)][0]}. "
            "Give whole counts without thousands marks, or percentages."
        )
    if fractions and used.max() > 100:  # perhaps a year, or a length, among percentages
        heaviest = int(values.sum(axis=0).argmax())
        if (totals - values[:, [heaviest]].sum(axis=1)).max() < 101:
            raise InputError(f"{words[heaviest]} holds no percentages. Move it to --metadata.")
    return WordTable(tuple(words), values, relative=bool(fractions))
