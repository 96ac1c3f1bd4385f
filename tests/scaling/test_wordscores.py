import numpy as np
import pytest

import stylonet as sn

TEXTS = {"left": "aid aid aid tax", "right": "aid tax tax tax", "new": "aid aid tax other"}


def corpus(scores=(-1, 1, None), texts=TEXTS):
    return sn.read_corpus(texts, metadata={"name": list(texts), "score": list(scores)})


def positions(result):
    return dict(zip(result.positions["name"], result.positions["position"], strict=True))


def test_a_case_counted_by_hand():
    result = sn.scale(corpus(), reference="score")
    assert result.words[["word", "weight"]].values.tolist() == [["aid", -0.5], ["tax", 0.5]]
    assert positions(result) == pytest.approx({"left": -1 / 4, "new": -1 / 6, "right": 1 / 4})
    new = result.positions.set_index("name").loc["new"]
    assert (new["words"], new["scored_words"]) == (4, 3)
    assert new["se"] == pytest.approx(np.std([-0.5, -0.5, 0.5]) / 3**0.5)


def test_smoothing_adds_to_every_reference_count():
    words = sn.scale(corpus(), reference="score", smooth=1).words.set_index("word")["weight"]
    assert words.to_dict() == pytest.approx({"aid": -1 / 3, "other": 0, "tax": 1 / 3})


def test_two_ends_serve_as_references():
    by_ends = sn.scale(TEXTS, method="wordscores", low="left", high="right", rescaling="mv")
    assert positions(by_ends) == pytest.approx({"left": -1, "new": -2 / 3, "right": 1})


@pytest.mark.parametrize("rescaling", ["raw", "lbg", "mv"])
def test_a_saved_scale_places_one_text_where_the_fit_did(rescaling):
    texts = corpus((-1, 1, None, None), TEXTS | {"newer": "tax aid"})
    fitted = sn.scale(texts, reference="score", rescaling=rescaling)
    alone = sn.scale({"new": TEXTS["new"]}, saved=fitted)
    assert positions(alone)["new"] == pytest.approx(positions(fitted)["new"])


def test_a_text_with_no_scored_word_is_named_and_not_put_at_zero():
    result = sn.scale(corpus(texts=TEXTS | {"new": "other"}), reference="score")
    assert list(positions(result)) == ["left", "right"]
    assert result.omitted == (("text", "new", "with no word that a reference text has"),)


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        (corpus((1, 1, None)), {"reference": "score"}, "two or more positions"),
        (corpus(("far left", "1", None)), {"reference": "score"}, "it holds 'far left'"),
        (corpus(), {"method": "wordscores"}, "Name a column of known positions"),
        (corpus(), {"method": "wordscores", "low": "left"}, "both `low` and `high`"),
        (
            corpus(texts=TEXTS | {"right": TEXTS["left"]}),
            {"reference": "score", "rescaling": "mv"},
            "do not tell them apart",
        ),
    ],
)
def test_unusable_references_are_refused(given, options, message):
    with pytest.raises(sn.InputError, match=message):
        sn.scale(given, **options)
