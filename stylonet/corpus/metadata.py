"""Facts about the texts, from tables, file headers and the texts' names."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from stylonet._core.errors import InputError, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus import joining
from stylonet.corpus.formats import READER_OF
from stylonet.corpus.model import Columns, Value, column_of
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.table import NAME_COLUMNS, Table, read_table

Described = tuple[Columns, list[str]]  # columns, and remarks for the user
_Joined = tuple[dict[int, int], list[int], list[str]]  # each text's row, key columns, and remarks

_BEFORE_DASH = re.compile(r"([^_]+?) +[-–—] +\S")


def _loosely(name: str) -> str:
    """A name without letter case, folder, extension, or the zeros that spreadsheets drop."""
    stem, dot, suffix = name.casefold().replace("\\", "/").rpartition("/")[2].rpartition(".")
    bare = stem if stem and dot + suffix in (*READER_OF, ".eml") else stem + dot + suffix
    return bare.lstrip("0") or "0" if bare.isdecimal() else bare


def match_names(written: Iterable[str], names: Sequence[str]) -> list[int | None]:
    """The position in `names` of each written name, which may be a path or differ in case."""
    exact = {name: position for position, name in enumerate(names)}
    written = list(written)
    if all(each in exact for each in written):
        return [exact[each] for each in written]
    loose: dict[str, int | None] = {}
    for position, name in enumerate(names):
        key = cells.tidy(name.casefold() if "/" in name else _loosely(name))
        loose[key] = None if key in loose else position

    def position_of(name: str) -> int | None:
        spellings = (name.casefold(), _loosely(re.sub(r"[/\\]", "_", name)), _loosely(name))
        return next((loose[each] for each in spellings if each in loose), None)

    return [exact[each] if each in exact else position_of(each) for each in written]


def table_columns(table: Table, leave_out: Iterable[int]) -> Described:
    """The typed columns of a table that has a row for each text."""
    columns: dict[str, tuple[Value, ...]] = {}
    remarks = []
    for position in sorted(set(range(len(table.header))) - set(leave_out)):
        name = table.columns[position]
        if not name:
            continue
        if name.casefold() in map(str.casefold, columns):
            raise InputError(f"{table.origin} has two columns called {name}. Rename one.")
        values = columns[name] = _values(table, position)
        distinct = set(values) - {None}
        if all(isinstance(each, str) for each in distinct):
            columns[name], respelled = _one_spelling(name, values)
            remarks += respelled
            if not table.given and (why := _why_text(sorted(map(str, distinct)), table.separator)):
                remarks.append(f"{name} is read as text, not numbers, as {why}.")
    return columns, remarks


def _why_text(labels: list[str], separator: str) -> str | None:
    """What kept a column that is mostly numerals from being numbers."""
    if odd := [label for label in labels if not cells.is_numeral(label)]:
        return f"it holds {some(odd, 3)}" if 2 * len(odd) <= len(labels) else None
    mark = cells.decimal_mark(labels, separator)
    seen: dict[float, str] = {}
    for label in labels:
        if (value := cells.number(label, mark)) is None:
            return f"the mark in {label} may stand for thousands or for decimals"
        if seen.setdefault(value, label) != label:
            return f"it holds both {seen[value]} and {label}"
    return None


def _values(table: Table, position: int) -> tuple[Value, ...]:
    values = table.values(position)
    given_numbers = table.given and not any(isinstance(value, str) for value in values)
    if re.search(r"(?<![a-z])date", table.columns[position].lower()) and not given_numbers:
        days = cells.typed([cells.as_day(cell) for cell in table.strings(position)])
        if all(cells.ISO_DATE.fullmatch(str(day)) for day in set(days) - {None}):
            return days
    return values


def _one_spelling(column: str, values: Sequence[Value]) -> tuple[tuple[Value, ...], list[str]]:
    """Labels that differ only as ``Poe``, ``POE`` and ``Poe.`` do, in their commonest spelling."""
    uses = Counter(value for value in values if isinstance(value, str))
    usual: dict[str, str] = {}
    changed: dict[Value, str] = {}
    for label in sorted(uses, key=lambda each: (-uses[each], not each.istitle(), each)):
        key = cells.label_key(label)
        # In a code such as aB3 or aBcD, the case may be all that tells two apart.
        first = usual.setdefault(key, label)
        plain = any(each.islower() or each.isupper() or each.istitle() for each in (first, label))
        if first != label and plain and not re.search(r"[\d/]", label):
            changed[label] = usual[key]
    pairs = some(f"{label} as {spelling}" for label, spelling in changed.items())
    remarks = [f"In {column}, read {pairs}."] if changed else []
    return tuple(changed.get(value, value) for value in values), remarks


def from_table(
    source: Any, names: Sequence[str], known: Columns, settings: ReadingSettings
) -> Described:
    """The columns of a metadata table, in the order of `names`.

    Its rows are found by the texts' names, or else by columns that are `known` already.
    """
    name_column = settings.name_column
    table = read_table(
        source, (name_column, *NAME_COLUMNS, "author", *known), settings, margin=True
    )
    key, positions = (0, []) if settings.join_on else _key_column(table, names, name_column)
    named = {names[at] for at in positions if at is not None}
    # Where one file is called just Homer, a table of authors is still about all their texts.
    of_authors = key == table.find("author") and len(named) < len(names)
    of_authors &= "author" not in known and all(_author_in(each, False) == each for each in named)
    if named and not of_authors:
        row_of, keys, remarks = _by_name(table, key, positions, names, name_column)
    else:
        row_of, keys, remarks = _by_columns(table, names, known, settings)
    # A table of texts may describe their counts; the texts themselves are no facts about them.
    texts = [at for at in [table.find("text")] if at and max(map(len, table.raw(at))) > 200]
    slot = {row: index for index, row in enumerate(dict.fromkeys(row_of.values()))}
    columns, typing = table_columns(table.take(list(slot)), [*keys, *texts])
    width = max((at + 1 for at, name in enumerate(table.columns) if name), default=0)
    rows = zip(table.row_numbers, table.rows, strict=True)
    if stray := [f"row {number}" for number, row in rows if "".join(row[width:]).strip()]:
        remarks.append(f"Ignored cells under no heading in {table.origin}: {some(stray)}.")
    if missing := [name for position, name in enumerate(names) if position not in row_of]:
        remarks.append(f"Texts with no row in {table.origin}: {some(missing)}.")
    return {
        column: tuple(
            values[slot[row_of[at]]] if at in row_of else None for at in range(len(names))
        )
        for column, values in columns.items()
    }, typing + remarks


def _by_columns(
    table: Table, names: Sequence[str], known: Columns, settings: ReadingSettings
) -> _Joined:
    typed = [_values(table, at) if name else () for at, name in enumerate(table.columns)]
    # --author-column may name a column that only this table brings.
    stated = settings.author_column
    stated = stated if stated and stated.casefold() in map(str.casefold, known) else None
    authors = with_authors(known, names, stated)[0]["author"]
    if not (pairs := joining.shared_columns(table, typed, known, authors, settings.join_on)):
        raise InputError(
            f"No column of {table.origin} holds the texts' names ({some(names, 2)}), or is one of "
            f"theirs ({some({'author': 0, **known})}). Add a column `name`, or take columns from "
            "the names with --name-pattern."
        )
    keys = [pair.position for pair in pairs if table.find(pair.column) == pair.position]
    remark = f"Joined {table.origin} on {joining.in_words(table, pairs)}."
    return joining.rows_of_texts(table, pairs, names), keys, [remark]


def _by_name(
    table: Table, key: int, positions: list[int | None], names: Sequence[str], name_column: str
) -> _Joined:
    heading = table.columns[key]
    if table.find(name_column, *NAME_COLUMNS) != key and match_names([heading], names) != [None]:
        raise InputError(
            f"{table.origin} starts with the text {heading}. "
            "Put a header above it, such as name,author,year."
        )
    row_of: dict[int, int] = {}
    for row, position in enumerate(positions):
        if position is not None and table.rows[row_of.setdefault(position, row)] != table.rows[row]:
            raise InputError(
                f"{table.origin} has two different rows for {names[position]}. Keep one."
            )
    written = table.strings(key)
    unused = [name for name, at in zip(written, positions, strict=True) if at is None and name]
    remarks = [f"Names in {table.origin} that match no text: {some(unused)}."] if unused else []
    return row_of, [key], remarks


def _key_column(
    table: Table, names: Sequence[str], name_column: str
) -> tuple[int, list[int | None]]:
    """The column that names the most texts, and the text of each row."""
    usual = [table.find(name) for name in (name_column, *NAME_COLUMNS)]
    # Where names are numbers, any column of small numbers fits them, such as the rows' own.
    numbered = any(map(str.isdecimal, names))
    found: list[tuple[float, int, list[int | None]]] = []
    for column in dict.fromkeys([*usual, *range(len(table.header))]):
        if column is not None:
            written = table.strings(column)
            positions = match_names(written, names)
            proofs = {
                at: 0.5 if names[at].isdecimal() and names[at] not in cell else 1  # zeros were lost
                for cell, at in zip(written, positions, strict=True)
                if at is not None
            }
            found.append((sum(proofs.values()), column, positions))
            whole = len(proofs) == min(len(names), len(table))
            if whole and (column == usual[0] or not numbered):
                return column, positions
    best, column, positions = max(found, key=lambda each: each[0])
    for score, other, others in found if numbered and column != usual[0] else ():
        if score == best and others != positions:
            raise InputError(
                f"In {table.origin}, both {table.columns[column]} and {table.columns[other]} could "
                "hold the texts' names. Choose one with --name-column."
            )
    return column, positions


def from_records(records: Sequence[Mapping[str, str]]) -> Columns:
    """Typed columns from each text's own facts."""
    keys = dict.fromkeys(key for record in records for key in record)
    return {key: cells.typed([record.get(key, "") for record in records]) for key in keys}


