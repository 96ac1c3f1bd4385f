"""GraphML, for igraph, Cytoscape and yEd."""

from collections.abc import Iterator
from os import PathLike

from stylonet.numerics.graph import LabelledGraph
from stylonet.output.markup import Attribute, attributes, escaped, joined_cells, write_xml


def write_graphml(network: LabelledGraph, path: str | PathLike[str]) -> None:
    """Write a network for igraph, Cytoscape or yEd, with its positions and every column.

    Parameters
    ----------
    network
        From `consensus_network`, or the ``network`` of a word map or of associations.
    path
        The file to write. One that exists is replaced.

    Examples
    --------
    >>> sn.write_graphml(sn.consensus_network(sn.demo_corpus()), "addresses.graphml")
    """
    write_xml(path, _lines(network))


def _data(owner: str, columns: list[Attribute], n_rows: int) -> list[str]:
    templates = [f'<data key="{owner}{at}">{{}}</data>' for at in range(len(columns))]
    return joined_cells(columns, templates, n_rows)


def _lines(network: LabelledGraph) -> Iterator[str]:
    graph, ids = network.graph, list(map(escaped, network.names))
    x, y = network.positions.T.tolist()
    node_columns = [
        Attribute("label", "string", list(ids)),
        Attribute("x", "double", list(map(str, x))),
        Attribute("y", "double", list(map(str, y))),
        *attributes(network.node_columns),
    ]
    weights = Attribute("weight", "double", [f"{weight:.12g}" for weight in graph.weights.tolist()])
    edge_columns = [weights, *attributes(network.edge_columns)]
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, columns in {"node": node_columns, "edge": edge_columns}.items():
        for at, each in enumerate(columns):
            declared = f'attr.name="{each.title}" attr.type="{each.type}"'
            yield f'<key id="{owner}{at}" for="{owner}" {declared}/>'
    yield f'<graph edgedefault="{"" if graph.directed else "un"}directed">'
    for name, data in zip(ids, _data("node", node_columns, len(ids)), strict=True):
        yield f'<node id="{name}">{data}</node>'
    ends = graph.sources.tolist(), graph.targets.tolist()
    for source, target, data in zip(
        *ends, _data("edge", edge_columns, len(graph.weights)), strict=True
    ):
        yield f'<edge source="{ids[source]}" target="{ids[target]}">{data}</edge>'
    yield "</graph>"
    yield "</graphml>"
