"""Cross-validation by whole works: how often each method errs, and whether its confidence holds."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import takes_options
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.inquiry import fitted_to
from stylonet.authorship.judge import Judge, side_by_side
from stylonet.authorship.known import PASSAGE_WORDS, Known
from stylonet.authorship.method import Method
from stylonet.authorship.model import Model
from stylonet.authorship.settings import EvaluationSettings
from stylonet.authorship.stream import Positions
from stylonet.authorship.tables import Columns, columns_of
from stylonet.corpus import as_corpus

_PASSAGES_OF_WORK = 40
_OPEN_FOLDS = 3
_BINS = 10


class Accuracy(NamedTuple):
    """One method at one length. The last two are measured for the first method only."""

    method: str
    length: int
    accuracy: float
    se: float  # with whole works, not passages, as the independent units
    passages: int
    works: int
    right_and_accepted: float
    outsiders_accepted: float


class Reliability(NamedTuple):
    """The verdicts in one band of confidence, with outsiders weighted to be half of all texts."""

    confidence: float
    share_right: float
    passages: int


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """Error rates on works that the models had not seen."""

    accuracies: tuple[Accuracy, ...]
    titles: dict[str, str]  # of each method
    authors: tuple[str, ...]
    confusions: NDArray[np.int64]  # (true author, candidate) passages, for the first method
    confusion_length: int
    reliability: tuple[Reliability, ...]  # for the first method, over all lengths
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Evaluation of {some(self.titles)} on {len(self.authors):,} authors>"

    def accuracy_table(self) -> Columns:
        """A row for each method and length."""
        return columns_of(Accuracy._fields, self.accuracies)

    def calibration_table(self) -> Columns:
        """How often verdicts of each confidence were right."""
        return columns_of(Reliability._fields, self.reliability)

    def to_frame(self) -> Frame:
        """`accuracy_table`, as in evaluation.csv."""
        return as_frame(self.accuracy_table())

    @property
    def calibration(self) -> Frame:
        """`calibration_table`, as in calibration.csv."""
        return as_frame(self.calibration_table())

    @property
    def confusion(self) -> Frame:
        """Passages by true author (rows) and best candidate (columns)."""
        return as_frame(self.confusions, self.authors, self.authors)


@takes_options(EvaluationSettings)
def evaluate(corpus: Any, *, settings: EvaluationSettings) -> Evaluation:
    """Attribute passages of each work with models that were learned from other works alone.

    An author's i-th work is tested in fold i mod `folds`. To test "none of these", the first
    method is run again with a third of the authors removed from each of three folds.
    """
    known, notes = Known.read(as_corpus(corpus), settings)
    lengths = _testable_lengths(known, settings, notes)
    folds = np.where(known.n_works > 1, known.ranks % settings.folds, -1)
    main_length = min(lengths, key=lambda length: abs(math.log(length / PASSAGE_WORDS)))
    confusions = np.zeros((len(known.candidates),) * 2, np.int64)
    titles: dict[str, str] = {}
    accuracies, open_trials = [], {}
    for name in settings.method:
        works, method = fitted_to(known, Method.of(name, settings), notes)
        is_first = not titles
        titles[name] = method.title
        task = f"Testing {method.title}"
        tested = side_by_side(_closed_trials, works.splits(folds), method, lengths, task=task)
        if is_first:
            open_trials = _open_trials(works, method, lengths, settings.false_acceptance)
        for length, trials in zip(lengths, zip(*tested, strict=True), strict=True):
            texts, authors, answers = np.hstack(trials)
            rates = _acceptance(open_trials[length]) if is_first else (math.nan, math.nan)
            accuracies.append(Accuracy(name, length, *_accuracy(texts, authors == answers), *rates))
            if is_first and length == main_length:
                np.add.at(confusions, (authors, answers), 1)
    if len(known.candidates) < 3:
        notes.append("With 2 authors, none can be removed to test how outsiders fare.")
    reliability = _reliability(np.hstack(list(open_trials.values())))
    return Evaluation(
        tuple(accuracies),
        titles,
        known.candidates,
        confusions,
        main_length,
        reliability,
        tuple(notes),
    )


def _testable_lengths(known: Known, settings: EvaluationSettings, notes: list[str]) -> list[int]:
    testable = known.n_works > 1
    if not testable.any():
        raise InputError(
            "No author has two works, so none can be tested on an unseen one. Add more works, or "
            "check the authors with `stylonet inspect`."
        )
    if not testable.all():
        names = some(known.candidates[at] for at in known.authors[~testable])
        notes.append(f"Candidates that are not tested, as they have one work: {names}.")
    longest = known.works.lengths[testable].max()
    if longest < settings.lengths[0]:
        raise InputError(
            f"The longest work that can be tested has {longest:,} words. Lower --lengths."
        )
    if too_long := [f"{length:,}" for length in settings.lengths if length > longest]:
        notes.append(f"No work is long enough for passages of {some(too_long)} words.")
    return [length for length in settings.lengths if length <= longest]


def _closed_trials(
    split: tuple[Known, Known], method: Method, lengths: list[int]
) -> list[Positions]:
    """For each length, three rows: each passage's work, its author and the best candidate."""
    rest, held_out = split
    model = Model.learn(rest, method)
    trials = []
    for length in lengths:
        passages = held_out.works.consecutive(length, _PASSAGES_OF_WORK)
        answers = model.authors[model.score(passages).best()[0]]
        trials.append(np.array([passages.texts, held_out.authors_of(passages), answers]))
    return trials


