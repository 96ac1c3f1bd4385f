"""What scaling gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from stylonet._core.errors import InputError
from stylonet._core.frames import Frame, as_frame
from stylonet.scaling.saved import SavedScale
from stylonet.scaling.table import Floats

Columns = Mapping[str, Any]  # each a sequence or array of the same length

_NORMAL_QUANTILE = 1.959963984540054


@dataclass(frozen=True, eq=False, repr=False)
class Scale:
    """Texts or speakers on one scale. Each table is also a DataFrame of the same name."""

    method: str
    tables: Mapping[str, Columns]  # positions and words; for Wordshoal, debates and speeches
    saved: SavedScale | None = None  # places new texts; Wordshoal has none
    party: str | None = None  # the column of `positions` that groups them
    converged: bool = True
    omitted: tuple[tuple[str, str, str], ...] = ()  # kind, name and reason
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Scale: {len(self.tables['positions']['name']):,} positions by {self.method}>"

    @property
    def positions(self) -> Frame:
        """name, position, se, and the 95% interval from lower to upper."""
        return self._frame("positions")

    @property
    def words(self) -> Frame:
        """word, weight and count, from the low end of the scale to the high."""
        return self._frame("words")

    @property
    def debates(self) -> Frame:
        """How strongly each debate follows the common scale."""
        return self._frame("debates")

    @property
    def speeches(self) -> Frame:
        """Each speech on its own debate's scale."""
        return self._frame("speeches")

    @property
    def left_out(self) -> Frame:
        """The texts, debates and speakers that have no position, and why."""
        return as_frame(list(self.omitted), columns=["kind", "name", "reason"])

    def parties(self) -> dict[str, np.ndarray]:
        """Each party's rows of `positions`, from the lowest mean position to the highest."""
        table = self.tables["positions"]
        rows: dict[str, list[int]] = {}
        for row, party in enumerate(table[self.party] if self.party else ()):
            rows.setdefault("(none)" if party is None else str(party), []).append(row)
        order = sorted(rows, key=lambda party: table["position"][rows[party]].mean())
        return {party: np.array(rows[party]) for party in order}

    def marking_words(self, most: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows of `words` that do most to mark the low end, and the high end.

        A word's weight counts for more the more it is used: by the square root of its count.
        """
        weights, counts = self.tables["words"]["weight"], self.tables["words"]["count"]
        pulls = (weights - np.average(weights, weights=counts)) * np.sqrt(counts)
        low, high = (np.argsort(side * pulls, kind="stable")[:most] for side in (1, -1))
        return low[pulls[low] < 0], high[pulls[high] > 0]

    def _frame(self, name: str) -> Frame:
        if name not in self.tables:
            raise InputError(f"Only Wordshoal has {name}; this scale is by {self.method}.")
        return as_frame(dict(self.tables[name]))


def estimates(positions: Floats, errors: Floats) -> dict[str, Floats]:
    """The columns position, se, lower and upper, with normal 95% intervals."""
    margin = _NORMAL_QUANTILE * errors
    lower, upper = positions - margin, positions + margin
    return {"position": positions, "se": errors, "lower": lower, "upper": upper}


def word_table(words: tuple[str, ...], weights: Floats, **columns: Floats) -> Columns:
    """Words in order of weight."""
    order = np.argsort(weights, kind="stable")
    names = [words[at] for at in order.tolist()]
    return {"word": names, "weight": weights[order]} | {k: v[order] for k, v in columns.items()}
