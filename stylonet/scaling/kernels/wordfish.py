"""Wordfish's sums over every cell of a table, zeros included, without visiting the cells.

Each update of a word needs ``sum_i exp(offset_i + slope * x_i)`` over the texts, and two
derivatives; each update of a text needs the same over the words. That sum is a smooth function of
the slope alone. So it is expanded as a power series around a few slopes, and every word reads its
value from the nearest series. The result is exact to rounding, and a pass costs texts + words
instead of texts x words.
"""

import numpy as np

from stylonet._core.jit import kernel

Cells = tuple[np.ndarray, np.ndarray, np.ndarray]  # of a CSR table: row starts, columns, counts

# The prior's numbers are working values, not derived; benchmarks/scaling_accuracy.py tests them.
TAILS = 8.0  # degrees of freedom of the default estimator's prior for the words' weights

_GUESSED_SCALE, _LARGEST_SCALE = 0.2, 3.0  # of that prior
# Far out, the prior's tails turn normal. Otherwise the names in a novel at one end of the scale
# could take weights in the thousands.
_LEAST_PRECISION = 0.25
_TERMS = 26  # each series is used within 2 of its centre, where 2**24 / 24! is below rounding
_SLOTS = 128


@kernel()
def new_series() -> np.ndarray:
    """Room for the series of one `x` and `offsets`. A row: centre, log scale, coefficients."""
    series = np.empty((_SLOTS, 2 + _TERMS))
    for slot in range(_SLOTS):
        series[slot, 0] = np.nan
    return series


@kernel(fastmath={"reassoc", "contract"})
def tilted_moments(
    x: np.ndarray, offsets: np.ndarray, slopes: np.ndarray, series: np.ndarray
) -> np.ndarray:
    """(3, n_slopes): the log of the sum of exp(offsets + slope * x); the mean and variance of x."""
    low = high = x[0]
    for value in x:
        low, high = min(low, value), max(high, value)
    middle, half = (low + high) / 2, max((high - low) / 2, 1e-100)
    units, terms = np.empty(len(x)), np.empty(len(x))
    out = np.empty((3, len(slopes)))
    for k in range(len(slopes)):
        scaled = slopes[k] * half
        if not abs(scaled) < 1e15:
            out[0, k] = out[1, k] = out[2, k] = np.nan
            continue
        cell = int(np.floor(scaled / 4 + 0.5))
        slot, centre = cell & (_SLOTS - 1), 4.0 * cell
        if series[slot, 0] != centre:
            top = -np.inf
            for i in range(len(x)):
                units[i] = (x[i] - middle) / half
                terms[i] = offsets[i] + centre * units[i]
                top = max(top, terms[i])
            for i in range(len(x)):
                terms[i] = np.exp(terms[i] - top)
            series[slot, 0], series[slot, 1] = centre, top
            factorial = 1.0
            for power in range(_TERMS):
                total = 0.0
                for i in range(len(x)):
                    total += terms[i]
                    terms[i] *= units[i]
                series[slot, 2 + power] = total / factorial
                factorial *= power + 1
        step = scaled - centre
        total = first = second = 0.0
        for power in range(_TERMS - 1, -1, -1):
            second = second * step + first
            first = first * step + total
            total = total * step + series[slot, 2 + power]
        mean = first / total
        out[0, k] = np.log(total) + series[slot, 1] + slopes[k] * middle
        out[1, k] = middle + half * mean
        out[2, k] = half * half * max(2 * second / total - mean * mean, 0.0)
    return out


