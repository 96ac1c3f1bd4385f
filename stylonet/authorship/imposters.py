"""General Imposters (Koppel and Winter 2014; Kestemont and others 2016)."""

import numpy as np

from stylonet._core.resampling import generator
from stylonet.authorship.classifiers import NearestNeighbors, distances_between
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.model import Model
from stylonet.authorship.passages import Passages
from stylonet.authorship.threads import map_on_cores
from stylonet.text.segments import Positions


def imposter_scores(
    model: Model, texts: Passages, author: int, iterations: int, seed: int
) -> Floats:
    """The share of rounds in which each text is nearer to a work by `author` than to any imposter.

    Each round draws half of the words, and half of the other authors' works as imposters.
    """
    works = model.classifier
    assert isinstance(works, NearestNeighbors)
    rows = works.scale(model.measure(texts)[0].astype(np.float64))
    is_own = model.authors[works.authors] == author
    rng = generator(seed, ())

    def half(of: Positions) -> Positions:
        return np.sort(rng.choice(of, (len(of) + 1) // 2, replace=False))

    def wins(drawn: tuple[Positions, Positions]) -> Floats:
        words, imposters = drawn
        examples = works.examples[np.ix_(np.append(np.flatnonzero(is_own), imposters), words)]
        distances = distances_between(rows[:, words], examples, works.distance)
        own, others = np.split(distances, [is_own.sum()], axis=1)
        return own.min(axis=1) < others.min(axis=1)

    words, others = np.arange(rows.shape[1]), np.flatnonzero(~is_own)
    rounds = [(half(words), half(others)) for _ in range(iterations)]
    return np.mean(map_on_cores(wins, rounds, task="Drawing imposters"), axis=0)
