"""The results of attribution and evaluation from frequency tables."""

from collections.abc import Iterator, Mapping
from functools import partial

from stylonet._core.errors import InputError, counted
from stylonet._core.frames import Frame
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.method import Method
from stylonet.authorship.results import methods
from stylonet.authorship.results.evaluation import Evaluation
from stylonet.authorship.results.verdicts import MOST_RANKED, Attribution
from stylonet.authorship.results.wording import columns_of, listed
from stylonet.authorship.settings import ModelSettings
from stylonet.authorship.tabled import Frequencies
from stylonet.output.methods import file_name, samples, stop_lists, tokens
from stylonet.output.result import Plots
from stylonet.output.tables import Matrix, Table


class TableAttribution(Attribution):
    """Candidates in order, with no confidence: `scores` follow each verdict's candidates."""

    scores: Floats  # (n_texts, n_candidates), the highest first; minus the distance, if it is one
    words: tuple[str, ...]
    _classifier: Method
    _known: Frequencies
    _n_known: int

    @property
    def evidence(self) -> Frame:
        """A table gives none."""
        raise InputError("The words for and against a verdict need the texts, not a table.")

    def _measured(self) -> tuple[str, list[list[float]]]:
        distance = self._classifier.name in ("delta", "knn")
        scores = self.scores[:, :MOST_RANKED]
        return ("distance", (-scores).tolist()) if distance else ("score", scores.tolist())

    def _tables(self) -> Mapping[str, Table]:
        measure, values = self._measured()
        rows = list(zip(self.verdicts, values, strict=True))
        return {
            "attributions": columns_of(
                ("name", "candidate", measure, "runner_up", f"runner_up_{measure}"),
                ((each.name, each.subject, own[0], each.rival, own[1]) for each, own in rows),
            ),
            "candidates": columns_of(
                ("name", "rank", "candidate", measure),
                (
                    (each.name, at + 1, each.candidates[at], value)
                    for each, own in rows
                    for at, value in enumerate(own)
                ),
            ),
        }

    def _findings(self) -> Iterator[str]:
        measure, values = self._measured()
        yield (
            f"{counted(len(self.verdicts), 'text')}, {self.scores.shape[1]:,} candidates, "
            f"{self.method} on {counted(len(self.words), 'feature')} of a table."
        )
        lines = [
            f"{each.name}: {each.subject} and {each.rival} tie."
            if own[0] == own[1]
            else f"{each.name}: nearest is {each.subject} ({measure} {own[0]:.3f}), "
            f"then {each.rival} ({own[1]:.3f})."
            for each, own in zip(self.verdicts, values, strict=True)
        ]
        yield from listed(lines, "attributions.csv")
        yield (
            "Someone is always nearest: a table gives no confidence, and no test of whether the "
            "author is a candidate at all. `evaluate` shows how often the nearest is right."
        )

    def _methods(self) -> Iterator[str]:
        yield (
            f"We ranked {self.scores.shape[1]:,} possible authors for "
            f"{counted(len(self.verdicts), 'questioned text')}, by {self._n_known:,} known rows of "
            "a frequency table; any row that equalled a questioned one was left out."
        )
        yield from _features(self.settings, self._known, f"{len(self.words):,}")
        yield f"The candidates were scored by {_classifier(self._classifier)}."
        yield "No trials were run, so no candidate was accepted or rejected."

    def _plots(self) -> Plots:
        return {}


class TableEvaluation(Evaluation):
    """Whole rows were tested, so each `length` is 0, and acceptance was not measured."""

    _known: Frequencies

    def _tables(self) -> Mapping[str, Table]:
        rows = ((r.method, r.accuracy, r.se, r.passages, r.works) for r in self.accuracies)
        return {
            "evaluation": columns_of(("method", "accuracy", "se", "rows", "works"), rows),
            "confusion": Matrix(self.authors, self.authors, self.confusions),
        }

    def _findings(self) -> Iterator[str]:
        first = self.accuracies[0]
        rates = "; ".join(f"{self.titles[r.method]} {r.accuracy:.1%}" for r in self.accuracies)
        yield (
            f"{len(self.authors):,} authors. Right on {counted(first.passages, 'whole row')} from "
            f"{counted(first.works, 'unseen work')}: {rates}."
        )
        yield "Shorter passages, outsiders and the whitened method can be tested only on texts."

    def _methods(self) -> Iterator[str]:
        yield (
            f"We cross-validated attribution among {len(self.authors):,} authors on the rows of a "
            f"frequency table, in {self._n_folds} folds of whole works. Each author's works were "
            "dealt into the folds in turn, but an only work was not tested, and a repeated row "
            "was left out."
        )
        classifiers = list(self._classifiers.values())
        yield from _features(self.settings, self._known, f"up to {classifiers[0].mfw:,}")
        for method in classifiers:
            yield f"Each fold's rows were attributed by {_classifier(method)}."
        yield (
            "Scales and models came from the other folds alone. Standard errors take works, not "
            "rows, as independent."
        )

    def _plots(self) -> Plots:
        from stylonet.authorship.plots.evaluation import plot_confusion

        return {"confusion": partial(plot_confusion, self)}


def _features(settings: ModelSettings, known: Frequencies, number: str) -> Iterator[str]:
    if known.counting:
        yield tokens(known.counting)
        yield from samples(known.counting)
    yield from stop_lists(settings)
    order = (
        "the table" if settings.word_list is None else f"our list{file_name(settings.word_list)}"
    )
    share = (
        f"at least {settings.culling}% of the known works" if settings.culling else "a known row"
    )
    yield f"We compared {number} features, in the order of {order}, among those found in {share}."
    if known.cut:
        yield "As the texts' lengths were unknown, frequencies were shares of the tabulated words."


def _classifier(method: Method) -> str:
    described = methods.classifier_in_words(method)
    return described.replace("nearest work", "nearest row").replace("passage", "row")
