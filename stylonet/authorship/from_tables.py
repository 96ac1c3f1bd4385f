"""Attribution and its evaluation from frequency tables, whose rows are judged whole."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from stylonet._core.errors import InputError, some
from stylonet.authorship.calibration import Calibration
from stylonet.authorship.classifiers import fit_classifier
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.method import Method
from stylonet.authorship.results.evaluation import Accuracy
from stylonet.authorship.results.tables import TableAttribution, TableEvaluation
from stylonet.authorship.results.verdicts import Verdict
from stylonet.authorship.settings import AttributionSettings, EvaluationSettings, ModelSettings
from stylonet.authorship.tabled import (
    Frequencies,
    check_rows,
    chosen_words,
    comparable,
    with_labels,
)
from stylonet.text.segments import Positions

_DEFAULT = "delta"  # as in stylo
_TELLING_WORDS = 1000  # rows that agree in so many are copies, whichever words are compared
_NEEDS_TEXTS = "needs passages of the texts themselves, which a table does not have."


def attribute_rows(source: Any, unknown: Any, settings: AttributionSettings) -> TableAttribution:
    """Rank the candidates for each questioned row. Nothing is tried, so nothing is accepted."""
    _refuse_unserved(settings)
    known, asked = comparable(
        Frequencies.of(source, settings, unknown), Frequencies.of(unknown, settings, source)
    )
    method = _method(settings.method or settings.distance or _DEFAULT, known, settings)
    rows = np.arange(len(known.names))
    told = set(asked.words)
    shared = [word for word in known.words if word in told]
    questioned = set(_fingerprints(asked, shared))
    copies = np.array([each in questioned for each in _fingerprints(known, shared)])
    if copies.all():
        raise InputError(
            "The questioned texts are the known texts. To test on those, use evaluate."
        )
    rows, notes = rows[~copies], []
    if copies.any():
        names = some(known.names[row] for row in np.flatnonzero(copies))
        notes.append(f"Left out of the known texts, as they are questioned: {names}.")
    words, untold = chosen_words(known, rows, method, asked)
    if untold:
        notes.append(
            f"Not compared, as the questioned table has no column for them: {some(untold)}. "
            "It is better to make both tables with one --word-list."
        )
    examples, values = known.percentages(words)[rows], asked.percentages(words)
    check_rows(asked.names, values, examples)
    everyone, authors = known.authors()
    present, scores = _scores(method, examples, authors[rows], values)
    orders = np.argsort(-scores, axis=1, kind="stable")
    unknowns, verdicts = (math.nan,) * len(present), []
    for row, order in enumerate(orders):
        ranked = tuple(everyone[at] for at in present[order])
        verdicts.append(
            Verdict(
                name=asked.names[row],
                words=None if asked.lengths is None else int(asked.lengths[row]),
                accepted=False,
                candidates=ranked,
                leads=unknowns,
                probabilities=unknowns,
                confidences=unknowns,
                calibration=Calibration.untested(),
                subject=ranked[0],
                rival=ranked[1],
                evidence=(),
            )
        )
    return TableAttribution(
        settings=settings,
        corpora=(known.corpus, asked.corpus),
        notes=(*notes, *_cut_notes(known)),
        verdicts=tuple(verdicts),
        method=method.title,
        scores=np.take_along_axis(scores, orders, axis=1),
        words=tuple(words),
        _designs=(),
        _classifier=method,
        _known=known,
        _n_known=len(rows),
    )


def evaluate_rows(source: Any, settings: EvaluationSettings) -> TableEvaluation:
    """Attribute the rows of each fold of works by those of the other folds."""
    from stylonet.authorship.evaluation import accuracy_by_works

    _refuse_unserved(settings)
    table, notes = Frequencies.of(source, settings), []
    names = [n for n in settings.method if n != "whitened" or "method" in settings.chosen()]
    methods = {name: _method(name, table, settings) for name in names}
    rows = np.arange(len(table.names))
    first: dict[bytes, int] = {}
    prints = _fingerprints(table, table.words)
    repeats = np.array([first.setdefault(each, row) != row for row, each in enumerate(prints)])
    if repeats.any():
        repeated = some(table.names[row] for row in np.flatnonzero(repeats))
        notes.append(f"Left out, as they repeat another row: {repeated}.")
    (candidates, authors), works, rows = table.authors(), table.works(), rows[~repeats]
    folds = np.full(len(authors), -1)
    for author in np.unique(authors[rows]):
        own = rows[authors[rows] == author]
        if (ranks := np.unique(works[own], return_inverse=True)[1]).any():
            folds[own] = ranks % settings.folds
    if not len(tested := np.flatnonzero(folds >= 0)):
        raise InputError(
            "No author has two works, so none can be tested on an unseen one. Add more works, or "
            "check the authors with `stylonet inspect` (in Python, inspect_corpus)."
        )
    if single := [candidates[at] for at in np.setdiff1d(authors[rows], authors[tested])]:
        notes.append(f"Candidates that are not tested, as they have one work: {some(single)}.")
    accuracies, confusions = [], np.zeros((len(candidates),) * 2, np.int64)
    for name, method in methods.items():
        answers = np.full(len(authors), -1)
        for fold in np.unique(folds[tested]):
            rest, held_out = rows[folds[rows] != fold], folds == fold
            values = table.percentages(chosen_words(table, rest, method)[0])
            present, scores = _scores(method, values[rest], authors[rest], values[held_out])
            answers[held_out] = present[scores.argmax(axis=1)]
        if name == names[0]:
            np.add.at(confusions, (authors[tested], answers[tested]), 1)
        measured = accuracy_by_works(works[tested], (answers == authors)[tested])
        accuracies.append(Accuracy(name, 0, *measured, math.nan, math.nan))
    return TableEvaluation(
        settings=settings,
        corpora=(table.corpus,),
        notes=(*notes, *_cut_notes(table)),
        accuracies=tuple(accuracies),
        confusions=confusions,
        reliability=(),
        authors=candidates,
        confusion_length=0,
        _classifiers=methods,
        _n_folds=int(folds.max()) + 1,
        _known=table,
    )


def _refuse_unserved(settings: ModelSettings) -> None:
    chosen = settings.chosen()
    for name in ("pairs", "lengths", "false_acceptance"):
        if chosen.get(name):
            raise InputError(
                f"--{name.replace('_', '-')} {_NEEDS_TEXTS} Drop it, or give the texts."
            )


def _method(name: str, known: Frequencies, settings: ModelSettings) -> Method:
    if name == "whitened":
        raise InputError(f"The whitened method {_NEEDS_TEXTS} Choose --method {_DEFAULT}.")
    return with_labels(Method.of(name, settings, known.corpus), known, settings)


def _cut_notes(table: Frequencies) -> list[str]:
    note = "A table counts only some words, so frequencies are shares of those, not of whole texts."
    return [note] * table.cut


def _fingerprints(table: Frequencies, words: Sequence[str]) -> list[bytes]:
    values = table.percentages(words[:_TELLING_WORDS]).round(4)  # a table may have been rounded
    return [row.tobytes() for row in values]


def _scores(
    method: Method, examples: Floats, authors: Positions, values: Floats
) -> tuple[Positions, Floats]:
    """The authors who have examples, and each row's score for each; the highest wins."""
    present, numbers = np.unique(authors, return_inverse=True)
    if len(present) < 2:
        raise InputError(
            "The known texts need at least 2 authors to compare. Add rows by others, named "
            "Author_Title or labelled with --metadata."
        )
    if method.name == "nsc" and len(present) == len(examples):
        raise InputError("--method nsc needs two known rows by one author. Choose --method delta.")
    rows = np.arange(len(examples))
    return present, fit_classifier(method, examples, numbers, rows, rows).scores(values)
