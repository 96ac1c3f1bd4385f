"""Sets the threshold for accepting a verdict, by trials on known texts at the questioned length.

Works are held out to see how true authors score, and whole authors to see how outsiders do.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.authorship.discriminant import Floats
from stylonet.authorship.known import PASSAGES_OF_WORK, KnownWorks
from stylonet.authorship.model import Model, Scores
from stylonet.text.segments import Positions

# Conventions, which weigh steadier rates against time: each fold is one more model to fit.
FEWEST_TRIALS = 12  # at a length that is to be used
_TRIALS = 1500  # for each kind of fold, if the works are long enough
_WORK_FOLDS = 3
_AUTHOR_FOLDS = 4
_FEW_AUTHORS = 8  # up to this many are left out one at a time
# Set on the development corpora; benchmarks/authorship_accuracy.py measures what they do.
_ENOUGH_AUTHORS = 12  # for outsiders' trials alone to set the threshold
_SAFETY_FACTOR = 0.85  # the threshold is an estimate, so it aims at this share of what is allowed


class Fold(NamedTuple):
    """A model, and the known works that it has not seen."""

    model: Model
    held_out: KnownWorks


def work_folds(known: KnownWorks) -> Positions:
    """Each work's fold. Neighbouring works stay together, as they may be parts of one book."""
    n_folds = np.minimum(known.n_works, _WORK_FOLDS)
    return np.where(known.n_works > 1, known.ranks * n_folds // known.n_works, -1)


def author_folds(known: KnownWorks) -> Positions:
    """Each work's fold, by author. Two candidates leave no choice once one is removed."""
    present = known.present
    if len(present) < 3:
        return np.full(len(known.authors), -1)
    n_folds = len(present) if len(present) <= _FEW_AUTHORS else _AUTHOR_FOLDS
    return np.searchsorted(present, known.authors) % n_folds


class Trials(NamedTuple):
    """The scores of held-out passages."""

    acceptance_scores: Floats  # of each passage's best candidate
    right: NDArray[np.bool_]
    weights: Floats  # which add up to 1 for each author
    lead_gaps: Floats  # (n_passages, n_authors): each author's lead, less the true author's
    within_works: bool = False  # the models saw other parts of the same works

    @classmethod
    def run(cls, folds: list[Fold], length: int) -> "Trials":
        """Score passages of `length` words from each fold's unseen works."""
        each_work = np.clip(
            _TRIALS // max(sum(len(f.held_out.works) for f in folds), 1), 1, PASSAGES_OF_WORK
        )
        acceptance_scores, right, lead_gaps = [np.zeros(0)], [np.zeros(0, bool)], []
        true_authors = [np.zeros(0, np.int64)]
        for model, held_out in folds:
            passages = held_out.works.consecutive(length, each_work)
            scores, authors = model.score(passages), held_out.authors_of(passages)
            best, of_best = scores.best()
            acceptance_scores.append(of_best)
            right.append(model.authors[best] == authors)
            true_authors.append(authors)
            own = scores.leads[model.authors == authors[:, None]]
            if len(own):
                lead_gaps.append(scores.leads - own[:, None])
        gaps = np.concatenate(lead_gaps) if lead_gaps else np.zeros((0, 0))
        authors, within = (
            np.concatenate(true_authors),
            any(fold.held_out.within_works for fold in folds),
        )
        weights = 1 / np.bincount(authors)[authors]
        return cls(np.concatenate(acceptance_scores), np.concatenate(right), weights, gaps, within)


@dataclass(frozen=True)
class Calibration:
    """The threshold at one length, and what it did in the trials. A rate with no trials is NaN."""

    length: int
    threshold: float  # the acceptance score that a verdict must pass
    inverse_temperature: float  # turns leads into log probabilities
    slope: float  # with `intercept`, turns such a score into the log odds of being right
    intercept: float
    n_trials: int  # passages by candidates
    n_outsider_trials: int
    error_rate: float  # the best candidate was wrong
    right_and_accepted: float
    wrong_and_accepted: float
    outsiders_accepted: float
    within_works: bool = False  # for lack of other works, so that the first three are too hopeful
    own_quantile: float | None = None  # of the true authors' scores, if the threshold must reach it

    @classmethod
    def of(
        cls, length: int, own: Trials, others: Trials, n_authors: int, level: float
    ) -> "Calibration":
        """Place the threshold so that about a share `level` of outsiders' texts would pass it."""
        own_quantile = _own_quantile(own, others, n_authors, level)
        threshold, outsiders = (
            _threshold(own, others, own_quantile, level),
            others.acceptance_scores,
        )
        # Outsiders are taken to score as the trials did, moved so that `level` of them pass.
        negatives = outsiders if len(outsiders) else own.acceptance_scores
        negatives = negatives + threshold - np.quantile(negatives, 1 - level)
        slope, intercept = _platt_scaling(own, negatives)
        passed = own.acceptance_scores > threshold
        return cls(
            length,
            threshold,
            _inverse_temperature(own.lead_gaps),
            slope,
            intercept,
            len(passed),
            len(outsiders),
            float(np.mean(~own.right)),
            float(np.mean(passed & own.right)),
            float(np.mean(passed & ~own.right)),
            float(np.mean(outsiders > threshold)) if len(outsiders) else math.nan,
            own.within_works,
            own_quantile,
        )

    @classmethod
    def untested(cls) -> "Calibration":
        """For texts that no trial can speak for: nothing passes."""
        return cls(
            0, math.inf, math.nan, math.nan, math.nan, 0, 0, math.nan, math.nan, math.nan, math.nan
        )

    def log_probabilities(self, scores: Scores) -> Floats:
        """For each author, if one of the candidates wrote the passage."""
        logits = self.inverse_temperature * (scores.leads - scores.leads.max(axis=1, keepdims=True))
        return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))

    def confidences(self, scores: Scores) -> Floats:
        """The chance that each author wrote the passage, if an outsider was as likely as not."""
        best, acceptance_scores = scores.best()
        logs = self.log_probabilities(scores)
        best_logs = logs[np.arange(len(best)), best]
        of_best = np.minimum(
            _sigmoid(self.slope * acceptance_scores + self.intercept), np.exp(best_logs)
        )
        return of_best[:, None] * np.exp(logs - best_logs[:, None])


