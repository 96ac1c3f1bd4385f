from collections import Counter as Tally

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import stylonet as sn
from stylonet.text.bags import Counter
from stylonet.text.counts import count_corpus
from stylonet.text.lexicon import Lexicon, Spans
from stylonet.text.ranking import most_frequent
from stylonet.text.settings import CountSettings
from stylonet.text.tokenizer import Tokenizer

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


@given(corpora, st.integers(1, 2))
def test_sparse_counts_match_plain_counting(texts, n):
    corpus = sn.read_corpus(named(texts))
    matrix = count_corpus(corpus, CountSettings(ngram=n), exclude=["B"])
    tallies = [Tally(g for g in ngrams(text, "words", n) if "b" not in g.split()) for text in texts]
    assert list(matrix.words) == ranking(tallies)
    assert matrix.values.toarray().tolist() == [
        [tally[w] for w in matrix.words] for tally in tallies
    ]


@given(st.lists(st.text("abé", min_size=1, max_size=20), max_size=80))
def test_lexicon_numbers_like_a_dict_as_it_grows(words):
    numbers, lexicon = {}, Lexicon(0)
    assert lexicon.add(Spans.of(words)).tolist() == [
        numbers.setdefault(w, len(numbers)) for w in words
    ]
    assert lexicon.entries().strings() == list(numbers)
    assert lexicon.find(Spans.of(["x", *words])).tolist() == [-1, *map(numbers.get, words)]


@pytest.mark.parametrize("capacity", [1, 30, 500])
@pytest.mark.parametrize("skew", [1.05, 1.6])
def test_ranking_is_exact_however_little_it_may_hold(capacity, skew):
    rng = np.random.default_rng(0)
    spell = str.maketrans("0123456789", "abcdefghij")
    # Each text has favourites of its own, so that top words turn up after the lexicon is full.
    texts = [[str(n + 7 * at).translate(spell) for n in rng.zipf(skew, 300)] for at in range(12)]
    bags = [Counter(Tokenizer()).count([" ".join(text)]) for text in texts]
    tallies = [Tally(text) for text in texts]
    expected = [
        (word, (sum(t[word] for t in tallies), sum(word in t for t in tallies)))
        for word in ranking(tallies)[:100]
    ]
    assert list(most_frequent(bags, 100, capacity=capacity).items()) == expected
