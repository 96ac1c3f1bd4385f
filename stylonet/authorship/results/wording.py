"""What the results share: rows as tables, and error rates in words."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from stylonet.authorship.calibration import Calibration

_MOST_LISTED = 15
SAME_EDITION = "; the edition cannot be told from the author"


def columns_of(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> dict[str, Sequence[Any]]:
    """Turn rows into named columns."""
    columns = list(zip(*rows, strict=True)) or [()] * len(header)
    return dict(zip(header, columns, strict=True))


def listed(lines: list[str], file: str) -> list[str]:
    """The first few lines, and where the others are."""
    rest = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], f"{rest:,} more are in {file}."] if rest > 0 else lines


def percent(share: float) -> str:
    """A share that is never rounded to 0% or 100% unless it is just that."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "under 1%" if share < 0.5 else "over 99%"
    return f"{share:.0%}"


def trials_in_words(calibrations: Iterable[Calibration]) -> Iterator[str]:
    """What the trials at the commonest length found."""
    tested = [each for each in calibrations if each.length]
    if not tested:
        return
    lengths = [each.length for each in tested]
    trials = tested[lengths.index(max(sorted(set(lengths)), key=lengths.count))]
    source = "other parts of the known works" if trials.within_works else "unseen known works"
    line = (
        f"On {trials.n_trials:,} passages of {trials.length:,} words from {source}, the best "
        f"candidate was wrong in {percent(trials.error_rate)}, and right and accepted in "
        f"{percent(trials.right_and_accepted)}."
    )
    if trials.n_outsider_trials:
        line += f" With their author removed, {percent(trials.outsiders_accepted)} were accepted."
    yield line
