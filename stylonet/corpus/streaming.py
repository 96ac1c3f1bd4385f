"""Decodes a long plain text in chunks, since as one string it may take four times its size."""

import codecs
from collections.abc import Iterator

from stylonet._core.errors import InputError
from stylonet.corpus.model import Text

_EDGE = 1 << 16  # bytes; markup and Project Gutenberg's notices show within so many of an end
_CHUNK = 1 << 17


def as_it_stands(text: Text, data: bytes) -> tuple[Iterator[str], str] | None:
    """The content in chunks, and its encoding, if it is UTF-8 that reading leaves as it is."""
    if text.format.partition("+")[0] != "plain" or b"\0" in data:
        return None
    head, tail = (edge.decode(errors="ignore") for edge in (data[:_EDGE], data[-_EDGE:]))
    try:
        edges = text.read((head + tail).encode())
        sum(map(len, _chunks(data)))  # so that damage shows now
    except (InputError, UnicodeError):
        return None
    if edges.text != head.removeprefix("\ufeff") + tail:
        return None
    return _chunks(data), edges.encoding if data.isascii() or head[0] == "\ufeff" else "utf-8"


def _chunks(data: bytes) -> Iterator[str]:
    chunks = (data[start : start + _CHUNK] for start in range(0, len(data), _CHUNK))
    return codecs.iterdecode(chunks, "utf-8-sig")
