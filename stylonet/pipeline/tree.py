"""``stylonet tree``"""

from stylonet.consensus.tree import TextTree, consensus_tree
from stylonet.errors import some
from stylonet.export.methods import write_methods
from stylonet.export.newick import write_newick
from stylonet.export.tables import write_table
from stylonet.pipeline.job import Job
from stylonet.settings.views import TreeSettings


def run(job: Job, settings: TreeSettings) -> list[str]:
    """Cluster the corpus."""
    tree = consensus_tree(job.corpus(), settings=settings)
    job.note(tree.notes)
    write_newick(tree, job.folder / "tree.nwk")
    write_table(job.folder / "branches.csv", tree.branch_table())
    write_methods(tree, job.folder, job.reading)
    if job.figures:
        from stylonet.plot.style import save_figure
        from stylonet.plot.tree import plot_tree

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
