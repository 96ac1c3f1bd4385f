"""Figures of a word map: the map, its dendrograms and its Shepard plot."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from stylonet._core.settings import ALPHA
from stylonet.numerics.trees import Tree
from stylonet.output.palette import color_values
from stylonet.output.plot.dendrogram import draw_tree, tree_size
from stylonet.output.plot.labels import place_labels
from stylonet.output.plot.legend import draw_points
from stylonet.output.plot.scatter import frame
from stylonet.output.plot.style import INK, MUTED, new_axes, new_panels, styled
from stylonet.wordmaps.joint import Array
from stylonet.wordmaps.results.wordmap import WordMap

_CIRCLE = np.exp(np.linspace(0, 2j * np.pi, 48, endpoint=False)).view(float).reshape(-1, 2)
_OUTLINE_GAP = 11  # points
_MOST_OUTLINES = 12
_MOST_ROWS = 250
_MOST_DOTS = 20_000


def on_plane(points: Array) -> Array:
    """The first two coordinates; a line lies along x."""
    return np.pad(points, ((0, 0), (0, 1)))[:, :2]


def _region_outlines(points: Array, regions: Array) -> Array:
    """(n, 48, 2): the shadow on the plane of each point's region."""
    flat = np.pad(np.nan_to_num(regions), ((0, 0), (0, 1), (0, 1)))[:, :2, :2]
    squares, axes = np.linalg.eigh(flat)
    return points[:, None] + (_CIRCLE * np.sqrt(abs(squares))[:, None]) @ axes.mT


def draw_regions(ax: Axes, points: Array, regions: Array, colors: Sequence[str]) -> None:
    """Shade the region of each point; the more there are, the fainter."""
    faces = to_rgba_array(list(colors), float(np.clip(0.6 / len(points), 0.015, 0.1)))
    # On a line, a region has no area, and only its edge shows.
    width = 7 if regions.shape[1] == 1 else 0.6
    edges = to_rgba_array(list(colors), 0.3)
    outlines = list(_region_outlines(points, regions))
    ax.add_collection(PolyCollection(outlines, fc=faces, ec=edges, linewidths=width), False)


@styled
def plot_word_map(found: WordMap, ax: Axes | None = None) -> Axes:
    """Draw the map, on which entries that occur together lie close, and outline its clusters.

    A dot's area grows with the entry's frequency. The axes mean nothing.

    Parameters
    ----------
    found
        From `cooccur`.
    ax
        Where to draw. Without it, a new figure is made.

    Returns
    -------
    Axes
        The drawing. Save it with ``.figure.savefig(path)``.

    Examples
    --------
    >>> words = ["war", "peace", "army", "tax", "debt", "budget", "trade", "jobs"]
    >>> found = sn.cooccur(sn.demo_corpus(), vocabulary=words)
    >>> axes = sn.plot_word_map(found)
    """
    layout = found.require_layout()
    size, dimensions = layout.scaling.points.shape
    side = float(np.clip(3.5 + np.sqrt(size) / 2, 5.5, 12))
    ax = new_axes(side, side * 0.85 if dimensions > 1 else 2.6, ax)
    units = found.occurrences.context.counted(found.frequencies.n_units)
    ax.set_title(f"Which words occur together, in {units}")
    clusters = [np.flatnonzero(layout.clusters == each) for each in np.unique(layout.clusters)]
    clusters = [members for members in clusters if len(members) > 1]
    which = f"the {_MOST_OUTLINES} tightest " * (len(clusters) > _MOST_OUTLINES)
    verdict = ""
    if (p := layout.company_p) is not None:
        verdict = f"{'Company' if p <= ALPHA else 'No company'} beyond frequency (p = {p:.2g}).\n"
    ax.set_xlabel(
        f"{verdict}Stress {layout.scaling.stress:.3f}{' in 3 dimensions' * (dimensions == 3)}. "
        f"Outlines: {which}{found.settings.linkage}-linkage clusters."
        + " Shaded: 95% regions."
        * (layout.regions is not None),
        color=MUTED,
        size=8,
    )
    ax.set(xticks=[], yticks=[])  # the axes of a scaled map are arbitrary
    ax.spines[:].set_visible(False)
    points, frequencies = on_plane(layout.scaling.points), found.frequencies.own[layout.entries]
    coloring = color_values(layout.clusters.tolist(), "cluster")
    radii = 1.5 + min(4.5, 40 / np.sqrt(size)) * np.sqrt(frequencies / frequencies.max())
    draw_points(ax, points, coloring, radii)
    gap = _OUTLINE_GAP / frame(ax, points, (40, 22))
    # Of many clusters, only those that the map keeps closest together can be told apart.
    clusters.sort(key=lambda members: points[members].var(0).sum() / (len(members) - 1))
    for members in clusters[:_MOST_OUTLINES]:
        color, outline = coloring.colors[members[0]], _rounded_hull(points[members], gap)
        ax.fill(*outline.T, fc=color + "12", ec=color + "b0", lw=0.8, zorder=1)
    if layout.regions is not None:
        draw_regions(ax, points, layout.regions, coloring.colors)
    order = np.argsort(-frequencies, kind="stable")
    names = [layout.names[entry] for entry in order]
    place_labels(ax, points[order], names, radii=radii[order], size=9 if size <= 60 else 7.5)
    return ax


