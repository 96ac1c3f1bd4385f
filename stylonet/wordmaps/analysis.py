"""Counts, clusters, scales and compares: the workflow of Brier and Hopp's HAMLET."""

import re
from collections.abc import Iterator, Mapping
from math import isqrt
from typing import Any

import numpy as np

from stylonet._core.errors import InputError, counted, some
from stylonet._core.options import takes_options
from stylonet.corpus import as_corpus
from stylonet.numerics.trees import build_tree
from stylonet.text.tokenizer import Tokenizer
from stylonet.wordmaps import resampling
from stylonet.wordmaps.comparison import compare, groups_of
from stylonet.wordmaps.joint import JointFrequencies, PartCounts
from stylonet.wordmaps.matching import Matcher
from stylonet.wordmaps.occurrences import Occurrences, find_occurrences
from stylonet.wordmaps.placing import dissimilarities, has_order, place, shuffled_stress
from stylonet.wordmaps.settings import MOST_ENTRIES, WordMapSettings
from stylonet.wordmaps.units import Context
from stylonet.wordmaps.vocabulary import read_hypothesis, read_vocabulary
from stylonet.wordmaps.wordmap import Layout, WordMap

_LINKAGES = ("complete", "single")
_FEW_ENTRIES = 8
_MOST_CELLS = 10_000_000  # in all the groups' tables of joint frequencies


@takes_options(WordMapSettings)
def cooccur(corpus: Any, *, settings: WordMapSettings) -> WordMap:
    """Map how the entries of a vocabulary occur together; with `by`, compare the groups' maps.

    `vocabulary` is a file, a list of its lines, or a mapping from entries to their synonyms.
    In a term, ``*`` is any run of letters and ``@`` is any one letter.

    >>> found = cooccur("speeches/", vocabulary={"war": ["wars"], "tax": ["tax*"], ...}, by="party")
    >>> found.joint, found.map, found.fit, found.sentences("war", "tax")
    """
    corpus = as_corpus(corpus)
    matcher = Matcher.of(_vocabulary(settings), Tokenizer.of(settings))
    # Mistakes in the options come to light before the long read.
    for name in settings.pairs or ():
        matcher.position(name)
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
            "language and spelling; `stylonet vocabulary CORPUS` drafts one that does."
        )
    texts = PartCounts(found, found.text_units)
    joint = texts.total(np.arange(len(corpus)))
    notes = list(_vocabulary_notes(found, joint))
    layout = _lay_out(found, texts, joint, settings, notes)
    comparison = None
    if settings.by or hypothesis:
        comparison = compare(found, texts, groups, hypothesis, settings)
        notes += comparison.notes
    return WordMap(settings, found, joint, layout, comparison, tuple(notes))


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


def _lay_out(
    found: Occurrences,
    texts: PartCounts,
    joint: JointFrequencies,
    settings: WordMapSettings,
    notes: list[str],
) -> Layout | None:
    entries = np.flatnonzero(joint.linked())
    names = tuple(found.matcher.entries[entry] for entry in entries)
    table, size = dissimilarities(joint.take(entries), settings), len(entries)
    if not has_order(table):
        notes.append(
            f"There is no map: only {size} entries occur with another, and a map needs 3. Add "
            "entries, or try a longer --unit."
            if size < 3
            else "There is no map: all entries are equally similar. Try a shorter --unit."
        )
        return None
    dimensions = min(settings.dimensions, size - 2)
    scaling, collapsed = place(table, dimensions, settings)
    trees = {linkage: build_tree(table, linkage) for linkage in _LINKAGES}
    tree = trees[settings.linkage]
    assert tree.heights is not None
    # Merges at the greatest dissimilarity are ties, which only the vocabulary's order settles.
    untied = 1 + int((tree.heights[size:-1] >= table.max()).sum())
    wanted = settings.clusters or max(round(np.sqrt(size)), untied + (untied > 1))
    clusters = tree.cut(wanted) + 1
    if dimensions < settings.dimensions:
        notes.append(
            f"{size} entries are too few for {settings.dimensions} dimensions, in which any order "
            f"would fit. The map has {dimensions}."
        )
    if size < _FEW_ENTRIES:
        notes.append(
            f"With only {size} entries, quite different maps fit equally well, and low stress "
            "proves little. Rely on joint.csv and the dendrogram."
        )
    if collapsed:
        notes.append(
            "The non-metric solution was degenerate: the entries form clumps with little between "
            "them, and each shrank to a point. The map fits the similarities' ranks directly "
            "instead. For detail, map each clump on its own, or try a longer --unit."
        )
    regions = None
    if settings.bootstrap:
        parts = resampling.Parts(found, texts, [np.arange(len(found.corpus))])
        drawn = resampling.resample(
            parts, entries, scaling.points[None], settings.bootstrap, settings
        )
        regions = drawn.regions()[0]
    chance = shuffled_stress(scaling, settings)
    return Layout(entries, names, table, trees, clusters, scaling, chance, regions)
