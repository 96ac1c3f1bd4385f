"""The figures of a map of texts, and of the words behind its principal components."""

from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from stylonet.output.palette import color_values
from stylonet.output.plot.labels import Floats, place_labels
from stylonet.output.plot.scatter import draw_map, drawing_size, frame
from stylonet.output.plot.style import FAINT, styled
from stylonet.output.plot.texts import (
    new_page,
    note_unnamed,
    picture_settings,
    require,
)
from stylonet.output.settings import PictureSettings
from stylonet.stylometry.methods import describe
from stylonet.stylometry.views.plots.colors import view_colors
from stylonet.stylometry.views.result import TextMap

_WORD_COLOR = "#004499"


@styled
def plot_map(
    text_map: TextMap,
    *,
    ax: Axes | None = None,
    caption: str | None = None,
    labels: Literal["auto", "texts", "groups", "none"] | None = None,
    color_by: str | None = None,
) -> Axes:
    """Draw a map of texts. Options that are not given are those that it was made with.

    Parameters
    ----------
    text_map
        From `text_map`.
    ax
        The axes to draw in, at their final size, since names are placed for it. By default, a new
        figure.
    caption
        Replaces the caption that says how it was made.
    labels
        What to name: ``texts``, ``groups``, ``none``, or with ``auto`` the texts if they fit.
    color_by
        The column of metadata that colours the texts.

    Returns
    -------
    Axes
        What it was drawn in.

    Examples
    --------
    >>> texts = {"a": "yes yes no maybe", "b": "yes no no", "c": "maybe no no no"}
    >>> sn.plot_map(sn.text_map(texts), labels="texts").get_xlabel()
    'dimension 1'
    """
    require(text_map, TextMap, "text_map")
    settings = picture_settings(PictureSettings, text_map, labels=labels, color_by=color_by)
    coloring, groups = view_colors(text_map, settings.color_by)
    if caption is None:
        fit = text_map.fit_statement
        caption = f"{text_map.title}, {_subject(text_map)}. {fit[0].upper()}{fit[1:]}."
    points = text_map.points
    width, height = drawing_size(points, text_map.names, settings.labels)
    grown = np.interp(len(points), [40, 100, 300], [1, 1.2, 1])  # for its crowded middle
    ax = new_page(ax, (width * grown, height * grown), caption, coloring, (), (True, True))
    _name_axes(ax, text_map)
    unnamed = draw_map(ax, points, text_map.names, coloring, labels=settings.labels, groups=groups)
    note_unnamed(ax, unnamed)
    return ax


@styled
def plot_loadings(
    text_map: TextMap, *, ax: Axes | None = None, loadings: int | None = None
) -> Axes:
    """Draw the words behind a map of principal components.

    A word's loadings are its weights in x and y. The texts that lie in its direction on the map
    use it most.

    Parameters
    ----------
    text_map
        From `text_map`, with ``method="pca"``.
    ax
        The axes to draw in, at their final size, since names are placed for it. By default, a new
        figure.
    loadings
        How many of the most telling words to name. By default, as the map was made.

    Returns
    -------
    Axes
        What it was drawn in.

    Examples
    --------
    >>> texts = {"a": "yes yes no maybe", "b": "yes no no", "c": "maybe no no no"}
    >>> sn.plot_loadings(sn.text_map(texts, method="pca"), loadings=2).get_xlabel()
    'component 1 (...% of the variance)'
    """
    require(text_map, TextMap, "text_map")
    points = text_map._require_loadings()
    chosen = _outermost(points, text_map.settings.loadings if loadings is None else loadings)
    caption = (
        f"Word loadings in the {text_map.title.lower()}, {_subject(text_map)}. "
        "Texts that lie in a word's direction on the map use it more."
    )
    spanned = np.vstack([points, [0, 0]])
    ax = new_page(ax, (7.0, 6.0), caption, color_values([], ""), (), (True, True))
    _name_axes(ax, text_map)
    x, y = points.T
    ax.scatter(x, y, s=4, color="#b0b0b0", linewidths=0, rasterized=len(points) > 5000)
    rays = LineCollection([[(0, 0), tip] for tip in points[chosen]], colors=FAINT, lw=0.5, zorder=0)
    ax.add_collection(rays)
    ax.scatter(x[chosen], y[chosen], s=12, color=_WORD_COLOR, linewidths=0, zorder=3)
    frame(ax, spanned, (40, 24))
    words = [text_map.words[at] for at in chosen]
    place_labels(ax, points[chosen], words, radii=2, size=8.5, colors=_WORD_COLOR)
    return ax


def _subject(text_map: TextMap) -> str:
    made = describe(text_map.snapshots, text_map.settings)
    return f"{len(text_map.names):,} {text_map.unit}: {made}"


def _name_axes(ax: Axes, text_map: TextMap) -> None:
    fit = text_map.fit
    if "variance_x" in fit:
        ax.set_xlabel(f"component 1 ({fit['variance_x']:.1%} of the variance)")
        ax.set_ylabel(f"component 2 ({fit['variance_y']:.1%})")
        ax.axhline(0, color=FAINT, lw=0.6, zorder=0)
        ax.axvline(0, color=FAINT, lw=0.6, zorder=0)
    else:
        ax.set(xlabel="dimension 1", ylabel="dimension 2")


def _outermost(points: Floats, wanted: int) -> list[int]:
    """The longest loadings, but fewer where many point one way, so that each side has words."""
    by_length = np.argsort(-np.hypot(*points.T), kind="stable")
    sectors = np.floor(np.arctan2(*points[by_length].T) / (np.pi / 6))
    turns = np.zeros(len(points))
    for sector in np.unique(sectors):
        turns[sectors == sector] = np.arange(np.sum(sectors == sector))
    merits = np.hypot(*points[by_length].T) * 0.9**turns
    return by_length[np.argsort(-merits, kind="stable")][:wanted].tolist()
