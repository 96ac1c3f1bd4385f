"""A table with one text a row."""

from stylonet._core.errors import InputError, some
from stylonet._core.settings import ReadingSettings
from stylonet.corpus.metadata import table_columns
from stylonet.corpus.model import Corpus
from stylonet.corpus.tables import cells
from stylonet.corpus.tables.table import NAME_COLUMNS, Table
from stylonet.corpus.texts import numbered_names, of_strings

_FULL_CELL = 32_767  # Excel cuts a cell off here


def read_text_rows(table: Table, text: int, settings: ReadingSettings, stem: str) -> Corpus:
    """The texts in column `text`. The other columns name and describe them."""
    if settings.name_column != "name":
        name = table.position(settings.name_column)
    else:
        usual = (table.find(each) for each in (*NAME_COLUMNS, ""))
        name = next((at for at in usual if at not in (None, text) and _names(table.raw(at))), text)
    names = numbered_names(len(table), stem) if name == text else table.strings(name)
    texts = table.raw(text)
    bare = [each.strip() if len(each) < 99 else each for each in texts]
    filled = [bool(each) if table.given else not cells.is_missing(each) for each in bare]
    kept = [row for row in range(len(table)) if filled[row]]
    if not kept:
        raise InputError(f"its column {table.columns[text]} is empty. Give --text-column.")
    metadata, remarks = table_columns(table.take(kept), (text, name))
    origins = [f"{table.origin}, row {number}" for number in table.row_numbers]
    if unnamed := [table.row_numbers[row] for row in kept if not names[row]]:
        raise InputError(f"row {unnamed[0]} has no name. Fill it in, or give --name-column.")
    if name == text:
        remarks.append("The texts are numbered. To name them by a column, give --name-column.")
    if empty := [names[at] or origins[at] for at in range(len(table)) if not filled[at]]:
        remarks.append(f"Skipped rows with no text: {some(empty)}.")
    if cut := [names[row] for row in kept if len(texts[row]) == _FULL_CELL]:
        raise InputError(
            f"Excel has cut off {some(cut, 3)} at {_FULL_CELL:,} characters. "
            "Use the texts from before they were in a spreadsheet."
        )
    rows = ((names[row], origins[row], cells.unguarded(texts[row])) for row in kept)
    return Corpus(
        tuple(names[row] for row in kept), metadata, of_strings(rows, settings), remarks=(*remarks,)
    )


def _names(column: list[str]) -> bool:
    """Whether a column names texts. One that mostly repeats names their speakers or classes."""
    filled = list(filter(None, column))
    return 2 * len(set(filled)) > len(filled)
