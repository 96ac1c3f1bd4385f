"""Tells the files of a parliament's record from others, without parsing them."""

import re
from contextlib import suppress
from typing import NamedTuple

from stylonet._core.errors import InputError
from stylonet.corpus.files import File

SPEECH = "speech"  # a speech's `Text.format`
CHAIRS_SPEECH = "speech+chair"
CHAIR = "chair"  # in the column `role`

_PARLAMINT = re.compile(
    r"(?P<corpus>ParlaMint-[A-Z]{2}(-[A-Z0-9]{1,3})?)(?P<translation>-[a-z]{2,3})?"
    r"(?P<sitting>_.+?)?"
    r"(?P<form>(\.ana)?\.xml|\.txt|\.conllu|\.vert|(-ana)?-meta(-en)?\.tsv)"
)
_BESIDE = re.compile(r"ParlaMint-(.+-)?(listPerson|listOrg|taxonomy-.+)\.xml")
_SNIFFED = 8192  # TheyWorkForYou's files begin with a long list of entities


class Part(NamedTuple):
    """What the name of one of ParlaMint's files says."""

    corpus: str  # such as ParlaMint-ES
    translation: str  # such as -en
    sitting: str  # empty for the root file
    form: str  # such as .ana.xml or -meta.tsv


def parlamint_part(name: str) -> Part | None:
    """For a sitting, its table or a root file, named as ParlaMint's guidelines prescribe."""
    if not name.startswith("ParlaMint-") or not (found := _PARLAMINT.fullmatch(name)):
        return None
    part = Part(*(found[field] or "" for field in Part._fields))
    return part if part.sitting or part.form.endswith(".xml") else None


def is_parlamint(file: File) -> bool:
    """Whether a file is ParlaMint's. Text is so only if it starts with a speech's identifier."""
    if not file.name.startswith("ParlaMint-"):
        return False
    if file.suffix == ".txt" and (start := _start(file)):
        return parlamint_part(file.name) is not None and bool(re.match(rb"\s*\S+\t", start))
    return bool(parlamint_part(file.name) or _BESIDE.fullmatch(file.name))


def is_hansard(file: File) -> bool:
    """Whether a file is one of TheyWorkForYou's sittings."""
    return file.suffix == ".xml" and b"<publicwhip" in _start(file)


def is_list_of_members(file: File) -> bool:
    """Whether a file is TheyWorkForYou's people.json."""
    return file.name.lower() == "people.json" and b"uk.org.publicwhip" in _start(file)


def _start(file: File) -> bytes:
    with suppress(OSError, InputError), file.open() as stream:  # its reader will say why
        return stream.read(_SNIFFED).replace(b"\0", b"")
    return b""
