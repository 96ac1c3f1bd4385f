"""The figure of a tree of texts."""

from typing import Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from stylonet.output.plot.dendrogram import BRANCH_COLOR, branch_width, draw_tree, tree_size
from stylonet.output.plot.style import styled
from stylonet.output.plot.texts import (
    new_page,
    note_unnamed,
    picture_settings,
    require,
)
from stylonet.stylometry.methods import describe
from stylonet.stylometry.settings import TreePictureSettings
from stylonet.stylometry.views.plots.colors import view_colors
from stylonet.stylometry.views.result import TextTree

_MOST_IN_COLUMN = 120
# The most leaves that a figure grows to name: unasked, and with --labels texts.
_MOST_NAMED = {"rectangular": (250, 2500), "radial": (320, 800)}


@styled
def plot_tree(
    tree: TextTree,
    *,
    ax: Axes | None = None,
    caption: str | None = None,
    labels: Literal["auto", "texts", "groups", "none"] | None = None,
    color_by: str | None = None,
    layout: Literal["auto", "rectangular", "radial"] | None = None,
) -> Axes:
    """Draw a tree of texts. Options that are not given are those that it was made with.

    Parameters
    ----------
    tree
        From `consensus_tree`.
    ax
        The axes to draw in, at their final size, since names are placed for it. By default, a new
        figure.
    caption
        Replaces the caption that says how it was made.
    labels
        What to name: ``texts``, ``groups``, ``none``, or with ``auto`` the texts if they fit.
    color_by
        The column of metadata that colours the texts.
    layout
        The figure's shape. ``auto`` is radial above 120 texts.

    Returns
    -------
    Axes
        What it was drawn in.

    Examples
    --------
    >>> tree = sn.consensus_tree({"a": "yes yes no", "b": "yes no no", "c": "yes no no no"})
    >>> sn.plot_tree(tree, caption="Three texts").get_title("left")
    'Three texts'
    """
    require(tree, TextTree, "consensus_tree")
    settings = picture_settings(
        TreePictureSettings, tree, labels=labels, color_by=color_by, layout=layout
    )
    n_texts, shape = len(tree.names), settings.layout
    all_names = settings.labels == "texts"
    if shape == "auto":
        long = all_names and n_texts > _MOST_NAMED["radial"][1]
        shape = "rectangular" if n_texts <= _MOST_IN_COLUMN or long else "radial"
    radial = shape == "radial"
    named = settings.labels in ("auto", "texts") and n_texts <= _MOST_NAMED[shape][all_names]
    size = tree_size(n_texts if named else min(n_texts, 90), radial)
    scaled = tree.tree.lengths is not None and not radial
    coloring, groups = view_colors(tree, settings.color_by)
    caption = _caption(tree, radial) if caption is None else caption
    ax = new_page(ax, size, caption, coloring, _support_entries(tree), (scaled, False))
    if scaled:
        joined = tree.settings.linkage == "nj"
        ax.set_xlabel("distance along the branches" if joined else "height at which clusters merge")
    unnamed = draw_tree(
        ax, tree.tree, tree.names, coloring, radial=radial, labels=settings.labels, groups=groups
    )
    note_unnamed(ax, unnamed)
    return ax


def _caption(tree: TextTree, radial: bool) -> str:
    settings = tree.settings
    linkage = "neighbour joining" if settings.linkage == "nj" else f"{settings.linkage} linkage"
    made = f"of {len(tree.names):,} {tree.unit}: {describe(tree.snapshots, settings)}; {linkage}."
    if tree.tree.support is None:
        kind = "Unrooted tree" if settings.linkage == "nj" else "Dendrogram"
        return f"{kind} {made}" + (" The bar gives the scale." if radial else "")
    share = (
        "more than half" if settings.strength == 0.5 else f"at least {100 * settings.strength:g}%"
    )
    return (
        f"Unrooted consensus tree {made} It has the branches found in {share} of "
        f"{len(tree.snapshots):,} snapshots, and gives that percentage as their support."
    )


def _support_entries(tree: TextTree) -> list[tuple[Artist | None, str]]:
    if tree.tree.support is None:
        return []
    lines = [
        (Line2D([], [], color=BRANCH_COLOR, lw=float(branch_width(share))), f"{share:.0%}")
        for share in (0.6, 0.8, 1)
    ]
    return [(None, "support"), *lines]
