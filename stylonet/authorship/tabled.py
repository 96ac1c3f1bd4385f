"""Known and questioned texts as rows of relative frequencies, with no running text to cut."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet._core.options import Stage
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.method import Method
from stylonet.authorship.settings import ModelSettings
from stylonet.corpus import Columns, Corpus, Source, WordTable, as_corpus, read_word_list
from stylonet.text.bags import Counter
from stylonet.text.casing import cased_like
from stylonet.text.counts import Counts, count_corpus
from stylonet.text.segments import Positions
from stylonet.text.settings import CountSettings, TokenSettings
from stylonet.text.spelling.finding import spelled
from stylonet.text.stopwords import is_stopped
from stylonet.text.tokenizer import Tokenizer

_EVERY_WORD = 99.99  # percentages that add up to this lack no word, but for their rounding
_SAMPLE = re.compile(r"(.+_.+)_\d+")
_OTHER_SCALE = 3  # the same words cover so much more of one table than of another; a convention


class HasFrequencies(Protocol):
    """A `Stage` with a row for each text and a column for each word."""

    @property
    def names(self) -> tuple[str, ...]: ...

    @property
    def words(self) -> tuple[str, ...]: ...

    @property
    def corpus(self) -> Corpus: ...


Given = Source | HasFrequencies


def opened(source: Given) -> Any:
    """A corpus, or the counts or frequency table that stands for one."""
    if not isinstance(source, Stage):
        return as_corpus(source)
    if not hasattr(source, "words"):
        raise InputError(
            f"Attribution needs texts or their frequencies, not a {type(source).__name__}."
        )
    return source


def is_tabled(source: Any) -> bool:
    """Whether an `opened` source is known by its frequencies."""
    return not isinstance(source, Corpus) or source.table is not None


@dataclass(frozen=True, eq=False)
class Frequencies:
    """A table's rows. Its words are in the order of their ranks."""

    corpus: Corpus
    names: tuple[str, ...]
    metadata: Columns
    words: tuple[str, ...]
    cells: Any  # (n_rows, n_words), dense or CSR
    totals: Floats  # what a row's cells would add up to with every word: its length, or 100
    lengths: NDArray[np.int64] | None
    counting: CountSettings | None  # None where it was read from a file
    cut: bool = False  # counts of some words only, read from a file: `totals` are not the lengths

    @classmethod
    def of(cls, source: Any, settings: ModelSettings, beside: Any = None) -> "Frequencies":
        """From an `opened` source. Texts are counted, and spelled as the table `beside` them."""
        if isinstance(source, Corpus):
            if source.table is not None:
                source = spelled(source, settings)  # which refuses a list of spellings
                assert source.table is not None
                return cls._read(source, source.table, settings)
            if settings.features == "chars":
                raise InputError(
                    "With --features chars, give both as texts or both as tables. "
                    "`stylonet features` (in Python, frequency_table) makes a table."
                )
            spelling = None if isinstance(beside, Corpus) else beside.corpus.spelling
            source = count_corpus(
                replace(source, spelling=spelling), CountSettings.pick(settings.values())
            )
        lengths, cut = source.lengths, _is_cut(source.corpus)
        totals = lengths if isinstance(source, Counts) else np.full(len(source.names), 100)
        if empty := [source.names[row] for row in np.flatnonzero(totals == 0)]:
            raise InputError(f"There are no words in {some(empty)}. Remove what is empty.")
        return cls(
            source.corpus,
            source.names,
            source.metadata,
            source.words,
            source.values,
            totals.astype(float),
            None if cut else lengths,
            source.settings if source.corpus.table is None else None,
            cut,
        )

    @classmethod
    def _read(cls, corpus: Corpus, table: WordTable, settings: ModelSettings) -> "Frequencies":
        totals, lengths, cut = np.full(len(corpus), 100.0), None, _is_cut(corpus)
        if not table.relative:
            table = cased_like(Tokenizer.of(settings), table)
            totals = table.values.sum(axis=1)
            lengths = None if cut else totals.astype(np.int64)
        rows = corpus.names, corpus.metadata
        return cls(corpus, *rows, table.words, table.values, totals, lengths, None, cut)

    @property
    def complete(self) -> bool:
        """Whether a word that has no column is in none of the texts."""
        shares = 100 * self.cells.sum(axis=1) / self.totals
        return not self.cut and bool((shares >= _EVERY_WORD).all())

    def percentages(self, words: Sequence[str]) -> Floats:
        """(n_rows, n_words). A word that has no column is 0."""
        position = {word: at for at, word in enumerate(self.words)}
        cells = self.cells[:, [position.get(word, 0) for word in words]]
        values = (cells if isinstance(cells, np.ndarray) else cells.toarray()).astype(np.float64)
        values[:, [word not in position for word in words]] = 0
        return values * (100 / self.totals[:, None])

    def authors(self) -> tuple[tuple[str, ...], Positions]:
        """The authors' names, and each row's number among them."""
        names, numbers = np.unique(list(map(str, self.metadata["author"])), return_inverse=True)
        return tuple(names.tolist()), numbers

    def works(self) -> Positions:
        """Each row's work: by the column ``work``, or else by names such as Austen_Emma_2."""
        column = next((v for key, v in self.metadata.items() if key.casefold() == "work"), None)
        if column is None:  # samples are numbered from 1, by stylo and by `features`
            names, stems = set(self.names), (_SAMPLE.fullmatch(name) for name in self.names)
            column = tuple(each[1] if each and f"{each[1]}_1" in names else None for each in stems)
        titles = zip(self.metadata["author"], column, strict=True)
        first: dict[Any, int] = {}
        return np.array(
            [row if t[1] is None else first.setdefault(t, row) for row, t in enumerate(titles)]
        )


