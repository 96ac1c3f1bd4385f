"""What long and wide tables of frequencies share: their numbers, matrix and checks."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet.corpus.model import WordTable
from stylonet.corpus.tables.table import require_number

_DENSE_CELLS = 1 << 24  # smaller tables are kept dense, which spares importing SciPy


def parsed(written: Any, rows: Sequence[int], mark: str | None) -> NDArray[np.float64]:
    """Frequencies from cells, of which the empty ones are zeros. `rows` has each one's row."""
    try:
        if mark == ".":
            values = np.array(written, dtype=np.float64)
            if np.isfinite(values).all() and values.min(initial=0) >= 0:
                return values
    except ValueError:
        pass
    known = {"": 0.0, "NA": 0.0}  # as R writes an empty cell
    for cell, row in zip(written, rows, strict=True):
        if cell not in known:
            known[cell] = require_number(cell, mark, row) if cell.strip() else 0.0
            if known[cell] < 0:
                raise InputError(
                    f"row {row} has {cell}, but a frequency cannot be negative. "
                    "Give counts or percentages, not z-scores."
                )
    return np.array([known[cell] for cell in written])


def matrix_of(values: Any, rows: Any, columns: Any, shape: tuple[int, int]) -> Any:
    """A dense or CSC array of these cells. Those in one place add up."""
    if shape[0] * shape[1] <= _DENSE_CELLS:
        flat = rows.astype(np.intp) * shape[1] + columns
        return np.bincount(flat, values, shape[0] * shape[1]).reshape(shape)
    from scipy.sparse import csc_array

    # Cells come text by text, so by way of columns they fall into order with no sorting.
    matrix = csc_array((values, (rows, columns)), shape=shape)
    matrix.eliminate_zeros()
    return matrix


def by_rows(matrix: Any) -> Any:
    """The matrix as a `WordTable` holds it."""
    return np.ascontiguousarray(matrix) if isinstance(matrix, np.ndarray) else matrix.tocsr()


def ranking(words: Sequence[str], totals: list[float]) -> list[int]:
    """The words' positions in order of their totals, as the words of texts are ranked."""
    return sorted(range(len(words)), key=lambda word: (-totals[word], words[word]))


def checked(names: list[str], words: list[str], values: Any) -> WordTable:
    """The table, unless its labels or numbers cannot be those of texts and words."""
    for kind, labels in (("text", names), ("word", words)):
        if "" in labels:
            raise InputError(f"{kind} {labels.index('') + 1} has no label. Name it, or remove it.")
        if twice := [label for label, times in Counter(labels).items() if times > 1]:
            raise InputError(f"it lists the {kind} {some(twice)} twice. Keep one.")
    totals = values.sum(axis=1)
    if not totals.all():
        empty = [names[row] for row in np.flatnonzero(totals == 0)]
        raise InputError(f"every frequency of {some(empty)} is 0. Remove what is empty.")
    used = values[values > 0] if isinstance(values, np.ndarray) else values.data
    fractions = np.count_nonzero(used != np.rint(used))
    if 0 < fractions <= len(used) / 2 and totals.max() > 101:
        raise InputError(
            f"it mixes counts with fractions such as {used[used != np.rint(used)][0]}. "
            "Give whole counts without thousands marks, or percentages."
        )
    if fractions and used.max() > 100:  # perhaps a year, or a length, among percentages
        heaviest = int(values.sum(axis=0).argmax())
        if (totals - values[:, [heaviest]].sum(axis=1)).max() < 101:
            raise InputError(f"{words[heaviest]} holds no percentages. Move it to --metadata.")
    return WordTable(tuple(words), values, relative=bool(fractions))
