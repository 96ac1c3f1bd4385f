"""Gephi's node and edge CSV, and the column names that Gephi keeps for itself."""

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


def gephi_tables(network: LabelledGraph) -> dict[str, dict[str, Sequence[Any]]]:
    """The node and edge tables, by the stems of their files."""
    return {"nodes": _for_gephi(network.node_table()), "edges": _for_gephi(network.edge_table())}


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
