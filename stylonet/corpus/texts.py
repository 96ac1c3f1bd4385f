"""Makes unread texts of files and of strings."""

from collections.abc import Iterable, Sequence
from functools import partial

from stylonet.corpus import limits
from stylonet.corpus.decoding import about
from stylonet.corpus.files import File
from stylonet.corpus.formats import READER_OF, extractor
from stylonet.corpus.listing import Placed
from stylonet.corpus.metadata import from_records
from stylonet.corpus.model import Corpus, Text
from stylonet.corpus.tables import cells
from stylonet.errors import InputError
from stylonet.settings.reading import ReadingSettings

_UNREADABLE = (".doc", ".rtf", ".pages", ".wpd", ".mobi", ".azw3", ".djvu", ".tex")
_PACKED = (".gz", ".tgz", ".tar", ".bz2", ".xz", ".7z", ".rar")


def numbered_names(count: int, stem: str = "text") -> list[str]:
    """Names for texts that have none, which sort in the order given."""
    return [f"{stem}{number:0{len(str(count))}}" for number in range(1, count + 1)]


def of_strings(rows: Iterable[tuple[str, str, str]], settings: ReadingSettings) -> tuple[Text, ...]:
    """Texts from each one's name, origin and content."""
    reader = extractor("string", settings.keep_parts or ())
    return tuple(
        Text(name, origin, len(text), partial(str.encode, text, "utf-8", "replace"), *reader)
        for name, origin, text in rows
    )


def of_files(files: Sequence[Placed], settings: ReadingSettings) -> Corpus:
    """A text for each file. Only TEI headers are read now."""
    keep = settings.keep_parts or ()
    texts, facts = [], []
    nested = len({folders for folders, _ in files}) > 1
    for folders, file in files:
        suffix = file.suffix
        if suffix not in READER_OF or not 0 < file.size <= limits.TEXT_BYTES:
            _check(file)
        # As in stylo, a file with any other extension is plain text.
        reader = READER_OF.get(suffix, "plain")
        name = file.name[: len(file.name) - len(suffix)]
        name = "_".join((*folders, name)) if settings.folder_names else name
        name = cells.tidy(
            name
            if name.isascii()
            else name.encode(errors="surrogateescape").decode(errors="replace")
        )
        texts.append(Text(name, file.origin, file.size, file.load, *extractor(reader, keep)))
        facts.append(_header_facts(file) if reader == "tei" else {})
        if nested:
            facts[-1]["folder"] = "/".join(folders)
    return Corpus(tuple(text.name for text in texts), from_records(facts), tuple(texts))


def _header_facts(file: File) -> dict[str, str]:
    from stylonet.corpus.formats.tei import header_facts

    with about(file.origin):
        return header_facts(file)


def _check(file: File) -> None:
    with about(file.origin):
        limits.check_size(file.size)
        if not file.size:
            raise InputError("this file is empty. Remove it, or put its text in.")
        if file.suffix in _UNREADABLE:
            raise InputError(f"{file.suffix} files cannot be read. Save it as text or DOCX.")
        if file.suffix.endswith(_PACKED):
            raise InputError("this kind of archive cannot be read. Unpack it, or remove it.")
