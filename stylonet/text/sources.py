"""Opens a corpus for users. It stands here, since choosing texts by length takes the tokeniser."""

from collections.abc import Iterable
from pathlib import Path

from stylonet._core.options import takes_options
from stylonet._core.settings import ReadingSettings
from stylonet.corpus import Corpus, Source, open_corpus


@takes_options(ReadingSettings)
def read_corpus(
    source: Source, *, skip: Iterable[str | Path] = (), settings: ReadingSettings
) -> Corpus:
    """Open texts with their metadata. Files are read later, when their words are needed.

    Parameters
    ----------
    source
        The path of a folder, zip, single text, mailbox, table of texts or table of frequencies;
        a DataFrame of either kind; a mapping or Series from names to texts; a list of texts,
        of paths, of (name, text) pairs or of records; or a corpus, to filter or pool it.
    skip
        Files in the folder that are not texts, such as a word list.

    Returns
    -------
    Corpus
        The texts in order of name. Every analysis takes it.

    Examples
    --------
    >>> recent = sn.read_corpus(sn.demo_corpus(), where="year>=1981", pool_by="party")
    >>> recent.names
    ('Democratic', 'Republican')
    """
    return open_corpus(source, settings, skip, _lengths)


def _lengths(corpus: Corpus) -> list[int]:
    from stylonet.text.lengths import text_lengths  # Numba loads only if a length is asked for

    return text_lengths(corpus)
