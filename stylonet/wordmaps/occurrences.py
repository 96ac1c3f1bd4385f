"""Every place in a corpus where a vocabulary's entries occur."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import Corpus
from stylonet.text.lexicon import Lexicon, Spans
from stylonet.text.matching import Matcher
from stylonet.text.pieces import Prose
from stylonet.text.reading import read_batches
from stylonet.wordmaps.units import Context

Integers = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Occurrences:
    """Hits in reading order. Units are numbered through the whole corpus."""

    corpus: Corpus
    matcher: Matcher
    context: Context
    entries: NDArray[np.int32]  # (n_hits,)
    firsts: Integers  # a hit lies in units firsts:stops, which is one unit unless they are spans
    stops: Integers
    text_units: Integers  # (n_texts + 1,), each text's first unit
    forms: tuple[str, ...]  # each distinct word or phrase that was matched
    form_terms: Integers  # (n_forms,), positions in matcher.terms
    form_counts: Integers

    @property
    def n_units(self) -> int:
        """The units in the corpus, with or without a hit."""
        return int(self.text_units[-1])


def _find(
    texts: Sequence[Prose], matcher: Matcher, context: Context
) -> tuple[Spans, Integers, Integers]:
    cut = context.cut(texts, matcher.tokenizer)
    firsts, stops, terms = matcher.find(cut.tokens, cut.sentences)
    bounds = cut.tokens.bounds
    forms = Spans(cut.tokens.stream, bounds[firsts], bounds[stops] - np.uint32(1))
    return forms, np.array([terms, *cut.units.around(firsts)]), cut.n_units


def find_occurrences(corpus: Corpus, matcher: Matcher, context: Context) -> Occurrences:
    """Read the corpus once, holding only a few texts at a time."""
    corpus.require_texts("Counting words that occur together")
    lexicon, form_ids, found, text_units = Lexicon(), [], [], [0]
    for forms, hits, n_units in read_batches(_find, corpus, matcher, context, task="Counting"):
        form_ids.append(lexicon.add(forms))
        hits[1:] += text_units[-1]
        found.append(hits)
        text_units += (text_units[-1] + np.cumsum(n_units)).tolist()
    terms, firsts, stops = np.concatenate(found, axis=1)
    ids, form_terms = np.concatenate(form_ids), np.zeros(len(lexicon), np.int64)
    form_terms[ids] = terms
    return Occurrences(
        corpus,
        matcher,
        context,
        matcher.table[terms, 3].astype(np.int32),
        firsts,
        stops,
        np.array(text_units),
        tuple(lexicon.entries().strings()),
        form_terms,
        np.bincount(ids, minlength=len(lexicon)),
    )
