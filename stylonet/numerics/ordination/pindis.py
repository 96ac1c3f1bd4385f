"""Procrustean individual differences scaling (PINDIS): how do maps of the same points differ?

Each model lets the reference map be distorted in one more way to match each subject's map:

==  =========================  ===========================================
P0  similarity                 rotation, reflection and size
P1  dimension weights          the importance of axes that all share
P2  individual orientations    the axes too
P3  vector weights             each point's distance from the origin
P4  individual origins         the same, seen from the subject's own origin
==  =========================  ===========================================
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet._core import progress
from stylonet._core.resampling import generator, p_values
from stylonet._core.workers import parallel_map
from stylonet.numerics.ordination.pindis_models import (
    Array,
    dimension_weights,
    individual_axes,
    vector_weights,
)
from stylonet.numerics.ordination.procrustes import Maps, centroid, normed, procrustes

MODELS = ("P0", "P1", "P2", "P3", "P4")
SIMPLER = (0, 0, 1, 0, 3)  # the model that each extends: there are two branches

_EXACT = 1e-14  # near the limit of float64
_ROUGH = 1e-5  # for simulated fits, of which only three digits matter
_RUNS_A_JOB = 20  # not tuned; another value would deal the random numbers differently
_CENTRAL = 1 / 3  # of the root mean square radius; our convention, not tuned


@dataclass(frozen=True, eq=False)
class Pindis:
    """K maps of n points in m dimensions, compared. NaN marks what is undefined."""

    reference: Maps  # (n, m), normed, on the axes of P1
    is_hypothesis: bool  # rather than the centroid
    fixed_axes: bool
    maps: Maps  # (K, n, m), normed and turned to the reference
    present: NDArray[np.bool_]  # (K, n); the other points were put at the origin
    fits: Array  # (K, 5): the share of each map that each model explains
    weights: Array  # (K, m): P1's weights of the reference's axes
    subject_space: Array  # (K, m): those weights, normalised so that their squares sum to the fit
    own_axes: Array  # (K, m, m): P2's axes, as columns, the weightiest first
    own_weights: Array  # (K, m)
    vector_weights: Array  # (K, n): P3
    cosines: Array  # (K, n): P3's direction cosines
    origins: Array  # (K, m): P4
    origin_weights: Array  # (K, n): P4
    origin_cosines: Array  # (K, n): P4

    def shifts(self) -> Array:
        """(K, n): how far each point lies from where P0 expects it, in typical radii of the map."""
        expected = np.sqrt(self.fits[:, :1, None]) * self.reference
        distances = np.linalg.norm(self.maps - expected, axis=-1)
        return np.where(self.present, distances * np.sqrt(len(self.reference)), np.nan)

    def central(self) -> NDArray[np.bool_]:
        """(n,): the points so near the origin that their weights and cosines mean little."""
        return np.linalg.norm(self.reference, axis=1) * np.sqrt(len(self.reference)) < _CENTRAL

    def rank_correlations(self) -> Array:
        """Spearman's rho between each map's distances and the reference's."""

        def ranks(points: Maps) -> Array:
            rows, columns = np.triu_indices(len(points), 1)
            distances = np.linalg.norm(points[rows] - points[columns], axis=1).round(12)
            ordered = np.sort(distances)
            return ordered.searchsorted(distances) + ordered.searchsorted(distances, "right")

        pairs = zip(self.maps, self.present, strict=True)
        return np.array(
            [np.corrcoef(ranks(own[has]), ranks(self.reference[has]))[0, 1] for own, has in pairs]
        )

    def present_fits(self) -> Array:
        """Each map's P0 fit on the points that it has."""
        own = np.where(self.present[..., None], self.maps, np.nan)
        return procrustes(normed(own), normed(own * 0 + self.reference))[1]


def pindis(maps: Maps, hypothesis: Maps | None = None, *, fixed_axes: bool = False) -> Pindis:
    """Fit every model to (K, n, m) maps, in which NaN marks a point that a map lacks.

    The reference is the `hypothesis`, or else the maps' centroid. With `fixed_axes`, P1 weights
    the hypothesis's own axes, instead of searching for the best.
    """
    present, maps = ~np.isnan(maps[..., 0]), normed(maps)
    reference = centroid(maps) if hypothesis is None else normed(hypothesis)
    axes, _ = dimension_weights(
        procrustes(maps, reference)[0], reference, search=not fixed_axes, tolerance=_EXACT
    )
    reference = reference if fixed_axes else _on_axes(reference, axes, hypothesis is None)
    maps, similarity_fits = procrustes(maps, reference)
    _, subject_space = dimension_weights(maps, reference, search=False, tolerance=_EXACT)
    own_fits, own_axes, own_weights = individual_axes(maps, reference)
    lengths = np.linalg.norm(reference, axis=0)
    fixed, free = vector_weights(maps, reference, _EXACT)
    fits = similarity_fits, (subject_space**2).sum(1), own_fits, fixed.fits, free.fits
    per_point = [
        np.where(present, values, np.nan)
        for model in (fixed, free)
        for values in model.weights_and_cosines(maps, reference)
    ]
    return Pindis(
        reference=reference,
        is_hypothesis=hypothesis is not None,
        fixed_axes=fixed_axes,
        maps=maps,
        present=present,
        fits=np.minimum(np.stack(fits, 1), 1),
        weights=subject_space / np.where(lengths > 1e-7, lengths, np.nan),
        subject_space=subject_space,
        own_axes=own_axes,
        own_weights=own_weights,
        vector_weights=per_point[0],
        cosines=per_point[1],
        origins=free.origins(maps.shape[2]),
        origin_weights=per_point[2],
        origin_cosines=per_point[3],
    )


