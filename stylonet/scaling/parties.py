"""The mean position of each party, in all and at each time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from stylonet._core.settings import ALPHA
from stylonet.corpus import Columns, Value
from stylonet.corpus.units import Units, units_in_groups
from stylonet.scaling.covariates import means_of, numbered
from stylonet.scaling.estimates import with_intervals
from stylonet.scaling.model import Floats, Indices

NO_PARTY = "(none)"


def party_names(cells: Sequence[Value]) -> list[str]:
    return [NO_PARTY if cell is None else str(cell) for cell in cells]


def party_table(
    positions: Floats, errors: Floats, parties: Sequence[Value], owners: Columns, kind: str
) -> dict[str, Any]:
    """From the lowest mean to the highest. One member says nothing of how a party varies."""
    labels, groups = numbered(party_names(parties))
    units = units_in_groups(owners, groups, labels) or Units(np.arange(len(groups)), kind)
    table = _means(positions, errors, groups, units.codes)
    table["unit"] = np.array([units.kind] * len(labels), object)
    for column in ("se", "lower", "upper"):
        table[column][table["units"] == 1] = np.nan
    order = np.lexsort((labels, table["position"]))
    return {"party": [labels[at] for at in order]} | {k: v[order] for k, v in table.items()}


def trend_table(
    positions: Floats,
    errors: Floats,
    parties: Sequence[Value],
    times: Sequence[Value],
    owners: Columns,
) -> dict[str, Any]:
    """Each party at each time. A lone text, such as a manifesto, keeps its own interval."""
    labels, groups = numbered(party_names(parties))
    cells, cell_of = numbered(list(zip(party_names(parties), times, strict=True)))
    units = units_in_groups(owners, groups, labels) or Units(np.arange(len(groups)))
    table = _means(positions, errors, cell_of, units.codes)
    order = sorted(
        (at for at, (_, time) in enumerate(cells) if time is not None),
        key=lambda at: (cells[at][0], isinstance(cells[at][1], str), cells[at][1]),
    )
    named = {"party": [cells[at][0] for at in order], "time": [cells[at][1] for at in order]}
    return named | {key: table[key][order] for key in ("position", "lower", "upper")}


def _means(positions: Floats, errors: Floats, sets: Indices, owners: Indices) -> dict[str, Any]:
    """Each set's mean, in which each owner counts once, with Student's interval over them."""
    from scipy.special import stdtrit

    _, firsts, units = np.unique(
        owners * (sets.max() + 1) + sets, return_index=True, return_inverse=True
    )
    values, set_of = means_of(units, positions), sets[firsts]
    n, means = np.bincount(set_of), means_of(set_of, values)
    freedom = np.maximum(n - 1, 1)
    spread = np.bincount(set_of, (values - means[set_of]) ** 2) / freedom
    # A few can agree by luck, so never claim less than the errors of their positions.
    least = means_of(set_of, means_of(units, errors**2) / np.bincount(units))
    table = with_intervals(means, np.sqrt(np.maximum(spread, least) / n))
    margins = stdtrit(freedom, 1 - ALPHA / 2) * table["se"]
    table["lower"] = np.where(n > 1, means - margins, table["lower"])
    table["upper"] = np.where(n > 1, means + margins, table["upper"])
    return table | {"members": np.bincount(sets), "units": n}
