"""Do groups talk differently, in which words, and whose words does a third group take up?"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from stylonet._core.errors import InputError, some
from stylonet._core.options import takes_options
from stylonet._core.settings import ALPHA
from stylonet._core.workers import single_threaded_blas
from stylonet.corpus import Corpus, as_corpus
from stylonet.groups.chance import adjusted
from stylonet.groups.comparison import MOST_EXPLAINED, Comparison, Row
from stylonet.groups.grouping import Grouping, group_texts, groupings, units_of
from stylonet.groups.quoting import quotations
from stylonet.groups.result import Similarity
from stylonet.groups.settings import SimilaritySettings
from stylonet.groups.terms import Terms
from stylonet.text.tokenizer import Tokenizer

Sides = list[tuple[str, str]]

_MOST_TOPICS = 1000
_LEAST_PHRASE_COUNT = 3


@takes_options(SimilaritySettings)
def similarity(corpus: Any, *, settings: SimilaritySettings) -> Similarity:
    """Pool each group's texts, and compare the groups by the cosine of their word counts.

    Each cosine comes with the level that shuffled labels give, an interval, and its words.
    """
    with single_threaded_blas():  # its threads would fight ours over each pair's small products
        return _compare(as_corpus(corpus), settings)


def _compare(corpus: Corpus, settings: SimilaritySettings) -> Similarity:
    columns, topics = groupings(corpus, settings), _topics(corpus, settings)
    sides, notes = _sides(columns[0], settings)
    terms = Terms.of(corpus, settings, settings.ngram)
    wordy = terms.weighted.sum(axis=1) > 0
    if empty := [corpus.names[row] for row in np.flatnonzero(~wordy)]:
        notes.append(f"Left out, with no word that counts: {some(empty, 3)}.")
    overall, by_topic = [], []
    for grouping in columns:
        units = units_of(corpus, grouping, settings.unit)
        notes += grouping.notes + units.notes
        rows = np.flatnonzero(wordy & (grouping.codes >= 0))
        if len(np.unique(grouping.codes[rows])) < 2:
            raise InputError(
                f"Fewer than two groups of {grouping.column} have a word that counts. "
                "Check the texts, the stop words, --ngram and --weighting."
            )
        overall.append(Comparison.of(terms, grouping, units, rows, None, settings))
        if topics is not None:
            lone = []
            for code, topic in enumerate(topics.labels):
                own = rows[topics.codes[rows] == code]
                if len(np.unique(grouping.codes[own])) < 2:
                    lone.append(topic)
                else:
                    by_topic.append(Comparison.of(terms, grouping, units, own, topic, settings))
            notes += topics.notes
            notes += [f"Fewer than two groups speak on {some(lone)}."] if lone else []
    overall, ranking = _ranked(overall)
    words = _word_rows(corpus, terms, overall + by_topic, sides, settings)
    tables = {
        "similarity": [row for each in overall for row in each.pair_rows()],
        "columns": ranking,
        "words": [row for row in words if "group" not in row],
    }
    if topics is not None:
        tables["topics"] = [row for each in by_topic for row in each.pair_rows()]
    if sides:
        tables["leanings"] = _lean_rows(overall + by_topic, sides)
        tables["leaning_words"] = [row for row in words if "group" in row]
    notes += _caveats(overall + by_topic, sides)
    return Similarity(
        tuple(overall), tables, corpus.table is None, settings, tuple(dict.fromkeys(notes))
    )


def _topics(corpus: Corpus, settings: SimilaritySettings) -> Grouping | None:
    if settings.within is None:
        return None
    topics = group_texts(corpus, settings.within)
    if len(topics.labels) > _MOST_TOPICS:
        raise InputError(
            f"--within {topics.column} makes {len(topics.labels):,} topics, and the limit is "
            f"{_MOST_TOPICS:,}. Choose a coarser column, or fewer texts with --where."
        )
    return topics


def _sides(grouping: Grouping, settings: SimilaritySettings) -> tuple[Sides, list[str]]:
    """The pairs of groups that others may lean between, and notes on the choice."""
    labels = grouping.labels
    named = [grouping.label(typed, "--sides") for typed in settings.sides or ()]
    if not (named or settings.within):
        return [], []
    if len(labels) == 2:
        return [], [f"{grouping.column} has no third group that could lean to a side."]
    if named:
        if named[0] == named[1]:
            raise InputError(f"--sides names {named[0]!r} twice. Give two groups.")
        return [(named[0], named[1])], []
    if len(labels) == 3:
        note = "Each group is set against the other two. Name the two sides with --sides A,B."
        return list(combinations(labels, 2)), [note]
    sizes = np.bincount(grouping.codes[grouping.codes >= 0])
    a, b = (labels[at] for at in sorted(np.argsort(-sizes, kind="stable")[:2]))
    return [(a, b)], [f"The sides are the largest groups, {a} and {b}. Name others with --sides."]


def _ranked(comparisons: Sequence[Comparison]) -> tuple[list[Comparison], list[Row]]:
    """The columns that clearly divide the language, widest first, and then the others."""
    rows: list[Row] = [
        {
            "column": each.column,
            "excess": each.overall.observed - each.overall.chance,
            "gap": each.overall.observed,
            "chance": each.overall.chance,
            "p": each.overall.p,
            "p_adjusted": p,
            "groups": len(each.labels),
            "texts": len(each.rows),
            "units": len(each.groups),
        }
        for each, p in zip(comparisons, adjusted([c.overall.p for c in comparisons]), strict=True)
    ]
    order = np.lexsort(
        ([-row["excess"] for row in rows], [row["p_adjusted"] >= ALPHA for row in rows])
    )
    ranked = [rows[at] | {"rank": rank} for rank, at in enumerate(order, 1)]
    return [comparisons[at] for at in order], ranked


def _lean_rows(comparisons: Sequence[Comparison], sides: Sides) -> list[Row]:
    rows = [row for each in comparisons for row in each.lean_rows(sides)]
    corrected = adjusted([row["p"] for row in rows])
    return [row | {"p_adjusted": p} for row, p in zip(rows, corrected, strict=True)]


def _word_rows(
    corpus: Corpus,
    terms: Terms,
    comparisons: Sequence[Comparison],
    sides: Sides,
    settings: SimilaritySettings,
) -> list[Row]:
    kinds = {"word": terms}
    if settings.phrases and corpus.table is None:
        kinds["phrase"] = Terms.of(corpus, settings, settings.ngram + 1, _LEAST_PHRASE_COUNT)
    rows = [
        row
        for each in comparisons
        for kind, counted in kinds.items()
        for row in each.word_rows(counted, kind, sides, settings.top)
    ]
    del kinds  # quoting a long text needs the room
    wanted = [(row.pop("text"), row["word"]) for row in rows]
    if settings.quotes and corpus.table is None:
        found = quotations(corpus, Tokenizer.of(settings), wanted)
        for row, key in zip(rows, wanted, strict=True):
            row |= {"quotation": found[key], "source": corpus.names[key[0]]}
    return rows


def _caveats(comparisons: Sequence[Comparison], sides: Sides) -> list[str]:
    def place(each: Comparison) -> str:
        return f" in {each.topic}" if each.topic else ""

    notes = []
    if few := [label + place(each) for each in comparisons for label in each.unmeasured]:
        notes.append(
            f"Some estimates are left empty for {some(few)}: an interval needs three texts or "
            "speakers that share words."
        )
    if sides and (lacking := [c.topic or c.column for c in comparisons if not c.triangles(sides)]):
        notes.append(
            f"No lean is given for {some(lacking)}, where a side or a third group is silent."
        )
    if many := {each.column: None for each in comparisons if len(each.gaps) > MOST_EXPLAINED}:
        notes.append(
            f"For {some(many)}, words are listed for the {MOST_EXPLAINED} widest gaps only."
        )
    return notes
