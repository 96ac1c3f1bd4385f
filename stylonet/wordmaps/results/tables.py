"""The tables of a word map and of a comparison, as named columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from stylonet._core.resampling import p_values
from stylonet.numerics.ordination.pindis import MODELS, gain_p_values, gains
from stylonet.wordmaps.comparison import MapComparison
from stylonet.wordmaps.joint import Array, JointFrequencies
from stylonet.wordmaps.layout import WordLayout
from stylonet.wordmaps.occurrences import Occurrences
from stylonet.wordmaps.passages import Passage

Columns = dict[str, Any]

_MEAN = "(mean)"  # the row of fit.csv for all groups together


def _on_axes(values: Array, prefix: str = "") -> Columns:
    """The last axis of `values` as the columns x, y and z."""
    return {f"{prefix}{'xyz'[at]}": values[..., at].ravel() for at in range(values.shape[-1])}


def _region_columns(regions: Array) -> Columns:
    """The longest radius of each (..., m, m) region, and the entries of its matrix."""
    known = ~np.isnan(regions[..., 0, 0])
    longest = np.sqrt(np.linalg.eigvalsh(np.nan_to_num(regions))[..., -1])
    return {"radius": np.where(known, longest, np.nan).ravel()} | {
        f"region_{'xyz'[a]}{'xyz'[b]}": regions[..., a, b].ravel()
        for a, b in zip(*np.triu_indices(regions.shape[-1]), strict=True)
    }


def joint_table(names: Sequence[str], joint: JointFrequencies, coefficient: str) -> Columns:
    """A row for each two entries, in the order of the vocabulary."""
    pairs = np.triu_indices(len(names), 1)
    return {
        "a": [names[entry] for entry in pairs[0].tolist()],
        "b": [names[entry] for entry in pairs[1].tolist()],
        "joint": joint.counts[pairs],
        "similarity": joint.similarity(coefficient)[pairs],
        "units_a": joint.own[pairs[0]],
        "units_b": joint.own[pairs[1]],
        "chance_joint": joint.expected()[pairs],
        "chance_similarity": joint.similarity(coefficient, by_chance=True)[pairs],
    }


def entry_table(found: Occurrences, joint: JointFrequencies) -> Columns:
    """How often each entry occurs, and in how many units."""
    names = found.matcher.entries
    counts = np.bincount(found.entries, minlength=len(names))
    return {"name": names, "count": counts, "units": joint.own}


def map_table(layout: WordLayout, joint: JointFrequencies, dimensions: int) -> Columns:
    """Each entry's place and cluster. A dimension that the map lacks is 0."""
    points = layout.scaling.points
    return {
        "name": layout.names,
        **_on_axes(np.pad(points, ((0, 0), (0, dimensions - points.shape[1])))),
        "cluster": layout.clusters,
        "units": joint.own[layout.entries],
        **({} if layout.regions is None else _region_columns(layout.regions)),
    }


def forms_table(found: Occurrences) -> Columns:
    """What each term matched, the commonest first."""
    terms = [found.matcher.terms[term] for term in found.form_terms]
    rows = sorted(
        range(len(terms)), key=lambda at: (terms[at].entry, -found.form_counts[at], found.forms[at])
    )
    return {
        "entry": [found.matcher.entries[terms[at].entry] for at in rows],
        "form": [found.forms[at] for at in rows],
        "count": found.form_counts[rows],
        "term": [terms[at].written for at in rows],
    }


def passage_table(passages: Sequence[Passage]) -> Columns:
    """A row for each passage."""
    fields = ("a", "b", "name", "position", "units", "text")
    return {field: [getattr(passage, field) for passage in passages] for field in fields}


