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
    units = "whole texts, or whole speakers where a speaker's texts lay in one group"
    if result is not None:
        units = joined(dict.fromkeys(f"whole {each.unit}s" for each in result.comparisons), "or")
    yield (
        f"Chance levels and p-values come from {settings.permutations:,} permutations of the "
        "labels, with the gap scaled by its expected sampling noise, and were adjusted for the "
        "number of tests (Benjamini and Hochberg 1995). The 95% intervals come from the jackknife. "
        f"Both took as their units {units}."
    )
    if "leanings" in result.rows if result else settings.within or settings.sides:
        yield (
            "A group's lean is the difference between its cosines with the two sides, after each "
            "vector's length was corrected for sampling noise."
        )
