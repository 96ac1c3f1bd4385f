"""The clusters and the map of the whole corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet.numerics.ordination import NonmetricMap
from stylonet.numerics.trees import Tree, build_tree
from stylonet.wordmaps import company, resampling
from stylonet.wordmaps.joint import Array, JointFrequencies, PartCounts
from stylonet.wordmaps.mds import dissimilarities, has_order, scale_map
from stylonet.wordmaps.occurrences import Integers, Occurrences
from stylonet.wordmaps.settings import WordMapSettings

_LINKAGES = ("complete", "single")
# In two dimensions, even random data have a stress of only 0.06 for 6 items, but 0.19 for 10.
_FEW_ENTRIES = 8


@dataclass(frozen=True, eq=False)
class WordLayout:
    """The entries that could be placed: their clusters and their map."""

    entries: Integers  # positions in the vocabulary
    names: tuple[str, ...]
    dissimilarities: Array
    trees: Mapping[str, Tree]  # under complete and single linkage
    clusters: NDArray[np.intp]  # numbered from 1
    scaling: NonmetricMap  # it has fewer dimensions than were asked for if the entries are few
    degenerate: bool  # so `scaling` was fitted to the ranks directly
    company_p: float | None  # whether more than frequency lies behind the map; None if untested
    regions: Array | None  # (n, m, m), as Resamples.regions describes them


def lay_out(
    found: Occurrences,
    texts: PartCounts,
    joint: JointFrequencies,
    groups: Sequence[Integers],
    settings: WordMapSettings,
    notes: list[str],
) -> WordLayout | None:
    """Cluster and map the entries, if their counts allow it, and add to `notes`."""
    entries = np.flatnonzero(joint.linked())
    names = tuple(found.matcher.entries[entry] for entry in entries)
    table, size = dissimilarities(joint.take(entries), settings), len(entries)
    if not has_order(table):
        notes.append(
            f"There is no map: only {size} entries occur with another, and a map needs 3. Add "
            "entries, or try a longer --unit."
            if size < 3
            else "There is no map: all entries are equally similar. Try a shorter --unit."
        )
        return None
    dimensions = min(settings.dimensions, size - 2)
    scaling, degenerate = scale_map(table, dimensions, settings)
    trees = {linkage: build_tree(table, linkage) for linkage in _LINKAGES}
    tree = trees[settings.linkage]
    assert tree.heights is not None
    # Merges at the greatest dissimilarity are ties, which only the vocabulary's order settles.
    untied = 1 + int((tree.heights[size:-1] >= table.max()).sum())
    # The root of the number of entries is a common rule of thumb.
    wanted = settings.clusters or max(round(np.sqrt(size)), untied + (untied > 1))
    clusters = tree.cut(wanted) + 1
    if dimensions < settings.dimensions:
        notes.append(
            f"{size} entries are too few for {settings.dimensions} dimensions, in which any order "
            f"would fit. The map has {dimensions}."
        )
    if size < _FEW_ENTRIES:
        notes.append(
            f"With only {size} entries, quite different maps fit equally well, and low stress "
            "proves little. Rely on joint.csv and the dendrogram."
        )
    if degenerate:
        notes.append(
            "The non-metric solution was degenerate: the entries form clumps with little between "
            "them, and each shrank to a point. The map fits the similarities' ranks directly "
            "instead. For detail, map each clump on its own, or try a longer --unit."
        )
    regions = None
    if settings.bootstrap:
        parts = resampling.Parts(found, texts, [np.arange(len(found.corpus))])
        drawn = resampling.resample(
            parts, entries, scaling.points[None], settings.bootstrap, settings
        )
        regions = drawn.regions()[0]
    p = company.company_p(found, groups, entries, settings) if settings.simulations else None
    return WordLayout(entries, names, table, trees, clusters, scaling, degenerate, p, regions)
