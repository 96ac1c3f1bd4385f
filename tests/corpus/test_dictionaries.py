"""Dictionaries of WordStat, LIWC and quanteda, and topics from a vocabulary."""

import random
from collections import Counter

import pandas as pd
import pytest

import stylonet as sn
from stylonet.corpus.vocabulary import read_vocabulary

EXPECTED = {"farm": ("barn*",), "farm.stock": ("ox", "dairy cow*"), "NO": ("fjord", "yes")}
FILES = {
    "a.cat": "farm\n\tbarn* (1)\n\tstock\n\t\tox (1)\n\t\tdairy_cow* (1)\n\tempty\n"
    "NO\n\tfjord (1)\n\tyes (1)\n",
    "b.CAT": "farm\n  barn*\n  stock\n    ox\n    dairy_cow*\nNO\n  fjord\n  yes\n",
    "c.dic": "%\n01\tfarm (Farming)\n\t2  stock\nplaces\n\t3\tNO\n%\nbarn*\t\t1\nox 01 02\n"
    "dairy cow*\t1\t2\nfjord\t3\nyes\t3\n",
    "d.yml": "# ours\nfarm:\n  __: barn*\n  stock:\n    - ox\n    - dairy cow*\nNO: [fjord, yes]\n",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \n\n"])
@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_categories(name, line_end, saved):
    assert read_vocabulary(saved(name, FILES[name].replace("\n", line_end))) == EXPECTED


@pytest.mark.parametrize("name", ["a.cat", "c.dic"])
def test_a_dictionary_is_known_under_another_extension(name, saved):
    assert read_vocabulary(saved("list.txt", FILES[name].encode("utf-16"))) == EXPECTED


def test_a_wide_category_gives_way_to_one_inside_it(saved):
    expected = {"feeling": ("mood",), "joy": ("glad",)}
    assert read_vocabulary(saved("a.dic", "%\n1 feeling\n2 joy\n%\nmood 1\nglad 1 2\n")) == expected
    assert read_vocabulary(saved("a.dicx", "DicTerm,feeling,joy\nmood,X,\nglad,X,X\n")) == expected


def test_what_cannot_be_matched_is_named(saved):
    liwc = "%\n1\ta\n2\tb\n%\nox\t1\nhen\t2\t7\n(to) like\t1\nkind\t<of>1/2\t1\n:)\t2\n"
    found = read_vocabulary(saved("a.dic", liwc))
    assert found == {"a": ("ox",), "b": ("hen",)}
    assert all(each in found.notes[0] for each in ("(to) like", "kind", ":)"))
    assert "no category has: 7" in found.notes[1]
    found = read_vocabulary(saved("a.cat", "A\n\tOX (2.5)\n\t@RULE [OX NEAR HEN /S 3] (1)\n"))
    assert found == {"A": ("OX",)}
    assert "@RULE" in found.notes[0]
    assert "weights" in found.notes[1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.dic", "3\nox/S\nhen\n", "two lines of %"),
        ("a.dic", "%\n1\ta\n%\nox\t7\n", "no category with a term"),
        ("a.dic", "%\n1\ta\n1\tb\n%\nox\t1\n", "two categories"),
        ("a.dic", "%\n1\ta\n%\nox\n", "no number"),
        ("a.yml", "a: [ox]\nb: [*ing]\n", "line 2 is not YAML"),
        ("a.yml", "a: &x [ox, *x]\n", "alias"),
        ("a.yml", "- ox\n- hen\n", "no category"),
    ],
)
def test_a_damaged_dictionary_is_refused(name, content, message, saved):
    with pytest.raises(sn.InputError, match=f"{name}.*{message}"):
        read_vocabulary(saved(name, content))


def test_a_word_counts_once_and_a_category_is_no_term(saved):
    lines = "MUSIC\n\tOPERA* (1)\n\tPLAY (1)\nWORK\n\tOPERAT* (1)\n\tPLAY (1)\n"
    text = "Music and work. They play. Operators hear operas. An opera."
    found = sn.cooccur([text], vocabulary=saved("a.cat", lines))
    assert found.frequencies.own.tolist() == [2, 1]
    assert "several categories: PLAY" in " ".join(found.notes)


def test_a_vocabulary_gives_the_topics_that_a_column_would():
    draw = random.Random(0)
    topic_of = {"oxen": "farm", "ox": "farm", "ships": "sea", "sail": "sea"}
    texts = [draw.choices([*topic_of, "we", "want", "more", "less"], k=6) for _ in range(90)]

    def topic(words):
        uses = Counter(topic_of[word] for word in words if word in topic_of)
        return None if uses["farm"] == uses["sea"] else uses.most_common(1)[0][0]

    frame = pd.DataFrame({"text": map(" ".join, texts), "party": ["a", "b", "c"] * 30})
    topics, options = list(map(topic, texts)), {"by": "party", "permutations": 99}
    found = sn.similarity(frame, vocabulary={"farm": "ox*", "sea": "ships, sail"}, **options)
    assert [each or None for each in found.tables["text_topics"].topic] == topics
    by_column = sn.similarity(frame.assign(topic=topics), within="topic", **options)
    pd.testing.assert_frame_equal(found.topics, by_column.topics)
    assert "entry of our vocabulary" in found.methods()
    with pytest.raises(sn.InputError, match="both give the topics"):
        sn.similarity(frame, vocabulary=["ox"], within="year", **options)
