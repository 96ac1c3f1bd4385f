"""Which end of a scale is the low one: --low and --high."""

from collections.abc import Sequence

import numpy as np

from stylonet._core.errors import InputError, did_you_mean
from stylonet._core.settings import CONDITION
from stylonet.corpus.selection import meeting
from stylonet.scaling.model import Floats, Indices
from stylonet.scaling.settings import ScaleSettings
from stylonet.scaling.texts import TextCounts

Ends = tuple[Indices | None, Indices | None]


def find_ends(
    settings: ScaleSettings, texts: TextCounts, names: Sequence[str], owners: Indices | None = None
) -> Ends:
    """The places in `names` of --low and --high.

    Where the names are speakers', `owners` gives each text's place among them, or -1.
    """

    def find(flag: str, who: str | None) -> Indices | None:
        if who is None:
            return None
        for spell in (str, str.casefold):
            if found := [at for at, name in enumerate(names) if spell(name) == spell(who)]:
                return np.array(found)
        if not CONDITION.fullmatch(who):
            partial = [name for name in names if who.casefold() in name.casefold()]
            hint = f" Did you mean {partial[0]}?" if partial else did_you_mean(who, names)
            raise InputError(
                f"{flag} {who!r} is not among those scaled."
                + (hint or " Give a name, or a group as in party=LAB.")
            )
        try:
            chosen = meeting(texts.source.names, texts.source.metadata, (who,))
        except InputError as error:
            raise InputError(error.message.replace("--where", flag)) from None
        rows = np.flatnonzero([row in chosen for row in texts.rows.tolist()])
        rows = rows if owners is None else np.setdiff1d(owners[rows], -1)
        if not len(rows):
            raise InputError(f"{flag} {who!r} fits only texts that were left out.")
        return rows

    low, high = find("--low", settings.low), find("--high", settings.high)
    if low is not None and high is not None and np.array_equal(low, high):
        raise InputError("--low and --high are the same. Name opposite ends of the scale.")
    return low, high


def anchored_sign(ends: Ends, positions: Floats) -> float:
    """-1 if the scale must be mirrored. An end that is not named stands at the centre, 0."""
    named = [(side, rows) for side, rows in zip((-1, 1), ends, strict=True) if rows is not None]
    return -1.0 if sum(side * positions[rows].mean() for side, rows in named) < 0 else 1.0
