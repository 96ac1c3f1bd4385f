"""Any tree, drawn rectangular or radial. Lengths on the page are in points."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from stylonet.numerics.trees import Tree
from stylonet.output.palette import Coloring
from stylonet.output.plot.labels import LINE_HEIGHT, Floats, page_size, settle, text_widths
from stylonet.output.plot.legend import draw_points, line_colors
from stylonet.output.plot.style import FAINT, MUTED, font_families, plain, styled

_SMALLEST_FONT, _GROUP_FONT, _SUPPORT_FONT = 4.9, 7.5, 5.5
BRANCH_COLOR, _LOOSE_COLOR = "#4d4d4d", "#999999"
_GAP = 11.0  # from the tips of the branches to the names; the markers stand in it
_HOLE = 0.12  # in the middle of a radial tree, so that the first branches can be told apart
_ARC_STEP = 0.03  # radians


def tree_size(n_leaves: int, radial: bool = False) -> tuple[float, float]:
    """The width and height in inches at which every leaf's name can be read."""
    if radial:
        side = max(5.4 + n_leaves / 40, 2.6 + n_leaves / 34)
        return side, side
    return 6.2, 0.9 + n_leaves * float(np.interp(n_leaves, [10, 100], [0.22, 0.108]))


def branch_width(support: Floats | float) -> Any:
    """The line's width for a branch with this support."""
    return np.interp(support, [0.5, 1], [0.45, 1.7])


@dataclass(frozen=True)
class _Page:
    """Turns a depth (0 at the root, 1 at the farthest tip) and a row into data coordinates."""

    radial: bool
    n_rows: int
    length: float  # of depth 1, in points
    root: float = 0.0  # on the horizontal axis of a rectangular tree
    tips: float = 1.0

    def angles(self, rows: ArrayLike) -> Floats:
        return np.pi / 2 - 2 * np.pi * (np.asarray(rows) + 0.5) / self.n_rows

    def at(self, depths: ArrayLike, rows: ArrayLike) -> Floats:
        depths, rows = np.broadcast_arrays(depths, rows)
        if not self.radial:
            return np.stack([self.root + depths * (self.tips - self.root), rows], axis=-1)
        angles = self.angles(rows)
        return np.stack([depths * np.cos(angles), depths * np.sin(angles)], axis=-1)

    def beyond(self, points: float) -> float:
        """The depth that lies so far past the tips."""
        return 1 + points / self.length


@styled
def draw_tree(
    ax: Axes,
    tree: Tree,
    names: Sequence[str],
    coloring: Coloring | None = None,
    *,
    radial: bool = False,
    labels: str = "auto",
    groups: Sequence[str | None] | None = None,
) -> int:
    """Fill `ax` with the tree. A rectangular dendrogram's horizontal axis shows its heights.

    Leaves are named where the names fit (see `tree_size`); otherwise, or if `labels` is ``groups``,
    runs of leaves from one of `groups` are. Without such runs, leaves are named at intervals, and
    the number left out is returned. Call it after titles and legends are set: it fixes the layout.
    """
    depths, rows = tree.coordinates()
    depths -= depths.min()  # a joined branch can have a negative length
    extent = depths.max() or 1.0
    hole = _HOLE * radial
    depths = hole + (1 - hole) * depths / extent
    _show_only_scale(ax, tree.lengths is not None and not radial)
    settle(ax)
    width, height = page_size(ax)
    span = min(width, height) / 2 if radial else width

    def fit(texts: Sequence[str], size: float, weight: str = "normal") -> tuple[float, float]:
        """The tree's length and the height of a row, once these texts have their room."""
        margin = _GAP + 3 + text_widths(texts, size, weight).max(initial=0)
        length = max(span - margin, span / 5)
        return length, (2 * np.pi * (length + _GAP) if radial else height) / tree.n_leaves

    texts, size, weight = [], 0.0, "normal"
    largest = 9.0 if tree.n_leaves <= 50 else 7.5
    if labels in ("auto", "texts") and fit([], 1)[1] >= _SMALLEST_FONT * LINE_HEIGHT:
        for size in np.arange(largest, _SMALLEST_FONT, -0.5).tolist():
            texts = [plain(name, int(min(40, 1.1 * span / size))) for name in names]
            length, row_height = fit(texts, size)
            if row_height >= size * LINE_HEIGHT:
                break
        else:
            texts = []
    places, unnamed = rows[: tree.n_leaves], 0
    if not texts and labels != "none":
        size, weight = _GROUP_FONT, "bold"
        runs = _runs(tree, groups or (coloring.groups if coloring else ()))
        if ungrouped := not runs:
            size, weight, runs = 6.5, "normal", _runs(tree, names)
        row_height = fit(list({text for text, _ in runs}), size, weight)[1]
        texts, places = _spaced(runs, size * LINE_HEIGHT / row_height, tree.n_leaves, radial)
        unnamed = ungrouped * (tree.n_leaves - len(texts))
    length, row_height = fit(texts, size or 1, weight)

    ends = (extent, 0.0) if tree.heights is not None else (0.0, extent)
    page = _Page(radial, tree.n_leaves, length, *ends)
    _set_limits(ax, page, width, height)
    if tree.lengths is not None:
        _draw_scale(ax, page, extent)
    _draw_branches(ax, page, tree, depths, rows, coloring, row_height)
    if coloring:
        _draw_leaves(ax, page, rows[: tree.n_leaves], coloring, row_height)
    _write_names(ax, page, texts, places, size=size, weight=weight)
    if tree.support is not None:
        _write_support(ax, page, tree, depths, rows, row_height)
    return unnamed