def from_pattern(pattern: str, names: Sequence[str]) -> Described:
    """Columns from names that follow a pattern: ``Author_Title_Year`` or ``{author} - {title}``."""
    bare = re.sub(rf"({'|'.join(map(re.escape, READER_OF))})$", "", pattern)
    pieces = re.split(r"\{([^{}]+)\}" if "{" in bare else r"([^\W_]+)", bare)
    fields = [field.lower() for field in pieces[1::2]]
    # Whatever separators are left over belong to the title, as in Austen_Mansfield_Park_1814.
    pieces[1::2] = ["(.+)" if field == "title" else "(.+?)" for field in fields]
    pieces[::2] = map(re.escape, pieces[::2])
    matches = list(map(re.compile("".join(pieces)).fullmatch, names))
    unmatched = [name for name, match in zip(names, matches, strict=True) if match is None]
    if len(unmatched) == len(names):
        raise InputError(
            f"--name-pattern {pattern} fits none of the names ({some(names, 2)}). "
            "Give a column's name for each part, joined as the names are."
        )
    records = [dict(zip(fields, m.groups(), strict=True)) if m else {} for m in matches]
    remarks = [f"Names that do not fit {pattern}: {some(unmatched)}."] if unmatched else []
    columns = dict(from_records(records))
    for column, values in columns.items():
        columns[column], respelled = _one_spelling(column, values)
        remarks += respelled
    return columns, remarks


