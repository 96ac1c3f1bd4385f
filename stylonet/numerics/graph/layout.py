"""ForceAtlas2 positions, with disconnected parts packed side by side."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core import progress
from stylonet._core.workers import thread_count
from stylonet.numerics.graph.links import Graph
from stylonet.numerics.graph.packing import PAGE_SHAPE, Points, pack

# These shape only the drawing, and no record of their tuning is kept.
_BARNES_HUT_NODES = 400  # from here on, far nodes repel in bulk, which is quicker
_LOOSE = 0.03  # the gravity under which groups untangle
_TANGLED_NODES, _TANGLED_SHARE = 2000, 0.15  # of the weight, between communities
_SPACING = 100.0  # the side of the square that a node has to itself, on average


def force_atlas(graph: Graph, communities: NDArray[np.int64], seed: int = 0) -> Points:
    """(n_nodes, 2) positions around the origin. Each community starts out in one place."""
    graph = graph.undirected()
    rng = np.random.default_rng(seed)
    parts = np.array(graph.in_igraph().connected_components().membership)
    node_order, edge_order = (
        np.argsort(parts, kind="stable"),
        np.argsort(parts[graph.sources], kind="stable"),
    )
    members = np.split(node_order, np.cumsum(np.bincount(parts))[:-1])
    edges = np.split(
        edge_order, np.cumsum(np.bincount(parts[graph.sources], minlength=len(members)))[:-1]
    )
    shapes = []
    for nodes, own in zip(members, edges, strict=True):
        ends = (
            np.searchsorted(nodes, graph.sources[own]),
            np.searchsorted(nodes, graph.targets[own]),
        )
        part = Graph(len(nodes), *ends, graph.weights[own], directed=False)
        groups = np.unique(communities[nodes], return_inverse=True)[1]
        shapes.append(_lay_out_part(part, groups, rng))
    positions = np.empty((graph.n_nodes, 2))
    positions[node_order] = np.concatenate(pack(shapes, 0.8 * _SPACING))
    return np.round(positions - (positions.min(axis=0) + positions.max(axis=0)) / 2, 2)


def _lay_out_part(graph: Graph, groups: NDArray[np.int64], rng: np.random.Generator) -> Points:
    n_nodes = graph.n_nodes
    if n_nodes == 1:
        return np.zeros((1, 2))
    steps = int(np.interp(np.log10(n_nodes), [2, 3.3, 5], [300, 160, 100]))
    points = _start(graph, groups, rng)
    between = graph.weights[groups[graph.sources] != groups[graph.targets]].sum()
    if n_nodes >= _TANGLED_NODES and between > _TANGLED_SHARE * graph.weights.sum():
        # Springs would draw such groups over each other; in LinLog mode a long link pulls less.
        # These forces balance at a few times the start's size, however many nodes and links.
        mass = 1 + graph.degrees().mean()
        repulsion = 500 / (mass * np.sqrt(n_nodes))
        points = _relax(graph, points, steps, mass / 4000, scalingRatio=repulsion, linLogMode=True)
    else:
        # Weak gravity lets the groups untangle. Firmer gravity then draws them together, which
        # leaves more of the page to each: most of all in a small graph, whose nodes are large.
        firm = float(np.interp(np.log10(n_nodes), [1.3, 2, 2.4], [0.6, 0.2, 0.12]))
        points = _relax(graph, _relax(graph, points, steps * 2 // 3, _LOOSE), steps // 3, firm)
    return _turned_to_fit(_standardised(points)) * _SPACING * np.sqrt(n_nodes / 6)


def _start(graph: Graph, groups: NDArray[np.int64], rng: np.random.Generator) -> Points:
    """Each community as a cloud, placed by the least tangled of a few layouts of them all."""
    shares = np.bincount(groups) / graph.n_nodes
    starts = rng.normal(size=(max(1, min(6, 200 // len(shares))), len(shares), 2))
    centres = starts[0]
    if len(shares) > 2:
        merged = graph.merged(groups)

        def stretch(points: Points) -> float:
            lengths = np.linalg.norm(points[merged.sources] - points[merged.targets], axis=1)
            return float(np.sum(lengths * merged.weights))

        layouts = (_standardised(_relax(merged, start, 150, _LOOSE)) for start in starts)
        centres = min(layouts, key=stretch)
    clouds = rng.normal(size=(graph.n_nodes, 2)) * np.sqrt(shares[groups, None]) / 2
    return (centres[groups] + clouds) * 10 * np.sqrt(graph.n_nodes)


def _standardised(points: Points) -> Points:
    centred = points - points.mean(axis=0)
    return centred / np.sqrt(np.square(centred).sum(axis=1).mean())


def _turned_to_fit(points: Points) -> Points:
    """The points, at the angle at which they can be drawn largest on the page."""
    flat = points[:, 0] + 1j * points[:, 1]
    turns = (flat * np.exp(1j * angle) for angle in np.arange(36) * np.pi / 36)
    best = min(turns, key=lambda turn: max(np.ptp(turn.real) / PAGE_SHAPE, np.ptp(turn.imag)))
    return np.column_stack([best.real, best.imag])


def _relax(graph: Graph, start: Points, steps: int, gravity: float, **forces: Any) -> Points:
    from crategraph_forceatlas2 import layout

    large = graph.n_nodes >= _BARNES_HUT_NODES
    return layout(
        graph.n_nodes,
        np.column_stack([graph.sources, graph.targets]),
        weights=graph.weights / graph.weights.mean(),
        init=start,
        iterations=steps,
        threads=thread_count() if large else 1,  # the positions do not depend on it
        progress=partial(progress.update, "Laying out") if large else None,
        strongGravityMode=True,
        gravity=gravity,
        barnesHutOptimize=large,
        barnesHutTheta=1.2,
        slowDown=1,
        **{"scalingRatio": 10} | forces,
    )
