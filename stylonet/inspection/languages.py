"""Tells a text's language by the share of its words that each language's stop list covers."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stylonet.corpus import WordTable
from stylonet.text.languages import lists_holding, stop_lists
from stylonet.text.lexicon import Spans
from stylonet.text.tokenizer import Tokens

# All are round figures, not tuned. With them, the clean corpora of the tests raise no warning.
FEWEST_WORDS = 50  # with fewer, the shares are mostly chance
_SAMPLE_WORDS = 2000  # a share of so many has a standard error of about 1%
_LEAST_SHARE = 0.15  # below this, no list fits
_OF_BEST_LIST = 0.7  # the main list must cover this much of what a text's best list covers,
_OF_USUAL_TEXT = 0.4  # and this much of what it covers in the median text


def shares_of_text(tokens: Tokens) -> NDArray[np.float32]:
    """For each language, the share of evenly spaced words that its list holds."""
    _, lexicon, held = stop_lists()
    spaced = np.arange(0, len(tokens), 1 + len(tokens) // _SAMPLE_WORDS)
    sample = Spans(tokens.stream, tokens.bounds[spaced], tokens.bounds[spaced + 1] - np.uint32(1))
    return held[lexicon.find(sample)].sum(axis=0) / np.float32(max(1, len(sample.starts)))


def shares_of_table(table: WordTable) -> NDArray[np.floating]:
    """`shares_of_text` for each row of a table of frequencies."""
    return table.values @ lists_holding(table.words) / table.values.sum(axis=1)[:, None]


def identify(
    shares: NDArray[np.floating], long_enough: Sequence[bool]
) -> tuple[list[str], list[int]]:
    """Each text's language, empty if unknown, and the texts that are not in the main one.

    Related languages share many stop words, so a text counts as being in the main language unless
    another list fits it clearly better, or the main list fits it far worse than it does the rest.
    """
    languages = stop_lists()[0]
    judged = np.array(long_enough, bool)
    best = shares.max(axis=1)
    known = judged & (best >= _LEAST_SHARE)
    if not known.any():
        return [""] * len(shares), []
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
    return found, np.flatnonzero(other).tolist()
