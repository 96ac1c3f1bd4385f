"""The links of a network figure. Lengths on the page are in points."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.path import Path
from numpy.typing import NDArray

from stylonet.numerics.graph import Graph
from stylonet.output.plot.labels import Floats

LINK_COLOR = "#707070"

_MOST_VECTOR_EDGES = 40_000
_EDGES_IN_A_PATH = 2000
_BEND = 0.12  # parts the two directions of a pair


def link_look(shares: Floats | float, graph: Graph) -> tuple[Any, Any]:
    """The width and opacity of links with these shares of the heaviest weight."""
    size = np.log10(graph.n_nodes)
    heaviest = np.interp(size, [1, 2, 3.3, 5], [5.0, 3.6, 1.3, 0.4]) * (1 - 0.4 * graph.directed)
    faintest = np.interp(size, [1, 2, 3.3, 5], [0.5, 0.4, 0.25, 0.15])
    return heaviest * np.interp(shares, [0, 1], [0.1, 1]), np.interp(
        shares, [0, 1], [faintest, 0.8]
    )


def draw_edges(
    ax: Axes, graph: Graph, points: Floats, colors: list[str], radii: Floats, scale: float
) -> None:
    """Draw the edges, in their nodes' colour if those agree. `scale` is points per data unit."""
    if not len(graph.weights):
        return
    palette, node_colors = np.unique([LINK_COLOR, *colors], return_inverse=True)
    grey, at_source, at_target = node_colors[0], *node_colors[1:][[graph.sources, graph.targets],]
    n_steps = 30 if graph.n_nodes <= 600 else 8  # of width and opacity
    steps = np.rint(graph.weights / (graph.weights.max() or 1) * n_steps).astype(int)
    looks = steps * len(palette) + np.where(at_source == at_target, at_source, grey)
    starts, ends = points[graph.sources], points[graph.targets]
    rgba = to_rgba_array(list(palette))

    def add(shapes: Floats, codes: list[np.uint8], filled: bool) -> None:
        # Edges that look alike share a path: a path for each is ten times as slow to write.
        batches = _batches(looks)
        step, color = np.divmod(looks[[batch[0] for batch in batches]], len(palette))
        widths, opacities = link_look(step / n_steps, graph)
        inks = np.column_stack([rgba[color, :3], opacities])
        paths = PathCollection(
            [Path(shapes[batch].reshape(-1, 2), np.tile(codes, len(batch))) for batch in batches],
            facecolors=inks if filled else "none",
            edgecolors="none" if filled else inks,
            linewidths=widths,
            capstyle="butt",
            snap=False,
            zorder=1,
            rasterized=len(looks) > _MOST_VECTOR_EDGES,
        )
        ax.add_collection(paths, autolim=False)

    if not graph.directed:
        add(np.stack([starts, ends], axis=1), [Path.MOVETO, Path.LINETO], False)
        return
    widths = link_look(steps / n_steps, graph)[0]
    heads = 1.8 * widths + 0.7 * radii.mean()
    curves, arrows = _arrows(starts, ends, radii[graph.targets] / scale, heads / scale)
    add(curves, [Path.MOVETO, Path.CURVE3, Path.CURVE3], False)
    add(arrows, [Path.MOVETO, Path.LINETO, Path.LINETO, Path.CLOSEPOLY], True)


def _batches(looks: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """The edges in groups of one look, lightest first."""
    order = np.argsort(looks, kind="stable")
    cuts = (np.diff(looks[order]) > 0) | (np.arange(1, len(order)) % _EDGES_IN_A_PATH == 0)
    return np.split(order, np.flatnonzero(cuts) + 1)


def _arrows(starts: Floats, ends: Floats, radii: Floats, heads: Floats) -> tuple[Floats, Floats]:
    """Bent shafts, and triangles whose tips touch the targets' markers."""
    quarter_turn = np.array([[0, 1], [-1, 0]])
    bends = (starts + ends) / 2 + _BEND * (ends - starts) @ quarter_turn
    reach = np.maximum(np.linalg.norm(ends - bends, axis=1), 1e-9)
    along = (ends - bends) / reach[:, None]
    heads = np.minimum(heads, np.maximum(reach - radii, heads / 2))[:, None]
    tips = ends - along * radii[:, None]
    bases = tips - along * heads
    wings = along @ quarter_turn * heads * 0.45
    return np.stack([starts, bends, bases], 1), np.stack(
        [tips, bases + wings, bases - wings, tips], 1
    )
