import pytest

from stylonet import read_corpus
from stylonet.text.tokenizer import Tokenizer


@pytest.fixture
def put(tmp_path):
    """Write files, given as {path: text or bytes}, and return their folder."""

    def write(files, folder="texts"):
        for name, content in files.items():
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / folder

    return write


@pytest.fixture
def saved(put):
    """Write one file, and return its path."""
    return lambda name, content: put({name: content}, "single") / name


@pytest.fixture
def words_of(saved):
    """The words that count in a file, joined by spaces."""

    def read(name, content, **options):
        return " ".join(Tokenizer().words(read_corpus(saved(name, content), **options).read(0)))

    return read
