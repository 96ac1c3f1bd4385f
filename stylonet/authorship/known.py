"""The known texts as works of numbered authors, and the folds that hold some of them out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, some
from stylonet.authorship.passages import Passages
from stylonet.authorship.settings import ModelSettings
from stylonet.authorship.stream import HeldStream
from stylonet.corpus import Corpus
from stylonet.text.segments import Positions, spaced

# Round numbers, with no record of tuning.
PASSAGE_WORDS = 2000  # with the next, the protocol of the accuracy benchmark
PASSAGES_OF_WORK = 40  # at most, evenly spaced
_SHORTEST_PASSAGE = 500  # passages shrink towards this, until the median author has ten
_PASSAGES_IN_ALL = 6000  # time grows with the square of this
_BLOCKS_OF_AUTHOR = 4  # see `blocks_of`
_SHORTEST_WORK = 1000  # shorter texts are joined, so that they can give passages
_FEWEST_WORDS = 100  # of an author, to be a candidate
_MOST_AUTHORS = 2000


@dataclass(frozen=True, eq=False)
class KnownWorks:
    """Works in order of author. A subset keeps the numbering of the authors."""

    works: Passages
    authors: Positions  # of each work
    candidates: tuple[str, ...]  # each author's name
    within_works: bool = False  # whether single works were cut up to stand in for several

    @classmethod
    def read(cls, corpus: Corpus, settings: ModelSettings) -> tuple["KnownWorks", list[str]]:
        """Read the texts of `corpus` as works, with notes on what was left out."""
        return cls.of(corpus, HeldStream.read(corpus, settings, reading_order(corpus)))

    @classmethod
    def of(
        cls, corpus: Corpus, stream: HeldStream, questioned: Sequence[int] = ()
    ) -> tuple["KnownWorks", list[str]]:
        """`read`, from a stream in `reading_order` whose texts `questioned` lost some or all words.

        Texts that share a value in the column ``work`` are one work, and very short texts are
        joined with their author's next ones.
        """
        lengths = np.zeros(len(corpus), np.int64)
        lengths[reading_order(corpus)] = stream.lengths
        candidates: list[str] = []
        spans: list[tuple[int, int]] = []
        too_little, authors, first = [], [], 0
        for author, own_works in _works_by_author(corpus).items():
            sizes = [size for work in own_works if (size := int(lengths[work].sum()))]
            if sum(sizes) >= _FEWEST_WORDS:
                joined = _joined(sizes, min(_SHORTEST_WORK, sum(sizes) // 4))
                spans += pairwise(accumulate(joined, initial=first))
                authors += [len(candidates)] * len(joined)
                candidates.append(author)
            elif sizes:
                too_little.append(author)
            first += sum(sizes)
        notes = []
        if questioned:
            names = some("part of " * bool(lengths[at]) + corpus.names[at] for at in questioned)
            notes.append(f"Left out of the known texts, as they are questioned: {names}.")
        if empty := [
            corpus.names[at] for at in np.setdiff1d(np.flatnonzero(lengths == 0), questioned)
        ]:
            notes.append(f"Left out, as they have no words: {some(empty)}.")
        if too_little:
            notes.append(f"Left out, with under {_FEWEST_WORDS} known words: {some(too_little)}.")
        _check_number(candidates, notes)
        firsts, lasts = np.array(spans).T.copy()
        works = Passages(np.arange(len(spans)), firsts, lasts, stream)
        return cls(works, np.array(authors), tuple(candidates)), notes

    @property
    def present(self) -> Positions:
        """The authors who have a work here."""
        return np.unique(self.authors)

    @property
    def n_works(self) -> Positions:
        """For each work, how many its author has."""
        return np.bincount(self.authors)[self.authors]

    @property
    def ranks(self) -> Positions:
        """Each work's place among its author's works."""
        return np.arange(len(self.authors)) - np.searchsorted(self.authors, self.authors)

    def take(self, which: NDArray[np.bool_]) -> "KnownWorks":
        """Some of the works."""
        return replace(self, works=self.works.take(which), authors=self.authors[which])

    def without_marks(self) -> "KnownWorks":
        """The same works with no punctuation."""
        return replace(self, works=replace(self.works, stream=self.works.stream.without_marks()))

    def authors_of(self, passages: Passages) -> Positions:
        """The author of each passage of these works."""
        return self.authors[np.searchsorted(self.works.texts, passages.texts)]

    def with_several_works(self) -> "KnownWorks":
        """These works; or, if most authors have only one, with such works cut in three."""
        single = self.n_works == 1
        if 2 * single.sum() <= len(self.present):
            return self
        pieces, parents = self.works.divided(np.where(single, 3, 1))
        works = replace(pieces, texts=np.arange(len(pieces)))
        return KnownWorks(works, self.authors[parents], self.candidates, within_works=True)

    def passages(self) -> tuple[Passages, Positions]:
        """The passages to learn from, and for each a block of its author's neighbouring works."""
        totals = np.bincount(self.authors, self.works.lengths)
        size = np.clip(np.median(totals[self.present]) / 10, _SHORTEST_PASSAGE, PASSAGE_WORDS)
        fewest = np.where(self.n_works == 1, 2, 1)
        counts = np.maximum(np.rint(self.works.lengths / size).astype(np.int64), fewest)
        passages, works = self.works.divided(counts, PASSAGES_OF_WORK)
        if len(passages) > _PASSAGES_IN_ALL:
            kept = _thinned(self.authors[works])
            passages, works = passages.take(kept), works[kept]
        return passages, np.unique(blocks_of(self.authors)[works], return_inverse=True)[1]

    def splits(self, folds: Positions) -> Iterator[tuple["KnownWorks", "KnownWorks"]]:
        """For each fold, the other works and its own. Works of fold -1 are never held out."""
        for fold in np.unique(folds[folds >= 0]):
            yield self.take(folds != fold), self.take(folds == fold)


