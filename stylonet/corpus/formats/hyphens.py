"""Joins the words that the ends of printed lines, columns and pages broke."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

HYPHENS = "-‐‑=⸗¬\xad"  # transcribers of black letter write = or ⸗
_SURE = "¬\xad"  # these never stand in a compound
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_PAGE_NUMBER = r"(?:[-–—\[( ]*(?:p\. ?|page )?\d{1,4}[-–—\]) ]*[\r\n\f]\s{0,80})?"
# A space is what is left of a line end once the lines have been run together.
_GAP = rf"(?:[ \t]{{0,80}}[\r\n\f]\s{{0,80}}{_PAGE_NUMBER}| {{1,2}}|(?<=¬))"
# Each starts with its hyphen, which is found far more quickly than one of a set.
_BREAKS = {h: re.compile(rf"{h}(?<={_LETTER}.){_GAP}(?=({_LETTER}{{1,40}}))") for h in HYPHENS}
_COMPOUND = re.compile(rf"[-‐‑⸗](?<={_LETTER}.)(?=({_LETTER}{{1,40}}))")
_WORD = re.compile(f"{_LETTER}+")
_UNKNOWN = 0.4  # what another hyphen at a line end counts for; it may be a compound's
_N_COMMON = 100
_FEW_WORDS = 2000
_LONGEST = 40  # letters on either side


class Break(NamedTuple):
    """A hyphen and the gap after it, between two runs of letters."""

    start: int
    stop: int
    first: str
    gap: str
    second: str

    @property
    def ends_line(self) -> bool:
        """Whether the line end itself is there to see."""
        return self.gap[0] in _SURE or bool(self.gap[1:].strip(" "))


class Hyphenation(NamedTuple):
    """What some texts show, away from their line ends, of words and compounds."""

    words: frozenset[str]
    compounds: frozenset[str]  # to-morrow, where it is commoner than tomorrow
    parts: frozenset[str]  # self- and -like, which make many compounds
    conjunctions: frozenset[str]  # they follow half a compound: "Gold- und Silbermünzen"

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Hyphenation":
        """Learn from these texts."""
        runs: Counter[str] = Counter()
        halves: Counter[str] = Counter()
        pairs: Counter[tuple[str, str]] = Counter()
        hanging: Counter[str] = Counter()
        for text in texts:
            runs.update(text.split())  # far quicker than finding each word
            for each in _breaks(text):
                halves.update((_key(each.first), _key(each.second)))
                hanging[each.second] += not each.ends_line
        words: Counter[str] = Counter()
        for run, times in runs.items():
            run = _key(run)
            for word in _WORD.findall(run):
                words[word] += times
            for found in _COMPOUND.finditer(run):
                pairs[_before(run, found.start()), found[1]] += times
        # What is mostly seen as a half is no word, though some break was overlooked.
        words = Counter(
            {word: n - halves[word] for word, n in words.items() if n >= 1.5 * halves[word]}
        )
        compounds = [pair for pair, times in pairs.items() if times > words["".join(pair)]]
        parts = Counter(part for one, other in compounds for part in (f"{one}-", f"-{other}"))
        return cls(
            frozenset(words),
            frozenset(map("-".join, compounds)),
            frozenset(part for part, times in parts.items() if times > 1),
            frozenset(word for word, _ in words.most_common(_N_COMMON) if hanging[word] > 1),
        )

    def joins(self, found: Break) -> bool:
        """Whether it is one word."""
        first, second = _key(found.first), _key(found.second)
        if found.gap[0] in _SURE:
            return True
        if f"{first}-{second}" in self.compounds:
            return False
        if found.second[0].isupper() and not found.first.isupper():
            return False
        if first + second in self.words:
            return True
        if not found.ends_line or second in self.conjunctions:
            return False
        if len(self.words) < _FEW_WORDS:  # too few to show how compounds are made
            return not self.words.issuperset((first, second))
        return not (
            (f"{first}-" in self.parts and second in self.words)
            or (f"-{second}" in self.parts and first in self.words)
        )

    def closed(self, text: str) -> str:
        """The text with soft hyphens, which no tokeniser sees, filling each break in a word."""
        return _filled(
            text, ((each, "\xad" * len(each.gap)) for each in _breaks(text) if self.joins(each))
        )


def n_broken(text: str, words: Container[str]) -> float:
    """About how many words the text breaks. It is sure of those that are among `words`."""
    return sum(
        1
        if each.gap[0] in _SURE or _key(each.first + each.second) in words
        else _UNKNOWN * (each.ends_line and each.second.islower())
        for each in _breaks(text)
    )


def mended(text: str) -> str:
    """Join the words that a line end broke. The text's other words show which are compounds."""
    known = Hyphenation.of([text])
    at_line_ends = (each for each in _breaks(text) if each.ends_line)
    return _filled(text, ((each, "" if known.joins(each) else "-") for each in at_line_ends))


def _breaks(text: str) -> Iterator[Break]:
    found = (each for h, pattern in _BREAKS.items() if h in text for each in pattern.finditer(text))
    for each in sorted(found, key=re.Match.start):
        yield Break(*each.span(), _before(text, each.start()), each[0], each[1])


def _before(text: str, stop: int) -> str:
    """The letters that end at `stop`."""
    found = _WORD.match(text[max(stop - _LONGEST, 0) : stop][::-1])
    return found[0][::-1] if found else ""


def _key(word: str) -> str:
    return word.lower().replace("ſ", "s")


def _filled(text: str, fillings: Iterable[tuple[Break, str]]) -> str:
    parts: list[str] = []
    done = 0
    for found, filling in fillings:
        parts += text[done : found.start], filling
        done = found.stop
    return "".join([*parts, text[done:]])
