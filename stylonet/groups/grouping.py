"""From a column of metadata to groups in their order, and to the units that are shuffled."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, did_you_mean, some
from stylonet.corpus import Corpus
from stylonet.corpus.units import (
    Units,
    label_key,
    owner_codes,
    owner_columns,
    units_in_groups,
    within_groups,
)
from stylonet.groups.settings import SimilaritySettings
from stylonet.text.counts import Counts

MOST_GROUPS = 100  # the shuffles hold a label in one signed byte
# The next two are conventions, and were not tuned.
_MOST_NUMBERS = 12  # distinct numbers that are groups as they stand, as the months would be
_RANGES = 4  # quartiles, for more numbers than that


@dataclass(frozen=True, eq=False)
class Grouping:
    """The groups of one column."""

    column: str
    labels: tuple[str, ...]
    codes: NDArray[np.int64]  # each text's group; -1 for none
    notes: tuple[str, ...] = ()

    def label(self, typed: str, option: str) -> str:
        """The group that a user means."""
        for label in self.labels:
            if label_key(label) == label_key(typed):
                return label
        raise InputError(
            f"{option} names {typed!r}, but {self.column} has {some(self.labels, 12)}."
            + did_you_mean(typed, self.labels)
        )


def _natural(label: str) -> list[Any]:
    """Sorts "9 to 12" before "13 to 16"."""
    parts = re.split(r"(\d+)", label_key(label))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


def group_texts(
    corpus: Corpus | Counts, column: str, bins: int | None = 0, order: Sequence[str] = ()
) -> Grouping:
    """Group by a column. Labels that differ only in letter case or spacing are one group."""
    cells = corpus.column(column)
    present: Counter[Any] = Counter(cell for cell in cells if cell is not None)
    notes: tuple[str, ...] = ()
    if present and all(type(cell) in (int, float) for cell in present):
        n_ranges = _RANGES * (len(present) > _MOST_NUMBERS) if bins is None else bins
        label_of = {number: f"{number:.12g}" for number in sorted(present)}
        if 0 < n_ranges < len(present):
            label_of = _ranges(present, n_ranges)
            notes = (f"{column} is cut into ranges. Set their number with --bins, or 0 for none.",)
    else:
        spelling: dict[str, str] = {}
        for cell in sorted(present, key=lambda cell: (-present[cell], str(cell))):
            spelling.setdefault(label_key(str(cell)), str(cell).strip())
        named = {cell: spelling[label_key(str(cell))] for cell in present}
        label_of = dict(sorted(named.items(), key=lambda item: (_natural(item[1]), item[1])))
    places = {label_key(label): at for at, label in enumerate(order)}
    labels = sorted(
        dict.fromkeys(label_of.values()), key=lambda x: places.get(label_key(x), len(order))
    )
    code_of = {label: code for code, label in enumerate(labels)}
    codes = np.array([-1 if cell is None else code_of[label_of[cell]] for cell in cells])
    if missing := [corpus.names[row] for row in np.flatnonzero(codes < 0)]:
        notes += (f"Left out for lack of a {column}: {some(missing, 3)}.",)
    return Grouping(column, tuple(labels), codes, notes)


def _ranges(present: Counter[Any], n_ranges: int) -> dict[Any, str]:
    """Each number's range, where the ranges hold about as many texts each."""
    numbers = sorted(present)
    counts = np.array([present[number] for number in numbers])
    ranges = ((np.cumsum(counts) - counts / 2) * n_ranges // counts.sum()).astype(int)
    label_of: dict[Any, str] = {}
    for part in np.split(np.array(numbers), np.flatnonzero(np.diff(ranges)) + 1):
        label = f"{part[0]:.12g}" + (f" to {part[-1]:.12g}" if len(part) > 1 else "")
        label_of |= dict.fromkeys(part.tolist(), label)
    return label_of


def groupings(corpus: Corpus | Counts, settings: SimilaritySettings) -> list[Grouping]:
    """The groups of each --by column, checked."""
    if settings.by is None:
        raise InputError(
            f"Say with --by which column makes the groups: {some(corpus.metadata, 12)}."
        )
    found = [group_texts(corpus, name, settings.bins, settings.order or ()) for name in settings.by]
    for each in found:
        if len(each.labels) < 2:
            held = f"only {each.labels[0]!r}" if each.labels else "no value"
            raise InputError(f"--by {each.column} needs two groups or more; it has {held}.")
        if len(each.labels) > MOST_GROUPS:
            raise InputError(
                f"--by {each.column} makes {len(each.labels):,} groups, and the limit is "
                f"{MOST_GROUPS}. Choose a coarser column, or fewer texts with --where."
            )
    every = tuple(label for each in found for label in each.labels)
    for typed in settings.order or ():
        Grouping(" or ".join(settings.by), every, found[0].codes).label(typed, "--order")
    return found


def units_of(
    corpus: Corpus | Counts, grouping: Grouping, asked: str | None
) -> tuple[Units, list[str]]:
    """Whole speakers or works where the groups are made of them, or else texts; and a note.

    The samples of a text always stay together.
    """
    origins = corpus.origins if isinstance(corpus, Counts) else np.arange(len(corpus.names))
    known = np.flatnonzero(grouping.codes >= 0)
    _, firsts, texts = np.unique(origins[known], return_index=True, return_inverse=True)
    rows, notes = known[firsts].tolist(), []
    groups, units = grouping.codes[rows], None
    if asked is None:
        owners = owner_columns(corpus.metadata)
        owners = {name: tuple(cells[row] for row in rows) for name, cells in owners.items()}
        units = units_in_groups(owners, groups, grouping.labels)
    elif label_key(asked) == label_key(grouping.column):
        return units_of(corpus, grouping, None)[0], [f"--unit {asked} is not used for itself."]
    elif label_key(asked) != "name":
        units = within_groups(owner_codes(corpus.column(asked))[rows], groups, asked)
    if units is None or units.codes.max() + 1 == len(rows):
        units = Units(np.arange(len(rows)))
    else:
        notes.append(
            f"Tests of {grouping.column} count each {units.kind}'s texts in a group as one. With "
            f"--unit name they count each text, and then speak of these {units.kind}s only."
        )
    codes = np.full(len(origins), -1)
    codes[known] = units.codes[texts]
    return Units(codes, units.kind), notes
