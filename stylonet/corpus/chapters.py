"""Finds a book's chapters, by its marked headings or else by lines such as "Chapter IV"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from stylonet.corpus.formats.outline import PAGE, Division, Heading, heading, numeral

Placed = tuple[int, Heading]

_CHAPTER = (
    "chapter|chap\\.|chapitre|kapitel|capitel|hoofdstuk|capitolo|cap[ií]tulo|cap[ií]tol|capitolul"
    "|caput|rozdział|kapitola|kapittel|poglavlje|poglavje|fejezet|luku|глава|розділ|κεφάλαιο"
)
_VOLUME = re.compile(
    r"(\w+\.? )?(book|part|volume|vol|livre|partie|tome|buch|th?eil|band|libro|parte|tomo?|liber"
    r"|część|księga|часть|книга|том)\b(\.? (the )?[\w-]+)?\s*($|[.:—–-])",
    re.IGNORECASE,
)
_ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?<=[IVXLC])"
# Any title may follow a number in figures. One in words must end at a stop or the line's end.
_CHAPTER_LINE = re.compile(
    rf"(?i:{_CHAPTER})\s+(?P<figures>\d+|{_ROMAN})\b(?![,;]|\s+[a-z]).*"
    rf"|(?i:{_CHAPTER})\s+(?P<words>(?i:the )?[\w-]+(?: [\w-]+)?)(?:\.?|\s*[.:—–]\W*\w.*)"
    rf"|(?i:{_CHAPTER})\s+(?P<word>[A-Z][\w-]+)\s[^a-z]+"
    rf"|(?P<before>[\w-]+)\.?\s+(?i:{_CHAPTER})[.:]?"
    r"|第(?P<han>[\d〇零一二三四五六七八九十百千]+)[章回](?:\s.*)?"
)
_NUMERAL_LINE = re.compile(rf"(?P<figures>{_ROMAN})\.?")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|$)")
_FULL_LINE = 40  # characters; a shorter line was not wrapped
_LONGEST_LINE = 200
_ENTRY_LENGTH = 400  # characters from one entry of a table of contents to the next, at most


def chapter_starts(text: str, headings: Sequence[Placed]) -> list[tuple[int, Division | None]]:
    """Where each chapter starts, and with None, where what is in no chapter does."""
    titled = [(at, each) for at, each in headings if each != PAGE]
    level = _chapter_level(titled, numbered=True)
    if level is None and (lines := _chapter_lines(text)):
        titled, level = lines, 1
    level = level or _chapter_level(titled, numbered=False)
    if level is None:
        pages = [at for at, each in headings if each == PAGE]
        titled, level = [(at, PAGE) for at in pages if len(pages) > 1], PAGE.level
    # Among numbered chapters, a preface under the same kind of heading is no chapter.
    numbered = _mostly_numbered([each for _, each in titled if each.level == level])
    chapters = {
        at: each.title
        for at, each in titled
        if each.level == level and (not numbered or _number(each.title))
    }
    # The book's own numbers, unless they start again in each volume.
    numbers = [numeral(_number(title)) or 0 for title in chapters.values()]
    if not all(one < other for one, other in pairwise([0, *numbers])):
        numbers = list(range(1, len(chapters) + 1))
    starts: dict[int, Division | None] = {at: None for at, each in titled if each.level <= level}
    for (at, title), number in zip(chapters.items(), map(str, numbers), strict=True):
        columns = {"division": "chapter", "chapter": number, "heading": title}
        starts[at] = Division(number, number, columns)
    return list(starts.items())


def _number(title: str) -> str:
    """A chapter's number as it is written, if the title has one."""
    found = _CHAPTER_LINE.fullmatch(title) or _NUMERAL_LINE.fullmatch(title)
    return next(filter(None, found.groups())).lower() if found else ""


def _mostly_numbered(headings: Sequence[Heading]) -> bool:
    return sum(bool(_number(each.title)) for each in headings) > max(1, len(headings) / 2)


def _chapter_level(headings: Sequence[Placed], *, numbered: bool) -> int | None:
    """The highest level that has several headings, unless they are those of volumes."""
    by_level = defaultdict(list)
    for _, each in headings:
        by_level[each.level].append(each)
    for level, own in sorted(by_level.items()):
        named = sum(bool(_CHAPTER_LINE.fullmatch(each.title)) for each in own)
        volumes = sum(bool(_VOLUME.match(each.title)) for each in own)
        if named > 1 if numbered else len(own) > 1 and 2 * volumes < len(own):
            return level
    return None


def _chapter_lines(text: str) -> list[Placed]:
    """Lines that name a chapter; or else Roman numerals that stand alone, from I on."""
    lines = list(_short_lines(text))
    found = [(at, each) for at, each in lines if _CHAPTER_LINE.fullmatch(each.title)]
    if len(found := _without_contents(found, len(text))) > 1:
        return found
    found = [(at, each) for at, each in lines if _NUMERAL_LINE.fullmatch(each.title)]
    found = _without_contents(found, len(text))
    return found if [_number(each.title) for _, each in found[:2]] == ["i", "ii"] else []


def _short_lines(text: str) -> Iterator[Placed]:
    """Those that may be headings. In wrapped prose, a line may happen to start "Chapter IV."."""
    before = ""
    for line in _LINE.finditer(text):
        title = line[1].strip(" \t\xa0\u3000\ufeff*_#=[]")
        if 0 < len(title) <= _LONGEST_LINE and not title[0].islower():
            found = _CHAPTER_LINE.fullmatch(title)
            runs_on = len(before) > _FULL_LINE and (before[-1].islower() or before[-1] == ",")
            named = found and (title.isupper() or not (before if found["before"] else runs_on))
            if named or (not before and _NUMERAL_LINE.fullmatch(title)):
                yield line.start(), heading(1, title)
        before = title


def _without_contents(lines: list[Placed], end: int) -> list[Placed]:
    """A table of contents is a run of headings with no text between, which all come again."""
    numbers = [_number(each.title) for _, each in lines]
    last = {number: index for index, number in enumerate(numbers)}
    stops = [at for at, _ in lines[1:]] + [end]
    kept, listed = [], False
    for index, (at, each) in enumerate(lines):
        # The last entry has the preface after it.
        follows = listed and numbers[index] != numbers[0]
        listed = last[numbers[index]] > index and (stops[index] - at < _ENTRY_LENGTH or follows)
        if not listed:
            kept.append((at, each))
    return kept
