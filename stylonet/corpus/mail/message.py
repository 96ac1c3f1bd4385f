"""One message's headers, and the text of its MIME parts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from typing import Any

from stylonet._core.errors import InputError
from stylonet.corpus.decoding import decode, likeliest
from stylonet.corpus.mail.cleaning import FORWARDED, QUOTES, SIGNATURES
from stylonet.corpus.model import Content

Headers = dict[bytes, bytes]  # names in lower case

_HEAD = re.compile(
    rb"(?:\xef\xbb\xbf|\s)*(?:From (?P<envelope>.*)\n)?"
    rb"(?P<fields>(?:[!-9;-~]+:.*(?:\n[ \t].*)*\n?)*)"
)
_STRAY_LINES = re.compile(
    rb"(?:.+\n){1,20}?(?i:message-id|references|in-reply-to|content-type):.*\n(?:.+\n)*"
)
_FIELD = re.compile(rb"([!-9;-~]+):[ \t]*(.*(?:\n[ \t].*)*)")
_CHARSET = re.compile(rb"charset=\W?([\w-]+)", re.IGNORECASE)
_SOFT_BREAK = re.compile(r"^(?!>|-- $)(.*) \n(?!>)", re.MULTILINE)
_HTML_QUOTES = "//blockquote | //*[contains(@class, 'yahoo_quoted')]"
_HTML_SIGNATURES = (
    "//*[contains(@class, 'gmail_signature') or contains(@class, 'moz-signature')"
    " or @id='Signature' or @id='AppleMailSignature']"
)


def split_message(data: bytes) -> tuple[Headers, bytes, bytes]:
    """The headers, by name and as written, and the body. An mbox's own line is ``envelope``."""
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    head: Any = _HEAD.match(data)
    stop = head.end()
    if head["fields"] and (stray := _STRAY_LINES.match(data, stop)):  # a header was badly wrapped
        stop = stray.end()
    fields = _FIELD.findall(data, head.start("fields"), stop)
    headers = {name.lower(): value for name, value in reversed(fields)}
    headers[b"envelope"] = head["envelope"] or b""
    return headers, head["fields"].rstrip(b"\n"), data[stop:].removeprefix(b"\n")


def _decoded(data: bytes, charset: str | None, stated: str | None) -> Content:
    # Archives drop the label, or convert the text and keep it. Valid UTF-8 is no accident.
    label = "cp1252" if charset == "iso-8859-1" else charset or "utf-8"
    for encoding in (label, "utf-8") if data.isascii() else ("utf-8", label):
        with suppress(LookupError, ValueError):
            return Content(data.decode(encoding), encoding)
    return decode(data, stated)


def header_text(headers: Headers, name: bytes, stated: str | None = None) -> str:
    """A header as a person would read it, on one line."""
    value = headers.get(name, b"")
    if value.isascii():
        text = value.decode()
    else:
        try:
            text = _decoded(value, _charset(headers), stated).text
        except InputError:  # a name is too short to be sure of, and no reason to lose a message
            text = value.decode(likeliest(value)[0] or "utf-8", "replace")
    if "=?" in text:
        text = re.sub(r"(?:=\?[^?\s]+\?[bqBQ]\?[^?]*\?=(?:\s+(?==\?))?)+", _encoded_words, text)
    return " ".join(text.split())


def _encoded_words(words: re.Match[str]) -> str:
    try:
        parts = decode_header(words[0])
        return "".join(_decoded(data, charset, None).text for data, charset in parts)
    except (HeaderParseError, InputError, AttributeError):
        return words[0]


def _charset(headers: Headers) -> str | None:
    found = _CHARSET.search(headers.get(b"content-type", b""))
    return found[1].decode().lower() if found else None


def body_text(
    headers: Headers, head: bytes, body: bytes, keep: tuple[str, ...], stated: str | None
) -> Content:
    """The text that a mail program would show, without attachments."""
    kind = headers.get(b"content-type", b"text/plain").lower()
    transfer = headers.get(b"content-transfer-encoding", b"8bit").lower()
    # Most list mail needs no MIME parser, which would take longer than all the rest.
    if kind.startswith(b"text/plain") and b"delsp" not in kind and b"bit" in transfer:
        return _decoded(body, _charset(headers), stated)
    try:
        parts = list(_shown(message_from_bytes(head + b"\n\n" + body), keep, stated))
    except RecursionError:
        raise InputError("its parts are nested too deeply.") from None
    return Content(
        "\n\n".join(part.text for part in parts if part.text).replace("\r\n", "\n"),
        next((part.encoding for part in parts if part.encoding), ""),
        tuple(what for part in parts for what in part.removed),
    )


def _shown(part: Message, keep: tuple[str, ...], stated: str | None) -> Iterator[Content]:
    kind = part.get_content_type()
    payload: Any = part.get_payload() if part.is_multipart() else part.get_payload(decode=True)
    if kind == "message/rfc822" and "quotes" not in keep:
        yield Content("", removed=(FORWARDED,))
    elif kind == "multipart/alternative" and part.is_multipart():
        plain_first = sorted(payload, key=lambda each: each.get_content_type() != "text/plain")
        versions = (list(_shown(each, keep, stated)) for each in plain_first)
        yield from next((each for each in versions if any(p.text.strip() for p in each)), ())
    elif kind.startswith(("multipart/", "message/rfc822")) and part.is_multipart():
        for each in payload:
            yield from _shown(each, keep, stated)
    elif (
        kind not in ("text/plain", "text/html", "text/enriched")
        # An archive that flattened the parts may have kept their header.
        and not kind.startswith("multipart/")
    ) or (part.get_content_disposition() == "attachment" or part.get_filename()):
        yield Content("", removed=("attachments",))
    else:
        content = _decoded(payload or b"", part.get_content_charset(), stated)
        text = content.text.replace("\r\n", "\n")
        if kind in ("text/html", "text/enriched"):
            page = _html_text(text, keep)
            yield Content(page.text, content.encoding, page.removed)
        else:
            joined = str(part.get_param("delsp")).lower() == "yes"
            yield Content(_SOFT_BREAK.sub(r"\1", text) if joined else text, content.encoding)


def _html_text(html: str, keep: tuple[str, ...]) -> Content:
    """HTML with the lines and the quotation marks that it would have as plain text."""
    from lxml import etree

    from stylonet.corpus.formats.web import from_html, parse_html

    if (root := parse_html(html)) is None:
        return Content("")
    removed = []
    for part, called, path, mark in (
        ("quotes", QUOTES, _HTML_QUOTES, ">"),
        ("signatures", SIGNATURES, _HTML_SIGNATURES, ""),
    ):
        for element in () if part in keep else root.xpath(path):
            element.clear(keep_tail=True)
            element.text = mark
            removed.append(called)
    for element in root.xpath("//*[not(ancestor::pre)]"):
        if element.tag != "pre":
            element.text = element.text and element.text.replace("\n", " ")
        element.tail = element.tail and element.tail.replace("\n", " ")
    for element in root.iter("br"):
        element.tail = "\n" + (element.tail or "").lstrip(" ")
    etree.strip_tags(root, "br")
    page = from_html(etree.tostring(root, encoding=str, method="html"), keep)
    lines = (line.lstrip() for line in page.text.replace("\xa0", " ").split("\n"))
    return Content("\n".join(lines), removed=(*removed, *page.removed))
