"""The figure of rolling attribution."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import StrMethodFormatter

from stylonet.authorship.results.rolling import Rolling
from stylonet.output.palette import COLORS, GREY
from stylonet.output.plot.legend import add_legend
from stylonet.output.plot.style import MUTED, new_axes, plain, styled

_MOST_AUTHORS = 7
_BAND = 0.07  # of the height


@styled
def plot_rolling(result: Rolling, ax: Axes | None = None) -> Axes:
    """Draw each leading author's score along the text, under a band with the verdicts.

    Parameters
    ----------
    result
        From `rolling`.
    ax
        Where to draw; a new figure unless given.

    Returns
    -------
    Axes
        The band is solid where its author is accepted, and hatched where they are only nearest.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> questioned = sn.read_corpus(known, where="year=1805")
    >>> axes = sn.plot_rolling(sn.rolling(known, questioned, window=500))
    """
    ax = new_axes(8, 3.4, ax)
    centres, leads = (result.starts + result.ends) / 2, result.leads
    # An accepted author comes before any that is only nearest.
    weights = np.bincount(result.candidates, 1 + len(centres) * result.accepted, leads.shape[1])
    order = np.lexsort((-leads.mean(axis=0), -weights))
    shown = order[: np.clip(np.count_nonzero(weights), 2, _MOST_AUTHORS)]
    colors = {result.authors[at]: color for at, color in zip(shown, COLORS, strict=False)}
    marker = "o" if len(centres) < 10 else ""
    entries: list[tuple[Artist, object]] = []
    for at, (name, color) in zip(shown, colors.items(), strict=True):
        [line] = ax.plot(centres, leads[:, at], color=color, lw=0.9, marker=marker)
        entries.append((line, name))
    if len(rest := order[len(shown) :]):
        ax.plot(centres, leads[:, rest].max(axis=1), color=GREY, lw=0.7, marker=marker, zorder=1)
        entries.append((Line2D([], [], color=GREY), "best of the others"))
    for start, end, candidate, accepted in result.parts:
        color = colors.get(candidate, GREY)
        look = {"fc": color} if accepted else {"fc": "white", "ec": color, "hatch": "//////"}
        ax.axvspan(start, end, 1 - _BAND, 1, lw=0, **look)
    entries += [
        (Patch(fc=MUTED, lw=0), "accepted"),
        (Patch(fc="white", ec=MUTED, hatch="//////", lw=0), "nearest, not accepted"),
    ]
    low, high = ax.get_ylim()
    ax.set(xlim=(0, result.ends[-1]), ylim=(low, high + (high - low) * 1.3 * _BAND))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.set(title=plain(result.name, 70), xlabel="Words", ylabel="Lead over the other candidates")
    add_legend(ax, entries)
    return ax
