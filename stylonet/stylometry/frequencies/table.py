"""Chooses the most frequent words, from the texts or from earlier counts, and tabulates them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet._core.options import takes_options
from stylonet.corpus import Corpus, Source, as_corpus, read_word_list, stop_words
from stylonet.stylometry.frequencies.result import Counted, FrequencyTable, SelectedCounts
from stylonet.stylometry.frequencies.rows import Rows
from stylonet.stylometry.settings import FeatureSettings, FrequencyListSettings
from stylonet.text.bags import Bag, Counter
from stylonet.text.counting import KeptBags, count_texts
from stylonet.text.counts import Counts, count_corpus
from stylonet.text.kernels.counting import add_totals, fill_counts
from stylonet.text.lexicon import Lexicon
from stylonet.text.ranking import most_frequent
from stylonet.text.settings import CountSettings
from stylonet.text.spelling.finding import spelled
from stylonet.text.stopwords import is_stopped, stop_tokens

_RANKED = 5000  # as in stylo, culling chooses among this many words, unless more are asked for
_MOST_CELLS = 1_000_000_000  # 8 GB of percentages
_EVERY_WORD = 99.99  # percentages that add up to this lack no word, but for their rounding

Selections = Mapping[int, NDArray[np.intp]]


class _Tabulated(NamedTuple):
    """Ranked words in each row. `cells`, dense or CSR, are percentages if there are no `totals`."""

    corpus: Corpus
    rows: Rows
    words: tuple[str, ...]
    cells: Any
    totals: NDArray[np.int64] | None


@takes_options(FrequencyListSettings)
def frequency_table(corpus: Source | Counted, *, settings: FeatureSettings) -> FrequencyTable:
    """Count the texts, and tabulate how often each uses the most frequent words.

    Count once, and give the table to as many analyses as you like. They keep to the options that
    it was counted with, and refuse other values for them.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or `Counts` or an earlier table, to
        choose among their words.

    Returns
    -------
    FrequencyTable
        A row for each text or sample, and a column for each word.

    Examples
    --------
    >>> table = sn.frequency_table(sn.demo_corpus(), mfw=100)
    >>> table.words[:3]
    ('the', 'of', 'to')
    >>> table.to_frame().shape
    (249, 100)
    """
    return as_frequency_table(corpus, settings)


def as_frequency_table(
    source: Source | Counted,
    settings: FeatureSettings,
    at_least: int = 0,
    counted: Iterator[Bag] | None = None,
) -> FrequencyTable:
    """The table that `settings` need, with `at_least` so many words at each culling level.

    `settings` must agree with what `source` has settled. A caller that counts the texts itself
    passes their bags as `counted`, and the corpus as `spelled` gave it.
    """
    if counted is None and not isinstance(source, Counted):
        source = spelled(as_corpus(source), settings)
    corpus = source.corpus if isinstance(source, Counted) else as_corpus(source)
    counter = Counter.of(settings).spelling_as(corpus)
    stopped = stop_tokens(stop_words(settings), counter.tokenizer)
    if stopped and counter.features == "chars":
        raise InputError("Stop words and pronouns can be left out only with --features words.")
    width = max(at_least, *settings.mfw)
    source = source.table if isinstance(source, SelectedCounts) else source
    if isinstance(source, FrequencyTable):
        rows = Rows(source.names, source.metadata, source.lengths, source.origins, source.notes)
        earlier = _Tabulated(source.corpus, rows, source.words, source.cells, source.totals)
        remaining = _not_yet_applied(settings, source.settings)
        return _assemble(*_narrowed(earlier, remaining, stopped, width), settings)
    if isinstance(source, Counts):
        return _assemble(*_narrowed(_of_counts(source), settings, stopped, width), settings)
    if corpus.table is not None:
        whole = _of_word_table(corpus, settings)
        return _assemble(*_narrowed(whole, settings, stopped, width), settings)
    counted = counted or count_texts(corpus, counter, settings.cache, settings.scheduler)
    return _assemble(*_from_texts(corpus, counted, settings, stopped, width), settings)


def dense_counts(bags: Iterable[Bag], features: Sequence[str], n_rows: int) -> NDArray[Any]:
    """The (n_rows, n_features) counts in `bags`, in the narrowest type that holds them."""
    lexicon, cells, first = Lexicon.of(features), np.zeros((n_rows, len(features)), np.uint8), 0
    for bag in bags:
        block = np.zeros((len(bag.lengths), len(features)), np.uint32)
        fill_counts(lexicon.find(bag.features()), bag.rows, bag.columns, bag.counts, block)
        needed = np.promote_types(cells.dtype, np.min_scalar_type(block.max(initial=0)))
        cells = cells.astype(needed, copy=False)
        cells[first : first + len(block)] = block
        first += len(block)
    return cells


def _from_texts(
    corpus: Corpus,
    counted: Iterator[Bag],
    settings: FeatureSettings,
    stopped: frozenset[str],
    width: int,
) -> tuple[_Tabulated, Selections]:
    counter = Counter.of(settings).spelling_as(corpus)
    listed = _listed(settings, counter, stopped)
    totals: list[NDArray[np.uint32]] = []

    def measured(bag: Bag) -> Bag:
        totals.append(bag.lengths)
        return bag

    with closing(KeptBags(map(measured, counted))) as bags:
        if listed is None:
            unwanted = partial(Bag.holding, words=Lexicon.of(stopped), ngram=counter.ngram)
            limit = max(_RANKED, settings.start_at - 1 + width)
            ranked = most_frequent(bags, limit, unwanted if stopped else None)
            spreads = {feature: spread for feature, (_, spread) in ranked.items()}
        else:
            spreads = _spreads(bags, listed)
        rows = Rows.of(corpus, bags.shapes, settings)
        features, selections = _select(spreads, len(rows.names), settings, width)
        cells = dense_counts(bags, features, len(rows.names))
    words = tuple(map(counter.label, features))
    return _Tabulated(corpus, rows, words, cells, np.concatenate(totals, dtype=int)), selections


def _of_counts(counts: Counts) -> _Tabulated:
    rows = Rows.of_counts(counts)
    return _Tabulated(counts.corpus, rows, counts.words, counts.values, counts.lengths)


def _of_word_table(corpus: Corpus, settings: FeatureSettings) -> _Tabulated:
    """A corpus that was read from a table, unless `settings` ask for what its words are not."""
    assert corpus.table is not None
    words, values = corpus.table.words, corpus.table.values
    if settings.sample_size:
        corpus.require_texts("--sample-size")
    if settings.features not in ("words", "chars"):
        corpus.require_texts(f"--features {settings.features}")
    if settings.ngram > 1 and not any(" " in word for word in words):
        corpus.require_texts("--ngram")
    if settings.features == "chars" and any(len(word) > 2 * settings.ngram - 1 for word in words):
        corpus.require_texts("--features chars")
    if corpus.table.relative:
        rows = Rows.of_percentages(corpus, values.sum(axis=1))
        return _Tabulated(corpus, rows, words, values, None)
    casing = CountSettings(keep_case=settings.keep_case, tokenizer=settings.tokenizer)
    return _of_counts(count_corpus(corpus, casing))


def _not_yet_applied(settings: FeatureSettings, earlier: FeatureSettings) -> FeatureSettings:
    """An earlier table's words are in the order of its list, and start where it was told to."""
    if earlier.word_list is None and settings.word_list is not None:
        return settings
    return replace(settings, word_list=None, start_at=settings.start_at - earlier.start_at + 1)


