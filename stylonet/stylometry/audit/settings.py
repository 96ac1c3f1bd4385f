"""Options and commands of the audit."""

from stylonet._core import kinds
from stylonet._core.options import CORPUS, Command, option
from stylonet._core.settings import PermutationSettings
from stylonet.numerics.settings import DISTANCES
from stylonet.stylometry.settings import LinkSettings


class AuditSettings(PermutationSettings, LinkSettings):
    """The network to audit, and the variants to set against it."""

    try_distance: tuple[str, ...] = option(
        "delta,cosine-delta,eder,argamon,eder-simple,minmax",
        kinds.several(kinds.choice(*DISTANCES)),
        "Rebuild the network with each of these distances.",
    )
    try_mfw: tuple[int, ...] = option(
        "100,250,500,1000,2000", kinds.series(1, 5000), "Rebuild it from each number of words."
    )
    try_culling: tuple[int, ...] = option(
        "0,25,50,75", kinds.series(0, 100), "Rebuild it at each of these culling levels."
    )
    try_samples: tuple[int, ...] | None = option(
        None,
        kinds.series(1, 10**9),
        "Rebuild it from random samples of so many words; by default, a short text's length.",
    )


COMMANDS = (
    Command(
        "audit",
        "Test whether a network survives other settings, and what else explains it.",
        CORPUS,
        AuditSettings,
    ),
)