def _on_axes(reference: Maps, axes: Array, arbitrary: bool) -> Maps:
    """The reference on these axes, whose order and signs the search leaves to chance."""
    turned = reference @ axes
    if arbitrary:
        turned = turned[:, np.argsort(-(turned**2).sum(0), kind="stable")]
        return turned * np.sign(np.take_along_axis(turned, abs(turned).argmax(0)[None], 0))
    # Keep a hypothesis as near as can be to the way that it was drawn.
    nearest = np.zeros_like(axes)
    for _ in axes:
        free = np.outer(~nearest.any(1), ~nearest.any(0))
        row, column = np.unravel_index(np.argmax(free * (1 + abs(axes))), axes.shape)
        nearest[row, column] = np.copysign(1, axes[row, column])
    return turned @ nearest.T


def chance_fits(found: Pindis, runs: int, shuffle: bool = False, seed: int = 0) -> Array:
    """(runs, K, 5): the fits when the whole analysis is run on maps that share nothing.

    The points are uniformly random or, with `shuffle`, each map's own under shuffled labels.
    """
    rng = generator(seed, ())  # one stream for all runs, drawn in their order

    def draw(some: range) -> Maps:
        maps = np.full((len(some), *found.maps.shape), np.nan)
        for k, present in enumerate(found.present):
            own = found.maps[k, present]
            points = rng.random((len(some), *own.shape))
            maps[:, k, present] = own[points[..., 0].argsort(1)] if shuffle else points
        return maps

    return _simulate(found, runs, draw, "Simulating chance")


def noise_fits(found: Pindis, displacements: Array) -> Array:
    """(runs, K, 5): the fits when every map is the reference, plus (K, runs, n, m) of noise."""

    def draw(some: range) -> Maps:
        noise = np.nan_to_num(displacements[:, some]).swapaxes(0, 1)
        # What a resample loses of its own map, it is to lose of the reference instead.
        lost = (noise * found.maps).sum((-2, -1), keepdims=True)
        maps = (1 + lost) * found.reference + noise - lost * found.maps
        return np.where(found.present[..., None], maps, np.nan)

    return _simulate(found, displacements.shape[1], draw, "Simulating noise")


def _simulate(found: Pindis, runs: int, draw: Callable[[range], Maps], task: str) -> Array:
    """A hypothesis stays the reference; a centroid is found anew in each run."""
    batches = [range(runs)[first : first + _RUNS_A_JOB] for first in range(0, runs, _RUNS_A_JOB)]
    hypothesis = found.reference if found.is_hypothesis else None
    done = parallel_map(_fits, map(normed, map(draw, batches)), hypothesis, found.fixed_axes)
    return np.concatenate(list(progress.track(done, task, len(batches))))


def _fits(sets: Maps, hypothesis: Maps | None, fixed_axes: bool) -> Array:
    references = centroid(sets, 1e-3) if hypothesis is None else np.stack([hypothesis] * len(sets))
    sets, similarity_fits = procrustes(sets, references[:, None])
    fits = np.empty((*sets.shape[:2], len(MODELS)))
    fits[..., 0], fits[..., 2] = similarity_fits, individual_axes(sets, references[:, None])[0]
    for maps, reference, row in zip(sets, references, fits, strict=True):
        _, weights = dimension_weights(maps, reference, search=not fixed_axes, tolerance=_ROUGH)
        row[:, 1] = (weights**2).sum(1)
        row[:, 3], row[:, 4] = (each.fits for each in vector_weights(maps, reference, _ROUGH))
    return np.minimum(fits, 1)


def gains(fits: Array) -> Array:
    """The share that each model explains of what its simpler model leaves; NaN for P0."""
    simpler = fits[..., SIMPLER]
    shares = np.maximum(fits - simpler, 0) / np.where(simpler < 1 - 1e-9, 1 - simpler, np.inf)
    return np.where((np.arange(len(MODELS)) > 0) & ~np.isnan(fits), shares, np.nan)


def gain_p_values(fits: Array, noise: Array) -> Array:
    """Whether each model gains more than it does in the runs of `noise`; NaN for P0.

    There is something to gain only if the simpler model leaves more than noise, so that must hold
    too. Alone, a share of what little is left would raise false alarms.
    """
    return np.maximum(p_values(gains(fits), gains(noise)), p_values(-fits, -noise)[..., SIMPLER])
