"""XInclude: puts together a text that comes as several files, all of them inside the corpus."""

import os
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import unquote

from lxml import etree

from stylonet._core.errors import InputError, some
from stylonet.corpus import limits
from stylonet.corpus.decoding import about, decode
from stylonet.corpus.files import File, members_of
from stylonet.corpus.formats import READER_OF
from stylonet.corpus.formats.markup import Element, local_name, parse_xml
from stylonet.corpus.listing import Placed

_XINCLUDE = "{http://www.w3.org/2001/XInclude}"
_SIGNS = (_XINCLUDE[1:-1].encode(), _XINCLUDE[1:-1].encode("utf-16-le")[:-1])
_POINTER = re.compile(r"([\w.-]+)|element\(([\w.-]*)((?:/[1-9]\d{0,8})*)\)")
_WORKS = ("TEI", "teiCorpus")
_LISTS = ("teiCorpus", "dracorCorpus")  # with no text, these describe the files beside them
_DEEPEST = 50  # files within files
_SWELLING, _FREE_BYTES = 20, 1 << 20  # a text may be so many times its files, and this much more


class Assembled(NamedTuple):
    """The texts of a corpus, once its includes are followed."""

    texts: list[Placed]
    paths: list[Path]  # of the included files
    remarks: list[str]


def assembled(files: Sequence[Placed], roots: Sequence[Path], stated: str | None) -> Assembled:
    """Each file with what it includes, which is no text of its own.

    `roots` are the folders that were given. A file that was given alone has the one that it is in.
    """
    texts = {_key(file): (folders, file) for folders, file in files}
    waiting = [placed for placed in files if READER_OF.get(placed[1].suffix) == "tei"]
    parts: dict[tuple[str, str | None], File] = {}
    works: list[File] = []
    lists: list[File] = []
    lacking = []
    members = cache(_members)
    for folders, file in waiting:  # which grows by the works that a teiCorpus names
        if not _names_others(file):
            continue
        assembly = _Assembly(_root_of(file, roots), stated, members)
        with about(file.origin):
            root = assembly.expanded(file)
        parts |= assembly.parts
        lacking += assembly.lacking
        for work in assembly.works:
            if _key(work) not in texts:
                texts[_key(work)] = (folders, work)
                waiting.append((folders, work))
                works.append(work)
        is_list = local_name(root) in _LISTS and next(root.iter("{*}text"), None) is None
        if is_list and len(texts) > len(lists) + 1:
            lists.append(file)
        elif assembly.parts or assembly.works or assembly.lacking:
            size = file.size + sum(part.size for part in assembly.parts.values())
            whole = _Whole(*file._replace(size=size))
            whole.how = file, assembly.root, stated
            texts[_key(file)] = folders, whole
    remarks = [
        f"{said}: {some(sorted(set(names)))}."
        for said, names in (
            ("Read as parts of the files that include them", [f.name for f in parts.values()]),
            ("Skipped files that only list or describe the texts", [file.name for file in lists]),
            ("Did without included files that are not in the corpus", lacking),
        )
        if names
    ]
    gone = {*parts, *map(_key, lists)}
    paths = [Path(file.path) for file in (*parts.values(), *works)]
    return Assembled([each for key, each in texts.items() if key not in gone], paths, remarks)


class _Whole(File):
    """A file whose bytes hold what it includes, so that saved counts depend on all of it."""

    how: tuple[File, Path, str | None]

    def load(self) -> bytes:
        file, root, stated = self.how
        whole = _Assembly(root, stated, cache(_members)).expanded(file)
        return etree.tostring(whole, encoding="utf-8")

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        yield BytesIO(self.load())


def _key(file: File) -> tuple[str, str | None]:
    return os.path.normcase(os.path.abspath(file.path)), file.member  # noqa: PTH100


def _names_others(file: File) -> bool:
    if file.size > limits.TEXT_BYTES:
        return False  # it is refused later
    with about(file.origin):
        data = file.load()
    return _SIGNS[b"\0" in data[:4]] in data or any(f"<{x}".encode() in data[:999] for x in _LISTS)


def _root_of(file: File, roots: Sequence[Path]) -> Path:
    path = Path(_key(file)[0])
    given = (Path(os.path.normcase(os.path.abspath(root))) for root in roots)  # noqa: PTH100
    return next(filter(path.is_relative_to, given), path.parent).resolve()


def _members(archive: str) -> dict[str, File]:
    """A zip's files, by their paths in it."""
    return {"/".join((*at, f.name)): f for at, f in members_of(File(archive, "", 0, archive))}


class _Unreachable(InputError):
    """An included file is missing, or lies outside the corpus."""


