"""``stylonet network``"""

from stylonet._core.errors import counted, some
from stylonet.cli.job import Job
from stylonet.corpus import Corpus
from stylonet.output.gephi import write_gephi_csv
from stylonet.output.gexf import write_gexf
from stylonet.output.graphml import write_graphml
from stylonet.pipeline.methods import write_methods
from stylonet.stylometry.network.analysis import Network, consensus_network
from stylonet.stylometry.settings import NetworkSettings


def run(job: Job, settings: NetworkSettings) -> list[str]:
    """Map the corpus."""
    return write_network(job, job.corpus(), settings)


def write_network(job: Job, corpus: Corpus, settings: NetworkSettings) -> list[str]:
    """Build the network and write every form of it."""
    if settings.quotes:
        corpus.require_texts("--quotes")
    network = consensus_network(corpus, settings=settings)
    job.note(network.notes)
    write_gexf(network, job.folder / "network.gexf")
    write_graphml(network, job.folder / "network.graphml")
    write_gephi_csv(network, job.folder)
    write_methods(network, job.folder, job.reading)
    if job.figures:
        from stylonet.output.plot.network import plot_network
        from stylonet.output.plot.style import save_figure
        from stylonet.stylometry.page.network import write_page

        job.note(save_figure(plot_network(network), job.folder / "network"))
        write_page(network, job.folder / "index.html", job.reading)
    return _findings(network)


def _findings(network: Network) -> list[str]:
    n_communities = max(network.node_columns["community"]) + 1
    lines = [
        f"{len(network.names):,} {network.unit}, "
        f"{counted(len(network.links.snapshots), 'snapshot')}, "
        f"{counted(len(network.graph.weights), 'link')}, "
        f"{counted(n_communities, 'community', 'communities')} "
        f"(modularity {network.modularity:.2f})."
    ]
    own, strays = network.strongest_links_by_author()
    if own:
        lines.append(
            f"The strongest link stays with the author for {own:,} of the {own + len(strays):,} "
            f"{network.unit} whose author has another."
        )
        if strays:
            lines.append(f"It leaves for {some((f'{a} (to {b})' for a, b in strays), 3)}.")
    return lines
