"""What the cells of a table mean: names, numbers, truth values and dates."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

import numpy as np

from stylonet.corpus.model import Value

Row = list[str]

_MISSING = re.compile(r"|NA|N/A|n/a|NaN|nan|NULL|#N/A|#[A-Z/0]+[!?]")
_GUARDED = re.compile(r"'[' ]*[=+\-@\t\r]")
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\ufeff\u200b\ud800-\udfff]")
_NUMBERS = {
    decimal: re.compile(
        rf"[+-]?(([1-9]\d{{0,2}}([{group} ']\d{{3}})+|\d+)([{decimal}]\d*)?|[{decimal}]\d+)"
        r"([eE][+-]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}
_CODE = re.compile(r"[+-]?(0\d+|\d{16,})")  # 007 and long ids would not survive as numbers
_PLAIN_DATES = (  # which nobody could read in two ways
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d. %B %Y"),
    *("%b %d %Y", "%B %d %Y"),
)
_DAY_FIRST = ("%d.%m.%Y", "%d/%m/%Y", "%d-%m-%Y")
_MONTH_FIRST = ("%d.%m.%Y", "%m/%d/%Y", "%m-%d-%Y")
_IN_A_DATE = re.compile(r"(?<=\d)(st|nd|rd|th)\b( of\b)?|(?<=Sep)t\b|(?<=[a-z])\.|,")
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_TRUTH = {"true": True, "false": False}


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return cell[1:] if cell[:1] == "'" and _GUARDED.match(cell) else cell


def tidy(cell: str) -> str:
    """A name or label, without the differences that nobody can see."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _CONTROLS.sub("", cell))
        cell = re.sub(r"\s*[\t\r\n]\s*|\xa0", " ", cell)
    return unguarded(cell.strip())


def tidy_words(words: Sequence[str]) -> list[str]:
    """`tidy` each word, unless they are character n-grams, whose spaces count."""
    lengths = {len(unguarded(word)) for word in words}
    spaced = any(word.startswith(" ") or word.endswith(" ") for word in words[1:])
    if lengths == {1} or (len(lengths) == 1 and spaced):
        return [unguarded(word) for word in words]
    return [tidy(word) for word in words]


def column_key(name: str) -> str:
    """A column's name without letter case, spaces or joining marks."""
    return re.sub(r"[\s_.-]", "", name).casefold()


def label_key(label: str) -> str:
    """What ``Poe``, ``POE`` and ``Poe.`` have in common."""
    return unicodedata.normalize("NFKC", label).lower().removesuffix(".")


def is_missing(cell: str) -> bool:
    """Whether a tidy cell is empty, or is how R or a spreadsheet writes that."""
    return _MISSING.fullmatch(cell) is not None


def _readings(cell: str) -> dict[str, float]:
    """The number that `cell` is with each decimal mark that fits it."""
    cell = unicodedata.normalize("NFKC", cell).strip().replace("−", "-")
    readings = {
        mark: float(re.sub(rf"[^\d{mark}eE+-]", "", cell).replace(",", "."))
        for mark, pattern in _NUMBERS.items()
        if pattern.fullmatch(cell)
    }
    return {mark: value for mark, value in readings.items() if math.isfinite(value)}


def decimal_mark(cells: Iterable[str], separator: str = "") -> str | None:
    """The decimal mark that `cells` prove; else a point, unless the separator is a semicolon."""
    marked = (cell for cell in cells if len(cell) < 40 and ("," in cell or "." in cell))
    proofs = {mark for found in map(_readings, marked) if len(found) == 1 for mark in found}
    if proofs:
        return proofs.pop() if len(proofs) == 1 else None
    return None if separator == ";" else "."


def number(cell: str, mark: str | None) -> float | None:
    """The number in `cell`, if any. 1.234 or 1,234 is one only if its mark is the decimal mark."""
    if cell.isdecimal() and len(cell) < 30:
        return float(cell)
    readings = _readings(cell) if len(cell) < 40 else {}
    if len(set(readings.values())) < 2:
        return next(iter(readings.values()), None)
    return readings[mark] if mark and mark in cell else None


