"""What `cooccur` did, in sentences for a paper."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from stylonet._core.errors import counted
from stylonet.output.methods import file_name, tokens
from stylonet.wordmaps.comparison import MapComparison
from stylonet.wordmaps.layout import WordLayout
from stylonet.wordmaps.resampling import ENOUGH_TEXTS, LEVEL
from stylonet.wordmaps.settings import WordMapSettings

if TYPE_CHECKING:
    from stylonet.wordmaps.results.wordmap import WordMap

REFERENCES = {
    "Besag and Clifford 1989": "Besag, J. and Clifford, P. (1989). Generalized Monte Carlo "
    "significance tests. Biometrika, 76(4), 633–642.",
    "Brier and Hopp 2005": "Brier, A. and Hopp, B. (2005). HAMLET: a multidimensional scaling "
    "approach to text-oriented policy analysis. Journal of Diplomatic Language, II(1).",
    "Westfall and Young 1993": "Westfall, P. H. and Young, S. S. (1993). Resampling-Based Multiple "
    "Testing: Examples and Methods for p-Value Adjustment. Wiley.",
}
_COEFFICIENTS = {
    "jaccard": "Jaccard",
    "matching": "simple matching",
    "dice": "Dice",
    "cosine": "cosine",
    "phi": "phi",
}
_MISSING = {
    "exclude": "An entry that a group lacked, or had only on its own, was left out for all groups.",
    "implicit": "An entry that a group lacked, or had only on its own, was put at its origin.",
    "drop-group": "A group that lacked an entry, or had it only on its own, was left out.",
}


def sentences(found: "WordMap") -> Iterator[str]:
    """The counting, the map and any comparison."""
    settings, occurrences = found.settings, found.occurrences
    yield f"The corpus held {counted(len(occurrences.corpus), 'text')}."
    yield tokens(settings) + " Digits counted as letters." * occurrences.matcher.tokenizer.digits
    yield (
        "Following the workflow of HAMLET (Brier and Hopp 2005), we counted how many of "
        f"{occurrences.context.counted(occurrences.n_units)} held each pair of the "
        f"{len(found.names):,} entries of our vocabulary{file_name(settings.vocabulary)}, and "
        f"measured their similarity by the {_COEFFICIENTS[settings.similarity]} coefficient."
    )
    yield from occurrences.matcher.notes
    if found.layout:
        yield from _map(found.layout, settings, len(occurrences.corpus))
    if found.comparison:
        yield from _comparison(found.comparison, settings)


def _map(layout: WordLayout, settings: WordMapSettings, n_texts: int) -> Iterator[str]:
    size, dimensions = layout.scaling.points.shape
    yield (
        f"The {size:,} entries that occurred with another were clustered by complete and by single "
        f"linkage, and mapped in {counted(dimensions, 'dimension')} by non-metric multidimensional "
        f"scaling (Kruskal 1964), with the {settings.ties} approach to ties."
    )
    if layout.degenerate:
        yield "As that solution was degenerate, the map was fitted to the ranks directly instead."
    yield f"Its stress-1 was {layout.scaling.stress:.3f}."
    if layout.company_p is not None:
        yield (
            f"Company was tested against {settings.simulations:,} random deals of the entries to "
            "the units, or to a sample of them in a large corpus, which kept each entry's "
            "frequency in each text and each unit's number of entries (Besag and Clifford 1989; "
            f"p = {layout.company_p:.2g})."
        )
    if layout.regions is not None:
        yield (
            f"Each entry's {LEVEL:.0%} region comes from {settings.bootstrap:,} bootstrap "
            f"resamples of {'the texts' if n_texts >= ENOUGH_TEXTS else 'passages'}."
        )


def _comparison(compared: MapComparison, settings: WordMapSettings) -> Iterator[str]:
    whose = "the corpus"
    if settings.by:
        whose = f"each of {counted(len(compared.groups), 'group')} (by {settings.by})"
    reference = "the maps' centroid"
    if settings.hypothesis is not None:
        reference = f"our hypothesis{file_name(settings.hypothesis)}"
    yield (
        f"A map of {len(compared.entries):,} entries was made for {whose}, and compared with "
        f"{reference}{', on its own axes,' * settings.fixed_axes} by Procrustean individual "
        "differences scaling (PINDIS)."
    )
    if settings.by:
        yield _MISSING[settings.missing]
    if compared.chance is not None:
        null = "random maps" if settings.null == "random" else "the maps with their labels shuffled"
        yield f"Levels of chance come from {len(compared.chance):,} runs on {null}."
        yield "A fit counted only if the company agreed too, by more than in as many random deals."
    if compared.regions is not None:
        few = f" (passages, where it had fewer than {ENOUGH_TEXTS})"
        yield (
            f"The entries' {LEVEL:.0%} regions in these maps come from "
            f"{settings.group_resamples:,} bootstrap resamples of each map's texts"
            f"{few * (min(compared.n_texts) < ENOUGH_TEXTS)}."
        )
    if compared.noise is not None:
        yield "The fits were also tested against copies of the reference with that much noise."
    if compared.differences:
        parts = "texts" if compared.differences.whole_texts else "passages"
        yield (
            "Whether an entry's company differed between the groups was measured by the residuals "
            "of a model in which only the entries' frequencies differ, and tested by "
            f"{settings.simulations:,} permutations of {parts} among them, with a single-step "
            "adjustment by the maximum (Westfall and Young 1993). It was tested against the deals "
            "in the same way, and the larger p value was kept."
        )
