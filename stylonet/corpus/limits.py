"""The largest input that is read. Each limit is far above what real corpora need."""

from stylonet._core.errors import InputError

TEXT_BYTES = 1 << 30  # one text or workbook, which is held whole, also once it is unpacked
UNPACKED_BYTES = 50 << 30  # a whole zip, or a table; these are read piece by piece
PACKING_RATIO = 500  # text packs about 3 to 1, and a table that is nearly all zeros 200 to 1
EMPTY_CELLS = 5_000_000  # in a workbook, beyond ten for each cell that is filled
XML_DEPTH = 2048  # the parser's own limit
_ALWAYS_UNPACKED = 64 << 20


def check_size(size: int, most: int = TEXT_BYTES) -> None:
    """Refuse a file of more than `most` bytes."""
    if size > most:
        raise InputError(
            f"it holds {size / (1 << 30):,.1f} GB, and the limit is {most >> 30} GB. Split it."
        )


def check_sheets(extents: list[tuple[int, int, int]]) -> None:
    """Refuse a workbook whose sheets, as rows, columns and filled cells, are nearly all empty."""
    if sum(max(0, rows * columns - 11 * filled) for rows, columns, filled in extents) > EMPTY_CELLS:
        rows, columns, _ = max(extents, key=lambda each: each[0] * each[1] - 11 * each[2])
        raise InputError(
            f"a sheet reaches to row {rows:,} and column {columns:,}, and the limit is "
            f"{EMPTY_CELLS:,} empty cells. Delete the stray cell (Ctrl+End finds it), or copy "
            "the table to a new workbook."
        )


def check_unpacked(size: int, packed: int, most: int) -> None:
    """Refuse an archive that swells beyond `most` bytes, or beyond what any text would."""
    check_size(size, most)
    if size > max(_ALWAYS_UNPACKED, PACKING_RATIO * packed):
        raise InputError(
            f"it unpacks to over {PACKING_RATIO} times its size, which is the limit. "
            "If you trust it, unpack it yourself."
        )
