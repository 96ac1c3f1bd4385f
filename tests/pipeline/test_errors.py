import pytest

import stylonet as sn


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
