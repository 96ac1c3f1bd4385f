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
from stylonet.authorship.classifiers import NearestNeighbors
from stylonet.authorship.discriminant import (
    RIDGE,
    WORK_WEIGHT,
    Floats,
    LinearClassifier,
    fit_whitened,
)
from stylonet.authorship.features import FeatureSet, percentages
from stylonet.authorship.known import blocks_of
from stylonet.authorship.method import Method
from stylonet.authorship.passages import Passages, whole_texts
from stylonet.authorship.settings import ModelSettings
from stylonet.authorship.stream import HeldStream
from stylonet.numerics.settings import CLASSIC_DISTANCES
from stylonet.text.segments import Positions
from stylonet.text.sources import read_corpus


class MostFrequentWords(TransformerMixin, BaseEstimator):
    """Turn texts into the frequencies of the most widespread words and word pairs.

    This is the first step of `attribute`, as a scikit-learn transformer. Words rank by how widely
    they are spread over the texts, which keeps one book's names out.

    Parameters
    ----------
    mfw : int, default=3000
        How many words.
    pairs : int, default=None
        How many pairs of neighbouring words to add. None means as many as `mfw`, or none for
        n-grams and characters.
    punctuation : bool, default=True
        Count punctuation marks as words.
    scale : {"root", "percent"}, default="root"
        Square roots that are corrected for length, which suit `WhitenedClassifier`; or percentages
        of each text's words, as in classic Delta.
    features : {"words", "chars"}, default="words"
        What to count.
    ngram : int, default=1
        Count runs of this many words or characters.
    culling : int, default=0
        Keep only words found in this percentage of the texts.
    keep_case : bool, default=False
        Tell upper from lower case.

    Attributes
    ----------
    vocabulary_ : object
        The chosen features. `get_feature_names_out` lists them.
    settings_, method_ : object
        The parameters, checked and with their defaults filled in.

    See Also
    --------
    WhitenedClassifier, DeltaClassifier : Name an author from these frequencies.

    Examples
    --------
    >>> step = sn.MostFrequentWords(2, pairs=0, scale="percent")
    >>> step.fit_transform(["the cat the dog", "the dog"]).tolist()
    [[50.0, 25.0], [50.0, 50.0]]
    >>> step.get_feature_names_out().tolist()
    ['the', 'dog']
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
        """Choose the features.

        Parameters
        ----------
        X : iterable of str
            The texts themselves, not their paths.
        y : array-like of shape (n_samples,), default=None
            Their authors. If given, a word that few of them use ranks lower.

        Returns
        -------
        self : object
            The fitted estimator.
        """
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Iterable[str], y: ArrayLike | None = None) -> Floats:
        """Choose the features and measure them, reading the texts once.

        Parameters
        ----------
        X : iterable of str
            The texts themselves, not their paths.
        y : array-like of shape (n_samples,), default=None
            Their authors. If given, a word that few of them use ranks lower.

        Returns
        -------
        X_new : ndarray of shape (n_samples, n_features_out)
            The frequencies.
        """
        if self.scale not in ("root", "percent"):
            raise InputError(f"scale must be 'root' or 'percent'; got {self.scale!r}.")
        self.settings_ = ModelSettings.pick(self.get_params())
        self.method_ = Method.of("whitened", self.settings_)
        texts = whole_texts(self._read(X))
        blocks = texts.texts if y is None else _blocks(np.unique(y, return_inverse=True)[1])
        check_consistent_length(texts.texts, blocks)
        order = np.argsort(blocks, kind="stable")
        self.vocabulary_, counts = FeatureSet.fit(texts.take(order), blocks[order], self.method_)
        return self._scaled(counts[np.argsort(order)], texts)

    def transform(self, X: Iterable[str]) -> Floats:
        """Measure the chosen features.

        Parameters
        ----------
        X : iterable of str
            The texts themselves, not their paths.

        Returns
        -------
        X_new : ndarray of shape (n_samples, n_features_out)
            The frequencies.
        """
        check_is_fitted(self)
        texts = whole_texts(self._read(X).spelled_as(self.vocabulary_.tokens))
        return self._scaled(self.vocabulary_.count(texts), texts)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        """List the features.

        Parameters
        ----------
        input_features : None
            Ignored.

        Returns
        -------
        feature_names_out : ndarray of str objects
            The words, then the pairs.
        """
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
    def _fit(
        self, values: Floats, authors: Positions, works: Positions | None
    ) -> LinearClassifier | NearestNeighbors:
        raise NotImplementedError

    def fit(self, X: ArrayLike, y: ArrayLike, works: ArrayLike | None = None) -> Self:
        """Learn the authors.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Frequencies, with a row for each text or passage.
        y : array-like of shape (n_samples,)
            Each row's author.
        works : array-like of shape (n_samples,), default=None
            The work that each row was cut from.

        Returns
        -------
        self : object
            The fitted estimator.
        """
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
        """Score each author; the highest wins.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Frequencies, with a row for each text or passage.

        Returns
        -------
        scores : ndarray of shape (n_samples, n_classes) or (n_samples,)
            In the order of `classes_`. With two authors, the second's lead over the first.
        """
        scores = self._scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Name the best candidate. For "none of these", use `attribute`.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Frequencies, with a row for each text or passage.

        Returns
        -------
        y_pred : ndarray of shape (n_samples,)
            Each row's author.
        """
        best = self._scores(X).argmax(axis=1)
        return self.classes_[best]


