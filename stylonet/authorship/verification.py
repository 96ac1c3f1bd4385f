"""Whether one candidate wrote each questioned text."""

from dataclasses import dataclass
from typing import Any

from stylonet._core.errors import InputError, counted, did_you_mean, some
from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import takes_options
from stylonet.authorship.attribution import Verdict, evidence_table, verdicts_of
from stylonet.authorship.imposters import imposter_scores
from stylonet.authorship.inquiry import Inquiry
from stylonet.authorship.method import Method
from stylonet.authorship.passages import whole_texts
from stylonet.authorship.settings import VerificationSettings
from stylonet.authorship.tables import Columns, columns_of_records
from stylonet.corpus import as_corpus

_MAJORITY = 0.5


@dataclass(frozen=True, eq=False, repr=False)
class Verification:
    """For each questioned text, a score from 0 to 1 and whether `author` is accepted."""

    author: str
    scores: tuple[float, ...]  # the confidence, or the share of rounds won against the imposters
    accepted: tuple[bool, ...]
    verdicts: tuple[Verdict, ...]  # among all the known authors
    method: str
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        texts = counted(len(self.scores), "text")
        return f"<Verification of {self.author}: {sum(self.accepted):,} of {texts} accepted>"

    def verdict_table(self) -> Columns:
        """Each text's score, with the error rates at its length."""
        rows = [
            {
                "name": each.name,
                "score": round(score, 4),
                "accepted": accepted,
                "author": self.author,
                "rank": each.candidates.index(self.author) + 1,
                "rival": each.rival,
                "words": each.words,
                **each.trial_rates(),
            }
            for each, score, accepted in zip(self.verdicts, self.scores, self.accepted, strict=True)
        ]
        return columns_of_records(rows)

    def evidence_table(self) -> Columns:
        """The words for and against the author."""
        return evidence_table(self.verdicts)

    def to_frame(self) -> Frame:
        """`verdict_table`, as in verification.csv."""
        return as_frame(self.verdict_table())

    @property
    def evidence(self) -> Frame:
        """`evidence_table`, as in evidence.csv."""
        return as_frame(self.evidence_table())


@takes_options(VerificationSettings)
def verify(known: Any, unknown: Any, *, settings: VerificationSettings) -> Verification:
    """Test whether `author` wrote each text of `unknown`. The other known authors are the foil.

    General Imposters always finds some nearest author, so its score alone accepts nothing: the
    default test must agree.
    """
    corpus = as_corpus(known)
    _named(settings.author, sorted(set(map(str, corpus.column("author")))))  # before the long part
    inquiry = Inquiry.open(corpus, unknown, settings)
    author = _named(settings.author, list(inquiry.known.candidates))
    number = inquiry.known.candidates.index(author)
    by_imposters = settings.method == "imposters"
    method = Method.of("whitened" if by_imposters else settings.classifier, settings)
    verdicts, title = verdicts_of(inquiry, method, number), method.title
    scores = [each.confidences[each.candidates.index(author)] for each in verdicts]
    accepted = [each.accepted and each.candidates[0] == author for each in verdicts]
    if by_imposters:
        method = Method.of("delta", settings)
        scores = imposter_scores(
            inquiry.known.without_marks(),
            whole_texts(inquiry.questioned.without_marks()),
            number,
            method,
            settings.iterations,
            settings.seed,
        ).tolist()
        won = [score > _MAJORITY for score in scores]
        if doubted := [
            each.name for each, a, b in zip(verdicts, won, accepted, strict=True) if a and not b
        ]:
            inquiry.notes.append(
                f"Nearer to {author} than to the imposters, but not near enough to rule out an "
                f"outsider: {some(doubted)}."
            )
        accepted = [a and b for a, b in zip(won, accepted, strict=True)]
        title = f"General Imposters, {method.title}"
    return Verification(
        author, tuple(scores), tuple(accepted), verdicts, title, tuple(inquiry.notes)
    )


def _named(author: str | None, authors: list[str]) -> str:
    """The known author that the option means, in any letter case."""
    if author is None:
        raise InputError(f"Name the candidate with --author: one of {some(authors, 8)}.")
    for name in (author, *authors):
        if name in authors and name.casefold() == author.casefold():
            return name
    hint = did_you_mean(author, authors) or f" They are {some(authors, 8)}."
    raise InputError(f"--author {author} is not among the authors of the known texts.{hint}")
