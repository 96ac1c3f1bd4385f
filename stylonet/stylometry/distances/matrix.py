"""The distances between all texts, in one snapshot."""

from dataclasses import dataclass
from typing import Any

from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import takes_options
from stylonet.numerics.distances.measures import Floats
from stylonet.stylometry.distances.space import Snapshot, shortfall_notes, spaces
from stylonet.stylometry.frequencies.tabulating import Capacity, table_for
from stylonet.stylometry.settings import MatrixSettings

_CAPACITY = Capacity("A table of all pairs", 2, 20_000)


@dataclass(frozen=True, eq=False, repr=False)
class DistanceMatrix:
    """A symmetric table of distances, with a zero diagonal."""

    names: tuple[str, ...]
    values: Floats
    snapshot: Snapshot
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<DistanceMatrix of {len(self.names):,} texts: {self.snapshot}>"

    def to_frame(self) -> Frame:
        """The distances, labelled."""
        return as_frame(self.values, self.names, list(self.names))


@takes_options(MatrixSettings)
def distance_matrix(corpus: Any, *, settings: MatrixSettings) -> DistanceMatrix:
    """The distance between each two texts, under one measure and number of words."""
    table = table_for(corpus, settings, _CAPACITY)
    [space] = spaces(table, settings)
    [values] = space.matrices()
    values.flags.writeable = False
    notes = table.notes + shortfall_notes(table, settings.mfw)
    return DistanceMatrix(table.names, values, space.snapshots[0], notes)
