"""Makes unread texts of files and of strings."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError
from stylonet._core.settings import ReadingSettings
from stylonet.corpus import limits
from stylonet.corpus.decoding import about, codec_named
from stylonet.corpus.files import File
from stylonet.corpus.formats import READER_OF, extractor
from stylonet.corpus.listing import Folders, Placed
from stylonet.corpus.metadata import from_records
from stylonet.corpus.model import Corpus, Text
from stylonet.corpus.tables import cells

_UNREADABLE = (".doc", ".pages", ".wpd", ".mobi", ".azw3", ".djvu", ".tex")
_PACKED = (".gz", ".tgz", ".tar", ".bz2", ".xz", ".7z", ".rar")


def numbered_names(count: int, stem: str = "text") -> list[str]:
    """Names for texts that have none, which sort in the order given."""
    return [f"{stem}{number:0{len(str(count))}}" for number in range(1, count + 1)]


def of_strings(
    rows: Iterable[tuple[str, str, str]], settings: ReadingSettings, form: str = "string"
) -> tuple[Text, ...]:
    """Texts from each one's name, origin and content."""
    reader = extractor(form, settings.keep_parts or ())
    return tuple(
        Text(name, origin, len(text), partial(str.encode, text, "utf-8", "replace"), *reader)
        for name, origin, text in rows
    )


def of_tokens(source: Any, settings: ReadingSettings) -> Corpus | None:
    """The texts of lists of tokens, named or not. None for pairs, columns and all else."""
    named = hasattr(source, "items")
    names = [str(name) for name, _ in source.items()] if named else numbered_names(len(source))
    lists = [tokens for _, tokens in source.items()] if named else list(source)
    if not named and all(_is_list(each) and len(each) == 2 and _is_list(each[1]) for each in lists):
        names, lists = [str(name) for name, _ in lists], [tokens for _, tokens in lists]
    elif all(map(_is_list, lists)) and len(set(map(len, lists))) == 1:
        # Columns are equally long too, and so are (name, text) pairs.
        if not named and len(lists[0]) == 2:
            return None
        if {"text", (settings.text_column or "text").lower()} & set(map(str.lower, names)):
            return None
        if named and any(str(each).count(" ") > 2 for tokens in lists for each in tokens):
            return None
    if not all(_is_list(tokens) and all(isinstance(t, str) for t in tokens) for tokens in lists):
        return None
    lines = ("\n".join(token.replace("\n", " ") for token in tokens) for tokens in lists)
    texts = of_strings(zip(names, names, lines, strict=True), settings, "tokens")
    return Corpus(tuple(names), {}, texts)


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def name_of(folders: Folders, file: File, settings: ReadingSettings) -> str:
    """The name of the text that a file holds."""
    name = file.name[: -len(file.suffix) or None]
    if settings.folder_names:
        name = "_".join((*folders, name))
    if not name.isascii():  # a file's name need not be Unicode
        name = name.encode(errors="surrogateescape").decode(errors="replace")
    return cells.tidy(name)


def of_files(
    files: Sequence[Placed], settings: ReadingSettings, roots: Sequence[Path] = ()
) -> Corpus:
    """A text for each file. Only TEI's headers, and its includes within `roots`, are read now."""
    keep, encoding = settings.keep_parts or (), codec_named(settings.encoding)
    included: Sequence[Path] = ()
    remarks: Sequence[str] = ()
    if any(file.name[-4:].lower() in (".xml", ".tei") for _, file in files):
        from stylonet.corpus.includes import assembled

        files, included, remarks = assembled(files, roots, encoding)
    texts: list[Text] = []
    headers = {}
    for folders, file in files:
        reader = READER_OF.get(file.suffix)
        if reader is None or not 0 < file.size <= limits.TEXT_BYTES:
            _check(file)
        if reader == "tei":
            headers[len(texts)] = _header_facts(file, encoding)
        # As in stylo, a file with any other extension is plain text.
        extract, form = extractor(reader or "plain", keep, encoding)
        name = name_of(folders, file, settings)
        texts.append(Text(name, file.origin, file.size, file.load, extract, form))
    columns = from_records([headers.get(at, {}) for at in range(len(texts))] if headers else [])
    if len({folders for folders, _ in files}) > 1:
        columns = {**columns, "folder": cells.typed(["/".join(folders) for folders, _ in files])}
    names = tuple(text.name for text in texts)
    return Corpus(names, columns, tuple(texts), files=tuple(included), remarks=tuple(remarks))


def _header_facts(file: File, stated: str | None) -> dict[str, str]:
    from stylonet.corpus.formats.tei_header import header_facts

    with about(file.origin):
        return header_facts(file, stated)


def _check(file: File) -> None:
    with about(file.origin):
        limits.check_size(file.size)
        if not file.size:
            raise InputError("this file is empty. Remove it, or put its text in.")
        if file.suffix in _UNREADABLE:
            raise InputError(f"{file.suffix} files cannot be read. Save it as text or DOCX.")
        if file.suffix in (".pst", ".ost", ".msg"):
            raise InputError("Outlook's files cannot be read. Export the mail as mbox or .eml.")
        if file.suffix.endswith(_PACKED):
            raise InputError("this kind of archive cannot be read. Unpack it, or remove it.")
