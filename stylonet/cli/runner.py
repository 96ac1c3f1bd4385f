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

import stylonet
from stylonet._core.commands import COMMANDS, options_of
from stylonet._core.errors import InputError, OutputError, did_you_mean, some
from stylonet._core.kinds import typed_path
from stylonet._core.options import Command, Settings, flag_name, refuse_unknown
from stylonet._core.recipe import FILE_NAME, Recipe, parse_recipe
from stylonet._core.settings import OutputSettings, ReadingSettings
from stylonet._version import __version__
from stylonet.cli.convert import convert
from stylonet.cli.job import Job
from stylonet.cli.process import do_without
from stylonet.corpus import demo_corpus, read_text_file
from stylonet.output.folders import Staging, staged
from stylonet.output.result import write_result
from stylonet.text.sources import read_corpus

PathLike = str | os.PathLike[str]

_RERUN_NAME = "rerun.toml"  # for a run's record, where recipe.toml is the recipe that it follows

# These are about the known texts alone.
_DESCRIBING = ("metadata", "join_on", "name_pattern", "author_column", "where", "pool_by")

# The libraries whose versions can change a result.
_LIBRARIES = ("numpy", "scipy", "numba", "sklearn", "igraph", "crategraph_forceatlas2", "chardet")


@dataclass(frozen=True)
class Report:
    """What a run found, what the user should know, and where the files are.

    Attributes
    ----------
    findings
        What was found, in words.
    notes
        What was left out or is doubtful.
    folder
        Where the results are.
    files
        Their names.

    Examples
    --------
    >>> report = sn.run("demo", output="addresses", figures=False)
    >>> "edges.csv" in report.files
    True
    """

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
    """Do what ``stylonet COMMAND INPUTS --options`` does, with a recipe to repeat it.

    Parameters
    ----------
    command
        Such as ``network`` or ``attribute``.
    *inputs
        The paths that the command takes.
    output
        The folder to write to. Unless given, a new one in ``outputs/``.
    force
        Replace earlier results there, but never an input or a file of your own.
    **options
        The command's options, with ``_`` for ``-``.

    Returns
    -------
    Report
        The findings, the notes and the names of the files.

    Examples
    --------
    >>> sn.run("demo", output="addresses", mfw=300, figures=False).findings[0]
    '249 texts, 1 snapshot, ...'
    """
    if command not in COMMANDS:
        raise InputError(f"{command!r} is not a command.{did_you_mean(command, COMMANDS)}")
    names = COMMANDS[command].inputs
    if len(inputs) != len(names):
        raise InputError(f"{command} takes {' and '.join(names) or 'no input'}.")
    paths = {name: typed_path(path) for name, path in zip(names, inputs, strict=True)}
    return _follow(Recipe(command, paths, options), output, force)


def rerun(recipe: PathLike, *, output: PathLike | None = None, force: bool = False) -> Report:
    """Repeat an earlier run.

    Parameters
    ----------
    recipe
        Its ``recipe.toml``, or the folder of results that holds it.
    output
        The folder to write to. Unless given, a new one in ``outputs/``.
    force
        Replace earlier results there, but never an input or a file of your own.

    Returns
    -------
    Report
        As from `run`. Its notes name any input or library that has changed since.

    Examples
    --------
    >>> first = sn.run("demo", output="first", figures=False)
    >>> sn.rerun("first", output="second").findings == first.findings
    True
    """
    stored, path = read_recipe(recipe)
    return _follow(stored, output, force, path)


def read_recipe(place: PathLike) -> tuple[Recipe, Path]:
    """The recipe in a file or a folder of results, and its path."""
    path = typed_path(place)
    path = path / FILE_NAME if path.is_dir() else path
    return parse_recipe(read_text_file(path), path), path


def _follow(recipe: Recipe, output: PathLike | None, force: bool, *kept_at: Path) -> Report:
    command = COMMANDS[recipe.command]
    declared = options_of(command)
    refuse_unknown(recipe.settings, list(declared), command.name)
    settings = command.settings.pick(recipe.settings)
    reading = ReadingSettings.pick(recipe.settings)
    drawing = OutputSettings.pick(recipe.settings)
    if not drawing.figures:
        do_without("matplotlib")  # igraph would load it, which takes a third of a small run
    values = settings.values() | reading.values() | drawing.values()
    files = {
        name: value
        for name, value in values.items()
        if declared[name].kind.names_file(value) and declared[name].recorded and value is not None
    }
    for name, value in files.items():
        if not isinstance(value, Path) or not value.is_file():
            raise InputError(f"{flag_name(name)} needs a file that exists; got {value}.")
    sources = [typed_path(path) for path in recipe.inputs.values()]
    if output is not None:
        _refuse_among_texts(typed_path(output), sources)
    stem = "-".join([*(path.resolve().stem for path in sources[:1]), command.name])
    with staged(output, [*kept_at, *sources, *files.values()], force=force, stem=stem) as staging:
        folder, target = staging.folder, staging.target
        record = _RERUN_NAME if staging.inputs_among([FILE_NAME]) else FILE_NAME
        staging.refuse_to_replace([record])  # now, rather than after the work
        with closing(
            Job(recipe.inputs, files.values(), reading, folder, target, drawing.figures)
        ) as job:
            findings = _analyse(command, job, settings) if command.function else convert(job)
            written = tuple(sorted(file.name for file in folder.iterdir()))
            done = Recipe(command.name, recipe.inputs, values, job.hashes(), _versions(), written)
        staging.inputs.extend(done.hashes)
        record = _write_record(done, staging, record)
        job.note(_differences(recipe, done))
        if record != FILE_NAME:
            job.note([f"{FILE_NAME} is as you left it. This run is recorded in {record}."])
    return Report(tuple(findings), job.notes, target, (*written, record))


def _analyse(command: Command, job: Job, settings: Settings) -> list[str]:
    """Read, analyse and write. A command with no input takes the demo's texts."""
    corpora = [
        job.corpus(name, **dict.fromkeys(_DESCRIBING if each.questioned else ()))
        for name, each in command.inputs.items()
    ] or [job.use(read_corpus(demo_corpus(), settings=job.reading))]
    result = getattr(stylonet, command.function)(*corpora, settings=settings)
    job.note([*result.notes, *write_result(result, job.folder, job.figures)])
    return list(result.findings)


def _refuse_among_texts(target: Path, sources: list[Path]) -> None:
    if target.is_dir() and any(path.is_dir() and path.samefile(target) for path in sources):
        raise OutputError(f"{target} holds the texts. Give the output a folder of its own.")


def _write_record(done: Recipe, staging: Staging, name: str) -> str:
    """Record the run as `name`, unless the recipe there says the same. Gives the record's name."""
    # TOML cannot hold a file name that is not Unicode; a "?" stands for each such byte.
    content = done.to_toml(staging.target).encode(errors="replace")
    if name != FILE_NAME and (staging.target / FILE_NAME).read_bytes() == content:
        return FILE_NAME
    (staging.folder / name).write_bytes(content)
    return name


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
    return {
        os.path.realpath(path).encode(errors="replace").decode(): hashes[path] for path in hashes
    }
