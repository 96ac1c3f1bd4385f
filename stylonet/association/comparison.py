"""What carrying context from sentence to sentence changes, set against shuffled sentences."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet._core.resampling import p_values, replicates
from stylonet.association import iac
from stylonet.association.reading import Reading
from stylonet.association.settings import AssociationSettings

MEASURES = ("separation", "cohesion", "noise")
_CLAIMED = np.array([1, 1, -1])  # Jorgensen (2005) reports that the first two rise and noise falls


@dataclass(frozen=True, eq=False)
class VariantComparison:
    """What changes when a sentence's words linger, set against shuffled sentences.

    There are three measures, each taken with one keyword on at a time. *Separation* is the
    keyword's activation minus the mean of the other words'. *Cohesion* is the mean activation of
    the other keywords, or NaN if there are none. *Noise* is the number of strings, among the `top`
    associates, that are no real words.

    Attributes
    ----------
    sentence
        Separation, cohesion and noise when each sentence stands alone.
    message
        The same when its words linger through the text.
    shuffled_gains
        A row for each shuffle of the sentences, with its three `gains`.

    Examples
    --------
    >>> texts = ["Anchor rope. Mast keel.", "Wheat barley. Oats rye."] * 9
    >>> found = sn.associate(texts, keywords="anchor,mast", compare=True, shuffles=19)
    >>> found.comparison.shuffled_gains.shape
    (19, 3)
    >>> list(found.tables["comparison"].measure)
    ['separation', 'cohesion', 'noise']
    """

    sentence: NDArray[np.float64]
    message: NDArray[np.float64]
    shuffled_gains: NDArray[np.float64]

    @property
    def gains(self) -> NDArray[np.float64]:
        """Message minus sentence, and the reverse for noise."""
        return _gains(self.sentence, self.message)

    @property
    def p_values(self) -> NDArray[np.float64]:
        """(1 + shuffles that gain at least as much) / (1 + shuffles)."""
        return p_values(self.gains, self.shuffled_gains, tolerance=0)  # the gains are rounded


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


def compare_variants(reading: Reading, settings: AssociationSettings) -> VariantComparison:
    """Learn both variants from the text, and again from each shuffle of its sentences."""

    def both(shuffle: int, rng: np.random.Generator) -> list[NDArray[np.float64]]:
        order = rng.permutation(len(reading.sentences.opens)) if shuffle else None
        return [
            measure(iac.learn(reading.sentences, decay, order), reading, settings.top)
            for decay in (1.0, settings.context_decay)
        ]

    shuffles = range(settings.shuffles + 1)  # number 0 is the text as it was written
    (sentence, message), *shuffled = replicates(both, shuffles, settings.seed, "Shuffling")
    return VariantComparison(sentence, message, np.array([_gains(*each) for each in shuffled]))
