"""Cross-validation by whole works: how often each method errs, and whether its confidence holds."""

import math

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet._core.options import takes_options
from stylonet.authorship.calibrated import CalibratedModel
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.known import PASSAGE_WORDS, PASSAGES_OF_WORK, KnownWorks
from stylonet.authorship.method import Method
from stylonet.authorship.model import Model
from stylonet.authorship.problem import settle_punctuation
from stylonet.authorship.results.evaluation import Accuracy, Evaluation, Reliability
from stylonet.authorship.settings import EvaluationSettings
from stylonet.authorship.tabled import Given, is_tabled, opened
from stylonet.authorship.threads import map_on_cores
from stylonet.corpus import as_corpus
from stylonet.text.segments import Positions
from stylonet.text.spelling.finding import spelled

_OPEN_FOLDS = 3  # each lacks a third of the authors, as in the benchmarks' protocol
_BINS = 10  # of confidence; a convention


@takes_options(EvaluationSettings)
def evaluate(corpus: Given, *, settings: EvaluationSettings) -> Evaluation:
    """Measure how well the authors of a corpus can be told apart.

    Each author's works are dealt in turn into groups called folds. Passages from each fold are
    attributed by a model that has learned from the other folds alone. To test "none of these", the
    first method is run three more times, each with a third of the authors removed.

    Parameters
    ----------
    corpus
        Texts whose authors are known, with two or more works for those who are to be tested: a
        corpus, or anything that `read_corpus` opens. Of a table of frequencies, a `FrequencyTable`
        or `Counts`, whole rows are tested, and "none of these" is not.

    Returns
    -------
    Evaluation
        The share of passages that were right, for each method and length.

    Examples
    --------
    >>> corpus = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> print(sn.evaluate(corpus, method="whitened", lengths=1000, mfw=300).findings[0])
    4 authors. Right on ... passages of 1,000 words from ... unseen works: whitened ...%.
    """
    if is_tabled(source := opened(corpus)):
        from stylonet.authorship.from_tables import evaluate_rows

        return evaluate_rows(source, settings)
    corpus = spelled(as_corpus(source), settings)
    known, notes = KnownWorks.read(corpus, settings)
    lengths = _testable_lengths(known, settings, notes)
    folds = np.where(known.n_works > 1, known.ranks % settings.folds, -1)
    main_length = min(lengths, key=lambda length: abs(math.log(length / PASSAGE_WORDS)))
    confusions = np.zeros((len(known.candidates),) * 2, np.int64)
    classifiers: dict[str, Method] = {}
    accuracies, open_trials = [], {}
    for name in settings.method:
        works, method = settle_punctuation(known, Method.of(name, settings, corpus), notes)
        is_first = not classifiers
        classifiers[name] = method
        task = f"Testing {method.title}"
        tested = map_on_cores(_closed_trials, works.splits(folds), method, lengths, task=task)
        if is_first:
            open_trials = _open_trials(works, method, lengths, settings.false_acceptance)
        for length, trials in zip(lengths, zip(*tested, strict=True), strict=True):
            texts, authors, answers = np.hstack(trials)
            rates = _acceptance(open_trials[length]) if is_first else (math.nan, math.nan)
            accuracies.append(
                Accuracy(name, length, *accuracy_by_works(texts, authors == answers), *rates)
            )
            if is_first and length == main_length:
                np.add.at(confusions, (authors, answers), 1)
    if len(known.candidates) < 3:
        notes.append("With 2 authors, none can be removed to test how outsiders fare.")
    return Evaluation(
        settings=settings,
        corpora=(corpus,),
        notes=tuple(notes),
        accuracies=tuple(accuracies),
        confusions=confusions,
        reliability=_reliability(np.hstack(list(open_trials.values()))),
        authors=known.candidates,
        confusion_length=main_length,
        _classifiers=classifiers,
        _n_folds=int(folds.max()) + 1,
    )


