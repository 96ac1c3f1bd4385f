"""The one way from a corpus to token ids."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import pairwise
from typing import Self

import numpy as np

from stylonet._core.errors import InputError
from stylonet.corpus import Corpus
from stylonet.text.kernels.counting import renumbered
from stylonet.text.lexicon import Ids, Lexicon, Spans
from stylonet.text.marks import plain_marks, with_plain_marks
from stylonet.text.pieces import LongText, Prose
from stylonet.text.reading import Opened, read_batches, read_each
from stylonet.text.segments import Positions, Segments
from stylonet.text.sentences import split_in_sentences
from stylonet.text.tokenizer import Tokenizer, Tokens

_MOST_TOKENS = 2_000_000_000  # so that positions fit in 32 bits

_Runs = Iterable[tuple[Tokens, Positions]]  # tokens, and the bounds of each text's share of them


@dataclass(frozen=True, eq=False)
class TokenStream:
    """Texts end to end, as ids of a `Lexicon`.

    Positions count words, whatever the ids stand for. So words, marks and n-grams of the same texts
    share their `Segments` and their structure.
    """

    ids: Ids
    bounds: Positions  # (n_texts + 1,), each text's first word
    starts: Ids | None = None  # (n_words + 1,), each word's first id, unless each has just one
    structure: Mapping[str, Positions] = field(default_factory=dict)  # bounds, as of each sentence
    checksums: Sequence[int] = ()  # of each text's words, if they were asked for

    @staticmethod
    def joined(batches: Iterable["TokenStream"]) -> "TokenStream":
        """The ids and texts of batches from `token_streams`, held at once. It uses them up."""
        # These grow in place; joining arrays at the end would take twice the memory.
        ids, starts, bounds, n_ids = bytearray(), bytearray(), [0], 0
        for batch in batches:
            if n_ids + len(batch.ids) > _MOST_TOKENS:
                raise InputError(f"The limit is {_MOST_TOKENS:,} tokens. Keep fewer with --where.")
            own = (
                np.arange(batch.bounds[-1] + 1, dtype=np.int32)
                if batch.starts is None
                else batch.starts
            )
            np.minimum(own, len(batch.ids), out=own)  # no n-gram starts at a text's last words
            starts += np.add(own, n_ids, out=own)[:-1].data
            ids += batch.ids.data
            bounds += (batch.bounds[1:] + bounds[-1]).tolist()
            n_ids += len(batch.ids)
        starts += np.int32(n_ids).tobytes()
        return TokenStream(
            np.frombuffer(ids, np.int32), np.array(bounds), np.frombuffer(starts, np.int32)
        )

    @property
    def lengths(self) -> Positions:
        """Each text's words."""
        return np.diff(self.bounds)

    def first_ids(self, words: Positions) -> Positions:
        """Where among `ids` these words start."""
        return words if self.starts is None else self.starts[words].astype(np.int64)

    def whole_texts(self) -> Segments:
        """Each text as one segment."""
        return Segments.whole(self.bounds)


@dataclass(frozen=True)
class Indexer:
    """Turns texts into a `TokenStream`. Its fields are all that the stream depends on besides."""

    tokenizer: Tokenizer
    features: str = "words"
    ngram: int = 1
    _: KW_ONLY
    marks: bool = False  # single words only: each is followed by its punctuation
    sentences: bool = False  # find their bounds too

    def spelling_as(self, corpus: Corpus) -> Self:
        """The same, with the spelling that has been settled for `corpus`."""
        return replace(self, tokenizer=self.tokenizer.spelling_as(corpus))

    def new_lexicon(self, n_characters: int = 80_000) -> Lexicon:
        """A lexicon for texts of about this length."""
        lexicon = Lexicon.for_text(n_characters)
        if self.marks:
            lexicon.add(plain_marks())
        return lexicon

    def stream(
        self,
        texts: Sequence[Prose],
        lexicon: Lexicon,
        *,
        grow: bool = True,
        checksums: bool = False,
    ) -> TokenStream:
        """A few texts as ids. What `lexicon` lacks is added to it, or else is -1."""
        runs, structure = self._tokenised(texts)
        number = lexicon.add if grow else lexicon.find
        ids, starts, n_characters = bytearray(), bytearray(), 0
        bounds, sums = np.zeros(len(texts) + 1, np.int64), [0] * (len(texts) * checksums)
        tail: Tokens | None = None  # of the run before, where an n-gram may begin
        for tokens, own in runs:
            run, done = tokens, 0
            if tail is not None and not self.counts_words:
                run = Tokens.joined([tail, tokens])[0]
                done = len(tail.ngrams(self.ngram, self.features).starts)
            ids += number(run.ngrams(self.ngram, self.features).take(slice(done, None))).data
            tail = run.part(max(len(run) - self.ngram, 0), len(run))
            bounds += own
            if self.features == "chars":
                firsts = n_characters + tokens.character_bounds()
                starts += firsts[:-1].astype(np.int32).data
                n_characters = int(firsts[-1])
            for at, (start, stop) in enumerate(pairwise(own) if checksums else ()):
                words = tokens.stream[tokens.bounds[start] : tokens.bounds[stop]]
                sums[at] = zlib.crc32(words.data, sums[at])
        numbered, word_starts = np.frombuffer(ids, np.int32), None
        if self.marks:
            numbered, word_starts, bounds = with_plain_marks(numbered, bounds, lexicon)
        elif self.features == "chars":
            starts += np.int32(n_characters).tobytes()
            word_starts = np.frombuffer(starts, np.int32)
        return TokenStream(numbered, bounds, word_starts, structure, sums)

    @property
    def counts_words(self) -> bool:
        """Whether the ids are of single words, so that none reaches into the next text."""
        return self.features == "words" and self.ngram == 1

    def _tokenised(self, texts: Sequence[Prose]) -> tuple[_Runs, dict[str, Positions]]:
        tokenizer = replace(self.tokenizer, punctuation=True) if self.marks else self.tokenizer
        if not self.sentences:
            return tokenizer.split_together(texts), {}
        tokens, sentences, bounds, _ = split_in_sentences(texts, tokenizer)
        # A long text is split again, piece by piece, so that its tokens leave room for its ids.
        runs = (
            tokenizer.split_together(texts)
            if isinstance(texts[0], LongText)
            else [(tokens, bounds)]
        )
        return runs, {"sentence": np.union1d(sentences, bounds)}


def token_streams(
    corpus: Corpus, indexer: Indexer, lexicon: Lexicon, order: Sequence[int] | None = None
) -> Iterator[TokenStream]:
    """The corpus, or the texts in `order`, a few at a time. `lexicon` gains their features."""
    indexer = indexer.spelling_as(corpus)
    if indexer.counts_words:
        batches = read_batches(_indexed, corpus, indexer, task="Reading", order=order)
    else:
        batches = read_each(_indexed_alone, corpus, indexer, task="Reading", order=order)
    for own, batch in batches:
        yield replace(batch, ids=renumbered(batch.ids, lexicon.add(own)))


def _indexed(texts: Sequence[Prose], indexer: Indexer) -> tuple[Spans, TokenStream]:
    # Each thread numbers in a lexicon of its own, so that none waits for another.
    own = indexer.new_lexicon(sum(map(len, texts)))
    batch = indexer.stream(texts, own)
    return own.entries(), batch


def _indexed_alone(_: str, opened: Opened, indexer: Indexer) -> tuple[Spans, TokenStream]:
    return _indexed([opened.text], indexer)
