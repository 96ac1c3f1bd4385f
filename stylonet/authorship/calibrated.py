"""A model together with its trials: it names the best candidate, and says whether to believe it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import some
from stylonet.authorship.calibration import (
    FEWEST_TRIALS,
    Calibration,
    Fold,
    Trials,
    author_folds,
    work_folds,
)
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.editions import Editions, capped
from stylonet.authorship.known import KnownWorks
from stylonet.authorship.method import Method
from stylonet.authorship.model import Model, Scores, Training
from stylonet.authorship.passages import Passages
from stylonet.authorship.settings import SHORTEST_JUDGED
from stylonet.authorship.threads import map_on_cores, one_blas_thread
from stylonet.text.segments import Positions

# The lengths at which trials are run, in conventional steps. A text is judged in windows of the
# longest that it fills.
_LENGTHS = (SHORTEST_JUDGED, 300, 400, 500, 700, 1000, 1400, 2000, 3000, 5000, 10_000)
_FILLED = 0.95  # so that 1,990 words are not judged as 1,400; a convention
# Below these there is a note; no number changes.
_FEW_CANDIDATES = 6
_FEW_WORDS = 5000  # of an author


class Design(NamedTuple):
    """How a model was learned and tried, for a methods paragraph."""

    training: Training
    n_work_folds: int
    n_author_folds: int
    within_works: bool


@dataclass(frozen=True, eq=False)
class Predictions:
    """For each questioned passage. Matrices have a column for each of the model's authors."""

    scores: Scores
    accepted: NDArray[np.bool_]
    probabilities: Floats
    confidences: Floats
    calibrations: tuple[Calibration, ...]
    by_edition: NDArray[np.bool_]  # the edition may explain the verdict


@dataclass(frozen=True, eq=False)
class CalibratedModel:
    """A model with its cross-validation. Everything here comes from the known texts."""

    known: KnownWorks
    model: Model
    work_folds: list[Fold]
    author_folds: list[Fold]
    level: float  # the share of outsiders' texts that may be accepted
    editions: Editions | None = None
    _calibrations: dict[int, Calibration] = field(default_factory=dict)

    @classmethod
    def fit(cls, known: KnownWorks, method: Method, false_acceptance: float) -> "CalibratedModel":
        """Learn the model, and one more for each fold of works and of authors."""
        several = known.with_several_works()
        by_work = list(several.splits(work_folds(several)))
        splits = by_work + list(known.splits(author_folds(known)))
        training_sets = [known, *(rest for rest, _ in splits)]
        model, *models = map_on_cores(Model.fit, training_sets, method, task="Learning the authors")
        folds = [Fold(each, held_out) for each, (_, held_out) in zip(models, splits, strict=True)]
        n_folds = len(by_work)
        return cls(known, model, folds[:n_folds], folds[n_folds:], false_acceptance / 100)

    @property
    def design(self) -> Design:
        """What a result keeps of all this."""
        within = self.work_folds[0].held_out.within_works
        return Design(self.model.training, len(self.work_folds), len(self.author_folds), within)

    def trial_lengths(self, lengths: Positions) -> Positions:
        """The length of the trials that speak for texts of these lengths; 0 if none can."""
        held = np.concatenate([fold.held_out.works.lengths for fold in self.work_folds])
        usable = [
            length
            for length in _LENGTHS
            if (held // length).sum() >= FEWEST_TRIALS and np.mean(held >= length) >= 0.5
        ]
        filled = np.searchsorted(usable, lengths / _FILLED, side="right")
        return np.where(lengths < SHORTEST_JUDGED, 0, np.array([0, *usable])[filled])

    def calibration(self, length: int) -> Calibration:
        """The threshold for windows of this length."""
        if not length:
            return Calibration.untested()
        if length not in self._calibrations:
            kinds = (self.work_folds, self.author_folds)
            own, outsiders = map_on_cores(Trials.run, kinds, length, task="Running trials")
            n_authors = len(self.model.authors)
            found = Calibration.of(length, own, outsiders, n_authors, self.level)
            self._calibrations[length] = found
        return self._calibrations[length]

    def predict(self, passages: Passages) -> Predictions:
        """Judge each passage on its own."""
        shape = (len(passages), len(self.model.authors))
        leads, outlier_scores, probabilities, confidences = np.zeros((4, *shape))
        accepted = np.zeros(len(passages), bool)
        lengths = self.trial_lengths(passages.lengths)
        by_length = {length: self.calibration(length) for length in np.unique(lengths).tolist()}
        with one_blas_thread():
            for length, calibration in by_length.items():
                rows = lengths == length
                scores = self.model.score_in_windows(passages.take(rows), length or _LENGTHS[-1])
                leads[rows], outlier_scores[rows] = scores
                accepted[rows] = scores.best()[1] > calibration.threshold
                probabilities[rows] = np.exp(calibration.log_probabilities(scores))
                confidences[rows] = calibration.confidences(scores)
        calibrations = tuple(by_length[length] for length in lengths.tolist())
        doubtful = self.favoured_by_edition(passages, leads.argmax(axis=1), leads)
        return Predictions(
            Scores(leads, outlier_scores),
            accepted & ~doubtful,
            capped(probabilities, leads, doubtful),
            capped(confidences, leads, doubtful),
            calibrations,
            doubtful,
        )

    def favoured_by_edition(
        self, passages: Passages, best: Positions, leads: Floats
    ) -> NDArray[np.bool_]:
        """For each passage, whether its edition cannot be told from the author `best`."""
        if self.editions is None:
            return np.zeros(len(passages), bool)
        return self.editions.favour(passages.texts, best, leads)

    def notes(self) -> Iterator[str]:
        """Why the trials may be a poor guide."""
        known, n_authors = self.known, len(self.model.authors)
        if not self.trial_lengths(np.array([_LENGTHS[-1]]))[0]:
            yield (
                "The known texts are too short to test the method on, so nothing is accepted. "
                "Give about 2,000 words or more for each author."
            )
            return
        if n_authors < _FEW_CANDIDATES:
            measured = "cannot be measured" if n_authors == 2 else "is measured only roughly"
            yield (
                f"With {n_authors} candidates, how often an outsider would pass {measured}, so "
                "the bar is high and many right verdicts miss it. More known authors would help."
            )
        if self.design.within_works:
            yield (
                "Most authors have one known work, so the trials use parts of the same work: the "
                "error rates are too hopeful, and little is accepted. Add a second work for each."
            )
        totals = np.bincount(known.authors, known.works.lengths)
        too_little = [known.candidates[at] for at in known.present if totals[at] < _FEW_WORDS]
        if too_little:
            yield f"Under {_FEW_WORDS:,} known words, so easily missed: {some(too_little)}."
