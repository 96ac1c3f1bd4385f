"""What a scale follows among the metadata, and whether two sets of texts lie apart on it."""

from collections.abc import Mapping, Sequence
from datetime import date
from math import lgamma
from typing import Any, NamedTuple

import numpy as np

from stylonet._core.resampling import benjamini_hochberg, generator, least_p, p_values
from stylonet._core.settings import ALPHA
from stylonet.corpus import Columns, Value
from stylonet.corpus.tables.cells import ISO_DATE
from stylonet.corpus.units import Units, owners_of, units_in_groups
from stylonet.scaling.model import Floats, Indices

SHUFFLES = 1999

_MOST_SHUFFLED = 100  # units; past this, the shuffles of ranks follow a chi-square closely


class Relation(NamedTuple):
    """How closely the positions follow one column."""

    explained: float  # the share of their variance, less what as many random groups would explain
    r: float  # NaN unless the column holds numbers or dates
    p: float  # NaN if the units are too few for any result to beat chance
    units: int
    unit: str


def rows_of(metadata: Mapping[str, Sequence[Value]], rows: Indices) -> Columns:
    listed = rows.tolist()
    return {name: tuple(cells[row] for row in listed) for name, cells in metadata.items()}


def numbered(cells: Sequence[Any]) -> tuple[list[Any], Indices]:
    """The distinct values, as they first come, and each cell's number."""
    numbers = {value: at for at, value in enumerate(dict.fromkeys(cells))}
    return list(numbers), np.array([numbers[cell] for cell in cells], np.intp)


def as_numbers(cells: Sequence[Value]) -> Floats | None:
    """Numbers as they are and dates in years, or None if the cells are labels."""
    if all(type(cell) in (int, float) for cell in cells):
        numbers = np.array(cells, float)
        return numbers if np.isfinite(numbers).all() else None
    if not all(ISO_DATE.fullmatch(str(cell)) for cell in cells):
        return None
    try:
        return np.array([1 + date.fromisoformat(str(c)).toordinal() / 365.2425 for c in cells])
    except ValueError:
        return None


def means_of(sets: Indices, values: Floats) -> Floats:
    return np.bincount(sets, values) / np.bincount(sets)


def covariate_table(
    positions: Floats, columns: Mapping[str, Sequence[Value]], owners: Columns, kind: str, seed: int
) -> dict[str, list[Any]]:
    """Each column's `Relation`, the closest first. `owners` names the speakers and works.

    If the closest holds numbers, the others must also hold once its trend is taken out. Else a
    scale of time would seem to follow every party that was founded late.
    """
    found = _relations(positions, columns, owners, kind, seed)
    names = sorted(found, key=lambda name: -found[name].explained)
    adjusted = benjamini_hochberg([found[name].p for name in names])
    if names and adjusted[0] < ALPHA and not np.isnan(found[names[0]].r):
        rows = np.flatnonzero([cell is not None for cell in columns[names[0]]])
        others = rows_of(
            {n: columns[n] for n, p in zip(names, adjusted, strict=True) if p < ALPHA}, rows
        )
        numbers, rest = as_numbers(others[names[0]]), positions[rows]
        assert numbers is not None
        numbers -= numbers.mean()
        rest = rest - numbers * (numbers @ rest) / (numbers @ numbers)
        beyond = _relations(rest, others, rows_of(owners, rows), kind, seed)
        for at, name in enumerate(names):
            if at and name in beyond:
                adjusted[at] = float(np.fmax(adjusted[at], beyond[name].p))
    table = {key: [getattr(found[name], key) for name in names] for key in Relation._fields}
    return {"column": names, **table, "p_adjusted": adjusted}


def _relations(
    positions: Floats, columns: Mapping[str, Sequence[Value]], owners: Columns, kind: str, seed: int
) -> dict[str, Relation]:
    found = {}
    for name, cells in columns.items():
        rows = np.flatnonzero([cell is not None for cell in cells])
        given = [cells[row] for row in rows.tolist()]
        if len(set(given)) < 2 or len(rows) < 3 or not np.ptp(positions[rows]):
            continue
        if (numbers := as_numbers(given)) is not None:
            found[name] = _to_numbers(positions[rows], numbers, rows_of(owners, rows), kind, seed)
        elif len(set(given)) < len(given):
            found[name] = to_groups(positions[rows], given, rows_of(owners, rows), kind, seed)
    return found


