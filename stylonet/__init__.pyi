# Made by .ci/api_stub.py.
# ruff: noqa: E501
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from stylonet._core.errors import InputError as InputError
from stylonet._core.errors import StylonetError as StylonetError
from stylonet.association.comparison import VariantComparison as VariantComparison
from stylonet.association.plots import plot_activations as plot_activations
from stylonet.association.plots import plot_comparison as plot_comparison
from stylonet.association.plots import plot_neighborhood as plot_neighborhood
from stylonet.association.result import Associations as Associations
from stylonet.authorship.estimators import DeltaClassifier as DeltaClassifier
from stylonet.authorship.estimators import MostFrequentWords as MostFrequentWords
from stylonet.authorship.estimators import WhitenedClassifier as WhitenedClassifier
from stylonet.authorship.plots.contrast import plot_contrast as plot_contrast
from stylonet.authorship.plots.evaluation import plot_confusion as plot_confusion
from stylonet.authorship.plots.evaluation import plot_evaluation as plot_evaluation
from stylonet.authorship.plots.rolling import plot_rolling as plot_rolling
from stylonet.authorship.plots.verdicts import plot_attribution as plot_attribution
from stylonet.authorship.plots.verdicts import plot_evidence as plot_evidence
from stylonet.authorship.plots.verdicts import plot_verification as plot_verification
from stylonet.authorship.results.contrast import Contrast as Contrast
from stylonet.authorship.results.evaluation import Evaluation as Evaluation
from stylonet.authorship.results.rolling import Rolling as Rolling
from stylonet.authorship.results.verdicts import Attribution as Attribution
from stylonet.authorship.results.verdicts import Verdict as Verdict
from stylonet.authorship.results.verdicts import Verification as Verification
from stylonet.authorship.tabled import HasFrequencies
from stylonet.cli.methods import methods_paragraph as methods_paragraph
from stylonet.cli.runner import Report as Report
from stylonet.cli.runner import rerun as rerun
from stylonet.cli.runner import run as run
from stylonet.corpus.demo import demo_corpus as demo_corpus
from stylonet.corpus.model import Corpus as Corpus
from stylonet.groups.plots import plot_columns as plot_columns
from stylonet.groups.plots import plot_gap_words as plot_gap_words
from stylonet.groups.plots import plot_leanings as plot_leanings
from stylonet.groups.plots import plot_similarity as plot_similarity
from stylonet.groups.plots import plot_topics as plot_topics
from stylonet.groups.result import Similarity as Similarity
from stylonet.inspection.result import Inspection as Inspection
from stylonet.output.gephi import write_gephi_csv as write_gephi_csv
from stylonet.output.gexf import write_gexf as write_gexf
from stylonet.output.graphml import write_graphml as write_graphml
from stylonet.output.pages import Page as Page
from stylonet.output.plot.network import plot_network as plot_network
from stylonet.output.result import Result as Result
from stylonet.scaling.plots import plot_debates as plot_debates
from stylonet.scaling.plots import plot_scale as plot_scale
from stylonet.scaling.plots import plot_trends as plot_trends
from stylonet.scaling.plots import plot_words as plot_words
from stylonet.scaling.result import Scale as Scale
from stylonet.scaling.result import write_scale as write_scale
from stylonet.stylometry.audit.plots import plot_audit as plot_audit
from stylonet.stylometry.audit.result import Audit as Audit
from stylonet.stylometry.distances.result import DistanceMatrix as DistanceMatrix
from stylonet.stylometry.evidence.link import link_evidence as link_evidence
from stylonet.stylometry.evidence.result import LinkEvidence as LinkEvidence
from stylonet.stylometry.frequencies.result import FrequencyTable as FrequencyTable
from stylonet.stylometry.network.result import Network as Network
from stylonet.stylometry.page.network import explore as explore
from stylonet.stylometry.page.network import write_page as write_page
from stylonet.stylometry.views.plots.maps import plot_loadings as plot_loadings
from stylonet.stylometry.views.plots.maps import plot_map as plot_map
from stylonet.stylometry.views.plots.tree import plot_tree as plot_tree
from stylonet.stylometry.views.result import TextMap as TextMap
from stylonet.stylometry.views.result import TextTree as TextTree
from stylonet.stylometry.views.result import write_newick as write_newick
from stylonet.text.counts import Counts as Counts
from stylonet.text.counts import HasCounts
from stylonet.wordmaps.page import explore_words as explore_words
from stylonet.wordmaps.plots.pindis import plot_fits as plot_fits
from stylonet.wordmaps.plots.pindis import plot_group_maps as plot_group_maps
from stylonet.wordmaps.plots.pindis import plot_subjects as plot_subjects
from stylonet.wordmaps.plots.wordmap import plot_shepard as plot_shepard
from stylonet.wordmaps.plots.wordmap import plot_word_map as plot_word_map
from stylonet.wordmaps.plots.wordmap import plot_word_trees as plot_word_trees
from stylonet.wordmaps.results.draft import VocabularyDraft as VocabularyDraft
from stylonet.wordmaps.results.wordmap import WordMap as WordMap

__all__ = [
    "Associations",
    "Attribution",
    "Audit",
    "Contrast",
    "Corpus",
    "Counts",
    "DeltaClassifier",
    "DistanceMatrix",
    "Evaluation",
    "FrequencyTable",
    "InputError",
    "Inspection",
    "LinkEvidence",
    "MostFrequentWords",
    "Network",
    "Page",
    "Report",
    "Result",
    "Rolling",
    "Scale",
    "Similarity",
    "StylonetError",
    "TextMap",
    "TextTree",
    "VariantComparison",
    "Verdict",
    "Verification",
    "VocabularyDraft",
    "WhitenedClassifier",
    "WordMap",
    "associate",
    "attribute",
    "audit",
    "consensus_network",
    "consensus_tree",
    "contrast",
    "cooccur",
    "count_words",
    "demo_corpus",
    "distance_matrix",
    "draft_vocabulary",
    "evaluate",
    "explore",
    "explore_words",
    "frequency_table",
    "inspect_corpus",
    "link_evidence",
    "methods_paragraph",
    "plot_activations",
    "plot_attribution",
    "plot_audit",
    "plot_columns",
    "plot_comparison",
    "plot_confusion",
    "plot_contrast",
    "plot_debates",
    "plot_evaluation",
    "plot_evidence",
    "plot_fits",
    "plot_gap_words",
    "plot_group_maps",
    "plot_leanings",
    "plot_loadings",
    "plot_map",
    "plot_neighborhood",
    "plot_network",
    "plot_rolling",
    "plot_scale",
    "plot_shepard",
    "plot_similarity",
    "plot_subjects",
    "plot_topics",
    "plot_tree",
    "plot_trends",
    "plot_verification",
    "plot_word_map",
    "plot_word_trees",
    "plot_words",
    "read_corpus",
    "rerun",
    "rolling",
    "run",
    "scale",
    "similarity",
    "text_map",
    "verify",
    "write_gephi_csv",
    "write_gexf",
    "write_graphml",
    "write_newick",
    "write_page",
    "write_scale",
]
__version__: str
ANALYSES: tuple[str, ...]

