"""The one tokeniser. A word is a run of letters and combining marks, in NFC and lower case."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from stylonet._kernels import tokens as kernel
from stylonet.features.lexicon import Spans
from stylonet.settings.stylometry import TokenSettings

# Scripts written without spaces, where each character with its marks is a token.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff"  # Thai, Lao
    "\u1000-\u109f\ua9e0-\ua9ff\uaa60-\uaa7f"  # Myanmar
    "\u1780-\u17ff"  # Khmer
    "\u3005-\u3007\u3031-\u3035\u303b\u3040-\u30ff\u31f0-\u31ff\uff66-\uff9f"  # kana
    "\U0001aff0-\U0001b16f"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]"  # Han
)
# Soft hyphens, joiners, direction marks and variation selectors, which a reader does not see.
_INVISIBLE = re.compile("[\xad\u061c\u200c-\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")
_STYLO_CJK = re.compile(
    "[A-Za-z\u3005\u3031-\u3035\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af]"
)
_PLAIN_QUOTES = dict.fromkeys("‘’‚‛ʼ", "'") | dict.fromkeys("“”„‟", '"')
# The second apostrophe of "shouldn't've" splits, as in stylo.
_CONTRACTION = re.compile(
    r"['’ʼ](?<=[^\W\d_].)(?<!['’ʼ]t.)(?=(?:[tsdm]|ll|ve|em|im|re)(?![^\W\d_]))"
)
_SPLITTING_HYPHENS = re.compile(r"-(?:-+|(?<![^\W\d_].)(?<!\^.)(?![^\W\d_]|\^))")
_FINAL_SIGMA = re.compile(r"Σ(?<=[^\W\d_].)(?![^\W\d_])")
_PAGE = 256  # characters that are classified at a time


@dataclass(frozen=True, slots=True, eq=False)
class Tokens:
    """One text's tokens, as UTF-8 bytes with a space after each."""

    text: str  # what `offsets` refer to: the text in NFC; empty for several texts
    stream: NDArray[np.uint8]
    bounds: NDArray[np.uint32]  # (n_tokens + 1,), where each token starts in the stream
    offsets: NDArray[np.uint32]  # (n_tokens, 2), characters of `text`; empty unless asked for

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def words(self) -> list[str]:
        """The tokens as strings, which is slow for long texts."""
        return self.stream[: self.bounds[-1]].tobytes().decode().split(" ")[:-1]

    def ngrams(self, n: int = 1, features: str = "words") -> Spans:
        """Each run of `n` words, or of `n` characters of the tokens joined by one space."""
        if features == "words":
            return Spans.between(self.stream, self.bounds, n)
        starts = self.character_starts()
        return Spans(self.stream, starts[:-n], starts[n:])

    def character_starts(self) -> NDArray[np.uint32]:
        """Where each character starts in the stream, the last space included."""
        return np.flatnonzero((self.stream[: self.bounds[-1]] & 0xC0) != 0x80).astype(np.uint32)