def _rounded_hull(points: Array, gap: float) -> Array:
    """In each direction, `gap` beyond the point that reaches furthest that way."""
    furthest = points[(_CIRCLE @ points.T).argmax(1)]
    following = np.roll(furthest, -1, axis=0)
    return (np.stack([furthest, following], 1) + gap * _CIRCLE[:, None]).reshape(-1, 2)


@styled
def plot_word_trees(found: WordMap, ax: Axes | None = None) -> Figure:
    """Draw two trees of the entries. Where they agree, the clusters are compact.

    One joins clusters by their least similar pair (complete linkage), and the other by their most
    similar pair (single linkage).

    Parameters
    ----------
    found
        From `cooccur`.
    ax
        Where to draw. Without it, a new figure is made.

    Returns
    -------
    Figure
        It has a panel for each tree.

    Examples
    --------
    >>> words = ["war", "peace", "army", "tax", "debt", "budget", "trade", "jobs"]
    >>> found = sn.cooccur(sn.demo_corpus(), vocabulary=words)
    >>> figure = sn.plot_word_trees(found)
    """
    layout = found.require_layout()
    height = tree_size(min(len(layout.names), _MOST_ROWS))[1]
    figure, (axes,) = new_panels(8, height, ax, 1, len(layout.trees))
    coloring = color_values(layout.clusters.tolist(), "cluster")
    for panel, linkage in zip(axes, layout.trees, strict=True):
        panel.set(
            title=f"{linkage.capitalize()} linkage",
            xlabel=f"Similarity ({found.settings.similarity})",
        )
        panel.set_yticks([])
    for panel, tree in zip(axes, layout.trees.values(), strict=True):
        # Similarities of words are small, so measured from 1 all forks would crowd at the root.
        assert tree.heights is not None
        merges = tree.heights[tree.n_leaves :]
        lowest = max(0, merges.min() - np.ptp(merges) / 15 - 1e-3)
        heights = np.maximum(tree.heights - lowest, 0)
        shown = Tree(tree.n_leaves, tree.parents, heights[tree.parents] - heights, heights)
        draw_tree(
            panel, shown, layout.names, coloring, groups=[f"cluster {c}" for c in layout.clusters]
        )
        ticks = np.array(MaxNLocator(5, steps=[1, 2, 5]).tick_values(1 - merges.max(), 1 - lowest))
        ticks = ticks[(ticks >= 1 - merges.max() - 1e-9) & (ticks <= 1 - lowest + 1e-9)]
        panel.set_xticks(1 - lowest - ticks, [f"{tick:g}" for tick in ticks.round(9) + 0.0])
    return figure


@styled
def plot_shepard(found: WordMap, ax: Axes | None = None) -> Axes:
    """Draw each pair's distance on the map against its similarity: a Shepard plot.

    The closer the dots keep to the falling line, the truer the map.

    Parameters
    ----------
    found
        From `cooccur`.
    ax
        Where to draw. Without it, a new figure is made.

    Returns
    -------
    Axes
        The drawing. Save it with ``.figure.savefig(path)``.

    Examples
    --------
    >>> words = ["war", "peace", "army", "tax", "debt", "budget", "trade", "jobs"]
    >>> found = sn.cooccur(sn.demo_corpus(), vocabulary=words)
    >>> axes = sn.plot_shepard(found)
    """
    scaling = found.require_layout().scaling
    ax = new_axes(5.5, 4.2, ax)
    every = slice(None, None, 1 + len(scaling.distances) // _MOST_DOTS)
    similarities, many = 1 - scaling.dissimilarities[every], len(scaling.distances) > 300
    size, alpha = (2.5, 0.45) if many else (5, 0.8)
    distances = scaling.distances[every]
    ax.plot(similarities, distances, "o", ms=size, mew=0, alpha=alpha, rasterized=many)
    ax.plot(similarities, scaling.disparities[every], color=INK, drawstyle="steps-mid")
    ax.set(
        title=f"Shepard plot: stress {scaling.stress:.3f}, alienation {scaling.alienation:.3f}",
        xlabel=f"Similarity of a pair ({found.settings.similarity})",
        ylabel="Distance on the map",
        ylim=(0, None),
    )
    return ax