@kernel()
def solve_slopes(
    x: np.ndarray,
    offsets: np.ndarray,
    totals: np.ndarray,
    products: np.ndarray,
    precisions: np.ndarray,
    start: np.ndarray,
    series: np.ndarray,
) -> np.ndarray:
    """Maximise ``slope * product - total * log_sum(slope) - precision * slope**2 / 2`` for each.

    Gives (3, n): the slopes, their log sums and the curvatures. The last Newton step is short but
    is not checked, since callers repeat the solve until nothing moves.
    """
    n = len(start)
    reach = 1e-9
    for value in x:
        reach = max(reach, abs(value))
    out = np.empty((3, n))
    trial, active = start.copy(), np.empty(n, np.int64)
    limits, last_steps = np.empty(n), np.empty(n)
    for k in range(n):
        active[k], limits[k], last_steps[k] = k, 2 / reach, 0.0
    for _ in range(200):
        moments = tilted_moments(x, offsets, trial[:n], series)
        unsolved = 0
        for place in range(n):
            k, slope = active[place], trial[place]
            mean, variance = moments[1, place], moments[2, place]
            curvature = totals[k] * variance + precisions[k]
            step = (products[k] - totals[k] * mean - precisions[k] * slope) / curvature
            # Once the maximum has been passed, shorter steps keep Newton's method from cycling.
            if step * last_steps[k] < 0:
                limits[k] = abs(last_steps[k]) / 2
            elif abs(last_steps[k]) == limits[k]:
                limits[k] *= 1.5
            step = last_steps[k] = min(max(step, -limits[k]), limits[k])
            out[0, k] = slope + step
            out[1, k] = moments[0, place] + step * (mean + step * variance / 2)
            out[2, k] = curvature
            if abs(step) * reach > 0.1:
                active[unsolved], trial[unsolved] = k, slope + step
                unsolved += 1
        n = unsolved
        if n == 0:
            break
    return out


