"""A title above a word list or a vocabulary is no entry."""

import pytest

from stylonet import InputError
from stylonet.corpus import read_word_list
from stylonet.corpus.vocabulary import read_vocabulary

READERS = pytest.mark.parametrize("read", [read_word_list, read_vocabulary])
NAMES = pytest.mark.parametrize("name", ["a.txt", "a.csv"])


@READERS
@NAMES
@pytest.mark.parametrize(
    "title",
    [
        "Vocabulary\n",
        "Stop words:\n",
        "# mine\nMy word list\n",
        "\nKey terms of the debate\n\n",
        "foreign policy\n==============\n",
    ],
)
def test_a_title_is_left_out(read, name, title, saved):
    assert tuple(read(saved(name, f"{title}war\npeace\ntax\n"))) == ("war", "peace", "tax")


@NAMES
@pytest.mark.parametrize("title", ["Words to remove:\n\n", "stop words for the study\n"])
def test_a_word_list_has_more_kinds_of_title(name, title, saved):
    assert read_word_list(saved(name, f"{title}war\n")) == ("war",)


@READERS
@NAMES
@pytest.mark.parametrize(
    "content",
    [
        "United States\nwar\npeace",
        "Terms of trade\nwar\npeace",
        "Dictionary\nGrammar\nSpelling",
        "vocabulary\n\nwar\npeace",
        "I\n\nme\nmy",
        "United States\n\nwar\n\npeace",
    ],
)
def test_a_first_entry_is_kept(read, name, content, saved):
    assert list(read(saved(name, content))) == list(filter(None, content.splitlines()))


@READERS
@NAMES
@pytest.mark.parametrize("line", ["Foreign policy", "Keywords: foreign policy"])
def test_what_could_be_either_is_refused(read, name, line, saved):
    with pytest.raises(InputError, match=f"{name}: '{line}' may be a title or an entry"):
        read(saved(name, f"{line}\n\nwar\npeace\n"))


@pytest.mark.parametrize(
    "content",
    [
        "Frequent words\n\nword\nthe\nof",
        "Details,Values\nword,rank\nthe,1\nof,2",
        "word,count\nthe,9\nof,4\nTotal,13",
    ],
)
def test_headings_and_totals_are_no_words(content, saved):
    assert read_word_list(saved("a.csv", content)) == ("the", "of")


@pytest.mark.parametrize("top", ["Values,", "Begriff,Synonyme"])
def test_unknown_headings_above_a_vocabulary_are_refused(top, saved):
    entries = "war,battle\ntax,levy"
    with pytest.raises(InputError, match="may be a heading or an entry"):
        read_vocabulary(saved("a.csv", f"{top}\n{entries}"))
    assert list(read_vocabulary(saved("a.csv", f"#{top}\n{entries}"))) == ["war", "tax"]
