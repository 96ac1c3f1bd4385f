"""Tells a language by the share of the words that its stop list covers."""

from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus.wordlists import LANGUAGE_NAMES
from stylonet.text.lexicon import Lexicon, Spans

# All are round figures, not tuned. With them, the clean corpora of the tests raise no warning.
FEWEST_WORDS = 50  # with fewer, the shares are mostly chance
_LEAST_SHARE = 0.15  # below this, no list fits
_OF_BEST_LIST = 0.7  # the main list must cover this much of what a text's best list covers,
_OF_USUAL_TEXT = 0.4  # and this much of what it covers in the median text


@cache
def stop_lists() -> tuple[tuple[str, ...], Lexicon, NDArray[np.float32]]:
    """The languages, a lexicon of their stop words, and which lists hold each word."""
    import stopwordsiso

    languages = tuple(sorted(stopwordsiso.langs()))
    rows: dict[str, int] = {}
    places = []
    for column, language in enumerate(languages):
        words = set(filter(None, stopwordsiso.stopwords(language)))
        # Many lists hold the whole alphabet, which would claim any other language's short words.
        letters = {word for word in words if len(word) == 1 and word.isalpha() and word < "\u0590"}
        words -= letters if len(letters) > 15 else set()
        places += [(rows.setdefault(word, len(rows)), column) for word in words]
    held = np.zeros((len(rows) + 1, len(languages)), np.float32)  # the last row is for other words
    held[tuple(np.array(places).T)] = 1
    return languages, Lexicon.of(rows), held


def lists_holding(words: Iterable[str]) -> NDArray[np.float32]:
    """(n_words, n_languages): 1 where the language's list holds the word."""
    _, lexicon, held = stop_lists()
    return held[lexicon.find(Spans.of(word.lower() for word in words))]


def fitting_stop_list(counts: Mapping[str, int], least: float) -> tuple[str | None, str]:
    """The language whose list covers most uses of these words, and a note that names it.

    There is neither unless it covers over `least` uses.
    """
    words = [word for word in counts if not word.isdigit()]
    covered = np.array([counts[word] for word in words], float) @ lists_holding(words)
    if covered.max() <= least:
        return None, ""
    language = stop_lists()[0][covered.argmax()]
    name = LANGUAGE_NAMES.get(language, language)
    return language, f"Left out {name} stop words. Choose others with --stop-list or --stop-words"


def identify(
    shares: NDArray[np.floating], judged: NDArray[np.bool_]
) -> tuple[list[str], NDArray[np.bool_]]:
    """Each text's language, empty if unknown, and whether it is not the main one.

    Related languages share many stop words, so a text counts as being in the main language unless
    another list fits it clearly better, or the main list fits it far worse than it does the rest.
    """
    languages = stop_lists()[0]
    best = shares.max(axis=1)
    known = judged & (best >= _LEAST_SHARE)
    if not known.any():
        return [""] * len(shares), known
    choice = shares.argmax(axis=1)
    main = np.bincount(choice[known]).argmax()
    fit = shares[:, main]
    usual = np.median(fit[known & (choice == main)])
    other = judged & ((known & (fit < _OF_BEST_LIST * best)) | (fit < _OF_USUAL_TEXT * usual))
    if 2 * known.sum() < judged.sum():  # the main language is one that has no list
        other = known & (best > 2 * _LEAST_SHARE)
        named = other
    else:
        choice = np.where(other, choice, main)
        named = judged & (~other | (known & (choice != main)))
    found = [languages[at] if is_named else "" for at, is_named in zip(choice, named, strict=True)]
    return found, other
