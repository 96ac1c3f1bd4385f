"""Results as named columns, which become CSV files or, on request, DataFrames."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

Columns = dict[str, Sequence[Any]]


def columns_of(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> Columns:
    """Turn rows into named columns."""
    columns = list(zip(*rows, strict=True)) or [()] * len(header)
    return dict(zip(header, columns, strict=True))


def as_frame(columns: Columns) -> "pd.DataFrame":
    """The columns as a DataFrame."""
    import pandas as pd

    return pd.DataFrame(columns)
