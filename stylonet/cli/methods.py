"""The methods paragraph of a result or of a stored run."""

from os import PathLike
from pkgutil import resolve_name

from stylonet._core.commands import COMMANDS
from stylonet._core.errors import InputError
from stylonet._core.settings import ReadingSettings
from stylonet._version import __version__
from stylonet.cli.runner import read_recipe
from stylonet.output.methods import paragraph
from stylonet.output.result import Result


def methods_paragraph(source: Result | str | PathLike[str]) -> str:
    """Describe an analysis, for a paper.

    Parameters
    ----------
    source
        Any result, or the recipe (or its folder) of a network, tree, map, audit or similarity.
        A result says more: a recipe cannot tell how many texts and words there were.

    Returns
    -------
    str
        The paragraph and, after a blank line, its references.

    Examples
    --------
    >>> print(sn.methods_paragraph(sn.consensus_network(sn.demo_corpus())))
    The corpus held 249 texts. ...
    """
    if isinstance(source, Result):
        return source.methods()
    if not isinstance(source, str | PathLike):
        raise InputError(f"Give a result or a recipe's path; got {type(source).__name__}.")
    recipe, path = read_recipe(source)
    command = COMMANDS[recipe.command]
    if not command.methods:
        raise InputError(
            f"A recipe tells too little of {command.name}. See methods.txt beside {path}, "
            "or rerun it."
        )
    settings = command.settings.pick(recipe.settings)
    return paragraph(
        resolve_name(command.methods)(settings, None),
        settings,
        [ReadingSettings.pick(recipe.settings)],
        version=recipe.versions.get("stylonet", __version__),
    )