def _show_only_scale(ax: Axes, scaled: bool) -> None:
    ax.set_yticks([])
    ax.spines[:].set_visible(False)
    if scaled:
        ax.spines["bottom"].set_visible(True)
    else:
        ax.set_xticks([])


def _set_limits(ax: Axes, page: _Page, width: float, height: float) -> None:
    if page.radial:
        x, y = np.array([width, height]) / 2 / page.length
        ax.set(xlim=(-x, x), ylim=(-y, y))
    else:
        left, right = page.at(np.array([-2, width - 2]) / page.length, 0)[:, 0]
        ax.set(xlim=(left, right), ylim=(page.n_rows - 0.5, -0.5))


def _draw_scale(ax: Axes, page: _Page, extent: float) -> None:
    ticks = np.array(MaxNLocator(6, steps=[1, 2, 5]).tick_values(0, extent))
    if not page.radial:
        ax.set_xticks(ticks[ticks <= extent])
        ax.spines["bottom"].set_bounds(0, extent)
        return
    left, bottom = ax.get_xlim()[0] + 4 / page.length, ax.get_ylim()[0] + 4 / page.length
    ax.plot(
        [left, left + (1 - _HOLE) * ticks[1] / extent],
        [bottom] * 2,
        "|-",
        color=MUTED,
        lw=0.8,
        ms=4,
    )
    ax.text(left, bottom + 4 / page.length, f"{ticks[1]:g}", size=7.5, va="bottom")


def _draw_branches(
    ax: Axes,
    page: _Page,
    tree: Tree,
    depths: Floats,
    rows: Floats,
    coloring: Coloring | None,
    row_height: float,
) -> None:
    colors = (
        line_colors(coloring) if coloring and not coloring.span else [BRANCH_COLOR] * tree.n_leaves
    )
    forks = tree.children[tree.n_leaves :]
    for children in forks:  # a branch has a colour if all its leaves have it
        below = {colors[child] for child in children}
        colors.append(below.pop() if len(below) == 1 else BRANCH_COLOR)
    if tree.support is not None:
        # Leaves that merely stand side by side, unresolved, must not look like a coloured cluster.
        for leaf, parent in enumerate(tree.parents[: tree.n_leaves].tolist()):
            colors[leaf] = colors[parent] if colors[parent] != BRANCH_COLOR else _LOOSE_COLOR
    plain_widths = np.clip(tree.sizes * row_height / 3, 0.25, 1.0)
    widths = plain_widths.copy()
    if tree.support is not None:
        widths[tree.n_leaves :] *= branch_width(tree.support[tree.n_leaves :])
    spokes = page.at(np.column_stack([depths[tree.parents], depths]), rows[:, None])[:-1]
    bars = []
    for node, children in enumerate(forks, tree.n_leaves):
        first, last = rows[children[0]], rows[children[-1]]
        steps = int(2 * np.pi * (last - first) / page.n_rows / _ARC_STEP) if page.radial else 0
        bars.append(page.at(depths[node], np.linspace(first, last, 2 + steps)))
    lines = LineCollection(
        [*bars, *spokes],
        colors=colors[tree.n_leaves :] + colors[:-1],
        linewidths=np.append(plain_widths[tree.n_leaves :], widths[:-1]),
        capstyle="round",
    )
    ax.add_collection(lines, autolim=False)
    short = np.flatnonzero(depths[: tree.n_leaves] < 1 - 1e-9)
    guides = page.at(np.column_stack([depths[short], np.ones(len(short))]), rows[short, None])
    ax.add_collection(
        LineCollection(list(guides), colors=FAINT, linewidths=widths[0] / 2, zorder=1), False
    )


