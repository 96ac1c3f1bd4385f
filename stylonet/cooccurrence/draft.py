"""A first vocabulary list, for the user to prune: topical words, with their forms and phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import as_corpus, stop_words
from stylonet.errors import InputError
from stylonet.features import Tokenizer, tokenize
from stylonet.features.languages import language_of
from stylonet.features.stopwords import stop_tokens
from stylonet.settings.cooccurrence import DraftSettings
from stylonet.settings.options import takes_options

Ids = NDArray[np.int32]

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
    tokenizer = Tokenizer.of(settings)
    tokens = tokenize(as_corpus(corpus), tokenizer)
    counts = np.zeros(len(tokens.vocabulary), np.int64)
    for ids in tokens.ids:
        np.add.at(counts, ids, 1)
    common = np.argsort(-counts, kind="stable")[:_CANDIDATES]
    words, counts = [tokens.vocabulary[word] for word in common], counts[common]
    stopped, notes = _stopped(words, counts, tokenizer, settings)
    ranks = np.full(len(tokens.vocabulary), -1, np.int32)
    ranks[common] = np.arange(len(common))
    texts = tokens.ids
    _renumber(texts, ranks)
    # In the scripts from Thai on, a word may well be a single character.
    content = np.array([w not in stopped and (len(w) > 2 or w >= "\u0e00") for w in words], bool)
    counts = _join_phrases(texts, words, counts, content)
    heads = _family_heads(words, counts)
    totals = np.bincount(heads, counts, len(words)).astype(float)
    _renumber(texts, np.append(heads, np.int32(-1)))
    scores = _topicality(texts, totals)
    best = [head for head in np.lexsort((-totals, -scores)).tolist() if totals[head] > 1]
    if not best:
        raise InputError("No word but stop words occurs twice in the texts. Give longer texts.")

    def draft(chosen: list[int], *rest: Any) -> Draft:
        families = {words[head]: np.flatnonzero(heads == head) for head in chosen}
        forms = {
            entry: tuple(words[form] for form in family if words[form] != entry)
            for entry, family in families.items()
        }
        return Draft(forms, {words[head]: int(totals[head]) for head in chosen}, *rest)

    size = settings.entries
    return draft(best[:size], draft(best[size : size + 100]), notes)


def _renumber(texts: Sequence[Ids], numbers: Ids) -> None:
    """In place, since the texts are most of the memory. -1 takes the last of `numbers`."""
    for ids in texts:
        ids[:] = numbers.take(ids)


def _stopped(
    words: list[str], counts: NDArray[np.int64], tokenizer: Tokenizer, settings: DraftSettings
) -> tuple[frozenset[str], tuple[str, ...]]:
    """The user's stop words; failing those, the list that covers most of the commonest words."""
    if settings.stop_list or settings.stop_words is not None:
        return stop_tokens(stop_words(settings), tokenizer), ()
    commonest = dict(zip(words[:50], counts[:50].tolist(), strict=True))
    language = language_of(commonest, sum(commonest.values()) / 3)
    if language is None:
        note = "No stop list fits the texts. If function words come up, give --stop-words FILE."
        return stop_tokens(stop_words(settings), tokenizer), (note,)
    listed = stop_words(settings) | stop_words(DraftSettings(stop_list=language))
    note = f"Left out the stop words of language '{language}'; --stop-list chooses another."
    return stop_tokens(listed, tokenizer), (note,)


def _join_phrases(
    texts: Sequence[Ids], words: list[str], counts: NDArray[np.int64], content: NDArray[np.bool_]
) -> NDArray[np.int64]:
    """Make one word of two that mostly come together, and drop all else but `content` words.

    This changes `texts` and `words`, and returns the new counts.
    """
    size = len(words)

    def pairs(ids: Ids) -> tuple[NDArray[np.intp], Ids]:
        at = np.flatnonzero((ids[:-1] >= 0) & (ids[1:] >= 0) & (ids[:-1] != ids[1:]))
        return at, ids[at] * size + ids[at + 1]

    uses = np.zeros(size * size, np.int32)
    for ids in texts:
        np.add.at(uses, pairs(ids)[1], np.int32(1))
    keys = np.flatnonzero(uses >= 5)
    both = np.array(np.divmod(keys, size))
    typical = (uses[keys] > _PHRASE_SHARE * counts[both]) & content[both]
    keys = keys[typical.any(0) & (uses[keys] > counts[both].max(0) / 5)]
    words += [f"{words[key // size]} {words[key % size]}" for key in keys.tolist()]
    is_phrase = np.zeros(size * size, bool)
    is_phrase[keys] = True
    kept = np.arange(len(words) + 1, dtype=np.int32)
    kept[:size][~content] = kept[-1] = -1
    counts = np.zeros(len(words), np.int64)
    for ids in texts:
        at, own = pairs(ids)
        joined = is_phrase[own]
        ids[at[joined]] = size + keys.searchsorted(own[joined])
        ids[at[joined] + 1] = -1
        ids[:] = kept.take(ids)
        np.add.at(counts, ids[ids >= 0], 1)
    return counts


def _family_heads(words: Sequence[str], counts: NDArray[np.int64]) -> Ids:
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


def _topicality(texts: Sequence[Ids], totals: NDArray[np.float64]) -> NDArray[np.float64]:
    size = len(totals)
    in_passages, in_texts, lengths = np.zeros(size), np.zeros(size), []
    for ids in texts:
        at = np.flatnonzero(ids >= 0)
        keys = np.sort(at // _PASSAGE * size + ids[at])
        np.add.at(in_passages, keys[np.diff(keys, prepend=-1) > 0] % size, 1.0)
        in_texts[ids[at]] += 1  # once, however often a word is listed
        lengths += [_PASSAGE] * (len(ids) // _PASSAGE) + [len(ids) % _PASSAGE]

    def expected(sizes: Sequence[int]) -> NDArray[np.float64]:
        """In how many stretches of these sizes each word would be, if it fell at random."""
        distinct, repeats = np.unique(sizes, return_counts=True)
        return -np.expm1(-np.outer(totals, distinct / np.sum(sizes))) @ repeats

    bursts = np.maximum(expected(lengths) - in_passages, 0)
    # The second factor holds back what only one text speaks of, such as a novel's hero.
    return bursts * (in_texts / np.maximum(expected([len(ids) for ids in texts]), 1)) ** 2
