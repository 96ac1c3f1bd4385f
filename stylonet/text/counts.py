"""The count of every word in every text: the stage that scaling and similarity start from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError
from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import Stage, takes_options
from stylonet.corpus import Columns, Corpus, Source, Value, as_corpus, column_of
from stylonet.text.bags import Counter
from stylonet.text.casing import cased_like
from stylonet.text.counting import count_texts
from stylonet.text.lexicon import Lexicon, Spans
from stylonet.text.phrases import PhraseCounter
from stylonet.text.ranking import frequency_order
from stylonet.text.settings import CountSettings, NgramSettings
from stylonet.text.spelling.finding import spelled
from stylonet.text.stopwords import is_stopped, stop_tokens
from stylonet.text.tokenizer import Tokenizer

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_SETTLED = (
    "spelling",
    "tokenizer",
    "token_pattern",
    "keep_case",
    "features",
    "language",
    "tagger",
    "ngram",
    "sample_size",
    "cache",
)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Counts(Stage):
    """How often each text uses each word. `count_words` makes it.

    Attributes
    ----------
    names
        The rows: texts, or samples of them.
    words
        The columns: words or runs of words, the most frequent first.
    values
        The counts, as a sparse SciPy array (CSR) of shape (n_rows, n_words).
    lengths
        All the words of each row, counting those that have no column.
    metadata
        Each row's author, and whatever else is known of it, by column.
    origins
        Each row's text, as a position in `corpus`.
    corpus
        The texts that were counted.
    settings
        The options that they were counted with.
    notes
        What was left out in counting.

    Examples
    --------
    >>> counts = sn.count_words({"a": "To be or not to be", "b": "Let it be"})
    >>> counts.words
    ('be', 'to', 'it', 'let', 'not', 'or')
    >>> counts.values.toarray().tolist()
    [[2, 2, 0, 0, 1, 1], [1, 0, 1, 1, 0, 0]]
    """

    names: tuple[str, ...]
    words: tuple[str, ...]
    values: "csr_array"
    lengths: NDArray[np.int64]
    metadata: Columns
    origins: NDArray[np.intp]
    corpus: Corpus
    settings: CountSettings
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Counts of {len(self.words):,} words in {len(self.names):,} texts>"

    @property
    def settled(self) -> Mapping[str, object]:
        """The options that counting has fixed. An analysis refuses other values for them."""
        return {name: getattr(self.settings, name) for name in _SETTLED}

    @property
    def complete(self) -> bool:
        """Whether every word of the rows has a column."""
        return bool((self.values.sum(axis=1) >= self.lengths).all())

    def column(self, name: str) -> tuple[Value, ...]:
        """Each row's value in a metadata column."""
        return column_of(self.metadata, name)

    def to_frame(self) -> Frame:
        """The counts, with a row for each text. Its zeros take room, unlike those of `values`."""
        return as_frame(self.values.toarray(), self.names, self.words)


class HasCounts(Protocol):
    """A later `Stage` that keeps its counts. Its rows may be samples, and its words a selection."""

    @property
    def counts(self) -> Counts: ...


@takes_options(NgramSettings)
def count_words(corpus: Source, *, settings: NgramSettings) -> Counts:
    """Count every word in every text, once, for `scale` and `similarity` to share.

    Parameters
    ----------
    corpus
        The texts, or a table of counts: whatever `read_corpus` opens or returns. A table gives
        its own words, and only their letter case can still be chosen.

    Returns
    -------
    Counts
        A row for each text, empty ones included. Words that tie go in order of their characters.

    Examples
    --------
    >>> counts = sn.count_words({"a": "To be or not to be", "b": "Let it be"}, ngram=2)
    >>> counts.to_frame()["to be"].tolist()
    [2, 0]
    """
    return count_corpus(spelled(as_corpus(corpus), settings), CountSettings.pick(settings.values()))


