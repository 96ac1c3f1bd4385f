"""Opens any source as a corpus."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError, did_you_mean, some
from stylonet._core.kinds import typed_path
from stylonet._core.settings import ReadingSettings
from stylonet.corpus import metadata, selection
from stylonet.corpus.decoding import about
from stylonet.corpus.files import File
from stylonet.corpus.formats import READER_OF, tagged
from stylonet.corpus.listing import Listing, Placed, is_lone_table, list_paths, list_source
from stylonet.corpus.mail.boxes import is_mail
from stylonet.corpus.model import Corpus, Source
from stylonet.corpus.published import R_DATA, collections_apart
from stylonet.corpus.tables.reader import is_table, of_table
from stylonet.corpus.tables.rows import TABLES
from stylonet.corpus.tables.workbooks import WORKBOOKS, has_sheet
from stylonet.corpus.texts import numbered_names, of_files, of_strings, of_tokens

_SettingsFor = Callable[[Any], ReadingSettings]
_SNIFFED_FILES = 1000
_SUFFIXES = (*READER_OF, *TABLES, ".zip", ".mbox", ".eml", ".json.bz2", *R_DATA)


def open_corpus(
    source: Source,
    settings: ReadingSettings,
    skip: Iterable[str | Path] = (),
    lengths: selection.Lengths | None = None,
) -> Corpus:
    """The work of `read_corpus`. `lengths` counts the texts' words, if a condition needs them."""
    listing = None
    if isinstance(source, Iterator):
        source = list(source)
    apart = [Path(each) for each in (*skip, settings.metadata) if isinstance(each, str | Path)]
    if isinstance(source, str | os.PathLike):
        listing = _list_path(typed_path(source), apart, settings)
    elif not isinstance(source, Corpus) and _is_paths(source):
        listing = list_paths(map(typed_path, source), apart)
    if listing:
        _take_tagged_for_texts(listing)
    given = File.at(settings.metadata) if isinstance(settings.metadata, Path) else settings.metadata
    facts = [given] if given is not None else listing.metadata if listing else []
    settings_for = _by_table([*(listing.tables if listing else ()), *facts], settings)
    if listing:
        corpus = _of_listing(listing, settings, settings_for)
    else:
        corpus = source if isinstance(source, Corpus) else _of_python(source, settings)
    describe = _split if settings.split_by else _described
    corpus = describe(_in_order(corpus), facts, settings, settings_for)
    if settings.where:
        corpus = selection.filtered(corpus, settings.where, lengths)
    readings = (*corpus.readings, settings)
    if settings.pool_by:
        corpus = selection.pooled(corpus, settings.pool_by)
    return replace(corpus, readings=readings)


def as_corpus(source: Any) -> Corpus:
    """`source` itself if it is a corpus, or else what `read_corpus` makes of it."""
    return source if isinstance(source, Corpus) else open_corpus(source, ReadingSettings())


def _list_path(path: Path, apart: list[Path], settings: ReadingSettings) -> Listing:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists fails on a whole text for a name)
        near = map(str, path.parent.glob("*")) if os.path.isdir(path.parent) else ()  # noqa: PTH112
        hint = did_you_mean(str(path), near) or " Check the path."
        raise InputError(f"There is no folder or file {str(path)[:200]}.{hint}")
    if path.is_dir() or path.suffix.lower() == ".zip":
        return list_source(path, apart)
    file = File.at(path)
    plain = file.suffix == ".txt" and not is_mail((), file)
    if is_lone_table(file) or (plain and is_table(file, settings)):
        return Listing(tables=[file])
    return Listing(texts=[((), file)])


def _take_tagged_for_texts(listing: Listing) -> None:
    """A tagger's columns are a text, though they are saved as a table."""
    for file in [
        each for each in listing.tables if each.suffix in (".tsv", ".tab", ".csv", ".txt")
    ]:
        with about(file.origin), file.open() as stream:
            if tagged.reader_for(stream.read(tagged.HEAD + 1), in_table=True):
                listing.tables.remove(file)
                listing.texts.append(((), file))


def _by_table(tables: Sequence[Any], settings: ReadingSettings) -> _SettingsFor:
    """Each table's settings. Of several workbooks, --sheet is for those that have that sheet."""
    books = [each for each in tables if isinstance(each, File) and each.suffix in WORKBOOKS]
    others = []
    for book in books if len(books) > 1 else ():
        with about(book.origin):
            if settings.sheet and not has_sheet(book, settings.sheet):
                others.append(book)
    if len(others) in (0, len(books)):
        return lambda _: settings
    plain = replace(settings, sheet=None)
    return lambda table: plain if isinstance(table, File) and table in others else settings


def _of_listing(listing: Listing, settings: ReadingSettings, settings_for: _SettingsFor) -> Corpus:
    stems = [file.name.partition(".")[0] + "_" for file in listing.tables]
    stems = stems if len(stems) != 1 else ["text"]
    parts = [
        of_table(file, settings_for(file), s) for file, s in zip(listing.tables, stems, strict=True)
    ]
    collections, others = collections_apart(listing.texts, settings)
    parts += collections
    mail, others = _mail_apart(others)
    if others:
        parts.append(of_files(others, settings, listing.roots))
    if mail:
        from stylonet.corpus.mail.reader import of_mail

        parts.append(of_mail(mail, settings))
    if len(parts) > 1 and any(part.table for part in parts):
        tables = some(file.origin for file in listing.tables)
        raise InputError(f"There are several tables: {tables}. Give one of them as the corpus.")
    corpus = _together(parts)
    paths = dict.fromkeys(file.path for file in (*listing.tables, *(f for _, f in listing.texts)))
    folder_at = cache(Path)  # joining a name to a folder is quicker than parsing a whole path
    files = tuple(
        folder_at(head + cut) / name for head, cut, name in (p.rpartition(os.sep) for p in paths)
    )
    if included := [file for part in parts for file in part.files]:
        files = tuple(dict.fromkeys((*files, *included)))
    return replace(corpus, files=files, remarks=(*listing.remarks, *corpus.remarks))


