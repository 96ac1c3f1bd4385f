"""The colour of each value of a column, the same in figures, pages and Gephi."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

_OKABE_ITO = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442")


@dataclass(frozen=True)
class Coloring:
    """Colours as ``#rrggbb``."""

    colors: tuple[str, ...]  # one for each value


def color_values(values: Sequence[Any], column: str) -> Coloring:
    """Colour the `values` of the column called `column`."""
    order = {value: at for at, value in enumerate(dict.fromkeys(values))}
    return Coloring(tuple(_OKABE_ITO[order[value] % len(_OKABE_ITO)] for value in values))
