"""Bytes to text. chardet names the encoding, and a reading that is in doubt is refused."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from stylonet._core.errors import InputError
from stylonet.corpus import limits
from stylonet.corpus.model import Content

_UNICODE = ("utf-8", "utf-16", "utf-32")
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "charmap")
_UNUSUAL_WORD = re.compile(rb"(?<!\S)[!-~]*+[\x80-\xff]\S{0,200}")
_UNUSUAL_WORDS = 2000
# How far chardet is trusted, as chosen with benchmarks/decoding.py. It takes Windows' dashes for
# letters of Mac and DOS code pages, and Latin-1 for Latin-9, so those are not listed.
_TRUSTED = re.compile(r"cp125\d|iso8859-(\d|13)")  # at any confidence: a table of names has little
_TRUSTED_IF_CONFIDENT = re.compile(r"(koi8|cp866|cp874|cp9|tis|big5|euc|gb|shift_jis).*")
_CONFIDENT = 0.1
_RIVALS = ("mac-roman", "iso-8859-2", "koi8-r", *(f"cp125{page}" for page in range(8)))
_LEAD, _MAC_LEAD, _NO_EVIDENCE = 2.5, 1.1, 0.001  # how much better a rival must fit, to raise doubt
_WINDOWS_PUNCTUATION = "‘’“”–—…".encode("cp1252")
_DECLARED = 0.95  # chardet's confidence in a page's own statement


def codec_named(stated: str | None) -> str | None:
    """Python's name for the encoding that the user stated."""
    if not stated:
        return None
    with suppress(LookupError, ValueError):
        "a".encode(stated)  # which a codec that is not for text refuses
        if (name := codecs.lookup(stated).name) not in _NOT_FOR_FILES:
            return name
    raise InputError(
        "--encoding must name an encoding of text, such as utf-8, windows-1252, latin2 or "
        f"mac-roman; got {stated!r}."
    )


def likeliest(data: bytes) -> tuple[str | None, float]:
    """chardet's guess at the encoding, and its confidence."""
    import chardet

    if b"\n" not in data:  # line ends must change nothing, and chardet takes a lone CR for a Mac's
        data = data.replace(b"\r", b"\n")
    # Latin-1 stands for Windows-1252; so would ASCII, which decodes far faster under its own name.
    found = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=not data.isascii())
    return found["encoding"], found["confidence"]


def encoding_of(data: bytes, stated: str | None = None) -> str:
    """The encoding of `data`. The `stated` one holds for all but Unicode, which is unmistakable."""
    stated = codec_named(stated)
    encoding, confidence = likeliest(data)
    if encoding and encoding.lower().startswith(_UNICODE):
        return encoding
    if stated:
        return stated
    if encoding is None:
        raise InputError("this is a binary file, not text. Remove it or save it as text.")
    if not data.isascii() and _in_doubt(data, encoding, confidence):
        _decoded(data, "utf-8")  # names the place where it stops being that
        return "utf-8"
    return encoding


def _in_doubt(data: bytes, encoding: str, confidence: float) -> bool:
    """chardet judges a file by its start, and knows nothing of UTF-8 that has a stray byte."""
    from ftfy.badness import is_bad

    words = [word[0] for word in islice(_UNUSUAL_WORD.finditer(data), _UNUSUAL_WORDS)]
    name = codecs.lookup(encoding).name
    # ftfy knows garbled letters by sight, but suspects »Żal« too.
    if is_bad(b" ".join(words).decode(name, "ignore").replace("»", "")):
        return True
    if confidence >= _DECLARED:
        return False
    if _TRUSTED.fullmatch(name) or _reads_as_windows(data, name):
        return _fit_another_better(words, name)
    return confidence < _CONFIDENT or not _TRUSTED_IF_CONFIDENT.fullmatch(name)


def _reads_as_windows(data: bytes, encoding: str) -> bool:
    return data.decode(encoding, "ignore") == data.decode("cp1252", "replace")


def _fit_another_better(words: list[bytes], encoding: str) -> bool:
    """A novel's few accents, or its one Greek quotation, are lost on chardet among the rest."""
    import chardet

    accented = b" ".join(
        word
        for word in dict.fromkeys(words)
        if not word.translate(None, _WINDOWS_PUNCTUATION).isascii()
    )
    found = chardet.detect_all(
        accented,
        ignore_threshold=True,
        include_encodings=(encoding, *_RIVALS),
        empty_input_encoding=encoding,
    )
    reading = accented.decode(encoding, "replace")
    scores = {each["encoding"]: each["confidence"] for each in found if each["encoding"]}
    alike = [name for name in scores if accented.decode(name, "replace") == reading]
    own = max([_NO_EVIDENCE, *map(scores.__getitem__, alike)])
    return (
        scores.get("MacRoman", 0) > _MAC_LEAD * own or max(scores.values(), default=0) > _LEAD * own
    )


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        place = ""
        if isinstance(error, UnicodeDecodeError):
            before = error.object[: error.start].decode(encoding, "replace")
            line = max(before.count("\n"), before.count("\r")) + 1
            place = f" at line {line:,}, after {' '.join(before[-30:].split())!r}"
        raise InputError(
            "it is damaged or cut short, or --encoding must name its encoding (windows-1252, "
            f"mac-roman or another). It stops being {encoding}{place}."
        ) from None


def decode(data: bytes, stated: str | None = None) -> Content:
    """The text that `data` holds, in whichever encoding."""
    encoding = encoding_of(data, stated)
    return Content(_decoded(data, encoding), encoding)


@contextmanager
def about(origin: object) -> Iterator[None]:
    """Name `origin` in any complaint about a file's content, or failure to read it."""
    try:
        yield
    except (OSError, InputError) as error:
        reason = f"{error.strerror or error}." if isinstance(error, OSError) else error.message
        named = reason.startswith(str(origin))
        raise InputError(reason if named else f"{origin}: {reason}") from None


def read_text_file(path: Path, stated: str | None = None) -> str:
    """A small file that a person wrote, such as a word list or a recipe."""
    with about(path):
        limits.check_size(path.stat().st_size)
        return decode(path.read_bytes(), stated).text
