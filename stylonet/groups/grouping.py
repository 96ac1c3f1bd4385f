"""From a column of metadata to groups in their order, and to the units that are shuffled."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, did_you_mean, some
from stylonet.corpus import Corpus
from stylonet.groups.settings import SimilaritySettings
from stylonet.text.counts import Counts

MOST_GROUPS = 100  # the shuffles hold a label in one signed byte
# The next four are conventions, and were not tuned.
_MOST_NUMBERS = 12  # distinct numbers that are groups as they stand, as the months would be
_RANGES = 4  # quartiles, for more numbers than that
_LEAST_SPEAKERS = 4  # in a group, on average; shuffling fewer could never show a gap
# Groups are made of speakers unless those in several groups pass this share of what chance gives.
_MOST_CROSSOVER = 0.25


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
            if _key(label) == _key(typed):
                return label
        raise InputError(
            f"{option} names {typed!r}, but {self.column} has {some(self.labels, 12)}."
            + did_you_mean(typed, self.labels)
        )


def _key(label: str) -> str:
    return " ".join(label.casefold().split())


def _natural(label: str) -> list[Any]:
    """Sorts "9 to 12" before "13 to 16"."""
    parts = re.split(r"(\d+)", _key(label))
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
            spelling.setdefault(_key(str(cell)), str(cell).strip())
        named = {cell: spelling[_key(str(cell))] for cell in present}
        label_of = dict(sorted(named.items(), key=lambda item: (_natural(item[1]), item[1])))
    places = {_key(label): at for at, label in enumerate(order)}
    labels = sorted(dict.fromkeys(label_of.values()), key=lambda x: places.get(_key(x), len(order)))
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


class ShuffledUnits(NamedTuple):
    """What is shuffled or left out as a whole. A unit lies within one group."""

    codes: NDArray[np.int64]  # each text's unit
    kind: str = "text"
    notes: tuple[str, ...] = ()


def units_of(corpus: Corpus | Counts, grouping: Grouping, asked: str | None) -> ShuffledUnits:
    """Whole speakers, where the groups are made of them; or else single texts.

    A speaker's texts are alike whatever the group, so shuffling them apart would show a gap
    between any two sets of speakers. For the same reason the samples of a text stay together.
    """
    rows = np.arange(len(corpus.names))
    origins = corpus.origins if isinstance(corpus, Counts) else rows
    _, firsts, texts = np.unique(origins, return_index=True, return_inverse=True)
    alone = firsts[texts]
    if asked is not None and asked.casefold() == "name":
        return ShuffledUnits(alone)
    column = asked or next((key for key in corpus.metadata if _key(key) == "speaker"), "author")
    first: dict[str, int] = {}
    speakers, groups = alone.copy(), grouping.codes
    for row, cell in enumerate(corpus.column(column)):
        if cell is not None:
            speakers[row] = first.setdefault(_key(str(cell)), row)
    known = (groups >= 0) & (alone == rows)
    cells = speakers * MOST_GROUPS + groups
    _, sizes = np.unique(speakers[known], return_counts=True)
    _, n_groups = np.unique(np.unique(cells[known]) // MOST_GROUPS, return_counts=True)
    if sizes.max() == 1:
        return ShuffledUnits(alone)
    shares = np.bincount(groups[known]) / known.sum()
    by_chance = (1 - (shares ** sizes[sizes > 1, None]).sum(axis=1)).sum()
    if (n_groups > 1).sum() > _MOST_CROSSOVER * by_chance or n_groups.sum() == len(grouping.labels):
        refusal = f"--unit {column} is not used: {grouping.column} is not a grouping of them."
        return ShuffledUnits(alone, notes=(refusal,) if asked else ())
    if not asked and n_groups.sum() < _LEAST_SPEAKERS * len(grouping.labels):
        caveat = (
            f"{grouping.column} has few {column}s in each group, so the tests shuffle single "
            f"texts. They speak of these {column}s only, not of others like them."
        )
        return ShuffledUnits(alone, notes=(caveat,))
    note = (
        f"Tests of {grouping.column} count each {column}'s texts as one. To count each text: "
        "--unit name."
    )
    return ShuffledUnits(cells, column, (note,))
