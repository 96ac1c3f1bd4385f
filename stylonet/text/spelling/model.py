"""How the words of a corpus are to be spelled for counting."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from stylonet.corpus.formats.hyphens import Hyphenation
from stylonet.text.lexicon import Lexicon, Spans

FILE_NAME = "spelling.csv"
AMPERSAND = re.compile(r"&(?<!\w&)(?![\w#])")
_ET = "ꝫ"  # a letter that stands in for it, so that it becomes a token


@dataclass(frozen=True)
class Letters:
    """What changes single letters."""

    unmarked: str = ""  # combining marks that do not count
    turkish: bool = False  # I is the capital of ı


@dataclass(frozen=True, eq=False, repr=False)
class Spelling:
    """What is evened out among the texts. A `Tokenizer` applies it."""

    words: Mapping[str, str] = field(default_factory=dict)  # by variant; one may be several words
    letters: Letters = Letters()
    hyphenation: Hyphenation | None = None  # if line ends break words
    counts: Mapping[str, int] = field(default_factory=dict)  # each variant's uses in the corpus
    n_words: int = 0  # of the corpus
    source: str = ""  # where `words` are from, if not found in the texts

    def __repr__(self) -> str:
        return f"<Spelling {self._digest}>"  # part of the key of saved counts

    def __bool__(self) -> bool:
        return bool(self.words or self.hyphenation or self.letters != Letters())

    @cached_property
    def _digest(self) -> str:
        known = self.hyphenation and [sorted(each) for each in self.hyphenation]
        described = ascii((sorted(self.words.items()), self.letters, known))
        return hashlib.sha256(described.encode()).hexdigest()

    @cached_property
    def replacements(self) -> tuple[Lexicon, Spans]:
        """The variants in each letter case, and what stands for each."""
        cased = {
            case(_ET if variant == "&" else variant): case(word)
            for case in (str.upper, str.capitalize, str)
            for variant, word in self.words.items()
        }
        return Lexicon.of(cased), Spans.of(cased.values())

    def prepared(self, text: str, keep_case: bool) -> str:
        """The text with whole words and even letters. No character moves."""
        if "&" in self.words:
            text = AMPERSAND.sub(_ET, text)
        if self.letters.unmarked:
            text = text.translate(_without(self.letters.unmarked))
        if self.letters.turkish and not keep_case:
            text = text.replace("I", "ı")
        return self.hyphenation.closed(text) if self.hyphenation else text

    def stored(self) -> dict[str, Any]:
        """What other texts need to be spelled alike, for JSON. They show their own broken words."""
        return {"words": dict(self.words), **vars(self.letters)}

    @classmethod
    def restored(cls, stored: Mapping[str, Any]) -> "Spelling":
        """The reverse of `stored`. Raises ValueError, KeyError or AttributeError for other data."""
        words = {variant: " ".join(word.split()) for variant, word in stored["words"].items()}
        if not all([*words, *words.values()]):
            raise ValueError
        return cls(words, Letters(str(stored["unmarked"]), bool(stored["turkish"])))

    def to_json(self) -> str:
        """All of it, to be kept beside saved counts."""
        known = self.hyphenation and [sorted(each) for each in self.hyphenation]
        return json.dumps([self.stored(), known, self.counts, self.n_words])

    @classmethod
    def from_json(cls, text: str) -> "Spelling":
        """The reverse of `to_json`."""
        stored, known, counts, n_words = json.loads(text)
        hyphenation = known and Hyphenation._make(map(frozenset, known))
        return replace(
            cls.restored(stored), hyphenation=hyphenation, counts=counts, n_words=n_words
        )

    def table(self) -> dict[str, list[object]]:
        """The columns of spelling.csv, the commonest variant first."""
        variants = sorted(self.words, key=lambda variant: (-self.counts.get(variant, 0), variant))
        return {
            "variant": [*variants],
            "word": [self.words[variant] for variant in variants],
            "count": [self.counts.get(variant, 0) for variant in variants],
        }


@cache
def _without(marks: str) -> dict[int, str]:
    """Each letter without these marks. A mark on its own becomes a soft hyphen, which is unseen."""
    table, dropped = {}, dict.fromkeys(map(ord, marks))
    for code in range(0xC0, 0x2000):
        parts = unicodedata.normalize("NFD", chr(code))
        if (bare := parts.translate(dropped)) != parts:
            table[code] = unicodedata.normalize("NFC", bare)[:1] or "\xad"
    return table


AS_WRITTEN = Spelling()
