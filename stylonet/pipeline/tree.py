"""``stylonet tree``"""

from stylonet._core.errors import some
from stylonet.cli.job import Job
from stylonet.output.newick import write_newick
from stylonet.output.tables import write_table
from stylonet.pipeline.methods import write_methods
from stylonet.stylometry.settings import TreeSettings
from stylonet.stylometry.views.tree import TextTree, consensus_tree


def run(job: Job, settings: TreeSettings) -> list[str]:
    """Cluster the corpus."""
    tree = consensus_tree(job.corpus(), settings=settings)
    job.note(tree.notes)
    write_newick(tree, job.folder / "tree.nwk")
    write_table(job.folder / "branches.csv", tree.branch_table())
    write_methods(tree, job.folder, job.reading)
    if job.figures:
        from stylonet.output.plot.style import save_figure
        from stylonet.stylometry.views.plots.tree import plot_tree

        job.note(save_figure(plot_tree(tree), job.folder / "tree"))
    return _findings(tree)


def _findings(tree: TextTree) -> list[str]:
    n_texts, support = len(tree.names), tree.tree.support
    made = f"{n_texts:,} {tree.unit}, {tree.settings.linkage} linkage"
    if support is None:
        lines = [f"{made}, one snapshot of {tree.snapshots[0].mfw:,} words."]
    else:
        inner = support[n_texts:-1]
        lines = [
            f"{made}: the consensus of {len(tree.snapshots):,} snapshots keeps {len(inner):,} of "
            f"{max(n_texts - 3, 0):,} possible branches; {(inner == 1).sum():,} are in every one."
        ]
    together, apart = tree.authors_together()
    if together or apart:
        lines.append(
            f"Authors with a branch to themselves: {len(together):,} of the "
            f"{len(together + apart):,} who have several {tree.unit}."
        )
    if apart:
        names = (f'"{author}"' if "," in str(author) else author for author in apart)
        lines.append(f"Split up, or mixed with others: {some(names)}.")
    return lines
