"""A text from Python or from a table's cell, kept as UTF-8."""

from stylonet.corpus.model import Content


def extract(data: bytes, keep: tuple[str, ...]) -> Content:
    """The text as it was given."""
    return Content(data.decode())
