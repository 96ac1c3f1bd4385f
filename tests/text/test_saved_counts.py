import os
import shutil

import pytest

import stylonet as sn
from stylonet.text import saved
from stylonet.text.bags import Counter


@pytest.fixture
def corpus(addresses, tmp_path):
    (tmp_path / "texts").mkdir()
    for file in sorted(addresses.iterdir())[:5]:
        shutil.copy(file, tmp_path / "texts")
    return tmp_path / "texts"


@pytest.fixture
def recounted(corpus, tmp_path, monkeypatch):
    """Run with the cache, check it against a run without, and give the number of texts counted."""
    texts, count = [], Counter.count
    monkeypatch.setattr(
        Counter, "count", lambda self, new: (texts.extend(new), count(self, new))[1]
    )

    def run(**options):
        expected = sn.frequency_table(corpus, **options)
        texts.clear()
        table = sn.frequency_table(corpus, cache=tmp_path / "cache", **options)
        assert table.to_frame().equals(expected.to_frame())
        assert table.corpus.notes == expected.corpus.notes
        return len(texts)

    assert run() == 5
    return run


def test_other_settings_reuse_the_counts(recounted):
    assert recounted(mfw=50, culling=40, start_at=3, stop_list="en", seed=4) == 0


@pytest.mark.parametrize(
    "options",
    [{"keep_case": True}, {"ngram": 2}, {"sample_size": 500}, {"tokenizer": "English.all"}],
)
def test_other_features_are_counted_anew(recounted, options):
    assert recounted(**options) == 5


def test_only_added_texts_are_counted_and_their_notes_are_kept(recounted, corpus):
    start, end = (f"*** {edge} OF THE PROJECT GUTENBERG EBOOK X ***" for edge in ("START", "END"))
    (corpus / "New_1.txt").write_text(f"Licence\n{start}\nthe new words\n{end}\nLicence")
    assert recounted() == 1
    assert recounted() == 0


def test_an_edit_that_keeps_size_and_date_is_seen(recounted, corpus):
    file = next(corpus.iterdir())
    before = file.stat()
    file.write_bytes(file.read_bytes().replace(b" the ", b" and "))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert recounted() == 1


def test_damaged_files_are_replaced(recounted, tmp_path):
    cut, changed, *_ = (tmp_path / "cache").rglob("*.counts")
    cut.write_bytes(cut.read_bytes()[:10])
    changed.write_bytes(changed.read_bytes().replace(b"congress", b"progress"))
    assert recounted() == 2
    assert recounted() == 0


def test_one_file_cannot_pass_for_another(recounted, tmp_path):
    first, second, *_ = (tmp_path / "cache").rglob("*.counts")
    first.write_bytes(second.read_bytes())
    assert recounted() == 1


def test_another_version_of_the_program_counts_anew(recounted, monkeypatch):
    monkeypatch.setattr(saved, "_program_digest", lambda: "later")
    assert recounted() == 5
