"""How texts become tokens, and what is counted."""

from pathlib import Path
from typing import Any

from stylonet._core import kinds
from stylonet._core.errors import InputError
from stylonet._core.options import Settings, option
from stylonet._core.settings import SeedSettings

TOKENIZERS = ("letters", "English.contr", "English.all", "Latin.corr", "CJK")


class TokenSettings(Settings):
    """How a text becomes words."""

    spelling: Any = option(
        "auto",
        kinds.choice_or_file("auto", "keep"),
        "Even out editions' spellings where they would distort the result (auto), count words as "
        "written (keep), or follow an edited spelling.csv.",
    )
    keep_case: bool = option(False, kinds.FLAG, "Count 'The' and 'the' apart.")
    tokenizer: str = option(
        "letters",
        kinds.choice(*TOKENIZERS),
        "What a word is: a run of letters, or stylo's English.contr, English.all, Latin.corr, CJK.",
    )


class NgramSettings(TokenSettings):
    """How a text becomes words, or runs of words."""

    ngram: int = option(1, kinds.integer(1, 5), "Count runs of this many words.")


class CountSettings(TokenSettings, SeedSettings):
    """What is counted, and in which stretches of text."""

    features: str = option("words", kinds.choice("words", "chars"), "What to count.")
    ngram: int = option(1, kinds.integer(1, 20), "Count runs of this many words or characters.")
    sample_size: int | None = option(
        None, kinds.integer(1), "Cut each text into samples of this many words."
    )
    sample_overlap: int = option(0, kinds.integer(0), "Words that consecutive samples share.")
    random_samples: int | None = option(
        None, kinds.integer(1, 1000), "Draw this many random samples from each text instead."
    )
    cache: Path | None = option(
        None, kinds.file("DIR"), "Save counts here, and reuse them in later runs.", recorded=False
    )
    scheduler: str | None = option(
        None, kinds.text("ADDRESS"), "Work on this Dask cluster.", recorded=False
    )

    def check(self) -> None:
        super().check()
        if self.sample_size is None:
            if self.sample_overlap or self.random_samples:
                raise InputError("--sample-overlap and --random-samples need a --sample-size.")
        elif self.sample_overlap >= self.sample_size:
            raise InputError(
                f"--sample-overlap must be below --sample-size ({self.sample_size}); "
                f"got {self.sample_overlap}."
            )
        elif self.sample_overlap and self.random_samples:
            raise InputError("Random samples have no overlap to set: drop --sample-overlap.")
