"""Short quotations around a word or phrase."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

import numpy as np

from stylonet.corpus import Corpus
from stylonet.text.pieces import Prose
from stylonet.text.reading import Opened, read_each
from stylonet.text.tokenizer import Located

Wanted = TypeVar("Wanted")
Quoted = TypeVar("Quoted")

_SPACES = re.compile(r"\s+")
_LONGEST_SIDE = 200  # characters, since a table of figures may lie between two words
_BLOCK = 1 << 22  # bytes of tokens that are copied at a time, to be searched


@dataclass(frozen=True, slots=True)
class Quotation:
    """A match with the words around it, as the text spells them, on one line."""

    before: str
    match: str
    after: str
    position: int  # of the match's first token, counted from 0

    def __str__(self) -> str:
        return self.before + self.match + self.after


def one_line(text: str) -> str:
    """`text` with each run of white space as one space."""
    return _SPACES.sub(" ", text)


def quote_each(
    corpus: Corpus,
    wanted: Sequence[tuple[int, Wanted]],
    quote: Callable[[Prose, list[Wanted]], Iterable[Quoted]],
) -> list[Quoted]:
    """An answer to each (text, request), by ``quote(prose, requests)``. A text is read once."""
    corpus.require_texts("Quoting")
    places = defaultdict(list)
    for place, (text, _) in enumerate(wanted):
        places[corpus.names[text]].append(place)

    def answered(name: str, opened: Opened) -> list[tuple[int, Quoted]]:
        answers = quote(opened.text, [wanted[place][1] for place in places[name]])
        return list(zip(places[name], answers, strict=True))

    texts = sorted({text for text, _ in wanted})
    found = dict(chain.from_iterable(read_each(answered, corpus, task="Quoting", order=texts)))
    return [found[place] for place in range(len(wanted))]


class Concordance:
    """Looks up phrases in one text, or in its tokens ``first:stop``."""

    def __init__(self, tokens: Located, first: int = 0, stop: int | None = None) -> None:
        self._tokens, self._first = tokens, first
        self._stop = len(tokens) if stop is None else stop
        self._start = int(tokens.bounds[first])
        self._stream = tokens.stream[self._start : tokens.bounds[self._stop]].data
        self._block = 0, b""  # where it starts, and its bytes

    def quotations(
        self, phrase: str, *, most: int = 3, words: int = 8, whole_words: bool = True
    ) -> list[Quotation]:
        """Up to `most` uses of `phrase`, spread over the text, in order.

        `phrase` is tokens as the tokeniser spells them, with one space between. Without
        `whole_words` it is a run of characters, and the match is the tokens that it touches.
        """
        wanted = (f" {phrase} " if whole_words else phrase).encode()
        if not wanted.strip() or (earliest := self._find(wanted, 0)) < 0:
            return []
        found: set[int] = set()
        for part in range(most):
            at = self._find(wanted, (1 + len(self._stream)) * (2 * part + 1) // (2 * most))
            if at < 0 or at in found:
                at = earliest
                while at in found:
                    at = self._find(wanted, at + 1)
            if at < 0:
                break
            found.add(at)
        lead, length = len(wanted) - len(wanted.lstrip()) - 1, len(wanted.strip())
        starts = np.array(sorted(found), np.int64) + lead + self._start
        firsts = np.searchsorted(self._tokens.bounds, starts.astype(np.uint32), "right") - 1
        stops = np.searchsorted(self._tokens.bounds, (starts + length).astype(np.uint32))
        return [
            self._quote(first, stop, words)
            for first, stop in zip(firsts.tolist(), stops.tolist(), strict=True)
        ]

    def _find(self, wanted: bytes, start: int) -> int:
        """As `bytes.find`, in the tokens with one more space before them."""
        for first in range(start - start % _BLOCK, 1 + len(self._stream), _BLOCK):
            stop = min(first + _BLOCK + len(wanted), 1 + len(self._stream))
            if self._block[0] != first or first + len(self._block[1]) < stop:
                own = self._stream[max(first - 1, 0) : stop + _LONGEST_SIDE]
                self._block = first, b"".join((b" " * (first == 0), own))
            if (at := self._block[1].find(wanted, max(start - first, 0))) >= 0:
                return first + at
        return -1

    def _quote(self, first: int, stop: int, words: int) -> Quotation:
        """Tokens ``first:stop``, with up to `words` tokens on either side."""
        text, offsets = self._tokens.text, self._tokens.offsets
        start, end = offsets[first][0], offsets[stop - 1][1]
        left = offsets[max(first - words, self._first)][0]
        right = offsets[min(stop + words, self._stop) - 1][1]
        before = text[max(left, start - _LONGEST_SIDE) : start]
        after = text[end : min(right, end + _LONGEST_SIDE)]
        match = text[start:end]
        return Quotation(one_line(before), one_line(match), one_line(after), first - self._first)
