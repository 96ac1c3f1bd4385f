"""Removes what Project Gutenberg adds to a book."""

import re

from stylonet.corpus.model import Content

_EDGE = 5000  # a header or licence names the project within this many characters of the edge
_LINE = r"(?<![^\r\n])[^\S\r\n]*"
_BOOK = r"\s+OF\s+(?:THE|THIS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
_START = re.compile(
    rf"\*\*\*\s*START{_BOOK}(?:[^*]{{0,300}}\*\*\*|[^\r\n]*)|\*END[* ]THE SMALL PRINT[^\r\n]*",
    re.IGNORECASE,
)
_END = re.compile(
    rf"\*\*\*\s*END{_BOOK}|\*\*\*\s*START: FULL LICENSE|{_LINE}"
    r"(?:End\s+of\s+(?:the\s+|this\s+)?|Ende\s+dieses\s+|Fin\s+de\s+)Proje[ck]t\s+Gutenberg",
    re.IGNORECASE,
)
_CREDIT = re.compile(
    r"\s*\[?(?:Produced by|Transcribed (?:from|by)|Transcriber.s note|Credit for (?:this )?e-?text|"
    r"(?:This )?(?:Project Gutenberg )?E-?(?:text|book) (?:was )?(?:prepared|produced) by|"
    r"Note: (?:Project Gutenberg|Images of the original pages))"
    r"(?s:.{0,600}?)(?:\r\n|\n|\r(?!\n))[^\S\r\n]*[\r\n]",
    re.IGNORECASE,
)
_NOTICE = re.compile(r"<<THIS ELECTRONIC VERSION OF[^>]{0,1000}>>")
_HEADER_LENGTH = 30_000
_FOOTER_LENGTH = 60_000


def without_gutenberg(content: Content) -> Content:
    """The book alone. Other texts pass at the cost of a glance at their two ends."""
    text = content.text
    edges = text if len(text) < 2 * _EDGE else text[:_EDGE] + text[-_EDGE:]
    if "Gutenberg" not in edges and "GUTENBERG" not in edges:
        return content
    tail = max(0, len(text) - _FOOTER_LENGTH)
    end = found.start() if (found := _END.search(text, tail)) else len(text)
    marks = _START.finditer(text, 0, min(end, _HEADER_LENGTH))
    start = max((mark.end() for mark in marks), default=0)
    while start and (credit := _CREDIT.match(text, start, end)):
        start = credit.end()
    annotation = content.annotation and content.annotation.within(start, end)
    book = text[start:end] if annotation else _NOTICE.sub(" ", text[start:end])
    if len(book) == len(text):
        return content
    removed = (*content.removed, "Project Gutenberg's notices")
    return Content(book, content.encoding, removed, annotation)
