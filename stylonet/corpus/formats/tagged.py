"""Tagged text, told by its content: CoNLL in its forms, vertical files and ``word_TAG``."""

import codecs
import csv
import html
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate
from sys import intern
from typing import Any, NamedTuple

from stylonet._core.errors import InputError
from stylonet.corpus.decoding import decode, encoding_of
from stylonet.corpus.model import Annotation, Content

Reader = Callable[[bytes], Content]  # of UTF-8

HEAD = 1 << 14  # bytes by which a file is judged
_MOST = 0.8  # of the lines or words there must fit the format
_CHUNK = 1 << 20  # bytes that are split at a time
_SENTENCE_END = "\u2029"  # where the file ends a sentence that has no full stop

_ID = re.compile(r"\d+(?:[-.]\d+)?")
_MARKUP = re.compile(r"\s*<[/?!]?[A-Za-z-][^\t]*>\s*$")
_BLOCK = re.compile(r"\s*</?(?:p|doc|text|div|head|speech|chapter)[ >]")
_TAG = re.compile(r"[A-Z][^ a-z]*|[^\w ]+|\w+(?:[:.|+-][\w-]+)+")
_CAPITALS = re.compile(r"[A-Z][A-Z0-9$+|:.*-]*|[^\w ]+")
_SPACED_TAG = re.compile(rb'\n(?:[^\s,;]++[ ,;]++){1,3}"?[A-Z]{2}[A-Z0-9$]*[ ,;"\r\n]')
_QUOTED = re.compile(r'"[^\t]+"\t')
_SHORTENED = re.compile(r"n['’]t|['’](?:[sdm]|ll|re|ve)|[.,;:!?)\]]+", re.IGNORECASE)
_ESCAPED = dict(zip(("-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"), "()[]{}", strict=True))
_UNKNOWN = frozenset(("_", "<unknown>", "<UNKNOWN>", "@card@", "@ord@", "[number]", "--", "None"))


class RunningText:
    """Gathers tokens into the text that they were cut from."""

    def __init__(self, spaced: bool) -> None:
        """`spaced` if the file says where there was no space. If not, ``do n't`` is closed up."""
        self.gap = ""  # before the next word
        self._spaced = spaced
        self._parts: list[str] = []  # each word after its gap
        self._tokens: list[Any] = []  # for each: its word's place among the parts, lemma and tag

    def write(self, word: str) -> None:
        """Add a word to the text."""
        if not self._spaced:
            word = _ESCAPED.get(word, word)
            if self.gap == " " and _SHORTENED.fullmatch(word):
                self.gap = ""
        self._parts += self.gap, intern(word)
        self.gap = " "

    def annotate(self, lemma: str, tag: str) -> None:
        """Add a token at the last word's place."""
        self._tokens += len(self._parts), intern(lemma), intern(tag)

    def end_sentence(self) -> None:
        """Let no sentence run on into the next word."""
        if self._parts and len(self.gap) < 2:
            self.gap = _SENTENCE_END if self._parts[-1][-1:].isalpha() else " "

    def end_paragraph(self) -> None:
        """Put a blank line before the next word."""
        self.gap = "\n\n" * bool(self._parts)

    def content(self, encoding: str = "") -> Content:
        """The text, with its annotation."""
        words, lemmas, tags = (self._tokens[at::3] for at in range(3))
        ends = array("I", accumulate(map(len, self._parts), initial=0))
        annotation = Annotation.of(
            [ends[at - 1] for at in words],
            [ends[at] for at in words],
            ["" if lemma in _UNKNOWN else lemma for lemma in lemmas],
            ["" if tag == "_" else tag for tag in tags],
        )
        return Content("".join(self._parts), encoding, annotation=annotation)


