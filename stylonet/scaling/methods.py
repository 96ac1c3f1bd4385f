"""The methods of a scale."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from stylonet._core.errors import counted
from stylonet.output.methods import counting, file_name, joined, stop_lists
from stylonet.scaling.chair import FROM_THE_CHAIR
from stylonet.scaling.existence import SHUFFLES
from stylonet.scaling.findings import stated
from stylonet.scaling.pooling import CHAINS
from stylonet.scaling.settings import ScaleSettings

if TYPE_CHECKING:
    from stylonet.scaling.result import Scale

REFERENCES = {
    "Lauderdale and Herzog 2016": "Lauderdale, B. E. and Herzog, A. (2016). Measuring political "
    "positions from legislative speech. Political Analysis, 24(3), 374–394.",
    "Laver et al. 2003": "Laver, M., Benoit, K. and Garry, J. (2003). Extracting policy positions "
    "from political texts using words as data. American Political Science Review, 97(2), 311–331.",
    "Martin and Vanberg 2008": "Martin, L. W. and Vanberg, G. (2008). A robust transformation "
    "procedure for interpreting political text. Political Analysis, 16(1), 93–100.",
    "Slapin and Proksch 2008": "Slapin, J. B. and Proksch, S.-O. (2008). A scaling model for "
    "estimating time-series party positions from texts. American Journal of Political Science, "
    "52(3), 705–722.",
}
_CITED = {
    "wordfish": "Wordfish (Slapin and Proksch 2008)",
    "wordscores": "Wordscores (Laver et al. 2003)",
    "wordshoal": "Wordshoal (Lauderdale and Herzog 2016)",
}


def scale_sentences(scale: "Scale") -> Iterator[str]:
    """What was done, and what was tested."""
    yield from _scaling(scale)
    yield from _tests(scale)


def _tests(scale: "Scale") -> Iterator[str]:
    if "scale" in scale.p_values:
        how = {
            "wordfish": "by finding the texts' main axes in a random half of the words, and "
            "testing them on the other half",
            "wordscores": "by whether the references' words follow their positions",
            "wordshoal": f"against {SHUFFLES} shuffles of each debate's ranking among speeches of "
            "like length",
        }[scale.method]
        verdict = "" if scale.found else ", and found none"
        yield f"We tested for a scale {how}{verdict} ({stated(scale.p_values['scale'])})."
    if "covariates" in scale.arrays:
        units = joined(f"{unit}s" for unit in dict.fromkeys(scale.arrays["covariates"]["unit"]))
        yield (
            f"The positions were set against length and the metadata by rank tests over {units}, "
            "adjusted for the number of columns (Benjamini and Hochberg 1995)."
        )
    if "parties" in scale.arrays:
        yield (
            f"Means by {scale.party} have Student's 95% intervals, and count each speaker or work "
            "once where the groups are made of them."
        )


def _scaling(scale: "Scale") -> Iterator[str]:
    """What was counted, and how it was scaled."""
    settings, method = scale.settings, _CITED[scale.method]
    used = scale.saved.settings if scale.saved else settings
    yield from counting(used, scale.corpora[0], scale.counts)
    if used.ngram > 1:
        yield f"Runs of {used.ngram} {used.features} were counted in place of single ones."
    yield from stop_lists(settings)
    rare = [f"used fewer than {settings.min_count:,} times"] * (settings.min_count > 1)
    rare += [f"found in fewer than {settings.min_texts:,} texts"] * (settings.min_texts > 1)
    if rare:
        yield f"Words {joined(rare, 'or')} were left out."
    if chairs := sum(reason == FROM_THE_CHAIR for *_, reason in scale.omitted):
        yield f"We left out {counted(chairs, 'text')} {FROM_THE_CHAIR}."
    n_placed = len(scale.placed)
    placed = counted(n_placed, "speaker" if scale.method == "wordshoal" else "text")
    if settings.saved is not None:
        yield (
            f"We placed {placed} on a scale{file_name(settings.saved)} made earlier by {method}, "
            "holding the words' weights fixed and ignoring the words that it lacks."
        )
        return
    yield f"We placed {placed} on one scale by {method}."
    if scale.method == "wordscores":
        yield from _wordscores(settings)
        return
    yield from _wordshoal(scale) if scale.method == "wordshoal" else _wordfish(settings)
    if settings.bootstrap:
        yield f"Standard errors come from a parametric bootstrap of {settings.bootstrap:,} runs."
    if settings.low or settings.high:
        yield f"The scale was oriented with {_ends(settings, 'the low end', 'the high end')}."
    if not scale.converged:
        yield "The estimation did not converge."


def _ends(settings: ScaleSettings, low: str, high: str) -> str:
    ends = (settings.low, low), (settings.high, high)
    return joined(f"{who} at {end}" for who, end in ends if who)


def _wordfish(settings: ScaleSettings) -> Iterator[str]:
    counts = "quasi-Poisson" if settings.quasi else "Poisson"
    how = (
        "by the algorithm of the R package quanteda.textmodels 0.9.10"
        if settings.follows_r
        else "by EM, with the words' weights integrated out under a heavy-tailed prior"
    )
    yield f"The counts were modelled as {counts}, and the model was fitted {how}."


def _wordshoal(scale: "Scale") -> Iterator[str]:
    debates = counted(len(scale.arrays["debates"]["debate"]), "debate")
    turns = "" if scale.settings.follows_r else ", with each speaker's speeches in it joined"
    yield f"Each debate was first scaled alone by {_CITED['wordfish']}{turns}."
    yield from _wordfish(scale.settings)
    yield f"A factor model then combined {debates}" + (
        ", as in the R package wordshoal 0.4."
        if scale.settings.follows_r
        else f". Positions and errors are posterior means and standard deviations, by Gibbs "
        f"sampling from {CHAINS} starts."
    )


def _wordscores(settings: ScaleSettings) -> Iterator[str]:
    if settings.low:
        yield f"The reference texts were {_ends(settings, '-1', '1')}."
    else:
        column = settings.reference or "reference_score"
        yield f"The reference texts were those with a position in the column {column}."
    if settings.smooth:
        yield f"We added {settings.smooth:g} to each of their counts."
    stretched = (
        "all texts, references included as in R," if settings.follows_r else "the other texts"
    )
    yield {
        "lbg": f"The scores of {stretched} were rescaled to the standard deviation of the "
        "references' positions.",
        "mv": "The scores were rescaled so that the outermost references keep their positions "
        "(Martin and Vanberg 2008).",
    }.get(settings.rescaling or "raw", "The scores were not rescaled.")
