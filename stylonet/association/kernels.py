"""The interactive activation and competition network: its update, and learning from sentences."""

import numpy as np
from numpy.typing import NDArray

from stylonet._core.jit import kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# McClelland and Rumelhart's parameters, with the input strength of their Jets and Sharks example.
# Their alpha and gamma are equal, and are SPREAD here.
HIGHEST, LOWEST, REST = 1.0, -0.2, -0.1
DECAY, SPREAD, INPUT_STRENGTH = 0.1, 0.1, 0.4
# The most that a unit's positive weights add up to. Unscaled, one keyword wakes the whole network.
# The value was chosen on generated mail with planted topics.
GAIN = 3.0
LEARNING_CYCLES = 10  # our convention: the paper's number was not available
BLOCK = 32  # it changes the speed only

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
def _largest_sum(
    products: Floats, offsets: Floats, ceilings: Floats, leader: int
) -> tuple[float, int]:
    """The largest `_excitation` and its unit. Only rows whose ceiling allows it are summed."""
    largest = ceilings[leader] = _excitation(products, offsets, leader)
    rivals = 0
    for unit in range(len(offsets)):  # counting is vectorised, and mostly spares the search
        rivals += ceilings[unit] > largest
    for unit in range(len(offsets) if rivals else 0):
        if ceilings[unit] > largest:
            ceilings[unit] = _excitation(products, offsets, unit)
            if ceilings[unit] > largest:
                largest, leader = ceilings[unit], unit
    return largest, leader


@kernel(fastmath=_REORDER)
def _wake(
    products: Floats,
    offsets: Floats,
    strongest: Floats,
    lowest_offset: float,
    waking: float,
    peaks: Floats,
    members: Ints,
    joined: NDArray[np.bool_],
    reach: Floats,
) -> int:
    """Add to the members each unit that their `peaks` might lift above 0. Returns their number."""
    size = len(peaks)
    for block in range(strongest.shape[1]):
        most = 0.0
        for row in range(len(peaks)):
            source = members[row]
            most += peaks[row] * max(strongest[source, block] - offsets[source] - lowest_offset, 0)
        if most <= waking:
            continue
        first = np.uint64(block * BLOCK)  # unsigned, or the check for negative indices would stay
        width = np.uint64(min(BLOCK, len(offsets) - block * BLOCK))
        for at in range(width):
            reach[at] = 0.0
        for row in range(len(peaks)):
            source, peak = members[row], peaks[row]
            own = offsets[source]
            for at in range(width):
                reach[at] += peak * max(products[source, first + at] - offsets[first + at] - own, 0)
        for at in range(width):
            if reach[at] > waking and not joined[first + at]:
                members[size], joined[first + at] = first + at, True
                size += 1
    return size


@kernel(fastmath=_REORDER)
def _add(
    products: Floats,
    offsets: Floats,
    strongest: Floats,
    ceilings: Floats,
    members: Ints,
    levels: Floats,
) -> float:
    """H += q q', where q = p - mean(p) and p is the members' positive levels. Returns the mean."""
    total = 0.0
    for level in levels:
        total += max(level, 0.0)
    mean = total / len(offsets)
    # A row's sum gains at most |q| times the sum of the q of that sign, which is the same for both.
    surplus = 0.0
    for level in levels:
        surplus += max(level - mean, 0.0)
    for unit in range(len(offsets)):
        offsets[unit] -= mean * mean / 2
        ceilings[unit] += mean * surplus
    for row in range(len(levels)):
        source, level = members[row], levels[row]
        if level > 0:
            offsets[source] += mean * level
            ceilings[source] += level * surplus
            for column in range(len(levels)):
                if levels[column] > 0 and column != row:
                    to = np.uint64(members[column])
                    products[source, to] += level * levels[column]
                    block = to // np.uint64(BLOCK)
                    strongest[source, block] = max(strongest[source, block], products[source, to])
    return mean


@kernel(fastmath=_REORDER)
def learn(
    words: NDArray[np.int32],
    bounds: Ints,
    order: Ints,
    opens: NDArray[np.bool_],
    context_decay: float,
    products: Floats,
    offsets: Floats,
    strongest: Floats,
    ceilings: Floats,
    inputs: Floats,
) -> None:
    """Learn the sentences ``words[bounds[s]:bounds[s + 1]]`` for s in `order`.

    `opens` marks the steps that start a message. The last five arrays carry the state, and start
    as zeros. Taken literally, the rule visits every pair of units in every cycle. Three things
    avoid that, and none changes the result:

    - Centring makes H dense, but ``H[i, j] = products[i, j] - offsets[i] - offsets[j]``, and a
      sentence adds to `products` only among its active units.
    - Only the largest row sum of H is needed, and `ceilings` bounds each from above.
    - A unit that stays below 0 affects nothing. The cycles run on the units with input, and again
      with any that these could have woken, until there are no more. `strongest` has the largest
      of each BLOCK of a row's products, which rules out most units a block at a time.
    """
    n_units = len(offsets)
    members, joined = np.empty(n_units, np.int64), np.zeros(n_units, np.bool_)
    given, levels, peaks = np.empty(n_units), np.empty(n_units), np.empty(n_units)
    net, among = np.empty(n_units), np.empty((64, 64))
    size, leader, lowest_offset = n_units, 0, 0.0
    for unit in range(n_units):
        members[unit], lowest_offset = unit, min(lowest_offset, offsets[unit])
    for step in range(len(order)):
        before, size = size, 0
        for row in range(before):
            unit = members[row]
            inputs[unit] = 0.0 if opens[step] else max(inputs[unit] - context_decay, 0.0)
            members[size], joined[unit] = unit, inputs[unit] > 0
            size += joined[unit]
        for at in range(bounds[order[step]], bounds[order[step] + 1]):
            unit = words[at]
            if not joined[unit]:
                members[size] = unit
                size += 1
            inputs[unit], joined[unit] = 1.0, True
        if size == 0:
            continue
        largest, leader = _largest_sum(products, offsets, ceilings, leader)
        scale = GAIN / largest if largest > _ROUNDING else 0.0
        waking = _WAKING_NET / (SPREAD * scale)
        settled = 0
        while settled < size:
            if size > len(among):
                among, settled = np.empty((min(2 * size, n_units), min(2 * size, n_units))), 0
            for row in range(settled, size):
                source = members[row]
                given[row], among[row, row] = inputs[source], 0.0
                for column in range(row):
                    unit = members[column]
                    weight = scale * (products[source, unit] - offsets[source] - offsets[unit])
                    among[row, column] = among[column, row] = weight
            settle(among, given[:size], LEARNING_CYCLES, levels, peaks, net)
            settled, size = (
                size,
                _wake(
                    products,
                    offsets,
                    strongest,
                    lowest_offset,
                    waking,
                    peaks[:size],
                    members,
                    joined,
                    net,
                ),
            )
        mean = _add(products, offsets, strongest, ceilings, members, levels[:size])
        lowest_offset -= mean * mean / 2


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
