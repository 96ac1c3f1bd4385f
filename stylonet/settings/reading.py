"""How a corpus is read. Every command that takes a corpus has these options."""

from typing import Any

from stylonet.settings import kinds
from stylonet.settings.options import Command, Settings, option


class ReadingSettings(Settings):
    metadata: Any = option(None, kinds.file(), "A table with one row of facts for each text.")
    text_column: str = option("text", kinds.COLUMN, "In a table of texts: the texts' column.")
    name_column: str = option("name", kinds.COLUMN, "In a table of texts: the names' column.")


COMMANDS: tuple[Command, ...] = ()
