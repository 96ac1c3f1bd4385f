"""The texts that would distort any study. `inspect` lists them, and every analysis names them."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import Corpus, WordTable
from stylonet.text.glimpses import record
from stylonet.text.languages import FEWEST_WORDS, identify, lists_holding
from stylonet.text.reading import Opened, read_each
from stylonet.text.tokenizer import Tokenizer

# Round figures. A corpus of nothing but short texts was gathered on purpose.
_VERY_SHORT = 200  # words
_OF_MEDIAN = 0.1


class Screening(NamedTuple):
    """What was found in a corpus. Texts go by their names."""

    duplicates: dict[str, str]  # for each copy, the first text with the same words
    very_short: list[str]
    languages: dict[str, str]  # each text's, empty if unknown
    foreign: list[str]
    unspaced: list[str]


class _Seen(NamedTuple):
    rows: list[int]
    n_words: NDArray[np.floating]  # NaN if a table does not tell
    shares: NDArray[np.floating]  # (n_texts, n_languages), of the words that each stop list holds
    ends: NDArray[np.uint64]  # equal for duplicates, and seldom otherwise
    unspaced: NDArray[np.bool_]


def screen(corpora: Sequence[Corpus]) -> list[Screening]:
    """Screen the texts that have been read. All the corpora should be in one language."""
    seen = [_of_table(each.table) if each.table else _of_texts(each) for each in corpora]
    judged = ~(np.concatenate([each.n_words for each in seen]) < FEWEST_WORDS)
    spoken, foreign = identify(np.concatenate([each.shares for each in seen]), judged)
    found, first = [], 0
    for corpus, own in zip(corpora, seen, strict=True):
        names = np.array([corpus.names[row] for row in own.rows], object)
        usual = np.median(own.n_words) if own.rows else 0
        short = own.n_words < min(_VERY_SHORT, _OF_MEDIAN * usual)
        part = slice(first, first := first + len(names))
        found.append(
            Screening(
                _duplicates(corpus, own),
                names[short & (own.n_words > 0)].tolist(),
                dict(zip(names, spoken[part], strict=True)),
                names[foreign[part]].tolist(),
                names[own.unspaced].tolist(),
            )
        )
    return found


def _of_texts(corpus: Corpus) -> _Seen:
    glimpses = [corpus.glimpses.get((text.name, text.size)) for text in corpus.texts]
    found = np.frombuffer(b"".join(filter(None, glimpses)), record())
    shares = found["listed"] / found["n_seen"].clip(1)[:, None].astype(np.float32)
    rows = [row for row, glimpse in enumerate(glimpses) if glimpse]
    return _Seen(rows, found["n_words"], shares, found["ends"], found["unspaced"])


def _of_table(table: WordTable) -> _Seen:
    totals = table.values.sum(axis=1).astype(float)
    held = lists_holding(table.words)
    listed = np.flatnonzero(held.any(axis=1))
    shares = table.values[:, listed] @ held[listed] / np.where(totals, totals, 1)[:, None]
    n_words = np.full(len(totals), np.nan) if table.relative else totals
    ends = (totals + shares.sum(axis=1)).astype(np.float32).view(np.uint32).astype(np.uint64)
    return _Seen(list(range(len(totals))), n_words, shares, ends, np.zeros(len(totals), bool))


def _duplicates(corpus: Corpus, seen: _Seen) -> dict[str, str]:
    """Only texts that begin and end alike are read again."""
    _, kinds, sizes = np.unique(seen.ends, return_inverse=True, return_counts=True)
    rows = [seen.rows[at] for at in np.flatnonzero((sizes[kinds] > 1) & (seen.n_words != 0))]
    if not rows:
        return {}
    if corpus.table is None:
        digests = read_each(_digest, corpus, task="Comparing copies", order=rows)
    else:
        digests = (_row_digest(corpus.table, row) for row in rows)
    first_with: dict[bytes, int] = {}
    return {
        corpus.names[row]: corpus.names[first]
        for row, digest in zip(rows, digests, strict=True)
        if (first := first_with.setdefault(digest, row)) != row
    }


def _digest(_: str, content: Opened) -> bytes:
    tokens = Tokenizer().split(content.text)
    return hashlib.sha256(tokens.stream[: tokens.bounds[-1]].data).digest()


def _row_digest(table: WordTable, row: int) -> bytes:
    from scipy.sparse import csr_array

    cells = csr_array(table.values[[row]]).sorted_indices()
    return hashlib.sha256(cells.indices.tobytes() + cells.data.tobytes()).digest()