def associate(
    corpus: Corpus | str | PathLike[str] | Iterable[Any],
    *,
    seed: int = 0,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    keywords: str | Iterable[str] | None = None,
    variant: Literal["message", "sentence"] = "message",
    context_decay: float = 0.25,
    vocabulary_size: int = 1000,
    keep_stop_words: bool = False,
    top: int = 20,
    neighbors: int = 3,
    compare: bool = False,
    shuffles: int = 199,
    dictionary: str | PathLike[str] | Iterable[Any] | None = None,
) -> Associations:
    """Learn which words go together, and rank those that the keywords call up.

    Each frequent word is a *unit* in a network. Words that occur together come to excite each
    other, and the rest to compete: an interactive activation and competition network, after
    Jorgensen (2005), doi:10.1016/j.ipm.2004.10.003. The learning rule is a reconstruction.

    Parameters
    ----------
    corpus
        The texts: anything that `read_corpus` takes. Each is one *message*, and they are learned
        in the order of their names.

    Other Parameters
    ----------------
    seed
        Fixes every random choice.
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    keywords
        The words to switch on together. Without them, the most frequent word.
    variant
        Whether a sentence's words linger through its message, or each sentence stands alone.
    context_decay
        How much of its input a word loses with each further sentence.
    vocabulary_size
        How many of the most frequent words get a unit.
    keep_stop_words
        Do not leave out the stop words of the language that the texts are in.
    top
        How many of the strongest associates are drawn and compared.
    neighbors
        In the exported network, the strongest links that a word keeps.
    compare
        Compare the two variants, and set the gain against shuffled sentences.
    shuffles
        The shuffles that --compare makes.
    dictionary
        A list of real words. --compare counts any other word as noise.

    Returns
    -------
    Associations
        Its `activations` rank the words, and `query` tries other keywords without learning again.

    Examples
    --------
    >>> recent = sn.read_corpus(sn.demo_corpus(), where="year>=2000")
    >>> found = sn.associate(recent, keywords="tax", vocabulary_size=300)
    >>> "cuts" in list(found.activations.word[:10])
    True
    """

def attribute(
    known: Corpus | str | PathLike[str] | Iterable[Any] | HasFrequencies,
    unknown: Corpus | str | PathLike[str] | Iterable[Any] | HasFrequencies,
    *,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags", "chars"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    distance: Literal[
        "delta",
        "cosine-delta",
        "eder",
        "argamon",
        "eder-simple",
        "manhattan",
        "euclidean",
        "canberra",
        "cosine",
        "entropy",
        "minmax",
        "whitened",
    ]
    | None = None,
    neighbors: int = 3,
    mfw: int | None = None,
    word_list: str | PathLike[str] | Iterable[Any] | None = None,
    pairs: int | None = None,
    punctuation: bool = True,
    ngram: int = 1,
    culling: int = 0,
    false_acceptance: float = 5.0,
    method: Literal[
        "whitened",
        "delta",
        "cosine-delta",
        "eder",
        "argamon",
        "eder-simple",
        "manhattan",
        "euclidean",
        "canberra",
        "cosine",
        "entropy",
        "minmax",
        "knn",
        "svm",
        "nsc",
        "naive-bayes",
    ]
    | None = None,
) -> Attribution:
    """Name the likeliest author of each questioned text, or none.

    The known authors are the candidates. The method is first tried on passages of their works that
    it has not learned from, as long as the questioned text, with and without their true author.
    A candidate is accepted only on stronger evidence than nearly all of the wrong ones had there.

    Parameters
    ----------
    known
        Texts whose authors are known: a corpus, or anything that `read_corpus` opens. With a
        table of frequencies, a `FrequencyTable` or `Counts`, the candidates are only ranked.
    unknown
        The questioned texts, likewise; one file will do. Copies of them in `known` are left out.

    Other Parameters
    ----------------
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    distance
        The distance of the methods delta and knn.
    neighbors
        For knn: passages that speak for an author.
    mfw
        How many words to compare: 3,000 for whitened and 1,000 for other methods, unless given.
    word_list
        Compare these words, in this order, and no others.
    pairs
        How many word pairs to add: as many as words for whitened, else none, unless given.
    punctuation
        For whitened: count punctuation marks as words.
    ngram
        Count runs of this many words or characters.
    culling
        Keep only words found in this percentage of the known works.
    false_acceptance
        Accept at most this percentage of texts by authors who are not candidates.
    method
        The classifier: whitened, delta or another distance, knn, svm, nsc or naive-bayes. It is whitened unless --distance is given.

    Returns
    -------
    Attribution
        For each text, the ranked candidates, whether the best is accepted, and the words for and
        against.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> questioned = sn.read_corpus(known, where="year=1805")
    >>> print(sn.attribute(known, questioned).findings[1])
    Jefferson_1805: ...Thomas Jefferson (confidence ...%).
    """

