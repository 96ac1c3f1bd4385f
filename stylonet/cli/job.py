"""What a command is given to work with."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Any

from stylonet._core.settings import ReadingSettings
from stylonet.corpus import Corpus
from stylonet.output.folders import sha256_of
from stylonet.text.sources import read_corpus


class Job:
    """The inputs of one run, the folder that it writes to, and what it has to tell the user."""

    def __init__(
        self,
        inputs: Mapping[str, Path],
        lists: Iterable[Path],
        reading: ReadingSettings,
        folder: Path,
        target: Path,
        figures: bool,
    ) -> None:
        self.inputs = inputs
        self.reading = reading
        self.folder = folder
        self.target = target  # where the files in `folder` end up
        self.figures = figures
        self._corpora: list[Corpus] = []
        self._notes: list[str] = []
        self._hasher = ThreadPoolExecutor(1)
        self._hashing: list[Future[dict[Path, str]]] = []
        self._closed = Event()
        self._lists = tuple(lists)  # files that options name: never texts, wherever they lie
        self.hash_files(self._lists)

    def corpus(self, name: str = "corpus", **changes: Any) -> Corpus:
        """Open the input called `name`, with any `changes` to the reading options."""
        path = self.inputs[name]
        return self.use(read_corpus(path, skip=self._lists, settings=self.reading, **changes))

    def use(self, corpus: Corpus) -> Corpus:
        """Have the corpus's files hashed for the recipe, and its notes shown."""
        self._corpora.append(corpus)
        self.hash_files(corpus.files)
        return corpus

    def hash_files(self, files: Iterable[Path]) -> None:
        """Record these files in the recipe. They are hashed while the run goes on."""
        self._hashing.append(self._hasher.submit(self._digests, tuple(files)))

    def _digests(self, files: tuple[Path, ...]) -> dict[Path, str]:
        return {path: sha256_of(path) for path in files if not self._closed.is_set()}

    def note(self, notes: Iterable[str]) -> None:
        """Tell the user what was left out or is doubtful."""
        self._notes.extend(notes)

    @property
    def notes(self) -> tuple[str, ...]:
        """The notes of the corpora, then those of the analysis."""
        read = [note for corpus in self._corpora for note in corpus.notes]
        return tuple(dict.fromkeys(read + self._notes))

    def hashes(self) -> dict[Path, str]:
        """The SHA-256 of each input file."""
        return {path: digest for done in self._hashing for path, digest in done.result().items()}

    def close(self) -> None:
        """Stop hashing."""
        self._closed.set()
        self._hasher.shutdown()
