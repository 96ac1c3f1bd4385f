"""The values of a column as numbers, where they make a scale."""

import math
import re
from collections.abc import Iterable
from numbers import Real
from typing import Any

_DATE = re.compile(r"(\d{4})-(\d\d)(?:-(\d\d)(?:[T ].*)?)?")
_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")  # a leading zero marks a code
# How many of its values must be numbers, for a column with others to be a scale. Never tuned.
_LEAST_NUMBERS, _LEAST_SHARE = 9, 0.8


def numbers_of(values: Iterable[Any]) -> dict[Any, float]:
    """Each of the distinct `values` that is a number or an ISO date, as a number; dates in years.

    Empty unless they make a scale: all do, or many beside a few such as ``n.d.``.
    """
    read = {value: _as_number(value) for value in values}
    numbers = {value: number for value, number in read.items() if math.isfinite(number)}
    most = len(numbers) >= _LEAST_NUMBERS and len(numbers) >= _LEAST_SHARE * len(read)
    return numbers if most or len(numbers) == len(read) else {}


def _as_number(value: Any) -> float:
    if isinstance(value, bool):
        return math.nan
    if isinstance(value, Real) or _NUMBER.fullmatch(str(value)):
        return float(value)
    date = _DATE.fullmatch(str(value))
    if date is None:
        return math.nan
    return int(date[1]) + (int(date[2]) - 1 + (int(date[3] or 1) - 1) / 31) / 12
