"""The results of attribution and verification."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from stylonet._core.errors import counted
from stylonet._core.frames import Frame
from stylonet.authorship.calibrated import Design
from stylonet.authorship.calibration import Calibration
from stylonet.authorship.evidence import WordEvidence
from stylonet.authorship.model import Training
from stylonet.authorship.results import methods
from stylonet.authorship.results.wording import (
    SAME_EDITION,
    columns_of,
    listed,
    percent,
    trials_in_words,
)
from stylonet.authorship.settings import AttributionSettings, VerificationSettings
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Table

MOST_RANKED = 50  # candidates for each text, in candidates.csv
_RATES = ("error_rate", "right_and_accepted", "wrong_and_accepted", "outsiders_accepted")


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """What was found for one questioned text. An *outsider* is an author who is no candidate.

    Attributes
    ----------
    name
        The text's name.
    words
        Its length, unless a table does not tell it.
    accepted
        Whether the best candidate is accepted. False means "none of these, or not enough evidence".
    candidates
        The known authors, best first. The next three attributes follow this order.
    leads
        How far each scores above the others, in standard deviations of their scores.
    probabilities
        The chance that each wrote the text, if one of them must have.
    confidences
        The chance that each wrote it, if an outsider was as likely as not. Both chances are NaN
        where the text, or the known texts, are too short for the method to be tested.
    calibration
        How the method fared in `n_trials` passages of `length` words that it had not learned
        from: the shares `error_rate`, `right_and_accepted` and `wrong_and_accepted`; and
        `outsiders_accepted`, the share that was accepted with their author removed.
    subject
        Whom `evidence` is about: the best candidate, or the author who is being verified.
    rival
        The best of the other candidates.
    evidence
        The words that speak most for `subject`, then those for `rival`. Each has its `word`, a
        `weight` that is negative if it favours the rival, and its uses in 1,000 words: `rate` in
        this text, `candidate_rate` and `rival_rate`.
    same_edition
        Whether the text is spelled like the best candidate's works and unlike the runner-up's.
        The edition may then explain the verdict: it is not accepted, and no chance is over 0.75.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> questioned = sn.read_corpus(known, where="year=1805")
    >>> verdict = sn.attribute(known, questioned)["Jefferson_1805"]
    >>> verdict.candidates[0]
    'Thomas Jefferson'
    >>> verdict.calibration.length
    2000
    """

    name: str
    words: int | None
    accepted: bool
    candidates: tuple[str, ...]
    leads: tuple[float, ...]
    probabilities: tuple[float, ...]
    confidences: tuple[float, ...]
    calibration: Calibration
    subject: str
    rival: str
    evidence: tuple[WordEvidence, ...]
    same_edition: bool = False

    def __repr__(self) -> str:
        return f"<Verdict: {_in_words(self)}>"


class _Verdicts(Result):
    settings: AttributionSettings
    verdicts: tuple[Verdict, ...]
    method: str
    _designs: tuple[Design, ...]

    @property
    def evidence(self) -> Frame:
        """The words for and against each verdict, as in evidence.csv."""
        return self.tables["evidence"]

    def _with_trials(self, rows: Iterable[dict[str, Any]]) -> Table:
        """A row for each text, followed by its length and the error rates at that length."""
        any_edition = any(each.same_edition for each in self.verdicts)
        records = [
            row
            | ({"same_edition": each.same_edition} if any_edition else {})
            | {"words": each.words}
            | {name: round(getattr(each.calibration, name), 4) for name in _RATES}
            | {"trial_length": each.calibration.length, "trials": each.calibration.n_trials}
            for row, each in zip(rows, self.verdicts, strict=True)
        ]
        return columns_of(list(records[0]), map(dict.values, records))

    def _evidence_table(self) -> Table:
        return columns_of(
            ("name", "candidate", "rival", "word", "speaks", *WordEvidence._fields[1:]),
            (
                (
                    *(each.name, each.subject, each.rival, word),
                    "for" if numbers[0] > 0 else "against",
                    *(round(number, 3) for number in numbers),
                )
                for each in self.verdicts
                for word, *numbers in each.evidence
            ),
        )

    def _evidence_plot(self) -> Plots:
        from stylonet.authorship.plots.verdicts import plot_evidence

        first, *others = self.verdicts
        return {} if others else {"evidence": partial(plot_evidence, first)}

    def _methods(self) -> Iterator[str]:
        calibrations = [each.calibration for each in self.verdicts]
        yield from methods.attribution(self.settings, self._designs, calibrations)

    def _references(self) -> Mapping[str, str]:
        return methods.REFERENCES


class Attribution(_Verdicts):
    """Who wrote each questioned text. ``result[name]`` is that text's `Verdict`.

    Attributes
    ----------
    tables
        ``attributions``, with each text's best candidate; ``candidates``; and ``evidence``.
    verdicts
        A `Verdict` for each text.
    method
        The classifier, in words.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> result = sn.attribute(known, sn.read_corpus(known, where="year=1805"))
    >>> result.candidates.candidate[0]
    'Thomas Jefferson'
    >>> axes = result.plot("evidence")
    """

    def __getitem__(self, name: str) -> Verdict:
        return {verdict.name: verdict for verdict in self.verdicts}[name]

    @property
    def candidates(self) -> Frame:
        """The leading candidates for each text, as in candidates.csv."""
        return self.tables["candidates"]

    def _tables(self) -> Mapping[str, Table]:
        best = (
            {
                "name": each.name,
                "candidate": each.candidates[0],
                "accepted": each.accepted,
                "confidence": round(each.confidences[0], 4),
                "runner_up": each.rival,
            }
            for each in self.verdicts
        )
        ranks = (
            (each.name, at + 1, name, round(each.leads[at], 3), round(each.probabilities[at], 4))
            for each in self.verdicts
            for at, name in enumerate(each.candidates[:MOST_RANKED])
        )
        return {
            "attributions": self._with_trials(best),
            "candidates": columns_of(("name", "rank", "candidate", "lead", "probability"), ranks),
            "evidence": self._evidence_table(),
        }

    def _findings(self) -> Iterator[str]:
        verdicts = self.verdicts
        yield (
            f"{counted(len(verdicts), 'text')}, {len(verdicts[0].candidates):,} candidates, "
            f"{self.method}: {sum(each.accepted for each in verdicts):,} accepted."
        )
        yield from listed([_in_words(each) for each in verdicts], "attributions.csv")
        yield from trials_in_words(each.calibration for each in verdicts)

    def _methods(self) -> Iterator[str]:
        yield f"We ranked possible authors for {counted(len(self.verdicts), 'questioned text')}."
        yield from super()._methods()

    def _plots(self) -> Plots:
        from stylonet.authorship.plots.verdicts import plot_attribution

        return {"attributions": partial(plot_attribution, self), **self._evidence_plot()}


class Verification(_Verdicts):
    """Whether one author wrote each questioned text.

    Attributes
    ----------
    tables
        ``verification``, with a row for each text, and ``evidence``.
    author
        The author who was tested.
    scores
        For each text, from 0 to 1: the chance that `author` wrote it, if someone who is not among
        the known authors was as likely as not. For General Imposters, the share of rounds won.
    accepted
        For each text, whether `author` is accepted.
    verdicts
        For each text, the `Verdict` among all the known authors. Its `accepted` is about the best
        of those, who may be another.
    method
        The method, in words.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> result = sn.verify(known, sn.read_corpus(known, where="year=1805"), author="John Adams")
    >>> result.accepted, result.verdicts[0].rival
    ((False,), 'Thomas Jefferson')
    """

    settings: VerificationSettings
    author: str
    scores: tuple[float, ...]
    accepted: tuple[bool, ...]
    _imposters: Training | None = None

    def _each_text(self) -> Iterator[tuple[Verdict, float, bool]]:
        return zip(self.verdicts, self.scores, self.accepted, strict=True)

    def _tables(self) -> Mapping[str, Table]:
        rows = (
            {
                "name": each.name,
                "score": round(score, 4),
                "accepted": accepted,
                "author": self.author,
                "rank": each.candidates.index(self.author) + 1,
                "rival": each.rival,
            }
            for each, score, accepted in self._each_text()
        )
        return {"verification": self._with_trials(rows), "evidence": self._evidence_table()}

    def _findings(self) -> Iterator[str]:
        yield (
            f"{self.author} is accepted for {sum(self.accepted):,} of "
            f"{counted(len(self.verdicts), 'text')} ({self.method})."
        )
        lines = [
            f"{each.name}: {'accepted' if accepted else 'not accepted'}"
            + ("" if math.isnan(score) else f", score {score:.2f}")
            + SAME_EDITION * (each.same_edition and each.candidates[0] == self.author)
            + ("." if each.candidates[0] == self.author else f"; {each.candidates[0]} is nearer.")
            for each, score, accepted in self._each_text()
        ]
        yield from listed(lines, "verification.csv")
        yield from trials_in_words(each.calibration for each in self.verdicts)

    def _methods(self) -> Iterator[str]:
        yield (
            f"We tested whether {self.author} wrote "
            f"{counted(len(self.verdicts), 'questioned text')}, by ranking all the known authors."
        )
        yield from super()._methods()
        yield from methods.verification(self.settings, self.author, self._imposters)

    def _plots(self) -> Plots:
        from stylonet.authorship.plots.verdicts import plot_verification

        return {"verification": partial(plot_verification, self), **self._evidence_plot()}


def _in_words(verdict: Verdict) -> str:
    confidence, how_sure = verdict.confidences[0], "untested at this length"
    if not math.isnan(confidence):
        how_sure = f"confidence {percent(min(max(confidence, 0.001), 0.999))}"  # never 0 or 100%
    doubt = "" if verdict.accepted else "none accepted; nearest is "
    edition = SAME_EDITION * verdict.same_edition
    return f"{verdict.name}: {doubt}{verdict.candidates[0]} ({how_sure}){edition}."
