"""Punctuation, which counts alike however it was typed."""

import unicodedata
from functools import cache

import numpy as np

from stylonet.text.kernels.marks import DROPPED, Ids, Positions, tidy_marks
from stylonet.text.lexicon import Lexicon, Spans

_MARKUP = frozenset("*#@&%/\\§¶†‡•·[]{}")
PLAIN_MARKS = (".", "…", "'", "-")  # the kernel relies on the ids of the first two


def with_plain_marks(ids: Ids, bounds: Positions, lexicon: Lexicon) -> tuple[Ids, Ids, Positions]:
    """`tidy_marks` for the ids of a lexicon that begins with `plain_marks`."""
    entries = lexicon.entries()
    plain, is_word = np.arange(len(lexicon), dtype=np.int32), np.ones(len(lexicon), bool)
    alone = np.flatnonzero(entries.are_characters())
    for at, character in zip(alone.tolist(), entries.take(alone).strings(), strict=True):
        if (mark := _counted_as(character)) is not None:
            is_word[at] = False
            plain[at] = PLAIN_MARKS.index(mark) if mark in PLAIN_MARKS else at if mark else DROPPED
    return tidy_marks(ids, bounds, plain, is_word)


@cache
def plain_marks() -> Spans:
    """The marks that stand for others."""
    return Spans.of(PLAIN_MARKS)


@cache
def _counted_as(character: str) -> str | None:
    """A mark's plain form; empty for symbols and markup, and None for what is no mark."""
    category = unicodedata.category(character)
    if category[0] not in "PS":
        return None
    if category in ("Pi", "Pf") or character in "\"'`´「」『』":
        return "'"
    if category == "Pd" or character == "−":
        return "-"
    return "" if category[0] == "S" or category == "Pc" or character in _MARKUP else character