def _own_quantile(own: Trials, outsiders: Trials, n_authors: int, level: float) -> float | None:
    """With few candidates, the share of the true authors' trials that the threshold must reject."""
    # Parts of a known work score far above any new work, so they serve only as a last resort.
    if len(outsiders.acceptance_scores) and (n_authors >= _ENOUGH_AUTHORS or own.within_works):
        return None
    # Fitted to pairs of novelists and of presidents: 5% of outsiders' passages score above the
    # 58th percentile of the true authors'. It matters less as real trials accumulate.
    share = np.clip(0.58 - 0.2 * math.log(level / 0.05), 0.1, 0.97)
    return float(share * (max(_ENOUGH_AUTHORS - n_authors, 0) / (_ENOUGH_AUTHORS - 2)))


def _threshold(own: Trials, outsiders: Trials, own_quantile: float | None, level: float) -> float:
    """The highest of the thresholds that outsiders, true authors and mistakes each call for."""
    thresholds = []
    if len(outsiders.acceptance_scores):
        # A far quantile hangs on one or two like authors, so a normal tail has half the say.
        tail = 1 - _SAFETY_FACTOR * level
        middle, upper, far = np.quantile(
            outsiders.acceptance_scores,
            [0.5, 0.75, tail],
            weights=outsiders.weights,
            method="inverted_cdf",
        )
        normal = NormalDist().inv_cdf
        thresholds.append((far + middle + (upper - middle) * normal(tail) / normal(0.75)) / 2)
        # Whatever that estimate, no more of the trials themselves may pass than was asked.
        thresholds.append(
            np.quantile(outsiders.acceptance_scores, 1 - level, method="inverted_cdf")
        )
    if own_quantile is not None:
        thresholds.append(np.quantile(own.acceptance_scores, own_quantile, method="higher"))
    mistaken = np.where(own.right, -np.inf, own.acceptance_scores)
    return float(max(*thresholds, np.quantile(mistaken, 1 - level, method="higher")))


def _inverse_temperature(lead_gaps: Floats) -> float:
    """The scale of the leads that makes the true authors likeliest."""
    # One imagined trial goes the other way, or flawless trials would make every verdict certain.
    rows = np.vstack(
        [lead_gaps, -lead_gaps[np.argsort(lead_gaps.mean(axis=1))[len(lead_gaps) // 2]]]
    )
    scales = np.geomspace(0.01, 20, 40)
    return float(min(scales, key=lambda scale: np.logaddexp.reduce(scale * rows, axis=1).sum()))


def _platt_scaling(own: Trials, outsiders: Floats) -> tuple[float, float]:
    """Platt's scaling, with as much weight on outsiders as on candidates."""
    design = np.vander(np.concatenate([own.acceptance_scores, outsiders]), 2)
    centre = design[:, 0].mean()
    design[:, 0] -= centre
    n_own, n_outsiders = len(own.right), len(outsiders)
    targets = np.append(own.right, np.zeros(n_outsiders)).clip(1 / (n_own + 2), 1 - 1 / (n_own + 2))
    weights = np.append(np.ones(n_own), np.full(n_outsiders, n_own / n_outsiders))
    line = np.zeros(2)
    for _ in range(25):
        chances = _sigmoid(design @ line)
        curvature = (design.T * weights * chances * (1 - chances)) @ design + 0.01 * np.eye(2)
        line += np.linalg.solve(curvature, design.T @ (weights * (targets - chances)) - 0.01 * line)
    slope = max(line[0], 0)
    return float(slope), float(line[1] - slope * centre)


def _sigmoid(logits: Floats) -> Floats:
    return (1 + np.tanh(logits / 2)) / 2
