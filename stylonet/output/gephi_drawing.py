"""Positions and radii at which Gephi's Preview, left at its defaults, draws a legible network."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.numerics.graph import LabelledGraph

Floats = NDArray[np.float64]

DEFAULT_RADIUS = 10.0  # of a node for which the file gives no size
_FONT = 2.4  # a label is centred on its node, and this many radii high
_LETTER = 0.62  # the width of a letter, with some air, as a share of that height
_LABELLED_SHARE = 0.1  # of the page, which leaves the groups apart
_WIDEST = 800  # radii of the smallest node, which is otherwise lost in a picture of the whole
_COLUMN = 10.0  # the step in which labels' widths are compared


class Drawing(NamedTuple):
    """A network in Gephi's units."""

    positions: Floats
    radii: Floats  # at least one is DEFAULT_RADIUS
    opacity: float  # Gephi fills nodes solidly whatever their opacity, and hands it to their links


def gephi_drawing(network: LabelledGraph) -> Drawing:
    """The figure's layout and proportions, with room made for the labels if they can fit."""
    # A link is as wide as its weight. Heavy ones would hide the nodes, and light ones vanish.
    heavy = network.graph.weights.max(initial=0) > DEFAULT_RADIUS
    radii = np.interp(network.node_sizes(), [10, 30], [0.55, 1])
    radii = np.round(DEFAULT_RADIUS * radii / (radii.min() if heavy else radii.max()), 1)
    heights = _FONT * radii
    widths = np.maximum(_LETTER * np.array(list(map(len, network.names))), 1) * heights
    side = np.sqrt(widths @ heights / _LABELLED_SHARE)
    points, widest = network.positions, _WIDEST * radii.min()
    x, y = (points * min(side, widest) / (np.ptp(points, axis=0).max() or 1)).T
    if side <= widest:
        # Both stackings keep the same order and gaps, so their mean does, and drifts neither way.
        order = np.argsort(y, kind="stable")
        up = _stacked(x, y, widths, heights, order)
        y = (up - _stacked(x, -y, widths, heights, order[::-1])) / 2
    return Drawing(np.round(np.column_stack([x, y]), 2), radii, 0.3 if heavy else 1.0)


def _stacked(
    x: Floats, y: Floats, widths: Floats, heights: Floats, order: NDArray[np.intp]
) -> Floats:
    """`y`, with each box in `order` raised until it clears those before it."""
    edges = np.array([x - widths / 2, x + widths / 2])
    lefts, rights = ((edges - edges.min()) // _COLUMN).astype(int)
    skyline, raised = np.full(rights.max() + 1, -np.inf), y.copy()
    for node in order.tolist():
        below = skyline[lefts[node] : rights[node] + 1]
        raised[node] = max(y[node], below.max() + heights[node] / 2)
        below[:] = raised[node] + heights[node] / 2
    return raised
