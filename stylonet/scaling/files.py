"""scale.json, on which later texts can be placed."""

from os import PathLike
from pathlib import Path

from stylonet._core.errors import InputError
from stylonet.scaling.result import Scale


def write_scale(scale: Scale, path: str | PathLike[str]) -> None:
    """Save a Wordfish or Wordscores scale, for ``scale(new_texts, saved=path)``."""
    if scale.saved is None:
        raise InputError("A Wordshoal scale cannot be saved: each debate has words of its own.")
    Path(path).write_text(scale.saved.to_json(), "utf-8", newline="\n")
