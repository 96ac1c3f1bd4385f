"""Which links and communities hold in the variants of a network."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core import progress
from stylonet._core.errors import InputError, some
from stylonet.numerics.graph import Graph, adjusted_rand, find_communities
from stylonet.stylometry.audit.variants import CHOICES, Variant
from stylonet.stylometry.network.bootstrap import times_linked
from stylonet.stylometry.network.links import Links, link_texts
from stylonet.stylometry.settings import AuditSettings

NamedColumns = dict[str, Sequence[Any]]

# Kept by every variant, by at least half, or by fewer. Half is a convention, as in consensus trees.
HOLDS, DEPENDS, FRAGILE = "holds", "depends", "fragile"
SAME_COMMUNITY = 0.75  # the Jaccard overlap from which Hennig calls a cluster recovered


@dataclass(frozen=True, eq=False)
class Sensitivity:
    """A network, and what each variant keeps of it."""

    graph: Graph
    communities: NDArray[np.int64]
    choices: tuple[str, ...]  # what each variant changes
    values: tuple[str, ...]  # and to what
    kept: NDArray[np.bool_]  # (n_variants, n_links): in at least half of the variant's snapshots
    shared_weights: tuple[float, ...]  # the share of the weight that lies on the same links
    partitions: NDArray[np.int64]  # (n_variants, n_texts): each variant's communities

    @cached_property
    def overlaps(self) -> NDArray[np.float64]:
        """(n_variants, n_communities): each community's Jaccard overlap with its best match."""
        return np.array([_best_overlaps(self.communities, other) for other in self.partitions])

    def core_table(self, names: Sequence[str]) -> NamedColumns:
        """One row for each text. The texts of a core share a community in every variant."""
        histories = np.vstack([self.communities, self.partitions]).T
        _, cores, sizes = np.unique(histories, axis=0, return_inverse=True, return_counts=True)
        numbers = np.argsort(np.argsort(-sizes, kind="stable"))
        return {
            "name": names,
            "community": self.communities.tolist(),
            "core": [int(numbers[core]) if sizes[core] > 1 else None for core in cores.ravel()],
        }

    def link_table(self, names: Sequence[str]) -> NamedColumns:
        """One row for each link, the steadiest first."""
        graph = self.graph
        order = np.lexsort((-graph.weights, -self.kept.sum(axis=0)))
        return {
            "Source": [names[node] for node in graph.sources[order]],
            "Target": [names[node] for node in graph.targets[order]],
            "Weight": graph.weights[order].tolist(),
        } | self._verdicts(self.kept[:, order])

    def community_table(self, names: Sequence[str], authors: Sequence[Any]) -> NamedColumns:
        """One row for each community."""
        members = [
            np.flatnonzero(self.communities == at).tolist() for at in range(self.overlaps.shape[1])
        ]
        by_author = (Counter(authors[row] for row in rows).most_common() for rows in members)
        return {
            "community": range(len(members)),
            "size": [len(rows) for rows in members],
            "authors": [some((a for a, _ in each if a is not None), 3) for each in by_author],
            **self._verdicts(self.overlaps >= SAME_COMMUNITY),
            "mean_overlap": self.overlaps.mean(axis=0).tolist(),
            "texts": [some((names[row] for row in rows), 50) for rows in members],
        }

    def variant_table(self) -> NamedColumns:
        """One row for each variant."""
        return {
            "choice": self.choices,
            "value": self.values,
            "weight_kept": self.shared_weights,
            "communities_kept": (self.overlaps >= SAME_COMMUNITY).sum(axis=1).tolist(),
            "adjusted_rand": [adjusted_rand(self.communities, other) for other in self.partitions],
        }

    def _verdicts(self, kept: NDArray[np.bool_]) -> NamedColumns:
        shares = kept.mean(axis=0)
        tried = np.array(self.choices)
        by_choice = {name: kept[tried == name].mean(axis=0) for name in CHOICES if name in tried}
        lost = zip(*(share < 1 for share in by_choice.values()), strict=True)
        return {
            "stability": shares.tolist(),
            "verdict": np.select([shares == 1, shares >= 0.5], [HOLDS, DEPENDS], FRAGILE).tolist(),
            "depends_on": [", ".join(compress(by_choice, each)) for each in lost],
        } | {name: share.tolist() for name, share in by_choice.items()}


def compare_variants(
    links: Links, variants: Iterable[Variant], settings: AuditSettings
) -> Sensitivity:
    """Build each variant, and look in it for the links and communities of the audited network."""
    graph = links.graph
    communities, _ = find_communities(graph, settings.communities, settings.seed)
    rows = []
    for variant in variants:
        progress.update("Trying variants", CHOICES.index(variant.choice), len(CHOICES))
        other = link_texts(variant.table, variant.settings)
        found, _ = find_communities(other.directed, settings.communities, settings.seed)
        kept = 2 * times_linked(graph, other.neighbors.indices) >= len(other.snapshots)
        rows.append((*variant[:2], kept, _shared_weight(graph, other.graph), found))
    progress.update("Trying variants", len(CHOICES), len(CHOICES))
    if not rows:
        raise InputError("There is no variant to try. Give --try-distance another distance.")
    choices, values, links_kept, shared, partitions = zip(*rows, strict=True)
    return Sensitivity(
        graph, communities, choices, values, np.array(links_kept), shared, np.array(partitions)
    )


def _shared_weight(*graphs: Graph) -> float:
    keys = [graph.sources * graph.n_nodes + graph.targets for graph in graphs]
    _, *common = np.intersect1d(keys[0], keys[1], assume_unique=True, return_indices=True)
    shares = [
        each.weights[at] / each.weights.sum() for each, at in zip(graphs, common, strict=True)
    ]
    return float(np.minimum(shares[0], shares[1]).sum())


def _best_overlaps(own: NDArray[np.int64], other: NDArray[np.int64]) -> NDArray[np.float64]:
    (mine, theirs), shared = np.unique([own, other], axis=1, return_counts=True)
    jaccard = shared / (np.bincount(own)[mine] + np.bincount(other)[theirs] - shared)
    best = np.zeros(own.max() + 1)
    np.maximum.at(best, mine, jaccard)
    return best
