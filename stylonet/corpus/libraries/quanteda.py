"""quanteda's corpora in R's data files. rdata parses them, and nothing in them is run."""

import warnings
from datetime import UTC, datetime, timedelta
from typing import Any

from stylonet._core.errors import InputError, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus.decoding import about, decode
from stylonet.corpus.files import File
from stylonet.corpus.libraries.packed import unpacked
from stylonet.corpus.model import Corpus
from stylonet.corpus.tables import cells
from stylonet.corpus.texts import numbered_names, of_strings

RObject = Any  # rdata's own conversion pads every text to the longest, so its tree is read here

_INTERNAL = ("docname_", "docid_", "segid_", "texts")
_LATIN1 = 1 << 2  # a string's flag
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def of_r_data(file: File, settings: ReadingSettings) -> Corpus:
    """The one corpus in an .rds, .rda or .RData file, with its docvars."""
    with about(file.origin):
        corpus = _chosen(_objects(file), settings.sheet)
        try:
            texts, names, docvars = _parts(corpus, settings.encoding)
            kept = [row for row, text in enumerate(texts) if text and not text.isspace()]
            names = [cells.tidy(str(name)) for name in names] or numbered_names(len(texts))
            columns = {
                key: cells.kept([values[row] for row in kept]) for key, values in docvars.items()
            }
            rows = [(names[row], f"{file.origin}, text {row + 1}", texts[row]) for row in kept]
        except (LookupError, TypeError, AttributeError, OverflowError):
            raise InputError(
                "its corpus is not laid out as quanteda's are. In R, save as.corpus(x) again."
            ) from None
        if not rows:
            raise InputError("its corpus has no texts.")
    empty = [names[row] for row in sorted(set(range(len(texts))) - set(kept))]
    return Corpus(
        tuple(name for name, _, _ in rows),
        columns,
        of_strings(rows, settings),
        remarks=(f"Skipped documents with no text: {some(empty)}.",) if empty else (),
        source_order=tuple(range(len(rows))),
    )


def _objects(file: File) -> dict[str, RObject]:
    from rdata.parser import parse_data

    data = unpacked(file)
    try:
        with warnings.catch_warnings(action="ignore"):  # of extensions, which do not matter
            top = parse_data(data).object
    except MemoryError:
        raise
    except Exception:
        raise InputError(
            "it is damaged, or holds objects that only R can read. "
            "In R, save the corpus alone, with saveRDS()."
        ) from None
    return _pairs(top) if top.info.type.name == "LIST" else {file.name: top}


def _chosen(objects: dict[str, RObject], wanted: str | None) -> RObject:
    corpora = {name: each for name, each in objects.items() if "corpus" in _classes(each)}
    if not corpora:
        held = some(" ".join((name, *_classes(each)[:1])) for name, each in objects.items())
        raise InputError(
            f"it holds no corpus of quanteda's, only {held or 'nothing'}. "
            "In R, make one with corpus(), and save it with saveRDS()."
        )
    if len(corpora) == 1:
        return next(iter(corpora.values()))
    if wanted not in corpora:
        raise InputError(f"it holds the corpora {some(corpora, 12)}. Choose one with --sheet.")
    return corpora[wanted]


def _parts(corpus: RObject, stated: str | None) -> tuple[list[Any], list[Any], dict[str, Any]]:
    """The texts, their names and their docvars."""
    if corpus.info.type.name == "STR":  # since quanteda 2
        attributes = _pairs(corpus.attributes)
        texts, names, columns = corpus, attributes.get("names"), _items(attributes.get("docvars"))
        names = columns.get("docname_", names)
    else:
        items = _items(corpus)
        documents = items.get("documents") or items["attribs"]
        columns = _items(documents)
        texts, names = columns["texts"], _pairs(documents.attributes).get("row.names")
    named = names is not None and names.info.type.name == "STR"
    docvars = {
        key: _values(column, stated)
        for key, column in columns.items()
        if key not in _INTERNAL
        and not key.startswith("_")
        and column.info.type.name in ("STR", "INT", "REAL", "LGL")
    }
    return _values(texts, stated), _values(names, stated) if named else [], docvars


def _pairs(node: RObject) -> dict[str, RObject]:
    """A pairlist, such as an object's attributes or a file's objects, by name."""
    pairs = {}
    while node is not None and node.info.type.name == "LIST":
        if node.tag is not None:
            symbol = node.tag.referenced_object or node.tag
            pairs[_string(symbol.value, None) or ""] = node.value[0]
        node = node.value[1]
    return pairs


def _items(node: RObject) -> dict[str, RObject]:
    """A list's items, or a data frame's columns."""
    if node is None or (names := _pairs(node.attributes).get("names")) is None:
        return {}
    return dict(zip(_values(names), node.value, strict=False))


def _classes(node: RObject) -> list[str]:
    classes = _pairs(node.attributes).get("class")
    return [] if classes is None else _values(classes)


def _values(vector: RObject, stated: str | None = None) -> list[Any]:
    """A vector's values, with None for NA, labels for a factor, and dates as text."""
    if vector.info.type.name == "STR":
        return [_string(each, stated) for each in vector.value]
    values = [None if each != each else each for each in vector.value.tolist()]
    classes = _classes(vector)
    if "factor" in classes:
        levels = _values(_pairs(vector.attributes)["levels"], stated)
        return [None if each is None else levels[each - 1] for each in values]
    if "Date" in classes or "POSIXct" in classes:
        unit, length = (timedelta(days=1), 10) if "Date" in classes else (timedelta(seconds=1), 19)
        return [None if each is None else str(_EPOCH + each * unit)[:length] for each in values]
    whole = all(each.is_integer() for each in values if isinstance(each, float))
    return [int(each) if whole and isinstance(each, float) else each for each in values]


def _string(node: RObject, stated: str | None) -> str | None:
    if node.value is None:
        return None
    try:
        return node.value.decode("cp1252" if node.info.gp & _LATIN1 else "utf-8")  # as R reads it
    except UnicodeDecodeError:
        return decode(node.value, stated).text
