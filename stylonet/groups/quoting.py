"""A quotation for each listed word."""

from collections import defaultdict
from collections.abc import Iterable

from stylonet.corpus import Corpus
from stylonet.text.quotations import Concordance
from stylonet.text.reading import Opened
from stylonet.text.tokenizer import Tokenizer


def quotations(
    corpus: Corpus, tokenizer: Tokenizer, wanted: Iterable[tuple[int, str]]
) -> dict[tuple[int, str], str]:
    """One quotation for each (text, word). Only those texts are read, once each."""
    words_of = defaultdict(set)
    for text, word in wanted:
        words_of[text].add(word)
    found = {}
    for text, words in words_of.items():
        concordance = Concordance(tokenizer.locate(Opened.of(corpus.texts[text]).text))
        for word in words:
            found[text, word] = "".join(map(str, concordance.quotations(word, most=1)))
    return found
