"""Wordshoal (Lauderdale and Herzog 2016): Wordfish within each debate, then one scale for all."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from stylonet._core.errors import InputError, counted, some
from stylonet.corpus import Value
from stylonet.scaling import pooling, quanteda
from stylonet.scaling.anchors import anchored_sign, find_ends
from stylonet.scaling.debates import Debate, fit_debates
from stylonet.scaling.estimates import Columns, Estimates, with_intervals, word_table
from stylonet.scaling.existence import p_common_scale
from stylonet.scaling.model import Floats, Indices
from stylonet.scaling.settings import ScaleSettings
from stylonet.scaling.texts import Omissions, TextCounts


def speaker_column(texts: TextCounts, settings: ScaleSettings) -> str:
    return settings.speaker or ("speaker" if texts.has("speaker") else "author")


def scale_speakers(texts: TextCounts, settings: ScaleSettings, omissions: Omissions) -> Estimates:
    """Place each speaker, from how they differ from the others in each of their debates."""
    if not settings.debate and not texts.has("debate"):
        raise InputError("Wordshoal needs each speech's debate. Name its column with --debate.")
    columns = settings.debate or "debate", speaker_column(texts, settings)
    everyone = dict.fromkeys(texts.source.column(columns[1]))
    for column in columns:
        given = [cell is not None for cell in texts.column(column)]
        texts = texts.keep(given, omissions, f"with no {column}")
    debate_names, debate_of = _numbered(texts.column(columns[0]))
    speaker_names, speaker_of = _numbered(texts.column(columns[1]))
    owners = [str(name) for name in speaker_names]
    find_ends(settings, texts, owners, speaker_of)  # a mistyped name need not wait for the fits

    debates = fit_debates(texts, debate_names, debate_of, speaker_of, settings, omissions)
    if not debates:
        raise InputError(
            f"No debate could be scaled. {omissions.notes[-1]} Check --debate and --speaker."
        )
    debates = _linked(debates, settings, omissions)
    reasons = {name: reason for kind, name, reason in omissions.omitted if kind == "debate"}
    for speech, title in zip(texts.names, map(str, texts.column(columns[0])), strict=True):
        if title in reasons:
            omissions.omitted.append(("text", speech, f"in a debate {reasons[title]}"))
    if len(debates) == 1 and not settings.follows_r:
        raise InputError(
            f"No {columns[1]} links two debates that can be scaled. Name the speakers' column "
            "with --speaker, or scale one debate with --method wordfish."
        )
    present, speakers = np.unique(
        np.concatenate([debate.speakers for debate in debates]), return_inverse=True
    )
    names = [owners[at] for at in present.tolist()]
    absent = sorted({str(name) for name in everyone if name is not None} - set(names))
    omissions.leave_out("speaker", absent, "with no speech in a scaled debate")

    in_debate = np.repeat(np.arange(len(debates)), [len(debate.speakers) for debate in debates])
    observed = np.concatenate([debate.fit.positions for debate in debates])
    errors = np.concatenate([debate.fit.errors for debate in debates])
    lengths = np.concatenate([debate.lengths for debate in debates])
    p = p_common_scale(in_debate, speakers, observed, lengths, settings.seed)
    if settings.follows_r:
        pooled = quanteda.pool_debates(in_debate, speakers, observed)
    else:
        pooled = pooling.pool_debates(in_debate, speakers, observed, errors, settings.seed)
    if not pooled.converged:
        omissions.notes.append(
            "The sampler did not converge: the debates may follow more than one scale, or share "
            "too few speakers. Treat the positions as provisional, and compare another --seed."
        )
    ends = None
    if settings.low or settings.high:
        places = np.full(len(owners), -1)
        places[present] = np.arange(len(present))
        ends = find_ends(settings, texts, names, places[speaker_of])
        pooled = pooled.oriented(anchored_sign(ends, pooled.positions))

    if not settings.follows_r:
        # A debate's own direction is arbitrary, so each is turned to agree with the common scale.
        signs = np.where(pooled.loadings < 0, -1.0, 1.0)
        debates = [replace(d, fit=d.fit.oriented(s)) for d, s in zip(debates, signs, strict=True)]
        observed = signs[in_debate] * observed
        pooled = replace(
            pooled, intercepts=signs * pooled.intercepts, loadings=abs(pooled.loadings)
        )

    pairs = np.unique(speakers * len(debates) + in_debate)
    n_debates = np.bincount(pairs // len(debates))
    if once := int((n_debates == 1).sum()):
        omissions.notes.append(
            f"{once:,} of {counted(len(names), 'speaker')} spoke in one debate only, "
            "so their positions rest on it alone."
        )
    positions: dict[str, Any] = {"name": names, **with_intervals(pooled.positions, pooled.errors)}
    positions |= {"words": np.bincount(speakers, lengths), "debates": n_debates}
    loadings = with_intervals(pooled.loadings, pooled.loading_errors)
    tables: dict[str, Columns] = {
        "positions": positions,
        "words": _word_effects(texts.words, debates, pooled.loadings),
        "debates": {
            "debate": [debate.name for debate in debates],
            "loading": loadings.pop("position"),
            **loadings,
            "alpha": pooled.intercepts,
            "speakers": np.bincount(pairs % len(debates)),
        },
        "speeches": {
            "name": [name for debate in debates for name in debate.speeches],
            "debate": [debates[at].name for at in in_debate.tolist()],
            "speaker": [names[at] for at in speakers.tolist()],
            "position": observed,
            "se": errors,
            "words": lengths,
            "alpha": np.concatenate([debate.fit.text_effects for debate in debates]),
        },
    }
    converged = pooled.converged and all(debate.fit.converged for debate in debates)
    return Estimates("wordshoal", tables, None, converged, {"scale": p}, ends)


def _numbered(cells: Sequence[Value]) -> tuple[list[Value], Indices]:
    """The distinct values in R's order, and each cell's number."""
    values = sorted(set(cells), key=quanteda.collation_key)
    numbers = {value: at for at, value in enumerate(values)}
    return values, np.array([numbers[cell] for cell in cells], np.intp)


def _linked(debates: list[Debate], settings: ScaleSettings, omissions: Omissions) -> list[Debate]:
    """The largest group of debates that speakers tie together. R's estimator keeps every group."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    sizes = [len(debate.speakers) for debate in debates]
    speakers = len(debates) + np.concatenate([debate.speakers for debate in debates])
    links = np.repeat(np.arange(len(debates)), sizes), speakers
    graph = coo_array((np.ones(len(speakers)), links), shape=(speakers.max() + 1,) * 2)
    groups = connected_components(graph, directed=False)[1][: len(debates)]
    words = np.bincount(groups, [debate.lengths.sum() for debate in debates])
    largest = np.lexsort((words, np.bincount(groups, sizes)))[-1]
    apart = [debate.name for debate, group in zip(debates, groups, strict=True) if group != largest]
    if settings.follows_r:
        if apart:
            omissions.notes.append(
                f"No speaker links the debates {some(apart)} to the rest. As in R, their speakers "
                "have positions, but these cannot be compared with the others'."
            )
        return debates
    omissions.leave_out(
        "debate",
        apart,
        "that no speaker links to the largest group of debates",
        "Scale them on their own with --where.",
    )
    return [debate for debate, group in zip(debates, groups, strict=True) if group == largest]


def _word_effects(words: tuple[str, ...], debates: list[Debate], loadings: Floats) -> Columns:
    """Each word's slope on the common scale: the mean over its uses of weight x loading."""
    sums, totals, n_debates = np.zeros((3, len(words)))
    for debate, loading in zip(debates, loadings, strict=True):
        sums[debate.columns] += debate.totals * debate.fit.weights * loading
        totals[debate.columns] += debate.totals
        n_debates[debate.columns] += 1
    used = np.flatnonzero(totals)
    names = tuple(words[at] for at in used.tolist())
    return word_table(names, sums[used] / totals[used], count=totals[used], debates=n_debates[used])
