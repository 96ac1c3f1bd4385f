"""The result of `cooccur`."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import combinations
from pathlib import Path

import numpy as np

from stylonet._core.errors import InputError
from stylonet._core.frames import Frame
from stylonet.numerics.graph import Graph, LabelledGraph
from stylonet.output.gephi import gephi_tables
from stylonet.output.gexf import write_gexf
from stylonet.output.newick import newick
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Table, table_frame
from stylonet.wordmaps.comparison import MapComparison
from stylonet.wordmaps.joint import JointFrequencies
from stylonet.wordmaps.layout import WordLayout
from stylonet.wordmaps.occurrences import Occurrences
from stylonet.wordmaps.passages import passages
from stylonet.wordmaps.results import findings, methods, tables
from stylonet.wordmaps.settings import WordMapSettings

_GEPHI_RADIUS = 70  # times the root of the number of entries, so that nodes have room


class WordMap(Result):
    """Which entries of a vocabulary occur together. It is a `Result`.

    A *unit* is the stretch of text in which two entries count as together: by default, a sentence.
    Each table is a DataFrame with the columns of its CSV file.

    Attributes
    ----------
    joint
        The main table: for each two entries, the units that hold both, and their similarity.
    entries, forms
        How often each entry occurs, and the words and phrases that it matched.
    map
        Each entry's place and cluster.
    stress
        The share by which the map's distances miss the order of the similarities.
    network
        The mapped entries as a graph, for `write_gexf`.
    fit
        With `by` or `hypothesis`, like those below: how much of each group's map is explained by
        the *reference*, which is the groups' average map or the hypothesis.
    subjects
        A row for each group: how much it stresses each axis of the reference.
    vectors
        A row for each entry in each group: where it lies, and whether its company differs.
    reference, group_joint
        The reference map, and each group's joint frequencies.

    Examples
    --------
    >>> text = "War needs a tax. Peace brings trade. The war ended in peace. Tax the trade."
    >>> found = sn.cooccur([text], vocabulary=["war", "peace", "tax", "trade"])
    >>> found.entries.units.tolist()
    [2, 2, 2, 2]
    >>> found.sentences("war", "peace").text.tolist()
    ['The war ended in peace.']
    """

    settings: WordMapSettings
    occurrences: Occurrences
    frequencies: JointFrequencies
    layout: WordLayout | None  # None if the counts allow no map; `notes` says why
    comparison: MapComparison | None

    @property
    def names(self) -> tuple[str, ...]:
        """The vocabulary's main entries."""
        return self.occurrences.matcher.entries

    def require_layout(self) -> WordLayout:
        """The layout, or an error that says why there is none."""
        if self.layout is None:
            raise InputError(" ".join(self.notes))
        return self.layout

    def require_comparison(self) -> MapComparison:
        """The comparison, or an error that says how to get one."""
        if self.comparison is None:
            raise InputError("Nothing was compared. Call cooccur with by= or hypothesis=.")
        return self.comparison

    @property
    def stress(self) -> float:
        """Kruskal's stress-1 of the map."""
        return self.require_layout().scaling.stress

    @property
    def joint(self) -> Frame:
        """The joint frequency and similarity of each two entries."""
        return table_frame(
            tables.joint_table(self.names, self.frequencies, self.settings.similarity)
        )

    @property
    def entries(self) -> Frame:
        """How often each entry occurs, and in how many units."""
        return table_frame(tables.entry_table(self.occurrences, self.frequencies))

    @property
    def forms(self) -> Frame:
        """The words and phrases that each entry matched."""
        return table_frame(tables.forms_table(self.occurrences))

    @property
    def map(self) -> Frame:
        """Each entry's place and cluster."""
        layout = self.require_layout()
        return table_frame(tables.map_table(layout, self.frequencies, self.settings.dimensions))

    @property
    def fit(self) -> Frame:
        """Each PINDIS model's fit to each group, against chance."""
        return table_frame(tables.fit_table(self.require_comparison()))

    @property
    def subjects(self) -> Frame:
        """The subject space, dimension weights and own orientations."""
        return table_frame(tables.subject_table(self.require_comparison()))

    @property
    def vectors(self) -> Frame:
        """Each entry in each group: weight, cosine, place and region."""
        return table_frame(tables.vector_table(self.require_comparison()))

    @property
    def reference(self) -> Frame:
        """The centroid or hypothesis, on the axes of the weights."""
        return table_frame(tables.reference_table(self.require_comparison()))

    @property
    def group_joint(self) -> Frame:
        """The joint frequencies within each group."""
        compared = self.require_comparison()
        return table_frame(tables.group_joint_table(compared, self.settings.similarity))

    def to_frame(self) -> Frame:
        """The main table, which is `joint`."""
        return self.joint  # without reading the texts again for the sentences of `pairs`

    def sentences(self, a: str, b: str, most: int | None = None) -> Frame:
        """The sentences, or other units, that hold both entries: all, or a spread of `most`."""
        return table_frame(self._sentence_table((a, b), most))

    def _sentence_table(self, entries: Iterable[str], most: int | None = None) -> Table:
        positions = dict.fromkeys(map(self.occurrences.matcher.position, entries))
        return tables.passage_table(passages(self.occurrences, combinations(positions, 2), most))

    @cached_property
    def network(self) -> LabelledGraph:
        """The mapped entries, linked by their similarity where they occur together."""
        layout = self.require_layout()
        joint, size = self.frequencies.take(layout.entries), len(layout.names)
        similarity = joint.similarity(self.settings.similarity)
        pairs = np.nonzero(np.triu((joint.counts > 0) & (similarity > 0), 1))
        flat = np.pad(layout.scaling.points, ((0, 0), (0, 1)))[:, :2]
        return LabelledGraph(
            layout.names,
            Graph(size, pairs[0], pairs[1], similarity[pairs], directed=False),
            (flat * _GEPHI_RADIUS * size).round(2),
            {"cluster": layout.clusters.tolist(), "units": joint.own.tolist()},
            {
                "joint": joint.counts[pairs].tolist(),
                "chance_joint": joint.expected()[pairs].tolist(),
            },
            "cluster",
        )

    def _tables(self) -> dict[str, Table]:
        settings, joint = self.settings, self.frequencies
        made: dict[str, Table] = {
            "joint": tables.joint_table(self.names, joint, settings.similarity),
            "entries": tables.entry_table(self.occurrences, joint),
            "forms": tables.forms_table(self.occurrences),
        }
        if settings.pairs:
            made["sentences"] = self._sentence_table(settings.pairs)
        if self.layout:
            made["map"] = tables.map_table(self.layout, joint, settings.dimensions)
            made |= gephi_tables(self.network)
        if compared := self.comparison:
            made |= {
                "fit": tables.fit_table(compared),
                "subjects": tables.subject_table(compared),
                "vectors": tables.vector_table(compared),
                "reference": tables.reference_table(compared),
                "group_joint": tables.group_joint_table(compared, settings.similarity),
            }
        return made

    def _findings(self) -> Iterator[str]:
        yield from findings.of_map(self)
        if self.comparison:
            yield from findings.of_comparison(self.comparison)

    def _methods(self) -> Iterator[str]:
        return methods.sentences(self)

    def _references(self) -> dict[str, str]:
        return methods.REFERENCES

    def _plots(self) -> Plots:
        if not self.layout:
            return {}
        from stylonet.wordmaps.plots import pindis, wordmap

        figures: Plots = {
            "map": partial(wordmap.plot_word_map, self),
            "dendrogram": partial(wordmap.plot_word_trees, self),
            "shepard": partial(wordmap.plot_shepard, self),
        }
        of_groups: Plots = {
            "subjects": partial(pindis.plot_subjects, self),
            "fit": partial(pindis.plot_fits, self),
            "groups": partial(pindis.plot_group_maps, self),
        }
        return {**figures, **of_groups} if self.comparison else figures

    def _write_files(self, folder: Path) -> None:
        super()._write_files(folder)
        if self.layout:
            write_gexf(self.network, folder / "network.gexf")
            for linkage, tree in self.layout.trees.items():
                text = newick(tree, self.layout.names) + "\n"
                (folder / f"tree_{linkage}.nwk").write_text(text, "utf-8", newline="\n")

    def _write_pages(self, folder: Path) -> None:
        from stylonet.wordmaps.page import explore_words

        if self.layout:
            explore_words(self).save(folder / "index.html")
