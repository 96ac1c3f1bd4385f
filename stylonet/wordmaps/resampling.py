"""How much of a map, and of a difference between maps, is noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from stylonet._core.resampling import p_values, replicates
from stylonet.numerics.ordination.procrustes import normed, procrustes
from stylonet.text.segments import Segments
from stylonet.wordmaps.company import departures
from stylonet.wordmaps.joint import Array, JointFrequencies, PartCounts
from stylonet.wordmaps.mds import dissimilarities, has_order, scale_map
from stylonet.wordmaps.occurrences import Integers, Occurrences
from stylonet.wordmaps.settings import WordMapSettings

LEVEL = 0.95  # by convention
# Both are round figures, not tuned. `benchmarks/cooccurrence.py noise` checks groups of 20 texts.
ENOUGH_TEXTS = 8  # a smaller group is resampled by passages
_PASSAGES = 30  # in a group of middling size


class Parts:
    """The texts of some groups, or passages of them, as the things that are drawn and shuffled.

    Neighbouring sentences share their topic, so drawing single units would understate the noise.
    """

    def __init__(self, found: Occurrences, texts: PartCounts, groups: Sequence[Integers]) -> None:
        self._found = found
        self._texts = texts, groups

    def choose(self, whole_texts: bool) -> tuple[PartCounts, Sequence[Integers]]:
        """The counts in each part, and each group's parts."""
        return self._texts if whole_texts else self._passages

    @cached_property
    def _passages(self) -> tuple[PartCounts, Sequence[Integers]]:
        found, groups = self._found, self._texts[1]
        whole = Segments.whole(found.text_units)  # of units, not words
        lengths = whole.lengths
        sizes = [lengths[texts].sum() for texts in groups]
        length = max(1, min(np.median(sizes) // _PASSAGES, min(sizes) // ENOUGH_TEXTS))
        if found.context.unit == "span":  # spans overlap, and passages should hardly do so
            length = max(length, 3 * found.context.length)
        passages, owners = whole.divided(np.maximum(1, np.round(lengths / length)).astype(int))
        counts = PartCounts(found, np.append(passages.firsts, found.n_units))
        return counts, [np.flatnonzero(np.isin(owners, texts)) for texts in groups]


def has_enough_texts(texts: Integers) -> bool:
    """Whether a group's whole texts are resampled."""
    return len(texts) >= ENOUGH_TEXTS


@dataclass(frozen=True, eq=False)
class Resamples:
    """How far each point of each group's map moves when the group is drawn anew."""

    displacements: (
        Array  # (n_groups, runs, n_entries, m); NaN where the group or the resample lacks it
    )
    n_parts: tuple[int, ...]  # the texts or passages that each group has to draw from

    def regions(self) -> Array:
        """(n_groups, n_entries, m, m): the 95% ellipsoid around each point, or NaN.

        A place p is inside if ``(p - point) @ inv(matrix) @ (p - point) <= 1``.
        """
        return np.array(list(map(_ellipsoids, self.displacements, self.n_parts)))


def is_unstable(regions: Array) -> bool:
    """Whether most of a normed map's regions have a radius as large as the map's own."""
    reaches = np.trace(regions, axis1=1, axis2=2) / regions.shape[1]
    return bool((reaches * len(regions) > 1).sum() > (reaches * len(regions) <= 1).sum())


def resample(
    parts: Parts, entries: Integers, maps: Array, runs: int, settings: WordMapSettings
) -> Resamples:
    """Bootstrap the normed `maps`, which have NaN for the entries that a group lacks."""
    sources = []
    for group, texts in enumerate(parts.choose(True)[1]):
        counts, groups = parts.choose(has_enough_texts(texts))
        sources.append((counts, groups[group]))

    def displacement(job: tuple[int, int], rng: np.random.Generator) -> Array:
        counts, own = sources[job[0]]
        drawn = rng.choice(own, len(own))
        return _displacements(counts.total(drawn).take(entries), maps[job[0]], settings)

    jobs = [(group, run) for group in range(len(maps)) for run in range(runs)]
    displacements = list(replicates(displacement, jobs, settings.seed, "Resampling"))
    shape = len(maps), runs, *maps.shape[1:]
    return Resamples(np.reshape(displacements, shape), tuple(len(own) for _, own in sources))


def _displacements(joint: JointFrequencies, points: Array, settings: WordMapSettings) -> Array:
    """How far each point moves in the map of a resample."""
    kept = np.flatnonzero(joint.linked() & ~np.isnan(points[:, 0]))
    displacements, table = np.full_like(points, np.nan), dissimilarities(joint.take(kept), settings)
    if len(kept) >= points.shape[1] + 2 and has_order(table):
        own = points[kept] - points[kept].mean(0)
        # Started from the group's own map, it would hide how much local minima matter.
        moved = scale_map(table, points.shape[1], settings, rough=True)[0].points
        displacements[kept] = procrustes(normed(moved), normed(own))[0] * np.linalg.norm(own) - own
    return displacements


def _ellipsoids(displacements: Array, n_parts: int) -> Array:
    from scipy.special import chdtri, fdtri

    runs, n_entries, m = displacements.shape
    matrices = np.full((n_entries, m, m), np.nan)
    if n_parts <= m + 1:
        return matrices
    # Resampling few parts understates the noise, as chi-squared does against Hotelling's T squared.
    widening = m * n_parts / (n_parts - m) * fdtri(m, n_parts - m, LEVEL) / chdtri(m, 1 - LEVEL)
    for entry in range(n_entries):
        own = displacements[~np.isnan(displacements[:, entry, 0]), entry]
        if 2 * len(own) >= runs:
            shape = own.T @ own / len(own) + 1e-12 * np.eye(m)
            reaches = (own * np.linalg.solve(shape, own.T).T).sum(1)
            matrices[entry] = shape * np.quantile(reaches, LEVEL, method="weibull")
    return widening * matrices


@dataclass(frozen=True, eq=False)
class GroupDifferences:
    """Whether a group's company differs from the other groups' more than after a reshuffle."""

    whole_texts: bool  # texts were shuffled, rather than passages
    group_p: Array  # (n_groups,), adjusted for testing every group
    entry_p: Array  # (n_groups, n_entries), adjusted for testing every entry in every group
    changes: Array  # (n_groups, n_entries): how far it differs, as a multiple of the reshuffled
    closer: NDArray[np.intp]  # (n_groups, n_entries): the partner that gains most, or -1
    further: NDArray[np.intp]  # and the one that loses most


def permutation_test(
    parts: Parts, entries: Integers, dealt: Array, settings: WordMapSettings
) -> GroupDifferences:
    """A permutation test, with Westfall and Young's single-step adjustment by the maximum.

    It looks at the counts, so neither the entries' frequencies nor the scaling enter it. Groups
    with unlike rates and sentences are not quite exchangeable, so a difference must also stand out
    among the `dealt` words, which keep both.
    """
    groups = parts.choose(True)[1]
    # About four texts a group leave enough distinct shuffles; the figure was not tuned.
    whole_texts = sum(map(len, groups)) >= ENOUGH_TEXTS / 2 * len(groups) + 2
    counts, groups = parts.choose(whole_texts)
    pooled = np.concatenate(groups)
    cuts, total = np.cumsum([len(own) for own in groups])[:-1], counts.total(pooled).take(entries)

    def change(own: Integers) -> Array:
        return departures(counts.total(own).take(entries).counts, total.counts)

    def sizes(run: int, rng: np.random.Generator) -> Array:
        order = rng.permutation(pooled) if run else pooled
        return np.array([np.linalg.norm(change(own), axis=1) for own in np.split(order, cuts)])

    runs = range(settings.simulations + 1)  # run 0 is the real grouping
    found = np.array(list(replicates(sizes, runs, settings.seed, "Reshuffling")))
    both = found, dealt
    group_p = np.maximum(*(_adjusted_p(np.linalg.norm(each, axis=2)) for each in both))
    entry_p = np.maximum(*map(_adjusted_p, both))
    closer, further = zip(*(_extremes(change(own)) for own in groups), strict=True)
    return GroupDifferences(
        whole_texts,
        group_p,
        entry_p,
        found[0] / (found[1:].mean(0) + 1e-12),
        np.array(closer),
        np.array(further),
    )


def _adjusted_p(runs: Array) -> Array:
    """Each value of the first run, against the greatest of each other run, in standard scores."""
    scores = (runs - runs.mean(0)) / (runs.std(0) + 1e-9)
    return p_values(scores[0], scores[1:].max(tuple(range(1, runs.ndim)), keepdims=True))


def _extremes(gap: Array) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    return np.where(gap.max(1) > 0, gap.argmax(1), -1), np.where(gap.min(1) < 0, gap.argmin(1), -1)
