"""Sorts the files of a folder or zip into texts, tables, metadata and clutter."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import itemgetter
from pathlib import Path

from stylonet._core import manifest
from stylonet._core.errors import InputError, some
from stylonet.corpus.decoding import about
from stylonet.corpus.files import File, members_of
from stylonet.corpus.published import R_DATA, kind_of
from stylonet.corpus.tables.rows import TABLES

Folders = tuple[str, ...]
Placed = tuple[Folders, File]

STYLO_TABLE = "table_with_frequencies.txt"
_STYLO_FILES = re.compile(
    r"(stylo_config|wordlist|table_with_frequencies|files_to_analyze|freq_table_\w+_set|"
    r"final_results|distance_table_\w+|features_analyzed_\w+|frequencies_analyzed_\w+|"
    r"words_preferred|words_avoided)\.txt|.*_MFWs_.*_(EDGES|NODES)\.csv"
)
_CLUTTER = re.compile(
    r"\.|~\$|(thumbs\.db|desktop\.ini|icon\r|__macosx|__pycache__)$|read[ _-]?me(?![a-z])|"
    r"(msgFilterRules|popstate)\.dat$|(filter|junk)log\.html$|(.*[_.-])?mets\.xml$|"
    r"(licen[cs]e|copying|changelog|citation|stop[_-]?words|stoplist)(\.\w+)?$",
    re.IGNORECASE,
)
_LONGEST_METHODS = 20_000  # bytes; a paper that quotes ours is longer
_PAGES = (".html", ".htm")
_PAGE_PARTS = re.compile(
    r"(.+)[_.-](files|Dateien|fichiers|archivos|arquivos|bestanden|pliki|file)"
)
_OTHER_FILES = frozenset(
    f".{suffix}"
    for suffix in """
    png jpg jpeg gif tif tiff bmp svg webp heic ico mp3 wav m4a mp4 mov ppt pptx ttf otf woff woff2
    r rmd rproj py ipynb sh bat js css xsl xslt xsd dtd ent rng rnc sch odd xpr
    toml yml yaml ini cfg conf cff bib ris log bak tmp swp lock lnk url db sqlite pkl npy npz
    gexf graphml gephi nwk plist
    """.split()  # noqa: SIM905
)


@dataclass
class Listing:
    """What a folder or zip holds."""

    texts: list[Placed] = field(default_factory=list)
    tables: list[File] = field(default_factory=list)
    metadata: list[File] = field(default_factory=list)
    roots: list[Path] = field(default_factory=list)  # the folders and zips that were given
    skipped: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def remarks(self) -> list[str]:
        """What was skipped, and why."""
        return [f"Skipped {why}: {some(sorted(names), 10)}." for why, names in self.skipped.items()]


def list_source(path: Path, apart: Iterable[Path] = ()) -> Listing:
    """Sort the files below a folder, or in a zip, but for those in `apart`."""
    found = _walk(str(path), (), set()) if path.is_dir() else _unzipped(File.at(path))
    files = sorted(found, key=lambda placed: placed[1].name)
    files.sort(key=itemgetter(0))  # two sorts by plain keys are quicker than one by pairs
    taken = {os.path.abspath(each) for each in apart}  # noqa: PTH100
    results = _results(files)
    listing = _sorted(files, taken, results)
    if not listing.texts and not listing.tables and () in results:
        results[()] &= {manifest.METHODS_NAME}  # the other results are what was asked for
        listing = _sorted(files, taken, results)
    if not listing.texts and not listing.tables:
        others = [*chain(*listing.skipped.values()), *(file.name for file in listing.metadata)]
        only = f", only {some(others)}" if others else ""
        raise InputError(f"{path} holds no texts{only}. Put a file in it for each text.")
    listing.roots.append(path)
    return listing


def _results(files: list[Placed]) -> dict[Folders, set[str]]:
    """The names of the files that stylonet wrote, by folder."""
    results: dict[Folders, set[str]] = {}
    for folders, file in files:
        if file.name in manifest.RECORDS and folders not in results:  # the manifest sorts first
            with about(file.origin):
                if listed := manifest.results_listed(file.name, file.load()):
                    results[folders] = set(listed)
    for folders, file in files:  # a copy of a folder may have lost both records
        if file.name == manifest.METHODS_NAME and file.size < _LONGEST_METHODS:
            with about(file.origin):
                if manifest.SIGNATURE.encode() in file.load():
                    results.setdefault(folders, set()).add(file.name)
    return results


def _sorted(files: list[Placed], taken: set[str], results: dict[Folders, set[str]]) -> Listing:
    listing = Listing()
    r_data: list[Placed] = []
    if results:
        for at, file in files:
            if file.name in results.get(at, ()) and file.name != manifest.FILE_NAME:
                listing.skipped["earlier results"].append("/".join((*at, file.name)))
        files = [(at, file) for at, file in files if file.name not in results.get(at, ())]
    for placed in _wanted(files, listing):
        folders, file = placed
        name, suffix = file.name, file.suffix
        if file.path in taken or suffix == ".counts":
            continue
        if suffix in R_DATA:
            r_data.append(placed)
        elif _STYLO_FILES.fullmatch(name):
            listing.skipped["stylo's own files"].append("/".join((*folders, name)))
        elif suffix in _OTHER_FILES or (suffix == ".zip" and file.member):
            listing.skipped["files that are not texts"].append("/".join((*folders, name)))
        elif is_lone_table(file):
            is_metadata = re.search(r"(^|[_ -])meta[_ -]?data(?![a-z])", name.lower())
            (listing.metadata if is_metadata else listing.tables).append(file)
        elif name.lower() == "metadata.txt":
            listing.metadata.append(file)
        else:
            listing.texts.append(placed)
    if not listing.texts and not listing.tables:
        listing.texts = r_data
    elif r_data:  # beside texts, these are what working in R leaves behind
        listing.skipped["files that are not texts"] += ["/".join((*at, f.name)) for at, f in r_data]
    stylo_tables = [file for _, file in files if file.name == STYLO_TABLE]
    if listing.texts and listing.tables:
        why = "tables beside the texts (name one with --metadata to use it)"
        listing.skipped[why] = [table.name for table in listing.tables]
        listing.tables = []
    elif not listing.texts and len(stylo_tables) == 1:
        return Listing(tables=stylo_tables, metadata=listing.metadata)
    return listing


def list_paths(paths: Iterable[Path], apart: Sequence[Path]) -> Listing:
    """Several folders, zips and files as one. A file that is named is never taken for clutter."""
    listing = Listing()
    for path in paths:
        file = File.at(path)
        if path.is_dir() or file.suffix == ".zip":
            part = list_source(path, apart)
            listing.texts += [((path.stem, *folders), each) for folders, each in part.texts]
            listing.tables += part.tables
            listing.metadata += part.metadata
            listing.roots += part.roots
            for why, names in part.skipped.items():
                listing.skipped[why] += names
        elif is_lone_table(file):
            listing.tables.append(file)
        else:
            listing.texts.append(((), file))
    return listing


def is_lone_table(file: File) -> bool:
    """Whether a file is a table by its extension, and no part of a collection."""
    return file.suffix in TABLES and not kind_of(file)


def _is_clutter(name: str) -> bool:
    return name.endswith("~") or _CLUTTER.match(name) is not None


def _wanted(files: list[Placed], listing: Listing) -> Iterator[Placed]:
    """Leave out clutter, and all but corpus/ in a working folder of stylo's."""
    tops = {folders[0] for folders, _ in files if folders}
    stylo = "corpus" in tops and (
        "primary_set" in tops or any(_STYLO_FILES.fullmatch(f.name) for at, f in files if not at)
    )
    pages = {(*at, f.name.rpartition(".")[0]) for at, f in files if tops and f.suffix in _PAGES}
    verdicts: dict[Folders, tuple[str, str] | None] = {}

    def verdict(folders: Folders) -> tuple[str, str] | None:
        for depth, folder in enumerate(folders, 1):
            shown = "/".join(folders[:depth]) + "/"
            in_maildir = folders[depth : depth + 1] in (("cur",), ("new",), ("tmp",))
            if _is_clutter(folder) and not in_maildir:
                return "system files, READMEs and the like", shown
            parts = _PAGE_PARTS.fullmatch(folder)
            if parts and (*folders[: depth - 1], parts[1]) in pages:
                return "what a browser saved with a page", shown
            if stylo and depth == 1 and folder != "corpus":
                return "what lies beside stylo's corpus/", shown
        return None

    for placed in files:
        folders, file = placed
        if folders not in verdicts:
            verdicts[folders] = verdict(folders)
            if (refused := verdicts[folders]) and refused[1] not in listing.skipped[refused[0]]:
                listing.skipped[refused[0]].append(refused[1])
        if verdicts[folders]:
            continue
        if _is_clutter(file.name):
            listing.skipped["system files, READMEs and the like"].append(file.name)
        elif stylo and not folders and file.suffix not in TABLES:
            listing.skipped["what lies beside stylo's corpus/"].append(file.name)
        else:
            yield placed


