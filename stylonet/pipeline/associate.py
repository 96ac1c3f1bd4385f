"""``stylonet associate``"""

import numpy as np

from stylonet._core.errors import counted, some
from stylonet.association.comparison import Comparison
from stylonet.association.network import Associations, associate
from stylonet.association.settings import AssociationSettings
from stylonet.cli.job import Job
from stylonet.output.gephi import write_gephi_csv
from stylonet.output.gexf import write_gexf
from stylonet.output.tables import write_table

_NAMED = 10
_CALLED = {
    "separation": "Keywords stand above the other words by",
    "cohesion": "Keywords activate each other to",
    "noise": "Noise strings among the associates:",
}


def run(job: Job, settings: AssociationSettings) -> list[str]:
    """Learn the network, query it and export it."""
    result = associate(job.corpus(), settings=settings)
    job.note(result.notes)
    write_table(job.folder / "activations.csv", result.columns())
    write_gexf(result.network, job.folder / "network.gexf")
    write_gephi_csv(result.network, job.folder)
    if result.comparison:
        write_table(job.folder / "comparison.csv", result.comparison.columns())
    if job.figures:
        _draw(job, result)
    return _findings(result) + (_compared(result.comparison) if result.comparison else [])


def _draw(job: Job, result: Associations) -> None:
    from stylonet.association.plots import plot_activations, plot_comparison, plot_neighborhood
    from stylonet.output.plot.style import save_figure

    job.note(save_figure(plot_activations(result), job.folder / "activations"))
    job.note(save_figure(plot_neighborhood(result), job.folder / "network"))
    if result.comparison:
        job.note(save_figure(plot_comparison(result.comparison), job.folder / "comparison"))


def _findings(result: Associations) -> list[str]:
    keywords, associates = some(result.keywords), result.associates
    strongest = ", ".join(result.words[unit] for unit in associates[:_NAMED])
    return [
        f"Learned {len(result.words):,} words from {counted(result.n_sentences, 'sentence')} in "
        f"{counted(result.n_texts, 'text')} ({result.settings.variant} variant).",
        f"With {keywords} on, {counted(len(associates), 'word rises', 'words rise')} above rest"
        + (f". The strongest: {strongest}." if strongest else "."),
    ]


def _compared(comparison: Comparison) -> list[str]:
    lines = []
    for name, sentence, message, gain, shuffled, p in zip(
        *comparison.columns().values(), strict=True
    ):
        if np.isnan(gain):
            lines.append("How closely the keywords hang together needs two or more of them.")
            continue
        lines.append(
            f"{_CALLED[name]} {message:.5g} with context and {sentence:.5g} without: a gain of "
            f"{_rough(gain)}, against {_rough(shuffled)} when shuffled (p = {p:.2g})."
        )
    return lines


def _rough(number: float) -> str:
    return np.format_float_positional(number, 2, fractional=False, trim="-")
