"""The default Wordfish estimator: marginal likelihood, with the words' weights integrated out.

Most words are too rare to have a weight of their own estimated. Treating those weights as known
lets each text's rare words confirm wherever the text happens to lie. Here each weight has a
posterior instead, under a Student t prior whose scale is estimated, and EM finds the positions.

Words come in bursts, and more so in some texts than in others. A count's variance is its mean times
a dispersion of the word and one of the text. Without the second, a text's pet words would drive it
to the end of the scale.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stylonet.scaling.kernels.wordfish import (
    TAILS,
    em_pass,
    new_series,
    row_products,
    tilted_moments,
)
from stylonet.scaling.model import CountPatterns, Fit, Floats, natural_sign
from stylonet.scaling.residuals import fitted_errors, pearson_sums, text_scatter

FEWEST_TEXTS = 3  # two texts lie at -0.71 and 0.71, whatever they say
# The rest are working values, none of them derived. benchmarks/scaling_accuracy.py tests them
# together, on simulated corpora that played no part in choosing them.
STARTS = 3
MOST_PASSES = 500

_ROUGH, _FINE = 5e-3, 1e-6  # the largest move at which a climb ends
_ROUGH_PASSES = 50
_ANDERSON_DEPTH = 6  # earlier passes that an extrapolation draws on
_LEAST_BURSTINESS = 0.05  # below this, the texts need no dispersions of their own
_BY_LENGTH = 2 / 3  # of the bursts, at first guess
# Another optimum is worth a note if it is this near in log likelihood, and no more alike than this.
_CLOSE_EVIDENCE, _OTHER_SCALE = 3, 0.8
_SAME_SCALE = 0.99  # the correlation at which a search is heading for an optimum that is known
_FEW_TEXTS, _FEW_WORDS = 8, 5  # with so few, a text's own scatter is believed only by half


def fit_wordfish(table: CountPatterns, *, quasi: bool, starts: list[Floats] | None = None) -> Fit:
    """Climb from each start, by default the table's first axes, and refine the best peak."""
    # Rounding hides the last bits, in which linear algebra libraries differ.
    axes = starts or table.axes(STARTS, damped=True)
    axes = [np.round(axis * natural_sign(axis), 4) for axis in axes]
    model = _Model(table, np.ones(len(table.copies)), np.ones(len(table.rows)))
    best = model.maximise(model.start(axes[0]), _ROUGH)
    if quasi:
        model = _Model(table, model.dispersions_at(best), model.text_dispersions)
        state = best.state
        if model.burstiness >= _LEAST_BURSTINESS:
            # A text that has drawn the scale to itself shows no scatter, so begin afresh.
            model = model.by_length()
            state = model.start(axes[0])
        best = model.maximise(state, _ROUGH)
    peaks = [best]
    for axis in axes[1:]:
        peaks.append(model.maximise(model.start(axis), _ROUGH, known=peaks))
    best = max(peaks, key=lambda peak: peak.evidence)
    multimodal = any(
        peak.evidence > best.evidence - _CLOSE_EVIDENCE
        and _correlation(peak.positions, best.positions) < _OTHER_SCALE
        for peak in peaks
    )
    if model.divides_texts:  # only now, as their dispersions would favour the peak that set them
        model, state = model.revised(best)
        best = model.maximise(state, _ROUGH)
    model, state = model.revised(best) if quasi else (model, best.state)
    fit = model.fit(model.maximise(state, _FINE))
    shifts = np.log(model.text_dispersions)
    fit = replace(
        fit,
        errors=fitted_errors(model.table, fit, robust=quasi),
        text_effects=fit.text_effects + shifts - shifts.mean(),
        word_effects=fit.word_effects + shifts.mean(),
        multimodal=multimodal,
    )
    return fit.oriented(natural_sign(fit.positions))


@dataclass(frozen=True, eq=False)
class _Optimum:
    state: Floats
    positions: Floats
    text_effects: Floats
    weights: Floats
    variances: Floats
    evidence: float
    converged: bool