def _testable_lengths(
    known: KnownWorks, settings: EvaluationSettings, notes: list[str]
) -> list[int]:
    testable = known.n_works > 1
    if not testable.any():
        raise InputError(
            "No author has two works, so none can be tested on an unseen one. Add more works, or "
            "check the authors with `stylonet inspect` (in Python, inspect_corpus)."
        )
    if not testable.all():
        names = some(known.candidates[at] for at in known.authors[~testable])
        notes.append(f"Candidates that are not tested, as they have one work: {names}.")
    longest = known.works.lengths[testable].max()
    if longest < settings.lengths[0]:
        raise InputError(
            f"The longest work that can be tested has {longest:,} words. Lower --lengths."
        )
    if too_long := [f"{length:,}" for length in settings.lengths if length > longest]:
        notes.append(f"No work is long enough for passages of {some(too_long)} words.")
    return [length for length in settings.lengths if length <= longest]


def _closed_trials(
    split: tuple[KnownWorks, KnownWorks], method: Method, lengths: list[int]
) -> list[Positions]:
    """For each length, three rows: each passage's work, its author and the best candidate."""
    rest, held_out = split
    model = Model.fit(rest, method)
    trials = []
    for length in lengths:
        passages = held_out.works.consecutive(length, PASSAGES_OF_WORK)
        answers = model.authors[model.score(passages).best()[0]]
        trials.append(np.array([passages.texts, held_out.authors_of(passages), answers]))
    return trials


def _open_trials(
    known: KnownWorks, method: Method, lengths: list[int], level: float
) -> dict[int, Floats]:
    """For each length, four rows: by an outsider, right, accepted, and the confidence."""
    trials: dict[int, list[Floats]] = {length: [] for length in lengths}
    for fold in range(_OPEN_FOLDS):
        removed = (known.authors % _OPEN_FOLDS == fold) & (len(known.candidates) > 2)
        unseen = removed | ((known.n_works > 1) & (known.ranks % _OPEN_FOLDS == fold))
        calibrated, held_out = (
            CalibratedModel.fit(known.take(~unseen), method, level),
            known.take(unseen),
        )
        for length in lengths:
            passages = held_out.works.consecutive(length, PASSAGES_OF_WORK // 2)
            predictions, authors = calibrated.predict(passages), held_out.authors_of(passages)
            right = calibrated.model.authors[predictions.scores.best()[0]] == authors
            outside = ~np.isin(authors, calibrated.model.authors)
            confidences = predictions.confidences.max(axis=1)
            trials[length].append(np.array([outside, right, predictions.accepted, confidences]))
    return {length: np.hstack(found) for length, found in trials.items()}


def accuracy_by_works(works: Positions, right: NDArray[np.bool_]) -> tuple[float, float, int, int]:
    """The share that is right, its standard error, and the numbers of trials and of works."""
    accuracy, n_works = right.mean(), len(np.unique(works))
    surpluses = np.bincount(works, right - accuracy)
    variance = (surpluses**2).sum() * n_works / (n_works - 1) if n_works > 1 else math.nan
    return (
        round(float(accuracy), 4),
        round(math.sqrt(variance) / len(right), 4),
        len(right),
        n_works,
    )


def _acceptance(trials: Floats) -> tuple[float, float]:
    outside, right, accepted = trials[:3].astype(bool)
    return _share((right & accepted)[~outside]), _share(accepted[outside])


def _share(flags: NDArray[np.bool_]) -> float:
    return round(float(flags.mean()), 4) if len(flags) else math.nan


def _reliability(trials: Floats) -> tuple[Reliability, ...]:
    outside, right, _, confidences = trials[:, ~np.isnan(trials[3])]
    if not outside.any():
        return ()
    weights = 1 / np.where(outside, outside.sum(), len(outside) - outside.sum())
    bands = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    found = []
    for band in np.unique(bands):
        rows = bands == band
        means = np.average([confidences[rows], right[rows]], axis=1, weights=weights[rows]).round(4)
        found.append(Reliability(float(means[0]), float(means[1]), int(rows.sum())))
    return tuple(found)
