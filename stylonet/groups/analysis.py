"""Do groups talk differently, in which words, and whose words does a third group take up?"""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from stylonet._core.errors import InputError, some
from stylonet._core.options import takes_options
from stylonet._core.resampling import benjamini_hochberg
from stylonet._core.settings import ALPHA
from stylonet._core.workers import single_threaded_blas
from stylonet.corpus import Corpus, Source, stop_words
from stylonet.groups.comparison import MOST_EXPLAINED, GroupComparison, Row
from stylonet.groups.grouping import Grouping, group_texts, groupings, units_of
from stylonet.groups.result import Similarity
from stylonet.groups.settings import SimilaritySettings
from stylonet.groups.terms import Terms
from stylonet.groups.topics import vocabulary_topics
from stylonet.text.counts import Counts, HasCounts, corpus_or_counts, count_corpus, word_counts
from stylonet.text.pieces import Prose
from stylonet.text.quotations import Concordance, quote_each
from stylonet.text.settings import CountSettings
from stylonet.text.spelling.finding import spelled
from stylonet.text.tokenizer import Tokenizer

Sides = list[tuple[str, str]]

_MOST_TOPICS = 1000
_LEAST_PHRASE_COUNT = 3  # a convention: most phrases are rarer, and would fill the memory


@takes_options(SimilaritySettings)
def similarity(corpus: Source | Counts | HasCounts, *, settings: SimilaritySettings) -> Similarity:
    """Measure how alike groups of texts talk, and find the words in which they differ.

    Each group's texts are pooled, and each two groups get a *cosine*: 1 if they use words in the
    same proportions, 0 if they share none. A small group looks unlike everyone by chance alone,
    so each cosine comes with the level that shuffled labels give, a p-value and an interval.

    Parameters
    ----------
    corpus
        The texts, with the column that `by` names: whatever `read_corpus` opens or returns. Or
        their counts, from `count_words` or `frequency_table`, which settle what a word is. A
        frequency table brings only its own words, and no phrases.

    Returns
    -------
    Similarity
        The cosines, and the words and phrases behind each gap.

    Examples
    --------
    >>> import pandas as pd
    >>> texts = {"text": ["cut the tax", "raise the wage"] * 10, "party": ["Blue", "Red"] * 10}
    >>> result = sn.similarity(pd.DataFrame(texts), by="party")
    >>> result.pairs[["a", "b", "cosine", "p"]].round(3)
          a    b  cosine      p
    0  Blue  Red   0.333  0.001
    """
    with single_threaded_blas():  # its threads would fight ours over each pair's small products
        return _compare(corpus_or_counts(corpus), settings)


def _compare(source: Corpus | Counts, settings: SimilaritySettings) -> Similarity:
    source = spelled(source, settings) if isinstance(source, Corpus) else source
    columns, topics = groupings(source, settings), _topics(source, settings)
    sides, notes = _sides(columns[0], settings)
    counting = CountSettings.pick(settings.values())
    counts = word_counts(source, counting, stop_words(settings), in_sentences=True)
    terms, corpus, origins = Terms.of(counts, settings.weighting), counts.corpus, counts.origins
    notes += counts.notes
    del counts  # the terms hold a copy
    has_words = terms.weighted.sum(axis=1) > 0
    if empty := [source.names[row] for row in np.flatnonzero(~has_words)]:
        notes.append(f"Left out, with no word that counts: {some(empty, 3)}.")
    overall, by_topic = [], []
    for grouping in columns:
        units, remarks = units_of(source, grouping, settings.unit)
        notes += [*grouping.notes, *remarks]
        rows = np.flatnonzero(has_words & (grouping.codes >= 0))
        if len(np.unique(grouping.codes[rows])) < 2:
            raise InputError(
                f"Fewer than two groups of {grouping.column} have a word that counts. "
                "Check the texts, the stop words, --ngram and --weighting."
            )
        overall.append(GroupComparison.of(terms, grouping, units, rows, None, settings))
        if topics is not None:
            lone = []
            for code, topic in enumerate(topics.labels):
                own = rows[topics.codes[rows] == code]
                if len(np.unique(grouping.codes[own])) < 2:
                    lone.append(topic)
                else:
                    by_topic.append(
                        GroupComparison.of(terms, grouping, units, own, topic, settings)
                    )
            notes += topics.notes
            notes += [f"Fewer than two groups speak on {some(lone)}."] if lone else []
    overall, ranking = _ranked(overall)
    counts_given = source if isinstance(source, Counts) else None
    phrases = settings.phrases and _has_phrases(corpus, counts_given)
    quotes = settings.quotes and corpus.table is None
    lacks = {
        "phrases": settings.phrases and not phrases,
        "quotations": settings.quotes and not quotes,
    }
    if lacking := [what for what, lacked in lacks.items() if lacked]:
        notes.append(f"A table gives no {' or '.join(lacking)}. For those, give the texts.")
    words = _word_rows(corpus if phrases else None, terms, overall + by_topic, sides, settings)
    wanted = [(int(origins[row.pop("text")]), row["word"]) for row in words]
    if quotes:
        found = _quotations(corpus, Tokenizer.of(settings).spelling_as(corpus), wanted)
        for row, key in zip(words, wanted, strict=True):
            row |= {"quotation": found[key], "source": corpus.names[key[0]]}
    tables = {
        "similarity": [row for each in overall for row in each.pair_rows()],
        "columns": ranking,
        "words": [row for row in words if "group" not in row],
    }
    if topics is not None:
        tables["topics"] = [row for each in by_topic for row in each.pair_rows()]
    if topics is not None and settings.vocabulary is not None:
        named = zip(
            source.names, np.array([*topics.labels, ""])[topics.codes].tolist(), strict=True
        )
        tables["text_topics"] = [{"name": name, "topic": topic} for name, topic in named]
    if sides:
        tables["leanings"] = _lean_rows(overall + by_topic, sides)
        tables["leaning_words"] = [row for row in words if "group" in row]
    notes += _caveats(overall + by_topic, sides)
    return Similarity(
        comparisons=tuple(overall),
        rows=tables,
        counts=counts_given,
        settings=settings,
        corpora=(corpus,),
        notes=tuple(notes),
    )


