"""Who wrote each questioned text: ranked candidates, a confidence, or none of these."""

from collections.abc import Iterator

import numpy as np

from stylonet._core.options import takes_options
from stylonet.authorship.calibrated import CalibratedModel, Design
from stylonet.authorship.evidence import word_evidence
from stylonet.authorship.method import Method
from stylonet.authorship.passages import Passages
from stylonet.authorship.problem import Problem
from stylonet.authorship.results.verdicts import Attribution, Verdict
from stylonet.authorship.settings import AttributionSettings
from stylonet.authorship.tabled import Given, is_tabled, opened
from stylonet.text.spelling.finding import spelled_alike


@takes_options(AttributionSettings)
def attribute(known: Given, unknown: Given, *, settings: AttributionSettings) -> Attribution:
    """Name the likeliest author of each questioned text, or none.

    The known authors are the candidates. The method is first tried on passages of their works that
    it has not learned from, as long as the questioned text, with and without their true author.
    A candidate is accepted only on stronger evidence than nearly all of the wrong ones had there.

    Parameters
    ----------
    known
        Texts whose authors are known: a corpus, or anything that `read_corpus` opens. With a
        table of frequencies, a `FrequencyTable` or `Counts`, the candidates are only ranked.
    unknown
        The questioned texts, likewise; one file will do. Copies of them in `known` are left out.

    Returns
    -------
    Attribution
        For each text, the ranked candidates, whether the best is accepted, and the words for and
        against.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> questioned = sn.read_corpus(known, where="year=1805")
    >>> print(sn.attribute(known, questioned).findings[1])
    Jefferson_1805: ...Thomas Jefferson (confidence ...%).
    """
    sources = opened(known), opened(unknown)
    if any(map(is_tabled, sources)):
        from stylonet.authorship.from_tables import attribute_rows

        return attribute_rows(*sources, settings)
    corpus, asked = corpora = spelled_alike(sources, settings)
    problem = Problem.read(corpus, asked, settings)
    method = Method.of(settings.classifier, settings, corpus)
    verdicts, designs = verdicts_of(problem, method)
    return Attribution(
        settings=settings,
        corpora=corpora,
        notes=tuple(problem.notes),
        verdicts=verdicts,
        method=method.title,
        _designs=designs,
    )


def verdicts_of(
    problem: Problem, method: Method, author: int | None = None
) -> tuple[tuple[Verdict, ...], tuple[Design, ...]]:
    """Judge every questioned text. The evidence is about `author`, or else the best candidate."""
    found: dict[int, Verdict] = {}
    designs = []
    for calibrated, texts in problem.calibrated_models(method):
        verdicts = _verdicts(calibrated, texts, problem.names, author)
        found.update(zip(texts.texts.tolist(), verdicts, strict=True))
        designs.append(calibrated.design)
    return tuple(found[at] for at in sorted(found)), tuple(designs)


def _verdicts(
    calibrated: CalibratedModel, texts: Passages, names: tuple[str, ...], author: int | None
) -> Iterator[Verdict]:
    predictions, candidates = (
        calibrated.predict(texts),
        np.array(calibrated.known.candidates, object),
    )
    orders = np.argsort(-predictions.scores.leads, axis=1, kind="stable")
    subjects = orders[:, 0] if author is None else np.full(len(texts), author)
    rivals = np.where(orders[:, 0] == subjects, orders[:, 1], orders[:, 0])
    for at, found in enumerate(word_evidence(calibrated.model, texts, subjects, rivals)):
        order = orders[at]
        yield Verdict(
            names[texts.texts[at]],
            int(texts.lasts[at] - texts.firsts[at]),
            bool(predictions.accepted[at]),
            tuple(candidates[order]),
            tuple(predictions.scores.leads[at, order].tolist()),
            tuple(predictions.probabilities[at, order].tolist()),
            tuple(predictions.confidences[at, order].tolist()),
            predictions.calibrations[at],
            candidates[subjects[at]],
            candidates[rivals[at]],
            found,
            bool(predictions.by_edition[at]),
        )
