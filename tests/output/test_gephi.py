"""What Gephi makes of our files, by the rules in the source of Gephi 0.10.1."""

import csv
import datetime

import networkx as nx
import numpy as np
import pytest

import stylonet as sn
from stylonet.numerics.graph import Graph, LabelledGraph


def clustered(n_nodes, heaviest=60, **columns):
    rng = np.random.default_rng(n_nodes)
    groups = np.arange(n_nodes) % 8
    positions = 100 * rng.normal(size=(8, 2))[groups] + 30 * rng.normal(size=(n_nodes, 2))
    sources = np.arange(n_nodes - 1)
    weights = heaviest * rng.uniform(0.02, 1, n_nodes - 1)
    graph = Graph(n_nodes, sources, sources + 1, weights, directed=False)
    names = tuple(f"Author_{number}" for number in range(n_nodes))
    return LabelledGraph(names, graph, positions, {"group": groups.tolist()} | columns, {}, "group")


def auto_scaled(points, sizes):
    """DefaultScaler, then the processor's default for a node without a size."""
    points = points - points.mean(axis=0)
    if sizes.min() != 0:
        ratio = 96 / np.ptp(sizes) if np.ptp(sizes) else 4 / sizes.min()
        ratio = min(ratio, 5000 / np.abs(points).max())
        points, sizes = points * ratio, 4 + ratio * (sizes - sizes.min())
    return points, np.where(sizes == 0, 10, sizes)


def opened(network, folder):
    sn.write_gexf(network, folder / "network.gexf")
    drawn = dict(nx.read_gexf(folder / "network.gexf").nodes(data="viz"))
    assert tuple(drawn) == network.names
    points = [[each["position"][axis] for axis in "xy"] for each in drawn.values()]
    return auto_scaled(np.array(points), np.array([each.get("size", 0) for each in drawn.values()]))


def test_auto_scale_stretches_stated_sizes():
    _, radii = auto_scaled(np.array([[0, 0], [500, 0]]), np.array([10, 30]))
    assert radii.tolist() == [4, 100]


@pytest.mark.parametrize("heaviest", [0.5, 60])
@pytest.mark.parametrize("n_nodes", [2, 40, 250, 3000])
def test_auto_scale_leaves_every_node_visible_and_in_proportion(n_nodes, heaviest, tmp_path):
    network = clustered(n_nodes, heaviest)
    points, radii = opened(network, tmp_path)
    assert radii.max() <= 3 * radii.min()
    assert 2 * radii.min() / np.ptp(points, axis=0).max() * 1000 >= 2  # pixels, of 1,000
    in_figure = np.interp(network.node_sizes(), [10, 30], [0.55, 1])
    assert radii / radii.max() == pytest.approx(in_figure / in_figure.max(), abs=0.01)
    for axis in (0, 1):
        assert np.corrcoef(points[:, axis], network.positions[:, axis])[0, 1] > 0.97


@pytest.mark.parametrize("n_nodes", [40, 250])
def test_no_label_covers_another(n_nodes, tmp_path):
    network = clustered(n_nodes)
    points, radii = opened(network, tmp_path)
    fonts = 12 * 2 * radii / 10  # NodeLabelRenderer
    boxes = np.column_stack([0.6 * fonts * [len(name) for name in network.names], fonts])
    gaps = np.abs(points[:, None] - points) - (boxes[:, None] + boxes) / 2
    assert (gaps.max(axis=2) < -0.02).sum() == n_nodes  # each covers only itself


@pytest.mark.parametrize(
    ("value", "marked"),
    [
        ("1801-12-08", True),
        (datetime.date(1801, 12, 8), True),
        ("1801-12", True),
        ("1801, 1802", True),
        ("8 December 1801", False),
        (1801, False),
        (None, False),
    ],
)
def test_both_tables_have_timestamps_or_neither(value, marked, tmp_path):
    sn.write_gephi_csv(clustered(3, date=[value, None, value]), tmp_path)
    nodes, edges = (
        list(csv.DictReader((tmp_path / name).read_text("utf-8").splitlines()))
        for name in ("nodes.csv", "edges.csv")
    )
    extra = ["no_timestamp"] * marked
    assert list(nodes[0]) == ["Id", "Label", "x", "y", "group", "date", *extra]
    assert list(edges[0]) == ["Source", "Target", "Weight", "Type", *extra]
    assert nodes[0]["date"] == str(value or "")
