"""A corpus as sentences of numbered words, and the choice of the words that get a unit."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, did_you_mean, some
from stylonet.association.iac import Sentences
from stylonet.association.settings import AssociationSettings
from stylonet.corpus import Corpus, read_word_list, stop_words
from stylonet.text.kernels.counting import renumbered
from stylonet.text.languages import fitting_stop_list
from stylonet.text.lexicon import Ids, Lexicon, Spans
from stylonet.text.pieces import Prose, pieces
from stylonet.text.ranking import frequency_order
from stylonet.text.reading import read_batches
from stylonet.text.stopwords import stop_tokens
from stylonet.text.stream import Indexer, TokenStream, token_streams
from stylonet.text.tokenizer import Tokenizer

# Both are round figures, not tuned.
_TELLING_WORDS = 200  # the most frequent, by which the language is known
_STOP_SHARE = 0.02  # a list that covers less of the text is not of its language
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+(?:@| at (?=[\w-]+\.[a-z])|://|(?<=www)\.)\S+")


@dataclass(frozen=True, eq=False)
class Reading:
    """The sentences that a network learns from."""

    words: tuple[str, ...]  # the units, most frequent first
    counts: NDArray[np.int64]
    noise: NDArray[np.bool_]  # strings that are no real words; looked for only if comparing
    keywords: tuple[str, ...]
    sentences: Sentences
    stop_list: str | None  # the one that was given, or else found to fit
    notes: tuple[str, ...]


def tokenizer_of(settings: AssociationSettings) -> Tokenizer:
    """The settings' tokeniser, to which numbers are words too."""
    return replace(Tokenizer.of(settings), digits=True)


def keyword_tokens(keywords: Iterable[str], tokenizer: Tokenizer) -> tuple[str, ...]:
    """The keywords as the texts' words are spelled. A phrase stands for each of its words."""
    tokens = {keyword: tokenizer.words(keyword) for keyword in keywords}
    if blank := [repr(keyword) for keyword, words in tokens.items() if not words]:
        raise InputError(f"The keyword {some(blank)} has no letter or digit. Give a word.")
    return tuple(dict.fromkeys(word for words in tokens.values() for word in words))


def _addresses(texts: Sequence[Prose], tokenizer: Tokenizer) -> Spans:
    """The words that stand within mail and web addresses."""
    searched = (normalize("NFC", piece) for text in texts for piece in pieces(text))
    addresses = " ".join(chain.from_iterable(map(_ADDRESS.findall, searched)))
    return tokenizer.typed(addresses).ngrams()


def read_sentences(corpus: Corpus, settings: AssociationSettings) -> Reading:
    """Read every text once, and keep of its sentences the words that get a unit."""
    corpus.require_texts("Learning associations")
    tokenizer = tokenizer_of(settings).spelling_as(corpus)
    keywords = keyword_tokens(settings.keywords or (), tokenizer)
    lexicon = Lexicon()
    batches = list(token_streams(corpus, Indexer(tokenizer, sentences=True), lexicon))
    counts, addressed = np.zeros((2, len(lexicon)), np.int64)
    for batch in batches:
        np.add.at(counts, batch.ids, 1)
    for parts in (
        read_batches(_addresses, corpus, tokenizer, task="Reading") if settings.compare else ()
    ):
        ids = lexicon.find(parts)
        np.add.at(addressed, ids[ids >= 0], 1)
    spellings = lexicon.entries().strings()
    chosen, stop_list, notes = _choose(spellings, counts, keywords, settings)
    words = tuple(spellings[word] for word in chosen)
    unit_of = np.full(len(lexicon), -1, np.int32)
    unit_of[chosen] = np.arange(len(chosen))
    noise = _noise(words, 2 * addressed[chosen] > counts[chosen], settings)
    sentences = _sentences(batches, unit_of, len(words))
    return Reading(words, counts[chosen], noise, keywords or words[:1], sentences, stop_list, notes)


def _sentences(batches: Iterable[TokenStream], unit_of: Ids, n_units: int) -> Sentences:
    """The sentences, with only the words that have a unit. It uses up the batches."""
    words, bounds, opens, total = [], [], [], 0
    for batch in batches:
        units, firsts = renumbered(batch.ids, unit_of), batch.structure["sentence"][:-1]
        kept = np.flatnonzero(units >= 0)
        words.append(units.take(kept))
        bounds.append(total + np.searchsorted(kept, firsts))
        opens.append(np.isin(firsts, batch.bounds))
        total += len(kept)
    return Sentences(
        np.concatenate(words),
        np.append(np.concatenate(bounds), total),
        np.concatenate(opens),
        n_units,
    )


def _choose(
    spellings: list[str],
    counts: NDArray[np.int64],
    keywords: tuple[str, ...],
    settings: AssociationSettings,
) -> tuple[list[int], str | None, tuple[str, ...]]:
    """The keywords and the most frequent words that are not stopped; the stop list; and notes."""
    ranked = frequency_order(spellings, counts).tolist()
    if unknown := [word for word in keywords if word not in spellings]:
        hint = did_you_mean(unknown[0], (spellings[word] for word in ranked[:20_000]))
        raise InputError(
            f"The keyword {some(unknown)} does not occur in the texts."
            + (hint or " Check its spelling, or choose another.")
        )
    stop_list, note = settings.stop_list, ""
    if not (stop_list or settings.stop_words is not None or settings.keep_stop_words):
        frequent = {spellings[word]: int(counts[word]) for word in ranked[:_TELLING_WORDS]}
        stop_list, note = fitting_stop_list(frequent, _STOP_SHARE * counts.sum())
    entries = stop_words(replace(settings, stop_list=stop_list))
    stopped = stop_tokens(entries, tokenizer_of(settings))
    allowed = [word for word in ranked if spellings[word] not in stopped]
    wanted = {*allowed[: settings.vocabulary_size], *map(spellings.index, keywords)}
    chosen = [word for word in ranked if word in wanted]
    if len(chosen) <= max(1, len(keywords)):
        raise InputError(
            "The texts have no words to associate, apart from keywords and stop words. "
            "Give more text or a larger --vocabulary-size, or add --keep-stop-words."
        )
    return chosen, stop_list, (f"{note}, or none with --keep-stop-words.",) if note else ()


def _noise(
    words: tuple[str, ...], in_addresses: NDArray[np.bool_], settings: AssociationSettings
) -> NDArray[np.bool_]:
    noise = in_addresses | [any(map(str.isdigit, word)) for word in words]
    if settings.dictionary is not None:
        real = stop_tokens(read_word_list(settings.dictionary), tokenizer_of(settings))
        noise |= [word not in real for word in words]
    return noise
