"""Counts, clusters, scales and compares: the workflow of Brier and Hopp's HAMLET."""

import re
from collections.abc import Iterator, Mapping
from math import isqrt

import numpy as np

from stylonet._core.errors import InputError, counted, some
from stylonet._core.options import takes_options
from stylonet.corpus import Source, as_corpus
from stylonet.corpus.vocabulary import read_vocabulary
from stylonet.text.matching import Matcher
from stylonet.text.spelling.finding import spelled
from stylonet.text.tokenizer import Tokenizer
from stylonet.wordmaps.comparison import compare, groups_of
from stylonet.wordmaps.hypothesis import read_hypothesis
from stylonet.wordmaps.joint import JointFrequencies, PartCounts
from stylonet.wordmaps.layout import lay_out
from stylonet.wordmaps.occurrences import Occurrences, find_occurrences
from stylonet.wordmaps.results.wordmap import WordMap
from stylonet.wordmaps.settings import MOST_ENTRIES, WordMapSettings
from stylonet.wordmaps.units import Context

_MOST_CELLS = 10_000_000  # in all the groups' tables of joint frequencies


@takes_options(WordMapSettings)
def cooccur(corpus: Source, *, settings: WordMapSettings) -> WordMap:
    """Map how the entries of a vocabulary occur together; with `by`, compare the groups' maps.

    The `vocabulary` lists the words to map. Each *entry* may have synonyms, which count as the
    entry itself. Give a file, a list of its lines, a mapping from entries to their synonyms, or
    the result of `draft_vocabulary`. In a term, ``*`` is any run of letters and ``@`` is any one.
    The file may be a dictionary of WordStat, LIWC or quanteda.

    Parameters
    ----------
    corpus
        The texts: anything that `read_corpus` takes.

    Returns
    -------
    WordMap
        Its `joint` table has the counts, `map` the places, and `fit` any comparison.

    Examples
    --------
    >>> words = {"war": ["wars"], "peace": [], "army": ["armies"], "tax": ["tax*"], "debt": []}
    >>> found = sn.cooccur(sn.demo_corpus(), vocabulary=words)
    >>> found.joint.nlargest(1, "similarity")[["a", "b"]].values.tolist()
    [['war', 'peace']]
    >>> axes = found.plot()
    """
    corpus = spelled(as_corpus(corpus), settings)
    matcher = Matcher.of(_vocabulary(settings), Tokenizer.of(settings).spelling_as(corpus))
    # Mistakes in the options come to light before the long read.
    for name in settings.pairs or ():
        matcher.position(name, "--pairs")
    hypothesis = None if settings.hypothesis is None else _hypothesis(matcher, settings)
    groups = groups_of(corpus, settings.by)
    if settings.by and len(groups) < (1 if hypothesis else 2):
        raise InputError(
            f"--by {settings.by} makes {counted(len(groups), 'group')}, so there is nothing to "
            "compare. Choose another column, or give a --hypothesis."
        )

    if settings.by and len(groups) * len(matcher.entries) ** 2 > _MOST_CELLS:
        raise InputError(
            f"With {len(groups)} groups, --by can compare {isqrt(_MOST_CELLS // len(groups))} "
            f"entries; the vocabulary has {len(matcher.entries):,}. Shorten it, or merge groups."
        )

    found = find_occurrences(corpus, matcher, Context.of(settings))
    if not len(found.entries):
        raise InputError(
            f"None of the vocabulary occurs in the texts: {some(matcher.entries)}. Check its "
            "language and spelling; `stylonet vocabulary CORPUS` (in Python, draft_vocabulary) "
            "drafts one that does."
        )
    texts = PartCounts(found, found.text_units)
    joint = texts.total(np.arange(len(corpus)))
    notes = list(_vocabulary_notes(found, joint))
    layout = lay_out(found, texts, joint, list(groups.values()), settings, notes)
    comparison = None
    if settings.by or hypothesis:
        comparison = compare(found, texts, groups, hypothesis, settings)
        notes += comparison.notes
    return WordMap(
        settings=settings,
        corpora=(corpus,),
        notes=tuple(notes),
        occurrences=found,
        frequencies=joint,
        layout=layout,
        comparison=comparison,
    )


def _vocabulary(settings: WordMapSettings) -> dict[str, tuple[str, ...]]:
    vocabulary = read_vocabulary(settings.vocabulary)
    if not 2 <= len(vocabulary) <= MOST_ENTRIES:
        raise InputError(
            f"--vocabulary has {counted(len(vocabulary), 'entry', 'entries')}, and needs from 2 to "
            f"{MOST_ENTRIES:,}. Each line is one entry, with any synonyms after it."
        )
    return vocabulary


def _hypothesis(matcher: Matcher, settings: WordMapSettings) -> Mapping[int, tuple[float, ...]]:
    given = read_hypothesis(settings.hypothesis)
    points = {matcher.position(name, "--hypothesis"): point for name, point in given.items()}
    if len(points) < settings.dimensions + 2:
        raise InputError(f"--hypothesis must place {settings.dimensions + 2} entries or more.")
    if (own := len(next(iter(points.values())))) != settings.dimensions:
        raise InputError(
            f"--hypothesis has {counted(own, 'axis', 'axes')}: add --dimensions {own}."
        )
    return points


def _vocabulary_notes(found: Occurrences, joint: JointFrequencies) -> Iterator[str]:
    names, terms = found.matcher.entries, found.matcher.terms
    yield from found.matcher.notes
    if absent := [names[entry] for entry in np.flatnonzero(joint.own == 0)]:
        yield f"Never found in the texts, so not on the map: {some(absent, 12)}."
    if alone := [names[entry] for entry in np.flatnonzero((joint.own > 0) & ~joint.linked())]:
        unit = found.context.unit
        yield f"Never in the same {unit} as another entry, so not on the map: {some(alone, 12)}."
    used = set(found.form_terms.tolist())
    idle = [
        term.written
        for at, term in enumerate(terms)
        if at not in used and joint.own[term.entry] and term.written != names[term.entry]
    ]
    if idle:
        yield f"Synonyms that matched nothing: {some(idle, 8)}."
    if stripped := [term for term in terms if re.search(r"[+#$€£%]", term.written)]:
        read = (f"{term.written} as {' '.join(term.words)}" for term in stripped)
        yield f"Only letters and digits are matched, so the terms were read thus: {some(read)}."
