"""A corpus from one table: of texts, one a row, or of frequencies."""

import re
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from stylonet.corpus.decoding import about, encoding_of, read_text_file
from stylonet.corpus.files import File
from stylonet.corpus.listing import STYLO_TABLE
from stylonet.corpus.metadata import table_columns
from stylonet.corpus.model import Corpus
from stylonet.corpus.tables import cells, frequencies
from stylonet.corpus.tables.table import NAME_COLUMNS, Layout, Table, open_table, whole_table
from stylonet.corpus.texts import numbered_names, of_strings
from stylonet.errors import InputError, some
from stylonet.settings import recipe
from stylonet.settings.reading import ReadingSettings

_TEXT_COLUMNS = ("text", "texts", "content", "body", "speech", "full_text")
_FULL_CELL = 32_767  # Excel cuts a cell off here
_ENDS_IN_NUMBER = re.compile(r".*(\d +|\S[\t,;]+)\d[\d.,eE+-]*\s*")


def is_table(file: File, text_column: str) -> bool:
    """Whether a .txt file is a table, such as stylo or Excel saves, rather than one text."""
    with about(file.origin), file.open() as stream:
        top = stream.read(1 << 22)
        lines = top.decode(encoding_of(top), "replace").splitlines()[:30]
    lines = [line for line in lines if line.strip()]
    if len(lines) < 3:
        return False
    header = [cells.column_key(cell.strip('"')) for cell in lines[0].split("\t")]
    tabbed = len(header) > 1 and cells.column_key(text_column) in header
    numbers = sum(bool(_ENDS_IN_NUMBER.fullmatch(line[-80:])) for line in lines[1:])
    return tabbed or numbers >= 0.8 * (len(lines) - 1)


def of_table(source: Any, settings: ReadingSettings, stem: str = "text") -> Corpus:
    """Read a file or DataFrame. Its content shows which kind of table it is.

    Texts that have no names are numbered, after `stem`.
    """
    name = settings.name_column
    expected = (settings.text_column, name, *NAME_COLUMNS, *frequencies.WORD_COLUMNS)
    with open_table(source, expected) as (layout, rest):
        top = list(islice(rest, 30))
        sample, rows = [row for _, row in top], chain(top, rest)
        text = _text_column(layout, sample, settings)
        if columns := frequencies.long_columns(layout, sample, name):
            corpus = frequencies.read_long(source, layout, rows, columns)
        elif text is not None:
            corpus = _of_rows(whole_table(layout, rows), text, settings, stem)
        elif settings.text_column == "text" and (
            labels := frequencies.label_columns(layout, sample, name)
        ):
            corpus = frequencies.read_wide(layout, rows, labels, name, _is_ours(source))
        else:
            raise InputError(
                f"it has no column {settings.text_column!r} of texts, and is no table of "
                f"frequencies. Name one of {some(layout.columns, 12)} with --text-column."
            )
    if corpus.table and len(set(map(str.lower, corpus.table.words))) < len(corpus.table.words):
        remark = "The table counts capitalised words apart, and is used as it is."
        corpus = replace(corpus, remarks=(*corpus.remarks, remark))
    return replace(corpus, source_order=tuple(range(len(corpus))))


def _is_ours(source: Any) -> bool:
    """Whether `features` wrote this table. The recipe beside it holds its format's version."""
    if not isinstance(source, File) or source.name not in ("frequencies.csv", STYLO_TABLE):
        return False
    path = Path(source.path).with_name(recipe.FILE_NAME)
    return path.is_file() and source.name in recipe.parse_recipe(read_text_file(path), path).outputs


def _text_column(layout: Layout, top: list[list[str]], settings: ReadingSettings) -> int | None:
    for name in _TEXT_COLUMNS if settings.text_column == "text" else [settings.text_column]:
        column = layout.find(name)
        written = [] if column is None else [row[column].strip() for row in top]
        if any(written) and not frequencies.mostly_numbers(written):
            # Above a frequency table's names, "text" is only their heading.
            labels = frequencies.label_columns(layout, top, name)[:1] == [column]
            return None if labels and not any(" " in each for each in written) else column
    return None


def _of_rows(table: Table, text: int, settings: ReadingSettings, stem: str) -> Corpus:
    if settings.name_column != "name":
        name = table.position(settings.name_column)
    else:
        usual = (table.find(each) for each in (*NAME_COLUMNS, ""))
        name = next((at for at in usual if at not in (None, text) and any(table.raw(at))), text)
    names = numbered_names(len(table), stem) if name == text else table.strings(name)
    texts = table.raw(text)
    filled = [not cells.is_missing(each.strip() if len(each) < 99 else each) for each in texts]
    kept = [row for row in range(len(table)) if filled[row]]
    if not kept:
        raise InputError(f"its column {table.columns[text]} is empty. Give --text-column.")
    metadata, remarks = table_columns(table.take(kept), (text, name))
    origins = [f"{table.origin}, row {number}" for number in table.row_numbers]
    if unnamed := [table.row_numbers[row] for row in kept if not names[row]]:
        raise InputError(f"row {unnamed[0]} has no name. Fill it in, or give --name-column.")
    if name == text:
        remarks.append("The texts are numbered. To name them by a column, give --name-column.")
    if empty := [names[at] or origins[at] for at in range(len(table)) if not filled[at]]:
        remarks.append(f"Skipped rows with no text: {some(empty)}.")
    if cut := [names[row] for row in kept if len(texts[row]) == _FULL_CELL]:
        raise InputError(
            f"Excel has cut off {some(cut, 3)} at {_FULL_CELL:,} characters. "
            "Use the texts from before they were in a spreadsheet."
        )
    rows = ((names[row], origins[row], cells.unguarded(texts[row])) for row in kept)
    return Corpus(
        tuple(names[row] for row in kept), metadata, of_strings(rows, settings), remarks=(*remarks,)
    )
