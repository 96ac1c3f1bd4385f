"""A list of tokens from Python, kept as UTF-8 with a line for each."""

from dataclasses import replace

from stylonet.corpus.formats.tagged import RunningText
from stylonet.corpus.model import Content


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The tokens with spaces between, marked so that no tokeniser splits them again."""
    text = RunningText(True)
    for token in data.decode().split("\n"):
        text.write(token)
        text.annotate("", "")
    content = text.content()
    assert content.annotation
    return replace(content, annotation=replace(content.annotation, as_given=True))
