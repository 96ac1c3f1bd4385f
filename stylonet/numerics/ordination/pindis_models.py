"""The models of PINDIS beyond plain Procrustes. Each distorts a reference Z to match a map X.

All take normed maps (n_maps, n_points, m) that are already turned to the normed reference.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.numerics.kernels import pindis as kernel
from stylonet.numerics.ordination.procrustes import Maps, polar

Array = NDArray[np.float64]

_STARTS = 20  # from one start alone, P4 missed its best fit in 16 of 100 planted cases


class VectorFit(NamedTuple):
    """P3 or P4: ``X @ rotation + shift`` is close to ``weights * (Z - origin)``."""

    fits: Array  # (n_maps,)
    poses: Array  # (n_maps, 3, 5), as the kernel has them

    def origins(self, n_dimensions: int) -> Array:
        """(n_maps, m), in the reference."""
        return self.poses[:, :n_dimensions, 4]

    def weights_and_cosines(self, maps: Maps, reference: Maps) -> tuple[Array, Array]:
        """Each (n_maps, n_points); NaN for a point that lies on the origin."""
        m = reference.shape[1]
        moved = maps @ self.poses[:, :m, :m].mT + self.poses[:, None, :m, 3]
        vectors = reference - self.origins(m)[:, None]
        products = (moved * vectors).sum(-1)
        products *= np.where(products.sum(-1, keepdims=True) < 0, -1, 1)
        lengths, reaches = (np.linalg.norm(each, axis=-1) for each in (vectors, moved))
        lengths[lengths < 1e-9] = reaches[reaches < 1e-9] = np.nan
        return products / lengths**2, np.clip(products / (lengths * reaches), -1, 1)


@cache
def _random_starts(n_dimensions: int) -> tuple[Array, Array]:
    """Rotations and reflections, the first of which is none, and points. They never change."""
    rng = np.random.default_rng(0)
    turns = polar(rng.normal(size=(_STARTS + 1, n_dimensions, n_dimensions)))
    turns[0] = np.eye(n_dimensions)
    return turns, rng.normal(size=(_STARTS, n_dimensions)) / np.sqrt(n_dimensions)


def dimension_weights(
    maps: Maps, reference: Maps, *, search: bool, tolerance: float
) -> tuple[Array, Array]:
    """P1, ``Z @ S @ W``: the shared rotation S, and the weights times the axes' lengths.

    The squares of a map's weights sum to its fit. Without `search`, S is the identity.
    """
    n_maps, _, m = maps.shape
    starts = _random_starts(m)[0][: None if search else 1]
    axes, weights = np.empty((m, m)), np.empty((n_maps, m))
    smallest_step = tolerance**0.5 if search else 1.0
    kernel.search_axes(
        maps.mT @ reference, reference.T @ reference, starts, smallest_step, axes, weights
    )
    return axes.T, weights


def individual_axes(maps: Maps, reference: Maps) -> tuple[Array, Array, Array]:
    """P2, ``Z @ S_k @ W_k``: the fits, each map's own axes (as columns), and their weights."""
    linear = np.linalg.pinv(reference, rtol=1e-7) @ maps
    axes, weights, _ = np.linalg.svd(linear)
    largest = np.take_along_axis(axes, abs(axes).argmax(-2)[..., None, :], -2)
    return ((reference @ linear) ** 2).sum((-2, -1)), axes * np.sign(largest), weights


def vector_weights(maps: Maps, reference: Maps, tolerance: float) -> tuple[VectorFit, VectorFit]:
    """P3, ``V_k @ Z``, and P4, ``V_k @ (Z - o_k)``. On a line they always fit, and are NaN."""
    n_maps, n_points, m = maps.shape
    if m == 1:
        undefined = VectorFit(np.full(n_maps, np.nan), np.full((n_maps, 3, 5), np.nan))
        return undefined, undefined
    turns, origins = _random_starts(m)
    # A flat map is searched in space too: by symmetry, no step leaves its plane.
    points, target = np.zeros((n_maps, 3, n_points)), np.zeros((3, n_points))
    points[:, :m], target[:m] = maps.mT, reference.T

    def search(starts: Array, n_parameters: int) -> VectorFit:
        rows = np.empty((1 + n_parameters, m * n_points))
        poses, misfits = np.empty((n_maps, 3, 5)), np.empty(n_maps)
        kernel.search_poses(points, target, starts, rows, tolerance, poses, misfits)
        return VectorFit(1 - misfits, poses)

    unmoved = np.tile(np.eye(3, 5), (n_maps, len(turns), 1, 1))
    starts = unmoved.copy()
    starts[..., :m, :m] = turns
    fixed_origin = search(starts, 6)
    starts = unmoved
    starts[:, ::2] = fixed_origin.poses[:, None]
    starts[:, 1:, :m, 4] = origins / np.sqrt(n_points)
    sizes = (maps * reference).sum((-2, -1))
    starts[..., 3] -= sizes[:, None, None] * starts[..., 4]
    poses = search(starts, 9).poses
    # A distant origin is hard to tell from the opposite one, with the map mirrored in depth.
    depth = poses[..., 4:] / (np.linalg.norm(poses[..., 4:], axis=1, keepdims=True) + 1e-300)
    opposite = poses - 2 * depth @ (depth.mT @ poses)
    return fixed_origin, search(np.stack([poses, opposite], 1), 9)
