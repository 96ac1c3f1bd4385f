"""The result of rolling attribution."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import counted
from stylonet.authorship.calibrated import Design
from stylonet.authorship.calibration import Calibration
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.results import methods
from stylonet.authorship.results.wording import columns_of, listed, trials_in_words
from stylonet.authorship.settings import RollingSettings
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Table
from stylonet.text.segments import Positions


class Part(NamedTuple):
    """A stretch of words with one verdict. The parts of a text do not overlap."""

    start: int
    end: int
    candidate: str
    accepted: bool


class Rolling(Result):
    """Who wrote which part of a text, as judged in overlapping windows of its words.

    Attributes
    ----------
    tables
        ``rolling``, with a row for each window, and ``parts``.
    name
        The text's name.
    authors
        The candidates.
    starts, ends
        Each window's first word, counted from 0, and the first word after it.
    candidates
        Each window's likeliest author, as a position in `authors`.
    accepted
        For each window, whether that author is accepted.
    leads, confidences
        As in a `Verdict`, for each window taken alone (rows) and each of `authors` (columns).
    calibration
        How the method fared on single windows of known works; see `Verdict`.
    n_controls
        How many known works were kept from the model, and rolled in the same way.
    n_false_collaborators
        How many of those had a part given to a wrong author.
    method
        The classifier, in words.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> result = sn.rolling(known, sn.read_corpus(known, where="year=1805"), window=1000)
    >>> result.parts[0]
    Part(start=0, end=..., candidate='Thomas Jefferson', accepted=...)
    """

    settings: RollingSettings
    name: str
    authors: tuple[str, ...]
    starts: Positions
    ends: Positions
    candidates: Positions
    accepted: NDArray[np.bool_]
    leads: Floats
    confidences: Floats
    calibration: Calibration
    n_controls: int
    n_false_collaborators: int
    method: str
    _design: Design

    @property
    def parts(self) -> list[Part]:
        """Runs of windows with the same verdict. A join lies between two windows' centres."""
        centres = (self.starts + self.ends) // 2
        joins = [0, *((centres[1:] + centres[:-1]) // 2).tolist(), int(self.ends[-1])]
        verdicts = zip(self.candidates.tolist(), self.accepted.tolist(), strict=True)
        parts, first = [], 0
        for (candidate, accepted), run in groupby(verdicts):
            last = first + len(list(run))
            parts.append(Part(joins[first], joins[last], self.authors[candidate], accepted))
            first = last
        return parts

    def _tables(self) -> Mapping[str, Table]:
        windows: Table = {
            "start": self.starts,
            "end": self.ends,
            "candidate": [self.authors[at] for at in self.candidates],
            "accepted": self.accepted,
            "confidence": self.confidences[np.arange(len(self.starts)), self.candidates].round(4),
            "best_alone": [self.authors[at] for at in self.leads.argmax(axis=1)],
        }
        return {"rolling": windows, "parts": columns_of(Part._fields, self.parts)}

    def _findings(self) -> Iterator[str]:
        parts = [
            f"Words {part.start:,} to {part.end:,}: "
            f"{'' if part.accepted else 'none accepted; nearest is '}{part.candidate}."
            for part in self.parts
        ]
        yield f"{self.name}: {counted(len(self.starts), 'window')}, {counted(len(parts), 'part')}."
        yield from listed(parts, "parts.csv")
        yield from trials_in_words([self.calibration])
        yield from self._controls()

    def _controls(self) -> Iterator[str]:
        if self.n_controls:
            yield (
                f"Rolled in the same way, {self.n_false_collaborators} of "
                f"{counted(self.n_controls, 'known work')} had a part given to a wrong author."
            )

    def _methods(self) -> Iterator[str]:
        n_windows, size = len(self.starts), int(self.ends[0])
        apart = f", which started up to {self.settings.stride:,} words apart" * (n_windows > 1)
        yield (
            f"For rolling attribution (Eder 2016), {self.name} was read in "
            f"{counted(n_windows, 'window')} of {counted(size, 'word')}{apart}."
        )
        yield from methods.attribution(self.settings, [self._design], [self.calibration], "window")
        if self.settings.smooth and self.calibration.length:
            yield (
                "The windows' verdicts were then smoothed: the Viterbi algorithm chose the "
                "likeliest sequence of authors, and then of acceptances, with a cost for each "
                "change. So a window could be accepted or rejected on its neighbours' evidence."
            )
        yield from self._controls()

    def _references(self) -> Mapping[str, str]:
        return methods.REFERENCES

    def _plots(self) -> Plots:
        from stylonet.authorship.plots.rolling import plot_rolling

        return {"rolling": partial(plot_rolling, self)}
