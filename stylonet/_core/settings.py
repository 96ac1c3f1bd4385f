"""The options that commands of every kind share."""

import re
from typing import Any, ClassVar

from stylonet._core import kinds
from stylonet._core.options import Settings, option

CONDITION = re.compile(r"\s*([^<>=!]*[^<>=!\s])\s*(!=|<=|>=|==?|<|>)(.*)", re.DOTALL)
PARTS = (
    "headings",
    "notes",
    "speakers",
    "stage",
    "front",
    "back",
    "hidden",
    "gutenberg",
    "quotes",
    "signatures",
)


def _conditions(value: Any) -> tuple[str, ...]:
    # Not split at commas, which names such as "Austen, Jane" hold.
    conditions = (value,) if isinstance(value, str) else tuple(value)
    if not all(map(CONDITION.fullmatch, conditions)):
        raise ValueError
    return conditions


class ReadingSettings(Settings):
    """How a corpus is read."""

    metadata: Any = option(None, kinds.file(), "A table with one row of facts for each text.")
    join_on: tuple[str, ...] | None = option(
        None,
        kinds.several(kinds.COLUMN),
        "The columns that match texts to rows of the metadata, such as year,country=code.",
    )
    encoding: str | None = option(
        None, kinds.text("NAME"), "The files' encoding, such as mac-roman, if it cannot be told."
    )
    sheet: str | None = option(None, kinds.text("NAME"), "The sheet to read in a workbook.")
    text_column: str = option("text", kinds.COLUMN, "In a table of texts: the texts' column.")
    name_column: str = option("name", kinds.COLUMN, "In a table of texts: the names' column.")
    author_column: str | None = option(
        None, kinds.COLUMN, "The column that names the authors, such as speaker or folder."
    )
    name_pattern: str | None = option(
        None, kinds.text("PATTERN"), "Take columns from the names, as in Author_Title_Year."
    )
    folder_names: bool = option(
        False, kinds.FLAG, "Start each name with its folders: Austen/Emma.txt is Austen_Emma."
    )
    split_by: str | None = option(
        None,
        kinds.choice("act", "scene", "chapter", "speaker", "speech"),
        "Make a text of each such part of each work.",
    )
    where: tuple[str, ...] | None = option(
        None,
        kinds.Kind(
            _conditions, "a condition such as genre=novel or 'year>=1900'", "CONDITION", kinds.TEXTS
        ),
        "Keep only texts with genre=novel, 'words>2000' or 'party=A|B'. May be repeated.",
    )
    pool_by: tuple[str, ...] | None = option(
        None, kinds.several(kinds.COLUMN), "Join the texts that share a value in these columns."
    )
    keep_parts: tuple[str, ...] | None = option(
        None,
        kinds.several(kinds.choice(*PARTS)),
        f"Count parts that are otherwise removed: {', '.join(PARTS)}.",
    )


class OutputSettings(Settings):
    figures: bool = option(True, kinds.FLAG, "Draw figures and pages.")


class SeedSettings(Settings):
    seed: int = option(0, kinds.integer(0, 2**32 - 1), "Fixes every random choice.")


ALPHA = 0.05  # a p-value below this is reported as a finding


class PermutationSettings(Settings):
    permutations: int = option(
        999, kinds.integer(99, 100_000), "How many shuffles each p-value rests on."
    )


class UnitSettings(Settings):
    """What tests keep together."""

    unit: str | None = option(
        None,
        kinds.COLUMN,
        "Whose texts count as one in tests: by default speaker, author or work. Use name for none.",
    )


class StopWordSettings(Settings):
    """Words to leave out."""

    broad_stop_list: ClassVar[bool] = False  # whether common content words should go too

    stop_words: Any = option(None, kinds.file(), "A list of words to leave out.")
    stop_list: str | None = option(
        None, kinds.text("LANGUAGE"), "Leave out this language's stop words, such as en or pl."
    )
    delete_pronouns: str | None = option(
        None, kinds.text("LANGUAGE"), "Leave out this language's personal pronouns."
    )
