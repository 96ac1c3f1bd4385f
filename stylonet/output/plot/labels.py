"""Labels beside points, which neither overprint nor get clipped. Lengths are in points."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text
from numpy.typing import ArrayLike, NDArray

from stylonet.output.plot.kernels import charge_for_markers, choose_places
from stylonet.output.plot.style import INK, font_families, plain

Floats = NDArray[np.float64]

MOST_LABELS = 400
LINE_HEIGHT = 1.2  # times the font's size

_ANGLES = np.arange(24) * np.pi / 12
_GAPS = np.array(
    [0.15, 1.0, 1.8, 2.8, 4.0, 5.5, 7.5, 10, 13, 17]
)  # from the marker, times the font's size
_LEFT_OUT = 500.0  # a point of distance from the marker costs 1
_CELL = 1.5


def text_widths(texts: Sequence[str], size: float, weight: str = "normal") -> Floats:
    """The width of each text in the current font."""
    font = FontProperties(family=(families := font_families(texts)), size=size, weight=weight)
    if len(families) == 1:  # Latin letters stand side by side, and adding them up is far quicker
        face = get_font(findfont(font))
        face.set_size(size, 72)
        letters = {c: face.load_char(ord(c)).linearHoriAdvance / 2**16 for c in set("".join(texts))}
        return np.array([sum(map(letters.__getitem__, text)) for text in texts], float)
    renderer = RendererAgg(1, 1, 288)  # measured large, since it rounds to pixels
    return np.array([renderer.get_text_width_height_descent(t, font, False)[0] for t in texts]) / 4


def page_size(ax: Axes) -> Floats:
    """The width and height of `ax`."""
    return np.multiply(ax.bbox.size, 72 / ax.figure.dpi)


def settle(ax: Axes) -> None:
    """Fix the size and limits of `ax`, so that lengths on the page can be worked out."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine("none")
    ax.apply_aspect()
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())


def place_labels(
    ax: Axes,
    points: ArrayLike,
    names: Sequence[object],
    *,
    radii: ArrayLike = 3.0,
    size: float = 7.5,
    colors: str | Sequence[str] = INK,
    weight: str = "normal",
    avoid: ArrayLike | None = None,
    avoid_radii: ArrayLike = 2.0,
    avoid_cost: float = 25.0,
    on_top: bool = False,
) -> list[Text | None]:
    """Write `names` beside (n, 2) `points`, inside `ax`. Call it last: it fixes the layout.

    Labels keep off the points' markers, whose `radii` are given, and off the legend and texts that
    `ax` has already. They move up to `avoid_cost` to keep off one of the points in `avoid`. One
    that has to stand back gets a leader line.
    With `on_top`, a label may stand on its own point, as the name of a region does.
    Put the most important first: a label with no room, or past the first 400, gives None.
    """
    settle(ax)
    scale = 72 / ax.figure.dpi
    anchors = ax.transData.transform(np.reshape(points, (-1, 2))) * scale
    marks = np.column_stack([anchors, np.broadcast_to(np.asarray(radii, float), len(anchors))])
    texts = [plain(name) for name in names[:MOST_LABELS]]
    placed: list[Text | None] = [None] * len(names)
    if not texts:
        return placed
    halves = np.column_stack(
        [text_widths(texts, size, weight) + size / 3, np.full(len(texts), size * LINE_HEIGHT)]
    )
    places, costs = _candidates(marks[: len(texts)], halves / 2, size, on_top)
    frame = np.multiply(ax.bbox.extents, scale)
    inside = (places[..., :2] >= frame[:2]) & (places[..., 2:4] <= frame[2:])
    costs[~inside.all(axis=-1)] = np.inf
    for artist in filter(None, [*ax.texts, ax.get_legend()]):
        costs[_meet(places, np.multiply(artist.get_window_extent().extents, scale))] = np.inf
    if avoid is not None:
        others = ax.transData.transform(np.reshape(avoid, (-1, 2))) * scale
        costs += avoid_cost * np.log2(1 + _hidden(places, others, avoid_radii, frame))
    if not on_top:
        charge_for_markers(places, marks, costs)
    chosen = _choose(places, costs)

    shown = np.flatnonzero(~np.isnan(chosen[:, 0]))
    corners = ax.transData.inverted().transform(chosen[shown].reshape(-1, 2) / scale)
    low, high, start, end = corners.reshape(-1, 4, 2).swapaxes(0, 1)
    boxes = np.stack([low, np.c_[high[:, 0], low[:, 1]], high, np.c_[low[:, 0], high[:, 1]]], 1)
    leaders = np.stack([start, end], 1)[~np.isnan(chosen[shown, 4])]
    # A pale ground keeps a label legible over lines. A halo would turn the SVG's text into paths.
    grounds = PolyCollection(list(boxes), facecolors="white", alpha=0.75, linewidths=0)
    # Dotted, so that in a network it cannot be taken for a link.
    lines = LineCollection(list(leaders), colors=INK, linewidths=0.55, linestyles=[(0, (1.2, 1.4))])
    for collection in (lines, grounds):
        collection.set_zorder(4 if on_top else 1.9)
        ax.add_collection(collection, autolim=False)
    font: dict[str, Any] = {"size": size, "weight": weight, "ha": "center", "va": "center"}
    font["family"] = font_families(texts)
    for label, (x, y) in zip(shown.tolist(), (low + high) / 2, strict=True):
        color = colors if isinstance(colors, str) else colors[label]
        placed[label] = ax.text(x, y, texts[label], color=color, zorder=5, in_layout=False, **font)
    return placed


