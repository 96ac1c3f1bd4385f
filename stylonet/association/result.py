"""A learned network of words, and what its keywords call up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, counted, did_you_mean, some
from stylonet._core.frames import Frame
from stylonet.association import iac, methods
from stylonet.association.comparison import MEASURES, VariantComparison
from stylonet.association.reading import keyword_tokens, tokenizer_of
from stylonet.association.settings import AssociationSettings
from stylonet.numerics.graph import Graph, LabelledGraph, find_communities, force_atlas
from stylonet.output.gephi import gephi_tables
from stylonet.output.gexf import write_gexf
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Table, table_frame

_RARE = 5  # occurrences; a rule of thumb, which only raises a note
_NAMED = 10
_MEASURE_WORDING = (
    "Keywords stand above the other words by",
    "Keywords activate each other to",
    "Noise strings among the associates:",
)


class Associations(Result):
    """A learned network of words, with the keywords switched on. It is a `Result`.

    A word's *activation* says how strongly the keywords call it up. A word at rest has -0.1. Above
    that it is associated, so read the order and not the sign.

    Attributes
    ----------
    activations
        A table with a row for each word but the keywords, most active first.
    keywords
        The words that are switched on.
    words, counts
        The network's words, most frequent first, and how often each occurs.
    weights
        The link between each two `words`, as a symmetric matrix.
    network, neighborhood
        All words, or the keywords and their strongest associates, as a graph for `write_gexf`.
    n_sentences
        How many sentences were learned.
    stop_list
        The language whose stop words were left out, whether given or found to fit.
    comparison
        With ``compare=True``, a `VariantComparison`.

    Examples
    --------
    >>> found = sn.associate(["Anchor rope mast.", "Wheat barley."] * 9, keywords="anchor")
    >>> list(found.activations.word[:2])
    ['mast', 'rope']
    >>> found.query("wheat").activations.word[0]
    'barley'
    """

    settings: AssociationSettings
    words: tuple[str, ...]
    counts: NDArray[np.int64]
    weights: NDArray[np.float64]
    keywords: tuple[str, ...]
    n_sentences: int
    comparison: VariantComparison | None
    stop_list: str | None
    reading_notes: tuple[str, ...]  # those of the notes that hold for any keywords

    def __post_init__(self) -> None:
        object.__setattr__(self, "notes", (*self.reading_notes, *self._keyword_notes()))
        super().__post_init__()

    def query(self, keywords: str | Iterable[str]) -> "Associations":
        """The same network with other keywords switched on."""
        settings = replace(self.settings, keywords=keywords)  # type: ignore[arg-type]
        tokens = keyword_tokens(settings.keywords or (), tokenizer_of(settings))
        if unknown := [word for word in tokens if word not in self.words]:
            raise InputError(
                f"The keyword {some(unknown)} is not among the network's {len(self.words):,} words."
                f"{did_you_mean(unknown[0], self.words)} Give it to associate() as a keyword."
            )
        return replace(self, keywords=tokens, settings=settings, comparison=None)

    @cached_property
    def _keys(self) -> list[int]:
        return [self.words.index(word) for word in self.keywords]

    @cached_property
    def levels(self) -> NDArray[np.float64]:
        """Each word's activation. Above the resting level, -0.1, it is associated."""
        return iac.activations(self.weights, self._keys)

    @cached_property
    def ranking(self) -> NDArray[np.intp]:
        """The words other than keywords, as positions: most active first, then alphabetical."""
        order = np.lexsort((np.array(self.words, object), -self.levels))
        return order[~np.isin(order, self._keys)]

    @property
    def associates(self) -> NDArray[np.intp]:
        """The start of `ranking`: the words that rise above rest."""
        return self.ranking[self.levels[self.ranking] > iac.REST]

    def _activation_table(self) -> Table:
        order = self.ranking
        alone = zip(self.keywords, self._keys, strict=True) if len(self._keys) > 1 else ()
        return {
            "word": [self.words[unit] for unit in order],
            "activation": self.levels[order],
            "associated": self.levels[order] > iac.REST,
            "count": self.counts[order],
            **{f"with_{word}": iac.activations(self.weights, key)[order] for word, key in alone},
        }

    @property
    def activations(self) -> Frame:
        """A row for each word but the keywords, most active first."""
        return table_frame(self._activation_table())

    def to_frame(self) -> Frame:
        """The main table, which is `activations`."""
        return self.activations  # without waiting for the graph's layout

    @cached_property
    def network(self) -> LabelledGraph:
        """Every word with its strongest positive links, for export."""
        return self._graph(np.arange(len(self.words)))

    @cached_property
    def neighborhood(self) -> LabelledGraph:
        """The keywords and their `top` associates, with the strongest links among them."""
        return self._graph(np.append(self._keys, self.associates[: self.settings.top]))

    def _graph(self, units: NDArray[np.intp]) -> LabelledGraph:
        pairs = set()
        for node, unit in enumerate(units.tolist()):
            row = self.weights[unit, units].round(10)
            for other in np.argsort(-row, kind="stable")[: self.settings.neighbors].tolist():
                if row[other] > 0:
                    pairs.add((min(node, other), max(node, other)))
        sources, targets = np.array(sorted(pairs), np.int64).reshape(-1, 2).T
        weights = self.weights[units[sources], units[targets]].round(10)
        graph = Graph(len(units), sources, targets, weights, directed=False)
        communities, _ = find_communities(graph, seed=self.settings.seed)
        columns = {
            "community": communities.tolist(),
            "activation": self.levels[units].tolist(),
            "keyword": np.isin(units, self._keys).tolist(),
            "count": self.counts[units].tolist(),
        }
        names = tuple(self.words[unit] for unit in units)
        positions = force_atlas(graph, communities, self.settings.seed)
        return LabelledGraph(names, graph, positions, columns, {}, "community")

    def _keyword_notes(self) -> Iterator[str]:
        if self.settings.keywords is None:
            yield f"With no --keywords, the most frequent word is on: {self.keywords[0]}."
        if 2 * (active := int((self.levels[self.ranking] > 0).sum())) > len(self.ranking):
            yield (
                f"The keywords switch on {active:,} of the {len(self.ranking):,} other words, so "
                "the ranking says little. Give fewer keywords, or more varied text."
            )
        times = {self.words[key]: int(self.counts[key]) for key in self._keys}
        if rare := [f"{word} ({counted(n, 'time')})" for word, n in times.items() if n < _RARE]:
            yield f"Too rare for its associates to be more than chance: {some(rare)}."

    def _tables(self) -> dict[str, Table]:
        tables = {"activations": self._activation_table(), **gephi_tables(self.network)}
        if self.comparison:
            tables["comparison"] = _comparison_table(self.comparison)
        return tables

    def _findings(self) -> Iterator[str]:
        yield (
            f"Learned {len(self.words):,} words from {counted(self.n_sentences, 'sentence')} in "
            f"{counted(len(self.corpora[0]), 'text')} ({self.settings.variant} variant)."
        )
        rising = counted(len(self.associates), "word rises", "words rise")
        strongest = ", ".join(self.words[unit] for unit in self.associates[:_NAMED])
        yield f"With {some(self.keywords)} on, {rising} above rest" + (
            f". The strongest: {strongest}." if strongest else "."
        )
        if self.comparison:
            yield from _comparison_findings(self.comparison)

    def _methods(self) -> Iterator[str]:
        return methods.sentences(self)

    def _references(self) -> dict[str, str]:
        return methods.REFERENCES

    def _plots(self) -> Plots:
        from stylonet.association import plots

        figures = {
            "activations": partial(plots.plot_activations, self),
            "network": partial(plots.plot_neighborhood, self),
        }
        if self.comparison:
            return {**figures, "comparison": partial(plots.plot_comparison, self.comparison)}
        return figures

    def _write_files(self, folder: Path) -> None:
        super()._write_files(folder)
        write_gexf(self.network, folder / "network.gexf")


def _comparison_table(compared: VariantComparison) -> Table:
    return {
        "measure": MEASURES,
        "sentence": compared.sentence,
        "message": compared.message,
        "gain": compared.gains,
        "shuffled_gain": compared.shuffled_gains.mean(axis=0),
        "p": compared.p_values,
    }


def _comparison_findings(compared: VariantComparison) -> Iterator[str]:
    rough = partial(np.format_float_positional, precision=2, fractional=False, trim="-")
    gains, shuffled = compared.gains, compared.shuffled_gains.mean(axis=0)
    for at, wording in enumerate(_MEASURE_WORDING):
        yield (
            "How closely the keywords hang together needs two or more of them."
            if np.isnan(gains[at])
            else f"{wording} {compared.message[at]:.5g} with context and "
            f"{compared.sentence[at]:.5g} without: a gain of {rough(gains[at])}, against "
            f"{rough(shuffled[at])} when shuffled (p = {compared.p_values[at]:.2g})."
        )
