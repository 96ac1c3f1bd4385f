"""Counts serve in place of the texts."""

import numpy as np
import pandas as pd
import pytest

import stylonet as sn

WORDS = ["the", "The", "and", "of", "wage", "school", "home", "tax", "trade", "firm"]


@pytest.fixture(scope="module")
def speeches():
    """Out of the order of their names, which R's estimator depends on."""
    random, rows = np.random.default_rng(0), []
    for number in random.permutation(18):
        lean = number % 6 / 2.5 - 1
        rates = np.exp(lean * np.array([0, 0, 0, 0, -1, -1, -1, 1, 1, 1]))
        text = " ".join(random.choice(WORDS, 200, p=rates / rates.sum()))
        party = "Red" if lean < 0 else "Blue"
        rows.append((f"s{number:02}", f"m{number % 6}", number // 6, party, text))
    columns = ["name", "speaker", "day", "party", "text"]
    return sn.read_corpus(pd.DataFrame(rows, columns=columns))


@pytest.mark.parametrize("counting", [{}, {"ngram": 2, "keep_case": True}])
@pytest.mark.parametrize(
    "options",
    [
        {"low": "party=Red", "stop_list": "en", "min_count": 25, "min_texts": 2},
        {"estimator": "quanteda"},
        {"debate": "day", "high": "party=Blue"},
        {"method": "wordscores", "low": "s00", "high": "s05", "smooth": 0.5},
    ],
)
def test_counts_give_what_their_texts_give(speeches, counting, options):
    expected = sn.scale(speeches, **counting, **options)
    found = sn.scale(sn.count_words(speeches, **counting), **options)
    assert found.tables.keys() == expected.tables.keys()
    for name, table in expected.tables.items():
        pd.testing.assert_frame_equal(found.tables[name], table, check_exact=True)
    assert (found.summary(), found.methods()) == (expected.summary(), expected.methods())


@pytest.mark.parametrize("option", [{"ngram": 1}, {"keep_case": True}, {"tokenizer": "CJK"}])
def test_an_option_that_the_counts_have_settled_is_refused(speeches, option):
    with pytest.raises(sn.InputError, match=f"made already, with {next(iter(option))}="):
        sn.scale(sn.count_words(speeches, ngram=2), **option)


def test_a_saved_scale_takes_only_counts_that_were_made_as_its_own(speeches):
    earlier = sn.scale(speeches, ngram=2)
    placed = sn.scale(sn.count_words(speeches, ngram=2), saved=earlier)
    np.testing.assert_allclose(placed.positions.position, earlier.positions.position)
    assert "Runs of 2 words" in sn.scale(speeches, saved=earlier).methods()
    with pytest.raises(sn.InputError, match="counts words with ngram=2"):
        sn.scale(sn.count_words(speeches), saved=earlier)


def test_a_frequency_table_brings_its_own_words_and_says_so(speeches):
    table = sn.frequency_table(speeches, mfw=6, start_at=2, culling=50)
    result = sn.scale(table, low="party=Red")
    others = [word for word in WORDS if word.lower() not in table.words]
    expected = sn.scale(speeches, low="party=Red", stop_words=others)
    pd.testing.assert_frame_equal(result.positions, expected.positions)
    assert "Only the 6 words" in " ".join(result.notes)
    assert (
        "6 words were used, chosen by frequency, from rank 2, with culling at 50%"
        in result.methods()
    )
    with pytest.raises(sn.InputError, match="needs all the words"):
        sn.scale(table, saved=expected)
    with pytest.raises(sn.InputError, match="got 'chars'"):
        sn.scale(sn.frequency_table(speeches, features="chars"))


def test_samples_are_placed_one_by_one(speeches):
    result = sn.scale(sn.frequency_table(speeches, sample_size=100), low="party=Red")
    assert result.positions.words.tolist() == [100] * 36
    assert result.positions.groupby("party").position.mean().idxmin() == "Red"
    assert "consecutive samples of 100 words" in result.methods()