def merged(sources: Iterable[Columns]) -> dict[str, tuple[Value, ...]]:
    """All the columns. Where sources share one, the first wins and the others fill its gaps."""
    columns: dict[str, tuple[Value, ...]] = {}
    spelling = {"author": "author"}
    for source in sources:
        for written, values in source.items():
            name = spelling.setdefault(written.casefold(), written)
            if name in columns:
                pairs = zip(columns[name], values, strict=True)
                values = tuple(later if first is None else first for first, later in pairs)
                if len({type(value) for value in values if value is not None}) > 1:
                    values = cells.kept(values)
            columns[name] = values
    return columns


def with_authors(columns: Columns, names: Sequence[str], author_column: str | None) -> Described:
    """The columns with `author` first, which is taken from the name where it is unknown."""
    known = {"name": tuple(names), **columns}
    given = column_of(known, author_column) if author_column else columns.get("author")
    given = given or (None,) * len(names)
    # Among Austen_Emma and its like, Austen_Persuasion_-_I is still Austen's.
    dashed = None in given and 2 * sum("_-_" in name for name in names) > len(names)
    written = [
        _author_in(name, dashed) if author is None else cells.spelled(author)
        for name, author in zip(names, given, strict=True)
    ]
    authors, remarks = _one_spelling("author", written)
    others = {key: each for key, each in columns.items() if key != "author"}
    return {"author": authors} | others, remarks


def _author_in(name: str, dashed: bool) -> str:
    """From ``Author_Title``, ``Author - Title`` or, if `dashed`, ``the_author_-_title``."""
    if " " in name and (found := _BEFORE_DASH.match(name)):
        return found[1]
    if dashed and "_-_" in name:
        return name.partition("_-_")[0].replace("_", " ") or name
    return name.partition("_")[0] or name
