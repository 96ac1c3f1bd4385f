"""The rows of one sheet of a workbook."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from stylonet._core.errors import InputError, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus import limits
from stylonet.corpus.files import File, checked_zip, unzipping
from stylonet.corpus.tables.cells import Row, spelled

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")

_XLS_DIMENSIONS = re.compile(rb"\0\x02\x0e\0..\0\0(..[\0\1]\0).\0(.[\0\1])\0\0", re.DOTALL)
_XLSX_DIMENSION = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_XLSX_CELL = re.compile(rb'[<:]c [^>]*?\br="([A-Z]+)(\d+)"[^>/]*>(?!</)')


def sheet_rows(file: File, settings: ReadingSettings | None) -> Iterator[Row]:
    """The sheet that `settings` name, or else the only visible one that holds data."""
    wanted = settings.sheet if settings else None
    with _opened(file) as (book, names):
        chosen, merges = _called(wanted, names) if wanted else names, file.suffix != ".ods"
        sheets = [book.get_sheet_by_name(name, load_merged_cells=merges) for name in chosen]
    if wanted and not sheets:
        raise InputError(f"it shows no sheet {wanted!r}. Give --sheet one of {some(names, 30)}.")
    # A sheet of one cell is a cover.
    sheets = [s for s in sheets if s.height * s.width > 1] or [s for s in sheets if s.height]
    if len(sheets) > 1:
        cure = "Choose one with --sheet, or save it" if settings else "Save the one that you mean"
        listed = some([sheet.name for sheet in sheets], 30)
        raise InputError(f"it has several sheets: {listed}. {cure} as a file of its own.")
    for sheet in sheets:
        # A cell that is merged over several rows, such as an author's, holds for each of them.
        ranges = sheet.merged_cell_ranges if merges else ()
        ends = {(top, left): end for (top, left), (end, right) in ranges if left == right}
        above: dict[int, tuple[int, str]] = {}
        for number, values in enumerate(sheet.iter_rows()):
            row = list(map(spelled, values))
            for at in range(len(row)) if ends else ():
                if end := ends.get((number, at + sheet.start[1])):
                    above[at] = end, row[at]
                elif at in above and number <= above[at][0]:
                    row[at] = above[at][1]
            yield row


def has_sheet(file: File, name: str) -> bool:
    """Whether a workbook shows a sheet of this name."""
    with _opened(file) as (_, names):
        return bool(_called(name, names))


def _called(wanted: str, names: list[str]) -> list[str]:
    return [name for name in names if name.strip().casefold() == wanted.strip().casefold()]


@contextmanager
def _opened(file: File) -> Iterator[tuple[Any, list[str]]]:
    """A workbook, and the names of its visible sheets."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    limits.check_size(file.size)
    data = file.load()
    with unzipping():
        limits.check_sheets(list(_extents(data)))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        yield book, [s.name for s in book.sheets_metadata if (s.typ, s.visible) == shown]
    except (CalamineError, ValueError):
        raise InputError("it is not a readable workbook. Save it again, or as CSV.") from None


def _extents(data: bytes) -> Iterator[tuple[int, int, int]]:
    """Each sheet's last row and column, and at most how many of its cells are filled.

    calamine lays out every cell up to the last, and has no way to ask where that is beforehand.
    """
    if not data.startswith(b"PK"):
        for rows, columns in _XLS_DIMENSIONS.findall(data):
            filled = len(data) // 6  # the shortest cell takes six bytes
            yield int.from_bytes(rows, "little"), int.from_bytes(columns, "little"), filled
        return
    archive = checked_zip(io.BytesIO(data), limits.TEXT_BYTES)
    for name in archive.namelist():
        if name == "content.xml":
            yield from map(_ods_extent, archive.read(name).split(b"<table:table ")[1:])
        elif re.fullmatch(r"xl/worksheets/[^/]+", name, re.IGNORECASE):
            with archive.open(name) as part:
                top = part.read(4096)
                # The stated size takes in cells that are only formatted, so a large one is checked.
                stated = _XLSX_DIMENSION.search(top)
                extent = stated and _xlsx_extent(iter([stated]))
                if not extent or extent[0] * extent[1] > limits.EMPTY_CELLS // 50:
                    extent = _xlsx_extent(_XLSX_CELL.finditer(top + part.read()))
            yield extent


def _xlsx_extent(cells: Iterator[re.Match[bytes]]) -> tuple[int, int, int]:
    letters, last, filled = set(), None, 0
    for last in cells:
        letters.add(last[1])
        filled += 1
    columns = (sum((c - 64) * 26**at for at, c in enumerate(each[::-1])) for each in letters)
    return int(last[2]) if last else 0, max(columns, default=0), filled


def _ods_extent(sheet: bytes) -> tuple[int, int, int]:
    def repeats(kind: bytes, xml: bytes) -> int:
        return sum(int(times) - 1 for times in re.findall(kind + rb'-repeated="(\d+)"', xml))

    rows = last = columns = 0
    for row in re.split(rb"<table:table-row[ >/]", sheet)[1:]:
        rows += 1 + repeats(b"rows", row)
        if (value := max(row.rfind(b":value-type="), row.rfind(b":formula="))) >= 0:
            used = row[: row.find(b">", value)]
            width = len(re.findall(rb"<table:(?:covered-)?table-cell", used))
            last, columns = rows, max(columns, width + repeats(b"columns", used))
    return last, columns, sheet.count(b"office:value-type=")
