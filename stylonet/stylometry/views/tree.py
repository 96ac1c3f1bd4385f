"""Dendrograms and bootstrap consensus trees of texts."""

from stylonet._core import progress
from stylonet._core.options import takes_options
from stylonet._core.workers import parallel_map
from stylonet.numerics.trees import build_tree, consensus
from stylonet.stylometry.distances.space import shortfall_notes, snapshots_of
from stylonet.stylometry.frequencies.tabulating import Capacity, refuse_identical
from stylonet.stylometry.settings import TreeSettings
from stylonet.stylometry.views.result import TextTree
from stylonet.stylometry.views.viewing import Viewed, matrices, table_within

_LINKED = Capacity("A tree", 2, 10_000)  # 800 MB of distances
_JOINED = Capacity("Neighbour joining", 2, 5_000, "another --linkage or the network command")
_MOST_TEXTS_ON_THREADS = 3000  # each thread holds a table of all pairs


@takes_options(TreeSettings)
def consensus_tree(corpus: Viewed, *, settings: TreeSettings) -> TextTree:
    """Cluster the texts by style, and keep the branches that do not depend on the number of words.

    A snapshot is one way of measuring the texts: one distance, culling level and number of words.
    Each gives a tree, and their consensus has the branches that most of them share. A single
    snapshot, such as ``mfw=300``, gives its own tree, a dendrogram.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or their `Counts` or `FrequencyTable`,
        or a `DistanceMatrix`, which is a single snapshot.

    Returns
    -------
    TextTree
        The tree, with a leaf for each text.

    Examples
    --------
    >>> tree = sn.consensus_tree(sn.demo_corpus(), mfw="100:300:100")
    >>> print(tree.findings[0])
    249 texts, ward.D linkage: the consensus of 3 snapshots keeps ... of 246 possible branches; ...
    """
    table = table_within(corpus, settings, _JOINED if settings.linkage == "nj" else _LINKED)
    snapshots, distances = snapshots_of(table, settings), matrices(corpus, table, settings)
    refuse_identical(table, settings)
    if len(table.names) <= _MOST_TEXTS_ON_THREADS:
        built = parallel_map(build_tree, distances, settings.linkage)
    else:
        built = (build_tree(matrix, settings.linkage) for matrix in distances)
    trees = progress.track(built, "Clustering", len(snapshots))
    [tree] = trees if len(snapshots) == 1 else [consensus(trees, settings.strength)]
    return TextTree(
        table=table,
        snapshots=snapshots,
        tree=tree,
        settings=settings,
        corpora=table.corpora,
        notes=table.notes + shortfall_notes(table, settings.mfw),
    )
