"""Wordshoal's first stage: Wordfish within each debate."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from stylonet._core import progress
from stylonet._core.errors import some
from stylonet._core.workers import parallel_map
from stylonet.corpus import Value
from stylonet.scaling import quanteda, wordfish
from stylonet.scaling.model import CountPatterns, Fit, Floats, Indices
from stylonet.scaling.settings import ScaleSettings
from stylonet.scaling.texts import Omissions, TextCounts, shares_words


@dataclass(frozen=True, eq=False)
class Debate:
    """One debate on a scale of its own."""

    name: Value
    speeches: list[str]
    speakers: Indices
    lengths: Floats
    columns: Indices  # its words, among the corpus's
    totals: Floats
    fit: Fit
    isolated: list[str]  # speeches that share no word with the others, and were left out


def fit_debates(
    texts: TextCounts,
    names: list[Value],
    debate_of: Indices,
    speaker_of: Indices,
    settings: ScaleSettings,
    omissions: Omissions,
) -> list[Debate]:
    """The debates that can be scaled. The others are accounted for."""
    order = texts.source_order
    order = order[np.argsort(debate_of[order], kind="stable")]
    jobs = zip(names, np.split(order, np.cumsum(np.bincount(debate_of))[:-1]), strict=False)
    fits = parallel_map(_fit_debate, jobs, texts.counts, texts.names, speaker_of, settings)
    debates, failures = [], defaultdict(list)
    for name, outcome in zip(
        names, progress.track(fits, "Scaling each debate", len(names)), strict=True
    ):
        if isinstance(outcome, Debate):
            debates.append(outcome)
        else:
            failures[outcome].append(name)
    isolated = [name for debate in debates for name in debate.isolated]
    omissions.leave_out("text", isolated, "with no word that another in the debate has")
    for reason, failed in failures.items():
        omissions.leave_out("debate", failed, reason)
    if unsettled := [debate.name for debate in debates if not debate.fit.converged]:
        omissions.notes.append(
            f"Wordfish did not converge in the debates {some(unsettled)}. As in R, they are kept."
        )
    return debates


def _fit_debate(
    job: tuple[Value, Indices],
    all_counts: Any,
    all_names: list[str],
    speaker_of: Indices,
    settings: ScaleSettings,
) -> Debate | str:
    """The debate's fit, or why it has none."""
    from scipy.sparse import csr_array

    name, rows = job
    counts, speakers = all_counts[rows], speaker_of[rows]
    speeches, isolated = [all_names[row] for row in rows.tolist()], []
    if settings.follows_r:
        if len(rows) < 2:
            return "with one speech"
    else:
        counts, speakers, parts = _joined_turns(counts, speakers, speeches)
        kept = shares_words(counts)
        if kept.sum() < wordfish.FEWEST_TEXTS:
            sharing = " who share words" if len(speakers) >= wordfish.FEWEST_TEXTS else ""
            return f"with fewer than {wordfish.FEWEST_TEXTS} speakers{sharing}"
        isolated = [speech for at in np.flatnonzero(~kept) for speech in parts[at]]
        speeches = [" + ".join(parts[at]) for at in np.flatnonzero(kept)]
        counts, speakers = counts[kept], speakers[kept]
    columns, indices = np.unique(counts.indices, return_inverse=True)
    counts = csr_array((counts.data, indices.astype(np.int32), counts.indptr))
    table = CountPatterns.of(counts)
    if table.uniform:
        return "in which all use the same words at the same rates"
    if settings.follows_r:
        fit = _fit_as_r(table)
    else:
        fit = table.restore(wordfish.fit_wordfish(table, quasi=settings.quasi))
        if not fit.converged:
            return "in which Wordfish did not converge"
    lengths, totals = counts.sum(axis=1), counts.sum(axis=0)
    return Debate(name, speeches, speakers, lengths, columns, totals, fit, isolated)


def _joined_turns(
    counts: Any, speakers: Indices, speeches: list[str]
) -> tuple[Any, Indices, list[list[str]]]:
    """One row for each speaker, since ten turns are not ten independent positions."""
    from scipy.sparse import csr_array

    present, owners = np.unique(speakers, return_inverse=True)
    parts: list[list[str]] = [[] for _ in present]
    for owner, speech in sorted(zip(owners.tolist(), speeches, strict=True)):
        parts[owner].append(speech)
    joining = csr_array((np.ones(len(owners)), (owners, np.arange(len(owners)))))
    return joining @ counts, present, parts


def _fit_as_r(table: CountPatterns) -> Fit:
    """Where its steps overflow, R goes on with every position at 0."""
    fit = table.restore(quanteda.fit_wordfish(table, quasi=False, tolerance=1e-3))  # Wordshoal's
    if fit.finite:
        return quanteda.first_below_second(fit, np.arange(2))
    texts, words = np.zeros(len(table.rows)), np.zeros(len(table.columns))
    return Fit(texts, texts + 1, texts, words, words + 3, words, words + 1, converged=False)
