"""Whether one candidate wrote each questioned text."""

from stylonet._core.errors import InputError, did_you_mean, some
from stylonet._core.options import takes_options
from stylonet.authorship.attribution import verdicts_of
from stylonet.authorship.imposters import imposter_scores
from stylonet.authorship.method import Method
from stylonet.authorship.model import Model
from stylonet.authorship.passages import whole_texts
from stylonet.authorship.problem import Problem
from stylonet.authorship.results.verdicts import Verification
from stylonet.authorship.settings import VerificationSettings
from stylonet.corpus import Source, as_corpus
from stylonet.text.spelling.finding import spelled_alike

_MAJORITY = 0.5  # of the rounds against imposters; a convention, never tuned


@takes_options(VerificationSettings)
def verify(known: Source, unknown: Source, *, settings: VerificationSettings) -> Verification:
    """Test whether one author, named by `author`, wrote each questioned text.

    The author is accepted where `attribute` would accept them. With ``method="imposters"``, the
    text must also be nearer to them than to other authors' works in most of many random rounds.

    Parameters
    ----------
    known
        Texts by that author and by others who are like them in genre and period: a corpus, or
        anything that `read_corpus` opens.
    unknown
        The questioned texts, likewise; one file will do. Copies of them in `known` are left out.

    Returns
    -------
    Verification
        For each text, a score from 0 to 1 and whether the author is accepted.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> questioned = sn.read_corpus(known, where="year=1805")
    >>> sn.verify(known, questioned, author="James Madison").findings[1]
    'Jefferson_1805: not accepted, score 0.00; Thomas Jefferson is nearer.'
    """
    corpus = as_corpus(known)
    _named(settings.author, sorted(set(map(str, corpus.column("author")))))  # before the long part
    corpus, asked = spelled_alike([corpus, as_corpus(unknown)], settings)
    problem = Problem.read(corpus, asked, settings)
    author = _named(settings.author, list(problem.known.candidates))
    number = problem.known.candidates.index(author)
    by_imposters = settings.method == "imposters"
    method = Method.of("whitened" if by_imposters else settings.classifier, settings, corpus)
    verdicts, designs = verdicts_of(problem, method, number)
    title, imposters = method.title, None
    scores = [each.confidences[each.candidates.index(author)] for each in verdicts]
    accepted = [each.accepted and each.candidates[0] == author for each in verdicts]
    if by_imposters:
        model = Model.fit(
            problem.known.without_marks(),
            problem.across_editions(Method.of("delta", settings, corpus)),
        )
        texts = whole_texts(problem.questioned.without_marks())
        scores = imposter_scores(model, texts, number, settings.iterations, settings.seed).tolist()
        # Some author is always nearest, so this score alone accepts nothing.
        won = [score > _MAJORITY for score in scores]
        if unconfirmed := [
            each.name for each, a, b in zip(verdicts, won, accepted, strict=True) if a and not b
        ]:
            problem.notes.append(
                f"Nearer to {author} than to the imposters, but not near enough to rule out an "
                f"outsider: {some(unconfirmed)}."
            )
        accepted = [a and b for a, b in zip(won, accepted, strict=True)]
        title, imposters = f"General Imposters, {model.training.method.title}", model.training
    return Verification(
        settings=settings,
        corpora=(corpus, asked),
        notes=tuple(problem.notes),
        author=author,
        scores=tuple(scores),
        accepted=tuple(accepted),
        verdicts=verdicts,
        method=title,
        _designs=designs,
        _imposters=imposters,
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