@dataclass(frozen=True)
class Tokenizer:
    """Splits text into tokens.

    `rule` is ``letters`` or one of stylo's tokenisers. With `digits`, digits count as letters.
    With `punctuation`, each punctuation mark or symbol is a token too.
    """

    rule: str = "letters"
    keep_case: bool = False
    digits: bool = False
    punctuation: bool = False

    @classmethod
    def of(cls, settings: TokenSettings) -> "Tokenizer":
        """The tokeniser that the settings ask for."""
        return cls(settings.tokenizer, settings.keep_case or settings.tokenizer == "CJK")

    def split(self, text: str, *, offsets: bool = False) -> Tokens:
        """The tokens of `text`, and on request where each stands in it."""
        return self._split([text], offsets)[0]

    def split_together(self, texts: Sequence[str]) -> tuple[Tokens, NDArray[np.int64]]:
        """The tokens of several texts as one run, and the (n_texts + 1) bounds of each text's.

        One call for many short texts spares threads from fighting over the GIL.
        """
        return self._split(texts, False)

    def _split(self, texts: Sequence[str], offsets: bool) -> tuple[Tokens, NDArray[np.int64]]:
        plain, table = _tables(self)
        firsts, is_nfc = np.zeros(len(texts) + 1, np.int64), False
        while True:
            encoded = (self._prepare(text).encode(errors="replace") for text in texts)
            data = np.frombuffer(bytes([kernel.TEXT_BREAK]).join(encoded), np.uint8)
            # Folding and the added spaces can at most double the bytes. Unused pages cost nothing.
            stream = np.empty(2 * len(data) + 1 + kernel.PADDING, np.uint8)
            bounds = np.empty(len(data) + 2, np.uint32)
            places = np.empty((len(data) + 1 if offsets else 0, 2), np.uint32)
            arguments = (data, plain, table, is_nfc, stream, bounds, places, firsts)
            n_tokens, status = kernel.split_tokens(*arguments)
            if status == kernel.DONE:
                break
            if status == kernel.NEEDS_NFC:
                texts, is_nfc = [unicodedata.normalize("NFC", text) for text in texts], True
            else:
                codes = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), np.uint32)
                self._classify(table, {status, *codes[table[codes] == kernel.UNSEEN].tolist()})
        firsts[-1] = n_tokens
        stream, text = (
            stream[: bounds[n_tokens] + kernel.PADDING],
            texts[0] if len(texts) == 1 else "",
        )
        return Tokens(text, stream, bounds[: n_tokens + 1], places[:n_tokens].copy()), firsts

    def words(self, text: str) -> list[str]:
        """The tokens of a short text, as strings."""
        return self.split(text).words()

    def _prepare(self, text: str) -> str:
        """Apply the rules that depend on a character's neighbours; no character moves."""
        if self.rule.startswith("English"):
            text = _CONTRACTION.sub("^", text)
        if self.rule == "English.all":
            text = _SPLITTING_HYPHENS.sub(lambda match: " " * len(match[0]), text)
        if not self.keep_case and "Σ" in text:
            text = _FINAL_SIGMA.sub("ς", text)
        return text

    def _classify(self, table: NDArray[np.uint32], codes: Iterable[int]) -> None:
        for first in {code - code % _PAGE for code in codes}:
            table[first : first + _PAGE] = [self._entry(chr(first + at)) for at in range(_PAGE)]

    def _entry(self, character: str) -> int:
        folded = _PLAIN_QUOTES.get(character, character if self.keep_case else character.lower()[0])
        if self.rule == "Latin.corr":
            folded = {"v": "u", "j": "i"}.get(folded, folded)
        may_compose = (
            unicodedata.category(character)[0] == "M"
            or "\u1100" <= character <= "\u11ff"  # the parts of Hangul syllables
            or not unicodedata.is_normalized("NFC", character)
        )
        flags = self._role(character, folded) | may_compose * kernel.MAY_COMPOSE
        return ord(folded) << kernel.FOLDED_SHIFT | flags

    def _role(self, character: str, folded: str) -> int:
        category = unicodedata.category(folded)
        if _INVISIBLE.match(character):
            return kernel.IGNORED
        if self.rule == "CJK":
            return kernel.LETTER if _STYLO_CJK.match(character) else kernel.SEPARATOR
        if category[0] == "M":
            return kernel.MARK
        if category[0] == "L":
            return kernel.ALONE if _UNSPACED.match(character) else kernel.LETTER
        joiners = {"English.contr": "^", "English.all": "^-"}.get(self.rule, "")
        if character in joiners or (self.digits and category == "Nd"):
            return kernel.LETTER
        return kernel.ALONE if self.punctuation and category[0] in "PS" else kernel.SEPARATOR


@cache
def _tables(tokenizer: Tokenizer) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    """The kernel's tables. Classifying all of Unicode takes seconds, so they fill as needed."""
    table = np.zeros(0x110000, np.uint32)
    tokenizer._classify(table, [0])
    plain = np.zeros(256, np.uint8)
    roles, folded = table[:128] & kernel.ROLE, table[:128] >> kernel.FOLDED_SHIFT
    plain[:128] = np.where(
        roles == kernel.LETTER, folded, (roles == kernel.SEPARATOR) * kernel.SPACE
    )
    return plain, table
