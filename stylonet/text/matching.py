"""Matches a vocabulary's terms to tokens: longest phrase first, then literal before wildcard."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.errors import InputError, did_you_mean, some
from stylonet.corpus.dictionaries import Dictionary
from stylonet.text.kernels import matching as kernel
from stylonet.text.tokenizer import Tokenizer, Tokens

# Letters that no language uses stand in for the wildcards while a term is tokenised.
_STAND_INS = {"*": "ꙮ", "@": "ꟾ"}
_HIDE = str.maketrans(_STAND_INS | {"?": _STAND_INS["@"]})
_SHOW = str.maketrans({letter: wildcard for wildcard, letter in _STAND_INS.items()})


class VocabularyTerm(NamedTuple):
    """A word, wildcard or phrase that counts as an entry."""

    entry: int
    written: str
    words: tuple[str, ...]  # as the tokeniser spells them
    letters: int = 0  # if the longer of two wildcards is to win

    @property
    def pattern(self) -> bytes:
        """As the kernel reads it."""
        return " ".join(self.words).encode() + b" \0"

    @property
    def precedence(self) -> int:
        """Of two terms that fit, the higher wins."""
        literal = not re.search(rb"[*@]", self.pattern)
        return (2 * len(self.words) + literal) << 32 | self.letters

    @property
    def bucket(self) -> int:
        """Where the kernel looks for it."""
        start = self.pattern[:2]
        return kernel.LOOSE if re.search(rb"[*@]", start) else int.from_bytes(start)


_ByWords = dict[tuple[str, ...], VocabularyTerm]


@dataclass(frozen=True, eq=False)
class Matcher:
    """A vocabulary, ready to be looked for."""

    entries: tuple[str, ...]
    terms: tuple[VocabularyTerm, ...]
    tokenizer: Tokenizer
    patterns: NDArray[np.uint8]
    buckets: NDArray[np.int32]
    table: NDArray[np.int64]  # (n_terms, 4), as the kernel reads it
    notes: tuple[str, ...]

    @classmethod
    def of(cls, vocabulary: Mapping[str, Sequence[str]], tokenizer: Tokenizer) -> "Matcher":
        """Spell the terms as `tokenizer` would."""
        entries = tuple(vocabulary)
        # Without digits, G7 would match every G.
        digits = any(re.search(r"\d", term) for terms in vocabulary.values() for term in terms)
        tokenizer = replace(tokenizer, digits=digits)
        if isinstance(vocabulary, Dictionary):
            by_words, notes = _dictionary_terms(vocabulary, tokenizer)
        else:
            by_words, notes = _listed_terms(vocabulary, tokenizer), ()
        if tokenizer.language:  # a term may be a stem already, which would be cut once more
            as_written = cls.of(vocabulary, replace(tokenizer, language=None)).terms
            by_words = {term.words: term for term in as_written} | by_words
        if tokenizer.spelling:
            by_words = _through_variants(by_words, tokenizer.spelling.words) | by_words
        terms = tuple(sorted(by_words.values(), key=lambda term: term.bucket))
        starts = np.cumsum([0, *(len(term.pattern) for term in terms)])
        rows = [
            (start, len(term.words), term.precedence, term.entry)
            for start, term in zip(starts, terms, strict=False)
        ]
        patterns = np.frombuffer(b"".join(term.pattern for term in terms), np.uint8)
        buckets = np.searchsorted([term.bucket for term in terms], np.arange(kernel.LOOSE + 2))
        table = np.array(rows, np.int64).reshape(-1, 4)
        return cls(entries, terms, tokenizer, patterns, buckets.astype(np.int32), table, notes)

    def position(self, name: str, option: str = "") -> int:
        """Where the entry called `name` stands, in any letter case."""
        for spell in (str, str.casefold):
            if spell(name) in (spelled := list(map(spell, self.entries))):
                return spelled.index(spell(name))
        hint = did_you_mean(name, self.entries) or f" It has {some(self.entries, 8)}."
        given = f"{option}: " if option else ""
        raise InputError(f"{given}{name!r} is not a main entry of the vocabulary.{hint}")

    def find(
        self, tokens: Tokens, barriers: NDArray[np.intp]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
        """Each match's first token, the token after it, and its term.

        No phrase crosses one of the `barriers`, the last of which is the number of tokens.
        """
        hits = np.empty((len(tokens), 2), np.int64)
        n_hits, rival = kernel.find_terms(
            tokens.stream, tokens.bounds, barriers, self.patterns, self.buckets, self.table, hits
        )
        firsts, terms = hits[:n_hits].T.copy()
        stops = firsts + self.table[terms, 1]
        if rival >= 0:
            form = " ".join(tokens.part(firsts[-1], stops[-1]).words())
            one, other = (
                f"{term.written} (under {self.entries[term.entry]!r})"
                for term in (self.terms[terms[-1]], self.terms[rival])
            )
            raise InputError(
                f"--vocabulary: {form!r} fits both {one} and {other}. Narrow one of them, or "
                f"list {form!r} itself under the entry that it belongs to."
            )
        return firsts, stops, terms


def _listed_terms(vocabulary: Mapping[str, Sequence[str]], tokenizer: Tokenizer) -> _ByWords:
    """Refuses a term that holds no word, or that two entries list."""
    entries = tuple(vocabulary)
    by_words: _ByWords = {}
    # An entry's name counts as one of its terms, unless another entry lists it.
    names = [(entry, terms[0]) for entry, terms in enumerate(vocabulary.values())]
    listed = [
        (entry, term)
        for entry, terms in enumerate(vocabulary.values())
        for term in terms[1:] or terms
    ]
    for entry, written in listed:
        term = VocabularyTerm(entry, written, _words(written, tokenizer))
        if not "".join(term.words).strip("*@"):
            raise InputError(
                f"--vocabulary: {written!r}, under {entries[entry]!r}, holds no letter. "
                "Remove it, or start the line with # to make it a comment."
            )
        if (other := by_words.setdefault(term.words, term)).entry != entry:
            raise InputError(
                f"--vocabulary lists {written!r} under both {entries[other.entry]!r} and "
                f"{entries[entry]!r}. Keep it under one."
            )
    for entry, written in names:
        if "".join(words := _words(written, tokenizer)).strip("*@"):
            by_words.setdefault(words, VocabularyTerm(entry, written, words))
    return by_words


def _dictionary_terms(
    dictionary: Dictionary, tokenizer: Tokenizer
) -> tuple[_ByWords, tuple[str, ...]]:
    """A term of several categories counts for none: it would make them occur together by itself."""
    by_words: _ByWords = {}
    shared = {}
    for entry, terms in enumerate(dictionary.values()):
        for written in terms:
            words = _words(written, tokenizer)
            letters = "".join(words).replace("*", "").replace("@", "")
            term = VocabularyTerm(entry, written, words, len(letters))
            if letters and by_words.setdefault(words, term).entry != entry:
                shared[words] = written
    notes = dictionary.notes
    if shared:
        notes += (
            f"Left out {len(shared):,} of the dictionary's {len(by_words):,} terms, which are in "
            f"several categories: {some(shared.values())}.",
        )
    return {words: term for words, term in by_words.items() if words not in shared}, notes


def _through_variants(by_words: _ByWords, words: Mapping[str, str]) -> _ByWords:
    """Terms for the words whose variants a wildcard fits: vertu* must still find virtue."""
    variants, found = "\n".join(words), {}
    for term in sorted(by_words.values(), key=lambda term: term.precedence):
        for at, part in enumerate(term.words):
            if re.search("[*@]", part):
                fits = re.escape(part).replace(r"\*", ".*").replace("@", ".")
                for variant in re.findall(f"(?m)^{fits}$", variants):
                    if not re.fullmatch(fits, words[variant]):
                        own = (*term.words[:at], *words[variant].split(), *term.words[at + 1 :])
                        found[own] = term._replace(words=own)
    return found


def _words(term: str, tokenizer: Tokenizer) -> tuple[str, ...]:
    words = []
    for part in term.split():
        tokens = [word.translate(_SHOW) for word in tokenizer.words(part.translate(_HIDE))]
        # In 经济* or U.S.* no word is left open, so the star would take the next one.
        words += tokens[:-1] if len(tokens) > 1 and tokens[-1] == "*" else tokens
    return tuple(words)
