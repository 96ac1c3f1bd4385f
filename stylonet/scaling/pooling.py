"""Wordshoal's default second stage: the full posterior of the speakers' positions."""

from functools import partial

import numpy as np

from stylonet._core.resampling import replicates
from stylonet.scaling.kernels.wordshoal import sample_chain
from stylonet.scaling.model import FactorFit, Floats, Indices, natural_sign

# Conventions of Markov chain sampling. With them, the seed moves a position by a small part of its
# error.
CHAINS = 4
DRAWS = 500  # kept from each chain
THINNINGS = (2, 16)  # the second is tried if the chains disagree

_MOST_R_HAT = 1.1  # the usual limit of Gelman and Rubin's measure of how far chains disagree


def pool_debates(
    debates: Indices, speakers: Indices, observed: Floats, errors: Floats, seed: int
) -> FactorFit:
    """Sample the factor model. A speaker has at most one speech in a debate."""
    order, debate_ranks, speaker_ranks = arranged(debates, speakers, observed, errors)
    starts = np.append(0, np.cumsum(np.bincount(debate_ranks[debates])))
    data = starts, speaker_ranks[speakers[order]], observed[order], errors[order] ** 2

    for thinning in THINNINGS:
        run = partial(_run_chain, data, thinning)
        chains = list(replicates(run, range(CHAINS), seed, "Pooling the debates"))
        # A chain that is stuck on a far lower peak holds none of the posterior.
        bar = min(misfits.mean() + 3 * misfits.std() for _, _, misfits in chains)
        chains = [chain for chain in chains if chain[2].mean() <= bar]
        positions, intercepts, loadings = _align(
            np.concatenate([chain[0] for chain in chains]),
            np.concatenate([chain[1] for chain in chains]),
        )
        halves = positions.reshape(2 * len(chains), DRAWS // 2, -1)
        within = halves.var(axis=1).mean(axis=0)
        converged = bool((positions.var(axis=0) <= _MOST_R_HAT**2 * within).all())
        if converged:
            break
    return FactorFit(
        positions.mean(axis=0)[speaker_ranks],
        positions.std(axis=0)[speaker_ranks],
        intercepts.mean(axis=0)[debate_ranks],
        loadings.mean(axis=0)[debate_ranks],
        loadings.std(axis=0)[debate_ranks],
        converged,
    )


def arranged(
    debates: Indices, speakers: Indices, observed: Floats, tiebreaks: Floats
) -> tuple[Indices, Indices, Indices]:
    """The speeches in order, and new numbers for debates and speakers, from the data alone.

    Random numbers are dealt out in this order, so that names play no part.
    """
    sizes = np.bincount(debates)
    by_value = np.lexsort((tiebreaks, observed, debates))
    signatures = [
        (-len(rows), observed[rows].tolist(), tiebreaks[rows].tolist())
        for rows in np.split(by_value, np.cumsum(sizes)[:-1])
    ]
    debate_ranks = np.argsort(sorted(range(len(sizes)), key=signatures.__getitem__))
    order = np.lexsort((tiebreaks, observed, debate_ranks[debates]))
    speaker_ranks = np.argsort(np.argsort(np.unique(speakers[order], return_index=True)[1]))
    return order, debate_ranks, speaker_ranks


def _run_chain(
    data: tuple[Indices, Indices, Floats, Floats],
    thinning: int,
    chain: int,
    random: np.random.Generator,
) -> tuple[Floats, Floats, Floats]:
    """Each chain starts from another of the largest debates."""
    starts, speakers, observed, _ = data
    debate = chain % (len(starts) - 1)
    rows = slice(starts[debate], starts[debate + 1])
    positions = np.zeros(speakers.max() + 1)
    positions[speakers[rows]] = observed[rows]
    return sample_chain(*data, positions, random, DRAWS, thinning)


def _align(positions: Floats, lines: Floats) -> tuple[Floats, Floats, Floats]:
    """Remove what the model leaves free in each draw: centre, unit and direction."""
    centres = positions.mean(axis=1, keepdims=True)
    units = positions.std(axis=1, ddof=1, keepdims=True)
    positions = (positions - centres) / units
    mean = positions[0]
    for _ in range(20):
        signs = np.where(np.einsum("di,i->d", positions, mean) < 0, -1.0, 1.0)
        mean = np.einsum("d,di->i", signs, positions) / len(signs)
    signs = natural_sign(mean) * signs[:, None]
    return signs * positions, lines[:, 0] + lines[:, 1] * centres, signs * units * lines[:, 1]