def audit(
    corpus: Corpus | str | PathLike[str] | Iterable[Any] | FrequencyTable | Counts,
    *,
    seed: int = 0,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags", "chars"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    ngram: int = 1,
    sample_size: int | None = None,
    sample_overlap: int = 0,
    random_samples: int | None = None,
    cache: str | PathLike[str] | Iterable[Any] | None = None,
    scheduler: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    mfw: int | Iterable[int] | str = "100:1000:100",
    culling: int | Iterable[int] | str = 0,
    start_at: int = 1,
    word_list: str | PathLike[str] | Iterable[Any] | None = None,
    distance: str
    | Iterable[
        Literal[
            "delta",
            "cosine-delta",
            "eder",
            "argamon",
            "eder-simple",
            "manhattan",
            "euclidean",
            "canberra",
            "cosine",
            "entropy",
            "minmax",
            "whitened",
        ]
    ] = "delta",
    neighbors: int = 3,
    weights: Literal["linear", "quadratic", "log"] = "linear",
    directed: bool = False,
    link_across: str | None = None,
    communities: Literal["leiden", "louvain"] = "leiden",
    permutations: int = 999,
    try_distance: str
    | Iterable[
        Literal[
            "delta",
            "cosine-delta",
            "eder",
            "argamon",
            "eder-simple",
            "manhattan",
            "euclidean",
            "canberra",
            "cosine",
            "entropy",
            "minmax",
            "whitened",
        ]
    ] = "delta,cosine-delta,eder,argamon,eder-simple,minmax",
    try_mfw: int | Iterable[int] | str = "100,250,500,1000,2000",
    try_culling: int | Iterable[int] | str = "0,25,50,75",
    try_samples: int | Iterable[int] | str | None = None,
) -> Audit:
    """Test whether a consensus network survives other settings, and what else explains it.

    The network is built again with other distances, numbers of words and parts of the texts. Then
    each column of metadata, and text length, is tested against the links by shuffling its values.
    The options of `consensus_network` say which network; the ``try_`` options say what to change.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or their `Counts` or `FrequencyTable`.

    Other Parameters
    ----------------
    seed
        Fixes every random choice.
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    ngram
        Count runs of this many words or characters.
    sample_size
        Cut each text into samples of this many words.
    sample_overlap
        Words that consecutive samples share.
    random_samples
        Draw this many random samples from each text instead.
    cache
        Save counts here, and reuse them in later runs.
    scheduler
        Work on this Dask cluster.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    mfw
        How many most frequent words to compare.
    culling
        Keep only words found in at least this percentage of the texts.
    start_at
        Skip the words above this rank.
    word_list
        Use these words, in this order, as the ranking.
    distance
        How unlike two texts are: delta, cosine-delta, eder, argamon, eder-simple, manhattan, euclidean, canberra, cosine, entropy, minmax, whitened. A list adds up each.
    neighbors
        Links from each text in each snapshot.
    weights
        How a neighbour's rank is weighted.
    directed
        Keep the direction of each link.
    link_across
        Link only texts that differ in this column, such as work or author.
    communities
        How communities are found.
    permutations
        How many shuffles each p-value rests on.
    try_distance
        Rebuild the network with each of these distances.
    try_mfw
        Rebuild it from each number of words.
    try_culling
        Rebuild it at each of these culling levels.
    try_samples
        Rebuild it from random samples of so many words; by default, a short text's length.

    Returns
    -------
    Audit
        The links and communities that hold, and the columns that go with the links.

    Examples
    --------
    >>> corpus = sn.read_corpus(sn.demo_corpus(), where="year>1980")
    >>> result = sn.audit(corpus, permutations=99)
    >>> print(result.confounds.set_index("column")["finding"]["author"])
    Links follow authorship strongly (effect 0..., p = 0.01).
    """

def consensus_network(
    corpus: Corpus | str | PathLike[str] | Iterable[Any] | FrequencyTable | Counts,
    *,
    seed: int = 0,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags", "chars"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    ngram: int = 1,
    sample_size: int | None = None,
    sample_overlap: int = 0,
    random_samples: int | None = None,
    cache: str | PathLike[str] | Iterable[Any] | None = None,
    scheduler: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    mfw: int | Iterable[int] | str = "100:1000:100",
    culling: int | Iterable[int] | str = 0,
    start_at: int = 1,
    word_list: str | PathLike[str] | Iterable[Any] | None = None,
    distance: str
    | Iterable[
        Literal[
            "delta",
            "cosine-delta",
            "eder",
            "argamon",
            "eder-simple",
            "manhattan",
            "euclidean",
            "canberra",
            "cosine",
            "entropy",
            "minmax",
            "whitened",
        ]
    ] = "delta",
    neighbors: int = 3,
    weights: Literal["linear", "quadratic", "log"] = "linear",
    directed: bool = False,
    link_across: str | None = None,
    communities: Literal["leiden", "louvain"] = "leiden",
    color_by: str | None = None,
    labels: Literal["auto", "texts", "groups", "none"] = "auto",
    bootstrap: int = 0,
    quotes: bool = False,
) -> Network:
    """Link each text to those that are nearest to it in style (Eder 2017).

    The texts are compared several times: by default on their 100, 200, ... 1,000 most frequent
    words. Each comparison is a snapshot, in which every text is linked to its nearest. The links
    are added up, so a heavy one is found in many snapshots.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or their `Counts` or `FrequencyTable`.

    Other Parameters
    ----------------
    seed
        Fixes every random choice.
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    ngram
        Count runs of this many words or characters.
    sample_size
        Cut each text into samples of this many words.
    sample_overlap
        Words that consecutive samples share.
    random_samples
        Draw this many random samples from each text instead.
    cache
        Save counts here, and reuse them in later runs.
    scheduler
        Work on this Dask cluster.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    mfw
        How many most frequent words to compare.
    culling
        Keep only words found in at least this percentage of the texts.
    start_at
        Skip the words above this rank.
    word_list
        Use these words, in this order, as the ranking.
    distance
        How unlike two texts are: delta, cosine-delta, eder, argamon, eder-simple, manhattan, euclidean, canberra, cosine, entropy, minmax, whitened. A list adds up each.
    neighbors
        Links from each text in each snapshot.
    weights
        How a neighbour's rank is weighted.
    directed
        Keep the direction of each link.
    link_across
        Link only texts that differ in this column, such as work or author.
    communities
        How communities are found.
    color_by
        The column that colours the texts, such as author or year.
    labels
        What the figure names. auto: the texts if they fit, or else their groups.
    bootstrap
        Resample the words this many times, for each link's support.
    quotes
        Put short quotations from the texts in the page.

    Returns
    -------
    Network
        The links are in ``edges``, and the texts in ``nodes``.

    Examples
    --------
    >>> network = sn.consensus_network(sn.demo_corpus(), mfw=[100, 200], neighbors=2)
    >>> print(network.findings[0])
    249 texts, 2 snapshots, ... links, ... communities (modularity 0...).
    """