class _Assembly:
    """Follows the includes of one file."""

    def __init__(
        self, root: Path, stated: str | None, members: Callable[[str], dict[str, File]]
    ) -> None:
        self.root, self.stated, self.members = root, stated, members
        self.parts: dict[tuple[str, str | None], File] = {}
        self.works: list[File] = []  # those of a teiCorpus, which stay texts of their own
        self.lacking: list[str] = []
        self._trees: dict[tuple[str, str | None], Element] = {}
        self._allowed = _FREE_BYTES

    def expanded(self, file: File) -> Element:
        """The file's root element, with each include replaced by what it names."""
        root = parse_xml(file.load(), self.stated)[0]
        self._expand(root, file, ((_key(file), None),))
        return root

    def _expand(self, top: Element, file: File, within: tuple[object, ...]) -> None:
        tag = _XINCLUDE + "include"
        # One within another is a fallback's, and is followed only if that is needed.
        for include in [e for e in top.iterdescendants(tag) if not list(e.iterancestors(tag))]:
            self._replace(include, file, within)
        etree.strip_tags(top, _XINCLUDE + "*")

    def _replace(self, include: Element, file: File, within: tuple[object, ...]) -> None:
        href, fallback = include.get("href", ""), include.find(_XINCLUDE + "fallback")
        include.text, include[:] = None, []
        try:
            part = self._located(href, file, as_text=include.get("parse") == "text")
        except _Unreachable:
            described = next(include.iterancestors("{*}teiHeader", "{*}standOff"), None)
            if fallback is None and described is None:
                raise
            self.lacking.append(href)
            if fallback is not None:
                fallback.tail = None
                self._expand(fallback, file, within)
                include.append(fallback)
            return
        place = _key(part), include.get("xpointer")
        if place in within or len(within) > _DEEPEST:
            raise InputError(f"{part.name} includes itself, or files without end. Mend it.")
        with about(f"its part {href or part.name}"):
            limits.check_size(part.size)
            if include.get("parse") == "text":
                include.text = decode(part.load(), include.get("encoding") or self.stated).text
                self._spend(part, len(include.text))
                return
            if _key(part) not in self._trees:
                self._trees[_key(part)] = parse_xml(part.load(), self.stated)[0]
            element = _pointed_at(self._trees[_key(part)], include.get("xpointer"))
        listed = len(within) == 1 and local_name(include.getparent()) == "teiCorpus"
        if listed and local_name(element) in _WORKS and not include.get("xpointer"):
            self.works.append(part)
            del self._trees[_key(part)]
            return
        self._spend(part, len(etree.tostring(element)), own=not href)
        holder = etree.Element(_XINCLUDE + "fallback")  # its tags go, as do the include's
        holder.append(deepcopy(element))
        holder[0].tail = None
        self._expand(holder, part, (*within, place))
        include.append(holder)

    def _spend(self, part: File, size: int, *, own: bool = False) -> None:
        if _key(part) not in self.parts and not own:
            self.parts[_key(part)] = part
            self._allowed += _SWELLING * part.size
        self._allowed -= size + 100
        if self._allowed < 0:
            raise InputError("its includes swell far beyond its files' size. Write their text out.")

    def _located(self, href: str, file: File, *, as_text: bool) -> File:
        outside = _Unreachable(
            f"it includes {href}, which lies outside the corpus and is not read. "
            "Copy it into the corpus's folder, and name it there."
        )
        missing = _Unreachable(f"it includes {href}, which is missing. Put that file back.")
        relative = unquote(href).replace("\\", "/")
        if not relative:
            return file
        if re.search(r"[:\0]|^/", relative):  # an address or another drive is not even looked at
            raise outside
        if as_text and not relative.lower().endswith(".txt"):
            raise InputError(f"it includes {href} as text, which only a .txt file can be.")
        origin = os.path.normpath(Path(file.origin).parent / relative)
        if file.member is not None:
            members = self.members(file.path)
            own = next(name for name, each in members.items() if each.member == file.member)
            name = posixpath.normpath(posixpath.join(posixpath.dirname(own), relative))
            if name not in members:
                raise outside if name.startswith("../") else missing
            return members[name]._replace(origin=origin)
        path = Path(os.path.normpath(Path(file.path).parent / relative))
        if not Path(os.path.realpath(path)).is_relative_to(self.root):
            raise outside
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file fails on too long a name)
            raise missing
        return File.at(path)._replace(origin=origin)


def _pointed_at(root: Element, pointer: str | None) -> Element:
    """The element with an ``xml:id``, or at ``element(id/1/2)``: the forms that XInclude needs."""
    if not pointer:
        return root
    if (found := _POINTER.fullmatch(pointer)) is None:
        raise InputError(f"the pointer {pointer} is not read. Point at an xml:id instead.")
    key, steps = found[1] or found[2], (found[3] or "").replace("/", "/*[").split("/")[1:]
    path = (f"(//*[@xml:id='{key}'])[1]" if key else "") + "".join(f"/{step}]" for step in steps)
    if not path or not (elements := root.xpath(path)):
        raise InputError(f"it has no element {pointer}. Mend the include that names it.")
    return elements[0]
