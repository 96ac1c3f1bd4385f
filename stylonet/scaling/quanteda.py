"""The estimators of R's quanteda.textmodels 0.9.10 and wordshoal 0.4, step for step.

They keep R's quirks, so that published results can be reproduced: a pass can lower the posterior,
which ends the fit, and Wordshoal starts from the alphabetical order of the speakers.
"""

import unicodedata
from typing import Any

import numpy as np

from stylonet.scaling.kernels.wordfish import new_series, row_products, solve_pairs, tilted_moments
from stylonet.scaling.model import CountPatterns, FactorFit, Fit, Floats, Indices, standardised
from stylonet.scaling.residuals import pearson_sums

MOST_PASSES = 100  # R's limit

_WEIGHT_PRECISION = 1 / 9  # R's default prior, a standard deviation of 3
_PUNCTUATION = " _-,;:!?.'’\"()[]{}@*/\\&#%"
# Letters that Unicode collates with others, although it does not decompose them.
_BASE_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe"})


@np.errstate(all="ignore")  # R's steps can overflow; callers check the result
def fit_wordfish(table: CountPatterns, *, quasi: bool, tolerance: float = 1e-6) -> Fit:
    """R's ``textmodel_wordfish``, in the table's order and with either sign."""
    by_text, copies, totals = table.by_text, table.copies, table.totals
    n_texts, n_words, lengths = len(table.rows), copies.sum(), row_products(by_text, copies)
    theta = table.axes(1, damped=False)[0]
    alpha, psi = np.log(lengths / lengths.mean()), np.log(totals / n_texts)
    beta, phi = np.zeros(len(copies)), np.ones(len(copies))
    log_copies, ones = np.log(copies), np.ones(n_texts)

    def log_posterior(products: Floats) -> float:
        log_sums = tilted_moments(beta, psi + log_copies, theta, new_series())[0]
        of_texts = lengths * alpha - np.exp(alpha + log_sums) - theta**2 / 2
        of_words = totals * psi + beta * (products - _WEIGHT_PRECISION * beta / 2)
        return of_texts.sum() + (copies * of_words).sum()

    products = row_products(table.by_word, theta)
    value, converged = log_posterior(products), False
    for done in range(MOST_PASSES):
        first_step = 1.0 if done else 0.5
        solve_pairs(theta, alpha, totals, products, _WEIGHT_PRECISION * phi, psi, beta, first_step)
        emphasis = copies / phi
        tempered = row_products(by_text, emphasis) if quasi else lengths
        sums = tempered, row_products(by_text, emphasis * beta)
        solve_pairs(beta, psi + np.log(emphasis), *sums, ones, alpha, theta, first_step)
        if quasi:
            freedom = n_texts * n_words - 2 * n_texts - 2 * n_words
            phi = np.maximum(n_words * pearson_sums(table, alpha, theta, psi, beta) / freedom, 0)
        alpha, theta = alpha - alpha.mean(), standardised(theta)
        products = row_products(table.by_word, theta)
        last, value = value, log_posterior(products)
        if not value - last > tolerance:
            converged = True
            break

    log_sums, _, variances = tilted_moments(beta, psi + np.log(copies / phi), theta, new_series())
    errors = 1 / np.sqrt(np.exp(alpha + log_sums) * variances + 1)
    log_sums, _, variances = tilted_moments(theta, alpha, beta, new_series())
    weight_errors = 1 / np.sqrt(np.exp(psi + log_sums) * variances / phi + _WEIGHT_PRECISION)
    return Fit(theta, errors, alpha, beta, weight_errors, psi, phi, converged)


def first_below_second(fit: Fit, order: Indices) -> Fit:
    """R's direction, unless it is told another."""
    return fit.oriented(-1.0 if fit.positions[order[0]] > fit.positions[order[1]] else 1.0)


def pool_debates(debates: Indices, speakers: Indices, observed: Floats) -> FactorFit:
    """Wordshoal's second stage. Speakers must be numbered in the order of `collation_key`."""
    speeches = np.bincount(speakers)
    theta, tau = np.linspace(-2, 2, len(speeches)), np.ones(len(speeches))
    alpha = beta = np.zeros(debates.max() + 1)

    def log_posterior() -> float:
        residuals = observed - alpha[debates] - beta[debates] * theta[speakers]
        likelihood = (np.log(tau[speakers]) - tau[speakers] * residuals**2).sum() / 2
        return likelihood - 2 * (alpha**2 + beta**2).sum() - (theta**2 / 2 + tau).sum()

    last, value = -np.inf, log_posterior()
    while value - last > 1e-3:
        x, weights = theta[speakers], tau[speakers]
        a, b, c, level, trend = (
            np.bincount(debates, weights * term) for term in (1, x, x * x, observed, x * observed)
        )
        beta = ((a + 4) * trend - b * level) / ((a + 4) * (c + 4) - b * b)
        alpha = (level - b * beta) / (a + 4)
        gaps = observed - alpha[debates]
        information = np.bincount(speakers, beta[debates] ** 2)
        theta = np.bincount(speakers, beta[debates] * gaps) / (information + 1)
        fitted = theta * information / (information + 1)
        tau = (1 + speeches / 2) / (1 + (np.bincount(speakers, gaps**2) - fitted**2) / 2)
        last, value = value, log_posterior()
    # R has no errors for the loadings. These take the positions as known.
    loading_errors = 1 / np.sqrt(c + 4 - b * b / (a + 4))
    return FactorFit(theta, 1 / np.sqrt(tau * (information + 1)), alpha, beta, loading_errors)


def collation_key(name: Any) -> Any:
    """Sorts as R does in an English locale: by letters, then accents, then lower case first."""
    if not isinstance(name, str):
        return name
    accented = unicodedata.normalize("NFD", name.casefold())
    letters = [
        (_PUNCTUATION.index(each) - len(_PUNCTUATION)) if each in _PUNCTUATION else ord(each)
        for each in accented.translate(_BASE_LETTERS)
        if not unicodedata.combining(each)
    ]
    return letters, accented, name.swapcase()
