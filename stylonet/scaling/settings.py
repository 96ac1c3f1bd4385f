"""Options and commands of text scaling."""

from typing import Any

from stylonet._core import kinds
from stylonet._core.errors import InputError
from stylonet._core.options import CORPUS, Command, flag_name, option
from stylonet._core.settings import SeedSettings, StopWordSettings, UnitSettings
from stylonet.text.settings import TokenSettings

METHODS = ("wordfish", "wordscores", "wordshoal")

_METHODS_OF_OPTION = {
    "reference": ("wordscores",),
    "rescaling": ("wordscores",),
    "smooth": ("wordscores",),
    "dispersion": ("wordfish", "wordshoal"),
    "bootstrap": ("wordfish",),
    "time": ("wordfish", "wordscores"),  # Wordshoal gives a speaker one position for all time
    "unit": ("wordfish", "wordscores"),
    "debate": ("wordshoal",),
    "speaker": ("wordshoal",),
}


class ScaleSettings(UnitSettings, StopWordSettings, TokenSettings, SeedSettings):
    method: str | None = option(
        None,
        kinds.choice(*METHODS),
        "wordfish finds a scale in one debate, wordshoal in many; wordscores learns one from "
        "reference texts. Unless given: wordshoal with --debate, wordscores with --reference, "
        "else wordfish.",
    )
    estimator: str = option(
        "default",
        kinds.choice("default", "quanteda"),
        "quanteda follows R step for step, to reproduce published results.",
    )
    low: str | None = option(
        None, kinds.text("WHO"), "Who belongs at the low end: a name, or a group as in party=LAB."
    )
    high: str | None = option(None, kinds.text("WHO"), "Who belongs at the high end.")
    party: str | None = option(
        None, kinds.COLUMN, "The column that groups the means and panels; party, if there is one."
    )
    time: str | None = option(
        None, kinds.COLUMN, "Give each party's path over this column of years or dates."
    )
    debate: str | None = option(
        None, kinds.COLUMN, "Wordshoal: the column that names each speech's debate, if not debate."
    )
    speaker: str | None = option(
        None, kinds.COLUMN, "Wordshoal: the column of speakers, if not speaker or author."
    )
    keep_chair: bool = option(
        False, kinds.FLAG, "In a parliament's own files: scale the chair's speeches too."
    )
    reference: str | None = option(
        None,
        kinds.COLUMN,
        "Wordscores: the column of known positions, empty for the texts to be scored, "
        "if not reference_score.",
    )
    rescaling: str | None = option(
        None,
        kinds.choice("raw", "lbg", "mv"),
        "Wordscores: leave the scores raw (the default), or stretch them as Laver, Benoit and "
        "Garry do, or as Martin and Vanberg do.",
    )
    smooth: float = option(0, kinds.real(0, 1000), "Wordscores: add this to each reference count.")
    dispersion: str | None = option(
        None,
        kinds.choice("quasipoisson", "poisson"),
        "quasipoisson allows for words that come in bursts. It is the default, except with "
        "--estimator quanteda.",
    )
    bootstrap: int = option(
        0,
        kinds.integer(0, 10_000),
        "Wordfish: take the errors from this many simulated corpora (20 or more).",
    )
    saved: Any = option(None, kinds.file(), "Place the texts on an earlier run's scale.json.")
    ngram: int = option(1, kinds.integer(1, 5), "Count runs of this many words.")
    min_count: int = option(1, kinds.integer(1), "Leave out words used fewer times than this.")
    min_texts: int = option(1, kinds.integer(1), "Leave out words found in fewer texts than this.")

    @property
    def chosen_method(self) -> str:
        """`method`, or the one that the other options imply."""
        implied = "wordshoal" if self.debate else "wordscores" if self.reference else "wordfish"
        return self.method or implied

    @property
    def quasi(self) -> bool:
        """Whether Wordfish allows for overdispersion."""
        return self.dispersion == "quasipoisson" or not (self.dispersion or self.follows_r)

    @property
    def follows_r(self) -> bool:
        return self.estimator == "quanteda"

    def check(self) -> None:
        super().check()
        for name in self.chosen() if self.saved is None else ():  # a saved scale refuses them all
            if self.chosen_method not in (methods := _METHODS_OF_OPTION.get(name, METHODS)):
                raise InputError(
                    f"{flag_name(name)} is for --method {' or '.join(methods)}, "
                    f"not {self.chosen_method}."
                )
        if 0 < self.bootstrap < 20:
            raise InputError(f"--bootstrap needs 20 runs or more; got {self.bootstrap}.")
        if self.follows_r and self.quasi and self.chosen_method == "wordshoal":
            raise InputError("R's Wordshoal has Poisson errors only: drop --dispersion.")


COMMANDS = (
    Command(
        "scale",
        "Place texts or speakers on one scale, by their words.",
        CORPUS,
        ScaleSettings,
        function="scale",
    ),
)
