"""The lengths of a corpus's texts."""

from collections import Counter
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from stylonet.inspection.result import Inspection
from stylonet.output.palette import COLORS
from stylonet.output.plot.style import MUTED, new_axes, plain, styled

_MOST_AUTHORS = 40


@styled
def plot_lengths(inspection: Inspection, ax: Axes | None = None) -> Axes:
    """A point for each text, in a row for its author. Texts with a warning are crosses."""
    authors = inspection.metadata["author"]
    works = Counter(authors)
    named = sorted((author for author, _ in works.most_common(_MOST_AUTHORS)), key=str)
    labels = [plain(author, 30) for author in named]
    if len(works) > len(named):
        labels.append(f"{len(works) - len(named):,} others")
    row_of = {author: row for row, author in enumerate(named)}
    rows = np.array([row_of.get(author, len(named)) for author in authors], float)
    if max(Counter(rows.tolist()).values()) > 8:
        rows += np.random.default_rng(0).uniform(-0.25, 0.25, len(rows))
    words = np.array([count or 1 for count in inspection.words])
    troubled = {name for names in inspection.warnings.values() for name in names}
    warned = np.array([name in troubled for name in inspection.names])

    ax = new_axes(7, 1.6 + 0.19 * len(labels), ax)
    many = len(words) > 2000
    style: dict[str, Any] = {"s": 4 if many else 22, "alpha": 0.8, "rasterized": many}
    ax.scatter(words[~warned], rows[~warned], color=COLORS[0], linewidths=0, **style)
    if warned.any():
        label = "with a warning in texts.csv"
        ax.scatter(words[warned], rows[warned], color=COLORS[1], marker="x", label=label, **style)
        ax.legend(loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
    if "short" in inspection.warnings:
        ax.axvline(inspection.settings.short, color=MUTED, linestyle=":", linewidth=0.8)
    ax.set_xscale("log")
    ax.set_xlim(words.min() / 1.7, words.max() * 1.7)
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if np.ptp(np.log10(words)) < 3 else (1,)))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.xaxis.set_minor_formatter(NullFormatter())
    ax.set_yticks(range(len(labels)), labels)
    ax.set_ylim(len(labels) - 0.4, -0.6)
    ax.grid(axis="y")
    ax.set_axisbelow(True)
    ax.set(xlabel="Words", title="Length of each text")
    return ax
