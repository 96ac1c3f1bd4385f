"""``stylonet convert``"""

import os
import shlex
from pathlib import Path

from stylonet._core.recipe import Recipe
from stylonet.cli.job import Job
from stylonet.cli.stylo_config import translate_config


def convert(job: Job) -> list[str]:
    """Write a recipe for the network, and one for the tree or map that stylo would draw."""
    path = job.inputs["config"]
    path = path / "stylo_config.txt" if path.is_dir() else path
    translation = translate_config(path)
    job.hash_files([path])
    job.note(translation.notes)
    findings = []
    for command, options in translation.commands.items():
        recipe = Recipe(command, {"corpus": translation.corpus}, options)
        name = f"{command}.toml"
        (job.folder / name).write_text(recipe.to_toml(job.target), "utf-8", newline="\n")
        job.hash_files(
            each for each in options.values() if isinstance(each, Path) and each.is_file()
        )
        findings.append(f"For the {command}: stylonet rerun {_quoted(job.target / name)}")
    return findings


def _quoted(path: Path) -> str:
    # Windows' Command Prompt knows no single quotes.
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
