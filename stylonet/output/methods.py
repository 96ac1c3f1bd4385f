"""A methods paragraph with its references, and the sentences that several analyses need."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stylonet._core.manifest import SIGNATURE
from stylonet._core.options import Settings
from stylonet._core.settings import ReadingSettings, SeedSettings, StopWordSettings
from stylonet._version import __version__
from stylonet.corpus.wordlists import function_words
from stylonet.output.references import REFERENCES
from stylonet.text.settings import CountSettings, TokenSettings

if TYPE_CHECKING:
    from stylonet.corpus import Corpus
    from stylonet.text.counts import Counts

AS_IN_STYLO = "as in the R package stylo; Eder et al. 2016"
_DISTANCE_SOURCES = {
    "delta": "Burrows 2002",
    "cosine-delta": "Smith and Aldridge 2011",
    "argamon": "Argamon 2008",
    "eder": AS_IN_STYLO,
    "eder-simple": AS_IN_STYLO,
    "entropy": AS_IN_STYLO,
    "minmax": "Kestemont et al. 2016",
    "whitened": "the cosine distance of standardised square roots of the frequencies, whitened by "
    "their covariance within texts and corrected for hubs",
}


def paragraph(
    sentences: Iterable[str],
    settings: Settings,
    readings: Iterable[ReadingSettings],
    references: Mapping[str, str] | None = None,
    version: str = __version__,
) -> str:
    """How the texts were chosen, then `sentences`; after a blank line, the works that they cite."""
    chosen = dict.fromkeys(sentence for reading in readings for sentence in selection(reading))
    seed = f", with random seed {settings.seed}" if isinstance(settings, SeedSettings) else ""
    text = " ".join([*chosen, *sentences, f"{SIGNATURE} {version}{seed}."])
    citable = {**REFERENCES, **(references or {})}
    cited = [citable[key] for key in sorted(citable, key=str.casefold) if key in text]
    return "\n".join([text, "", *cited, ""])


def joined(items: Iterable[object], last: str = "and") -> str:
    """``a, b and c``."""
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def series(numbers: Sequence[int], unit: str = "") -> str:
    """``100, 200, …, 1,000`` where the steps are even; or else every number."""
    shown = [f"{number:,}{unit}" for number in numbers]
    if len(numbers) > 4 and len({b - a for a, b in pairwise(numbers)}) == 1:
        return f"{shown[0]}, {shown[1]}, …, {shown[-1]}"
    return joined(shown)


def file_name(source: Any) -> str:
    """`` (name.txt)`` if an option's value is a file."""
    return f" ({source.name})" if isinstance(source, Path) else ""


def selection(reading: ReadingSettings) -> Iterator[str]:
    """Which texts, and which parts of them, were read."""
    if reading.split_by:
        yield f"Each work was split by {reading.split_by}."
    if reading.where:
        yield f"Only texts with {joined(reading.where)} were kept."
    if reading.pool_by:
        yield f"Texts with the same {joined(reading.pool_by)} were joined."
    if reading.keep_parts:
        yield f"Besides the body of each text, we counted: {joined(reading.keep_parts)}."


def tokens(settings: TokenSettings) -> str:
    """What a word is."""
    rule = "words (runs of letters)"
    if settings.token_pattern:
        rule = f"words (matches of the regular expression {settings.token_pattern})"
    elif settings.tokenizer == "whitespace":
        rule = "words at white space"
    elif settings.tokenizer != "letters":
        rule = f"words by the rule {settings.tokenizer} ({AS_IN_STYLO})"
    if settings.keep_case or settings.tokenizer == "CJK":
        split = f"split into {rule}, with upper and lower case kept apart."
    else:
        split = f"lower-cased and split into {rule}."
    source = f"the spaCy model {settings.tagger}" if settings.tagger else "the files' annotation"
    if settings.features == "tags":
        return f"Each word and punctuation mark was replaced by its tag, from {source}."
    if settings.features == "lemmas" and (settings.tagger or not settings.language):
        return f"The texts were replaced by their lemmas, from {source}, which were {split}"
    by = {"lemmas": "lemma by simplemma", "stems": "stem by Snowball"}.get(settings.features)
    reduced = f" Each word was reduced to its {by}, for the language '{settings.language}'."
    return f"The texts were {split}" + reduced * bool(by)


def samples(settings: CountSettings) -> Iterator[str]:
    """How the texts were cut."""
    size = settings.sample_size
    if size and settings.random_samples:
        yield (
            f"From each text of at least that length we drew {size:,} words at random, "
            + ("once." if settings.random_samples == 1 else f"{settings.random_samples:,} times.")
        )
    elif size:
        overlap = f" that overlap by {settings.sample_overlap:,}" * bool(settings.sample_overlap)
        yield (
            f"Each text was cut into consecutive samples of {size:,} words{overlap}, and the "
            "remainder was dropped."
        )


def counting(settings: TokenSettings, corpus: "Corpus", counts: "Counts | None") -> Iterator[str]:
    """Where the counts of words came from. `counts` are those that were made beforehand, if any."""
    if corpus.table is None:
        yield tokens(settings)
    else:
        case = "kept apart" if settings.keep_case or settings.tokenizer == "CJK" else "joined"
        yield f"The counts were read from a table, with upper and lower case {case}."
    if counts is None:
        return
    yield from samples(counts.settings)
    if counts.settings.sample_size:
        yield f"Each of the {len(counts.names):,} samples was then treated as a text."
    if not counts.complete:
        kind = "words" if counts.settings.ngram == 1 else f"word {counts.settings.ngram}-grams"
        share = counts.values.sum() / counts.lengths.sum()
        table = counts.settings.values()
        listed, first, culling = map(table.get, ("word_list", "start_at", "culling"))
        chosen = "by frequency" if listed is None else f"from our own list{file_name(listed)}"
        chosen += f", from rank {first:,}" if first and first > 1 else ""
        chosen += f", with culling at {series(culling, '%')}" if culling and any(culling) else ""
        yield (
            f"Only {len(counts.words):,} {kind} were used, chosen {chosen}; "
            f"they make up {share:.1%} of the text."
        )


def stop_lists(settings: StopWordSettings) -> Iterator[str]:
    """Which words were left out."""
    listed = "the stop words that Stopwords ISO lists"
    if own := function_words(settings):
        listed = f"the {len(own)} function words that stylonet lists"
    lists = {
        f"the words of our own stop list{file_name(settings.stop_words)}": settings.stop_words,
        f"{listed} for '{settings.stop_list}'": settings.stop_list,
        f"personal pronouns ('{settings.delete_pronouns}')": settings.delete_pronouns,
    }
    if used := [name for name, given in lists.items() if given is not None]:
        yield f"We left out {joined(used)}."


def distance_name(name: str) -> str:
    """A distance, with its source."""
    from stylonet.numerics.distances.measures import MEASURES  # not for analyses without one

    title = MEASURES[name].title
    article = "the " if title.endswith("distance") and "'" not in title else ""
    return article + title + (f" ({_DISTANCE_SOURCES[name]})" if name in _DISTANCE_SOURCES else "")
