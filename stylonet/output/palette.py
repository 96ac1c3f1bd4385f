"""The colour of each value of a column, the same in figures, pages and Gephi."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from stylonet._core.errors import some
from stylonet.corpus.numbers import numbers_of

# Nobody can tell 48 colours apart, so each row has a shape of its own. The first row is Okabe and
# Ito's, with indigo for black. The others were searched for: within a row, colours differ at least
# as much as theirs under simulated protanopia, deuteranopia and tritanopia.
_ROWS = {
    "circle": "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #332288 #f0e442",
    "square": "#bb5599 #ccdd99 #991100 #8899ff #778800 #004499 #00eeff #cc9977",
    "triangle-up": "#886688 #88eebb #225522 #77bb44 #cc77dd #772277 #008833 #bbbbee",
    "diamond": "#4488ee #bb4400 #ffbb11 #77ccff #006688 #ff7799 #aa9900 #774444",
    "triangle-down": "#aa7755 #aaee77 #4455bb #664400 #00aabb #aa3366 #bbbb88 #8877dd",
    "cross": "#5588bb #880044 #77dd77 #776600 #dd7766 #cc99ff #554488 #ffbbdd",
}
COLORS = tuple(color for row in _ROWS.values() for color in row.split())
SHAPES = tuple(shape for shape, row in _ROWS.items() for _ in row.split())
RAMP = ("#440154", "#472d7b", "#3b528b", "#2c728e", "#21918c", "#28ae80", "#5ec962", "#addc30",
        "#fde725")  # fmt: skip
GREY = "#b8b8b8"

_MOST_NUMBERS_AS_CATEGORIES = 8
_NUMBERED_GROUP = re.compile(r"(.*[ _])?(community|cluster|group|class|topic|id)", re.IGNORECASE)
_COVERED = 0.8  # where the largest groups hold this share, the rest is grey


class Key(NamedTuple):
    """One line of a legend."""

    label: str
    color: str
    shape: str


@dataclass(frozen=True)
class Coloring:
    """Colours as ``#rrggbb``, and shapes under Plotly's names."""

    column: str
    colors: tuple[str, ...]  # one for each value
    shapes: tuple[str, ...]
    groups: tuple[str | None, ...]  # each value's category; None if missing, or on a ramp
    keys: tuple[Key, ...]  # empty where so many categories share colours that no legend helps
    span: tuple[float, float] | None = None  # the numbers at the ends of RAMP, if it is used


def color_values(values: Sequence[Any], column: str) -> Coloring:
    """Colour the `values` of the column called `column`.

    Numbers and ISO dates with more than 8 values lie on a ramp, unless the column's name says that
    they number groups. Missing values are grey.
    """
    counts = Counter(value for value in values if value is not None and value == value)
    numbers = {} if _NUMBERED_GROUP.fullmatch(column) else numbers_of(counts)
    if len(numbers) > _MOST_NUMBERS_AS_CATEGORIES:
        span = min(numbers.values()), max(numbers.values())
        ramped = ramp(np.interp(list(numbers.values()), span, (0, 1)))
        styles = {
            value: Key("", color, "circle") for value, color in zip(numbers, ramped, strict=True)
        }
        strays = sorted(counts.keys() - numbers.keys(), key=_reading_order)
        keys = [Key(some(strays, 2), GREY, "circle")] if strays else []
    else:
        span, (styles, keys) = None, _categories(counts)
    if counts.total() < len(values) and (keys or span or not counts):
        keys.append(Key("no value", GREY, "circle"))
    chosen = [styles.get(value, _MISSING) for value in values]
    return Coloring(
        column,
        tuple(key.color for key in chosen),
        tuple(key.shape for key in chosen),
        tuple(key.label or None for key in chosen),
        tuple(keys),
        span,
    )


def ramp(shares: Sequence[float] | np.ndarray) -> list[str]:
    """The colours of viridis at these shares of its length."""
    stops = np.array([list(bytes.fromhex(color[1:])) for color in RAMP]).T
    channels = [np.interp(shares, np.linspace(0, 1, len(RAMP)), stop) for stop in stops]
    return [f"#{bytes(color).hex()}" for color in np.rint(channels).astype(int).T.tolist()]


_MISSING = Key("", GREY, "circle")


def _categories(counts: Counter[Any]) -> tuple[dict[Any, Key], list[Key]]:
    """Each value's style, and the legend."""
    ordered = sorted(counts, key=_reading_order)
    rest: list[Any] = []
    if len(ordered) > len(COLORS):
        ordered.sort(key=counts.__getitem__, reverse=True)
        if sum(map(counts.__getitem__, ordered[: len(COLORS)])) >= _COVERED * counts.total():
            ordered, rest = ordered[: len(COLORS)], ordered[len(COLORS) :]
            ordered.sort(key=_reading_order)
    styles = {
        value: Key(spelled(value), COLORS[at % len(COLORS)], SHAPES[at % len(SHAPES)])
        for at, value in enumerate(ordered)
    }
    keys = list(styles.values()) if len(styles) <= len(COLORS) else []
    if rest:
        styles |= {value: Key(spelled(value), GREY, "square") for value in rest}
        keys.append(Key(f"{len(rest):,} more", GREY, "square"))
    return styles, keys


def _reading_order(value: Any) -> tuple[Any, ...]:
    """Numbers by size, then text, with "part 9" before "part 10"."""
    if isinstance(value, Real):
        return 0, value
    return 1, re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(value).casefold()), str(value)


def spelled(value: Any) -> str:
    """A value as a legend shows it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.12g}" if isinstance(value, float) else str(value)
