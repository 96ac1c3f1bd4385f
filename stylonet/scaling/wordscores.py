"""Wordscores (Laver, Benoit and Garry 2003): a scale learnt from texts of known position."""

import math
from typing import Any

import numpy as np

from stylonet._core.errors import InputError, some
from stylonet.scaling.anchors import find_ends
from stylonet.scaling.estimates import Estimates, placed_rows, with_intervals, word_table
from stylonet.scaling.existence import p_positions_differ, p_words_follow
from stylonet.scaling.model import Floats
from stylonet.scaling.saved import SavedScale, counting_of
from stylonet.scaling.settings import ScaleSettings
from stylonet.scaling.texts import Omissions, TextCounts


def scale_by_references(
    texts: TextCounts, settings: ScaleSettings, omissions: Omissions
) -> Estimates:
    """Score the words from the reference texts, then every text from its words."""
    known = _known_positions(texts, settings)
    is_reference = ~np.isnan(known)
    if len(set(known[is_reference].tolist())) < 2:
        raise InputError("Wordscores needs reference texts, with words, at two or more positions.")
    references, smooth = texts.counts[is_reference], settings.smooth
    p_scale = p_words_follow(references, np.ones(len(texts.words)), known[is_reference])
    shares = 1 / (references.sum(axis=1) + smooth * len(texts.words))
    weighted = shares * known[is_reference]
    usage = shares @ references + smooth * shares.sum()
    scored = np.flatnonzero(usage)
    scores = (weighted @ references + smooth * weighted.sum())[scored] / usage[scored]
    words = tuple(texts.words[at] for at in scored.tolist())
    word_columns = word_table(words, scores, count=texts.totals[scored])

    counts = texts.counts[:, scored]
    placed = counts.sum(axis=1) > 0
    texts = texts.keep(placed, omissions, "with no word that a reference text has")
    counts, known = counts[placed], known[placed]
    raw, errors = raw_scores(counts, scores)
    stretch, shift = _rescaling(raw, known, texts, settings)
    columns = with_intervals(stretch * raw + shift, abs(stretch) * errors)
    extra = {"words": texts.lengths, "scored_words": counts.sum(axis=1), "reference": known}
    saved = SavedScale(
        "wordscores", counting_of(settings), words, scores, stretch=stretch, shift=shift
    )
    positions = {"name": texts.names} | columns | extra
    rows = placed_rows(positions)
    p_values = {"scale": p_scale, "spread": p_positions_differ(raw[rows], errors[rows])}
    tables = {"positions": positions, "words": word_columns}
    return Estimates("wordscores", tables, saved, p_values=p_values)


def raw_scores(counts: Any, scores: Floats) -> tuple[Floats, Floats]:
    """The mean score of each text's words, and its standard error."""
    lengths, centre = counts.sum(axis=1), scores.mean()
    means = counts @ (scores - centre) / lengths
    variances = counts @ (scores - centre) ** 2 / lengths - means**2
    return centre + means, np.sqrt(np.maximum(variances, 0) / lengths)


def _known_positions(texts: TextCounts, settings: ScaleSettings) -> Floats:
    """NaN for the texts that are to be scored."""
    if settings.low or settings.high:
        low, high = find_ends(settings, texts, texts.names)
        if low is None or high is None or settings.reference:
            raise InputError("Wordscores takes either --reference, or both --low and --high.")
        if len(both := np.intersect1d(low, high)):
            names = texts.names
            raise InputError(f"Both --low and --high hold {some(names[at] for at in both)}.")
        known = np.full(len(texts.rows), np.nan)
        known[low], known[high] = -1, 1
        return known
    column = settings.reference or "reference_score"
    if not settings.reference and not texts.has(column):
        raise InputError(
            "Wordscores needs reference texts. Name a column of known positions with --reference, "
            "or two ends with --low and --high."
        )
    cells = texts.column(column)
    if words := [cell for cell in cells if isinstance(cell, str) and not _is_number(cell)]:
        raise InputError(
            f"The column {column} must hold numbers, and nothing for the texts to be scored; "
            f"it holds {words[0]!r}."
        )
    return np.array([np.nan if cell is None else float(cell) for cell in cells])


def _is_number(cell: str) -> bool:
    try:
        return math.isfinite(float(cell))
    except ValueError:
        return False


def _rescaling(
    raw: Floats, known: Floats, texts: TextCounts, settings: ScaleSettings
) -> tuple[float, float]:
    """The stretch and shift that turn raw scores into positions."""
    if settings.rescaling in (None, "raw"):
        return 1.0, 0.0
    if settings.rescaling == "lbg":
        scored = raw if settings.follows_r else raw[np.isnan(known)]  # R counts the references in
        if len(scored) < 2 or np.ptp(scored) <= 1e-12 * np.nanstd(known):
            raise InputError(
                "--rescaling lbg stretches the scored texts apart, so it needs two or more that "
                "differ, beside the references. Use --rescaling mv."
            )
        wanted, spread = np.nanstd(known, ddof=1), scored.std(ddof=1)
        origin = target = scored.mean()
    else:
        order = texts.source_order
        target, top = np.nanmin(known), np.nanmax(known)
        # Where references tie for an end, R takes the first of them.
        tied = slice(1 if settings.follows_r else None)
        origin, highest = (raw[order][known[order] == end][tied].mean() for end in (target, top))
        wanted, spread = top - target, highest - origin
    if spread <= 1e-12 * wanted:
        raise InputError(
            "The references' words do not tell them apart, so nothing can be rescaled."
        )
    return float(wanted / spread), float(target - origin * wanted / spread)
