"""Lists of words: rankings, stop words and pronouns."""

import math
import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from stylonet._core.errors import InputError, did_you_mean
from stylonet._core.settings import StopWordSettings
from stylonet.corpus.decoding import about, read_text_file
from stylonet.corpus.files import File
from stylonet.corpus.function_words import FUNCTION_WORDS
from stylonet.corpus.pronouns import PRONOUNS
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.rows import SHEETS
from stylonet.corpus.tables.table import WORD_COLUMNS, read_table
from stylonet.corpus.titles import title_length

_HEADINGS = (*WORD_COLUMNS, "stop word", "stop words")
_CODES = dict(
    pair.split("=")
    for pair in """
    afrikaans=af arabic=ar armenian=hy basque=eu bengali=bn breton=br bulgarian=bg catalan=ca
    chinese=zh croatian=hr czech=cs danish=da dutch=nl english=en esperanto=eo estonian=et
    finnish=fi french=fr galician=gl german=de greek=el gujarati=gu hausa=ha hebrew=he hindi=hi
    hungarian=hu indonesian=id irish=ga italian=it japanese=ja korean=ko kurdish=ku latin=la
    latvian=lv lithuanian=lt malay=ms marathi=mr norwegian=no persian=fa polish=pl portuguese=pt
    romanian=ro russian=ru slovak=sk slovenian=sl somali=so sotho=st spanish=es swahili=sw
    swedish=sv tagalog=tl thai=th turkish=tr ukrainian=uk urdu=ur vietnamese=vi yoruba=yo zulu=zu
    """.split()  # noqa: SIM905
)
LANGUAGE_NAMES = {code: name.capitalize() for name, code in _CODES.items()}


def read_word_list(source: str | os.PathLike[str] | Iterable[str]) -> tuple[str, ...]:
    """The words of a file or sequence, in order, without repeats.

    A file has a word on each line, or several with commas, or is a table with a column of words.
    ``#`` starts a comment.
    """
    if not isinstance(source, str | os.PathLike):
        return tuple(dict.fromkeys(word for word in map(str, source) if word))
    path = Path(source)
    is_table = File.at(path).suffix in SHEETS
    with about(path):
        entries = _table_words(path) if is_table else _listed_words(read_text_file(path))
    words = tuple(dict.fromkeys(word for word in cells.tidy_words(entries) if word))
    if not words:
        raise InputError(f"{path} holds no words. Write one on each line.")
    return words


def _listed_words(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if not line.lstrip().startswith(("#", "```"))]
    lines = lines[title_length(lines, of_words=True) :]
    filled = [line for line in lines if line.strip()]
    if all(len(line) == 1 for line in filled):  # among single characters, a space is one too
        return [line for line in lines if len(line) == 1]
    if len(filled) == 1 and len(filled[0].split()) > 5:
        filled = filled[0].split()
    return [word for line in filled for word in _words_on(line)]


def _words_on(line: str) -> Iterator[str]:
    parts = re.split(r"[,;\t]", re.sub(r"\s+[#|].*", "", line))
    # Numbers beside a word are its rank or frequency.
    worded = [part for part in parts if any(map(str.isalpha, part))]
    for part in worded or [line]:
        yield re.sub(r'^\s*"(.+)"\s*$', r"\1", part.strip() if parts[1:] else part)


def _table_words(path: Path) -> list[str]:
    table = read_table(path, _HEADINGS, header=False)
    rows = table.rows
    numeric = [at for at in range(len(table.header)) if cells.mostly_numbers(table.raw(at))]
    if (column := table.find(*_HEADINGS)) is not None:
        columns = [column]
    else:
        columns = [at for at in range(len(table.header)) if at not in numeric]
        lines = [""] * table.row_numbers[-1]
        for number, row in zip(table.row_numbers, rows, strict=True):
            if not row[0].startswith("#"):
                lines[number - 1] = ", ".join(filter(str.strip, row))
        if start := title_length(lines, of_words=True):
            rows = [row for at, row in zip(table.row_numbers, rows, strict=True) if at > start]
            rows = rows[cells.column_key(rows[0][0]) in map(cells.column_key, _HEADINGS) :]
    if "Total" in rows[-1] and any(_ends_in_sum(table.raw(at)) for at in numeric):
        rows = rows[:-1]
    return [row[at] for row in rows for at in columns if row[at] and not row[at].startswith("#")]


def _ends_in_sum(column: list[str]) -> bool:
    *numbers, last = (cells.number(cell, ".") or 0 for cell in column)
    return len(numbers) > 1 and math.isclose(sum(numbers), last, rel_tol=1e-3)


def _code(language: str) -> str:
    name = re.split(r"[._-]", language.casefold())[0]  # English.all, en_GB
    return _CODES.get(name, name)


def language_code(language: str, known: Collection[str], option: str) -> str:
    """The code of a language given by code or by its English name, as stylo does."""
    if (code := _code(language)) not in known:
        names = [LANGUAGE_NAMES.get(each, each) for each in known]
        hint = did_you_mean(language, names) or f" There are lists for {', '.join(sorted(known))}."
        raise InputError(f"{option} has no list for {language!r}.{hint} Or give --stop-words FILE.")
    return code


def function_words(settings: StopWordSettings) -> list[str]:
    """The words of --stop-list if they are from a list of ours, and else none."""
    code = "" if settings.broad_stop_list else _code(settings.stop_list or "")
    return FUNCTION_WORDS.get(code, "").split()


def stop_words(settings: StopWordSettings) -> frozenset[str]:
    """Every word that the settings leave out, as it is spelled in its list."""
    words = set(() if settings.stop_words is None else read_word_list(settings.stop_words))
    if own := function_words(settings):
        words.update(own)
    elif settings.stop_list:
        import stopwordsiso

        code = language_code(settings.stop_list, stopwordsiso.langs(), "--stop-list")
        words |= stopwordsiso.stopwords(code)
    if settings.delete_pronouns:
        code = language_code(settings.delete_pronouns, PRONOUNS, "--delete-pronouns")
        words.update(PRONOUNS[code].split())
    return frozenset(words)
