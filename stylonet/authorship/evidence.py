"""The words that speak for and against a verdict."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from stylonet.authorship.discriminant import Floats, LinearClassifier
from stylonet.authorship.known import PASSAGE_WORDS
from stylonet.authorship.model import Model
from stylonet.authorship.passages import Passages
from stylonet.text.segments import Positions

_EACH_SIDE = 15  # words to list; a convention
_BATCH = 200  # texts that are counted at once
_WINDOWS = 1000  # that are measured at once


class WordEvidence(NamedTuple):
    """A word, pair or mark. Rates are uses in 1,000 words."""

    word: str
    weight: float  # its part of the candidate's lead over the rival; negative if for the rival
    rate: float
    candidate_rate: float
    rival_rate: float


def word_evidence(
    model: Model, texts: Passages, candidates: Positions, rivals: Positions
) -> Iterator[tuple[WordEvidence, ...]]:
    """For each text, the strongest words for its candidate, then those for its rival.

    A feature weighs by how far the text lies from the midpoint of the two authors, times its
    weight in the classifier. The absence of a word is evidence too.
    """
    labels, weights = model.features.labels(), _weights(model)
    for first in range(0, len(texts), _BATCH):
        batch = texts.take(slice(first, first + _BATCH))
        rates = model.features.count(batch) * (1000 / batch.lengths[:, None])
        for row, rate in enumerate(rates):
            own, rival = candidates[first + row], rivals[first + row]
            windows, _ = batch.take(slice(row, row + 1)).windows(PASSAGE_WORDS, PASSAGE_WORDS)
            values = _mean_values(model, windows)
            contrast = weights[:, own] - weights[:, rival]
            parts = (values - (model.means[own] + model.means[rival]) / 2) * contrast
            # Whitening gives some words a weight only to offset others; a reader can't use those.
            parts[contrast * (model.rates[own] - model.rates[rival]) <= 0] = 0
            usual = model.rates[[own, rival]] * 10
            parts[parts * (rate - usual.mean(axis=0)) * contrast <= 0] = 0
            order = np.argsort(-parts, kind="stable")
            chosen = [at for at in order[:_EACH_SIDE] if parts[at] > 0]
            chosen += [at for at in order[::-1][:_EACH_SIDE] if parts[at] < 0]
            yield tuple(
                WordEvidence(labels[at], *map(float, (parts[at], rate[at], *usual[:, at])))
                for at in chosen
            )


def _mean_values(model: Model, windows: Passages) -> Floats:
    batches = (windows.take(slice(at, at + _WINDOWS)) for at in range(0, len(windows), _WINDOWS))
    return np.sum([model.measure(batch)[0].sum(axis=0) for batch in batches], axis=0) / len(windows)


def _weights(model: Model) -> Floats:
    """(n_features, n_authors). A distance has none, so the authors' mean z-scores stand in."""
    classifier = model.classifier
    if isinstance(classifier, LinearClassifier):
        return classifier.weights / (classifier.noise or 1)
    variances = classifier.variances
    return (model.means / np.where(variances > 0, variances, np.inf)).T / np.sqrt(len(variances))
