"""Files that are compressed whole."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable
from typing import Any

from stylonet._core.errors import InputError
from stylonet.corpus import limits
from stylonet.corpus.files import File

_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"BZh": bz2.open,
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
}
_BLOCK = 1 << 24


def unpacked(file: File) -> bytes:
    """The file's bytes, through bzip2, gzip or xz if it starts as theirs do."""
    limits.check_size(file.size)
    data = file.load()
    opener = next((each for sign, each in _OPENERS.items() if data.startswith(sign)), None)
    if opener is None:
        return data
    blocks = []
    try:
        with opener(io.BytesIO(data)) as stream:
            while block := stream.read(_BLOCK):
                blocks.append(block)
                limits.check_unpacked(sum(map(len, blocks)), len(data), limits.TEXT_BYTES)
    except (OSError, EOFError, lzma.LZMAError, zlib.error):
        raise InputError("it is damaged, or cut short. Get a new copy, or remove it.") from None
    return b"".join(blocks)