def _candidates(marks: Floats, halves: Floats, size: float, on_top: bool) -> tuple[Floats, Floats]:
    """Places on rings around each marker, and what each costs for being far or askew."""
    angles, gaps = (grid.ravel() for grid in np.meshgrid(_ANGLES, _GAPS * size))
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    anchors, radii, halves = marks[:, None, :2], marks[:, None, 2:], halves[:, None]
    slants = np.abs(np.sin(2 * angles))  # the corners of a text's box are mostly blank
    tips = anchors + directions * (radii + (gaps - slants * size / 4)[:, None])
    # The tip touches the box's edge: at a corner for a slant, in the middle for a straight line.
    centres = tips + halves * np.clip(directions * [2.0, 1.5], -1, 1)
    leaders = np.concatenate([anchors + directions * radii, tips], axis=-1)
    near = gaps == gaps[0]
    leaders[:, near] = np.nan
    costs = gaps + 5 * ~near + 3 * slants + (1 - directions[:, 0]) / 2
    if on_top:
        centres[:, near] = (
            anchors + (directions * halves * (np.arange(len(gaps)) > 0)[:, None])[:, near]
        )
        costs[0] = -3
    places = np.concatenate([centres - halves, centres + halves, leaders], axis=-1)
    return places, np.tile(costs, (len(marks), 1))


def _hidden(places: Floats, points: Floats, radii: ArrayLike, frame: Floats) -> Floats:
    """How many of the points each place would hide, read off a summed grid."""
    shape = np.ceil((frame[2:] - frame[:2]) / _CELL).astype(int) + 1

    def cells(points: Floats) -> NDArray[np.intp]:
        return np.clip(np.nan_to_num((points - frame[:2]) / _CELL), 0, shape - 1).astype(int).T

    ink = np.zeros(shape + 1)
    np.add.at(ink, tuple(cells(points) + 1), 1)
    summed, reach = ink.cumsum(0).cumsum(1), np.asarray(radii).mean() * 0.7
    left, bottom = cells(places[..., :2] - reach)
    right, top = cells(places[..., 2:4] + reach) + 1
    return (summed[right, top] - summed[left, top] - summed[right, bottom] + summed[left, bottom]).T


def _meet(a: Floats, b: Floats) -> NDArray[np.bool_]:
    overlap = (a[..., :2] < b[..., 2:4]) & (b[..., :2] < a[..., 2:4])
    return overlap[..., 0] & overlap[..., 1]


def _choose(places: Floats, costs: Floats) -> Floats:
    """Each label's place, or NaN."""
    n_labels = len(places)
    order = np.argsort(costs, axis=1, kind="stable")
    places = np.take_along_axis(places, order[..., None], axis=1)
    left_out = _LEFT_OUT * np.linspace(2, 1, n_labels)
    costs = np.column_stack([np.take_along_axis(costs, order, axis=1), left_out])
    reach = np.hstack([places[..., :2].min(axis=1), places[..., 2:4].max(axis=1)])
    labels, rivals = np.nonzero(_meet(reach[:, None], reach) & ~np.eye(n_labels, dtype=bool))
    # The nearest rivals first, since they rule a place out soonest.
    rivals = rivals[np.lexsort((np.abs(reach[labels] - reach[rivals]).sum(axis=1), labels))]
    starts, chosen = np.searchsorted(labels, np.arange(n_labels + 1)), np.full(n_labels, -1)
    choose_places(places, costs, starts, rivals, np.zeros(costs.shape), chosen)
    return np.where(chosen[:, None] < 0, np.nan, places[np.arange(n_labels), chosen])
