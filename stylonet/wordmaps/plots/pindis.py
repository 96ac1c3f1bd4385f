"""Figures of a comparison of word maps: the subject space, the fits, and each group's map."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from stylonet._core.errors import InputError, some
from stylonet._core.settings import ALPHA
from stylonet.numerics.ordination.pindis import MODELS
from stylonet.output.palette import COLORS, GREY
from stylonet.output.plot.labels import place_labels
from stylonet.output.plot.legend import add_legend
from stylonet.output.plot.scatter import frame
from stylonet.output.plot.style import FAINT, INK, MUTED, new_axes, new_panels, plain, styled
from stylonet.wordmaps.comparison import MapComparison
from stylonet.wordmaps.plots.wordmap import draw_regions, on_plane
from stylonet.wordmaps.results.wordmap import WordMap

_BLUE, _RED = COLORS[0], "#d55e00"
_MODEL_NAMES = ("same map", "dimension\nweights", "own\naxes", "vector\nweights", "own\norigin")
_MOST_PANELS = 6
_MOST_NAMES = 50
_MOST_REGIONS = 6  # more would hide each other; the page shows any word's


@styled
def plot_subjects(found: WordMap, ax: Axes | None = None) -> Axes:
    """Draw how much each group stresses the first two axes of the reference map.

    This is the *subject space*. A ray's length shows how well the group fits the reference, and
    its direction which axis matters more to the group.

    Parameters
    ----------
    found
        From `cooccur` with `by` or `hypothesis`.
    ax
        Where to draw. Without it, a new figure is made.

    Returns
    -------
    Axes
        The drawing. Save it with ``.figure.savefig(path)``.

    Examples
    --------
    >>> words = ["war", "peace", "army", "tax", "debt", "budget", "trade", "jobs"]
    >>> recent = sn.read_corpus(sn.demo_corpus(), where="year>=1933")
    >>> found = sn.cooccur(recent, vocabulary=words, by="party", simulations=19, bootstrap=0)
    >>> axes = sn.plot_subjects(found)
    """
    compared = found.require_comparison()
    points, reference = on_plane(compared.pindis.subject_space), compared.pindis.reference
    ax = new_axes(5.6, 5.6, ax)
    quarter = np.linspace(0, np.pi / 2, 60)
    ax.plot(np.cos(quarter), np.sin(quarter), color=FAINT)
    even = on_plane(np.linalg.norm(reference, axis=0)[None])[0]
    (dashes,) = ax.plot(*np.outer(even, [0, 1]), color=MUTED, ls="--", lw=0.7)
    rays = [[(0, 0), point] for point in points]
    ax.add_collection(LineCollection(rays, colors=_BLUE, alpha=0.35, linewidths=0.7))
    ax.plot(*points.T, "o", color=_BLUE, ms=5, clip_on=False)
    poles = [
        " ↔ ".join(plain(compared.entries[end], 20) for end in (axis.argmin(), axis.argmax()))
        for axis in reference.T
    ]
    ax.set(
        title="Subject space (P1)", xlim=(0, 1.1), ylim=(0, 1.1), xlabel=f"Weight of x: {poles[0]}"
    )
    ax.set_ylabel(f"Weight of y: {poles[1]}" if len(poles) > 1 else "")
    add_legend(
        ax, [(dashes, "as in the reference"), (ax.lines[0], "perfect fit")], loc="upper right"
    )
    place_labels(ax, points, compared.groups, size=8.5)
    return ax


@styled
def plot_fits(found: WordMap, ax: Axes | None = None) -> Axes:
    """Draw how much of each group's map each model explains, beside random and noisy maps.

    A *model* is a way in which the reference map may be distorted to match a group's.

    Parameters
    ----------
    found
        From `cooccur` with `by` or `hypothesis`.
    ax
        Where to draw. Without it, a new figure is made.

    Returns
    -------
    Axes
        The drawing. Save it with ``.figure.savefig(path)``.

    Examples
    --------
    >>> words = ["war", "peace", "army", "tax", "debt", "budget", "trade", "jobs"]
    >>> recent = sn.read_corpus(sn.demo_corpus(), where="year>=1933")
    >>> found = sn.cooccur(recent, vocabulary=words, by="party", simulations=19, bootstrap=0)
    >>> axes = sn.plot_fits(found)
    """
    compared = found.require_comparison()
    fits = compared.pindis.fits[:, ~np.isnan(compared.pindis.fits[0])]
    ax, places = new_axes(6.8, 3.9, ax), np.arange(fits.shape[1])
    apart = np.linspace(-0.15, 0.15, len(fits) + 2)[1:-1, None]
    (dots,) = ax.plot(
        (places + apart).ravel(), fits.ravel(), "o", color=_BLUE, ms=4, alpha=0.7, mew=0
    )
    means = ax.hlines(fits.mean(0), places - 0.3, places + 0.3, INK)
    entries = [(dots, "a group"), (means, "mean")]
    for simulated, color, label in (
        (compared.chance, FAINT, "mean of random maps"),
        (compared.noise, "#f3d9a4", "mean if only noise differs"),
    ):
        if simulated is not None:
            low, high = np.quantile(simulated.mean(1)[:, places], [0.05, 0.95], axis=0)
            entries.append((ax.bar(places, high - low, 0.7, low, color=color, zorder=0)[0], label))
            ax.set_xlabel("Bands hold the middle 90% of the simulations.", color=MUTED, size=8)
    ax.set_xticks(places, [f"{MODELS[at]}\n{_MODEL_NAMES[at]}" for at in places])
    ax.set(title="How much of each map the models explain", ylabel="Fit", ylim=(0, 1.02))
    add_legend(ax, entries)
    return ax


@styled
def plot_group_maps(
    found: WordMap, groups: Sequence[str] | None = None, ax: Axes | None = None
) -> Figure:
    """Draw the groups' maps side by side, each turned to match the reference map.

    Parameters
    ----------
    found
        From `cooccur` with `by` or `hypothesis`.
    groups
        Which to show; by default, the six largest.
    ax
        Where to draw. Without it, a new figure is made.

    Returns
    -------
    Figure
        It has a panel for each group.

    Examples
    --------
    >>> words = ["war", "peace", "army", "tax", "debt", "budget", "trade", "jobs"]
    >>> recent = sn.read_corpus(sn.demo_corpus(), where="year>=1933")
    >>> found = sn.cooccur(recent, vocabulary=words, by="party", simulations=19, bootstrap=0)
    >>> figure = sn.plot_group_maps(found, ["Democratic", "Republican"])
    """
    compared = found.require_comparison()
    fitted, sizes = compared.pindis, [-joint.n_units for joint in compared.joints]
    if unknown := set(groups or ()) - set(compared.groups):
        raise InputError(f"{some(unknown)} is not among the groups: {some(compared.groups, 12)}.")
    largest = np.sort(np.argsort(sizes, kind="stable")[:_MOST_PANELS])
    shown = np.array([compared.groups.index(group) for group in groups]) if groups else largest
    columns = min(len(shown), 2)
    rows = -(-len(shown) // columns)
    figure, grid = new_panels(max(6.5, 5.2 * columns), 4.6 * rows + 0.5, ax, rows, columns)
    panels = grid.ravel()[: len(shown)]
    for spare in grid.ravel()[len(shown) :]:
        spare.remove()
    caption = (
        "A tail leads to the word's place in the reference."
        + " Shaded: the 95% regions of the words that stand out most."
        * (compared.regions is not None)
        + "\nRed: the word's company differs from that in the other groups (adjusted p ≤ 0.05)."
        * (compared.differences is not None)
        + " Hollow: implicit." * (not fitted.present.all())
        + f" Shown: {len(shown)} of {len(sizes)} groups." * (len(fitted.fits) > len(shown))
    )
    if ax is None:
        figure.supxlabel(caption, color=MUTED, size=8)
    else:  # the figure's margins are the caller's
        grid[-1, 0].set_xlabel(caption.replace(". ", ".\n"), color=MUTED, size=8, loc="left")
    for panel, group in zip(panels, shown, strict=True):
        panel.set(xticks=[], yticks=[])
        panel.set_title(f"{plain(compared.groups[group])}: fit {fitted.fits[group, 0]:.2f}")
    everything = on_plane(np.concatenate(fitted.maps[shown]))
    for panel, group in zip(panels, shown, strict=True):
        panel.spines[:].set(visible=True, color=FAINT)
        frame(panel, everything, (40, 34))
        _draw_group(panel, compared, group)
    return figure


def _draw_group(ax: Axes, compared: MapComparison, group: int) -> None:
    fitted = compared.pindis
    points, present = on_plane(fitted.maps[group]), fitted.present[group]
    expected = on_plane(np.sqrt(fitted.fits[group, 0]) * fitted.reference)
    differs = np.zeros(len(points), bool)
    if compared.differences:
        differs = compared.differences.entry_p[group] <= ALPHA
    colors = [_RED if each else _BLUE for each in differs]
    order = np.lexsort((-np.nan_to_num(fitted.shifts()[group]), ~differs))
    if compared.regions is not None:
        few = order[:_MOST_REGIONS]
        draw_regions(ax, points[few], compared.regions[group, few], [colors[at] for at in few])
    tails = list(np.stack([points, expected], 1))
    ax.add_collection(LineCollection(tails, colors=np.where(differs, _RED, GREY), lw=0.8), False)
    ax.scatter(
        points[:, 0],
        points[:, 1],
        s=12,
        c=np.where(present, colors, "white"),
        edgecolors=colors,
        zorder=3,
    )
    named, others = order[:_MOST_NAMES], order[_MOST_NAMES:]
    place_labels(
        ax,
        points[named],
        [compared.entries[entry] for entry in named],
        radii=2.2,
        colors=[_RED if differs[entry] else INK for entry in named],
        avoid=points[others],
    )
