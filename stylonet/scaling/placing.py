"""New texts on a saved scale."""

from typing import Any

import numpy as np

from stylonet._core.errors import InputError, some
from stylonet.scaling.estimates import Estimates, with_intervals, word_table
from stylonet.scaling.existence import p_positions_differ
from stylonet.scaling.kernels.wordfish import new_series, solve_slopes
from stylonet.scaling.model import Floats, cells_of
from stylonet.scaling.residuals import conditional_errors
from stylonet.scaling.saved import SavedScale, fingerprints
from stylonet.scaling.texts import Omissions, TextCounts
from stylonet.scaling.wordscores import raw_scores


def place_texts(texts: TextCounts, saved: SavedScale, omissions: Omissions) -> Estimates:
    """Each text's position depends on its own words alone. Unknown words are ignored."""
    from scipy.sparse import csr_array

    numbers = {word: at for at, word in enumerate(saved.words)}
    columns = np.array([numbers.get(word, -1) for word in texts.words], np.intp)
    known = texts.counts[:, columns >= 0]
    counts = csr_array(
        (known.data, columns[columns >= 0][known.indices], known.indptr),
        (len(texts.rows), len(saved.words)),
    ).sorted_indices()
    placed = counts.sum(axis=1) > 0
    if not placed.any():
        raise InputError("No text has a word that the saved scale knows.")
    texts = texts.keep(placed, omissions, "with no word that the scale knows")
    counts = counts[placed]
    if saved.method == "wordscores":
        raw, errors = raw_scores(counts, saved.weights)
        positions, errors = saved.stretch * raw + saved.shift, abs(saved.stretch) * errors
    else:
        positions, errors = _solve(counts, saved)
        # A text that helped to set the weights would be pushed outwards by its own words.
        for row, key in enumerate(fingerprints(counts, saved.words)):
            if key in saved.fitted:
                positions[row], errors[row] = saved.fitted[key]

    names, scored = texts.names, counts.sum(axis=1)
    if len(unknown := np.flatnonzero(scored < texts.lengths / 4)):
        omissions.notes.append(
            f"The scale knows under a quarter of the words of {some(names[at] for at in unknown)}."
        )
    table = {"name": names, **with_intervals(positions, errors)}
    table |= {"words": texts.lengths, "scored_words": scored}
    totals = counts.sum(axis=0)
    used = np.flatnonzero(totals)
    words = tuple(saved.words[at] for at in used.tolist())
    word_columns = word_table(words, saved.weights[used], count=totals[used])
    p_values = {"spread": p_positions_differ(positions, errors)}
    tables = {"positions": table, "words": word_columns}
    return Estimates(saved.method, tables, saved, p_values=p_values)


def _solve(counts: Any, saved: SavedScale) -> tuple[Floats, Floats]:
    emphasis, weights = 1 / saved.dispersions, saved.weights
    offsets, series = saved.effects + np.log(emphasis), new_series()
    sums = counts @ emphasis, counts @ (emphasis * weights)
    positions = np.zeros(counts.shape[0])
    for _ in range(4):  # each solve doubles the correct digits
        priors = np.ones(len(positions))
        positions = solve_slopes(weights, offsets, *sums, priors, positions, series)[0]
    words = weights, saved.effects, saved.dispersions
    errors, widening = conditional_errors(
        cells_of(counts), np.ones(len(weights)), positions, *words, robust=saved.robust
    )
    return positions, errors * widening
