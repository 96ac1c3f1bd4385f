"""Sets the bar for accepting a verdict, from trials on the known texts at the questioned length.

Works are held out to see how true authors score, and whole authors to see how outsiders do.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.authorship.discriminant import Floats
from stylonet.authorship.known import Known
from stylonet.authorship.model import Model, Scores
from stylonet.authorship.stream import Positions

FEWEST_TRIALS = 12
_TRIALS = 1500  # for each kind of fold, if the works are long enough
_WORK_FOLDS = 3
_AUTHOR_FOLDS = 4
_ENOUGH_AUTHORS = 12  # for outsiders' trials alone to set the bar
_ALLOWANCE = 0.85  # the bar is only an estimate, so it aims at this share of what is allowed
_FEW_AUTHORS = 8  # up to this many are left out one at a time


class Fold(NamedTuple):
    """A model, and the known works that it has not seen."""

    model: Model
    held_out: Known


def work_folds(known: Known) -> Positions:
    """Each work's fold. Neighbouring works stay together, as they may be parts of one book."""
    n_folds = np.minimum(known.n_works, _WORK_FOLDS)
    return np.where(known.n_works > 1, known.ranks * n_folds // known.n_works, -1)


def author_folds(known: Known) -> Positions:
    """Each work's fold, by author. Two candidates leave no choice once one is removed."""
    present = known.present
    if len(present) < 3:
        return np.full(len(known.authors), -1)
    n_folds = len(present) if len(present) <= _FEW_AUTHORS else _AUTHOR_FOLDS
    return np.searchsorted(present, known.authors) % n_folds


class Trials(NamedTuple):
    """The scores of held-out passages."""

    standings: Floats  # of each passage's best candidate
    right: NDArray[np.bool_]
    weights: Floats  # which add up to 1 for each author
    behind: Floats  # (n_passages, n_authors): each author's lead, less the true author's
    within_works: bool = False  # the models saw other parts of the same works

    @classmethod
    def run(cls, folds: list[Fold], length: int) -> "Trials":
        """Score passages of `length` words from each fold's unseen works."""
        each_work = np.clip(_TRIALS // max(sum(len(f.held_out.works) for f in folds), 1), 1, 40)
        standings, right, behind = [np.zeros(0)], [np.zeros(0, bool)], []
        writers = [np.zeros(0, np.int64)]
        for model, held_out in folds:
            passages = held_out.works.consecutive(length, each_work)
            scores, authors = model.score(passages), held_out.authors_of(passages)
            best, standing = scores.best()
            standings.append(standing)
            right.append(model.authors[best] == authors)
            writers.append(authors)
            own = scores.leads[model.authors == authors[:, None]]
            if len(own):
                behind.append(scores.leads - own[:, None])
        gaps = np.concatenate(behind) if behind else np.zeros((0, 0))
        authors, cut = np.concatenate(writers), any(fold.held_out.cut for fold in folds)
        weights = 1 / np.bincount(authors)[authors]
        return cls(np.concatenate(standings), np.concatenate(right), weights, gaps, cut)


@dataclass(frozen=True)
class Calibration:
    """The bar at one length, and what it did in the trials. A rate with no trials is NaN."""

    length: int
    threshold: float  # the standing that a verdict must pass
    sharpness: float  # turns leads into log probabilities
    slope: float  # with `intercept`, turns a standing into the log odds of being right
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
        """Place the bar so that about a share `level` of outsiders' texts would pass it."""
        own_quantile = _own_quantile(own, others, n_authors, level)
        threshold, outsiders = _threshold(own, others, own_quantile, level), others.standings
        # Outsiders are taken to score as the trials did, moved so that `level` of them pass.
        stand_ins = outsiders if len(outsiders) else own.standings
        stand_ins = stand_ins + threshold - np.quantile(stand_ins, 1 - level)
        slope, intercept = _logistic(own, stand_ins)
        passed = own.standings > threshold
        return cls(
            length,
            threshold,
            _sharpness(own.behind),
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
        logits = self.sharpness * (scores.leads - scores.leads.max(axis=1, keepdims=True))
        return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))

    def confidences(self, scores: Scores) -> Floats:
        """The chance that each author wrote the passage, if an outsider was as likely as not."""
        best, standings = scores.best()
        logs = self.log_probabilities(scores)
        best_logs = logs[np.arange(len(best)), best]
        of_best = np.minimum(_sigmoid(self.slope * standings + self.intercept), np.exp(best_logs))
        return of_best[:, None] * np.exp(logs - best_logs[:, None])


def _own_quantile(own: Trials, outsiders: Trials, n_authors: int, level: float) -> float | None:
    """With few candidates, the share of the true authors' trials that the threshold must reject."""
    # Parts of a known work score far above any new work, so they serve only as a last resort.
    if len(outsiders.standings) and (n_authors >= _ENOUGH_AUTHORS or own.within_works):
        return None
    # Fitted to pairs of novelists and of presidents: 5% of outsiders' passages score above the
    # 58th percentile of the true authors'. It matters less as real trials accumulate.
    share = np.clip(0.58 - 0.2 * math.log(level / 0.05), 0.1, 0.97)
    return float(share * (max(_ENOUGH_AUTHORS - n_authors, 0) / (_ENOUGH_AUTHORS - 2)))


def _threshold(own: Trials, outsiders: Trials, own_quantile: float | None, level: float) -> float:
    """The highest of the bars that outsiders, true authors and mistakes each call for."""
    bars = []
    if len(outsiders.standings):
        # A far quantile hangs on one or two like authors, so a normal tail has half the say.
        tail = 1 - _ALLOWANCE * level
        middle, upper, far = np.quantile(
            outsiders.standings, [0.5, 0.75, tail], weights=outsiders.weights, method="inverted_cdf"
        )
        normal = NormalDist().inv_cdf
        bars.append((far + middle + (upper - middle) * normal(tail) / normal(0.75)) / 2)
        # Whatever that estimate, no more of the trials themselves may pass than was asked.
        bars.append(np.quantile(outsiders.standings, 1 - level, method="inverted_cdf"))
    if own_quantile is not None:
        bars.append(np.quantile(own.standings, own_quantile, method="higher"))
    mistaken = np.where(own.right, -np.inf, own.standings)
    return float(max(*bars, np.quantile(mistaken, 1 - level, method="higher")))


def _sharpness(behind: Floats) -> float:
    """The scale of the leads that makes the true authors likeliest."""
    # One imagined trial goes the other way, or flawless trials would make every verdict certain.
    rows = np.vstack([behind, -behind[np.argsort(behind.mean(axis=1))[len(behind) // 2]]])
    scales = np.geomspace(0.01, 20, 40)
    return float(min(scales, key=lambda scale: np.logaddexp.reduce(scale * rows, axis=1).sum()))


def _logistic(own: Trials, outsiders: Floats) -> tuple[float, float]:
    """Platt's scaling, with as much weight on outsiders as on candidates."""
    design = np.vander(np.concatenate([own.standings, outsiders]), 2)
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
