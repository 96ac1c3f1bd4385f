"""Finds the vowel marks that only some texts have, and whether the texts are Turkish."""

import re
import unicodedata
from collections import defaultdict

import numpy as np

from stylonet.text.spelling.excerpts import Sample
from stylonet.text.spelling.model import Letters

# Hebrew, Arabic and Syriac are complete without these. The hamza and madda belong to their letters.
_POINTS = "".join(
    chr(code)
    for first, last in ((0x591, 0x5C7), (0x64B, 0x652), (0x670, 0x670), (0x730, 0x74A))
    for code in range(first, last + 1)
    if unicodedata.category(chr(code)) == "Mn"
)
_ACCENT = re.compile("[\u0300-\u036f]")
_NOTABLE = 0.02  # the share of a text's words that have a mark
_FEWEST_WORDS = 20  # distinct ones with an accent; French has a few pairs such as ou and où
_N_COMPARED = 200


def letters_in(sample: Sample) -> Letters:
    """What the texts show of their letters."""
    words = unicodedata.normalize("NFD", " ".join(sample.words)).split(" ")
    parted = {at: word for at, word in enumerate(words) if not word.isascii()}
    dotless = sample.counts[[at for at, word in parted.items() if "ı" in word]].sum()
    turkish = bool(dotless > 2 * _NOTABLE * len(sample.ids))
    return Letters(_uneven_points(sample, parted) + _uneven_accents(sample, parted), turkish)


def _uneven_points(sample: Sample, parted: dict[int, str]) -> str:
    """All the points, if one text has them on twice the share of its words that another has."""
    points = frozenset(_POINTS)
    for first, last in ("\u05d0\u05ea", "\u0620\u06ff", "\u0710\u072f"):
        own = [at for at, word in parted.items() if first <= word[0] <= last]
        totals = sample.counts[own].sum(axis=0)
        pointed = sample.counts[[at for at in own if not points.isdisjoint(parted[at])]].sum(axis=0)
        written = totals > 0.5 * sample.counts.sum(axis=0)
        shares = pointed[written] / totals[written]
        if len(shares) and shares.max() > max(2 * shares.min(), _NOTABLE):
            return _POINTS
    return ""


def _uneven_accents(sample: Sample, parted: dict[int, str]) -> str:
    """The accents of words that other texts write without them, as Latin's long vowels."""
    holders = defaultdict(list)
    for at, word in parted.items():
        for accent in set(_ACCENT.findall(word)):
            holders[accent].append(at)
    uneven, lengths = "", np.maximum(sample.counts.sum(axis=0), 1)
    for accent, own in sorted(holders.items()):
        shares = sample.counts[own].sum(axis=0) / lengths
        bare = shares <= shares.max() / 20
        if len(own) < _FEWEST_WORDS or shares.max() < _NOTABLE or not bare.any():
            continue
        there = np.flatnonzero(sample.counts[:, bare].any(axis=1)).tolist()
        plain = {
            _ACCENT.sub("", parted.get(at, sample.words[at]))
            for at in there
            if accent not in parted.get(at, "")
        }
        if np.mean([_ACCENT.sub("", parted[at]) in plain for at in own[:_N_COMPARED]]) > 0.5:
            uneven += accent
    return uneven
