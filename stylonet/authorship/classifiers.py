"""The classifiers that stylo's users know, behind the same interface as the default."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from stylonet.authorship.discriminant import Floats, LinearClassifier, fit_whitened
from stylonet.authorship.kernels import distances_to_leading
from stylonet.authorship.method import Method
from stylonet.authorship.passages import group_means
from stylonet.numerics.distances.measures import MEASURES, Scaler, Scaling, zscores
from stylonet.numerics.kernels.pairs import COSINE, SQUARED_L2
from stylonet.text.segments import Positions, spaced

SVM_C = 0.01  # that of the peer in the accuracy benchmark


@dataclass(frozen=True, eq=False)
class NearestNeighbors:
    """Scores an author by minus the mean distance to their `k` nearest examples."""

    distance: str
    k: int
    scale: Scaler
    variances: Floats  # of each feature, over the known rows
    sample: Floats  # some of those rows
    examples: Floats  # scaled, in order of author
    authors: Positions

    @classmethod
    def fit(
        cls, values: Floats, authors: Positions, groups: Positions, distance: str, k: int
    ) -> "NearestNeighbors":
        """The mean of each group of rows becomes an example."""
        values = values.astype(np.float64)
        owners = np.zeros(groups.max() + 1, np.int64)
        owners[groups] = authors
        order = np.argsort(owners, kind="stable")
        scale = _scale_for(distance, values)
        examples = scale(group_means(values, groups)[order].astype(np.float64, copy=False))
        sample = values[spaced(len(values), 50)]
        return cls(distance, k, scale, values.var(axis=0), sample, examples, owners[order])

    def scores(self, values: Floats) -> Floats:
        """(n_rows, n_authors); the highest wins."""
        rows = self.scale(values.astype(np.float64))
        distances = distances_between(rows, self.examples, self.distance)
        parts = np.split(distances, np.flatnonzero(np.diff(self.authors)) + 1, axis=1)
        return -np.column_stack([np.sort(part)[:, : self.k].mean(axis=1) for part in parts])

    @property
    def noise(self) -> float:
        """How much a known row's scores differ between authors."""
        return float(self.scores(self.sample).std(axis=1).mean())


def _scale_for(distance: str, known: Floats) -> Scaler:
    """Makes the vectors that a distance compares, with the means and deviations of `known`."""
    measure = MEASURES[distance]
    assert isinstance(measure.vectors, Scaling)
    scale = measure.vectors.learn(known)
    if measure.word_weights is None:
        return scale
    return partial(_weighted, scale, measure.word_weights(known.shape[1]))


def _weighted(scale: Scaler, weights: Floats, values: Floats) -> Floats:
    return scale(values) * weights


def distances_between(rows: Floats, examples: Floats, distance: str) -> Floats:
    """(n_rows, n_examples) distances between scaled vectors."""
    measure = MEASURES[distance]
    if measure.reducer == COSINE:
        own, theirs = (np.sqrt(np.einsum("ij,ij->i", each, each)) for each in (rows, examples))
        return 1 - (rows * _inverse(own)[:, None]) @ examples.T * _inverse(theirs)
    vectors = np.ascontiguousarray(np.concatenate([examples, rows]))
    found = distances_to_leading(vectors, len(examples), measure.reducer)
    found = np.sqrt(found) if measure.reducer == SQUARED_L2 else found
    return found / rows.shape[1] if measure.per_word else found


def fit_classifier(
    method: Method, values: Floats, authors: Positions, works: Positions, blocks: Positions
) -> LinearClassifier | NearestNeighbors:
    """Fit `method` to passages with numbered authors, works and blocks. It may overwrite them."""
    if method.name == "whitened":
        return fit_whitened(values, authors, blocks)
    if method.name == "delta":
        return NearestNeighbors.fit(values, authors, works, method.distance, 1)
    if method.name == "knn":
        each_alone = np.arange(len(values))
        return NearestNeighbors.fit(values, authors, each_alone, method.distance, method.neighbors)
    values = values.astype(np.float64)
    fit = {"svm": _svm, "nsc": _shrunken_centroids, "naive-bayes": _naive_bayes}[method.name]
    weights, offsets = fit(values, authors)
    weights -= weights.mean(axis=1, keepdims=True)
    noise = np.linalg.norm(weights * values.std(axis=0)[:, None], axis=0).mean()
    return LinearClassifier(weights, offsets - offsets.mean(), float(noise))


def _svm(values: Floats, authors: Positions) -> tuple[Floats, Floats]:
    from sklearn.svm import LinearSVC

    # The primal solver draws no random numbers, so threads cannot disturb each other.
    svm = LinearSVC(C=SVM_C, class_weight="balanced", dual=False, tol=1e-3)
    svm.fit(zscores(values), authors)
    weights, offsets = svm.coef_.T, svm.intercept_
    if authors.max() == 1:
        weights, offsets = np.hstack([-weights, weights]), np.hstack([-offsets, offsets])
    weights = weights * _inverse(values.std(axis=0))[:, None]
    return weights, offsets - values.mean(axis=0) @ weights


def _shrunken_centroids(values: Floats, authors: Positions) -> tuple[Floats, Floats]:
    """Tibshirani and others (2002), with a threshold of 1 and equal priors."""
    centre, means = values.mean(axis=0), group_means(values, authors)
    within = np.sqrt(((values - means[authors]) ** 2).sum(axis=0) / (len(values) - len(means)))
    scales = _inverse(within + np.median(within))
    errors = np.sqrt(1 / np.bincount(authors) - 1 / len(values))[:, None]
    gaps = (means - centre) * scales
    gaps = np.sign(gaps) * np.maximum(np.abs(gaps) - errors, 0)
    weights = (gaps * scales).T
    return weights, -centre @ weights - (gaps**2).sum(axis=1) / 2


def _naive_bayes(values: Floats, authors: Positions) -> tuple[Floats, Floats]:
    """Multinomial, with equal priors. Each author's rates are smoothed by one average passage."""
    sizes = np.bincount(authors)[:, None]
    totals = group_means(values, authors) * sizes + values.mean(axis=0)
    return np.log(totals / totals.sum(axis=1, keepdims=True)).T, np.zeros(len(sizes))


def _inverse(deviations: Floats) -> Floats:
    return 1 / np.where(deviations > 1e-9, deviations, np.inf)
