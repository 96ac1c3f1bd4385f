"""Named texts with metadata, read one at a time."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError, did_you_mean, some
from stylonet._core.settings import ReadingSettings

Value = str | int | float | bool | None
Columns = Mapping[str, tuple[Value, ...]]  # each column has one type; None is a missing value


def column_of(columns: Columns, name: str) -> tuple[Value, ...]:
    """The column called `name`, in any letter case."""
    for key in (name, *columns):
        if key in columns and key.casefold() == name.casefold():
            return columns[key]
    raise InputError(
        f"The texts have no column {name!r}; they have {some(columns, 12)}."
        + (did_you_mean(name, columns) or " Add it with --metadata.")
    )


@dataclass(frozen=True, slots=True)
class Annotation:
    """A file's own tokens, punctuation included, in the order of its running text.

    Token t is ``text[starts[t]:stops[t]]``. The parts of a contraction, such as French "du", may
    share a place. A layer has a line for each token, empty where the file gives no value.
    """

    starts: "array[int]"
    stops: "array[int]"
    lemmas: str
    tags: str
    as_given: bool = False  # each token is a word, whatever the tokeniser would say

    @classmethod
    def of(
        cls, starts: Iterable[int], stops: Iterable[int], lemmas: Sequence[str], tags: Sequence[str]
    ) -> "Annotation":
        """From each token's place, lemma and tag."""
        return cls(array("I", starts), array("I", stops), _lines(lemmas), _lines(tags))

    def moved(self, place: Callable[[int], int]) -> "Annotation":
        """The same tokens, in a text where each old place has become ``place(old)``."""
        starts, stops = (array("I", map(place, each)) for each in (self.starts, self.stops))
        return replace(self, starts=starts, stops=stops)

    def within(self, start: int, stop: int) -> "Annotation":
        """The annotation of ``text[start:stop]``."""
        kept = slice(bisect_left(self.starts, start), bisect_right(self.stops, stop))
        lemmas, tags = ("\n".join(each.split("\n")[kept]) for each in (self.lemmas, self.tags))
        part = Annotation(self.starts[kept], self.stops[kept], lemmas, tags, self.as_given)
        return part.moved(start.__rsub__)


def _lines(values: Sequence[str]) -> str:
    lines = "\n".join(values)
    if lines.count("\n") < len(values):
        return lines
    return "\n".join(value.replace("\n", " ") for value in values)


@dataclass(frozen=True, slots=True)
class Content:
    """The author's words, and what reading them found.

    Whatever changes `text` must move the places in `annotation` with it.
    """

    text: str
    encoding: str = ""
    removed: tuple[str, ...] = ()  # such as "TEI header"
    annotation: Annotation | None = None

    @classmethod
    def joined(cls, parts: Sequence["Content"], between: str = "\n\n") -> "Content":
        """The parts as one text. It has a layer only if each part with any text has it."""
        own, first = [], 0
        for part in parts:
            if part.text.strip():
                own.append(part.annotation and part.annotation.moved(first.__add__))
            first += len(part.text) + len(between)
        annotation, layers = None, [each for each in own if each and each.starts]
        if layers and len(layers) == len(own):
            starts = array("I", chain.from_iterable(each.starts for each in layers))
            stops = array("I", chain.from_iterable(each.stops for each in layers))
            lemmas, tags = (
                "\n".join(values) if all(map(str.strip, values)) else "\n" * (len(starts) - 1)
                for values in ([each.lemmas for each in layers], [each.tags for each in layers])
            )
            annotation = Annotation(starts, stops, lemmas, tags, all(e.as_given for e in layers))
        return cls(
            between.join(part.text for part in parts),
            ", ".join(sorted({part.encoding for part in parts} - {""})),
            tuple(sorted({what for part in parts for what in part.removed})),
            annotation,
        )


