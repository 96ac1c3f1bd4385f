"""Opens any source as a corpus."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from stylonet.corpus.decoding import decode
from stylonet.corpus.model import Content, Corpus, Text
from stylonet.settings.options import takes_options
from stylonet.settings.reading import ReadingSettings


def _from_utf8(data: bytes) -> Content:
    return Content(data.decode())


@takes_options(ReadingSettings)
def read_corpus(source: Any, *, settings: ReadingSettings) -> Corpus:
    """Open a folder of text files, or a mapping from names to texts."""
    files: list[Path] = []
    if isinstance(source, Mapping):
        texts = [
            Text(name, name, len(text), partial(str.encode, text), _from_utf8, "string")
            for name, text in source.items()
        ]
    else:
        files = sorted(Path(source).glob("*.txt"))
        texts = [
            Text(path.stem, str(path), path.stat().st_size, path.read_bytes, decode, "text")
            for path in files
        ]
    texts.sort(key=lambda text: text.name)
    names = tuple(text.name for text in texts)
    authors = tuple(name.split("_")[0] for name in names)
    return Corpus(names, {"author": authors}, tuple(texts), files=tuple(files))


def as_corpus(source: Any) -> Corpus:
    """`source` itself if it is a corpus, or else what `read_corpus` makes of it."""
    return source if isinstance(source, Corpus) else read_corpus(source)
