"""Dendrograms and bootstrap consensus trees of texts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from stylonet._core import progress
from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import takes_options
from stylonet._core.workers import parallel_map
from stylonet.numerics.distances.measures import Floats
from stylonet.numerics.trees import Tree, build_tree, consensus, splits_of
from stylonet.stylometry.distances.space import Snapshot, shortfall_notes, snapshot_sizes, spaces
from stylonet.stylometry.frequencies.tabulating import Capacity
from stylonet.stylometry.settings import TreeSettings
from stylonet.stylometry.views.viewing import View, table_within

_LINKED = Capacity("A tree", 2, 10_000)
_JOINED = Capacity("Neighbour joining", 2, 5_000, "another --linkage or the network command")
_MOST_TEXTS_ON_THREADS = 3000  # each thread holds a table of all pairs


@dataclass(frozen=True, eq=False, repr=False)
class TextTree(View):
    """A tree whose leaves are the texts: a consensus if there are several snapshots."""

    tree: Tree
    settings: TreeSettings

    def __repr__(self) -> str:
        kind = "dendrogram" if self.tree.support is None else "consensus"
        return f"<TextTree: {self.settings.linkage} {kind} of {len(self.names):,} texts>"

    def branch_table(self) -> dict[str, list[Any]]:
        """The columns of branches.csv: each node, the node that it hangs from, and its branch."""
        tree, n_texts = self.tree, len(self.names)
        inner = len(tree.parents) - n_texts
        columns: dict[str, list[Any]] = {
            "node": list(range(len(tree.parents))),
            "parent": [*tree.parents[:-1].tolist(), None],
            "name": [*self.names, *[None] * inner],
            "texts": tree.sizes.tolist(),
        }
        measures = {"support": tree.support, "length": tree.lengths, "height": tree.heights}
        return columns | {key: each.tolist() for key, each in measures.items() if each is not None}

    @property
    def branches(self) -> Frame:
        """A row for each inner branch, with the names of the texts beyond it."""
        inner = range(len(self.names), len(self.tree.parents) - 1)
        frame = as_frame(self.branch_table()).iloc[inner].drop(columns="name")
        members = [tuple(self.names[at] for at in sorted(self.tree.leaves(node))) for node in inner]
        return frame.astype({"parent": int}).assign(names=members).reset_index(drop=True)

    def authors_together(self) -> tuple[list[Any], list[Any]]:
        """Of the authors with several texts, those with a branch to themselves, and the rest."""
        authors = self.table.column("author")
        texts_of: Counter[Any] = Counter()
        for leaf, author in enumerate(authors):
            texts_of[author] |= 1 << leaf
        everyone, splits = (1 << len(authors)) - 1, set(splits_of(self.tree))
        together: list[Any] = []
        apart: list[Any] = []
        for author, texts in texts_of.items():
            # One text against the rest is a branch of every tree, and so says nothing.
            if author is not None and 1 < texts.bit_count() < len(authors) - 1:
                (together if {texts, texts ^ everyone} & splits else apart).append(author)
        return together, apart


@takes_options(TreeSettings)
def consensus_tree(corpus: Any, *, settings: TreeSettings) -> TextTree:
    """Cluster the texts in each snapshot, and keep the branches that most snapshots have.

    A single snapshot, such as ``mfw=300``, gives its dendrogram. `corpus` is a `Corpus`, anything
    that `read_corpus` opens, or a `FrequencyTable`.
    """
    table = table_within(corpus, settings, _JOINED if settings.linkage == "nj" else _LINKED)
    total = len(settings.distance) * sum(map(len, snapshot_sizes(table, settings.mfw).values()))
    snapshots: list[Snapshot] = []

    def matrices() -> Iterator[Floats]:
        for space in spaces(table, settings):
            snapshots.extend(space.snapshots)
            yield from space.matrices()

    if len(table.names) <= _MOST_TEXTS_ON_THREADS:
        built = parallel_map(build_tree, matrices(), settings.linkage)
    else:
        built = (build_tree(matrix, settings.linkage) for matrix in matrices())
    trees = progress.track(built, "Clustering", total)
    [tree] = trees if total == 1 else [consensus(trees, settings.strength)]
    notes = table.notes + shortfall_notes(table, settings.mfw)
    return TextTree(table, tuple(snapshots), notes, tree, settings)
