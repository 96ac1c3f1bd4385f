"""The interactive activation and competition network: its update, and learning from sentences."""

import numpy as np
from numpy.typing import NDArray

from stylonet._kernels.jit import kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# McClelland and Rumelhart's parameters. Their alpha and gamma are equal, and are SPREAD here.
HIGHEST, LOWEST, REST = 1.0, -0.2, -0.1
DECAY, SPREAD, INPUT_STRENGTH = 0.1, 0.1, 0.4
GAIN = 3.0
LEARNING_CYCLES = 10

# With no input of its own, a unit needs more net input than this to pass 0 while a sentence is
# learned: each cycle but the first adds at most (HIGHEST - REST) * net to its height above rest.
_WAKING_NET = -REST * DECAY / ((HIGHEST - REST) * (1 - (1 - DECAY) ** (LEARNING_CYCLES - 1)))
_ROUNDING = 1e-9  # smaller sums of weights are what is left of 0, and must not be scaled up
_REORDER = {"reassoc", "contract", "nsz"}


@kernel(fastmath=_REORDER)
def settle(
    weights: Floats, inputs: Floats, cycles: int, levels: Floats, peaks: Floats, net: Floats
) -> None:
    """Run the network from rest. ``weights[j, i]`` leads from j to i.

    `levels` receives the activations, and `peaks` the most that each unit passed on.
    """
    n_units = len(inputs)
    for unit in range(n_units):
        levels[unit], peaks[unit] = REST, 0.0
    for _ in range(cycles):
        for unit in range(n_units):
            net[unit] = INPUT_STRENGTH * inputs[unit]
        for source in range(n_units):
            level = levels[source]
            if level > 0:
                peaks[source] = max(peaks[source], level)
                for unit in range(n_units):
                    net[unit] += SPREAD * level * weights[source, unit]
        for unit in range(n_units):
            level = levels[unit]
            room = HIGHEST - level if net[unit] > 0 else level - LOWEST
            level += room * net[unit] - DECAY * (level - REST)
            levels[unit] = min(max(level, LOWEST), HIGHEST)


@kernel(fastmath=_REORDER)
def _excitation(products: Floats, offsets: Floats, unit: int) -> float:
    """The sum of the positive entries in one row of H."""
    own, total = offsets[unit], 0.0
    for other in range(len(offsets)):
        total += max(products[unit, other] - offsets[other] - own, 0.0)
    return total - max(products[unit, unit] - own - own, 0.0)


@kernel(fastmath=_REORDER)
def learn(
    words: NDArray[np.int32],
    bounds: Ints,
    order: Ints,
    opens: NDArray[np.bool_],
    fading: float,
    products: Floats,
    offsets: Floats,
    ceilings: Floats,
    inputs: Floats,
) -> None:
    """Learn the sentences ``words[bounds[s]:bounds[s + 1]]`` for s in `order`.

    `opens` marks the steps that start a message. The last four arrays carry the state, and start
    as zeros. Taken literally, the rule visits every pair of units in every cycle. Three things
    avoid that, and none changes the result:

    - Centring makes H dense, but ``H[i, j] = products[i, j] - offsets[i] - offsets[j]``, and a
      sentence adds to `products` only among its active units.
    - Only the largest row sum of H is needed. `ceilings` bounds each from above, and a row is
      summed only if its ceiling passes the largest sum so far.
    - A unit that stays below 0 affects nothing. The cycles run on the units with input, and again
      with any others that these could have woken, until there are no more.
    """
    n_units = len(offsets)
    members = np.empty(n_units + 1, np.int64)
    given, levels, peaks = np.empty(n_units), np.empty(n_units), np.empty(n_units)
    net, counted, reach = np.empty(n_units), np.empty(n_units), np.empty(n_units)
    among = np.empty((64, 64))
    leader = 0
    for step in range(len(order)):
        loss = 1.0 if opens[step] else fading
        for unit in range(n_units):
            inputs[unit] = max(inputs[unit] - loss, 0.0)
        for at in range(bounds[order[step]], bounds[order[step] + 1]):
            inputs[words[at]] = 1.0
        size = 0
        for unit in range(n_units):
            members[size] = unit
            size += inputs[unit] > 0
        if size == 0:
            continue

        largest = ceilings[leader] = _excitation(products, offsets, leader)
        rivals = 0
        for unit in range(n_units):
            rivals += ceilings[unit] > largest
        for unit in range(n_units if rivals else 0):
            if ceilings[unit] > largest:
                ceilings[unit] = _excitation(products, offsets, unit)
                if ceilings[unit] > largest:
                    largest, leader = ceilings[unit], unit
        scale = GAIN / largest if largest > _ROUNDING else 0.0
        waking = _WAKING_NET / (SPREAD * scale)

        for unit in range(n_units):
            reach[unit] = 0.0
        settled = 0
        while settled < size:
            if size > len(among):
                smaller, among = among, np.empty((min(2 * size, n_units), min(2 * size, n_units)))
                for row in range(settled):
                    for column in range(settled):
                        among[row, column] = smaller[row, column]
            for row in range(settled, size):
                source = members[row]
                given[row], counted[row] = inputs[source], 0.0
                for column in range(row):
                    unit = members[column]
                    weight = scale * (products[source, unit] - offsets[source] - offsets[unit])
                    among[row, column] = among[column, row] = weight
                among[row, row] = 0.0
            settle(among, given[:size], LEARNING_CYCLES, levels, peaks, net)
            settled = size
            for row in range(settled):
                if peaks[row] > counted[row]:
                    # A little to spare saves counting the row again after the next run.
                    source, rise = members[row], 1.05 * peaks[row] - counted[row]
                    counted[row] += rise
                    own = offsets[source]
                    for unit in range(n_units):
                        reach[unit] += rise * max(products[source, unit] - offsets[unit] - own, 0.0)
            for row in range(settled):
                reach[members[row]] = 0.0
            roused = 0
            for unit in range(n_units):
                roused += reach[unit] > waking
            for unit in range(n_units if roused else 0):
                if reach[unit] > waking:
                    members[size] = unit
                    size += 1

        active, total = 0, 0.0
        for row in range(size):
            if levels[row] > 0:
                members[active], levels[active] = members[row], levels[row]
                total += levels[row]
                active += 1
        mean = total / n_units
        # With q = p - mean, row i gains at most |q_i| times the sum of the q that share its sign,
        # and that sum is the same for either sign.
        surplus = 0.0
        for row in range(active):
            surplus += max(levels[row] - mean, 0.0)
        for unit in range(n_units):
            offsets[unit] -= mean * mean / 2
            ceilings[unit] += mean * surplus
        for row in range(active):
            source = members[row]
            offsets[source] += mean * levels[row]
            ceilings[source] += levels[row] * surplus
            for column in range(active):
                products[source, members[column]] += levels[row] * levels[column]


@kernel()
def finish(products: Floats, offsets: Floats) -> None:
    """Turn `products` into the weights."""
    largest = 0.0
    for unit in range(len(offsets)):
        largest = max(largest, _excitation(products, offsets, unit))
    scale = GAIN / largest if largest > _ROUNDING else 0.0
    for unit in range(len(offsets)):
        for other in range(len(offsets)):
            products[unit, other] = scale * (
                products[unit, other] - (offsets[unit] + offsets[other])
            )
        products[unit, unit] = 0.0