def _is_cut(corpus: Corpus) -> bool:
    """Whole texts have words that they use only once, and none that they never use."""
    if corpus.table is None or corpus.table.relative:
        return False
    uses = corpus.table.values.sum(axis=0)
    filtered = any(reading.where for reading in corpus.readings)
    return bool(uses[(uses > 0) | (not filtered)].min() != 1)


def comparable(known: Frequencies, asked: Frequencies) -> tuple[Frequencies, Frequencies]:
    """Both, with shares of the same whole; an error if they were counted in different ways."""
    if known.counting and asked.counting:
        for name in ("features", "ngram", *dict(TokenSettings.options())):
            if name != "spelling" and getattr(known.counting, name) != getattr(
                asked.counting, name
            ):
                raise InputError(f"The two tables differ in `{name}`. Count both in one way.")
        one, other = known.corpus.spelling, asked.corpus.spelling
        if (one.words if one else {}) != (other.words if other else {}):
            raise InputError(
                "The two tables join different spellings. Give the questioned texts themselves, "
                "or count both with --spelling keep."
            )
    shared = sorted(set(known.words) & set(asked.words))
    if not shared:
        raise InputError(
            f"The known texts have {some(map(repr, known.words), 3)}, and the questioned ones "
            f"{some(map(repr, asked.words), 3)}, but no word in common. Count both in one way."
        )
    if known.cut or asked.cut:  # with no lengths, only the words that both have can be the whole
        return _as_shares_of(known, shared), _as_shares_of(asked, shared)
    return known, asked


def _as_shares_of(table: Frequencies, words: Sequence[str]) -> Frequencies:
    wanted = set(words)
    totals = table.cells @ np.array([word in wanted for word in table.words], float)
    return replace(table, totals=np.where(totals > 0, totals, 1), cut=True)


def chosen_words(
    known: Frequencies, rows: Positions, method: Method, asked: Frequencies | None = None
) -> tuple[list[str], list[str]]:
    """The words to compare, by these known rows; and those that `asked` cannot tell of."""
    position = {word: at for at, word in enumerate(known.words)}
    held = (known.cells[rows] > 0).astype(np.int32)
    works = known.works()[rows]
    spreads = held.sum(axis=0)
    if method.culling and len(np.unique(works)) < len(rows):
        spreads = sum(held[np.flatnonzero(works == w)].sum(axis=0) > 0 for w in np.unique(works))
    needed = max(method.culling * len(np.unique(works)) / 100, 1)
    told = None if asked is None or asked.complete else set(asked.words)
    # A table that was made with a list has only the list's words already, in its order.
    listed = None if getattr(known.counting, "word_list", None) is not None else method.listed
    words, untold, lacking, complete = list[str](), list[str](), [], known.complete
    for word in known.words if listed is None else listed:
        if len(words) == method.mfw:
            break
        if is_stopped(word, method.stopped):
            continue
        if word not in position:
            lacking += [] if complete else [word]
        elif spreads[position[word]] >= needed:
            (words if told is None or word in told else untold).append(word)
    if listed is not None and (lacking := lacking + untold):
        raise InputError(
            f"A table holds only some of its texts' words, and not {some(map(repr, lacking))}. "
            "Give the texts, or shorten the --word-list."
        )
    if not words:
        raise InputError("No word is left to compare. Check --culling and the lists of words.")
    return words, untold


def with_labels(method: Method, known: Frequencies, settings: ModelSettings) -> Method:
    """`method`, with any list of words spelled as the table's columns are."""
    if settings.word_list is None:
        return method
    counter, columns = Counter.of(CountSettings.pick(settings.values())), set(known.words)
    entries = read_word_list(settings.word_list)
    labels = (each if each in columns else counter.label(counter.feature(each)) for each in entries)
    return replace(method, listed=tuple(dict.fromkeys(filter(None, labels))))


def check_rows(names: Sequence[str], values: Floats, known: Floats) -> None:
    """Refuse questioned rows that cannot be on the scale of the known ones."""
    sums, usual = values.sum(axis=1), np.median(known.sum(axis=1))
    if foreign := [names[row] for row in np.flatnonzero(sums == 0).tolist()]:
        raise InputError(f"None of the compared words occurs in {some(foreign)}. Leave it out.")
    if not usual / _OTHER_SCALE < np.median(sums) < usual * _OTHER_SCALE:
        raise InputError(
            f"The compared words add up to {usual:.3g} in the known rows, and "
            f"{np.median(sums):.3g} in the questioned ones. Give both as percentages of texts in "
            "one language."
        )
