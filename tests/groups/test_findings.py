"""What `similarity` claims, and what it must not."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import stylonet as sn
from stylonet._core.resampling import least_p
from stylonet.text.counts import count_corpus
from stylonet.text.settings import CountSettings

QUICK = {"permutations": 199}
PETS = ["ale", "bun", "cod", "dip", "egg", "fig", "gin", "ham", "ice", "jam"]


@pytest.mark.parametrize(
    ("sizes", "ways"), [([3, 3], 10), ([2, 3], 10), ([1, 1, 1], 1), ([2, 2, 2], 15), ([4, 4], 35)]
)
def test_the_least_p_is_one_in_the_ways_to_part_the_units(sizes, ways):
    assert least_p(sizes) == pytest.approx(1 / ways)


@pytest.mark.parametrize("column", ["speaker", "author", "work"])
@pytest.mark.parametrize("each", [1, 3])
def test_parties_of_a_few_speakers_or_works_are_too_few_to_tell(talk, column, each):
    owners = np.arange(20 * each) // 10
    frame = talk(
        lambda row, _: f"{PETS[row.pet]} " * 3, pet=owners, party=np.where(owners < each, "A", "B")
    )
    frame = frame.rename(columns={"pet": column})
    said = " ".join(sn.similarity(frame, by="party", **QUICK).findings)
    assert f"too few {column}s to tell" in said
    assert "widest" not in said and "More in" not in said
    assert "talk differently" in sn.similarity(frame, by="party", unit="name", **QUICK).findings[0]


def test_speakers_who_sometimes_cross_over_still_count_as_one_in_each_group(talk):
    turns = np.arange(100)
    frame = talk(speaker=turns // 10, party=(turns < 50) ^ (turns % 10 == 0))
    assert sn.similarity(frame, by="party", **QUICK).columns.units[0] == 20


def test_the_matrix_shows_that_a_small_group_is_like_its_partner(talk):
    frame = talk(
        lambda row, _: "tax" * (row.party == "C"), party=np.repeat(list("ABC"), [80, 6, 80])
    )
    result = sn.similarity(frame, by="party", **QUICK)
    assert result.matrix().loc["A", "B"] < result.matrix().loc["A", "C"]
    drawn = sn.plot_similarity(result).images[0].get_array()
    assert drawn[0, 1] > drawn[0, 2] == result.pairs.corrected[1]
    assert "More in C: tax" in " ".join(result.findings)
    assert "More in A" not in " ".join(result.findings)


def test_a_words_p_value_is_welchs_times_the_number_of_words():
    uses = {"A": [30, 42, 25, 38, 51], "B": [70, 58, 81, 66, 49]}
    rows = [(party, "up " * n + "down " * (100 - n)) for party in uses for n in uses[party]]
    rows = [(party, text + "far " * 900) for party, text in rows]
    words = sn.similarity(pd.DataFrame(rows, columns=["party", "text"]), by="party", **QUICK).words
    p = words.set_index("word").p_adjusted["up"]
    assert p == pytest.approx(stats.ttest_ind(*uses.values(), equal_var=False).pvalue * 3 / 2)


def test_a_lean_without_an_interval_gets_no_dot(talk):
    frame = talk(party=list("ABC") * 10, topic=["thin"] * 6 + ["full"] * 24, length=40)
    result = sn.similarity(frame, by="party", within="topic", sides="A,B", **QUICK)
    [ax] = sn.plot_leanings(result).axes
    assert sum(line.get_marker() == "o" for line in ax.lines) == 2  # all texts, and the full topic
    assert "too few to tell" in [text.get_text() for text in ax.texts]
    assert result.leanings[["lower", "upper"]].abs().max().max() <= 1


def test_phrases_stop_at_the_end_of_a_sentence():
    texts = {"a": "Go. We fear death. Tax is due! Mr. Li pays", "b": "", "c": "so be it\n\nyes sir"}
    found = count_corpus(sn.read_corpus(texts), CountSettings(ngram=3), in_sentences=True)
    assert sorted(found.words) == ["mr li pays", "so be it", "tax is due", "we fear death"]
    assert found.lengths.tolist() == [3, 0, 1]
    frame = pd.DataFrame(
        {"text": ["We fear death. Tax is due.", "Not so"] * 4, "party": [1, 2] * 4}
    )
    for ngram in (1, 2):
        words = set(sn.similarity(frame, by="party", ngram=ngram, **QUICK).words.word)
        assert "fear death" in words and "death tax" not in words


def test_the_english_stop_list_keeps_content_words():
    texts = ["The state won't work for a home.", "It is the right of the free."] * 4
    result = sn.similarity(
        pd.DataFrame({"text": texts, "party": [1, 2] * 4}), by="party", stop_list="English"
    )
    kept = set(result.words.query("kind == 'word'").word)
    assert kept == {"state", "won", "work", "home", "right", "free"}
    assert "function words that stylonet lists" in result.methods()
