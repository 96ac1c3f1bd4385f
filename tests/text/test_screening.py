"""The line in which every analysis names doubtful texts."""

import numpy as np
import pytest
import stopwordsiso

import stylonet as sn


def prose(language, n_words, seed):
    words = sorted(w for w in stopwordsiso.stopwords(language) if w.isalpha() and len(w) > 2)
    return " ".join(np.random.default_rng(seed).choice(words[:: len(words) // 150], n_words))


CLEAN = {f"{'AB'[n % 2]}_{n}": prose("en", 2500, n) for n in range(8)}
FAULTY = CLEAN | {
    "B_copy": CLEAN["A_0"].upper().replace(" ", ",\r\n"),
    "A_note": prose("en", 30, 9),
    "A_german": prose("de", 2500, 10),
}
LINE = (
    "Some texts are duplicates (B_copy = A_0); very short (A_note); "
    "in another language (A_german). See stylonet inspect."
)


def doubts(result):
    return [note for note in result.notes if note.startswith("Some texts are")]


@pytest.mark.parametrize(
    "analysis",
    [
        sn.consensus_network,
        lambda texts: sn.distance_matrix(texts, features="chars", ngram=3),
        lambda texts: sn.distance_matrix(sn.count_words(texts)),
        lambda texts: sn.attribute(texts, {"q": prose("en", 600, 20)}),
        lambda texts: sn.contrast(texts, segment_size=500),
        sn.scale,
    ],
)
def test_analyses_name_the_faulty_texts_and_no_others(analysis):
    assert doubts(analysis(FAULTY)) == [LINE]
    assert doubts(analysis(CLEAN)) == []


def test_inspect_names_the_same_texts():
    found = sn.inspect_corpus(FAULTY)
    assert found.warnings["duplicate"] == ("B_copy",)
    assert found.warnings["short"] == ("A_note",)
    assert found.warnings["other language"] == ("A_german",)
    assert doubts(found) == []


def test_saved_counts_and_tables_give_the_same_line(tmp_path):
    for _ in range(2):
        assert doubts(sn.distance_matrix(FAULTY, cache=tmp_path / "counts")) == [LINE]
    sn.count_words(FAULTY).to_frame().to_csv(tmp_path / "table.csv")
    assert doubts(sn.distance_matrix(tmp_path / "table.csv")) == [LINE]


def test_texts_that_only_begin_and_end_alike_are_no_duplicates():
    frame = prose("en", 100, 30)
    letters = {name: f"{frame} {text} {frame}" for name, text in CLEAN.items()}
    assert doubts(sn.distance_matrix(letters)) == []


def test_a_questioned_text_is_compared_with_the_known_language():
    [line] = doubts(sn.attribute(CLEAN, {"q": prose("de", 600, 20)}))
    assert "in another language (q)" in line


def test_characters_counted_for_want_of_spaces():
    random = np.random.default_rng(0)
    texts = {f"A_{n}": "".join(map(chr, random.integers(0x4E00, 0x4E80, 900))) for n in range(4)}
    [line] = doubts(sn.distance_matrix(texts))
    assert "counted by characters" in line
    assert len(sn.inspect_corpus(texts).warnings["no spaces"]) == 4
    assert doubts(sn.distance_matrix(texts, features="chars")) == []
