"""A learned network of words, and what its keywords call up."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, counted, did_you_mean, some
from stylonet._core.frames import Frame, as_frame
from stylonet._core.options import takes_options
from stylonet.association import iac
from stylonet.association.comparison import Comparison, compare_variants
from stylonet.association.reading import keyword_tokens, read_sentences, tokenizer_of
from stylonet.association.settings import AssociationSettings
from stylonet.corpus import as_corpus
from stylonet.numerics.graph import Graph, LabelledGraph, find_communities, force_atlas

_RARE = 5  # occurrences


@dataclass(frozen=True, eq=False, repr=False)
class Associations:
    """A network with one unit for each word, and its state with the keywords switched on."""

    words: tuple[str, ...]  # most frequent first
    counts: NDArray[np.int64]
    weights: NDArray[np.float64]  # (n_words, n_words), symmetric
    keywords: tuple[str, ...]
    n_texts: int
    n_sentences: int
    comparison: Comparison | None  # with ``compare=True``
    settings: AssociationSettings
    remarks: tuple[str, ...]

    def __repr__(self) -> str:
        strongest = some(self.words[unit] for unit in self.ranking[:5])
        return (
            f"<Associations of {some(self.keywords)} among {len(self.words):,} words: {strongest}>"
        )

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

    def columns(self) -> dict[str, Any]:
        """The columns of activations.csv."""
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
        return as_frame(self.columns())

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

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out, and reasons to doubt the ranking."""
        notes = list(self.remarks)
        if self.settings.keywords is None:
            notes.append(f"With no --keywords, the most frequent word is on: {self.keywords[0]}.")
        if 2 * (active := int((self.levels[self.ranking] > 0).sum())) > len(self.ranking):
            notes.append(
                f"The keywords switch on {active:,} of the {len(self.ranking):,} other words, so "
                "the ranking says little. Give fewer keywords, or more varied text."
            )
        times = {self.words[key]: int(self.counts[key]) for key in self._keys}
        if rare := [f"{word} ({counted(n, 'time')})" for word, n in times.items() if n < _RARE]:
            notes.append(f"Too rare for its associates to be more than chance: {some(rare)}.")
        return tuple(notes)


@takes_options(AssociationSettings)
def associate(corpus: Any, *, settings: AssociationSettings) -> Associations:
    """Learn an interactive activation and competition network from sentences, and query it.

    After Jorgensen (2005), doi:10.1016/j.ipm.2004.10.003. The learning rule, in `iac.learn`, is a
    reconstruction. Each text is a message, and they are learned in the order of their names.
    """
    corpus = as_corpus(corpus)
    reading = read_sentences(corpus, settings)
    fading = settings.context_decay if settings.variant == "message" else 1.0
    weights = iac.learn(reading.sentences, fading, task="Learning")
    if not weights.any():
        raise InputError(
            "No two words occur together more than apart, so there is nothing to associate. "
            "Give more text, in sentences that differ."
        )
    return Associations(
        reading.words,
        reading.counts,
        weights,
        reading.keywords,
        len(corpus),
        len(reading.sentences.opens),
        compare_variants(reading, settings) if settings.compare else None,
        settings,
        reading.notes,
    )
