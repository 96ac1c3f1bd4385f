"""A list for what must be gone through again, and may be as large as the corpus."""

import pickle
import tempfile
from typing import Generic, TypeVar

Item = TypeVar("Item")

_MEMORY = 1 << 26


class Spool(Generic[Item]):
    """Past 64 MB the items wait in a temporary file. For one thread at a time."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_MEMORY)  # noqa: SIM115
        self._places = [0]

    def __len__(self) -> int:
        return len(self._places) - 1

    def __getitem__(self, at: int) -> Item:
        self._file.seek(self._places[at])
        return pickle.load(self._file)

    def append(self, item: Item) -> None:
        """Store a copy of `item`."""
        self._file.seek(self._places[-1])
        pickle.dump(item, self._file, protocol=5)
        self._places.append(self._file.tell())

    def close(self) -> None:
        """Free the memory or file."""
        self._file.close()
