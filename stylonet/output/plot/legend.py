"""Coloured points, and the legends that explain them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.offsetbox import DrawingArea
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from stylonet.output.palette import Coloring, Key, ramp
from stylonet.output.plot.style import font_families, plain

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
_MOST_SINGLE_POINTS, _MOST_VECTOR_POINTS = 600, 10_000
_MOST_STAMPS = 150
_RAMP_STEPS = 6
_LUMA, _PALEST_LINE = np.array([0.3, 0.59, 0.11]), 0.68


def draw_points(ax: Axes, points: ArrayLike, coloring: Coloring, radii: ArrayLike = 3.0) -> None:
    """Draw (n, 2) `points` in their colours and shapes. Very many become a picture in the SVG."""
    places, shapes, colors = map(np.asarray, (points, coloring.shapes, coloring.colors))
    sizes = np.broadcast_to(np.asarray(radii, float), len(places))
    outline = min(0.4, sizes.mean() / 8) if sizes.mean() > 1 else 0
    if len(places) > _MOST_SINGLE_POINTS:
        _stamp_points(ax, places, shapes, colors, sizes, outline)
        return
    for shape, (marker, factor) in _MARKERS.items():
        if (own := shapes == shape).any():
            areas = (2 * factor * sizes[own]) ** 2
            x, y = places[own].T
            ax.scatter(x, y, areas, colors[own], marker=marker, ec=_OUTLINE, lw=outline, zorder=3)


def _stamp_points(
    ax: Axes, places: NDArray, shapes: NDArray, colors: NDArray, radii: NDArray, outline: float
) -> None:
    """Points that look alike are stamped from one marker, which is far quicker.

    They are dealt into layers, so that where groups mix, the last one does not hide the others.
    """
    step = radii.max() / 8
    steps = np.rint(radii / step).astype(int)
    looks = np.unique(np.char.add(colors, shapes), return_inverse=True)[1] + len(places) * -steps
    n_layers = np.clip(_MOST_STAMPS // len(np.unique(looks)), 1, 12)
    layers = np.random.default_rng(0).integers(n_layers, size=len(places))
    order = np.lexsort((looks, layers))
    for batch in np.split(order, np.flatnonzero(np.diff(looks[order])) + 1):
        stamp = _marker(colors[batch[0]], shapes[batch[0]], steps[batch[0]] * step, outline)
        stamp.set(data=places[batch].T, zorder=3, rasterized=len(places) > _MOST_VECTOR_POINTS)
        ax.add_line(stamp)


def _marker(color: str, shape: str, radius: float, outline: float) -> Line2D:
    marker, factor = _MARKERS[shape]
    size = 2 * factor * radius
    return Line2D([], [], ls="", marker=marker, ms=size, mfc=color, mec=_OUTLINE, mew=outline)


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
    return [(_marker(key.color, key.shape, 3, 0.4), key.label) for key in keys]


def add_legend(
    ax: Axes, entries: Sequence[tuple[Artist | None, object]], title: str = "", **options: Any
) -> Legend:
    """A legend of (handle, label) entries, by default to the right of `ax`.

    An entry without a handle is a heading. A label may start with an underscore.
    """
    if "loc" not in options:
        options |= {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "borderaxespad": 0}
    spacing: dict[str, Any] = {"handletextpad": 0.5, "handlelength": 1.5, "columnspacing": 1.0}
    legend = ax.legend(
        [handle or Line2D([], [], ls="") for handle, _ in entries],
        ["label"] * len(entries),
        title=plain(title, 28),
        title_fontproperties={"size": 8, "weight": "bold"},
        alignment="left",
        **spacing | options,
    )
    lines = zip(legend.get_texts(), legend.findobj(DrawingArea), entries, strict=True)
    for text, handle_box, (handle, label) in lines:
        line = plain(label, 28)
        text.set(text=line, family=font_families([line]))
        if handle is None:
            text.set(weight="bold")
            handle_box.set_visible(False)
    return legend
