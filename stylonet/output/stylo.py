"""The frequency table and word list that the R package stylo reads."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from stylonet.output.tables import as_cell


def _quoted(label: str) -> str:
    return '"' + label.replace('"', '\\"') + '"'


def write_stylo_table(
    path: Path, names: Iterable[str], words: Iterable[str], frequencies: Iterable[np.ndarray]
) -> None:
    """Write a line for each word, with its frequency in each text and no digit lost."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(" ".join(_quoted(as_cell(name)) for name in names) + "\n")
        for word, column in zip(words, frequencies, strict=True):
            numbers = " ".join([repr(value) if value else "0" for value in column.tolist()])
            file.write(f"{_quoted(word)} {numbers}\n")


def write_word_list(path: Path, words: Iterable[str]) -> None:
    """Write one word a line, under a comment."""
    comment = "# The most frequent words come first. To leave one out, put # before it.\n\n"
    path.write_text(comment + "".join(f"{word}\n" for word in words), "utf-8", newline="\n")
