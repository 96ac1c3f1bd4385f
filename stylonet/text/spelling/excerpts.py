"""A bounded sample of a corpus, from which its spelling is learned."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.workers import parallel_map
from stylonet.corpus import Content, Corpus, Text
from stylonet.corpus.decoding import about
from stylonet.corpus.formats import tagged
from stylonet.text.lexicon import Ids, Lexicon
from stylonet.text.pieces import LONG
from stylonet.text.ranking import frequency_order
from stylonet.text.spelling.model import AMPERSAND
from stylonet.text.tokenizer import Tokenizer

_HELD = 1 << 26  # characters that are kept for the analysis, since parsing them again is slow
_SHORT = 1 << 14  # bytes; such a text is read again in no time
_BATCH = 1 << 19  # bytes


class Extent(NamedTuple):
    """How much of a corpus is looked at."""

    n_texts: int
    n_characters: int


GLANCE, STUDY = Extent(300, 2_500_000), Extent(1000, 20_000_000)


def excerpts(corpus: Corpus, extent: Extent) -> tuple[list[str], Corpus]:
    """The middles of some texts, and the corpus, which need not parse those texts again."""
    texts, found, held = list(corpus.texts), {}, 0
    # At random, since every second or tenth text may be from one source.
    chosen = np.random.default_rng(0).permutation(len(texts))[: extent.n_texts].tolist()
    length = min(extent.n_characters // max(len(chosen), 1), LONG // 4)
    batches: list[list[int]] = []
    size = _BATCH
    for at in chosen:
        if size >= _BATCH:
            batches.append([])
            size = 0
        batches[-1].append(at)
        size += texts[at].size
    jobs = ([corpus.texts[at] for at in batch] for batch in batches)
    for batch, read in zip(batches, parallel_map(_middles, jobs, length), strict=True):
        for at, (middle, content) in zip(batch, read, strict=True):
            found[at] = middle
            if content is not None and (held := held + len(content.text)) <= _HELD:
                texts[at] = replace(texts[at], extract=partial(_as_read, content))
    return [found[at] for at in sorted(found)], replace(corpus, texts=tuple(texts))


def _as_read(content: Content, _: bytes) -> Content:
    return content


def _middles(texts: Sequence[Text], length: int) -> list[tuple[str, Content | None]]:
    return [_middle(text, length) for text in texts]


def _middle(text: Text, length: int) -> tuple[str, Content | None]:
    """About `length` characters, and the whole content if it is worth keeping."""
    with about(text.origin):
        data = text.load()
    plain = text.format.partition("+")[0] in ("plain", "string")
    if (
        plain
        and len(data) > 2 * length
        and not tagged.reader_for(data)
        and data[:100].lstrip(b"\xef\xbb\xbf \r\n")[:1] not in b"<{"
    ):
        part = data[(len(data) - length) // 2 :][:length]
        prose = part.decode(errors="ignore")
        # Other encodings than UTF-8 can be told only from the whole.
        if len(prose.encode()) > len(part) - 8 and prose.strip() and "\0" not in prose:
            return text.read(prose.encode()).text, None
    content = text.read(data)
    start = max(len(content.text) - length, 0) // 2
    worth_keeping = text.size > _SHORT and len(content.text) <= LONG
    return content.text[start : start + length], content if worth_keeping else None


@dataclass(frozen=True, eq=False)
class Sample:
    """Excerpts end to end, as the ranks of their words."""

    words: list[str]  # the commonest first
    ids: Ids  # len(words) for any rarer word
    bounds: NDArray[np.int64]  # (n_texts + 1,)
    ampersands: NDArray[np.int64]  # in each text, standing alone

    @classmethod
    def of(cls, texts: Sequence[str], tokenizer: Tokenizer, n_words: int) -> "Sample":
        """The `n_words` commonest words of `texts`."""
        lexicon, parts = Lexicon(1 << 15), []
        for text in texts:
            parts.append(lexicon.add(tokenizer.split(text).ngrams()))
        ids = np.concatenate(parts)
        totals = np.bincount(ids, minlength=len(lexicon))
        common = np.argsort(-totals, kind="stable")[:n_words]
        words = lexicon.entries().take(common).strings()
        order = frequency_order(words, totals[common])
        ranks = np.full(len(lexicon), len(words), np.int32)
        ranks[common[order]] = np.arange(len(words))
        bounds = np.cumsum([0, *map(len, parts)])
        ampersands = np.array([len(AMPERSAND.findall(text)) for text in texts])
        return cls([words[at] for at in order], ranks[ids], bounds, ampersands)

    @property
    def lengths(self) -> NDArray[np.int64]:
        """Each text's words."""
        return np.diff(self.bounds)

    @cached_property
    def counts(self) -> NDArray[np.float32]:
        """(n_words, n_texts)"""
        counts = np.zeros((len(self.words) + 1, len(self.lengths)), np.float32)
        for text, ids in enumerate(np.split(self.ids, self.bounds[1:-1])):
            counts[:, text] = np.bincount(ids, minlength=len(counts))
        return counts[:-1]
