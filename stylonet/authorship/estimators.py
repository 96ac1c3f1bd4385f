"""The feature step and the classifiers, as scikit-learn estimators."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils import Tags, check_consistent_length
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from stylonet._core.errors import InputError
from stylonet.authorship.classifiers import Nearest
from stylonet.authorship.discriminant import RIDGE, WORK_WEIGHT, Floats, Linear, fit_whitened
from stylonet.authorship.known import blocks_of
from stylonet.authorship.method import Method
from stylonet.authorship.passages import Passages, whole_texts
from stylonet.authorship.settings import ModelSettings
from stylonet.authorship.stream import HeldStream, Positions
from stylonet.authorship.vocabulary import Vocabulary, percentages
from stylonet.corpus import read_corpus
from stylonet.numerics.settings import CLASSIC_DISTANCES


class MostFrequentWords(TransformerMixin, BaseEstimator):
    """Turns texts into the frequencies of the most widespread words and word pairs.

    Parameters
    ----------
    mfw
        How many words.
    pairs
        How many pairs of neighbouring words to add; as many as `mfw` unless given.
    punctuation
        Count punctuation marks as words.
    scale
        ``"root"`` for square roots that are corrected for length, which suit `WhitenedClassifier`,
        or ``"percent"`` for percentages of each text's words, as in classic Delta.
    features, ngram, culling, keep_case
        As for `stylonet.attribute`.
    """

    def __init__(
        self,
        mfw: int = 3000,
        *,
        pairs: int | None = None,
        punctuation: bool = True,
        scale: str = "root",
        features: str = "words",
        ngram: int = 1,
        culling: int = 0,
        keep_case: bool = False,
    ) -> None:
        self.mfw = mfw
        self.pairs = pairs
        self.punctuation = punctuation
        self.scale = scale
        self.features = features
        self.ngram = ngram
        self.culling = culling
        self.keep_case = keep_case

    def fit(self, X: Iterable[str], y: ArrayLike | None = None) -> Self:
        """Choose the features. With the authors `y`, a word that few of them use ranks lower."""
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Iterable[str], y: ArrayLike | None = None) -> Floats:
        """`fit` and `transform`, reading the texts once."""
        if self.scale not in ("root", "percent"):
            raise InputError(f"scale must be 'root' or 'percent'; got {self.scale!r}.")
        self.settings_ = ModelSettings.pick(self.get_params())
        self.method_ = Method.of("whitened", self.settings_)
        texts = whole_texts(self._read(X))
        blocks = texts.texts if y is None else _blocks(np.unique(y, return_inverse=True)[1])
        check_consistent_length(texts.texts, blocks)
        order = np.argsort(blocks, kind="stable")
        self.vocabulary_, counts = Vocabulary.learn(texts.take(order), blocks[order], self.method_)
        return self._scaled(counts[np.argsort(order)], texts)

    def transform(self, X: Iterable[str]) -> Floats:
        """(n_texts, n_features) frequencies."""
        check_is_fitted(self)
        texts = whole_texts(self._read(X).spelled_as(self.vocabulary_.tokens))
        return self._scaled(self.vocabulary_.count(texts), texts)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The words, then the pairs."""
        check_is_fitted(self)
        return np.array(self.vocabulary_.labels(), object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        return replace(tags, input_tags=replace(tags.input_tags, string=True, two_d_array=False))

    def _read(self, texts: Iterable[str]) -> HeldStream:
        if isinstance(texts, str):
            raise InputError("Give a list of texts, not one string.")
        corpus = read_corpus({f"{at:010}": text for at, text in enumerate(texts)})
        stream = HeldStream.read(corpus, self.settings_)
        return stream if self.method_.punctuation else stream.without_marks()

    def _scaled(self, counts: NDArray[np.float32], texts: Passages) -> Floats:
        scale = self.vocabulary_.roots if self.scale == "root" else percentages
        return scale(counts, np.maximum(texts.lengths, 1))


class _AuthorClassifier(ClassifierMixin, BaseEstimator):
    def _fit(self, values: Floats, authors: Positions, works: Positions | None) -> Linear | Nearest:
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike, works: ArrayLike | None = None) -> Self:
        """Learn the authors `y`. `works` names the work that each row was cut from."""
        values, labels = validate_data(
            self, X, y, dtype=(np.float64, np.float32), order="C", copy=True
        )
        check_classification_targets(labels)
        self.classes_, authors = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("At least 2 authors are needed; got 1 class.")
        numbers = None
        if works is not None:
            check_consistent_length(values, works)
            titles = np.unique(works, return_inverse=True)[1]
            numbers = np.unique(authors * len(values) + titles, return_inverse=True)[1]
        self.classifier_ = self._fit(values, authors, numbers)
        return self

    def _scores(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return self.classifier_.scores(validate_data(self, X, reset=False, dtype=np.float64))

    def decision_function(self, X: ArrayLike) -> Floats:
        """A score for each author; with two authors, the second's lead over the first."""
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The best candidate for each row. For "none of these", use `stylonet.attribute`."""
        best = self._scores(X).argmax(axis=1)
        return self.classes_[best]


class WhitenedClassifier(_AuthorClassifier):
    """Compares authors' means after dividing out what varies within an author.

    Parameters
    ----------
    ridge
        Added to the covariance within authors, in units of the features' mean variance.
    work_weight
        How much more the variation between an author's works counts than that within a work.
        Without `works`, each author's rows are taken in order, in four blocks.
    """

    def __init__(self, ridge: float = RIDGE, *, work_weight: float = WORK_WEIGHT) -> None:
        self.ridge = ridge
        self.work_weight = work_weight

    def _fit(self, values: Floats, authors: Positions, works: Positions | None) -> Linear:
        if not (self.ridge > 0 and self.work_weight > 0):
            raise InputError("ridge and work_weight must be above 0.")
        works = _blocks(authors) if works is None else works
        return fit_whitened(values, authors, works, self.ridge, self.work_weight)


class DeltaClassifier(_AuthorClassifier):
    """Gives each row to the author of the nearest known rows, or works if `works` are given.

    Parameters
    ----------
    distance
        Any of stylonet's distances but ``whitened``.
    neighbors
        Each author is as near as the mean of this many of their nearest.
    """

    def __init__(self, distance: str = "delta", *, neighbors: int = 1) -> None:
        self.distance = distance
        self.neighbors = neighbors

    def _fit(self, values: Floats, authors: Positions, works: Positions | None) -> Nearest:
        if self.distance not in CLASSIC_DISTANCES:
            raise InputError(
                f"distance must be one of {', '.join(CLASSIC_DISTANCES)}; got {self.distance!r}."
            )
        if self.neighbors < 1:
            raise InputError(f"neighbors must be 1 or more; got {self.neighbors}.")
        if self.distance in ("eder-simple", "canberra", "entropy", "minmax"):
            check_non_negative(values, f"{self.distance}: use MostFrequentWords(scale='percent')")
        groups = np.arange(len(values)) if works is None else works
        return Nearest.fit(values, authors, groups, self.distance, self.neighbors)


def _blocks(authors: Positions) -> Positions:
    order = np.argsort(authors, kind="stable")
    return blocks_of(authors[order])[np.argsort(order)]
