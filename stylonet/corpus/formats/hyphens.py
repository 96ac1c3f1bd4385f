"""Joins the words that the ends of printed lines broke."""

import re

_BROKEN = re.compile(r"\b([^\W\d]+)([-\xad‐]) *\n *([^\W\d]+)")


def mended(text: str) -> str:
    """Join the words that a line end broke. The text's other words show which are compounds."""
    words = set(re.findall(r"[^\W\d]+", _BROKEN.sub(" ", text).lower()))
    compounds = set(re.findall(r"\b\w+-\w+", text.lower()))

    def mend(broken: re.Match[str]) -> str:
        first, hyphen, second = broken.groups()
        two_words = f"{first}-{second}".lower() in compounds or (
            (first + second).lower() not in words
            and (second.istitle() or words.issuperset((first.lower(), second.lower())))
        )
        return f"{first}-{second}" if two_words and hyphen != "\xad" else first + second

    return _BROKEN.sub(mend, text)
