"""The sentences, or other units, behind a joint frequency."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from stylonet._core.workers import parallel_map
from stylonet.text.quotations import one_line
from stylonet.text.reading import Opened
from stylonet.text.sentences import sentence_ends
from stylonet.wordmaps.occurrences import Integers, Occurrences
from stylonet.wordmaps.units import numbered

Wanted = tuple[int, int, int, int]  # two entries, and the units first:stop that they share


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
    by_text: dict[int, list[tuple[int, Wanted]]] = defaultdict(list)
    order = 0
    for a, b in pairs:
        firsts, stops = _shared(found, np.intersect1d(covered(a), covered(b), assume_unique=True))
        if most is not None and len(firsts) > most:
            spread = (2 * np.arange(most) + 1) * len(firsts) // (2 * most)
            firsts, stops = firsts[spread], stops[spread]
        texts = np.searchsorted(found.text_units, firsts, "right") - 1
        for text, first, stop in zip(texts.tolist(), firsts.tolist(), stops.tolist(), strict=True):
            by_text[text].append((order, (a, b, first, stop)))
            order += 1
    read = (each for quoted in parallel_map(_read, by_text.items(), found) for each in quoted)
    return [passage for _, passage in sorted(read, key=lambda each: each[0])]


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


def _read(
    job: tuple[int, list[tuple[int, Wanted]]], found: Occurrences
) -> list[tuple[int, Passage]]:
    index, wanted = job
    matcher, first_unit = found.matcher, found.text_units[index]
    units = found.context.cut([Opened.of(found.corpus.texts[index]).text], matcher.tokenizer)
    text, offsets = units.tokens.text, units.tokens.offsets
    hit_firsts, hit_stops, terms = matcher.find(units.tokens, units.sentences)
    entries = matcher.table[terms, 3]
    ends = np.concatenate(([0], sentence_ends(text), [len(text)]))
    quoted = []
    for order, (a, b, first, stop) in wanted:
        start, end = units.extent(first - first_unit)[0], units.extent(stop - 1 - first_unit)[1]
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
        quoted.append((order, Passage(*names, start + 1, stop - first, tuple(pieces))))
    return quoted
