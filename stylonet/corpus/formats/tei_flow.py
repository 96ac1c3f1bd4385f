"""How TEI's elements part words, and what becomes of a word at the end of a printed line."""

import re
from functools import cache
from itertools import compress, count, repeat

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
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_IS_LETTER = re.compile(_LETTER).match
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
    if data.find(b"<lb/>", len(data) // 2, len(data) // 2 + 10_000) < 0:  # too few to matter
        return data
    before, end, rest = data.rpartition(b"]]>")  # within CDATA, both would be mere text
    return before + end + rest.replace(b"<lb/>", b"&#%d;" % ord(LINE))


def with_line_ends(text: str) -> str:
    """Join the words whose break the markup settles. Elsewhere a hyphen keeps its line end."""
    if JOIN in text:
        first, *others = text.split(JOIN)
        *broken, last = first, *(each.lstrip(_BLANKS) for each in others)
        text = "".join(without_hyphen(each.rstrip(_BLANKS)) for each in broken) + last
    if LINE in text:
        text = text.replace(LINE, f" {PAGE}")
    if PAGE in text:
        text = "".join(_across_breaks(text.split(PAGE)))
    for hyphen in _SURE:
        if hyphen in text:
            text = re.sub(rf"{hyphen}(?<={_LETTER}.)\s*(?={_LETTER})", "", text)
    return text


def _across_breaks(pieces: list[str]) -> list[str]:
    """These lines or pages, with one line end and nothing else after a hyphen that ends any."""
    ends = map(str.endswith, map(str.rstrip, pieces[:-1]), repeat(tuple(HYPHENS)))
    for at in list(compress(count(), ends)):
        after = at + 1
        while after < len(pieces) - 1 and not pieces[after].strip():
            after += 1
        first, second = pieces[at].rstrip(), pieces[after].lstrip()
        if _IS_LETTER(first[-2:-1]) and second[:1].isalpha():
            pieces[at : after + 1] = [first + "\n", *[""] * (after - at - 1), second]
    return pieces


def without_hyphen(text: str) -> str:
    """The first half of a broken word."""
    return text[:-1] if text.endswith(tuple(HYPHENS)) else text
