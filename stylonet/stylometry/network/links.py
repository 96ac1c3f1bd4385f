"""From a frequency table to the links that its snapshots add up to."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet.numerics.graph import Graph, link_neighbors
from stylonet.stylometry.distances.space import Neighbors, Snapshot, Space, spaces
from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.stylometry.settings import LinkSettings

_KEPT_BYTES = 1 << 30


@dataclass(frozen=True, eq=False)
class Links:
    """Each snapshot's neighbours, and their sum."""

    snapshots: tuple[Snapshot, ...]
    neighbors: Neighbors
    directed: Graph  # from each text to the neighbours that it chose
    graph: Graph  # the same, but undirected unless the settings keep the directions
    spaces: tuple[Space, ...]  # kept for the evidence; empty where they would fill the memory


def numbered(keys: Iterable[Hashable]) -> NDArray[np.int64]:
    """Equal keys as equal numbers, from 0."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def link_groups(table: FrequencyTable, settings: LinkSettings) -> NDArray[np.int64]:
    """A number for each text; two with the same number may not be linked."""
    if settings.link_across is None:
        return np.arange(len(table.names))
    values = table.column(settings.link_across)
    # A text without a value shares it with nobody.
    groups = numbered(object() if value is None else value for value in values)
    if not groups.any():
        raise InputError(
            f"--link-across {settings.link_across} leaves no links: every text has {values[0]!r}."
        )
    return groups


def link_texts(table: FrequencyTable, settings: LinkSettings) -> Links:
    """Link each text to its nearest in every snapshot."""
    k, n_texts = settings.neighbors, len(table.names)
    if n_texts <= k:
        cure = "Add texts, lower --neighbors," if n_texts > 1 else "Add texts,"
        raise InputError(
            f"Linking each text to {k} others needs at least {k + 1} texts; got {n_texts} "
            f"({some(table.names)}). {cure} or cut them with --sample-size."
        )
    groups = link_groups(table, settings)
    snapshots, found, n_bytes = [], [], 0
    kept: list[Space] = []
    for space in spaces(table, settings):
        snapshots += space.snapshots
        found.append(space.nearest(k, groups, settings.scheduler))
        n_bytes += space.vectors.nbytes
        kept = [*kept, space] if n_bytes <= _KEPT_BYTES else []
    neighbors = Neighbors(
        np.concatenate([each.indices for each in found]),
        np.concatenate([each.distances for each in found]),
    )
    directed = link_neighbors(neighbors.indices, settings.weights)
    graph = directed if settings.directed else directed.undirected()
    return Links(tuple(snapshots), neighbors, directed, graph, tuple(kept))