class _Model:
    """EM for one table, with each count's likelihood divided by its word's and text's dispersion.

    `em_pass` says what a state holds.
    """

    def __init__(self, given: CountPatterns, dispersions: Floats, text_dispersions: Floats) -> None:
        self.given, self.dispersions, self.text_dispersions = given, dispersions, text_dispersions
        self.divides_texts = bool((text_dispersions != 1).any())
        self.totals = row_products(given.by_word, 1 / text_dispersions) / dispersions
        self.lengths = row_products(given.by_text, given.copies / dispersions) / text_dispersions

    @cached_property
    def table(self) -> CountPatterns:
        """The counts that are fitted. Made late, so that an earlier model's are gone by then."""
        return self.given.divided(self.text_dispersions) if self.divides_texts else self.given

    def start(self, positions: Floats) -> Floats:
        effects = np.log(self.lengths)
        rest = np.zeros(2 * len(self.totals))
        return np.concatenate([positions, effects - effects.mean(), [np.log(0.4)], rest])

    def _parts(self, state: Floats) -> tuple[Floats, Floats, float, Floats, Floats]:
        n, k = self.table.counts.shape
        scale = float(np.exp(state[2 * n]))
        return state[:n], state[n : 2 * n], scale, state[-2 * k : -k], np.exp(state[-k:])

    def maximise(
        self, state: Floats, tolerance: float, known: list[_Optimum] | None = None
    ) -> _Optimum:
        """Repeat passes until nothing moves, or until the fit is heading for a `known` peak."""
        n = len(self.lengths)
        results: list[Floats] = []
        moves: list[Floats] = []
        last_size, table = np.inf, self.table
        sums = table.copies, self.dispersions, self.lengths, self.totals
        for remaining in reversed(range(MOST_PASSES if tolerance == _FINE else _ROUGH_PASSES)):
            result, summary = em_pass(table.by_text, table.by_word, *sums, state)
            move = result[: 2 * n + 1] - state[: 2 * n + 1]
            size = np.abs(move).max()
            if size < tolerance or not remaining:
                break
            for peak in known or ():
                if _correlation(peak.positions, result[:n]) > _SAME_SCALE:
                    return peak
            # Extrapolating too early could settle on a saddle between two peaks.
            if size > min(0.05, 2 * last_size):
                results, moves = [], []
            results, moves = (
                [*results[-_ANDERSON_DEPTH:], result],
                [*moves[-_ANDERSON_DEPTH:], move],
            )
            state, last_size = _extrapolate(results, moves), size
        positions, effects, scale, _, relative = self._parts(state)
        prior = TAILS / 2 * (np.log(relative) - relative) + np.log(relative) / 2 - np.log(scale)
        evidence = (self.table.copies * (summary[3] + prior)).sum() + (self.lengths * effects).sum()
        return _Optimum(
            state, positions, effects, summary[1], summary[2], evidence, size < tolerance
        )

    def fit(self, peak: _Optimum) -> Fit:
        """Of `table`, and with no errors of the positions yet."""
        log_sums = tilted_moments(peak.positions, peak.text_effects, peak.weights, new_series())[0]
        return Fit(
            positions=peak.positions,
            errors=np.empty(0),
            text_effects=peak.text_effects,
            weights=peak.weights,
            weight_errors=np.sqrt(peak.variances),
            word_effects=np.log(self.table.totals) - log_sums,
            dispersions=self.dispersions,
            converged=peak.converged,
        )

    @property
    def burstiness(self) -> float:
        """The share of the noise that is due to bursts."""
        return float(np.average(1 - 1 / self.dispersions, weights=self.given.copies * self.totals))

    def by_length(self) -> "_Model":
        """With a first guess at the texts' dispersions: pet words make them grow with length."""
        excess = _BY_LENGTH * self.burstiness * (self.lengths / self.lengths.mean() - 1)
        return _Model(self.given, self.dispersions, 1 + excess)

    def revised(self, peak: _Optimum) -> tuple["_Model", Floats]:
        """The model with the dispersions that `peak` shows, and the peak's state in it."""
        old = new = self.text_dispersions
        state, n = peak.state.copy(), len(old)
        if self.divides_texts:
            squares, expected = text_scatter(self.table, self.fit(peak))
            ratios = np.maximum(squares / expected, 1e-3)
            trust = n / (n + _FEW_TEXTS) * expected / (expected + _FEW_WORDS)
            new = old * (ratios / np.average(ratios, weights=expected)) ** trust
            new = np.maximum(new, 1 - self.burstiness)  # no text has less noise than counting
            new *= np.average(1 / new, weights=old * self.lengths)
            state[n : 2 * n] += np.log(old / new) - np.log(old / new).mean()
        return _Model(self.given, self.dispersions_at(peak), new), state

    def dispersions_at(self, peak: _Optimum) -> Floats:
        """Pearson's dispersion, shared by words whose counts are within a factor of two.

        A rare word's own estimate is mostly noise. And a word cannot come in bursts larger than
        its count, which bounds what one very short text can do.
        """
        model = peak.text_effects, peak.positions, self.fit(peak).word_effects, peak.weights
        pearson = pearson_sums(self.table, *model)
        _, _, scale, _, relative = self._parts(peak.state)
        freedom = len(self.lengths) - 2 + relative / scale**2 * peak.variances
        own = np.minimum(pearson / np.maximum(freedom, 1), self.given.totals)
        _, bands = np.unique(np.frexp(self.given.totals)[1], return_inverse=True)
        copies = self.table.copies
        return np.maximum(np.bincount(bands, copies * own) / np.bincount(bands, copies), 1)[bands]


def _extrapolate(results: list[Floats], moves: list[Floats]) -> Floats:
    """Anderson acceleration: the mixture of the last results whose moves best cancel out."""
    if len(results) < 2:
        return results[-1]
    stacked = np.array(moves)
    # einsum, not BLAS, whose rounding depends on the number of threads.
    gram = np.einsum("ik,jk->ij", stacked, stacked)
    gram += np.diag(1e-8 * gram.diagonal())
    mixture = np.linalg.solve(gram, np.ones(len(moves)))
    jump = np.einsum("i,ik->k", mixture / mixture.sum(), np.array(results)) - results[-1]
    # A jump against the flow aims at a saddle, which the passes are slowly leaving.
    if ((jump[: len(moves[-1])] + moves[-1]) * moves[-1]).sum() < 0:
        jump = -jump
    return results[-1] + jump / max(1.0, 2 * np.abs(jump).max())


def _correlation(first: Floats, second: Floats) -> float:
    """The absolute correlation of two standardised scales."""
    return abs((first * second).sum()) / (len(first) - 1)
