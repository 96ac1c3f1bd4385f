"""Options and command of inspection."""

from stylonet._core import kinds
from stylonet._core.options import CORPUS, Command, Settings, option


class InspectionSettings(Settings):
    short: int = option(2000, kinds.integer(0), "Warn of texts with fewer words than this.")


COMMANDS = (
    Command(
        "inspect",
        "List the texts, and what would distort a study.",
        CORPUS,
        InspectionSettings,
        function="inspect_corpus",
    ),
)