def is_numeral(cell: str) -> bool:
    """Whether `cell` is a number with either decimal mark."""
    return len(cell) < 40 and (cell.isdecimal() or bool(_readings(cell)))


def mostly_numbers(column: Sequence[str]) -> bool:
    """Whether at least half of the cells that are filled hold numbers."""
    numbers = sum(map(is_numeral, column))
    return 2 * numbers >= max(1, sum(bool(cell.strip()) for cell in column))


def _read_dates(cells: set[str], forms: list[str]) -> dict[str, Value] | None:
    """None unless each cell has one of the forms."""
    dates: dict[str, Value] = {cell: cell for cell in cells if ISO_DATE.fullmatch(cell)}
    for cell in cells - dates.keys():
        bare = _IN_A_DATE.sub(" ", cell)
        for at, form in enumerate(forms):
            with suppress(ValueError):
                dates[cell] = datetime.strptime(bare, form).date().isoformat()
                forms.insert(0, forms.pop(at))  # the next cell is likely to have it too
                break
        else:
            return None
    return dates


def _iso_dates(cells: set[str]) -> dict[str, Value] | None:
    """None unless all are dates that can be read in one way only, unlike 01/02/2024."""
    one, other = (_read_dates(cells, [*each, *_PLAIN_DATES]) for each in (_DAY_FIRST, _MONTH_FIRST))
    return None if one and other and one != other else one or other


def _as_text(cells: set[str]) -> dict[str, Value]:
    dated = all(len(each) < 30 and re.search(r"\d{4}", each) for each in cells)
    return (dated and _iso_dates(cells)) or {each: each for each in cells}


def _meanings(cells: set[str], separator: str) -> dict[str, Value]:
    if all(cell.lower() in _TRUTH for cell in cells):
        return {cell: _TRUTH[cell.lower()] for cell in cells}
    if not all(map(is_numeral, cells)) or any(map(_CODE.fullmatch, cells)):
        return _as_text(cells)
    mark = decimal_mark(cells, separator)
    numbers = {cell: value for cell in cells if (value := number(cell, mark)) is not None}
    if len(set(numbers.values())) < len(cells):  # such as the scenes 1.1 and 1.10
        return _as_text(cells)
    whole = all(value.is_integer() and abs(value) < 2**53 for value in numbers.values())
    return {cell: int(value) if whole else value for cell, value in numbers.items()}


def typed(cells: Sequence[str], separator: str = "") -> tuple[Value, ...]:
    """A column in the one type that fits all its cells and keeps them apart.

    Dates become text like 2024-01-31.
    """
    tidied = {cell: tidy(cell) for cell in set(cells)}
    meanings = _meanings({cell for cell in tidied.values() if not is_missing(cell)}, separator)
    return tuple(meanings.get(tidied[cell]) for cell in cells)


def kept(column: Iterable[Any]) -> tuple[Value, ...]:
    """A column from Python or JSON, in its own type. One of several types becomes text."""
    values = [each.item() if isinstance(each, np.number | np.bool_) else each for each in column]
    values = [each if spelled(each).strip() else None for each in values]
    types = set(map(type, values)) - {type(None)}
    if types in ({bool}, {int}):
        return tuple(values)
    if types <= {int, float, Decimal}:
        return tuple(None if each is None else float(each) for each in values)
    written = [tidy(spelled(each)) for each in values]
    return tuple(map(_as_text(set(written) - {""}).get, written))


def as_day(cell: str) -> str:
    """A cell of a column of dates, where a spreadsheet may have left its own number of the day."""
    for serial in _readings(cell).values():
        if serial.is_integer() and 10_000 < serial < 80_000:
            return (date(1899, 12, 30) + timedelta(serial)).isoformat()
    return cell


def spelled(value: object) -> str:
    """A value from a workbook, JSON or Python, as a CSV file would hold it."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, list | tuple):
        return "; ".join(map(spelled, value))
    text = str(value)
    return "" if text in ("None", "<NA>", "NaT", "nan") else text.removesuffix(" 00:00:00")
