"""The texts' columns as the page holds them: each distinct value once, with its colour."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from stylonet._core.errors import some
from stylonet.corpus.numbers import numbers_of
from stylonet.output.pages import narrowed
from stylonet.output.palette import RAMP, color_values, spelled
from stylonet.stylometry.network.result import Network

_LONGEST_VALUE = 200  # characters; what is longer is running text rather than a label
_PATH = re.compile(r"(~|[A-Za-z]:|file:)[\\/]|[\\/][^\s].*[\\/]")


def column_data(network: Network, omitted: list[str]) -> dict[str, Any]:
    """The user's columns, then the network's own. What is left out is added to `omitted`."""
    names = list(network.node_columns)
    n_own = len(names) - len(network.table.metadata)
    own, given = names[:n_own], names[n_own:]
    if private := [name for name in given if _is_private(network.node_columns[name])]:
        omitted.append(
            f"Columns that hold running text or paths of files: {some(private)}. "
            "They are in nodes.csv."
        )
    kept = [name for name in given + own if name not in private]
    return {
        "columns": [_column(name, network.node_columns[name], name in given) for name in kept],
        "colorBy": kept.index(network.color_by if network.color_by in kept else "community"),
    }


def _is_private(values: Sequence[Any]) -> bool:
    return any(
        len(value) > _LONGEST_VALUE or _PATH.match(value)
        for value in set(values)
        if isinstance(value, str)
    )


def _column(name: str, values: Sequence[Any], given: bool) -> dict[str, Any]:
    if not given and isinstance(values[0], float):
        values = [float(f"{value:.3g}") for value in values]
    coloring = color_values(values, name)
    a_row_with = {value if value == value else None: row for row, value in enumerate(values)}
    places: dict[str | None, int] = {key.label: at for at, key in enumerate(coloring.keys)}
    distinct = sorted(
        a_row_with, key=lambda value: places.get(coloring.groups[a_row_with[value]], len(places))
    )
    codes = {value: code for code, value in enumerate(distinct)}
    rows = [a_row_with[value] for value in distinct]
    column = {
        "name": name,
        "given": given,
        "labels": [None if value is None else spelled(value) for value in distinct],
        "colors": [coloring.colors[row] for row in rows],
        "shapes": [coloring.shapes[row] for row in rows],
        "codes": narrowed(np.array([codes[value if value == value else None] for value in values])),
    }
    if coloring.span:
        numbers = numbers_of(value for value in distinct if value is not None)
        low, high = (spelled(end(numbers, key=numbers.__getitem__)) for end in (min, max))
        column["ramp"] = {"colors": RAMP, "low": low, "high": high}
    return column
