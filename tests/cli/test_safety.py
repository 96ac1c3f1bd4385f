"""No run costs the user a file."""

import os
import random
import shutil
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import stylonet as sn
from stylonet._core.errors import OutputError
from stylonet.output.folders import staged

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and permissions")
WORDS = ["the", "of", "and", "to", "in", "that", "it", "was", "for", "on", "as", "with"]


def prose(rng):
    return " ".join(rng.choices(WORDS, [rng.random() + 0.1 for _ in WORDS], k=200))


def files_in(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in found}


def hidden_in(folder):
    return sorted(Path(folder).rglob(".stylonet-*"))


@pytest.fixture(autouse=True)
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = random.Random(0)
    for author in ("Grant", "Hayes"):
        Path("c", author).mkdir(parents=True)
        for number in range(3):
            Path("c", author, f"{author}_{number}.txt").write_text(prose(rng))


def network(cli, *arguments):
    return cli("network", "c", "--no-figures", *arguments)


def test_a_converted_recipe_survives_its_run(cli):
    shutil.copytree("c", "study/corpus")
    Path("study/stylo_config.txt").write_text("mfw.min = 10\nmfw.max = 10\n")
    assert cli("convert", "study", "-o", "recipes").status == 0
    recipe = Path("recipes/network.toml").read_bytes()
    assert cli("rerun", "recipes/network.toml", "-o", "recipes", "--force").status == 0
    assert Path("recipes/network.toml").read_bytes() == recipe
    assert Path("recipes/edges.csv").exists()


def test_a_rerun_in_place_renews_the_results_and_keeps_the_recipe(cli):
    cli("features", "c", "-o", "out")
    before = files_in("out")
    assert cli("rerun", "out/recipe.toml", "-o", "out", "--force").status == 0
    assert files_in("out") == before

    recipe = Path("out/recipe.toml")
    edited = recipe.read_text().replace("ngram = 1", "ngram = 2  # pairs")
    recipe.write_text(edited)
    for _ in range(2):
        assert "rerun.toml" in cli("rerun", "out", "-o", "out", "--force").out
    assert recipe.read_text() == edited
    assert "the of" in Path("out/frequencies.csv").read_text()
    cli("rerun", "out/rerun.toml", "-o", "again")
    assert Path("again/frequencies.csv").read_bytes() == Path("out/frequencies.csv").read_bytes()
    assert "recipe.toml" in cli("features", "c", "-o", "out", "--force").err


def test_a_text_with_the_name_of_a_result_is_kept(cli):
    Path("c/Grant/methods.txt").write_text(prose(random.Random(1)))
    before = files_in(".")
    assert "the input methods.txt" in network(cli, "-o", "c/Grant", "--force").err
    assert files_in(".") == before


@pytest.mark.parametrize("manifest", [True, False])
def test_results_hide_no_text_beside_or_below_them(cli, manifest):
    Path("c/Grant/late").mkdir()
    Path("c/Grant/Grant_2.txt").rename("c/Grant/late/Grant_2.txt")
    names = sn.read_corpus("c").names
    assert network(cli, "-o", "c/Grant").status == 0
    if not manifest:
        Path("c/Grant/.stylonet.json").unlink()
    assert sn.read_corpus("c").names == names
    assert sn.read_corpus("c/Grant").names == names[:3]
    assert sn.read_corpus(shutil.make_archive("all", "zip", "c")).names == names
    assert network(cli, "-o", "c/Grant", "--force").status == 0


def test_results_hide_no_table_and_can_be_read_themselves(cli):
    Path("t").mkdir()
    rows = (f"Pierce_{n},{prose(random.Random(n))}\n" for n in range(4))
    Path("t/speeches.csv").write_text("name,text\n" + "".join(rows))
    cli("features", "c", "-o", "t/out")
    assert sn.read_corpus("t").names[0] == "Pierce_0"
    assert sn.read_corpus("t/out").names[0] == "Grant_0"


@pytest.mark.parametrize("link", [pytest.param(os.symlink, marks=posix), os.link, None])
def test_a_result_that_is_read_is_kept_however_it_is_reached(cli, link):
    cli("features", "c", "-o", "out")
    words = Path("out/../out/wordlist.txt")
    if link:
        link(words.resolve(), words := Path("mine.txt"))
    before = files_in(".")
    refused = cli("features", "c", "--word-list", words, "-o", "out", "--force")
    assert "the input wordlist.txt" in refused.err
    assert files_in(".") == before
    assert cli("distances", "c", "--word-list", words, "-o", "out", "--force").status == 0
    assert Path("out/wordlist.txt").read_bytes() == before[Path("out/wordlist.txt")]
    assert not Path("out/frequencies.csv").exists()


