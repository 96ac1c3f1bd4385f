"""What a printer or editor chose, and never the author: forms of letters, and brackets in words."""

import re
import unicodedata

TATWEEL = "\u0640"  # lengthens the join between two Arabic letters
BRACKETS = "[](){}<>⟨⟩⟦⟧‹›⌈⌉⸢⸣"
BY_NEIGHBOURS = "ϲϹῤ\u02b9\u02bd\u02be\u0313\u0315\u0364"  # `regularised` looks at these

_UNSEEN = "\u2060"  # takes a character's place, and the tokeniser passes over it
# Ligatures, Greek variant letters, Hebrew and Arabic presentation forms, and the wide and
# mathematical alphabets. Not æ or œ, which are letters of their own in several languages.
_FORMS = re.compile("[ẛĲĳǄ-ǌǱ-ǳϐϑϕϖϰϱϵﬀ-\ufdf9\ufe70-\ufefcＡ-Ｚａ-ｚ\U0001d400-\U0001d7cb]")
# Unicode does not decompose r rotunda, the insular letters, or a breathing typed for an apostrophe.
_OTHERS = dict(zip("ꝛꝚẜẝꝺꝹꝼꝻᵹꝽꞃꞂꞅꞄꞇꞆ\u1fbd\u1fbf", "rRssdDfFgGrRsStT''", strict=True))

# Not of the scripts that have no spaces, where every bracket stands between two letters.
_LETTER = r"[^\W\d_\u0e00-\u109f\u1780-\u17ff\u2e80-\uabff\U00020000-\U000323af]"
_INK = rf"(?:{_LETTER}|[\u0300-\u036f])"  # with the dot under a doubtful letter
# A gap in a manuscript may end in a later word, so these count singly. Others must be a pair.
_OF_A_GAP = re.compile(
    rf"[\[\]⟨⟩⟦⟧⌈⌉⸢⸣](?<=(?:{_INK}|{_UNSEEN}).)[\[\]⟨⟩⟦⟧⌈⌉⸢⸣(){{}}<>]{{0,3}}(?={_LETTER})"
)
_PAIR = re.compile(rf"[({{<‹](?<!\d.)(?!br>){_INK}{{1,30}}[)}}>›]")
_ELISION = re.compile(
    "[\u02b9\u02bd\u02be\u0313\u0315](?<=[Ά-ϿἈ-ῼἀ-ἇ].)(?<![αεηιουωΑΕΗΙΟΥΩ][\u0313])"
)
_FINAL_RHO = re.compile(rf"ῤ(?!{_LETTER})")  # NFC has made one letter of ρ and the mark of elision
_FINAL_LUNATE = re.compile(rf"ϲ(?<={_LETTER}.)(?!{_LETTER}|{_UNSEEN}|['’ʼ\u1fbd\u1fbf])")
_E_ABOVE = dict(zip("aouAOU", "äöüÄÖÜ", strict=True))  # the umlaut of older German print


def plain_form(character: str) -> str:
    """The letter or letters that a character is a printed form of; otherwise itself."""
    if _FORMS.match(character):
        letters = unicodedata.normalize("NFKC", character)
        if len(letters) <= 4 and " " not in letters and TATWEEL not in letters:
            return letters
    return _OTHERS.get(character, character)


def with_round_s(text: str) -> str:
    """A text that is set with long s, with s in its place.

    Old print has more ſ than s. Where under one in a hundred is long, the text is in modern type,
    and its author is imitating an old document.
    """
    is_old_print = "ſ" in text and 100 * text.count("ſ") >= text.count("s")
    return text.replace("ſ", "s") if is_old_print else text


def regularised(text: str, brackets: bool) -> str:
    """Apply the rules that depend on a character's neighbours; no character moves."""
    if brackets:
        text = _OF_A_GAP.sub(_without_gap, _PAIR.sub(_without_pair, text))
    if not any(character in text for character in BY_NEIGHBOURS):
        return text
    if "\u0364" in text:
        for vowel, umlaut in _E_ABOVE.items():
            text = text.replace(vowel + "\u0364", umlaut + _UNSEEN)
    text = _FINAL_RHO.sub("ρ", _ELISION.sub("'", text))
    return _FINAL_LUNATE.sub("ς", text).replace("ϲ", "σ").replace("Ϲ", "Σ")


def _opens_a_word(before: str, after: str) -> bool:
    """As in ``house[Footnote``, where only a space is missing."""
    return before.islower() and after.isupper()


def _without_gap(found: re.Match[str]) -> str:
    text, start, stop = found.string, *found.span()
    return found[0] if _opens_a_word(text[start - 1], text[stop]) else _UNSEEN * (stop - start)


def _without_pair(found: re.Match[str]) -> str:
    text, start, stop = found.string, *found.span()
    inner, before, after = found[0][1:-1], text[start - 1 : start], text[stop : stop + 1]
    if (
        not re.search(_LETTER, before + after)
        or _opens_a_word(before, inner[0])
        or _opens_a_word(inner[-1], after)
        or f"</{inner}>" in text[stop : stop + 1000]  # a stray tag, such as <i>
    ):
        return found[0]
    return _UNSEEN + inner + _UNSEEN
