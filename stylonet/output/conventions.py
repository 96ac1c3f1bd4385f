"""What `inspect` and `audit` say of the texts that share an edition's conventions."""

from collections.abc import Iterator, Sequence

import numpy as np

from stylonet._core.errors import counted, some
from stylonet.corpus import Corpus
from stylonet.text.conventions import Division

_ADVICE = {
    "spelling": "--spelling auto joins such variants, but some differences remain.",
    "typography": "This is evened out by default, but the texts may differ in more.",
    "punctuation": "Editors often choose it; attribution counts it unless it follows the authors.",
}
METHOD = (
    "We looked, in an excerpt of each text, for two groups that differed in spelling, in letter "
    "forms or broken words, or in that one all but lacked a common punctuation mark."
)


def edition_findings(corpus: Corpus, divisions: Sequence[Division]) -> Iterator[str]:
    """A line for each division, with the smaller group first."""
    names, authors = np.array(corpus.names, object), np.array(corpus.metadata["author"], object)
    for division in divisions:
        groups = [(division.sides == side, habit) for side, habit in enumerate(division.habits)]
        groups.sort(key=lambda group: group[0].sum())
        told = "; ".join(
            f"{division.quoted(habit)} in {counted(int(rows.sum()), 'text')} "
            f"({some(names[rows], 3)})"
            for rows, habit in groups
        )
        smaller, larger = (set(authors[rows]) for rows, _ in groups)
        alone = some(sorted(map(str, smaller - larger)), 3)
        tied = f" All the texts of {alone} are in the first group." if alone else ""
        yield f"Editions differ in {division.kind}: {told}.{tied} {_ADVICE[division.kind]}"
