"""ForceAtlas2 positions, with disconnected parts packed side by side."""

import numpy as np
from numpy.typing import NDArray

from stylonet import progress
from stylonet.graph.links import Graph
from stylonet.workers import thread_count

Points = NDArray[np.float64]

_BARNES_HUT_NODES = 400
_SPACING = 100.0  # the side of the square that a node has to itself, on average


def force_atlas(graph: Graph, communities: NDArray[np.int64], seed: int = 0) -> Points:
    """(n_nodes, 2) positions around the origin. Each community starts out in one place."""
    graph = graph.undirected()
    rng = np.random.default_rng(seed)
    parts = np.array(graph.igraph.connected_components().membership)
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
    positions[node_order] = np.concatenate(_pack(shapes))
    return np.round(positions - (positions.min(axis=0) + positions.max(axis=0)) / 2, 2)


def _lay_out_part(graph: Graph, groups: NDArray[np.int64], rng: np.random.Generator) -> Points:
    if graph.n_nodes == 1:
        return np.zeros((1, 2))
    shares = np.bincount(groups) / graph.n_nodes
    centres = rng.normal(size=(len(shares), 2))
    if len(shares) > 2:
        centres = _standardised(_relax(graph.merged(groups), centres, 300))
    start = (
        centres[groups] + rng.normal(size=(graph.n_nodes, 2)) * np.sqrt(shares[groups, None]) / 2
    )
    steps = int(np.clip(500_000 // graph.n_nodes, 100, 1000))
    points = _standardised(_relax(graph, start * 10 * np.sqrt(graph.n_nodes), steps))
    # The long axis lies across the page.
    angle = (
        np.arctan2(2 * points[:, 0] @ points[:, 1], np.sum(points[:, 0] ** 2 - points[:, 1] ** 2))
        / 2
    )
    cos, sin = np.cos(angle), np.sin(angle)
    return points @ np.array([[cos, -sin], [sin, cos]]) * _SPACING * np.sqrt(graph.n_nodes / 6)


def _standardised(points: Points) -> Points:
    centred = points - points.mean(axis=0)
    return centred / np.sqrt(np.square(centred).sum(axis=1).mean())


def _relax(graph: Graph, start: Points, steps: int) -> Points:
    from crategraph_forceatlas2 import layout

    large = graph.n_nodes >= _BARNES_HUT_NODES
    return layout(
        graph.n_nodes,
        np.column_stack([graph.sources, graph.targets]),
        weights=graph.weights / graph.weights.mean(),
        init=start,
        iterations=steps,
        threads=thread_count() if large else 1,
        progress=(lambda done, total: progress.update("Laying out", done, total))
        if large
        else None,
        scalingRatio=10,
        strongGravityMode=True,
        gravity=0.05,
        barnesHutOptimize=large,
        barnesHutTheta=1.2,
        slowDown=2,
    )


def _pack(shapes: list[Points]) -> list[Points]:
    """Move each shape's bounding box onto shelves, tallest first, to fill a landscape page."""
    boxes = np.array([np.ptp(shape, axis=0) for shape in shapes]) + 1.5 * _SPACING
    order = np.argsort(-boxes[:, 1], kind="stable")

    def shelve(width: float) -> tuple[float, Points]:
        corners = np.empty_like(boxes)
        x = y = column = shelf = used = right = 0.0
        for part in order:
            wide, tall = boxes[part]
            if used + tall > shelf or x + wide > width:  # it does not fit under the last one
                x, used, column = x + column, 0.0, 0.0
            if x + wide > width:
                x, y, shelf = 0.0, y + shelf, 0.0
            corners[part] = x, -(y + used + tall)
            used, column, shelf = used + tall, max(column, wide), max(shelf, tall)
            right = max(right, x + wide)
        return max(right / 4, (y + shelf) / 3), corners

    widths = np.geomspace(boxes[:, 0].max(), boxes[:, 0].sum() + 1, 24)
    _, corners = min(map(shelve, widths), key=lambda packing: packing[0])
    return [
        shape - shape.min(axis=0) + corner for shape, corner in zip(shapes, corners, strict=True)
    ]
