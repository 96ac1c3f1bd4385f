import bz2
import gzip
import json
import struct

import pytest

from stylonet import InputError, count_words, read_corpus
from stylonet.corpus import limits

BODY = {"The": {"DT": 2}, "the": {"DT": 3, "X": 1}, "well-known": {"JJ": 1}, "n't": {"RB": 1}}
NO_WORDS = {",": {",": 9}, "-LRB-": {"-LRB-": 2}, "1850": {"CD": 1}}


def volume(key="tokenPosCount", pages=2, **metadata):
    page = {"header": {key: {"CHAPTER": {"NN": 1}}}, "body": {key: BODY | NO_WORDS}}
    features = {"pageCount": 3, "pages": [{"emptyLineCount": 0, "body": None}, *[page] * pages]}
    return json.dumps({"id": "x.1", "metadata": metadata, "features": features}).encode()


def test_extracted_features_give_the_counts_of_the_body(put):
    files = {
        "a.1.json": volume("tokens", pubDate=1850, names=["Ash, Ada 1802-1870 "]),
        "a.2.basic.json.bz2": bz2.compress(volume(pubDate="9999", names=["Ash, Ada, 1824-1895."])),
        "a.2.advanced.json.bz2": bz2.compress(volume("beginLineChars")),
        "a.3.json.bz2": bz2.compress(volume(contributor=[{"name": "Birch, Bo, b. 1867."}, {}])),
        "a.4.json": volume(pages=1, contributor={"name": "Birch, Bo."}, title="Mills /"),
    }
    corpus = read_corpus(put(files))
    assert corpus.names == ("a.1", "a.2", "a.3", "a.4")
    assert corpus.column("author") == ("Ash, Ada (1)", "Ash, Ada (2)", "Birch, Bo", "Birch, Bo")
    assert corpus.column("year") == (1850, None, None, None)
    assert corpus.column("title")[3] == "Mills"
    counts = count_words(corpus)
    assert counts.words == ("the", "known", "n't", "well")
    assert counts.values.toarray().tolist() == [[12, 2, 2, 2]] * 3 + [[6, 1, 1, 1]]
    notes = "\n".join(corpus.notes)
    assert "no counts of words: a.2.advanced" in notes
    assert "Pages are missing from a.4.json" in notes
    assert read_corpus(put(files) / "a.1.json").table


@pytest.mark.parametrize("data", [bz2.compress(volume())[:-9], bz2.compress(b"[1]"), b""])
def test_a_damaged_volume_is_named(put, data):
    with pytest.raises(InputError, match=r"b\.json\.bz2: it is damaged"):
        read_corpus(put({"a.json": volume(), "b.json.bz2": data}))


@pytest.mark.parametrize("name", ["a.rds", "a.json.bz2"])
def test_a_file_that_swells_too_far_is_refused(saved, monkeypatch, name):
    monkeypatch.setattr(limits, "_ALWAYS_UNPACKED", 1000)
    with pytest.raises(InputError, match="unpacks to over 500 times"):
        read_corpus(saved(name, bz2.compress(b" " * 100_000)))


def test_volumes_are_not_mixed_with_texts(put):
    with pytest.raises(InputError, match=r"cannot be mixed.*b\.txt"):
        read_corpus(put({"a.json": volume(), "b.txt": "Some words"}))


def numbers(*values):
    return struct.pack(f">{len(values)}i", *values)


def string(text):
    if text is None:
        return numbers(9, -1)
    data, flag = (text, 4) if isinstance(text, bytes) else (text.encode(), 8)  # Latin-1, UTF-8
    return numbers(9 | flag << 12, len(data)) + data


def pairs(items):
    tagged = (numbers(2 | 1 << 10, 1) + string(key) + value for key, value in items.items())
    return b"".join(tagged) + numbers(254)


def vector(kind, values, attributes=None):
    """As in "R Internals", on serialization."""
    write = {13: numbers, 14: struct.Struct(">d").pack, 16: string, 19: bytes}[kind]
    head = numbers(kind | bool(attributes) << 9, len(values))
    return head + b"".join(map(write, values)) + (pairs(attributes) if attributes else b"")


def strings(*values):
    return vector(16, values)


def named(items, **attributes):
    return vector(19, items.values(), {"names": strings(*items), **attributes})


def rds(value):
    return gzip.compress(b"X\n" + numbers(2, 0x40000, 0x20300) + value)


def rda(**objects):
    return bz2.compress(b"RDX2\nX\n" + numbers(2, 0x40000, 0x20300) + pairs(objects))


TEXTS, NAMES = ("naïve words", b"caf\xe9 words", None), strings("z", "y", "x")
DOCVARS = {
    "party": vector(
        13, [2, -(2**31), 1], {"levels": strings("L", "R"), "class": strings("factor")}
    ),
    "day": vector(14, [-1, 365, 0], {"class": strings("Date")}),
    "year": vector(14, [1969, 1971, 1970]),
}
CLASS = {"class": strings("corpus")}
NEW = vector(16, TEXTS, {**CLASS, "docvars": named({"docname_": NAMES, **DOCVARS})})
OLD = named(
    {"documents": named({"texts": strings(*TEXTS), **DOCVARS}, **{"row.names": NAMES})}, **CLASS
)


@pytest.mark.parametrize("layout", [NEW, OLD], ids=["new", "old"])
@pytest.mark.parametrize("name", ["c.rds", "c.rda", "c.RData", ".RData"])
def test_quanteda_corpora_come_with_their_docvars(saved, layout, name):
    data = rds(layout) if name == "c.rds" else rda(other=strings("a"), speeches=layout)
    corpus = read_corpus(saved(name, data))
    assert (corpus.names, corpus.read(0), corpus.read(1)) == (("y", "z"), "café words", TEXTS[0])
    assert corpus.metadata == {
        "author": ("y", "z"),
        "party": (None, "R"),
        "day": ("1971-01-01", "1969-12-31"),
        "year": (1971, 1969),
    }
    assert corpus.notes == ("Skipped documents with no text: x.",)


def test_r_files_count_only_where_a_folder_has_no_texts(put):
    files = {"work.RData": rda(speeches=NEW), ".RData": b"anything"}
    assert read_corpus(put(files)).names == ("y", "z")
    corpus = read_corpus(put({"A_1.txt": "Some words"}))
    assert corpus.names == ("A_1",)
    assert "Skipped files that are not texts: work.RData." in corpus.notes
    assert len(read_corpus(put({**files, "t.csv": "name,text\na,b c\n"}, "other"))) == 1


def test_other_r_files_are_explained(saved):
    two = saved("two.rda", rda(first=NEW, second=OLD))
    assert len(read_corpus(two, sheet="second")) == 2
    with pytest.raises(InputError, match="the corpora first, second"):
        read_corpus(two)
    with pytest.raises(InputError, match="no corpus of quanteda's, only words"):
        read_corpus(saved("none.rda", rda(words=strings("a"))))
    with pytest.raises(InputError, match=r"cut\.rds: it is damaged"):
        read_corpus(saved("cut.rds", rds(NEW)[:-30]))
