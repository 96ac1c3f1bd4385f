"""The methods of a network, tree, map or audit. With no result, they follow from the settings."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Protocol

from stylonet._core.errors import counted
from stylonet.numerics.distances.measures import MEASURES
from stylonet.output.methods import (
    distance_name,
    file_name,
    joined,
    samples,
    series,
    stop_lists,
    tokens,
)
from stylonet.stylometry.distances.space import Snapshot
from stylonet.stylometry.settings import (
    AuditSettings,
    FeatureSettings,
    LinkSettings,
    MapSettings,
    NetworkSettings,
    SnapshotSettings,
    TreeSettings,
)

if TYPE_CHECKING:
    from stylonet.stylometry.audit.result import Audit
    from stylonet.stylometry.frequencies.result import FrequencyTable

_COMMUNITIES = {
    "leiden": "Leiden algorithm (Traag et al. 2019)",
    "louvain": "Louvain method (Blondel et al. 2008)",
}
_LINKAGES = {
    "ward.D": "Ward's method (Ward 1963) on the unsquared distances (ward.D in R; "
    "Murtagh and Legendre 2014)",
    "ward.D2": "Ward's method (Ward 1963; ward.D2 in R; Murtagh and Legendre 2014)",
    "nj": "neighbour joining (Saitou and Nei 1987)",
}
_MAPS = {
    "mds": "classical multidimensional scaling (Gower 1966)",
    "nmds": "non-metric multidimensional scaling (Kruskal 1964)",
    "pca": "principal component analysis (Hotelling 1933)",
    "tsne": "t-SNE (van der Maaten and Hinton 2008)",
}


class Measured(Protocol):
    """A result that compared the rows of a table in some snapshots."""

    @property
    def table(self) -> "FrequencyTable": ...
    @property
    def snapshots(self) -> Sequence[Snapshot]: ...


class Mapped(Measured, Protocol):
    """One that also placed them on a plane."""

    @property
    def fit_statement(self) -> str: ...


def describe(snapshots: Sequence[Snapshot], settings: FeatureSettings) -> str:
    """How the texts were measured, for a caption."""
    distances, levels, sizes = (list(dict.fromkeys(each)) for each in zip(*snapshots, strict=True))
    unit = settings.noun
    unit += f" {settings.ngram}-grams" if settings.ngram > 1 else "s"
    parts = [MEASURES[name].title for name in distances if name]
    parts.append(
        f"{_span(sizes)} {'most frequent' if settings.word_list is None else 'listed'} {unit}"
    )
    if settings.start_at > 1:
        parts[-1] += f" from rank {settings.start_at:,}"
    if any(levels):
        parts.append(f"culling {_span(levels)}%")
    if settings.sample_size:
        parts.append(f"samples of {settings.sample_size:,} words")
    return ", ".join(parts)


def _span(numbers: Sequence[int]) -> str:
    return f"{min(numbers):,}–{max(numbers):,}" if len(numbers) > 1 else f"{numbers[0]:,}"


def _snapshots(
    settings: FeatureSettings, taken: Sequence[Snapshot], exact: bool, verb: str = "compared"
) -> Iterator[str]:
    """Which features were compared, and by which distances. `exact` if `taken` are as run."""
    unit = settings.noun
    features = f"{unit}s" if settings.ngram == 1 else f"{unit} {settings.ngram}-grams"
    sizes = series(sorted({each.mfw for each in taken}))
    chosen = f"the {sizes} most frequent {features}"
    if settings.word_list is not None:
        chosen = f"the first {sizes} {features} of a given list{file_name(settings.word_list)}"
    if settings.start_at > 1:
        chosen += f", after skipping the first {settings.start_at - 1:,}"
    limit = "" if exact else " (as far as there were so many)"
    yield f"We {verb} the relative frequencies of {chosen}{limit}."
    levels = sorted({each.culling for each in taken})
    if any(levels):
        turn = ", in turn" if len(levels) > 1 else ""
        rows = "samples" if settings.sample_size else "texts"
        yield f"They were chosen among those in at least {series(levels, '%')} of the {rows}{turn}."
        most = {level: max(e.mfw for e in taken if e.culling == level) for level in levels}
        if short := [f"{n:,} at {level}%" for level, n in most.items() if n < max(most.values())]:
            yield f"As culling left fewer {features}, their number went only to {joined(short)}."
    distances = [distance_name(name) for name in dict.fromkeys(e.distance for e in taken) if name]
    if distances:
        count = (
            f", which gave {len(taken):,} snapshots"
            if exact
            else ", with one snapshot for each setting"
        )
        yield f"Differences were measured by {joined(distances)}{count if len(taken) > 1 else ''}."


def _taken(settings: SnapshotSettings, result: Measured | None) -> list[Snapshot]:
    """The snapshots that a result took, or else those that the settings ask for."""
    if result is not None:
        return list(result.snapshots)
    by_words = isinstance(settings, MapSettings) and settings.method == "pca"
    distances = ("",) if by_words else settings.distance
    return [Snapshot(*each) for each in product(distances, settings.culling, settings.mfw)]


def _counting(settings: FeatureSettings, table: "FrequencyTable | None") -> Iterator[str]:
    if table and table.corpus.table is not None:
        yield f"We started from a table of the word frequencies of {len(table.names):,} texts."
    else:
        if table:
            yield f"The corpus held {counted(len(table.corpus), 'text')}."
        yield tokens(settings)
    size = settings.sample_size
    if table and size and (short := len(table.corpus) - len(set(table.origins.tolist()))):
        yield (
            f"We left out {counted(short, 'text')} of fewer than {size:,} words, and kept "
            f"{len(table.corpus) - short:,}."
        )
    yield from samples(settings)
    if table and settings.sample_size:
        yield f"This gave {counted(len(table.names), 'sample')}."
    yield from stop_lists(settings)


def table_sentences(table: "FrequencyTable") -> Iterator[str]:
    yield from _counting(table.settings, table)
    levels = table.selections.items()
    taken = [Snapshot("", level, len(columns)) for level, columns in levels if len(columns)]
    yield from _snapshots(table.settings, taken, exact=True, verb="tabulated")


def measure_sentences(settings: SnapshotSettings, result: Measured | None) -> Iterator[str]:
    yield from _counting(settings, result.table if result else None)
    yield from _snapshots(settings, _taken(settings, result), exact=result is not None)


def _links(settings: LinkSettings, result: Measured | None) -> Iterator[str]:
    yield from measure_sentences(settings, result)
    k, row = settings.neighbors, "sample" if settings.sample_size else "text"
    ranks = range(k, 0, -1)
    weights = {
        "linear": series(ranks),
        "quadratic": series([rank**2 for rank in ranks]),
        "log": f"log(1 + w) for w = {series(ranks)}",
    }[settings.weights]
    nearest = f"{k} nearest neighbours" if k > 1 else "nearest neighbour"
    across = f" of another {settings.link_across}" if settings.link_across else ""
    each = "In each snapshot, every" if len(_taken(settings, result)) > 1 else "Every"
    yield (
        f"{each} {row} was linked to its {nearest}{across}, with weight{'s' * (k > 1)} {weights}, "
        f"and the links were added up to {'a' if settings.directed else 'an'} "
        f"{'' if settings.directed else 'un'}directed consensus network (Eder 2017)."
    )
    yield f"Communities were found by modularity, with the {_COMMUNITIES[settings.communities]}."


def network_sentences(settings: NetworkSettings, result: Measured | None) -> Iterator[str]:
    yield from _links(settings, result)
    yield "The network was laid out with ForceAtlas2 (Jacomy et al. 2014)."
    if settings.bootstrap:
        from stylonet.stylometry.network.bootstrap import HUB_FACTOR

        yield (
            f"The support of a link is the share of {settings.bootstrap:,} bootstrap replicates "
            "in which it appeared (after Felsenstein 1985). Each replicate resampled the features "
            "of one snapshot with replacement; to discount hubs, a text kept only the "
            f"{HUB_FACTOR * settings.neighbors} nearest of those that linked to it."
        )


def tree_sentences(settings: TreeSettings, result: Measured | None) -> Iterator[str]:
    yield from measure_sentences(settings, result)
    method = _LINKAGES.get(settings.linkage, f"{settings.linkage} linkage")
    if len(_taken(settings, result)) == 1:
        yield f"The texts were clustered by {method}."
        return
    share = (
        "more than half" if settings.strength == 0.5 else f"at least {settings.strength * 100:g}%"
    )
    yield (
        f"Each snapshot was clustered by {method}. The consensus tree keeps the branches found in "
        f"{share} of these trees (Margush and McMorris 1981; Eder 2017)."
    )


def map_sentences(settings: MapSettings, result: Mapped | None) -> Iterator[str]:
    yield from measure_sentences(settings, result)
    method = _MAPS[settings.method]
    if settings.method == "pca":
        method += f" of the {settings.pca_matrix} matrix"
    if settings.perplexity and result is None:
        method += f" at perplexity {settings.perplexity:g}"
    fit = f"; {result.fit_statement}" if result else ""
    yield f"The texts were placed on a plane by {method}{fit}."


def audit_sentences(settings: AuditSettings, result: "Audit | None") -> Iterator[str]:
    from stylonet.stylometry.audit.sensitivity import SAME_COMMUNITY

    yield from _links(settings, result)
    random = [f"{size} random words" for size in settings.try_samples or ("equally many",)]
    tried: dict[str, list[str]] = {
        "distance": [name for name in settings.try_distance if (name,) != settings.distance],
        "mfw": [str(size) for size in settings.try_mfw],
        "culling": [str(level) for level in settings.try_culling if (level,) != settings.culling],
        "samples": ["first half", "second half", *random],
    }
    if result is not None:
        pairs = list(zip(result.sensitivity.choices, result.sensitivity.values, strict=True))
        tried = {name: [value for choice, value in pairs if choice == name] for name in tried}
    tried["distance"] = [distance_name(name) for name in tried["distance"]]
    frames = {
        "distance": "the distance, to {}",
        "mfw": "the number of features, to {} alone",
        "culling": "the culling level, to {}%",
        "samples": "the part of each text that was used ({})",
    }
    changes = [frames[name].format(joined(each, "or")) for name, each in tried.items() if each]
    limit = "" if result else ", as far as the corpus allowed"
    yield f"We rebuilt the network with one choice changed at a time{limit}: {'; '.join(changes)}."
    yield (
        "A link held in a variant if at least half of its snapshots had it, and a community if "
        f"its Jaccard overlap with one there was at least {SAME_COMMUNITY} (Hennig 2007)."
    )
    yield (
        "For each column of metadata, and for text length, we measured the weighted assortativity "
        "of the links (Newman 2003) and the strongest association with any one feature, and tested "
        f"them against {settings.permutations:,} permutations. To hold authorship fixed, values "
        "were shuffled within each author's texts or, for traits of authors, between whole authors."
    )
