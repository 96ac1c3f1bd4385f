"""The methods of a comparison of groups. With no result, they follow from the settings."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from stylonet.groups.settings import SimilaritySettings
from stylonet.output.methods import counting, file_name, joined, stop_lists, tokens

if TYPE_CHECKING:
    from stylonet.groups.result import Similarity


def similarity_sentences(
    settings: SimilaritySettings, result: "Similarity | None"
) -> Iterator[str]:
    yield from (
        counting(settings, result.corpora[0], result.counts) if result else [tokens(settings)]
    )
    yield from stop_lists(settings)
    if settings.vocabulary is not None:
        yield (
            f"A text's topic was the entry of our vocabulary{file_name(settings.vocabulary)} that "
            "it used most often; a text with no match, or with a tie, had none."
        )
    terms = settings.features if settings.ngram == 1 else f"{settings.noun} {settings.ngram}-grams"
    if settings.weighting == "tfidf":
        terms += ", each weighted by the logarithm of its inverse document frequency"
    within = f", in all and within each {settings.within}" if settings.within else ""
    yield (
        f"The texts were pooled by {joined(settings.by or ('group',), 'and then by')}{within}, and "
        f"each two groups were compared by the cosine of their counts of {terms}."
    )
    units = "whole texts, or whole speakers or works where the groups were made of them"
    if result is not None:
        units = joined(dict.fromkeys(f"whole {each.unit}s" for each in result.comparisons), "or")
    yield (
        f"Chance levels and p-values come from {settings.permutations:,} permutations of the "
        "labels, with the gap scaled by its expected sampling noise, and were adjusted for the "
        "number of tests (Benjamini and Hochberg 1995). The 95% intervals come from the jackknife. "
        f"Both took as their units {units}."
    )
    yield (
        "Corrected cosines take each vector's length from the products of different units alone, "
        "which removes sampling noise. Words were tested by Welch's t over the same units, "
        "adjusted for the number of words."
    )
    if any(row["kind"] == "phrase" for row in result.rows["words"]) if result else settings.phrases:
        yield "The phrases that are listed stop at the end of a sentence."
    if "leanings" in result.rows if result else settings.within or settings.sides:
        yield "A group's lean is the difference between its corrected cosines with the two sides."
