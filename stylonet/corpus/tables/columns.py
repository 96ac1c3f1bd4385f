"""Columns of a large CSV or TSV file, with a string only for each distinct cell.

Only regular files are read. Any other raises ValueError, and must be read row by row.
"""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from stylonet._kernels.counting import number_spans, span_keys
from stylonet._kernels.tokens import PADDING
from stylonet.corpus.files import File
from stylonet.corpus.tables.rows import Dialect
from stylonet.corpus.tables.table import Layout

Coded = tuple[list[str], NDArray[np.int32]]  # distinct cells in order of appearance; each row's
_BLOCK = 1 << 23


def coded_columns(
    file: File, layout: Layout, first_row: int, columns: Sequence[int]
) -> Iterator[list[Coded]]:
    """These columns from row number `first_row` on, a block of rows at a time."""
    dialect, width = layout.dialect, len(layout.header)
    with file.unpacked() as stream:
        lines = io.TextIOWrapper(stream, dialect.encoding)
        list(islice(lines, first_row - 1))
        while block := lines.read(_BLOCK) + lines.readline():
            if rows := block.strip("\n"):
                data = np.frombuffer(bytearray(rows.encode()) + b"\n" + bytes(PADDING), np.uint8)
                starts, stops = _cells(data, ord(dialect.separator), width)
                yield [_coded(data, starts[:, at], stops[:, at], dialect) for at in columns]


def _cells(
    data: NDArray[np.uint8], separator: int, width: int
) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Where each cell starts and stops, with the mark that ends it: twice (n_rows, width)."""
    ends = data == separator
    if (quotes := data == ord('"')).any():
        ends &= ~np.logical_xor.accumulate(quotes)
    ends |= data == ord("\n")
    stops = np.flatnonzero(ends).astype(np.uint32) + np.uint32(1)
    starts, last = np.append(np.uint32(0), stops[:-1]), data[stops - 1] == ord("\n")
    if (blank := last & np.roll(last, 1) & (stops - starts == 1)).any():
        starts, stops, last = starts[~blank], stops[~blank], last[~blank]
    if np.count_nonzero(last) * width != len(last) or not last[width - 1 :: width].all():
        raise ValueError
    return starts.reshape(-1, width), stops.reshape(-1, width)


def _coded(
    data: NDArray[np.uint8], starts: NDArray[np.uint32], stops: NDArray[np.uint32], dialect: Dialect
) -> Coded:
    spans = data, np.ascontiguousarray(starts), np.ascontiguousarray(stops)
    ids, bounds = np.empty(len(starts), np.int32), np.zeros(len(starts) + 2, np.uint32)
    slots = np.zeros((2 << len(ids).bit_length(), 2), np.uint64)
    spellings = np.zeros(len(data) + len(ids), np.uint8)
    _, size = number_spans(*spans, span_keys(*spans), ids, slots, spellings, bounds, 0, True)
    written = spellings[: bounds[size]]
    written[bounds[1 : size + 1] - 2] = ord("\n")
    distinct = written.tobytes().decode().split("\n ")[:-1]
    if dialect.spaced or (written == ord('"')).any():
        distinct = [_unquoted(cell, dialect) for cell in distinct]
    return distinct, ids


def _unquoted(cell: str, dialect: Dialect) -> str:
    rows = csv.reader(
        [cell], delimiter=dialect.separator, skipinitialspace=dialect.spaced, strict=True
    )
    try:
        [content] = next(rows) or [""]
    except csv.Error:
        raise ValueError from None
    return content