def test_an_edited_result_is_the_users(cli):
    network(cli, "-o", "out")
    Path("out/nodes.csv").write_text("In my own words")
    assert "nodes.csv" in network(cli, "-o", "out", "--force").err
    assert cli("distances", "c", "-o", "out", "--force").status == 0
    assert "nodes.csv" in network(cli, "-o", "out", "--force").err
    assert Path("out/nodes.csv").read_text() == "In my own words"


def test_a_copied_recipe_claims_no_file_beside_it(cli):
    network(cli, "-o", "out")
    Path("paper").mkdir()
    shutil.copy("out/recipe.toml", "paper")
    Path("paper/methods.txt").write_text("mine")
    assert "methods.txt" in cli("rerun", "paper", "-o", "paper", "--force").err
    assert Path("paper/methods.txt").read_text() == "mine"


@posix
@pytest.mark.parametrize("seed", range(12))
def test_any_runs_leave_inputs_and_the_users_files_as_they_were(seed):
    rng = random.Random(seed)
    folders = [Path(name) for name in (".", "out", "c/Grant", "c/new")]
    names = ["methods.txt", "Methods.TXT", "wordlist.txt", "edges.csv", "recipe.toml", "notes.md"]
    Path("linked").symlink_to("c/Grant")
    theirs, n_done = files_in("."), 0
    for step in range(10):
        if rng.random() < 0.3:  # the user writes a file, or edits a result
            path = rng.choice(folders) / rng.choice(names)
            path.parent.mkdir(exist_ok=True)
            path.write_text(prose(rng))
            theirs = {each: each.read_bytes() for each in (*theirs, path)}
        output, force = rng.choice([*folders, Path("linked"), None]), rng.random() < 0.8
        recipes, lists = (sorted(Path().rglob(name)) for name in ("re*.toml", "wordlist.txt"))
        read = rng.choice([None, *recipes, *lists])
        kept = theirs | ({read: read.read_bytes()} if read else {})
        before = files_in(".")
        try:
            if read in recipes:
                sn.rerun(read, output=output, force=force)
            else:
                options = {"output": output, "force": force, "cache": rng.choice([None, output])}
                if read:
                    options["word_list"] = Path(f"list{step}")
                    rng.choice([os.link, os.symlink])(read.resolve(), options["word_list"])
                command = rng.choice(["network", "features", "distances"])
                sn.run(command, "c", figures=False, **options)
            n_done += 1
        except sn.StylonetError:
            kept = before
        assert {path: path.read_bytes() for path in kept} == kept
        assert not hidden_in(".")
    assert n_done


def test_two_runs_at_once_get_two_folders_and_never_share_one():
    with staged(None) as first, staged(None) as second:
        (first.folder / "a.csv").write_text("first")
        (second.folder / "a.csv").write_text("second")
        with pytest.raises(OutputError, match="Another run"), staged(first.target, force=True):
            pass
    assert Path("outputs/results/a.csv").read_text() == "first"
    assert Path("outputs/results-2/a.csv").read_text() == "second"
    assert not hidden_in(".")


@pytest.mark.parametrize("output", [None, "outputs/other", "outputs"])
def test_a_killed_runs_leftovers_are_cleared_but_not_a_live_runs(cli, output):
    Path("outputs").mkdir()
    script = f"""
from stylonet.output.folders import staged
with staged({output!r}) as staging:
    (staging.folder / "half.csv").touch()
    print(flush=True)
    input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        process.stdout.readline()
        assert cli("distances", "c").status == 0
        assert list(Path().rglob("half.csv"))
        process.kill()
        process.wait()
    Path("outputs/.stylonet-notes.lock").write_text("mine")
    assert cli("distances", "c").status == 0
    assert hidden_in(".") == [Path("outputs/.stylonet-notes.lock")]


@posix
def test_results_have_ordinary_permissions(cli):
    Path("shared").mkdir()
    with suppress(PermissionError):
        Path("shared").chmod(0o2775)
    Path("shared/plain").mkdir()
    Path("shared/plain/file").touch()
    cli("distances", "c", "-o", "shared/out")
    for ours, plain in [("out", "plain"), ("out/distances.csv", "plain/file")]:
        assert len({stat.S_IMODE(Path("shared", n).stat().st_mode) for n in (ours, plain)}) == 1


def test_a_result_that_another_program_holds_open_is_named(cli, monkeypatch):
    network(cli, "-o", "out")
    before, rename = files_in("."), Path.rename

    def as_on_windows(source, target):
        if source == Path("out/nodes.csv"):
            raise PermissionError(13, "In use", str(source))
        rename(source, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    assert "nodes.csv: In use. Close it" in network(cli, "-o", "out", "--force").err
    assert files_in(".") == before
