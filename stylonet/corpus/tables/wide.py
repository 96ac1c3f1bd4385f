"""A table of frequencies with texts along one side and words along the other, as stylo's."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from stylonet._core.errors import InputError, some
from stylonet.corpus.model import Corpus, Value, WordTable
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.cells import Row, column_key
from stylonet.corpus.tables.facts import TOTALS, without_facts
from stylonet.corpus.tables.frequencies import by_rows, checked, matrix_of, parsed, ranking
from stylonet.corpus.tables.table import (
    FROM_PYTHON,
    NAME_COLUMNS,
    WORD_COLUMNS,
    Layout,
    Numbered,
)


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
    if label != named and column_key(layout.header[label]) not in ("", "text", "title", "author"):
        spaces = max(row[label].strip().count(" ") for row in top)
        if spaces > (0 if label else 4):  # texts, such as a survey's answers beside its codes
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
    described, numbers, filled, parts = [], [], [], []
    top = list(islice(rows, 30))
    sample = (cell for _, row in top for at, cell in enumerate(row[:50]) if at not in labels)
    mark = cells.decimal_mark(sample, layout.separator)
    for number, row in chain(top, rows):
        described.append(take_labels(row))
        numbers.append(number - 2)
        written = np.array(row, object)
        filled.append(np.flatnonzero(written != "0").astype(np.int32))
        parts.append(parsed(written[filled[-1]], [number] * len(filled[-1]), mark))
    ids = np.repeat(np.arange(len(parts), dtype=np.int32), [len(part) for part in parts])
    values, columns = np.concatenate(parts), np.concatenate(filled)
    del parts, filled
    matrix = matrix_of(values, ids, columns, (len(described), len(across)))
    del values, ids, columns
    down = [row[0] for row in described]
    if down == across:
        raise InputError("this is a table of distances. Give the texts, or their frequencies.")
    beside = {cells.tidy(name): at for at, name in enumerate(headings, 1) if name.strip()}
    if words_down := _words_run_down(layout, corner, down, across, name_column):
        names, words, matrix = across, down, matrix.T
    else:
        names, words = down, across
    if len(texts := _texts(names, matrix)) < len(names):
        matrix = matrix[texts]
    facts = {
        name: cells.typed([described[row][at] for row in texts], layout.separator)
        if layout.given is None
        else cells.kept(np.array(list(layout.given(labels[at])), object)[numbers][texts])
        for name, at in beside.items()
        if not words_down
    }
    words = cells.tidy_words(words)
    counted: dict[str, tuple[Value, ...]] = {}
    if not ranked:
        words, matrix, counted = without_facts(words, matrix, as_written=True)
    facts |= counted
    apart = [*beside, *counted]
    remarks = [f"Columns that hold no frequencies: {some(apart)}."] if apart else []
    names = [cells.tidy(names[row]) for row in texts]
    table = checked(names, words, by_rows(matrix))
    if not ranked and not _looks_ranked(table):
        table = _ranked(table)
        remarks.append("The table's words were not in order of frequency; now they are.")
    return Corpus(tuple(names), facts, table=table, remarks=tuple(remarks))


def _texts(names: list[str], matrix: Any) -> list[int]:
    """The rows that are texts, rather than each word's total or rank."""

    def is_text(row: int) -> bool:
        key = column_key(names[row])
        if len(names) < 3 or not TOTALS.fullmatch(key):
            return key != "rank"
        # Not in every column: nobody adds up the years.
        return np.isclose(2 * matrix[[row]].sum(axis=0), matrix.sum(axis=0), 1e-3).mean() <= 0.5

    return list(filter(is_text, range(len(names))))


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
    if not corner and lead >= 0 and layout.separator == " ":  # as stylo writes it
        return True
    raise InputError(
        "it is not clear whether its rows are words or texts. Write `word` or `name` "
        "in the header above their labels. If it is a table of texts, give --text-column."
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
