"""What figures of texts share: their colours, groups, caption and page."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from stylonet._core.errors import InputError, counted
from stylonet.corpus import column_of
from stylonet.output.palette import Coloring, color_values
from stylonet.output.plot.legend import add_legend, color_entries
from stylonet.output.plot.style import MUTED, new_figure
from stylonet.output.settings import PictureSettings

Columns = Mapping[str, Sequence[Any]]
Picture = TypeVar("Picture", bound=PictureSettings)

_CAPTION_SIZE, _LEGEND_SIZE = 8.0, 7.5
_LEGEND_ROW = 1.45 * _LEGEND_SIZE
_MARGIN = 0.12  # inches


def require(given: object, kind: type, maker: str) -> None:
    """Refuse to draw what is not the result of the function called `maker`."""
    if not isinstance(given, kind):
        raise InputError(f"This figure takes the result of {maker}; got {type(given).__name__}.")


def picture_settings(kind: type[Picture], result: object, **options: str | None) -> Picture:
    """The settings that `result` was made with, if it has any, overridden by `options` not None."""
    made_with = result.settings.values() if hasattr(result, "settings") else {}
    return kind.pick(made_with | {key: each for key, each in options.items() if each is not None})


def colors_and_groups(columns: Columns, color_by: str) -> tuple[Coloring, Sequence[str | None]]:
    """The colouring, and the groups to name when the texts are too many.

    Those are the authors, where the colours are a ramp or too few to tell the regions apart.
    """
    column = next(iter(column_of({key: (key,) for key in columns}, color_by)))
    coloring = color_values(columns[str(column)], str(column))
    authors = columns.get("author", ())
    if (coloring.span or len(coloring.keys) in range(1, 9)) and groups_texts(authors):
        return coloring, [None if author is None else str(author) for author in authors]
    if column == "community":  # in a network of words, its words say more than its number
        return coloring, [f"community {group}" if authors else None for group in coloring.groups]
    return coloring, coloring.groups


def groups_texts(values: Sequence[Any]) -> bool:
    """Whether a column parts the texts into groups: not all alike, and not all different."""
    return 1 < len(set(values)) < len(values)


def new_page(
    ax: Axes | None,
    size: tuple[float, float],
    caption: str,
    coloring: Coloring,
    more_entries: Sequence[tuple[Artist | None, str]] = (),
    scales: tuple[bool, bool] = (False, False),
) -> Axes:
    """Axes with the caption as their title, and a legend. `size` is theirs, in inches.

    A new figure grows to hold the rest, and `scales` on the x and y axis.
    """
    fresh = ax is None
    if ax is None:
        ax = new_figure(*size, fitted=False).add_subplot()
    else:
        size = ax.bbox.width / ax.figure.dpi, ax.bbox.height / ax.figure.dpi
    lines = textwrap.wrap(caption, int(size[0] * 72 / (0.53 * _CAPTION_SIZE)))
    ax.set_title("\n".join(lines), size=_CAPTION_SIZE, color=MUTED, y=1.0, linespacing=1.35)
    entries: list[tuple[Artist | None, str]] = []
    if coloring.column:
        entries += [(None, coloring.column), *color_entries(coloring)]
        if not coloring.keys and not coloring.span:
            entries[0] = None, f"{coloring.column} (colours repeat)"
    entries += [(None, ""), *more_entries] if entries and more_entries else more_entries
    beside = 0.0
    if entries:
        tall = len(entries) * _LEGEND_ROW / 72
        if fresh and size[1] < tall < 1.2 * size[1]:  # a little more height saves a column
            size = size[0], tall
        n_columns = int(np.ceil(tall / size[1]))
        legend = add_legend(ax, entries, fontsize=_LEGEND_SIZE, labelspacing=0.4, ncols=n_columns)
        beside = legend.get_window_extent().width / ax.figure.dpi + 0.01 * size[0]
    if fresh:
        corner = _MARGIN + np.array([0.6 * scales[1], 0.42 * scales[0]])
        above = (len(lines) * 1.35 * _CAPTION_SIZE + 6) / 72
        whole = corner + size + (beside, above) + _MARGIN
        ax.figure.figure.set_size_inches(whole)
        ax.set_position((*corner / whole, *size / whole))
    return ax


def note_unnamed(ax: Axes, unnamed: int) -> None:
    """Say in the lower right corner how many names are left out."""
    if not unnamed:
        return
    words = f"Left out for lack of room: {counted(unnamed, 'name')}."
    look: dict[str, Any] = {"size": 6.5, "color": MUTED, "ha": "right", "va": "bottom"}
    if len(ax.figure.axes) == 1:
        ax.figure.text(0.995, 0.004, words, **look)
    else:  # the figure's corner belongs to another panel
        ax.text(0.995, 0.004, words, transform=ax.transAxes, **look)
