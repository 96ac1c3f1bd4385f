import unicodedata

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from stylonet.text.tokenizer import Tokenizer

SPACED = "abcXYZ éÉłŁßᾈ αβΓ жЖ אב عر ա नम𐐀 \u0301\u0308\u093e\u05b8 '’-—.,;\n\t09_\x00€😀"
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Thai}]"
TOKEN = regex.compile(
    rf"[{UNSPACED}&&\p{{L}}]\p{{M}}*|[\p{{L}}\p{{M}}--[{UNSPACED}&&\p{{L}}]]+", regex.V1
)
texts = st.text(SPACED + "我们のกน\u0e49\xad", max_size=60)


def by_regex(text):
    return TOKEN.findall(unicodedata.normalize("NFC", text).replace("\xad", ""))


@given(texts)
def test_tokens_match_a_regex(text):
    assert Tokenizer(keep_case=True).words(text) == by_regex(text)
    assert Tokenizer().words(text) == [word.lower() for word in by_regex(text)]


@given(texts)
def test_offsets_point_at_the_tokens(text):
    tokens = Tokenizer(keep_case=True).locate(text)
    found = [
        tokens.text[slice(*tokens.offsets[at])].replace("\xad", "") for at in range(len(tokens))
    ]
    assert found == tokens.words()


@given(st.lists(texts, min_size=1, max_size=5))
def test_texts_split_together_as_they_do_apart(several):
    [(tokens, bounds)] = Tokenizer().split_together(several)
    found = [tokens.words()[bounds[at] : bounds[at + 1]] for at in range(len(several))]
    assert found == [Tokenizer().words(text) for text in several]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ΛΟΓΟΣ λόγος ΣΟΦΙΑ", "λογος λόγος σοφια"),
        ("Война и МИР", "война и мир"),
        ("שָׁלוֹם עולם", unicodedata.normalize("NFC", "שָׁלוֹם עולם")),
        ("مَرْحَبًا، بالعالم", "مَرْحَبًا بالعالم"),
        ("Բարեւ աշխարհ։", "բարեւ աշխարհ"),
        ("नमस्ते दुनिया।", "नमस्ते दुनिया"),
        ("น้ำดี", "น้ ำ ดี"),
        ("我们是，你好abc", "我 们 是 你 好 abc"),
        (unicodedata.normalize("NFD", "Résumé 한국"), "résumé 한국"),
        ("hy\xadphen don't don’t donʼt", "hyphen don t don t don t"),
        ("İstanbul", "istanbul"),
        ("broken\ud800half", "broken half"),
    ],
)
def test_scripts(text, expected):
    assert Tokenizer().words(text) == expected.split()


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("letters", "don t we ll o clock well known vivit jam"),
        ("English.contr", "don^t we^ll o clock well known vivit jam"),
        ("English.all", "don^t we^ll o clock well-known vivit jam"),
        ("Latin.corr", "don t we ll o clock well known uiuit iam"),
    ],
)
def test_stylos_tokenisers(rule, expected):
    assert Tokenizer(rule).words("Don't we’ll o'clock well-known Vivit jam") == expected.split()


def test_english_hyphens_and_double_contractions():
    words = Tokenizer("English.all").words("a--b - c—d -x y- shouldn't've")
    assert words == ["a", "b", "c", "d", "-x", "y-", "shouldn^t", "ve"]


def test_cjk_rule_keeps_runs_whole():
    assert Tokenizer("CJK", keep_case=True).words("我们是，你好 Don") == ["我们是", "你好", "Don"]


def test_digits_and_punctuation_on_request():
    assert Tokenizer(digits=True).words("B2B in 1994") == ["b2b", "in", "1994"]
    assert Tokenizer(punctuation=True).words("“No,” I’d") == ['"', "no", ",", '"', "i", "'", "d"]
