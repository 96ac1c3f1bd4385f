"""Tells which kind of corpus a table holds, and has it read."""

import re
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from stylonet._core import manifest, recipe
from stylonet._core.errors import InputError, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus.decoding import about, encoding_of, read_text_file
from stylonet.corpus.files import File
from stylonet.corpus.listing import STYLO_TABLE
from stylonet.corpus.model import Corpus
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.long import long_columns, read_long
from stylonet.corpus.tables.table import (
    NAME_COLUMNS,
    WORD_COLUMNS,
    Layout,
    open_table,
    whole_table,
)
from stylonet.corpus.tables.text_rows import read_text_rows
from stylonet.corpus.tables.wide import label_columns, read_wide

_TEXT_COLUMNS = ("text", "texts", "content", "body", "speech", "full_text")
_ENDS_IN_NUMBER = re.compile(r".*(\d +|\S[\t,;]+)\d[\d.,eE+-]*\s*")


def is_table(file: File, settings: ReadingSettings) -> bool:
    """Whether a .txt file is a table, such as stylo or Excel saves, rather than one text."""
    with about(file.origin), file.open() as stream:
        top = stream.read(1 << 22)
        lines = top.decode(encoding_of(top, settings.encoding), "replace").splitlines()[:30]
    lines = [line for line in lines if line.strip()]
    if len(lines) < 3:
        return False
    header = [cells.column_key(cell.strip('"')) for cell in lines[0].split("\t")]
    tabbed = len(header) > 1 and cells.column_key(settings.text_column) in header
    numbers = sum(bool(_ENDS_IN_NUMBER.fullmatch(line[-80:])) for line in lines[1:])
    return tabbed or numbers >= 0.8 * (len(lines) - 1)


def of_table(source: Any, settings: ReadingSettings, stem: str = "text") -> Corpus:
    """Read a file or DataFrame. Its content shows which kind of table it is.

    Texts that have no names are numbered, after `stem`.
    """
    name = settings.name_column
    expected = (settings.text_column, name, *NAME_COLUMNS, *WORD_COLUMNS)
    with open_table(source, expected, settings) as (layout, rest):
        top = list(islice(rest, 30))
        sample, rows = [row for _, row in top], chain(top, rest)
        text = _text_column(layout, sample, settings)
        if columns := long_columns(layout, sample, name):
            corpus = read_long(layout, rows, columns)
        elif text is not None:
            corpus = read_text_rows(whole_table(layout, rows), text, settings, stem)
        elif settings.text_column == "text" and (labels := label_columns(layout, sample, name)):
            corpus = read_wide(layout, rows, labels, name, _is_ours(source))
        elif (text := layout.find(settings.text_column)) is not None:  # its top rows are empty
            corpus = read_text_rows(whole_table(layout, rows), text, settings, stem)
        else:
            raise InputError(
                f"it has no column {settings.text_column!r} of texts, and is no table of "
                f"frequencies. Name one of {some(layout.columns, 12)} with --text-column."
            )
    if corpus.table and len(set(map(str.lower, corpus.table.words))) < len(corpus.table.words):
        fate = "stay apart" if corpus.table.relative else "add up, unless you give --keep-case"
        remark = f"The table has words that differ only in their capitals. They {fate}."
        corpus = replace(corpus, remarks=(*corpus.remarks, remark))
    return replace(corpus, source_order=tuple(range(len(corpus))))


def _is_ours(source: Any) -> bool:
    """Whether `features` wrote this table. The recipe beside it holds its format's version."""
    if not isinstance(source, File) or source.name not in ("frequencies.csv", STYLO_TABLE):
        return False
    path = Path(source.path).with_name(recipe.FILE_NAME)
    if path.is_file() and source.name in recipe.parse_recipe(read_text_file(path), path).outputs:
        return True
    path = path.with_name(manifest.FILE_NAME)  # it outlasts the recipe, if another run writes here
    return path.is_file() and source.name in manifest.results_listed(path.name, path.read_bytes())


def _text_column(layout: Layout, top: list[list[str]], settings: ReadingSettings) -> int | None:
    for name in _TEXT_COLUMNS if settings.text_column == "text" else [settings.text_column]:
        column = layout.find(name)
        written = [] if column is None else [row[column].strip() for row in top]
        if any(written) and not cells.mostly_numbers(written):
            # Above a frequency table's names, "text" is only their heading.
            labels = label_columns(layout, top, name)[:1] == [column]
            return None if labels and not any(" " in each for each in written) else column
    return None
