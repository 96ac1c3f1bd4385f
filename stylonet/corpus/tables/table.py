"""Tables as people save them: finds the header among titles and empty rows, and types columns."""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus.decoding import about
from stylonet.corpus.files import File
from stylonet.corpus.model import Value
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.cells import Row, column_key
from stylonet.corpus.tables.rows import open_grid

# What a column of texts' names is usually called, likeliest first.
NAME_COLUMNS = ("name", "filename", "file", "document", "doc_id", "doc", "text_id", "id", "label")
WORD_COLUMNS = ("word", "words", "term", "token", "feature", "lemma", "ngram")

FROM_PYTHON = "The table"  # the origin of one that is not a file

Numbered = tuple[int, Row]  # the row's number as a spreadsheet shows it, and its cells
_TOP_ROWS = 30
_DETAIL = re.compile(r".{1,40}:$|#.{1,40}:")  # such as "# Exported: Monday, 3 May"
_FILLER = re.compile(r"```\w*|sep=.?")


@dataclass(frozen=True)
class Layout:
    """What the top of a table shows."""

    origin: str
    header: tuple[str, ...]  # as written, spaces and all
    separator: str
    given: Callable[[int], Iterable[Any]] | None  # as in `Grid`
    frames: Callable[..., Iterator[Any]] | None = field(default=None, kw_only=True)  # likewise

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The columns' names; an unnamed column's is empty."""
        return tuple(map(cells.tidy, self.header))

    def find(self, *names: str) -> int | None:
        """The position of the first of `names` that is a column, however it is capitalised."""
        keys = [column_key(column) for column in self.columns]
        return next((keys.index(key) for key in map(column_key, names) if key in keys), None)


@dataclass(frozen=True)
class Table(Layout):
    """A whole table. Its methods take a column's name, in any letter case, or its position."""

    rows: Sequence[Row]  # each as wide as the header
    row_numbers: Sequence[int]

    def __len__(self) -> int:
        return len(self.rows)

    def position(self, column: str | int) -> int:
        """Where a column is; an error if there is none."""
        found = column if isinstance(column, int) else self.find(column)
        if found is None or found >= len(self.header):
            wanted = repr(column) if isinstance(column, str) else column + 1
            raise InputError(
                f"{self.origin} has no column {wanted}; it has {some(self.columns, 12)}."
            )
        return found

    def raw(self, column: str | int) -> list[str]:
        """A column's cells as they are written."""
        position = self.position(column)
        return [row[position] for row in self.rows]

    def strings(self, column: str | int) -> list[str]:
        """A column as trimmed text. Words such as ``NA`` stay as they are."""
        return [cells.tidy(cell) for cell in self.raw(column)]

    def values(self, column: str | int) -> tuple[Value, ...]:
        """A column in the one type that fits it, with None for missing values."""
        if self.given is None:
            return cells.typed(self.raw(column), self.separator)
        given = list(self.given(self.position(column)))
        return cells.kept(given[number - 2] for number in self.row_numbers)

    def numbers(self, column: str | int) -> list[float | None]:
        """A column of numbers, with None for missing values; an error names any other cell."""
        strings = self.strings(column)
        mark = cells.decimal_mark(strings, self.separator)
        with about(self.origin):
            return [
                None if cells.is_missing(cell) else require_number(cell, mark, row)
                for row, cell in zip(self.row_numbers, strings, strict=True)
            ]

    def take(self, indices: Sequence[int]) -> "Table":
        """The rows at these positions."""
        return replace(
            self,
            rows=[self.rows[index] for index in indices],
            row_numbers=[self.row_numbers[index] for index in indices],
        )


def require_number(cell: str, mark: str | None, row: int) -> float:
    """The number in a cell of row number `row`."""
    value = cells.number(cell, mark)
    if value is None:
        if cells.is_numeral(cell):
            raise InputError(
                f"row {row} has {cell}, whose mark may stand for thousands or for decimals. "
                "Save the table with commas between cells, decimal points and no thousands marks."
            )
        raise InputError(f"row {row} has {cell[:40]!r} where a number belongs. Correct it.")
    return value


def read_table(
    source: Any,
    expect: Collection[str] = (),
    settings: ReadingSettings | None = None,
    *,
    header: bool = True,
    margin: bool = False,
) -> Table:
    """Read a CSV, TSV, JSON Lines or spreadsheet file, a DataFrame, columns or records.

    Parameters
    ----------
    expect
        Names that some column is likely to have. They help to tell the header from a title.
    settings
        The encoding and the sheet, for a corpus or its metadata.
    header
        If false, the table may lack a header, and has one only if it holds one of `expect`.
    margin
        Whether cells may stand under empty headings after the last column, as remarks do.
    """
    with open_table(source, expect, settings, header=header, margin=margin) as (layout, rows):
        return whole_table(layout, rows)


