"""The one tokeniser. A word is a run of letters and combining marks, in NFC and lower case."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import Annotation, Corpus
from stylonet.text import layers, typography
from stylonet.text.kernels import tokens as kernel
from stylonet.text.kernels.respelling import replaced
from stylonet.text.lexicon import Lexicon, Spans
from stylonet.text.offsets import Offsets
from stylonet.text.pieces import LongText, Prose, pieces
from stylonet.text.settings import TokenSettings
from stylonet.text.spelling.model import Spelling

# Scripts written without spaces, where each character with its marks is a token.
UNSPACED = re.compile(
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
_FINAL_SIGMA = re.compile(r"Σ(?<=[^\W\d_].)(?!\u2060?[^\W\d_])")
_VISIBLE = re.compile(rf"[^\s\0{typography.TATWEEL}{_INVISIBLE.pattern[1:]}")
_LATIN = str.maketrans("vj", "ui")
_PAGE = 256  # characters that are classified at a time
_BLOCK = 1 << 18  # tokens


@dataclass(frozen=True, slots=True, eq=False)
class Tokens:
    """One text's tokens, as UTF-8 bytes with a space after each."""

    stream: NDArray[np.uint8]
    bounds: NDArray[np.uint32]  # (n_tokens + 1,), where each token starts in the stream

    @staticmethod
    def joined(parts: Iterable["Tokens"]) -> tuple["Tokens", list[int]]:
        """The parts end to end, and their bounds among the tokens."""
        # These grow in place; joining arrays at the end would take twice the memory.
        stream, bounds, firsts = bytearray(), bytearray(np.uint32(0).tobytes()), [0]
        for part in parts:
            bounds += (part.bounds[1:] + len(stream)).data
            stream += part.stream[: part.bounds[-1]].data
            firsts.append(firsts[-1] + len(part))
        stream += bytes(kernel.PADDING)
        return Tokens(np.frombuffer(stream, np.uint8), np.frombuffer(bounds, np.uint32)), firsts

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

    def blocks(self, overlap: int = 0) -> Iterator[tuple[int, "Tokens"]]:
        """Some tokens at a time, with their position, to make little beside a long text."""
        for first in range(0, max(len(self), 1), _BLOCK):
            yield first, self.part(first, first + _BLOCK + overlap)

    def part(self, first: int, stop: int) -> "Tokens":
        """Tokens ``first:stop``."""
        bounds = self.bounds[first : stop + 1]
        return Tokens(self.stream[bounds[0] :], bounds - bounds[0])

    def respelled(self, spell: Callable[[list[str]], list[str]]) -> "Tokens":
        """Each token as `spell` has it, which is asked once about each distinct one."""
        lexicon = Lexicon.for_text(len(self.stream))
        ids = lexicon.add(self.ngrams())
        spellings = " ".join([*spell(Tokens(*lexicon.packed()).words()), ""]).encode()
        source = np.frombuffer(bytearray(spellings), np.uint8)
        firsts = np.append(0, np.flatnonzero(source == kernel.SPACE) + 1)
        return Tokens(*kernel.spelled_out(ids, source, firsts))

    def character_bounds(self) -> NDArray[np.intp]:
        """`bounds`, counted in characters."""
        continuing = np.flatnonzero((self.stream[: self.bounds[-1]] & 0xC0) == 0x80)
        return self.bounds - continuing.searchsorted(self.bounds)

    def character_starts(self) -> NDArray[np.uint32]:
        """Where each character starts in the stream, the last space included."""
        return np.flatnonzero((self.stream[: self.bounds[-1]] & 0xC0) != 0x80).astype(np.uint32)


@dataclass(frozen=True, slots=True, eq=False)
class Located(Tokens):
    """Tokens that know where they stand in their text."""

    text: Prose  # in NFC
    offsets: Offsets


_Table = NDArray[np.uint32]
_Split = tuple[Tokens, NDArray[np.int64], Sequence[str], NDArray[np.uint32]]


