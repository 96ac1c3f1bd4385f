"""Options and commands of features, distances and the consensus network."""

from typing import Any

from stylonet._core import kinds
from stylonet._core.errors import InputError
from stylonet._core.options import CORPUS, Command, option
from stylonet._core.settings import StopWordSettings
from stylonet.numerics.settings import DISTANCES
from stylonet.output.settings import PictureSettings
from stylonet.text.settings import CountSettings

MOST_WORDS = 100_000

_DISTANCE_HELP = f"How unlike two texts are: {', '.join(DISTANCES)}."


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
