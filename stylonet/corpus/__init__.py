"""Any source as named texts with metadata. The only layer that knows input formats."""

from stylonet.corpus.decoding import read_text_file
from stylonet.corpus.demo import demo_corpus
from stylonet.corpus.metadata import match_names
from stylonet.corpus.model import (
    Annotation,
    Columns,
    Content,
    Corpus,
    Source,
    Text,
    Value,
    WordTable,
    column_of,
)
from stylonet.corpus.sources import as_corpus, open_corpus
from stylonet.corpus.tables.table import NAME_COLUMNS, Table, read_table
from stylonet.corpus.wordlists import read_word_list, stop_words

__all__ = [
    "NAME_COLUMNS",
    "Annotation",
    "Columns",
    "Content",
    "Corpus",
    "Source",
    "Table",
    "Text",
    "Value",
    "WordTable",
    "as_corpus",
    "column_of",
    "demo_corpus",
    "match_names",
    "open_corpus",
    "read_table",
    "read_text_file",
    "read_word_list",
    "stop_words",
]
