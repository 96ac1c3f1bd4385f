"""Options and commands of trees and maps."""

from stylonet._core import kinds
from stylonet._core.errors import InputError
from stylonet._core.options import CORPUS, Command, option
from stylonet.output.settings import PictureSettings
from stylonet.stylometry.settings import MatrixSettings, SnapshotSettings

LINKAGES = ("ward.D", "ward.D2", "complete", "average", "single", "nj")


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


COMMANDS = (
    Command(
        "tree", "Cluster the texts: a consensus tree, or one dendrogram.", CORPUS, TreeSettings
    ),
    Command("map", "Place the texts on a plane: MDS, PCA or t-SNE.", CORPUS, MapSettings),
)
