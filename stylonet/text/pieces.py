"""Keeps a very long text out of memory, in pieces that give the same tokens apart as together."""

import re
import tempfile
import unicodedata
import weakref
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

from stylonet.corpus.formats.hyphens import HYPHENS

LONG = 1 << 22  # characters; few novels have as many
_PIECE = 1 << 17
# No token, rule, accent or broken word reaches across the start of these.
_CUT = re.compile(rf"(?<=[^{HYPHENS}\s\d])\s|(?<=[{HYPHENS}\d\s]{{100}})\s|[、。，]")


class LongText:
    """A text in NFC, in a temporary file. It is sliced like a string, by one thread at a time."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self.cuts, self._places = [0], [0]  # the pieces' bounds, in characters and in bytes
        for piece in _recut(chunks):
            self._file.write(piece.encode(errors="surrogatepass"))
            self.cuts.append(self.cuts[-1] + len(piece))
            self._places.append(self._file.tell())

    def __len__(self) -> int:
        return self.cuts[-1]

    def __getitem__(self, part: slice) -> str:
        start, stop, _ = part.indices(len(self))
        if start >= stop:
            return ""
        first, after = bisect_right(self.cuts, start) - 1, bisect_right(self.cuts, stop - 1)
        self._file.seek(self._places[first])
        data = self._file.read(self._places[after] - self._places[first])
        lead = self.cuts[first]
        return data.decode(errors="surrogatepass")[start - lead : stop - lead]


def _recut(chunks: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    for chunk in chunks:
        for start in range(0, len(chunk), _PIECE):
            part = chunk[start : start + _PIECE]
            if held and (cut := _CUT.search(part)):
                yield unicodedata.normalize("NFC", "".join([*held, part[: cut.start()]]))
                held, part = [], part[cut.start() :]
            held.append(part)
    yield unicodedata.normalize("NFC", "".join(held))


Prose = str | LongText


def pieces(text: Prose) -> Iterator[str]:
    """A long text's pieces, or a string whole."""
    if isinstance(text, str):
        return iter([text])
    return (text[start:stop] for start, stop in pairwise(text.cuts))
