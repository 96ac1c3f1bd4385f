"""The `scale` command."""

import numpy as np

from stylonet._core.errors import counted, some
from stylonet.cli.job import Job
from stylonet.output.tables import write_rows, write_table
from stylonet.scaling.analysis import scale
from stylonet.scaling.files import write_scale
from stylonet.scaling.result import Scale
from stylonet.scaling.saved import FILE_NAME
from stylonet.scaling.settings import ScaleSettings


def run(job: Job, settings: ScaleSettings) -> list[str]:
    result = scale(job.corpus(), settings=settings)
    job.note(result.notes)
    for name, columns in result.tables.items():
        write_table(job.folder / f"{name}.csv", columns)
    if result.omitted:
        write_rows(job.folder / "left_out.csv", ["kind", "name", "reason"], result.omitted)
    if result.saved and settings.saved is None:
        write_scale(result, job.folder / FILE_NAME)
    if job.figures:
        _draw(job, result)
    return _findings(result, settings)


def _draw(job: Job, result: Scale) -> None:
    from stylonet.output.plot.style import save_figure
    from stylonet.scaling.plots import MOST_PANELS, plot_debates, plot_scale, plot_words

    if len(result.parties()) > MOST_PANELS:
        job.note([f"{result.party} has over {MOST_PANELS} values, too many for a panel each."])
    for name, plot in {
        "positions": plot_scale,
        "words": plot_words,
        "debates": plot_debates,
    }.items():
        if name in result.tables:
            job.note(save_figure(plot(result), job.folder / name))


def _findings(result: Scale, settings: ScaleSettings) -> list[str]:
    table, words = result.tables["positions"], result.tables["words"]["word"]
    names, positions = table["name"], table["position"]
    placed = counted(len(names), "text")
    if "debates" in result.tables:
        debates = counted(len(result.tables["debates"]["debate"]), "debate")
        placed = f"{counted(len(names), 'speaker')} from {debates}"
    where = "" if settings.saved is None else " on the saved scale"
    lowest, highest = (f"{names[at]} ({positions[at]:.2f})" for at in positions.argsort()[[0, -1]])
    span = f"from {lowest} to {highest}" if len(names) > 1 else lowest
    lines = [
        f"{result.method.capitalize()} placed {placed}{where}: {span}. "
        f"The median standard error is {np.median(table['se']):.2g}."
    ]
    means = [f"{party} {positions[rows].mean():.2f}" for party, rows in result.parties().items()]
    if means:
        lines.append(f"Means by {result.party}: {some(means, 12)}.")
    for end, rows in zip(("low", "high"), result.marking_words(8), strict=True):
        if len(rows):
            lines.append(f"Words of the {end} end: {', '.join(words[row] for row in rows)}.")
    if result.method != "wordscores" and not (settings.low or settings.high or settings.saved):
        lines.append("Which end is high means nothing in itself: set it with --low and --high.")
    return lines
