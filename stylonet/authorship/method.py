"""One way to attribute, with each option that was left open filled in."""

from dataclasses import dataclass, replace

from stylonet.authorship.settings import ModelSettings
from stylonet.corpus import Corpus, read_word_list, stop_words
from stylonet.numerics.distances.measures import MEASURES
from stylonet.text.bags import Counter
from stylonet.text.settings import CountSettings
from stylonet.text.stopwords import stop_tokens
from stylonet.text.tokenizer import Tokenizer

_TITLES = {
    "whitened": "whitened discriminant",
    "svm": "linear SVM",
    "nsc": "nearest shrunken centroids",
    "naive-bayes": "naive Bayes",
}


@dataclass(frozen=True)
class Method:
    """A classifier, and the features that it is given."""

    name: str  # whitened, delta, knn, svm, nsc or naive-bayes
    distance: str
    neighbors: int
    mfw: int
    pairs: int
    punctuation: bool
    culling: int
    stopped: frozenset[str]
    listed: tuple[str, ...] | None = None  # the features of a word list, which replace the ranking
    across_editions: bool = False  # the candidates' editions differ, so punctuation is ignored
    unshared: frozenset[str] = frozenset()  # features that betray an edition

    @classmethod
    def of(cls, name: str, settings: ModelSettings, corpus: Corpus | None = None) -> "Method":
        """The method called `name`. The name of a distance stands for Delta in that distance."""
        whitened = name == "whitened"
        plain_words = settings.ngram_unit == "words" and settings.ngram == 1
        plain_words &= settings.word_list is None  # a list brings no pairs or marks of its own
        distance = "delta" if settings.distance in (None, "whitened") else str(settings.distance)
        if name in MEASURES and name not in ("whitened", "delta"):
            name, distance = "delta", name
        # 3,000 was set on the development corpora; 1,000 is a convention.
        mfw = settings.mfw or (3000 if whitened else 1000)
        usual_pairs = mfw if whitened and plain_words else 0
        tokenizer = Tokenizer.of(settings)
        tokenizer = tokenizer.spelling_as(corpus) if corpus else tokenizer
        return cls(
            name,
            distance,
            settings.neighbors,
            mfw,
            usual_pairs if settings.pairs is None else settings.pairs,
            settings.punctuation and whitened and plain_words and settings.features != "tags",
            settings.culling,
            stop_tokens(stop_words(settings), tokenizer),
            _listed(settings, tokenizer),
        )

    @property
    def title(self) -> str:
        """The method, for a sentence or a legend."""
        measure = MEASURES[self.distance].title
        if self.name == "knn":
            return f"{self.neighbors} nearest passages, {measure}"
        return _TITLES.get(self.name, measure)


def _listed(settings: ModelSettings, tokenizer: Tokenizer) -> tuple[str, ...] | None:
    if settings.word_list is None:
        return None
    counter = replace(Counter.of(CountSettings.pick(settings.values())), tokenizer=tokenizer)
    return tuple(
        dict.fromkeys(map(counter.feature, counter.entries(read_word_list(settings.word_list))))
    )
