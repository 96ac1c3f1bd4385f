"""Keeps the words of speeches, so that reading them in any order parses no sitting again."""

import marshal
import os
import pickle
import tempfile
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import IO, Any

from stylonet.corpus.decoding import about
from stylonet.corpus.model import Content

_MEMORY = 1 << 26


class Shelf:
    """Past 64 MB the words wait in a temporary file. Once filled, threads may share it."""

    def __init__(self) -> None:
        self._held = self._written = 0
        self._lock = threading.Lock()

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def put(self, content: Content) -> Callable[[], bytes]:
        """Store `content`, and return the `load` of its text."""
        layers = pickle.dumps(content.annotation, 5) if content.annotation else None
        # Later versions of marshal vary from run to run, and saved counts go by these bytes.
        data = marshal.dumps((content.text, content.encoding, content.removed, layers), 2)
        if self._held < _MEMORY:
            self._held += len(data)
            return partial(bytes, data)
        with about("The temporary folder"):
            self._written += self._file.write(data)
            self._file.flush()
        return _Place(self, self._written - len(data), len(data))

    def get(self, start: int, size: int) -> bytes:
        """The bytes at one place in the file."""
        if hasattr(os, "pread"):  # forked processes would share the file's position
            return os.pread(self._file.fileno(), size, start)
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)


@dataclass(slots=True)
class _Place:
    shelf: Shelf
    start: int
    size: int

    def __call__(self) -> bytes:
        return self.shelf.get(self.start, self.size)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (bytes, self())  # the shelf stays behind


def extract(data: bytes) -> Content:
    """The content that was put on a shelf."""
    text, encoding, removed, layers = marshal.loads(data)
    return Content(text, encoding, removed, layers and pickle.loads(layers))
