"""Files on disk and inside zips, as handles that can be pickled and shared between threads."""

import gzip
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, NamedTuple

from stylonet._core.errors import InputError
from stylonet.corpus import limits
from stylonet.corpus.decoding import about

_UTF8_NAMES = 0x800  # a zip member's flag
_EXTENSION = re.compile(r"(?<=.)\.[a-z][a-z0-9]{0,7}(\.gz)?$", re.IGNORECASE)


class File(NamedTuple):
    """A file, or one member of a zip."""

    origin: str  # as the user would write it
    name: str
    size: int
    path: str  # absolute, so that a worker in another folder finds it
    member: str | None = None

    @classmethod
    def at(cls, path: Path) -> "File":
        """The file at `path`."""
        with about(path):
            return cls(str(path), path.name, path.stat().st_size, str(path.absolute()))

    @property
    def suffix(self) -> str:
        """The extension in lower case, such as ``.txt`` or ``.csv.gz``."""
        if self.name.endswith(".txt"):
            return ".txt"
        found = _EXTENSION.search(self.name)
        return found[0].lower() if found else ""

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The bytes, as a stream."""
        if self.member is None:
            with Path(self.path).open("rb") as stream:
                yield stream
        else:
            with unzipping(), _archive(self.path).open(self.member) as member:
                yield member

    @contextmanager
    def unpacked(self) -> Iterator[Any]:
        """`open`, through gzip if the name ends in ``.gz``."""
        with self.open() as stream, unzipping():
            yield gzip.GzipFile(fileobj=stream) if self.name.lower().endswith(".gz") else stream

    def load(self) -> bytes:
        """All the bytes."""
        if self.member is None:
            with open(self.path, "rb", buffering=0) as file:  # noqa: PTH123 (twice as quick)
                return file.readall()
        with self.open() as stream:
            return stream.read(self.size)


@contextmanager
def unzipping() -> Iterator[None]:
    """Report the many ways in which a zip can be unreadable as one."""
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError):
        raise InputError(
            "it is damaged, or not what its extension says. Get a new copy, or remove it."
        ) from None


def checked_zip(source: str | IO[bytes], most: int) -> zipfile.ZipFile:
    """Open a zip that unpacks to `most` bytes at most."""
    with unzipping():
        archive = zipfile.ZipFile(source)
        members = archive.infolist()
        if any(member.header_offset < 0 for member in members):
            raise zipfile.BadZipFile
    if any(member.flag_bits & 1 for member in members):
        raise InputError("it has a password. Unpack it first.")
    packed = sum(member.compress_size for member in members)
    limits.check_unpacked(sum(member.file_size for member in members), packed, most)
    return archive


def _archive(path: str) -> zipfile.ZipFile:
    status = os.stat(path)  # noqa: PTH116
    return _kept_open(path, status.st_mtime_ns, status.st_size, os.getpid())


@lru_cache(maxsize=8)
def _kept_open(path: str, *_version: int) -> zipfile.ZipFile:
    # Opening reads the whole index, which once for each member would take quadratic time.
    return checked_zip(path, limits.UNPACKED_BYTES)


def members_of(archive: File) -> Iterator[tuple[tuple[str, ...], File]]:
    """Each file in a zip, with the folders that it lies in."""
    with about(archive.origin):
        members = _archive(archive.path).infolist()
    for member in members:
        spelled = member.filename.replace("\\", "/")
        if not member.flag_bits & _UTF8_NAMES:
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
                spelled = spelled.encode("cp437").decode()
        *folders, name = spelled.split("/")
        if name:
            origin = f"{archive.origin}/{spelled}"
            file = File(origin, name, member.file_size, archive.path, member.filename)
            yield tuple(folder for folder in folders if folder not in ("", ".")), file
