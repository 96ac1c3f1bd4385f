from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist, pdist

from stylonet.numerics.graph import Graph, find_communities, force_atlas
from stylonet.numerics.graph.packing import pack


def planted(n_groups, size):
    rng = np.random.default_rng(0)
    sources = np.repeat(np.arange(n_groups * size), 5)
    targets = sources // size * size + rng.integers(size, size=len(sources))
    targets[::25] = rng.integers(n_groups * size, size=len(targets[::25]))
    weights = np.where(sources // size == targets // size, 20, 2)
    return Graph.summed(n_groups * size, sources, targets, weights, directed=False)


def test_groups_stay_together_and_only_the_seed_moves_them(monkeypatch):
    graph = planted(20, 30)  # large enough for the threaded Barnes-Hut sums
    communities, _ = find_communities(graph)
    layouts = []
    for threads in ("1", "3"):
        monkeypatch.setenv("NUMBA_NUM_THREADS", threads)
        layouts.append(force_atlas(graph, communities))
    assert np.array_equal(*layouts)
    assert not np.array_equal(layouts[0], force_atlas(graph, communities, seed=1))
    nearest = KDTree(layouts[0]).query(layouts[0], 2)[1][:, 1]
    assert np.mean(nearest // 30 == np.arange(600) // 30) > 0.95


def test_lone_nodes_and_pairs_fill_a_page():
    graph = Graph.summed(200, range(0, 100, 2), range(1, 100, 2), np.ones(50), directed=True)
    points = force_atlas(graph, find_communities(graph)[0])
    width, height = np.ptp(points, axis=0)
    assert pdist(points).min() > 60 and 1 < width / height < 1.8


@settings(max_examples=25)
@given(seed=st.integers(0, 999), sizes=st.lists(st.integers(1, 40), min_size=2, max_size=12))
def test_packed_shapes_keep_their_form_and_their_links_stay_apart(seed, sizes):
    rng = np.random.default_rng(seed)
    shapes = [rng.normal(size=(size, 2)) @ rng.normal(size=(2, 2)) * size**0.5 for size in sizes]
    packed = pack(shapes, 1.0)
    for before, after in zip(shapes, packed, strict=True):
        np.testing.assert_allclose(pdist(after), pdist(before))
    midpoints = [((shape[:, None] + shape) / 2).reshape(-1, 2) for shape in packed]
    assert min(cdist(a, b).min() for a, b in combinations(midpoints, 2)) > 2 - 1e-9


def test_groups_stay_apart_where_a_third_of_the_links_cross_them():
    rng = np.random.default_rng(0)
    groups = np.arange(2400) // 120
    sources = np.repeat(np.arange(2400), 9)
    targets = groups[sources] * 120 + rng.integers(120, size=len(sources))
    targets[::3] = rng.integers(2400, size=2400 * 3)
    graph = Graph.summed(2400, sources, targets, np.ones(len(sources)), directed=False)
    points = force_atlas(graph, find_communities(graph)[0])
    nearest = KDTree(points).query(points, 2)[1][:, 1]
    assert np.mean(groups[nearest] == groups) > 0.8
