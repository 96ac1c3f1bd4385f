"""Counts the units that a vocabulary's entries share."""

import numpy as np
from numba import uintp
from numpy.typing import NDArray

from stylonet._core.jit import kernel

Integers = NDArray[np.int64]


@kernel()
def count_shared(
    entries: NDArray[np.int32],
    firsts: Integers,
    stops: Integers,
    parts: Integers,
    n_entries: int,
    cells: NDArray[np.int32],
    counts: Integers,
    ends: Integers,
) -> int:
    """Count, in each part, the units that hold each entry and each two entries.

    Hit h lies in units ``firsts[h]:stops[h]``; neither ever falls. Part p has the hits
    ``parts[p]:parts[p + 1]``, and its counts end at ``ends[p + 1]``. Entries a <= b have the cell
    ``a * n_entries + b``. Returns the number of counts; with empty `cells`, that is all it does.
    """
    until = np.zeros(n_entries, np.int64)  # each entry is in every unit from here back to its hit
    active = np.empty(n_entries, np.int64)
    slots = np.full(n_entries * n_entries, -1, np.int64)
    n_active = n_counts = 0
    for part in range(len(parts) - 1):
        begun = n_counts
        for hit in range(parts[part], parts[part + 1]):
            entry, kept = entries[hit], 0
            for at in range(n_active):
                if until[active[at]] > firsts[hit] and active[at] != entry:
                    active[kept] = active[at]
                    kept += 1
            active[kept], n_active = entry, kept + 1
            fresh = max(firsts[hit], until[entry])
            until[entry] = stops[hit]
            for at in range(n_active if fresh < stops[hit] else 0):
                other = active[at]
                if until[other] <= fresh:
                    continue
                cell = min(entry, other) * n_entries + max(entry, other)
                if slots[cell] < begun:
                    slots[cell] = n_counts
                    n_counts += 1
                if len(cells):
                    cells[slots[cell]] = cell
                    counts[slots[cell]] += until[other] - fresh
        ends[part + 1] = n_counts
    return n_counts


@kernel()
def add_parts(
    cells: NDArray[np.int32],
    counts: Integers,
    ends: Integers,
    chosen: Integers,
    totals: Integers,
) -> None:
    """Add the counts of the `chosen` parts, which may repeat, to `totals`."""
    for part in chosen:
        for at in range(ends[part], ends[part + 1]):
            totals[uintp(cells[uintp(at)])] += counts[uintp(at)]


@kernel()
def swap_entries(
    entries: Integers, units: Integers, pools: Integers, draws: NDArray[np.float64]
) -> None:
    """For each two `draws`, swap two hits' entries, unless a unit would then hold one twice.

    `units` and `pools` have, for each hit, the range of the hits of its unit and of its pool.
    """
    for at in range(len(draws)):
        a = int(draws[at, 0] * len(entries))
        b = pools[a, 0] + int(draws[at, 1] * (pools[a, 1] - pools[a, 0]))
        first, second, taken = entries[a], entries[b], False
        for hit in range(units[a, 0], units[a, 1]):
            taken |= entries[uintp(hit)] == second
        for hit in range(units[b, 0], units[b, 1]):
            taken |= entries[uintp(hit)] == first
        if not taken:
            entries[a], entries[b] = second, first


@kernel()
def count_pairs(entries: Integers, units: Integers, table: NDArray[np.float64]) -> None:
    """Add each two hits of a unit to `table`, above its diagonal."""
    for hit in range(len(entries)):
        for other in range(units[hit, 0], hit):
            a, b = entries[hit], entries[other]
            table[min(a, b), max(a, b)] += 1
