"""Short quotations around a word or phrase."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet.features.tokenizer import Tokens

_SPACES = re.compile(r"\s+")
_LONGEST_SIDE = 200  # characters, since a table of figures may lie between two words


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


def quote(
    text: str, offsets: NDArray[np.uint32], first: int, stop: int, words: int = 8
) -> Quotation:
    """Tokens ``first:stop``, with up to `words` tokens on either side."""
    start, end = int(offsets[first, 0]), int(offsets[stop - 1, 1])
    left = int(offsets[max(first - words, 0), 0])
    right = int(offsets[min(stop + words, len(offsets)) - 1, 1])
    before = text[max(left, start - _LONGEST_SIDE) : start]
    after = text[end : min(right, end + _LONGEST_SIDE)]
    return Quotation(one_line(before), one_line(text[start:end]), one_line(after), first)


class Concordance:
    """Looks up phrases in one text, whose `tokens` were split with ``offsets=True``."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._stream = b" " + tokens.stream[: tokens.bounds[-1]].tobytes()

    def quotations(
        self, phrase: str, *, most: int = 3, words: int = 8, whole_words: bool = True
    ) -> list[Quotation]:
        """Up to `most` uses of `phrase`, spread over the text, in order.

        `phrase` is tokens as the tokeniser spells them, with one space between. Without
        `whole_words` it is a run of characters, and the match is the tokens that it touches.
        """
        wanted = (f" {phrase} " if whole_words else phrase).encode()
        stream, tokens = self._stream, self._tokens
        if not wanted.strip() or wanted not in stream:
            return []
        found: set[int] = set()
        for part in range(most):
            at = stream.find(wanted, len(stream) * (2 * part + 1) // (2 * most))
            if at < 0 or at in found:
                at = stream.find(wanted)
                while at in found:
                    at = stream.find(wanted, at + 1)
            if at < 0:
                break
            found.add(at)
        # The stream has one more byte at its start than the tokens' own.
        lead, length = len(wanted) - len(wanted.lstrip()) - 1, len(wanted.strip())
        starts = np.array(sorted(found), np.int64) + lead
        firsts = np.searchsorted(tokens.bounds, starts.astype(np.uint32), "right") - 1
        stops = np.searchsorted(tokens.bounds, (starts + length).astype(np.uint32))
        return [
            quote(tokens.text, tokens.offsets, first, stop, words)
            for first, stop in zip(firsts.tolist(), stops.tolist(), strict=True)
        ]
