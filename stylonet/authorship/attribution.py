"""Who wrote each questioned text: ranked candidates, a confidence, or none of these."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from stylonet._core.errors import counted
from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import takes_options
from stylonet.authorship.calibration import Calibration
from stylonet.authorship.evidence import Clue, clues
from stylonet.authorship.inquiry import Inquiry
from stylonet.authorship.judge import Judge
from stylonet.authorship.method import Method
from stylonet.authorship.passages import Passages
from stylonet.authorship.settings import AttributionSettings
from stylonet.authorship.tables import Columns, columns_of, columns_of_records

_LISTED = 50  # candidates for each text, in the table of ranks
_RATES = ("error_rate", "right_and_accepted", "wrong_and_accepted", "outsiders_accepted")


@dataclass(frozen=True, eq=False)
class Verdict:
    """One questioned text. The tuples have an entry for each candidate, best first."""

    name: str
    words: int
    accepted: bool  # false means "none of these", or not enough evidence
    candidates: tuple[str, ...]
    leads: tuple[float, ...]  # over the other candidates, in deviations of their scores
    probabilities: tuple[float, ...]  # if one of the candidates is the author
    confidences: tuple[float, ...]  # if an outsider was as likely as not
    calibration: Calibration
    subject: str  # whom the clues are about: the best candidate, or the author being verified
    rival: str  # the best of the others
    clues: tuple[Clue, ...]

    def trial_rates(self) -> dict[str, float]:
        """What happened in the trials that speak for this text."""
        trials = self.calibration
        rates = {name: round(getattr(trials, name), 4) for name in _RATES}
        return rates | {"trial_length": trials.length, "trials": trials.n_trials}


@dataclass(frozen=True, eq=False, repr=False)
class Attribution:
    """A verdict for each questioned text. ``result[name]`` is that text's."""

    verdicts: tuple[Verdict, ...]
    method: str
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        accepted = sum(verdict.accepted for verdict in self.verdicts)
        return f"<Attribution of {counted(len(self.verdicts), 'text')}: {accepted:,} accepted>"

    def __getitem__(self, name: str) -> Verdict:
        return {verdict.name: verdict for verdict in self.verdicts}[name]

    def verdict_table(self) -> Columns:
        """The best candidate for each text, with the error rates at its length."""
        rows = [
            {
                "name": each.name,
                "candidate": each.candidates[0],
                "accepted": each.accepted,
                "confidence": round(each.confidences[0], 4),
                "runner_up": each.rival,
                "words": each.words,
                **each.trial_rates(),
            }
            for each in self.verdicts
        ]
        return columns_of_records(rows)

    def candidate_table(self) -> Columns:
        """The leading candidates for each text."""
        return columns_of(
            ("name", "rank", "candidate", "lead", "probability"),
            (
                (
                    each.name,
                    at + 1,
                    name,
                    round(each.leads[at], 3),
                    round(each.probabilities[at], 4),
                )
                for each in self.verdicts
                for at, name in enumerate(each.candidates[:_LISTED])
            ),
        )

    def evidence_table(self) -> Columns:
        """The words for and against each text's best candidate."""
        return evidence_table(self.verdicts)

    def to_frame(self) -> Frame:
        """`verdict_table`, as in attributions.csv."""
        return as_frame(self.verdict_table())

    @property
    def candidates(self) -> Frame:
        """`candidate_table`, as in candidates.csv."""
        return as_frame(self.candidate_table())

    @property
    def evidence(self) -> Frame:
        """`evidence_table`, as in evidence.csv."""
        return as_frame(self.evidence_table())


@takes_options(AttributionSettings)
def attribute(known: Any, unknown: Any, *, settings: AttributionSettings) -> Attribution:
    """Rank the authors of `known` for each text of `unknown`, and accept the best or none.

    The bar for accepting comes from trials on the known texts, at each questioned text's length.
    Nothing is learned from the questioned texts.
    """
    inquiry = Inquiry.open(known, unknown, settings)
    method = Method.of(settings.classifier, settings)
    return Attribution(verdicts_of(inquiry, method), method.title, tuple(inquiry.notes))


def verdicts_of(inquiry: Inquiry, method: Method, author: int | None = None) -> tuple[Verdict, ...]:
    """Judge every questioned text. The clues are about `author`, or else the best candidate."""
    found: dict[int, Verdict] = {}
    for judge, texts in inquiry.hearings(method):
        verdicts = _verdicts(judge, texts, inquiry.names, author)
        found.update(zip(texts.texts.tolist(), verdicts, strict=True))
    return tuple(found[at] for at in sorted(found))


def _verdicts(
    judge: Judge, texts: Passages, names: tuple[str, ...], author: int | None
) -> Iterator[Verdict]:
    rulings, candidates = judge.rule(texts), np.array(judge.known.candidates, object)
    orders = np.argsort(-rulings.scores.leads, axis=1, kind="stable")
    subjects = orders[:, 0] if author is None else np.full(len(texts), author)
    rivals = np.where(orders[:, 0] == subjects, orders[:, 1], orders[:, 0])
    for at, found in enumerate(clues(judge.model, texts, subjects, rivals)):
        order = orders[at]
        yield Verdict(
            names[texts.texts[at]],
            int(texts.lasts[at] - texts.firsts[at]),
            bool(rulings.accepted[at]),
            tuple(candidates[order]),
            tuple(rulings.scores.leads[at, order].tolist()),
            tuple(rulings.probabilities[at, order].tolist()),
            tuple(rulings.confidences[at, order].tolist()),
            rulings.calibrations[at],
            candidates[subjects[at]],
            candidates[rivals[at]],
            found,
        )


def evidence_table(verdicts: tuple[Verdict, ...]) -> Columns:
    """Each verdict's clues."""
    return columns_of(
        ("name", "candidate", "rival", "word", "speaks", *Clue._fields[1:]),
        (
            (
                *(each.name, each.subject, each.rival, word),
                "for" if numbers[0] > 0 else "against",
                *(round(number, 3) for number in numbers),
            )
            for each in verdicts
            for word, *numbers in each.clues
        ),
    )
