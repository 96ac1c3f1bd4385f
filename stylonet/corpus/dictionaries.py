"""Dictionaries for content analysis, as WordStat, LIWC and quanteda keep them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError, some
from stylonet.corpus.decoding import read_text_file
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.table import read_table

_WEIGHTED = re.compile(r"(.*\S) +\((-?\d+(?:[.,]\d+)?)\)")
_LIWC_CATEGORY = re.compile(r"(\d+)\s+(\S.*?)(?: \(.*\))?")
_LIWC_CODES = re.compile(r"(.+?)((?:\s+\d+)+)")
# WordStat's rules, digits and sets of letters; LIWC's conditions on the words around; emoticons.
_SPECIAL = re.compile(r"[@#\[\]()<>/\\]|^[\W_]*$")

_Listed = tuple[tuple[str, ...], str]  # a category with those above it, and one of its terms


class Dictionary(dict[str, tuple[str, ...]]):
    """Each category's terms. Unlike an entry, a category is no term, and may share its terms."""

    notes: tuple[str, ...] = ()


def read_dictionary(path: Path) -> Dictionary | None:
    """The dictionary in a file; None if it is no dictionary of these programs."""
    suffix = path.suffix.lower()
    if suffix == ".dicx":
        return _assembled(_liwc_table(path))
    text = read_text_file(path)
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    if suffix in (".yml", ".yaml"):
        return _assembled(_quanteda(text))
    if suffix == ".dic" or [line.strip() for line in lines].count("%") == 2:
        return _liwc(lines)
    weighted = [_WEIGHTED.fullmatch(line) for line in lines if line[0].isspace()]
    if suffix != ".cat" and 2 * sum(map(bool, weighted)) <= len(weighted):
        return None
    found = _assembled(_wordstat(lines))
    if any(match and match[2] != "1" for match in weighted):
        found.notes += ("The dictionary's weights are not used: every match counts once.",)
    return found


def _assembled(listed: Iterable[_Listed]) -> Dictionary:
    """A term goes to the narrower of two categories: one below the other, or wholly within it."""
    categories: dict[tuple[str, ...], dict[str, None]] = {}
    skipped: dict[str, None] = {}
    for path, written in listed:
        term = cells.tidy(written)
        if _SPECIAL.search(term):
            skipped[term] = None
        else:
            categories.setdefault(path, {})[" ".join(term.replace("_", " ").split())] = None
    holders = defaultdict(list)
    for path, own in categories.items():
        for term in own:
            holders[term].append(path)

    @cache
    def is_narrower(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
        if one[: len(other)] == other or other[: len(one)] == one:
            return len(one) > len(other)
        return categories[one].keys() < categories[other].keys()

    terms: dict[str, list[str]] = {}
    for path, own in categories.items():
        if kept := [t for t in own if not any(is_narrower(each, path) for each in holders[t])]:
            terms.setdefault(".".join(map(cells.tidy, path)), []).extend(kept)
    if not terms:
        raise InputError("this dictionary has no category with a term in it. Check the file.")
    found = Dictionary({name: tuple(own) for name, own in terms.items()})
    if skipped:
        found.notes = (f"Left out of the dictionary, as rules or signs: {some(skipped)}.",)
    return found


def _outline(lines: Iterable[str]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each line, after the lines that it is indented under."""
    above: list[tuple[int, str]] = []
    for line in lines:
        indent = len(line.expandtabs()) - len(line.expandtabs().lstrip())
        while above and above[-1][0] >= indent:
            above.pop()
        yield tuple(each for _, each in above), line.strip()
        above.append((indent, line.strip()))


def _wordstat(lines: list[str]) -> Iterator[_Listed]:
    """An outline. A term has its weight in brackets, unless the file has no weights at all."""
    outline = list(_outline(lines))
    categories = {path for path, _ in outline}
    has_weights = any(_WEIGHTED.fullmatch(line) for _, line in outline)
    for path, line in outline:
        if (*path, line) in categories:
            continue
        path = tuple(name for name in path if not _WEIGHTED.fullmatch(name))
        if match := _WEIGHTED.fullmatch(line):
            yield path or (match[1],), match[1]
        elif path and (not has_weights or "*" in line or line[0] == "@"):
            yield path, line


def _liwc(lines: list[str]) -> Dictionary:
    """Numbered categories between two lines of ``%``; then each term with its numbers."""
    marks = [at for at, line in enumerate(lines) if line.strip() == "%"]
    if len(marks) < 2:
        raise InputError("a LIWC dictionary lists its categories between two lines of %. Add them.")
    categories: dict[int, tuple[str, ...]] = {}
    for path, line in _outline(lines[marks[0] + 1 : marks[1]]):
        if own := _LIWC_CATEGORY.fullmatch(line):  # the others only head a group
            names = (match[2] for each in path if (match := _LIWC_CATEGORY.fullmatch(each)))
            if categories.setdefault(int(own[1]), name := (*names, own[2])) != name:
                raise InputError(f"two categories have the number {own[1]}. Renumber one.")
    terms: dict[int, list[str]] = defaultdict(list)
    rules: list[_Listed] = []
    for line in map(str.strip, lines[marks[1] + 1 :]):
        if re.search(r"[(<].*\d/\d", line):  # its category depends on the words around it
            rules.append(((), " ".join(line.split())))
            continue
        if not (match := _LIWC_CODES.fullmatch(line)):
            raise InputError(f"{line[:60]!r} has no number of a category. Add one, or remove it.")
        term, codes = match.groups()
        if "\t" in line and "\t" not in term:  # a term may end in a number
            term, _, codes = line.partition("\t")
        for code in map(int, codes.split()):
            terms[code].append(term)
    found = _assembled([*rules, *((path, t) for n, path in categories.items() for t in terms[n])])
    if unknown := sorted(terms.keys() - categories.keys()):
        found.notes += (f"Ignored numbers that no category has: {some(unknown)}.",)
    return found


def _liwc_table(path: Path) -> Iterator[_Listed]:
    """LIWC-22's: a row for each term, with a mark or weight under each of its categories."""
    table = read_table(path, ["DicTerm"])
    terms = table.strings("DicTerm")
    for at, name in enumerate(table.columns):
        if at != table.position("DicTerm"):
            marked = zip(terms, table.strings(at), strict=True)
            yield from (((name,), term) for term, mark in marked if mark.strip("0"))


def _quanteda(text: str) -> Iterator[_Listed]:
    """YAML, read as written: Norway's NO is no truth value."""
    import yaml

    seen = set()

    def walk(node: Any, path: tuple[str, ...]) -> Iterator[_Listed]:
        if id(node) in seen:
            raise InputError("it uses a YAML alias. Write the terms out, with any * in quotes.")
        seen.add(id(node))
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:  # quanteda writes a category's own terms under __
                yield from walk(value, path if key.value == "__" else (*path, str(key.value)))
        elif isinstance(node, yaml.SequenceNode):
            for value in node.value:
                yield from walk(value, path)
        elif path:
            terms = (node.value or path[-1]).split(",")  # a key alone is its own term
            yield from ((path, term) for term in terms if term.strip())

    try:
        yield from walk(yaml.compose(text, yaml.BaseLoader), ())
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            f"{f'line {mark.line + 1}' if mark else 'it'} is not YAML. Indent with spaces, and "
            "put quotation marks around a term that starts with *."
        ) from None