def head_of(data: bytes) -> bytes:
    """A file's start, in an encoding that agrees with ASCII."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data[:HEAD].decode("utf-16", "ignore").encode() if wide else data[:HEAD]


def reader_for(data: bytes, *, in_table: bool = False) -> Reader | None:
    """What reads the text that begins with these bytes, if it is tagged.

    What may be a table of metadata must show more: words that recur, as in a text.
    """
    head = head_of(data)
    marks = len(head) - len(head.translate(None, b"_/|"))
    inline = marks > 1 and 4 * marks > head.count(b" ")
    if not (inline or b"\t" in head or _SPACED_TAG.search(head)):
        return None  # nearly all prose, at a glance
    lines = [*_lines(head, "replace")]
    lines = lines[:-1] if len(data) > HEAD and len(lines) > 1 else lines
    lines = [line for line in lines if line.strip() and not _is_remark(line)]
    # Prose has commas too, but far more spaces.
    saved_with = [mark for mark in ";," if 2 * head.count(mark.encode()) > head.count(b" ")]
    for separator in ("\t", None, *saved_with):
        rows = _alike([_cells(line.rstrip(), separator) for line in lines])
        if separator not in (";", ",") and rows and len(rows[0]) >= 6 and _numbered(rows):
            return partial(_conll, separator)
        if rows and (columns := _columns(rows, strict=separator != "\t" or in_table)):
            words = [row[columns.word] for row in rows]
            if not in_table or len(set(words)) < _MOST * len(words) > 20:
                return partial(_vertical, separator, columns)
    words = re.sub(r"<[^<>\n]*>", " ", "\n".join(lines)).split()
    for mark in "_/|" if inline and not in_table else "":
        rows = _alike([_parts(word, mark) for word in words])
        if len(rows) > 2 and (columns := _columns(rows, strict=False)) and columns.tag:
            tags = [row[columns.tag] for row in rows]
            if _share(_TAG, tags) > _MOST or _few(tags, [row[0] for row in rows]):
                return partial(_inline, mark, columns)
    return None


def read(reader: Reader, data: bytes, stated: str | None = None) -> Content:
    """What `reader` makes of a file. UTF-8 is decoded a little at a time."""
    encoding = encoding_of(data, stated)
    if codecs.lookup(encoding).name in ("ascii", "utf-8", "utf-8-sig"):
        with suppress(UnicodeError):  # `decode` names the place
            return replace(reader(data), encoding=encoding)
    return replace(reader(decode(data, stated).text.encode()), encoding=encoding)


def _lines(source: bytes, errors: str = "strict") -> Iterator[str]:
    start, end = 0, b"\n" if b"\n" in source else b"\r"
    while start < len(source):
        stop = source.find(end, start + _CHUNK)
        stop = len(source) if stop < 0 else stop
        chunk = source[start:stop].decode("utf-8-sig", errors)
        yield from chunk.replace("\r\n", "\n").removesuffix("\r").split(end.decode())
        start = stop + 1


def _cells(line: str, separator: str | None) -> list[str]:
    """A spreadsheet puts cells in quotes; a tagger's own quotation mark stands bare."""
    if separator and (separator != "\t" or _QUOTED.match(line)):
        return next(csv.reader([line[:10_000].replace("\r", " ")], delimiter=separator), [])
    return line.split(separator)


def _is_remark(line: str) -> bool:
    if line[0] == "#":
        return line[1:2] != "\t"
    return line.startswith(("-DOCSTART", "```")) or bool(
        _MARKUP.match(line) and "</" not in line[2:]
    )


def _parts(word: str, mark: str) -> list[str]:
    return [part for part in word.split(mark) if part]


def _alike(rows: list[list[str]]) -> list[list[str]]:
    """The rows that have the usual number of cells, if most have it and it is several."""
    width, times = max(Counter(map(len, rows)).items(), key=lambda each: each[1], default=(0, 0))
    if width < 2 or times < _MOST * len(rows):
        return []
    return [row for row in rows if len(row) == width]


