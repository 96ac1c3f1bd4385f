"""How texts become tokens, and what is counted."""

import re
from pathlib import Path
from typing import Any

from stylonet._core import kinds
from stylonet._core.errors import InputError
from stylonet._core.options import Settings, option
from stylonet._core.settings import SeedSettings

TOKENIZERS = ("letters", "English.contr", "English.all", "Latin.corr", "CJK", "whitespace")
LAYERS = ("words", "lemmas", "stems", "tags")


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
        "What a word is: a run of letters; whatever stands between whitespace; or stylo's "
        "English.contr, English.all, Latin.corr, CJK.",
    )
    token_pattern: str | None = option(
        None, kinds.text("REGEX"), "Take each match of this regular expression for a word."
    )
    features: str = option("words", kinds.choice(*LAYERS), "What to count.")
    language: str | None = option(
        None,
        kinds.text("CODE"),
        "Look up every text's lemmas or stems in this language, such as en. Without it, lemmas "
        "are the files' own.",
    )
    tagger: str | None = option(
        None, kinds.text("MODEL"), "Take every text's tags or lemmas from this spaCy model."
    )

    def check(self) -> None:
        super().check()
        if self.features == "stems" and not self.language:
            raise InputError("--features stems needs the texts' --language, such as en.")
        if self.tagger and self.features not in ("lemmas", "tags"):
            raise InputError("--tagger is for --features tags or lemmas. Add one, or drop it.")
        if self.token_pattern:
            if self.tokenizer != "letters":
                raise InputError("--token-pattern takes the place of --tokenizer. Drop one.")
            try:
                re.compile(self.token_pattern)
            except re.error as error:
                raise InputError(f"--token-pattern is no regular expression: {error}.") from None

    @property
    def ngram_unit(self) -> str:
        """``chars``, or ``words`` for whatever is counted by the token."""
        return "chars" if self.features == "chars" else "words"

    @property
    def noun(self) -> str:
        """One of what is counted, as a sentence calls it."""
        return "character" if self.features == "chars" else self.features[:-1]


class NgramSettings(TokenSettings):
    """How a text becomes words, or runs of words."""

    ngram: int = option(1, kinds.integer(1, 5), "Count runs of this many words.")


class CountSettings(TokenSettings, SeedSettings):
    """What is counted, and in which stretches of text."""

    features: str = option("words", kinds.choice(*LAYERS, "chars"), "What to count.")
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
