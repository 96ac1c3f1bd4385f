"""The result of Zeta."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from stylonet._core.errors import counted
from stylonet.authorship.results import methods
from stylonet.authorship.results.wording import columns_of, listed
from stylonet.authorship.settings import ContrastSettings
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Table

_SHOWN = 8  # words in a finding


class Marker(NamedTuple):
    """A word. Zeta is positive if `group` prefers it. The shares are of segments that hold it."""

    word: str
    zeta: float
    group: str
    against: str
    share: float
    other_share: float
    works: int  # that hold it, on both sides


class Contrast(Result):
    """For each group in turn, its words from most preferred to most avoided.

    Attributes
    ----------
    tables
        ``words``, with each word's `zeta`, which is positive if `group` prefers it; the shares of
        that group's segments and of the other side's that hold it; and how many `works` do.
    markers
        The rows of that table.
    segments
        How many segments each group's texts were cut into.

    Examples
    --------
    >>> result = sn.contrast({"A_1": "upon the hill", "B_1": "on the hill"}, segment_size=3)
    >>> result.markers[0].word, result.segments
    ('upon', {'A': 1, 'B': 1})
    """

    settings: ContrastSettings
    markers: tuple[Marker, ...]
    segments: dict[str, int]

    def by_group(self) -> dict[str, list[Marker]]:
        """The markers of each group that was set against another, or against the rest."""
        found: dict[str, list[Marker]] = {}
        for marker in self.markers:
            found.setdefault(marker.group, []).append(marker)
        return found

    def _tables(self) -> Mapping[str, Table]:
        return {"words": columns_of(Marker._fields, self.markers)}

    def _findings(self) -> Iterator[str]:
        names = "" if self.settings.keep_names else "; proper names are left out (see --keep-names)"
        yield (
            f"{len(self.segments):,} groups, {counted(sum(self.segments.values()), 'segment')} of "
            f"{self.settings.segment_size:,} words{names}."
        )
        groups, lines = self.by_group(), []
        for group, markers in groups.items():
            preferred = [each.word for each in markers[:_SHOWN] if each.zeta > 0]
            lines.append(f"{group} prefers: {', '.join(preferred) or 'no word'}.")
            if len(groups) == 1:
                avoided = [each.word for each in markers[::-1][:_SHOWN] if each.zeta < 0]
                lines.append(
                    f"It avoids, against {markers[0].against}: {', '.join(avoided) or 'no word'}."
                )
        yield from listed(lines, "words.csv")

    def _methods(self) -> Iterator[str]:
        return methods.contrast(self.settings, self.segments)

    def _references(self) -> Mapping[str, str]:
        return methods.REFERENCES

    def _plots(self) -> Plots:
        from stylonet.authorship.plots.contrast import plot_contrast

        return {"contrast": partial(plot_contrast, self)} if self.markers else {}
