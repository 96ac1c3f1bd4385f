"""Kinds of option. Each parses what a person types, or a Python value, into one checked form."""

import errno
import math
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError

_LONGEST_SERIES = 1000
_WINDOWS_LOOP = 1921  # ERROR_CANT_RESOLVE_FILENAME
TEXTS = "str | Iterable[str]"


@dataclass(frozen=True)
class Kind:
    """`parse` accepts its own results, and raises ValueError or TypeError unless as `expected`."""

    parse: Callable[[Any], Any]
    expected: str  # completes "--option must be ..."
    metavar: str
    annotation: str  # the Python values that `parse` accepts, for editors and type checkers
    is_file: bool = False
    keywords: tuple[str, ...] = ()  # values that name no file

    def names_file(self, value: Any) -> bool:
        """Whether `value` stands for a file."""
        return self.is_file and not (isinstance(value, str) and _keyword(value) in self.keywords)


def _keyword(value: str) -> str:
    return value.strip().casefold()


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _limits(least: float | None, most: float | None) -> str:
    if least is None:
        return "" if most is None else f" up to {most:,}"
    return f" of {least:,} or more" if most is None else f" from {least:,} to {most:,}"


def _within(number: float, least: float | None, most: float | None) -> bool:
    return (least is None or number >= least) and (most is None or number <= most)


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return list(value) if isinstance(value, Iterable) else [value]


def integer(least: int | None = None, most: int | None = None) -> Kind:
    """A whole number."""

    def parse(value: Any) -> int:
        _require(isinstance(value, str | Integral) or float(value).is_integer())
        _require(not isinstance(value, bool) and _within(int(value), least, most))
        return int(value)

    return Kind(parse, f"a whole number{_limits(least, most)}", "N", "int")


def real(least: float | None = None, most: float | None = None) -> Kind:
    """A finite number."""

    def parse(value: Any) -> float:
        _require(isinstance(value, str | Real) and not isinstance(value, bool))
        _require(math.isfinite(float(value)) and _within(float(value), least, most))
        return float(value)

    return Kind(parse, f"a number{_limits(least, most)}", "X", "float")


def series(least: int, most: int) -> Kind:
    """Whole numbers, sorted: one, a comma list, or ``FROM:TO:STEP`` with both ends included."""
    number = integer(least, most).parse

    def expand(item: Any) -> Iterable[Any]:
        if not isinstance(item, str) or ":" not in item:
            return [item]
        first, last, step = map(int, item.split(":"))
        _require(step > 0 and first <= last and (last - first) // step < _LONGEST_SERIES)
        return range(first, last + 1, step)

    def parse(value: Any) -> tuple[int, ...]:
        # In "1,500" the comma may mark thousands or make a list; don't guess.
        _require(not (isinstance(value, str) and re.search(r",0\d|(^|:)[1-9],\d{3}(:|$)", value)))
        numbers = {number(part) for item in _items(value) for part in expand(item)}
        _require(0 < len(numbers) <= _LONGEST_SERIES)
        return tuple(sorted(numbers))

    expected = (
        f"whole numbers{_limits(least, most)}: one, a comma list, or FROM:TO:STEP "
        f"({_LONGEST_SERIES} at most), with no commas for thousands"
    )
    return Kind(parse, expected, "FROM:TO:STEP", "int | Iterable[int] | str")


def choice(*names: str) -> Kind:
    """One of `names`, in any letter case."""
    spelled = {name.casefold(): name for name in names}

    def parse(value: Any) -> str:
        _require(isinstance(value, str) and value.strip().casefold() in spelled)
        return spelled[value.strip().casefold()]

    metavar = "|".join(names) if len(names) < 5 else "NAME"
    return Kind(parse, f"one of {', '.join(names)}", metavar, f"Literal{list(names)}")


def several(kind: Kind) -> Kind:
    """A comma list or sequence of `kind`, as a tuple without repeats."""

    def parse(value: Any) -> tuple[Any, ...]:
        items = tuple(dict.fromkeys(kind.parse(item) for item in _items(value)))
        _require(items)
        return items

    expected = f"{kind.expected}, or several with commas"
    return Kind(parse, expected, f"{kind.metavar},...", f"str | Iterable[{kind.annotation}]")


def text(metavar: str = "TEXT") -> Kind:
    """Any text that is not blank, such as a column's name."""

    def parse(value: Any) -> str:
        _require(isinstance(value, str | Real) and str(value).strip())
        return str(value).strip()

    return Kind(parse, "some text", metavar, "str")


def typed_path(path: str | os.PathLike[str]) -> Path:
    """A path as a person types it: ``~`` is the home folder, and ``~draft.txt`` is a file."""
    typed = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser fails on the second)
    try:
        typed.stat()
    except ValueError:  # no path at all, which its reader will say
        pass
    except OSError as error:
        if error.errno == errno.ELOOP or getattr(error, "winerror", None) == _WINDOWS_LOOP:
            raise InputError(f"{typed} is a link that leads back to itself. Mend it.") from None
    return typed


def file(metavar: str = "FILE") -> Kind:
    """A path, which recipes record and hash. From Python, the content itself passes unchanged."""

    def parse(value: Any) -> Any:
        if not isinstance(value, str | os.PathLike):
            _require(not isinstance(value, Real))
            return value
        _require(str(value).strip())
        return typed_path(value)

    return Kind(
        parse, "the path of a file", metavar, "str | PathLike[str] | Iterable[Any]", is_file=True
    )


def choice_or_file(*names: str) -> Kind:
    """One of `names`, in any letter case, or else a `file`."""
    path = file()

    def parse(value: Any) -> Any:
        _require(value is not None)
        return path.parse(value) if kind.names_file(value) else _keyword(value)

    expected, metavar = f"{', '.join(names)} or {path.expected}", "|".join((*names, path.metavar))
    kind = Kind(parse, expected, metavar, path.annotation, is_file=True, keywords=names)
    return kind


def _parse_flag(value: Any) -> bool:
    spelled = str(value).strip().casefold()
    _require(spelled in ("true", "false"))
    return spelled == "true"


FLAG = Kind(_parse_flag, "true or false", "", "bool")
COLUMN = text("COLUMN")
