"""Tells a title from the first entry of a list that has no header."""

import re
from collections.abc import Sequence
from itertools import pairwise

from stylonet._core.errors import InputError

_RULE = re.compile(r"\s*[-=_*~]{3,}\s*")
_NAME_OF_A_LIST = re.compile(
    r"\b(vocabulary|(key|stop|function|frequent) ?words|(word|stop) ?list|dictionary|glossary"
    r"|lexicon|(key|search) terms|list of)\b",
    re.IGNORECASE,
)


def title_length(lines: Sequence[str], *, of_words: bool = False) -> int:
    """How many of the first lines are no entries. Comments must have been taken out.

    A title is underlined, or starts with a capital and says that a list follows. Another
    phrase that stands apart may be either, and is refused. In a list `of_words`, a title needs no
    capital, and may instead end in a colon.
    """
    top = next((at for at, line in enumerate(lines) if line.strip()), len(lines))
    title, *below = [line.strip() for line in lines[top : top + 30]] or [""]
    entries = [line for line in below if line]
    if not entries:
        return 0
    if _RULE.fullmatch(below[0]) and title and not _RULE.fullmatch(title):
        return top + 2
    named, has_terms = _NAME_OF_A_LIST.search(title), re.search(r"[:=,;\t].", title)
    if of_words and not has_terms and (re.search(r"\w\w:$", title) or (named and " " in title)):
        return top + 1
    if not title[0].isupper() or re.search(r"[*@?]", title):
        return 0
    # Where every entry stands apart, an empty line shows nothing.
    apart = not below[0] and any(map(all, pairwise(below)))
    unlike = apart or " " in title or title.endswith(":") or not entries[0][0].isupper()
    if named and unlike and not has_terms:
        return top + 1
    if apart and (named if has_terms else " " in title):
        raise InputError(
            f"{title[:60]!r} may be a title or an entry. "
            "Put # before a title, or remove the empty line after an entry."
        )
    return 0
