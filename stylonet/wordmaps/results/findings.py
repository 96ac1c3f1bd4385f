"""What a word map and a comparison found, in words."""

from collections.abc import Iterator
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np

from stylonet._core.errors import counted, some
from stylonet._core.settings import ALPHA
from stylonet.wordmaps.comparison import MapComparison
from stylonet.wordmaps.results.tables import fit_table

if TYPE_CHECKING:
    from stylonet.wordmaps.results.wordmap import WordMap


def of_map(found: "WordMap") -> Iterator[str]:
    """The counts, whether the words keep company, and if so the closest pairs and the stress."""
    names, joint = found.names, found.frequencies
    a, b = np.nonzero(np.triu(joint.counts, 1))
    yield (
        f"{len(names):,} entries in {found.occurrences.context.counted(joint.n_units)}; "
        f"pairs that occur together: {len(a):,} of {len(names) * (len(names) - 1) // 2:,}."
    )
    layout = found.layout
    if layout and (p := layout.company_p) is not None:
        if p > ALPHA:
            yield (
                f"No company is found beyond what the words' frequencies explain (p = {p:.2g}), "
                "so do not read the map or its clusters as themes."
            )
            return
        yield f"The words keep company beyond what their frequencies explain (p = {p:.2g})."
    similarities = joint.similarity(found.settings.similarity)[a, b]
    if closest := [
        f"{names[a[at]]} + {names[b[at]]} ({similarities[at]:.2f})"
        for at in np.argsort(-similarities, kind="stable")[:4]
    ]:
        yield f"Closest: {', '.join(closest)}."
    if layout:
        dimensions = counted(layout.scaling.points.shape[1], "dimension")
        yield f"Stress in {dimensions} is {layout.scaling.stress:.3f}."


def of_comparison(compared: MapComparison) -> Iterator[str]:
    """The mean fits, against chance and noise, and the words that differ."""
    table = fit_table(compared)
    n_models = len(set(table["model"]))
    mean = {name: column[-n_models:] for name, column in table.items()}  # of all groups, from P0 on
    listed = [f"{model} {fit:.2f}" for model, fit in zip(mean["model"], mean["fit"], strict=True)]
    if tested := "chance" in mean:
        listed = [f"{fit} ({level:.2f})" for fit, level in zip(listed, mean["chance"], strict=True)]
    maps = counted(len(compared.groups), "map")
    yield f"PINDIS of {maps}, mean fit{' (of random maps)' * tested}: {', '.join(listed)}."
    if tested:
        p = mean["p"][0]
        verdict = "agree" if p <= ALPHA else "show no agreement"
        if compared.pindis.is_hypothesis:
            verdict += " with the hypothesis"
        yield f"The maps {verdict} beyond chance and the words' frequencies (P0, p = {p:.2g})."
    if "noise" in mean:
        p, better = mean["noise_p"][0], compress(mean["model"], mean["gain_p"] <= ALPHA)
        causes = "noise" if compared.pindis.is_hypothesis else "noise and frequency"
        yield (
            f"They depart from the reference by {'' if p <= ALPHA else 'no '}more than {causes} "
            f"(p = {p:.2g}); noise alone would give a fit of {mean['noise'][0]:.2f}. Models that "
            f"gain more than they would from noise: {some(better) or 'none'}."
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
