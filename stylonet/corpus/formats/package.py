"""The zip that a DOCX, ODT or EPUB file is."""

import io

from stylonet._core.errors import InputError
from stylonet.corpus import limits
from stylonet.corpus.files import checked_zip, unzipping
from stylonet.corpus.formats.markup import Element, parse_xml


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
