"""How far each column of metadata, and text length, explains a network."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import median_low, mode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core import progress
from stylonet._core.errors import some
from stylonet._core.settings import ALPHA
from stylonet.corpus.numbers import numbers_of
from stylonet.numerics.graph import Graph
from stylonet.stylometry.audit.permutation import PermutationTest, Units, permutation_test
from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.stylometry.network.links import numbered
from stylonet.stylometry.settings import AuditSettings

LENGTH, LENGTH_HUBS = "text length", "text length (hubs)"
# These are round numbers, and none was tuned. With them, random columns are flagged as often as
# ALPHA allows (benchmarks/audit.py).
_AUTHOR_TRAIT = 0.1  # with less of its variation inside authors, a column is a trait of the author
_NAMES_ONLY = 0.9  # a column with this many values for each text only names them, as titles do
_STRONG_EFFECT, _MODERATE_EFFECT = 0.5, 0.2  # for the wording alone
_WORDS_SHOWN = 6


@dataclass(frozen=True)
class ConfoundTest:
    """One column's tests. What could not be tested is None, and `finding` says why."""

    column: str
    effect: float | None = None
    p: float | None = None
    effect_author_fixed: float | None = None
    p_author_fixed: float | None = None
    p_words: float | None = None
    p_combined: float | None = None
    flagged: bool = False
    shuffled: str = ""
    words: str = ""
    finding: str = ""


def find_confounds(
    table: FrequencyTable, links: Graph, columns: NDArray[np.intp], settings: AuditSettings
) -> Iterator[ConfoundTest]:
    """Test every column. `links` are directed, and `columns` are the words behind them."""
    roots = np.sqrt(table.percentages(columns), dtype=np.float32)
    tester = _ColumnTester(table, links, roots, [table.words[at] for at in columns], settings)
    tested: list[tuple[str, Sequence[Any]]] = list(table.metadata.items())
    if settings.sample_size:  # each sample's work, which is never split
        tested = [(name, cells) for name, cells in tested if name.casefold() != "work"]
    if table.lengths is not None:
        tested += [(name, table.lengths.tolist()) for name in (LENGTH, LENGTH_HUBS)]
    for name, cells in progress.track(tested, "Testing columns", len(tested)):
        yield tester.test(name, cells)


