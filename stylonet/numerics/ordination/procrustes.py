"""Turning, mirroring and resizing maps to match each other.

A map is (n_points, n_dimensions). Every function also takes stacks of maps, on leading axes.
"""

import numpy as np
from numpy.typing import NDArray

Maps = NDArray[np.float64]

# Round numbers that bound the wait; no record of their tuning is kept.
_MOST_STARTS = 12
_MOST_STEPS = 1000


def sum_of_squares(maps: Maps) -> NDArray[np.float64]:
    """Each map's sum of squared coordinates."""
    return np.einsum("...ij,...ij->...", maps, maps)


def normed(maps: Maps) -> Maps:
    """Centred, with a sum of squares of 1. NaN points take no part, and go to the origin."""
    present = ~np.isnan(maps)
    filled = np.where(present, maps, 0.0)
    centred = (filled - filled.sum(-2, keepdims=True) / present.sum(-2, keepdims=True)) * present
    return centred / np.sqrt(sum_of_squares(centred))[..., None, None]


def polar(matrices: NDArray[np.float64]) -> NDArray[np.float64]:
    """The nearest rotation or reflection to each square matrix."""
    left, _, right = np.linalg.svd(matrices)
    return left @ right


def procrustes(maps: Maps, target: Maps) -> tuple[Maps, NDArray[np.float64]]:
    """Turn or mirror normed maps to a normed target.

    Returns the turned maps and their fits: the share of each map that the resized target explains.
    """
    turned = maps @ polar(maps.mT @ target)
    return turned, (turned * target).sum((-2, -1)) ** 2


def centroid(maps: Maps, tolerance: float = 1e-12) -> Maps:
    """The normed map that best fits (..., n_maps, n_points, n_dimensions), on no particular axes.

    This is generalised Procrustes analysis. Reflections make local optima, so it starts from
    several of the maps in turn.
    """
    *leading, n_maps, n_points, n_dimensions = maps.shape
    sets = maps.reshape(-1, n_maps, n_points, n_dimensions)
    starts = np.linspace(0, n_maps - 1, min(n_maps, _MOST_STARTS)).round().astype(int)
    side_by_side = sets.transpose(0, 2, 1, 3).reshape(len(sets), 1, n_points, -1)
    centres = sets[:, starts]
    fits = np.zeros(centres.shape[:2])
    moving = np.arange(len(sets))
    for _ in range(_MOST_STEPS):
        wide, old = side_by_side[moving], centres[moving]
        cross = (wide.mT @ old).reshape(*old.shape[:2], n_maps, n_dimensions, n_dimensions)
        turns = polar(cross)
        sizes = (turns * cross).sum((-2, -1), keepdims=True)
        new = wide @ (sizes * turns).reshape(*old.shape[:2], -1, n_dimensions)
        new /= np.sqrt(sum_of_squares(new))[..., None, None]
        centres[moving], fits[moving] = new, (sizes**2).sum((-3, -2, -1))
        moving = moving[sum_of_squares(new - old).max(1) > tolerance**2]
        if not len(moving):
            break
    best = centres[np.arange(len(sets)), fits.round(10).argmax(1)]
    return best.reshape(*leading, n_points, n_dimensions)
