"""Gives each text a topic: the entry of a vocabulary that it uses most."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet.corpus import Corpus
from stylonet.corpus.vocabulary import read_vocabulary
from stylonet.groups.grouping import Grouping
from stylonet.groups.settings import SimilaritySettings
from stylonet.text.counts import Counts
from stylonet.text.matching import Matcher
from stylonet.text.pieces import Prose
from stylonet.text.reading import read_batches
from stylonet.text.sentences import split_in_sentences
from stylonet.text.tokenizer import Tokenizer

_NONE, _TIED = -1, -2


def vocabulary_topics(source: Corpus | Counts, settings: SimilaritySettings) -> Grouping:
    """The rows by topic. A sample has its text's, and a text with no single leader has none."""
    corpus = source.corpus if isinstance(source, Counts) else source
    corpus.require_texts("Finding topics with --vocabulary")
    if not (vocabulary := read_vocabulary(settings.vocabulary)):
        raise InputError("--vocabulary is empty. Give it a line for each topic, with its words.")
    matcher = Matcher.of(vocabulary, Tokenizer.of(settings).spelling_as(corpus))
    leaders = np.concatenate(list(read_batches(_leaders, corpus, matcher, task="Finding topics")))
    if (leaders < 0).all():
        raise InputError(
            f"No text uses one entry of --vocabulary most: {some(matcher.entries)}. "
            "Check its language and spelling."
        )
    notes = list(matcher.notes)
    for code, why in ((_NONE, "no word of the vocabulary"), (_TIED, "two topics that tie")):
        if names := [corpus.names[at] for at in np.flatnonzero(leaders == code)]:
            notes.append(f"In no topic, as they have {why}: {some(names, 3)}.")
    leaders = leaders[source.origins] if isinstance(source, Counts) else leaders
    used = np.unique(leaders[leaders >= 0])
    if unused := [name for at, name in enumerate(matcher.entries) if at not in used]:
        notes.append(f"The topic of no text: {some(unused)}.")
    codes = np.where(leaders < 0, -1, used.searchsorted(leaders))
    return Grouping("topic", tuple(matcher.entries[at] for at in used), codes, tuple(notes))


def _leaders(texts: Sequence[Prose], matcher: Matcher) -> NDArray[np.int64]:
    split = split_in_sentences(texts, matcher.tokenizer)
    firsts, _, terms = matcher.find(split.tokens, split.sentences)
    uses = np.zeros((len(texts), len(matcher.entries)), np.int64)
    np.add.at(uses, (split.bounds.searchsorted(firsts, "right") - 1, matcher.table[terms, 3]), 1)
    most = uses.max(axis=1)
    tied = (uses == most[:, None]).sum(axis=1) > 1
    return np.select([most == 0, tied], [_NONE, _TIED], uses.argmax(axis=1))
