"""From similarities to a map that can be read, by non-metric multidimensional scaling."""

import numpy as np

from stylonet.numerics.ordination.nonmetric import NonmetricMap, fit_ranks, nonmetric_mds
from stylonet.wordmaps.joint import Array, JointFrequencies
from stylonet.wordmaps.settings import WordMapSettings

_ROUGH = 1e-5  # the tolerance of maps that are only simulated
_FINE = 1e-12  # for each cell of the table: a large map's last digits take minutes


def dissimilarities(joint: JointFrequencies, settings: WordMapSettings) -> Array:
    """One less the similarity, with 0 on the diagonal."""
    table = 1 - joint.similarity(settings.similarity)
    np.fill_diagonal(table, 0)
    return table


def has_order(table: Array) -> bool:
    """Whether some pairs are more similar than others, so that there is something to scale."""
    return len(table) > 2 and bool(np.ptp(table[np.triu_indices(len(table), 1)]))


def scale_map(
    table: Array, dimensions: int, settings: WordMapSettings, *, rough: bool = False
) -> tuple[NonmetricMap, bool]:
    """Scale the table; if `rough`, from one start. The flag says that the map had collapsed.

    Where entries form separate clumps, stress falls to 0 as each clump shrinks to a point. The
    ranks are then fitted as distances instead, which keeps the clumps open.
    """
    found = nonmetric_mds(
        table,
        dimensions,
        ties=settings.ties,
        seed=settings.seed,
        restarts=0 if rough else None,
        tolerance=_ROUGH if rough else _FINE * len(table) ** 2,
    )
    return (fit_ranks(found, settings.seed), True) if found.degenerate else (found, False)