def consensus_tree(
    corpus: Corpus | str | PathLike[str] | Iterable[Any] | FrequencyTable | Counts | DistanceMatrix,
    *,
    seed: int = 0,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags", "chars"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    ngram: int = 1,
    sample_size: int | None = None,
    sample_overlap: int = 0,
    random_samples: int | None = None,
    cache: str | PathLike[str] | Iterable[Any] | None = None,
    scheduler: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    mfw: int | Iterable[int] | str = "100:1000:100",
    culling: int | Iterable[int] | str = 0,
    start_at: int = 1,
    word_list: str | PathLike[str] | Iterable[Any] | None = None,
    distance: str
    | Iterable[
        Literal[
            "delta",
            "cosine-delta",
            "eder",
            "argamon",
            "eder-simple",
            "manhattan",
            "euclidean",
            "canberra",
            "cosine",
            "entropy",
            "minmax",
            "whitened",
        ]
    ] = "delta",
    color_by: str | None = None,
    labels: Literal["auto", "texts", "groups", "none"] = "auto",
    layout: Literal["auto", "rectangular", "radial"] = "auto",
    linkage: Literal["ward.D", "ward.D2", "complete", "average", "single", "nj"] = "ward.D",
    strength: float = 0.5,
) -> TextTree:
    """Cluster the texts by style, and keep the branches that do not depend on the number of words.

    A snapshot is one way of measuring the texts: one distance, culling level and number of words.
    Each gives a tree, and their consensus has the branches that most of them share. A single
    snapshot, such as ``mfw=300``, gives its own tree, a dendrogram.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or their `Counts` or `FrequencyTable`,
        or a `DistanceMatrix`, which is a single snapshot.

    Other Parameters
    ----------------
    seed
        Fixes every random choice.
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    ngram
        Count runs of this many words or characters.
    sample_size
        Cut each text into samples of this many words.
    sample_overlap
        Words that consecutive samples share.
    random_samples
        Draw this many random samples from each text instead.
    cache
        Save counts here, and reuse them in later runs.
    scheduler
        Work on this Dask cluster.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    mfw
        How many most frequent words to compare.
    culling
        Keep only words found in at least this percentage of the texts.
    start_at
        Skip the words above this rank.
    word_list
        Use these words, in this order, as the ranking.
    distance
        How unlike two texts are: delta, cosine-delta, eder, argamon, eder-simple, manhattan, euclidean, canberra, cosine, entropy, minmax, whitened. A list adds up each.
    color_by
        The column that colours the texts, such as author or year.
    labels
        What the figure names. auto: the texts if they fit, or else their groups.
    layout
        The figure's shape. auto: radial above 120 texts.
    linkage
        How clusters are joined: ward.D, ward.D2, complete, average, single, nj.
    strength
        Keep the branches found in this share of the snapshots, and in more than half.

    Returns
    -------
    TextTree
        The tree, with a leaf for each text.

    Examples
    --------
    >>> tree = sn.consensus_tree(sn.demo_corpus(), mfw="100:300:100")
    >>> print(tree.findings[0])
    249 texts, ward.D linkage: the consensus of 3 snapshots keeps ... of 246 possible branches; ...
    """

def contrast(
    corpus: Corpus | str | PathLike[str] | Iterable[Any],
    *,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    by: str = "author",
    groups: str | Iterable[str] | None = None,
    method: Literal["craig", "eder", "chi-square"] = "craig",
    segment_size: int = 2000,
    min_share: float = 10.0,
    min_works: int = 1,
    keep_names: bool = False,
) -> Contrast:
    """List the words that one group of texts prefers and another avoids (Zeta).

    The texts are cut into segments of equal length. With p and q the shares of each side's
    segments that contain a word, Craig's Zeta is p - q, and Eder's (p - q) / (p + q). Chi-square
    Zeta is 100 (p - q)^2 / (p + q), with the sign of p - q, and lists words from 3.84.

    Parameters
    ----------
    corpus
        A corpus, or anything that `read_corpus` opens. Its column `by` sorts it into groups.

    Other Parameters
    ----------------
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    by
        The column that sorts the texts into groups.
    groups
        Two groups to set against each other, or one against the rest. Unless given, each group.
    method
        Which Zeta.
    segment_size
        The words in each segment.
    min_share
        List words found in this percentage of either side's segments.
    min_works
        List only words found in this many works.
    keep_names
        Count proper names too.

    Returns
    -------
    Contrast
        Each group's words, from most preferred to most avoided.

    Examples
    --------
    >>> result = sn.contrast(sn.demo_corpus(), by="delivery")
    >>> list(result.to_frame().columns[:4])
    ['word', 'zeta', 'group', 'against']
    """

def cooccur(
    corpus: Corpus | str | PathLike[str] | Iterable[Any],
    *,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    vocabulary: str | PathLike[str] | Iterable[Any] | None = None,
    unit: Literal["sentence", "paragraph", "block", "span", "text"] = "sentence",
    length: int | None = None,
    similarity: Literal["jaccard", "matching", "dice", "cosine", "phi"] = "jaccard",
    seed: int = 0,
    dimensions: int = 2,
    ties: Literal["primary", "secondary"] = "primary",
    linkage: Literal["complete", "single"] = "complete",
    clusters: int | None = None,
    pairs: str | Iterable[str] | None = None,
    quotes: bool = False,
    by: str | None = None,
    hypothesis: str | PathLike[str] | Iterable[Any] | None = None,
    fixed_axes: bool = False,
    missing: Literal["exclude", "implicit", "drop-group"] = "exclude",
    null: Literal["random", "shuffle"] = "random",
    simulations: int = 199,
    bootstrap: int | None = None,
) -> WordMap:
    """Map how the entries of a vocabulary occur together; with `by`, compare the groups' maps.

    The `vocabulary` lists the words to map. Each *entry* may have synonyms, which count as the
    entry itself. Give a file, a list of its lines, a mapping from entries to their synonyms, or
    the result of `draft_vocabulary`. In a term, ``*`` is any run of letters and ``@`` is any one.
    The file may be a dictionary of WordStat, LIWC or quanteda.

    Parameters
    ----------
    corpus
        The texts: anything that `read_corpus` takes.

    Other Parameters
    ----------------
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    vocabulary
        The words to map: a line for each, such as 'crime: crim*, theft'.
    unit
        Where words count as together: sentence, paragraph, block, span (sliding) or text.
    length
        Words in a block (120 if not given) or span (20).
    similarity
        How counts become similarities: jaccard, matching, dice, cosine or phi.
    seed
        Fixes every random choice.
    dimensions
        Dimensions of the map.
    ties
        Whether equally similar pairs may differ in distance (primary) or not.
    linkage
        Which clusters are outlined on the map.
    clusters
        How many clusters to outline.
    pairs
        Write out every sentence that any two of these entries share.
    quotes
        Put a few sentences for each pair in the page.
    by
        Compare the maps of these groups with PINDIS; 'name' for each text.
    hypothesis
        A table of name,x,y to compare with, instead of the groups' centroid.
    fixed_axes
        Weight the hypothesis's own axes.
    missing
        If a group lacks an entry: exclude the entry, put it at the origin, or drop the group.
    null
        Chance: random maps, or shuffled labels.
    simulations
        Runs for each test against chance.
    bootstrap
        Resamples for each word's region (100 with --by, else 0).

    Returns
    -------
    WordMap
        Its `joint` table has the counts, `map` the places, and `fit` any comparison.

    Examples
    --------
    >>> words = {"war": ["wars"], "peace": [], "army": ["armies"], "tax": ["tax*"], "debt": []}
    >>> found = sn.cooccur(sn.demo_corpus(), vocabulary=words)
    >>> found.joint.nlargest(1, "similarity")[["a", "b"]].values.tolist()
    [['war', 'peace']]
    >>> axes = found.plot()
    """