def _mail_apart(files: list[Placed]) -> tuple[list[Placed], list[Placed]]:
    # Telling mail from a .txt file takes opening it, so of very many a sample is tried first.
    sample = files[:: 1 + len(files) // _SNIFFED_FILES]
    suspect = any(is_mail(*placed) for placed in sample)
    mail: list[Placed] = []
    others: list[Placed] = []
    for placed in files:
        asked = suspect or not placed[1].name.endswith(".txt")
        (mail if asked and is_mail(*placed) else others).append(placed)
    return mail, others


def _together(parts: Sequence[Corpus]) -> Corpus:
    if len(parts) == 1:
        return parts[0]
    names = tuple(name for part in parts for name in part.names)
    padded, start = [], 0
    for part in parts:
        before, after = (None,) * start, (None,) * (len(names) - start - len(part))
        padded.append({key: before + values + after for key, values in part.metadata.items()})
        start += len(part)
    return Corpus(
        names,
        metadata.merged(padded),
        tuple(text for part in parts for text in part.texts),
        remarks=tuple(remark for part in parts for remark in part.remarks),
    )


def _of_python(source: Any, settings: ReadingSettings) -> Corpus:
    if hasattr(source, "itertuples"):
        return of_table(source, settings)
    if isinstance(source, bytes) or not isinstance(source, Iterable):
        raise InputError(f"A corpus is a path, texts or a DataFrame; got {type(source).__name__}.")
    items = list(source.items() if hasattr(source, "items") else source)
    if not items:
        raise InputError("The corpus holds no texts. Give at least one.")
    if tokenised := of_tokens(source, settings):
        return tokenised
    if all(isinstance(item, Mapping) for item in items):
        return of_table(items, settings)
    if isinstance(source, Mapping) and all(map(_is_column, source.values())):
        return of_table(source, settings)
    if not all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        items = list(zip(numbered_names(len(items)), items, strict=True))
    for name, text in items:
        if not isinstance(text, str):
            raise InputError(f"The text {name} must be a string; got {type(text).__name__}.")
    texts = of_strings(((str(name), str(name), text) for name, text in items), settings)
    return Corpus(tuple(text.name for text in texts), {}, texts)


def _is_column(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | bytes)


def _is_paths(source: Any) -> bool:
    listed = _is_column(source) and not hasattr(source, "items")
    return listed and len(source) > 0 and all(map(_is_path, source))


def _is_path(item: object) -> bool:
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    if len(item) > 1000 or "\n" in item:
        return False
    return item.lower().endswith(_SUFFIXES) or os.path.isdir(item)  # noqa: PTH112


def _in_order(corpus: Corpus) -> Corpus:
    names = corpus.names
    if len(set(names)) < len(names):
        name = next(name for name, times in Counter(names).items() if times > 1)
        origins = [text.origin for text in corpus.texts if text.name == name]
        if ", row " in origins[0]:
            cure = "Choose a column of distinct names with --name-column."
        else:
            nested = len({Path(origin).parent for origin in origins}) > 1
            cure = "Rename one, or add --folder-names." if nested else "Rename or remove one."
        raise InputError(f"Two texts are called {name}: {origins[0]} and {origins[1]}. {cure}")
    return corpus if list(names) == sorted(names) else corpus.take(range(len(names)))


def _described(
    corpus: Corpus, tables: Sequence[Any], settings: ReadingSettings, settings_for: _SettingsFor
) -> Corpus:
    """The corpus with its metadata: a table's, else the name pattern's, else its own."""
    pattern = settings.name_pattern
    named = [metadata.from_pattern(pattern, corpus.names)] if pattern else []
    known = metadata.merged([*(columns for columns, _ in named), corpus.metadata] if tables else [])
    found = [metadata.from_table(each, corpus.names, known, settings_for(each)) for each in tables]
    found += named
    columns = metadata.merged([*(columns for columns, _ in found), corpus.metadata])
    found.append(metadata.with_authors(columns, corpus.names, settings.author_column))
    files = [Path(table.path) for table in tables if isinstance(table, File)]
    return replace(
        corpus,
        metadata=found[-1][0],
        files=(*corpus.files, *(file for file in files if file not in corpus.files[:1])),
        remarks=(*corpus.remarks, *(remark for _, remarks in found for remark in remarks)),
    )


def _split(
    corpus: Corpus, tables: Sequence[Any], settings: ReadingSettings, settings_for: _SettingsFor
) -> Corpus:
    """The corpus in parts, with metadata. A table may describe the works or else the parts."""
    from stylonet.corpus.splitting import split

    unit, of_works = str(settings.split_by), replace(settings, author_column=None)
    first: list[Any] = []
    later, faults = [], []
    for table in tables:
        try:
            columns = _described(corpus, [table], of_works, settings_for).metadata
        except InputError as error:
            faults.append(error)
            later.append(table)
        else:
            names_parts = unit in map(str.casefold, set(columns) - set(corpus.metadata))
            (later if names_parts else first).append(table)
    parts = _in_order(split(_described(corpus, first, of_works, settings_for), unit))
    try:
        return _described(parts, later, replace(settings, name_pattern=None), settings_for)
    except InputError as error:
        if faults and faults[0].message != error.message:
            raise InputError(f"{faults[0].message} As a table of parts: {error.message}") from None
        raise
