"""The evidence for one link."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stylonet._core.errors import counted
from stylonet._core.frames import Frame
from stylonet.output.result import Result
from stylonet.output.tables import Table, table_frame
from stylonet.stylometry.distances.space import Snapshot
from stylonet.stylometry.methods import network_sentences
from stylonet.stylometry.network.result import Network
from stylonet.stylometry.settings import NetworkSettings


class Ranks(NamedTuple):
    """One snapshot's verdict. 1 is the nearest; None means that `link_across` forbids the link."""

    snapshot: Snapshot
    b_for_a: int | None
    a_for_b: int | None
    distance: float


class WordPull(NamedTuple):
    """One word's uses per 10,000, and its pull, which is negative if it holds the texts apart."""

    word: str
    a: float
    b: float
    corpus: float  # the mean of the texts
    pull: float


class Quoted(NamedTuple):
    """One use of a word in one of the two texts."""

    word: str
    text: str
    quotation: str


class LinkEvidence(Result):
    """Why two texts are linked, or why not: the result of `link_evidence`.

    Attributes
    ----------
    a, b
        The two texts. In a directed network, the numbers are those of the link from `a` to `b`.
    weight
        The link's weight; 0 if the two are not linked.
    support
        With a bootstrap, the share of the resamples that have the link; otherwise None.
    n_linking
        How many snapshots have the link.
    words
        A row for each word: its uses per 10,000 in ``a``, in ``b`` and in the ``corpus`` on
        average, and its ``pull``, or how much nearer it puts the two to each other than to the
        average text. A word that holds them apart has a negative pull.
    ranks
        A row for each snapshot: each text's place among the other's neighbours, and their distance.
    quotations
        Each text's use of the words that both favour. Empty without ``quotes=True``.

    Examples
    --------
    >>> network = sn.consensus_network(sn.demo_corpus())
    >>> evidence = sn.link_evidence(network, "Lincoln_1861", "Lincoln_1862")
    >>> list(evidence.words.columns)
    ['word', 'a', 'b', 'corpus', 'pull']
    >>> len(evidence.ranks)
    10
    """

    settings: NetworkSettings
    network: Network
    a: str
    b: str
    weight: float
    support: float | None
    n_linking: int
    by_snapshot: tuple[Ranks, ...]
    together: tuple[WordPull, ...]
    apart: tuple[WordPull, ...]
    quoted: tuple[Quoted, ...]

    def __repr__(self) -> str:
        return "\n".join(self.findings)

    @property
    def words(self) -> Frame:
        """The words that draw the two together, then those that hold them apart."""
        return self.to_frame()

    @property
    def ranks(self) -> Frame:
        """For each snapshot, each text's rank among the other's neighbours, and their distance."""
        return table_frame(self._tables()["ranks"])

    @property
    def quotations(self) -> Frame:
        """Each text's use of the words that both favour; empty unless `quotes` was set."""
        return table_frame(self._tables()["quotations"])

    def _tables(self) -> dict[str, Table]:
        ranks = [(*each.snapshot, *each[1:]) for each in self.by_snapshot]
        return {
            "words": _columns(self.together + self.apart, WordPull._fields),
            "ranks": _columns(ranks, ("measure", "culling", "mfw", *Ranks._fields[1:])),
            "quotations": _columns(self.quoted, Quoted._fields),
        }

    def _findings(self) -> Iterator[str]:
        support = "" if self.support is None else f", support {self.support:.0%}"
        yield (
            f"{self.a} and {self.b}: weight {self.weight:g}{support}, "
            f"linked in {self.n_linking} of {counted(len(self.by_snapshot), 'snapshot')}."
        )
        lists = {
            "Both use more": [each for each in self.together if each.a + each.b > 2 * each.corpus],
            "Both use less": [each for each in self.together if each.a + each.b <= 2 * each.corpus],
            "They differ in": list(self.apart),
        }
        for title, words in lists.items():
            if words:
                yield f"{title}: {', '.join(each.word for each in words)}."

    def _methods(self) -> Iterator[str]:
        yield from network_sentences(self.settings, self.network)
        yield (
            f"For {self.a} and {self.b}, we ranked the features by how much nearer each put the "
            "two to each other than to the average text, over the snapshots in which either chose "
            "the other (over all, if there were none)."
        )


def _columns(rows: Sequence[tuple], names: Sequence[str]) -> Table:
    return {name: [row[at] for row in rows] for at, name in enumerate(names)}
