"""Named points on a plane: texts or words, on a map or in a network."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from stylonet.output.palette import Coloring, color_values
from stylonet.output.plot.labels import (
    LINE_HEIGHT,
    MOST_LABELS,
    Floats,
    page_size,
    place_labels,
    settle,
    text_widths,
)
from stylonet.output.plot.legend import draw_points
from stylonet.output.plot.style import plain, styled

Groups = Sequence[str | None]

_FONT_SIZES = (9.0, 8.0, 7.0, 6.5, 6.0)
_LABELLED_SHARE = 0.17  # of the axes, that names may cover
_MOST_NAMED_UNASKED, _MOST_GROUPS = 200, 80
_GRID = np.array([6.99, 11.99])  # where only some texts are named, each cell has one
_MEMBERS_SAMPLED, _POINTS_SAMPLED = 150, 5000
_CLUMP = 0.05  # its radius, as a share of the map's diagonal
_LEAST_SHARE = 0.25  # of the points around a group's name, that must be its own


@styled
def draw_map(
    ax: Axes,
    points: ArrayLike,
    names: Sequence[str],
    coloring: Coloring | None = None,
    *,
    radii: ArrayLike | None = None,
    labels: str = "texts",
    groups: Groups | None = None,
) -> int:
    """Draw (n, 2) `points` at one scale on both axes, and name them; see `name_points`.

    Call it after titles and legends are set, since it fixes the layout.
    """
    places = np.asarray(points, float)
    coloring = coloring or color_values([0] * len(places), "")
    radii = marker_radius(len(places)) if radii is None else radii
    draw_points(ax, places, coloring, radii)
    frame(ax, places)
    return name_points(ax, places, names, radii, labels, groups or coloring.groups)


def marker_radius(n_points: int) -> float:
    """A radius at which so many markers can still be told apart."""
    return float(np.interp(np.log10(n_points), [1, 2, 3.3, 4, 5], [4.5, 3.0, 2.1, 1.2, 0.5]))


def drawing_size(points: Floats, names: Sequence[str], labels: str) -> tuple[float, float]:
    """Inches for the drawing: in about the points' proportions, and large enough for the names."""
    side = np.interp(len(points), [10, 40, 100, 300], [4.2, 6.2, 7.6, 8.2])
    if labels == "texts" or (labels == "auto" and len(names) <= _MOST_NAMED_UNASKED):
        needed = np.sqrt(_room_for(names[:MOST_LABELS])) * (_FONT_SIZES[-2] + 0.01) / 72
        side = np.clip(needed, side, 16 if labels == "texts" else 11.5)
    wide, tall = np.ptp(points, axis=0) + 1e-9
    stretch = np.sqrt(np.clip(wide / tall * 1.08, 1.05, 1.8))
    return side * stretch, side / stretch


def frame(ax: Axes, points: Floats, margins: tuple[float, float] = (36, 18)) -> float:
    """Fit the points into `ax` with these margins, at one scale; returns points per data unit."""
    low, high = points.min(axis=0), points.max(axis=0)
    spans = np.maximum(high - low, (high - low).max() / 1000 or 1)

    def fit() -> float:
        room = page_size(ax)
        scale = float(np.min(np.maximum(room - 2 * np.array(margins), room / 2) / spans))
        xlim, ylim = ((low + high) / 2 + np.outer([-0.5, 0.5], room / scale)).T
        ax.set(xlim=xlim, ylim=ylim)
        return scale

    fit()  # the layout depends on the tick labels, and the limits on the layout
    settle(ax)
    return fit()


def name_points(
    ax: Axes,
    points: Floats,
    names: Sequence[str],
    radii: ArrayLike,
    labels: str,
    groups: Groups,
    lines: Floats | None = None,
) -> int:
    """Name the ``texts``, their ``groups`` or ``none``; ``auto`` names the texts if they fit.

    Where no group gathers, a few texts from all over are named, the earlier ones by choice. Names
    try to keep off the points in `lines`. Returns how many texts went without a name, unless groups
    were named.
    """
    if labels == "none":
        return 0
    radii = np.broadcast_to(radii, len(points))
    size = _font_size(ax, names)
    if labels == "texts" or (labels == "auto" and size):
        size = size or _FONT_SIZES[-1]
        placed = place_labels(ax, points, names, radii=radii, size=size, avoid=lines, avoid_cost=4)
        return placed.count(None)
    # Among few points, each one matters more.
    cost = float(np.interp(np.log10(len(points)), [2.4, 3.3], [60, 9]))
    crowd: dict[str, Any] = {"avoid": points, "avoid_radii": radii, "avoid_cost": cost}
    anchors, titles = _clumps(points, groups)
    if titles:
        crowd |= {"size": 8.5 if len(titles) < 40 else 7.5, "weight": "bold", "on_top": True}
        place_labels(ax, anchors, titles, radii=radii.mean(), **crowd)
        return 0
    cells = np.floor((points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-300) * _GRID)
    chosen = np.sort(np.unique(cells @ (1, 100), return_index=True)[1])
    some = [names[at] for at in chosen]
    placed = place_labels(ax, points[chosen], some, radii=radii[chosen], size=7, **crowd)
    return len(names) - len(placed) + placed.count(None)


def _room_for(names: Sequence[str]) -> float:
    """The area that the names need at a font size of 1."""
    some = [plain(name) for name in names[:: 1 + len(names) // 20]]
    return len(names) * (text_widths(some, 10).mean() / 10 + 1) * LINE_HEIGHT / _LABELLED_SHARE


def _font_size(ax: Axes, names: Sequence[str]) -> float | None:
    """The largest size at which all the names should find room."""
    if len(names) > MOST_LABELS:
        return None
    largest = np.sqrt(np.prod(page_size(ax)) / _room_for(names))
    return next((size for size in _FONT_SIZES if size <= largest), None)


def _clumps(points: Floats, groups: Groups) -> tuple[list[Floats], list[str]]:
    """Where each of the largest groups gathers. One spread among the others gets no name."""
    members = defaultdict(list)
    for point, group in enumerate(groups):
        if group is not None:
            members[group].append(point)
    stride = 1 + len(points) // _POINTS_SAMPLED
    sample, sample_groups = points[::stride], np.array(groups[::stride], object)
    radius = _CLUMP * np.hypot(*np.ptp(points, axis=0)) or 1
    found = []
    for group in sorted(members, key=lambda group: -len(members[group]))[:_MOST_GROUPS]:
        size = len(members[group])
        own = points[members[group][:: 1 + size // _MEMBERS_SAMPLED]]
        apart = np.linalg.norm(own[:, None] - own, axis=-1) / radius
        left = np.ones(len(own), bool)
        while left.mean() >= 0.25:
            centre = np.argmax(np.exp(-np.square(apart[:, left])).sum(axis=1) * left)
            clump = left & (apart[centre] < 3)
            around = np.argsort(np.square(sample - own[centre]).sum(axis=1))
            share = np.mean(sample_groups[around[: np.clip(size // stride, 1, 40)]] == group)
            gathers = share >= np.clip(3 * size / len(points), _LEAST_SHARE, 0.8)
            if gathers and (left.all() or clump.mean() >= 0.25):
                found.append((clump.mean() * size, own[centre], group))
            left &= ~clump
    found.sort(key=lambda clump: -clump[0])
    return [anchor for _, anchor, _ in found], [group for _, _, group in found]