def to_groups(
    positions: Floats, cells: Sequence[Any], owners: Columns, kind: str, seed: int
) -> Relation:
    """Kruskal and Wallis's test, over whole speakers or works where the groups are made of them."""
    labels, groups = numbered(cells)
    units = units_in_groups(owners, groups, labels) or Units(np.arange(len(groups)), kind)
    of_unit = groups[np.unique(units.codes, return_index=True)[1]]
    sizes, p = np.bincount(of_unit), np.nan
    if (least := least_p(sizes)) < ALPHA:
        p = max(least, _rank_test(means_of(units.codes, positions), of_unit, seed, trend=False))
    misfit = np.var(positions - means_of(groups, positions)[groups]) / (positions.var() or 1)
    explained = 1 - misfit * (len(groups) - 1) / max(len(groups) - len(labels), 1)
    return Relation(max(0.0, float(explained)), np.nan, p, len(of_unit), units.kind)


def _to_numbers(
    positions: Floats, numbers: Floats, owners: Columns, kind: str, seed: int
) -> Relation:
    """Spearman's test, over whole speakers or works where each keeps to a range of the numbers."""
    ranks = _ranks(numbers)
    quartiles = ((ranks - ranks.min()) / np.ptp(ranks) * 4).astype(int).clip(max=3)
    codes, unit = min(
        owners_of(owners, quartiles, ()),
        key=lambda units: len(np.unique(units.codes)),
        default=(np.arange(len(numbers)), kind),
    )
    units = np.unique(codes, return_inverse=True)[1]
    values = means_of(units, numbers).round(9)
    ties, p = np.unique(values, return_counts=True)[1], np.nan
    # Of all the orders of the units, this share is as close as can be, upwards or downwards.
    least = np.exp(_log_factorials(ties) - _log_factorials(ties.sum(keepdims=True)))
    if (least := least * (1 + np.array_equal(ties, ties[::-1]))) < ALPHA - 1e-9:
        p = max(float(least), _rank_test(means_of(units, positions), values, seed, trend=True))
    r = float(np.corrcoef(positions, numbers)[0, 1])
    explained = 1 - (1 - r * r) * (len(numbers) - 1) / (len(numbers) - 2)
    return Relation(max(0.0, explained), r, p, len(values), unit)


def _log_factorials(numbers: Indices) -> float:
    return sum(map(lgamma, (numbers + 1).tolist()))


def _ranks(values: Floats) -> Floats:
    """With mean 0 and length 1. Ties share their mean rank."""
    ordered = np.sort(values)
    ranks = np.searchsorted(ordered, values) + np.searchsorted(ordered, values, "right")
    centred = ranks - ranks.mean()
    return centred / (np.sqrt(centred @ centred) or 1)


def _rank_test(positions: Floats, column: Any, seed: int, *, trend: bool) -> float:
    """The p-value of the share of the positions' ranks that groups, or a trend, explain."""
    from scipy.sparse import csr_array
    from scipy.special import chdtrc

    order = np.argsort(positions, kind="stable")  # so that the order of the texts plays no part
    ranks, column, n = _ranks(positions[order]), column[order], len(order)
    if trend:
        axes = _ranks(column)[None]
    else:
        axes = csr_array((np.bincount(column)[column] ** -0.5, (column, np.arange(n))))
    observed = np.square(axes @ ranks).sum()
    if n > _MOST_SHUFFLED:
        return float(chdtrc(1 if trend else axes.shape[0] - 1, (n - 1) * observed))
    shuffles = generator(seed, 0).permuted(np.tile(ranks, (SHUFFLES, 1)), axis=1)
    return float(p_values(observed, np.square(axes @ shuffles.T).sum(axis=0)))
