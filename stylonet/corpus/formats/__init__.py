"""One reader for each format of text: ``extract(data, keep) -> Content``.

`keep` names the parts that count although they are removed by default. A reader's module, and the
library behind it, is imported when the first such file is read. Readers of formats that may be in
any encoding take a third argument, the one that the user stated.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from importlib import import_module

from stylonet._core.errors import InputError
from stylonet.corpus.formats import tagged
from stylonet.corpus.formats.gutenberg import without_gutenberg
from stylonet.corpus.model import Content

READER_OF = {
    **dict.fromkeys((".txt", ".text"), "plain"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".xml", ".tei"), "tei"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "web"),
    ".docx": "docx",
    ".odt": "odt",
    ".rtf": "rtf",
    **dict.fromkeys((".vtt", ".srt"), "subtitles"),
    ".epub": "epub",
    ".pdf": "pdf",
}
AS_WRITTEN = "as-written"  # in `keep`: the spelling of the source, not an editor's regular one
_IN_ANY_ENCODING = ("plain", "markdown", "tei", "web", "subtitles")
_FROM_PYTHON = ("string", "tokens")
_CCL = re.compile(rb"<(?:chunkList|cesAna)[\s>]")
_OTHER_TAGGED_XML = re.compile(rb"<D-Spin[\s>]|<token id=.\d+.>\s*<word>")  # TCF, CoreNLP


@cache
def extractor(
    reader: str, keep: tuple[str, ...], encoding: str | None = None
) -> tuple[Callable[[bytes], Content], str]:
    """The `extract` and `format` of a text that `reader` reads."""
    stated = (encoding,) if encoding and reader in _IN_ANY_ENCODING else ()
    return partial(_extract, reader, keep, stated), "+".join((reader, *sorted(keep), *stated))


def keeping(extract: Callable[[bytes], Content], part: str) -> Callable[[bytes], Content]:
    """`extract` with one more entry in its `keep`, if it came from `extractor`."""
    if not isinstance(extract, partial) or extract.func is not _extract:
        return extract
    reader, keep, *others = extract.args
    return partial(_extract, reader, (*keep, part), *others, **extract.keywords)


@cache
def _reader(name: str) -> Callable[..., Content]:
    return import_module(f"stylonet.corpus.formats.{name}").extract


def _content(reader: str, keep: tuple[str, ...], stated: tuple[str, ...], data: bytes) -> Content:
    """Tagged text is known by its content, whatever it was saved as, lest tags count as words."""
    if reader in _IN_ANY_ENCODING:
        start = tagged.head_of(data[:2000])
        if _CCL.search(start):
            return _reader("ccl")(data, keep, *stated)
        if _OTHER_TAGGED_XML.search(start):
            raise InputError("this tagger's XML cannot be read. Have it write CoNLL-U.")
        if read := tagged.reader_for(data):
            return tagged.read(read, data, *stated)
    content = _reader(reader)(data, keep, *stated)
    if reader in (*_FROM_PYTHON, "plain") or content.annotation:
        return content
    if read := tagged.reader_for(content.text[: tagged.HEAD + 1].encode(errors="replace")):
        found = read(content.text.encode(errors="replace"))
        return replace(found, encoding=content.encoding, removed=content.removed)
    return content


def _extract(
    reader: str,
    keep: tuple[str, ...],
    stated: tuple[str, ...],
    data: bytes,
    as_written: bool = False,
) -> Content:
    keep += (AS_WRITTEN,) * as_written
    content = _content(reader, keep, stated, data)
    if "gutenberg" not in keep:
        content = without_gutenberg(content)
    if reader not in _FROM_PYTHON and (not content.text or content.text.isspace()):
        apart = f" apart from {', '.join(content.removed)}" if content.removed else ""
        raise InputError(f"it holds no text{apart}. Remove it, or put its text in.")
    return content
