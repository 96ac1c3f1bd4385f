"""What carrying context from sentence to sentence changes, set against shuffled sentences."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core import progress
from stylonet._core.frames import Frame, as_frame
from stylonet._core.workers import parallel_map
from stylonet.association import iac
from stylonet.association.reading import Reading
from stylonet.association.settings import AssociationSettings

MEASURES = ("separation", "cohesion", "noise")
_CLAIMED = np.array([1, 1, -1])  # Jorgensen (2005) reports that the first two rise and noise falls


@dataclass(frozen=True, eq=False)
class Comparison:
    """The two variants on three measures. With A[k, j] the activation of j when k alone is on:

    - separation: the mean over keywords k of A[k, k] minus the mean of A[k, other words];
    - cohesion: the mean of A[k, l] over pairs of keywords, or NaN with only one;
    - noise: the distinct noise strings among each keyword's `top` other words.
    """

    sentence: NDArray[np.float64]  # (3,), in the order of MEASURES
    message: NDArray[np.float64]
    shuffled_gains: NDArray[np.float64]  # (n_shuffles, 3)

    @property
    def gains(self) -> NDArray[np.float64]:
        """Message minus sentence, and the reverse for noise."""
        return _gains(self.sentence, self.message)

    @property
    def p_values(self) -> NDArray[np.float64]:
        """(1 + shuffles that gain at least as much) / (1 + shuffles)."""
        as_large = (self.shuffled_gains >= self.gains).sum(axis=0)
        shares = (1 + as_large) / (1 + len(self.shuffled_gains))
        return np.where(np.isnan(self.gains), np.nan, shares)

    def columns(self) -> dict[str, Any]:
        """The columns of comparison.csv."""
        return {
            "measure": MEASURES,
            "sentence": self.sentence,
            "message": self.message,
            "gain": self.gains,
            "shuffled_gain": self.shuffled_gains.mean(axis=0),
            "p": self.p_values,
        }

    @property
    def table(self) -> Frame:
        """A row for each measure."""
        return as_frame(self.columns())


def _gains(sentence: NDArray[np.float64], message: NDArray[np.float64]) -> NDArray[np.float64]:
    return (_CLAIMED * (message - sentence)).round(10) + 0.0


def measure(weights: NDArray[np.float64], reading: Reading, top: int) -> NDArray[np.float64]:
    """The three measures of one network."""
    keys = np.array([reading.words.index(word) for word in reading.keywords])
    alphabetical = np.argsort(np.array(reading.words, object))
    others = np.setdiff1d(alphabetical, keys, assume_unique=True)
    levels = np.array([iac.activations(weights, key) for key in keys])
    among, outside = levels[:, keys], levels[:, others]
    strongest = others[np.argsort(-outside, axis=1, kind="stable")[:, :top]]
    return np.array(
        [
            np.mean(among.diagonal() - outside.mean(axis=1)),
            among[~np.eye(len(keys), dtype=bool)].mean() if len(keys) > 1 else np.nan,
            reading.noise[np.unique(strongest)].sum(),
        ]
    )


def _both(
    shuffle: int, reading: Reading, settings: AssociationSettings
) -> list[NDArray[np.float64]]:
    """The measures of each variant. Shuffle 0 is the text as it was written."""
    rng = np.random.default_rng([settings.seed, shuffle])
    order = rng.permutation(len(reading.sentences.opens)) if shuffle else None
    return [
        measure(iac.learn(reading.sentences, fading, order), reading, settings.top)
        for fading in (1.0, settings.context_decay)
    ]


def compare_variants(reading: Reading, settings: AssociationSettings) -> Comparison:
    """Learn both variants from the text, and again from each shuffle of its sentences."""
    rounds = range(settings.shuffles + 1)
    results = parallel_map(_both, rounds, reading, settings)
    (sentence, message), *shuffled = progress.track(results, "Shuffling", len(rounds))
    return Comparison(sentence, message, np.array([_gains(*each) for each in shuffled]))
