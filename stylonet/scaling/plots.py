"""Figures of a scale: the positions, the words and the debates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, NullLocator, StrMethodFormatter

from stylonet._core.errors import InputError
from stylonet.output.palette import COLORS
from stylonet.output.plot.labels import place_labels
from stylonet.output.plot.style import FAINT, INK, MUTED, new_axes, plain, styled
from stylonet.scaling.covariates import as_numbers
from stylonet.scaling.result import MOST_PANELS, Scale

MOST_NAMES = 200  # beyond this, rows are drawn without names

_ROW_INCHES = 0.15
_UNNAMED_ROWS = 45  # the height that rows without names share
_MOST_VECTOR_POINTS = 2000
_NO_SCALE = "No scale was found: these differences may be chance"
_MOST_PATHS = 8  # each has a colour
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
    names, panels, means = list(table["name"]), scale.parties(), {}
    if 0 < len(panels) <= MOST_PANELS:
        parties = scale.arrays["parties"]
        limits = zip(parties["position"], parties["lower"], parties["upper"], strict=True)
        means = dict(zip(panels, limits, strict=True))
    else:
        panels = {"": scale.placed}
    if len(references := np.setdiff1d(np.arange(len(names)), scale.placed)):
        panels = {title or "Scored texts": rows for title, rows in panels.items()}
        panels["References (given position)"] = references
        for row in references:
            names[row] = f"{names[row]} ({table['reference'][row]:g})"
    ax = _draw_intervals(ax, names, table["position"], table, panels, means, scale.found)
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
    panels = {"": np.arange(len(sizes))}
    ax = _draw_intervals(ax, table["debate"], sizes, limits, panels, {}, scale.found)
    ax.axvline(0, color=MUTED, linewidth=0.6)
    ax.set_xlabel("Size of the debate's loading on the common scale, with 95% interval")
    ax.set_title("Debates" if scale.found else _NO_SCALE)
    return ax


@styled
def plot_trends(scale: Scale, *, ax: Axes | None = None) -> Axes:
    """Draw each party's path over time, with 95% intervals; of many parties, the longest paths.

    Parameters
    ----------
    scale
        From `scale`, with `time`.
    ax
        The matplotlib axes to draw in. By default there is a new figure.

    Returns
    -------
    Axes
        The drawing, to change or save.

    Examples
    --------
    >>> result = sn.scale(sn.read_corpus(sn.demo_corpus(), where="year>=2002"), time="year")
    >>> axes = sn.plot_trends(result)
    """
    if "trends" not in scale.arrays:
        raise InputError("There are no paths to draw. They need --time, and a scale beyond chance.")
    table, ax = scale.arrays["trends"], new_axes(7.5, 4.5, ax)
    times: Any = as_numbers(table["time"])
    if times is None:
        labels, times = np.unique(list(map(str, table["time"])), return_inverse=True)
        step = -(-len(labels) // 12)
        ax.set_xticks(range(0, len(labels), step), map(plain, labels[::step]), rotation=45)
    elif isinstance(table["time"][0], str):
        times = np.array(table["time"], "datetime64[D]")
    elif (times % 1 == 0).all():
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    parties: Counter[str] = Counter(table["party"])
    paths = {}
    for (party, _), color in zip(parties.most_common(_MOST_PATHS), COLORS, strict=False):
        rows = np.array(table["party"]) == party
        ends = table["lower"][rows], table["upper"][rows]
        ax.vlines(times[rows], *ends, color=color, linewidth=1, alpha=0.5)
        [paths[party]] = ax.plot(times[rows], table["position"][rows], "o-", color=color, ms=3.5)
    title = f"{len(paths)} of {len(parties)}" if len(paths) < len(parties) else None
    place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1, 1), "frameon": False}
    ax.legend(paths.values(), [plain(party, 28) for party in paths], title=title, **place)
    ax.set_xlabel(plain(scale.settings.time))
    ax.set_ylabel(f"{scale.method.capitalize()} position, with 95% interval")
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
    low, high = scale.marking_words(labels // 2 if scale.found else 0)
    if not scale.found:
        ax.set_title(_NO_SCALE)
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
    means: Mapping[str, tuple[float, float, float]],
    ranked: bool,
) -> Axes:
    """One row for each value: lowest first if they are `ranked`, and else grey and as they come."""
    named = len(values) <= MOST_NAMES
    pitch = 1.0 if named else _UNNAMED_ROWS / len(values)
    heading = 0.0 if "" in panels else 1.7
    height = pitch * len(values) + (heading + 0.8) * len(panels)
    ax = new_axes(7.0, 0.9 + _ROW_INCHES * max(height, 6), ax)
    place: dict[str, Any] = {"va": "center", "transform": ax.get_yaxis_transform()}
    heights, top = np.empty(len(values)), 0.0
    for number, (title, rows) in enumerate(panels.items()):
        rows = rows[np.argsort(values[rows], kind="stable")] if ranked else rows
        heights[rows] = top + heading + 0.4 + pitch * (np.arange(len(rows)) + 0.5)
        bottom = top + heading + 0.8 + pitch * len(rows)
        results = ranked and (title in means or not number)  # the others are references
        color, many = COLORS[number % 8] if results else MUTED, len(values) > _MOST_VECTOR_POINTS
        ends = limits["lower"][rows], limits["upper"][rows]
        width, size, alpha = (1.1, 4, 0.75) if named else (0.5, 1.5, 0.3)
        ax.hlines(heights[rows], *ends, color=color, linewidth=width, alpha=alpha, rasterized=many)
        dot = color if named else INK
        ax.plot(values[rows], heights[rows], "o", color=dot, ms=size, mew=0, rasterized=many)
        if title:
            ax.axhspan(top, top + heading - 0.3, color="#f0f0f0", linewidth=0, zorder=1.6)
            label = plain(title, 60)
            if title in means:
                (mean, lower, upper), span = means[title], [top + heading - 0.3, bottom]
                ax.plot([mean, mean], span, color=INK, lw=0.6, ls=(0, (3, 2)))
                interval = "no interval" if np.isnan(lower) else f"{lower:.2f} to {upper:.2f}"
                label += f" (mean {mean:.2f}; {interval})"
            ax.text(0.01, top + (heading - 0.2) / 2, label, size=8, weight="bold", **place)
        top = bottom
    if not ranked:
        ax.set_title(_NO_SCALE)
    ax.set_ylim(top, 0)
    ax.set_yticks([])
    ax.grid(axis="x", color=FAINT)
    ax.set_axisbelow(True)
    ax.spines["left"].set_visible(False)
    if named:
        # Texts rather than ticks, which cost several times as much to draw.
        for name, row in zip(names, heights, strict=True):
            ax.text(-0.01, row, plain(name), size=7.5, ha="right", **place)
    else:
        ax.set_ylabel(f"{len(values):,} rows (too many to name; see the table)")
    return ax
