"""Figures of attribution and verification."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from stylonet.authorship.results.verdicts import Attribution, Verdict, Verification
from stylonet.output.palette import COLORS, GREY
from stylonet.output.plot.legend import add_legend
from stylonet.output.plot.style import MUTED, new_axes, plain, styled

_MOST_ROWS = 60
_MOST_WORDS = 12  # on each side


@styled
def plot_attribution(result: Attribution, ax: Axes | None = None) -> Axes:
    """Draw each text's best candidate, and the confidence in them.

    Parameters
    ----------
    result
        From `attribute`.
    ax
        Where to draw; a new figure unless given.

    Returns
    -------
    Axes
        A bar for each text; with over 60 texts, each candidate's number of them.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> questioned = sn.read_corpus(known, where="year=1805")
    >>> axes = sn.plot_attribution(sn.attribute(known, questioned))
    """
    verdicts = result.verdicts
    accepted = np.array([each.accepted for each in verdicts])
    if len(verdicts) > _MOST_ROWS:
        return _tally([each.candidates[0] for each in verdicts], accepted, ax)
    labels = [f"{plain(each.name, 30)}: {plain(each.candidates[0], 24)}" for each in verdicts]
    ax = _bars(labels, [each.confidences[0] for each in verdicts], accepted, ax)
    ax.set(title="Best candidates", xlabel="Confidence, if an outsider is as likely as a candidate")
    return ax


@styled
def plot_verification(result: Verification, ax: Axes | None = None) -> Axes:
    """Draw each text's score, and whether the author is accepted.

    Parameters
    ----------
    result
        From `verify`.
    ax
        Where to draw; a new figure unless given.

    Returns
    -------
    Axes
        A bar for each text; with over 60 texts, how the scores are spread.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> questioned = sn.read_corpus(known, where="year=1805")
    >>> axes = sn.plot_verification(sn.verify(known, questioned, author="Thomas Jefferson"))
    """
    scores, accepted = np.array(result.scores), np.array(result.accepted)
    if len(scores) > _MOST_ROWS:
        ax = new_axes(7, 3.5, ax)
        parts = [np.nan_to_num(scores[accepted]), np.nan_to_num(scores[~accepted])]
        ax.hist(parts, 20, range=(0, 1), stacked=True, color=(COLORS[0], GREY))
        ax.set_ylabel("Texts")
        _add_key(ax)
    else:
        ax = _bars([plain(each.name) for each in result.verdicts], scores.tolist(), accepted, ax)
    ax.set(title=f"Is it by {plain(result.author)}?", xlabel=f"Score ({result.method})")
    return ax


@styled
def plot_evidence(verdict: Verdict, ax: Axes | None = None) -> Axes:
    """Draw the words that speak most for a text's candidate, and most for the rival.

    Parameters
    ----------
    verdict
        One text's, such as ``result[name]`` from `attribute`.
    ax
        Where to draw; a new figure unless given.

    Returns
    -------
    Axes
        A bar for each word, with its uses in the text and by both authors.

    Examples
    --------
    >>> known = sn.read_corpus(sn.demo_corpus(), where="year<1817")
    >>> questioned = sn.read_corpus(known, where="year=1805")
    >>> axes = sn.plot_evidence(sn.attribute(known, questioned)["Jefferson_1805"])
    """
    subject, rival = plain(verdict.subject, 20), plain(verdict.rival, 20)
    words = [each for each in verdict.evidence if each.weight > 0][:_MOST_WORDS]
    words += [each for each in verdict.evidence if each.weight < 0][:_MOST_WORDS][::-1]
    ax = new_axes(7, 1.2 + 0.19 * len(words), ax)
    rows, weights = range(len(words)), [each.weight for each in words]
    ax.barh(rows, weights, color=[COLORS[int(weight < 0)] for weight in weights])
    ax.set_yticks(rows, [plain(each.word, 24) for each in words])
    ax.set_ylim(len(words) - 0.4, -0.6)
    ax.axvline(0, color=MUTED, linewidth=0.6)
    rates = ax.secondary_yaxis("right")
    rates.set_ticks(rows, ["{:.2f}  ({:.2f} | {:.2f})".format(*each[2:]) for each in words])
    rates.set_ylabel(f"Uses in 1,000 words: here ({subject} | {rival})", fontsize=8)
    ax.set_title(f"{plain(verdict.name)}: {subject} or {rival}?")
    ax.set_xlabel(f"Weight: to the right for {subject}, to the left for {rival}")
    return ax


def _bars(labels: list[str], shares: list[float], accepted: np.ndarray, ax: Axes | None) -> Axes:
    ax = new_axes(7, 1.1 + 0.2 * len(labels), ax)
    rows = range(len(labels))
    ax.barh(rows, np.nan_to_num(shares), color=np.where(accepted, COLORS[0], GREY).tolist())
    for row in np.flatnonzero(np.isnan(shares)).tolist():
        ax.text(0.01, row, "untested at this length", va="center", color=MUTED, fontsize=8)
    ax.set_yticks(rows, labels)
    ax.set(xlim=(0, 1), ylim=(len(labels) - 0.4, -0.6))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    _add_key(ax)
    return ax


def _tally(candidates: list[str], accepted: np.ndarray, ax: Axes | None) -> Axes:
    names, numbers, totals = np.unique(candidates, return_inverse=True, return_counts=True)
    order = np.argsort(-totals, kind="stable")[:_MOST_ROWS]
    ax = new_axes(7, 1.1 + 0.2 * len(order), ax)
    rows = range(len(order))
    ax.barh(rows, totals[order], color=GREY)
    ax.barh(rows, np.bincount(numbers, accepted)[order], color=COLORS[0])
    ax.set_yticks(rows, [plain(name) for name in names[order]])
    shown = f" (the {len(order)} commonest)" if len(order) < len(names) else ""
    ax.set(title=f"Best candidates{shown}", xlabel="Texts", ylim=(len(order) - 0.4, -0.6))
    _add_key(ax)
    return ax


def _add_key(ax: Axes) -> None:
    add_legend(ax, [(Patch(color=COLORS[0]), "accepted"), (Patch(color=GREY), "not accepted")])
