"""A first vocabulary list, for the user to prune: topical words, with their forms and phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError
from stylonet._core.options import takes_options
from stylonet.corpus import as_corpus, stop_words
from stylonet.text.languages import fitting_stop_list
from stylonet.text.lexicon import Ids
from stylonet.text.spool import Spool
from stylonet.text.stopwords import stop_tokens
from stylonet.text.tokenizer import Tokenizer
from stylonet.wordmaps.joint import Array
from stylonet.wordmaps.kernels import drafting as kernel
from stylonet.wordmaps.numbered import NumberedTexts
from stylonet.wordmaps.occurrences import Integers
from stylonet.wordmaps.settings import DraftSettings

Batches = Iterable[tuple[Ids, Integers]]

_CANDIDATES = 4000
_PASSAGE = 100  # words
_SHORTEST_STEM, _LONGEST_ENDING, _ENDING_PAIRS = 3, 3, 0.15
_PHRASE_SHARE = 0.5


@dataclass(frozen=True, eq=False, repr=False)
class Draft(Mapping[str, tuple[str, ...]]):
    """Entries with their other forms, the most topical first. `cooccur` takes it as it is."""

    synonyms: Mapping[str, tuple[str, ...]]
    frequencies: Mapping[str, int]  # of each entry, in all its forms
    reserves: "Draft | None" = None  # the next best
    notes: tuple[str, ...] = ()

    def __getitem__(self, entry: str) -> tuple[str, ...]:
        return self.synonyms[entry]

    def __iter__(self) -> Iterator[str]:
        return iter(self.synonyms)

    def __len__(self) -> int:
        return len(self.synonyms)

    def __repr__(self) -> str:
        """The lines of a vocabulary file."""
        return "\n".join(
            f"{entry}: {', '.join(forms)}".removesuffix(": ") + f"  # {self.frequencies[entry]:,}"
            for entry, forms in self.items()
        )


@takes_options(DraftSettings)
def draft_vocabulary(corpus: Any, *, settings: DraftSettings) -> Draft:
    """Propose entries for `cooccur`.

    A topical word comes in bursts: a passage that has it once tends to have it again. Words are
    ranked by how many such repeats they have beyond chance, and by how many texts use them.
    """
    with closing(Spool[Ids]()) as spool:
        return _draft(NumberedTexts(as_corpus(corpus), Tokenizer.of(settings), spool), settings)


def _draft(texts: NumberedTexts, settings: DraftSettings) -> Draft:
    common = np.argsort(-texts.counts, kind="stable")[:_CANDIDATES]
    words, counts = texts.lexicon.entries().take(common).strings(), texts.counts[common]
    ranks = np.full(len(texts.counts), -1, np.int32)
    ranks[common] = np.arange(len(common))
    stopped, notes = _stopped(words, counts, settings)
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

    heads = _family_heads(words, counts)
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

    def draft(chosen: list[int], *rest: Any) -> Draft:
        families = {words[head]: np.flatnonzero(heads == head) for head in chosen}
        forms = {
            entry: tuple(words[form] for form in family if words[form] != entry)
            for entry, family in families.items()
        }
        return Draft(forms, {words[head]: int(totals[head]) for head in chosen}, *rest)

    size = settings.entries
    return draft(best[:size], draft(best[size : size + 100]), notes)


def _stopped(
    words: list[str], counts: Integers, settings: DraftSettings
) -> tuple[frozenset[str], tuple[str, ...]]:
    """The user's stop words; failing those, the list that covers most of the commonest words."""
    entries, tokenizer = stop_words(settings), Tokenizer.of(settings)
    if settings.stop_list or settings.stop_words is not None:
        return stop_tokens(entries, tokenizer), ()
    commonest = dict(zip(words[:50], counts[:50].tolist(), strict=True))
    fitting, note = fitting_stop_list(commonest, sum(commonest.values()) / 3)
    note = note or "No stop list fits the texts. If function words come up, give --stop-words FILE"
    return stop_tokens(entries | fitting, tokenizer), (f"{note}.",)


def _phrases(batches: Batches, counts: Integers, content: NDArray[np.bool_]) -> Integers:
    """(n, 2): the pairs of words in which a `content` word has most of its uses."""
    uses = np.zeros((len(counts), len(counts)), np.int32)
    for ids, bounds in batches:
        kernel.count_pairs(ids, bounds, uses)
    np.fill_diagonal(uses, 0)
    pairs = np.argwhere(uses >= 5)
    together = uses[*pairs.T][:, None]
    typical = (together > _PHRASE_SHARE * counts[pairs]) & content[pairs]
    return pairs[typical.any(1) & (together > counts[pairs] / 5).all(1)]


def _family_heads(words: Sequence[str], counts: Integers) -> Ids:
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
    # A short stem is shared by accident more often, so it takes only the commonest endings.
    links = [
        sorted((a, b), key=lambda at: (-counts[at], at))
        for endings, length, a, b in alternations
        if stems[endings] >= max(2, most * (_ENDING_PAIRS if length > _SHORTEST_STEM else 0.6))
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
