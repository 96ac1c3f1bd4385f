"""The sentences of authorship's methods paragraphs."""

from collections.abc import Iterator, Mapping, Sequence

from stylonet._core.errors import counted
from stylonet.authorship.calibrated import Design
from stylonet.authorship.calibration import Calibration
from stylonet.authorship.classifiers import SVM_C
from stylonet.authorship.discriminant import WORK_WEIGHT
from stylonet.authorship.editions import MOST_PROBABLE
from stylonet.authorship.known import PASSAGE_WORDS, PASSAGES_OF_WORK
from stylonet.authorship.method import Method
from stylonet.authorship.model import Training
from stylonet.authorship.settings import (
    SHORTEST_JUDGED,
    ContrastSettings,
    EvaluationSettings,
    ModelSettings,
    VerificationSettings,
)
from stylonet.output.methods import (
    AS_IN_STYLO,
    distance_name,
    file_name,
    joined,
    series,
    stop_lists,
    tokens,
)

REFERENCES = {
    "Burrows 2007": "Burrows, J. F. (2007). All the way through: testing for authorship in "
    "different frequency strata. Literary and Linguistic Computing, 22(1), 27–47.",
    "Craig and Kinney 2009": "Craig, H. and Kinney, A. F., eds. (2009). Shakespeare, Computers, "
    "and the Mystery of Authorship. Cambridge: Cambridge University Press.",
    "Eder 2016": "Eder, M. (2016). Rolling stylometry. Digital Scholarship in the Humanities, "
    "31(3), 457–469.",
    "Koppel and Winter 2014": "Koppel, M. and Winter, Y. (2014). Determining if two documents are "
    "written by the same author. Journal of the Association for Information Science and "
    "Technology, 65(1), 178–187.",
    "Tibshirani et al. 2002": "Tibshirani, R., Hastie, T., Narasimhan, B. and Chu, G. (2002). "
    "Diagnosis of multiple cancer types by shrunken centroids of gene expression. Proceedings of "
    "the National Academy of Sciences, 99(10), 6567–6572.",
}

_ZETAS = {
    "craig": "Craig's Zeta, p − q (Burrows 2007; Craig and Kinney 2009)",
    "eder": f"Eder's Zeta, (p − q) / (p + q) ({AS_IN_STYLO})",
    "chi-square": "the chi-square Zeta, 100 (p − q)² / (p + q) with the sign of p − q, and kept "
    f"where it was at least 3.84 in size ({AS_IN_STYLO})",
}
_SCORE = (
    "That score rises with the candidate's lead over the others, and falls with the {}'s "
    "distance from the candidate's use of the most widespread features."
)


def attribution(
    settings: ModelSettings,
    designs: Sequence[Design],
    calibrations: Sequence[Calibration],
    unit: str = "text",
) -> Iterator[str]:
    """How each `unit` was judged. A second design is for the texts that lack punctuation."""
    design, *by_words_alone = designs
    training = design.training
    yield tokens(settings)
    yield from stop_lists(settings)
    yield (
        f"The model learned from {training.n_passages:,} passages, of {training.mean_length:,.0f} "
        f"words on average, from {training.n_works:,} known works by {training.n_authors:,} "
        "candidates; parts of one work, and very short texts by one author, had been joined."
    )
    yield from _editions(training.method)
    yield (
        "Nothing was learned from a questioned text: any exact copy of it among the known texts "
        f"was left out (from {SHORTEST_JUDGED} words, also inside a longer text)."
    )
    yield f"The features were {_features(settings, training.method, training)}."
    yield _ranking(settings)
    yield f"The candidates were scored by {classifier_in_words(training.method)}."
    for other in by_words_alone:
        yield (
            "Texts that lack punctuation had a model and trials of their own, with "
            f"{_features(settings, other.training.method, other.training)}."
        )
    tested = [each for each in calibrations if each.length]
    if tested:
        yield from _trials(design, sorted({each.length for each in tested}), unit)
        yield from _acceptance(settings, tested[0], unit)
    if len(tested) < len(calibrations):
        which = counted(len(calibrations) - len(tested), unit) if tested else f"any {unit}"
        yield (
            f"No trial on the known texts could be run at the length of {which}, so the "
            "candidates were ranked there, but none was accepted."
        )


