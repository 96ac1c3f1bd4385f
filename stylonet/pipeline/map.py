"""``stylonet map``"""

import numpy as np

from stylonet.cli.job import Job
from stylonet.output.tables import write_table
from stylonet.pipeline.methods import write_methods
from stylonet.stylometry.settings import MapSettings
from stylonet.stylometry.views.maps import TextMap, text_map

_WORDS_SHOWN = 5


def run(job: Job, settings: MapSettings) -> list[str]:
    """Place the texts on a plane."""
    found = text_map(job.corpus(), settings=settings)
    job.note(found.notes)
    write_table(job.folder / "map.csv", found.point_table())
    write_table(job.folder / "fit.csv", {"measure": found.fit, "value": found.fit.values()})
    if found.words:
        write_table(job.folder / "loadings.csv", found.loading_table())
    write_methods(found, job.folder, job.reading)
    if job.figures:
        from stylonet.output.plot.style import save_figure
        from stylonet.stylometry.views.plots.maps import plot_loadings, plot_map

        job.note(save_figure(plot_map(found), job.folder / "map"))
        if found.words and settings.loadings:
            job.note(save_figure(plot_loadings(found), job.folder / "loadings"))
    made = f"{len(found.names):,} {found.unit} on {found.snapshots[0].mfw:,} words"
    return [f"{found.title}, {made}: {found.fit_statement}.", *_poles(found)]


def _poles(found: TextMap) -> list[str]:
    """The words that pull furthest each way."""
    if found.word_loadings is None:
        return []
    lines = []
    for axis, sign, side in ((0, -1, "Left"), (0, 1, "Right"), (1, 1, "Top"), (1, -1, "Bottom")):
        pulls = sign * found.word_loadings[:, axis]
        order = np.argsort(-pulls, kind="stable")[:_WORDS_SHOWN]
        if words := [found.words[at] for at in order if pulls[at] > 0]:
            lines.append(f"{side}: {', '.join(words)}.")
    return lines