def count_words(
    corpus: Corpus | str | PathLike[str] | Iterable[Any],
    *,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    ngram: int = 1,
) -> Counts:
    """Count every word in every text, once, for `scale` and `similarity` to share.

    Parameters
    ----------
    corpus
        The texts, or a table of counts: whatever `read_corpus` opens or returns. A table gives
        its own words, and only their letter case can still be chosen.

    Other Parameters
    ----------------
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    ngram
        Count runs of this many words.

    Returns
    -------
    Counts
        A row for each text, empty ones included. Words that tie go in order of their characters.

    Examples
    --------
    >>> counts = sn.count_words({"a": "To be or not to be", "b": "Let it be"}, ngram=2)
    >>> counts.to_frame()["to be"].tolist()
    [2, 0]
    """

def distance_matrix(
    corpus: Corpus | str | PathLike[str] | Iterable[Any] | FrequencyTable | Counts,
    *,
    seed: int = 0,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags", "chars"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    ngram: int = 1,
    sample_size: int | None = None,
    sample_overlap: int = 0,
    random_samples: int | None = None,
    cache: str | PathLike[str] | Iterable[Any] | None = None,
    scheduler: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    mfw: int | Iterable[int] | str = 1000,
    culling: int | Iterable[int] | str = 0,
    start_at: int = 1,
    word_list: str | PathLike[str] | Iterable[Any] | None = None,
    distance: str
    | Iterable[
        Literal[
            "delta",
            "cosine-delta",
            "eder",
            "argamon",
            "eder-simple",
            "manhattan",
            "euclidean",
            "canberra",
            "cosine",
            "entropy",
            "minmax",
            "whitened",
        ]
    ] = "delta",
) -> DistanceMatrix:
    """Measure how unlike each two texts are, in how often they use the most frequent words.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or their `Counts` or `FrequencyTable`.

    Other Parameters
    ----------------
    seed
        Fixes every random choice.
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    ngram
        Count runs of this many words or characters.
    sample_size
        Cut each text into samples of this many words.
    sample_overlap
        Words that consecutive samples share.
    random_samples
        Draw this many random samples from each text instead.
    cache
        Save counts here, and reuse them in later runs.
    scheduler
        Work on this Dask cluster.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    mfw
        How many most frequent words to compare.
    culling
        Keep only words found in at least this percentage of the texts.
    start_at
        Skip the words above this rank.
    word_list
        Use these words, in this order, as the ranking.
    distance
        How unlike two texts are: delta, cosine-delta, eder, argamon, eder-simple, manhattan, euclidean, canberra, cosine, entropy, minmax, whitened.

    Returns
    -------
    DistanceMatrix
        A row and a column for each text. The lower the number, the more alike the two are.

    Examples
    --------
    >>> matrix = sn.distance_matrix(sn.demo_corpus(), distance="cosine-delta", mfw=300)
    >>> matrix.to_frame().shape
    (249, 249)
    >>> tree, plane = sn.consensus_tree(matrix), sn.text_map(matrix)
    """

def draft_vocabulary(
    corpus: Corpus | str | PathLike[str] | Iterable[Any],
    *,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    entries: int = 40,
) -> VocabularyDraft:
    """Propose entries for `cooccur`.

    A topical word comes in bursts: a passage that has it once tends to have it again. Words are
    ranked by how many such repeats they have beyond chance, and by how many texts use them.

    Parameters
    ----------
    corpus
        The texts: anything that `read_corpus` takes.

    Other Parameters
    ----------------
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    entries
        How many entries to propose.

    Returns
    -------
    VocabularyDraft
        The entries with their other forms. The grouping of forms is a guess, so read it.

    Examples
    --------
    >>> recent = sn.read_corpus(sn.demo_corpus(), where="year>=1990")
    >>> draft = sn.draft_vocabulary(recent, entries=20)
    >>> "tax" in draft
    True
    >>> len(sn.cooccur(recent, vocabulary=draft).map)
    20
    """

def evaluate(
    corpus: Corpus | str | PathLike[str] | Iterable[Any] | HasFrequencies,
    *,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags", "chars"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    distance: Literal[
        "delta",
        "cosine-delta",
        "eder",
        "argamon",
        "eder-simple",
        "manhattan",
        "euclidean",
        "canberra",
        "cosine",
        "entropy",
        "minmax",
        "whitened",
    ]
    | None = None,
    neighbors: int = 3,
    mfw: int | None = None,
    word_list: str | PathLike[str] | Iterable[Any] | None = None,
    pairs: int | None = None,
    punctuation: bool = True,
    ngram: int = 1,
    culling: int = 0,
    false_acceptance: float = 5.0,
    method: str
    | Iterable[
        Literal[
            "whitened",
            "delta",
            "cosine-delta",
            "eder",
            "argamon",
            "eder-simple",
            "manhattan",
            "euclidean",
            "canberra",
            "cosine",
            "entropy",
            "minmax",
            "knn",
            "svm",
            "nsc",
            "naive-bayes",
        ]
    ] = "whitened,cosine-delta,delta",
    lengths: int | Iterable[int] | str = "500,1000,2000,5000",
    folds: int = 3,
) -> Evaluation:
    """Measure how well the authors of a corpus can be told apart.

    Each author's works are dealt in turn into groups called folds. Passages from each fold are
    attributed by a model that has learned from the other folds alone. To test "none of these", the
    first method is run three more times, each with a third of the authors removed.

    Parameters
    ----------
    corpus
        Texts whose authors are known, with two or more works for those who are to be tested: a
        corpus, or anything that `read_corpus` opens. Of a table of frequencies, a `FrequencyTable`
        or `Counts`, whole rows are tested, and "none of these" is not.

    Other Parameters
    ----------------
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    distance
        The distance of the methods delta and knn.
    neighbors
        For knn: passages that speak for an author.
    mfw
        How many words to compare: 3,000 for whitened and 1,000 for other methods, unless given.
    word_list
        Compare these words, in this order, and no others.
    pairs
        How many word pairs to add: as many as words for whitened, else none, unless given.
    punctuation
        For whitened: count punctuation marks as words.
    ngram
        Count runs of this many words or characters.
    culling
        Keep only words found in this percentage of the known works.
    false_acceptance
        Accept at most this percentage of texts by authors who are not candidates.
    method
        The classifiers to compare: whitened, delta or another distance, knn, svm, nsc or naive-bayes. The first is examined in full.
    lengths
        The words in each tested passage.
    folds
        Each author's works are dealt into this many.

    Returns
    -------
    Evaluation
        The share of passages that were right, for each method and length.

    Examples
    --------
    >>> corpus = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> print(sn.evaluate(corpus, method="whitened", lengths=1000, mfw=300).findings[0])
    4 authors. Right on ... passages of 1,000 words from ... unseen works: whitened ...%.
    """

