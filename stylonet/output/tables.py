"""CSV files that spreadsheets, R and pandas all open as they are meant."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from stylonet._core.frames import Frame, as_frame

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Matrix(NamedTuple):
    """A table of finite numbers, with named rows and columns."""

    row_names: Sequence[str]
    column_names: Sequence[str]
    values: np.ndarray


Table = Mapping[str, Iterable[Any]] | Matrix  # named columns of equal length, or a matrix


def table_frame(table: Table) -> Frame:
    """The table as a DataFrame."""
    if isinstance(table, Matrix):
        return as_frame(table.values, table.row_names, table.column_names)
    return as_frame(
        {
            key: cells if isinstance(cells, np.ndarray) else list(cells)
            for key, cells in table.items()
        }
    )


def as_cell(value: Any) -> Any:
    """A value as CSV shows it. Text that a spreadsheet would run gets a leading apostrophe."""
    if isinstance(value, str):
        # Text that already looks guarded is guarded again, so that two names never become one.
        return f"'{value}" if value.lstrip("' ").startswith(FORMULA_STARTS) else value
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float | np.floating):
        # Twelve digits leave out the last bits, in which processors may differ.
        return "" if value != value else f"{value + 0.0:.12g}"
    return value


def write_rows(path: Path, header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    """Write UTF-8 CSV. None and NaN become empty cells."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(as_cell, header))
        writer.writerows(map(as_cell, row) for row in rows)


def write_table(path: Path, columns: Table) -> None:
    """Write a table as CSV."""
    if isinstance(columns, Matrix):
        write_matrix(path, *columns)
        return
    cells = [each.tolist() if isinstance(each, np.ndarray) else each for each in columns.values()]
    write_rows(path, columns, zip(*cells, strict=True))


def write_matrix(
    path: Path, row_names: Iterable[str], column_names: Sequence[str], values: Iterable[np.ndarray]
) -> None:
    """Write a table of finite numbers whose first column, ``name``, names the rows."""
    numbers = ",%.12g" * len(column_names) + "\r\n"
    write_rows(path, ["name", *column_names], [])
    with path.open("a", encoding="utf-8", newline="") as file:
        for name, row in zip(row_names, values, strict=True):
            quoted = as_cell(name).replace('"', '""')
            file.write(f'"{quoted}"{numbers % tuple(row.tolist())}')