@kernel()
def _integrate_words(
    positions: np.ndarray,
    offsets: np.ndarray,
    totals: np.ndarray,
    copies: np.ndarray,
    products: np.ndarray,
    precisions: np.ndarray,
    start: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each word's posterior for its slope, by three-point Gauss-Hermite quadrature.

    Gives the points (3 * n), each one's log rate (3 * n), and (4, n): the modes, means, variances
    and log evidences. To the texts, each point is a word of its own.
    """
    n = len(start)
    series = new_series()
    solved = solve_slopes(positions, offsets, totals, products, precisions, start, series)
    points, log_rates, summary = np.empty(3 * n), np.empty(3 * n), np.empty((4, n))
    for k in range(n):
        mode, gap = solved[0, k], np.sqrt(3 / solved[2, k])
        points[k], points[n + k], points[2 * n + k] = mode - gap, mode + gap, mode
    log_sums = tilted_moments(positions, offsets, points[: 2 * n], series)[0]
    for k in range(n):
        mode, log_sum, gap = solved[0, k], solved[1, k], points[n + k] - solved[0, k]
        rise = gap * (products[k] - precisions[k] * mode)
        # Each side's weight relative to the mode's, which is 1/4 if the posterior is normal.
        bend = 1.5 - np.log(4.0) - precisions[k] * gap * gap / 2
        log_below = min(bend - rise - totals[k] * (log_sums[k] - log_sum), 1.0)
        log_above = min(bend + rise - totals[k] * (log_sums[n + k] - log_sum), 1.0)
        below, above = np.exp(log_below), np.exp(log_above)
        mass = 1 + below + above
        log_rate = np.log(copies[k] * totals[k] / mass)
        log_rates[k] = log_rate + log_below - log_sums[k]
        log_rates[n + k] = log_rate + log_above - log_sums[n + k]
        log_rates[2 * n + k] = log_rate - log_sum
        shift = gap * (above - below) / mass
        peak = mode * (products[k] - precisions[k] * mode / 2) - totals[k] * log_sum
        summary[0, k], summary[1, k] = mode, mode + shift
        summary[2, k] = gap * gap * (above + below) / mass - shift * shift
        summary[3, k] = peak + np.log(mass * gap)
    return points, log_rates, summary


@kernel(fastmath={"reassoc", "contract"})
def row_products(cells: Cells, values: np.ndarray) -> np.ndarray:
    """A CSR table times a vector."""
    starts, columns, counts = cells
    out = np.empty(len(starts) - 1)
    for row in range(len(out)):
        total = 0.0
        for cell in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            total += counts[cell] * values[columns[cell]]
        out[row] = total
    return out


@kernel()
def em_pass(
    by_text: Cells,
    by_word: Cells,
    copies: np.ndarray,
    dispersions: np.ndarray,
    lengths: np.ndarray,
    totals: np.ndarray,
    state: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The next state, and the summary of the words in this one. Lengths and totals are tempered.

    A state is one vector, so that it can be extrapolated: the positions, the text effects, the log
    of the prior's scale, the weights' modes, and the logs of the weights' relative precisions (a t
    prior is a normal one in which each word has a precision of its own).
    """
    n, m = len(lengths), len(totals)
    positions, effects, modes = state[:n], state[n : 2 * n], state[2 * n + 1 : 2 * n + 1 + m]
    prior_precision = np.exp(-2 * state[2 * n])
    products, precisions = row_products(by_word, positions), np.empty(m)
    for k in range(m):
        products[k] /= dispersions[k]
        precisions[k] = prior_precision * np.exp(state[2 * n + 1 + m + k])
    points, log_rates, summary = _integrate_words(
        positions, effects, totals, copies, products, precisions, modes
    )

    # The prior's centre and scale move by what the data, not the prior, say of each word (MacKay
    # 1992). Plain EM would crawl, since most posteriors are close to the prior.
    result = np.empty(len(state))
    learnt = firmness = pull = square = 0.0
    for k in range(m):
        mean, variance, relative = summary[1, k], summary[2, k], precisions[k] / prior_precision
        share = copies[k] * max(1 - precisions[k] * variance, 0.0)
        learnt += share
        firmness += share * relative
        pull += copies[k] * relative * mean
        square += copies[k] * relative * mean * mean
        products[k] = mean * copies[k] / dispersions[k]
        spread = prior_precision * (mean * mean + variance)
        result[2 * n + 1 + m + k] = np.log(max((TAILS + 1) / (TAILS + spread), _LEAST_PRECISION))
    shift = 0.7 * pull / (firmness + 1)
    for k in range(m):
        result[2 * n + 1 + k] = summary[0, k] - shift

    priors = np.empty(n)
    for i in range(n):
        priors[i] = 1.0
    products = row_products(by_text, products)
    solved = solve_slopes(points, log_rates, lengths, products, priors, positions, new_series())
    centre = level = variance = 0.0
    for i in range(n):
        result[n + i] = np.log(lengths[i]) - solved[1, i] + shift * solved[0, i]
        centre += solved[0, i] / n
        level += result[n + i] / n
    for i in range(n):
        variance += (solved[0, i] - centre) ** 2 / (n - 1)
    for i in range(n):
        result[i] = (solved[0, i] - centre) / np.sqrt(max(variance, 1e-300))
        result[n + i] -= level
    scale = np.sqrt((variance * square + _GUESSED_SCALE**2) / (learnt + 1))
    result[2 * n] = np.log(min(scale, _LARGEST_SCALE))
    return result, summary


@kernel()
def solve_pairs(
    x: np.ndarray,
    offsets: np.ndarray,
    totals: np.ndarray,
    products: np.ndarray,
    precisions: np.ndarray,
    intercepts: np.ndarray,
    slopes: np.ndarray,
    first_step: float,
) -> None:
    """quanteda's Newton solve of each intercept and slope, in place: ten steps at most."""
    n = len(slopes)
    series = new_series()
    trial, active = slopes.copy(), np.empty(n, np.int64)
    for k in range(n):
        active[k] = k
    for round_ in range(10):
        moments = tilted_moments(x, offsets, trial[:n], series)
        length = first_step if round_ == 0 else 1.0
        unsolved = 0
        for place in range(n):
            k, mean = active[place], moments[1, place]
            expected = np.exp(intercepts[k] + moments[0, place])
            gradient = products[k] - totals[k] * mean - precisions[k] * slopes[k]
            slope_step = gradient / (expected * moments[2, place] + precisions[k])
            intercept_step = totals[k] / expected - 1 - mean * slope_step
            intercepts[k] += length * intercept_step
            slopes[k] += length * slope_step
            if length * max(abs(intercept_step), abs(slope_step)) > 1e-8:
                active[unsolved], trial[unsolved] = k, slopes[k]
                unsolved += 1
        n = unsolved
        if n == 0:
            break


@kernel(fastmath={"contract"})
def cell_sums(
    cells: Cells,
    text_effects: np.ndarray,
    positions: np.ndarray,
    word_effects: np.ndarray,
    weights: np.ndarray,
    levers: np.ndarray,
    centres: np.ndarray,
    emphasis: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The parts of two residual sums that come from a CSR table's non-zero cells.

    By word, ``count**2 / expected``. By text, ``emphasis * (lever - centre)**2 * count * (count -
    2 * expected)``.
    """
    starts, columns, counts = cells
    by_word, by_text = np.zeros(len(weights)), np.zeros(len(positions))
    for i in range(len(positions)):
        for cell in range(starts[i], starts[i + 1]):
            k, count = columns[cell], counts[cell]
            expected = np.exp(text_effects[i] + word_effects[k] + weights[k] * positions[i])
            by_word[k] += count * count / expected
            gap = levers[k] - centres[i]
            by_text[i] += emphasis[k] * gap * gap * count * (count - 2 * expected)
    return by_word, by_text
