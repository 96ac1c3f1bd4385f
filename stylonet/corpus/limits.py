"""The largest input that is read. Each limit is far above what real corpora need."""

from stylonet.errors import InputError

TEXT_BYTES = 1 << 30  # one text or workbook, which is held whole, also once it is unpacked
UNPACKED_BYTES = 50 << 30  # a whole zip, or a table; these are read piece by piece
PACKING_RATIO = 500  # text packs about 3 to 1, and a table that is nearly all zeros 200 to 1
XML_DEPTH = 2048  # the parser's own limit
_ALWAYS_UNPACKED = 64 << 20


def check_size(size: int, most: int = TEXT_BYTES) -> None:
    """Refuse a file of more than `most` bytes."""
    if size > most:
        raise InputError(
            f"it holds {size / (1 << 30):,.1f} GB, and the limit is {most >> 30} GB. Split it."
        )


def check_unpacked(size: int, packed: int, most: int) -> None:
    """Refuse an archive that swells beyond `most` bytes, or beyond what any text would."""
    check_size(size, most)
    if size > max(_ALWAYS_UNPACKED, PACKING_RATIO * packed):
        raise InputError(
            f"it unpacks to over {PACKING_RATIO} times its size, which is the limit. "
            "If you trust it, unpack it yourself."
        )
