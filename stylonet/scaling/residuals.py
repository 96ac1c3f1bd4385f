"""Dispersions and standard errors of a Wordfish fit, with no dense table."""

import numpy as np

from stylonet.scaling.kernels.wordfish import (
    Cells,
    cell_sums,
    new_series,
    row_products,
    tilted_moments,
)
from stylonet.scaling.model import CountPatterns, Fit, Floats

# With more texts, each word's weight hardly depends on any one of them.
_MOST_TEXTS_FOR_COVARIANCE = 200
_BLOCK = 1024


def pearson_sums(
    table: CountPatterns,
    text_effects: Floats,
    positions: Floats,
    word_effects: Floats,
    weights: Floats,
) -> Floats:
    """Each word's sum of ``(count - expected)**2 / expected`` over all texts."""
    model = text_effects, positions, word_effects, weights
    squares, _ = cell_sums(table.by_text, *model, weights, positions, np.zeros_like(weights))
    log_sums = tilted_moments(positions, text_effects, weights, new_series())[0]
    return squares - 2 * table.totals + np.exp(word_effects + log_sums)


def text_scatter(table: CountPatterns, fit: Fit) -> tuple[Floats, Floats]:
    """Each text's sum of squared residuals, and what the words' dispersions lead one to expect.

    A word counts by the variance of its weight, since that is how far a text can bend the weight
    towards itself.
    """
    model = fit.text_effects, fit.positions, fit.word_effects, fit.weights
    variances, dispersions = fit.weight_errors**2, fit.dispersions
    emphasis = table.copies * variances / dispersions

    def over_words(factors: Floats, power: int) -> Floats:
        """Each text's sum of ``factor * expected**power``."""
        offsets = power * fit.word_effects + np.log(factors)
        log_sums = tilted_moments(fit.weights, offsets, power * fit.positions, new_series())[0]
        return np.exp(power * fit.text_effects + log_sums)

    levers, centres = np.ones(len(emphasis)), np.zeros(len(fit.positions))
    _, squares = cell_sums(table.by_text, *model, levers, centres, emphasis / dispersions)
    expected = over_words(emphasis, 1)
    # The words' effects and weights take up some of the scatter.
    gaps = fit.positions - np.average(fit.positions, weights=expected)
    hidden = over_words(emphasis / table.totals, 2)
    hidden += gaps**2 * over_words(emphasis * variances / dispersions, 2)
    squares += over_words(emphasis / dispersions, 2)
    return squares, np.maximum(expected - hidden, expected / 4)


def conditional_errors(
    cells: Cells,
    copies: Floats,
    positions: Floats,
    weights: Floats,
    word_effects: Floats,
    dispersions: Floats,
    *,
    robust: bool,
) -> tuple[Floats, Floats]:
    """Each position's standard error given the words, and the factor that should widen it.

    The factor is 1 unless `robust`. Then it is larger where the text's own words disagree about its
    position more than the model allows (a sandwich estimate), as in a text with topics of its own.
    """
    emphasis = copies / dispersions
    lengths = row_products(cells, emphasis)
    offsets = word_effects + np.log(emphasis)
    log_sums, centres, variances = tilted_moments(weights, offsets, positions, new_series())
    information = lengths * variances + 1
    if not robust:
        return information**-0.5, np.ones(len(positions))
    text_effects = np.log(lengths) - log_sums
    model = text_effects, positions, word_effects, weights
    _, scatter = cell_sums(cells, *model, weights, centres, emphasis / dispersions)
    # The sum of squared expectations is the same kind of sum, at twice the position.
    offsets += word_effects - np.log(dispersions)
    log_sums, means, variances = tilted_moments(weights, offsets, 2 * positions, new_series())
    scatter += np.exp(2 * text_effects + log_sums) * (variances + (means - centres) ** 2)
    return information**-0.5, np.sqrt(np.maximum((scatter + 1) / information, 1))


def fitted_errors(table: CountPatterns, fit: Fit, *, robust: bool) -> Floats:
    """The standard errors of the positions that set the scale.

    Holding their mean at 0 and their standard deviation at 1 moves some of each text's error to
    all the others.
    """
    positions, n = fit.positions, len(fit.positions)
    model = positions, fit.weights, fit.word_effects, fit.dispersions
    errors, widening = conditional_errors(table.by_text, table.copies, *model, robust=robust)
    directions = np.column_stack([np.full(n, n**-0.5), positions / np.sqrt(n - 1)])
    if robust:
        # The fit bends towards a text that has leverage, and so hides some of its scatter.
        weighted = directions / errors[:, None]
        leverages = (np.linalg.qr(weighted)[0] ** 2).sum(axis=1)
        widening /= 1 - np.minimum(leverages, 0.5)  # as a jackknife would
    if n <= _MOST_TEXTS_FOR_COVARIANCE:
        covariance = _covariance(table, fit) * np.outer(widening, widening)
        variances, along = covariance.diagonal(), covariance @ directions
    else:
        variances = (errors * widening) ** 2
        along = variances[:, None] * directions
    change = (directions * (directions @ (directions.T @ along) - 2 * along)).sum(axis=1)
    # Rounding hides the last bits, in which linear algebra libraries differ.
    return np.round(np.sqrt(np.maximum(variances + change, 0)), 8)


def _covariance(table: CountPatterns, fit: Fit) -> Floats:
    """Of the positions, from the expected information, allowing for the error in the words."""
    n = len(fit.positions)
    information, texts = np.zeros((2 * n, 2 * n)), np.arange(n)
    emphasis = table.copies / fit.dispersions
    for first in range(0, len(emphasis), _BLOCK):
        block = slice(first, first + _BLOCK)
        weights = fit.weights[block]
        logs = (
            fit.text_effects[:, None] + fit.word_effects[block] + np.outer(fit.positions, weights)
        )
        expected = emphasis[block] * np.exp(logs)
        totals = expected.sum(axis=0)
        gaps = fit.positions[:, None] - fit.positions @ expected / totals
        # The variance of a weight, but never more than its own counts alone would leave.
        variances = fit.weight_errors[block] ** 2 / table.copies[block]
        variances /= np.maximum(variances * (expected * gaps * gaps).sum(axis=0), 1)
        for shared in (expected / np.sqrt(totals), expected * gaps * np.sqrt(variances)):
            both = np.vstack([shared, shared * weights])
            information -= both @ both.T
        for row, column in ((0, 0), (0, 1), (1, 0), (1, 1)):
            information[row * n + texts, column * n + texts] += expected @ weights ** (row + column)
    # The positions have their prior; the text effects need only be tied down.
    information += np.diag(np.repeat([1e-3, 1], n))
    return np.asarray(np.linalg.inv(information)[n:, n:], float)
