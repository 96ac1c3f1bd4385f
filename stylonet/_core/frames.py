"""Results as DataFrames. pandas loads only here, when asked: a command never waits for it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame as Frame
else:
    Frame = "pandas.DataFrame"


def as_frame(
    data: Any, names: Iterable[str] | None = None, columns: Iterable[str] | None = None
) -> Frame:
    """A DataFrame of named columns or of rows; `names` label the rows."""
    import pandas as pd

    index = None if names is None else pd.Index(list(names), name="name")
    return pd.DataFrame(data, index, None if columns is None else list(columns))
