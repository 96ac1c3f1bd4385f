from collections import Counter as Tally

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stylonet as sn
from stylonet.stylometry.frequencies.sequences import column_sequences
from stylonet.text import reading, spool

WORDS = ["a", "b", "żó", "eightlet", "eightlets", "eightletz", "averyveryverylongword"]
corpora = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=8, max_size=40), min_size=1, max_size=4
)


def named(texts):
    return {f"t{at}": " ".join(words) for at, words in enumerate(texts)}


def ngrams(words, features, n):
    units = words if features == "words" else " ".join(words)
    return [" ".join(units[at : at + n]) for at in range(len(units) - n + 1)]


def ranking(tallies):
    total = sum(tallies, Tally())
    return sorted(total, key=lambda word: (-total[word], word))


@given(
    corpora,
    st.sampled_from(["words", "chars"]),
    st.integers(1, 3),
    st.sampled_from([(None, 0), (5, 0), (6, 4)]),
)
def test_table_matches_plain_counting(texts, features, n, sampling):
    size, overlap = sampling
    rows = texts
    if size:
        rows = [
            t[at : at + size] for t in texts for at in range(0, len(t) - size + 1, size - overlap)
        ]
    tallies = [Tally(ngrams(row, features, n)) for row in rows]
    table = sn.frequency_table(
        named(texts), features=features, ngram=n, sample_size=size, sample_overlap=overlap
    )
    assert list(table.words) == ranking(tallies)
    expected = [[100 * tally[word] / tally.total() for word in table.words] for tally in tallies]
    np.testing.assert_allclose(table.values, expected)
    sequences = [[table.words[column] for column in row] for row in column_sequences(table)]
    assert sequences == [ngrams(row, features, n) for row in rows]


def test_counts_that_spill_to_disk_are_the_same(addresses, monkeypatch):
    expected = sn.frequency_table(addresses)
    monkeypatch.setattr(spool, "_MEMORY", 1000)
    monkeypatch.setattr(reading, "_BATCH_TEXTS", 1)
    assert sn.frequency_table(addresses).to_frame().equals(expected.to_frame())


def test_random_samples_follow_the_seed_and_the_text_alone(addresses):
    corpus = sn.read_corpus(addresses)
    options = {"sample_size": 800, "random_samples": 3, "word_list": ["the", "of", "we"]}
    table = sn.frequency_table(corpus, **options)
    alone = sn.frequency_table({"Other": corpus.read(1)}, **options)
    assert table.names[3:6] == tuple(f"{corpus.names[1]}_{n}" for n in (1, 2, 3))
    np.testing.assert_array_equal(table.values[3:6], alone.values)
    assert not np.array_equal(table.values, sn.frequency_table(corpus, seed=1, **options).values)
    whole = sn.frequency_table(corpus, word_list=options["word_list"])
    np.testing.assert_allclose(table.values.mean(axis=0), whole.values.mean(axis=0), rtol=0.06)


@pytest.mark.parametrize("features", ["words", "chars"])
def test_a_random_sample_of_everything_is_the_text(features):
    texts = {"a": "one two two three", "b": "four one one five"}
    sampled = sn.frequency_table(texts, features=features, ngram=2, sample_size=4, random_samples=1)
    np.testing.assert_array_equal(
        sampled.values, sn.frequency_table(texts, features=features, ngram=2).values
    )


def test_stop_words_leave_the_ranking_but_not_the_length():
    texts = {"a": "The cat the dog", "b": "the cat sat down"}
    table = sn.frequency_table(texts, stop_words=["the"], keep_case=True)
    assert table.words == ("cat", "dog", "down", "sat")
    assert table.values[:, 0].tolist() == [25, 25]
    assert sn.frequency_table(texts, stop_words=["the"], ngram=2).words == ("cat sat", "sat down")


def test_a_word_list_sets_the_order_and_names_what_is_absent():
    table = sn.frequency_table({"a": "x y y y"}, word_list=["X", "never", "y"])
    assert table.to_frame().loc["a"].to_dict() == {"x": 25, "never": 0, "y": 75}
    assert "never" in table.notes[0]


def test_a_text_shorter_than_a_sample_is_named():
    table = sn.frequency_table({"long": "a b c d e", "short": "a"}, sample_size=2)
    assert table.names == ("long_1", "long_2")
    assert "short" in table.notes[0]


def test_counts_of_any_size_are_kept_exactly(monkeypatch):
    monkeypatch.setattr(reading, "_BATCH_TEXTS", 1)
    table = sn.frequency_table(
        {name: "x " * n + "y" for name, n in zip("abcd", (255, 256, 65_536, 2), strict=True)}
    )
    assert table.counts.values.toarray().tolist() == [[255, 1], [256, 1], [65_536, 1], [2, 1]]
    assert table.counts.lengths.tolist() == [256, 257, 65_537, 3]
