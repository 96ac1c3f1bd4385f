"""What `similarity` returns."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from math import isnan
from typing import Any

from stylonet._core.errors import InputError, some
from stylonet._core.frames import Frame, as_frame
from stylonet._core.settings import ALPHA
from stylonet.groups.comparison import GroupComparison, Row
from stylonet.groups.findings import findings
from stylonet.groups.methods import similarity_sentences
from stylonet.groups.settings import SimilaritySettings
from stylonet.output.result import Plots, Result
from stylonet.output.tables import Table
from stylonet.text.counts import Counts

_MOST_MATRICES = 6  # columns that get a figure of their own


class Similarity(Result):
    """How alike groups talk, as `similarity` found it. It has all that a `Result` has.

    Attributes
    ----------
    comparisons
        The groups of each column, over all texts. The column that divides most is first.
    rows
        The tables as plain lists, with a dictionary for each row.
    counts
        The counts that were given in place of texts, if any were.

    Examples
    --------
    >>> import pandas as pd
    >>> texts = {"text": ["cut the tax", "raise the wage"] * 10, "party": ["Blue", "Red"] * 10}
    >>> result = sn.similarity(pd.DataFrame(texts), by="party", phrases=False)
    >>> result.words.query("side == 'Blue'")["word"].tolist()
    ['cut', 'tax']
    """

    settings: SimilaritySettings
    comparisons: tuple[GroupComparison, ...]
    rows: Mapping[str, list[Row]]
    counts: Counts | None

    def _tables(self) -> Mapping[str, Table]:
        return {
            name: {key: [row[key] for row in rows] for key in rows[0]}
            for name, rows in self.rows.items()
            if rows
        }

    def _findings(self) -> Iterable[str]:
        return findings(self)

    def _methods(self) -> Iterable[str]:
        return similarity_sentences(self.settings, self)

    def _plots(self) -> Plots:
        from stylonet.groups import plots

        drawn = {"similarity": partial(plots.plot_similarity, self)}
        for row in self.rows["columns"][1:_MOST_MATRICES]:
            if row["p_adjusted"] < ALPHA:
                drawn[f"similarity_{row['rank']}"] = partial(drawn["similarity"], row["column"])
        widest = self.widest_gap()
        others: list[tuple[str, Callable[..., Any], object]] = [
            ("columns", plots.plot_columns, len(self.comparisons) > 1),
            ("words", plots.plot_gap_words, self.differ(widest) and self.words_of(widest)),
            ("topics", plots.plot_topics, self.rows.get("topics")),
            ("leanings", plots.plot_leanings, self.rows.get("leanings")),
        ]
        return drawn | {name: partial(plot, self) for name, plot, has_data in others if has_data}

    def comparison(self, column: str | None = None) -> GroupComparison:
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
        return [row for row in self.rows["similarity"] if row["column"] == name]

    def widest_gap(self, column: str | None = None) -> Row:
        """The pair with the lowest corrected cosine, among those that clearly differ if any do."""

        def likeness(row: Row) -> float:
            return (
                1 + row["cosine"] - row["chance"] if isnan(row["corrected"]) else row["corrected"]
            )

        return min(self.pairs_of(column), key=lambda row: (not self.differ(row), likeness(row)))

    def differ(self, pair: Row) -> bool:
        """Whether the two groups in a row of `pairs` beat chance, as their whole column must."""
        column = next(row for row in self.rows["columns"] if row["column"] == pair["column"])
        return bool(max(pair["p_adjusted"], column["p_adjusted"]) < ALPHA)

    def words_of(self, pair: Row) -> list[Row]:
        """The rows of `words` for one row of `pairs` or `topics`."""
        keys = ("a", "b", "column", "topic")
        return [row for row in self.rows["words"] if all(row[key] == pair[key] for key in keys)]

    def matrix(self, column: str | None = None) -> Frame:
        """The square table of one column's cosines; by default, of the one that divides most."""
        found = self.comparison(column)
        return as_frame(found.plain.values.clip(0, 1), found.labels, found.labels)

    @property
    def pairs(self) -> Frame:
        """Each two groups: their cosine, its chance level, p-value and intervals."""
        return as_frame(self.rows.get("similarity"))

    @property
    def columns(self) -> Frame:
        """The columns, ranked by how much they divide the language."""
        return as_frame(self.rows.get("columns"))

    @property
    def words(self) -> Frame:
        """The words and phrases behind each gap."""
        return as_frame(self.rows.get("words"))

    @property
    def topics(self) -> Frame:
        """As `pairs`, within each topic."""
        return as_frame(self.rows.get("topics"))

    @property
    def leanings(self) -> Frame:
        """Which of two sides each other group is nearer to, in all and within each topic."""
        return as_frame(self.rows.get("leanings"))

    @property
    def leaning_words(self) -> Frame:
        """The words of each side that the other groups take up."""
        return as_frame(self.rows.get("leaning_words"))
