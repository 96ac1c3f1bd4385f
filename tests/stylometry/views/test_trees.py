from collections import Counter
from itertools import combinations

import dendropy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from stylonet.numerics.trees import build_tree, consensus
from stylonet.output.newick import newick

LINKAGES = ["ward.D", "ward.D2", "complete", "average", "single", "nj"]
seeds = st.integers(0, 10**6)


def distances(seed, n_items):
    return squareform(pdist(np.random.default_rng(seed).normal(size=(n_items, 6)), "cityblock"))


def splits(tree):
    """Each inner branch, as the side without leaf 0."""
    everyone = frozenset(range(tree.n_leaves))
    sides = (frozenset(tree.leaves(node)) for node in range(len(tree.parents)))
    return {everyone - s if 0 in s else s for s in sides if 1 < len(s) < tree.n_leaves - 1}


def read_back(tree, names):
    text = newick(tree, names)
    return dendropy.Tree.get(data=text, schema="newick", case_sensitive_taxon_labels=True)


def path_lengths(tree):
    read = read_back(tree, [str(leaf) for leaf in range(tree.n_leaves)])
    taxa = sorted(read.taxon_namespace, key=lambda taxon: int(taxon.label))
    between = read.phylogenetic_distance_matrix()
    return np.array([between(a, b) for a, b in combinations(taxa, 2)])


@pytest.mark.parametrize("linkage", LINKAGES[:-1])
@given(seed=seeds, n_items=st.integers(2, 40))
def test_dendrogram_equals_scipys(linkage, seed, n_items):
    table = distances(seed, n_items)
    power = 2 if linkage == "ward.D" else 1
    merges = hierarchy.linkage(squareform(table) ** (1 / power), linkage.partition(".")[0])
    tree = build_tree(table, linkage)
    np.testing.assert_allclose(tree.heights[n_items:], merges[:, 2] ** power)
    assert [sorted(pair) for pair in tree.children[n_items:]] == merges[:, :2].tolist()
    for n_clusters in (1, 2, n_items):
        expected = hierarchy.fcluster(merges, n_clusters, "maxclust")
        assert len(set(zip(tree.cut(n_clusters), expected, strict=True))) == n_clusters


@pytest.mark.parametrize(("linkage", "between"), [("single", np.min), ("complete", np.max)])
@given(seed=seeds)
def test_ties_go_to_the_earliest_items(linkage, between, seed):
    table = squareform(np.random.default_rng(seed).integers(0, 3, 45)).astype(float)
    tree, clusters = build_tree(table, linkage), [[item] for item in range(10)]
    for node in range(10, 19):
        a, b = min(combinations(clusters, 2), key=lambda pair: between(table[np.ix_(*pair)]))
        clusters.remove(b)
        a += b
        assert sorted(tree.leaves(node)) == sorted(a)


@given(seed=seeds, n_items=st.integers(2, 25))
def test_neighbour_joining_recovers_a_planted_tree(seed, n_items):
    planted = build_tree(distances(seed, n_items), "average")
    planted.lengths[:] = np.random.default_rng(seed).uniform(0.1, 1, len(planted.lengths))
    joined = build_tree(squareform(path_lengths(planted)), "nj")
    assert splits(joined) == splits(planted)
    np.testing.assert_allclose(path_lengths(joined), path_lengths(planted), rtol=1e-9)


@given(seed=seeds, n_items=st.integers(2, 16), strength=st.sampled_from([0.5, 0.7, 1.0]))
def test_consensus_keeps_the_splits_that_enough_trees_have(seed, n_items, strength):
    trees = [
        build_tree(
            distances(seed, n_items) + distances(seed + 1 + at, n_items) / 2, LINKAGES[at % 6]
        )
        for at in range(10)
    ]
    counts = Counter(split for tree in trees for split in splits(tree))
    agreed = consensus(trees, strength)
    least = {0.5: 6, 0.7: 7, 1.0: 10}[strength]
    assert splits(agreed) == {split for split, count in counts.items() if count >= least}
    for node in range(n_items, len(agreed.parents) - 1):
        side = frozenset(agreed.leaves(node))
        assert (
            agreed.support[node] == (counts[side] + counts[frozenset(range(n_items)) - side]) / 10
        )


@pytest.mark.parametrize("linkage", LINKAGES)
def test_identical_items_make_a_whole_tree(linkage):
    tree = build_tree(np.zeros((7, 7)), linkage)
    assert sorted(tree.leaves()) == list(range(7))
    assert not tree.coordinates()[0].any()


def test_a_chain_deeper_than_pythons_stack_is_written_and_laid_out():
    line = np.cumsum(np.arange(1500.0))
    tree = build_tree(np.abs(line[:, None] - line), "single")
    assert newick(tree, list(map(str, range(1500)))).startswith("(" * 1499)
    assert tree.coordinates()[1][:1500].tolist() == list(range(1500))


def test_dendropy_reads_back_awkward_names_and_support():
    names = [
        "O'Neil_A, B",
        "a (b)",
        "[x]:1;",
        "Żeromski",
        "红楼梦",
        "''",
        "_",
        "$x$",
        "1e5",
        " lead",
    ]
    agreed = consensus(build_tree(distances(0, 10), linkage) for linkage in LINKAGES[:5])
    read = read_back(agreed, names)
    found = {
        frozenset(leaf.taxon.label for leaf in node.leaf_nodes()): float(node.label)
        for node in read.internal_nodes(exclude_seed_node=True)
    }
    inner = range(10, len(agreed.parents) - 1)
    assert len(inner) > 2
    assert found == {
        frozenset(names[i] for i in agreed.leaves(n)): agreed.support[n] for n in inner
    }
    assert sorted(taxon.label for taxon in read.taxon_namespace) == sorted(names)
