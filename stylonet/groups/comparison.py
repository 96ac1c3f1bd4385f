"""One comparison: the groups of one column, over all texts or within one topic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core.resampling import benjamini_hochberg, least_p
from stylonet._core.settings import ALPHA
from stylonet.corpus.units import Units
from stylonet.groups.cosines import Cosines, PooledGroups, add_up
from stylonet.groups.grouping import Grouping
from stylonet.groups.permutations import Gap, permutation_tests
from stylonet.groups.settings import SimilaritySettings
from stylonet.groups.terms import Terms, TermUsage

Row = dict[str, Any]

MOST_EXPLAINED = 120  # pairs whose words are listed: all those of 16 groups. A convention.


@dataclass(frozen=True, eq=False)
class GroupComparison:
    """The groups that have texts here, in their order."""

    column: str
    topic: str | None
    labels: tuple[str, ...]
    rows: NDArray[np.intp]  # the texts
    unit: str  # such as text or speaker
    units: NDArray[np.int64]  # of each text, from 0
    groups: NDArray[np.int64]  # of each unit
    plain: Cosines
    corrected: Cosines
    overall: Gap
    gaps: dict[tuple[int, int], Gap]

    @classmethod
    def of(
        cls,
        terms: Terms,
        grouping: Grouping,
        units: Units,
        rows: NDArray[np.intp],
        topic: str | None,
        settings: SimilaritySettings,
    ) -> "GroupComparison":
        """Compare the texts at `rows`, which must be of two groups or more."""
        _, firsts, numbers = np.unique(units.codes[rows], return_index=True, return_inverse=True)
        present, groups = np.unique(grouping.codes[rows[firsts]], return_inverse=True)
        pooled = PooledGroups(add_up(terms.weighted[rows], numbers), groups)
        pairs = list(combinations(range(len(present)), 2))
        overall, gaps = permutation_tests(pooled, pairs, settings.permutations, settings.seed)
        return cls(
            grouping.column,
            topic,
            tuple(grouping.labels[code] for code in present),
            rows,
            units.kind,
            numbers,
            groups,
            pooled.cosines(corrected=False),
            pooled.cosines(corrected=True),
            overall,
            dict(zip(pairs, gaps, strict=True)),
        )

    @property
    def n_texts(self) -> list[int]:
        """The texts in each group."""
        return np.bincount(self.groups[self.units]).tolist()

    @property
    def too_few(self) -> bool:
        """Whether the units are so few that no gap, however wide, could beat their shuffles."""
        return least_p(np.bincount(self.groups)) >= ALPHA

    @property
    def without_intervals(self) -> list[str]:
        """The groups with too few units, or too few words in common, for every interval."""
        return [
            label
            for group, label in enumerate(self.labels)
            if np.isnan(self.corrected.left_out[group][:, group]).any()
        ]

    def pair_rows(self) -> Iterator[Row]:
        """A row for each two groups."""
        corrections = benjamini_hochberg([gap.p for gap in self.gaps.values()])
        n_texts = self.n_texts
        for ((a, b), gap), p_adjusted in zip(self.gaps.items(), corrections, strict=True):
            plain, corrected = self.plain.between(a, b), self.corrected.between(a, b)
            yield {
                "a": self.labels[a],
                "b": self.labels[b],
                "cosine": plain.value,
                "lower": plain.lower,
                "upper": plain.upper,
                "chance": max(0.0, 1 - gap.chance),
                "p": gap.p,
                "p_adjusted": p_adjusted,
                "corrected": corrected.value,
                "corrected_lower": corrected.lower,
                "corrected_upper": corrected.upper,
                "texts_a": n_texts[a],
                "texts_b": n_texts[b],
                "column": self.column,
                "topic": self.topic,
            }

    def lean_triples(self, sides: Sequence[tuple[str, str]]) -> list[tuple[int, int, int]]:
        """Each third group with each two sides, where all three have texts here."""
        place = {label: at for at, label in enumerate(self.labels)}
        return [
            (third, place[a], place[b])
            for a, b in sides
            if a in place and b in place
            for label, third in place.items()
            if label not in (a, b)
        ]

    def lean_rows(self, sides: Sequence[tuple[str, str]]) -> Iterator[Row]:
        """A row for each of `lean_triples`. The lean is positive towards b."""
        for third, a, b in self.lean_triples(sides):
            lean = self.corrected.lean(third, a, b)
            plain = self.plain.values[third]
            lead = plain[b] - plain[a] if np.isnan(lean.value) else lean.value
            side = a if lean.upper < 0 else b if lean.lower > 0 else None
            yield {
                "topic": self.topic,
                "group": self.labels[third],
                "a": self.labels[a],
                "b": self.labels[b],
                "leans_to": None if side is None else self.labels[side],
                "nearer": self.labels[b if lead > 0 else a] if abs(lead) > 1e-12 else "neither",
                "lean": lean.value,
                "lower": lean.lower,
                "upper": lean.upper,
                "p": lean.p,
                "cosine_a": float(plain[a]),
                "cosine_b": float(plain[b]),
                "cosine_sides": float(self.plain.values[a, b]),
                "p_sides": self.gaps[min(a, b), max(a, b)].p,
            }

    def word_rows(
        self, terms: Terms, kind: str, sides: Sequence[tuple[str, str]], top: int
    ) -> Iterator[Row]:
        """Rows for the terms behind each gap, then behind each lean; "text" is one to quote."""
        usage, labels = TermUsage(terms, self.rows, self.units, self.groups), self.labels
        widest = sorted(
            self.gaps, key=lambda pair: self.gaps[pair].chance - self.gaps[pair].observed
        )
        questions = [(None, a, b) for a, b in sorted(widest[:MOST_EXPLAINED])]
        for third, a, b in [*questions, *self.lean_triples(sides)]:
            found = (
                usage.behind_gap(a, b, top)
                if third is None
                else usage.behind_lean(third, a, b, top)
            )
            for term in found:
                row = {
                    "a": labels[a],
                    "b": labels[b],
                    "word": term.word,
                    "side": labels[term.side],
                    "share": term.share,
                    "z": term.z,
                    "p_adjusted": term.p_adjusted,
                    "rate_a": term.rates[0],
                    "rate_b": term.rates[1],
                }
                if third is not None:
                    row = {"group": labels[third], **row, "rate_group": term.rates[2]}
                yield row | {
                    "kind": kind,
                    "column": self.column,
                    "topic": self.topic,
                    "text": term.text,
                }
