"""Options and commands of word association."""

from typing import Any

from stylonet._core import kinds
from stylonet._core.errors import InputError
from stylonet._core.options import CORPUS, Command, option
from stylonet._core.settings import SeedSettings, StopWordSettings
from stylonet.text.settings import TokenSettings

MOST_UNITS = 5000  # the weights of so many take 200 MB


class AssociationSettings(StopWordSettings, TokenSettings, SeedSettings):
    broad_stop_list = True

    keywords: tuple[str, ...] | None = option(
        None,
        kinds.several(kinds.text("WORD")),
        "The words to switch on together. Without them, the most frequent word.",
    )
    variant: str = option(
        "message",
        kinds.choice("message", "sentence"),
        "Whether a sentence's words linger through its message, or each sentence stands alone.",
    )
    # A word then lingers for three more sentences. The paper's own value was not available.
    context_decay: float = option(
        0.25, kinds.real(0, 1), "How much of its input a word loses with each further sentence."
    )
    vocabulary_size: int = option(
        1000, kinds.integer(2, MOST_UNITS), "How many of the most frequent words get a unit."
    )
    keep_stop_words: bool = option(
        False, kinds.FLAG, "Do not leave out the stop words of the language that the texts are in."
    )
    top: int = option(
        20, kinds.integer(1, 200), "How many of the strongest associates are drawn and compared."
    )
    neighbors: int = option(
        3, kinds.integer(1, 100), "In the exported network, the strongest links that a word keeps."
    )
    compare: bool = option(
        False, kinds.FLAG, "Compare the two variants, and set the gain against shuffled sentences."
    )
    shuffles: int = option(199, kinds.integer(1, 100_000), "The shuffles that --compare makes.")
    dictionary: Any = option(
        None, kinds.file(), "A list of real words. --compare counts any other word as noise."
    )

    def check(self) -> None:
        super().check()
        if self.keep_stop_words and (self.stop_list or self.stop_words is not None):
            raise InputError(
                "--keep-stop-words contradicts --stop-list and --stop-words. Drop one."
            )
        if self.dictionary is not None and not self.compare:
            raise InputError("--dictionary is only used by --compare. Add that, or drop it.")


COMMANDS = (
    Command(
        "associate",
        "Learn which words go together, and rank those that a keyword calls up.",
        CORPUS,
        AssociationSettings,
        function="associate",
    ),
)
