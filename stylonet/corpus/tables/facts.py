"""Tells the facts in a table of frequencies, such as each text's year and total, from its words."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from stylonet._core.errors import InputError
from stylonet.corpus.model import Value
from stylonet.corpus.tables import cells

TOTALS = re.compile(r"|(grand|row)?(totals?|sum)|summe|gesamt")
_LENGTHS = re.compile(rf"{TOTALS.pattern}|n|size|length|(n|num|total)?(word|token)s?(count)?")
_YEARS = re.compile(
    r"(pub|publication|birth|death)?(year|date)|decade|born|died|published|jahr|année|anno|año|rok"
)
_OTHERS = re.compile(
    r"(doc|text)?id|index|age|century|month|volume|chapter|session|gender|party|types|sentences"
)
_FEW = 10  # in a table of fewer words, any of them may outweigh the rest
_MANY = 100  # among so many, a table that keeps capitals has several


def without_facts(
    words: Sequence[str], matrix: Any, *, as_written: bool
) -> tuple[list[str], Any, dict[str, tuple[Value, ...]]]:
    """The words, their columns of `matrix`, and the other columns as metadata.

    A heading alone proves nothing, as "year" is a word too. Its numbers must prove it, or, if the
    words are in their order `as_written`, its place and spelling.
    """
    totals = matrix.sum(axis=0)
    keys = [cells.column_key(word) or word for word in words]  # a full stop may be a feature
    facts = _by_numbers(words, keys, matrix, totals)
    if as_written:
        facts += _by_place(words, keys, totals, sorted(set(range(len(words))) - set(facts)))
    described = {}
    for at in sorted(at for at in facts if words[at]):
        blank = 0 if _YEARS.fullmatch(keys[at]) else None  # an empty cell was read as 0
        values = _column(matrix, at).tolist()
        described[words[at]] = cells.typed([cells.spelled(v) * (v != blank) for v in values])
    kept = sorted(set(range(len(words))) - set(facts))
    return [words[at] for at in kept], matrix[:, kept] if facts else matrix, described


def _column(matrix: Any, at: int) -> Any:
    return matrix[:, [at]].sum(axis=1)


def _question(word: str) -> InputError:
    return InputError(
        f"is {word} a word, or a fact about the texts? Move a fact to --metadata. If it is a word, "
        "put it among the others, by frequency or by the alphabet."
    )


def _by_numbers(words: Sequence[str], keys: list[str], matrix: Any, totals: Any) -> list[int]:
    """Years that would be a large part of the texts, and sums or lengths of the texts."""
    facts = []
    for at in (at for at, key in enumerate(keys) if _YEARS.fullmatch(key)):
        years = (values := _column(matrix, at))[values > 0]
        dated = ((years >= 1000) & (years <= 2100)) | (years > 10_000_000)  # or as 18510314
        like_others = len(words) < _FEW and np.count_nonzero(totals > totals[at] / 2) > 1
        if dated.all() and totals[at] > totals.sum() / 50 and not like_others:
            facts.append(at)
    for at in np.argsort(-totals, kind="stable")[: len(facts) + 3].tolist():
        values, others = _column(matrix, at), len(words) - len(facts) - 1
        rest = matrix.sum(axis=1) - values - sum(_column(matrix, fact) for fact in facts)
        named, many = _LENGTHS.fullmatch(keys[at]), others >= _FEW
        is_sum = others > 1 and np.allclose(values, rest, rtol=1e-3)
        # A length is more than the sum where the table holds only the frequent words.
        is_length = named and many and (values >= rest).all()
        if at not in facts and (is_length or (is_sum and (named or many))):
            facts.append(at)
    return facts


def _by_place(words: Sequence[str], keys: list[str], totals: Any, left: list[int]) -> list[int]:
    """Headings such as Age before or after words in lower case. Other odd ones are asked about."""

    def named(at: int) -> bool:
        return any(kind.fullmatch(keys[at]) for kind in (_LENGTHS, _YEARS, _OTHERS))

    plain = [at for at in left if words[at] == "I" or not re.search("[A-Z_]", words[at])]
    odd = sorted(set(left) - set(plain))
    facts = []
    if len(odd) < min(_FEW, len(plain)) and not any(plain[0] < at < plain[-1] for at in odd):
        facts = list(filter(named, odd))
        left = [at for at in left if at not in facts]
        if left[0] in odd and len(plain) >= _MANY:
            raise _question(words[left[0]])
    listed, rises = [words[at] for at in left], np.diff(totals[left]) > 0
    if len(left) < 3 or listed == sorted(listed):
        return facts
    first, last = left[0], left[-1]
    # No word of that kind is the most frequent of many, or the only one that is out of its rank.
    outweighs = totals[first] > totals[left].sum() / 2
    if named(first) and (len(left) >= _FEW or outweighs or _OTHERS.fullmatch(keys[first])):
        raise _question(words[first])
    if named(last) and len(left) >= _FEW and rises[-1] and not rises[:-1].any():
        raise _question(words[last])
    return facts
