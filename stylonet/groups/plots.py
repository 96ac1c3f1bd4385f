"""Figures of the similarity between groups."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from textwrap import wrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from stylonet._core.errors import InputError
from stylonet._core.settings import ALPHA
from stylonet.groups.comparison import Row
from stylonet.groups.result import Similarity
from stylonet.output.palette import COLORS
from stylonet.output.plot.style import FAINT, INK, MUTED, new_axes, new_panels, plain, styled

_MOST_WRITTEN = 12  # groups whose cells have room for numbers
_WORDS_SHOWN = 10  # on each side
_NAME = 22  # letters of a group's name that fit
_MOST_PANELS = 6
_MOST_TOPICS = 40
_SIDE_COLORS = COLORS[0], COLORS[5]


@styled
def plot_similarity(result: Similarity, column: str | None = None, ax: Axes | None = None) -> Axes:
    """Draw the corrected cosine of each two groups, with its interval.

    Parameters
    ----------
    result
        From `similarity`.
    column
        One of the columns in `by`. By default, the one that divides the language most.
    ax
        The matplotlib axes to draw in. By default there is a new figure.

    Returns
    -------
    Axes
        The drawing, to change or save.

    Examples
    --------
    >>> import pandas as pd
    >>> texts = {"text": ["cut the tax", "raise the wage"] * 10, "party": ["Blue", "Red"] * 10}
    >>> axes = sn.plot_similarity(sn.similarity(pd.DataFrame(texts), by="party"))
    """
    comparison, pairs = result.comparison(column), result.pairs_of(column)
    n = len(comparison.labels)
    side = min(2.6 + 0.5 * n, max(8.6, 2.5 + 0.11 * n))
    ax = new_axes(side + 1.5, side, ax)
    # With one text for each group nothing can be corrected, and the plain cosine is all there is.
    measure = "cosine" if all(np.isnan(pair["corrected"]) for pair in pairs) else "corrected"
    values = np.full((n, n), np.nan)
    for (a, b), pair in zip(comparison.gaps, pairs, strict=True):
        values[a, b] = values[b, a] = pair[measure]
    differ = [result.differ(pair) for pair in pairs]
    # Unless some gap is real, the colours must not magnify the gaps.
    lowest = min(np.nanmin(values), 1 - 1e-5) if any(differ) else 0
    image = ax.imshow(values, "Blues", vmin=max(0, lowest - (1 - lowest) / 8), vmax=1)
    label = "Corrected cosine" if measure == "corrected" else "Plain cosine, lower for small groups"
    ax.figure.colorbar(image, ax=ax, shrink=0.6, label=label).outline.set_visible(False)
    digits = int(np.clip(np.ceil(1.2 - np.log10(1 - lowest)), 2, 4))  # to tell those near 1 apart
    for (a, b), pair, clear in zip(comparison.gaps, pairs, differ, strict=True):
        color = "white" if pair[measure] > (lowest + 1.2) / 2.2 else INK
        cosine = f"{pair[measure]:.{digits}f}".replace("nan", "?") + "*" * clear
        limits = (
            f"{pair[f'corrected_{end}']:.{digits}f}".lstrip("0") for end in ("lower", "upper")
        )
        interval = "too few" if np.isnan(pair["corrected_lower"]) else "–".join(limits)
        for x, y in ((a, b), (b, a)) if n <= _MOST_WRITTEN else ():
            ax.text(x, y, cosine, ha="center", va="bottom", color=color, size=8)
            ax.text(x, y + 0.06, interval, ha="center", va="top", color=color, size=6.5)
    if n > _MOST_WRITTEN:
        stars = np.array(list(comparison.gaps))[differ]
        ax.plot(
            *np.vstack([stars, stars[:, ::-1]]).T,
            "*",
            ms=np.clip(120 / n, 3, 8),
            mew=0,
            color=_SIDE_COLORS[1],
        )
    names = [plain(label, _NAME) for label in comparison.labels]
    counts = (f"{name} ({count:,})" for name, count in zip(names, comparison.n_texts, strict=True))
    ax.set_yticks(range(n), list(counts))
    slant: dict[str, Any] = {
        "rotation": 45 if n <= _MOST_WRITTEN else 90,
        "ha": "right",
        "rotation_mode": "anchor",
    }
    ax.set_xticks(range(n), names, **(slant if n > 8 or max(map(len, names)) > 7 else {}))
    ax.tick_params(length=0, labelsize=8 if n <= 40 else 6)
    ax.spines[:].set_visible(False)
    ax.set_title(f"Similarity by {plain(comparison.column, 28)}")
    ax.set_ylabel("Group (texts)", color=MUTED, size=8)
    key = "Below: the 95% interval.  " * (n <= _MOST_WRITTEN) + "* They differ, adjusted p < 0.05."
    if comparison.too_few:
        key = f"Too few {plain(comparison.unit)}s to tell a gap from chance."
    ax.set_xlabel(key, color=MUTED, size=8)
    return ax


def _name_rows(ax: Axes, names: Sequence[object]) -> None:
    ax.set_yticks(range(len(names)), [plain(name, 28) for name in names])
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.locator_params(axis="x", nbins=5)


@styled
def plot_columns(result: Similarity, ax: Axes | None = None) -> Axes:
    """Draw how far each column divides the language, beyond chance.

    Parameters
    ----------
    result
        From `similarity`.
    ax
        The matplotlib axes to draw in. By default there is a new figure.

    Returns
    -------
    Axes
        The drawing, to change or save.

    Examples
    --------
    >>> import pandas as pd
    >>> said = {"Blue": "cut the tax", "Red": "raise the wage", "Press": "cut the wage tax"}
    >>> texts = pd.DataFrame([*said.items()] * 10, columns=["party", "text"])
    >>> texts["topic"] = ["budget", "jobs"] * 15
    >>> axes = sn.plot_columns(sn.similarity(texts, by="party,topic"))
    """
    rows = result.rows["columns"]
    ax = new_axes(6, 1.2 + 0.28 * len(rows), ax)
    colors = [COLORS[0] if row["p_adjusted"] < ALPHA else FAINT for row in rows]
    ax.barh(range(len(rows)), [row["excess"] for row in rows], 0.7, color=colors)
    for at, row in enumerate(rows):
        label = f"  p = {row['p_adjusted']:.2g}"
        ax.text(max(row["excess"], 0), at, label, va="center", size=8, color=MUTED)
    ax.axvline(0, color=MUTED, lw=0.6)
    _name_rows(ax, [row["column"] for row in rows])
    ax.set(title="What divides the language?", xlabel="Mean of 1 − cosine, above chance")
    return ax


@styled
def plot_gap_words(result: Similarity, column: str | None = None, ax: Axes | None = None) -> Figure:
    """Draw the words and phrases behind the widest gap between two groups.

    Parameters
    ----------
    result
        From `similarity`.
    column
        One of the columns in `by`. By default, the one that divides the language most.
    ax
        A matplotlib subplot whose place the panels take. By default there is a new figure.

    Returns
    -------
    Figure
        The drawing, to change or save.

    Examples
    --------
    >>> import pandas as pd
    >>> texts = {"text": ["cut the tax", "raise the wage"] * 10, "party": ["Blue", "Red"] * 10}
    >>> figure = sn.plot_gap_words(sn.similarity(pd.DataFrame(texts), by="party"))
    """
    pair = result.widest_gap(column)
    panels: dict[str, list[Row]] = defaultdict(list)
    for row in result.words_of(pair):
        if sum(other["side"] == row["side"] for other in panels[row["kind"]]) < _WORDS_SHOWN:
            panels[row["kind"]].append(row)
    if not panels:
        raise InputError("These groups use every word alike, so there is no gap to draw.")
    size, own = (1.5 + 3.2 * len(panels), 1.5 + 0.19 * max(map(len, panels.values()))), ax is None
    figure, axes = new_panels(*size, ax, 1, len(panels))
    for ax, (kind, rows) in zip(axes[0], panels.items(), strict=True):
        rows.sort(key=lambda row: row["share"] * (-1 if row["side"] == pair["a"] else 1))
        for at, row in enumerate(rows):
            second = row["side"] == pair["b"]
            width = row["share"] * (100 if second else -100)
            alpha = 1 if row["p_adjusted"] < ALPHA and result.differ(pair) else 0.3
            ax.barh(at, width, 0.7, color=_SIDE_COLORS[second], alpha=alpha)
        _name_rows(ax, [row["word"] for row in rows])
        _name_sides(ax, pair)
        ax.xaxis.set_major_formatter(lambda value, _: f"{abs(value):g}")
        ax.set_xlabel(f"Share of the gap in {kind}s, %")
    _caption(axes[0, 0], "Pale bars may be chance, among so many words.", own)
    return figure


def _caption(corner: Axes, text: str, own_figure: bool) -> None:
    """Write under the whole figure; in a caller's figure, under the bottom left panel only."""
    if own_figure:
        corner.figure.supxlabel(text, size=8, color=MUTED)
    else:
        place: dict[str, Any] = {"xycoords": (corner, corner.xaxis.label), "va": "top"}
        lines = "\n".join(wrap(text, 45))
        corner.annotate(
            lines, (0, 0), (0, -4), textcoords="offset points", size=8, color=MUTED, **place
        )


