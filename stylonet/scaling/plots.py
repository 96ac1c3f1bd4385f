"""Figures of a scale: the positions, the words and the debates."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, StrMethodFormatter

from stylonet._core.errors import InputError
from stylonet.output.palette import COLORS
from stylonet.output.plot.labels import place_labels
from stylonet.output.plot.style import FAINT, INK, MUTED, new_axes, plain, styled
from stylonet.scaling.result import MOST_PANELS, Scale

MOST_NAMES = 200  # beyond this, rows are drawn without names

_ROW_INCHES = 0.15
_UNNAMED_ROWS = 45  # the height that rows without names share
_MOST_VECTOR_POINTS = 2000
_LOW, _HIGH = COLORS[:2]


@styled
def plot_scale(scale: Scale, *, ax: Axes | None = None) -> Axes:
    """Draw each position with its 95% interval, in panels by party, ordered by their means.

    Parameters
    ----------
    scale
        From `scale`.
    ax
        The matplotlib axes to draw in. By default there is a new figure.

    Returns
    -------
    Axes
        The drawing, to change or save.

    Examples
    --------
    >>> texts = {"Ada": "wages and schools", "Bo": "schools and trade", "Cy": "trade and tax"}
    >>> axes = sn.plot_scale(sn.scale(texts, low="Ada"))
    """
    table = scale.arrays["positions"]
    panels = scale.parties()
    if not 0 < len(panels) <= MOST_PANELS:
        panels = {"": np.arange(len(table["name"]))}
    ax = _draw_intervals(ax, table["name"], table["position"], table, panels)
    ax.set_xlabel(f"{scale.method.capitalize()} position, with 95% interval")
    return ax


@styled
def plot_debates(scale: Scale, *, ax: Axes | None = None) -> Axes:
    """Draw how strongly each debate follows the common scale: near 1 fully, near 0 not at all.

    Parameters
    ----------
    scale
        From `scale`, by Wordshoal.
    ax
        The matplotlib axes to draw in. By default there is a new figure.

    Returns
    -------
    Axes
        The drawing, to change or save.

    Examples
    --------
    >>> import pandas as pd
    >>> said = {"Ada": "wages and schools ", "Bo": "schools and trade ", "Cy": "trade and tax "}
    >>> rows = [(who, day, 20 * text) for who, text in said.items() for day in (1, 2)]
    >>> speeches = pd.DataFrame(rows, columns=["speaker", "day", "text"])
    >>> axes = sn.plot_debates(sn.scale(speeches, debate="day"))
    """
    if "debates" not in scale.arrays:
        raise InputError(f"Only Wordshoal has debates; this scale is by {scale.method}.")
    table = scale.arrays["debates"]
    sizes = np.abs(table["loading"])
    margins = table["upper"] - table["loading"]
    limits = {"lower": sizes - margins, "upper": sizes + margins}
    ax = _draw_intervals(ax, table["debate"], sizes, limits, {"": np.arange(len(sizes))})
    ax.axvline(0, color=MUTED, linewidth=0.6)
    ax.set_xlabel("Size of the debate's loading on the common scale, with 95% interval")
    ax.set_title("Debates")
    return ax


@styled
def plot_words(scale: Scale, *, labels: int = 40, ax: Axes | None = None) -> Axes:
    """Draw each word's weight, which says to which end it pulls a text, against its count.

    Parameters
    ----------
    scale
        From `scale`.
    labels
        How many words to name: those that do most to mark each end.
    ax
        The matplotlib axes to draw in. By default there is a new figure.

    Returns
    -------
    Axes
        The drawing, to change or save.

    Examples
    --------
    >>> texts = {"Ada": "wages and schools", "Bo": "schools and trade", "Cy": "trade and tax"}
    >>> axes = sn.plot_words(sn.scale(texts, low="Ada"), labels=4)
    """
    table = scale.arrays["words"]
    points = np.column_stack([table["weight"], table["count"]])
    ax = new_axes(7.0, 5.5, ax)
    distinct = np.unique(points, axis=0)
    many = len(distinct) > _MOST_VECTOR_POINTS
    ax.plot(*distinct.T, "o", color="#b5b5b5", markersize=2, markeredgewidth=0, rasterized=many)
    low, high = scale.marking_words(labels // 2)
    named = np.concatenate([low, high])
    colors = [_LOW] * len(low) + [_HIGH] * len(high)
    ax.scatter(points[named, 0], points[named, 1], s=10, c=colors, linewidths=0, zorder=3)
    ax.set_yscale("log")
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.yaxis.set_minor_locator(NullLocator())
    ax.set_ylim(0.7, max(12, 1.5 * points[:, 1].max()))
    ax.margins(x=0.12)
    what = "score" if scale.method == "wordscores" else "weight"
    ax.set(xlabel=f"Word {what}, from the low end of the scale to the high", ylabel="Times used")
    place_labels(ax, points[named], [table["word"][at] for at in named], radii=1.6)
    return ax


def _draw_intervals(
    ax: Axes | None,
    names: Sequence[object],
    values: np.ndarray,
    limits: Mapping[str, Any],
    panels: Mapping[str, np.ndarray],
) -> Axes:
    """One row for each value, lowest first. A panel that has a title also shows its mean."""
    named = len(values) <= MOST_NAMES
    pitch = 1.0 if named else _UNNAMED_ROWS / len(values)
    heading = 0.0 if "" in panels else 1.7
    height = pitch * len(values) + (heading + 0.8) * len(panels)
    ax = new_axes(7.0, 0.9 + _ROW_INCHES * max(height, 6), ax)
    place: dict[str, Any] = {"va": "center", "transform": ax.get_yaxis_transform()}
    heights, top = np.empty(len(values)), 0.0
    for number, (title, rows) in enumerate(panels.items()):
        rows = rows[np.argsort(values[rows], kind="stable")]
        heights[rows] = top + heading + 0.4 + pitch * (np.arange(len(rows)) + 0.5)
        bottom = top + heading + 0.8 + pitch * len(rows)
        color, many = COLORS[number % 8], len(values) > _MOST_VECTOR_POINTS
        ends = limits["lower"][rows], limits["upper"][rows]
        width, size, alpha = (1.1, 4, 0.75) if named else (0.5, 1.5, 0.3)
        ax.hlines(heights[rows], *ends, color=color, linewidth=width, alpha=alpha, rasterized=many)
        dot = color if named else INK
        ax.plot(values[rows], heights[rows], "o", color=dot, ms=size, mew=0, rasterized=many)
        if title:
            mean = values[rows].mean()
            ax.axhspan(top, top + heading - 0.3, color="#f0f0f0", linewidth=0, zorder=1.6)
            ax.plot([mean, mean], [top + heading - 0.3, bottom], color=INK, lw=0.6, ls=(0, (3, 2)))
            label = f"{plain(title, 60)} (mean {mean:.2f})"
            ax.text(0.01, top + (heading - 0.2) / 2, label, size=8, weight="bold", **place)
        top = bottom
    ax.set_ylim(top, 0)
    ax.set_yticks([])
    ax.grid(axis="x", color=FAINT)
    ax.set_axisbelow(True)
    ax.spines["left"].set_visible(False)
    if named:
        # TextCounts rather than ticks, which cost several times as much to draw.
        for name, row in zip(names, heights, strict=True):
            ax.text(-0.01, row, plain(name), size=7.5, ha="right", **place)
    else:
        ax.set_ylabel(f"{len(values):,} in order (too many to name; see the table)")
    return ax
