"""Trees and maps of texts, as users hold them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from stylonet._core.errors import InputError, some
from stylonet._core.frames import Frame
from stylonet.corpus import Value
from stylonet.numerics.distances.measures import Floats
from stylonet.numerics.trees import Tree, splits_of
from stylonet.output.newick import newick
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Table
from stylonet.stylometry.distances.space import Snapshot
from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.stylometry.methods import map_sentences, tree_sentences
from stylonet.stylometry.settings import MapSettings, TreeSettings

MAP_TITLES = {
    "mds": "Classical scaling",
    "nmds": "Non-metric scaling",
    "pca": "Principal component analysis",
    "tsne": "t-SNE",
}
_WORDS_SHOWN = 5  # for each side of a map


class View(Result):
    """A tree or map of the rows of `table`."""

    table: FrequencyTable
    snapshots: tuple[Snapshot, ...]

    @property
    def names(self) -> tuple[str, ...]:
        """The texts, or samples."""
        return self.table.names

    @property
    def unit(self) -> str:
        """What the rows are called."""
        return self.table.unit


class TextTree(View):
    """A tree whose leaves are the texts. `consensus_tree` makes it.

    Attributes
    ----------
    names
        The leaves: texts, or their samples.
    branches
        A table of the inner branches, with the `names` of the texts beyond each. In a consensus
        tree, `support` is the share of the snapshots that have the branch.
    snapshots
        Each way in which the texts were measured: a `distance`, `culling` level and `mfw`.
    table
        The `FrequencyTable` that they were measured in.

    Examples
    --------
    >>> texts = {"A_1": "yes yes no", "A_2": "yes yes yes no", "B_1": "no no yes", "B_2": "no"}
    >>> tree = sn.consensus_tree(texts)
    >>> sorted(tree.branches["names"])
    [('A_1', 'A_2'), ('B_1', 'B_2')]
    >>> tree.authors_together()
    (['A', 'B'], [])
    """

    settings: TreeSettings
    tree: Tree

    def __repr__(self) -> str:
        kind = "dendrogram" if self.tree.support is None else "consensus"
        return f"<TextTree: {self.settings.linkage} {kind} of {len(self.names):,} texts>"

    @property
    def branches(self) -> Frame:
        """A row for each inner branch, with the names of the texts beyond it."""
        inner = range(len(self.names), len(self.tree.parents) - 1)
        frame = self.to_frame().iloc[inner].drop(columns="name")
        members = [tuple(self.names[at] for at in sorted(self.tree.leaves(node))) for node in inner]
        return frame.astype({"parent": int}).assign(names=members).reset_index(drop=True)

    def authors_together(self) -> tuple[list[Value], list[Value]]:
        """Of the authors with several texts, those with a branch to themselves, and the rest."""
        authors = self.table.column("author")
        texts_of: Counter[Value] = Counter()
        for leaf, author in enumerate(authors):
            texts_of[author] |= 1 << leaf
        everyone, splits = (1 << len(authors)) - 1, set(splits_of(self.tree))
        together: list[Value] = []
        apart: list[Value] = []
        for author, texts in texts_of.items():
            # One text against the rest is a branch of every tree, and so says nothing.
            if author is not None and 1 < texts.bit_count() < len(authors) - 1:
                (together if {texts, texts ^ everyone} & splits else apart).append(author)
        return together, apart

    def _tables(self) -> dict[str, Table]:
        tree, n_nodes = self.tree, len(self.tree.parents)
        columns: dict[str, list[Any]] = {
            "node": list(range(n_nodes)),
            "parent": [*tree.parents[:-1].tolist(), None],
            "name": [*self.names, *[None] * (n_nodes - len(self.names))],
            "texts": tree.sizes.tolist(),
        }
        measures = {"support": tree.support, "length": tree.lengths, "height": tree.heights}
        columns |= {key: each.tolist() for key, each in measures.items() if each is not None}
        return {"branches": columns}

    def _findings(self) -> Iterator[str]:
        n_texts, support = len(self.names), self.tree.support
        made = f"{n_texts:,} {self.unit}, {self.settings.linkage} linkage"
        if support is None:
            yield f"{made}, one snapshot of {self.snapshots[0].mfw:,} words."
        else:
            inner = support[n_texts:-1]
            yield (
                f"{made}: the consensus of {len(self.snapshots):,} snapshots keeps {len(inner):,} "
                f"of {max(n_texts - 3, 0):,} possible branches; {(inner == 1).sum():,} are in "
                "every one."
            )
        together, apart = self.authors_together()
        if together or apart:
            yield (
                f"Authors with a branch to themselves: {len(together):,} of the "
                f"{len(together + apart):,} who have several {self.unit}."
            )
        if apart:
            names = (f'"{author}"' if "," in str(author) else author for author in apart)
            yield f"Split up, or mixed with others: {some(names)}."

    def _methods(self) -> Iterator[str]:
        return tree_sentences(self.settings, self)

    def _plots(self) -> Plots:
        from stylonet.stylometry.views.plots.tree import plot_tree

        return {"tree": partial(plot_tree, self)}

    def _write_files(self, folder: Path) -> None:
        super()._write_files(folder)
        write_newick(self, folder / "tree.nwk")


def write_newick(tree: TextTree, path: str | PathLike[str]) -> None:
    """Write a tree in Newick, the format that FigTree, iTOL and R's package ape open.

    Parameters
    ----------
    tree
        From `consensus_tree`.
    path
        The file to write, in UTF-8. One that exists is replaced.

    Examples
    --------
    >>> tree = sn.consensus_tree({"a": "yes yes no no", "b": "yes no no no"}, distance="manhattan")
    >>> sn.write_newick(tree, "texts.nwk")
    >>> from pathlib import Path
    >>> print(Path("texts.nwk").read_text("utf-8").strip())
    ('a':...,'b':...);
    """
    Path(path).write_text(newick(tree.tree, tree.names) + "\n", encoding="utf-8", newline="\n")


class TextMap(View):
    """The texts as points on a plane, where those alike in style lie close. `text_map` makes it.

    Attributes
    ----------
    names
        The texts, or their samples.
    points
        Each one's x and y, as an array of (n_texts, 2).
    fit
        The measures of how faithful the map is, by name. `fit_statement` puts them in words.
    loadings
        With ``method="pca"``, a table of each word's weight in x and in y.
    table
        The `FrequencyTable` that the texts were measured in.

    Examples
    --------
    >>> plane = sn.text_map(sn.demo_corpus(), method="pca", mfw=100)
    >>> print(plane.fit_statement)
    the two components hold ...% of the variance
    >>> list(plane.tables)
    ['map', 'fit', 'loadings']
    """

    settings: MapSettings
    points: Floats
    fit: Mapping[str, float]
    words: tuple[str, ...] = ()  # with PCA; each has a row of `word_loadings`
    word_loadings: Floats | None = None

    def __repr__(self) -> str:
        return f"<TextMap of {len(self.names):,} texts. {self.title}: {self.fit_statement}>"

    @property
    def title(self) -> str:
        """The method, in words."""
        if self.settings.method == "pca":
            return f"Principal components of the {self.settings.pca_matrix} matrix"
        return MAP_TITLES[self.settings.method]

    @property
    def fit_statement(self) -> str:
        """How faithful the map is, in words."""
        fit = self.fit
        if "variance_x" in fit:
            held = fit["variance_x"] + fit["variance_y"]
            return f"the two components hold {held:.1%} of the variance"
        if "stress" in fit:
            chance = f" (random data: {fit['chance_stress']:.3f})" if "chance_stress" in fit else ""
            return f"stress-1 is {fit['stress']:.3f}{chance}, alienation {fit['alienation']:.3f}"
        if "divergence" in fit:
            return (
                f"{fit['neighbors_kept']:.0%} of each text's {fit['neighbors']} nearest stay so on "
                f"the map (perplexity {fit['perplexity']:g}, divergence {fit['divergence']:.2f})"
            )
        return f"distances on the map correlate with the real ones at r = {fit['correlation']:.2f}"

    @property
    def loadings(self) -> Frame:
        """A row for each word: its weight in the two components."""
        self._require_loadings()
        return self.tables["loadings"]

    def _require_loadings(self) -> Floats:
        if self.word_loadings is None:
            raise InputError("Only a map made with --method pca has word loadings.")
        return self.word_loadings

    def _tables(self) -> dict[str, Table]:
        x, y = self.points.T.tolist()
        columns: dict[str, Sequence[Any]] = {"name": self.names, "x": x, "y": y}
        for key, values in self.table.metadata.items():
            while key.casefold() in map(str.casefold, columns):
                key = f"meta_{key}"
            columns[key] = values
        fit: Table = {"measure": self.fit, "value": self.fit.values()}
        if self.word_loadings is None:
            return {"map": columns, "fit": fit}
        x, y = self.word_loadings.T.tolist()
        return {"map": columns, "fit": fit, "loadings": {"word": self.words, "x": x, "y": y}}

    def _findings(self) -> Iterator[str]:
        made = f"{len(self.names):,} {self.unit} on {self.snapshots[0].mfw:,} words"
        yield f"{self.title}, {made}: {self.fit_statement}."
        if self.word_loadings is not None:
            x, y = self.word_loadings.T
            for side, pulls in {"Left": -x, "Right": x, "Top": y, "Bottom": -y}.items():
                order = np.argsort(-pulls, kind="stable")[:_WORDS_SHOWN]
                if words := [self.words[at] for at in order if pulls[at] > 0]:
                    yield f"{side}: {', '.join(words)}."

    def _methods(self) -> Iterator[str]:
        return map_sentences(self.settings, self)

    def _plots(self) -> Plots:
        from stylonet.stylometry.views.plots.maps import plot_loadings, plot_map

        if self.words and self.settings.loadings:
            return {"map": partial(plot_map, self), "loadings": partial(plot_loadings, self)}
        return {"map": partial(plot_map, self)}