def verification(
    settings: VerificationSettings, author: str, imposters: Training | None
) -> Iterator[str]:
    """When `author` was accepted, and what the score is."""
    rule = f"{author} was accepted only as the best candidate, by this rule"
    if imposters is None:
        yield f"{rule}; the score is the confidence in that author."
        return
    yield (
        "The score is that of General Imposters (Koppel and Winter 2014; Kestemont et al. 2016): "
        f"the share of {settings.iterations:,} rounds in which a work by {author} was nearer to "
        f"the text than any imposter, by {distance_name(imposters.method.distance)}. Each round "
        "drew half of the other authors' works as imposters, and half of "
        f"{_features(settings, imposters.method, imposters)}."
    )
    yield f"{rule}, and with a score above 0.5."


def evaluation(
    settings: EvaluationSettings,
    methods: Sequence[Method],
    n_authors: int,
    n_folds: int,
    lengths: Sequence[int],
) -> Iterator[str]:
    """How the methods were cross-validated."""
    yield (
        f"We cross-validated attribution among {n_authors:,} authors in {n_folds} folds of whole "
        "works; parts of one work, and very short texts by one author, had been joined."
    )
    yield "Each author's works were dealt into the folds in turn, but an only work was not tested."
    yield tokens(settings)
    yield from stop_lists(settings)
    yield (
        f"Features and models came from the other folds alone: from up to {PASSAGES_OF_WORK} "
        f"passages of each work, of about {PASSAGE_WORDS:,} words, or fewer where there was little "
        "text."
    )
    yield _ranking(settings)
    for at, method in enumerate(methods):
        which = "The" if len(methods) == 1 else "Another" if at else "The first"
        used = classifier_in_words(method)
        yield f"{which} method took {_features(settings, method)}, and used {used}."
    yield (
        f"From each held-out work we attributed up to {PASSAGES_OF_WORK} evenly spaced passages of "
        f"{series(lengths)} words{' each' * (len(lengths) > 1)}. Standard errors take works, not "
        "passages, as independent."
    )
    removed = ", each of which also lacked a third of the authors" * (n_authors > 2)
    yield (
        f'To test "none of these", the{" first" * (len(methods) > 1)} method was run again in 3 '
        f"folds of works{removed}. The best candidate was accepted only if their acceptance score "
        "passed a threshold, set by trials within the training works with the aim of accepting at "
        f"most {settings.false_acceptance:g}% of passages by other authors."
    )
    yield _SCORE.format("passage")


def contrast(settings: ContrastSettings, segments: Mapping[str, int]) -> Iterator[str]:
    """How Zeta was computed. `segments` starts with the group that is set against the others."""
    first, *others = groups = [group for group, count in segments.items() if count]
    if len(groups) == 2:
        sides = f"{first} with those of {others[0]}"
    else:
        sides = f"{first if settings.groups else 'each group'} with those of the other "
        sides += f"{len(others):,} groups together"
    yield f"The texts were grouped by {settings.by}, and we contrasted the words of {sides}."
    yield tokens(settings)
    counts = joined(f"{segments[group]:,} for {group}" for group in groups)
    yield (
        f"They were cut into consecutive segments of {counted(settings.segment_size, 'word')} "
        f"({counts if len(groups) == 2 else f'{sum(segments.values()):,} in all'}); a group's "
        "shorter texts were joined first, and remainders were dropped."
    )
    yield from stop_lists(settings)
    if not settings.keep_names:
        yield "Proper names, recognised by their capitals, were left out."
    yield (
        "With p and q the shares of each side's segments that contain a word, words were ranked by "
        f"{_ZETAS[settings.method]}."
    )
    limits = [f"{settings.min_share:g}% of either side's segments"] * (settings.min_share > 0)
    limits += [f"{settings.min_works:,} works"] * (settings.min_works > 1)
    if limits:
        yield f"Only words in at least {joined(limits)} were listed."


