"""Rich text (RTF). striprtf makes the text, once the groups that do not count are cut out."""

import re
from dataclasses import dataclass

from striprtf.striprtf import rtf_to_text

from stylonet._core.errors import InputError
from stylonet.corpus.formats.docx import field_part, without_ruby
from stylonet.corpus.formats.parts import Sieve, by_name
from stylonet.corpus.model import Content

_PART_OF_GROUP = by_name(
    {
        "notes": "footnote",
        "comments": "annotation",
        "running heads": "header headerl headerr headerf footer footerl footerr footerf",
    }
)
_PART_OF_SWITCH = {"v": "hidden text", "deleted": "deletions"}
_NEVER_TEXT = ("stylesheet", "listtext", "pict", "objdata", "fldinst")
_MOVED = ("footnote", "shptxt")  # a note or text box follows the body
_PLAIN = r"\plain{}"
_REWRITTEN = {
    "plain": _PLAIN,
    "cell": r"\par ",
    "nestcell": r"\par ",
    "column": r"\par ",
    "par": r"\par\par ",
}
_WORDS = (
    *_PART_OF_GROUP,
    *_PART_OF_SWITCH,
    *_NEVER_TEXT,
    *_MOVED,
    *_REWRITTEN,
    "bin",
    "upr",
    "ud",
)
_TOKEN = re.compile(
    rf"[{{}}]|\\[\\{{}}]|(?:\\\*\s*)?\\({'|'.join(_WORDS)})(?![a-z])(-?\d{{1,10}})? ?"
)
_CONTROLS = re.compile(r"\\[a-z]+-?\d* ?|[{}\r\n]")
_LONGEST_CODE = 500  # a field's name stands within its code's first characters


@dataclass
class _Group:
    out: list[str] | None  # where its text goes, if anywhere
    opened_in: list[str] | None
    switches: frozenset[str] = frozenset()  # those that hide its text
    skips_groups: bool = False  # those within it, such as the result of a generated field


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The body with its tracked changes accepted."""
    start = data.find(b"{\\rtf", 0, 100)
    if start < 0:
        raise InputError("it is not RTF, despite its name. Save it again, as text or DOCX.")
    sieve = Sieve(keep)
    source = _respelled(_pruned(data[start:].decode("latin-1"), sieve))
    try:
        text = without_ruby(rtf_to_text(source, _code_page(source)), sieve)
        # A letter beyond 16 bits is written as two halves.
        return sieve.content(text.encode("utf-16", "surrogatepass").decode("utf-16"))
    except (ValueError, LookupError, TypeError, OverflowError):
        raise InputError("its letters cannot be decoded. Save it again, as DOCX.") from None


def _code_page(source: str) -> str:
    """That of the fonts that name none."""
    if stated := re.search(r"\\ansicpg([1-9]\d{2,4})", source):
        return "mac-roman" if stated[1] == "10000" else f"cp{stated[1]}"
    older = re.search(r"\\(mac|pca|pc)\b", source[:100])
    return {"mac": "mac-roman", "pc": "cp437", "pca": "cp850"}[older[1]] if older else "cp1252"


def _respelled(source: str) -> str:
    """The same RTF, written so that striprtf takes each byte in its own font's code page."""
    source = re.sub(r"[\x80-\xff]", lambda byte: f"\\'{ord(byte[0]):x}", source)
    source = re.sub(r"(\\'\w\w)[\r\n]+", r"\1", source)  # a letter may have two bytes
    default = re.search(r"\\deff(\d+)", source)
    font = rf"\f{default[1]} " if default else ""
    source = source.replace(_PLAIN, font + "{}")
    return "{" + font + source[1:].replace(";", ";\n")  # each font on a line of its own


def _pruned(source: str, sieve: Sieve) -> str:
    """The same RTF, with only what counts."""
    body: list[str] = []
    moved: list[str] = []
    groups, at = [_Group(body, body)], 0
    while found := _TOKEN.search(source, at):
        group, token, word = groups[-1], found[0], found[1]
        between = source[at : found.start()] + (token if token[0] == "\\" and not word else "")
        at = found.end()
        if group.out is not None and not group.switches:
            group.out.append(between)
        elif group.out is not None and _CONTROLS.sub("", between):
            sieve.removed.update(_PART_OF_SWITCH[switch] for switch in group.switches)
        if token == "{":
            out = None if group.skips_groups else group.out
            groups.append(_Group(out, out, group.switches))
            _write(out, "{")
        elif token == "}":
            groups.pop()
            _write(group.opened_in, "}")
            if group.out is not group.opened_in:
                _write(group.out, "}")
            if len(groups) == 1:
                return "".join([*body[:-1], *moved, "}"])
        elif word == "bin":
            at += max(0, int(found[2] or 0))
        elif word == "ud" and groups[-2].skips_groups and (out := groups[-2].out) is not None:
            group.out = out
            out.append("{")
        elif word and group.out is not None:
            if word == "fldinst":
                code = _CONTROLS.sub("", source[at : at + _LONGEST_CODE])
                if re.match(r"\s*EQ\b.*\bjc\d", code):  # ruby, whose text is in the code
                    continue
                groups[-2].skips_groups = sieve.removes(field_part(code))
            _obey(word, found[2] != "0", group, sieve, moved)
    raise InputError("it is damaged or cut short. Save it again.")


def _obey(word: str, on: bool, group: _Group, sieve: Sieve, moved: list[str]) -> None:
    if word in _PART_OF_SWITCH:
        hides = on and sieve.removes(_PART_OF_SWITCH[word], worth_a_note=False)
        group.switches = group.switches | {word} if hides else group.switches - {word}
    elif word == "plain":
        group.switches = frozenset()
    elif word == "upr":  # the same text follows twice: in a code page, and then in Unicode
        group.skips_groups = True
    elif word in _NEVER_TEXT or sieve.removes(_PART_OF_GROUP.get(word)):
        group.out = None
    elif word in _MOVED and group.out is not moved:
        group.out = moved
        moved.append(r"{\par\par ")
    if not group.switches:
        _write(group.out, _REWRITTEN.get(word, "{}"))  # which ends the control word before it


def _write(out: list[str] | None, source: str) -> None:
    if out is not None:
        out.append(source)
