"""Saved counts. Each file is named by a hash of all that made it, so none can be stale."""

import hashlib
import json
import sys
import unicodedata
import uuid
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from stylonet._core.errors import OutputError
from stylonet.corpus import Text
from stylonet.corpus.decoding import about
from stylonet.text.bags import Bag, Counter
from stylonet.text.reading import Seen

_MAGIC = b"stylonet counts 1\n"  # with the format's version
_READERS = (
    "chardet",
    "ftfy",
    "ftfy",
    "lxml",
    "pypdf",
    "markdown-it-py",
    "cssselect2",
    "tinycss2",
    "striprtf",
    "webvtt-py",
    "numpy",
    "stopwordsiso",
    "simplemma",
    "snowballstemmer",
)

Counted = tuple[Bag, Seen]


@cache
def _program_digest() -> str:
    """Changes with any code that reads or counts, ours or a library's."""
    from importlib.metadata import version

    package = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for layer in ("corpus", "text"):
        for source in sorted((package / layer).rglob("*.py")):
            digest.update(source.read_bytes())
    versions = [sys.version, sys.byteorder, unicodedata.unidata_version, *map(version, _READERS)]
    return f"{digest.hexdigest()} {versions}"


def _checksum(path: Path, body: bytes) -> bytes:
    """It covers the name too, so that no file can pass for another."""
    return zlib.crc32(body, zlib.crc32(path.name.encode())).to_bytes(4)


@dataclass(frozen=True)
class SavedCounts:
    """A folder of bags. Several runs, or a cluster's workers, may share it."""

    folder: Path

    def path(self, text: Text, data: bytes, counter: Counter) -> Path:
        """Where the counts of these bytes, read and counted in this way, belong."""
        digest = hashlib.sha256(f"{_program_digest()} {text.format!r} {counter!r}\n".encode())
        digest.update(data)
        return self._named(digest.hexdigest())

    def path_for_all(self, texts: Iterable[Text], settings: object) -> Path:
        """Where something that was learned from all these texts belongs."""
        digest = hashlib.sha256(f"{_program_digest()} {settings!r}\n".encode())
        for text in texts:
            with about(text.origin):
                data = text.load()
            digest.update(f"{text.format!r} {len(data)}\n".encode())
            digest.update(data)
        return self._named(digest.hexdigest())

    def _named(self, name: str) -> Path:
        return self.folder / name[:2] / f"{name[2:]}.counts"

    @staticmethod
    def read(path: Path) -> bytes | None:
        """What was written to `path`, unless it is absent or damaged."""
        try:
            saved = path.read_bytes()
        except OSError:
            return None
        checksum, body = saved[len(_MAGIC) : len(_MAGIC) + 4], saved[len(_MAGIC) + 4 :]
        return body if saved.startswith(_MAGIC) and checksum == _checksum(path, body) else None

    @classmethod
    def load(cls, path: Path) -> Counted | None:
        """The counts at `path`, unless they are absent or damaged."""
        if (body := cls.read(path)) is None:
            return None
        header, _, arrays = body.partition(b"\n")
        removed, glimpse, sizes = json.loads(header)
        # A copy, since Numba would compile every kernel again for read-only arrays.
        raw = np.frombuffer(bytearray(arrays), np.uint8)
        *numbers, spellings = (raw[a:b] for a, b in pairwise(accumulate(sizes, initial=0)))
        bag = Bag._make([*(each.view(np.uint32) for each in numbers), spellings])
        return bag, (tuple(removed), bytes.fromhex(glimpse))

    def save(self, path: Path, counted: Counted) -> None:
        """Store counts."""
        bag, (removed, glimpse) = counted
        header = json.dumps([removed, glimpse.hex(), [array.nbytes for array in bag]]).encode()
        self.write(path, b"".join([header, b"\n", *(array.data for array in bag)]))

    def write(self, path: Path, body: bytes) -> None:
        """Store `body`, whole or not at all."""
        # Not through tempfile, whose files only their owner can read.
        partial = path.with_name(f".{uuid.uuid4().hex}.counts")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(_MAGIC + _checksum(path, body) + body)
            partial.replace(path)
        except OSError as error:
            with suppress(OSError):
                partial.unlink()
            if self.read(path):  # Windows replaces no file that another run is reading
                return
            raise OutputError(
                f"Cannot save counts in {self.folder}: {error.strerror}. Choose another --cache."
            ) from None
