import csv
import json
import shutil
import subprocess
from pathlib import Path

import igraph
import networkx as nx
import pytest
from lxml import etree

import stylonet as sn
from stylonet.output.gephi_drawing import gephi_drawing

AWKWARD = [
    'A, "b"',
    "R&D <i>",
    "$x$ and $y$",
    "=1+1",
    "@'sum",
    "back\\slash",
    "Brontë_{0}",
    "-minus",
]
READER = Path(__file__).with_name("read_gexf.cjs")


@pytest.fixture(scope="module", params=[False, True], ids=["undirected", "directed"])
def network(request, addresses):
    files = sorted(addresses.iterdir())
    texts = {name: file.read_text("utf-8") for name, file in zip(AWKWARD, files[::5], strict=True)}
    metadata = {
        "name": AWKWARD,
        "year": [1801, None, *range(1803, 1809)],
        "size": [0.5 * number for number in range(8)],
        "spoken": [True, False] * 4,
        "Type {}": ["=cmd()", "a<b", *"cdefgh"],
    }
    return sn.consensus_network(sn.read_corpus(texts, metadata=metadata), directed=request.param)


@pytest.fixture
def gexf(network, tmp_path):
    sn.write_gexf(network, tmp_path / "network.gexf")
    return tmp_path / "network.gexf"


def assert_same_graph(graph, network):
    assert graph.is_directed() == network.graph.directed
    assert set(graph) == set(AWKWARD)
    assert graph.number_of_edges() == len(network.edges)
    for edge in network.edges.itertuples():
        assert graph.edges[edge.Source, edge.Target]["weight"] == edge.Weight
    first, second = graph.nodes[AWKWARD[0]], graph.nodes[AWKWARD[1]]
    assert (first["year"], first["spoken"], first["Type {}"]) == (1801, True, "=cmd()")
    assert type(first["year"]) is int
    assert second["node_size"] == 0.5
    assert "year" not in second
    assert first["node_degree"] == graph.degree(AWKWARD[0])


def test_gexf_is_valid(gexf, shared):
    schema = etree.RelaxNG(etree.parse(shared / "reference" / "gexf" / "gexf.rng"))
    schema.assertValid(etree.parse(gexf))


def test_networkx_reads_the_gexf(gexf, network):
    graph = nx.read_gexf(gexf)
    assert_same_graph(graph, network)
    positions, radii, _ = gephi_drawing(network)
    for name, (x, y), radius in zip(network.names, positions, radii, strict=True):
        drawn = graph.nodes[name]["viz"]
        assert (drawn["position"]["x"], drawn["position"]["y"]) == (x, y)
        assert drawn.get("size", 10) == radius


def test_graphology_reads_what_networkx_reads(gexf, network, need):
    installed = (Path(__file__).parents[3] / "node_modules" / "graphology-gexf").is_dir()
    need(shutil.which("node") and installed, "needs node and npm's graphology-gexf; see .ci/run")
    read = json.loads(
        subprocess.run(["node", READER, gexf], capture_output=True, check=True).stdout
    )
    graph = nx.DiGraph() if read["options"]["type"] == "directed" else nx.Graph()
    graph.add_nodes_from((node["key"], node["attributes"]) for node in read["nodes"])
    graph.add_edges_from(
        (edge["source"], edge["target"], edge["attributes"]) for edge in read["edges"]
    )
    assert_same_graph(graph, network)
    for name, drawn in nx.read_gexf(gexf).nodes(data="viz"):
        node = graph.nodes[name]
        assert (node["x"], node["y"]) == (drawn["position"]["x"], drawn["position"]["y"])
        assert node.get("size") == drawn.get("size")
        assert node["color"] == "rgba({r},{g},{b},{a})".format(**drawn["color"])


def test_graphml_reads_back(network, tmp_path):
    sn.write_graphml(network, tmp_path / "network.graphml")
    assert_same_graph(nx.read_graphml(tmp_path / "network.graphml"), network)
    assert igraph.read(tmp_path / "network.graphml").vs["label"] == list(network.names)


def test_csv_matches_edges_to_nodes_and_holds_no_formula(network, tmp_path):
    sn.write_gephi_csv(network, tmp_path)

    def read_as_gephi(name):
        with (tmp_path / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, escapechar="\\"))

    nodes, edges = read_as_gephi("nodes.csv"), read_as_gephi("edges.csv")
    assert list(nodes[0])[:6] == ["Id", "Label", "author", "community", "x", "y"]
    assert list(edges[0]) == ["Source", "Target", "Weight", "Type"]
    ids = {node["Id"] for node in nodes}
    assert ids == {f"'{name}" if name[0] in "=@-" else name for name in AWKWARD}
    assert {edge[end] for edge in edges for end in ("Source", "Target")} == ids
    assert not any(
        node[key][:1] in tuple("=+-@") for node in nodes for key in ("Id", "author", "Type {}")
    )
