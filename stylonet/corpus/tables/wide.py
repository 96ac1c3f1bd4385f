"""A table of frequencies with texts along one side and words along the other, as stylo's."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from stylonet.corpus.model import Corpus, WordTable
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.cells import column_key
from stylonet.corpus.tables.frequencies import by_rows, checked, matrix_of, parsed, ranking
from stylonet.corpus.tables.rows import Row
from stylonet.corpus.tables.table import (
    FROM_PYTHON,
    NAME_COLUMNS,
    WORD_COLUMNS,
    Layout,
    Numbered,
)
from stylonet.errors import InputError, some


def label_columns(layout: Layout, top: list[Row], name_column: str) -> list[int]:
    """The column of labels and any of short facts, if the rest hold numbers; or else nothing."""
    width = len(layout.header)
    shown = sorted({*range(min(width, 30)), *range(max(0, width - 10), width)})
    filled = [at for at in shown if any(row[at].strip() for row in top)]
    worded = [at for at in filled if not cells.mostly_numbers([row[at] for row in top])] or [0]
    named = layout.find(name_column, *NAME_COLUMNS, *WORD_COLUMNS)
    label = named if named is not None and named in worded else worded[0]
    facts = [at for at in worded if at != label]
    short = all(len(row[at]) < 60 for at in facts for row in top)
    if not short or len(filled) - len(worded) < max(2, 3 * len(facts)):
        return []
    # R and pandas number the rows in a first column with no name.
    return [label, *facts, *([0] if 0 not in worded and not layout.header[0] else [])]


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
        parts.append(parsed(written[filled[-1]], [number] * len(filled[-1]), layout.decimal_mark))
    ids = np.repeat(np.arange(len(parts), dtype=np.int32), [len(part) for part in parts])
    values, columns = np.concatenate(parts), np.concatenate(filled)
    del parts, filled
    matrix = matrix_of(values, ids, columns, (len(described), len(across)))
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
    matrix = by_rows(matrix)
    names = [cells.tidy(name) for name in names]
    table = checked(names, cells.tidy_words(words), matrix)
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


def _ranked(table: WordTable) -> WordTable:
    order = ranking(table.words, table.values.sum(axis=0).tolist())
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
