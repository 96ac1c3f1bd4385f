"""Whether a network survives other choices, and what besides style explains it."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import takes_options
from stylonet.stylometry.audit.confounds import Confound, find_confounds
from stylonet.stylometry.audit.stability import Stability, Table, compare_variants
from stylonet.stylometry.audit.variants import CHOICES, Sweep
from stylonet.stylometry.distances.space import Snapshot, shortfall_notes
from stylonet.stylometry.distances.whitened import count_parts
from stylonet.stylometry.frequencies.table import FrequencyTable
from stylonet.stylometry.network.links import link_texts
from stylonet.stylometry.settings import AuditSettings

_UNTRIED = {
    "distance": "no other distance was given",
    "mfw": "no other number of words was available",
    "culling": "no level changes the words",
    "samples": "a table holds no order of words, and its rows gave no shorter sample",
}


@dataclass(frozen=True, eq=False, repr=False)
class Audit:
    """A network's audit. See `stability`, `communities`, `cores`, `variants` and `confounds`."""

    table: FrequencyTable
    snapshots: tuple[Snapshot, ...]
    sweep: Stability
    tests: tuple[Confound, ...]
    settings: AuditSettings
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Audit of {len(self.table.names):,} texts in {len(self.sweep.choices)} variants>"

    @cached_property
    def tables(self) -> dict[str, Table]:
        """The columns of each table, by its name."""
        names = self.table.names
        keys = [each.name for each in fields(Confound)]
        return {
            "stability": self.sweep.link_table(names),
            "communities": self.sweep.community_table(names, self.table.column("author")),
            "cores": self.sweep.core_table(names),
            "variants": self.sweep.variant_table(),
            "confounds": {key: [getattr(test, key) for test in self.tests] for key in keys},
        }

    @property
    def stability(self) -> Frame:
        """Each link, with the share of the variants that keep it, and the choices that it needs."""
        return self._frame("stability")

    @property
    def communities(self) -> Frame:
        """The same for each community."""
        return self._frame("communities")

    @property
    def cores(self) -> Frame:
        """Each text's core: the texts that share its community in every variant."""
        return self._frame("cores").astype({"core": "Int64"})

    @property
    def variants(self) -> Frame:
        """Each variant, and how much of the network it keeps."""
        return self._frame("variants")

    @property
    def confounds(self) -> Frame:
        """Each column, and how far it explains the network."""
        return self._frame("confounds")

    def _frame(self, name: str) -> Frame:
        return as_frame(self.tables[name])


@takes_options(AuditSettings)
def audit(corpus: Any, *, settings: AuditSettings) -> Audit:
    """Rebuild a consensus network under other choices, and test each column against its links.

    The options of `consensus_network` say which network; the ``try_`` options say which variants.
    """
    sweep = Sweep.of(corpus, settings)
    if "whitened" in settings.distance:
        sweep = replace(sweep, table=replace(sweep.table, parts=tuple(count_parts(sweep.table))))
    table, settings = sweep.at_culling(settings.culling), sweep.settings
    links = link_texts(table, settings)
    stability = compare_variants(links, sweep.variants(), settings)
    tests = find_confounds(table, links.choices, sweep.words_used(settings.culling), settings)
    notes = table.notes + shortfall_notes(table, settings.mfw)
    notes += tuple(
        f"The audit did not vary the {choice}: {_UNTRIED[choice]}."
        for choice in CHOICES
        if choice not in stability.choices
    )
    return Audit(table, links.snapshots, stability, tuple(tests), settings, notes)
