"""What a scale shows, in words. Each sentence that claims something has beaten a test."""

from collections.abc import Iterator
from math import isnan
from typing import TYPE_CHECKING, Any

import numpy as np

from stylonet._core.errors import counted, some
from stylonet._core.settings import ALPHA

if TYPE_CHECKING:
    from stylonet.scaling.result import Scale

_WEAK = 0.1  # of the variance; a convention, which chooses the wording only
_MOST_PARTIES = 10  # the largest, beside the two at the ends


def findings(scale: "Scale") -> Iterator[str]:
    """Whether there is a scale; and only then its ends, what it follows, its parties and words."""
    if not scale.found:
        yield _no_scale(scale)
        return
    yield _span(scale)
    yield from _covariates(scale)
    yield from _anchors(scale)
    yield from _parties(scale)
    words, settings = scale.arrays["words"]["word"], scale.settings
    for end, rows in zip(("low", "high"), scale.marking_words(8), strict=True):
        if len(rows):
            yield f"Words of the {end} end: {', '.join(words[row] for row in rows)}."
    if scale.method != "wordscores" and not (settings.low or settings.high or settings.saved):
        yield "Which end is high means nothing in itself: set it with --low and --high."


def stated(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.2g}"


def _placed(scale: "Scale") -> str:
    n_placed, n_rows = len(scale.placed), len(scale.arrays["positions"]["name"])
    if scale.method == "wordshoal":
        debates = counted(len(scale.arrays["debates"]["debate"]), "debate")
        return f"{counted(n_placed, 'speaker')} from {debates}"
    references = f" by {counted(n_rows - n_placed, 'reference')}" * (n_rows > n_placed)
    where = "" if scale.settings.saved is None else " on the saved scale"
    return counted(n_placed, "text") + references + where


def _no_scale(scale: "Scale") -> str:
    p = stated(scale.p_values["scale"])
    if scale.method == "wordshoal":
        return (
            f"No common scale was found for {_placed(scale)}: the debates agree on their order no "
            f"more than shuffled ones do ({p}). Do not read positions.csv as a ranking. "
            "speeches.csv has each debate's own scale."
        )
    subject = "references" if scale.method == "wordscores" else "texts"
    return (
        f"No scale was found: the words of the {subject} follow one no more than by chance ({p}). "
        "Do not read positions.csv as a ranking. More or longer texts may show a scale."
    )


def _span(scale: "Scale") -> str:
    table, rows = scale.arrays["positions"], scale.placed
    names, positions, p = table["name"], table["position"], scale.p_values.get("spread", 0)
    ends = rows[positions[rows].argsort()[[0, -1]]]
    low, high = (f"{names[at]} ({positions[at]:.2f})" for at in ends)
    span = f"from {low} to {high}" if len(rows) > 1 else low
    if p >= ALPHA:
        span = f"around {positions[rows].mean():.2f}, no further apart than by chance ({stated(p)})"
    common = f"The debates share a scale ({stated(scale.p_values.get('scale', 0))}). "
    return common * (scale.method == "wordshoal") + (
        f"{scale.method.capitalize()} placed {_placed(scale)}: {span}. "
        f"The median standard error is {np.median(table['se'][rows]):.2g}."
    )


def _rows(scale: "Scale", name: str) -> list[dict[str, Any]]:
    table = scale.arrays.get(name, {})
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def _covariates(scale: "Scale") -> Iterator[str]:
    def described(row: dict[str, Any]) -> str:
        size = f"{row['explained']:.0%} of its variance"
        size = size if isnan(row["r"]) else f"r = {row['r']:.2f}"
        size = "only weakly: " * bool(row["explained"] < _WEAK) + size
        return f"{row['column']} ({size}, {stated(row['p_adjusted'])})"

    rows = _rows(scale, "covariates")
    if followed := [described(row) for row in rows if row["p_adjusted"] < ALPHA]:
        yield f"The scale follows {some(followed)}." + " The closest is first." * (
            len(followed) > 1
        )
    if others := [row["column"] for row in rows if row["p_adjusted"] >= ALPHA]:
        start = "Beyond that, it" if followed else "The scale"
        yield f"{start} does not clearly follow {some(others, 8)}."
    for unit in dict.fromkeys(row["unit"] for row in rows if isnan(row["p"])):
        untested = [row["column"] for row in rows if isnan(row["p"]) and row["unit"] == unit]
        hint = f" With --unit name each text counts, for these {unit}s only."
        hint *= unit != "text" and scale.method != "wordshoal"
        yield f"There are too few {unit}s to tell whether it follows {some(untested, 8)}.{hint}"


def _anchors(scale: "Scale") -> Iterator[str]:
    if (p := scale.p_values.get("anchors")) is None:
        return
    ends = [who for who in (scale.settings.low, scale.settings.high) if who]
    who = f"{ends[0]} and {ends[1] if len(ends) > 1 else 'the rest'}"
    if isnan(p):
        yield f"The anchors set the direction, but are too few to tell whether {who} differ."
    elif p < ALPHA:
        yield f"The anchors, {who}, differ ({stated(p)})."
    else:
        yield (
            f"The anchors, {who}, do not clearly differ ({stated(p)}). So do not name the scale "
            "after them, and its direction may be chance."
        )


def _parties(scale: "Scale") -> Iterator[str]:
    if not (rows := _rows(scale, "parties")):
        return
    largest = sorted(range(len(rows)), key=lambda at: -rows[at]["members"])
    shown = set(largest)
    if len(rows) > _MOST_PARTIES + 2:
        # Of parties that tie in size, none is shown unless all are.
        bar = rows[largest[_MOST_PARTIES]]["members"]
        shown = {0, len(rows) - 1} | {at for at in largest if rows[at]["members"] > bar}
    means = "; ".join(
        f"{row['party']} {row['position']:.2f} "
        + (
            f"(one {row['unit']})"
            if isnan(row["se"])
            else f"({row['lower']:.2f} to {row['upper']:.2f})"
        )
        for row in (rows[at] for at in sorted(shown))
    )
    rest = f" These are the largest and the two ends; parties.csv has all {len(rows):,}."
    yield f"Means by {scale.party}, with 95% intervals: {means}." + rest * (len(shown) < len(rows))
