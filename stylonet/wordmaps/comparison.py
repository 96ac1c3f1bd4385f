"""One map for each group of texts, compared with PINDIS."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from stylonet._core.errors import InputError, counted, some
from stylonet.corpus import Corpus
from stylonet.numerics.ordination.pindis import Pindis, chance_fits, noise_fits, pindis
from stylonet.wordmaps import company, resampling
from stylonet.wordmaps.joint import Array, JointFrequencies, PartCounts
from stylonet.wordmaps.mds import dissimilarities, has_order, scale_map
from stylonet.wordmaps.occurrences import Integers, Occurrences
from stylonet.wordmaps.settings import WordMapSettings

_MOST_GROUPS = 300
_FEW_ENTRIES = 10  # with fewer, quite different maps fit equally well; a round figure


@dataclass(frozen=True, eq=False, repr=False)
class MapComparison:
    """The groups' maps of the same entries. What was not asked for, or is unsound, is None."""

    groups: tuple[str, ...]
    entries: tuple[str, ...]
    n_texts: tuple[int, ...]
    joints: tuple[JointFrequencies, ...]
    stresses: Array
    pindis: Pindis
    chance: Array | None  # (runs, n_groups, 5): the fits of maps that share nothing
    agreement_p: Array | None  # (n_groups + 1,): of company, for each group and for all
    noise: Array | None  # as `chance`, for maps that differ only by the noise of sampling
    regions: Array | None  # (n_groups, n_entries, m, m), around pindis.maps
    differences: resampling.GroupDifferences | None
    notes: tuple[str, ...]


def groups_of(corpus: Corpus, by: str | None) -> dict[str, Integers]:
    """Each group's texts. Without a column, the corpus is the one group."""
    if by is None:
        return {"corpus": np.arange(len(corpus))}
    by_name = by.casefold() == "name" and "name" not in corpus.metadata
    members: dict[object, list[int]] = {}
    for index, value in enumerate(corpus.names if by_name else corpus.column(by)):
        if value is not None:
            members.setdefault(value, []).append(index)
    if len(members) > _MOST_GROUPS:
        raise InputError(
            f"--by {by} makes {len(members):,} groups, and the limit is {_MOST_GROUPS}. "
            "Choose a coarser column, or select texts with --where."
        )
    return {str(value): np.array(members[value]) for value in sorted(members)}  # type: ignore[type-var]


def compare(
    found: Occurrences,
    texts: PartCounts,
    groups: Mapping[str, Integers],
    hypothesis: Mapping[int, Sequence[float]] | None,
    settings: WordMapSettings,
) -> MapComparison:
    """Map each group, and fit the models. `hypothesis` places entries, by their positions."""
    names = found.matcher.entries
    notes: list[str] = []
    if ungrouped := len(found.corpus) - sum(map(len, groups.values())):
        notes.append(
            f"The comparison leaves out {counted(ungrouped, 'text')} with no {settings.by}."
        )
    joints = {group: texts.total(own) for group, own in groups.items()}
    entries = np.flatnonzero(np.any([joint.linked() for joint in joints.values()], axis=0))
    if hypothesis is not None:
        if unplaced := [names[entry] for entry in entries if entry not in hypothesis]:
            notes.append(f"Not in the hypothesis, so not compared: {some(unplaced, 8)}.")
        entries = np.intersect1d(entries, list(hypothesis))
    joints, entries = _apply_missing_rule(joints, entries, names, settings, notes)
    if len(joints) < (2 if hypothesis is None else 1):
        raise InputError(
            f"Too few groups are left to compare by {settings.by}. {' '.join(notes)} "
            "Try a longer --unit, commoner words or another --missing."
        )
    maps, stresses = _map_groups(joints, settings, notes)
    target = (
        None if hypothesis is None else np.array([hypothesis[entry] for entry in entries.tolist()])
    )
    if target is not None and not np.ptp(target, axis=0).any():
        raise InputError("--hypothesis puts every compared entry in one place. Move them apart.")
    fitted = pindis(maps, target, fixed_axes=settings.fixed_axes)

    members = [groups[group] for group in joints]
    parts = resampling.Parts(found, texts, members)
    chance = agreement = noise = regions = differences = None
    if settings.simulations:
        chance = chance_fits(
            fitted, settings.simulations, settings.null == "shuffle", settings.seed
        )
        agreement, dealt = company.between_groups(found, members, entries, target, settings)
        if len(members) > 1:
            differences = resampling.permutation_test(parts, entries, dealt, settings)
    if runs := settings.group_resamples:
        turned = np.where(fitted.present[..., None], fitted.maps, np.nan)
        drawn = resampling.resample(parts, entries, turned, runs, settings)
        regions = drawn.regions()
        reliable = _regions_are_reliable({group: groups[group] for group in joints}, regions, notes)
        if reliable and (differences or fitted.is_hypothesis):
            noise = noise_fits(fitted, drawn.displacements)
    return MapComparison(
        tuple(joints),
        tuple(names[entry] for entry in entries),
        tuple(map(len, members)),
        tuple(joints.values()),
        stresses,
        fitted,
        chance,
        agreement,
        noise,
        regions,
        differences,
        tuple(notes),
    )


