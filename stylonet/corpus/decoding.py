"""Bytes to text."""

from pathlib import Path

from stylonet.corpus.model import Content
from stylonet.errors import InputError


def decode(data: bytes) -> Content:
    """The text that `data` holds, in whichever encoding."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError("this is a binary file, not text. Remove it or save it as text.")
    return Content(data.decode(encoding), encoding)


def read_text_file(path: Path) -> str:
    """A small file that a person wrote, such as a word list or a recipe."""
    try:
        return decode(path.read_bytes()).text
    except (OSError, InputError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', error)}") from None
