"""The default Wordfish estimator: marginal likelihood, with the words' weights integrated out.

Most words are too rare to have a weight of their own estimated. Treating those weights as known
lets each text's rare words confirm wherever the text happens to lie. Here each weight has a
posterior instead, under a Student t prior whose scale is estimated, and EM finds the positions.
"""

from dataclasses import dataclass, replace

import numpy as np

from stylonet._kernels.wordfish import TAILS, em_pass, new_series, row_products, tilted_moments
from stylonet.scaling.residuals import fitted_errors, pearson_sums
from stylonet.scaling.table import Fit, Floats, Table, natural_sign

FEWEST_TEXTS = 3  # two texts lie at -0.71 and 0.71, whatever they say
STARTS = 3
MOST_PASSES = 500

_ROUGH, _FINE = 5e-3, 1e-6  # the largest move at which a climb ends
_ROUGH_PASSES = 50
_MEMORY = 6  # earlier passes that an extrapolation draws on


def fit_wordfish(table: Table, *, quasi: bool, starts: list[Floats] | None = None) -> Fit:
    """Climb from each start, by default the table's first axes, and refine the best peak."""
    # Rounding hides the last bits, in which linear algebra libraries differ.
    axes = starts or table.axes(STARTS, damped=True)
    axes = [np.round(axis * natural_sign(axis), 4) for axis in axes]
    model = _Model(table, np.ones(len(table.copies)))
    best = model.climb(model.start(axes[0]), _ROUGH)
    if quasi:
        model = _Model(table, model.dispersions_at(best))
        best = model.climb(best.state, _ROUGH)
    peaks = [best]
    for axis in axes[1:]:
        peaks.append(model.climb(model.start(axis), _ROUGH, known=peaks))
    best = max(peaks, key=lambda peak: peak.evidence)
    rival = any(
        peak.evidence > best.evidence - 3 and _likeness(peak.positions, best.positions) < 0.8
        for peak in peaks
    )
    if quasi:
        model = _Model(table, model.dispersions_at(best))
    best = model.climb(best.state, _FINE)

    fit = Fit(
        positions=best.positions,
        errors=np.empty(0),
        text_effects=best.text_effects,
        weights=best.weights,
        weight_errors=np.sqrt(best.variances),
        word_effects=model.word_effects(best),
        dispersions=model.dispersions,
        converged=best.converged,
        rival=rival,
    )
    fit = replace(fit, errors=fitted_errors(table, fit, robust=quasi))
    return fit.turned(natural_sign(fit.positions))


@dataclass(frozen=True, eq=False)
class _Peak:
    state: Floats
    positions: Floats
    text_effects: Floats
    weights: Floats
    variances: Floats
    evidence: float
    converged: bool


class _Model:
    """EM for one table, with each word's likelihood divided by its dispersion.

    `em_pass` says what a state holds.
    """

    def __init__(self, table: Table, dispersions: Floats) -> None:
        self.table, self.dispersions = table, dispersions
        self.totals = table.totals / dispersions
        self.lengths = row_products(table.by_text, table.copies / dispersions)

    def start(self, positions: Floats) -> Floats:
        effects = np.log(self.lengths)
        rest = np.zeros(2 * len(self.totals))
        return np.concatenate([positions, effects - effects.mean(), [np.log(0.4)], rest])

    def _parts(self, state: Floats) -> tuple[Floats, Floats, float, Floats, Floats]:
        n, k = self.table.counts.shape
        scale = float(np.exp(state[2 * n]))
        return state[:n], state[n : 2 * n], scale, state[-2 * k : -k], np.exp(state[-k:])

    def climb(self, state: Floats, tolerance: float, known: list[_Peak] | None = None) -> _Peak:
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
                if _likeness(peak.positions, result[:n]) > 0.99:
                    return peak
            # Extrapolating too early could settle on a saddle between two peaks.
            if size > min(0.05, 2 * last_size):
                results, moves = [], []
            results, moves = [*results[-_MEMORY:], result], [*moves[-_MEMORY:], move]
            state, last_size = _extrapolate(results, moves), size
        positions, effects, scale, _, relative = self._parts(state)
        prior = TAILS / 2 * (np.log(relative) - relative) + np.log(relative) / 2 - np.log(scale)
        evidence = (self.table.copies * (summary[3] + prior)).sum() + (self.lengths * effects).sum()
        return _Peak(state, positions, effects, summary[1], summary[2], evidence, size < tolerance)

    def word_effects(self, peak: _Peak) -> Floats:
        log_sums = tilted_moments(peak.positions, peak.text_effects, peak.weights, new_series())[0]
        return np.log(self.table.totals) - log_sums

    def dispersions_at(self, peak: _Peak) -> Floats:
        """Pearson's dispersion, shared by words whose counts are within a factor of two.

        A rare word's own estimate is mostly noise. And a word cannot come in bursts larger than
        its count, which bounds what one very short text can do.
        """
        model = peak.text_effects, peak.positions, self.word_effects(peak), peak.weights
        pearson = pearson_sums(self.table, *model)
        _, _, scale, _, relative = self._parts(peak.state)
        freedom = len(self.lengths) - 2 + relative / scale**2 * peak.variances
        own = np.minimum(pearson / np.maximum(freedom, 1), self.table.totals)
        _, bands = np.unique(np.frexp(self.table.totals)[1], return_inverse=True)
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


def _likeness(first: Floats, second: Floats) -> float:
    """The absolute correlation of two standardised scales."""
    return abs((first * second).sum()) / (len(first) - 1)
