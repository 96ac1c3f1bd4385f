"""Options and commands of word maps."""

from typing import Any

from stylonet._core import kinds
from stylonet._core.errors import InputError
from stylonet._core.options import CORPUS, Command, option
from stylonet._core.settings import SeedSettings, StopWordSettings
from stylonet.text.settings import TokenSettings

MOST_ENTRIES = 1000
_GROUP_RESAMPLES = 100  # a round figure, not tuned
_FEWEST_RUNS = 19  # with fewer, no p value can reach 0.05


class ContextSettings(TokenSettings):
    """What is counted, and within which units."""

    vocabulary: Any = option(
        None, kinds.file(), "The words to map: a line for each, such as 'crime: crim*, theft'."
    )
    unit: str = option(
        "sentence",
        kinds.choice("sentence", "paragraph", "block", "span", "text"),
        "Where words count as together: sentence, paragraph, block, span (sliding) or text.",
    )
    length: int | None = option(
        None, kinds.integer(2, 1_000_000), "Words in a block (120 if not given) or span (20)."
    )
    similarity: str = option(
        "jaccard",
        kinds.choice("jaccard", "matching", "dice", "cosine", "phi"),
        "How counts become similarities: jaccard, matching, dice, cosine or phi.",
    )

    def check(self) -> None:
        super().check()
        if self.length and self.unit not in ("block", "span"):
            raise InputError("--length needs --unit block or --unit span.")


class WordMapSettings(SeedSettings, ContextSettings):
    dimensions: int = option(2, kinds.integer(1, 3), "Dimensions of the map.")
    ties: str = option(
        "primary",
        kinds.choice("primary", "secondary"),
        "Whether equally similar pairs may differ in distance (primary) or not.",
    )
    linkage: str = option(
        "complete", kinds.choice("complete", "single"), "Which clusters are outlined on the map."
    )
    clusters: int | None = option(None, kinds.integer(1), "How many clusters to outline.")
    pairs: tuple[str, ...] | None = option(
        None,
        kinds.several(kinds.text("ENTRY")),
        "Write out every sentence that any two of these entries share.",
    )
    quotes: bool = option(False, kinds.FLAG, "Put a few sentences for each pair in the page.")
    by: str | None = option(
        None, kinds.COLUMN, "Compare the maps of these groups with PINDIS; 'name' for each text."
    )
    hypothesis: Any = option(
        None, kinds.file(), "A table of name,x,y to compare with, instead of the groups' centroid."
    )
    fixed_axes: bool = option(False, kinds.FLAG, "Weight the hypothesis's own axes.")
    missing: str = option(
        "exclude",
        kinds.choice("exclude", "implicit", "drop-group"),
        "If a group lacks an entry: exclude the entry, put it at the origin, or drop the group.",
    )
    null: str = option(
        "random", kinds.choice("random", "shuffle"), "Chance: random maps, or shuffled labels."
    )
    simulations: int = option(199, kinds.integer(0, 100_000), "Runs for each test against chance.")
    bootstrap: int | None = option(
        None, kinds.integer(0, 10_000), "Resamples for each word's region (100 with --by, else 0)."
    )

    @property
    def group_resamples(self) -> int:
        """The resamples of each group's map."""
        return _GROUP_RESAMPLES if self.bootstrap is None else self.bootstrap

    def check(self) -> None:
        super().check()
        if self.vocabulary is None:
            raise InputError(
                "--vocabulary is needed: a file with a word on each line. "
                "`stylonet vocabulary CORPUS` (in Python, draft_vocabulary) drafts one."
            )
        if self.pairs and len(self.pairs) < 2:
            raise InputError("--pairs takes two or more entries with commas, such as war,peace.")
        if self.fixed_axes and self.hypothesis is None:
            raise InputError("--fixed-axes needs a --hypothesis, whose axes it keeps.")
        for name, runs in (("bootstrap", self.bootstrap), ("simulations", self.simulations)):
            if runs and runs < _FEWEST_RUNS:
                raise InputError(f"--{name} must be 0, or {_FEWEST_RUNS} or more; got {runs}.")


class DraftSettings(StopWordSettings, TokenSettings):
    broad_stop_list = True

    entries: int = option(40, kinds.integer(1, MOST_ENTRIES), "How many entries to propose.")


COMMANDS = (
    Command(
        "vocabulary",
        "Draft a list of key terms for cooccur.",
        CORPUS,
        DraftSettings,
        function="draft_vocabulary",
    ),
    Command(
        "cooccur",
        "Map which words occur together, and compare groups.",
        CORPUS,
        WordMapSettings,
        function="cooccur",
    ),
)
