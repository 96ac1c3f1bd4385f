"""A network's audit, and all that is written of it."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import cached_property, partial

from stylonet._core.errors import counted, some
from stylonet._core.frames import Frame
from stylonet._core.settings import ALPHA
from stylonet.output.conventions import METHOD, edition_findings
from stylonet.output.result import Plots, Result
from stylonet.output.tables import table_frame
from stylonet.stylometry.audit.confounds import ConfoundTest
from stylonet.stylometry.audit.sensitivity import DEPENDS, FRAGILE, HOLDS, NamedColumns, Sensitivity
from stylonet.stylometry.distances.space import Snapshot
from stylonet.stylometry.frequencies.result import FrequencyTable
from stylonet.stylometry.methods import audit_sentences
from stylonet.stylometry.settings import AuditSettings
from stylonet.text.conventions import Division

_MOST_COLUMNS_SHOWN = 12


class Audit(Result):
    """How far a network can be trusted: the result of `audit`.

    A variant is the same network, built again with one choice changed.

    Attributes
    ----------
    stability
        A row for each link. Its ``verdict`` is ``holds`` if every variant keeps it, ``depends``
        if at least half do, and otherwise ``fragile``.
    communities
        The same for each community, a group of texts that are linked mostly to each other.
    cores
        A row for each text. The texts of one ``core`` share a community in every variant.
    variants
        A row for each variant, with how much of the network it keeps.
    confounds
        A row for each column of metadata, and for text length. It is ``flagged`` if the links or
        the words go with it beyond what authorship accounts for; ``finding`` says so in words.

    Examples
    --------
    >>> corpus = sn.read_corpus(sn.demo_corpus(), where="year>1980")
    >>> result = sn.audit(corpus, permutations=99)
    >>> list(result.tables)
    ['stability', 'communities', 'cores', 'variants', 'confounds']
    >>> print(result.stability["verdict"][0])
    holds
    """

    settings: AuditSettings
    table: FrequencyTable
    snapshots: tuple[Snapshot, ...]
    sensitivity: Sensitivity
    tests: tuple[ConfoundTest, ...]
    _divisions: tuple[Division, ...] = ()

    @property
    def stability(self) -> Frame:
        """Each link, with the share of the variants that keep it, and the choices that it needs."""
        return table_frame(self._tables()["stability"])

    @property
    def communities(self) -> Frame:
        """The same for each community."""
        return table_frame(self._tables()["communities"])

    @property
    def cores(self) -> Frame:
        """Each text's core: the texts that share its community in every variant."""
        return table_frame(self._tables()["cores"]).astype({"core": "Int64"})

    @property
    def variants(self) -> Frame:
        """Each variant, and how much of the network it keeps."""
        return table_frame(self._tables()["variants"])

    @property
    def confounds(self) -> Frame:
        """Each column, and how far it explains the network."""
        return table_frame(self._tables()["confounds"])

    @cached_property
    def _columns(self) -> dict[str, NamedColumns]:
        names, sensitivity = self.table.names, self.sensitivity
        keys = [each.name for each in fields(ConfoundTest)]
        return {
            "stability": sensitivity.link_table(names),
            "communities": sensitivity.community_table(names, self.table.column("author")),
            "cores": sensitivity.core_table(names),
            "variants": sensitivity.variant_table(),
            "confounds": {key: [getattr(test, key) for test in self.tests] for key in keys},
        }

    def _tables(self) -> dict[str, NamedColumns]:
        return self._columns

    def _findings(self) -> Iterator[str]:
        tried, weights = self.sensitivity, self.sensitivity.graph.weights
        links, groups = (self._columns[name]["verdict"] for name in ("stability", "communities"))
        firm = weights[tried.kept.all(axis=0)].sum() / weights.sum()
        yield (
            f"Links: of {len(links):,}, {links.count(HOLDS):,} hold in all {len(tried.choices)} "
            f"variants ({firm:.0%} of the weight), {links.count(DEPENDS):,} depend on a choice, "
            f"and {links.count(FRAGILE):,} are lost in most."
        )
        cores = [core for core in self._columns["cores"]["core"] if core is not None]
        yield (
            f"Communities: of {len(groups):,}, {groups.count(HOLDS):,} hold throughout. Within "
            f"them, {counted(len(set(cores)), 'core')} ({len(cores):,} of the "
            f"{len(self.table.names):,} {self.table.unit}) never split."
        )
        kept, name, value = min(zip(tried.shared_weights, tried.choices, tried.values, strict=True))
        yield (
            f"The choice that matters most is {name} = {value}: it keeps {kept:.0%} of the weight."
        )
        yield from edition_findings(self.table.corpus, self._divisions)
        yield from _confound_findings(self.tests)

    def _methods(self) -> Iterator[str]:
        yield from audit_sentences(self.settings, self)
        yield from [METHOD] * bool(self._divisions)

    def _plots(self) -> Plots:
        from stylonet.stylometry.audit.plots import plot_audit

        return {"audit": partial(plot_audit, self)}


def _confound_findings(tests: Sequence[ConfoundTest]) -> Iterator[str]:
    tested = [test for test in tests if test.p is not None]
    if len(tested) > _MOST_COLUMNS_SHOWN:
        tested.sort(key=lambda test: (not test.flagged, test.p_combined or 0))
    yield from (f"{test.column}: {test.finding}" for test in tested[:_MOST_COLUMNS_SHOWN])
    if rest := tested[_MOST_COLUMNS_SHOWN:]:
        yield f"See confounds.csv for {some(test.column for test in rest)}."
    if untested := [test.column for test in tests if test.p is None]:
        yield f"Not tested: {some(untested)}. See confounds.csv for why."
    combined = {test.column: test.p_combined for test in tested if test.p_combined}
    if weak := [name for name, p in combined.items() if ALPHA / len(combined) <= p < ALPHA]:
        yield f"With {len(combined)} tests, the finding for {some(weak)} could be luck."
