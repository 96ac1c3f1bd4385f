import errno
import os
import shutil
import signal
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

import stylonet as sn
from stylonet._core.commands import COMMANDS


def contents(folder):
    return {
        str(f.relative_to(folder)): f.is_file() and f.read_bytes() for f in Path(folder).rglob("*")
    }


@pytest.fixture
def earlier(cli, addresses, tmp_path):
    assert cli("network", addresses, "-o", "out", "--no-figures", "--mfw", "100").status == 0
    return contents(tmp_path)


@pytest.mark.parametrize("command", ["", *COMMANDS, "rerun"])
def test_help(cli, command):
    result = cli(*command.split(), "--help")
    assert result.status == 0
    assert f"usage: stylonet {command}" in result.out


def test_help_loads_no_heavy_package():
    code = "import sys, stylonet.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_every_public_name_loads():
    assert all(callable(getattr(sn, name)) for name in sn.__all__)


def test_demo_writes_a_finished_map(cli):
    result = cli("demo")
    assert "249 texts" in result.out
    expected = {
        "network.gexf",
        "network.png",
        "network.svg",
        "index.html",
        "methods.txt",
        "nodes.csv",
    }
    assert expected <= contents("outputs/demo").keys()


def test_demo_follows_the_reading_options(cli):
    assert "12 texts" in cli("demo", "--where", "year<1801", "--no-figures").out


def test_our_own_files_among_the_texts_are_not_counted(cli, addresses):
    shutil.copytree(addresses, "texts")
    Path("texts/mine.txt").write_text("the\nof\n")
    options = ["--stop-words", "texts/mine.txt", "--cache", "texts/saved", "-o", "texts/out"]
    for _ in range(2):
        assert "between 40 texts" in cli("distances", "texts", *options, "--force").out


def test_each_run_gets_a_new_folder(cli, addresses):
    for _ in range(2):
        cli("distances", addresses)
    stem = f"{addresses.name}-distances"
    assert sorted(path.name for path in Path("outputs").iterdir()) == [stem, f"{stem}-2"]


def test_results_are_kept_unless_forced(cli, addresses, earlier, tmp_path):
    assert "--force" in cli("distances", addresses, "-o", "out").err
    assert contents(tmp_path) == earlier


def test_force_replaces_our_files_and_no_others(cli, addresses, earlier):
    Path("out/notes.txt").write_text("mine")
    assert cli("distances", addresses, "-o", "out", "--force").status == 0
    assert contents("out").keys() == {
        "distances.csv",
        "methods.txt",
        "recipe.toml",
        "notes.txt",
        ".stylonet.json",
    }


def test_a_users_file_of_the_same_name_is_kept(cli, addresses):
    Path("distances.csv").write_text("mine")
    assert "distances.csv" in cli("distances", addresses, "-o", ".").err
    assert contents(".") == {"distances.csv": b"mine"}


def test_force_never_removes_an_input(cli, addresses):
    cli("features", addresses, "-o", "out")
    table = Path("out/frequencies.csv").read_bytes()
    cli("distances", "out/frequencies.csv", "-o", "out", "--force")
    assert Path("out/frequencies.csv").read_bytes() == table


@pytest.mark.parametrize(
    ("fault", "message"),
    [(KeyboardInterrupt(), "Interrupted"), (OSError(errno.ENOSPC, "No space"), "disk is full")],
)
@pytest.mark.parametrize("output", ["out", "new/folder"])
def test_a_failed_run_changes_nothing(
    cli, addresses, earlier, tmp_path, monkeypatch, fault, message, output
):
    def fail(*_):
        raise fault

    monkeypatch.setattr("stylonet.stylometry.network.result.write_graphml", fail)
    assert message in cli("network", addresses, "-o", output, "--force", "--no-figures").err
    assert contents(tmp_path) == earlier


