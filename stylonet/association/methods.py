"""What `associate` did, in sentences for a paper."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from stylonet._core.errors import counted
from stylonet.association.iac import QUERY_CYCLES
from stylonet.association.kernels import GAIN, LEARNING_CYCLES
from stylonet.output.methods import file_name, joined, stop_lists, tokens

if TYPE_CHECKING:
    from stylonet.association.result import Associations

REFERENCES = {
    "Jorgensen 2005": "Jorgensen, P. (2005). Incorporating context in text analysis by interactive "
    "activation with competition artificial neural networks. doi:10.1016/j.ipm.2004.10.003.",
    "McClelland and Rumelhart 1988": "McClelland, J. L. and Rumelhart, D. E. (1988). Explorations "
    "in Parallel Distributed Processing: A Handbook of Models, Programs, and Exercises. MIT Press.",
}


def sentences(found: "Associations") -> Iterator[str]:
    """The reading, the learning, the query and any comparison."""
    settings = found.settings
    yield (
        f"The corpus held {counted(found.n_sentences, 'sentence')} in "
        f"{counted(len(found.corpora[0]), 'text')}."
    )
    yield f"{tokens(settings)} Digits counted as letters."
    yield from stop_lists(replace(settings, stop_list=found.stop_list))
    yield (
        f"We gave {len(found.words):,} words, the most frequent and any keywords, a unit each in "
        "an interactive activation and competition network (McClelland and Rumelhart 1988)."
    )
    yield (
        "It learned the texts in the order of their names, which is part of the input: another "
        "order gives another ranking."
    )
    yield (
        "It learned the sentences in order, by a reconstruction of a published method (Jorgensen "
        f"2005): after {LEARNING_CYCLES} cycles with a sentence's words switched on, each link "
        "gained the product of its two units' centred activations, and the links were scaled so "
        f"that the largest sum of a unit's positive weights was {GAIN:g}."
    )
    lingering = (
        f"word's input, at first 1, fell by {settings.context_decay:g} with each further sentence "
        "of its text"
    )
    yield f"A {lingering}." if settings.variant == "message" else "Each sentence stood alone."
    yield (
        f"We then switched on {joined(map(repr, found.keywords))} for {QUERY_CYCLES} cycles, and "
        "ranked the other words by their activation."
    )
    if found.comparison:
        listed = f", or words missing from our word list{file_name(settings.dictionary)}"
        yield (
            f"We compared a network in which each sentence stood alone with one in which a "
            f"{lingering}. With one keyword on at a time, we measured how far it stood above the "
            "other words, how strongly it activated any other keywords, and how many of its "
            f"{settings.top} strongest associates were noise (strings with a digit, or mostly "
            f"found in addresses{listed * (settings.dictionary is not None)})."
        )
        yield (
            f"One-sided p-values come from {counted(settings.shuffles, 'shuffle')} of the "
            "sentences among the texts."
        )
