"""Zeta: the words that one group uses throughout and another does without."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._kernels.passages import spread_over_works
from stylonet.authorship.discriminant import Floats
from stylonet.authorship.known import work_names
from stylonet.authorship.names import name_uses
from stylonet.authorship.stream import Positions, Stream
from stylonet.authorship.tables import Columns, columns_of
from stylonet.corpus import Corpus, as_corpus, stop_words
from stylonet.errors import InputError, counted, did_you_mean, some
from stylonet.features import Tokenizer
from stylonet.features.stopwords import stop_tokens
from stylonet.frames import Frame, as_frame
from stylonet.settings.authorship import ContrastSettings
from stylonet.settings.options import takes_options

REST = "the rest"
_MOST_GROUPS = 500
_EACH_END = 100  # words for each group, where every group is set against the rest
_FEW_SEGMENTS = 10
_SIGNIFICANT = 3.841  # chi-square with one degree of freedom, at p = 0.05


class Marker(NamedTuple):
    """A word. Zeta is positive if `group` prefers it. The shares are of segments that hold it."""

    word: str
    zeta: float
    group: str
    against: str
    share: float
    other_share: float
    works: int  # that hold it, on both sides


@dataclass(frozen=True, eq=False, repr=False)
class Contrast:
    """For each group in turn, its words from most preferred to most avoided."""

    markers: tuple[Marker, ...]
    segments: dict[str, int]  # how many each group has
    method: str
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Contrast of {some(self.segments, 3)}: {len(self.markers):,} words>"

    def by_group(self) -> dict[str, list[Marker]]:
        """The markers of each group that was set against another, or against the rest."""
        found: dict[str, list[Marker]] = {}
        for marker in self.markers:
            found.setdefault(marker.group, []).append(marker)
        return found

    def word_table(self) -> Columns:
        """A row for each marker."""
        return columns_of(Marker._fields, self.markers)

    def to_frame(self) -> Frame:
        """`word_table`, as in words.csv."""
        return as_frame(self.word_table())


@takes_options(ContrastSettings)
def contrast(corpus: Any, *, settings: ContrastSettings) -> Contrast:
    """Rank words by the shares p and q of two groups' equal segments that contain them.

    Craig's Zeta is p - q, and Eder's (p - q) / (p + q). Chi-square Zeta is 100 (p - q)^2 / (p + q),
    with the sign of p - q, for the words where that is significant at 0.05.
    """
    notes: list[str] = []
    corpus, labels, sides = _grouped(as_corpus(corpus), settings, notes)
    numbers = dict(zip(dict.fromkeys(work_names(corpus)), count()))
    works = np.array([numbers[work] for work in work_names(corpus)])
    words, ids, bounds = _words(corpus, works, settings)
    holding, segments = {}, {}
    for group in dict.fromkeys([*sides, *sorted(set(labels))]):
        texts = [at for at, label in enumerate(labels) if label == group]
        own, firsts = _segments(ids, bounds, texts, settings.segment_size)
        segments[group] = len(firsts)
        holding[group] = _holding(own, firsts, firsts + settings.segment_size, None, len(words))
    sides = _large_enough(sides, segments, settings, notes)
    order = np.argsort(works, kind="stable")
    n_works = _dense(
        *_holding(ids, bounds[order], bounds[order + 1], works[order], len(words)), words
    )
    in_all = sum(_dense(*each, words) for each in holding.values())
    markers: list[Marker] = []
    for group in sides:
        others = [other for other in segments if other != group and segments[other]]
        own_counts = _dense(*holding[group], words)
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
    return Contrast(tuple(markers), segments, settings.method, tuple(notes))


def _grouped(
    corpus: Corpus, settings: ContrastSettings, notes: list[str]
) -> tuple[Corpus, list[str], list[str]]:
    """The texts that take part, each one's group, and the groups to set against the others."""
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
    return corpus.take(kept), [str(values[at]) for at in kept], sides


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
    strange = [part for part in parts if key(part) not in spelled]
    hint = did_you_mean(strange[0], groups) if strange else ""
    raise InputError(
        f"--groups takes one or two of {some(groups, 8)}; got {','.join(parts)}.{hint}"
    )


def _words(
    corpus: Corpus, works: Positions, settings: ContrastSettings
) -> tuple[list[str], NDArray[np.int32], Positions]:
    """The vocabulary, every word's id, and where each text starts. Id 0 is for what is left out."""
    tokenizer = Tokenizer.of(settings)
    stream = Stream.of_words(corpus, replace(tokenizer, keep_case=True))
    numbers = {"": 0}
    lower = np.array([numbers.setdefault(t.lower(), len(numbers)) for t in stream.tokens], np.int32)
    words, kept = list(numbers), lower.copy()
    if tokenizer.keep_case:
        words, kept = ["", *stream.tokens], np.arange(1, len(lower) + 1, dtype=np.int32)
    if stopped := stop_tokens(stop_words(settings), tokenizer):
        kept[np.array([word in stopped for word in words])[kept]] = 0
    ids = kept.take(stream.without_marks().ids)
    if not settings.keep_names:
        ids[name_uses(stream, lower, works)] = 0
    return words, ids, stream.bounds


def _segments(
    ids: NDArray[np.int32], bounds: Positions, texts: list[int], size: int
) -> tuple[NDArray[np.int32], Positions]:
    """A group's words in whole segments, and where each starts. Short texts are cut as one."""
    own = [ids[bounds[at] : bounds[at + 1]] for at in texts]
    short = np.concatenate([ids[:0], *(text for text in own if len(text) < size)])
    whole = np.concatenate([text[: len(text) // size * size] for text in (*own, short)])
    return whole, np.arange(0, len(whole), size)


def _holding(
    ids: NDArray[np.int32], firsts: Positions, lasts: Positions, units: Positions | None, n_ids: int
) -> tuple[Positions, Floats]:
    """The ids that occur, and how many stretches, or `units` of them, hold each."""
    units = np.arange(len(firsts)) if units is None else units
    return spread_over_works(ids, firsts, lasts, units, np.zeros(n_ids, np.int32), 0, False)


def _dense(ids: Positions, counts: Floats, words: list[str]) -> Floats:
    return np.bincount(ids, counts, len(words))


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
    words: list[str], shares: Floats, others: Floats, n_works: Floats, settings: ContrastSettings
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
    for at in np.lexsort(
        (np.array([words[at] for at in ids], str), -craig.round(12), -zetas.round(12))
    ):
        if settings.method != "chi-square" or abs(zetas[at]) >= _SIGNIFICANT:
            yield int(ids[at]), float(zetas[at])
