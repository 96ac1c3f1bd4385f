"""However real texts are saved, they give the clean folder's counts and links."""

import pickle
import re
import unicodedata

import numpy as np
import pytest

import stylonet as sn
from benchmarks import saved_as
from stylonet.corpus import read_word_list


@pytest.fixture(scope="module")
def texts(corpus_folder):
    return {path.stem: path.read_text("utf-8") for path in corpus_folder("sotu40").glob("*.txt")}


def links(corpus, **options):
    edges = sn.consensus_network(corpus, **options).edges
    return {(source, target): weight for source, target, weight, *_ in edges.to_numpy().tolist()}


@pytest.fixture(scope="module")
def clean(corpus_folder):
    table = sn.frequency_table(corpus_folder("sotu40"), mfw=100_000)
    return table, links(corpus_folder("sotu40"))


def assert_same(source, clean):
    table = sn.frequency_table(source, mfw=100_000)
    assert (table.names, table.words) == (clean[0].names, clean[0].words)
    np.testing.assert_array_equal(table.values, clean[0].values)
    assert links(table) == clean[1]


@pytest.mark.parametrize(
    "form", [*sorted(saved_as.FILES.keys() - {"pdf"}), *saved_as.TABLES, "zip"]
)
def test_formats(form, texts, clean, tmp_path):
    corpus = sn.read_corpus(saved_as.save(texts, form, tmp_path))
    assert_same(corpus, clean)
    assert pickle.loads(pickle.dumps(corpus.texts[0])).read().text == corpus.read(0)
    if form in saved_as.FILES and form != "plain":
        assert any(note.startswith("Removed") for note in corpus.notes)


def strongest(edges):
    ends = {name for pair in edges for name in pair}
    return {name: max((pair for pair in edges if name in pair), key=edges.get) for name in ends}


def test_pdf_gives_the_same_strongest_links(texts, clean, tmp_path):
    table = sn.frequency_table(saved_as.save(texts, "pdf", tmp_path), mfw=100_000)
    assert not any(saved_as.INTRUDER in word for word in table.words)
    assert strongest(links(table)) == strongest(clean[1])


ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "iso-8859-1")


def test_encodings_line_ends_and_typography_mixed_in_one_corpus(texts, clean, put):
    files = {}
    for number, (name, text) in enumerate(texts.items()):
        encoding = ENCODINGS[number % len(ENCODINGS)]
        ends = ("\n", "\r\n", "\r")
        text = text.replace("\n", ends[number // len(ENCODINGS) % 3]).replace("'", "’")
        text = text.replace("tion", "\xadtion")
        text = unicodedata.normalize("NFD", text) if encoding.startswith("utf") else text
        files[f"{name}.txt"] = text.encode(encoding, "replace")
    assert_same(put(files), clean)


@pytest.mark.parametrize("encoding", ["cp1250", "iso-8859-2", "utf-16"])
def test_polish_code_pages(encoding, corpus_folder, saved):
    for path in sorted(corpus_folder("polish100").iterdir())[::10]:
        data = path.read_text("utf-8-sig")[:20_000].encode(encoding, "ignore")
        assert sn.read_corpus(saved(path.name, data)).read(0) == data.decode(encoding)


def test_texts_in_python(texts, clean):
    import pandas as pd

    assert_same(pd.DataFrame({"name": list(texts), "text": list(texts.values())}), clean)
    assert_same(pd.Series(texts), clean)


@pytest.mark.parametrize(
    "options", [{}, {"ngram": 2}, {"features": "chars", "ngram": 3}, {"tokenizer": "English.all"}]
)
def test_tables_from_features(options, corpus_folder, tmp_path):
    folder, output = corpus_folder("sotu40"), tmp_path / "features"
    sn.run("features", folder, output=output, mfw=1000, **options)
    table, expected = sn.frequency_table(folder, mfw=1000, **options), links(folder, **options)
    for source in (output / "frequencies.csv", output / "table_with_frequencies.txt", output):
        corpus = sn.read_corpus(source)
        assert (corpus.names, corpus.table.words) == (table.names, table.words)
        assert links(corpus) == expected
    assert read_word_list(output / "wordlist.txt") == table.words
    assert links(folder, word_list=output / "wordlist.txt", **options) == expected


def test_eltec_novels_link_to_their_authors(corpus_folder):
    corpus = sn.read_corpus(corpus_folder("eltec10"))
    author = dict(zip(corpus.names, corpus.column("author"), strict=True))
    assert all(author[name].startswith(name.split("_")[1]) for name in corpus.names)
    assert len(set(author.values())) == 4
    kin = {name for pair in links(corpus) for name in pair if author[pair[0]] == author[pair[1]]}
    assert kin == set(corpus.names)


def test_eltec_header_words_are_not_counted(corpus_folder):
    only_in_headers = set()
    parts = [p.read_text("utf-8").lower() for p in corpus_folder("eltec10").glob("*.xml")]
    parts = [re.sub(r"<(?!/teiheader)[^>]*>", " ", p).split("</teiheader>") for p in parts]
    for header, _ in parts:
        only_in_headers |= set(re.findall(r"[^\W\d_]+", header))
    only_in_headers -= set(re.findall(r"[^\W\d_]+", " ".join(body for _, body in parts)))
    assert {"eltec", "zenodo", "burnard"} <= only_in_headers
    assert only_in_headers.isdisjoint(
        sn.frequency_table(corpus_folder("eltec10"), mfw=100_000).words
    )
