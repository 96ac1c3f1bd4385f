"""Zeta: the words that one group uses throughout and another does without."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing

import numpy as np

from stylonet._core.errors import InputError, counted, did_you_mean, some
from stylonet._core.options import takes_options
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.known import works_of
from stylonet.authorship.results.contrast import Contrast, Marker
from stylonet.authorship.settings import ContrastSettings
from stylonet.authorship.uses import WordUses
from stylonet.corpus import Corpus, Source, as_corpus
from stylonet.text.lexicon import Ids
from stylonet.text.segments import Positions
from stylonet.text.spelling.finding import spelled
from stylonet.text.spool import Spool

REST = "the rest"
_MOST_GROUPS = 500
_EACH_END = 100  # words for each group, where every group is set against the rest
_FEW_SEGMENTS = 10  # below this there is a note
_SIGNIFICANT = 3.841  # chi-square with one degree of freedom, at p = 0.05


@takes_options(ContrastSettings)
def contrast(corpus: Source, *, settings: ContrastSettings) -> Contrast:
    """List the words that one group of texts prefers and another avoids (Zeta).

    The texts are cut into segments of equal length. With p and q the shares of each side's
    segments that contain a word, Craig's Zeta is p - q, and Eder's (p - q) / (p + q). Chi-square
    Zeta is 100 (p - q)^2 / (p + q), with the sign of p - q, and lists words from 3.84.

    Parameters
    ----------
    corpus
        A corpus, or anything that `read_corpus` opens. Its column `by` sorts it into groups.

    Returns
    -------
    Contrast
        Each group's words, from most preferred to most avoided.

    Examples
    --------
    >>> result = sn.contrast(sn.demo_corpus(), by="delivery")
    >>> list(result.to_frame().columns[:4])
    ['word', 'zeta', 'group', 'against']
    """
    notes: list[str] = []
    given = spelled(as_corpus(corpus), settings)
    corpus, texts, sides = _grouped(given, settings, notes)
    works = works_of(corpus, range(len(corpus)))
    holding, segments = {}, {}
    with closing(Spool[Ids]()) as spool:
        uses = WordUses.read(corpus, works, settings, spool)
        words, n_works = uses.words, uses.in_works(works)
        in_all = np.zeros(len(words), np.int64)
        for group in dict.fromkeys([*sides, *sorted(texts)]):
            segments[group], counts = uses.in_segments(texts[group], settings.segment_size)
            in_all += counts
            holding[group] = np.flatnonzero(counts), counts[counts > 0]  # most words are absent
    sides = _large_enough(sides, segments, settings, notes)
    markers: list[Marker] = []
    for group in sides:
        others = [other for other in segments if other != group and segments[other]]
        own_counts = np.bincount(*holding[group], len(words))
        shares = own_counts / segments[group]
        other_shares = (in_all - own_counts) / sum(segments[other] for other in others)
        against = others[0] if len(others) == 1 else REST
        ranked = list(_ranked(words, shares, other_shares, n_works, settings))
        if len(sides) > 1:
            ranked[_EACH_END:-_EACH_END] = []
        markers += [
            Marker(words[at], zeta, group, against, shares[at], other_shares[at], int(n_works[at]))
            for at, zeta in ranked
        ]
    if not markers:
        notes.append("No word tells the groups apart. Lower --min-share or --min-works.")
    return Contrast(
        settings=settings,
        corpora=(given,),
        notes=tuple(notes),
        markers=tuple(markers),
        segments=segments,
    )


def _grouped(
    corpus: Corpus, settings: ContrastSettings, notes: list[str]
) -> tuple[Corpus, dict[str, list[int]], list[str]]:
    """The texts that take part, each group's, and the groups to set against the others."""
    corpus.require_texts("Zeta")
    values = corpus.column(settings.by)
    if missing := [name for name, value in zip(corpus.names, values, strict=True) if value is None]:
        notes.append(f"Left out, as they have no {settings.by}: {some(missing)}.")
    groups = sorted({str(value) for value in values if value is not None})
    if not 2 <= len(groups) <= (len(groups) if settings.groups else _MOST_GROUPS):
        raise InputError(
            f"--by needs from 2 to {_MOST_GROUPS} groups; {settings.by} has {len(groups):,}. "
            "Choose another column."
        )
    chosen = _chosen(settings.groups.split(","), groups) if settings.groups else []
    wanted = set(chosen if len(chosen) == 2 else groups)
    kept = [at for at, value in enumerate(values) if value is not None and str(value) in wanted]
    sides = chosen[:1] or (groups[:1] if len(groups) == 2 else groups)
    texts = defaultdict(list)
    for place, at in enumerate(kept):
        texts[str(values[at])].append(place)
    return corpus.take(kept), texts, sides


def _chosen(parts: Sequence[str], groups: list[str]) -> list[str]:
    """The one or two groups that a comma list names, though their names may hold commas too."""

    def key(name: str) -> str:
        return ",".join(part.strip() for part in name.casefold().split(","))

    spelled = {key(group): group for group in groups} | {group: group for group in groups}
    for cut in range(len(parts), 0, -1):
        names = [",".join(each) for each in (parts[:cut], parts[cut:]) if each]
        found = [spelled.get(name) or spelled.get(key(name)) for name in names]
        if all(found) and len(set(found)) == len(found):
            return [str(group) for group in found]
    unknown = [part for part in parts if key(part) not in spelled]
    hint = did_you_mean(unknown[0], groups) if unknown else ""
    raise InputError(
        f"--groups takes one or two of {some(groups, 8)}; got {','.join(parts)}.{hint}"
    )


def _large_enough(
    sides: list[str], segments: dict[str, int], settings: ContrastSettings, notes: list[str]
) -> list[str]:
    empty = [group for group, n_segments in segments.items() if not n_segments]
    kept = [group for group in sides if segments[group]]
    short = f"under one segment of {counted(settings.segment_size, 'word')}"
    if not kept or len(segments) - len(empty) < 2:
        raise InputError(f"The texts of {some(empty)} are {short}. Lower --segment-size.")
    if empty:
        notes.append(f"Left out, as {short}: {some(empty)}.")
    shown = kept if len(segments) > 2 else segments
    if few := [group for group in shown if segments[group] < _FEW_SEGMENTS]:
        notes.append(
            f"Under {_FEW_SEGMENTS} segments, so much is chance: {some(few)}. Lower --segment-size."
        )
    return kept


def _ranked(
    words: list[str], shares: Floats, others: Floats, n_works: Positions, settings: ContrastSettings
) -> Iterator[tuple[int, float]]:
    """Each listed word's id and Zeta, highest first."""
    highest = np.maximum(shares, others)
    listed = (highest > 0) & (100 * highest >= settings.min_share) & (n_works >= settings.min_works)
    ids = np.flatnonzero(listed[1:]) + 1
    craig = shares[ids] - others[ids]
    eder = craig / (shares[ids] + others[ids])
    zetas = {"craig": craig, "eder": eder, "chi-square": 100 * np.abs(craig) * eder}[
        settings.method
    ]
    spellings = np.array([words[at] for at in ids], object)  # not each as wide as the longest
    for at in np.lexsort((spellings, -craig.round(12), -zetas.round(12))):
        if settings.method != "chi-square" or abs(zetas[at]) >= _SIGNIFICANT:
            yield int(ids[at]), float(zetas[at])
