"""What each method of scaling gives back, and the columns that they share."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from stylonet.scaling.model import Floats, Indices
from stylonet.scaling.saved import SavedScale

Columns = Mapping[str, Any]  # each a sequence or array of the same length

_NORMAL_QUANTILE = 1.959963984540054  # at 97.5%


class Estimates(NamedTuple):
    """The part of a `Scale` that depends on its method."""

    method: str
    tables: Mapping[str, Columns]  # positions and words; for Wordshoal, debates and speeches
    saved: SavedScale | None = None
    converged: bool = True
    p_values: Mapping[str, float] = {}  # as in `Scale`
    ends: tuple[Indices | None, Indices | None] | None = (
        None  # the anchors' rows, if they turned it
    )


def placed_rows(positions: Columns) -> Indices:
    """The rows that are results: all but Wordscores' references, unless there are no others."""
    rows = np.arange(len(positions["name"]))
    scored = rows[np.isnan(positions["reference"])] if "reference" in positions else rows
    return scored if len(scored) else rows


def with_intervals(positions: Floats, errors: Floats) -> dict[str, Floats]:
    """The columns position, se, lower and upper, with normal 95% intervals."""
    margin = _NORMAL_QUANTILE * errors
    lower, upper = positions - margin, positions + margin
    return {"position": positions, "se": errors, "lower": lower, "upper": upper}


def word_table(words: tuple[str, ...], weights: Floats, **columns: Floats) -> Columns:
    """Words in order of weight."""
    order = np.argsort(weights, kind="stable")
    names = [words[at] for at in order.tolist()]
    return {"word": names, "weight": weights[order]} | {k: v[order] for k, v in columns.items()}
