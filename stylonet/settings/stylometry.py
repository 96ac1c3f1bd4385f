"""Options and commands of features, distances and the consensus network."""

from pathlib import Path
from typing import Any

from stylonet.errors import InputError
from stylonet.settings import kinds
from stylonet.settings.options import CORPUS, Command, Settings, option

CLASSIC_DISTANCES = (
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
)
DISTANCES = (*CLASSIC_DISTANCES, "whitened")
TOKENIZERS = ("letters", "English.contr", "English.all", "Latin.corr", "CJK")
MOST_WORDS = 100_000

_DISTANCE_HELP = f"How unlike two texts are: {', '.join(DISTANCES)}."


class SeedSettings(Settings):
    seed: int = option(0, kinds.integer(0, 2**32 - 1), "Fixes every random choice.")


class TokenSettings(Settings):
    """How a text becomes words."""

    keep_case: bool = option(False, kinds.FLAG, "Count 'The' and 'the' apart.")
    tokenizer: str = option(
        "letters",
        kinds.choice(*TOKENIZERS),
        "What a word is: a run of letters, or stylo's English.contr, English.all, Latin.corr, CJK.",
    )


class StopWordSettings(Settings):
    """Words to leave out."""

    stop_words: Any = option(None, kinds.file(), "A list of words to leave out.")
    stop_list: str | None = option(
        None, kinds.text("LANGUAGE"), "Leave out this language's stop words, such as en or pl."
    )
    delete_pronouns: str | None = option(
        None, kinds.text("LANGUAGE"), "Leave out this language's personal pronouns."
    )


class CountSettings(TokenSettings, SeedSettings):
    """What is counted, and in which stretches of text."""

    features: str = option("words", kinds.choice("words", "chars"), "What to count.")
    ngram: int = option(1, kinds.integer(1, 20), "Count runs of this many words or characters.")
    sample_size: int | None = option(
        None, kinds.integer(1), "Cut each text into samples of this many words."
    )
    sample_overlap: int = option(0, kinds.integer(0), "Words that consecutive samples share.")
    random_samples: int | None = option(
        None, kinds.integer(1, 1000), "Draw this many random samples from each text instead."
    )
    cache: Path | None = option(
        None, kinds.file("DIR"), "Save counts here, and reuse them in later runs.", recorded=False
    )
    scheduler: str | None = option(
        None, kinds.text("ADDRESS"), "Work on this Dask cluster.", recorded=False
    )

    def check(self) -> None:
        super().check()
        if self.sample_size is None:
            if self.sample_overlap or self.random_samples:
                raise InputError("--sample-overlap and --random-samples need a --sample-size.")
        elif self.sample_overlap >= self.sample_size:
            raise InputError(
                f"--sample-overlap must be below --sample-size ({self.sample_size}); "
                f"got {self.sample_overlap}."
            )
        elif self.sample_overlap and self.random_samples:
            raise InputError("Random samples have no overlap to set: drop --sample-overlap.")


class FeatureSettings(StopWordSettings, CountSettings):
    """Which of the counted words are compared."""

    mfw: tuple[int, ...] = option(
        "100:1000:100", kinds.series(1, MOST_WORDS), "How many most frequent words to compare."
    )
    culling: tuple[int, ...] = option(
        0, kinds.series(0, 100), "Keep only words found in at least this percentage of the texts."
    )
    start_at: int = option(1, kinds.integer(1, MOST_WORDS), "Skip the words above this rank.")
    word_list: Any = option(None, kinds.file(), "Use these words, in this order, as the ranking.")


class FrequencyListSettings(FeatureSettings):
    mfw: tuple[int, ...] = option(
        5000, kinds.series(1, MOST_WORDS), "How many most frequent words to list."
    )


class SnapshotSettings(FeatureSettings):
    """One snapshot for each distance, culling level and number of words."""

    distance: tuple[str, ...] = option(
        "delta", kinds.several(kinds.choice(*DISTANCES)), f"{_DISTANCE_HELP} A list adds up each."
    )


class MatrixSettings(SnapshotSettings):
    """A single snapshot."""

    mfw: tuple[int, ...] = option(
        1000, kinds.series(1, MOST_WORDS), "How many most frequent words to compare."
    )
    distance: tuple[str, ...] = option(
        "delta", kinds.several(kinds.choice(*DISTANCES)), _DISTANCE_HELP
    )

    def check(self) -> None:
        super().check()
        for name in ("mfw", "culling", "distance"):
            if len(getattr(self, name)) > 1:
                raise InputError(f"--{name} takes one value here, since there is one snapshot.")


class PictureSettings(Settings):
    """How the texts look in a figure."""

    color_by: str | None = option(
        None, kinds.COLUMN, "The column that colours the texts, such as author or year."
    )
    labels: str = option(
        "auto",
        kinds.choice("auto", "texts", "groups", "none"),
        "What the figure names. auto: the texts if they fit, or else their groups.",
    )


class LinkSettings(SnapshotSettings):
    """How snapshots become links, and links communities."""

    neighbors: int = option(3, kinds.integer(1, 100), "Links from each text in each snapshot.")
    weights: str = option(
        "linear", kinds.choice("linear", "quadratic", "log"), "How a neighbour's rank is weighted."
    )
    directed: bool = option(False, kinds.FLAG, "Keep the direction of each link.")
    link_across: str | None = option(
        None, kinds.COLUMN, "Link only texts that differ in this column, such as work or author."
    )
    communities: str = option(
        "leiden", kinds.choice("leiden", "louvain"), "How communities are found."
    )


class NetworkSettings(PictureSettings, LinkSettings):
    bootstrap: int = option(
        0, kinds.integer(0, 10_000), "Resample the words this many times, for each link's support."
    )
    quotes: bool = option(False, kinds.FLAG, "Put short quotations from the texts in the page.")


COMMANDS = (
    Command("demo", "Map the State of the Union addresses, as a first run.", {}, NetworkSettings),
    Command(
        "network", "Link each text to its nearest in style, and map them.", CORPUS, NetworkSettings
    ),
    Command("features", "Tabulate the most frequent words.", CORPUS, FrequencyListSettings),
    Command("distances", "Tabulate the distance between each two texts.", CORPUS, MatrixSettings),
)
