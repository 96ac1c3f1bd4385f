"""A vocabulary: entries, each with the words, wildcards and phrases that count as it."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError
from stylonet.corpus.decoding import about, read_text_file
from stylonet.corpus.dictionaries import read_dictionary
from stylonet.corpus.files import File
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.cells import Row
from stylonet.corpus.tables.rows import SHEETS, open_grid
from stylonet.corpus.titles import title_length

_ENTRY_HEADINGS = ("entry", "mainentry", "category", "concept", "theme", "topic", "label", "name")
_TERM_HEADINGS = ("synonym", "term", "word", "keyword", "pattern", "variant", "form")
_OTHER_HEADINGS = ("note", "comment", "description", "frequency", "count", "rank", "id")
_TOP_ROWS = 8

_COMMENT = re.compile(r"(?:^|\s)#.*|^\s*```.*|^sep=.?$")
_BULLET = re.compile(r"^\s*(?:[-•]|\*|\d+[.)])\s+")
_BETWEEN_TERMS = re.compile(r"[,;|\t\n，、；]")
_AFTER_ENTRY = re.compile(r"[:=：]")


def read_vocabulary(source: Any) -> dict[str, tuple[str, ...]]:
    """Each main entry with its terms, of which the entry itself is the first.

    A file has a line for each entry, ``crime: crim*, theft``, or is a table with the entry in its
    first column. From Python, give such lines, or a mapping from entries to their synonyms.
    Another program's file gives a `Dictionary`.
    """
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        with about(path):
            if File.at(path).suffix not in SHEETS and (dictionary := read_dictionary(path)):
                return dictionary
        rows = _file_rows(path)
    elif isinstance(source, Mapping):
        rows = [[str(entry), *_as_cells(terms)] for entry, terms in source.items()]
    elif hasattr(source, "columns"):
        body = [list(map(cells.spelled, row)) for row in source.itertuples(index=False)]
        rows = _below_header([list(map(str, source.columns)), *body], is_table=True) or body
    else:
        rows = list(_line_rows(map(str, source)))
    entries: dict[str, dict[str, None]] = {}
    entry = None
    for first, *others in rows:
        # In a table, an entry's further rows may leave its cell empty.
        entry = _unquoted(first) or entry
        terms = [_unquoted(term) for cell in others for term in _BETWEEN_TERMS.split(cell)]
        if entry:
            entries.setdefault(entry, {entry: None}).update(dict.fromkeys(filter(None, terms)))
    return {entry: tuple(terms) for entry, terms in entries.items()}


def _as_cells(terms: Any) -> list[str]:
    return [terms] if isinstance(terms, str) else list(map(str, terms or ()))


def _unquoted(cell: str) -> str:
    return cells.tidy(cell).strip('"“”„[] ')


def _file_rows(path: Path) -> list[Row]:
    file = File.at(path)
    with about(path):
        if file.suffix not in SHEETS:
            lines = [line for line in read_text_file(path).splitlines() if not _is_comment(line)]
            start = title_length([_COMMENT.sub("", line) for line in lines])
            rows = list(_line_rows(lines[start:]))
            return _below_header(rows, is_table=False) or rows
        with open_grid(file) as grid:
            rows = [row for row in grid.rows if not _is_comment("".join(row))]
        filled = [row for row in rows if "".join(row).strip()]
        if (body := _below_header(filled, is_table=True)) is None:
            start = title_length([", ".join(filter(str.strip, row)) for row in rows])
            body = [row for row in rows[start:] if "".join(row).strip()]
            _refuse_unknown_header([list(filter(str.strip, row)) for row in body])
    # Lines typed as in a text file, then saved as a table, keep their meaning.
    return [[*_cells(row[0]), *row[1:]] for row in body]


def _refuse_unknown_header(rows: list[Row]) -> None:
    """A row of capitalised cells, above entries with synonyms and no capitals, may be headings."""
    top, *below = rows or [[]]
    plain = "".join(map("".join, below)).islower() and 2 * sum(len(r) > 1 for r in below) > len(
        below
    )
    if plain and len(below) > 1 and all(cell.strip()[0].isupper() for cell in top):
        raise InputError(
            f"{top[0][:60]!r} may be a heading or an entry. "
            "Put # before a heading, or move an entry further down."
        )


def _is_comment(line: str) -> bool:
    return bool(line.strip()) and not _COMMENT.sub("", line).strip()


def _cells(line: str) -> Row:
    return _BETWEEN_TERMS.split(_AFTER_ENTRY.sub(",", line, count=1))


def _line_rows(lines: Iterable[str]) -> Iterator[Row]:
    """An entry's terms may go on in lines that are indented further, or listed under it."""
    filled = [line for written in lines if (line := _COMMENT.sub("", written).rstrip())]
    is_outline = all(len(_cells(line.strip())) == 1 for line in filled)
    entry_indent, left_open = 0, False
    for at, line in enumerate(filled):
        bullet = _BULLET.match(line)
        content = line[bullet.end() :] if bullet else line.lstrip()
        indent = len(line[: -len(content)].expandtabs())
        if left_open:
            goes_on = indent > entry_indent and not _AFTER_ENTRY.search(content)
        else:  # one stray space, or a longer item number, is no indentation
            goes_on = is_outline and at > 0 and indent > entry_indent + 1
        if goes_on:
            yield ["", content]
        else:
            entry_indent, left_open = indent, content[-1] in ":=,"
            yield _cells(content)


def _below_header(rows: list[Row], is_table: bool) -> list[Row] | None:
    """The columns of entries and terms below a header; None if there is no header."""
    for position, row in enumerate(rows[:_TOP_ROWS]):
        keys = [re.sub(r"s?\d*$", "", cells.column_key(_unquoted(cell))) for cell in row]
        entry = [at for at, key in enumerate(keys) if key in _ENTRY_HEADINGS]
        terms = [at for at, key in enumerate(keys) if key in _TERM_HEADINGS]
        known = set(keys) <= {"", *_ENTRY_HEADINGS, *_TERM_HEADINGS, *_OTHER_HEADINGS}
        # "word: term" is an entry, and so is "name" anywhere but on top of a table.
        telling = (entry and terms) or (len(terms) > 1 and "synonym" in keys)
        on_top = is_table and position == 0 and (entry or terms)
        if (telling and is_table) or (known and (telling or on_top)):
            first = (entry or terms)[0]
            unwanted = {at for at, key in enumerate(keys) if key and at not in terms} | {first}
            return [
                [*row[first : first + 1], *(c for at, c in enumerate(row) if at not in unwanted)]
                for row in rows[position + 1 :]
            ]
    return None
