"""Tables, from bytes to a corpus.

Any table: `rows` and `workbooks` split a file into strings, `table` finds the header among them,
and `cells` says what each means.

A table as a corpus: `reader` tells its kind, and `text_rows`, `long` or `wide` reads it. The last
two share `frequencies` and `facts`.
"""
