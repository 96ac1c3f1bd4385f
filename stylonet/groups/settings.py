"""Options and commands of similarity between groups."""

from typing import Any

from stylonet._core import kinds
from stylonet._core.errors import InputError
from stylonet._core.options import CORPUS, Command, option
from stylonet._core.settings import (
    PermutationSettings,
    SeedSettings,
    StopWordSettings,
    UnitSettings,
)
from stylonet.text.settings import TokenSettings

_GROUPS = kinds.several(kinds.text("GROUP"))


class SimilaritySettings(
    UnitSettings, PermutationSettings, SeedSettings, StopWordSettings, TokenSettings
):
    by: tuple[str, ...] | None = option(
        None, kinds.several(kinds.COLUMN), "The column that makes the groups. Several are ranked."
    )
    within: str | None = option(
        None,
        kinds.COLUMN,
        "Also compare within each topic of this column, and find who leans where.",
    )
    vocabulary: Any = option(
        None, kinds.file(), "Compare within topics: each text's is the entry that it uses most."
    )
    sides: tuple[str, ...] | None = option(
        None, _GROUPS, "The two groups that the others may lean to."
    )
    order: tuple[str, ...] | None = option(None, _GROUPS, "Show these groups first, in this order.")
    bins: int | None = option(
        None,
        kinds.integer(0, 100),
        "Cut numbers into this many ranges, or 0 for none. By default 4, above 12 values.",
    )
    weighting: str = option(
        "counts", kinds.choice("counts", "tfidf"), "With tfidf, a word in many texts counts less."
    )
    ngram: int = option(1, kinds.integer(1, 5), "Compare runs of this many words.")
    top: int = option(20, kinds.integer(1, 1000), "Words to list for each side of a gap.")
    phrases: bool = option(True, kinds.FLAG, "Also list the phrases that are one word longer.")
    quotes: bool = option(True, kinds.FLAG, "Give a short quotation for each word listed.")

    def check(self) -> None:
        super().check()
        if self.vocabulary is not None:
            if (self.within or "topic").casefold() != "topic":
                raise InputError("--within and --vocabulary both give the topics. Drop one.")
            object.__setattr__(self, "within", "topic")
        if self.sides is not None and len(self.sides) != 2:
            raise InputError(f"--sides needs two groups, as in A,B; got {len(self.sides)}.")
        if (self.within or self.sides) and len(self.by or ()) > 1:
            raise InputError("--within and --sides go with one --by column. Drop the others.")
        if self.within and self.by and self.within.casefold() == self.by[0].casefold():
            raise InputError("--within needs another column than --by, such as the topic.")


COMMANDS = (
    Command(
        "similarity",
        "Measure how alike groups talk, and in which words.",
        CORPUS,
        SimilaritySettings,
        function="similarity",
        methods="stylonet.groups.methods:similarity_sentences",
    ),
)