def whole_table(layout: Layout, rows: Iterable[Numbered]) -> Table:
    """Read the rest of an open table."""
    numbered = list(rows)
    body, numbers = [row for _, row in numbered], [number for number, _ in numbered]
    return Table(layout.origin, layout.header, layout.separator, layout.given, body, numbers)


@contextmanager
def open_table(
    source: Any,
    expect: Collection[str],
    settings: ReadingSettings | None,
    *,
    header: bool = True,
    margin: bool = False,
) -> Iterator[tuple[Layout, Iterator[Numbered]]]:
    """`read_table`, row by row. An InputError raised within the block names the file."""
    if isinstance(source, str | os.PathLike):
        source = File.at(Path(source))
    origin = source.origin if isinstance(source, File) else FROM_PYTHON
    keys = set(map(column_key, expect))
    with about(origin), open_grid(source, keys, settings) as grid:
        rows = enumerate(grid.rows, 1)
        top = list(islice((each for each in rows if _holds_data(each[1])), _TOP_ROWS))
        if not top:
            raise InputError("it is empty. Save it again, with a header and rows.")
        found = 0 if grid.given else _header_position([row for _, row in top], keys, header)
        names = [] if found is None else top[found][1]
        body = top[0 if found is None else found + 1 :]
        if not body:
            raise InputError("it has a header but no rows. Save it again, with its rows.")
        completed = _completed(names, [row for _, row in body], grid.separator)
        names = max(completed, names, key=len) if margin else completed
        layout = Layout(origin, tuple(names), grid.separator, grid.given, frames=grid.frames)
        yield layout, _evened(chain(body, rows), len(names), grid.separator)


def _holds_data(row: Row) -> bool:
    if sum(map(bool, map(str.strip, row[:3]))) > 1:
        return True
    joined = "".join(row).strip()
    return bool(joined) and not _FILLER.fullmatch(joined)


def _header_position(top: list[Row], keys: set[str], required: bool) -> int | None:
    """Titles, export details and names of groups of columns fill fewer cells than a header."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in top]
    filled = [1 if _DETAIL.match(row[0]) else n for row, n in zip(top, filled, strict=True)]
    usual = max(Counter(filled).items(), key=lambda item: (item[1], item[0]))[0]
    # R leaves out or blanks the cell above the rows' names.
    full = [
        count >= usual or (count == usual - 1 and (not row[0].strip() or len(row) == count > 1))
        for row, count in zip(top, filled, strict=True)
    ]
    first_full = full.index(True)
    for position, row in enumerate(top):
        if 2 * filled[position] > usual and any(column_key(cell[:40]) in keys for cell in row):
            # Further down, and beside numbers, such a name is only a value: "name" is a word too.
            widest = all(count < filled[position] for count in filled[:position])
            # Below a row that names groups of columns, the numbers start only after the header.
            numbers = [any(map(cells.is_numeral, each[:50])) for each in top]
            last_worded = not any(numbers[: position + 1]) and numbers[position + 1 :][:1] == [True]
            if position <= first_full or last_worded or (widest and not cells.is_numeral(row[-1])):
                return position
            break
    return first_full if required else None


def _completed(names: Row, body: list[Row], separator: str) -> Row:
    """The header, with a cell for each column that holds anything."""
    longer = all(len(row) == len(names) + 1 and row[-1].strip() for row in body)
    if names and longer and separator in ("\t", " "):
        return ["", *names]
    used = max(len(row) - _blank_tail(row) for row in body)
    if not names:
        return [""] * used
    return names[: max(used, len(names) - _blank_tail(names))]


def _blank_tail(row: Row) -> int:
    return next(count for count, cell in enumerate(reversed(row)) if cell.strip())


def _evened(rows: Iterator[Numbered], width: int, separator: str) -> Iterator[Numbered]:
    """The rows that hold data, each as wide as the header."""
    for numbered in rows:
        number, row = numbered
        if len(row) == width > 1 and row[-1].strip():  # nearly every row, of perhaps millions
            yield numbered
        elif _holds_data(row):
            if any(cell.strip() for cell in row[width:]):
                filled = len(row) - _blank_tail(row)
                cure = "Put quotation marks around any cell that holds the separator."
                raise InputError(
                    f"row {number} has {filled} cells, and the header {width}. "
                    + (cure if separator else "Delete the stray cell, or give it a heading.")
                )
            yield number, row[:width] + [""] * (width - len(row))
