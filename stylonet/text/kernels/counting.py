"""Numbers and counts stretches of bytes through an open-addressing hash table."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import int64, types, uint64, uintp
from numpy.typing import NDArray

from stylonet._core.jit import intrinsic, kernel
from stylonet.text.kernels.tokens import PADDING, SPACE

SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio spreads keys evenly
ABSENT = -1


@intrinsic
def _first_bytes(_: Any, stream: Any, start: Any, length: Any) -> Any:
    """Up to eight bytes from `start` as one little-endian number, in a single load."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = ir.IntType(64)
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        address = builder.bitcast(builder.gep(array.data, [arguments[1]]), word.as_pointer())
        short = builder.icmp_signed("<", arguments[2], word(8))
        kept = builder.select(short, arguments[2], word(8))
        mask = builder.lshr(word(-1), builder.sub(word(64), builder.shl(kept, word(3))))
        return builder.and_(builder.load(address, align=1), mask)

    return types.uint64(stream, types.int64, types.int64), generate


def span_keys(
    stream: NDArray[np.uint8], starts: NDArray[np.uint32], stops: NDArray[np.uint32]
) -> NDArray[np.uint64]:
    """A key for each span, never 0. Up to eight bytes are their own key; longer ones are hashed.

    No token holds a zero byte, so a hash is told apart by its low byte being zero.
    """
    keys = np.empty(len(starts), np.uint64)
    _fill_keys(stream, starts, stops, keys)
    return keys


@kernel()
def _fill_keys(
    stream: NDArray[np.uint8],
    starts: NDArray[np.uint32],
    stops: NDArray[np.uint32],
    keys: NDArray[np.uint64],
) -> None:
    for span in range(len(starts)):
        start, stop = int64(starts[span]), int64(stops[span])
        key = _first_bytes(stream, start, stop - start)
        if stop - start > 8:
            for at in range(start + 8, stop, 8):
                key *= SCATTER
                key = (key ^ key >> uint64(32)) + _first_bytes(stream, at, stop - at)
            key *= SCATTER
            key = (key ^ key >> uint64(32) | uint64(1)) << uint64(8)
        keys[span] = key


@kernel()
def number_spans(
    stream: NDArray[np.uint8],
    starts: NDArray[np.uint32],
    stops: NDArray[np.uint32],
    keys: NDArray[np.uint64],
    ids: NDArray[np.int32],
    slots: NDArray[np.uint64],
    spellings: NDArray[np.uint8],
    bounds: NDArray[np.uint32],
    size: int,
    admit: bool,
) -> tuple[int, int]:
    """Write each span's id to `ids`. A new span is added if `admit`, and else is ABSENT.

    `slots` has a power of two of rows (key, id). Entry e is spelled
    ``spellings[bounds[e] : bounds[e + 1] - 1]``. Returns the number of spans done, which falls
    short when the arrays are full, and the new number of entries.
    """
    last = uint64(len(slots) - 1)
    for span in range(len(keys)):
        key = keys[span]
        slot = (key ^ key >> uint64(29)) * SCATTER >> uint64(36) & last
        found = ABSENT
        while slots[slot, 0]:
            if slots[slot, 0] == key:
                found = int64(slots[slot, 1])
                if key & uint64(255):
                    break
                start, length = int64(starts[span]), int64(stops[span]) - starts[span]
                known = int64(bounds[uintp(found)])
                same = bounds[uintp(found + 1)] - known - 1 == length
                while same and length > 0:
                    ours = _first_bytes(stream, start, length)
                    same = ours == _first_bytes(spellings, known, length)
                    start, known, length = start + 8, known + 8, length - 8
                if same:
                    break
                found = ABSENT
            slot = slot + uint64(1) & last
        if found == ABSENT and admit:
            start, length = int64(starts[span]), int64(stops[span]) - starts[span]
            end = int64(bounds[size])
            if size + 1 == len(bounds) or end + length + 1 + PADDING > len(spellings):
                return span, size
            for at in range(length):
                spellings[uintp(end + at)] = stream[uintp(start + at)]
            spellings[end + length] = SPACE
            slots[slot, 0], slots[slot, 1] = key, uint64(size)
            found = size
            size += 1
            bounds[size] = end + length + 1
        ids[span] = found
    return len(keys), size


@kernel()
def renumbered(ids: NDArray[np.int32], numbers: NDArray[np.int32]) -> NDArray[np.int32]:
    """``numbers[ids]``, written over `ids`. NumPy's `take` would need three times their size."""
    for at in range(len(ids)):
        ids[at] = numbers[uintp(ids[at])]
    return ids


def tally(
    ids: NDArray[np.int32], firsts: NDArray[np.int64], lasts: NDArray[np.int64], n_ids: int
) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.uint32]]:
    """Count the ids in each row ``ids[first:last]``, as CSR: row bounds, ids and counts."""
    most = np.minimum(lasts - firsts, n_ids).sum()
    rows = np.zeros(len(firsts) + 1, np.uint32)
    columns, counts = np.empty(most + 1, np.uint32), np.empty(most, np.uint32)
    _fill_rows(ids, firsts, lasts, np.zeros(n_ids, np.uint32), rows, columns, counts)
    return rows, columns[: rows[-1]], counts[: rows[-1]]


@kernel()
def _fill_rows(
    ids: NDArray[np.int32],
    firsts: NDArray[np.int64],
    lasts: NDArray[np.int64],
    seen: NDArray[np.uint32],
    rows: NDArray[np.uint32],
    columns: NDArray[np.uint32],
    counts: NDArray[np.uint32],
) -> None:
    filled = 0
    for row in range(len(firsts)):
        for at in range(firsts[row], lasts[row]):
            each = uintp(ids[uintp(at)])
            columns[uintp(filled)] = each
            filled += seen[each] == 0
            seen[each] += 1
        for cell in range(rows[row], filled):
            counts[cell] = seen[columns[cell]]
            seen[columns[cell]] = 0
        rows[row + 1] = filled


@kernel()
def add_totals(
    ids: NDArray[np.int32],
    columns: NDArray[np.uint32],
    counts: NDArray[np.uint32],
    totals: NDArray[np.int64],
) -> None:
    """Add each cell to row ``ids[column]`` of `totals`: its count, and one row that holds it."""
    for cell in range(len(columns)):
        found = ids[columns[cell]]
        if found != ABSENT:
            totals[uintp(found), 0] += counts[cell]
            totals[uintp(found), 1] += 1


@kernel()
def fill_counts(
    ids: NDArray[np.int32],
    rows: NDArray[np.uint32],
    columns: NDArray[np.uint32],
    counts: NDArray[np.uint32],
    out: NDArray[np.uint32],
) -> None:
    """Write each cell to column ``ids[column]`` of `out`."""
    for row in range(len(out)):
        for cell in range(rows[row], rows[row + 1]):
            found = ids[columns[cell]]
            if found != ABSENT:
                out[row, uintp(found)] = counts[cell]
