"""Sets separate drawings side by side, to fill a landscape page."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Points = NDArray[np.float64]

PAGE_SHAPE = 4 / 3

_SLOPES = np.array([-2, -1, -0.5, 0, 0.5, 1, 2])[:, None]
_COLUMNS_OF_WIDEST = 200


def pack(shapes: list[Points], margin: float) -> list[Points]:
    """Move the shapes so that their convex outlines, each with its `margin`, do not overlap.

    The page is cut into columns. The shapes are dropped onto it, largest first, each where it comes
    to rest lowest; so small ones settle in the corners that a round one leaves.
    """
    if len(shapes) == 1:
        return shapes
    shapes = [shape - shape.min(axis=0) + margin for shape in shapes]
    boxes = np.array([shape.max(axis=0) for shape in shapes]) + margin
    column = max(margin / 2, boxes[:, 0].max() / _COLUMNS_OF_WIDEST)
    outlines = [_outline(shape, margin, column) for shape in shapes]
    order = np.argsort(-boxes.prod(axis=1), kind="stable")

    def drop_all(n_columns: int) -> tuple[float, Points]:
        skyline, corners = np.zeros(n_columns), np.empty_like(boxes)
        for part in order:
            bottom, top = outlines[part]
            rests = (sliding_window_view(skyline, len(top)) - bottom).max(axis=1)
            left = int(rests.argmin())
            skyline[left : left + len(top)] = rests[left] + top
            corners[part] = left * column, rests[left]
        width, height = (corners + boxes).max(axis=0)
        return max(width / PAGE_SHAPE, height), corners

    snug = np.sqrt(PAGE_SHAPE * boxes.prod(axis=1).sum()) / column
    widths = snug * np.geomspace(
        1.05, 1.05 * np.array([0.75, 1.6]), 1 + min(10, 200 // len(shapes))
    )
    widest = max(len(top) for _, top in outlines)
    tried = sorted({max(widest, int(width)) for width in widths.ravel()})
    _, corners = min(map(drop_all, tried), key=lambda packing: packing[0])
    return [shape + corner for shape, corner in zip(shapes, corners, strict=True)]


def _outline(shape: Points, margin: float, column: float) -> tuple[Points, Points]:
    """The bottom and top of a shape in each of its columns, bounded by a few tangents."""
    x, y = shape.T
    middles = np.arange(column / 2, x.max() + margin + column / 2, column)
    heights = y - _SLOPES * x
    clear = margin * np.hypot(1, _SLOPES) + np.abs(_SLOPES) * column / 2
    bottom = heights.min(axis=1, keepdims=True) - clear + _SLOPES * middles
    top = heights.max(axis=1, keepdims=True) + clear + _SLOPES * middles
    return bottom.max(axis=0), top.min(axis=0)
