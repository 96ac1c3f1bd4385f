import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import stylonet as sn
from stylonet.numerics.graph import Graph, centralities, centrality, find_communities
from stylonet.numerics.settings import CLASSIC_DISTANCES


@pytest.fixture(scope="module")
def network(addresses):
    return sn.consensus_network(addresses)


def small_corpus(n_texts=8, n_words=30):
    rng = np.random.default_rng(0)
    words = ["w" + "a" * number for number in range(n_words)]
    return {f"A{text % 2}_{text}": " ".join(rng.choice(words, 400)) for text in range(n_texts)}


@pytest.mark.parametrize("distance", CLASSIC_DISTANCES)
def test_duplicates_link_to_each_other_and_never_to_themselves(distance):
    texts = small_corpus()
    texts["Copy"] = texts["A0_0"]
    edges = sn.consensus_network(texts, distance=distance, directed=True).edges
    assert not (edges.Source == edges.Target).any()
    weights = edges.set_index(["Source", "Target"]).Weight
    assert weights["Copy", "A0_0"] == weights["A0_0", "Copy"] == 3


@pytest.mark.parametrize("distance", CLASSIC_DISTANCES)
def test_constant_words_give_no_nan(distance):
    texts = {name: f"{text} always" for name, text in small_corpus().items()}
    assert np.isfinite(sn.distance_matrix(texts, distance=distance).values).all()
    same = sn.consensus_network(dict.fromkeys("abcde", "one two two"), distance=distance)
    assert np.isfinite(same.positions).all()
    assert np.isfinite(same.links.neighbors.distances).all()


@pytest.mark.parametrize("culling", [0, "0:60:20"])
def test_a_small_vocabulary_is_one_snapshot(culling):
    network = sn.consensus_network(small_corpus(), directed=True, culling=culling)
    assert [snapshot.mfw for snapshot in network.links.snapshots] == [30]
    assert network.edges.Weight.max() == 3
    assert "Only 30 words" in network.notes[0]


def test_sizes_beyond_the_vocabulary_are_dropped():
    network = sn.consensus_network(small_corpus(), mfw="10:100:10")
    assert [snapshot.mfw for snapshot in network.links.snapshots] == [10, 20, 30]


@pytest.mark.parametrize("column", ["work", "author"])
def test_links_across_a_column_avoid_it(addresses, column):
    network = sn.consensus_network(addresses, sample_size=2000, link_across=column, directed=True)
    value = network.nodes.set_index("Id")[column]
    edges = network.edges
    assert (value[edges.Source].to_numpy() != value[edges.Target].to_numpy()).all()
    assert set(edges.groupby("Source").Weight.sum()) == {60}


@pytest.mark.parametrize(
    ("counting", "distance"), [({}, "whitened"), ({"sample_size": 3000}, "delta")]
)
def test_a_frequency_table_gives_the_same_network_and_quotations(addresses, counting, distance):
    direct = sn.consensus_network(addresses, distance=distance, **counting)
    later = sn.consensus_network(sn.frequency_table(addresses, **counting), distance=distance)
    assert later.edges.equals(direct.edges) and later.nodes.equals(direct.nodes)
    quoted = [sn.link_evidence(each, *each.names[1:3], quotes=True) for each in (direct, later)]
    assert quoted[0].quoted and quoted[0].quoted == quoted[1].quoted


def test_centralities_match_networkx(network):
    graph, nodes = network.to_networkx(), network.nodes.set_index("Id")
    assert nodes.degree.to_dict() == dict(graph.degree)
    assert nodes.betweenness.to_dict() == pytest.approx(
        nx.betweenness_centrality(graph, normalized=False)
    )
    assert nodes.pagerank.to_dict() == pytest.approx(
        nx.pagerank(graph, tol=1e-12, max_iter=1000), rel=1e-5
    )
    parts = [set(group.index) for _, group in nodes.groupby("community")]
    assert network.modularity == pytest.approx(nx.community.modularity(graph, parts))


def test_in_and_out_degree_are_those_of_the_directed_links(addresses, network):
    directed, nodes = sn.consensus_network(addresses, directed=True).to_networkx(), network.nodes
    assert nodes.in_degree.tolist() == [directed.in_degree(name) for name in nodes.Id]
    assert nodes.out_degree.tolist() == [directed.out_degree(name) for name in nodes.Id]


def planted_graph():
    graph = nx.planted_partition_graph(4, 100, 0.15, 0.004, seed=1)
    sources, targets = np.array(graph.edges).T
    return Graph.summed(400, sources, targets, np.ones(len(sources)), directed=False)


@pytest.mark.parametrize("method", ["leiden", "louvain"])
def test_communities_find_a_planted_partition(method):
    found, _ = find_communities(planted_graph(), method)
    assert adjusted_rand_score(np.arange(400) // 100, found) == 1


def test_sampled_betweenness_is_named_so_and_is_unbiased(monkeypatch):
    graph = planted_graph()
    exact = centralities(graph, graph)["betweenness"]
    monkeypatch.setattr(centrality, "EXACT_BETWEENNESS_NODES", 100)
    sampled = centralities(graph, graph)["betweenness_sampled"]
    assert sampled.sum() == pytest.approx(exact.sum(), rel=0.02)
    assert np.corrcoef(sampled, exact)[0, 1] > 0.9


def test_metadata_cannot_displace_our_columns(addresses):
    names = sn.read_corpus(addresses).names
    metadata = {"name": names, "Source": ["a", "b"] * 20, "x": range(40), "community": ["c"] * 40}
    corpus = sn.read_corpus(addresses, metadata=metadata)
    network = sn.consensus_network(corpus, color_by="source")
    assert network.color_by == "meta_Source"
    assert network.nodes.meta_x.tolist() == list(range(40))
    assert network.nodes.x.tolist() == network.positions[:, 0].tolist()
    assert network.nodes.community.nunique() > 1


def test_igraph_has_the_same_edges(network):
    graph = network.to_igraph()
    found = [
        (graph.vs[e.source]["name"], graph.vs[e.target]["name"], e["weight"]) for e in graph.es
    ]
    assert found == list(
        network.edges[["Source", "Target", "Weight"]].itertuples(index=False, name=None)
    )


def test_igraph_is_whole_after_an_analysis():
    script = f"""
import stylonet as sn

network = sn.consensus_network({small_corpus()!r})

import igraph
from matplotlib.figure import Figure

assert igraph._igraph.GraphBase
figure = Figure()
drawn = igraph.plot(network.to_igraph(), target=figure.add_subplot())
figure.draw_without_rendering()
assert len(drawn.get_vertices().get_paths()) == 8
"""
    subprocess.run([sys.executable, "-"], input=script, text=True, check=True)


def test_a_text_in_another_language_is_named_where_it_becomes_a_hub(network):
    rng = np.random.default_rng(0)
    words = [a + b for a in "abcdefghijklmnopqrst" for b in "abcdefghijklmnopqrst"]
    texts = {f"t{at}": " ".join(rng.choice(words, 100)) for at in range(300)}
    texts["Latin"] = "aa" + " lorem" * 99
    doubt, note = sn.consensus_network(texts, word_list=words, mfw=400).notes
    assert "in another language" in doubt
    assert "many texts choose Latin (100%)." in note
    assert not network.notes
