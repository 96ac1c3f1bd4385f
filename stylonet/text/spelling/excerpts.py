"""A bounded sample of a corpus, from which its spelling is learned."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError
from stylonet._core.workers import parallel_map
from stylonet.corpus import Content, Corpus, Text
from stylonet.corpus.decoding import about
from stylonet.corpus.files import File
from stylonet.text.lexicon import Ids, Lexicon
from stylonet.text.pieces import LONG
from stylonet.text.ranking import frequency_order
from stylonet.text.spelling.model import AMPERSAND
from stylonet.text.tokenizer import Tokenizer

_HELD = 1 << 26  # characters that are kept for the analysis, since parsing them again is slow
_SHORT = 1 << 14  # bytes; such a text is read again in no time
_FRONT_MATTER = 40_000  # characters that are passed over, since a preface may be the editor's
_MOST_TEXTS = 2000
_BATCH = 1 << 19  # bytes


class Extent(NamedTuple):
    """How much of a corpus is looked at."""

    n_texts: int
    n_characters: int


GLANCE, STUDY = Extent(300, 2_000_000), Extent(1000, 20_000_000)


def excerpts(corpus: Corpus, extent: Extent) -> tuple[list[str], Corpus]:
    """Excerpts of some texts, and the corpus, which need not parse those texts again."""
    texts, found, held = list(corpus.texts), {}, 0
    # At random, since every second or tenth text may be from one source.
    order = np.random.default_rng(0).permutation(len(texts))[:_MOST_TEXTS].tolist()
    # Of very short texts it takes more to show anything.
    sizes = np.cumsum([texts[at].size for at in order])
    chosen = order[: max(extent.n_texts, int(sizes.searchsorted(extent.n_characters // 5)))]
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
    for batch, read in zip(batches, parallel_map(_excerpts, jobs, length), strict=True):
        for at, (excerpt, content) in zip(batch, read, strict=True):
            found[at] = excerpt
            if content is not None and (held := held + len(content.text)) <= _HELD:
                texts[at] = replace(texts[at], extract=partial(_as_read, content))
    return [found[at] for at in sorted(found)], replace(corpus, texts=tuple(texts))


def is_plain(text: Text) -> bool:
    """Whether reading the text needs no parser."""
    return text.format.partition("+")[0] in ("plain", "string")


def _as_read(content: Content, _: bytes) -> Content:
    return content


def _excerpts(texts: Sequence[Text], length: int) -> list[tuple[str, Content | None]]:
    return [_excerpt(text, length) for text in texts]


def _excerpt(text: Text, length: int) -> tuple[str, Content | None]:
    """About `length` characters, and the whole content if it is worth keeping."""
    if text.size > 2 * length and (prose := _without_reading_all(text, length)):
        with suppress(InputError):  # a fault is for the whole text to show
            return text.read(prose.encode("utf-8-sig")).text, None  # the mark spares detecting it
    content = text.read()
    start = _start(len(content.text), length)
    worth_keeping = not is_plain(text) and text.size > _SHORT and len(content.text) <= LONG
    return content.text[start : start + length], content if worth_keeping else None


def _without_reading_all(text: Text, length: int) -> str:
    """`length` bytes of a plain file in UTF-8. Markup and other encodings need the whole."""
    file = getattr(text.load, "__self__", None)
    if not is_plain(text) or not isinstance(file, File):
        return ""
    with about(text.origin), file.open() as stream:
        start = stream.read(_start(text.size, length))
        part = stream.read(length)
    prose = part.decode(errors="ignore")
    is_markup = start[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"<", b"{"))
    is_utf8 = len(prose.encode()) > len(part) - 8 and "\0" not in prose
    return prose if is_utf8 and not is_markup and prose.strip() else ""


def _start(size: int, length: int) -> int:
    return min(max(size - length, 0) // 2, _FRONT_MATTER)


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
