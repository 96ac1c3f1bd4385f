"""The texts of one snapshot, placed on a plane."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError
from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import takes_options
from stylonet.numerics import ordination
from stylonet.numerics.distances.measures import zscores
from stylonet.stylometry.distances.space import Snapshot, shortfall_notes, snapshot_sizes, spaces
from stylonet.stylometry.frequencies.table import FrequencyTable
from stylonet.stylometry.frequencies.tabulating import Capacity
from stylonet.stylometry.settings import MapSettings
from stylonet.stylometry.views.viewing import View, table_within

Floats = NDArray[np.float64]

_ANY_SIZE = "--method pca or the network command"
_CAPACITIES = {
    "mds": Capacity("Classical scaling", 3, 10_000, _ANY_SIZE),
    "nmds": Capacity("Non-metric scaling", 4, 3_000, "another --method or the network command"),
    "pca": Capacity("Principal component analysis", 3),
    "tsne": Capacity("t-SNE", 5, 10_000, _ANY_SIZE),
}
_MOST_ITEMS_FOR_CHANCE = 20  # a map of more items does not fit well by luck


@dataclass(frozen=True, eq=False, repr=False)
class TextMap(View):
    """A point for each text. With PCA, each of `words` has a row of `word_loadings`."""

    points: Floats  # (n_texts, 2)
    fit: Mapping[str, float]
    settings: MapSettings
    words: tuple[str, ...] = ()
    word_loadings: Floats | None = None

    def __repr__(self) -> str:
        return f"<TextMap of {len(self.names):,} texts. {self.title}: {self.fit_statement}>"

    @property
    def title(self) -> str:
        """The method, in words."""
        if self.settings.method == "pca":
            return f"Principal components of the {self.settings.pca_matrix} matrix"
        return _CAPACITIES[self.settings.method].view

    @property
    def fit_statement(self) -> str:
        """How faithful the map is, in words."""
        fit = self.fit
        if "variance_x" in fit:
            held = fit["variance_x"] + fit["variance_y"]
            return f"the two components hold {held:.1%} of the variance"
        if "stress" in fit:
            chance = f" (random data: {fit['chance_stress']:.3f})" if "chance_stress" in fit else ""
            return f"stress-1 is {fit['stress']:.3f}{chance}, alienation {fit['alienation']:.3f}"
        if "divergence" in fit:
            return (
                f"{fit['neighbors_kept']:.0%} of each text's {fit['neighbors']} nearest stay so on "
                f"the map (perplexity {fit['perplexity']:g}, divergence {fit['divergence']:.2f})"
            )
        return f"distances on the map correlate with the real ones at r = {fit['correlation']:.2f}"

    def point_table(self) -> dict[str, Sequence[Any]]:
        """The columns of map.csv."""
        x, y = self.points.T.tolist()
        columns: dict[str, Sequence[Any]] = {"name": self.names, "x": x, "y": y}
        for key, values in self.table.metadata.items():
            while key.casefold() in map(str.casefold, columns):
                key = f"meta_{key}"
            columns[key] = values
        return columns

    def loading_table(self) -> dict[str, Sequence[Any]]:
        """The columns of loadings.csv."""
        if self.word_loadings is None:
            raise InputError("Only a map made with --method pca has word loadings.")
        x, y = self.word_loadings.T.tolist()
        return {"word": self.words, "x": x, "y": y}

    def to_frame(self) -> Frame:
        """A row for each text."""
        return as_frame(self.point_table())

    @property
    def loadings(self) -> Frame:
        """A row for each word: its weight in the two components."""
        return as_frame(self.loading_table())


@takes_options(MapSettings)
def text_map(corpus: Any, *, settings: MapSettings) -> TextMap:
    """Place the texts on a plane, so that those alike in style lie close together.

    `corpus` is a `Corpus`, anything that `read_corpus` opens, or a `FrequencyTable`.
    """
    if settings.method == "pca" and settings.distance != ("delta",):
        raise InputError("--method pca works on the word frequencies, and takes no --distance.")
    table = table_within(corpus, settings, _CAPACITIES[settings.method])
    notes = table.notes + shortfall_notes(table, settings.mfw)
    if settings.method == "pca":
        return _components(table, settings, notes)
    [space] = spaces(table, settings)
    [distances] = space.matrices()
    _refuse_identical(distances.max() < 1e-12)
    if settings.method == "mds":
        points = ordination.classical_mds(distances)
        fit = {"correlation": ordination.distance_correlation(distances, points)}
    elif settings.method == "tsne":
        points, fit = _embedded(distances, settings)
    else:
        scaled = ordination.nonmetric_mds(distances, seed=settings.seed)
        points, fit = scaled.points, {"stress": scaled.stress, "alienation": scaled.alienation}
        if len(points) <= _MOST_ITEMS_FOR_CHANCE:
            fit["chance_stress"] = ordination.chance_stress(len(points), seed=settings.seed)
        if len(points) == 4:
            notes += ("Any four texts fit a non-metric map without stress, so it says little.",)
        elif scaled.degenerate:
            notes += (
                "The stress is low only because groups of texts have collapsed into points. "
                "Map each group by itself, or use --method mds.",
            )
    return TextMap(table, tuple(space.snapshots), notes, points, fit, settings)


def _components(table: FrequencyTable, settings: MapSettings, notes: tuple[str, ...]) -> TextMap:
    [(culling, (size,))] = snapshot_sizes(table, settings.mfw).items()
    columns = table.selections[culling][:size]
    values = table.values.take(columns, axis=1)
    _refuse_identical(not np.ptp(values, axis=0).any())
    found = ordination.pca(zscores(values) if settings.pca_matrix == "correlation" else values)
    fit = dict(zip(("variance_x", "variance_y"), found.explained.tolist(), strict=True))
    words = tuple(table.words[column] for column in columns)
    snapshots = (Snapshot("", culling, size),)
    return TextMap(table, snapshots, notes, found.points, fit, settings, words, found.loadings)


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
