"""Tokens, n-grams, samples, counts and the choice of words."""

from stylonet.features.sequences import column_sequences
from stylonet.features.sparse import DocumentTermMatrix, document_term_matrix
from stylonet.features.table import FrequencyTable, as_frequency_table, frequency_table
from stylonet.features.tokenizer import Tokenizer, Tokens

__all__ = [
    "DocumentTermMatrix",
    "FrequencyTable",
    "Tokenizer",
    "Tokens",
    "as_frequency_table",
    "column_sequences",
    "document_term_matrix",
    "frequency_table",
]
