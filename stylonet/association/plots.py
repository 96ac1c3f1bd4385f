"""Figures of word association: the ranking, and the two variants against the shuffles."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from stylonet._core.errors import counted, some
from stylonet.association.comparison import MEASURES, VariantComparison
from stylonet.association.iac import REST
from stylonet.association.result import Associations
from stylonet.output.palette import COLORS, GREY
from stylonet.output.plot.network import plot_network
from stylonet.output.plot.style import MUTED, new_axes, new_panels, plain, styled

_TITLES = {
    "separation": "Keywords stand further out",
    "cohesion": "Keywords hang closer together",
    "noise": "Fewer noise strings",
}


@styled
def plot_activations(result: Associations, ax: Axes | None = None) -> Axes:
    """Draw the words that the keywords call up most, as bars from the resting level.

    Parameters
    ----------
    result
        From `associate`.
    ax
        Where to draw. Without it, a new figure is made.

    Returns
    -------
    Axes
        The drawing. Save it with ``.figure.savefig(path)``.

    Examples
    --------
    >>> found = sn.associate(["Anchor rope mast.", "Wheat barley."] * 9, keywords="anchor")
    >>> axes = sn.plot_activations(found)
    """
    units = result.ranking[: result.settings.top]
    rises = result.levels[units] - REST
    ax = new_axes(5.5, 1.1 + 0.19 * max(len(units), 4), ax)
    rows = np.arange(len(units))
    ax.barh(rows, rises, 0.7, left=REST, color=[COLORS[0] if up else GREY for up in rises > 0])
    ax.axvline(REST, color=MUTED, linewidth=0.6)
    ax.set_yticks(rows, [plain(result.words[unit], 30) for unit in units])
    ax.set_ylim(len(units) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.xaxis.set_major_locator(MaxNLocator(5))
    ax.ticklabel_format(axis="x", useOffset=False)
    ax.spines["left"].set_visible(False)
    ax.set_xlabel(f"Activation (a word at rest has {REST})".replace("-", "−"))
    ax.set_title(f"Words called up by {plain(some(result.keywords, 4), 50)}")
    return ax


def plot_neighborhood(result: Associations, ax: Axes | None = None) -> Axes:
    """Draw the keywords and their strongest associates as a network.

    Parameters
    ----------
    result
        From `associate`.
    ax
        Where to draw. Without it, a new figure is made.

    Returns
    -------
    Axes
        The drawing. Save it with ``.figure.savefig(path)``.

    Examples
    --------
    >>> found = sn.associate(["Anchor rope mast.", "Wheat barley."] * 9, keywords="anchor")
    >>> axes = sn.plot_neighborhood(found)
    """
    keywords = plain(some(result.keywords, 4), 50)
    links = counted(result.settings.neighbors, "strongest link")
    caption = f"Words called up by {keywords}, each with its {links} among them."
    return plot_network(result.neighborhood, ax=ax, caption=caption, labels="texts")


@styled
def plot_comparison(comparison: VariantComparison, ax: Axes | None = None) -> Figure:
    """Draw what context gains in each measure, among the gains with shuffled sentences.

    Parameters
    ----------
    comparison
        The `comparison` of ``associate(..., compare=True)``.
    ax
        Where to draw. Without it, a new figure is made.

    Returns
    -------
    Figure
        It has a panel for each measure.

    Examples
    --------
    >>> texts = ["Anchor rope. Mast keel.", "Wheat barley. Oats rye."] * 9
    >>> found = sn.associate(texts, keywords="anchor,mast", compare=True, shuffles=19)
    >>> figure = sn.plot_comparison(found.comparison)
    """
    known = np.flatnonzero(~np.isnan(comparison.gains))
    figure, (axes,) = new_panels(2.7 * len(known), 2.8, ax, 1, len(known))
    for panel, at in zip(axes, known, strict=True):
        shuffled, gain = comparison.shuffled_gains[:, at], comparison.gains[at]
        low, high = min(shuffled.min(), gain), max(shuffled.max(), gain)
        whole = MEASURES[at] == "noise" or low == high
        bins = np.arange(low - 1.5, high + 2) if whole else np.linspace(low, high, 31)
        panel.hist(shuffled, bins.tolist(), color=GREY, label="Shuffled sentences")
        panel.axvline(gain, color=COLORS[0], linewidth=2, label="As written")
        panel.xaxis.set_major_locator(MaxNLocator(3, integer=bool(whole)))
        panel.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        panel.ticklabel_format(axis="x", style="plain", useOffset=False)
        panel.set_title(f"{_TITLES[MEASURES[at]]}?\np = {comparison.p_values[at]:.2g}")
        panel.set_xlabel("Gain from context")
    axes[0].set_ylabel("Shuffles")
    if ax is None:
        figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    else:  # the figure's margins are the caller's
        axes[0].legend()
    return figure
