"""Finds each text's row in a table that names no texts, by the columns that the two share."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stylonet._core.errors import InputError, some
from stylonet.corpus.model import Columns, Value, column_of
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.table import Table

_Keys = list[str | None]
_FLAGS = ("true", "false", "yes", "no")


class Pair(NamedTuple):
    """A column of the texts, and the table's column that must agree with it."""

    column: str
    position: int
    ours: _Keys
    theirs: _Keys


def shared_columns(
    table: Table,
    typed: Sequence[Sequence[Value]],
    known: Columns,
    authors: Sequence[Value],
    stated: Sequence[str] | None,
) -> list[Pair]:
    """The columns to join on: those with one heading, and those that hold the same labels.

    `typed` has the table's columns. The `authors` that names suggest count only if it has them too.
    """
    theirs = list(map(_keys, typed))
    columns = {**known, "author": tuple(authors)}
    if stated:
        halves = [(each.partition("=")[0].strip(), each.rpartition("=")[2]) for each in stated]
        places = [(column, table.position(heading)) for column, heading in halves]
        return [Pair(c, at, _keys(column_of(columns, c)), theirs[at]) for c, at in places]
    named: dict[int, Pair] = {}
    unnamed = {}
    for column, values in columns.items():
        ours, at = _keys(values), table.find(column)
        suggested = column not in known
        if at is not None and any(ours) and (not suggested or _labels(ours) & _labels(theirs[at])):
            named[at] = Pair(column, at, ours, theirs[at])
        else:
            unnamed[column] = ours
    alike: dict[int, Pair] = {}
    for column, ours in unnamed.items():
        free = (at for at in range(len(theirs)) if at not in named and at not in alike)
        found = [Pair(column, at, ours, theirs[at]) for at in free if _alike(ours, theirs[at])]
        if other := next((each for each in found if each.theirs != found[0].theirs), None):
            raise _ambiguous(table, [*named.values(), found[0]], [*named.values(), other])
        if found and all(ours != each.ours for each in (*named.values(), *alike.values())):
            alike[found[0].position] = found[0]
    fewer, more = [*named.values()], [*named.values(), *alike.values()]
    if fewer and alike:
        loose, strict = _candidates(table, fewer), _candidates(table, more)
        if loose != strict and max(map(len, loose)) == 1:
            raise _ambiguous(table, fewer, more)
    return more


def rows_of_texts(table: Table, pairs: Sequence[Pair], names: Sequence[str]) -> dict[int, int]:
    """The row of each text that has one."""
    candidates = _candidates(table, pairs)
    for name, rows in zip(names, candidates, strict=True):
        if len(rows) > 1:
            raise InputError(
                f"Joined on {in_words(table, pairs)}, {name} fits the rows "
                f"{some(table.row_numbers[row] for row in rows)} of {table.origin}. Keep one, or "
                "give the texts a column that tells them apart, as with --name-pattern."
            )
    if not any(candidates):
        wanted = some(f"{pair.column} {pair.ours[0] or 'missing'}" for pair in pairs)
        raise InputError(
            f"No row of {table.origin} fits a text; {names[0]} has {wanted}. Add a column `name` "
            "with the texts' names, or choose the columns with --join-on."
        )
    return {text: rows[0] for text, rows in enumerate(candidates) if rows}


def in_words(table: Table, pairs: Sequence[Pair], between: str = ", ") -> str:
    """The columns, as --join-on takes them."""
    return between.join(
        pair.column
        if table.find(pair.column) == pair.position
        else f"{pair.column}={table.columns[pair.position]}"
        for pair in pairs
    )


def _candidates(table: Table, pairs: Sequence[Pair]) -> list[list[int]]:
    """For each text, the different rows that agree with it. A missing value agrees with none."""
    distinct: Mapping[tuple[str | None, ...], dict[tuple[str, ...], int]] = defaultdict(dict)
    for row, key in enumerate(zip(*(pair.theirs for pair in pairs), strict=True)):
        if None not in key:
            distinct[key].setdefault(tuple(table.rows[row]), row)
    rows = {key: list(found.values()) for key, found in distinct.items()}
    return [rows.get(key, []) for key in zip(*(pair.ours for pair in pairs), strict=True)]


def _ambiguous(table: Table, *choices: Sequence[Pair]) -> InputError:
    one, other = (in_words(table, each, ",") for each in choices)
    return InputError(
        f"{table.origin} can be joined to the texts in two ways. "
        f'Give --join-on, with either "{one}" or "{other}".'
    )


def _keys(values: Sequence[Value]) -> _Keys:
    """Cell by cell, so that one odd cell does not change how the others compare."""

    def key(value: Value) -> str | None:
        written = cells.spelled(value)
        if re.search(r"\d{4}", written):  # a date, or 1901.0
            written = cells.spelled(cells.typed([written])[0])
        if written.isdecimal():
            return written.lstrip("0") or "0"
        return cells.label_key(" ".join(written.replace("_", " ").split())) or None

    return list(map({value: key(value) for value in set(values)}.__getitem__, values))


def _labels(keys: _Keys) -> set[str]:
    return set(filter(None, keys))


def _alike(ours: _Keys, theirs: _Keys) -> bool:
    """Whether most labels of one column are in the other. Numbers and flags agree by chance."""
    one, other = _labels(ours), _labels(theirs)
    both = [key for key in one & other if not cells.is_numeral(key) and key not in _FLAGS]
    return 2 * len(both) > min(len(one), len(other))
