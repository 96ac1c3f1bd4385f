"""Wordfish's parametric bootstrap: refit corpora that are simulated from the fit."""

import numpy as np

from stylonet._core.errors import InputError
from stylonet._core.resampling import replicates
from stylonet.scaling import quanteda, wordfish
from stylonet.scaling.kernels.wordfish import new_series, tilted_moments
from stylonet.scaling.model import CountPatterns, Fit, Floats
from stylonet.scaling.settings import ScaleSettings
from stylonet.scaling.texts import Omissions

MOST_CELLS = 50_000_000  # each run draws every cell, zeros included

_BLOCK = 1 << 18  # cells drawn at a time, to bound the memory; it sets the order of the draws


def bootstrap(
    table: CountPatterns, fit: Fit, settings: ScaleSettings, omissions: Omissions
) -> tuple[Floats, Floats]:
    """The root mean square errors of the positions and of the weights, in the table's order."""
    cells = len(table.rows) * len(table.columns)
    if cells > MOST_CELLS:
        raise InputError(
            f"--bootstrap is for up to {MOST_CELLS:,} texts x words, and here are {cells:,}. "
            "Drop it, as the usual errors serve at this size, or raise --min-count."
        )
    patterns = np.sort(table.columns)
    runs = replicates(
        lambda _, random: _errors_of_run(random, table, patterns, fit, settings),
        range(settings.bootstrap),
        settings.seed,
        "Bootstrap",
    )
    squares, times = np.zeros((2, len(table.rows) + len(patterns)))
    failed = 0
    for errors in runs:
        squares += np.nan_to_num(errors) ** 2
        times += ~np.isnan(errors)
        failed += bool(np.isnan(errors).all())
    if failed > settings.bootstrap / 2:
        raise InputError("Most simulated corpora could not be fitted. Drop --bootstrap.")
    if failed:
        omissions.notes.append(f"{failed} bootstrap runs could not be fitted, and were left out.")
    n = len(table.rows)
    squares = np.append(squares[:n], np.bincount(patterns, squares[n:]))
    times = np.append(times[:n], np.bincount(patterns, times[n:]))
    # What no run drew keeps its usual error.
    usual = np.append(fit.errors, fit.weight_errors)
    errors = np.where(times > 0, np.sqrt(squares / np.maximum(times, 1)), usual)
    return errors[:n], errors[n:]


def _errors_of_run(
    random: np.random.Generator,
    table: CountPatterns,
    patterns: np.ndarray,
    fit: Fit,
    settings: ScaleSettings,
) -> Floats:
    """The positions' errors, then the weights'. NaN for a text or word that was not drawn."""
    from scipy import sparse

    weights, effects = fit.weights[patterns], fit.word_effects[patterns]
    if not settings.follows_r:
        # The weights are shrunk towards 0, so the true ones are drawn from their posteriors.
        weights = random.normal(weights, fit.weight_errors[patterns])
        log_sums = tilted_moments(fit.positions, fit.text_effects, weights, new_series())[0]
        effects = np.log(table.totals)[patterns] - log_sums
    excess = fit.dispersions[patterns] - 1
    bursty, blocks = excess > 1e-6, []
    step = max(1, _BLOCK // len(weights))
    for first in range(0, len(fit.positions), step):
        rows = slice(first, first + step)
        rates = np.exp(fit.text_effects[rows, None] + effects + fit.positions[rows, None] * weights)
        # Gamma rates make a count's variance its mean times the word's dispersion.
        rates[:, bursty] = random.gamma(rates[:, bursty] / excess[bursty], excess[bursty])
        blocks.append(sparse.csr_array(random.poisson(rates), dtype=float))
    counts = sparse.vstack(blocks, format="csr")

    drawn_texts, drawn_words = counts.sum(axis=1) > 0, counts.sum(axis=0) > 0
    truth = fit.positions[drawn_texts]
    errors = np.full(len(drawn_texts) + len(drawn_words), np.nan)
    if (
        len(truth) < wordfish.FEWEST_TEXTS
        or (drawn := CountPatterns.of(counts[drawn_texts][:, drawn_words])).uniform
    ):
        return errors
    if settings.follows_r:
        refit = quanteda.fit_wordfish(drawn, quasi=settings.quasi)
    else:
        refit = wordfish.fit_wordfish(
            drawn, quasi=settings.quasi, starts=[truth[np.argsort(drawn.rows)]]
        )
    refit = drawn.restore(refit)
    if refit.finite:
        refit = refit.oriented(1.0 if (refit.positions * truth).sum() >= 0 else -1.0)
        errors[np.append(drawn_texts, drawn_words)] = np.append(
            refit.positions - truth, refit.weights - weights[drawn_words]
        )
    return errors
