import subprocess
import sys

import pytest

SCRIPT = """
import sys, stylonet.cli
try:
    {start}
finally:
    print(*(bool(sys.modules.get(name)) for name in ("igraph", "matplotlib")))
"""


def loaded(start, *arguments):
    command = [sys.executable, "-c", SCRIPT.format(start=start), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Warning" not in done.stderr
    return done.stdout.splitlines()[-1].split()


@pytest.mark.parametrize(("flags", "drawn"), [(["--no-figures"], "False"), ([], "True")])
def test_a_command_loads_matplotlib_only_to_draw(addresses, tmp_path, flags, drawn):
    for arguments in (
        ["network", addresses, *flags, "-o", tmp_path / "first"],
        ["rerun", tmp_path / "first", "-o", tmp_path / "again"],
    ):
        assert loaded("stylonet.cli.main()", *arguments) == ["True", drawn]


def test_a_run_from_python_leaves_matplotlib_to_its_caller(addresses, tmp_path):
    start = "stylonet.run('network', sys.argv[1], output=sys.argv[2], figures=False); import pylab"
    assert loaded(start, addresses, tmp_path / "out") == ["True", "True"]
