"""Sets positions beside the metadata: its columns, the parties, and the tests of both."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import erfc
from typing import Any

import numpy as np

from stylonet._core.errors import InputError, some
from stylonet._core.settings import ALPHA
from stylonet.corpus import Columns, Value, column_of
from stylonet.corpus.units import label_key, owner_columns
from stylonet.scaling.anchors import Ends
from stylonet.scaling.covariates import covariate_table, rows_of, to_groups
from stylonet.scaling.estimates import Estimates, placed_rows
from stylonet.scaling.model import Floats
from stylonet.scaling.parties import party_table, trend_table
from stylonet.scaling.settings import ScaleSettings
from stylonet.scaling.texts import Omissions, TextCounts
from stylonet.scaling.wordshoal import speaker_column


@dataclass(frozen=True)
class Context:
    """A scale's tables with those that the metadata add, and all its p-values."""

    tables: dict[str, Any]
    party: str | None  # the column of the positions that holds it
    p_values: dict[str, float]


def in_context(
    fitted: Estimates, texts: TextCounts, settings: ScaleSettings, omissions: Omissions
) -> Context:
    """Without a scale, the positions get their metadata and nothing is drawn from them."""
    table, by_speaker = dict(fitted.tables["positions"]), fitted.method == "wordshoal"
    party = settings.party or ("party" if texts.has("party") else None)
    if by_speaker:
        metadata = _of_speakers(table["name"], texts, settings, party, omissions)
    else:
        row_of = {name: row for row, name in enumerate(texts.source.names)}
        metadata = rows_of(texts.source.metadata, np.array([row_of[n] for n in table["name"]]))
    labels = {party: column_of(metadata, party)} if party else {}
    labels |= {
        name: cells
        for name, cells in metadata.items()
        if name.casefold() != (party or "").casefold() and list(map(str, cells)) != table["name"]
    }
    labels = {
        f"metadata_{name}" if name in {*table, "reference"} else name: labels[name]
        for name in labels
    }
    party = next(iter(labels)) if party else None
    tables = {**fitted.tables, "positions": table | labels}
    p_values = dict(fitted.p_values)
    if p_values.get("scale", 0) >= ALPHA:
        return Context(tables, party, p_values)

    kind, rows = "speaker" if by_speaker else "text", placed_rows(table)
    owners = {} if by_speaker else _owners(metadata, settings.unit)
    if fitted.ends is not None:
        p_values["anchors"] = _p_anchors(fitted.ends, table, owners, settings)
    positions, errors = table["position"][rows], table["se"][rows]
    labels, owners = dict(rows_of(labels, rows)), rows_of(owners, rows)
    columns: dict[str, Any] = {"length in words": table["words"][rows].tolist()} | labels
    if party:  # its numbers are only labels
        columns[party] = [None if cell is None else str(cell) for cell in labels[party]]
    covariates = covariate_table(positions, columns, owners, kind, settings.seed)
    if covariates["column"]:
        tables["covariates"] = covariates
    if party:
        tables["parties"] = party_table(positions, errors, labels[party], owners, kind)
    if settings.time:
        times = [column_of(metadata, settings.time)[row] for row in rows.tolist()]
        if all(time is None for time in times):
            raise InputError(f"--time {settings.time} is empty for every text that was placed.")
        if undated := [table["name"][row] for row, t in zip(rows, times, strict=True) if t is None]:
            omissions.notes.append(f"Not in trends.csv, with no {settings.time}: {some(undated)}.")
        parties = labels[party] if party else ["All"] * len(rows)
        tables["trends"] = trend_table(positions, errors, parties, times, owners)
    return Context(tables, party, p_values)


def _owners(metadata: Columns, asked: str | None) -> Columns:
    if asked is None:
        return owner_columns(metadata)
    return {} if label_key(asked) == "name" else {asked: column_of(metadata, asked)}


def _of_speakers(
    names: list[str],
    texts: TextCounts,
    settings: ScaleSettings,
    party: str | None,
    omissions: Omissions,
) -> Columns:
    """The columns that have one value for each speaker, and the party of most of their speeches."""
    speakers, found = list(map(str, texts.column(speaker_column(texts, settings)))), {}
    for column in texts.source.metadata:
        values: dict[str, Counter[Value]] = defaultdict(Counter)
        for (speaker, cell), n in Counter(zip(speakers, texts.column(column), strict=True)).items():
            if cell is not None:
                values[speaker][cell] = n
        if moved := [name for name in names if len(values[name]) > 1]:
            if column.casefold() != (party or "").casefold():
                continue
            omissions.notes.append(f"Shown in the party of most of their speeches: {some(moved)}.")
        found[column] = tuple(
            max(sorted(values[name], key=str), key=values[name].__getitem__, default=None)
            for name in names
        )
    return found


def _p_anchors(
    ends: Ends, table: dict[str, Any], owners: Columns, settings: ScaleSettings
) -> float:
    """Single texts are tested by their errors, and groups by how their members vary.

    An end that is not named stands for all the rest.
    """
    positions: Floats = table["position"]
    named = [rows for rows in ends if rows is not None]
    if all(len(rows) == 1 for rows in named):
        rows = np.concatenate(named)
        gap = positions[rows[0]] - positions[rows[1:]].sum()  # or from the centre, 0
        return erfc(abs(gap) / np.sqrt(2 * np.square(table["se"][rows]).sum() + 1e-300))
    sides = np.full(len(positions), 2 * (len(named) == 1))
    for side, rows in enumerate(named, 1):
        sides[rows] = 1 if len(named) == 1 else sides[rows] + side
    rows = np.flatnonzero((sides == 1) | (sides == 2))  # 3 is at both ends
    # By their names, the anchors may be the speakers themselves.
    names = [who.partition("=")[2].strip() for who in (settings.low, settings.high) if who]
    owners = {
        column: cells
        for column, cells in rows_of(owners, rows).items()
        if not set(map(label_key, cells)).issuperset(map(label_key, names))
    }
    return to_groups(positions[rows], sides[rows].tolist(), owners, "", settings.seed).p
