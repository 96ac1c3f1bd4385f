"""The rows of CSV, TSV, stylo, JSON, spreadsheets and DataFrames, as lists of strings."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from stylonet._core.errors import InputError
from stylonet._core.settings import ReadingSettings
from stylonet.corpus import limits
from stylonet.corpus.decoding import encoding_of
from stylonet.corpus.files import File
from stylonet.corpus.tables.cells import Row, column_key, spelled
from stylonet.corpus.tables.workbooks import WORKBOOKS, sheet_rows

_JSON = (".jsonl", ".ndjson", ".json")
_DELIMITED = (".csv", ".tsv", ".tab")
SHEETS = (*WORKBOOKS, ".csv", ".tsv")  # in which a person may type a list
TABLES = frozenset((*WORKBOOKS, *(end + gz for end in _JSON + _DELIMITED for gz in ("", ".gz"))))

_BLOCK = 1 << 24
_PANDAS_BYTES = 1 << 22  # above this, pandas makes up for the time that it takes to import
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 1 << 20
_R_QUOTE = re.compile(r'\\"(?=\S)')  # how R writes a quotation mark within a cell

csv.field_size_limit(limits.TEXT_BYTES)


class Grid(NamedTuple):
    """A table's rows, read as they are asked for."""

    rows: Iterator[Row]
    separator: str = ""
    # Python and JSON have types of their own, and the header on top. This gives a column's values.
    given: Callable[[int], Iterable[Any]] | None = None
    # For a large CSV or TSV file: `pandas.read_csv` in its dialect, in chunks, from the top again.
    frames: Callable[..., Iterator[Any]] | None = None


@contextmanager
def open_grid(
    source: Any, keys: Container[str] = (), settings: ReadingSettings | None = None
) -> Iterator[Grid]:
    """Open a file, a DataFrame, columns or records.

    `keys` are the `column_key` of names that its header is likely to hold.
    """
    if not isinstance(source, File):
        yield _python_grid(source)
    elif source.suffix in WORKBOOKS:
        yield Grid(sheet_rows(source, settings))
    else:
        limits.check_size(source.size, limits.UNPACKED_BYTES)
        encoding = encoding_of(_telling_bytes(source), settings.encoding if settings else None)
        with source.unpacked() as stream:
            lines = io.TextIOWrapper(stream, encoding)
            try:
                if source.suffix.removesuffix(".gz") in _JSON:
                    yield _record_grid(_json_records(lines, keys))
                else:
                    yield _delimited_grid(lines, keys, source, encoding)
            except UnicodeError:
                raise InputError(f"not all of it is {encoding}. Save it again as UTF-8.") from None


def _telling_bytes(file: File) -> bytes:
    """All of a small file; of one too large to hold, its start and lines that are not ASCII."""
    with file.unpacked() as stream:
        size, kept = 0, b""
        while block := stream.read(_BLOCK) + stream.readline(_BLOCK):
            size += len(block)
            limits.check_unpacked(size, file.size, limits.UNPACKED_BYTES)
            if not kept or (len(kept) < 2 * _BLOCK and not block.isascii()):
                kept += block
    return kept


def _python_grid(source: Any) -> Grid:
    if hasattr(source, "itertuples"):
        if any(source.index.names) or source.index.dtype.kind not in "iu":
            names = [name or "" for name in source.index.names]
            source = source.reset_index(names=names, allow_duplicates=True)
        rows = source.itertuples(index=False, name=None)
        return _given_grid(source.columns, rows, lambda at: source.iloc[:, at])
    if not isinstance(source, Mapping) or _is_keyed(source):
        return _record_grid([source] if isinstance(source, Mapping) else source)
    columns = list(source.values())
    if len(set(map(len, columns))) > 1:
        raise InputError("its columns differ in length. Give each a value for every row.")
    return _given_grid(source, zip(*columns, strict=True), columns.__getitem__)


def _given_grid(header: Any, rows: Iterable[Any], given: Callable[[int], Iterable[Any]]) -> Grid:
    return Grid((list(map(spelled, row)) for row in chain([header], rows)), given=given)


