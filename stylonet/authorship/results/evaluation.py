"""The result of cross-validation."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import counted
from stylonet.authorship.method import Method
from stylonet.authorship.results import methods
from stylonet.authorship.results.wording import columns_of, percent
from stylonet.authorship.settings import EvaluationSettings
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Matrix, Table


class Accuracy(NamedTuple):
    """One method at one length. The last two are measured for the first method only."""

    method: str
    length: int
    accuracy: float
    se: float  # with whole works, not passages, as the independent units
    passages: int
    works: int
    right_and_accepted: float
    outsiders_accepted: float


class Reliability(NamedTuple):
    """The verdicts in one band of confidence, with outsiders weighted to be half of all texts."""

    confidence: float
    share_right: float
    passages: int


class Evaluation(Result):
    """How often passages went to the right author, when the models had not seen their works.

    Attributes
    ----------
    tables
        ``evaluation``, with a row for each method and length. For the first method, ``confusion``
        counts the passages by true author (rows) and best candidate (columns), and
        ``calibration`` says how often verdicts of each confidence were right.
    accuracies, confusions, reliability
        The same three, as rows and as an array.
    authors
        The candidates, in the order of `confusions`.
    confusion_length
        The words in the passages that `confusions` counts: the tested length nearest to 2,000.

    Examples
    --------
    >>> corpus = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> result = sn.evaluate(corpus, method="delta", lengths=1000, mfw=100)
    >>> result.tables["confusion"].shape
    (4, 4)
    """

    settings: EvaluationSettings
    accuracies: tuple[Accuracy, ...]
    confusions: NDArray[np.int64]
    reliability: tuple[Reliability, ...]
    authors: tuple[str, ...]
    confusion_length: int
    _classifiers: dict[str, Method]
    _n_folds: int

    @property
    def titles(self) -> dict[str, str]:
        """Each method in words, by its name."""
        return {name: method.title for name, method in self._classifiers.items()}

    def _tables(self) -> Mapping[str, Table]:
        return {
            "evaluation": columns_of(Accuracy._fields, self.accuracies),
            "confusion": Matrix(self.authors, self.authors, self.confusions),
            "calibration": columns_of(Reliability._fields, self.reliability),
        }

    def _findings(self) -> Iterator[str]:
        rows = [row for row in self.accuracies if row.length == self.confusion_length]
        first = rows[0]
        rates = "; ".join(f"{self.titles[row.method]} {row.accuracy:.1%}" for row in rows)
        yield (
            f"{len(self.authors):,} authors. Right on {counted(first.passages, 'passage')} of "
            f"{first.length:,} words from {counted(first.works, 'unseen work')}: {rates}."
        )
        if not math.isnan(first.outsiders_accepted + first.right_and_accepted):
            yield (
                f"With a third of the authors removed, {percent(first.outsiders_accepted)} of "
                f"their passages were accepted; {percent(first.right_and_accepted)} of the others' "
                "were right and accepted."
            )
        mistakes = self.confusions * ~np.eye(len(self.authors), dtype=bool)
        if mistakes.any():
            author, taken_for = divmod(int(mistakes.argmax()), len(mistakes))
            yield (
                f"The commonest mistake: {self.authors[author]} taken for "
                f"{self.authors[taken_for]}, in {counted(mistakes.max(), 'passage')}."
            )

    def _methods(self) -> Iterator[str]:
        lengths = sorted({row.length for row in self.accuracies})
        classifiers = list(self._classifiers.values())
        return methods.evaluation(
            self.settings, classifiers, len(self.authors), self._n_folds, lengths
        )

    def _references(self) -> Mapping[str, str]:
        return methods.REFERENCES

    def _plots(self) -> Plots:
        from stylonet.authorship.plots.evaluation import plot_confusion, plot_evaluation

        return {
            "evaluation": partial(plot_evaluation, self),
            "confusion": partial(plot_confusion, self),
        }
