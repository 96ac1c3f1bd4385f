"""Results as named columns, which become CSV files or, on request, DataFrames."""

from collections.abc import Iterable, Sequence
from typing import Any

Columns = dict[str, Sequence[Any]]


def columns_of(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> Columns:
    """Turn rows into named columns."""
    columns = list(zip(*rows, strict=True)) or [()] * len(header)
    return dict(zip(header, columns, strict=True))


def columns_of_records(records: Sequence[dict[str, Any]]) -> Columns:
    """Turn one or more rows with the same names into named columns."""
    return columns_of(list(records[0]), (record.values() for record in records))
