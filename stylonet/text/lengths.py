"""How long texts are, in the words that `inspect` counts."""

from stylonet.corpus import Corpus
from stylonet.text.reading import Opened, read_each
from stylonet.text.settings import TokenSettings
from stylonet.text.spelling.finding import spelled
from stylonet.text.spelling.model import Spelling
from stylonet.text.tokenizer import Tokenizer


def length_tokenizer(corpus: Corpus) -> Tokenizer:
    """The default tokeniser for a `spelled` corpus: it mends broken words, and no more."""
    mending = corpus.spelling and Spelling(hyphenation=corpus.spelling.hyphenation)
    return Tokenizer(spelling=mending or None)


def text_lengths(corpus: Corpus) -> list[int]:
    """Each text's words."""
    corpus = spelled(corpus, TokenSettings())
    return list(read_each(_length, corpus, length_tokenizer(corpus), task="Measuring"))


def _length(_: str, content: Opened, tokenizer: Tokenizer) -> int:
    return len(tokenizer.split(content.text))