def _features(settings: ModelSettings, method: Method, training: Training | None = None) -> str:
    """Their exact numbers, or without `training`, those that were asked for."""
    n_singles, n_pairs = (
        (training.n_singles, training.n_pairs) if training else (method.mfw, method.pairs)
    )
    unit = settings.noun
    singles = f"{unit}s" if settings.ngram == 1 else f"{unit} {settings.ngram}-grams"
    singles += " and punctuation marks" * method.punctuation
    most = "" if training else "up to "
    return f"{most}{n_singles:,} {singles}" + (
        f", and {most}{n_pairs:,} adjacent pairs of them" if n_pairs else ""
    )


def _editions(method: Method) -> Iterator[str]:
    if method.across_editions:
        yield "As the candidates' works came in different editions, punctuation was ignored."
    if method.unshared:
        yield (
            "So were the features that most of either edition's works lacked, and endings after an "
            "apostrophe. A candidate who shared the questioned spelling, where the runner-up did "
            f"not, was not accepted, and was given a probability of at most {MOST_PROBABLE}."
        )


def _ranking(settings: ModelSettings) -> str:
    culled = f", among those in at least {settings.culling}% of the works" * bool(settings.culling)
    if settings.word_list is not None:
        return (
            f"We took the features from our own list{file_name(settings.word_list)}, in its order, "
            f"if the known passages had them{culled}."
        )
    return (
        "We chose the features that were most widely spread, by the sum of the square roots of "
        f"their counts in up to four groups of each author's works{culled}."
    )


def classifier_in_words(method: Method) -> str:
    distance = distance_name(method.distance)
    return {
        "whitened": "a regularised linear discriminant on the square roots of the frequencies, "
        "corrected for length, which divides out their covariance within authors (with the "
        f"variation between an author's groups of works counted {WORK_WEIGHT:g} times)",
        "delta": f"{distance} on relative frequencies, to each candidate's nearest work",
        "knn": f"{distance} on relative frequencies, averaged over each candidate's "
        f"{counted(method.neighbors, 'nearest passage')}",
        "svm": f"a linear support vector machine (C = {SVM_C}, classes weighted equally) on the "
        "z-scores of relative frequencies",
        "nsc": "nearest shrunken centroids (Tibshirani et al. 2002) on relative frequencies, with "
        "a threshold of 1 and equal priors",
        "naive-bayes": "multinomial naive Bayes on relative frequencies, with equal priors",
    }[method.name]


def _trials(design: Design, lengths: Sequence[int], unit: str) -> Iterator[str]:
    folds = f"works held out ({design.n_work_folds} folds)"
    if design.n_author_folds:
        folds += f" and with whole authors held out ({design.n_author_folds} folds)"
    yield (
        f"For trials, the features and the model were learned again with {folds}, and applied to "
        f"held-out passages of {series(lengths)} words."
    )
    if design.within_works:
        yield (
            "As most candidates had only one work, thirds of it stood in for works, so the error "
            "rates are too low."
        )
    length = "the longest of those lengths that it filled, to within 5%"
    yield (
        f"A {unit}'s scores were averaged over stretches of "
        f"{length if len(lengths) > 1 else 'that length'}."
    )


def _acceptance(settings: ModelSettings, calibration: Calibration, unit: str) -> Iterator[str]:
    yield "The best candidate was accepted only if their acceptance score passed a threshold."
    yield _SCORE.format(unit)
    level = f"at most {settings.false_acceptance:g}%"
    mistakes = f"{level} of the trials with works held out passed it with a wrong candidate"
    if calibration.n_outsider_trials:
        yield (
            "The threshold was estimated from the upper tail of the trials with the true author "
            f"held out, and raised if need be, so that {level} of those passed it, and {mistakes}."
        )
    else:
        yield (
            f"The threshold was set so that {mistakes}; how often an author who is no candidate "
            "would pass could not be measured."
        )
    if calibration.own_quantile:
        yield (
            "As there were few candidates, it also had to reject at least "
            f"{int(100 * calibration.own_quantile)}% of the trials with works held out."
        )
    yield (
        "Confidences were fitted to the trials by logistic regression, on the assumption that an "
        "author who is no candidate was as likely as not."
    )
