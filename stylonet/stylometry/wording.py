"""The sentences of a methods paragraph that say what was counted and how it was compared."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from stylonet._core.settings import ReadingSettings, StopWordSettings
from stylonet.numerics.distances.measures import MEASURES
from stylonet.stylometry.distances.space import Snapshot
from stylonet.stylometry.settings import SnapshotSettings
from stylonet.text.settings import TokenSettings

_STYLO = "as in the R package stylo; Eder et al. 2016"
_DISTANCE_SOURCES = {
    "delta": "Burrows 2002",
    "cosine-delta": "Smith and Aldridge 2011",
    "argamon": "Argamon 2008",
    "eder": _STYLO,
    "eder-simple": _STYLO,
    "entropy": _STYLO,
    "minmax": "Kestemont et al. 2016",
    "whitened": "the cosine distance of standardised square roots of the frequencies, whitened by "
    "their covariance within texts and corrected for hubs",
}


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


def distance_name(name: str) -> str:
    """A distance, with its source."""
    title = MEASURES[name].title
    article = "the " if title.endswith("distance") and "'" not in title else ""
    return article + title + (f" ({_DISTANCE_SOURCES[name]})" if name in _DISTANCE_SOURCES else "")


def _file(source: Any) -> str:
    return f" ({source.name})" if isinstance(source, Path) else ""


def selection(reading: ReadingSettings) -> Iterator[str]:
    """Which texts, and which parts of them, were read."""
    if reading.where:
        yield f"Only texts with {joined(reading.where)} were kept."
    if reading.pool_by:
        yield f"Texts with the same {reading.pool_by} were joined."
    if reading.keep_parts:
        yield f"Besides the body of each text, we counted: {joined(reading.keep_parts)}."


def tokens(settings: TokenSettings) -> str:
    """What a word is."""
    rule = "words (runs of letters)"
    if settings.tokenizer != "letters":
        rule = f"words by the rule {settings.tokenizer} ({_STYLO})"
    if settings.keep_case or settings.tokenizer == "CJK":
        return f"The texts were split into {rule}, with upper and lower case kept apart."
    return f"The texts were lower-cased and split into {rule}."


def stop_lists(settings: StopWordSettings) -> Iterator[str]:
    """Which words were left out."""
    lists = {
        f"the words of our own stop list{_file(settings.stop_words)}": settings.stop_words,
        f"the stop words that Stopwords ISO lists for '{settings.stop_list}'": settings.stop_list,
        f"personal pronouns ('{settings.delete_pronouns}')": settings.delete_pronouns,
    }
    if used := [name for name, given in lists.items() if given is not None]:
        yield f"We left out {joined(used)}."


def samples(settings: SnapshotSettings) -> Iterator[str]:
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


def snapshots(settings: SnapshotSettings, taken: Sequence[Snapshot], exact: bool) -> Iterator[str]:
    """Which features were compared, and by which distances. `exact` if `taken` are as run."""
    unit = "character" if settings.features == "chars" else "word"
    features = f"{unit}s" if settings.ngram == 1 else f"{unit} {settings.ngram}-grams"
    sizes = series(sorted({each.mfw for each in taken}))
    chosen = f"the {sizes} most frequent {features}"
    if settings.word_list is not None:
        chosen = f"the first {sizes} {features} of a given list{_file(settings.word_list)}"
    if settings.start_at > 1:
        chosen += f", after skipping the first {settings.start_at - 1:,}"
    limit = "" if exact else " (as far as there were so many)"
    yield f"We compared the relative frequencies of {chosen}{limit}."
    levels = sorted({each.culling for each in taken})
    if any(levels):
        turn = ", in turn" if len(levels) > 1 else ""
        rows = "samples" if settings.sample_size else "texts"
        yield f"They were chosen among those in at least {series(levels, '%')} of the {rows}{turn}."
    distances = [distance_name(name) for name in dict.fromkeys(e.distance for e in taken) if name]
    if distances:
        count = (
            f", which gave {len(taken):,} snapshots"
            if exact
            else ", with one snapshot for each setting"
        )
        yield f"Differences were measured by {joined(distances)}{count if len(taken) > 1 else ''}."
