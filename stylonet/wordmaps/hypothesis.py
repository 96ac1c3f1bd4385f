"""A hypothesis of where the entries of a word map lie."""

from collections.abc import Mapping
from typing import Any

from stylonet._core.errors import InputError
from stylonet.corpus import read_table


def read_hypothesis(source: Any) -> dict[str, tuple[float, ...]]:
    """Each entry's coordinates, from a table of ``name,x,y`` and perhaps ``z``, or a mapping."""
    if isinstance(source, Mapping) and "x" not in source:
        source = [
            {"name": name} | dict(zip("xyz", point, strict=False)) for name, point in source.items()
        ]
    table = read_table(source, ("x", "y"))
    axes = ["x", *(axis for axis in "yz" if table.find(axis) is not None)]
    names = table.strings(table.find("name", "entry", "word") or 0)
    points: dict[str, tuple[float, ...]] = {}
    for row, name, *point in zip(table.row_numbers, names, *map(table.numbers, axes), strict=True):
        if name in points:
            raise InputError(f"{table.origin}: row {row} places {name!r} again. Keep one row.")
        if None not in point:
            points[name] = tuple(point)
        elif any(value is not None for value in point):
            raise InputError(f"{table.origin}: row {row} lacks a coordinate. Fill it in.")
    return points
