"""Sentence and paragraph boundaries, as positions among a text's tokens.

A sentence ends at a blank line, or at a full stop, question mark or exclamation mark of any
script. A dot does not end one inside a number or an address, or after an initial or a listed
abbreviation, unless a typical first word such as "The" comes next.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from stylonet.text.kernels import sentences as kernel
from stylonet.text.layers import annotation_of, joined
from stylonet.text.pieces import Prose, pieces
from stylonet.text.tokenizer import Located, Tokenizer

BETWEEN_TEXTS = "\n\n"  # ends a sentence
_WIDEST_WRAPPED = 160  # characters; twice the 80 at which plain text is usually wrapped
_WINDOW = 1 << 18  # characters of a long text, each of which takes four bytes here
_MARGIN = 1 << 14  # characters read on either side of a window, to judge the marks in it

# Always followed by more. Those written with a capital are ordinary words without it.
_TITLES = """mr mrs ms messrs mme mlle mmes dr drs prof capt lt lieut sgt cpl maj cmdr supt insp
    revd Rev Hon Gen Col Gov Sen Rep Pres Adm Brig Amb Fr Hr Mt Ft Sra Srta Sig Dott Wm Thos
    Geo Chas vs cf viz vgl bzw sog np tzw tzn tj św ks hab inż mgr płk ppłk kpt ul проф тов ул"""
# Followed by more if that is a number.
_COUNTERS = """no nos nr art arts sec secs vol vols p pp ch chap fig figs eq para par pt ed op c ca
    s l ll stat doc ex res jan feb mar apr jun jul aug sep sept oct nov dec ok str godz стр с"""
# Followed by more, unless the next word is an opener.
_SHORTENED = """v St Co Inc Ltd Corp Bros Jr Sr Esq Ave Dept Univ Assn Ph approx govt dept etc al
    ibid incl resp lb lbs oz ft cwt yds Jan Feb Aug Sept Oct Nov Dec usw ggf evtl itd itp ds гг"""
# Words that seldom take a capital, except to open a sentence.
_OPENERS = """The A An This That These Those There Then Thus It Its He She We They You I His Her Our
    Their My Your But And Yet If When While As At In On For By With To Of From What Who Why How
    However Now So No Not All Some Such Many Most After Since Although Mr Mrs Der Die Das Er Sie Es
    Wir Ich Aber Und Il Elle Nous Ils Mais Les Ale Nie Jest Он Она Это Но Мы"""

_MARKS = {
    kernel.LINE: "\n\r",
    kernel.DOT: ".",
    kernel.ELLIPSIS: "…",
    kernel.CRY: "!?‼⁇⁈⁉‽",
    kernel.FULL_STOP: "。｡．！？।॥۔؟։።፧။។៕᠃།᙮܀\u2029",
    kernel.CLOSER: "\"'’”»›)]}_*」』）》",
}


def _codes(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


@cache
def _kinds() -> NDArray[np.uint8]:
    """What each character is. The last entry stands for all beyond the Basic Multilingual Plane."""
    characters = np.arange(0x10000, dtype=np.uint32).view("U1")
    kinds = np.zeros(len(characters), np.uint8)
    for kind, test in (
        (kernel.SPACE, np.strings.isspace),
        (kernel.DIGIT, np.strings.isdecimal),
        (kernel.UNCASED, np.strings.isalpha),
        (kernel.LOWER, np.strings.islower),
        (kernel.UPPER, np.strings.isupper),
    ):
        kinds[test(characters)] = kind
    kinds[0x10D0:0x10FB] = kinds[-1] = kernel.UNCASED  # Georgian opens with no capital
    for kind, marks in _MARKS.items():
        kinds[_codes(marks)] = kind
    return kinds


@cache
def _keys() -> NDArray[np.int64]:
    flags: dict[str, int] = defaultdict(int)
    for flag, words in (
        (kernel.TITLE, _TITLES),
        (kernel.COUNTER, _COUNTERS),
        (kernel.SHORTENED, _SHORTENED),
        (kernel.OPENER, _OPENERS),
    ):
        for word in words.split():
            for spelling in (word, word.capitalize(), word.upper()):
                flags[spelling] |= flag
    key = kernel.word_key.py_func
    keys = [key(list(map(ord, word)), 0, len(word)) << 4 | flag for word, flag in flags.items()]
    return np.sort(np.array(keys, np.int64))


def sentence_ends(text: Prose) -> NDArray[np.uint32]:
    """The character after each sentence, its closing quotes included. The last may have no end."""
    found = bytearray()
    window = max(len(text), 1) if isinstance(text, str) else _WINDOW
    for start in range(0, len(text), window):
        lead = min(start, _MARGIN)
        codes = _codes(text[start - lead : start + window + _MARGIN])
        ends = np.empty(len(codes), np.uint32)  # unused pages cost nothing
        ends = ends[: kernel.sentence_ends(codes, _kinds(), _keys(), ends)]
        found += (ends[(ends > lead) & (ends <= lead + window)] + (start - lead)).data
    return np.frombuffer(found, np.uint32)


def sentence_bounds(tokens: Located) -> NDArray[np.intp]:
    """(n_sentences + 1,): sentence s is tokens ``bounds[s]:bounds[s + 1]``, and is never empty."""
    inner = tokens.offsets.tokens_before(sentence_ends(tokens.text))
    bounds = np.concatenate(([0], inner, [len(tokens)]))
    return bounds[np.diff(bounds, prepend=-1) > 0]


class InSentences(NamedTuple):
    """Some texts as one run of tokens."""

    tokens: Located
    sentences: NDArray[np.intp]  # their bounds among the tokens
    bounds: NDArray[np.intp]  # of the texts, likewise
    characters: NDArray[np.intp]  # of the texts in `tokens.text`, each with a blank line after it

    def paragraphs(self) -> NDArray[np.intp]:
        """The bounds of the paragraphs among the tokens."""
        text, alone = self.tokens.text, len(self.characters) == 2
        places = [
            first + _paragraph_starts(text if alone else text[first : after - len(BETWEEN_TEXTS)])
            for first, after in pairwise(self.characters)
        ]
        return np.union1d(self.tokens.offsets.tokens_before(np.concatenate(places)), self.bounds)


def split_in_sentences(texts: Sequence[Prose], tokenizer: Tokenizer) -> InSentences:
    """Tokenise texts in one run, which is much quicker for short ones, and find their sentences."""
    if len(texts) > 1:
        texts = [tokenizer.with_round_s(cast(str, text)) for text in texts]
    # The tokeniser would put them in NFC itself, but that would move the joins.
    earlier = [t if annotation_of(t) else unicodedata.normalize("NFC", t[:]) for t in texts[:-1]]
    tokens = tokenizer.locate(joined([*earlier, texts[-1]], BETWEEN_TEXTS) if earlier else texts[0])
    characters = np.cumsum([0, *(len(text) + len(BETWEEN_TEXTS) for text in earlier)])
    characters = np.append(characters, len(tokens.text) + len(BETWEEN_TEXTS))
    bounds = tokens.offsets.tokens_before(characters)
    return InSentences(tokens, sentence_bounds(tokens), bounds, characters)


def _paragraph_starts(text: Prose) -> NDArray[np.intp]:
    """A blank line ends a paragraph. So does every line, if most of the text is not wrapped."""
    line_end = "\n" if any("\n" in piece for piece in pieces(text)) else "\r"
    lengths, inked = [0], [False]
    for piece in pieces(text):
        continued, *lines = piece.split(line_end)
        lengths[-1] += len(continued)
        inked[-1] |= bool(continued.strip())
        lengths += map(len, lines)
        inked += map(bool, map(str.strip, lines))
    unwrapped = sum(length for length in lengths if length > _WIDEST_WRAPPED)
    by_line = 2 * unwrapped > len(text) or 0 not in bytes(inked).strip(b"\0")
    ends = accumulate(length + 1 for length in lengths[:-1])
    return np.array(
        [0, *(end for end, ink in zip(ends, inked, strict=False) if by_line or not ink)]
    )
