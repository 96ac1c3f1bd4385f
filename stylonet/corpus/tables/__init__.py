"""Tables, from bytes to a corpus.

`rows` splits a file into strings, `table` finds the header among them, and `cells` says what each
means. `reader` makes a corpus of a table of texts, and leaves counts to `frequencies`.
"""
