"""Gephi's node and edge CSV, and the column names that Gephi keeps for itself."""

import re
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from stylonet.numerics.graph import LabelledGraph
from stylonet.output.tables import write_table

# Gephi's own columns, and the names that its JSON export and graphology give to the drawing.
_RESERVED = frozenset(
    {"id", "label", "timeset", "weight", "type", "degree", "indegree", "outdegree"}
    | {"size", "x", "y", "z", "color", "r", "g", "b"}
)
_SAMPLED_ROWS = 25  # from which Gephi guesses the type of a column
_LIKE_TIMES = re.compile(r"[-+<\[( ]*\d[-+\d\s.,:TWZ<>\[\]()]*")  # ISO dates, or lists of numbers


def free_titles(names: Iterable[str]) -> list[str]:
    """The names, with ``node_`` before any that is reserved. Gephi ignores letter case."""
    titles = list(names)
    taken = {title.strip().lower() for title in titles} | _RESERVED
    for at, title in enumerate(titles):
        if title.strip().lower() in _RESERVED:
            while title.strip().lower() in taken:
                title = f"node_{title}"
            titles[at] = title
    return titles


def _for_gephi(columns: Mapping[str, Sequence[Any]]) -> dict[str, Sequence[Any]]:
    """Gephi's CSV reader takes a backslash for an escape character, unless it is doubled."""

    def doubled(value: Any) -> Any:
        return value.replace("\\", "\\\\") if isinstance(value, str) else value

    return {doubled(key): list(map(doubled, values)) for key, values in columns.items()}


def _may_hold_times(title: str, values: Sequence[Any]) -> bool:
    """Whether Gephi might take a column for timestamps. A needless yes does no harm."""
    cells = [
        str(value)
        for value in values[:_SAMPLED_ROWS]
        if value not in (None, "") and not isinstance(value, int | float)
    ]
    like_times = bool(cells) and all(map(_LIKE_TIMES.fullmatch, cells))
    return "timestamp" in title.lower() or (like_times and title not in ("Id", "Label"))


def gephi_tables(network: LabelledGraph) -> dict[str, dict[str, Sequence[Any]]]:
    """The node and edge tables, by the stems of their files."""
    tables = {"nodes": network.node_table(), "edges": network.edge_table()}
    if any(_may_hold_times(*column) for column in tables["nodes"].items()):
        # Gephi joins tables only if both have timestamps or neither. It goes by this title alone.
        for table in tables.values():
            table.setdefault("no_timestamp", [None] * len(next(iter(table.values()))))
    return {name: _for_gephi(table) for name, table in tables.items()}


def write_gephi_csv(network: LabelledGraph, folder: str | PathLike[str]) -> None:
    """Write a network as the two tables that Gephi imports: ``nodes.csv`` and ``edges.csv``.

    Parameters
    ----------
    network
        From `consensus_network`, or the ``network`` of a word map or of associations.
    folder
        Where to write them. It is made if need be; files of those names are replaced.

    Examples
    --------
    >>> sn.write_gephi_csv(sn.consensus_network(sn.demo_corpus()), "addresses")
    """
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, table in gephi_tables(network).items():
        write_table(Path(folder, f"{name}.csv"), table)
