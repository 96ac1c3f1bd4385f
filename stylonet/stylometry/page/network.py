"""index.html: a consensus network to explore, with the evidence for each link."""

from os import PathLike
from pathlib import Path

import numpy as np

from stylonet._core.errors import InputError
from stylonet.numerics.distances.measures import MEASURES
from stylonet.output.pages import Page, build_page
from stylonet.stylometry.network.result import Network
from stylonet.stylometry.page.columns import column_data
from stylonet.stylometry.page.links import kept_links, link_data, pairs_of
from stylonet.stylometry.page.views import view_data

_SCRIPTS = (
    "model wording state layouts camera gestures marks paint labels picking stage "
    "pointer controls search panel evidence keys"
)
_ASSETS = ["page.html", "page.css", "panel.css", *(f"{name}.js" for name in _SCRIPTS.split())]


def explore(network: Network) -> Page:
    """Make an interactive page of a network, in which a click on a link shows its evidence.

    The page holds no running text, unless the network was made with ``quotes=True``.

    Parameters
    ----------
    network
        From `consensus_network`.

    Returns
    -------
    Page
        It shows itself in a notebook, and its ``save`` writes it to a file.

    Examples
    --------
    >>> sn.explore(sn.consensus_network(sn.demo_corpus(), mfw=100))
    <Page 'Consensus network of 249 texts' of ... MB>
    """
    if not isinstance(network, Network):
        raise InputError(
            f"explore takes the result of consensus_network; got {type(network).__name__}."
        )
    settings = network.settings
    omitted: list[str] = []
    on_reading = network.table.corpus.notes  # they may name files, and pages get passed on
    edges = kept_links(network, omitted)
    data = {
        "names": network.names,
        "unit": network.unit.removesuffix("s"),
        "feature": settings.noun
        if (settings.ngram_unit, settings.ngram) == ("words", 1)
        else "n-gram",
        "k": settings.neighbors,
        "replicates": settings.bootstrap,
        "snapshots": [
            {"distance": MEASURES[distance].title, "culling": culling, "mfw": mfw}
            for distance, culling, mfw in network.snapshots
        ],
        "network": {
            "positions": network.positions.astype(np.float32),
            "sizes": network.node_sizes().astype(np.uint8),
        },
        **view_data(network, pairs_of(network, edges), omitted),
        **link_data(network, edges, omitted),
        **column_data(network, omitted),
        "omitted": omitted,
        "notes": [note for note in network.notes if note not in on_reading],
        "method": network.methods(),
    }
    title = f"Consensus network of {len(network.names):,} {network.unit}"
    return build_page(title, (Path(__file__).parent / "assets" / name for name in _ASSETS), data)


def write_page(network: Network, path: str | PathLike[str]) -> None:
    """Write the page of `explore`, as one file that opens in a browser, also offline.

    Parameters
    ----------
    network
        From `consensus_network`.
    path
        The file to write. One that exists is replaced.

    Examples
    --------
    >>> sn.write_page(sn.consensus_network(sn.demo_corpus(), mfw=100), "addresses.html")
    """
    explore(network).save(path)
