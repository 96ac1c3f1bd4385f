"""Collections that come in a layout of their own. Their readers load when one is met."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from stylonet._core.errors import InputError, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus.files import File
from stylonet.corpus.model import Corpus
from stylonet.corpus.parliaments.names import is_hansard, is_list_of_members, is_parlamint

if TYPE_CHECKING:
    from stylonet.corpus.listing import Placed

R_DATA = (".rda", ".rdata", ".rds")
_VOLUME = re.compile(rb'"(pages|htid|htBibUrl|volumeIdentifier)"\s*:')
_VOLUME_SIGNS = re.compile(rb'hathitrust\.org|"volumeIdentifier"|"emptyLineCount"')


def kind_of(file: File) -> str | None:
    """The kind of collection that a file belongs to, if any."""
    name = file.name.lower()
    if name.startswith("parlamint-") and is_parlamint(file):
        return "parlamint"
    if name.endswith(".xml"):
        return "hansard" if is_hansard(file) else None
    if name.endswith(".json"):
        return "members" if is_list_of_members(file) else "volumes" if _is_volume(file) else None
    return "volumes" if name.endswith(".json.bz2") else "r" if name.endswith(R_DATA) else None


def _is_volume(file: File) -> bool:
    with suppress(OSError, InputError), file.open() as stream:  # its reader will say why
        start = stream.read(8192)
        return bool(
            start.lstrip()[:1] == b"{" and _VOLUME.search(start) and _VOLUME_SIGNS.search(start)
        )
    return False


def _is_documentation(folders: tuple[str, ...], file: File) -> bool:
    """Whether a file is one of those that ParlaMint's releases bring to explain themselves."""
    return "Schema" in folders or file.name.startswith("00README") or file.suffix == ".regi"


def collections_apart(
    files: Sequence["Placed"], settings: ReadingSettings
) -> tuple[list[Corpus], list["Placed"]]:
    """A corpus for each collection among `files`, and the files that are left."""
    kinds: dict[str | None, list[Placed]] = defaultdict(list)
    for placed in files:
        kinds[kind_of(placed[1])].append(placed)
    bare = {kind: [file for _, file in placed] for kind, placed in kinds.items() if kind}
    corpora = []
    if "volumes" in kinds:
        from stylonet.corpus.libraries.hathitrust import of_volumes

        if others := [f.origin for kind in kinds if kind != "volumes" for _, f in kinds[kind]]:
            raise InputError(
                "HathiTrust's counts cannot be mixed with texts, since its words are cut "
                f"differently. Move {some(others, 3)} to another folder."
            )
        corpora.append(of_volumes(kinds["volumes"], settings))
    if "parlamint" in kinds:
        from stylonet.corpus.parliaments.parlamint import of_parlamint

        corpora.append(of_parlamint(bare["parlamint"], settings))
        kinds[None] = [each for each in kinds[None] if not _is_documentation(*each)]
    if "hansard" in kinds:
        from stylonet.corpus.parliaments.hansard import of_hansard

        corpora.append(of_hansard(bare["hansard"], bare.get("members", ()), settings))
    elif "members" in kinds:
        raise InputError(f"{bare['members'][0].origin} only lists members. Add the sittings.")
    if "r" in kinds:
        from stylonet.corpus.libraries.quanteda import of_r_data

        corpora += [of_r_data(file, settings) for file in bare["r"]]
    return corpora, kinds[None]