class WhitenedClassifier(_AuthorClassifier):
    """Compare authors' mean frequencies, after dividing out what varies within an author.

    Whole families of words rise and fall together with dialogue, tense and point of view. Dividing
    that variation out is called whitening. This is the default classifier of `attribute`, a
    regularised linear discriminant.

    Parameters
    ----------
    ridge : float, default=1.0
        Added to the covariance within authors, in units of the features' mean variance. The higher
        it is, the less is whitened.
    work_weight : float, default=4.0
        How much more the variation between an author's works counts than that within a work. If
        `fit` is given no `works`, each author's rows are taken in order, in four blocks.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The authors.
    classifier_ : object
        Each author's weights for the features.
    n_features_in_ : int
        The number of features seen during `fit`.
    feature_names_in_ : ndarray of shape (n_features_in_,)
        Their names, if `X` had column names that are all strings.

    See Also
    --------
    MostFrequentWords : Turns texts into frequencies.
    attribute : Can also answer "none of these".

    Examples
    --------
    >>> from sklearn.pipeline import make_pipeline
    >>> texts = ["upon the hill", "upon the sea", "on the hill", "on the sea"]
    >>> pipeline = make_pipeline(sn.MostFrequentWords(), sn.WhitenedClassifier())
    >>> pipeline.fit(texts, ["A", "A", "B", "B"]).predict(["upon the road"]).tolist()
    ['A']
    """

    def __init__(self, ridge: float = RIDGE, *, work_weight: float = WORK_WEIGHT) -> None:
        self.ridge = ridge
        self.work_weight = work_weight

    def _fit(self, values: Floats, authors: Positions, works: Positions | None) -> LinearClassifier:
        if not (self.ridge > 0 and self.work_weight > 0):
            raise InputError("ridge and work_weight must be above 0.")
        works = _blocks(authors) if works is None else works
        return fit_whitened(values, authors, works, self.ridge, self.work_weight)


class DeltaClassifier(_AuthorClassifier):
    """Give each text to the author of the nearest known texts, by Delta or another distance.

    If `fit` is given `works`, the rows of each work are averaged first.

    Parameters
    ----------
    distance : str, default="delta"
        Any of stylonet's distances but ``"whitened"``. The default is Burrows's Delta.
    neighbors : int, default=1
        Each author is as near as the mean of this many of their nearest rows or works.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The authors.
    classifier_ : object
        The known rows, and the means and deviations that new rows are scaled by.
    n_features_in_ : int
        The number of features seen during `fit`.
    feature_names_in_ : ndarray of shape (n_features_in_,)
        Their names, if `X` had column names that are all strings.

    See Also
    --------
    MostFrequentWords : Turns texts into frequencies.
    attribute : Can also answer "none of these".

    Examples
    --------
    >>> from sklearn.pipeline import make_pipeline
    >>> texts = ["upon the hill", "upon the sea", "on the hill", "on the sea"]
    >>> pipeline = make_pipeline(sn.MostFrequentWords(scale="percent"), sn.DeltaClassifier())
    >>> pipeline.fit(texts, ["A", "A", "B", "B"]).predict(["upon the road"]).tolist()
    ['A']
    """

    def __init__(self, distance: str = "delta", *, neighbors: int = 1) -> None:
        self.distance = distance
        self.neighbors = neighbors

    def _fit(self, values: Floats, authors: Positions, works: Positions | None) -> NearestNeighbors:
        if self.distance not in CLASSIC_DISTANCES:
            raise InputError(
                f"distance must be one of {', '.join(CLASSIC_DISTANCES)}; got {self.distance!r}."
            )
        if self.neighbors < 1:
            raise InputError(f"neighbors must be 1 or more; got {self.neighbors}.")
        if self.distance in ("eder-simple", "canberra", "entropy", "minmax"):
            check_non_negative(values, f"{self.distance}: use MostFrequentWords(scale='percent')")
        groups = np.arange(len(values)) if works is None else works
        return NearestNeighbors.fit(values, authors, groups, self.distance, self.neighbors)


def _blocks(authors: Positions) -> Positions:
    order = np.argsort(authors, kind="stable")
    return blocks_of(authors[order])[np.argsort(order)]
