"""Counts serve in place of the texts."""

import pandas as pd
import pytest

import stylonet as sn

QUICK = {"by": "party", "permutations": 99}


@pytest.mark.parametrize("counting", [{}, {"ngram": 2, "keep_case": True}])
@pytest.mark.parametrize(
    "options", [{"within": "topic"}, {"stop_words": ["aa", "death"], "weighting": "tfidf"}]
)
def test_counts_give_what_their_texts_give(debate, counting, options):
    expected = sn.similarity(debate, **counting, **options, **QUICK)
    found = sn.similarity(sn.count_words(debate, **counting), **options, **QUICK)
    assert found.tables.keys() == expected.tables.keys()
    for name, table in expected.tables.items():
        pd.testing.assert_frame_equal(found.tables[name], table, check_exact=True)
    assert (found.summary(), found.methods()) == (expected.summary(), expected.methods())


def test_an_option_that_the_counts_have_settled_is_refused(debate):
    with pytest.raises(sn.InputError, match="made already, with ngram=1"):
        sn.similarity(sn.count_words(debate), ngram=2, **QUICK)


def test_a_stored_table_says_what_it_cannot_give(debate):
    table = sn.count_words(debate).to_frame()
    result = sn.similarity(sn.read_corpus(table, metadata=debate[["name", "party"]]), **QUICK)
    pd.testing.assert_frame_equal(result.pairs, sn.similarity(debate, **QUICK).pairs)
    assert "no phrases or quotations" in " ".join(result.notes)
    assert result.methods().startswith("The counts were read from a table")


def test_a_frequency_table_brings_its_own_words_and_no_phrases(debate):
    table = sn.frequency_table(debate, mfw=100, stop_words=["aa"])
    result = sn.similarity(table, **QUICK)
    others = sorted(set(sn.count_words(debate).words) - set(table.words))
    expected = sn.similarity(debate, stop_words=others, phrases=False, **QUICK)
    pd.testing.assert_frame_equal(result.pairs, expected.pairs)
    pd.testing.assert_frame_equal(result.words, expected.words)
    assert "gives no phrases." in " ".join(result.notes)
    assert "Only 100 words were used" in result.methods() and "stop list" in result.methods()


def test_the_samples_of_a_text_are_shuffled_together(talk):
    texts = talk(length=200, party=["A", "B"] * 6)
    result = sn.similarity(sn.frequency_table(texts, sample_size=50), **QUICK)
    assert result.columns.units[0] == 12 and result.columns.texts[0] >= 36
    assert set(result.words.source) <= set(texts.name)