def _narrowed(
    whole: _Tabulated, settings: FeatureSettings, stopped: frozenset[str], width: int
) -> tuple[_Tabulated, Selections]:
    """Choose among words that are counted already."""
    counter, n_rows = Counter.of(settings).spelling_as(whole.corpus), len(whole.rows.names)
    position = {word: at for at, word in enumerate(whole.words)}
    if settings.word_list is None:
        candidates = [word for word in whole.words if not is_stopped(word, stopped)]
        candidates = candidates[: max(_RANKED, settings.start_at - 1 + width)]
    else:
        entries = counter.entries(read_word_list(settings.word_list))
        spelled = (e if e in position else counter.label(counter.feature(e)) for e in entries)
        candidates = [word for word in spelled if word and not is_stopped(word, stopped)]
    held = (whole.cells > 0).sum(axis=0).tolist()
    needed = _EVERY_WORD if whole.totals is None else whole.totals
    shortened = bool((whole.cells.sum(axis=1) < needed).any())
    # A word that a shortened table lacks may be in every text, so no culling removes it.
    spreads = {w: held[position[w]] if w in position else n_rows * shortened for w in candidates}
    chosen, selections = _select(spreads, n_rows, settings, width)
    reached = candidates[: candidates.index(chosen[-1]) + 1]
    if shortened and (lacking := [word for word in reached if word not in position]):
        raise InputError(
            f"The table holds only {len(position):,} of its texts' words, and not "
            f"{some(map(repr, lacking))}. Give the texts, or shorten the --word-list."
        )
    cells = whole.cells[:, [position.get(word, 0) for word in chosen]]
    if whole.totals is not None and cells.max() < 2**32:
        cells = cells.astype(np.min_scalar_type(int(cells.max())), copy=False)
    cells = np.ascontiguousarray(cells if isinstance(cells, np.ndarray) else cells.toarray())
    cells[:, [word not in position for word in chosen]] = 0
    return whole._replace(words=tuple(chosen), cells=cells), selections