def _open_trials(
    known: Known, method: Method, lengths: list[int], level: float
) -> dict[int, Floats]:
    """For each length, four rows: by an outsider, right, accepted, and the confidence."""
    trials: dict[int, list[Floats]] = {length: [] for length in lengths}
    for fold in range(_OPEN_FOLDS):
        removed = (known.authors % _OPEN_FOLDS == fold) & (len(known.candidates) > 2)
        unseen = removed | ((known.n_works > 1) & (known.ranks % _OPEN_FOLDS == fold))
        judge, held_out = Judge.train(known.take(~unseen), method, level), known.take(unseen)
        for length in lengths:
            passages = held_out.works.consecutive(length, _PASSAGES_OF_WORK // 2)
            rulings, authors = judge.rule(passages), held_out.authors_of(passages)
            right = judge.model.authors[rulings.scores.best()[0]] == authors
            outside = ~np.isin(authors, judge.model.authors)
            confidences = rulings.confidences.max(axis=1)
            trials[length].append(np.array([outside, right, rulings.accepted, confidences]))
    return {length: np.hstack(found) for length, found in trials.items()}


def _accuracy(works: Positions, right: NDArray[np.bool_]) -> tuple[float, float, int, int]:
    accuracy, n_works = right.mean(), len(np.unique(works))
    surpluses = np.bincount(works, right - accuracy)
    variance = (surpluses**2).sum() * n_works / (n_works - 1) if n_works > 1 else math.nan
    return (
        round(float(accuracy), 4),
        round(math.sqrt(variance) / len(right), 4),
        len(right),
        n_works,
    )


def _acceptance(trials: Floats) -> tuple[float, float]:
    outside, right, accepted = trials[:3].astype(bool)
    return _share((right & accepted)[~outside]), _share(accepted[outside])


def _share(flags: NDArray[np.bool_]) -> float:
    return round(float(flags.mean()), 4) if len(flags) else math.nan


def _reliability(trials: Floats) -> tuple[Reliability, ...]:
    outside, right, _, confidences = trials[:, ~np.isnan(trials[3])]
    if not outside.any():
        return ()
    weights = 1 / np.where(outside, outside.sum(), len(outside) - outside.sum())
    bands = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    found = []
    for band in np.unique(bands):
        rows = bands == band
        means = np.average([confidences[rows], right[rows]], axis=1, weights=weights[rows]).round(4)
        found.append(Reliability(float(means[0]), float(means[1]), int(rows.sum())))
    return tuple(found)
