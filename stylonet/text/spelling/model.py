"""How the words of a corpus are to be spelled for counting."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from stylonet.corpus.formats.hyphens import Hyphenation
from stylonet.text.lexicon import Lexicon, Spans

FILE_NAME = "spelling.csv"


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
    source: str = ""  # where `words` are from, if not found in the texts

    def __repr__(self) -> str:
        return f"<Spelling {self._digest}>"  # part of the key of saved counts

    @cached_property
    def _digest(self) -> str:
        known = self.hyphenation and [sorted(each) for each in self.hyphenation]
        described = ascii((sorted(self.words.items()), self.letters, known))
        return hashlib.sha256(described.encode()).hexdigest()

    @cached_property
    def replacements(self) -> tuple[Lexicon, Spans]:
        """The variants in each letter case, and what stands for each."""
        cased = {
            case(variant): case(word)
            for case in (str.upper, str.capitalize, str)
            for variant, word in self.words.items()
        }
        return Lexicon.of(cased), Spans.of(cased.values())

    def table(self) -> dict[str, list[object]]:
        """The columns of spelling.csv, the commonest variant first."""
        variants = sorted(self.words, key=lambda variant: (-self.counts.get(variant, 0), variant))
        return {
            "variant": [*variants],
            "word": [self.words[variant] for variant in variants],
            "count": [self.counts.get(variant, 0) for variant in variants],
        }


AS_WRITTEN = Spelling()
