"""`scale`: from a corpus to positions, by the method that the settings choose."""

from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError, some
from stylonet._core.options import flag_name, takes_options
from stylonet.corpus import Corpus, Source
from stylonet.scaling.chair import without_chair
from stylonet.scaling.context import in_context
from stylonet.scaling.one_debate import scale_texts
from stylonet.scaling.placing import place_texts
from stylonet.scaling.result import MOST_PANELS, Scale
from stylonet.scaling.saved import SavedScale
from stylonet.scaling.settings import ScaleSettings
from stylonet.scaling.texts import Omissions, TextCounts
from stylonet.scaling.wordscores import scale_by_references
from stylonet.scaling.wordshoal import scale_speakers
from stylonet.text.counts import Counts, HasCounts, corpus_or_counts
from stylonet.text.spelling.finding import spelled

_USED_WITH_A_SAVED_SCALE = ("saved", "method", "party", "time", "unit", "seed", "keep_chair")
_METHODS = {"wordfish": scale_texts, "wordscores": scale_by_references, "wordshoal": scale_speakers}


@takes_options(ScaleSettings)
def scale(corpus: Source | Counts | HasCounts, *, settings: ScaleSettings) -> Scale:
    """Place texts, or their speakers, on one scale by the words that they use.

    *Wordfish* finds the scale on which texts about one subject differ most. *Wordshoal* does so
    in each of many debates, and finds what their scales share. *Wordscores* learns a scale from
    texts whose positions you know. A difference in language need not be one of ideology: read
    the words at each end before you name the scale.

    Parameters
    ----------
    corpus
        The texts, or a table of their counts: whatever `read_corpus` opens or returns. Or counts
        from `count_words` or `frequency_table`, which settle what a word is. A frequency table
        brings only its own words.

    Returns
    -------
    Scale
        Each position with its standard error, and each word's weight. To place new texts on it,
        give it as `saved`.

    Examples
    --------
    >>> texts = {"Ada": "wages and schools", "Bo": "schools and trade", "Cy": "trade and tax"}
    >>> result = sn.scale({name: f"{text} " * 20 for name, text in texts.items()}, low="Ada")
    >>> result.positions.sort_values("position")["name"].tolist()
    ['Ada', 'Bo', 'Cy']
    """
    source = corpus_or_counts(corpus)
    counts = source if isinstance(source, Counts) else None
    for column in filter(None, (settings.party, settings.time)):
        source.column(column)
    saved = None if settings.saved is None else _open_saved(settings, counts)
    if isinstance(source, Corpus):
        source = saved.spelled(source) if saved else spelled(source, settings)
    corpus = source.corpus if isinstance(source, Counts) else source
    omissions = Omissions()
    texts = TextCounts.of(source, saved.settings if saved else settings, omissions)
    texts = texts if settings.keep_chair else without_chair(texts, omissions)
    texts = texts.keep(texts.lengths > 0, omissions, "with no words")
    if not len(texts.rows):
        raise InputError("None of the texts has any words to count.")
    if twins := texts.twins():
        omissions.notes.append(
            f"Some texts have just the same words, and each still counts: "
            f"{some(' = '.join(names[:3]) + ' = ...' * (len(names) > 3) for names in twins)}."
        )
    if saved:
        fitted = place_texts(texts, saved, omissions)
    else:
        fitted = _METHODS[settings.chosen_method](texts, settings, omissions)

    tables = {name: _with_whole_counts(table) for name, table in fitted.tables.items()}
    context = in_context(fitted._replace(tables=tables), texts, settings, omissions)
    if (party := context.party) and len(set(context.tables["positions"][party])) > MOST_PANELS:
        omissions.notes.append(f"{party} has over {MOST_PANELS} values, too many for a panel each.")
    return Scale(
        method=fitted.method,
        arrays=context.tables,
        p_values=context.p_values,
        saved=saved or (fitted.saved and fitted.saved.spelling_as(corpus, settings)),
        party=party,
        converged=fitted.converged,
        omitted=tuple(omissions.omitted),
        counts=counts,
        settings=settings,
        corpora=(corpus,),
        notes=tuple(omissions.notes),
    )


def _open_saved(settings: ScaleSettings, counts: Counts | None) -> SavedScale:
    if counts is not None and not counts.complete:
        # A word that has no column would pass for one that the text avoids.
        raise InputError(
            "A saved scale needs all the words of the texts, and this table holds only some. "
            "Give the texts, or their count_words."
        )
    for name in settings.chosen():
        if name not in _USED_WITH_A_SAVED_SCALE and not (counts and name in counts.settled):
            raise InputError(f"A saved scale has its own settings: drop {flag_name(name)}.")
    given = settings.saved
    saved = SavedScale.read(given) if isinstance(given, Path) else getattr(given, "saved", given)
    if not isinstance(saved, SavedScale):
        raise InputError("--saved must be a result of Wordfish or Wordscores, or its scale.json.")
    if settings.method not in (None, saved.method):
        raise InputError(f"The saved scale is by {saved.method}: drop --method.")
    for name, value in saved.counting.items():
        if counts is not None and counts.settled[name] != value:
            raise InputError(
                f"The saved scale counts words with {name}={value!r}, and these counts were made "
                f"with {name}={counts.settled[name]!r}. Count them again, or give the texts."
            )
    if counts is not None and not saved.spells_as(counts.corpus):
        raise InputError("These counts are not spelled as the saved scale is. Give the texts.")
    return saved


def _with_whole_counts(table: Any) -> dict[str, Any]:
    whole = ("words", "scored_words", "count", "debates")
    return {name: cells.astype(int) if name in whole else cells for name, cells in table.items()}