def frequency_table(
    corpus: Corpus | str | PathLike[str] | Iterable[Any] | FrequencyTable | Counts,
    *,
    seed: int = 0,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags", "chars"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    ngram: int = 1,
    sample_size: int | None = None,
    sample_overlap: int = 0,
    random_samples: int | None = None,
    cache: str | PathLike[str] | Iterable[Any] | None = None,
    scheduler: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    mfw: int | Iterable[int] | str = 5000,
    culling: int | Iterable[int] | str = 0,
    start_at: int = 1,
    word_list: str | PathLike[str] | Iterable[Any] | None = None,
) -> FrequencyTable:
    """Count the texts, and tabulate how often each uses the most frequent words.

    Count once, and give the table to as many analyses as you like. They keep to the options that
    it was counted with, and refuse other values for them.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or `Counts` or an earlier table, to
        choose among their words.

    Other Parameters
    ----------------
    seed
        Fixes every random choice.
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    ngram
        Count runs of this many words or characters.
    sample_size
        Cut each text into samples of this many words.
    sample_overlap
        Words that consecutive samples share.
    random_samples
        Draw this many random samples from each text instead.
    cache
        Save counts here, and reuse them in later runs.
    scheduler
        Work on this Dask cluster.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    mfw
        How many most frequent words to list.
    culling
        Keep only words found in at least this percentage of the texts.
    start_at
        Skip the words above this rank.
    word_list
        Use these words, in this order, as the ranking.

    Returns
    -------
    FrequencyTable
        A row for each text or sample, and a column for each word.

    Examples
    --------
    >>> table = sn.frequency_table(sn.demo_corpus(), mfw=100)
    >>> table.words[:3]
    ('the', 'of', 'to')
    >>> table.to_frame().shape
    (249, 100)
    """

def inspect_corpus(
    corpus: Corpus | str | PathLike[str] | Iterable[Any], *, short: int = 2000
) -> Inspection:
    """Measure each text, and find short ones, duplicates, other languages and damaged ones.

    Parameters
    ----------
    corpus
        The texts, or a table of their word frequencies: anything that `read_corpus` takes.

    Other Parameters
    ----------------
    short
        Warn of texts with fewer words than this.

    Returns
    -------
    Inspection
        Its `to_frame()` has a row for each text, and `warnings` names the doubtful ones.

    Examples
    --------
    >>> found = sn.inspect_corpus(sn.demo_corpus())
    >>> set(found.to_frame().language)
    {'en'}
    >>> "short" in found.warnings
    True
    """

def read_corpus(
    source: Corpus | str | PathLike[str] | Iterable[Any],
    *,
    skip: Iterable[str | Path] = (),
    metadata: str | PathLike[str] | Iterable[Any] | None = None,
    join_on: str | Iterable[str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    text_column: str = "text",
    name_column: str = "name",
    author_column: str | None = None,
    name_pattern: str | None = None,
    folder_names: bool = False,
    split_by: Literal["act", "scene", "chapter", "speaker", "speech"] | None = None,
    where: str | Iterable[str] | None = None,
    pool_by: str | Iterable[str] | None = None,
    keep_parts: str
    | Iterable[
        Literal[
            "headings",
            "notes",
            "speakers",
            "stage",
            "front",
            "back",
            "hidden",
            "gutenberg",
            "quotes",
            "signatures",
        ]
    ]
    | None = None,
) -> Corpus:
    """Open texts with their metadata. Files are read later, when their words are needed.

    Parameters
    ----------
    source
        The path of a folder, zip, single text, mailbox, table of texts or table of frequencies;
        a DataFrame of either kind; a mapping or Series from names to texts; a list of texts,
        of paths, of (name, text) pairs or of records; or a corpus, to filter or pool it.
    skip
        Files in the folder that are not texts, such as a word list.

    Other Parameters
    ----------------
    metadata
        A table with one row of facts for each text.
    join_on
        The columns that match texts to rows of the metadata, such as year,country=code.
    encoding
        The files' encoding, such as mac-roman, if it cannot be told.
    sheet
        The sheet to read in a workbook.
    text_column
        In a table of texts: the texts' column.
    name_column
        In a table of texts: the names' column.
    author_column
        The column that names the authors, such as speaker or folder.
    name_pattern
        Take columns from the names, as in Author_Title_Year.
    folder_names
        Start each name with its folders: Austen/Emma.txt is Austen_Emma.
    split_by
        Make a text of each such part of each work.
    where
        Keep only texts with genre=novel, 'words>2000' or 'party=A|B'. May be repeated.
    pool_by
        Join the texts that share a value in these columns.
    keep_parts
        Count parts that are otherwise removed: headings, notes, speakers, stage, front, back, hidden, gutenberg, quotes, signatures.

    Returns
    -------
    Corpus
        The texts in order of name. Every analysis takes it.

    Examples
    --------
    >>> recent = sn.read_corpus(sn.demo_corpus(), where="year>=1981", pool_by="party")
    >>> recent.names
    ('Democratic', 'Republican')
    """

def rolling(
    known: Corpus | str | PathLike[str] | Iterable[Any],
    text: Corpus | str | PathLike[str] | Iterable[Any],
    *,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags", "chars"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    distance: Literal[
        "delta",
        "cosine-delta",
        "eder",
        "argamon",
        "eder-simple",
        "manhattan",
        "euclidean",
        "canberra",
        "cosine",
        "entropy",
        "minmax",
        "whitened",
    ]
    | None = None,
    neighbors: int = 3,
    mfw: int | None = None,
    word_list: str | PathLike[str] | Iterable[Any] | None = None,
    pairs: int | None = None,
    punctuation: bool = True,
    ngram: int = 1,
    culling: int = 0,
    false_acceptance: float = 5.0,
    method: Literal[
        "whitened",
        "delta",
        "cosine-delta",
        "eder",
        "argamon",
        "eder-simple",
        "manhattan",
        "euclidean",
        "canberra",
        "cosine",
        "entropy",
        "minmax",
        "knn",
        "svm",
        "nsc",
        "naive-bayes",
    ]
    | None = None,
    window: int = 2000,
    step: int | None = None,
    smooth: bool = True,
) -> Rolling:
    """Find who wrote which part of a text.

    The text is read in overlapping stretches of words, called windows. Each is judged as in
    `attribute`, but the verdict changes only on the evidence of several windows.

    Parameters
    ----------
    known
        Texts whose authors are known: a corpus, or anything that `read_corpus` opens.
    text
        One questioned text: its path, a corpus that holds only it, or ``{name: text}``.

    Other Parameters
    ----------------
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    distance
        The distance of the methods delta and knn.
    neighbors
        For knn: passages that speak for an author.
    mfw
        How many words to compare: 3,000 for whitened and 1,000 for other methods, unless given.
    word_list
        Compare these words, in this order, and no others.
    pairs
        How many word pairs to add: as many as words for whitened, else none, unless given.
    punctuation
        For whitened: count punctuation marks as words.
    ngram
        Count runs of this many words or characters.
    culling
        Keep only words found in this percentage of the known works.
    false_acceptance
        Accept at most this percentage of texts by authors who are not candidates.
    method
        The classifier: whitened, delta or another distance, knn, svm, nsc or naive-bayes. It is whitened unless --distance is given.
    window
        The words in each window.
    step
        Words from one window to the next: a quarter window unless given.
    smooth
        Change author only on the evidence of several windows.

    Returns
    -------
    Rolling
        A verdict for each window, and the `parts` that they add up to.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> result = sn.rolling(known, sn.read_corpus(known, where="year=1805"), window=1000)
    >>> result.to_frame().candidate[0]
    'Thomas Jefferson'
    """

