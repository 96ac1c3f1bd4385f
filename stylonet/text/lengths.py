"""How long texts are, in the words that `inspect` counts."""

from stylonet.corpus import Corpus
from stylonet.text.reading import Opened, read_each
from stylonet.text.tokenizer import Tokenizer


def text_lengths(corpus: Corpus) -> list[int]:
    """Each text's words, by the default tokeniser."""
    return list(read_each(_length, corpus, task="Measuring"))


def _length(_: str, content: Opened) -> int:
    return len(Tokenizer().split(content.text))