@dataclass(frozen=True)
class Tokenizer:
    """Splits text into tokens.

    `rule` is ``letters``, ``whitespace`` or one of stylo's tokenisers; a `pattern` overrides it.
    With `digits`, digits count as letters. With `punctuation`, each punctuation mark or symbol is
    a token too. The tokens are those of `layer`, and stand at the places of the author's words.
    """

    rule: str = "letters"
    keep_case: bool = False
    digits: bool = False
    punctuation: bool = False
    typography: bool = False  # it counts, as it does in stylo
    pattern: str | None = None
    layer: str = "words"
    language: str | None = None  # of the dictionary that lemmas or stems are looked up in
    tagger: str | None = None
    tagger_version: str = ""  # so that saved counts change with it
    spelling: Spelling | None = field(default=None, compare=False)  # the tables do without it

    @classmethod
    def of(cls, settings: TokenSettings) -> "Tokenizer":
        """The tokeniser that the settings ask for."""
        layer, tagger = settings.features.replace("chars", "words"), settings.tagger
        if layer == "tags":
            own = cls("whitespace", keep_case=True, typography=True)
        else:
            own = cls.of_words(settings)
        if tagger:
            own = replace(own, tagger=tagger, tagger_version=layers.tagger_version(tagger))
        elif layer in ("lemmas", "stems") and settings.language:
            own = replace(own, language=settings.language.lower())
        return replace(own, layer=layer)

    @classmethod
    def of_words(cls, settings: TokenSettings) -> "Tokenizer":
        """The tokeniser of the author's own words, whichever layer the settings count."""
        keep_case = settings.keep_case or settings.tokenizer == "CJK"
        pattern = settings.token_pattern
        return cls(
            "whitespace" if pattern else settings.tokenizer,
            keep_case,
            typography=isinstance(settings.spelling, str) and settings.spelling == "keep",
            pattern=pattern and "(?i)" * (not keep_case) + pattern,
        )

    def spelling_as(self, corpus: Corpus) -> "Tokenizer":
        """The same tokeniser, with the spelling that has been settled for `corpus`."""
        return replace(self, spelling=corpus.spelling)

    def split(self, text: Prose) -> Tokens:
        """The tokens of `text`."""
        if isinstance(text, LongText) or self._takes_annotation(text):
            return self.locate(text)
        return self._split([text], False)[0]

    def split_together(self, texts: Sequence[Prose]) -> Iterator[tuple[Tokens, NDArray[np.int64]]]:
        """The tokens of several texts as one run, and the (n_texts + 1) bounds of each text's.

        One call for many short texts spares threads from fighting over the GIL. A `LongText` must
        come alone, and gives a run for each piece.
        """
        if any(map(self._takes_annotation, texts)):
            tokens, firsts = Tokens.joined(map(self.split, texts))
            return iter([(tokens, np.array(firsts))])
        if isinstance(texts[0], str):
            return iter([self._split(cast(Sequence[str], texts), False)[:2]])
        return (self._split([piece], False)[:2] for piece in pieces(*texts))

    def locate(self, text: Prose) -> Located:
        """The tokens of `text`, and where each stands in it."""
        if self._takes_annotation(text):
            return self._of_annotation(text)
        if isinstance(text, str):
            tokens, _, (text,), places = self._split([text], True)
            offsets = Offsets([0, len(text)], [0], lambda _: places)
        else:
            cuts, (tokens, firsts) = text.cuts, Tokens.joined(map(self.split, pieces(text)))
            offsets = Offsets(
                cuts, firsts, lambda at: self._split([text[cuts[at] : cuts[at + 1]]], True)[3]
            )
        return Located(tokens.stream, tokens.bounds, text, offsets)

    def _takes_annotation(self, text: Prose) -> bool:
        if self.layer != "words" and not self.language:
            return True
        return isinstance(text, layers.Annotated) and text.annotation.as_given

    def _of_annotation(self, text: Prose) -> Located:
        """A layer is tokenised as if it were written out, and each token keeps its word's place."""
        text = layers.tagged(text, self.tagger) if self.tagger else text
        layer, whole = "words" if self.language else self.layer, text[:]
        annotation = layers.annotation_of(text) or Annotation.of((), (), (), ())
        lines = layers.lines_of(whole, annotation, layer) if whole.strip() else ""
        splitter = self
        if layer != "lemmas":  # a tag or a given token is one, though it holds a space
            splitter, lines = (
                replace(self, rule="whitespace", pattern=None),
                lines.replace(" ", "_"),
            )
        tokens, _, (lines,), inner = splitter._split([lines], True)
        breaks = np.flatnonzero(
            np.frombuffer(lines.encode("utf-32-le", "replace"), np.uint32) == 10
        )
        places = np.array([annotation.starts, annotation.stops], np.uint32).T
        places = places[breaks.searchsorted(inner[:, 0])]
        offsets = Offsets([0, len(whole)], [0], lambda _: places)
        return Located(tokens.stream, tokens.bounds, whole, offsets)

    def _split(self, texts: Sequence[str], offsets: bool) -> _Split:
        """The tokens, each text's bounds, the texts in NFC, and the offsets if asked for."""
        split = self._matches(texts) if self.pattern else self._runs(texts, offsets)
        tokens, firsts, texts, places = split
        if self.spelling and self.spelling.words:
            variants, words = self.spelling.replacements
            found = variants.find(tokens.ngrams())
            stream, bounds, moved = replaced(tokens.stream, tokens.bounds, found, *words)
            tokens, firsts = Tokens(stream, bounds), moved[firsts]
            places = places.repeat(np.diff(moved), axis=0) if offsets else places
        if self.language:
            tokens = tokens.respelled(self._base_forms)
        return tokens, firsts, texts, places

    def _base_forms(self, words: list[str]) -> list[str]:
        found = layers.base_forms(words, self.layer, self.language or "")
        return [each.translate(_LATIN) for each in found] if self.rule == "Latin.corr" else found

    def _matches(self, texts: Sequence[str]) -> _Split:
        """The pattern's matches, folded as any word is."""
        texts = [unicodedata.normalize("NFC", text) for text in texts]
        found = [
            [match for match in re.finditer(self.pattern or "", text) if _VISIBLE.search(match[0])]
            for text in texts
        ]
        words = [" ".join("_".join(match[0].split()) for match in matches) for matches in found]
        places = np.array([match.span() for matches in found for match in matches], np.uint32)
        return *self._runs(words, False)[:2], texts, places.reshape(-1, 2)

    def _runs(self, texts: Sequence[str], offsets: bool) -> _Split:
        plain, table, ligatures = _tables(self)
        firsts, is_nfc, is_regular = np.zeros(len(texts) + 1, np.int64), False, False
        while True:
            encoded = (self._prepare(text, is_regular).encode(errors="replace") for text in texts)
            data = np.frombuffer(bytes([kernel.TEXT_BREAK]).join(encoded), np.uint8)
            # Folding and the added spaces can at most treble the bytes. Unused pages cost nothing.
            stream = np.empty(3 * len(data) + 1 + kernel.PADDING, np.uint8)
            bounds = np.empty(len(data) + 2, np.uint32)
            places = np.empty((len(data) + 1 if offsets else 0, 2), np.uint32)
            arguments = (
                data,
                plain,
                table,
                ligatures,
                is_nfc,
                is_regular,
                stream,
                bounds,
                places,
                firsts,
            )
            n_tokens, status = kernel.split_tokens(*arguments)
            if status == kernel.DONE:
                break
            if status in (kernel.NEEDS_NFC, kernel.NEEDS_NEIGHBOURS):
                texts, is_nfc = [unicodedata.normalize("NFC", text) for text in texts], True
                is_regular |= status == kernel.NEEDS_NEIGHBOURS
            else:
                codes = np.frombuffer("".join(texts).encode("utf-32-le", "replace"), np.uint32)
                self._classify(
                    table, ligatures, {status, *codes[table[codes] == kernel.UNSEEN].tolist()}
                )
        firsts[-1] = n_tokens
        tokens = Tokens(stream[: bounds[n_tokens] + kernel.PADDING], bounds[: n_tokens + 1])
        return tokens, firsts, texts, places[:n_tokens].copy()

    def typed(self, text: str) -> Tokens:
        """The tokens of what a user typed. It is looked up as texts are, but has no annotation."""
        return self._split([text], False)[0]

    def words(self, text: str) -> list[str]:
        """`typed`, as strings."""
        return self.typed(text).words()

    def listed(self, text: str) -> list[str]:
        """The tokens of an entry in a list of features, which is a lemma or stem already."""
        return (replace(self, language=None) if self.language else self).words(text)

    def with_round_s(self, text: str) -> str:
        """Long s is judged text by text, so texts take this step before they are joined."""
        plain = text if self.typography else typography.with_round_s(text)
        own = layers.annotation_of(text)
        return layers.Annotated.of(plain, own) if own and plain is not text else plain

    def _prepare(self, text: str, regularise: bool) -> str:
        """Apply the rules that depend on a character's neighbours; no character moves."""
        text = self.with_round_s(text)
        if regularise:
            text = typography.regularised(text, brackets=self.rule != "whitespace")
        if self.spelling:
            text = self.spelling.prepared(text, self.keep_case)
        if self.rule.startswith("English"):
            text = _CONTRACTION.sub("^", text)
        if self.rule == "English.all":
            text = _SPLITTING_HYPHENS.sub(lambda match: " " * len(match[0]), text)
        if not self.keep_case and "Σ" in text:
            text = _FINAL_SIGMA.sub("ς", text)
        return text

    def _classify(self, table: _Table, ligatures: _Table, codes: Iterable[int]) -> None:
        for first in {code - code % _PAGE for code in codes}:
            page = [self._entry(chr(first + at), ligatures) for at in range(_PAGE)]
            table[first : first + _PAGE] = page

    def _entry(self, character: str, ligatures: _Table) -> int:
        letters = character if self.typography else typography.plain_form(character)
        letters = "".join(
            _PLAIN_QUOTES.get(each, each if self.keep_case else each.lower()[0]) for each in letters
        )
        letters = letters.translate(_LATIN) if self.rule == "Latin.corr" else letters
        folded, further = letters[0], letters[1:]
        may_compose = (
            unicodedata.category(character)[0] == "M"
            or "\u1100" <= character <= "\u11ff"  # the parts of Hangul syllables
            or not unicodedata.is_normalized("NFC", character)
        )
        flags = self._role(character, folded) | may_compose * kernel.MAY_COMPOSE
        if further:
            ligatures[ord(character), : len(further)] = list(map(ord, further))
            flags |= kernel.LIGATURE
        if not self.typography:
            flags |= kernel.BY_NEIGHBOURS * (character in typography.BY_NEIGHBOURS)
            flags |= kernel.BRACKET * (
                character in typography.BRACKETS and self.rule != "whitespace"
            )
        return ord(folded) << kernel.FOLDED_SHIFT | flags

    def _role(self, character: str, folded: str) -> int:
        category = unicodedata.category(folded)
        if _INVISIBLE.match(character) or (character == typography.TATWEEL and not self.typography):
            return kernel.IGNORED
        if self.rule == "whitespace":
            return kernel.SEPARATOR if character.isspace() or character == "\0" else kernel.LETTER
        if self.rule == "CJK":
            return kernel.LETTER if _STYLO_CJK.match(character) else kernel.SEPARATOR
        if category[0] == "M":
            return kernel.MARK
        if category[0] == "L":
            return kernel.ALONE if UNSPACED.match(character) else kernel.LETTER
        joiners = {"English.contr": "^", "English.all": "^-"}.get(self.rule, "")
        if character in joiners or (self.digits and category == "Nd"):
            return kernel.LETTER
        return kernel.ALONE if self.punctuation and category[0] in "PS" else kernel.SEPARATOR


@cache
def _tables(tokenizer: Tokenizer) -> tuple[NDArray[np.uint8], _Table, _Table]:
    """The kernel's tables. Classifying all of Unicode takes seconds, so they fill as needed."""
    table, ligatures = np.zeros(0x110000, np.uint32), np.zeros((0x10000, 4), np.uint32)
    tokenizer._classify(table, ligatures, [0])
    plain = np.zeros(256, np.uint8)
    roles, folded = table[:128] & kernel.ROLE, table[:128] >> kernel.FOLDED_SHIFT
    plain[:128] = np.where(
        roles == kernel.LETTER, folded, (roles == kernel.SEPARATOR) * kernel.SPACE
    )
    plain[:128][table[:128] & kernel.BRACKET > 0] = 0
    return plain, table, ligatures