@pytest.mark.parametrize("moves", [0, 2, 8])
def test_an_interrupt_among_the_last_renames_undoes_them(
    cli, addresses, earlier, tmp_path, monkeypatch, moves
):
    rename, calls = Path.rename, iter(range(99))

    def interrupted(source, target):
        rename(source, target)
        if next(calls) == moves:
            raise KeyboardInterrupt

    monkeypatch.setattr(Path, "rename", interrupted)
    assert cli("network", addresses, "-o", "out", "--force", "--no-figures").status == 130
    assert contents(tmp_path) == earlier


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")
def test_real_ctrl_c_and_a_real_write_failure_leave_results_whole(addresses, earlier, tmp_path):
    import resource

    command = [sys.executable, "-m", "stylonet", "network", addresses, "-o", "out", "--force"]
    process = subprocess.Popen(
        [*command, "--sample-size", "300"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and not list(tmp_path.glob("out/.stylonet-*/new/network.gexf")):
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert b"Interrupted" in process.communicate()[1]
    assert contents(tmp_path) == earlier

    limited = subprocess.run(
        [*command, "--no-figures"],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
    )
    assert b"disk is full" in limited.stderr
    assert contents(tmp_path) == earlier


@pytest.mark.parametrize(
    "arguments",
    [
        "network --sample-size 400 --weights log --bootstrap 5 --no-figures",
        "network --sample-size 900 --random-samples 2 --seed 7 --communities louvain",
        "features --ngram 2",
        "distances --distance eder",
    ],
)
def test_rerun_gives_the_same_bytes_on_other_threads(cli, addresses, monkeypatch, arguments):
    command, *options = arguments.split()
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")
    assert cli(command, addresses, "-o", "first", *options).status == 0
    monkeypatch.setenv("NUMBA_NUM_THREADS", "3")
    assert "since the recipe" not in cli("rerun", "first/recipe.toml", "-o", "second").out
    assert contents("second") == contents("first")


def test_rerun_names_changed_inputs_after_the_study_has_moved(cli, addresses):
    shutil.copytree(addresses, "study/texts")
    Path("study/stop.txt").write_text("the\n")
    cli("distances", "study/texts", "-o", "study/out", "--stop-words", "study/stop.txt")
    Path("study").rename("moved")
    Path("moved/stop.txt").write_text("of\n")
    Path("moved/texts/Coolidge_1923.txt").rename("moved/texts/Coolidge_1900.txt")
    changed, added, missing = cli("rerun", "moved/out").out.splitlines()[:3]
    assert "Changed" in changed and "stop.txt" in changed
    assert "Added" in added and "Coolidge_1900" in added
    assert "Missing" in missing and "Coolidge_1923" in missing


def test_a_recipe_of_format_1_opens(cli, addresses):
    shutil.copytree(addresses, "texts")
    Path("mine.toml").write_text(
        'format = 1\ncommand = "distances"\n[inputs]\ncorpus = "texts"\n[settings]\nmfw = [50]\n'
    )
    assert "on 50 words" in cli("rerun", "mine.toml", "-o", "out").out
    recipe = tomllib.loads(Path("out/recipe.toml").read_text())
    assert (recipe["format"], recipe["inputs"], len(recipe["sha256"])) == (
        1,
        {"corpus": "../texts"},
        40,
    )


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('format = 2\ncommand = "demo"', "Upgrade"),
        ('command = "demo"\n[settings]\nmwf = 3', "mwf"),
        ('command = "demo"\n[settings]\ncache = "elsewhere"', "cache"),
        ('command = "network"', "corpus"),
        ("command = demo", "line 1"),
    ],
)
def test_a_bad_recipe_is_explained(cli, text, named):
    Path("mine.toml").write_text(text)
    error = cli("rerun", "mine.toml").err
    assert "mine.toml" in error and named in error


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
def test_a_file_name_that_is_not_unicode_can_be_rerun(cli, addresses):
    shutil.copytree(addresses, "texts")
    Path("texts/Coolidge_1923.txt").rename(os.fsdecode(b"texts/Caf\xe9_1.txt"))
    assert cli("distances", "texts", "-o", "first").status == 0
    assert "since the recipe" not in cli("rerun", "first", "-o", "second").out
    assert contents("second") == contents("first")
