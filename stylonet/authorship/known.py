"""The known texts as works of numbered authors, and the folds that hold some of them out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from stylonet.authorship.passages import Passages, whole_texts
from stylonet.authorship.stream import Positions, Stream
from stylonet.corpus import Corpus
from stylonet.distances.whitened import spaced
from stylonet.errors import InputError, some

PASSAGE_WORDS = 2000
_SHORTEST_PASSAGE = 500
_PASSAGES_OF_WORK = 40
_PASSAGES_IN_ALL = 6000  # time grows with the square of this
_BLOCKS_OF_AUTHOR = 4
_SHORTEST_WORK = 1000
_FEWEST_WORDS = 100  # of an author
_MOST_AUTHORS = 2000


@dataclass(frozen=True, eq=False)
class Known:
    """Works in order of author. A subset keeps the numbering of the authors."""

    works: Passages
    authors: Positions  # of each work
    candidates: tuple[str, ...]  # each author's name
    cut: bool = False  # whether single works were cut up to stand in for several

    @classmethod
    def of(cls, corpus: Corpus, stream: Stream) -> tuple["Known", list[str]]:
        """Sort the texts of `corpus` into works, with notes on what was left out.

        Texts that share a value in the column ``work`` are one work, and very short texts are
        joined with their author's next ones.
        """
        lengths = stream.lengths
        titles = work_names(corpus)
        shelves: dict[str, dict[object, list[int]]] = defaultdict(lambda: defaultdict(list))
        for at, author in enumerate(corpus.column("author")):
            if lengths[at]:
                shelves[str(author)][titles[at]].append(at)
        totals = {
            author: sum(lengths[texts].sum() for texts in shelf.values())
            for author, shelf in sorted(shelves.items())
        }
        candidates = tuple(author for author, total in totals.items() if total >= _FEWEST_WORDS)
        notes = []
        if empty := [name for name, n in zip(corpus.names, lengths, strict=True) if not n]:
            notes.append(f"Left out, as they have no words: {some(empty)}.")
        if slight := [author for author in totals if totals[author] < _FEWEST_WORDS]:
            notes.append(f"Left out, with under {_FEWEST_WORDS} known words: {some(slight)}.")
        _check_number(candidates, notes)
        works, authors = [], []
        for number, author in enumerate(candidates):
            least = min(_SHORTEST_WORK, totals[author] // 4)
            joined = _joined(list(shelves[author].values()), lengths, least)
            works += joined
            authors += [number] * len(joined)
        order = [text for work in works for text in work]
        stream = stream.regrouped(order, [lengths[work].sum() for work in works])
        return cls(whole_texts(stream), np.array(authors), candidates), notes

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

    def take(self, which: NDArray[np.bool_]) -> "Known":
        """Some of the works."""
        return replace(self, works=self.works.take(which), authors=self.authors[which])

    def without_marks(self) -> "Known":
        """The same works with no punctuation."""
        return replace(self, works=replace(self.works, stream=self.works.stream.without_marks()))

    def authors_of(self, passages: Passages) -> Positions:
        """The author of each passage of these works."""
        return self.authors[np.searchsorted(self.works.texts, passages.texts)]

    def with_several_works(self) -> "Known":
        """These works; or, if most authors have only one, with such works cut in three."""
        single = self.n_works == 1
        if 2 * single.sum() <= len(self.present):
            return self
        pieces, parents = self.works.divided(np.where(single, 3, 1))
        works = replace(pieces, texts=np.arange(len(pieces)))
        return Known(works, self.authors[parents], self.candidates, cut=True)

    def passages(self) -> tuple[Passages, Positions]:
        """The passages to learn from, and for each a block of its author's neighbouring works."""
        totals = np.bincount(self.authors, self.works.lengths)
        size = np.clip(np.median(totals[self.present]) / 10, _SHORTEST_PASSAGE, PASSAGE_WORDS)
        fewest = np.where(self.n_works == 1, 2, 1)
        counts = np.maximum(np.rint(self.works.lengths / size).astype(np.int64), fewest)
        passages, works = self.works.divided(counts, _PASSAGES_OF_WORK)
        if len(passages) > _PASSAGES_IN_ALL:
            kept = _thinned(self.authors[works])
            passages, works = passages.take(kept), works[kept]
        return passages, np.unique(blocks_of(self.authors)[works], return_inverse=True)[1]

    def splits(self, folds: Positions) -> Iterator[tuple["Known", "Known"]]:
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


def work_names(corpus: Corpus) -> list[object]:
    """What tells each text's work apart: its value in the column ``work``, or else its position."""
    has_works = any(column.casefold() == "work" for column in corpus.metadata)
    titles = corpus.column("work") if has_works else [None] * len(corpus)
    return [at if title is None else str(title) for at, title in enumerate(titles)]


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
            "Check the authors with `stylonet inspect`, or keep fewer with --where."
        )


def _joined(works: list[list[int]], lengths: Positions, least: int) -> list[list[int]]:
    joined: list[list[int]] = []
    held = least
    for texts in works:
        if held >= least:
            joined.append([])
            held = 0
        joined[-1] += texts
        held += lengths[texts].sum()
    return joined


def _thinned(authors: Positions) -> Positions:
    """Evenly spaced passages of each author, under the highest quota that keeps the total low."""
    counts = np.bincount(authors)
    quota = max(4, *(n for n in range(counts.max()) if counts.clip(0, n).sum() <= _PASSAGES_IN_ALL))
    firsts = np.cumsum(counts) - counts
    return np.concatenate(
        [first + spaced(n, quota) for first, n in zip(firsts, counts, strict=True)]
    )
