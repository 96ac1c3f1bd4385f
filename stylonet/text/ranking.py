"""Finds the most frequent features exactly, in memory that does not follow the vocabulary."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stylonet.text.bags import Bag
from stylonet.text.kernels.counting import ABSENT, SCATTER, add_totals, span_keys
from stylonet.text.lexicon import Lexicon, Spans

_CAPACITY = 1_000_000
_BUCKET_BITS = 24

Ranked = dict[str, tuple[int, int]]  # each feature's total, and the rows that hold it
Unwanted = Callable[[Bag], NDArray[np.bool_]]


def frequency_order(words: Sequence[str], totals: ArrayLike) -> NDArray[np.intp]:
    """The positions of `words` by their totals, highest first; ties go by code point."""
    order = np.array(sorted(range(len(words)), key=words.__getitem__), np.intp)
    return order[np.argsort(-np.asarray(totals, float)[order], kind="stable")]


def most_frequent(
    bags: Iterable[Bag], limit: int, unwanted: Unwanted | None = None, capacity: int = _CAPACITY
) -> Ranked:
    """The `limit` features with the highest totals, highest first; ties go by code point.

    The first `capacity` features to appear are counted one by one. Later ones share hashed
    buckets, whose sums bound their totals from above. Nearly always no bucket can reach the
    ranking. If one can, `bags` is gone through again for the features in such buckets.
    """
    ranked: Ranked = {}
    suspects = None
    while True:
        lexicon, totals, buckets = _add_up(bags, unwanted, suspects, capacity)
        cutoff = np.partition(totals[:, 0], -limit)[-limit] if len(totals) > limit else 0
        best = np.flatnonzero(totals[:, 0] >= max(cutoff, 1))
        found = zip(lexicon.entries().take(best).strings(), totals[best].tolist(), strict=True)
        ranked |= {feature: (total, spread) for feature, (total, spread) in found}
        features, sums = list(ranked), [total for total, _ in ranked.values()]
        order = [features[at] for at in frequency_order(features, sums)[:limit].tolist()]
        ranked = {feature: ranked[feature] for feature in order}
        if buckets is None:
            return ranked
        suspects = buckets >= (ranked[order[-1]][0] if len(order) == limit else 1)
        if not suspects.any():
            return ranked
        capacity *= 2  # so that the passes end even where all totals tie


def _bucket_of(features: Spans) -> NDArray[np.uint64]:
    return span_keys(*features) * SCATTER >> np.uint64(64 - _BUCKET_BITS)


def _add_up(
    bags: Iterable[Bag],
    unwanted: Unwanted | None,
    suspects: NDArray[np.bool_] | None,
    capacity: int,
) -> tuple[Lexicon, NDArray[np.int64], NDArray[np.int64] | None]:
    lexicon, totals, buckets = Lexicon(1 << 15), np.zeros((0, 2), np.int64), None
    for bag in bags:
        features = bag.features()
        # Once full it stays full, so every entry has been counted since its first appearance.
        full = len(lexicon) >= capacity
        number = lexicon.find if full else lexicon.add
        if unwanted is None and suspects is None and not full:
            ids = number(features)
        else:
            wanted = np.ones(len(features.starts), bool) if unwanted is None else ~unwanted(bag)
            if suspects is not None:
                wanted &= suspects[_bucket_of(features)]
            ids = np.full(len(wanted), ABSENT, np.int32)
            ids[wanted] = number(features.take(wanted))
            if full:
                buckets = np.zeros(1 << _BUCKET_BITS, np.int64) if buckets is None else buckets
                refused = (wanted & (ids == ABSENT))[bag.columns]
                cells = _bucket_of(features.take(bag.columns[refused]))
                np.add.at(buckets, cells, bag.counts[refused].astype(np.int64))
        if len(lexicon) > len(totals):
            totals = np.concatenate([totals, np.zeros((len(lexicon), 2), np.int64)])
        add_totals(ids, bag.columns, bag.counts, totals)
    return lexicon, totals[: len(lexicon)], buckets