@dataclass(frozen=True, slots=True)
class Text:
    """One text, not yet read. It can be pickled, and read from several threads at once.

    The content must follow from `format` and the loaded bytes alone: saved counts rely on that.
    """

    name: str
    origin: str  # where it lies, for messages
    size: int  # roughly its bytes, for batching work
    load: Callable[[], bytes]
    extract: Callable[[bytes], Content]
    format: str  # names `extract` and every setting that it depends on

    def as_written(self) -> "Text":
        """The text in its source's spelling, where a TEI editor gives a regular one beside it."""
        if "tei" not in self.format.replace("+", " ").split() or self.format.endswith("+written"):
            return self
        extract: Callable[..., Content] = self.extract
        return replace(
            self, extract=partial(extract, as_written=True), format=f"{self.format}+written"
        )

    def read(self, data: bytes | None = None) -> Content:
        """Extract the content, from `data` if it has been loaded already."""
        try:
            return self.extract(self.load() if data is None else data)
        except OSError as error:
            raise InputError(f"{self.origin}: {error.strerror or error}.") from None
        except InputError as error:
            raise InputError(f"{self.origin}: {error.message}") from None


@dataclass(frozen=True, slots=True, eq=False)
class WordTable:
    """A corpus that is known only by its frequencies."""

    words: tuple[str, ...]  # most frequent first
    values: Any  # (n_texts, n_words), a NumPy array or SciPy CSR array
    relative: bool  # percentages of all of a text's words, rather than counts


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Texts in order of name, with their metadata. `read_corpus` makes one.

    It holds either texts, which are read when they are needed, or a table of their frequencies.

    Attributes
    ----------
    names
        Each text's name.
    metadata
        Each column of facts by its name, with a value or None for each text. ``author`` is one.
    notes
        What was skipped, and what was removed from the texts that have been read.
    files
        The files that it is read from.

    Examples
    --------
    >>> corpus = sn.read_corpus({"Poe_Raven": "Once upon a midnight", "Blake_Tyger": "Tyger Tyger"})
    >>> corpus.names, corpus.column("author")
    (('Blake_Tyger', 'Poe_Raven'), ('Blake', 'Poe'))
    >>> corpus.read(1)
    'Once upon a midnight'
    """

    names: tuple[str, ...]
    metadata: Columns  # always has "author"
    texts: tuple[Text, ...] = ()
    table: WordTable | None = None
    files: tuple[Path, ...] = ()  # every file that it is read from, for the recipe's hashes
    remarks: tuple[str, ...] = ()
    source_order: tuple[int, ...] = ()  # each text's rank in its table; empty for other sources
    readings: tuple[ReadingSettings, ...] = ()  # the options of each `read_corpus` behind it
    spelling: Any = None  # a `Spelling`, in the copy that an analysis makes to even it out
    glimpses: dict[tuple[str, int], bytes] = field(default_factory=dict)  # by name and size
    _removed: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} texts: {some(self.names, 3)}>"

    def column(self, name: str) -> tuple[Value, ...]:
        """Each text's value in a metadata column."""
        return column_of(self.metadata, name)

    def require_texts(self, purpose: str) -> None:
        """Refuse a corpus of frequencies where `purpose` needs running text."""
        if self.table is not None:
            raise InputError(f"{purpose} needs the texts themselves, not a table of frequencies.")

    def read(self, index: int) -> str:
        """The author's words in one text."""
        self.require_texts("Reading a text")
        content = self.texts[index].read()
        self.record_removed(index, content.removed)
        return content.text

    def record_removed(self, index: int, removed: tuple[str, ...]) -> None:
        """Keep, for `notes`, what reading a text left out."""
        if removed:
            self._removed[self.names[index]] = removed

    @property
    def notes(self) -> tuple[str, ...]:
        """What was skipped or unmatched, and what was removed from the texts read so far."""
        texts_by_part = defaultdict(list)
        for name, parts in sorted(self._removed.items()):
            for part in parts:
                texts_by_part[part].append(name)
        parts_by_texts = defaultdict(list)
        for part, names in texts_by_part.items():
            parts_by_texts[some(names, 3)].append(part)
        return self.remarks + tuple(
            f"Removed {', '.join(parts)} from {names}." for names, parts in parts_by_texts.items()
        )

    def take(self, indices: Iterable[int]) -> "Corpus":
        """The texts at these positions."""
        rows = sorted(indices, key=self.names.__getitem__)
        table = self.table
        return replace(
            self,
            names=tuple(self.names[row] for row in rows),
            metadata={
                key: tuple(cells[row] for row in rows) for key, cells in self.metadata.items()
            },
            texts=tuple(self.texts[row] for row in rows) if table is None else (),
            source_order=self.source_order and tuple(self.source_order[row] for row in rows),
            table=table and replace(table, values=table.values[rows]),
        )


Source = Corpus | str | PathLike[str] | Iterable[Any]  # whatever `read_corpus` opens
