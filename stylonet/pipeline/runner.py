"""Runs a command from its options or from a recipe."""

import os
import platform
import sys
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from stylonet._version import __version__
from stylonet.corpus import read_text_file
from stylonet.errors import InputError, OutputError, did_you_mean, some
from stylonet.pipeline.folders import new_folder_name, staged
from stylonet.pipeline.job import Job
from stylonet.settings.commands import COMMANDS, OutputSettings, options_of
from stylonet.settings.options import flag_name, refuse_unknown
from stylonet.settings.reading import ReadingSettings
from stylonet.settings.recipe import FILE_NAME, Recipe, parse_recipe

PathLike = str | os.PathLike[str]

# The libraries whose versions can change a result.
_LIBRARIES = ("numpy", "scipy", "numba", "sklearn", "igraph", "crategraph_forceatlas2", "chardet")


@dataclass(frozen=True)
class Report:
    """What a run found, what the user should know, and where the files are."""

    findings: tuple[str, ...]
    notes: tuple[str, ...]
    folder: Path
    files: tuple[str, ...]


def run(
    command: str,
    *inputs: PathLike,
    output: PathLike | None = None,
    force: bool = False,
    **options: Any,
) -> Report:
    """Do what ``stylonet COMMAND INPUTS --options`` does, and return its report."""
    if command not in COMMANDS:
        raise InputError(f"{command!r} is not a command.{did_you_mean(command, COMMANDS)}")
    names = COMMANDS[command].inputs
    if len(inputs) != len(names):
        raise InputError(f"{command} takes {' and '.join(names) or 'no input'}.")
    paths = {name: Path(path).expanduser() for name, path in zip(names, inputs, strict=True)}
    return _follow(Recipe(command, paths, options), output, force)


def rerun(recipe: PathLike, *, output: PathLike | None = None, force: bool = False) -> Report:
    """Repeat the run in a recipe, or in a folder of results. Changed inputs are named."""
    path = Path(recipe) / FILE_NAME if Path(recipe).is_dir() else Path(recipe)
    return _follow(parse_recipe(read_text_file(path), path), output, force)


def _follow(recipe: Recipe, output: PathLike | None, force: bool) -> Report:
    command = COMMANDS[recipe.command]
    declared = options_of(command)
    refuse_unknown(recipe.settings, list(declared), command.name)
    settings = command.settings.pick(recipe.settings)
    reading = ReadingSettings.pick(recipe.settings)
    drawing = OutputSettings.pick(recipe.settings)
    values = settings.values() | reading.values() | drawing.values()
    files = {
        name: value
        for name, value in values.items()
        if declared[name].kind.is_file and declared[name].recorded and value is not None
    }
    for name, value in files.items():
        if not isinstance(value, Path) or not value.is_file():
            raise InputError(f"{flag_name(name)} needs a file that exists; got {value}.")
    target = _target(recipe, output)
    with (
        staged(target, [*recipe.inputs.values(), *files.values()], force=force) as folder,
        closing(
            Job(recipe.inputs, files.values(), reading, folder, target, drawing.figures)
        ) as job,
    ):
        findings = import_module(f"stylonet.pipeline.{command.name}").run(job, settings)
        written = tuple(sorted(file.name for file in folder.iterdir()))
        done = Recipe(command.name, recipe.inputs, values, job.hashes(), _versions(), written)
        # TOML cannot hold a file name that is not Unicode; a "?" stands for each such byte.
        (folder / FILE_NAME).write_text(done.to_toml(target), "utf-8", errors="replace")
        job.note(_differences(recipe, done))
    return Report(tuple(findings), job.notes, target, (*written, FILE_NAME))


def _target(recipe: Recipe, output: PathLike | None) -> Path:
    sources = [path.resolve() for path in recipe.inputs.values()]
    if output is None:
        return new_folder_name("-".join([*(path.stem for path in sources[:1]), recipe.command]))
    target = Path(output).expanduser()
    if target.resolve() in sources:
        raise OutputError(f"{target} holds the texts. Give -o a folder of its own.")
    return target


def _versions() -> dict[str, str]:
    import_module("chardet")  # it read the texts, if only for saved counts or on a cluster
    used = {name: sys.modules[name].__version__ for name in _LIBRARIES if name in sys.modules}
    return {"stylonet": __version__, "python": platform.python_version()} | used


def _differences(before: Recipe, now: Recipe) -> list[str]:
    """What could make a rerun's results differ from the first run's."""
    notes = []
    if before.hashes:
        old, new = _resolved(before.hashes), _resolved(now.hashes)
        for change, paths in {
            "Changed": [path for path in new if path in old and old[path] != new[path]],
            "Added": new.keys() - old.keys(),
            "Missing": old.keys() - new.keys(),
        }.items():
            if paths:
                notes.append(f"{change} since the recipe was made: {some(sorted(paths), 20)}.")
    upgrades = [
        f"{name} {version} is now {now.versions[name]}"
        for name, version in before.versions.items()
        if now.versions.get(name, version) != version
    ]
    if upgrades:
        notes.append(f"Other versions than the recipe's: {'; '.join(upgrades)}.")
    return notes


def _resolved(hashes: Mapping[Path, str]) -> dict[str, str]:
    return {str(path.resolve()).encode(errors="replace").decode(): hashes[path] for path in hashes}
