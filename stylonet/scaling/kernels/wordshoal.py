"""A Gibbs sampler for the factor model that pools each speaker's debates."""

import math

import numpy as np

from stylonet._core.jit import kernel

# The priors. Intercepts and loadings are normal. A speaker's precision is gamma with mean 1, and a
# debate's is gamma with a rate that all debates share, and that is itself exponential. The numbers
# are working values, not derived; benchmarks/scaling_accuracy.py tests them.
_INTERCEPT_PRECISION, _LOADING_PRECISION = 6.0, 1.0
_SPEAKER_SHAPE, _DEBATE_SHAPE = 5.0, 2.0
_RATE_OF_RATE = 8.0
_CLIMB = 50  # sweeps without noise, in which one orientation spreads from the starting debate


@kernel()
def sample_chain(
    starts: np.ndarray,
    speakers: np.ndarray,
    observed: np.ndarray,
    errors: np.ndarray,
    positions: np.ndarray,
    random: np.random.Generator,
    draws: int,
    thinning: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Draw from ``observed ~ N(intercept + loading * position, errors + noise)``.

    Debate j has the speeches ``starts[j]:starts[j + 1]``, at most one by each speaker. `errors` are
    variances; the noise's precision is the debate's times the speaker's. `positions` is the start,
    and is overwritten. Gives the draws of positions, of (intercepts, loadings), and of the misfit.
    """
    n_debates, n_speakers = len(starts) - 1, len(positions)
    kept_positions = np.empty((draws, n_speakers))
    kept_lines = np.empty((draws, 2, n_debates))
    misfits = np.zeros(draws)
    intercepts, loadings = np.zeros(n_debates), np.zeros(n_debates)
    debate_precisions, speaker_precisions = np.zeros(n_debates), np.zeros(n_speakers)
    information, evidence = np.zeros(n_speakers), np.zeros(n_speakers)
    shapes, rates = np.zeros(n_speakers), np.zeros(n_speakers)
    weights, squares = np.zeros(len(observed)), np.zeros(len(observed))
    for j in range(n_debates):
        debate_precisions[j] = 3.0
    for i in range(n_speakers):
        speaker_precisions[i] = 1.0
    debate_rate = 1.0

    for sweep in range(-_CLIMB - draws * thinning // 4, draws * thinning):
        noise = 1.0 if sweep >= -(draws * thinning // 4) else 0.0
        for i in range(n_speakers):
            information[i], evidence[i] = 1.0, 0.0
            shapes[i] = rates[i] = _SPEAKER_SHAPE

        # Each debate's line.
        for j in range(n_debates):
            a, b, c, level, trend = _INTERCEPT_PRECISION, 0.0, _LOADING_PRECISION, 0.0, 0.0
            for s in range(starts[j], starts[j + 1]):
                i = speakers[s]
                weight = 1 / (errors[s] + 1 / (debate_precisions[j] * speaker_precisions[i]))
                weights[s] = weight
                a += weight
                b += weight * positions[i]
                c += weight * positions[i] * positions[i]
                level += weight * observed[s]
                trend += weight * observed[s] * positions[i]
            c -= b * b / a
            loadings[j] = (
                trend - b * level / a
            ) / c + noise * random.standard_normal() / math.sqrt(c)
            intercepts[j] = (
                level - b * loadings[j]
            ) / a + noise * random.standard_normal() / math.sqrt(a)
            for s in range(starts[j], starts[j + 1]):
                information[speakers[s]] += weights[s] * loadings[j] * loadings[j]
                evidence[speakers[s]] += weights[s] * loadings[j] * (observed[s] - intercepts[j])

        # Turn a debate round, with the positions integrated out. Otherwise those who spoke only
        # there would hold it in whichever direction it first took.
        for j in range(n_debates if noise else 0):
            log_odds = 0.0
            for s in range(starts[j], starts[j + 1]):
                i, own = speakers[s], weights[s] * loadings[j] * (observed[s] - intercepts[j])
                log_odds -= 2 * own * (evidence[i] - own) / information[i]
            if random.random() * (1 + math.exp(-log_odds)) < 1:
                loadings[j] = -loadings[j]
                for s in range(starts[j], starts[j + 1]):
                    own = weights[s] * loadings[j] * (observed[s] - intercepts[j])
                    evidence[speakers[s]] += 2 * own

        for i in range(n_speakers):
            spread = noise / math.sqrt(information[i])
            positions[i] = evidence[i] / information[i] + spread * random.standard_normal()
        if not noise:
            continue

        # Split each residual into stage one's error and noise; the noise sets the precisions.
        misfit = total_precision = 0.0
        keep = sweep >= 0 and sweep % thinning == 0
        for j in range(n_debates):
            rate = debate_rate
            for s in range(starts[j], starts[j + 1]):
                i = speakers[s]
                residual = observed[s] - intercepts[j] - loadings[j] * positions[i]
                share = max(1 - weights[s] * errors[s], 0.0)
                drawn = share * residual + math.sqrt(share * errors[s]) * random.standard_normal()
                squares[s] = drawn * drawn
                rate += speaker_precisions[i] * squares[s] / 2
                if keep:
                    misfit += weights[s] * residual * residual - math.log(weights[s])
            debate_precisions[j] = (
                random.standard_gamma(_DEBATE_SHAPE + (starts[j + 1] - starts[j]) / 2) / rate
            )
            total_precision += debate_precisions[j]
            for s in range(starts[j], starts[j + 1]):
                shapes[speakers[s]] += 0.5
                rates[speakers[s]] += debate_precisions[j] * squares[s] / 2
        for i in range(n_speakers):
            speaker_precisions[i] = random.standard_gamma(shapes[i]) / rates[i]
        debate_rate = random.standard_gamma(1 + _DEBATE_SHAPE * n_debates) / (
            _RATE_OF_RATE + total_precision
        )

        if keep:
            draw = sweep // thinning
            misfits[draw] = misfit
            for i in range(n_speakers):
                kept_positions[draw, i] = positions[i]
            for j in range(n_debates):
                kept_lines[draw, 0, j], kept_lines[draw, 1, j] = intercepts[j], loadings[j]
    return kept_positions, kept_lines, misfits
