"""What every analysis returns."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, dataclass_transform

from stylonet._core.errors import InputError, some
from stylonet._core.frames import Frame
from stylonet._core.options import Settings
from stylonet.corpus import Corpus
from stylonet.output.methods import paragraph
from stylonet.output.screening import screening_notes
from stylonet.output.spelling import spelling_methods, spelling_notes
from stylonet.output.tables import Table, table_frame, write_table
from stylonet.text.spelling.model import FILE_NAME, Spelling

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Plots = Mapping[str, Callable[..., "Axes | Figure"]]  # each takes the keyword `ax`


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False)
class _Frozen:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)


class Result(_Frozen):
    """What an analysis found. In a notebook it shows its findings, notes, main table and figure.

    Attributes
    ----------
    tables
        Each table as a DataFrame, by the name of its CSV file. The main one comes first.
    notes
        What was left out or is doubtful, in reading the texts and in analysing them.
    settings
        The options that it was made with, as attributes.
    corpora
        The texts that it was made from.

    Examples
    --------
    >>> result = sn.consensus_network(sn.demo_corpus())
    >>> list(result.tables)
    ['edges', 'nodes']
    >>> print(result.summary()[0])
    249 texts, 10 snapshots, ...
    >>> axes = result.plot()
    >>> "network.gexf" in result.save("addresses", figures=False)
    True
    """

    settings: Settings
    corpora: tuple[Corpus, ...]
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        read = (note for corpus in self.corpora for note in corpus.notes)
        notes = [*read, *spelling_notes(self._spelling), *self._doubts(), *self.notes]
        object.__setattr__(self, "notes", tuple(dict.fromkeys(notes)))

    def _doubts(self) -> Iterable[str]:
        return screening_notes(self.corpora, self.settings)

    @property
    def _spelling(self) -> Spelling | None:
        return self.corpora[0].spelling if self.corpora else None

    # An analysis supplies the first three, and the others if it has more to give.

    def _tables(self) -> Mapping[str, Table]:
        """Each table by the stem of its file, the main one first."""
        raise NotImplementedError

    def _findings(self) -> Iterable[str]:
        """What was found, a sentence or two in each line."""
        raise NotImplementedError

    def _methods(self) -> Iterable[str]:
        """The sentences that say what was done."""
        raise NotImplementedError

    def _references(self) -> Mapping[str, str]:
        """The works that `_methods` may cite beside the shared ones, by their form in its text."""
        return {}

    def _plots(self) -> Plots:
        """Each figure by the stem of its files, the main one first. Import matplotlib only here."""
        return {}

    def _write_files(self, folder: Path) -> None:
        """Write the tables. Extend it for other formats."""
        for name, table in self._tables().items():
            write_table(folder / f"{name}.csv", table)

    def _write_pages(self, folder: Path) -> None:
        """Write the interactive pages."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {next(iter(self._findings()))}>"

    def _repr_html_(self) -> str:
        from stylonet.output.notebook import result_html

        figure = self.plot() if self._plots() else None
        return result_html(self.findings, self.notes, self.to_frame(), figure)

    @cached_property
    def tables(self) -> dict[str, Frame]:
        """Each table as a DataFrame, by the name of its CSV file. The main one comes first."""
        return {name: table_frame(table) for name, table in self._tables().items()}

    @property
    def findings(self) -> tuple[str, ...]:
        """What was found, in words."""
        return tuple(self._findings())

    def to_frame(self) -> Frame:
        """The main table."""
        return table_frame(next(iter(self._tables().values())))

    def summary(self) -> list[str]:
        """The lines that the command prints: the notes, and then the findings."""
        return summary_lines(self.notes, self.findings)

    def methods(self) -> str:
        """A methods paragraph to paste into a paper; its references follow a blank line."""
        readings = (reading for corpus in self.corpora for reading in corpus.readings)
        sentences = [*self._methods(), *spelling_methods(self._spelling)]
        return paragraph(sentences, self.settings, readings, self._references())

    def plot(
        self, name: str | None = None, *, ax: "Axes | None" = None, **options: Any
    ) -> "Axes | Figure":
        """Draw the main figure, or the one whose file is called `name`, in `ax` or a new figure.

        The options are those of the figure's own ``plot_`` function.
        """
        plots = self._plots()
        if not plots:
            raise InputError(f"This {type(self).__name__} has no figure. See its to_frame().")
        if name is not None and name not in plots:
            raise InputError(f"There is no figure {name!r}; there are {some(plots, 10)}.")
        return plots[name or next(iter(plots))](ax=ax, **options)

    def save(
        self, folder: str | PathLike[str], *, figures: bool = True, force: bool = False
    ) -> tuple[str, ...]:
        """Write the files that the command writes, all or none, and return their names.

        `force` replaces earlier results in `folder`, but never an input or a file of your own.
        Only `run` adds a recipe.
        """
        import warnings

        from stylonet.output.folders import staged

        with staged(folder, self._inputs(), force=force) as staging:
            for note in write_result(self, staging.folder, figures):
                warnings.warn(note, stacklevel=2)
            return tuple(sorted(file.name for file in staging.folder.iterdir()))

    def _inputs(self) -> Iterator[Path]:
        yield from (file for corpus in self.corpora for file in corpus.files)
        yield from (value for value in self.settings.values().values() if isinstance(value, Path))


def summary_lines(notes: Iterable[str], findings: Iterable[str]) -> list[str]:
    """Notes and findings, as a command prints them."""
    return [*(f"Note: {note}" for note in notes), *findings]


def write_result(result: Result, folder: Path, figures: bool) -> list[str]:
    """Fill an empty folder. Returns notes on the figures."""
    result._write_files(folder)
    if result._spelling and result._spelling.words:
        write_table(folder / FILE_NAME, result._spelling.table())
    (folder / "methods.txt").write_text(result.methods(), "utf-8", newline="\n")
    if not figures:
        return []
    result._write_pages(folder)
    notes: list[str] = []
    for name, plot in result._plots().items():
        from stylonet.output.plot.style import save_figure

        notes += save_figure(plot(), folder / name)
    return notes
