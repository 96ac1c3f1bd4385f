"""PDF with a text layer."""

import io
import logging
import re
import unicodedata
from collections import Counter

from pypdf import PdfReader
from pypdf.errors import FileNotDecryptedError

from stylonet._core.errors import InputError
from stylonet.corpus.formats.hyphens import mended
from stylonet.corpus.model import Content

# pypdf reports each flaw that it mends, which would otherwise reach the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

_LETTERS_ON_A_PAGE = 20  # fewer are a scanner's stamp or a page number


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The pages' text, without running heads, and with words that a line end broke made whole."""
    try:
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(data)).pages]
    except FileNotDecryptedError:
        raise InputError("it is encrypted. Save a copy without a password.") from None
    except Exception:  # a damaged file can fail anywhere in pypdf, in any way
        raise InputError("it is damaged, or not a PDF. Get a new copy, or remove it.") from None
    lines = [[line for line in page.splitlines() if line.strip()] for page in pages]
    bare = _without_running_heads(lines)
    pages = ["\n".join(page) for page in bare]
    blank = sum(len(page) < _LETTERS_ON_A_PAGE for page in pages)
    if 2 * blank > len(pages):
        raise InputError(
            f"{blank} of its {len(pages)} pages have no text layer. Run OCR on it first."
        )
    text = re.sub("[ﬀ-ﬆ]", lambda pair: unicodedata.normalize("NFKC", pair[0]), "\n".join(pages))
    removed = ("running heads",) * (bare != lines) + ("pages with no text layer",) * bool(blank)
    return Content(mended(text), removed=removed)


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    """Drop first and last lines that, page numbers aside, recur on a quarter of the pages."""

    def key(line: str) -> str:
        return re.sub(r"[\d\s]", "", line)

    for _ in range(2):  # a head and a page number may be lines of their own
        seen = Counter(each for page in pages for each in set(map(key, page[:1] + page[-1:])))
        heads = {line for line, times in seen.items() if times >= max(3, len(pages) / 4)}
        pages = [
            [
                line
                for at, line in enumerate(page)
                if 0 < at < len(page) - 1 or key(line) not in heads
            ]
            for page in pages
        ]
    return pages
