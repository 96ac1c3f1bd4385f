"""What `similarity` returns."""

from collections.abc import Mapping
from dataclasses import dataclass

from stylonet._core.errors import InputError, some
from stylonet._core.frames import Frame, as_frame
from stylonet._core.settings import ALPHA
from stylonet.groups.comparison import Comparison, Row
from stylonet.groups.settings import SimilaritySettings

CLEAR_Z = 2.0  # a word whose lead is fewer standard errors than this may be noise


@dataclass(frozen=True, eq=False, repr=False)
class Similarity:
    """How alike groups talk. See `matrix`, `pairs`, `columns`, `words` and `leanings`."""

    comparisons: tuple[Comparison, ...]  # over all texts; the column that divides most is first
    tables: Mapping[str, list[Row]]  # by the name of the file that each goes to
    from_texts: bool  # rather than from a table of counts
    settings: SimilaritySettings
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Similarity by {some(each.column for each in self.comparisons)}>"

    def comparison(self, column: str | None = None) -> Comparison:
        """The comparison of one column; by default, of the one that divides most."""
        if column is None:
            return self.comparisons[0]
        for each in self.comparisons:
            if each.column.casefold() == column.casefold():
                return each
        raise InputError(f"The groups were made by {some(self.settings.by or ())}, not {column!r}.")

    def pairs_of(self, column: str | None = None) -> list[Row]:
        """The rows of `pairs` for one column."""
        name = self.comparison(column).column
        return [row for row in self.tables["similarity"] if row["column"] == name]

    def widest_gap(self, column: str | None = None) -> Row:
        """The pair that is furthest below chance, among those that clearly differ if any do."""
        return min(
            self.pairs_of(column),
            key=lambda row: (row["p_adjusted"] >= ALPHA, row["cosine"] - row["chance"]),
        )

    def words_of(self, pair: Row) -> list[Row]:
        """The rows of `words` for one row of `pairs` or `topics`."""
        keys = ("a", "b", "column", "topic")
        return [row for row in self.tables["words"] if all(row[key] == pair[key] for key in keys)]

    def matrix(self, column: str | None = None) -> Frame:
        """The square table of one column's cosines; by default, of the one that divides most."""
        found = self.comparison(column)
        return as_frame(found.plain.values.clip(0, 1), found.labels, found.labels)

    @property
    def pairs(self) -> Frame:
        """Each two groups: their cosine, its chance level, p-value and intervals."""
        return self._frame("similarity")

    @property
    def columns(self) -> Frame:
        """The columns, ranked by how much they divide the language."""
        return self._frame("columns")

    @property
    def words(self) -> Frame:
        """The words and phrases behind each gap."""
        return self._frame("words")

    @property
    def topics(self) -> Frame:
        """As `pairs`, within each topic."""
        return self._frame("topics")

    @property
    def leanings(self) -> Frame:
        """Which of two sides each other group is nearer to, in all and within each topic."""
        return self._frame("leanings")

    @property
    def leaning_words(self) -> Frame:
        """The words of each side that the other groups take up."""
        return self._frame("leaning_words")

    def _frame(self, name: str) -> Frame:
        return as_frame(self.tables.get(name))
