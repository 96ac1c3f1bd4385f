"""Bytes to text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stylonet.corpus import limits
from stylonet.corpus.model import Content
from stylonet.errors import InputError


def encoding_of(data: bytes, stated: str | None = None) -> str:
    """The encoding in which `data` is written, unless the user has `stated` it."""
    if stated:
        return stated
    import chardet

    if b"\n" not in data:  # line ends must change nothing, and chardet takes a lone CR for a Mac's
        data = data.replace(b"\r", b"\n")
    # Latin-1 stands for Windows-1252; so would ASCII, which decodes far faster under its own name.
    found = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=not data.isascii())
    encoding = found["encoding"]
    if encoding is None:
        raise InputError("this is a binary file, not text. Remove it or save it as text.")
    return encoding


def decode(data: bytes, stated: str | None = None) -> Content:
    """The text that `data` holds, in whichever encoding."""
    encoding = encoding_of(data, stated)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError(f"its {encoding} is damaged or cut short. Save it again.") from None
    return Content(text, encoding)


@contextmanager
def about(origin: object) -> Iterator[None]:
    """Name `origin` in any complaint about a file's content, or failure to read it."""
    try:
        yield
    except (OSError, InputError) as error:
        reason = f"{error.strerror or error}." if isinstance(error, OSError) else error
        named = str(reason).startswith(str(origin))
        raise InputError(reason if named else f"{origin}: {reason}") from None


def read_text_file(path: Path, stated: str | None = None) -> str:
    """A small file that a person wrote, such as a word list or a recipe."""
    with about(path):
        limits.check_size(path.stat().st_size)
        return decode(path.read_bytes(), stated).text
