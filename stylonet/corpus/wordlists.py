"""Lists of words: rankings, stop words and pronouns."""

from collections.abc import Iterable
from pathlib import Path

from stylonet.corpus.decoding import read_text_file
from stylonet.settings.stylometry import StopWordSettings


def read_word_list(source: Path | Iterable[str]) -> tuple[str, ...]:
    """The words of a file or sequence, in order, without repeats."""
    lines = read_text_file(source).splitlines() if isinstance(source, Path) else source
    return tuple(dict.fromkeys(line for line in lines if line.strip() and line[0] != "#"))


def stop_words(settings: StopWordSettings) -> frozenset[str]:
    """Every word that the settings leave out, as it is spelled in its list."""
    words = set(() if settings.stop_words is None else read_word_list(settings.stop_words))
    if settings.stop_list:
        import stopwordsiso

        words |= stopwordsiso.stopwords(settings.stop_list)
    return frozenset(words)
