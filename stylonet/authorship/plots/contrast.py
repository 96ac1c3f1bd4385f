"""The figure of Zeta."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from stylonet._core.errors import InputError
from stylonet.authorship.results.contrast import Contrast, Marker
from stylonet.output.palette import COLORS
from stylonet.output.plot.style import new_panels, plain, styled

_TITLES = {"craig": "Craig's Zeta", "eder": "Eder's Zeta", "chi-square": "Chi-square Zeta"}
_MOST_GROUPS = 12
_COLUMNS = 4


@styled
def plot_contrast(result: Contrast, ax: Axes | None = None) -> Figure:
    """Draw the words that each side prefers.

    Parameters
    ----------
    result
        From `contrast`.
    ax
        A subplot whose place the panels take; a new figure unless given.

    Returns
    -------
    Figure
        A panel for each side; of many groups, for the twelve largest.

    Examples
    --------
    >>> figure = sn.plot_contrast(sn.contrast(sn.demo_corpus(), by="delivery"))
    """
    groups = result.by_group()
    if not groups:
        raise InputError("No word tells the groups apart, so there is nothing to draw.")
    if len(groups) == 1:
        [(group, markers)] = groups.items()
        avoided = [each._replace(zeta=-each.zeta) for each in reversed(markers)]
        panels, n_words = [(group, markers), (markers[0].against, avoided)], 25
    else:
        largest = sorted(groups, key=lambda group: -result.segments[group])[:_MOST_GROUPS]
        panels, n_words = [(group, groups[group]) for group in sorted(largest)], 10
    n_columns = min(len(panels), _COLUMNS)
    n_rows = -(-len(panels) // n_columns)
    size = 3 + 1.6 * n_columns, 0.5 + n_rows * (0.6 + 0.15 * n_words)
    figure, grid = new_panels(*size, ax, n_rows, n_columns)
    for unused in grid.ravel()[len(panels) :]:
        unused.remove()
    widest = max(markers[0].zeta for _, markers in panels)
    for at, (group, markers) in enumerate(panels):
        panel = grid.ravel()[at]
        _draw_words(panel, markers[:n_words], COLORS[at if len(panels) == 2 else 0])
        panel.set(xlim=(0, widest or 1), ylim=(n_words - 0.4, -0.6), title=plain(group, 22))
    zeta = _TITLES[result.settings.method]
    if ax is None:
        shown = f", for the {len(panels)} largest groups" if len(groups) > len(panels) else ""
        figure.supxlabel(f"{zeta} of the preferred words{shown}", fontsize=9)
    else:  # the foot of the figure is the caller's
        for panel in grid.ravel()[len(panels) - n_columns : len(panels)]:
            panel.set_xlabel(zeta)
    return figure


def _draw_words(ax: Axes, markers: list[Marker], color: str) -> None:
    preferred = [each for each in markers if each.zeta > 0]
    ax.barh(range(len(preferred)), [each.zeta for each in preferred], color=color)
    ax.set_yticks(range(len(preferred)), [plain(each.word, 20) for each in preferred])
    ax.tick_params(axis="y", length=0)
