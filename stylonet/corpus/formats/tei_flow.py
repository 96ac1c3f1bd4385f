"""How TEI's elements part words, and what becomes of a word at the end of a printed line."""

import re
from functools import cache

from stylonet.corpus.formats.markup import Flow

# Noncharacters stand for these until the text is finished.
LINE, PAGE, JOIN, PARAGRAPH, TOKEN = "\ufdd2\ufdd3\ufdd4\ufdd5\ufdd6"
HYPHENS = "-‐‑=⸗¬\xad"
_SURE = "¬\xad"  # these never stand in a compound

# The phrases and milestones of the Guidelines, by module, and then HTML's.
_INLINE = """
hi emph foreign distinct title term gloss mentioned soCalled ref ptr index note ruby rb rt rhyme
choice corr sic reg orig abbr expan ex am add del supplied unclear damage surplus secl subst mod
restore retrace undo redo addSpan delSpan damageSpan substJoin handShift metamark
app lem rdg rdgGrp wit witDetail witStart witEnd lacunaStart lacunaEnd
seg c g pc m mw anchor milestone shift certainty precision respons link join alt interp fs
name persName placeName orgName geogName objectName eventName rs settlement country region district
bloc geogFeat offset lang date time num measure measureGrp unit dim height width depth origDate
origPlace material objectType heraldry locus email idno code ident att gi tag val oRef pRef
b i u em strong span a sub sup sc italic bold
"""
_SPACED = """
l br w s phr cl q said quote cit gap space caesura cell label stage speaker pause vocal kinesic
incident move graphic media formula forename surname roleName addName nameLink genName
"""
_RULE = '<template match="{}" priority="{}">{}</template>'
_AFTER_A_LETTER = r"(?<=(?:[^\W\d_]|[\u0300-\u036f]).)"
_BLANK = rf"[\s{LINE}{PAGE}]"
_BLANKS = f" \t\r\n\xa0{LINE}{PAGE}"


@cache
def flow(*, is_tei: bool, tokenised: bool) -> Flow:
    """With `tokenised`, each outermost token stands between two of `TOKEN`."""

    def around(mark: str) -> str:
        return f"<text>{mark}</text><apply-templates/><text>{mark}</text>"

    rules = [
        ("n:lb", 0.5, f"<text>{LINE}</text><apply-templates/>"),
        ("n:line", 0.5, around(LINE)),
        ("n:pb|n:cb|n:gb", 0.5, f"<text>{PAGE}</text><apply-templates/>"),
        ("n:fw", 2, f"<text>{PAGE}</text>"),
        ("n:no-break", 0.5, f"<text>{JOIN}</text>"),
    ]
    if is_tei:  # elsewhere, u underlines
        rules.append(("n:u|n:u/n:seg", 0.5, around(PARAGRAPH if tokenised else "&#10;")))
    if tokenised:
        rules += [("*", -0.25, around(PARAGRAPH)), ("n:w|n:pc", 0.5, around(TOKEN))]
    return Flow(_INLINE, _SPACED, "".join(_RULE.format(*rule) for rule in rules))


def with_plain_lines(data: bytes) -> bytes:
    """The file with `LINE` for each bare ``lb``: in a printed book, nine elements in ten."""
    if b"<lb/>" not in data:
        return data
    before, end, rest = data.rpartition(b"]]>")  # within CDATA, both would be mere text
    return before + end + rest.replace(b"<lb/>", b"&#%d;" % ord(LINE))


def with_line_ends(text: str) -> str:
    """Join the words whose break the markup settles. Elsewhere a hyphen keeps its line end."""
    if JOIN in text:
        first, *others = text.split(JOIN)
        *broken, last = first, *(each.lstrip(_BLANKS) for each in others)
        text = "".join(without_hyphen(each.rstrip(_BLANKS)) for each in broken) + last
    has_breaks = LINE in text or PAGE in text
    for hyphen in HYPHENS if has_breaks else _SURE:
        if hyphen in text:
            text = _broken_at(hyphen).sub("" if hyphen in _SURE else f"{hyphen}\n", text)
    return text.replace(LINE, " ").replace(PAGE, "") if has_breaks else text


def without_hyphen(text: str) -> str:
    """The first half of a broken word."""
    return text[:-1] if text.endswith(tuple(HYPHENS)) else text


@cache
def _broken_at(hyphen: str) -> re.Pattern[str]:
    # A pattern that starts with one character is found far more quickly than with one of a set.
    gap = f"{_BLANK}*" if hyphen in _SURE else rf"\s*[{LINE}{PAGE}]{_BLANK}*"
    return re.compile(rf"{hyphen}{_AFTER_A_LETTER}{gap}(?=[^\W\d_])")
