"""A list of variants that the user gives: spelling.csv, edited or not."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from stylonet._core.errors import InputError
from stylonet.corpus import read_table
from stylonet.corpus.decoding import about
from stylonet.text.tokenizer import Tokenizer

_COLUMNS = ("variant", "word")


def listed_variants(source: Any, tokenizer: Tokenizer) -> dict[str, str]:
    """Each variant's word, from a file, a DataFrame, a mapping or pairs."""
    if isinstance(source, Path):
        with about(source):
            return _checked(_rows(source), tokenizer)
    try:
        if hasattr(source, "columns"):
            source = zip(*(source[name].fillna("") for name in _COLUMNS), strict=True)
        rows = source.items() if hasattr(source, "items") else source
        pairs = [(str(variant), str(word)) for variant, word in rows]
    except (KeyError, TypeError, ValueError):
        raise InputError(
            "--spelling must be auto, keep, a file, or a mapping from each variant to its word."
        ) from None
    return _checked(pairs, tokenizer)


def _rows(path: Path) -> Iterable[tuple[str, str]]:
    table = read_table(path, _COLUMNS)
    variants, words = map(table.find, _COLUMNS)
    if variants is None or words is None:
        raise InputError("a list of spellings needs the columns variant and word. Name them so.")
    return zip(table.raw(variants), table.raw(words), strict=True)


def _checked(rows: Iterable[tuple[str, str]], tokenizer: Tokenizer) -> dict[str, str]:
    words: dict[str, str] = {}
    for written, meant in rows:
        parts = ["&"] if written.strip() == "&" else tokenizer.words(written)
        word = " ".join(tokenizer.words(meant))
        if not word or (variant := " ".join(parts)) == word:
            continue  # an emptied cell undoes a row
        if len(parts) != 1:
            raise InputError(
                f"the variant {written!r} must be one word. To even out a word that is split, "
                "give the whole as the variant: myself, my self."
            )
        if words.setdefault(variant, word) != word:
            raise InputError(
                f"{variant!r} is a variant of both {words[variant]!r} and {word!r}. Keep one."
            )
    return followed(words)


def followed(words: dict[str, str]) -> dict[str, str]:
    """With each word that is itself a variant followed to its end."""

    def end(word: str, before: tuple[str, ...]) -> str:
        if word in before or len(before) > 8:
            raise InputError(f"the variants go round: {', '.join(before)}, {word}. Remove one.")
        if word not in words:
            return word
        return " ".join(end(part, (*before, word)) for part in words[word].split())

    return {variant: end(variant, ()) for variant in words}