def blocks_of(authors: Positions) -> Positions:
    """Deal each author's items, in order, into a few numbered blocks. `authors` must be sorted.

    Blocks stand in for works, so that a book that comes as many files still counts about once.
    """
    ranks = np.arange(len(authors)) - np.searchsorted(authors, authors)
    within = ranks * _BLOCKS_OF_AUTHOR // np.bincount(authors)[authors]
    return np.unique(authors * _BLOCKS_OF_AUTHOR + within, return_inverse=True)[1]


def works_of(corpus: Corpus, texts: Iterable[int]) -> list[list[int]]:
    """These texts, work by work. Those that share a value in the column ``work`` are one."""
    has_works = any(column.casefold() == "work" for column in corpus.metadata)
    titles = corpus.column("work") if has_works else None
    works = defaultdict(list)
    for at in texts:
        works[at if titles is None or titles[at] is None else str(titles[at])].append(at)
    return list(works.values())


def reading_order(corpus: Corpus) -> list[int]:
    """The texts by author and work, so that each work is one stretch of a stream."""
    return [
        at for own_works in _works_by_author(corpus).values() for work in own_works for at in work
    ]


def _works_by_author(corpus: Corpus) -> dict[str, list[list[int]]]:
    """Each author's works, with the authors in order."""
    texts = defaultdict(list)
    for at, author in enumerate(corpus.column("author")):
        texts[str(author)].append(at)
    return {author: works_of(corpus, texts[author]) for author in sorted(texts)}


def _check_number(candidates: Sequence[str], notes: list[str]) -> None:
    if len(candidates) < 2:
        found = f"only {candidates[0]}" if candidates else "none"
        raise InputError(
            f"The known texts need at least 2 authors to compare; they have {found}. Add texts by "
            f"others, named Author_Title.txt or labelled with --metadata. {' '.join(notes)}".strip()
        )
    if len(candidates) > _MOST_AUTHORS:
        raise InputError(
            f"Attribution takes up to {_MOST_AUTHORS:,} candidates; got {len(candidates):,}. "
            "Check the authors with `stylonet inspect` (in Python, inspect_corpus), "
            "or keep fewer with --where."
        )


def _joined(sizes: list[int], least: int) -> list[int]:
    """The sizes of works, once each that is under `least` has taken in the next ones."""
    joined = sizes[:1]
    for size in sizes[1:]:
        if joined[-1] < least:
            joined[-1] += size
        else:
            joined.append(size)
    return joined


def _thinned(authors: Positions) -> Positions:
    """Evenly spaced passages of each author, under the highest quota that keeps the total low."""
    counts = np.bincount(authors)
    quota = max(4, *(n for n in range(counts.max()) if counts.clip(0, n).sum() <= _PASSAGES_IN_ALL))
    firsts = np.cumsum(counts) - counts
    return np.concatenate(
        [first + spaced(n, quota) for first, n in zip(firsts, counts, strict=True)]
    )
