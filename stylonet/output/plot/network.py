"""The figure of a network, of texts or of words."""

from dataclasses import replace
from typing import Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from stylonet.numerics.graph import Graph, LabelledGraph
from stylonet.output.plot.edges import LINK_COLOR, draw_edges, link_look
from stylonet.output.plot.labels import Floats
from stylonet.output.plot.legend import draw_points, line_colors
from stylonet.output.plot.scatter import drawing_size, frame, name_points
from stylonet.output.plot.style import styled
from stylonet.output.plot.texts import (
    colors_and_groups,
    new_page,
    note_unnamed,
    picture_settings,
    require,
)
from stylonet.output.settings import PictureSettings

# Round limits, past which the links would hide the nodes.
_MOST_EDGES = 150_000
_MOST_INK = 1200  # the length of all the edges, in widths of the drawing


@styled
def plot_network(
    network: LabelledGraph,
    *,
    ax: Axes | None = None,
    caption: str | None = None,
    color_by: str | None = None,
    labels: Literal["auto", "texts", "groups", "none"] | None = None,
) -> Axes:
    """Draw a network of texts or of words.

    A link's width shows its weight, and a node's area the weight of all its links.

    Parameters
    ----------
    network
        From `consensus_network`, or the ``network`` of a word map or of associations.
    ax
        The matplotlib axes to draw in; by default, those of a new figure.
    caption
        Replaces the caption that says how the network was made.
    color_by
        The column that colours the nodes; by default, the one that the network was made with.
    labels
        What the figure names: the ``"texts"``, their ``"groups"``, ``"none"``, or with ``"auto"``
        the texts if they fit. By default, as the network was made.

    Returns
    -------
    matplotlib.axes.Axes
        Jupyter shows it, and ``ax.figure.savefig(path)`` saves it.

    Examples
    --------
    >>> ax = sn.plot_network(sn.consensus_network(sn.demo_corpus()), color_by="year")
    >>> print(ax.get_title("left"))
    Consensus network of 249 texts: ...
    """
    require(network, LabelledGraph, "consensus_network")
    settings = picture_settings(PictureSettings, network, labels=labels, color_by=color_by)
    n_nodes, points = len(network.names), network.positions
    graph = _heaviest(network.graph, points)
    color_by = color_by and settings.color_by  # the network may have renamed its own
    coloring, groups = colors_and_groups(network.node_columns, color_by or network.color_by)
    caption = _caption(network, graph) if caption is None else caption
    ax = new_page(
        ax,
        drawing_size(points, network.names, settings.labels),
        caption,
        coloring,
        _weight_entries(graph),
    )
    ax.set_axis_off()
    scale = frame(ax, points, (40, 16))
    largest = np.interp(np.log10(n_nodes), [1, 2, 2.5, 3.3, 4, 5], [7.5, 5.4, 4.4, 2.7, 1.9, 0.9])
    sizes = network.node_sizes()
    radii = largest * np.interp(sizes, [10, 30], [0.55, 1])
    draw_edges(ax, graph, points, line_colors(coloring), radii, scale)
    draw_points(ax, points, coloring, radii)
    order = np.argsort(-sizes, kind="stable")  # if names must be left out, the least linked go
    names, ranked_groups = ([each[at] for at in order.tolist()] for each in (network.names, groups))
    heavy = _along_heavy_links(graph, points)
    unnamed = name_points(
        ax, points[order], names, radii[order], settings.labels, ranked_groups, heavy
    )
    note_unnamed(ax, unnamed)
    return ax


def _along_heavy_links(graph: Graph, points: Floats) -> Floats:
    heavy = graph.weights >= graph.weights.max(initial=0) / 3
    shares = np.linspace(0.15, 0.85, 8)[:, None, None]
    along = shares * points[graph.sources[heavy]] + (1 - shares) * points[graph.targets[heavy]]
    return along.reshape(-1, 2)


def _heaviest(graph: Graph, points: Floats) -> Graph:
    """As many of the heaviest edges as leave the nodes visible."""
    lengths = np.linalg.norm(points[graph.sources] - points[graph.targets], axis=1)
    inks = np.maximum(lengths / (np.ptp(points, axis=0).max() or 1), _MOST_INK / _MOST_EDGES)
    if inks.sum() <= _MOST_INK:
        return graph
    # Among equal weights, chosen evenly rather than by name.
    order = np.random.default_rng(0).permutation(len(inks))
    order = order[np.argsort(-graph.weights[order], kind="stable")]
    kept = np.sort(order[np.cumsum(inks[order]) <= _MOST_INK])
    return replace(
        graph, sources=graph.sources[kept], targets=graph.targets[kept], weights=graph.weights[kept]
    )


def _caption(network: LabelledGraph, drawn: Graph) -> str:
    sentences = network._caption()
    if drawn is not network.graph:
        sentences.append(
            f"The heaviest {len(drawn.weights):,} of {len(network.graph.weights):,} links "
            "are drawn."
        )
    return " ".join([*sentences, "Larger nodes have more link weight."])


def _weight_entries(graph: Graph) -> list[tuple[Artist | None, str]]:
    if not len(graph.weights):
        return []
    low, high = graph.weights.min(), graph.weights.max()
    middle = graph.weights[np.argmin(np.abs(graph.weights - high / 2))]
    entries: dict[str, Artist] = {}
    for weight in (low, middle, high):
        width, opacity = map(float, link_look(weight / (high or 1), graph))
        line = Line2D([], [], color=LINK_COLOR, lw=width, alpha=opacity, solid_capstyle="butt")
        entries[f"{weight:,.0f}" if weight >= 100 else f"{weight:.3g}"] = line
    return [(None, "link weight"), *((line, label) for label, line in entries.items())]
