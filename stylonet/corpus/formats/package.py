"""The zip that a DOCX, ODT or EPUB file is."""

import io
import posixpath
from collections import defaultdict
from urllib.parse import unquote

from stylonet._core.errors import InputError
from stylonet.corpus import limits
from stylonet.corpus.files import checked_zip, unzipping
from stylonet.corpus.formats.markup import Element, parse_xml


def resolved(address: str, base: str = "") -> str:
    """The name of the part that an address within the part `base` points to."""
    path = posixpath.join(posixpath.dirname(base), unquote(address.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


def inherited(styles: dict[str, tuple[str | None, bool | None]]) -> set[str]:
    """The styles that have a property, given each one's parent and whether it sets it itself."""
    heirs = defaultdict(list)
    for name, (parent, own) in styles.items():
        if own is None:
            heirs[parent].append(name)
    found = [name for name, (_, own) in styles.items() if own]
    for name in found:  # which grows
        found.extend(heirs[name])
    return set(found)


def empty(element: Element) -> None:
    """Remove all within it, from the leaves up: lxml takes quadratic time over a large branch."""
    for each in reversed([*element.iter("*")]):
        each.clear(keep_tail=True)


class Package:
    """A document's parts, by name."""

    def __init__(self, data: bytes) -> None:
        self._zip = checked_zip(io.BytesIO(data), limits.TEXT_BYTES)
        self.names = frozenset(self._zip.namelist())

    def read(self, name: str) -> bytes:
        """The bytes of a part that must be there."""
        if name not in self.names:
            raise InputError(f"it is damaged: {name} is missing from it. Save it again.")
        with unzipping(), self._zip.open(name) as part:
            return part.read(self._zip.getinfo(name).file_size)

    def xml(self, name: str) -> Element:
        """The root element of a part."""
        return parse_xml(self.read(name))[0]
