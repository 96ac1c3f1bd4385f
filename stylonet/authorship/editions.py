"""Keeps an edition that coincides with some of the candidates from deciding a verdict."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import some
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.known import KnownWorks, reading_order
from stylonet.authorship.passages import Passages
from stylonet.corpus import Corpus
from stylonet.text.conventions import MARKS, Division, Sides, Usage, by_punctuation, by_spelling
from stylonet.text.segments import Positions

MOST_PROBABLE = 0.75  # for a verdict that the edition may explain; a convention
_UNEVEN = 0.3  # between two candidates' shares of known words in one edition; a convention
# These were chosen on plays that were held out; see docs/measurements.md.
_BLOCK = 20_000  # words, about a play
_IN_BLOCKS = 0.5  # the share of each edition's blocks that must have a word
_AFTER_APOSTROPHE = 0.3  # of a token's uses, as of the d in lov'd
_SAMPLE = 10_000  # tokens of each work, for its punctuation


@dataclass(frozen=True, eq=False)
class Editions:
    """Known works in two spellings, which the candidates do not have in equal measure."""

    shares: Floats  # of each candidate's known words, those in the second spelling
    sides: Sides  # of each questioned text
    unshared: frozenset[str]  # tokens that betray an edition even when spellings are joined
    note: str

    @classmethod
    def of(cls, known: KnownWorks, corpus: Corpus, asked: Corpus) -> "Editions | None":
        """None, and at no cost, unless spellings had to be joined."""
        if not (corpus.spelling and corpus.spelling.words):
            return None
        stream, order = known.works.stream, np.array(reading_order(corpus))
        deciding = np.zeros(len(corpus) + len(asked), bool)
        deciding[order] = stream.lengths > 0
        for division in by_spelling(Usage.of(corpus, asked), deciding):
            texts = order[stream.bounds.searchsorted(known.works.firsts, "right") - 1]
            sides = division.sides[texts]
            shares = _shares(known, sides)
            if np.ptp(shares) > _UNEVEN:
                note = (
                    f"Editions: {_contrast(known, shares, division)}. So punctuation and the words "
                    "that only one edition has are ignored."
                )
                return cls(shares, division.sides[len(corpus) :], _unshared(known, sides), note)
        return None

    def favour(self, texts: Positions, best: Positions, leads: Floats) -> NDArray[np.bool_]:
        """For passages of these texts, whether `best` has their edition and its rival has not."""
        gaps, sides = self.shares[best] - self.shares[_rivals(best, leads)], self.sides[texts]
        return np.where(sides < 0, abs(gaps), np.where(sides, gaps, -gaps)) > _UNEVEN


def capped(chances: Floats, leads: Floats, doubtful: NDArray[np.bool_]) -> Floats:
    """The chances, with whatever a doubtful leader has over the limit given to the runner-up."""
    rows, best, chances = np.arange(len(leads)), leads.argmax(axis=1), chances.copy()
    excess = np.where(doubtful, chances[rows, best] - MOST_PROBABLE, 0).clip(0)
    chances[rows, best] -= excess
    chances[rows, _rivals(best, leads)] += excess
    return chances


def punctuation_note(known: KnownWorks) -> str:
    """Why punctuation cannot be trusted, if some candidates' works lack a common mark."""
    works, tokens = known.works, known.works.stream.tokens
    marks = {token: at for at, token in enumerate(tokens) if token in MARKS}
    columns = np.full(len(tokens), len(MARKS), np.int8)
    columns[list(marks.values())] = [list(MARKS).index(mark) for mark in marks]
    heads = Passages(
        works.texts, works.firsts, np.minimum(works.lasts, works.firsts + _SAMPLE), works.stream
    )
    ids, starts, stops = heads.token_spans()
    counts = [
        np.bincount(columns[ids[start:stop]], minlength=len(MARKS) + 1)[:-1]
        for start, stop in zip(starts, stops, strict=True)
    ]
    for division in by_punctuation(np.array(counts, float), heads.lengths.astype(float)):
        if np.ptp(shares := _shares(known, division.sides)) > _UNEVEN:
            return (
                f"Editions: {_contrast(known, shares, division)}. That cannot be told from an "
                "editor's habit, so punctuation is ignored."
            )
    return ""


def _shares(known: KnownWorks, sides: Sides) -> Floats:
    """Each candidate's share of words on side 1. Works that show neither side hardly count."""
    weights = known.works.lengths * np.where(sides < 0, 1e-6, 1)
    values = np.where(sides < 0, 0.5, sides)
    return np.bincount(known.authors, weights * values) / np.bincount(known.authors, weights)


def _contrast(known: KnownWorks, shares: Floats, division: Division) -> str:
    upper, names = shares > (shares.min() + shares.max()) / 2, np.array(known.candidates, object)
    first, second = division.habits
    return (
        f"the works of {some(names[~upper], 3)} tend to have {division.quoted(first)}, and those "
        f"of {some(names[upper], 3)} {division.quoted(second)}"
    )


def _rivals(best: Positions, leads: Floats) -> Positions:
    return np.where(np.arange(leads.shape[1]) == best[:, None], -np.inf, leads).argmax(axis=1)


def _unshared(known: KnownWorks, sides: Sides) -> frozenset[str]:
    """The tokens that either edition mostly lacks, and those that apostrophes cut off."""
    stream = known.works.stream
    n_tokens, (ids, starts, stops) = len(stream.tokens), known.works.token_spans()
    dropped = np.zeros(n_tokens, bool)
    for side in (0, 1):
        works = np.flatnonzero(sides == side)
        lengths = known.works.lengths[works]
        blocks = (np.cumsum(lengths) - lengths // 2) // _BLOCK
        holding = np.zeros(n_tokens, int)
        for block in np.unique(blocks):
            spans = [ids[starts[work] : stops[work]] for work in works[blocks == block]]
            holding += np.bincount(np.concatenate(spans), minlength=n_tokens) > 0
        dropped |= holding < _IN_BLOCKS * len(np.unique(blocks))
    if stream.has_marks:
        after = ids[1:][ids[:-1] == stream.tokens.index("'")]
        uses = np.bincount(ids, minlength=n_tokens)
        dropped |= np.bincount(after, minlength=n_tokens) > _AFTER_APOSTROPHE * uses
    return frozenset(np.array(stream.tokens, object)[dropped])
