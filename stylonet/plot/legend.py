"""Coloured points, and the legends that explain them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from stylonet.palette import Coloring, Key, ramp
from stylonet.plot.style import plain

# Each shape's marker, and the factor that makes it look as large as a circle.
_MARKERS = {
    "circle": ("o", 1.0),
    "square": ("s", 0.86),
    "triangle-up": ("^", 1.1),
    "diamond": ("D", 0.82),
    "triangle-down": ("v", 1.1),
    "cross": ("P", 1.08),
}
_OUTLINE = "#00000090"
_MOST_VECTOR_POINTS = 5000
_RAMP_STEPS = 6
_LUMA, _PALEST_LINE = np.array([0.3, 0.59, 0.11]), 0.68


def draw_points(ax: Axes, points: ArrayLike, coloring: Coloring, radii: ArrayLike = 3.0) -> None:
    """Draw (n, 2) `points` in their colours and shapes. Very many become a picture in the SVG."""
    places, shapes = np.asarray(points), np.array(coloring.shapes)
    sizes = np.broadcast_to(np.asarray(radii, float), len(places))
    channels = np.frombuffer(bytes.fromhex("".join(coloring.colors).replace("#", "")), np.uint8)
    colors = channels.reshape(-1, 3) / 255
    for shape, (marker, factor) in _MARKERS.items():
        if (own := shapes == shape).any():
            ax.scatter(
                *places[own].T,
                s=(2 * factor * sizes[own]) ** 2,
                c=colors[own],
                marker=marker,
                edgecolors=_OUTLINE,
                linewidths=min(0.4, sizes.mean() / 8) if sizes.mean() > 1 else 0,
                zorder=3,
                rasterized=len(places) > _MOST_VECTOR_POINTS,
            )


def line_colors(coloring: Coloring) -> list[str]:
    """Each value's colour, darkened where a thin line of it would not show on white."""
    darkened = {}
    for color in set(coloring.colors):
        channels = np.array(to_rgb(color))
        darkened[color] = to_hex(channels * min(1, _PALEST_LINE / (channels @ _LUMA + 1e-9)))
    return [darkened[color] for color in coloring.colors]


def color_entries(coloring: Coloring) -> list[tuple[Artist, str]]:
    """The lines of a legend for `coloring`. A ramp is shown by round values along it."""
    keys = list(coloring.keys)
    if coloring.span:
        low, high = coloring.span
        ticks = np.array(MaxNLocator(_RAMP_STEPS, steps=[1, 2, 5]).tick_values(low, high))
        margin = (ticks[1] - ticks[0]) / 3
        ticks = np.array([low, *ticks[(ticks > low + margin) & (ticks < high - margin)], high])
        colors = ramp((ticks - low) / (high - low))
        keys[:0] = [
            Key(f"{tick:,.0f}" if abs(tick) >= 1e4 else f"{tick:.6g}", color, "circle")
            for tick, color in zip(ticks, colors, strict=True)
        ]
    return [(_swatch(key), key.label) for key in keys]


def _swatch(key: Key) -> Line2D:
    marker, factor = _MARKERS[key.shape]
    return Line2D([], [], ls="", marker=marker, ms=6 * factor, mfc=key.color, mec=_OUTLINE, mew=0.4)


def add_legend(
    ax: Axes, entries: Sequence[tuple[Artist | None, object]], title: str = "", **options: Any
) -> Legend:
    """A legend of (handle, label) entries, by default to the right of `ax`.

    An entry without a handle is a heading. A label may start with an underscore.
    """
    if "loc" not in options:
        options |= {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "borderaxespad": 0}
    legend = ax.legend(
        [handle or Line2D([], [], ls="") for handle, _ in entries],
        ["label"] * len(entries),
        title=plain(title, 28),
        title_fontproperties={"size": 8, "weight": "bold"},
        **{"alignment": "left", "handletextpad": 0.5, "handlelength": 1.5, "columnspacing": 1.0}
        | options,
    )
    for text, (handle, label) in zip(legend.get_texts(), entries, strict=True):
        text.set_text(plain(label, 28))
        if handle is None:
            text.set(weight="bold")
    return legend
