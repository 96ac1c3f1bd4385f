"""The result of `inspect_corpus`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from statistics import median_low

from stylonet._core.errors import counted, some
from stylonet._core.frames import Frame
from stylonet.corpus import Columns, Value
from stylonet.corpus.wordlists import LANGUAGE_NAMES
from stylonet.inspection.overlaps import LEAST_SHARE, SHINGLE_WORDS, Overlap
from stylonet.inspection.settings import InspectionSettings
from stylonet.output.conventions import METHOD, edition_findings
from stylonet.output.methods import tokens
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Table
from stylonet.text.conventions import Division, edition_columns
from stylonet.text.languages import FEWEST_WORDS
from stylonet.text.settings import TokenSettings

_ADVICE = {
    "no words": ("No words", "Remove them."),
    "short": ("Short, under {short:,} words", "Their links are unsure: try --pool-by."),
    "duplicate": ("Duplicates", "Keep one of each."),
    "near duplicate": ("Near duplicates", "They will link by shared text, not by style."),
    "other language": ("In another language", "Study each language apart."),
    "no spaces": (
        "Counted by characters, as the script has no spaces",
        "If you have put spaces between the words, give --tokenizer whitespace.",
    ),
    "garbled letters": ("Garbled letters, from a wrong encoding", "Get a clean copy."),
    "leftover markup": ("HTML or XML tags counted as words", "Save them as .html or .xml."),
    "Gutenberg notice": ("Project Gutenberg is still named", "Look for a notice in them."),
}


class Inspection(Result):
    """What each text is like, and which texts would distort a study. It is a `Result`.

    Attributes
    ----------
    warnings
        For each kind of trouble that was found, such as ``"short"`` or ``"duplicate"``, the names
        of the texts that have it.
    overlaps
        For each text that repeats another: that text (``other``), the ``share`` that is found in
        it, and whether the copy is ``exact``.
    names, words, formats, encodings
        Each text's name, length in words, file format and encoding. A table of percentages does
        not tell the lengths, which are then None.
    languages
        Each text's language as a code, such as ``"en"``; empty where it is unknown.
    removed
        For each text, the parts that were not counted, such as a licence.
    metadata
        What else is known of the texts, by column.

    Examples
    --------
    >>> found = sn.inspect_corpus({"Ann_1": "We met at noon.", "Bob_1": "We met at noon!"})
    >>> found.warnings
    {'short': ('Ann_1', 'Bob_1'), 'duplicate': ('Bob_1',)}
    >>> found.overlaps["Bob_1"].other
    'Ann_1'
    """

    settings: InspectionSettings
    words: tuple[int | None, ...]
    formats: tuple[str, ...]
    encodings: tuple[str, ...]
    languages: tuple[str, ...]
    removed: tuple[tuple[str, ...], ...]
    overlaps: Mapping[str, Overlap]
    warnings: Mapping[str, tuple[str, ...]]
    _divisions: tuple[Division, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """Each text's name."""
        return self.corpora[0].names

    @property
    def metadata(self) -> Columns:
        """What else is known of the texts, by column."""
        return self.corpora[0].metadata

    def to_frame(self) -> Frame:
        """A row for each text, labelled with its name."""
        return super().to_frame().set_index("name")

    def _doubts(self) -> Iterable[str]:
        return ()  # they are its findings

    def _tables(self) -> dict[str, Table]:
        warned = {kind: set(names) for kind, names in self.warnings.items()}
        repeats = [self.overlaps.get(name) for name in self.names]
        own: dict[str, tuple[Value, ...]] = {
            "name": self.names,
            "author": self.metadata["author"],
            "words": self.words,
            "format": self.formats,
            "encoding": self.encodings,
            "language": self.languages,
            "warnings": tuple("; ".join(k for k in warned if n in warned[k]) for n in self.names),
            "duplicate_of": tuple(each.other if each else None for each in repeats),
            "overlap": tuple(round(each.share, 2) if each else None for each in repeats),
            "removed": tuple(map("; ".join, self.removed)),
        }
        described = {
            f"metadata_{key}" if key.lower() in own else key: values
            for key, values in self.metadata.items()
            if key != "author"
        }
        return {"texts": own | edition_columns(self._divisions) | described}

    def _findings(self) -> Iterator[str]:
        works = Counter(self.metadata["author"])
        size = f"{counted(len(self.names), 'text')} by {counted(len(works), 'author')}"
        if words := [count for count in self.words if count is not None]:
            size += (
                f", {counted(sum(words), 'word')}: from {min(words):,} to {max(words):,} each, "
                f"median {median_low(words):,}"
            )
        yield f"{size}."
        gaps = {key: values.count(None) for key, values in self.metadata.items()}
        facts = {
            "Formats": _tally(each for each in self.formats if each != "string"),
            "Encodings": _tally(self.encodings),
            "Languages": _tally(LANGUAGE_NAMES.get(code, code) for code in self.languages),
            "Metadata": some((f"{k} ({n:,} missing)" if n else k for k, n in gaps.items()), 12),
            "Authors with one text": some(author for author, n in works.items() if n == 1),
        }
        yield from (f"{kind}: {listed}." for kind, listed in facts.items() if listed)
        yield from map(self._warning, self.warnings)
        yield from edition_findings(self.corpora[0], self._divisions)
        if not (self.warnings or self._divisions):
            yield "Found nothing that would distort a study."

    def _warning(self, kind: str) -> str:
        names = list(self.warnings[kind])
        if kind == "duplicate":
            names = [f"{name} = {self.overlaps[name].other}" for name in names]
        elif kind == "near duplicate":
            names = ["{0} ({2:.0%} in {1})".format(name, *self.overlaps[name]) for name in names]
        elif kind == "other language":
            codes = dict(zip(self.names, self.languages, strict=True))
            names = [f"{name} ({LANGUAGE_NAMES.get(codes[name], 'unknown')})" for name in names]
        heading, advice = _ADVICE[kind]
        return f"{heading.format(short=self.settings.short)}: {some(names)}. {advice}"

    def _methods(self) -> Iterator[str]:
        yield f"We checked {counted(len(self.names), 'text')}."
        if self.corpora[0].table is None:
            yield tokens(TokenSettings())
            yield (
                "A text counted as a duplicate if another had the same words in the same order, "
                f"and as a near duplicate if at least {LEAST_SHARE:.0%} of its runs of "
                f"{SHINGLE_WORDS} words were in one text that was no shorter; in a large corpus, "
                "that share is estimated from a sample (Broder 1997)."
            )
            yield (
                "We searched the texts for garbled letters, leftover markup and Project "
                "Gutenberg's name."
            )
            yield from [METHOD] * bool(self._divisions)
        else:
            yield "They came as a table of word frequencies; equal rows counted as duplicates."
        yield (
            "A text's language was judged by the share of its words that each list of Stopwords "
            "ISO holds."
        )
        if None not in self.words:
            yield (
                f"Texts under {FEWEST_WORDS} words were not judged, and those under "
                f"{self.settings.short:,} words counted as short."
            )

    def _references(self) -> dict[str, str]:
        return {
            "Broder 1997": "Broder, A. Z. (1997). On the resemblance and containment of documents. "
            "In Proceedings of Compression and Complexity of Sequences 1997, 21–29. IEEE."
        }

    def _plots(self) -> Plots:
        from stylonet.inspection.plots import plot_lengths

        return {} if None in self.words else {"lengths": partial(plot_lengths, self)}


def _tally(values: Iterable[str]) -> str:
    return some(f"{value} ({n:,})" for value, n in Counter(values).most_common() if value)
