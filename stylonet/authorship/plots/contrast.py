"""The figure of Zeta."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from stylonet.authorship.zeta import Contrast, Marker
from stylonet.output.palette import COLORS
from stylonet.output.plot.style import new_figure, plain, styled

_TITLES = {"craig": "Craig's Zeta", "eder": "Eder's Zeta", "chi-square": "Chi-square Zeta"}
_MOST_GROUPS = 12
_COLUMNS = 4


@styled
def plot_contrast(result: Contrast) -> Figure:
    """The words that each side prefers. Of many groups, the twelve largest are shown."""
    groups = result.by_group()
    if len(groups) == 1:
        [(group, markers)] = groups.items()
        avoided = [each._replace(zeta=-each.zeta) for each in reversed(markers)]
        panels, n_words = [(group, markers), (markers[0].against, avoided)], 25
    else:
        largest = sorted(groups, key=lambda group: -result.segments[group])[:_MOST_GROUPS]
        panels, n_words = [(group, groups[group]) for group in sorted(largest)], 10
    n_columns = min(len(panels), _COLUMNS)
    n_rows = -(-len(panels) // n_columns)
    figure = new_figure(3 + 1.6 * n_columns, 0.5 + n_rows * (0.6 + 0.15 * n_words))
    widest = max(markers[0].zeta for _, markers in panels)
    for at, (group, markers) in enumerate(panels):
        ax = figure.add_subplot(n_rows, n_columns, at + 1)
        _draw_words(ax, markers[:n_words], COLORS[at if len(panels) == 2 else 0])
        ax.set(xlim=(0, widest or 1), ylim=(n_words - 0.4, -0.6), title=plain(group, 22))
    shown = f", for the {len(panels)} largest groups" if len(groups) > len(panels) else ""
    figure.supxlabel(f"{_TITLES[result.method]} of the preferred words{shown}", fontsize=9)
    return figure


def _draw_words(ax: Axes, markers: list[Marker], color: str) -> None:
    preferred = [each for each in markers if each.zeta > 0]
    ax.barh(range(len(preferred)), [each.zeta for each in preferred], color=color)
    ax.set_yticks(range(len(preferred)), [plain(each.word, 20) for each in preferred])
    ax.tick_params(axis="y", length=0)
