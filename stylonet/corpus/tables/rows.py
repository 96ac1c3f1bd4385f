"""The rows of CSV, TSV, stylo, JSON and spreadsheet files, as lists of strings."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from stylonet.corpus import limits
from stylonet.corpus.decoding import encoding_of
from stylonet.corpus.files import File, checked_zip
from stylonet.corpus.tables.cells import column_key, spelled
from stylonet.errors import InputError

Row = list[str]
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_JSON = (".jsonl", ".ndjson", ".json")
_DELIMITED = (".csv", ".tsv", ".tab")
SHEETS = (*WORKBOOKS, ".csv", ".tsv")  # in which a person may type a list
TABLES = frozenset((*WORKBOOKS, *(end + gz for end in _JSON + _DELIMITED for gz in ("", ".gz"))))

_BLOCK = 1 << 24
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 1 << 20
_R_CELL = re.compile(r'"((?:\\"|[^"])*)"(?!\S)|(\S+)')

csv.field_size_limit(limits.TEXT_BYTES)


class Dialect(NamedTuple):
    """How a table is written. Only text files with separators have one."""

    separator: str = ""
    spaced: bool = False  # a space follows each separator
    encoding: str = ""


@contextmanager
def open_grid(file: File, keys: Container[str] = ()) -> Iterator[tuple[Iterator[Row], Dialect]]:
    """A file's rows, read as they are asked for, and how it is written.

    `keys` are the `column_key` of names that its header is likely to hold.
    """
    if file.suffix in WORKBOOKS:
        yield _workbook_rows(file), Dialect()
        return
    limits.check_size(file.size, limits.UNPACKED_BYTES)
    encoding = encoding_of(_telling_bytes(file))
    with file.unpacked() as stream:
        lines = io.TextIOWrapper(stream, encoding)
        try:
            if file.suffix.removesuffix(".gz") in _JSON:
                yield record_rows(_json_records(lines, keys)), Dialect()
            else:
                yield _delimited_rows(lines, encoding, keys)
        except UnicodeError:
            raise InputError("it mixes encodings. Save it again as UTF-8.") from None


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


def _workbook_rows(file: File) -> Iterator[Row]:
    from python_calamine import CalamineError, CalamineWorkbook

    limits.check_size(file.size)
    data = io.BytesIO(file.load())
    if data.getvalue().startswith(b"PK"):
        checked_zip(data, limits.TEXT_BYTES)
        data.seek(0)
    merges = file.suffix != ".ods"
    try:
        book = CalamineWorkbook.from_filelike(data)
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=merges) for name in book.sheet_names
        ]
        # A cover sheet or notes may come before the table.
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    except (CalamineError, ValueError):
        raise InputError("it is not a readable workbook. Save it again, or as CSV.") from None
    rows = [[spelled(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    # A cell that is merged over several rows, such as an author's, holds for each of them.
    for (top, column), (bottom, last_column) in (sheet.merged_cell_ranges or ()) if merges else ():
        for row in rows[top + 1 : bottom + 1] if column == last_column < len(rows[0]) else ():
            row[column] = rows[top][column]
    return iter(rows)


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
        if is_keyed(whole) and all(row.isdecimal() for part in parts for row in part):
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


def is_keyed(value: Any) -> bool:
    """Whether this maps names to records."""
    return isinstance(value, Mapping) and all(isinstance(each, Mapping) for each in value.values())


def record_rows(records: Iterable[Any]) -> Iterator[Row]:
    """A header, then a row for each mapping. The keys of inner mappings become columns too."""
    flat, listed = [], list(records)
    if len(listed) == 1 and is_keyed(listed[0]):
        listed = [{"name": name, **record} for name, record in listed[0].items()]
    for record in listed:
        if not isinstance(record, Mapping):
            raise InputError(f"each record must have named fields; got {repr(record)[:40]}.")
        inner = [value for value in record.values() if isinstance(value, Mapping)]
        fields = chain(*(each.items() for each in inner), record.items())
        flat.append({key: value for key, value in fields if not isinstance(value, Mapping)})
    keys = list(dict.fromkeys(chain.from_iterable(flat)))
    yield [spelled(key) for key in keys]
    for record in flat:
        yield [spelled(record.get(key)) for key in keys]


def _delimited_rows(
    lines: Iterator[str], encoding: str, keys: Container[str]
) -> tuple[Iterator[Row], Dialect]:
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
    return _split(chain(top, lines), separator, spaced), Dialect(separator, spaced, encoding)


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
    if separator == " ":
        return map(_split_like_r, lines)
    return _split_tabs(lines) if separator == "\t" else _split_csv(lines, separator, spaced)


def _split_like_r(line: str) -> Row:
    end = line.rfind('"') + 1
    labels = [bare or quoted.replace('\\"', '"') for quoted, bare in _R_CELL.findall(line[:end])]
    return labels + line[end:].split()


def _split_csv(lines: Iterator[str], separator: str, spaced: bool) -> Iterator[Row]:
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
