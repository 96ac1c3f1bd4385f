"""What scaling gives back."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np

from stylonet._core.errors import InputError
from stylonet._core.frames import Frame, as_frame
from stylonet._core.settings import ALPHA
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Table, table_frame
from stylonet.scaling.estimates import Columns, placed_rows
from stylonet.scaling.findings import findings
from stylonet.scaling.methods import REFERENCES, scale_sentences
from stylonet.scaling.parties import party_names
from stylonet.scaling.saved import FILE_NAME, SavedScale
from stylonet.scaling.settings import ScaleSettings
from stylonet.text.counts import Counts

MOST_PANELS = 30  # parties in one figure

_LEFT_OUT = "kind", "name", "reason"


class Scale(Result):
    """Texts or speakers on one scale, as `scale` placed them. It has all that a `Result` has.

    Attributes
    ----------
    method
        ``wordfish``, ``wordshoal`` or ``wordscores``.
    arrays
        The tables as plain columns.
    saved
        What is needed to place new texts on this scale. Wordshoal has none.
    party
        The column of `positions` that groups them, if there is one.
    p_values
        Of the tests that apply: that there is a ``scale`` at all, that the ``anchors`` differ, and
        that texts on a given scale ``spread`` beyond their errors. NaN if they are too few.
    converged
        Whether the estimates had stopped changing when the fit ended.
    omitted
        The rows of `left_out`.
    counts
        The counts that were given in place of texts, if any were.

    Examples
    --------
    >>> texts = {"Ada": "wages and schools", "Bo": "schools and trade", "Cy": "trade and tax"}
    >>> result = sn.scale(texts, method="wordscores", low="Ada", high="Cy")
    >>> result.words["word"].tolist()
    ['schools', 'wages', 'and', 'trade', 'tax']
    """

    settings: ScaleSettings
    method: str
    arrays: Mapping[str, Columns]
    saved: SavedScale | None
    party: str | None
    p_values: Mapping[str, float]
    converged: bool
    omitted: tuple[tuple[str, str, str], ...]
    counts: Counts | None

    def _tables(self) -> Mapping[str, Table]:
        if not self.omitted:
            return self.arrays
        left_out = dict(zip(_LEFT_OUT, zip(*self.omitted, strict=True), strict=True))
        return {**self.arrays, "left_out": left_out}

    def _findings(self) -> Iterator[str]:
        return findings(self)

    def _methods(self) -> Iterable[str]:
        return scale_sentences(self)

    def _references(self) -> Mapping[str, str]:
        return REFERENCES

    def _plots(self) -> Plots:
        from stylonet.scaling import plots

        drawn: Plots = {
            "positions": plots.plot_scale,
            "words": plots.plot_words,
            "debates": plots.plot_debates,
            "trends": plots.plot_trends,
        }
        return {name: partial(plot, self) for name, plot in drawn.items() if name in self.arrays}

    def _write_files(self, folder: Path) -> None:
        super()._write_files(folder)
        if self.saved and self.settings.saved is None:
            write_scale(self, folder / FILE_NAME)

    @property
    def found(self) -> bool:
        """Whether there is a scale beyond chance. If not, the positions are no ranking."""
        return self.p_values.get("scale", 0) < ALPHA

    @property
    def placed(self) -> np.ndarray:
        """The rows of `positions` that are results, and not Wordscores' references."""
        return placed_rows(self.arrays["positions"])

    @property
    def positions(self) -> Frame:
        """name, position, se, and the 95% interval from lower to upper, and the metadata."""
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
        return as_frame(list(self.omitted), columns=_LEFT_OUT)

    def parties(self) -> dict[str, np.ndarray]:
        """Each party's rows among those `placed`, from the lowest mean position to the highest."""
        if "parties" not in self.arrays or self.party is None:
            return {}
        names, rows = np.array(party_names(self.arrays["positions"][self.party])), self.placed
        return {party: rows[names[rows] == party] for party in self.arrays["parties"]["party"]}

    def marking_words(self, most: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows of `words` that do most to mark the low end, and the high end.

        A word's weight counts for more the more it is used: by the square root of its count.
        """
        weights, counts = self.arrays["words"]["weight"], self.arrays["words"]["count"]
        pulls = (weights - np.average(weights, weights=counts)) * np.sqrt(counts)
        low, high = (np.argsort(side * pulls, kind="stable")[:most] for side in (1, -1))
        return low[pulls[low] < 0], high[pulls[high] > 0]

    def _frame(self, name: str) -> Frame:
        if name not in self.arrays:
            raise InputError(f"Only Wordshoal has {name}; this scale is by {self.method}.")
        return table_frame(self.arrays[name])


def write_scale(scale: Scale, path: str | PathLike[str]) -> None:
    """Save a scale, so that new texts can be placed on it later.

    Parameters
    ----------
    scale
        From `scale`, by Wordfish or Wordscores.
    path
        The JSON file to write. It lists every word of the texts.

    Examples
    --------
    >>> texts = {"Ada": "wages and schools", "Cy": "trade and tax"}
    >>> sn.write_scale(sn.scale(texts, method="wordscores", low="Ada", high="Cy"), "scale.json")
    >>> sn.scale({"Di": "tax tax and trade"}, saved="scale.json").positions["position"].tolist()
    [0.75]
    """
    if scale.saved is None:
        raise InputError("A Wordshoal scale cannot be saved: each debate has words of its own.")
    Path(path).write_text(scale.saved.to_json(), "utf-8", newline="\n")
