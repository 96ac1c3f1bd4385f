"""Reads known and questioned texts, and keeps the one from leaking into the other."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from stylonet._core.errors import InputError, some
from stylonet.authorship.calibrated import CalibratedModel
from stylonet.authorship.copies import copied_stretches
from stylonet.authorship.editions import Editions, punctuation_note
from stylonet.authorship.known import KnownWorks, reading_order
from stylonet.authorship.method import Method
from stylonet.authorship.passages import Passages, whole_texts
from stylonet.authorship.settings import SHORTEST_JUDGED, ModelSettings
from stylonet.authorship.stream import HeldStream
from stylonet.corpus import Corpus


@dataclass(frozen=True, eq=False)
class Problem:
    """An attribution problem: known works, and questioned texts that have the same token ids."""

    known: KnownWorks
    names: tuple[str, ...]
    questioned: HeldStream
    settings: ModelSettings
    notes: list[str]
    editions: Editions | None = None

    @classmethod
    def read(cls, corpus: Corpus, asked: Corpus, settings: ModelSettings) -> "Problem":
        """Read both corpora. A questioned text that is also in `corpus` is left out there."""
        questioned = HeldStream.read(asked, settings)
        if empty := [asked.texts[at].origin for at in np.flatnonzero(questioned.lengths == 0)]:
            raise InputError(f"There are no words in {some(empty)}. Remove what is empty.")
        order = reading_order(corpus)
        stream = HeldStream.read(corpus, settings, order)
        questioned = questioned.spelled_as(stream.tokens)
        lengths, stream = stream.lengths, stream.without(copied_stretches(stream, questioned))
        copies = sorted(order[at] for at in np.flatnonzero(stream.lengths < lengths))
        if copies and not stream.bounds[-1]:
            raise InputError(
                "The questioned texts are the known texts. To test on those, use evaluate."
            )
        works, notes = KnownWorks.of(corpus, stream, copies)
        if short := [
            asked.names[at] for at in np.flatnonzero(questioned.lengths < SHORTEST_JUDGED)
        ]:
            notes.append(f"Too short to accept, at under {SHORTEST_JUDGED} words: {some(short)}.")
        return cls(
            works, asked.names, questioned, settings, notes, Editions.of(works, corpus, asked)
        )

    def calibrated_models(self, method: Method) -> Iterator[tuple[CalibratedModel, Passages]]:
        """A model and its questioned texts. Those that lack punctuation get a model without it."""
        known, method = settle_punctuation(self.known, self.across_editions(method), self.notes)
        if self.editions:
            self.notes.append(self.editions.note)
        elif method.punctuation and (note := punctuation_note(known)):
            self.notes.append(note)
            method = replace(method, punctuation=False, across_editions=True)
            known = known.without_marks()
        with_marks = whole_texts(self.questioned).punctuated() & method.punctuation
        if with_marks.any():
            yield (
                self._fit(known, method),
                whole_texts(self.questioned, np.flatnonzero(with_marks)),
            )
        if len(rest := np.flatnonzero(~with_marks)):
            if method.punctuation:
                names = some(self.names[at] for at in rest)
                self.notes.append(f"Judged by words alone, for lack of punctuation: {names}.")
            calibrated = self._fit(known.without_marks(), replace(method, punctuation=False))
            yield calibrated, whole_texts(self.questioned.without_marks(), rest)

    def across_editions(self, method: Method) -> Method:
        """The method, without whatever betrays the known works' editions."""
        if not self.editions:
            return method
        unshared = self.editions.unshared
        return replace(method, punctuation=False, across_editions=True, unshared=unshared)

    def _fit(self, known: KnownWorks, method: Method) -> CalibratedModel:
        calibrated = CalibratedModel.fit(known, method, self.settings.false_acceptance)
        self.notes.extend(note for note in calibrated.notes() if note not in self.notes)
        return replace(calibrated, editions=self.editions)


def settle_punctuation(
    known: KnownWorks, method: Method, notes: list[str]
) -> tuple[KnownWorks, Method]:
    """Drop the punctuation unless the method wants it and the known works all have it."""
    bare = known.authors[~known.works.punctuated()]
    if method.punctuation and not len(bare):
        return known, method
    if method.punctuation:
        authors = some(known.candidates[at] for at in np.unique(bare))
        notes.append(f"Punctuation is ignored, as some known works have none: by {authors}.")
    return known.without_marks(), replace(method, punctuation=False)
