import os
import subprocess
import sys

import numba
import pytest

import stylonet as sn
from stylonet._core.jit import kernel


@pytest.fixture
def texts(tmp_path):
    folder = tmp_path / "texts"
    folder.mkdir()
    for at, name in enumerate(["A_1", "A_2", "B_1", "B_2"]):
        (folder / f"{name}.txt").write_text("the cat sat on the mat and " * 5 + "it purred " * at)
    return folder


def assert_refused(result, tmp_path, *named):
    assert result.status != 0
    [line] = [line for line in result.err.splitlines() if not line.startswith("Compiling")]
    assert all(name in line for name in named), line
    assert [path.name for path in tmp_path.iterdir()] == ["texts"]


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("Empty.txt", b"", ["Empty.txt"]),
        ("Digits.txt", b"1 2 3", ["Digits.txt", "no words"]),
        ("Binary.txt", bytes(range(256)) * 20, ["Binary.txt", "binary"]),
        ("A_1.md", b"the same name", ["A_1.txt", "A_1.md"]),
    ],
)
def test_a_bad_file_is_named(cli, texts, tmp_path, name, content, named):
    (texts / name).write_bytes(content)
    assert_refused(cli("network", texts), tmp_path, *named)


def test_missing_empty_and_thin_folders(cli, texts, tmp_path):
    assert_refused(cli("network", "nowhere"), tmp_path, "nowhere")
    (texts / "B_2.txt").unlink()
    assert_refused(cli("network", texts), tmp_path, "at least 4 texts; got 3")
    for file in texts.iterdir():
        file.unlink()
    assert_refused(cli("network", texts), tmp_path, "texts")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--mfw 0", "--mfw"),
        ("--mfw 500:100:100", "--mfw"),
        ("--mfw 1,000", "thousands"),
        ("--mfw 1,500", "thousands"),
        ("--mfw 1:99999999999:1", "--mfw"),
        ("--culling 101", "--culling"),
        ("--distance burrows", "cosine-delta"),
        ("--neighbors 2 --neighbors 3", "--neighbors"),
        ("--neighbours 2", "Did you mean --neighbors?"),
        ("--neighbors", "--neighbors"),
        ("--sample-size 10 --sample-overlap 10", "--sample-overlap"),
        ("--sample-overlap 10", "--sample-size"),
        ("--sample-size 9000", "--sample-size"),
        ("--start-at 9000", "--start-at"),
        ("--color-by genre", "genre"),
        ("--link-across genre", "genre"),
        ("--word-list absent.txt", "absent.txt"),
        ("--features chars --stop-list en", "--features"),
        ("more", "more"),
    ],
)
def test_an_impossible_option_is_named(cli, texts, tmp_path, options, named):
    assert_refused(cli("network", texts, *options.split()), tmp_path, named)


def test_misspellings_get_a_suggestion(cli, texts, tmp_path):
    assert_refused(cli("netwrok"), tmp_path, "Did you mean network?")
    with pytest.raises(sn.InputError, match="Did you mean neighbors"):
        sn.consensus_network(texts, neighbours=2)


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize(
    "arguments",
    [
        "network texts/loop",
        "network texts",
        "rerun texts/loop",
        "convert texts/loop",
        *(f"network . {flag} texts/loop" for flag in ("-o", "--cache", "--metadata")),
        "network . --word-list texts/loop/below",
    ],
)
def test_a_link_that_leads_back_to_itself_is_named(cli, texts, tmp_path, arguments):
    (texts / "loop").symlink_to("loop")
    assert_refused(cli(*arguments.split()), tmp_path, "loop", "link")


def in_new_process(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.parametrize("count", ["0", "-1", "abc"])
def test_a_bad_thread_count_gets_one_line(texts, count):
    done = in_new_process("-m", "stylonet", "network", texts, NUMBA_NUM_THREADS=count)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "NUMBA_NUM_THREADS" in line


@pytest.mark.parametrize("module", ["stylonet._core.settings", "numpy"])
@pytest.mark.parametrize("fate", ["raised", "disguised", "swallowed"])
def test_ctrl_c_while_modules_load_gets_one_line(texts, tmp_path, module, fate):
    script = f"""
import signal, sys, time

def raised(*_):
    signal.raise_signal(signal.SIGINT)

def disguised():
    try:
        raised()
    except KeyboardInterrupt:
        raise ImportError from None

def swallowed():
    type("Finalised", (), dict(__del__=raised))()
    time.sleep(20)

class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            {fate}()

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
from stylonet.cli import main
main()
"""
    done = in_new_process("-c", script, "network", texts, "-o", tmp_path / "out")
    [line] = done.stderr.splitlines()
    assert done.returncode == 130 and "Interrupted" in line
    assert list(tmp_path.iterdir()) == [texts]


@pytest.mark.parametrize("suffix", [".nbc", ".nbi"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_damaged_compile_cache_is_made_anew(tmp_path, monkeypatch, suffix, share):
    def double(number):
        return 2 * number

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    kernel()(double)(1)
    [path] = tmp_path.rglob(f"*{suffix}")
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    for n_hits in (0, 1):
        compiled = kernel()(double)
        assert compiled(21) == 42
        assert compiled.stats.cache_hits.total() == n_hits