@dataclass(frozen=True, eq=False)
class _ColumnTester:
    table: FrequencyTable
    links: Graph
    roots: NDArray[np.float32]
    words: list[str]
    settings: AuditSettings

    def test(self, name: str, cells: Sequence[Any]) -> ConfoundTest:
        if name == "author":
            return self._test(name, cells, ordered=False)
        # "Novel" and "novel " are one genre.
        cells = [cell.strip().casefold() if isinstance(cell, str) else cell for cell in cells]
        values = set(cells) - {None}
        numbers = numbers_of(values)
        if not numbers:
            return self._test(name, cells, ordered=False)
        found = self._test(name, [numbers.get(cell) for cell in cells], ordered=True)
        if strays := sorted(values - numbers.keys()):
            left_out = f"Left out, as no number or date: {some(map(repr, strays), 3)}."
            return replace(found, finding=f"{found.finding} {left_out}")
        return found

    def _test(self, name: str, cells: Sequence[Any], ordered: bool) -> ConfoundTest:
        rows = np.flatnonzero([cell is not None for cell in cells])
        cells = [cells[row] for row in rows.tolist()]
        if len(set(cells)) < 2:
            return ConfoundTest(name, finding="Not tested: it does not vary.")
        if name.casefold() == (self.settings.link_across or "").casefold():
            return ConfoundTest(name, finding="Not tested: the links were made to cross it.")
        codes = np.unique(cells, return_inverse=True)[1]
        authors, units = self._authors_and_units(rows, codes, name)
        if not ordered and name != "author" and codes.max() >= _NAMES_ONLY * units.max():
            return ConfoundTest(name, finding="Not tested: hardly any texts share a value.")
        if name == "author" and codes.max() == units.max():
            return ConfoundTest(name, finding="Not tested: no author has a second text.")
        nodes = partial(self._nodes, rows, codes, ordered)
        test = partial(
            permutation_test,
            hubs=name == LENGTH_HUBS,
            permutations=self.settings.permutations,
            seed=self.settings.seed,
        )
        texts = nodes(units)
        overall = test(replace(texts, words=None))
        found = ConfoundTest(name, overall.effect, overall.p, shuffled="texts")
        if name == "author":
            return replace(found, finding=_author_finding(overall), flagged=overall.p < ALPHA)
        if _share_within(codes, authors, ordered) < _AUTHOR_TRAIT:
            writers = nodes(authors)
            if not ordered and len(set(writers.codes.tolist())) == len(writers.codes):
                finding = "It cannot be told apart from authorship: each author has one value."
                return replace(found, finding=finding)
            fixed = test(writers)
            # Shuffling single texts would take every trait of an author for a cause.
            found = replace(found, p=fixed.p, shuffled="authors")
        else:
            strata = np.zeros(len(texts.codes), np.int64)
            strata[units] = authors
            # Authors of one text can still trade values with each other.
            strata[np.bincount(strata)[strata] == 1] = -1
            fixed = test(texts, strata)
        return self._with_author_fixed(found, fixed)

    def _authors_and_units(
        self, rows: NDArray[np.intp], codes: NDArray[np.intp], name: str
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Each row's author, and its work; or its text, if the column varies within works."""
        texts = self.table.origins[rows].tolist()

        def known(column: str) -> list[Any]:
            cells = self.table.column(column)
            pairs = zip(rows, texts, strict=True)
            return [(text,) if cells[row] is None else cells[row] for row, text in pairs]

        authors = known("author")
        works = numbered(zip(authors, known("work"), strict=True))
        whole = name.casefold() != "work" and _share_within(codes, works, ordered=False) == 0
        return numbered(authors), works if whole else numbered(texts)

    def _nodes(
        self,
        rows: NDArray[np.intp],
        codes: NDArray[np.intp],
        ordered: bool,
        units: NDArray[np.int64],
    ) -> Units:
        """The network with each unit's rows as one node, which has their typical value."""
        node_of, links = np.full(self.links.n_nodes, -1), self.links
        node_of[rows] = units
        sources, targets = node_of[links.sources], node_of[links.targets]
        kept = (sources >= 0) & (targets >= 0)
        sizes, order = np.bincount(units), np.argsort(units, kind="stable")
        graph = Graph.summed(
            len(sizes), sources[kept], targets[kept], links.weights[kept], directed=True
        )
        starts = np.cumsum(sizes) - sizes
        typical = median_low if ordered else mode
        values = [typical(part.tolist()) for part in np.split(codes[order], starts[1:])]
        words: NDArray[Any] = self.roots[rows[order]]
        if len(sizes) < len(rows):
            words = np.add.reduceat(words, starts) / sizes[:, None].astype(np.float32)
        return Units(graph, sizes, np.array(values), ordered, words)

    def _with_author_fixed(self, found: ConfoundTest, fixed: PermutationTest) -> ConfoundTest:
        flagged = fixed.p_combined < ALPHA
        words = ", ".join(self.words[at] for at in fixed.words[:_WORDS_SHOWN]) if flagged else ""
        found = replace(
            found,
            effect_author_fixed=fixed.effect,
            p_author_fixed=fixed.p,
            p_words=fixed.p_words,
            p_combined=fixed.p_combined,
            flagged=flagged,
            words=words,
        )
        return replace(found, finding=_finding(found, fixed, self.table))


def _share_within(codes: NDArray[np.intp], groups: NDArray[np.int64], ordered: bool) -> float:
    """The share of a column's sum of squares that lies within `groups`."""

    def squares(groups: NDArray[np.int64]) -> float:
        sizes = np.bincount(groups)
        if ordered:
            return np.square(codes - (np.bincount(groups, codes) / sizes)[groups]).sum()
        cells, counts = np.unique(codes * len(sizes) + groups, return_counts=True)
        return (sizes - np.bincount(cells % len(sizes), counts**2) / sizes).sum()

    return squares(groups) / squares(np.zeros_like(groups))


def _how_far(effect: float) -> str:
    if effect >= _STRONG_EFFECT:
        return "strongly"
    return "moderately" if effect >= _MODERATE_EFFECT else "slightly"


def _author_finding(overall: PermutationTest) -> str:
    if overall.p >= ALPHA:
        return f"Links do not follow authorship more than chance would (p = {overall.p:.2g})."
    return (
        f"Links follow authorship {_how_far(overall.effect)} "
        f"(effect {overall.effect:.2f}, p = {overall.p:.2g})."
    )


def _finding(found: ConfoundTest, fixed: PermutationTest, table: FrequencyTable) -> str:
    authors = table.column("author")
    authors_known = len(set(authors) - {None}) not in (0, 1, len(set(table.origins.tolist())))
    even = ", even with authorship held fixed" if authors_known else ""
    p = f"p = {fixed.p_combined:.2g}"
    if found.flagged and fixed.p < ALPHA:
        if found.column == LENGTH_HUBS:
            pattern = f"{'Longer' if fixed.effect > 0 else 'Shorter'} texts draw more links"
        else:
            pattern = f"Links follow it {_how_far(fixed.effect)}"
        words = f" It shows in: {found.words}." if found.words else ""
        p = f"p = {max(fixed.p, fixed.p_combined):.2g}"
        return f"{pattern}{even} (effect {fixed.effect:.2f}, {p}).{words}"
    if found.flagged:
        return (
            f"It marks the words{even} ({p}), though the links do not "
            f"clearly follow it. It shows in: {found.words}."
        )
    if fixed.least_p >= ALPHA:
        return (
            f"Too few {found.shuffled} differ in it for a test{even.replace(', even', '')} "
            f"(as it stands, effect {found.effect:.2f})."
        )
    assert found.p is not None and found.effect is not None
    apparent = found.effect >= _MODERATE_EFFECT if found.shuffled == "authors" else found.p < ALPHA
    if authors_known and apparent:
        return (
            f"Links go with it (effect {found.effect:.2f}), but authorship may account for that "
            f"(with it held fixed, {p})."
        )
    return f"No clear sign that it shapes the network ({p})."
