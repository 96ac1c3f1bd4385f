"""A first vocabulary list, for the user to prune: topical words, with their forms and phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError
from stylonet._core.options import takes_options
from stylonet.corpus import Corpus, Source, as_corpus, stop_words
from stylonet.text.languages import fitting_stop_list
from stylonet.text.lexicon import Ids
from stylonet.text.spelling.finding import spelled
from stylonet.text.spool import Spool
from stylonet.text.stopwords import stop_tokens
from stylonet.text.tokenizer import Tokenizer
from stylonet.wordmaps.joint import Array
from stylonet.wordmaps.kernels import drafting as kernel
from stylonet.wordmaps.numbered import NumberedTexts
from stylonet.wordmaps.occurrences import Integers
from stylonet.wordmaps.results.draft import VocabularyDraft
from stylonet.wordmaps.settings import DraftSettings

Batches = Iterable[tuple[Ids, Integers]]

# These are rules of thumb, not tuned against any list: the user prunes the draft.
_CANDIDATES = 4000  # the most frequent words; the table of their pairs takes 64 MB
_TELLING_WORDS = 50  # the most frequent, by which the language is known
_RESERVES = 100
_PASSAGE = 100  # words, within which a repeat counts as a burst
_SHORTEST_STEM, _LONGEST_ENDING = 3, 3  # letters
# Two endings must alternate on this share of the stems that the commonest two do. A short stem is
# shared by accident more often, so it takes only the commonest endings.
_ENDING_PAIRS, _SHORT_STEM_PAIRS = 0.15, 0.6
# A phrase occurs so often, with over half of a content word's uses and a fifth of each word's.
_PHRASE_USES, _PHRASE_SHARE, _PHRASE_ONE_IN = 5, 0.5, 5


@takes_options(DraftSettings)
def draft_vocabulary(corpus: Source, *, settings: DraftSettings) -> VocabularyDraft:
    """Propose entries for `cooccur`.

    A topical word comes in bursts: a passage that has it once tends to have it again. Words are
    ranked by how many such repeats they have beyond chance, and by how many texts use them.

    Parameters
    ----------
    corpus
        The texts: anything that `read_corpus` takes.

    Returns
    -------
    VocabularyDraft
        The entries with their other forms. The grouping of forms is a guess, so read it.

    Examples
    --------
    >>> recent = sn.read_corpus(sn.demo_corpus(), where="year>=1990")
    >>> draft = sn.draft_vocabulary(recent, entries=20)
    >>> "tax" in draft
    True
    >>> len(sn.cooccur(recent, vocabulary=draft).map)
    20
    """
    corpus = spelled(as_corpus(corpus), settings)
    with closing(Spool[Ids]()) as spool:
        return _draft(corpus, NumberedTexts(corpus, Tokenizer.of(settings), spool), settings)


def _draft(corpus: Corpus, texts: NumberedTexts, settings: DraftSettings) -> VocabularyDraft:
    common = np.argsort(-texts.counts, kind="stable")[:_CANDIDATES]
    words, counts = texts.lexicon.entries().take(common).strings(), texts.counts[common]
    ranks = np.full(len(texts.counts), -1, np.int32)
    ranks[common] = np.arange(len(common))
    stop_list, notes = _stop_list(words, counts, settings)
    listed = stop_words(replace(settings, stop_list=stop_list))
    stopped = stop_tokens(listed, Tokenizer.of(settings).spelling_as(corpus))
    # In the scripts from Thai on, a word may well be a single character.
    content = np.array([w not in stopped and (len(w) > 2 or w >= "\u0e00") for w in words], bool)

    pairs = _phrases(texts.batches(ranks), counts, content)
    phrases = np.zeros((len(words), len(words)), np.int16)
    phrases[*pairs.T] = len(words) + np.arange(len(pairs))
    words += [f"{words[a]} {words[b]}" for a, b in pairs.tolist()]
    counts = np.zeros(len(words), np.int64)
    for ids, bounds in texts.batches(ranks):
        kernel.join_phrases(ids, bounds, phrases, counts)
    counts[np.flatnonzero(~content)] = 0

    heads = _headwords(words, counts)
    totals = np.bincount(heads, counts, len(words)).astype(float)
    spread, head_of = np.zeros((2, len(words)), np.int64), np.append(heads, np.int32(-1))
    for ids, bounds in texts.batches(ranks):
        kernel.join_phrases(ids, bounds, phrases, np.zeros_like(counts))
        kernel.count_spread(head_of.take(ids), bounds, _PASSAGE, spread)
    scores = _topicality(totals, spread, texts.lengths)
    best = [head for head in np.lexsort((-totals, -scores)).tolist() if totals[head] > 1]
    if not best:
        raise InputError(
            "No word occurs twice, but for stop words and very short ones. Give longer texts."
        )

    best = best[: settings.entries + _RESERVES]
    entries = [
        (words[head], tuple(words[form] for form in np.flatnonzero(heads == head) if form != head))
        for head in best
    ]
    return VocabularyDraft(
        settings=settings,
        corpora=(corpus,),
        notes=notes,
        stop_list=stop_list,
        synonyms=dict(entries[: settings.entries]),
        reserves=dict(entries[settings.entries :]),
        frequencies={words[head]: int(totals[head]) for head in best},
    )


def _stop_list(
    words: list[str], counts: Integers, settings: DraftSettings
) -> tuple[str | None, tuple[str, ...]]:
    """The user's choice, or else a list that covers over a third of the commonest words' uses."""
    if settings.stop_list or settings.stop_words is not None:
        return settings.stop_list, ()
    commonest = dict(zip(words[:_TELLING_WORDS], counts[:_TELLING_WORDS].tolist(), strict=True))
    language, note = fitting_stop_list(commonest, sum(commonest.values()) / 3)
    note = note or "No stop list fits the texts. If function words come up, give --stop-words FILE"
    return language, (f"{note}.",)


def _phrases(batches: Batches, counts: Integers, content: NDArray[np.bool_]) -> Integers:
    """(n, 2): the pairs of words in which a `content` word has most of its uses."""
    uses = np.zeros((len(counts), len(counts)), np.int32)
    for ids, bounds in batches:
        kernel.count_pairs(ids, bounds, uses)
    np.fill_diagonal(uses, 0)
    pairs = np.argwhere(uses >= _PHRASE_USES)
    together = uses[*pairs.T][:, None]
    typical = (together > _PHRASE_SHARE * counts[pairs]) & content[pairs]
    return pairs[typical.any(1) & (together > counts[pairs] / _PHRASE_ONE_IN).all(1)]


def _headwords(words: Sequence[str], counts: Integers) -> Ids:
    """Each word's commonest form. Forms differ by endings that alternate on many stems."""
    by_stem = defaultdict(list)
    for at in np.flatnonzero(counts).tolist():
        word = words[at]
        for cut in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1):
            by_stem[word[:cut]].append((word[cut:], at))
    alternations = [
        ((one, other), len(stem), a, b)
        for stem, endings in by_stem.items()
        for (one, a), (other, b) in combinations(sorted(endings), 2)
        if one[:1] != other[:1]
    ]
    stems = Counter(endings for endings, *_ in alternations)
    most = max(stems.values(), default=0)
    heads = np.arange(len(words), dtype=np.int32)
    links = [
        sorted((a, b), key=lambda at: (-counts[at], at))
        for endings, length, a, b in alternations
        if stems[endings]
        >= max(2, most * (_ENDING_PAIRS if length > _SHORTEST_STEM else _SHORT_STEM_PAIRS))
    ]
    for head, form in sorted(links, key=lambda link: (-counts[link[0]], link[0])):
        if heads[form] == form:
            heads[form] = heads[head]
    return heads


def _topicality(totals: Array, spread: Integers, lengths: Integers) -> Array:
    """`spread` has the passages, and the texts, that hold each word."""

    def expected(stretches: Mapping[int, int]) -> Array:
        """In how many of these stretches, by length, each word would be if it fell at random."""
        rates, found = totals / max(lengths.sum(), 1), np.zeros(len(totals))
        for length, times in stretches.items():
            found -= times * np.expm1(-rates * length)
        return found

    passages = Counter((lengths % _PASSAGE).tolist()) | Counter(
        {_PASSAGE: sum(lengths // _PASSAGE)}
    )
    bursts = np.maximum(expected(passages) - spread[0], 0)
    # The second factor holds back what only one text speaks of, such as a novel's hero.
    return bursts * (spread[1] / np.maximum(expected(Counter(lengths.tolist())), 1)) ** 2
