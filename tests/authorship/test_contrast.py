import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import stylonet as sn

# In segments of two words, "x" is in 3 of A's 4 and 1 of B's 2; "y" in all of A's; "z" in B's.
TEXTS = {"A_1": "x y x y x y y y z", "B_1": "z x z z"}


def zetas(texts, segment_size=2, **options):
    result = sn.contrast(texts, segment_size=segment_size, **options)
    return {marker.word: marker.zeta for marker in result.markers}


def test_each_zeta_by_hand():
    assert list(zetas(TEXTS).items()) == [("y", 1), ("x", 0.25), ("z", -1)]
    assert zetas(TEXTS, method="eder") == {"y": 1, "x": 0.2, "z": -1}
    assert zetas(TEXTS, method="chi-square")["x"] == pytest.approx(chisquare([75, 50]).statistic)
    assert zetas(TEXTS, groups="b,a") == {"y": -1, "x": -0.25, "z": 1}


@given(
    st.lists(st.lists(st.sampled_from("abcdef"), min_size=3, max_size=20), min_size=2, max_size=4)
)
def test_each_group_against_the_rest_matches_sets_of_words(texts):
    segments = [[set(text[at : at + 3]) for at in range(0, len(text) - 2, 3)] for text in texts]
    corpus = {str(at): " ".join(text) for at, text in enumerate(texts)}
    markers = sn.contrast(corpus, segment_size=3, min_share=0).markers
    assert markers
    for marker in markers:
        at = int(marker.group)
        sides = segments[at], [each for rest in segments[:at] + segments[at + 1 :] for each in rest]
        p, q = (sum(marker.word in each for each in side) / len(side) for side in sides)
        assert marker.zeta == pytest.approx(p - q)


def test_names_are_left_out_but_not_the_words_that_they_share_a_spelling_with():
    texts = {
        "A_1": "Emma came, and then I saw Emma with Rose by the old gate of the mill at noon. " * 9,
        "B_1": "Then the sun rose over all of the hills and the fields that lay by the sea. " * 9,
    }
    found = zetas(texts, 17)
    assert "emma" not in found and found["rose"] == -1 and found["i"] == 1
    assert zetas(texts, 17, keep_names=True)["emma"] == 1


def test_german_nouns_are_not_names():
    texts = {f"A_{name}": f"Da sah {name} das Haus am Meer. " * 9 for name in ("Effi", "Lene")}
    found = zetas(texts | {"B_1": "Da ging der Mann ans Meer hin. " * 9}, 7)
    assert found["haus"] == 1 and "effi" not in found


def test_words_of_one_work_can_be_left_out():
    texts = {"A_1": "x y", "A_2": "x w", "B_1": "z z", "B_2": "z z"}
    assert list(zetas(texts, min_works=2)) == ["x", "z"]


def test_short_texts_are_cut_as_one_and_groups_may_hold_commas():
    rows = [{"name": f"t{n}", "text": "xz"[n % 2], "who": f"Doe, {'JK'[n % 2]}"} for n in range(8)]
    assert zetas(rows, by="who", groups="Doe, K,Doe, J") == {"z": 1, "x": -1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": "A,C"}, "one or two of A, B"),
        ({"segment_size": 5}, "Lower `segment_size`"),
        ({"by": "party"}, "no column 'party'"),
        ({"by": "author", "groups": "A,A,B,C"}, "one or two"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(sn.InputError, match=message):
        zetas(TEXTS, **options)


def test_a_text_opens_a_clause_however_the_one_before_it_ends():
    texts = {"A_1": "it was a dark night", "B_1": "Night fell on the night"}
    found = zetas(texts | {"B_2": "Night came at long last"}, 5)
    assert found["night"] == 0


@given(st.lists(st.text("abcd", min_size=1, max_size=9), min_size=4, max_size=8))
def test_short_texts_share_segments_and_long_ones_do_not(texts):
    cut = [text for text in texts if len(text) >= 4] + ["".join(t for t in texts if len(t) < 4)]
    segments = [text[at : at + 4] for text in cut for at in range(0, len(text) - 3, 4)]
    corpus = {f"A_{at}": " ".join(text) for at, text in enumerate(texts)} | {"B_1": "z z z z"}
    for marker in sn.contrast(corpus, segment_size=4, min_share=0).markers:
        assert marker.share == sum(marker.word in each for each in segments) / len(segments)
        assert marker.works == sum(marker.word in text for text in corpus.values())


def test_words_in_capitals_are_not_names():
    texts = {f"A_{n}": "the cat saw Emma on a mat by the big red door of ours " for n in range(40)}
    texts |= {"A_x": "so EMMA " * 6, "B_1": "the dog saw a cat on the mat by a red barn "}
    expected = zetas(texts, 12)
    assert "emma" not in expected
    assert zetas(texts | {"B_1": texts["B_1"].upper()}, 12)["cat"] == expected["cat"]
    upper = {name: text.upper() for name, text in texts.items()}
    assert zetas(upper, 12) == zetas(texts, 12, keep_names=True)
