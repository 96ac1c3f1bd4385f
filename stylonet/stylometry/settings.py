"""Options and commands of frequencies, distances, networks, trees, maps and audits."""

from typing import Any

from stylonet._core import kinds
from stylonet._core.errors import InputError
from stylonet._core.options import CORPUS, Command, option
from stylonet._core.settings import PermutationSettings, StopWordSettings
from stylonet.numerics.settings import DISTANCES
from stylonet.output.settings import PictureSettings
from stylonet.text.settings import CountSettings

LINKAGES = ("ward.D", "ward.D2", "complete", "average", "single", "nj")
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


class TreePictureSettings(PictureSettings):
    layout: str = option(
        "auto",
        kinds.choice("auto", "rectangular", "radial"),
        "The figure's shape. auto: radial above 120 texts.",
    )


class MapPictureSettings(PictureSettings):
    loadings: int = option(
        30, kinds.integer(0, 200), "With pca, how many of the most telling words to draw."
    )


class TreeSettings(TreePictureSettings, SnapshotSettings):
    """One snapshot gives a dendrogram; several give their consensus."""

    linkage: str = option(
        "ward.D", kinds.choice(*LINKAGES), f"How clusters are joined: {', '.join(LINKAGES)}."
    )
    strength: float = option(
        0.5,
        kinds.real(0.5, 1),
        "Keep the branches found in this share of the snapshots, and in more than half.",
    )


class MapSettings(MapPictureSettings, MatrixSettings):
    method: str = option(
        "mds",
        kinds.choice("mds", "nmds", "pca", "tsne"),
        "Classical or non-metric scaling, principal components, or t-SNE.",
    )
    pca_matrix: str = option(
        "correlation",
        kinds.choice("correlation", "covariance"),
        "With pca: whether all words weigh alike, or the frequent ones more.",
    )
    perplexity: float | None = option(
        None,
        kinds.real(1, 200),
        "With tsne, the neighbours that count; 30, or a sixth of the texts.",
    )

    def check(self) -> None:
        super().check()
        if self.perplexity is not None and self.method != "tsne":
            raise InputError("--perplexity needs --method tsne.")
        if self.pca_matrix != "correlation" and self.method != "pca":
            raise InputError("--pca-matrix needs --method pca.")


class AuditSettings(PermutationSettings, LinkSettings):
    """The network to audit, and the variants to set against it."""

    try_distance: tuple[str, ...] = option(
        "delta,cosine-delta,eder,argamon,eder-simple,minmax",
        kinds.several(kinds.choice(*DISTANCES)),
        "Rebuild the network with each of these distances.",
    )
    try_mfw: tuple[int, ...] = option(
        "100,250,500,1000,2000", kinds.series(1, 5000), "Rebuild it from each number of words."
    )
    try_culling: tuple[int, ...] = option(
        "0,25,50,75", kinds.series(0, 100), "Rebuild it at each of these culling levels."
    )
    try_samples: tuple[int, ...] | None = option(
        None,
        kinds.series(1, 10**9),
        "Rebuild it from random samples of so many words; by default, a short text's length.",
    )


COMMANDS = (
    Command(
        "demo",
        "Map the State of the Union addresses, as a first run.",
        {},
        NetworkSettings,
        function="consensus_network",
        methods="stylonet.stylometry.methods:network_sentences",
    ),
    Command(
        "network",
        "Link each text to its nearest in style, and map them.",
        CORPUS,
        NetworkSettings,
        function="consensus_network",
        methods="stylonet.stylometry.methods:network_sentences",
    ),
    Command(
        "features",
        "Tabulate the most frequent words.",
        CORPUS,
        FrequencyListSettings,
        function="frequency_table",
    ),
    Command(
        "distances",
        "Tabulate the distance between each two texts.",
        CORPUS,
        MatrixSettings,
        function="distance_matrix",
    ),
    Command(
        "tree",
        "Cluster the texts: a consensus tree, or one dendrogram.",
        CORPUS,
        TreeSettings,
        function="consensus_tree",
        methods="stylonet.stylometry.methods:tree_sentences",
    ),
    Command(
        "map",
        "Place the texts on a plane: MDS, PCA or t-SNE.",
        CORPUS,
        MapSettings,
        function="text_map",
        methods="stylonet.stylometry.methods:map_sentences",
    ),
    Command(
        "audit",
        "Test whether a network survives other settings, and what else explains it.",
        CORPUS,
        AuditSettings,
        function="audit",
        methods="stylonet.stylometry.methods:audit_sentences",
    ),
)