def _numbered(rows: list[list[str]]) -> bool:
    """Whether the rows are numbered as the words of sentences, and hold words."""
    if (
        _share(_ID, [row[0] for row in rows]) < 1
        or sum(" " in row[1] for row in rows) > len(rows) / 5
    ):
        return False
    heads = (row[at] for row in rows for at in (6, 8) if at < len(row))
    return (
        rows[0][0][0] in "01"
        and any("_" in row for row in rows)
        and (len(rows[0]) == 6 or any(head == "_" or head.isdigit() for head in heads))
    )


def _share(pattern: re.Pattern[str], cells: Sequence[str]) -> float:
    return sum(map(bool, map(pattern.fullmatch, cells))) / len(cells)


def _resembles(words: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether most cells begin as their words do, or as some part of them."""
    pairs = [(a, b.lower()) for a, b in zip(words, cells, strict=True) if a[:1].isalpha()]
    alike = sum(a[0] == b[:1] or (len(b) > 2 and b[:3] in a) for a, b in pairs)
    return alike > 0.6 * len(pairs)


def _few(tags: Sequence[str], words: Sequence[str]) -> bool:
    """Tags in lower case are known by there being far fewer of them than of words."""
    return 2 * len(set(tags)) < len(set(words))


class _Columns(NamedTuple):
    width: int
    word: int
    lemma: int  # 0 if there is none
    tag: int
    suffixed: bool  # lemmas end in their part of speech, as in mill-n

    def annotate(self, text: RunningText, cells: Sequence[str]) -> None:
        lemma = cells[self.lemma] if 0 < self.lemma < len(cells) else ""
        tag = cells[self.tag] if 0 < self.tag < len(cells) else ""
        text.write(cells[self.word])
        lemmas, tags = (lemma[:-2] if self.suffixed else lemma).split("|"), tag.split("|")
        if len(lemmas) != len(tags):  # no contraction, such as de|le, but a choice: fallen|fällen
            lemmas, tags = lemmas[:1], [tag]
        for each in zip(lemmas, tags, strict=True):
            text.annotate(*each)


def _columns(rows: list[list[str]], strict: bool) -> _Columns | None:
    """Which cells are the word, its lemma and its tag. `strict` asks for more evidence."""
    columns = list(zip(*rows, strict=True))
    worded = [
        at
        for at, cells in enumerate(columns)
        if 2 * sum(any(map(str.isalpha, cell)) for cell in cells) >= len(rows)
    ]
    if len(rows) < 2 or len(worded) < 2:
        return None
    word, *others = worded
    words = [cell.lower() for cell in columns[word]]
    if sum(" " in each.strip() for each in words) > len(rows) / 5:
        return None
    if _share(_CAPITALS, columns[word]) > _MOST and strict:
        return None  # tags that are written out as a text
    like_words = [at for at in others if _resembles(words, columns[at])]
    # A column that repeats the word, in lower case or a regular spelling, is no lemma.
    lemma = min(like_words, key=lambda at: len({cell.lower() for cell in columns[at]}), default=0)
    tags = [
        at
        for at in others
        if at not in like_words
        and sum(" " in cell for cell in columns[at]) <= len(rows) / 5
        and (
            _share(_CAPITALS if strict and not lemma else _TAG, columns[at]) > _MOST
            or ((lemma or not strict) and _few(columns[at], words))
            or (lemma and not strict)
        )
    ]
    if not tags and (strict or not lemma):
        return None
    suffixed = bool(lemma) and _share(re.compile(r".+-[a-z]"), columns[lemma]) > _MOST
    return _Columns(len(columns), word, lemma, tags[0] if tags else 0, suffixed)


def _vertical(separator: str | None, columns: _Columns, source: bytes) -> Content:
    """A token on each line, among lines of markup."""
    text, escaped = RunningText(b"<g/>" in source), b"&amp;" in source or b"&quot;" in source
    for line in _lines(source):
        if not (line := line.rstrip()):
            text.end_sentence()
        elif line[0] in "<#-` " and _is_remark(line):
            if line.strip() == "<g/>":
                text.gap = text.gap.strip(" ")
            elif _BLOCK.match(line):
                text.end_paragraph()
            elif line.strip() == "</s>":
                text.end_sentence()
        elif (
            len(cells := _cells(html.unescape(line) if escaped else line, separator)) > columns.word
        ):
            columns.annotate(text, cells)
    return text.content()


def _inline(mark: str, columns: _Columns, source: bytes) -> Content:
    """Words with their tags attached, as in ``mills_NNS``."""
    text = RunningText(False)
    for line in _lines(source):
        if not line.strip():
            text.end_paragraph()
        elif not line.startswith("# "):
            for word in re.sub(r"</?[A-Za-z?][^<>]*>(?<!<unknown>)", " ", line).split():
                cells = word.rsplit(mark, columns.width - 1)
                columns.annotate(text, cells if cells[0] else [word])
    return text.content()


def _conll(separator: str | None, source: bytes) -> Content:
    """CoNLL-U, and the columns of CoNLL-X and CoNLL 2009."""
    spaced = b"SpaceAfter=No" in source  # failing that, a sentence's own text shows its spaces
    text = RunningText(spaced or b"# text =" in source)
    word, lemma, tag, other_tag = 1, 2, 3, 4
    width, needed, covered, sentence, at = 0, 6, 0, "", 0
    for number, line in enumerate(_lines(source), 1):
        cells = line.split(separator)
        if len(cells) == width and not (covered or sentence) and cells[0].isdigit():
            # Nearly every line, in few steps.
            text.write(cells[word])
            text.annotate(cells[lemma], cells[tag] if cells[tag] != "_" else cells[other_tag])
            if "SpaceAfter=No" in cells[-1]:
                text.gap = ""
            continue
        if not width and len(cells) > 5 and line[0].isdigit():
            width = len(cells)
            needed = min(width, 10)
            if width > 12 and b"# global.columns" not in source[:HEAD]:
                tag, other_tag = 4, 5
        if len(cells) < needed or line[0] == "#":
            if not line.strip():
                text.end_sentence()
                covered, sentence = 0, ""
            elif line.startswith(("# newpar", "# newdoc")):
                text.end_paragraph()
            elif line.startswith("# text =") and not spaced:
                sentence, at = line[8:], 0
            elif line.startswith("# global.columns ="):
                word, lemma, tag, other_tag = _declared(line[18:].split())
            elif line[0] != "#" and not _is_remark(line):
                raise InputError(
                    f"line {number:,} lacks some of CoNLL's columns: {line[:40]!r}. "
                    "The file is damaged or cut short; mend that line."
                )
            continue
        position = cells[0]
        if covered:  # by a contraction, which is written already
            covered -= position.isdigit()
        elif "." not in position:
            form = cells[word]
            if sentence and (found := sentence.find(form, at)) >= 0:
                text.gap = text.gap if found > at or not at else ""
                at = found + len(form)
            text.write(form)
            if "SpaceAfter=No" in cells[-1]:
                text.gap = ""
            if "-" in position:
                first, _, last = position.partition("-")
                covered = int(last) - int(first) + 1 if _ID.fullmatch(position) else 0
        if position.isdigit():
            text.annotate(cells[lemma], cells[tag] if cells[tag] != "_" else cells[other_tag])
    return text.content()


def _declared(names: list[str]) -> tuple[int, int, int, int]:
    """The columns of CoNLL-U Plus."""
    if not {"FORM", "LEMMA", "UPOS"} <= set(names[:10]):
        raise InputError("its columns lack FORM, LEMMA or UPOS. Save it as plain CoNLL-U.")
    other = "XPOS" if "XPOS" in names[:10] else "UPOS"
    return names.index("FORM"), names.index("LEMMA"), names.index("UPOS"), names.index(other)
