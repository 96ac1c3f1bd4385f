"""The conventions that every public name keeps."""

import doctest
import inspect
import re
import typing

import pytest

import stylonet as sn
from stylonet._core.commands import COMMANDS, for_python

PUBLIC = {name: getattr(sn, name) for name in sn.__all__}
FUNCTIONS = [name for name, value in PUBLIC.items() if not inspect.isclass(value)]
CLASSES = [name for name in PUBLIC if name not in FUNCTIONS]


def sections(value):
    _, *parts = re.split(r"^(\w[\w ]*)\n-{3,}\n", inspect.getdoc(value), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def entries(section):
    lines = re.findall(r"^\**(\w[\w, *]*?)(?: :.*)?\n +\S", section, re.MULTILINE)
    return {name.strip(" *") for line in lines for name in line.split(",")}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_explains_and_types_its_parameters_and_result(name):
    found, signature = sections(PUBLIC[name]), inspect.signature(PUBLIC[name])
    explained = entries(found.get("Parameters", "") + found.get("Other Parameters", ""))
    assert explained == set(signature.parameters)
    assert "Returns" in found or signature.return_annotation is None
    annotations = [
        each.annotation for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD
    ]
    assert not {typing.Any, signature.empty} & {*annotations, signature.return_annotation}
    hidden = [each for each in signature.parameters.values() if each.kind == each.VAR_KEYWORD]
    assert not hidden or name == "run"  # its options depend on the command


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_explains_its_attributes_and_methods(name):
    assert sections(PUBLIC[name]).keys() & {"Attributes", "Parameters"}
    for member, value in vars(PUBLIC[name]).items():
        if member[0] != "_" and (inspect.isfunction(value) or isinstance(value, property)):
            assert inspect.getdoc(getattr(PUBLIC[name], member)), member


@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = sections(PUBLIC[name])["Examples"]
    example = doctest.DocTestParser().get_doctest(text, {"sn": sn}, name, None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("name", [name for name in PUBLIC if name.startswith("plot_")])
def test_every_plot_takes_axes(name):
    assert inspect.signature(PUBLIC[name]).parameters["ax"].default is None


@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - {"convert"}))
def test_a_command_is_a_public_function_with_the_same_options(command):
    signature = inspect.signature(PUBLIC[COMMANDS[command].function])
    assert dict(COMMANDS[command].settings.options()).keys() <= signature.parameters.keys()
    assert issubclass(signature.return_annotation, sn.Result)
    assert signature.return_annotation in PUBLIC.values()


@pytest.mark.parametrize(
    ("message", "respelled"),
    [
        ("--sample-size 500 is too high.", "`sample_size=500` is too high."),
        ("--sample-size 5,000 is too high.", "`sample_size` 5,000 is too high."),
        ("Try --distance cosine-delta.", "Try `distance='cosine-delta'`."),
        ("Lower --mfw, or add --keep-case to it.", "Lower `mfw`, or add `keep_case=True` to it."),
        ("Add --no-smooth (or --by instead).", "Add `smooth=False` (or `by` instead)."),
        ("Try `stylonet tree --mfw 5`.", "Try `stylonet tree --mfw 5`."),
        ("a--mfw.txt, --mfw.txt and --unknown", "a--mfw.txt, --mfw.txt and --unknown"),
    ],
)
def test_options_are_spelled_as_arguments(message, respelled):
    assert for_python(message) == respelled


def test_an_error_names_the_option_as_its_user_typed_it(cli):
    with pytest.raises(sn.InputError, match=r"^`sample_size` must be"):
        sn.consensus_network("texts", sample_size=0)
    assert "--sample-size must be" in cli("network", "texts", "--sample-size", 0).err
