"""The sentences, or other units, behind a joint frequency."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise

import numpy as np

from stylonet.text.pieces import Prose
from stylonet.text.quotations import one_line, quote_each
from stylonet.text.segments import numbered
from stylonet.text.sentences import sentence_ends
from stylonet.wordmaps.occurrences import Integers, Occurrences

# A text, two entries, and the units first:stop that they share.
Wanted = tuple[int, int, int, int, int]


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of one text in which entries `a` and `b` occur together."""

    a: str
    b: str
    name: str
    position: int  # of its first word, counted from 1
    units: int  # what it adds to the joint frequency: 1, or the number of overlapping spans
    pieces: tuple[str, ...]  # its text; every second piece is a match of `a` or `b`

    @property
    def text(self) -> str:
        """As the text spells it, on one line."""
        return "".join(self.pieces)


def passages(
    found: Occurrences, pairs: Iterable[tuple[int, int]], most: int | None = None
) -> list[Passage]:
    """Each pair's passages in reading order, or `most` of them, evenly spread."""
    covered = cache(lambda entry: _covered(found, entry))
    wanted: list[tuple[int, Wanted]] = []
    for a, b in pairs:
        firsts, stops = _shared(found, np.intersect1d(covered(a), covered(b), assume_unique=True))
        if most is not None and len(firsts) > most:
            spread = (2 * np.arange(most) + 1) * len(firsts) // (2 * most)
            firsts, stops = firsts[spread], stops[spread]
        texts = np.searchsorted(found.text_units, firsts, "right") - 1
        for text, first, stop in zip(texts.tolist(), firsts.tolist(), stops.tolist(), strict=True):
            wanted.append((text, (text, a, b, first, stop)))
    return quote_each(found.corpus, wanted, partial(_quote, found))


def _covered(found: Occurrences, entry: int) -> Integers:
    """The units that hold an entry."""
    own = found.entries == entry
    stops = found.stops[own]
    firsts = np.maximum(found.firsts[own], np.append(0, stops)[:-1])
    hits, within = numbered(stops - firsts)
    return firsts[hits] + within


def _shared(found: Occurrences, units: Integers) -> tuple[Integers, Integers]:
    """Overlapping spans are quoted once, as a run."""
    if found.context.unit != "span" or not len(units):
        return units, units + 1
    opens = (np.diff(units, prepend=-2) > 1) | np.isin(units, found.text_units)
    return units[opens], units[np.append(opens[1:], True)] + 1


def _quote(found: Occurrences, prose: Prose, wanted: list[Wanted]) -> Iterator[Passage]:
    matcher = found.matcher
    cut = found.context.cut([prose], matcher.tokenizer)
    text, offsets = cut.tokens.text, cut.tokens.offsets
    hit_firsts, hit_stops, terms = matcher.find(cut.tokens, cut.sentences)
    entries = matcher.table[terms, 3]
    ends = np.concatenate(([0], sentence_ends(text), [len(text)]))
    for index, a, b, first, stop in wanted:
        before = found.text_units[index]
        start, end = cut.units.extent(first - before)[0], cut.units.extent(stop - 1 - before)[1]
        cuts = [offsets[start][0]]
        for hit in range(*hit_firsts.searchsorted([start, end])):
            if entries[hit] in (a, b):
                cuts += [offsets[hit_firsts[hit]][0], offsets[hit_stops[hit] - 1][1]]
        cuts.append(max(cuts[-1], offsets[end - 1][1]))
        if not found.context.length:  # with the opening and closing punctuation
            cuts[0] = ends[ends.searchsorted(cuts[0], "right") - 1]
            cuts[-1] = ends[ends.searchsorted(cuts[-1])]
        pieces = [one_line(text[left:right]) for left, right in pairwise(cuts)]
        pieces[0], pieces[-1] = pieces[0].lstrip(), pieces[-1].rstrip()
        names = matcher.entries[a], matcher.entries[b], found.corpus.names[index]
        yield Passage(*names, start + 1, stop - first, tuple(pieces))
