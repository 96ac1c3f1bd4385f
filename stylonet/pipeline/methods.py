from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from stylonet._core.commands import COMMANDS
from stylonet.output.methods import paragraph


def write_methods(result: Any, folder: Path, reading: Any) -> None:
    command = next(each for each in COMMANDS.values() if each.settings is type(result.settings))
    text = paragraph(
        resolve_name(command.methods)(result.settings, result), result.settings, [reading]
    )
    (folder / "methods.txt").write_text(text, encoding="utf-8")
