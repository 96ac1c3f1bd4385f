"""The result of `draft_vocabulary`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from stylonet._core.errors import counted, some
from stylonet.output.methods import stop_lists, tokens
from stylonet.output.notebook import result_html
from stylonet.output.result import Result
from stylonet.output.tables import Table
from stylonet.wordmaps.settings import DraftSettings

Entries = Mapping[str, tuple[str, ...]]

_GUIDE = """\
# A draft for `stylonet cooccur --vocabulary`. Delete, add and merge entries to suit your question.
# Each line is an entry, then its synonyms:  crime: crim*, theft, organi@ed crime
# * is any run of letters, @ is any one letter, and # starts a comment: here, the frequency.
"""


class VocabularyDraft(Result, Mapping[str, tuple[str, ...]]):
    """Proposed entries with their other forms, the most topical first. It is a `Result`.

    It works like a dictionary from entries to their forms, and `cooccur` takes it as it is.
    Printed, it gives the lines of a vocabulary file; `save` writes them as vocabulary.txt.

    Attributes
    ----------
    synonyms
        Each entry's other forms.
    reserves
        The same for the next best entries.
    frequencies
        How often each of either occurs, in all its forms.
    stop_list
        The language whose stop words were left out, whether given or found to fit.

    Examples
    --------
    >>> draft = sn.draft_vocabulary(["A tax, and a tax on the harbour.", "The harbour tax."])
    >>> print(draft)
    tax  # 3
    harbour  # 2
    >>> {**draft, "ship": ["ships", "vessel*"]}
    {'tax': (), 'harbour': (), 'ship': ['ships', 'vessel*']}
    """

    settings: DraftSettings
    synonyms: Entries
    reserves: Entries
    frequencies: Mapping[str, int]
    stop_list: str | None

    def __getitem__(self, entry: str) -> tuple[str, ...]:
        return self.synonyms[entry]

    def __iter__(self) -> Iterator[str]:
        return iter(self.synonyms)

    def __len__(self) -> int:
        return len(self.synonyms)

    def __str__(self) -> str:
        return "\n".join(self._lines(self.synonyms))

    def _repr_html_(self) -> str:
        # The last finding speaks of a file, which a notebook has not written.
        return result_html(self.findings[:1], self.notes, self.to_frame(), None)

    def _lines(self, entries: Entries) -> Iterator[str]:
        for entry, forms in entries.items():
            terms = f"{entry}: {', '.join(forms)}" if forms else entry
            yield f"{terms}  # {self.frequencies[entry]:,}"

    def _tables(self) -> dict[str, Table]:
        return {
            "vocabulary": {
                "entry": list(self),
                "synonyms": [", ".join(forms) for forms in self.values()],
                "count": [self.frequencies[entry] for entry in self],
            }
        }

    def _findings(self) -> Iterator[str]:
        yield f"Drafted {counted(len(self), 'entry', 'entries')}: {some(self, 12)}."
        yield "Edit vocabulary.txt, then give it to `stylonet cooccur --vocabulary`."

    def _methods(self) -> Iterator[str]:
        yield f"The corpus held {counted(len(self.corpora[0]), 'text')}."
        yield tokens(self.settings)
        yield from stop_lists(replace(self.settings, stop_list=self.stop_list))
        yield (
            "Among the most frequent words, fixed pairs were joined into phrases, and forms whose "
            "endings alternate on many stems were grouped into entries."
        )
        yield (
            "Entries were ranked by how much more often than by chance they recur within a short "
            "passage, weighted by how widely they are spread over the texts; we drafted a "
            f"vocabulary of the top {len(self):,}."
        )

    def _write_files(self, folder: Path) -> None:
        lines = [_GUIDE, str(self)]
        if self.reserves:
            lines.append("\n# Further candidates. To use one, remove the # before it.")
            lines += [f"# {line}" for line in self._lines(self.reserves)]
        (folder / "vocabulary.txt").write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