def scale(
    corpus: Corpus | str | PathLike[str] | Iterable[Any] | Counts | HasCounts,
    *,
    seed: int = 0,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    unit: str | None = None,
    method: Literal["wordfish", "wordscores", "wordshoal"] | None = None,
    estimator: Literal["default", "quanteda"] = "default",
    low: str | None = None,
    high: str | None = None,
    party: str | None = None,
    time: str | None = None,
    debate: str | None = None,
    speaker: str | None = None,
    keep_chair: bool = False,
    reference: str | None = None,
    rescaling: Literal["raw", "lbg", "mv"] | None = None,
    smooth: float = 0,
    dispersion: Literal["quasipoisson", "poisson"] | None = None,
    bootstrap: int = 0,
    saved: str | PathLike[str] | Iterable[Any] | None = None,
    ngram: int = 1,
    min_count: int = 1,
    min_texts: int = 1,
) -> Scale:
    """Place texts, or their speakers, on one scale by the words that they use.

    *Wordfish* finds the scale on which texts about one subject differ most. *Wordshoal* does so
    in each of many debates, and finds what their scales share. *Wordscores* learns a scale from
    texts whose positions you know. A difference in language need not be one of ideology: read
    the words at each end before you name the scale.

    Parameters
    ----------
    corpus
        The texts, or a table of their counts: whatever `read_corpus` opens or returns. Or counts
        from `count_words` or `frequency_table`, which settle what a word is. A frequency table
        brings only its own words.

    Other Parameters
    ----------------
    seed
        Fixes every random choice.
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    unit
        Whose texts count as one in tests: by default speaker, author or work. Use name for none.
    method
        wordfish finds a scale in one debate, wordshoal in many; wordscores learns one from reference texts. Unless given: wordshoal with --debate, wordscores with --reference, else wordfish.
    estimator
        quanteda follows R step for step, to reproduce published results.
    low
        Who belongs at the low end: a name, or a group as in party=LAB.
    high
        Who belongs at the high end.
    party
        The column that groups the means and panels; party, if there is one.
    time
        Give each party's path over this column of years or dates.
    debate
        Wordshoal: the column that names each speech's debate, if not debate.
    speaker
        Wordshoal: the column of speakers, if not speaker or author.
    keep_chair
        In a parliament's own files: scale the chair's speeches too.
    reference
        Wordscores: the column of known positions, empty for the texts to be scored, if not reference_score.
    rescaling
        Wordscores: leave the scores raw (the default), or stretch them as Laver, Benoit and Garry do, or as Martin and Vanberg do.
    smooth
        Wordscores: add this to each reference count.
    dispersion
        quasipoisson allows for words that come in bursts. It is the default, except with --estimator quanteda.
    bootstrap
        Wordfish: take the errors from this many simulated corpora (20 or more).
    saved
        Place the texts on an earlier run's scale.json.
    ngram
        Count runs of this many words.
    min_count
        Leave out words used fewer times than this.
    min_texts
        Leave out words found in fewer texts than this.

    Returns
    -------
    Scale
        Each position with its standard error, and each word's weight. To place new texts on it,
        give it as `saved`.

    Examples
    --------
    >>> texts = {"Ada": "wages and schools", "Bo": "schools and trade", "Cy": "trade and tax"}
    >>> result = sn.scale({name: f"{text} " * 20 for name, text in texts.items()}, low="Ada")
    >>> result.positions.sort_values("position")["name"].tolist()
    ['Ada', 'Bo', 'Cy']
    """

def similarity(
    corpus: Corpus | str | PathLike[str] | Iterable[Any] | Counts | HasCounts,
    *,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    seed: int = 0,
    permutations: int = 999,
    unit: str | None = None,
    by: str | Iterable[str] | None = None,
    within: str | None = None,
    vocabulary: str | PathLike[str] | Iterable[Any] | None = None,
    sides: str | Iterable[str] | None = None,
    order: str | Iterable[str] | None = None,
    bins: int | None = None,
    weighting: Literal["counts", "tfidf"] = "counts",
    ngram: int = 1,
    top: int = 20,
    phrases: bool = True,
    quotes: bool = True,
) -> Similarity:
    """Measure how alike groups of texts talk, and find the words in which they differ.

    Each group's texts are pooled, and each two groups get a *cosine*: 1 if they use words in the
    same proportions, 0 if they share none. A small group looks unlike everyone by chance alone,
    so each cosine comes with the level that shuffled labels give, a p-value and an interval.

    Parameters
    ----------
    corpus
        The texts, with the column that `by` names: whatever `read_corpus` opens or returns. Or
        their counts, from `count_words` or `frequency_table`, which settle what a word is. A
        frequency table brings only its own words, and no phrases.

    Other Parameters
    ----------------
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    seed
        Fixes every random choice.
    permutations
        How many shuffles each p-value rests on.
    unit
        Whose texts count as one in tests: by default speaker, author or work. Use name for none.
    by
        The column that makes the groups. Several are ranked.
    within
        Also compare within each topic of this column, and find who leans where.
    vocabulary
        Compare within topics: each text's is the entry that it uses most.
    sides
        The two groups that the others may lean to.
    order
        Show these groups first, in this order.
    bins
        Cut numbers into this many ranges, or 0 for none. By default 4, above 12 values.
    weighting
        With tfidf, a word in many texts counts less.
    ngram
        Compare runs of this many words.
    top
        Words to list for each side of a gap.
    phrases
        Also list the phrases that are one word longer.
    quotes
        Give a short quotation for each word listed.

    Returns
    -------
    Similarity
        The cosines, and the words and phrases behind each gap.

    Examples
    --------
    >>> import pandas as pd
    >>> texts = {"text": ["cut the tax", "raise the wage"] * 10, "party": ["Blue", "Red"] * 10}
    >>> result = sn.similarity(pd.DataFrame(texts), by="party")
    >>> result.pairs[["a", "b", "cosine", "p"]].round(3)
          a    b  cosine      p
    0  Blue  Red   0.333  0.001
    """