def _listed(
    settings: FeatureSettings, counter: Counter, stopped: frozenset[str]
) -> list[str] | None:
    if settings.word_list is None:
        return None
    features = dict.fromkeys(
        map(counter.feature, counter.entries(read_word_list(settings.word_list)))
    )
    return [feature for feature in features if feature and not is_stopped(feature, stopped)]


def _spreads(bags: Iterable[Bag], features: Sequence[str]) -> dict[str, int]:
    lexicon, totals = Lexicon.of(features), np.zeros((len(features), 2), np.int64)
    for bag in bags:
        add_totals(lexicon.find(bag.features()), bag.columns, bag.counts, totals)
    return dict(zip(features, totals[:, 1].tolist(), strict=True))


def _select(
    spreads: Mapping[str, int], n_rows: int, settings: FeatureSettings, width: int
) -> tuple[list[str], dict[int, NDArray[np.intp]]]:
    """Cull the ranked words, skip the first few, and take `width`, at each culling level."""
    if not any(spreads.values()):
        raise InputError("No word is left to compare. Check the word list and the stop words.")
    held = np.array(list(spreads.values()))
    ranks = {
        level: np.flatnonzero(held * 100 >= level * n_rows)[settings.start_at - 1 :][:width]
        for level in settings.culling
    }
    used = np.flatnonzero(np.bincount(np.concatenate(list(ranks.values()))))
    if not len(used):
        raise InputError(
            f"--culling {min(ranks)} and --start-at {settings.start_at} leave none of the "
            f"{len(held):,} words. Lower them."
        )
    if n_rows * len(used) > _MOST_CELLS:
        raise InputError(
            f"{n_rows:,} texts by {len(used):,} words is over the limit of {_MOST_CELLS:,} cells. "
            "Lower --mfw."
        )
    words = list(spreads)
    selections = {level: np.searchsorted(used, kept) for level, kept in ranks.items()}
    return [words[rank] for rank in used], selections


def _assemble(
    found: _Tabulated, selections: Selections, settings: FeatureSettings
) -> FrequencyTable:
    corpus, rows, words, cells, totals = found
    notes = rows.notes
    if unused := [words[at] for at in np.flatnonzero(~cells.any(axis=0))]:
        notes += (f"Listed, but found in no text: {some(unused)}.",)
    if foreign := [rows.names[at] for at in np.flatnonzero(~cells.any(axis=1))]:
        notes += (f"None of the chosen words occurs in {some(foreign)}: distances mean little.",)
    cells.flags.writeable = False
    return FrequencyTable(
        names=rows.names,
        words=words,
        cells=cells,
        totals=totals,
        selections=selections,
        metadata=rows.metadata,
        lengths=rows.lengths,
        origins=rows.origins,
        corpora=(corpus,),
        settings=settings,
        notes=notes,
    )
