"""The errors that a user can fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class StylonetError(Exception):
    """A problem the user can fix. Any other exception is our bug and keeps its traceback.

    Attributes
    ----------
    message
        What is wrong and how to fix it, with options spelled as on the command line. ``str(error)``
        spells them as Python's arguments.

    Examples
    --------
    >>> try:
    ...     sn.frequency_table(sn.demo_corpus(), sample_size=0)
    ... except sn.StylonetError as error:
    ...     print(error)
    `sample_size` must be a whole number of 1 or more; got 0.
    """

    @property
    def message(self) -> str:
        """The message as the command line shows it."""
        return super().__str__()

    def __str__(self) -> str:
        from stylonet._core.commands import for_python

        return for_python(self.message)


class InputError(StylonetError, ValueError):
    """A text, table or option that cannot be analysed as given.

    Attributes
    ----------
    message
        As for `StylonetError`.

    Examples
    --------
    >>> try:
    ...     sn.read_corpus([])
    ... except sn.InputError as error:
    ...     print(error)
    The corpus holds no texts. Give at least one.
    """


class OutputError(StylonetError):
    """Results that cannot be written where they were asked for."""


def some(names: Iterable[object], most: int = 5) -> str:
    """List names for a one-line message: ``a, b, c and 4 more``; ``Doe, J.; Roe, K.``"""
    listed = [str(name) for name in names]
    rest = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return ("; " if any(", " in name for name in listed[:most]) else ", ").join(
        listed[:most]
    ) + rest


def did_you_mean(name: str, choices: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the closest choice; empty if none is close."""
    close = get_close_matches(name, list(choices), n=1)
    return f" Did you mean {close[0]}?" if close else ""


def counted(number: int, one: str, many: str = "") -> str:
    """``1 text`` or ``2,000 texts``."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
