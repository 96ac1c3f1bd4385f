"""The result of `cooccur`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, counted
from stylonet._core.frames import Frame, as_frame
from stylonet.numerics.graph import Graph, LabelledGraph
from stylonet.numerics.ordination import NonmetricMap
from stylonet.numerics.trees import Tree
from stylonet.wordmaps import tables
from stylonet.wordmaps.comparison import Comparison
from stylonet.wordmaps.joint import Array, JointFrequencies
from stylonet.wordmaps.occurrences import Integers, Occurrences
from stylonet.wordmaps.passages import Passage, passages
from stylonet.wordmaps.settings import WordMapSettings

_GEPHI_RADIUS = 70  # times the root of the number of entries, so that nodes have room


@dataclass(frozen=True, eq=False)
class Layout:
    """The entries that could be placed: their clusters and their map."""

    entries: Integers  # positions in the vocabulary
    names: tuple[str, ...]
    dissimilarities: Array
    trees: Mapping[str, Tree]  # under complete and single linkage
    clusters: NDArray[np.intp]  # numbered from 1
    scaling: NonmetricMap  # it has fewer dimensions than were asked for if the entries are few
    chance_stress: float
    regions: Array | None  # (n, m, m), as Resamples.regions describes them


@dataclass(frozen=True, eq=False, repr=False)
class WordMap:
    """Which entries occur together. Each table is a DataFrame with the columns of its CSV file."""

    settings: WordMapSettings
    occurrences: Occurrences
    frequencies: JointFrequencies
    layout: Layout | None  # None if the counts allow no map; `notes` says why
    comparison: Comparison | None
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        units = self.occurrences.context.counted(self.frequencies.n_units)
        return f"<WordMap of {counted(len(self.names), 'entry', 'entries')} in {units}>"

    @property
    def names(self) -> tuple[str, ...]:
        """The vocabulary's main entries."""
        return self.occurrences.matcher.entries

    def require_layout(self) -> Layout:
        """The layout, or an error that says why there is none."""
        if self.layout is None:
            raise InputError(" ".join(self.notes))
        return self.layout

    def require_comparison(self) -> Comparison:
        """The comparison, or an error that says how to get one."""
        if self.comparison is None:
            raise InputError("Nothing was compared. Call cooccur with by= or hypothesis=.")
        return self.comparison

    @property
    def stress(self) -> float:
        """Kruskal's stress-1 of the map."""
        return self.require_layout().scaling.stress

    def columns(self, table: str) -> tables.Columns:
        """One of the tables, by the name of its file, as plain columns."""
        coefficient = self.settings.similarity
        return {
            "entries": self._entry_table,
            "forms": lambda: tables.forms_table(self.occurrences),
            "joint": lambda: tables.joint_table(self.names, self.frequencies, coefficient),
            "map": self._map_table,
            "fit": lambda: tables.fit_table(self.require_comparison()),
            "subjects": lambda: tables.subject_table(self.require_comparison()),
            "vectors": lambda: tables.vector_table(self.require_comparison()),
            "reference": self._reference_table,
            "group_joint": lambda: tables.group_joint_table(self.require_comparison(), coefficient),
        }[table]()

    def _entry_table(self) -> tables.Columns:
        counts = np.bincount(self.occurrences.entries, minlength=len(self.names))
        return {"name": self.names, "count": counts, "units": self.frequencies.own}

    def _map_table(self) -> tables.Columns:
        layout = self.require_layout()
        flat = self.settings.dimensions - layout.scaling.points.shape[1]
        return {
            "name": layout.names,
            **tables.on_axes(np.pad(layout.scaling.points, ((0, 0), (0, flat)))),
            "cluster": layout.clusters,
            "units": self.frequencies.own[layout.entries],
            **({} if layout.regions is None else tables.region_columns(layout.regions)),
        }

    def _reference_table(self) -> tables.Columns:
        compared = self.require_comparison()
        return {"name": compared.entries, **tables.on_axes(compared.pindis.reference)}

    @staticmethod
    def _table(name: str, description: str) -> Frame:
        return property(lambda self: as_frame(self.columns(name)), doc=description)

    entries = _table("entries", "How often each entry occurs, and in how many units.")
    forms = _table("forms", "The words and phrases that each entry matched.")
    joint = _table("joint", "The joint frequency and similarity of each two entries.")
    map = _table("map", "Each entry's place and cluster.")
    fit = _table("fit", "Each PINDIS model's fit to each group, against chance.")
    subjects = _table("subjects", "The subject space, dimension weights and own orientations.")
    vectors = _table("vectors", "Each entry in each group: weight, cosine, place and region.")
    reference = _table("reference", "The centroid or hypothesis, on the axes of the weights.")
    group_joint = _table("group_joint", "The joint frequencies within each group.")

    def passages(self, entries: Iterable[str], most: int | None = None) -> list[Passage]:
        """The passages that each two of `entries` share, or `most` for each two."""
        positions = map(self.occurrences.matcher.position, entries)
        return passages(self.occurrences, combinations(dict.fromkeys(positions), 2), most)

    def sentences(self, a: str, b: str, most: int | None = None) -> Frame:
        """The sentences, or other units, behind the joint frequency of two entries."""
        return as_frame(tables.passage_table(self.passages((a, b), most)))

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
