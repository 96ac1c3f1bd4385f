"""Rolling attribution: who wrote which part of a text."""

import math
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, counted, some
from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import takes_options
from stylonet.authorship.calibration import Calibration
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.inquiry import Inquiry
from stylonet.authorship.judge import Judge, one_thread, side_by_side
from stylonet.authorship.method import Method
from stylonet.authorship.model import Model, Scores
from stylonet.authorship.passages import Passages
from stylonet.authorship.settings import RollingSettings
from stylonet.authorship.stream import Positions
from stylonet.authorship.tables import Columns, columns_of
from stylonet.corpus import as_corpus
from stylonet.text.segments import spaced

_MOST_WINDOWS = 200_000
_SOLO_WORKS = 12  # tried from each fold
_SOLO_WINDOWS = 1000  # of each such work
# In natural logs of odds, for windows that do not overlap.
_CHANGE_OF_AUTHOR = 6.0
_CHANGE_OF_VERDICT = 3.0
_LOUDEST_WINDOW = 6.0


class Part(NamedTuple):
    """A stretch of words with one verdict. The parts of a text do not overlap."""

    start: int
    end: int
    candidate: str
    accepted: bool


@dataclass(frozen=True, eq=False, repr=False)
class Rolling:
    """A verdict for each window of one text. Positions count words from 0; `ends` are exclusive."""

    name: str
    authors: tuple[str, ...]
    starts: Positions
    ends: Positions
    candidates: Positions  # positions in `authors`
    accepted: NDArray[np.bool_]
    leads: Floats  # (n_windows, n_authors), each window taken alone
    confidences: Floats  # likewise
    calibration: Calibration
    solo_works: int  # known works that were held out and rolled in the same way
    solo_switches: int  # those in which a wrong author was accepted for some part
    method: str
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Rolling of {self.name}: {counted(len(self.parts), 'part')}>"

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

    def window_table(self) -> Columns:
        """Each window's verdict, and what the window says when taken alone."""
        rows = np.arange(len(self.starts))
        return {
            "start": self.starts.tolist(),
            "end": self.ends.tolist(),
            "candidate": [self.authors[at] for at in self.candidates],
            "accepted": self.accepted.tolist(),
            "confidence": self.confidences[rows, self.candidates].round(4).tolist(),
            "best_alone": [self.authors[at] for at in self.leads.argmax(axis=1)],
        }

    def part_table(self) -> Columns:
        """The parts, as in parts.csv."""
        return columns_of(Part._fields, self.parts)

    def to_frame(self) -> Frame:
        """`window_table`, as in rolling.csv."""
        return as_frame(self.window_table())


@takes_options(RollingSettings)
def rolling(known: Any, text: Any, *, settings: RollingSettings) -> Rolling:
    """Attribute overlapping windows of one text, changing author only on sustained evidence.

    `text` is a path, a corpus of one text, or a mapping from one name to its text.
    """
    asked = as_corpus(text)
    if len(asked) > 1:
        raise InputError(f"rolling takes one text; got {some(asked.names, 3)}. Give a single file.")
    inquiry = Inquiry.open(known, asked, settings)
    n_words = int(inquiry.questioned.lengths[0])
    if n_words // settings.stride > _MOST_WINDOWS:
        raise InputError(f"That would make over {_MOST_WINDOWS:,} windows. Raise --step.")
    if n_words < 2 * settings.window:
        inquiry.notes.append(
            f"{asked.names[0]} has {n_words:,} words, too few to show a change of author in "
            f"windows of {settings.window:,}. Lower --window."
        )
    method = Method.of(settings.classifier, settings)
    [(judge, whole)] = inquiry.hearings(method)
    [length] = judge.trial_lengths(np.array([min(settings.window, n_words)])).tolist()
    bar = judge.calibration(length)
    windows, _ = whole.windows(settings.window, settings.stride)
    with one_thread():
        scores, candidates, accepted = _roll(judge.model, windows, bar, settings)
    switches = _solo_switches(judge, bar, settings)
    return Rolling(
        asked.names[0],
        judge.known.candidates,
        windows.firsts,
        windows.lasts,
        candidates,
        accepted,
        scores.leads,
        bar.confidences(scores),
        bar,
        len(switches),
        sum(switches),
        method.title,
        tuple(inquiry.notes),
    )


def _roll(
    model: Model, windows: Passages, bar: Calibration, settings: RollingSettings
) -> tuple[Scores, Positions, NDArray[np.bool_]]:
    """Each window's scores, its candidate, and whether that is accepted."""
    scores = model.score_in_windows(windows, bar.length or settings.window)
    if not (settings.smooth and bar.length):
        best, standings = scores.best()
        return scores, best, standings > bar.threshold
    share = settings.stride / settings.window  # overlapping windows repeat each other's evidence
    support = bar.log_probabilities(scores).clip(-_LOUDEST_WINDOW)
    # Few trials make every window's voice soft, so a change must then cost less.
    candidates = likeliest_path(share * support, min(_CHANGE_OF_AUTHOR, math.log(bar.n_trials)))
    margins = scores.standings()[np.arange(len(windows)), candidates] - bar.threshold
    odds = share * (bar.slope * margins).clip(-_LOUDEST_WINDOW, _LOUDEST_WINDOW)
    runs = np.split(odds, np.flatnonzero(np.diff(candidates)) + 1)
    return scores, candidates, np.concatenate([_accepted(run, len(runs) > 1) for run in runs])


def _accepted(odds: Floats, among_others: bool) -> NDArray[np.bool_]:
    """Which windows of one candidate's run are accepted."""
    accepted = likeliest_path(np.column_stack([np.zeros(len(odds)), odds]), _CHANGE_OF_VERDICT) == 1
    # A long text gives an outside chance many tries, so a second hand must clear the bar well.
    return accepted & (odds[accepted].sum() > _CHANGE_OF_VERDICT * among_others)


def likeliest_path(support: Floats, cost: float) -> Positions:
    """The state at each step with the most (n_steps, n_states) `support`, less `cost` a change."""
    totals = np.zeros(support.shape[1])
    stays, leaders = np.zeros(support.shape, bool), np.zeros(len(support), np.int64)
    for step, row in enumerate(support):
        leaders[step] = totals.argmax()
        changed = totals[leaders[step]] - cost
        stays[step] = totals >= changed
        totals = np.maximum(totals, changed) + row
    path = np.full(len(support), totals.argmax())
    for step in range(len(support) - 1, 0, -1):
        path[step - 1] = path[step] if stays[step, path[step]] else leaders[step]
    return path


def _solo_switches(judge: Judge, bar: Calibration, settings: RollingSettings) -> list[bool]:
    """For some held-out known works, whether any part is accepted as another author's."""
    jobs = []
    for model, held_out in judge.work_folds if bar.length else ():
        long = np.flatnonzero(held_out.works.lengths >= 2 * settings.window)
        for at in long[spaced(len(long), _SOLO_WORKS)]:
            windows, _ = held_out.works.take([at]).windows(settings.window, settings.stride)
            jobs.append((model, windows.take(slice(_SOLO_WINDOWS)), held_out.authors[at]))

    def switches(job: tuple[Model, Passages, int]) -> bool:
        model, windows, author = job
        _, candidates, accepted = _roll(model, windows, bar, settings)
        return bool((accepted & (model.authors[candidates] != author)).any())

    return side_by_side(switches, jobs, task="Rolling known works")
