"""Settles how a corpus is spelled: a glance at every corpus, and a study of those that need it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylonet._core.workers import single_threaded_blas
from stylonet.corpus import Corpus, Text
from stylonet.corpus.formats.hyphens import Hyphenation, n_broken
from stylonet.text.bags import Counter
from stylonet.text.counting import count_texts
from stylonet.text.lexicon import Lexicon
from stylonet.text.saved import SavedCounts
from stylonet.text.settings import CountSettings, TokenSettings
from stylonet.text.spelling.excerpts import GLANCE, STUDY, Extent, Sample, excerpts, is_plain
from stylonet.text.spelling.letters import letters_in
from stylonet.text.spelling.lists import followed, listed_variants
from stylonet.text.spelling.model import AS_WRITTEN, Spelling
from stylonet.text.spelling.variants import (
    N_SCREENED,
    N_WORDS,
    ampersand_word,
    departures,
    habits_in,
    split_words,
    variants_in,
)
from stylonet.text.tokenizer import Tokenizer

# Shares of one text's words. Polish novels with tem for tym reach 1.2%, and still find their
# authors; Latin with u for v reaches 3.5%.
_DISTORTING = 0.02
_SUSPECT = 0.005  # among the commonest words
_FEWEST = 3  # in one text, however short
_BROKEN = 0.005  # printed lines break about 2%


class Variants(NamedTuple):
    """The spellings that the texts choose between, whether or not they would be joined."""

    pairs: tuple[tuple[str, str], ...]  # (variant, word), the commonest variant first
    variant_uses: NDArray[np.int64]  # (n_texts, n_pairs), for the texts of each corpus in turn
    word_uses: NDArray[np.int64]  # likewise; of a word that is split, the uses are 0
    lengths: NDArray[np.int64]  # each text's words


def keeps_spelling(settings: TokenSettings) -> bool:
    """Whether words are to be counted as they are written."""
    return isinstance(settings.spelling, str) and settings.spelling == "keep"


def spelled(corpus: Corpus, settings: TokenSettings, like: Spelling | None = None) -> Corpus:
    """The corpus with its `spelling` settled as `settings` ask, or `like` an earlier one."""
    return spelled_alike([corpus], settings, like)[0]


def spelled_alike(
    corpora: Sequence[Corpus], settings: TokenSettings, like: Spelling | None = None
) -> tuple[Corpus, ...]:
    """`spelled`, with one spelling for all the corpora."""
    given = settings.spelling
    if not isinstance(given, str):
        for corpus in corpora:
            corpus.require_texts("A list for --spelling")
    # A file's own lemmas and tags are spelled by whoever annotated it.
    annotated = settings.features in ("lemmas", "tags") and not Tokenizer.of(settings).language
    if keeps_spelling(settings):
        corpora = [replace(each, texts=tuple(map(Text.as_written, each.texts))) for each in corpora]
    if keeps_spelling(settings) or annotated or any(not corpus.texts for corpus in corpora):
        return tuple(replace(corpus, spelling=None) for corpus in corpora)
    reading, texts = _Reading(corpora, settings), [text for each in corpora for text in each.texts]
    cache = settings.cache if isinstance(settings, CountSettings) else None
    # Saved counts spare parsing the texts, which looking at their spelling must not undo.
    if cache and isinstance(given, str) and not like and not all(map(is_plain, texts)):
        saved = SavedCounts(cache.resolve())
        path = saved.path_for_all(texts, reading.tokenizer)
        if (known := saved.read(path)) is None:
            saved.write(path, known := _settled(reading, given, None).to_json().encode())
        spelling = Spelling.from_json(known.decode())
    else:
        spelling = _settled(reading, given, like)
    return tuple(replace(corpus, spelling=spelling or None) for corpus in reading.corpora)


def _settled(reading: "_Reading", given: Any, like: Spelling | None) -> Spelling:
    spelling, sample = reading.typography(like)
    if not isinstance(given, str):
        words = listed_variants(given, replace(reading.tokenizer, spelling=spelling))
        source = given.name if isinstance(given, Path) else "our own list"
        spelling = replace(spelling, words=words, source=source)
    elif like is not None:
        spelling = replace(spelling, words=like.words, source="the saved scale")
    elif _is_suspect(sample):
        words, distorting = _variants(reading.sample(STUDY, spelling))
        spelling = replace(spelling, words=words) if distorting else spelling
    if spelling.words:
        uses, lengths = reading.uses(list(spelling.words), spelling, by_text=False)
        counts = dict(zip(spelling.words, uses[0].tolist(), strict=True))
        spelling = replace(spelling, counts=counts, n_words=int(lengths.sum()))
    return spelling


def find_variants(corpora: Sequence[Corpus], settings: TokenSettings | None = None) -> Variants:
    """Study the corpora as one, and count each text's spellings as they are written."""
    reading = _Reading(corpora, settings or TokenSettings())
    spelling, _ = reading.typography(None)
    words, _ = _variants(reading.sample(STUDY, spelling))
    columns = {word: at for at, word in enumerate(dict.fromkeys([*words, *words.values()]))}
    uses, lengths = reading.uses(list(columns), spelling, by_text=True)
    totals = uses.sum(axis=0)
    pairs = tuple(sorted(words.items(), key=lambda pair: (-totals[columns[pair[0]]], pair)))
    variant_uses, word_uses = (uses[:, [columns[pair[side]] for pair in pairs]] for side in (0, 1))
    return Variants(pairs, variant_uses, word_uses, lengths)


