"""The page of a word map: a rotatable map in three dimensions, and each group's map."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from stylonet._core.settings import ALPHA
from stylonet.output.pages import Page, build_page
from stylonet.output.palette import color_values
from stylonet.wordmaps.joint import Array, JointFrequencies
from stylonet.wordmaps.mds import scale_map
from stylonet.wordmaps.passages import passages
from stylonet.wordmaps.results.wordmap import WordMap

_MOST_PAIRS = 300_000  # in all views together; each entry keeps its closest partners
_QUOTED_PAIRS, _QUOTES, _MOST_MARKS, _AROUND = 3000, 3, 8, 120


def explore_words(found: WordMap, *, quotes: bool | None = None) -> Page:
    """An offline page in which the map can be turned, and each word shows its partners.

    Parameters
    ----------
    found
        From `cooccur`.
    quotes
        Whether each pair shows a few of its sentences, so that the page holds parts of the texts.
        By default, as given to `cooccur`.

    Returns
    -------
    Page
        A notebook shows it, and its `save` writes it as one HTML file.

    Examples
    --------
    >>> words = ["war", "peace", "army", "tax", "debt", "budget", "trade", "jobs"]
    >>> found = sn.cooccur(sn.demo_corpus(), vocabulary=words)
    >>> sn.explore_words(found).save("words.html")
    """
    layout, settings, compared = found.require_layout(), found.settings, found.comparison
    n_views = 2 + (len(compared.groups) if compared else 0)

    def view(title: str, names: Sequence[str], joint: JointFrequencies, points: Array) -> Any:
        similarity = joint.similarity(settings.similarity)
        a, b = _closest_pairs(joint, similarity, _MOST_PAIRS // n_views // len(names) + 1)
        return {
            "title": title,
            "words": list(map(layout.names.index, names)),
            "dimensions": points.shape[1],
            "points": _in_space(points, 1),
            "nUnits": joint.n_units,
            "units": joint.own.tolist(),
            "a": a.astype(np.uint16),
            "b": b.astype(np.uint16),
            "joint": joint.counts[a, b].astype(np.float64),
            "similarity": similarity[a, b].astype(np.float32),
        }

    scalings = {layout.scaling.points.shape[1]: layout.scaling}
    for dimensions in {2, 3} - scalings.keys():
        if dimensions + 2 <= len(layout.names):
            scalings[dimensions] = scale_map(layout.dissimilarities, dimensions, settings)[0]
    p = layout.company_p
    verdict = f", no company beyond frequency (p = {p:.2g})" if p and p > ALPHA else ""
    joint = found.frequencies.take(layout.entries)
    views = [
        view(f"All texts, {dimensions}-D", layout.names, joint, scaling.points)
        | {"about": f"stress {scaling.stress:.3f}{verdict}"}
        for dimensions, scaling in sorted(scalings.items(), reverse=True)[:2]
    ]
    if compared:
        fitted = compared.pindis
        for at, group in enumerate(compared.groups):
            fit = fitted.fits[at, 0]
            views.append(
                view(group, compared.entries, compared.joints[at], fitted.maps[at])
                | {
                    "about": f"stress {compared.stresses[at]:.3f}, fit to the reference {fit:.2f}",
                    "reference": _in_space(np.sqrt(fit) * fitted.reference, 1),
                    "regions": None
                    if compared.regions is None
                    else _in_space(compared.regions[at], 2),
                    "implicit": (~fitted.present[at]).tolist(),
                    "p": compared.differences and compared.differences.entry_p[at].tolist(),
                }
            )
    data = {
        "names": layout.names,
        "colors": color_values(layout.clusters.tolist(), "cluster").colors,
        "unit": found.occurrences.context.unit,
        "coefficient": settings.similarity,
        "views": views,
        "quotes": _quotes(found, views[0])
        if (settings.quotes if quotes is None else quotes)
        else None,
    }
    assets = (
        Path(__file__).parent / "assets" / f"wordmap.{kind}" for kind in ("html", "css", "js")
    )
    return build_page("Word map", assets, data)


def _in_space(values: Array, n_axes: int) -> np.ndarray:
    """Points or matrices, with their last `n_axes` axes padded to three dimensions."""
    padding = [(0, 0)] + [(0, 3 - values.shape[-1])] * n_axes
    return np.pad(values, padding).astype(np.float32)


def _closest_pairs(
    joint: JointFrequencies, similarity: Array, most: int
) -> tuple[np.ndarray, np.ndarray]:
    """The pairs that occur together and are among either entry's `most` closest, closest first."""
    shared = (joint.counts > 0) & ~np.eye(len(similarity), dtype=bool)
    ranks = np.argsort(np.where(shared, -similarity, np.inf), kind="stable").argsort()
    a, b = np.nonzero(np.triu(shared & (np.minimum(ranks, ranks.T) < most)))
    order = np.argsort(-similarity[a, b], kind="stable")
    return a[order], b[order]


def _quotes(found: WordMap, view: dict[str, Any]) -> dict[str, list[list[str]]]:
    layout = found.require_layout()
    pairs = layout.entries[np.column_stack([view["a"], view["b"]])[:_QUOTED_PAIRS]]
    places = {name: at for at, name in enumerate(layout.names)}
    quoted = defaultdict(list)
    for passage in passages(found.occurrences, pairs.tolist(), _QUOTES):
        pieces = [
            piece if len(piece) <= 2 * _AROUND else f"{piece[:_AROUND]} … {piece[-_AROUND:]}"
            for piece in passage.pieces[: 2 * _MOST_MARKS + 1]
        ]
        quoted[f"{places[passage.a]} {places[passage.b]}"].append([passage.name, *pieces])
    return quoted
