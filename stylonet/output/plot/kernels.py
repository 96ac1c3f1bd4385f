"""Chooses a place for each label, so that none meets another.

A place is a box (left, bottom, right, top) and a leader line (x0, y0, x1, y1), NaN if it has none.
"""

import numpy as np
from numpy.typing import NDArray

from stylonet._core.jit import inner, kernel

Floats = NDArray[np.float64]

# These only move labels, and no record of their tuning is kept. The four costs are in points of
# distance from the marker.
_BARGAINING_ROUNDS = 40
_SETTLING_ROUNDS = 3
_LINE_THROUGH_LABEL = 120.0
_LINE_THROUGH_MARKER = 35.0
_BESIDE_ANOTHER_MARKER = 16.0
_CROSSED_LINES = 10.0


@inner()
def _enters(line: Floats, box: Floats) -> bool:
    """Whether one place's leader passes through another's box."""
    x0, y0, x1, y1 = line[4], line[5], line[6], line[7]
    if x0 != x0 or max(x0, x1) < box[0] or min(x0, x1) > box[2]:
        return False
    if max(y0, y1) < box[1] or min(y0, y1) > box[3]:
        return False
    aside = (x1 - x0) * (box[1] + box[3] - 2 * y0) - (y1 - y0) * (box[0] + box[2] - 2 * x0)
    return abs(aside) < abs(x1 - x0) * (box[3] - box[1]) + abs(y1 - y0) * (box[2] - box[0])


@inner()
def _straddles(a: Floats, b: Floats) -> bool:
    dx, dy = a[6] - a[4], a[7] - a[5]
    return (dx * (b[5] - a[5]) - dy * (b[4] - a[4])) * (dx * (b[7] - a[5]) - dy * (b[6] - a[4])) < 0


@kernel()
def charge_for_markers(places: Floats, marks: Floats, costs: Floats) -> None:
    """Rule out places that hide one of `marks` (x, y, radius), of which label i has the i-th.

    A place also pays for a leader through another's marker, or for seeming to belong to another.
    """
    for label in range(len(places)):
        for place in range(places.shape[1]):
            a = places[label, place]
            left, bottom, right, top = a[0], a[1], a[2], a[3]
            x0, y0, x1, y1 = a[4], a[5], a[6], a[7]
            charge = 0.0
            for mark in range(len(marks) if costs[label, place] < np.inf else 0):
                x, y, radius = marks[mark, 0], marks[mark, 1], marks[mark, 2]
                if (x - marks[label, 0]) ** 2 + (y - marks[label, 1]) ** 2 <= radius**2 / 16:
                    continue  # its own marker, or one on the same spot
                across, up = max(left - x, x - right, 0.0), max(bottom - y, y - top, 0.0)
                gap = np.sqrt(across * across + up * up) - radius
                if gap < -0.5:
                    costs[label, place] = np.inf
                    break
                if x0 != x0:
                    charge += _BESIDE_ANOTHER_MARKER * max(0.0, 1 - gap / 5)
                    continue
                charge += _BESIDE_ANOTHER_MARKER / 2 * max(0.0, 1 - gap / 3)
                dx, dy = x1 - x0, y1 - y0
                along = min(1.0, max(0.0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)))
                if (x0 + along * dx - x) ** 2 + (y0 + along * dy - y) ** 2 < (radius + 2) ** 2:
                    charge += _LINE_THROUGH_MARKER
            costs[label, place] += min(charge, 4 * _LINE_THROUGH_MARKER)


@kernel()
def choose_places(
    places: Floats,
    costs: Floats,
    starts: NDArray[np.intp],
    rivals: NDArray[np.intp],
    contested: Floats,
    chosen: NDArray[np.intp],
) -> None:
    """Fill `chosen` with each label's place, or -1 if it has no room.

    `places` is (n_labels, n_places, 8) and `costs` (n_labels, n_places), cheapest first; the last
    place stands for leaving the label out. Label i can meet only ``rivals[starts[i]:starts[i+1]]``.
    At first labels may overlap, at a rising price, and a place grows dearer in `contested`; so a
    label with other choices yields to one with none. In the last rounds no overlap is allowed.
    """
    n_labels, n_places = costs.shape
    for turn in range(_BARGAINING_ROUNDS + _SETTLING_ROUNDS):
        bargaining = turn < _BARGAINING_ROUNDS
        overlap = 6.0 * 1.12**turn if bargaining else np.inf
        for label in range(n_labels - 1, -1, -1):
            best, least, trouble = -1, costs[label, n_places - 1], 0.0
            for place in range(n_places - 1):
                if costs[label, place] >= least:
                    break
                own = costs[label, place] + (contested[label, place] if bargaining else 0.0)
                a, cost = places[label, place], own
                for at in range(starts[label], starts[label + 1]):
                    if cost >= least:
                        break
                    if chosen[rivals[at]] < 0:
                        continue
                    b = places[rivals[at], chosen[rivals[at]]]
                    if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]:
                        cost += overlap
                    elif _enters(a, b) or _enters(b, a):
                        cost += min(overlap, _LINE_THROUGH_LABEL)
                    elif _straddles(a, b) and _straddles(b, a):
                        cost += _CROSSED_LINES
                if cost < least:
                    best, least, trouble = place, cost, cost - own
            chosen[label] = best
            if trouble > 0:
                contested[label, best] += overlap / 4 if bargaining else 0.0