class _Reading:
    """Corpora, whose excerpts are read once for each extent."""

    def __init__(self, corpora: Sequence[Corpus], settings: TokenSettings) -> None:
        self.corpora = [replace(corpus, spelling=None) for corpus in corpora]
        self.tokenizer = replace(Tokenizer.of_words(settings), keep_case=False)
        self._texts: dict[Extent, list[str]] = {}

    def texts(self, extent: Extent) -> list[str]:
        if extent not in self._texts:
            read = [excerpts(corpus, extent) for corpus in self.corpora]
            self._texts[extent] = [text for texts, _ in read for text in texts]
            self.corpora = [corpus for _, corpus in read]
        return self._texts[extent]

    def sample(self, extent: Extent, spelling: Spelling) -> Sample:
        return Sample.of(self.texts(extent), replace(self.tokenizer, spelling=spelling), N_WORDS)

    def typography(self, like: Spelling | None) -> tuple[Spelling, Sample]:
        """The letters and broken words, and a glance at the texts with those evened out."""
        sample = self.sample(GLANCE, AS_WRITTEN)
        spelling = Spelling(letters=like.letters if like else letters_in(sample))
        whole = frozenset(sample.words)
        broken = np.array([n_broken(text, whole) for text in self.texts(GLANCE)])
        if _reaches(broken, sample, _BROKEN, by_chance=0):
            # A stray text is not worth a study, as the glance has seen all but the rarer words.
            extent = STUDY if _widespread(broken, sample, _BROKEN) else GLANCE
            spelling = replace(spelling, hyphenation=Hyphenation.of(self.texts(extent)))
        if spelling:
            sample = self.sample(GLANCE, spelling)
        return spelling, sample

    def uses(
        self, words: Sequence[str], spelling: Spelling, *, by_text: bool
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The uses of `words` as written, in each text or in all, and the texts' lengths."""

        counter = Counter(self.tokenizer)
        written = replace(spelling, words={"&": "&"} if "&" in words else {})
        corpora = [replace(corpus, spelling=written) for corpus in self.corpora]
        lexicon = Lexicon.of(words)
        lengths: list[int] = []
        uses = np.zeros((sum(map(len, self.corpora)) if by_text else 1, len(words) + 1), np.int64)
        for bag in (bag for corpus in corpora for bag in count_texts(corpus, counter)):
            texts = len(lengths) + np.arange(len(bag.n_words)).repeat(np.diff(bag.rows))
            np.add.at(
                uses, (texts * by_text, lexicon.find(bag.features())[bag.columns]), bag.counts
            )
            lengths += bag.n_words.tolist()
        return uses[:, :-1], np.array(lengths)


def _reaches(
    counts: NDArray[np.number], sample: Sample, share: float, by_chance: float = 2
) -> bool:
    """Whether so many words are `share` of one text, or a quarter of that of the whole corpus."""
    surely = (counts - by_chance * np.sqrt(counts)) * (counts >= _FEWEST)
    return bool((surely > share * sample.lengths).any()) or _widespread(counts, sample, share)


def _widespread(counts: NDArray[np.number], sample: Sample, share: float) -> bool:
    return bool(counts.sum() > share / 4 * len(sample.ids))


def _is_suspect(sample: Sample) -> bool:
    pairs = [habit.pairs for habit in habits_in(sample, N_SCREENED).values()]
    odd = departures(sample, np.concatenate([np.zeros((0, 2), np.intp), *pairs]))
    if ampersand_word(sample) is not None:
        odd = odd + sample.ampersands
    return _reaches(odd, sample, _SUSPECT, by_chance=0)


def _variants(sample: Sample) -> tuple[dict[str, str], bool]:
    """Each variant's word, and whether they are enough to distort a study."""
    with single_threaded_blas():
        joined = variants_in(sample)
    spell = sample.words.__getitem__
    words = {spell(at): spell(word) for at, word in joined.items()}
    odd = departures(sample, np.array([*joined.items()], np.intp).reshape(-1, 2))
    for at, parts in split_words(sample, joined).items() if joined else ():
        words[spell(at)] = " ".join(map(spell, parts))
    if (conjunction := ampersand_word(sample)) is not None:
        words["&"], odd = spell(conjunction), odd + sample.ampersands
    return followed(words), _reaches(odd, sample, _DISTORTING)
