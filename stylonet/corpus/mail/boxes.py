"""Tells mail from other files, and finds the messages in a mailbox."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError
from stylonet.corpus import limits
from stylonet.corpus.decoding import decode
from stylonet.corpus.files import File
from stylonet.corpus.formats import READER_OF

_SUFFIXES = (".eml", ".emlx", ".mbox", ".mbx")
_BLOCK = 1 << 22
_SNIFFED = 4096
# Not every mailbox escapes a body's "From ", so a header must follow, and be a usual one unless
# the line has a time in it.
_ENVELOPE = re.compile(
    rb"\nFrom (?:(?=[^\n]{0,400}\d:\d\d)[^\n]*\n(?=[\w-]+:)|[^\n]{0,400}\n"
    rb"(?=(?i:from|return-path|received|message-id|delivered-to|content-type|x-[\w-]+):))"
)
_HEADERS = re.compile(rb"\s*(?:From [^\n]*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*){2,}")
# A typed memo has From and Subject too, but no address and no trace of delivery.
_DELIVERED = re.compile(
    rb"^(?:message-id|return-path|received|mime-version):|^from:.*(?:@|\S at \S+\.\w)",
    re.IGNORECASE | re.MULTILINE,
)
_MOZILLA_STATUS = re.compile(rb"\nX-Mozilla-Status: ([\da-f]{4})\r?\n")
_BOOKKEEPING = re.compile(
    r"dovecot(\.(index|list|mailbox)|-(uid|keywords|acl)).*|courier(imap|pop3).*|.*\.msf"
    r"|maildir(folder|size)|subscriptions|table_of_contents"
)


def is_bookkeeping(folders: tuple[str, ...], file: File) -> bool:
    """Whether this is a mail program's index, or a delivery that a Maildir has not finished."""
    unfinished = folders[-1:] == ("tmp",) and re.match(r"\d{9,}\.", file.name)
    return bool(unfinished or _BOOKKEEPING.fullmatch(file.name))


def is_deleted(message: bytes) -> bool:
    """Thunderbird leaves a deleted message in its file, and sets a bit in one of its top lines."""
    status = _MOZILLA_STATUS.search(message, 0, 500)
    return bool(status and int(status[1], 16) & 8)


def is_mail(folders: tuple[str, ...], file: File) -> bool:
    """Whether a file belongs to mail: by its extension, or else by how it starts."""
    suffix = file.suffix.removesuffix(".gz")
    if suffix in _SUFFIXES or is_bookkeeping(folders, file):
        return True
    if not file.size:  # Thunderbird keeps an empty folder as an empty file beside its index
        return Path(f"{file.path}.msf").exists()
    if READER_OF.get(suffix, "plain") == "plain":
        with suppress(OSError, InputError), file.unpacked() as stream:  # its reader will say why
            start = stream.read(_SNIFFED)
            if b":" in start[:500]:
                headers = _HEADERS.match(_plain_start(start))
                return bool(headers and _DELIVERED.search(headers[0]))
    return False


def _plain_start(start: bytes) -> bytes:
    """Enough of ASCII to know a header by, whatever the encoding and line ends."""
    return (
        start.translate(None, b"\0\xef\xbb\xbf\xfe\xff")
        .replace(b"\r\n", b"\n")
        .replace(b"\r", b"\n")
    )


def messages_in(file: File, stated: str | None = None) -> Iterator[tuple[bytes, int | None, bool]]:
    """Each message, its offset if `load_message` can get it there, and whether this is an mbox."""
    with file.unpacked() as stream:
        start = stream.read(_BLOCK)
        direct = file.member is None and not file.name.lower().endswith(".gz")
        if b"\0" in start[:100] or (b"\n" not in start and b"\r" in start):
            # An editor saved it, as UTF-16 or with the old Mac's line ends.
            data = start + stream.read(limits.TEXT_BYTES)
            limits.check_size(len(data))
            text = io.StringIO(decode(data, stated).text, newline=None).read()
            start, direct = text.encode(), False
        enveloped = re.match(rb"(?:\xef\xbb\xbf|\s)*From ", start) and file.suffix != ".eml"
        if enveloped or file.suffix.startswith((".mbox", ".mbx")):
            for message, offset in _split(start, stream, file.size):
                yield message, offset if direct else None, True
        else:
            message = start + stream.read(limits.TEXT_BYTES) if len(start) == _BLOCK else start
            limits.check_size(len(message))
            offset = 0
            # Apple Mail writes the message's length before it, and its own settings after it.
            if file.suffix == ".emlx" and (length := re.match(rb"(\d{1,10}) *\n", message)):
                offset = length.end()
                message = message[offset : offset + int(length[1])]
            yield message, offset if direct else None, False


def _split(held: bytes, stream: Any, packed_size: int) -> Iterator[tuple[bytes, int]]:
    offset = 0
    while True:
        start = 0
        for envelope in _ENVELOPE.finditer(held):
            yield held[start : envelope.start() + 1], offset + start
            start = envelope.start() + 1
        held, offset = held[start:], offset + start
        limits.check_size(len(held))
        limits.check_unpacked(offset + len(held), packed_size, limits.UNPACKED_BYTES)
        # Reading as much again keeps the time linear where one message spans many blocks.
        if not (block := stream.read(max(_BLOCK, len(held)))):
            yield held, offset
            return
        held += block


def load_message(path: str, offset: int, size: int) -> bytes:
    """One message's bytes."""
    with Path(path).open("rb") as file:
        file.seek(offset)
        return file.read(size)
