"""Filters and pools the texts of a corpus by their metadata."""

import marshal
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from stylonet._core.errors import InputError, did_you_mean, some
from stylonet._core.settings import CONDITION
from stylonet.corpus.decoding import about
from stylonet.corpus.model import Columns, Content, Corpus, Text, Value, column_of
from stylonet.corpus.tables import cells

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_YEAR_FIRST = re.compile(r"\d{4}(?!\d|[.,]\d+$)")
_DATE = re.compile(r"\d{4}(-(0[1-9]|1[0-2])(-\d\d([ T].*)?)?)?")


Lengths = Callable[[Corpus], Sequence[int]]


def filtered(corpus: Corpus, conditions: Sequence[str], lengths: Lengths | None) -> Corpus:
    """The texts that meet every condition. ``words`` is their length, unless it is a column."""
    of_length = [each for each in conditions if CONDITION.findall(each)[0][0].lower() == "words"]
    remarks = []
    if of_length and "words" in map(str.lower, corpus.metadata):
        remarks.append("--where took words from the metadata's column, and did not count them.")
        of_length = []
    others = [each for each in conditions if each not in of_length]
    kept = corpus.take(meeting(corpus.names, corpus.metadata, others))
    if of_length:  # last, so that only the texts that are left are read
        words = _lengths(kept, lengths)
        try:
            kept = kept.take(meeting(kept.names, {"words": words}, of_length))
        except InputError as error:
            span = f"The texts have from {min(words):,} to {max(words):,} words."
            raise InputError(f"{error.message} {span}") from None
    remarks.append(f"Kept {len(kept):,} of {len(corpus):,} texts: {' and '.join(conditions)}.")
    return replace(kept, remarks=(*corpus.remarks, *remarks))


def _lengths(corpus: Corpus, lengths: Lengths | None) -> tuple[int, ...]:
    if corpus.table is None:
        assert lengths is not None
        return tuple(lengths(replace(corpus, _removed={})))  # no notes on texts that are dropped
    if corpus.table.relative:
        raise InputError(
            "A table of percentages does not tell its texts' lengths. "
            "Give the texts, or a column `words` with --metadata."
        )
    return tuple(map(int, corpus.table.values.sum(axis=1)))


def meeting(names: tuple[str, ...], metadata: Columns, conditions: Sequence[str]) -> set[int]:
    """The rows that meet every condition; an error if none does."""
    kept = set(range(len(names)))
    for condition in conditions:
        column, sign, wanted = CONDITION.findall(condition)[0]
        values = column_of({"name": names, **metadata}, column)
        with about(f"--where {condition}"):
            meets = _test(values, sign, cells.tidy(wanted))
        kept = {row for row in kept if meets(values[row])}
    if not kept:
        raise InputError(f"No text meets --where {' and '.join(conditions)}. Loosen it.")
    return kept


def _test(values: Sequence[Value], sign: str, wanted: str) -> Callable[[Value], bool]:
    filled = set(values) - {None}
    numeric = any(type(value) in (int, float) for value in filled)

    def key(value: Value) -> Any:
        if numeric and value not in (None, ""):
            if not isinstance(value, str) or value.removeprefix("-").isdecimal():
                return int(value) if isinstance(value, str) else value  # exact, however long
            if (number := cells.number(str(value), ".")) is None:
                raise InputError(f"the column holds numbers, and {value!r} is not plainly one.")
            return number
        return cells.spelled(value).casefold().removesuffix(".")

    present = {key(value) for value in set(values)}
    ordered, numeral = sign in _ORDERINGS, not numeric and wanted[:1].isdigit()
    if numeral and ordered:  # dates, or years with a mark, such as 1850? or 1850s
        if not all(_YEAR_FIRST.match(str(value)) for value in filled):
            raise InputError("the column holds text, which has no order of size. Correct it.")
        # A date is compared only as far as it is given, so that date<=1900 takes in that year.
        day = wanted if re.fullmatch(r"\d{4}\D*", wanted) else _iso(wanted)
        return lambda value: value is not None and _ORDERINGS[sign](str(value)[: len(day)], day)
    if numeral and 2 * sum(bool(_DATE.fullmatch(str(value))) for value in filled) > len(filled):
        starts = tuple(each.strip() for each in re.split("[|,]", wanted))
        starts = tuple(each if key(each) in present else _iso(each) for each in starts)
        within = re.compile(rf"({'|'.join(map(re.escape, starts))})(?![.,]?\d)")
        return lambda value: bool(within.match(str(value))) != (sign == "!=")
    if ordered:
        limit = key(wanted or "?")
        return lambda value: value is not None and _ORDERINGS[sign](key(value), limit)
    choices = [wanted]
    if numeric or key(wanted) not in present:
        choices = [each.strip() for each in wanted.split("|" if "|" in wanted else ",")]
    for choice in choices:
        if key(choice) not in present:
            known = sorted(map(str, filled))
            hint = did_you_mean(choice, known) or f" The values are {some(known, 8)}."
            raise InputError(f"no text has the value {choice!r}.{hint}")
    # Where the column keeps a1 and A1 apart, so does a condition that spells one of them.
    keys = {key(choice) for choice in choices if choice not in filled}
    return lambda value: (value in choices or key(value) in keys) != (sign == "!=")


