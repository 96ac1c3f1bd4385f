"""``stylonet distances``"""

import numpy as np

from stylonet.cli.job import Job
from stylonet.numerics.distances.measures import MEASURES
from stylonet.output.tables import write_matrix
from stylonet.stylometry.distances.matrix import distance_matrix
from stylonet.stylometry.settings import MatrixSettings


def run(job: Job, settings: MatrixSettings) -> list[str]:
    """Write the square table of distances."""
    matrix = distance_matrix(job.corpus(), settings=settings)
    job.note(matrix.notes)
    names, values = matrix.names, matrix.values
    write_matrix(job.folder / "distances.csv", names, names, values)
    later = (
        (row, row + 1 + int(np.argmin(values[row, row + 1 :]))) for row in range(len(names) - 1)
    )
    a, b = min(later, key=values.__getitem__)
    return [
        f"{MEASURES[matrix.snapshot.distance].title} between {len(names):,} texts, "
        f"on {matrix.snapshot.mfw:,} words.",
        f"The closest are {names[a]} and {names[b]}, at {values[a, b]:.3g}.",
    ]
