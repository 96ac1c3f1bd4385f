"""Whose texts a test must keep together.

A speaker's texts are alike whatever their group, so shuffling them apart would show a difference
between any two sets of speakers. The same holds for the parts of a work.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus.model import Columns

Codes = NDArray[np.int64]


class Units(NamedTuple):
    """What is shuffled or left out as a whole. A unit lies within one group."""

    codes: Codes  # each text's unit, from 0
    kind: str = "text"


def label_key(label: object) -> str:
    """Labels that differ only in letter case or spacing have one key."""
    return " ".join(str(label).casefold().split())


def owner_codes(cells: Sequence[Any]) -> Codes:
    """A number for each text's speaker or work. A text that has none has its own."""
    first: dict[str, int] = {}
    keys = {cell: label_key(cell) for cell in set(cells)}
    rows = [
        at if cell is None else first.setdefault(keys[cell], at) for at, cell in enumerate(cells)
    ]
    return np.array(rows, np.int64)


def within_groups(owners: Codes, groups: Codes, kind: str = "text") -> Units:
    """Each owner's texts in each group as one unit."""
    return Units(np.unique(owners * (groups.max() + 1) + groups, return_inverse=True)[1], kind)


def owner_columns(metadata: Columns) -> Columns:
    """The speakers, or else the authors, and the works."""
    names = {label_key(name): name for name in metadata}
    chosen = names.get("speaker") or names.get("author"), names.get("work")
    return {name: metadata[name] for name in chosen if name}


def owners_of(owners: Columns, groups: Codes, labels: Sequence[Any]) -> Iterator[Units]:
    """Those of the columns that the groups are made of.

    `labels` are the groups' names, since groups that are the speakers are not made of speakers.
    """
    names = set(map(label_key, labels))
    for column, cells in owners.items():
        codes, same = owner_codes(cells), names.issuperset(map(label_key, set(cells) - {None}))
        if not same and _keep_to_groups(codes, groups):
            yield Units(codes, column)


def units_in_groups(owners: Columns, groups: Codes, labels: Sequence[Any]) -> Units | None:
    """The largest units that the groups are made of, if there are any but single texts."""
    found = (
        within_groups(codes, groups, kind) for codes, kind in owners_of(owners, groups, labels)
    )
    return min(found, key=lambda units: units.codes.max(), default=None)


def _keep_to_groups(owners: Codes, groups: Codes) -> bool:
    """Whether the owners of several texts keep to their groups more than chance would have it."""
    sizes, shares = np.bincount(owners), np.bincount(groups) / len(groups)
    several = sizes[owners] > 1
    cells, counts = np.unique((owners * len(shares) + groups)[several], return_counts=True)
    n_owners = np.count_nonzero(sizes > 1)
    if len(cells) == n_owners:
        return bool(n_owners)
    expected = sizes[cells // len(shares)] * shares[cells % len(shares)]
    chi_square = (counts**2 / expected).sum() - counts.sum()
    freedom = (n_owners - several.all()) * (np.count_nonzero(shares) - 1)
    return bool(chi_square > freedom + 2 * np.sqrt(2 * freedom) + 1e-6)  # two standard deviations
