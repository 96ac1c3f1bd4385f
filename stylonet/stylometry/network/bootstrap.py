"""Support for each link: how often it comes back when the words are resampled."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np
from numpy.typing import NDArray

from stylonet._core import progress
from stylonet._core.resampling import generator
from stylonet.numerics.graph import Graph
from stylonet.numerics.kernels.pairs import CANBERRA, COSINE, SQUARED_L2
from stylonet.stylometry.distances.space import Neighbors, Space, snapshots_of, spaces
from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.stylometry.network.links import link_groups
from stylonet.stylometry.settings import NetworkSettings

# A text that is chosen more than this many times the average is a hub. The rule was chosen on
# english100, so that support stays low once the words are shuffled between the texts.
HUB_FACTOR = 2


def link_support(
    table: FrequencyTable, graph: Graph, settings: NetworkSettings, ready: Sequence[Space] = ()
) -> NDArray[np.float64]:
    """For each edge of `graph`, the share of the replicates in which it appears.

    A replicate takes one snapshot (the replicates are spread evenly over them), draws as many
    words from it with replacement, and links each text to its nearest again. `ready` are the
    spaces of `settings`, where the caller still has them.
    """
    total, groups = settings.bootstrap, link_groups(table, settings)
    n_snapshots = len(snapshots_of(table, settings))
    turns = (2 * np.arange(total) + 1) * n_snapshots // (2 * total)
    snapshots, found = count(), np.zeros(len(graph.weights))
    for space in ready or spaces(table, settings):
        for size in space.sizes:
            for replicate in np.flatnonzero(turns == next(snapshots)).tolist():
                drawn = generator(settings.seed, replicate).integers(size, size=size)
                with progress.listening(progress.Listener()):
                    neighbors = resampled(space, drawn).nearest(
                        settings.neighbors, groups, settings.scheduler
                    )
                found += times_linked(graph, _without_hub_links(neighbors))
                progress.update("Resampling words", replicate + 1, total)
    return found / total


def resampled(space: Space, drawn: NDArray[np.int64]) -> Space:
    """A snapshot that ranks neighbours as the `drawn` columns do, repeats and all."""
    times = np.bincount(drawn, minlength=len(drawn))
    reducer = space.measure.reducer
    scales: NDArray[np.float64]
    if reducer == CANBERRA:  # its terms ignore a word's scale
        kept, scales = np.sort(drawn), np.ones(len(drawn))
    else:
        # Scaling a word is quicker than repeating it. Weights by rank need every word in its place.
        kept = np.arange(len(drawn)) if space.measure.word_weights else np.flatnonzero(times)
        scales = np.power(times[kept], 0.5 if reducer in (COSINE, SQUARED_L2) else 1.0)
    vectors = space.vectors.take(kept, axis=1)
    vectors *= scales
    return replace(space, sizes=(len(kept),), columns=space.columns[kept], vectors=vectors)


def _without_hub_links(neighbors: Neighbors) -> NDArray[np.int32]:
    """The neighbours, where a hub keeps only the nearest of the texts that chose it.

    Long texts have the least sampling noise, so in a corpus with no style at all every text
    chooses them, in every replicate.
    """
    targets = neighbors.indices.flatten()
    order = np.lexsort((neighbors.distances.ravel(), targets))
    places = np.arange(len(order)) - np.searchsorted(targets[order], targets[order])
    targets[order[places >= HUB_FACTOR * neighbors.indices.shape[2]]] = -1
    return targets.reshape(neighbors.indices.shape)


def times_linked(graph: Graph, neighbors: NDArray[np.int32]) -> NDArray[np.int64]:
    """In how many snapshots of (n_snapshots, n_texts, k) `neighbors` each edge appears."""
    times = np.zeros(len(graph.weights), np.int64)
    for chosen in neighbors:
        linked = (chosen[graph.sources] == graph.targets[:, None]).any(axis=1)
        if not graph.directed:
            linked |= (chosen[graph.targets] == graph.sources[:, None]).any(axis=1)
        times += linked
    return times
