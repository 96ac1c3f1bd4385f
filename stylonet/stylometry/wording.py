"""The sentences of a methods paragraph that say what was counted and how it was compared."""

from collections.abc import Iterator, Sequence

from stylonet.output.methods import distance_name, file_name, joined, series
from stylonet.stylometry.distances.space import Snapshot
from stylonet.stylometry.settings import SnapshotSettings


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
        chosen = f"the first {sizes} {features} of a given list{file_name(settings.word_list)}"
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
