"""Is there a scale at all? Every method puts texts in an order, even if they differ by chance."""

from dataclasses import replace
from typing import Any

import numpy as np

from stylonet._core.resampling import generator, p_values, replicates
from stylonet.scaling.model import CountPatterns, Floats, Indices
from stylonet.scaling.pooling import arranged

SHUFFLES = 399

# The words of a sentence hang together, so even shuffled sentences show more of a scale than
# shuffled words. This allowance was chosen on the English novels.
_ECHO = 1.2
_FULL_SAY = 10  # uses; a rarer word says less. Chosen along with the allowance.
_AXIS_SHARES = 0.8, 0.1, 0.1  # of the false alarms; the first axis may be one text's pet subject
_BATCH_CELLS = 200_000  # speeches times shuffles, so that a batch stays in the cache
_BLOCK = 5  # speeches of like length that are shuffled among themselves, at the least
_MOST_BLOCKS = 4
_POWER_STEPS = 10  # the test is valid at any number, as the shuffles get the same


def p_one_scale(table: CountPatterns, seed: int) -> float:
    """Find the main axes in a random half of the words, and test them on the other half."""
    half = generator(seed, 0).binomial(table.copies.astype(int), 0.5).astype(float)
    if not 0 < half.sum() < table.copies.sum():
        return 1.0
    axes = replace(table, copies=half).axes(len(_AXIS_SHARES), damped=True)
    found = [p_words_follow(table.counts, table.copies - half, axis) for axis in axes]
    return min(1.0, *(p / share for p, share in zip(found, _AXIS_SHARES, strict=False)))


def p_words_follow(counts: Any, copies: Floats, positions: Floats) -> float:
    """Whether the words' rates follow positions that were fixed without them.

    Under the null each use of a word falls in any text, in proportion to its length. The statistic
    sums, over each two uses of a word, the product of their texts' positions, and its first three
    moments are known. Words come in bursts, so it is divided by their scatter off the scale.
    """
    from scipy.special import chdtrc

    lengths, totals = counts @ copies, counts.sum(axis=0)
    copies, shares = copies * (totals > 1), lengths / lengths.sum()
    totals, scores = np.maximum(totals, 1), positions - shares @ positions
    if not copies.any() or (variance := shares @ scores**2) < 1e-12:
        return 1.0
    scores /= np.sqrt(variance)
    along, selves = (scores @ counts) ** 2 / totals, scores**2 @ counts / totals
    n_texts, dispersion = np.count_nonzero(shares), 1.0
    if n_texts > 2:
        pearson = 1 / np.where(shares > 0, shares, 1) @ counts.power(2) / totals - totals
        dispersion = max(1.0, copies @ (pearson - along) / copies.sum() / (n_texts - 2))
    say = np.minimum(totals, _FULL_SAY)
    statistic = (copies * say) @ (along / (dispersion * _ECHO) - selves)
    pairs, skew = copies * say**2 * (totals - 1) / totals, shares @ scores**3
    second, third = 2 * pairs.sum(), pairs @ (say * (4 * skew**2 + 8 * (totals - 2)) / totals)
    unit = max(third / (4 * second), 1e-3)  # of the chi-square that has these moments
    freedom = second / (2 * unit**2)
    return float(chdtrc(freedom, max(0, freedom + statistic / unit)))


def p_positions_differ(positions: Floats, errors: Floats) -> float:
    """Cochran's test of texts that were placed one by one, on a scale that was fixed before."""
    from scipy.special import chdtrc

    if len(positions) < 2:
        return np.nan
    # A text of one word has no error of its own, and must not pass for certain.
    weights = 1 / np.maximum(errors, np.median(errors) + 1e-12) ** 2
    spread = weights @ (positions - np.average(positions, weights=weights)) ** 2
    return float(chdtrc(len(positions) - 1, spread / _ECHO))


def p_common_scale(
    debates: Indices, speakers: Indices, observed: Floats, lengths: Floats, seed: int
) -> float:
    """Whether speakers take like places in different debates.

    The statistic is the first eigenvalue of the correlations between the debates' rankings. The
    null deals each debate's places out again among speeches of like length, so it keeps who spoke
    where, and how much.
    """
    from scipy.sparse import csr_array

    # R's estimator keeps each of a speaker's turns apart.
    cells, cell_of = np.unique(speakers * len(debates) + debates, return_inverse=True)
    sizes = np.bincount(cell_of, lengths).astype(float)
    places = np.bincount(cell_of, lengths * observed) / sizes
    speakers, debates = np.divmod(cells, len(debates))
    order, debate_ranks, speaker_ranks = arranged(debates, speakers, places, sizes)
    debates, speakers = debate_ranks[debates[order]], speaker_ranks[speakers[order]]
    n_speeches = np.bincount(debates)[debates]
    places = _ranks_within(debates, places[order]) - (n_speeches - 1) / 2
    places /= np.sqrt(np.maximum(n_speeches**2 - 1, 1) / 12)
    # Those who spoke once say nothing of a common scale.
    back = np.bincount(speakers)[speakers] > 1
    if not back.any():
        return 1.0
    debates, speakers, places = debates[back], speakers[back], places[back].astype(np.float32)
    n_speeches = np.bincount(debates)[debates]
    n_blocks = np.clip(n_speeches // _BLOCK, 1, _MOST_BLOCKS)
    blocks = _ranks_within(debates, sizes[order][back]) * n_blocks // n_speeches
    order = np.argsort(blocks := debates * _MOST_BLOCKS + blocks, kind="stable")
    debates, speakers, places, blocks = (
        debates[order],
        speakers[order],
        places[order],
        blocks[order],
    )
    speeches, ones = np.arange(len(places)), np.ones(len(places), np.float32)
    by_debate, by_speaker = (csr_array((ones, (each, speeches))) for each in (debates, speakers))
    places /= np.sqrt(by_debate @ places**2 + 1)[debates]
    start = generator(seed, 0).normal(size=(by_debate.shape[0], 1)).astype(np.float32)

    def agreement(dealt: Floats) -> Floats:
        loadings = start
        for _ in range(_POWER_STEPS):
            positions = by_speaker @ (dealt * loadings[debates])
            loadings = by_debate @ (dealt * positions[speakers])
            size = np.sqrt(np.square(loadings).sum(axis=0)) + 1e-20
            loadings /= size
        return size

    def shuffled(first: int, random: np.random.Generator) -> Floats:
        keys = blocks + random.random((min(step, SHUFFLES + 1 - first), len(places)))
        return agreement(np.ascontiguousarray(places[keys.argsort()].T))

    step = max(8, _BATCH_CELLS // len(places))
    null = np.concatenate(list(replicates(shuffled, range(1, SHUFFLES + 1, step), seed)))
    return float(p_values(agreement(places[:, None])[0], null, 1e-4))


def _ranks_within(sets: Indices, values: Floats) -> Indices:
    """Each value's rank in its set, from 0. The sets must be sorted."""
    return np.argsort(np.lexsort((values, sets))) - np.searchsorted(sets, sets)
