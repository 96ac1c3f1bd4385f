"""`scale`: from a corpus to positions, by the method that the settings choose."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError, some
from stylonet._core.options import takes_options
from stylonet.corpus import Value, as_corpus
from stylonet.scaling.one_debate import scale_texts
from stylonet.scaling.placing import place_texts
from stylonet.scaling.result import Scale
from stylonet.scaling.saved import SavedScale
from stylonet.scaling.settings import ScaleSettings
from stylonet.scaling.texts import Account, Texts
from stylonet.scaling.wordscores import scale_by_references
from stylonet.scaling.wordshoal import scale_speakers, speaker_column

_METHODS = {"wordfish": scale_texts, "wordscores": scale_by_references, "wordshoal": scale_speakers}


@takes_options(ScaleSettings)
def scale(corpus: Any, *, settings: ScaleSettings) -> Scale:
    """Place texts, or their speakers, on one scale by the words that they use.

    `corpus` is a corpus of texts or of counts, or anything that `read_corpus` opens. To place new
    texts, give an earlier result, or the path of its scale.json, as `saved`.
    """
    corpus = as_corpus(corpus)
    if settings.party:
        corpus.column(settings.party)
    saved = None if settings.saved is None else _open_saved(settings)
    account = Account()
    texts = Texts.count(corpus, ScaleSettings(**saved.counting) if saved else settings)
    texts = texts.keep(texts.lengths > 0, account, "with no words")
    if not len(texts.rows):
        raise InputError("None of the texts has any words to count.")
    if saved:
        result = place_texts(texts, saved, account)
    else:
        result = _METHODS[settings.chosen_method](texts, settings, account)

    tables = {name: _with_whole_counts(table) for name, table in result.tables.items()}
    party = settings.party or ("party" if texts.has("party") else None)
    if party:
        by_speaker = result.method == "wordshoal"
        owners = texts.column(speaker_column(texts, settings)) if by_speaker else texts.names
        positions = tables["positions"]
        parties = _parties(positions["name"], owners, texts.column(party), account)
        party = "party" if party in positions else party
        positions[party] = parties
    omitted, notes = tuple(account.omitted), tuple(account.notes)
    return replace(result, tables=tables, party=party, omitted=omitted, notes=notes)


def _open_saved(settings: ScaleSettings) -> SavedScale:
    given = settings.saved
    saved = SavedScale.read(given) if isinstance(given, Path) else getattr(given, "saved", given)
    if not isinstance(saved, SavedScale):
        raise InputError("saved must be a result of Wordfish or Wordscores, or its scale.json.")
    if settings.method not in (None, saved.method):
        raise InputError(f"The saved scale is by {saved.method}: drop --method.")
    return saved


def _with_whole_counts(table: Any) -> dict[str, Any]:
    whole = ("words", "scored_words", "count", "debates")
    return {name: cells.astype(int) if name in whole else cells for name, cells in table.items()}


def _parties(
    names: list[str], owners: list[Any], cells: list[Value], account: Account
) -> list[Value]:
    """The party in which each owner made the most speeches."""
    speeches: dict[str, Counter[Value]] = defaultdict(Counter)
    for owner, cell in zip(owners, cells, strict=True):
        if cell is not None:
            speeches[str(owner)][cell] += 1
    if moved := [name for name in names if len(speeches[name]) > 1]:
        account.notes.append(f"Shown in the party of most of their speeches: {some(moved)}.")
    return [
        max(sorted(speeches[name], key=str), key=speeches[name].__getitem__, default=None)
        for name in names
    ]