def text_map(
    corpus: Corpus | str | PathLike[str] | Iterable[Any] | FrequencyTable | Counts | DistanceMatrix,
    *,
    seed: int = 0,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags", "chars"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    ngram: int = 1,
    sample_size: int | None = None,
    sample_overlap: int = 0,
    random_samples: int | None = None,
    cache: str | PathLike[str] | Iterable[Any] | None = None,
    scheduler: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    mfw: int | Iterable[int] | str = 1000,
    culling: int | Iterable[int] | str = 0,
    start_at: int = 1,
    word_list: str | PathLike[str] | Iterable[Any] | None = None,
    distance: str
    | Iterable[
        Literal[
            "delta",
            "cosine-delta",
            "eder",
            "argamon",
            "eder-simple",
            "manhattan",
            "euclidean",
            "canberra",
            "cosine",
            "entropy",
            "minmax",
            "whitened",
        ]
    ] = "delta",
    color_by: str | None = None,
    labels: Literal["auto", "texts", "groups", "none"] = "auto",
    loadings: int = 30,
    method: Literal["mds", "nmds", "pca", "tsne"] = "mds",
    pca_matrix: Literal["correlation", "covariance"] = "correlation",
    perplexity: float | None = None,
) -> TextMap:
    """Place the texts on a plane, so that those alike in style lie close together.

    Parameters
    ----------
    corpus
        The texts: whatever `read_corpus` opens or returns. Or their `Counts` or `FrequencyTable`,
        or, for any method but ``pca``, a `DistanceMatrix`.

    Other Parameters
    ----------------
    seed
        Fixes every random choice.
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    ngram
        Count runs of this many words or characters.
    sample_size
        Cut each text into samples of this many words.
    sample_overlap
        Words that consecutive samples share.
    random_samples
        Draw this many random samples from each text instead.
    cache
        Save counts here, and reuse them in later runs.
    scheduler
        Work on this Dask cluster.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    mfw
        How many most frequent words to compare.
    culling
        Keep only words found in at least this percentage of the texts.
    start_at
        Skip the words above this rank.
    word_list
        Use these words, in this order, as the ranking.
    distance
        How unlike two texts are: delta, cosine-delta, eder, argamon, eder-simple, manhattan, euclidean, canberra, cosine, entropy, minmax, whitened.
    color_by
        The column that colours the texts, such as author or year.
    labels
        What the figure names. auto: the texts if they fit, or else their groups.
    loadings
        With pca, how many of the most telling words to draw.
    method
        Classical or non-metric scaling, principal components, or t-SNE.
    pca_matrix
        With pca: whether all words weigh alike, or the frequent ones more.
    perplexity
        With tsne, the neighbours that count; 30, or a sixth of the texts.

    Returns
    -------
    TextMap
        A point for each text, and how faithful the map is.

    Examples
    --------
    >>> plane = sn.text_map(sn.demo_corpus(), mfw=300)
    >>> list(plane.to_frame())[:4]
    ['name', 'x', 'y', 'author']
    >>> print(plane.fit_statement)
    distances on the map correlate with the real ones at r = 0...
    """

def verify(
    known: Corpus | str | PathLike[str] | Iterable[Any],
    unknown: Corpus | str | PathLike[str] | Iterable[Any],
    *,
    spelling: str | PathLike[str] | Iterable[Any] = "auto",
    keep_case: bool = False,
    tokenizer: Literal[
        "letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace"
    ] = "letters",
    token_pattern: str | None = None,
    features: Literal["words", "lemmas", "stems", "tags", "chars"] = "words",
    language: str | None = None,
    tagger: str | None = None,
    stop_words: str | PathLike[str] | Iterable[Any] | None = None,
    stop_list: str | None = None,
    delete_pronouns: str | None = None,
    distance: Literal[
        "delta",
        "cosine-delta",
        "eder",
        "argamon",
        "eder-simple",
        "manhattan",
        "euclidean",
        "canberra",
        "cosine",
        "entropy",
        "minmax",
        "whitened",
    ]
    | None = None,
    neighbors: int = 3,
    mfw: int | None = None,
    word_list: str | PathLike[str] | Iterable[Any] | None = None,
    pairs: int | None = None,
    punctuation: bool = True,
    ngram: int = 1,
    culling: int = 0,
    false_acceptance: float = 5.0,
    method: Literal[
        "whitened",
        "delta",
        "cosine-delta",
        "eder",
        "argamon",
        "eder-simple",
        "manhattan",
        "euclidean",
        "canberra",
        "cosine",
        "entropy",
        "minmax",
        "knn",
        "svm",
        "nsc",
        "naive-bayes",
        "imposters",
    ]
    | None = None,
    seed: int = 0,
    author: str | None = None,
    iterations: int = 100,
) -> Verification:
    """Test whether one author, named by `author`, wrote each questioned text.

    The author is accepted where `attribute` would accept them. With ``method="imposters"``, the
    text must also be nearer to them than to other authors' works in most of many random rounds.

    Parameters
    ----------
    known
        Texts by that author and by others who are like them in genre and period: a corpus, or
        anything that `read_corpus` opens.
    unknown
        The questioned texts, likewise; one file will do. Copies of them in `known` are left out.

    Other Parameters
    ----------------
    spelling
        Even out editions' spellings where they would distort the result (auto), count words as written (keep), or follow an edited spelling.csv.
    keep_case
        Count 'The' and 'the' apart.
    tokenizer
        What a word is: a run of letters; whatever stands between whitespace; or stylo's English.contr, English.all, Latin.corr, CJK.
    token_pattern
        Take each match of this regular expression for a word.
    features
        What to count.
    language
        Look up every text's lemmas or stems in this language, such as en. Without it, lemmas are the files' own.
    tagger
        Take every text's tags or lemmas from this spaCy model.
    stop_words
        A list of words to leave out.
    stop_list
        Leave out this language's stop words, such as en or pl.
    delete_pronouns
        Leave out this language's personal pronouns.
    distance
        The distance of the methods delta and knn.
    neighbors
        For knn: passages that speak for an author.
    mfw
        How many words to compare: 3,000 for whitened and 1,000 for other methods, unless given.
    word_list
        Compare these words, in this order, and no others.
    pairs
        How many word pairs to add: as many as words for whitened, else none, unless given.
    punctuation
        For whitened: count punctuation marks as words.
    ngram
        Count runs of this many words or characters.
    culling
        Keep only words found in this percentage of the known works.
    false_acceptance
        Accept at most this percentage of texts by authors who are not candidates.
    method
        imposters (General Imposters), or a classifier: whitened, delta or another distance, knn, svm, nsc or naive-bayes. Unless given, whitened.
    seed
        Fixes every random choice.
    author
        The candidate, one of the known authors.
    iterations
        For imposters: the number of rounds.

    Returns
    -------
    Verification
        For each text, a score from 0 to 1 and whether the author is accepted.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> questioned = sn.read_corpus(known, where="year=1805")
    >>> sn.verify(known, questioned, author="James Madison").findings[1]
    'Jefferson_1805: not accepted, score 0.00; Thomas Jefferson is nearer.'
    """
