"""``stylonet contrast``"""

from stylonet._core.errors import counted
from stylonet.authorship.settings import ContrastSettings
from stylonet.authorship.zeta import contrast
from stylonet.cli.job import Job
from stylonet.output.tables import write_table
from stylonet.pipeline.verdicts import listed

_SHOWN = 8


def run(job: Job, settings: ContrastSettings) -> list[str]:
    """List the words that set the groups apart."""
    result = contrast(job.corpus(), settings=settings)
    job.note(result.notes)
    write_table(job.folder / "words.csv", result.word_table())
    if job.figures and result.markers:
        from stylonet.authorship.plots.contrast import plot_contrast
        from stylonet.output.plot.style import save_figure

        job.note(save_figure(plot_contrast(result), job.folder / "contrast"))
    groups, lines = result.by_group(), []
    for group, markers in groups.items():
        preferred = [each.word for each in markers[:_SHOWN] if each.zeta > 0]
        lines.append(f"{group} prefers: {', '.join(preferred) or 'no word'}.")
        if len(groups) == 1:
            avoided = [each.word for each in markers[::-1][:_SHOWN] if each.zeta < 0]
            lines.append(
                f"It avoids, against {markers[0].against}: {', '.join(avoided) or 'no word'}."
            )
    return [
        f"{len(result.segments):,} groups, {counted(sum(result.segments.values()), 'segment')} of "
        f"{settings.segment_size:,} words"
        + ("." if settings.keep_names else "; proper names are left out (see --keep-names)."),
        *listed(lines, "words.csv"),
    ]