def corpus_or_counts(source: Source | Counts | HasCounts) -> Corpus | Counts:
    """The counts of words that a stage holds, or else the corpus that is still to be counted."""
    counts = getattr(source, "counts", source) if isinstance(source, Stage) else None
    if not isinstance(counts, Counts):
        return as_corpus(source)
    if counts.settings.ngram_unit != "words":
        raise InputError("This needs counts of words, not of characters. Give the texts.")
    return counts


def word_counts(
    source: Corpus | Counts,
    settings: CountSettings,
    exclude: Iterable[str],
    min_count: int = 0,
    *,
    in_sentences: bool = False,
) -> Counts:
    """As `count_corpus`. Of counts that are made already, the same words are kept, in a copy."""
    if isinstance(source, Corpus):
        return count_corpus(source, settings, exclude, min_count, in_sentences=in_sentences)
    totals = source.values.sum(axis=0)
    stopped = stop_tokens(tuple(exclude), Tokenizer.of(source.settings).spelling_as(source.corpus))
    common = np.flatnonzero((totals > 0) & (totals >= min_count)).tolist()
    kept = [at for at in common if not (stopped and is_stopped(source.words[at], stopped))]
    counting, notes = source.settings, source.notes
    if not source.complete:
        notes += (f"Only the {len(source.words):,} words of the frequency table are used.",)
    if counting.sample_size:
        notes += ("The rows are samples, so each sample is counted as a text.",)
    if counting.sample_overlap or (counting.random_samples or 0) > 1:
        notes += ("The samples of a text share words, so intervals may be too narrow.",)
    words, values = tuple(source.words[at] for at in kept), source.values[:, kept]
    values.sort_indices()
    return replace(source, words=words, values=values, notes=notes)


def count_corpus(
    corpus: Corpus,
    settings: CountSettings,
    exclude: Iterable[str] = (),
    min_count: int = 0,
    *,
    in_sentences: bool = False,
) -> Counts:
    """Count every word or word n-gram, but for the rare and those with a word of `exclude`.

    It counts words in whole texts, whatever `settings` say of characters and samples. With
    `in_sentences`, no n-gram reaches past the end of a sentence.
    """
    from scipy.sparse import csr_array

    tokenizer = Tokenizer.of(settings).spelling_as(corpus)
    if corpus.table is None:
        lexicon = Lexicon()
        columns, cells, widths = [], [], [0]
        kind = PhraseCounter if in_sentences and settings.ngram > 1 else Counter
        for bag in count_texts(corpus, kind(tokenizer, ngram=settings.ngram)):
            columns.append(lexicon.add(bag.features())[bag.columns])
            cells.append(bag.counts.astype(np.int32))
            widths += np.diff(bag.rows).tolist()
        rows = np.cumsum(widths)
        rows = rows.astype(np.int32) if rows[-1] < 2**31 else rows
        shape = (len(corpus), len(lexicon))
        values = csr_array((np.concatenate(cells), np.concatenate(columns), rows), shape)
        spellings = lexicon.packed()
        del lexicon, bag, cells, columns  # the strings below need the room
    elif corpus.table.relative:
        raise InputError(
            "This needs counts of words, and the table holds percentages. Give the texts."
        )
    else:
        if settings.ngram > 1:
            corpus.require_texts("Counting phrases")
        if settings.features != "words":
            corpus.require_texts(f"--features {settings.features}")
        table = cased_like(tokenizer, corpus.table)
        values = csr_array(table.values)
    totals, lengths = values.sum(axis=0), values.sum(axis=1)
    common = np.flatnonzero((totals > 0) & (totals >= min_count))
    if corpus.table is None:
        words = Spans.between(*spellings).take(common).strings()
    else:
        words = [table.words[column] for column in common.tolist()]
    order = frequency_order(words, totals[common])
    if stopped := stop_tokens(tuple(exclude), tokenizer):
        order = order[[not is_stopped(words[at], stopped) for at in order.tolist()]]
    values = values[:, common[order]]
    values.sort_indices()
    return Counts(
        names=corpus.names,
        words=tuple(words[at] for at in order.tolist()),
        values=values,
        lengths=lengths,
        metadata=corpus.metadata,
        origins=np.arange(len(corpus)),
        corpus=corpus,
        settings=settings,
    )
