"""All that is learned from the known texts: features, a classifier, and each author's profile."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from stylonet.authorship.classifiers import NearestNeighbors, fit_classifier
from stylonet.authorship.discriminant import Floats, LinearClassifier
from stylonet.authorship.features import FeatureSet, Values, percentages
from stylonet.authorship.known import KnownWorks
from stylonet.authorship.method import Method
from stylonet.authorship.passages import Passages, group_means
from stylonet.text.segments import Positions

_BATCH = 500  # passages that are measured at once

# These five were set on the development corpora (English, Polish and French novels, and the State
# of the Union addresses), and are the same for every corpus. None follows from theory.
_PROFILE_WORDS = 150  # leading words, and as many pairs
_PRIOR_RIVALS = 20  # the weight, in rivals, of the classifier's own estimate of its noise
_OUTLIER_WEIGHT = 1.5  # being unlike an author, against leading the others; both are logs
_LEAD_TOLERANCE = 0.2  # as a log: an author's own lead may exceed the median by 22% at no cost
_MIN_LEAD = 0.05  # keeps the log finite for authors who do not lead


class Scores(NamedTuple):
    """(n_passages, n_authors) each."""

    leads: Floats  # over the other authors' mean score, in deviations of their scores
    outlier_scores: Floats  # log mean squared departure from their profile, plus excess lead

    def acceptance_scores(self) -> Floats:
        """High where a passage favours an author and is also typical of them."""
        return np.log(self.leads.clip(_MIN_LEAD)) - _OUTLIER_WEIGHT * self.outlier_scores

    def best(self) -> tuple[Positions, Floats]:
        """Each passage's best author, and that author's acceptance score."""
        best = self.leads.argmax(axis=1)
        return best, self.acceptance_scores()[np.arange(len(best)), best]


@dataclass(frozen=True, eq=False)
class AuthorProfiles:
    """How each author uses the commonest features, and how much those vary within an author.

    A classifier sees only the directions that separate the candidates. With few candidates, an
    outsider shows mostly in other directions.
    """

    columns: Positions
    whitening: Floats
    centres: Floats  # (n_authors, n_columns), whitened

    @classmethod
    def fit(cls, roots: Values, authors: Positions, n_singles: int) -> "AuthorProfiles":
        """From the root frequencies of known passages."""
        places = np.arange(roots.shape[1])
        columns = places[
            (places < _PROFILE_WORDS)
            | ((places >= n_singles) & (places < n_singles + _PROFILE_WORDS))
        ]
        values = roots.take(columns, axis=1).astype(np.float64)
        means = group_means(values, authors)
        residuals, n_rows = values - means[authors], len(values)
        # The root of a Poisson count has a variance of 1/4; that counts for five passages.
        deviations = np.sqrt(((residuals**2).sum(axis=0) + 5 / 4) / (n_rows + 5))
        residuals /= deviations
        ridge = (0.5 + len(columns) / n_rows) * np.eye(len(columns))
        factor = np.linalg.cholesky(residuals.T @ residuals / n_rows + ridge)
        whitening = np.linalg.inv(factor).T
        # Fewer passages get a larger ridge, which would make every text seem more typical to a
        # fold's model than to the full one. Undoing half of that matched them best.
        whitening /= deviations[:, None] * ((whitening**2).sum() / len(columns)) ** 0.25
        return cls(columns, whitening, means @ whitening)

    def log_distances(self, roots: Values) -> Floats:
        """(n_passages, n_authors) logs of the mean squared Mahalanobis departure."""
        points = roots.take(self.columns, axis=1) @ self.whitening
        squares = np.add.outer((points**2).sum(axis=1), (self.centres**2).sum(axis=1))
        return np.log((squares - 2 * points @ self.centres.T).clip(1e-6) / len(self.columns))


class Training(NamedTuple):
    """What a model was learned from, for a methods paragraph."""

    method: Method
    n_authors: int
    n_works: int
    n_passages: int
    mean_length: float
    n_singles: int
    n_pairs: int


@dataclass(frozen=True, eq=False)
class Model:
    """Scores passages for the authors that it has learned."""

    training: Training
    authors: Positions  # the number, in `KnownWorks`, of each column of the scores
    features: FeatureSet
    classifier: LinearClassifier | NearestNeighbors
    noise: float
    profiles: AuthorProfiles
    rates: Floats  # (n_authors, n_features), in percent
    means: Floats  # (n_authors, n_features), of what the classifier is given

    @classmethod
    def fit(cls, known: KnownWorks, method: Method) -> "Model":
        """Learn from these works, and from nothing else."""
        passages, blocks = known.passages()
        present, authors = np.unique(known.authors_of(passages), return_inverse=True)
        works = np.unique(passages.texts, return_inverse=True)[1]
        features, counts = FeatureSet.fit(passages, blocks, method)
        mean_lengths = group_means(passages.lengths.astype(float), authors)
        rates = percentages(group_means(counts, authors), mean_lengths)
        values, roots = _measures(counts, passages, features, method)
        profiles = AuthorProfiles.fit(roots, authors, len(features.singles))
        means = group_means(values, authors)
        classifier = fit_classifier(method, values, authors, works, blocks)
        sizes = len(present), int(works.max()) + 1, len(passages), features.size
        training = Training(method, *sizes, len(features.singles), len(features.pairs))
        return cls(
            training, present, features, classifier, classifier.noise, profiles, rates, means
        )

    @cached_property
    def excess_leads(self) -> Floats:
        """How far each author's own lead exceeds the usual one, as a log.

        The only modern among ancients leads by far on any modern's text, so must lead by more.
        """
        own = self._leads(self.classifier.scores(self.means)).diagonal().clip(_MIN_LEAD)
        return (np.log(own / np.median(own)) - _LEAD_TOLERANCE).clip(0)

    def measure(self, passages: Passages) -> tuple[Values, Values]:
        """What the classifier is given, and the root frequencies."""
        return _measures(
            self.features.count(passages), passages, self.features, self.training.method
        )

    def score(self, passages: Passages) -> Scores:
        """Score each passage for each author."""
        leads, outlier_scores = np.zeros((2, len(passages), len(self.authors)))
        for first in range(0, len(passages), _BATCH):
            batch = slice(first, first + _BATCH)
            values, roots = self.measure(passages.take(batch))
            leads[batch] = self._leads(self.classifier.scores(values))
            outlier_scores[batch] = self.profiles.log_distances(roots) + self.excess_leads
        return Scores(leads, outlier_scores)

    def score_in_windows(self, passages: Passages, size: int) -> Scores:
        """Each passage's mean scores over windows of `size` words that cover it."""
        windows, parents = passages.windows(size, size)
        return Scores(*(group_means(each, parents) for each in self.score(windows)))

    def _leads(self, scores: Floats) -> Floats:
        n_rivals = scores.shape[1] - 1
        gaps = scores - scores.mean(axis=1, keepdims=True)
        gaps *= np.sqrt((n_rivals + 1) / n_rivals)
        among_rivals = (gaps**2).mean(axis=1, keepdims=True) * n_rivals - gaps**2
        prior = _PRIOR_RIVALS * self.noise**2
        variances = (among_rivals.clip(0) + prior) / (n_rivals - 1 + _PRIOR_RIVALS)
        return gaps / np.sqrt(np.where(variances > 0, variances, np.inf))


def _measures(
    counts: Values, passages: Passages, features: FeatureSet, method: Method
) -> tuple[Values, Values]:
    values = counts if method.name == "whitened" else percentages(counts.copy(), passages.lengths)
    return values, features.roots(counts, passages.lengths)
