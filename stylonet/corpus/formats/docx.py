"""Word documents."""

import re
from functools import cached_property

from lxml import etree

from stylonet._core.errors import InputError
from stylonet.corpus.formats import READER_OF, extractor, outline
from stylonet.corpus.formats.markup import Element, local_name
from stylonet.corpus.formats.package import Package, empty, inherited, resolved
from stylonet.corpus.formats.parts import Sieve, by_name
from stylonet.corpus.model import Content

_MARKS = {
    "p": "\n\n",
    "br": "\n",
    "cr": "\n",
    "tab": " ",
    "ptab": " ",
    "sym": " ",  # a sign from a font of symbols
    "noBreakHyphen": "-",
}
_PART_OF_ELEMENT = by_name(
    {
        "deletions": "del moveFrom",
        "running heads": "headerReference footerReference",
        "comments": "commentReference",
        "notes": "rt",
    }
)
# What Word and reference managers generate: by a word of a field's code, or a control's gallery.
_PART_OF_FIELD = by_name(
    {
        "navigation": "TOC TOA INDEX",
        "page numbers": "PAGE PAGEREF NUMPAGES SECTIONPAGES",
        "notes": "NOTEREF",
        "back matter": "BIBLIOGRAPHY ZOTERO_BIBL EN.REFLIST CSL_BIBLIOGRAPHY",
    }
)
_FIELD_NAME = re.compile(r"\s*(?:ADDIN\s+(?:MENDELEY\s+BIBLIOGRAPHY\s+)?)?([\w.]*)")
_RUBY_FIELD = re.compile(r"EQ \\\* jc\d[^()]{0,200}\(\\s\\(?:up|do) ?\d+\(([^()]*)\)[,;]([^()]*)\)")
_PART_OF_GALLERY = {
    "Table of Contents": "navigation",
    "Cover Pages": "front matter",
    "Bibliographies": "back matter",
}
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]")  # in XML
_OFF = ("0", "false", "off")
_RARE = (
    *_PART_OF_ELEMENT,
    *("docPartGallery", "showingPlcHdr", "fldSimple", "fldChar", "vanish", "framePr"),
    *("txbxContent", "altChunk", "subDoc", "footnoteReference", "endnoteReference"),
)


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The body with its tracked changes accepted. Notes and page headers are parts of their own."""
    sieve = Sieve(keep)
    return sieve.content(_Document(data, sieve).text())


class _Document:
    """A document's parts, each pruned to what Word shows as the author's text."""

    def __init__(self, data: bytes, sieve: Sieve, embedded: bool = False) -> None:
        self.package, self.sieve, self.embedded = Package(data), sieve, embedded
        relations = self.package.xml("_rels/.rels").iterchildren("*")
        main = [each for each in relations if each.get("Type", "").endswith("/officeDocument")]
        self.name = resolved(main[0].get("Target", "")) if main else "word/document.xml"
        self.root = self.package.xml(self.name)
        self.w = self.root.tag.rpartition("}")[0] + "}"  # strict files have another namespace
        self.marks = {self.w + name: mark for name, mark in _MARKS.items()}
        self.notes: dict[str, set[str]] = {}  # the footnotes and endnotes that are referred to
        self.chunks: set[str] = set()

    def text(self) -> str:
        texts = [self._text(self.root)]
        for kind, referred_to in sorted(self.notes.items(), reverse=True):
            notes = self.package.xml(self._related(f"{kind}s"))
            for note in list(notes.iterchildren(self.w + kind)):
                if note.get(self.w + "id") not in referred_to:
                    notes.remove(note)
            texts.append(self._text(notes))
        return "".join(texts)

    @cached_property
    def _relations(self) -> dict[str, str]:
        """The names of the other parts, by their ids and by their kinds."""
        folder, slash, file = self.name.rpartition("/")
        if (name := f"{folder}{slash}_rels/{file}.rels") not in self.package.names:
            return {}
        return {
            key: resolved(each.get("Target", ""), self.name)
            for each in self.package.xml(name).iterchildren("*")
            for key in (each.get("Id", ""), each.get("Type", "").rpartition("/")[2])
        }

    def _related(self, kind: str) -> str:
        return self._relations.get(kind, f"word/{kind}.xml")

    def _text(self, root: Element) -> str:
        # A text box is stored twice, the second time for older programs.
        etree.strip_elements(root, "{*}Fallback")
        found = list(root.iter(*(self.w + name for name in _RARE)))
        names = {local_name(element) for element in found}
        styled = next(root.iter(self.w + "pStyle", self.w + "rStyle"), None) is not None
        if "vanish" in names or (styled and self._hiding_styles):
            self._remove_hidden_runs(root)
        joined = [paragraph for each in found if (paragraph := self._runs_on(each)) is not None]
        for element in found:
            self._settle(element, local_name(element))
        if "fldChar" in names:
            self._remove_generated_text(root)
        self._join(joined)
        if root is self.root and outline.requested(self.sieve.keep):
            outline.mark_docx(root, self.package)
        marks = self.marks
        return "".join(
            [marks.get(each.tag) or each.text or "" for each in root.iter(self.w + "t", *marks)]
        )

    def _runs_on(self, element: Element) -> Element:
        """The paragraph, if `element` makes it a drop capital or deletes the mark that ends it."""
        name = local_name(element)
        if name in ("del", "moveFrom") and element.getparent().tag == self.w + "rPr":
            element = element.getparent()
        elif name != "framePr" or element.get(self.w + "dropCap", "none") == "none":
            return None
        properties = element.getparent()
        return properties.getparent() if properties.tag == self.w + "pPr" else None

    def _join(self, paragraphs: list[Element]) -> None:
        """Let each of these run on into the next."""
        w = self.w
        for paragraph in dict.fromkeys(paragraphs):
            following = next(paragraph.itersiblings(w + "p", w + "tbl", w + "sdt"), None)
            begun = paragraph.tag != w + "p" or paragraph.find(f".//{w}t") is not None
            if begun and following is not None and following.tag == w + "p":
                following.tag = w + "continued"
                etree.strip_elements(following, w + "tabs")

    def _settle(self, element: Element, name: str) -> None:
        w, part, whole = self.w, _PART_OF_ELEMENT.get(name), element
        paragraph = next(element.iterancestors(w + "p"), None)  # none, once it has been deleted
        if name == "fldSimple":
            part = field_part(element.get(w + "instr", ""))
        elif name in ("docPartGallery", "showingPlcHdr"):
            whole = next(element.iterancestors(w + "sdt"), element)
            value = element.get(w + "val", "")
            if name == "docPartGallery":
                part = _PART_OF_GALLERY.get(value)
            elif value not in _OFF:
                part = "placeholders"
        elif name in ("footnoteReference", "endnoteReference"):
            if paragraph is not None and not self.sieve.removes("notes"):
                self.notes.setdefault(name.removesuffix("Reference"), set()).add(
                    element.get(w + "id")
                )
        elif name == "txbxContent" and paragraph is not None:
            paragraph.append(element)  # it may be anchored in the middle of a word
        elif name == "altChunk":
            ids = [value for key, value in element.items() if key.endswith("}id")]
            element.tag = w + "t"
            element.text = f"\n\n{self._chunk(self._relations.get(''.join(ids), ''))}"
        elif name == "subDoc":
            raise InputError("it is a master document, whose text lies in other files. Use those.")
        if self.sieve.removes(part):
            empty(whole)

    def _chunk(self, name: str) -> str:
        """The text of a file that Word merges into the document when it next opens it."""
        if name in self.chunks:
            return ""
        self.chunks.add(name)
        suffix = name.rpartition(".")[2].lower()
        if name in self.package.names and not self.embedded:
            data = self.package.read(name)
            if suffix == "docx":
                return _Document(data, self.sieve, embedded=True).text()
            if suffix in ("txt", "htm", "html", "xhtml", "rtf"):
                content = extractor(READER_OF[f".{suffix}"], self.sieve.keep)[0](data)
                self.sieve.removed.update(content.removed)
                return _UNWRITABLE.sub(" ", content.text)
        raise InputError("part of its text is an embedded file. Open it in Word and save it again.")

    @cached_property
    def _hiding_styles(self) -> set[str]:
        name, w = self._related("styles"), self.w
        if name not in self.package.names or b"vanish" not in self.package.read(name):
            return set()
        return inherited(
            {
                style.get(w + "styleId"): (self._value(style, "basedOn"), self._vanishes(style))
                for style in self.package.xml(name).iterchildren(w + "style")
            }
        )

    def _value(self, parent: Element, *path: str) -> str | None:
        found = parent.find("/".join(self.w + name for name in path))
        return None if found is None else found.get(self.w + "val", "")

    def _vanishes(self, run_or_style: Element) -> bool | None:
        value = self._value(run_or_style, "rPr", "vanish")
        return None if value is None else value not in _OFF

    def _remove_hidden_runs(self, root: Element) -> None:
        w, styles = self.w, self._hiding_styles
        marks = [*root.iter(w + "vanish")]
        marks += [e for e in root.iter(w + "rStyle", w + "pStyle") if e.get(w + "val") in styles]
        owners = (next(mark.iterancestors(w + "r", w + "p"), mark) for mark in marks)
        for run in {run for owner in owners for run in owner.iter(w + "r")}:
            if (hidden := self._vanishes(run)) is None:
                paragraph = next(run.iterancestors(w + "p"), run)
                # A paragraph's style and a run's, if both hide, cancel each other.
                hidden = (self._value(paragraph, "pPr", "pStyle") in styles) != (
                    self._value(run, "rPr", "rStyle") in styles
                )
            shown = list(run.iter(w + "t", *self.marks)) if hidden else []
            if shown and self.sieve.removes("hidden text"):
                self._blank(shown)

    def _remove_generated_text(self, root: Element) -> None:
        """A field is a code and then its result. Fields nest, and may span paragraphs."""
        w = self.w
        shown: list[Element] = []
        fields: list[tuple[int, list[str]]] = []  # where each began in `shown`, and its code
        for element in list(root.iter(w + "fldChar", w + "instrText", w + "t", *self.marks)):
            step = element.get(w + "fldCharType")
            if step == "begin":
                fields.append((len(shown), []))
            elif not fields:
                continue
            elif element.tag == w + "instrText":
                fields[-1][1].append(element.text or "")
            elif step is None:
                shown.append(element)
            else:
                start, code = fields.pop() if step == "end" else fields[-1]
                if step == "end" and (ruby := _RUBY_FIELD.search("".join(code))):
                    element.tag, element.text = w + "t", without_ruby(ruby[0], self.sieve)
                if step != "end" or self.sieve.removes(field_part("".join(code))):
                    self._blank(shown[start:])
                    del shown[start:]

    def _blank(self, elements: list[Element]) -> None:
        for element in elements:
            if element.tag != self.w + "p":
                element.tag = self.w + "unseen"


def without_ruby(text: str, sieve: Sieve) -> str:
    """Older files hold a glossed word and its gloss in the code of a field."""
    return _RUBY_FIELD.sub(lambda ruby: ruby[2] + ruby[1] * (not sieve.removes("notes")), text)


def field_part(code: str) -> str | None:
    """The part that a field with this code generates. RTF has the same codes."""
    name = _FIELD_NAME.match(code.upper())
    return _PART_OF_FIELD.get(name[1]) if name else None