def _draw_leaves(ax: Axes, page: _Page, rows: Floats, coloring: Coloring, height: float) -> None:
    """A marker for each leaf; where those would be too small, a band of colour."""
    if height >= 4:
        draw_points(ax, page.at(page.beyond(_GAP / 2 - 1), rows), coloring, min(3.2, height / 2.9))
        return
    strokes = page.at([page.beyond(2), page.beyond(_GAP - 3)], rows[:, None])
    band = LineCollection(
        list(strokes), colors=coloring.colors, linewidths=height + 0.2, snap=False
    )
    ax.add_collection(band, autolim=False)


def _runs(tree: Tree, groups: Sequence[str | None]) -> list[tuple[str, float]]:
    """The name and middle row of each run of leaves from one group, longest first.

    Runs that hold only a sliver of their group are left out.
    """
    if not groups:
        return []
    runs = []
    sizes: dict[str | None, int] = {}
    for group, run in groupby(enumerate(tree.leaves()), key=lambda row: groups[row[1]]):
        rows = [row for row, _ in run]
        sizes[group] = sizes.get(group, 0) + len(rows)
        runs.append((len(rows), group, (rows[0] + rows[-1]) / 2))
    runs.sort(key=lambda run: -run[0])
    return [
        (plain(group, 24), middle)
        for length, group, middle in runs
        if group is not None and length >= min(sizes[group] / 5, tree.n_leaves / 60)
    ]


def _spaced(
    runs: list[tuple[str, float]], gap: float, n_rows: int, radial: bool
) -> tuple[list[str], Floats]:
    """Those of the runs whose names stand `gap` rows from all earlier ones."""
    texts, rows = [], np.empty(0)
    for text, row in runs:
        if not radial:
            row = float(np.clip(row, (gap - 1) / 2, n_rows - (gap + 1) / 2))
        apart = np.abs(rows - row)
        if np.minimum(apart, n_rows - apart).min(initial=np.inf) >= gap:
            texts.append(text)
            rows = np.append(rows, row)
    return texts, rows


def _write_names(ax: Axes, page: _Page, texts: Sequence[str], rows: Floats, **font: Any) -> None:
    turns = np.degrees(page.angles(rows)) if page.radial else np.zeros(len(rows))
    font |= {
        "family": font_families(texts),
        "va": "center",
        "rotation_mode": "anchor",
        "in_layout": False,
    }
    for text, (x, y), turn in zip(texts, page.at(page.beyond(_GAP), rows), turns, strict=False):
        flipped = turn < -90
        ax.text(
            x, y, text, rotation=turn + 180 * flipped, ha="right" if flipped else "left", **font
        )


def _write_support(
    ax: Axes, page: _Page, tree: Tree, depths: Floats, rows: Floats, row_height: float
) -> None:
    """Write each inner branch's support on it, in percent, wherever there is room."""
    assert tree.support is not None
    box = np.array([2.2, 1.4]) * _SUPPORT_FONT
    ground = {"boxstyle": "round,pad=0.15", "facecolor": "white", "linewidth": 0}
    font: dict[str, Any] = {"size": _SUPPORT_FONT, "family": font_families([]), "in_layout": False}
    taken = np.empty((0, 2))
    inner = np.arange(tree.n_leaves, len(depths) - 1)
    inner = inner[tree.sizes[inner] * row_height >= 1.5 * box[1]]
    for node in inner[np.argsort(tree.support[inner], kind="stable")]:  # doubts matter most
        room = (depths[node] - depths[tree.parents[node]]) * page.length
        place = page.at(depths[node] - min(room / 2, box[0]) / page.length, rows[node])
        on_page = ax.transData.transform(place) * 72 / ax.figure.dpi
        if room >= box[0] * 0.9 and (np.abs(taken - on_page) >= box).any(axis=1).all():
            taken = np.vstack([taken, on_page])
            percent = f"{np.floor(100 * tree.support[node] + 1e-9):.0f}"
            ax.text(place[0], place[1], percent, ha="center", va="center", bbox=ground, **font)
