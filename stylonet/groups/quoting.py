"""A quotation for each listed word."""

from collections.abc import Iterable

from stylonet.corpus import Corpus
from stylonet.text.pieces import Prose
from stylonet.text.quotations import Concordance, quote_each
from stylonet.text.tokenizer import Tokenizer


def quotations(
    corpus: Corpus, tokenizer: Tokenizer, wanted: Iterable[tuple[int, str]]
) -> dict[tuple[int, str], str]:
    """One quotation for each (text, word). Only those texts are read, once each."""

    def quote(text: Prose, words: list[str]) -> Iterable[str]:
        concordance = Concordance(tokenizer.locate(text))
        return ("".join(map(str, concordance.quotations(word, most=1))) for word in words)

    distinct = list(dict.fromkeys(wanted))
    return dict(zip(distinct, quote_each(corpus, distinct, quote), strict=True))
