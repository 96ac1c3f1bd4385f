"""``stylonet rolling``"""

from stylonet._core.errors import counted
from stylonet.authorship.settings import RollingSettings
from stylonet.authorship.windows import rolling
from stylonet.cli.job import Job
from stylonet.output.tables import write_table
from stylonet.pipeline.verdicts import listed, questioned, trials_in_words


def run(job: Job, settings: RollingSettings) -> list[str]:
    """Attribute each part of the text."""
    result = rolling(job.corpus("known"), questioned(job, "text"), settings=settings)
    job.note(result.notes)
    write_table(job.folder / "rolling.csv", result.window_table())
    write_table(job.folder / "parts.csv", result.part_table())
    if job.figures:
        from stylonet.authorship.plots.rolling import plot_rolling
        from stylonet.output.plot.style import save_figure

        job.note(save_figure(plot_rolling(result), job.folder / "rolling"))
    parts = [
        f"Words {part.start:,} to {part.end:,}: "
        f"{'' if part.accepted else 'none accepted; nearest is '}{part.candidate}."
        for part in result.parts
    ]
    lines = [
        f"{result.name}: {counted(len(result.starts), 'window')}, {counted(len(parts), 'part')}.",
        *listed(parts, "parts.csv"),
        *trials_in_words([result.calibration]),
    ]
    if result.solo_works:
        lines.append(
            f"Rolled in the same way, {result.solo_switches} of "
            f"{counted(result.solo_works, 'known work')} had a part given to a wrong author."
        )
    return lines