def _json_records(lines: IO[str], keys: Container[str]) -> Iterator[Any]:
    """The records of JSON Lines, or of one JSON value."""
    text = re.sub(r"\A\s*```.*|```\s*\Z", "", lines.read(limits.TEXT_BYTES + 1))
    limits.check_size(len(text))
    decoder, gap, position = json.JSONDecoder(strict=False), re.compile(r"[\s,\ufeff]*"), 0
    alone = True
    while (position := gap.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", None) or text.count("\n", 0, position) + 1
            raise InputError(f"line {line} is not valid JSON. Mend or remove it.") from None
        if isinstance(value, dict) and alone and gap.fullmatch(text, position):
            value = _unwrapped(value, keys)
        yield from value if isinstance(value, list) else [value]
        alone = False


def _unwrapped(whole: dict[str, Any], keys: Container[str]) -> list[Any]:
    """The records of a file that is one object: its columns, the list in it, or itself."""
    parts = list(whole.values())
    if any(column_key(name) in keys for name in whole):
        if _is_keyed(whole) and all(row.isdecimal() for part in parts for row in part):
            rows = dict.fromkeys(chain.from_iterable(parts))  # as pandas writes columns
            return [{name: part.get(row) for name, part in whole.items()} for row in rows]
        if all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
            return [dict(zip(whole, row, strict=True)) for row in zip(*parts, strict=True)]
        return [whole]
    lists = [
        part for part in parts if isinstance(part, list) and part and isinstance(part[0], dict)
    ]
    has_prose = any(isinstance(part, str) and " " in part for part in parts)
    return lists[0] if len(lists) == 1 and not has_prose else [whole]


def _is_keyed(value: Any) -> bool:
    """Whether this maps names to records."""
    return isinstance(value, Mapping) and all(isinstance(each, Mapping) for each in value.values())


def _record_grid(records: Iterable[Any]) -> Grid:
    """A header, then a row for each mapping. The keys of inner mappings become columns too."""
    flat, listed = [], list(records)
    if len(listed) == 1 and _is_keyed(listed[0]):
        listed = [{"name": name, **record} for name, record in listed[0].items()]
    for record in listed:
        if not isinstance(record, Mapping):
            raise InputError(f"each record must have named fields; got {repr(record)[:40]}.")
        inner = [value for value in record.values() if isinstance(value, Mapping)]
        fields = chain(*(each.items() for each in inner), record.items())
        flat.append({key: value for key, value in fields if not isinstance(value, Mapping)})
    keys = list(dict.fromkeys(chain.from_iterable(flat)))
    rows = (map(record.get, keys) for record in flat)
    return _given_grid(keys, rows, lambda at: [record.get(keys[at]) for record in flat])


def _delimited_grid(lines: Iterator[str], keys: Container[str], file: File, encoding: str) -> Grid:
    top, size = [], 0
    for line in islice(lines, _SAMPLE_LINES):
        top.append(line)
        size += len(line)
        if size > _SAMPLE_CHARACTERS and len(top) > 5:
            break
    samples = {separator: _sample(top, separator) for separator in "\t;,| "}
    # The lines of a long text may fit a wrong separator, but only the right one shows the header.
    headed = [each for each in "\t;,|" if _has_header(samples[each], keys)]
    fits = {each: _fit(samples[each], each) for each in headed or samples}
    separator = max(fits, key=fits.__getitem__) if headed or any(fits.values()) else ","
    # Typed as "a, b". Otherwise a leading space may belong to a character n-gram.
    spaced = all(row[1][:1] in ("", " ") for row in samples[separator] if len(row) > 1)
    frames = None
    if file.size > _PANDAS_BYTES and separator != " ":
        spaces = spaced and separator != "\t"
        frames = partial(_frames, file, encoding, sep=separator, skipinitialspace=spaces)
    return Grid(_split(chain(top, lines), separator, spaced), separator, frames=frames)


def _frames(file: File, encoding: str, **options: Any) -> Iterator[Any]:
    from pandas import read_csv

    with file.unpacked() as stream:
        lines = io.TextIOWrapper(stream, encoding)
        yield from read_csv(lines, na_filter=False, chunksize=1 << 20, low_memory=False, **options)


def _sample(lines: list[str], separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(InputError):  # the sample may end within a cell
        rows.extend(row for row in _split(iter(lines), separator, False) if any(row))
    return rows


def _has_header(rows: list[Row], keys: Container[str]) -> bool:
    """Whether the first row of several cells, or the one after a title, names a known column."""
    split = [row for row in rows[:10] if len(row) > 1][:2]
    return any(column_key(cell[:40]) in keys for row in split for cell in row[:50])


def _fit(rows: list[Row], separator: str) -> int:
    """How many of the rows a separator splits into one number of cells; 0 if it seems wrong."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    if separator == " ":  # only numbers are ever laid out with spaces
        count = sum(len(row) == width and row[-1][:1].isdigit() for row in rows)
        return count if count >= len(rows) - 3 else 0
    return count if len(rows[0]) > 1 or 2 * count > len(rows) - 3 else 0


def _split(lines: Iterator[str], separator: str, spaced: bool) -> Iterator[Row]:
    if separator == "\t":
        yield from _split_tabs(lines)
        return
    if separator == " ":
        lines, spaced = (
            (_R_QUOTE.sub('""', line.strip().replace("\t", " ")) for line in lines),
            True,
        )
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    try:
        yield from reader
    except csv.Error:
        raise InputError(
            f"a quotation mark is out of place at or before line {reader.line_num}. "
            'Within a quoted cell, write it twice ("").'
        ) from None


def _split_tabs(lines: Iterator[str]) -> Iterator[Row]:
    """Spreadsheets quote the cells of a TSV file; in other programs' a quote is plain text."""
    taken: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(remembered(), delimiter="\t", strict=True)
    while True:
        try:
            row = next(reader)
        except csv.Error:
            row = None
        except StopIteration:
            return
        # Two stray quotes seem to enclose the lines between them, each of which is a whole row.
        if row is None or (len(taken) > 1 and {t.count("\t") + 1 for t in taken} == {len(row)}):
            yield from (line.rstrip("\n").split("\t") for line in taken)
        else:
            yield row
        taken.clear()