def _iso(written: str) -> str:
    date = str(cells.typed([written])[0])
    if not _DATE.fullmatch(date):
        raise InputError("write the date as 1851, 1851-03 or 1851-03-14.")
    return date


def pooled(corpus: Corpus, columns: Sequence[str]) -> Corpus:
    """One text for each set of values in `columns`. Other columns keep what its texts agree on."""
    members, unknown, values_of = defaultdict(list), [], dict[str, list[str]]()
    for row, shared in enumerate(zip(*map(corpus.column, columns), strict=True)):
        labels = list(map(cells.spelled, shared))
        if not all(labels):
            unknown.append(corpus.names[row])
        elif values_of.setdefault(name := "_".join(labels), labels) == labels:
            members[name].append(row)
        else:
            raise InputError(f"Two pools would be called {name}. Take the _ out of their values.")
    lacked = " or no ".join(columns)
    remarks = [f"Left out texts with no {lacked}: {some(unknown)}."] if unknown else []
    if not members:
        raise InputError(f"--pool-by {','.join(columns)}: no text has a value. Choose another.")
    names, pools = zip(*sorted(members.items()), strict=True)
    by = " and ".join(columns)
    remarks.append(f"Pooled {sum(map(len, pools)):,} texts into {len(pools):,} by {by}.")
    metadata = {}
    for key, values in corpus.metadata.items():
        agreed = [values[p[0]] if len({values[row] for row in p}) == 1 else None for p in pools]
        if key == "author":
            agreed = [author or name for author, name in zip(agreed, names, strict=True)]
        if any(value is not None for value in agreed):
            metadata[key] = tuple(agreed)
    table, texts = corpus.table, []
    if table is None:
        for name, pool in zip(names, pools, strict=True):
            texts.append(_joined(name, tuple(corpus.texts[row] for row in pool)))
    else:
        table = replace(table, values=_summed(table.values, pools, table.relative))
        if table.relative:
            remarks.append("The table has no lengths, so each text weighs the same in its pool.")
    return Corpus(names, metadata, tuple(texts), table, corpus.files, (*corpus.remarks, *remarks))


def _summed(values: Any, pools: Sequence[list[int]], mean: bool) -> Any:
    from scipy.sparse import csr_array

    entries = [(1 / len(p) if mean else 1.0, at, row) for at, p in enumerate(pools) for row in p]
    weights, *places = zip(*entries, strict=True)
    return csr_array((weights, tuple(places)), shape=(len(pools), values.shape[0])) @ values


def _joined(name: str, texts: tuple[Text, ...]) -> Text:
    size, formats = sum(text.size for text in texts), " ".join(text.format for text in texts)
    return Text(
        name, name, size, partial(_load, texts), partial(_extract, texts), f"pool {formats}"
    )


def _load(texts: tuple[Text, ...]) -> bytes:
    return marshal.dumps([text.load() for text in texts], 2)  # later versions vary from run to run


def _extract(texts: tuple[Text, ...], data: bytes, as_written: bool = False) -> Content:
    texts = tuple(map(Text.as_written, texts)) if as_written else texts
    parts = [text.read(each) for text, each in zip(texts, marshal.loads(data), strict=True)]
    return Content.joined(parts)
