"""Figures of cross-validation."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from stylonet._core.errors import InputError
from stylonet.authorship.results.evaluation import Evaluation
from stylonet.output.plot.style import FAINT, INK, new_axes, new_panels, plain, styled

_MOST_NAMED = 80
_MOST_NUMBERED = 15
_MARKERS = "os^Dv"


@styled
def plot_evaluation(result: Evaluation, ax: Axes | None = None) -> Figure:
    """Draw the accuracy by length of passage, and how far the confidence can be trusted.

    Parameters
    ----------
    result
        From `evaluate`.
    ax
        A subplot whose place the panels take; a new figure unless given.

    Returns
    -------
    Figure
        The second panel needs three or more authors. On its diagonal, verdicts were right as often
        as their confidence said.

    Examples
    --------
    >>> corpus = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> result = sn.evaluate(corpus, method="delta", lengths="500,1000", mfw=100)
    >>> figure = sn.plot_evaluation(result)
    """
    if not result.confusion_length:
        raise InputError("A table has no passages of several lengths. Draw plot_confusion instead.")
    n_panels = 2 if result.reliability else 1
    figure, panels = new_panels(1.5 + 3 * n_panels, 3.6, ax, 1, n_panels)
    _draw_accuracy(panels[0, 0], result)
    if result.reliability:
        _draw_reliability(panels[0, 1], result)
    return figure


def _draw_accuracy(ax: Axes, result: Evaluation) -> None:
    for at, (method, title) in enumerate(result.titles.items()):
        rows = [row[1:4] for row in result.accuracies if row.method == method]
        lengths, accuracies, errors = np.array(rows).T
        marker = _MARKERS[at % len(_MARKERS)]
        ax.errorbar(lengths, accuracies, errors, marker=marker, ms=4, elinewidth=0.6, label=title)
    ax.set_xscale("log")
    ax.minorticks_off()
    ticks = lengths[:: -(-len(lengths) // 6)]
    ax.set_xticks(ticks, [f"{length:,.0f}" for length in ticks])
    ax.set(title="Accuracy on unseen works", xlabel="Words in the passage", ylim=(0, 1.02))
    ax.set_ylabel("Right, with one standard error")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="best")


def _draw_reliability(ax: Axes, result: Evaluation) -> None:
    confidences, shares, passages = np.array(result.reliability).T
    ax.plot([0, 1], [0, 1], color=FAINT, zorder=0)
    ax.scatter(confidences, shares, s=8 + 120 * passages / passages.max(), clip_on=False)
    ax.set(title="Calibration (areas show passages)", xlabel="Confidence given", ylabel="Right")
    ax.set(xlim=(0, 1), ylim=(0, 1.02))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1))


@styled
def plot_confusion(result: Evaluation, ax: Axes | None = None) -> Axes:
    """Draw to whom each author's passages went, under the first method.

    Parameters
    ----------
    result
        From `evaluate`.
    ax
        Where to draw; a new figure unless given.

    Returns
    -------
    Axes
        A grid with the right answers on its diagonal.

    Examples
    --------
    >>> corpus = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> result = sn.evaluate(corpus, method="delta", lengths="500,1000", mfw=100)
    >>> axes = sn.plot_confusion(result)
    """
    counts, n_authors = result.confusions, len(result.authors)
    side = min(3.2 + 0.13 * n_authors, 12)
    ax = new_axes(side + 0.8, side, ax)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    image = ax.imshow(shares, cmap="Blues", norm=PowerNorm(0.5, 0, 1), interpolation="nearest")
    label = f"Share of the author's {'passages' if result.confusion_length else 'rows'}"
    ax.figure.colorbar(image, ax=ax, shrink=0.6, format=PercentFormatter(1), label=label)
    if n_authors <= _MOST_NAMED:
        names = [plain(name, 22) for name in result.authors]
        ax.set_xticks(range(n_authors), names, rotation=90)
        ax.set_yticks(range(n_authors), names)
    if n_authors <= _MOST_NUMBERED:
        for row, column in np.argwhere(counts):
            color = "white" if shares[row, column] > 0.35 else INK
            ax.text(column, row, counts[row, column], ha="center", va="center", color=color, size=7)
    length = result.confusion_length
    title = f"Passages of {length:,} words" if length else "Whole rows of a table"
    ax.set(title=title, xlabel="Best candidate", ylabel="True author")
    return ax
