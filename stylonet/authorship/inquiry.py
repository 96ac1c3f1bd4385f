"""Reads known and questioned texts, and keeps the one from leaking into the other."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from stylonet._core.errors import InputError, some
from stylonet.authorship.copies import copied_stretches
from stylonet.authorship.judge import Judge
from stylonet.authorship.known import Known, reading_order
from stylonet.authorship.method import Method
from stylonet.authorship.passages import Passages, whole_texts
from stylonet.authorship.settings import SHORTEST_JUDGED, ModelSettings
from stylonet.authorship.stream import HeldStream
from stylonet.corpus import Corpus


@dataclass(frozen=True, eq=False)
class Inquiry:
    """Known works, and questioned texts that are spelled with the same ids."""

    known: Known
    names: tuple[str, ...]
    questioned: HeldStream
    settings: ModelSettings
    notes: list[str]

    @classmethod
    def open(cls, corpus: Corpus, asked: Corpus, settings: ModelSettings) -> "Inquiry":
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
        works, notes = Known.of(corpus, stream, copies)
        if short := [
            asked.names[at] for at in np.flatnonzero(questioned.lengths < SHORTEST_JUDGED)
        ]:
            notes.append(f"Too short to accept, at under {SHORTEST_JUDGED} words: {some(short)}.")
        return cls(works, asked.names, questioned, settings, notes)

    def hearings(self, method: Method) -> Iterator[tuple[Judge, Passages]]:
        """A judge and its questioned texts. Those that lack punctuation get one who ignores it."""
        known, method = fitted_to(self.known, method, self.notes)
        with_marks = whole_texts(self.questioned).punctuated() & method.punctuation
        if with_marks.any():
            yield (
                self._judge(known, method),
                whole_texts(self.questioned, np.flatnonzero(with_marks)),
            )
        if len(rest := np.flatnonzero(~with_marks)):
            if method.punctuation:
                names = some(self.names[at] for at in rest)
                self.notes.append(f"Judged by words alone, for lack of punctuation: {names}.")
            judge = self._judge(known.without_marks(), replace(method, punctuation=False))
            yield judge, whole_texts(self.questioned.without_marks(), rest)

    def _judge(self, known: Known, method: Method) -> Judge:
        judge = Judge.train(known, method, self.settings.false_acceptance)
        self.notes.extend(note for note in judge.notes() if note not in self.notes)
        return judge


def fitted_to(known: Known, method: Method, notes: list[str]) -> tuple[Known, Method]:
    """Drop the punctuation unless the method wants it and the known works all have it."""
    bare = known.authors[~known.works.punctuated()]
    if method.punctuation and not len(bare):
        return known, method
    if method.punctuation:
        authors = some(known.candidates[at] for at in np.unique(bare))
        notes.append(f"Punctuation is ignored, as some known works have none: by {authors}.")
    return known.without_marks(), replace(method, punctuation=False)
