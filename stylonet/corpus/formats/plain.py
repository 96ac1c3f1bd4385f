"""Plain text."""

import re

from stylonet.corpus.decoding import decode
from stylonet.corpus.model import Content

_DISGUISED = re.compile(
    r"\s*(?:(?P<web>(?:<\?xml[^>]*>\s*)?<(?:!doctype )?html)|(?P<tei><\?xml|<TEI)"
    r"|(?P<rtf>\{\\rtf)|(?P<subtitles>WEBVTT\b|\d+\s+[\d:,.]{9,12} *--> *\d))",
    re.IGNORECASE,
)


def extract(data: bytes, keep: tuple[str, ...], stated: str | None = None) -> Content:
    """The text. Markup that was saved as .txt is read as markup, lest its tags count as words."""
    content = decode(data, stated)
    found = _DISGUISED.match(content.text)
    if found is None:
        return content
    if found["rtf"]:
        from stylonet.corpus.formats import rtf

        return rtf.extract(data, keep)
    if found["subtitles"]:
        from stylonet.corpus.formats import subtitles

        return subtitles.extract(data, keep, stated)
    from stylonet.corpus.formats import tei, web

    return (web if found["web"] else tei).extract(data, keep, stated)
