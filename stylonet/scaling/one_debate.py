"""Wordfish (Slapin and Proksch 2008): the scale on which a set of texts differs most."""

from dataclasses import replace
from typing import Any

import numpy as np

from stylonet._core.errors import InputError, counted
from stylonet.scaling import quanteda, wordfish
from stylonet.scaling.anchors import anchored_sign, find_ends
from stylonet.scaling.bootstrap import bootstrap
from stylonet.scaling.estimates import Estimates, with_intervals, word_table
from stylonet.scaling.existence import p_one_scale
from stylonet.scaling.model import CountPatterns, Fit
from stylonet.scaling.saved import SavedScale, counting_of, fingerprints
from stylonet.scaling.settings import ScaleSettings
from stylonet.scaling.texts import Omissions, TextCounts, shares_words

_WIDE_ERROR = 0.5  # an interval is then two standard deviations of the positions wide


def scale_texts(texts: TextCounts, settings: ScaleSettings, omissions: Omissions) -> Estimates:
    """Fit Wordfish, with each text as one observation."""
    if not settings.follows_r:
        texts = texts.keep(shares_words(texts.counts), omissions, "with no word that another has")
    if len(texts.rows) < wordfish.FEWEST_TEXTS:
        raise InputError(
            f"Wordfish needs {wordfish.FEWEST_TEXTS} or more texts that have words in common; "
            f"there {'is' if len(texts.rows) == 1 else 'are'} {len(texts.rows)}."
        )
    ends = find_ends(settings, texts, texts.names)
    table = CountPatterns.of(texts.counts)
    if table.uniform:
        raise InputError("All the texts use the same words at the same rates: there is no scale.")
    if settings.follows_r:
        arranged = quanteda.fit_wordfish(table, quasi=settings.quasi)
    else:
        arranged = wordfish.fit_wordfish(table, quasi=settings.quasi)
    if not arranged.finite:
        raise InputError("R's steps overflow on these texts. Drop --estimator quanteda.")
    fit = table.restore(arranged)
    omissions.notes += _fit_warnings(fit, settings)
    if settings.bootstrap:
        errors, weight_errors = bootstrap(table, arranged, settings, omissions)
        fit = replace(fit, errors=errors[table.rows], weight_errors=weight_errors[table.columns])
    if anchored := settings.low or settings.high:
        fit = fit.oriented(anchored_sign(ends, fit.positions))
    elif settings.follows_r:
        fit = quanteda.first_below_second(fit, texts.source_order)

    positions: dict[str, Any] = {"name": texts.names, **with_intervals(fit.positions, fit.errors)}
    positions |= {"words": texts.lengths, "alpha": fit.text_effects}
    words = word_table(
        texts.words,
        fit.weights,
        se=fit.weight_errors,
        count=texts.totals,
        psi=fit.word_effects,
        dispersion=fit.dispersions,
    )
    fitted = zip(fit.positions.tolist(), fit.errors.tolist(), strict=True)
    saved = SavedScale(
        "wordfish",
        counting_of(settings),
        texts.words,
        fit.weights,
        fit.word_effects,
        fit.dispersions,
        robust=settings.quasi and not settings.follows_r,
        fitted=dict(zip(fingerprints(texts.counts, texts.words), fitted, strict=True)),
    )
    tables, p = {"positions": positions, "words": words}, p_one_scale(table, settings.seed)
    return Estimates(
        "wordfish", tables, saved, fit.converged, {"scale": p}, ends if anchored else None
    )


def _fit_warnings(fit: Fit, settings: ScaleSettings) -> list[str]:
    notes = []
    if not fit.converged:
        passes = (quanteda if settings.follows_r else wordfish).MOST_PASSES
        cure = "Drop --estimator quanteda" if settings.follows_r else "Try --min-texts 2"
        notes.append(
            f"Wordfish did not converge in {counted(passes, 'pass', 'passes')}, so the positions "
            f"are provisional. {cure}."
        )
    if np.median(fit.errors) > _WIDE_ERROR:
        notes.append("The positions are unsure: most intervals span the scale.")
    elif fit.multimodal:
        notes.append(
            "Another start led to a different scale that fits about as well. The texts may differ "
            "in more than one way: read the words at each end before naming this scale."
        )
    return notes
