"""CCL and its forerunner XCES, the XML of Polish taggers."""

from stylonet.corpus.formats.markup import parse_xml
from stylonet.corpus.formats.tagged import RunningText
from stylonet.corpus.model import Content


def extract(data: bytes, keep: tuple[str, ...], stated: str | None = None) -> Content:
    """The running text. Of a word's readings, the one that the tagger chose counts."""
    root, encoding = parse_xml(data, stated)
    text = RunningText(root.find(".//{*}ns") is not None)
    for element in root.iter("{*}tok", "{*}ns", "{*}sentence", "{*}chunk"):
        name = element.tag.rpartition("}")[2]
        if name == "tok":
            readings = element.findall("{*}lex")
            chosen = max(readings, key=lambda each: each.get("disamb") == "1", default=element)
            text.write(element.findtext("{*}orth", "").strip())
            text.annotate(*(chosen.findtext(part, "").strip() for part in ("{*}base", "{*}ctag")))
        elif name == "ns":
            text.gap = text.gap.strip(" ")
        elif name == "sentence" or element.get("type") == "s":
            text.end_sentence()
        else:
            text.end_paragraph()
    return text.content(encoding)