def _map_groups(
    joints: Mapping[str, JointFrequencies], settings: WordMapSettings, notes: list[str]
) -> tuple[Array, Array]:
    """Each group's map, with NaN for the entries that it lacks, and its stress."""
    maps, stresses, degenerate = [], [], []
    for group, joint in joints.items():
        present = np.flatnonzero(joint.linked())
        table = dissimilarities(joint.take(present), settings)
        if not has_order(table):
            raise InputError(
                f"In {group}, all entries are equally similar, so there is nothing to map. "
                "Try a shorter --unit, or leave the group out with --where."
            )
        scaled, collapsed = scale_map(table, settings.dimensions, settings)
        maps.append(np.full((len(joint.own), settings.dimensions), np.nan))
        maps[-1][present] = scaled.points
        stresses.append(scaled.stress)
        degenerate += [group] * collapsed
    if degenerate:
        notes.append(f"Degenerate, so fitted to the ranks directly: the map of {some(degenerate)}.")
    return np.array(maps), np.array(stresses)


def _regions_are_reliable(groups: Mapping[str, Integers], regions: Array, notes: list[str]) -> bool:
    """Whether the resamples can stand for the noise. If they understate it, false alarms follow."""
    if few := [group for group, texts in groups.items() if not resampling.has_enough_texts(texts)]:
        notes.append(
            f"{some(few)}: too few texts to resample, so passages were. Regions and p values "
            "then speak of these very texts, not of others like them."
        )
    if unstable := [
        g for g, own in zip(groups, regions, strict=True) if resampling.is_unstable(own)
    ]:
        notes.append(
            f"{some(unstable)}: too little text for a stable map. Try fewer and commoner words, "
            "a longer --unit or larger groups."
        )
    if regions.shape[1] < _FEW_ENTRIES:
        notes.append(
            f"With only {regions.shape[1]} entries compared, quite different maps fit equally "
            "well: the regions are too small, and the fits are not tested against noise."
        )
        return False
    if 2 * len(unstable) > len(groups):
        notes.append("Most maps are unstable, so the fits are not tested against noise.")
        return False
    return True


def _apply_missing_rule(
    joints: dict[str, JointFrequencies],
    entries: Integers,
    names: Sequence[str],
    settings: WordMapSettings,
    notes: list[str],
) -> tuple[dict[str, JointFrequencies], Integers]:
    """Apply the rule for entries that a group lacks, or has only apart from all others."""
    fewest = settings.dimensions + 2

    def lacking(group: str, among: Integers) -> Integers:
        return among[~joints[group].take(among).linked()]

    if tiny := [group for group in joints if len(entries) - len(lacking(group, entries)) < fewest]:
        notes.append(f"Left out {some(tiny)}: fewer than {fewest} entries occur with another.")
    groups = [group for group in joints if group not in tiny]
    gaps = {group: lacking(group, entries) for group in groups}
    incomplete = sorted((g for g in groups if len(gaps[g])), key=lambda group: -len(gaps[group]))
    listed = "; ".join(
        f"{group} lacks {some((names[entry] for entry in gaps[group]), 4)}"
        for group in incomplete[:4]
    ) + (f"; {len(incomplete) - 4} more groups lack some" if len(incomplete) > 4 else "")
    if incomplete and settings.missing == "drop-group":
        notes.append(f"Dropped {counted(len(incomplete), 'group')}: {listed}.")
        groups = [group for group in groups if group not in incomplete]
    elif incomplete and settings.missing == "implicit":
        notes.append(f"Taken as implicit, at the origin, which lowers the fit: {listed}.")
    elif incomplete:
        before = len(entries)
        # Without its only partner, an entry is lost in turn.
        while len(lost := np.concatenate([lacking(group, entries) for group in groups])):
            entries = np.setdiff1d(entries, lost)
        if len(entries) < fewest:
            raise InputError(
                f"The groups have {counted(len(entries), 'entry', 'entries')} in common, and a map "
                f"needs {fewest}: {listed}. Try fewer and larger groups, a longer --unit, or "
                "--missing implicit."
            )
        notes.append(
            f"Excluded {before - len(entries)} of {before} entries from the comparison: {listed}. "
            "See --missing."
        )
    return {group: joints[group].take(entries) for group in groups}, entries
