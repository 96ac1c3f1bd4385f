"""Groups of texts that share the conventions of an edition: spelling, typography, punctuation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import Corpus
from stylonet.corpus.formats.hyphens import n_broken
from stylonet.text.lexicon import Lexicon
from stylonet.text.pieces import Prose
from stylonet.text.reading import read_batches
from stylonet.text.spelling.model import AS_WRITTEN, Spelling
from stylonet.text.tokenizer import Tokenizer

Numbers = NDArray[np.floating]
Sides = NDArray[np.int8]  # for each text 0 or 1, or -1 where it shows neither convention

# Editors exchange these. Question and quotation marks follow the amount of dialogue.
MARKS = {",": "commas", ";": "semicolons", ":": "colons", ".": "full stops", "-": "dashes"}
_DASHES = "-‐‒–—―−"
_LETTERS = {"long s (ſ)": "ſ", "ligatures (ﬁ, ﬂ)": "ﬀﬁﬂﬃﬄﬅﬆ"}
_EXCERPT = 60_000  # characters of each text
_N_PAIRS = 100
_N_EXAMPLES = 4
# Round figures. With them, no clean corpus of docs/measurements.md has groups.
_FEWEST_USES = 10  # of the pairs or of a sign, seen or expected, for a text to show its habit
_SPELLED_APART = 0.003  # the share of all words that two groups must spell differently
_STRAY = 0.002  # the share of the other spelling that any edition may have
_COMMON_MARK, _COMMON_LETTER = 0.004, 0.002  # for each word, in the texts that have the sign
_HAS, _LACKS = 1 / 4, 1 / 20  # of that rate
_BETWEEN = 0.05  # the share of the texts that may do neither


class Division(NamedTuple):
    """Two groups of texts, which differ in one kind of convention."""

    kind: str  # spelling, typography or punctuation
    sides: Sides
    habits: tuple[str, str]  # what the texts of each side have

    def quoted(self, habit: str) -> str:
        """One of the `habits`, for a sentence."""
        return f'"{habit}"' if self.kind == "spelling" else habit


class Usage(NamedTuple):
    """The conventions in an excerpt of each text, as it is written."""

    n_words: Numbers
    pairs: list[tuple[str, str]]
    spellings: Numbers  # (2, n_texts, n_pairs)
    marks: Numbers  # (n_texts, n_marks)
    typography: dict[str, Numbers]

    @classmethod
    def of(cls, *corpora: Corpus) -> "Usage":
        """Read corpora whose `spelling` has been settled, and alike."""
        spelling: Spelling = corpora[0].spelling or AS_WRITTEN
        common = sorted(spelling.words.items(), key=lambda pair: -spelling.counts.get(pair[0], 0))
        pairs = [pair for pair in common if " " not in pair[1]][:_N_PAIRS]
        words = list(dict.fromkeys(word for pair in pairs for word in pair))
        written = replace(spelling, words={})
        batches = [
            batch
            for corpus in corpora
            for batch in read_batches(_counted, corpus, words, written, task="Comparing editions")
        ]
        signs = [*_LETTERS, "words broken at line ends", "vowel marks"]
        counts, marks, typography = np.split(
            np.concatenate(batches), np.cumsum([len(words) + 1, len(MARKS)]), axis=1
        )
        spellings = [counts[:, [words.index(pair[side]) for pair in pairs]] for side in (0, 1)]
        named = dict(zip(signs, typography.T, strict=True))
        return cls(counts[:, -1], pairs, np.array(spellings), marks, named)


def _counted(texts: Sequence[Prose], words: list[str], spelling: Spelling) -> Numbers:
    tokenizer, lexicon = Tokenizer(spelling=spelling), Lexicon.of(words)
    parts = [
        text[max(len(text) - _EXCERPT, 0) // 2 : (len(text) + _EXCERPT) // 2] for text in texts
    ]
    [(tokens, bounds)] = tokenizer.split_together(parts)
    found, rows = lexicon.find(tokens.ngrams()), []
    forms = [_DASHES if mark == "-" else mark for mark in MARKS]
    for part, ids in zip(parts, np.split(found, bounds[1:-1]), strict=True):
        whole = frozenset(tokenizer.words(part)) if spelling.hyphenation else None
        rows.append(
            [
                *np.bincount(ids[ids >= 0], minlength=len(words)).tolist(),
                len(ids),
                *(sum(map(part.count, each)) for each in (*forms, *_LETTERS.values())),
                n_broken(part, whole) if whole else 0,
                sum(map(part.count, spelling.letters.unmarked)),
            ]
        )
    return np.array(rows, np.float32)


def divisions(corpus: Corpus) -> tuple[Division, ...]:
    """Each way in which a corpus, whose `spelling` has been settled, falls into two groups."""
    if len(corpus.texts) < 2:
        return ()
    usage = Usage.of(corpus)
    found = [
        *by_spelling(usage, np.ones(len(corpus), bool)),
        *_by_signs("typography", usage.typography.items(), usage.n_words, _COMMON_LETTER, 1),
        *by_punctuation(usage.marks, usage.n_words),
    ]
    return tuple(found)


def by_spelling(usage: Usage, deciding: NDArray[np.bool_]) -> Iterator[Division]:
    """The two groups that differ most in spelling among the texts `deciding`, if they differ much.

    The other texts go to the nearer group.
    """
    variants, both = usage.spellings[0], usage.spellings.sum(axis=0)
    n_uses = both.sum(axis=1)
    judged = deciding & (n_uses >= _FEWEST_USES)
    if judged.sum() < 2:
        return
    # Either form of a pair may be the old one; those of one edition rise and fall together.
    usual = variants[judged].sum(axis=0) / both[judged].sum(axis=0).clip(1)
    residuals = ((variants - usual * both) / np.sqrt(both.clip(1)))[judged]
    axis = np.linalg.eigh(residuals.T @ residuals)[1][:, -1]
    flipped = axis * np.sign(axis.sum()) < 0
    marked = np.where(flipped, both - variants, variants)
    # In log odds, since a modernised text differs even from one that has few old forms.
    shares = (marked.sum(axis=1) / n_uses.clip(1)).clip(_STRAY, 1 - _STRAY)
    positions = np.log(shares / (1 - shares))
    upper = positions > _best_cut(positions[judged])
    groups = [judged & ~upper, judged & upper]
    low, high = (marked[rows].sum(axis=0) / both[rows].sum(axis=0).clip(1) for rows in groups)
    in_both = np.minimum(*(both[rows].sum(axis=0) for rows in groups)) > 0
    apart = (high - low) * in_both * both[judged].sum(axis=0) / usage.n_words[judged].sum()
    if apart.sum() >= _SPELLED_APART:
        examples = [
            usage.pairs[at][:: 1 if flipped[at] else -1]
            for at in np.argsort(-apart * (high - low), kind="stable")[:_N_EXAMPLES]
        ]
        first, second = (", ".join(dict.fromkeys(words)) for words in zip(*examples, strict=True))
        # A short text says little by its share, so each of its spellings is weighed.
        low, high = (each.clip(_STRAY, 1 - _STRAY) for each in (low, high))
        odds = marked @ (np.log(high / low) * in_both)
        odds += (both - marked) @ (np.log((1 - high) / (1 - low)) * in_both)
        upper = np.where(deciding, upper, odds > 0)
        sides = np.where(n_uses >= _FEWEST_USES, upper, -1).astype(np.int8)
        yield Division("spelling", sides, (first, second))


def _best_cut(values: Numbers) -> float:
    """The value that leaves least variance on either side of it (Otsu's method)."""
    ordered, n_below = np.sort(values), np.arange(1, len(values))
    sums = np.cumsum(ordered - ordered.mean())[:-1]
    at = int(np.argmax(sums**2 / (n_below * (len(values) - n_below))))
    return float(ordered[at] + ordered[at + 1]) / 2


def by_punctuation(marks: Numbers, n_words: Numbers) -> Iterator[Division]:
    """The groups of which one has a common mark, and the other next to none."""
    signs = zip(MARKS.values(), marks.T, strict=True)
    return _by_signs("punctuation", signs, n_words, _COMMON_MARK, 2)


def _by_signs(
    kind: str, signs: Iterable[tuple[str, Numbers]], n_words: Numbers, common: float, fewest: int
) -> Iterator[Division]:
    """Signs that divide the texts alike make one division, with `fewest` texts or more a side."""
    found: list[tuple[Sides, list[str], list[str]]] = []
    for name, counts in signs:
        sides = _having(counts, n_words, common)
        if min((sides == 0).sum(), (sides == 1).sum()) < fewest:
            continue
        for earlier, *habits in found:
            same = (earlier == sides)[(earlier >= 0) & (sides >= 0)]
            if len(same) and (same.all() or not same.any()):
                habits[int(same[0])].append(name)
                break
        else:
            found.append((sides, [], [name]))
    for sides, first, second in found:
        yield Division(kind, sides, (_habit(first, second), _habit(second, first)))


def _having(counts: Numbers, n_words: Numbers, common: float) -> Sides:
    """Which texts have a sign and which lack it, if hardly any stand between."""
    rates, neither = counts / n_words.clip(1), np.full(len(counts), -1, np.int8)
    if not (sure := (rates >= common) & (counts >= _FEWEST_USES)).any():
        return neither
    usual = np.median(rates[sure])
    judged = n_words * usual >= _FEWEST_USES
    has, lacks = judged & (rates >= max(_HAS * usual, common / 2)), rates <= _LACKS * usual
    lacks &= judged
    # A few texts at the foot of a slope are no group.
    if (judged & ~has & ~lacks).sum() > _BETWEEN * 2 * min(has.sum(), lacks.sum()):
        return neither
    return np.where(has | lacks, has, -1).astype(np.int8)


def _habit(own: list[str], others: list[str]) -> str:
    return " and ".join(own) or f"next to no {' or '.join(others)}"


def edition_columns(divisions: Sequence[Division]) -> dict[str, tuple[str | None, ...]]:
    """For each division, every text's habit."""
    columns: dict[str, tuple[str | None, ...]] = {}
    for kind, sides, habits in divisions:
        n_earlier = sum(kind in name for name in columns)
        name = f"edition_{kind}{f'_{n_earlier + 1}' if n_earlier else ''}"
        columns[name] = tuple((*habits, None)[side] for side in sides)
    return columns
