"""From similarities to a map that can be read, by non-metric multidimensional scaling."""

import numpy as np

from stylonet._core.resampling import generator
from stylonet._core.workers import parallel_map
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


def shuffled_stress(found: NonmetricMap, settings: WordMapSettings) -> float:
    """The median stress of the same dissimilarities, ties and all, dealt to the pairs at random."""
    n_items, dimensions = found.points.shape
    rng = generator(settings.seed, ())

    def stress(values: Array) -> float:
        table = np.zeros((n_items, n_items))
        table[np.triu_indices(n_items, 1)] = values
        # Among many items, stress hardly varies with the deal or the start.
        restarts = 3 * (n_items < 30)
        return nonmetric_mds(
            table + table.T, dimensions, ties=settings.ties, restarts=restarts, tolerance=_ROUGH
        ).stress

    # Up to 21 deals, and fewer of many items; neither figure was tuned.
    deals = [rng.permutation(found.dissimilarities) for _ in range(min(21, 1 + 200 // n_items))]
    return float(np.median(list(parallel_map(stress, deals))))
