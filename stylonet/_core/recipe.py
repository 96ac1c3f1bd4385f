"""recipe.toml: what was run, on which files, with which versions."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from stylonet._core.commands import COMMANDS, options_of
from stylonet._core.errors import InputError, did_you_mean
from stylonet._core.options import refuse_unknown

FORMAT_VERSION = 1
FILE_NAME = "recipe.toml"


@dataclass(frozen=True)
class Recipe:
    """A run. In the file, paths are relative to the recipe, so the two can move together."""

    command: str
    inputs: Mapping[str, Path]
    settings: Mapping[str, Any]
    hashes: Mapping[Path, str] = field(default_factory=dict)  # SHA-256 of each file that was read
    versions: Mapping[str, str] = field(default_factory=dict)
    outputs: tuple[str, ...] = ()

    def to_toml(self, folder: Path) -> str:
        """The text of the file, to be kept in `folder`."""
        import tomli_w

        base = folder.resolve()

        @cache
        def prefix(parent: str) -> str:
            found = _relative_to(Path(os.path.realpath(parent)), base)
            return (found / "_").as_posix()[:-1]

        def relative(path: Path) -> str:  # on strings, as there may be a million paths
            parent, name = os.path.split(path)
            return prefix(parent) + name

        declared = options_of(COMMANDS[self.command])
        settings = {
            name: relative(value) if isinstance(value, Path) else value
            for name, value in self.settings.items()
            if value is not None and declared[name].recorded
        }
        return tomli_w.dumps(
            {
                "format": FORMAT_VERSION,
                "command": self.command,
                "outputs": self.outputs,
                "inputs": {name: relative(path) for name, path in self.inputs.items()},
                "settings": settings,
                "versions": dict(self.versions),
                "sha256": {relative(path): digest for path, digest in self.hashes.items()},
            }
        )


def _relative_to(path: Path, base: Path) -> Path:
    # Windows has no relative path from one drive to another.
    return Path(os.path.relpath(path, base)) if path.anchor == base.anchor else path


def _lower_keys(table: Any, name: str) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"[{name}] must be a table of `name = value` lines.")
    return {key.lower().replace("-", "_"): value for key, value in table.items()}


def parse_recipe(text: str, path: Path) -> Recipe:
    """Read the `text` of the recipe that is kept at `path`."""
    try:
        return _from_table(tomllib.loads("\n".join(text.splitlines())), path.resolve().parent)
    except (tomllib.TOMLDecodeError, InputError) as error:
        raise InputError(f"{path} is not a usable recipe: {error.args[0]}") from None


def _from_table(table: dict[str, Any], folder: Path) -> Recipe:
    top = _lower_keys(table, "recipe")
    if str(top.get("format", FORMAT_VERSION)).strip().removesuffix(".0") != str(FORMAT_VERSION):
        raise InputError(
            f"it has format {top['format']!r}, and this stylonet reads {FORMAT_VERSION}. "
            "Upgrade stylonet."
        )
    keys = ["format", "command", "outputs", "inputs", "settings", "versions", "sha256"]
    refuse_unknown(top, keys, "its top level")
    name = str(top.get("command", "")).strip().lower()
    if not name:
        raise InputError('it needs a line such as command = "network" above its first [table].')
    if name not in COMMANDS:
        raise InputError(f"{name!r} is not a command.{did_you_mean(name, COMMANDS)}")

    def located(written: Any) -> Path:
        joined = os.path.join(folder, os.path.expanduser(str(written)))  # noqa: PTH111, PTH118
        return Path(os.path.normpath(joined))

    declared = options_of(COMMANDS[name])
    settings = _lower_keys(top.get("settings", {}), "settings")
    # A recipe may come from anyone, so it cannot choose a cluster or a folder to write to.
    refuse_unknown(settings, [key for key, each in declared.items() if each.recorded], "[settings]")
    inputs = _lower_keys(top.get("inputs", {}), "inputs")
    if inputs.keys() != COMMANDS[name].inputs.keys():
        raise InputError(f"[inputs] must give {', '.join(COMMANDS[name].inputs) or 'nothing'}.")
    hashes, outputs = top.get("sha256", {}), top.get("outputs", [])
    if not isinstance(hashes, dict) or not isinstance(outputs, list):
        raise InputError("sha256 must be a table, and outputs a list.")
    return Recipe(
        name,
        {key: located(value) for key, value in inputs.items()},
        {
            key: located(value) if declared[key].kind.names_file(value) else value
            for key, value in settings.items()
        },
        {located(key): str(digest).lower() for key, digest in hashes.items()},
        _lower_keys(top.get("versions", {}), "versions"),
        tuple(map(str, outputs)),
    )
