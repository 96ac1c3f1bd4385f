import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylonet.text.quotations import Concordance
from stylonet.text.sentences import sentence_bounds
from stylonet.text.tokenizer import Tokenizer

# A bar marks each boundary.
CASES = [
    "Mr. Smith met Mrs. Jones and Dr. Who.| They left.",
    "mr. smith came.| he left.| why?| nobody knows",
    "MR. SMITH CAME.| HE LEFT.",
    "J. R. R. Tolkien met John F. Kennedy in St. Louis.| Both smiled.",
    "It rose 3.5 percent to $1.25 million.| See example.org for more.",
    "It was in 1990.| Taxes rose in the 1990s.| Prices fell.",
    "The U.S. Army left the U.S.| The navy stayed.",
    "Take fruit, e.g. apples, pears, etc. and eat it.| Add nuts, etc.| Then rest.",
    "See No. 5 and art. 12.| She said no.| Art is long.",
    '"Why?" he asked.| "Because!"| She ran.',
    "Oh! how lovely it is... and how sad . . . is it not?| Yes...| Quite.",
    "I don't.| Smith does.| So do I.| Jones agrees.",
    "A heading\n\n|A line\nthat wraps\r\n \r\n|More\r\r\nof it\r\r|End",
    "He forgot a space.|Then he went on.",
    "He left.--|Nobody followed.",
    "Das ist z. B. der 3. große Fall.| Er endet.",
    "Był to np. prof. Nowak.| Żona wyszła.",
    "Он пришёл.| А. С. Пушкин ушёл.",
    "他来了。|她走了！|好",
    "वह आया।| वह गई।",
    "هل جاء؟| نعم.| ذهب",
    "a b c.| d e f.| g",
]


def sentences(text):
    tokens = Tokenizer().locate(text)
    bounds, words = sentence_bounds(tokens), tokens.words()
    return [words[bounds[at] : bounds[at + 1]] for at in range(len(bounds) - 1)]


@pytest.mark.parametrize("marked", CASES)
def test_boundaries(marked):
    assert sentences(marked.replace("|", "")) == list(map(Tokenizer().words, marked.split("|")))


@given(st.text(st.sampled_from("aI Mr.!?…\n\r'\")3。é\u0301𝒜") | st.characters(), max_size=60))
def test_sentences_partition_the_tokens(text):
    found = sentences(text)
    assert all(found)
    assert [word for sentence in found for word in sentence] == Tokenizer().words(text)


def concordance(text):
    return Concordance(Tokenizer().locate(text))


def test_quotations_keep_the_spelling_and_fit_one_line():
    text = "Żółw, the Prime\n  Minister, said so; the prime ministers did not."
    (found,) = concordance(text).quotations("prime minister", words=2)
    assert (found.before, found.match, found.after) == ("Żółw, the ", "Prime Minister", ", said so")
    assert found.position == 2
    runs = concordance(text).quotations("e min", whole_words=False)
    assert [each.match for each in runs] == ["Prime Minister", "prime ministers"]


@given(st.lists(st.sampled_from(["a", "ab", "é"]), max_size=12), st.integers(1, 5))
def test_quotations_are_distinct_true_uses(words, most):
    found = concordance(", ".join(words)).quotations("a", most=most)
    assert len({each.position for each in found}) == len(found) == min(most, words.count("a"))
    assert all(words[each.position] == each.match == "a" for each in found)
