"""GEXF 1.3, which Gephi opens laid out and coloured."""

from collections.abc import Iterator
from os import PathLike

from stylonet.numerics.graph import LabelledGraph
from stylonet.output.gephi_drawing import DEFAULT_RADIUS, gephi_drawing
from stylonet.output.markup import Attribute, attributes, escaped, joined_cells, write_xml
from stylonet.output.palette import color_values


def write_gexf(network: LabelledGraph, path: str | PathLike[str]) -> None:
    """Write a network for Gephi, with its positions, colours and sizes, and every column.

    Parameters
    ----------
    network
        From `consensus_network`, or the ``network`` of a word map or of associations.
    path
        The file to write. One that exists is replaced.

    Examples
    --------
    >>> sn.write_gexf(sn.consensus_network(sn.demo_corpus()), "addresses.gexf")
    """
    write_xml(path, _lines(network))


def _declarations(owner: str, columns: list[Attribute]) -> Iterator[str]:
    if columns:
        yield f'<attributes class="{owner}">'
        for each in columns:
            kind = "integer" if each.type == "int" else each.type
            yield f'<attribute id="{each.title}" title="{each.title}" type="{kind}"/>'
        yield "</attributes>"


def _attvalues(columns: list[Attribute], n_rows: int) -> Iterator[str]:
    templates = [f'<attvalue for="{each.title}" value="{{}}"/>' for each in columns]
    for cells in joined_cells(columns, templates, n_rows):
        yield cells and f"<attvalues>{cells}</attvalues>"


def _lines(network: LabelledGraph) -> Iterator[str]:
    graph, ids = network.graph, list(map(escaped, network.names))
    node_columns, edge_columns = attributes(network.node_columns), attributes(network.edge_columns)
    colors = color_values(network.node_columns[network.color_by], network.color_by).colors
    yield '<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">'
    yield "<meta><creator>stylonet</creator></meta>"
    yield f'<graph defaultedgetype="{"" if graph.directed else "un"}directed" mode="static">'
    yield from _declarations("node", node_columns)
    yield from _declarations("edge", edge_columns)
    yield "<nodes>"
    positions, radii, opacity = gephi_drawing(network)
    sizes = [f'<viz:size value="{radius}"/>' for radius in radii.tolist()]
    # Auto-Scale stretches any sizes to 4-100, unless a node has none. That one gets the default.
    sizes[radii.tolist().index(DEFAULT_RADIUS)] = ""
    drawn = colors, positions.tolist(), sizes
    nodes = zip(ids, _attvalues(node_columns, len(ids)), *drawn, strict=True)
    for name, values, color, (x, y), size in nodes:
        red, green, blue = bytes.fromhex(color[1:])
        yield (
            f'<node id="{name}" label="{name}">{values}'
            f'<viz:color r="{red}" g="{green}" b="{blue}" a="{opacity}"/>'
            f'<viz:position x="{x}" y="{y}"/>{size}</node>'
        )
    yield "</nodes>"
    yield "<edges>"
    ends = graph.sources.tolist(), graph.targets.tolist(), graph.weights.tolist()
    edges = zip(*ends, _attvalues(edge_columns, len(graph.weights)), strict=True)
    for number, (source, target, weight, values) in enumerate(edges):
        start = f'<edge id="{number}" source="{ids[source]}" target="{ids[target]}"'
        start += f' weight="{weight:.12g}"'
        yield f"{start}>{values}</edge>" if values else f"{start}/>"
    yield "</edges>"
    yield "</graph>"
    yield "</gexf>"
