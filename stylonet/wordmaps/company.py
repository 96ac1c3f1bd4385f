"""Company, told from frequency: common words meet often, and long units hold more of any word."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from stylonet._core.resampling import generator, p_values, replicates
from stylonet.wordmaps.joint import Array
from stylonet.wordmaps.kernels import cooccurrence as kernel
from stylonet.wordmaps.occurrences import Integers, Occurrences
from stylonet.wordmaps.settings import WordMapSettings

Outcome = TypeVar("Outcome")

# Round figures, not tuned. The first three trade power for time, and leave the level as it is.
_MOST_HITS_AN_ENTRY, _MOST_HITS_AT_LEAST = 300, 15_000  # more are sampled
_PILOT_DEALS = 20
_STRETCH = 500  # units, of which a sample takes the first so many
_FITTING_STEPS = 8


class _Deals:
    """The entries of some texts, dealt anew to their units.

    Each text keeps the number of units that hold each entry, and each unit its number of entries.
    Texts of a single unit have nothing to deal alone, so they trade with others of their group.
    """

    def __init__(self, found: Occurrences, groups: Sequence[Integers], entries: Integers) -> None:
        # Spans overlap, so only those that lie end to end are taken.
        step = found.context.length if found.context.unit == "span" else 1
        sizes, self._size = np.diff(found.text_units), len(entries)
        pools = np.full(len(sizes), -1)
        for at, own in enumerate(groups):
            pools[own] = np.where(sizes[own] > step, own, len(sizes) + at)
        places = np.full(len(found.matcher.entries), -1)
        places[entries] = np.arange(len(entries))

        texts = found.text_units.searchsorted(found.firsts, "right") - 1
        units = found.firsts + (found.text_units[texts] - found.firsts) % step
        kept = (units < found.stops) & (pools[texts] >= 0) & (places[found.entries] >= 0)
        hits = np.flatnonzero(kept)
        share = max(_MOST_HITS_AT_LEAST, _MOST_HITS_AN_ENTRY * len(entries)) / max(len(hits), 1)
        hits = hits[np.cumsum(np.diff(units[hits], prepend=-1) > 0) % _STRETCH < share * _STRETCH]
        cells = units[hits] * len(entries) + places[found.entries[hits]]
        hits = hits[np.unique(cells, return_index=True)[1]]  # repeats in a unit count once
        hits = hits[np.argsort(pools[texts[hits]], kind="stable")]
        self.real = places[found.entries[hits]]
        self._units, self._pools = _runs(units[hits]), _runs(pools[texts[hits]])

    def deal(self, entries: Integers, rng: np.random.Generator) -> Integers:
        """`entries`, after as many tries at a swap as there are hits."""
        dealt = entries.copy()
        kernel.swap_entries(dealt, self._units, self._pools, rng.random((len(dealt), 2)))
        return dealt

    def joint(self, entries: Integers) -> Array:
        """The units that hold each two entries, above the diagonal."""
        table = np.zeros((self._size, self._size))
        kernel.count_pairs(entries, self._units, table)
        return table


def _runs(keys: Integers) -> Integers:
    """(n, 2): where the run of equal keys around each one starts and stops."""
    bounds = np.append(np.flatnonzero(np.diff(keys, prepend=-1)), len(keys))
    return np.repeat(np.column_stack([bounds[:-1], bounds[1:]]), np.diff(bounds), axis=0)


def _measured(
    sets: Sequence[_Deals], measure: Callable[[Array, Array], Outcome], settings: WordMapSettings
) -> list[Outcome]:
    """A `measure` of the sets' meetings and their excess, (n_sets, n, n): real, then in each deal.

    The real texts and every deal lie equally many swaps from one common deal, so a test is
    exact however little the swaps mix (Besag and Clifford 1989).
    """
    rng = generator(settings.seed, (0, 0, 1))
    starts = [each.deal(each.real, rng) for each in sets]

    def dealt(rng: np.random.Generator) -> Array:
        return np.array([s.joint(s.deal(own, rng)) for s, own in zip(sets, starts, strict=True)])

    expected = sum(dealt(rng) for _ in range(_PILOT_DEALS)) / _PILOT_DEALS
    weights = 1 / np.sqrt(expected + 1)  # the 1 keeps a single meeting of rare words small

    def run(number: int, rng: np.random.Generator) -> Outcome:
        joint = dealt(rng) if number else np.array([each.joint(each.real) for each in sets])
        return measure(joint, (joint - expected) * weights)

    return list(replicates(run, range(settings.simulations + 1), settings.seed, "Dealing words"))


def company_p(
    found: Occurrences, groups: Sequence[Integers], entries: Integers, settings: WordMapSettings
) -> float:
    """Whether the entries meet otherwise than their frequencies in each text would have it."""
    everything = np.arange(len(found.corpus))  # a text that is in a group trades there instead
    deals = _Deals(found, [everything, *groups], entries)
    real, *null = _measured([deals], lambda _, excess: np.square(excess).sum(), settings)
    return float(p_values(real, null))


def between_groups(
    found: Occurrences,
    groups: Sequence[Integers],
    entries: Integers,
    hypothesis: Array | None,
    settings: WordMapSettings,
) -> tuple[Array, Array]:
    """How the groups' company agrees, and how it differs.

    First the p values, for each group and then all, that its company is the others' or the
    hypothesis's. Then the size of each entry's `departures` in each group: real, then in each deal.
    """
    pairs = np.triu_indices(len(entries), 1)
    nearness = None
    if hypothesis is not None:
        distances = np.linalg.norm(hypothesis[pairs[0]] - hypothesis[pairs[1]], axis=1)
        nearness = distances.mean() - distances

    def measure(joint: Array, excess: Array) -> tuple[Array, Array]:
        own = excess[:, *pairs]
        own /= np.linalg.norm(own, axis=1, keepdims=True) + 1e-12
        each = (own * (own.sum(0) - own if nearness is None else nearness)).sum(1)
        joint = joint + joint.swapaxes(1, 2)
        total = joint.sum(0)
        sizes = [np.linalg.norm(departures(inside, total), axis=1) for inside in joint]
        return np.append(each, each.mean()), np.array(sizes)

    sets = [_Deals(found, [own], entries) for own in groups]
    agreements, sizes = zip(*_measured(sets, measure, settings), strict=True)
    return p_values(agreements[0], agreements[1:]), np.array(sizes)


def departures(inside: Array | Integers, total: Array | Integers) -> Array:
    """How far a group's share of each pair's meetings lies from what frequency explains.

    If company is the same everywhere, the odds that a meeting falls in the group are one entry's
    factor times the other's. These are the Pearson residuals of that model.
    """
    ours, both = (each - np.diag(each.diagonal()) for each in (inside, total))
    meetings, elsewhere = ours.sum(1) + 1e-9, (both - ours).sum(1) + 1e-9
    factors = np.full(len(both), np.sqrt(meetings.sum() / elsewhere.sum()))
    for _ in range(_FITTING_STEPS):
        rest = (both / (1 + np.outer(factors, factors))).sum(1)
        gaps = meetings / elsewhere * (rest + 1e-9) / (both.sum(1) - rest + 1e-9)
        factors *= gaps ** (2 / 3)  # a full step would overshoot, since the partners move too
    shares = 1 - 1 / (1 + np.outer(factors, factors))
    return (ours - both * shares) / np.sqrt(both * shares * (1 - shares) + 0.25)
