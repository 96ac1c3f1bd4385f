"""R's Wordfish and Wordshoal updates in plain vectorised NumPy, on dense tables."""

import numpy as np


def _solve(counts, offsets, x, precision, intercepts, slopes, first_step):
    """Newton steps for the intercept and slope of each row of `counts` that is still moving."""
    totals, products = counts.sum(axis=1), counts @ x
    powers = np.column_stack([np.ones_like(x), x, x * x])
    rows = np.arange(len(counts))
    for step in range(10):
        expected = np.exp(intercepts[rows, None] + offsets + np.outer(slopes[rows], x))
        a, b, c = (expected @ powers).T
        g, h, c = totals[rows] - a, products[rows] - b - precision * slopes[rows], c + precision
        moves = (1 if step else first_step) * np.array([c * g - b * h, a * h - b * g])
        moves /= a * c - b * b
        intercepts[rows] += moves[0]
        slopes[rows] += moves[1]
        rows = rows[np.abs(moves).max(axis=0) > 1e-8]
        if not len(rows):
            break


def _standardise(values):
    return (values - values.mean()) / values.std(ddof=1)


def wordfish(counts, tolerance=1e-6):
    """The positions of the rows, the first below the second."""
    counts = counts[:, counts.sum(axis=0) > 0].astype(float)
    lengths, totals = counts.sum(axis=1), counts.sum(axis=0)
    independent = np.outer(lengths, totals) / totals.sum()
    residuals = (counts - independent) / np.sqrt(independent)
    theta = _standardise(np.linalg.eigh(residuals @ residuals.T)[1][:, -1] / np.sqrt(lengths))
    alpha, psi = np.log(lengths / lengths.mean()), np.log(totals / len(counts))
    beta = np.zeros(len(totals))

    def log_posterior():
        eta = alpha[:, None] + psi + np.outer(theta, beta)
        return (counts * eta - np.exp(eta)).sum() - beta @ beta / 18 - theta @ theta / 2

    value = log_posterior()
    for done in range(100):
        _solve(counts.T, alpha, theta, 1 / 9, psi, beta, 1 if done else 0.5)
        _solve(counts, psi, beta, 1, alpha, theta, 1 if done else 0.5)
        alpha, theta = alpha - alpha.mean(), _standardise(theta)
        last, value = value, log_posterior()
        if not value - last > tolerance:
            break
    return -theta if theta[0] > theta[1] else theta


def wordshoal(counts, debates, speakers):
    """The speakers' positions. Debates and speakers are numbered from 0."""
    observed = np.zeros(len(debates))
    for debate in np.unique(debates):
        observed[debates == debate] = wordfish(counts[debates == debate], 1e-3)
    speeches = np.bincount(speakers)
    theta, tau = np.linspace(-2, 2, len(speeches)), np.ones(len(speeches))
    value = -(observed @ observed + theta @ theta) / 2 - tau.sum()
    while True:
        design = np.column_stack([np.ones(len(debates)), theta[speakers]])
        weighted = design * tau[speakers, None]
        gram = np.tile(4 * np.eye(2), (debates.max() + 1, 1, 1))
        moments = np.zeros((len(gram), 2))
        np.add.at(gram, debates, weighted[:, :, None] * design[:, None])
        np.add.at(moments, debates, weighted * observed[:, None])
        lines = np.linalg.solve(gram, moments[..., None])[..., 0]
        gaps, loadings = observed - lines[debates, 0], lines[debates, 1]
        q = np.bincount(speakers, loadings**2)
        theta = np.bincount(speakers, loadings * gaps) / (q + 1)
        squares = np.bincount(speakers, gaps**2) - (theta * q / (q + 1)) ** 2
        tau = (1 + speeches / 2) / (1 + squares / 2)
        misfit = tau[speakers] * (gaps - loadings * theta[speakers]) ** 2 - np.log(tau[speakers])
        prior = 2 * (lines**2).sum() + theta @ theta / 2 + tau.sum()
        last, value = value, -misfit.sum() / 2 - prior
        if not value - last > 1e-3:
            return theta
