"""``stylonet cooccur``"""

from collections.abc import Iterator
from itertools import compress
from typing import Any

import numpy as np

from stylonet._core.errors import counted, some
from stylonet._core.settings import ALPHA
from stylonet.cli.job import Job
from stylonet.output.gephi import write_gephi_csv
from stylonet.output.gexf import write_gexf
from stylonet.output.newick import newick
from stylonet.output.tables import write_table
from stylonet.wordmaps.analysis import cooccur
from stylonet.wordmaps.comparison import Comparison
from stylonet.wordmaps.settings import WordMapSettings
from stylonet.wordmaps.tables import fit_table, passage_table
from stylonet.wordmaps.wordmap import WordMap


def run(job: Job, settings: WordMapSettings) -> list[str]:
    """Map the vocabulary, and compare the groups if there are any."""
    found = cooccur(job.corpus(), settings=settings)
    job.note(found.notes)
    tables = ["entries", "forms", "joint"] + ["map"] * bool(found.layout)
    if found.comparison:
        tables += ["fit", "subjects", "vectors", "reference", "group_joint"]
    for table in tables:
        write_table(job.folder / f"{table}.csv", found.columns(table))
    if settings.pairs:
        write_table(job.folder / "sentences.csv", passage_table(found.passages(settings.pairs)))
    if layout := found.layout:
        write_gexf(found.network, job.folder / "network.gexf")
        write_gephi_csv(found.network, job.folder)
        for linkage, tree in layout.trees.items():
            text = newick(tree, layout.names) + "\n"
            (job.folder / f"tree_{linkage}.nwk").write_text(text, "utf-8", newline="\n")
        if job.figures:
            _draw(job, found)
    return [*_findings(found), *(_differences(found.comparison) if found.comparison else ())]


def _draw(job: Job, found: WordMap) -> None:
    from stylonet.output.plot.style import save_figure
    from stylonet.wordmaps.page import explore_words
    from stylonet.wordmaps.plots import pindis, wordmap

    explore_words(found).save(job.folder / "index.html")
    figures: list[tuple[str, Any]] = [
        ("map", wordmap.plot_word_map),
        ("dendrogram", wordmap.plot_word_trees),
        ("shepard", wordmap.plot_shepard),
        ("subjects", pindis.plot_subjects),
        ("fit", pindis.plot_fits),
        ("groups", pindis.plot_group_maps),
    ]
    for name, plot in figures[: None if found.comparison else 3]:
        job.note(save_figure(plot(found), job.folder / name))


def _findings(found: WordMap) -> Iterator[str]:
    names, joint = found.names, found.frequencies
    a, b = np.nonzero(np.triu(joint.counts, 1))
    yield (
        f"{len(names):,} entries in {found.occurrences.context.counted(joint.n_units)}; "
        f"pairs that occur together: {len(a):,} of {len(names) * (len(names) - 1) // 2:,}."
    )
    similarities = joint.similarity(found.settings.similarity)[a, b]
    if closest := [
        f"{names[a[at]]} + {names[b[at]]} ({similarities[at]:.2f})"
        for at in np.argsort(-similarities, kind="stable")[:4]
    ]:
        yield f"Closest: {', '.join(closest)}."
    if layout := found.layout:
        yield (
            f"Stress in {counted(layout.scaling.points.shape[1], 'dimension')} is "
            f"{layout.scaling.stress:.3f}, against {layout.chance_stress:.3f} with the "
            "similarities shuffled."
        )


def _differences(compared: Comparison) -> Iterator[str]:
    table = fit_table(compared)
    n_models = len(set(table["model"]))
    mean = {name: column[-n_models:] for name, column in table.items()}  # of all groups, from P0 on
    listed = [f"{model} {fit:.2f}" for model, fit in zip(mean["model"], mean["fit"], strict=True)]
    if tested := "chance" in mean:
        listed = [f"{fit} ({level:.2f})" for fit, level in zip(listed, mean["chance"], strict=True)]
    maps = counted(len(compared.groups), "map")
    yield f"PINDIS of {maps}, mean fit{' (by chance)' * tested}: {', '.join(listed)}."
    if tested:
        p = mean["p"][0]
        yield f"The maps fit {'' if p <= ALPHA else 'no '}better than chance (P0, p = {p:.2g})."
    if "noise" in mean:
        p, better = mean["noise_p"][0], compress(mean["model"], mean["gain_p"] <= ALPHA)
        yield (
            f"They depart from the reference by {'' if p <= ALPHA else 'no '}more than noise, "
            f"which alone would give {mean['noise'][0]:.2f} (p = {p:.2g}). Models that gain "
            f"more than they would from noise: {some(better) or 'none'}."
        )
    if differences := compared.differences:
        parts = "texts" if differences.whole_texts else "passages"
        groups, entries = np.nonzero(differences.entry_p <= ALPHA)
        order = np.argsort(-differences.changes[groups, entries], kind="stable")
        words = [f"{compared.entries[entries[at]]} ({compared.groups[groups[at]]})" for at in order]
        if len(compared.groups) == 2:  # each differs from the other alike
            words = list(dict.fromkeys(compared.entries[entries[at]] for at in order))
        yield (
            f"Words whose company differs by more than reshuffling the {parts} explains: "
            f"{some(words, 6) or 'none'}."
        )