def _walk(folder: str, within: Folders, above: set[str]) -> Iterator[Placed]:
    real = os.path.realpath(folder)
    if real in above:  # a link back to a folder that is being listed
        return
    absolute = os.path.join(os.path.abspath(folder), "")  # noqa: PTH100, PTH118
    with about(folder), os.scandir(folder) as scan:
        entries = [entry for entry in scan if not entry.name.startswith(manifest.STAGING_PREFIX)]
    for entry in entries:
        name = entry.name
        try:
            is_file = entry.is_file()
        except OSError:  # a link that leads back to itself
            is_file = False
        if is_file:
            file = File(entry.path, name, entry.stat().st_size, absolute + name)
            if name[-4:].lower() == ".zip" and not _is_clutter(name):
                yield from ((within + inner, member) for inner, member in _unzipped(file))
            else:
                yield within, file
        elif _is_clutter(name) and not Path(entry.path, "cur").is_dir():  # a Maildir's .Sent
            yield within, File(entry.path, name, 0, absolute + name)
        elif os.path.isdir(entry):  # noqa: PTH112
            yield from _walk(entry.path, (*within, name), above | {real})
        else:
            raise InputError(f"{entry.path} is a broken link, or not a file. Mend or remove it.")


def _unzipped(archive: File) -> Iterable[Placed]:
    """A zip's files. The one folder that wraps them all is no part of their names."""
    files = list(members_of(archive))
    tops = {at[:1] for at, file in files if not _is_clutter(at[0] if at else file.name)}
    if len(tops) != 1:
        return files
    return [(at[1:] if at[:1] in tops else at, file) for at, file in files]
