"""The figure of an audit."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from stylonet.output.palette import COLORS
from stylonet.output.plot.legend import add_legend
from stylonet.output.plot.style import FAINT, INK, MUTED, new_panels, plain, styled
from stylonet.output.plot.texts import require
from stylonet.stylometry.audit.result import Audit

_MOST_COLUMNS = 25
_BELOW: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (0, 0), "borderaxespad": 0}


@styled
def plot_audit(audit: Audit, *, ax: Axes | None = None) -> Figure:
    """Draw how much of the network each variant keeps, and how far each column explains it.

    Parameters
    ----------
    audit
        From `audit`.
    ax
        A subplot of your own figure, whose place the two panels take. Make that figure about 9
        inches wide, with ``layout="constrained"``.

    Returns
    -------
    matplotlib.figure.Figure
        Jupyter shows it, and its ``savefig(path)`` saves it.

    Examples
    --------
    >>> corpus = sn.read_corpus(sn.demo_corpus(), where="year>1980")
    >>> sn.plot_audit(sn.audit(corpus, permutations=99)).savefig("audit.pdf")
    """
    require(audit, Audit, "audit")
    n_rows = max(len(audit.sensitivity.choices), min(len(audit.tests), _MOST_COLUMNS), 8)
    figure, panels = new_panels(9, 1.5 + 0.2 * n_rows, ax, 2, 2, height_ratios=[n_rows, 0.01])
    (left, right), keys = panels
    _draw_variants(left, keys[0], audit)
    _draw_confounds(right, keys[1], audit, n_rows)
    return figure


def _name_rows(ax: Axes, key: Axes, names: Sequence[str], n_rows: int) -> None:
    ax.set_yticks(range(len(names)), [plain(name, 28) for name in names])
    ax.set_ylim(n_rows - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    key.set_axis_off()


def _draw_variants(ax: Axes, key: Axes, audit: Audit) -> None:
    table = audit.sensitivity.variant_table()
    rows, n_communities = np.arange(len(table["choice"])), audit.sensitivity.overlaps.shape[1]
    ax.barh(rows, np.array(table["weight_kept"]) * 100, 0.7, color=FAINT)
    shares = np.array(table["communities_kept"]) / n_communities * 100
    dots = ax.plot(shares, rows, "o", ms=4.5, color=COLORS[0], clip_on=False, zorder=3)
    names = [f"{a}: {b}" for a, b in zip(table["choice"], table["value"], strict=True)]
    _name_rows(ax, key, names, len(rows))
    ax.set(xlim=(0, 100), xlabel="Kept, %", title="Does the network survive other choices?")
    add_legend(key, [(Patch(color=FAINT), "Link weight"), (dots[0], "Communities")], **_BELOW)


def _draw_confounds(ax: Axes, key: Axes, audit: Audit, n_rows: int) -> None:
    tests = [test for test in audit.tests if test.effect is not None]
    tests.sort(key=lambda test: (not test.flagged, -abs(test.effect or 0)))
    del tests[_MOST_COLUMNS:]
    ax.barh(range(len(tests)), [test.effect or 0 for test in tests], 0.7, color=FAINT)
    marks: dict[bool, dict[str, Any]] = {
        True: {"marker": "o", "ls": "", "ms": 5, "color": COLORS[5]},
        False: {"marker": "o", "ls": "", "ms": 5, "color": INK, "mfc": "white", "mew": 0.7},
    }
    lowest = min([0, *(test.effect or 0 for test in tests)])
    for row, test in enumerate(tests):
        if test.effect_author_fixed is not None:
            ax.plot(test.effect_author_fixed, row, clip_on=False, zorder=3, **marks[test.flagged])
            lowest = min(lowest, test.effect_author_fixed)
        p = test.p_combined or test.p
        ax.text(
            1.02, row, f"p = {p:.2g}", va="center", size=8, color=INK if test.flagged else MUTED
        )
    ax.axvline(0, color=MUTED, lw=0.6)
    ax.spines["left"].set_visible(False)
    _name_rows(ax, key, [test.column for test in tests], max(len(tests), n_rows // 2))
    ax.set(xlim=(lowest - 0.03, 1), xlabel="Effect on the links", title="What explains it?")
    entries = [
        (Patch(color=FAINT), "As it stands"),
        (Line2D([], [], **marks[True]), "Author fixed: flagged"),
        (Line2D([], [], **marks[False]), "Author fixed: not flagged"),
    ]
    add_legend(key, entries, **_BELOW)