def fit_table(compared: MapComparison) -> Columns:
    """Each model's fit to each group and on average, against chance and against noise."""

    def with_mean(fits: Array) -> Array:
        return np.concatenate([fits, fits.mean(-2, keepdims=True)], -2)

    fits = with_mean(compared.pindis.fits)
    values = {"fit": fits}
    # A map also shows frequency, so each p value is the larger of the map's and the company's.
    if compared.chance is not None and compared.agreement_p is not None:
        chance = with_mean(compared.chance)
        values |= {
            "chance": chance.mean(0),
            "chance_95": np.quantile(chance, 0.95, axis=0),
            "p": np.maximum(p_values(fits, chance), compared.agreement_p[:, None]),
        }
    values["gain"] = gains(fits)
    if compared.noise is not None:
        noise, differs = with_mean(compared.noise), np.zeros((1, 1))
        if compared.differences and not compared.pindis.is_hypothesis:
            each = compared.differences.group_p
            differs = np.append(each, each.min())[:, None]
        values |= {
            "gain_noise": gains(noise).mean(0),
            "gain_p": np.maximum(gain_p_values(fits, noise), differs),
            "noise": noise.mean(0),
            "noise_p": np.maximum(p_values(-fits, -noise), differs),
        }
    groups, models = np.nonzero(~np.isnan(fits))
    return {
        "group": [(*compared.groups, _MEAN)[group] for group in groups],
        "model": [MODELS[model] for model in models],
    } | {name: column[groups, models] for name, column in values.items()}


def subject_table(compared: MapComparison) -> Columns:
    """A row for each group: its place in the subject space, and the parameters of P1, P2 and P4."""
    fitted, m = compared.pindis, compared.pindis.maps.shape[2]
    columns = {
        "group": compared.groups,
        **_on_axes(fitted.subject_space),
        **_on_axes(fitted.weights, "weight_"),
        "texts": compared.n_texts,
        "units": [joint.n_units for joint in compared.joints],
        "missing": (~fitted.present).sum(1),
        "stress": compared.stresses,
        "fit_present": fitted.present_fits(),
        "rho": fitted.rank_correlations(),
    }
    if compared.differences:
        columns["differs_p"] = compared.differences.group_p
    for axis in range(m):
        columns[f"own{axis + 1}_weight"] = fitted.own_weights[:, axis]
        columns |= _on_axes(fitted.own_axes[..., axis], f"own{axis + 1}_")
    return columns | _on_axes(fitted.origins, "origin_")


def vector_table(compared: MapComparison) -> Columns:
    """A row for each entry in each group: P3 and P4, its place, and whether it stands out."""
    fitted, n_groups = compared.pindis, len(compared.groups)
    columns = {
        "group": [group for group in compared.groups for _ in compared.entries],
        "word": compared.entries * n_groups,
        "weight": fitted.vector_weights.ravel(),
        "cosine": fitted.cosines.ravel(),
        "shift": fitted.shifts().ravel(),
    }
    if differences := compared.differences:
        partners = (*compared.entries, None)
        columns |= {
            "change": differences.changes.ravel(),
            "differs_p": differences.entry_p.ravel(),
            "closer_to": [partners[entry] for entry in differences.closer.ravel()],
            "further_from": [partners[entry] for entry in differences.further.ravel()],
        }
    columns |= {
        "units": np.concatenate([joint.own for joint in compared.joints]),
        "implicit": ~fitted.present.ravel(),
        "central": np.tile(fitted.central(), n_groups),
        "p4_weight": fitted.origin_weights.ravel(),
        "p4_cosine": fitted.origin_cosines.ravel(),
        **_on_axes(fitted.maps),
    }
    return columns if compared.regions is None else columns | _region_columns(compared.regions)


def reference_table(compared: MapComparison) -> Columns:
    """Each entry's place in the reference."""
    return {"name": compared.entries, **_on_axes(compared.pindis.reference)}


def group_joint_table(compared: MapComparison, coefficient: str) -> Columns:
    """`joint_table` for each group in turn."""
    tables = [joint_table(compared.entries, joint, coefficient) for joint in compared.joints]
    groups = [group for group in compared.groups for _ in tables[0]["a"]]
    return {"group": groups} | {
        key: np.concatenate(
            [np.asarray(table[key], object if key in "ab" else None) for table in tables]
        )
        for key in tables[0]
    }
