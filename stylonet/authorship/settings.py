"""Options and commands of authorship."""

from typing import Any

from stylonet._core import kinds
from stylonet._core.errors import InputError
from stylonet._core.options import CORPUS, Command, Input, option
from stylonet._core.settings import SeedSettings, StopWordSettings
from stylonet.numerics.settings import CLASSIC_DISTANCES, DISTANCES
from stylonet.text.settings import LAYERS, TokenSettings

METHODS = ("whitened", *CLASSIC_DISTANCES, "knn", "svm", "nsc", "naive-bayes")
SHORTEST_JUDGED = 200  # words: no shorter text is accepted; a convention
MOST_FEATURES = 20_000

_METHODS_HELP = "whitened, delta or another distance, knn, svm, nsc or naive-bayes"


class ModelSettings(StopWordSettings, TokenSettings):
    """What is learned from the known texts."""

    distance: str | None = option(
        None, kinds.choice(*DISTANCES), "The distance of the methods delta and knn."
    )
    neighbors: int = option(3, kinds.integer(1, 100), "For knn: passages that speak for an author.")
    mfw: int | None = option(
        None,
        kinds.integer(1, MOST_FEATURES),
        "How many words to compare: 3,000 for whitened and 1,000 for other methods, unless given.",
    )
    word_list: Any = option(
        None, kinds.file(), "Compare these words, in this order, and no others."
    )
    pairs: int | None = option(
        None,
        kinds.integer(0, MOST_FEATURES),
        "How many word pairs to add: as many as words for whitened, else none, unless given.",
    )
    punctuation: bool = option(True, kinds.FLAG, "For whitened: count punctuation marks as words.")
    features: str = option("words", kinds.choice(*LAYERS, "chars"), "What to count.")
    ngram: int = option(1, kinds.integer(1, 20), "Count runs of this many words or characters.")
    culling: int = option(
        0, kinds.integer(0, 100), "Keep only words found in this percentage of the known works."
    )
    false_acceptance: float = option(
        5.0,
        kinds.real(0.5, 50),
        "Accept at most this percentage of texts by authors who are not candidates.",
    )

    def check(self) -> None:
        super().check()
        if self.features == "chars" and (self.stop_words or self.stop_list or self.delete_pronouns):
            raise InputError("Stop words and pronouns can be left out only with --features words.")

    def check_distance(self, *methods: str | None) -> None:
        """Refuse a distance that none of the methods would use."""
        usable = {None, self.distance} | (
            set() if self.distance == "whitened" else {"delta", "knn"}
        )
        if self.distance and usable.isdisjoint(methods):
            raise InputError(
                f"--distance {self.distance} does not go with --method "
                f"{','.join(map(str, methods))}. Drop one of them."
            )


class AttributionSettings(ModelSettings):
    method: str | None = option(
        None,
        kinds.choice(*METHODS),
        f"The classifier: {_METHODS_HELP}. It is whitened unless --distance is given.",
    )

    def check(self) -> None:
        super().check()
        self.check_distance(self.method)

    @property
    def classifier(self) -> str:
        """The method to use."""
        return self.method or self.distance or "whitened"


class VerificationSettings(SeedSettings, AttributionSettings):
    author: str | None = option(
        None, kinds.text("NAME"), "The candidate, one of the known authors."
    )
    method: str | None = option(
        None,
        kinds.choice(*METHODS, "imposters"),
        f"imposters (General Imposters), or a classifier: {_METHODS_HELP}. Unless given, whitened.",
    )
    iterations: int = option(100, kinds.integer(10, 1000), "For imposters: the number of rounds.")

    def check_distance(self, *methods: str | None) -> None:
        super().check_distance(*("knn" if each == "imposters" else each for each in methods))


class RollingSettings(AttributionSettings):
    window: int = option(2000, kinds.integer(SHORTEST_JUDGED, 100_000), "The words in each window.")
    step: int | None = option(
        None, kinds.integer(10), "Words from one window to the next: a quarter window unless given."
    )
    smooth: bool = option(
        True, kinds.FLAG, "Change author only on the evidence of several windows."
    )

    def check(self) -> None:
        super().check()
        if self.step and self.step > self.window:
            raise InputError(f"--step must not be above --window ({self.window}); got {self.step}.")

    @property
    def stride(self) -> int:
        """The step to use."""
        return self.step or self.window // 4


class EvaluationSettings(ModelSettings):
    method: tuple[str, ...] = option(
        "whitened,cosine-delta,delta",
        kinds.several(kinds.choice(*METHODS)),
        f"The classifiers to compare: {_METHODS_HELP}. The first is examined in full.",
    )
    lengths: tuple[int, ...] = option(
        "500,1000,2000,5000", kinds.series(50, 1_000_000), "The words in each tested passage."
    )
    folds: int = option(3, kinds.integer(2, 100), "Each author's works are dealt into this many.")

    def check(self) -> None:
        super().check()
        self.check_distance(*self.method)


def _group_list(value: object) -> str:
    # Kept as one text, since names such as "Austen, Jane" hold commas too.
    listed = ",".join(map(str, value)) if isinstance(value, list | tuple) else value
    return str(kinds.text().parse(listed))


class ContrastSettings(StopWordSettings, TokenSettings):
    by: str = option("author", kinds.COLUMN, "The column that sorts the texts into groups.")
    groups: str | None = option(
        None,
        kinds.Kind(_group_list, "one or two groups, with a comma", "A,B", kinds.TEXTS),
        "Two groups to set against each other, or one against the rest. Unless given, each group.",
    )
    method: str = option("craig", kinds.choice("craig", "eder", "chi-square"), "Which Zeta.")
    segment_size: int = option(2000, kinds.integer(1), "The words in each segment.")
    min_share: float = option(
        10.0, kinds.real(0, 100), "List words found in this percentage of either side's segments."
    )
    min_works: int = option(1, kinds.integer(1), "List only words found in this many works.")
    keep_names: bool = option(False, kinds.FLAG, "Count proper names too.")


_KNOWN = {"known": Input("Texts whose authors are known: a folder, zip or table.")}
_UNKNOWN = {
    "unknown": Input("The questioned texts: a folder, zip, table or single file.", questioned=True)
}

COMMANDS = (
    Command(
        "attribute",
        "Name the likeliest author of each questioned text, or none.",
        _KNOWN | _UNKNOWN,
        AttributionSettings,
        function="attribute",
    ),
    Command(
        "verify",
        "Test whether one candidate wrote each questioned text.",
        _KNOWN | _UNKNOWN,
        VerificationSettings,
        function="verify",
    ),
    Command(
        "evaluate",
        "Measure how well the authors can be told apart, on unseen works.",
        CORPUS,
        EvaluationSettings,
        function="evaluate",
    ),
    Command(
        "rolling",
        "Find who wrote which part of a text.",
        _KNOWN | {"text": Input("The questioned text: a single file.", questioned=True)},
        RollingSettings,
        function="rolling",
    ),
    Command(
        "contrast",
        "List the words that one group prefers and another avoids (Zeta).",
        CORPUS,
        ContrastSettings,
        function="contrast",
    ),
)