def _name_sides(ax: Axes, row: Row) -> None:
    """Centre `ax` on 0, with side a to the left and b to the right."""
    reach = max(map(abs, ax.get_xlim()))
    ax.set_xlim(-reach, reach)
    ax.axvline(0, color=MUTED, lw=0.6)
    place: dict[str, Any] = {"va": "bottom", "transform": ax.transAxes}
    ax.text(0.48, 1.01, plain(row["a"], _NAME), ha="right", color=_SIDE_COLORS[0], **place)
    ax.text(0.52, 1.01, plain(row["b"], _NAME), ha="left", color=_SIDE_COLORS[1], **place)


def _panels(
    rows: Sequence[Row],
    keys: Sequence[str],
    size: Callable[[Row], float],
    key: str,
    ax: Axes | None,
) -> tuple[Figure, list[tuple[Axes, list[tuple[int, Row]]]]]:
    """A panel for each value of `keys`, with a line for each topic; the clearest, if many."""

    def panel(row: Row) -> tuple[object, ...]:
        return tuple(map(row.get, keys))

    clearest = sorted(rows, key=lambda row: (np.nan_to_num(row["p"], nan=1), -size(row)))
    every_topic = list(dict.fromkeys(row["topic"] for row in rows))
    every_panel = list(dict.fromkeys(map(panel, rows)))
    shown = list(dict.fromkeys(map(panel, clearest)))[:_MOST_PANELS]
    kept = list(dict.fromkeys(r["topic"] for r in clearest if panel(r) in shown))[:_MOST_TOPICS]
    topics = [topic for topic in every_topic if topic in kept]
    panels: dict[tuple[object, ...], list[tuple[int, Row]]]
    panels = {each: [] for each in every_panel if each in shown}
    for row in rows:
        if row["topic"] in kept and panel(row) in panels:
            panels[panel(row)].append((topics.index(row["topic"]), row))
    across = min(len(panels), 3 if len(panels) != 4 else 2)
    down = -(-len(panels) // across)
    inches, own = (2 + 3 * across, 0.4 + down * (1.1 + 0.21 * len(topics))), ax is None
    figure, grid = new_panels(*inches, ax, down, across, sharex=True, sharey=True)
    axes = grid.ravel()
    for ax in axes[len(panels) :]:
        ax.remove()
    for ax in axes[: len(panels)]:
        _name_rows(ax, ["All texts" if topic is None else topic for topic in topics])
        ax.tick_params(labelbottom=True)
        ax.grid(axis="y")
        ax.set_axisbelow(True)
    if len(topics) < len(every_topic) or len(panels) < len(every_panel):
        selection = "The clearest cases; the table has them all."
        if own:
            figure.suptitle(selection, size=8, color=MUTED)
        else:
            key += f" {selection}"
    _caption(grid[-1, 0], key, own)
    return figure, [(ax, lines) for ax, lines in zip(axes, panels.values(), strict=False) if lines]


def _draw_estimate(
    ax: Axes, line: int, value: float, limits: tuple[float, float], color: str
) -> None:
    """A dot on its interval. With no interval it could lie anywhere, so a band fills the line."""
    if np.isnan(limits[0]):
        ax.axhspan(line - 0.36, line + 0.36, color=FAINT, lw=0, zorder=2.5)
        place: dict[str, Any] = {
            "ha": "center",
            "va": "center",
            "transform": ax.get_yaxis_transform(),
        }
        ax.text(0.5, line, "too few to tell", size=7, color=MUTED, **place)
    else:
        ax.plot(limits, [line, line], color=color)
        ax.plot(value, line, "o", ms=4.5, color=color)


@styled
def plot_topics(result: Similarity, ax: Axes | None = None) -> Figure:
    """Draw how alike each two groups are within each topic of `within`, by the corrected cosine.

    Parameters
    ----------
    result
        From `similarity`.
    ax
        A matplotlib subplot whose place the panels take. By default there is a new figure.

    Returns
    -------
    Figure
        The drawing, to change or save.

    Examples
    --------
    >>> import pandas as pd
    >>> said = {"Blue": "cut the tax", "Red": "raise the wage", "Press": "cut the wage tax"}
    >>> texts = pd.DataFrame([*said.items()] * 10, columns=["party", "text"])
    >>> texts["topic"] = ["budget", "jobs"] * 15
    >>> figure = sn.plot_topics(sn.similarity(texts, by="party", within="topic"))
    """
    if not result.rows.get("topics"):
        raise InputError("There are no topics to draw. Give similarity a `within` column.")
    key = "Corrected cosine, with its 95% interval; blue if the groups differ."
    figure, panels = _panels(
        result.rows["topics"], "ab", lambda r: r["chance"] - r["cosine"], key, ax
    )
    for ax, lines in panels:
        for at, row in lines:
            color = COLORS[0] if row["p_adjusted"] < ALPHA else MUTED
            limits = row["corrected_lower"], row["corrected_upper"]
            _draw_estimate(ax, at, row["corrected"], limits, color)
            ax.set_title(f"{plain(row['a'], _NAME)} and {plain(row['b'], _NAME)}")
    return figure


@styled
def plot_leanings(result: Similarity, ax: Axes | None = None) -> Figure:
    """Draw which of two sides each other group's language leans to, in each topic.

    Parameters
    ----------
    result
        From `similarity`.
    ax
        A matplotlib subplot whose place the panels take. By default there is a new figure.

    Returns
    -------
    Figure
        The drawing, to change or save.

    Examples
    --------
    >>> import pandas as pd
    >>> said = {"Blue": "cut the tax", "Red": "raise the wage", "Press": "cut the wage tax"}
    >>> texts = pd.DataFrame([*said.items()] * 10, columns=["party", "text"])
    >>> texts["topic"] = ["budget", "jobs"] * 15
    >>> figure = sn.plot_leanings(sn.similarity(texts, by="party", sides="Blue,Red"))
    """
    if not result.rows.get("leanings"):
        raise InputError("There is no lean to draw. Give similarity three groups and `sides`.")
    rows, key = result.rows["leanings"], "Difference in corrected cosine, with its 95% interval."
    figure, panels = _panels(
        rows, ("group", "a", "b"), lambda r: abs(np.nan_to_num(r["lean"])), key, ax
    )
    for ax, lines in panels:
        for at, row in lines:
            color = {row["a"]: _SIDE_COLORS[0], row["b"]: _SIDE_COLORS[1]}.get(
                row["leans_to"], MUTED
            )
            _draw_estimate(ax, at, row["lean"], (row["lower"], row["upper"]), color)
    for ax, ((_, row), *_) in panels:  # only now is their shared range known
        _name_sides(ax, row)
        ax.set_title(f"{plain(row['group'], 28)} leans to", loc="center", pad=18)
    return figure
