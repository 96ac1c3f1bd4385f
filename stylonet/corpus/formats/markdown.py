"""Markdown."""

import re

from markdown_it import MarkdownIt

from stylonet.corpus.decoding import decode
from stylonet.corpus.formats.web import from_html
from stylonet.corpus.model import Content

# An indented paragraph is prose here, not code.
_MARKDOWN = MarkdownIt("commonmark").enable("table").disable("code")
_MARKDOWN.parse("")  # compiles the rules, which threads must not race to do
_NOT_PROSE = (
    (
        "front",
        "front matter",
        r"\A\s*(---|\+\+\+)[ \t]*\n[\w-]+ *[:=](?s:.*?)\n(?:\1|\.\.\.)[ \t]*$",
    ),
    ("notes", "notes", r"^\[\^[^\]\s]+\]:.*(?:\n+(?: {4}|\t).*)*|\[\^[^\]\s]+\]"),
    (None, "code", r"^```+[ \t]*(?!text|txt|markdown|md)[\w{](?s:.*?)^```+"),
)


def extract(data: bytes, keep: tuple[str, ...], stated: str | None = None) -> Content:
    """The prose, without markup, addresses, footnotes and code."""
    source = decode(data, stated)
    text = source.text.replace("\r\n", "\n").replace("\r", "\n")
    removed = []
    for part, called, pattern in _NOT_PROSE:
        if part not in keep:
            text, found = re.subn(pattern, "", text, flags=re.MULTILINE)
            removed += [called] * bool(found)
    page = from_html(_MARKDOWN.render(text.replace("[^", "[ ^")), keep)
    return Content(page.text, source.encoding, tuple(sorted({*removed, *page.removed})))
