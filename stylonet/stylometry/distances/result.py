"""The distances between all texts, in one snapshot."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from stylonet._core.options import Stage
from stylonet.numerics.distances.measures import MEASURES, Floats
from stylonet.output.result import Result
from stylonet.output.tables import Matrix, Table
from stylonet.stylometry.distances.space import Snapshot
from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.stylometry.methods import measure_sentences
from stylonet.stylometry.settings import MatrixSettings


class DistanceMatrix(Result, Stage):
    """How unlike each two texts are. `distance_matrix` makes it.

    `consensus_tree` and `text_map` take it in place of the texts.

    Attributes
    ----------
    names
        The texts, or their samples.
    values
        The distances, as a symmetric array of (n_texts, n_texts) with zeros on its diagonal.
    snapshot
        How they were measured: its `distance`, `culling` level and number of words, `mfw`.
    table
        The `FrequencyTable` that they were measured in.

    Examples
    --------
    >>> texts = {"a": "yes yes no no", "b": "yes no no no"}
    >>> matrix = sn.distance_matrix(texts, distance="manhattan")
    >>> matrix.values.tolist()
    [[0.0, 50.0], [50.0, 0.0]]
    >>> matrix.snapshot
    Snapshot(distance='manhattan', culling=0, mfw=2)
    """

    settings: MatrixSettings
    table: FrequencyTable
    snapshot: Snapshot
    values: Floats

    def __repr__(self) -> str:
        return f"<DistanceMatrix of {len(self.names):,} texts: {self.snapshot}>"

    @property
    def names(self) -> tuple[str, ...]:
        """The texts, or samples."""
        return self.table.names

    @property
    def snapshots(self) -> tuple[Snapshot]:
        """Its one snapshot."""
        return (self.snapshot,)

    @property
    def settled(self) -> dict[str, Any]:
        """The options that a tree or map cannot change: all that chose the words and distance."""
        measuring = MatrixSettings.pick(self.settings.values()).values()
        del measuring["seed"], measuring["scheduler"]
        return self.table.settled | measuring

    def _tables(self) -> dict[str, Table]:
        return {"distances": Matrix(self.names, self.names, self.values)}

    def _findings(self) -> Iterator[str]:
        names, values = self.names, self.values
        yield (
            f"{MEASURES[self.snapshot.distance].title} between {len(names):,} texts, "
            f"on {self.snapshot.mfw:,} words."
        )
        later = ((a, a + 1 + int(np.argmin(values[a, a + 1 :]))) for a in range(len(names) - 1))
        a, b = min(later, key=values.__getitem__)
        yield f"The closest are {names[a]} and {names[b]}, at {values[a, b]:.3g}."

    def _methods(self) -> Iterator[str]:
        return measure_sentences(self.settings, self)
