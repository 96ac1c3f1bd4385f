"""Texts as sequences of ids, for passages, windows, sentences and quotations."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import Corpus, Text
from stylonet.features.bags import Counter, Ids
from stylonet.features.counting import map_texts
from stylonet.features.lexicon import Lexicon
from stylonet.features.table import FrequencyTable
from stylonet.features.tokenizer import Tokenizer, Tokens


@dataclass(frozen=True, eq=False)
class TokenizedCorpus:
    """Every token of a corpus, held in memory at four bytes each."""

    names: tuple[str, ...]
    vocabulary: tuple[str, ...]  # in order of first appearance
    ids: tuple[Ids, ...]  # each text's tokens, as positions in the vocabulary
    texts: tuple[str, ...]  # in NFC; this and `offsets` are empty unless asked for
    offsets: tuple[NDArray[np.uint32], ...]  # (n_tokens, 2): texts[i][start:stop] is the token


def _number(
    text: Text, tokenizer: Tokenizer, offsets: bool
) -> tuple[tuple[Tokens, Lexicon, Ids], tuple[str, ...]]:
    content = text.read()
    tokens = tokenizer.split(content.text, offsets=offsets)
    lexicon = Lexicon.for_text(len(tokens))
    return (tokens, lexicon, lexicon.add(tokens.ngrams())), content.removed


def tokenize(
    corpus: Corpus, tokenizer: Tokenizer | None = None, *, offsets: bool = False
) -> TokenizedCorpus:
    """Read and tokenise every text once. With `offsets`, keep the texts and each token's place."""
    corpus.require_texts("Following the order of words")
    vocabulary = Lexicon()
    ids, texts, places = [], [], []
    numbered = map_texts(_number, corpus, tokenizer or Tokenizer(), offsets, task="Reading")
    for tokens, lexicon, own_ids in numbered:
        ids.append(vocabulary.add(lexicon.entries()).take(own_ids))
        if offsets:
            texts.append(tokens.text)
            places.append(tokens.offsets)
    words = tuple(vocabulary.entries().strings())
    return TokenizedCorpus(corpus.names, words, tuple(ids), tuple(texts), tuple(places))


def _columns(text: Text, counter: Counter, words: Lexicon) -> tuple[list[Ids], tuple[str, ...]]:
    content = text.read()
    tokens, bounds = counter.tokenizer.split_together([content.text])
    ids = words.find(tokens.ngrams(counter.ngram, counter.features))
    ids, firsts, lasts, _ = counter.samples(tokens, bounds, ids)
    return [ids[first:last] for first, last in zip(firsts, lasts, strict=True)], content.removed


def column_sequences(table: FrequencyTable) -> Iterator[Ids]:
    """For each row of `table`, its features in order, as columns; -1 for those it lacks.

    This reads the texts again, and holds only a few at a time.
    """
    table.corpus.require_texts("Following the order of words")
    counter = Counter.of(table.settings)
    words = Lexicon.of(map(counter.feature_of_label, table.words))
    scheduler = table.settings.scheduler
    for rows in map_texts(
        _columns, table.corpus, counter, words, task="Reading", scheduler=scheduler
    ):
        yield from rows