def _topics(corpus: Corpus | Counts, settings: SimilaritySettings) -> Grouping | None:
    if settings.within is None:
        return None
    if settings.vocabulary is None:
        topics = group_texts(corpus, settings.within)
    else:
        topics = vocabulary_topics(corpus, settings)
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


def _ranked(comparisons: Sequence[GroupComparison]) -> tuple[list[GroupComparison], list[Row]]:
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
        for each, p in zip(
            comparisons, benjamini_hochberg([c.overall.p for c in comparisons]), strict=True
        )
    ]
    order = np.lexsort(
        ([-row["excess"] for row in rows], [row["p_adjusted"] >= ALPHA for row in rows])
    )
    ranked = [rows[at] | {"rank": rank} for rank, at in enumerate(order, 1)]
    return [comparisons[at] for at in order], ranked


def _lean_rows(comparisons: Sequence[GroupComparison], sides: Sides) -> list[Row]:
    rows = [row for each in comparisons for row in each.lean_rows(sides)]
    corrected = benjamini_hochberg([row["p"] for row in rows])
    return [
        row | {"p_adjusted": p, "leans_to": row["leans_to"] if p < ALPHA else None}
        for row, p in zip(rows, corrected, strict=True)
    ]


def _has_phrases(corpus: Corpus, counts: Counts | None) -> bool:
    """Whether the corpus's phrases would be those of the very rows and words that are compared."""
    whole = counts is None or (
        counts.names == corpus.names and counts.complete and not counts.settings.sample_size
    )
    return whole and corpus.table is None


def _word_rows(
    phrases_of: Corpus | None,
    terms: Terms,
    comparisons: Sequence[GroupComparison],
    sides: Sides,
    settings: SimilaritySettings,
) -> list[Row]:
    kinds = {"word": terms}
    if phrases_of is not None:
        longer = CountSettings.pick(settings.values() | {"ngram": settings.ngram + 1})
        kinds["phrase"] = Terms.of(
            count_corpus(
                phrases_of, longer, stop_words(settings), _LEAST_PHRASE_COUNT, in_sentences=True
            ),
            settings.weighting,
        )
    return [
        row
        for each in comparisons
        for kind, counted in kinds.items()
        for row in each.word_rows(counted, kind, sides, settings.top)
    ]


def _quotations(
    corpus: Corpus, tokenizer: Tokenizer, wanted: Iterable[tuple[int, str]]
) -> dict[tuple[int, str], str]:
    """One quotation for each (text, word)."""

    def quote(text: Prose, words: list[str]) -> Iterable[str]:
        concordance = Concordance(tokenizer.locate(text))
        return ("".join(map(str, concordance.quotations(word, most=1))) for word in words)

    distinct = list(dict.fromkeys(wanted))
    return dict(zip(distinct, quote_each(corpus, distinct, quote), strict=True))


def _caveats(comparisons: Sequence[GroupComparison], sides: Sides) -> list[str]:
    def place(each: GroupComparison) -> str:
        return f" in {each.topic}" if each.topic else ""

    notes = []
    if few := [label + place(each) for each in comparisons for label in each.without_intervals]:
        notes.append(
            f"Some estimates are left empty for {some(few)}: an interval needs three texts or "
            "speakers that share words."
        )
    if sides and (
        lacking := [c.topic or c.column for c in comparisons if not c.lean_triples(sides)]
    ):
        notes.append(
            f"No lean is given for {some(lacking)}, where a side or a third group is silent."
        )
    if many := {each.column: None for each in comparisons if len(each.gaps) > MOST_EXPLAINED}:
        notes.append(
            f"For {some(many)}, words are listed for the {MOST_EXPLAINED} widest gaps only."
        )
    return notes
