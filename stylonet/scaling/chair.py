"""Leaves out whoever presides, since their words are procedure and would take over the scale."""

from stylonet._core.errors import InputError, some
from stylonet.corpus.parliaments.names import CHAIR, CHAIRS_SPEECH, SPEECH
from stylonet.scaling.texts import Omissions, TextCounts
from stylonet.text.counts import Counts

FROM_THE_CHAIR = "from the chair"


def without_chair(texts: TextCounts, omissions: Omissions) -> TextCounts:
    """The texts but for the chair's, if they come from a parliament's own files."""
    corpus = texts.source.corpus if isinstance(texts.source, Counts) else texts.source
    formats = [text.format.split() for text in corpus.texts]  # a pool lists those of its texts
    if not any(SPEECH in each or CHAIRS_SPEECH in each for each in formats):
        return texts
    roles = corpus.metadata.get("role", (None,) * len(corpus))
    pools = zip(corpus.names, formats, roles, strict=True)
    if mixed := [name for name, each, role in pools if CHAIRS_SPEECH in each and role is None]:
        raise InputError(
            f"Speeches from the chair were pooled with others in {some(mixed, 3)}. "
            "Leave them out with --where role!=chair, or keep them with --keep-chair."
        )
    if CHAIR not in roles:
        return texts
    kept = texts.keep([role != CHAIR for role in texts.column("role")], omissions, FROM_THE_CHAIR)
    if not len(kept.rows):
        raise InputError("Every speech is from the chair. To scale them, give --keep-chair.")
    if kept is not texts:
        omissions.notes[-1] += " To scale them too, give --keep-chair."
    return kept
