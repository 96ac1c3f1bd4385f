"""index.html: a consensus network to explore, with the evidence for each link."""

from os import PathLike
from pathlib import Path

import numpy as np

from stylonet._core.errors import InputError
from stylonet._core.settings import ReadingSettings
from stylonet.numerics.distances.measures import MEASURES
from stylonet.output.methods import paragraph
from stylonet.output.pages import Page, build_page
from stylonet.stylometry.methods import network_sentences
from stylonet.stylometry.network.analysis import Network
from stylonet.stylometry.page.columns import column_data
from stylonet.stylometry.page.links import kept_links, link_data, pairs_of
from stylonet.stylometry.page.views import view_data

_SCRIPTS = (
    "model wording state layouts camera gestures marks paint labels picking stage "
    "pointer controls search panel evidence keys"
)
_ASSETS = ["page.html", "page.css", "panel.css", *(f"{name}.js" for name in _SCRIPTS.split())]


def explore(network: Network, reading: ReadingSettings | None = None) -> Page:
    """A network as an interactive page, which shows itself in a notebook and has `save`.

    It holds no running text, unless the network was built with ``quotes=True``. With
    `reading`, its methods paragraph also says how the texts were chosen.
    """
    if not isinstance(network, Network):
        raise InputError(
            f"explore takes the result of consensus_network; got {type(network).__name__}."
        )
    settings = network.settings
    omitted: list[str] = []
    edges = kept_links(network, omitted)
    data = {
        "names": network.names,
        "unit": network.unit.removesuffix("s"),
        "feature": "word" if (settings.features, settings.ngram) == ("words", 1) else "n-gram",
        "k": settings.neighbors,
        "replicates": settings.bootstrap,
        "snapshots": [
            {"distance": MEASURES[distance].title, "culling": culling, "mfw": mfw}
            for distance, culling, mfw in network.links.snapshots
        ],
        "network": {
            "positions": network.positions.astype(np.float32),
            "sizes": network.node_sizes().astype(np.uint8),
        },
        **view_data(network, pairs_of(network, edges), omitted),
        **link_data(network, edges, omitted),
        **column_data(network, omitted),
        "omitted": omitted,
        "notes": network.notes,
        "method": paragraph(
            network_sentences(network.settings, network),
            network.settings,
            [reading] if reading else [],
        ),
    }
    title = f"Consensus network of {len(network.names):,} {network.unit}"
    return build_page(title, (Path(__file__).parent / "assets" / name for name in _ASSETS), data)


def write_page(
    network: Network, path: str | PathLike[str], reading: ReadingSettings | None = None
) -> None:
    """Write the page of `explore`, as one file that needs no network."""
    explore(network, reading).save(path)
