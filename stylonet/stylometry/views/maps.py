"""The texts of one snapshot, placed on a plane."""

from functools import partial

import numpy as np

from stylonet._core.errors import InputError
from stylonet._core.options import takes_options
from stylonet.numerics import ordination
from stylonet.numerics.distances.measures import Floats, zscores
from stylonet.stylometry.distances.result import DistanceMatrix
from stylonet.stylometry.distances.space import shortfall_notes, snapshots_of
from stylonet.stylometry.frequencies.tabulating import Capacity
from stylonet.stylometry.settings import MapSettings
from stylonet.stylometry.views.result import MAP_TITLES, TextMap
from stylonet.stylometry.views.viewing import Viewed, matrices, table_within

_ANY_SIZE = "--method pca or the network command"
_CAPACITIES = {
    "mds": Capacity(MAP_TITLES["mds"], 3, 10_000, _ANY_SIZE),
    "nmds": Capacity(MAP_TITLES["nmds"], 4, 3_000, "another --method or the network command"),
    "pca": Capacity(MAP_TITLES["pca"], 3),
    "tsne": Capacity(MAP_TITLES["tsne"], 5, 10_000, _ANY_SIZE),
}
_MOST_ITEMS_FOR_CHANCE = 20  # a map of more items does not fit well by luck
_ROUNDING = 1e-12  # a smaller distance is what arithmetic leaves between equal texts


@takes_options(MapSettings)
def text_map(corpus: Viewed, *, settings: MapSettings) -> TextMap:
    """Place the texts on a plane, so that those alike in style lie close together.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or their `Counts` or `FrequencyTable`,
        or, for any method but ``pca``, a `DistanceMatrix`.

    Returns
    -------
    TextMap
        A point for each text, and how faithful the map is.

    Examples
    --------
    >>> plane = sn.text_map(sn.demo_corpus(), mfw=300)
    >>> list(plane.to_frame())[:4]
    ['name', 'x', 'y', 'author']
    >>> print(plane.fit_statement)
    distances on the map correlate with the real ones at r = 0...
    """
    if settings.method == "pca" and isinstance(corpus, DistanceMatrix):
        raise InputError(
            "--method pca works on the word frequencies, not on a DistanceMatrix. "
            "Give the texts, or their frequency_table."
        )
    if settings.method == "pca" and settings.distance != ("delta",):
        raise InputError("--method pca works on the word frequencies, and takes no --distance.")
    table = table_within(corpus, settings, _CAPACITIES[settings.method])
    [snapshot] = snapshots_of(table, settings)
    notes = table.notes + shortfall_notes(table, settings.mfw)
    result = partial(TextMap, table=table, settings=settings, corpora=table.corpora)
    if settings.method == "pca":
        columns = table.selections[snapshot.culling][: snapshot.mfw]
        values = table.percentages(columns)
        _refuse_identical(not np.ptp(values, axis=0).any())
        values = zscores(values) if settings.pca_matrix == "correlation" else values
        found = ordination.pca(values)
        return result(
            snapshots=(snapshot._replace(distance=""),),
            points=found.points,
            fit=dict(zip(("variance_x", "variance_y"), found.explained.tolist(), strict=True)),
            words=tuple(table.words[column] for column in columns),
            word_loadings=found.loadings,
            notes=notes,
        )
    [distances] = matrices(corpus, table, settings)
    _refuse_identical(distances.max() < _ROUNDING)
    if settings.method == "mds":
        points = ordination.classical_mds(distances)
        fit = {"correlation": ordination.distance_correlation(distances, points)}
    elif settings.method == "tsne":
        points, fit = _embedded(distances, settings)
    else:
        points, fit, doubts = _nonmetric(distances, settings.seed)
        notes += doubts
    return result(snapshots=(snapshot,), points=points, fit=fit, notes=notes)


def _nonmetric(distances: Floats, seed: int) -> tuple[Floats, dict[str, float], tuple[str, ...]]:
    scaled = ordination.nonmetric_mds(distances, seed=seed)
    points, fit = scaled.points, {"stress": scaled.stress, "alienation": scaled.alienation}
    if len(points) <= _MOST_ITEMS_FOR_CHANCE:
        fit["chance_stress"] = ordination.chance_stress(len(points), seed=seed)
    notes: tuple[str, ...] = ()
    if len(points) == 4:
        notes = ("Any four texts fit a non-metric map without stress, so it says little.",)
    elif scaled.degenerate:
        notes = (
            "The stress is low only because groups of texts have collapsed into points. "
            "Map each group by itself, or use --method mds.",
        )
    return points, fit, notes


def _embedded(distances: Floats, settings: MapSettings) -> tuple[Floats, dict[str, float]]:
    if (settings.perplexity or 0) >= len(distances) - 1:
        raise InputError(
            f"--perplexity must be below {len(distances) - 1} for {len(distances)} texts; "
            f"got {settings.perplexity:g}."
        )
    found = ordination.tsne(distances, settings.perplexity, settings.seed)
    return found.points, {
        "neighbors_kept": found.neighbors_kept,
        "neighbors": found.n_checked,
        "perplexity": found.perplexity,
        "divergence": found.divergence,
    }


def _refuse_identical(identical: bool) -> None:
    if identical:
        raise InputError("The texts do not differ in the chosen words, so there is nothing to map.")
