import fnmatch
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

import stylonet as sn
from stylonet.text.matching import Matcher
from stylonet.text.tokenizer import Tokenizer
from stylonet.wordmaps.joint import JointFrequencies, PartCounts
from stylonet.wordmaps.occurrences import find_occurrences
from stylonet.wordmaps.passages import passages
from stylonet.wordmaps.units import Context

VOCABULARY = {
    "crime": ["crime", "crim*", "theft"],
    "criminal law": ["criminal law", "penal c@de"],
    "law": ["law", "*żość"],
    "crimson": ["crimson"],
    "code": ["code"],
}
WORDS = "crime crimes criminal crimson law laws penal code cöde theft świeżość żość the".split()  # noqa: SIM905

sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=7)
paragraphs = st.lists(sentences, min_size=1, max_size=3)
corpora = st.lists(st.lists(paragraphs, max_size=3), min_size=1, max_size=3)


def written(text):
    return (
        "\n\n".join(
            " ".join(" ".join(words).capitalize() + "." for words in paragraph)
            for paragraph in text
        )
        + "\n\n*"
    )


def marked(sentence):
    """For each word, the entry that starts there, or None."""
    terms = [
        (term.replace("@", "?").split(), entry)
        for entry, own in enumerate(VOCABULARY.values())
        for term in own
    ]
    terms.sort(key=lambda term: (-len(term[0]), not "".join(term[0]).isalpha()))
    marks = []
    while len(marks) < len(sentence):
        rest = sentence[len(marks) :]
        for words, entry in terms:
            if len(words) <= len(rest) and all(map(fnmatch.fnmatchcase, rest, words)):
                marks += [entry] + [None] * (len(words) - 1)
                break
        else:
            marks.append(None)
    return marks


def brute_force_units(text, unit, length):
    nested = [[marked(sentence) for sentence in paragraph] for paragraph in text]
    by_paragraph = [[mark for each in paragraph for mark in each] for paragraph in nested]
    flat = [mark for paragraph in by_paragraph for mark in paragraph]
    return {
        "sentence": [sentence for paragraph in nested for sentence in paragraph],
        "paragraph": by_paragraph,
        "text": [flat] if flat else [],
        "block": [flat[at : at + length] for at in range(0, len(flat), length)],
        "span": [flat[at : at + length] for at in range(max(len(flat) - length + 1, bool(flat)))],
    }[unit]


@pytest.mark.parametrize("unit", ["sentence", "paragraph", "text", "block", "span"])
@given(texts=corpora, length=st.integers(2, 6))
def test_joint_frequencies_and_passages_equal_a_brute_force_count(unit, texts, length):
    assume(any(texts))
    corpus = sn.read_corpus({f"t{at}": written(text) for at, text in enumerate(texts)})
    context = Context(unit, length if unit in ("block", "span") else 0)
    found = find_occurrences(corpus, Matcher.of(VOCABULARY, Tokenizer()), context)
    joint = PartCounts(found, found.text_units).total(np.arange(len(texts)))
    units = [each for text in texts for each in brute_force_units(text, unit, length)]
    assert joint.n_units == len(units)
    for a, b in combinations_with_replacement(range(len(VOCABULARY)), 2):
        expected = sum(a in each and b in each for each in units)
        assert joint.counts[a, b] == joint.counts[b, a] == expected
        if b == a + 1:
            assert sum(each.units for each in passages(found, [(a, b)])) == expected


@pytest.mark.parametrize(
    ("ours", "scipys"),
    [
        ("jaccard", "jaccard"),
        ("matching", "hamming"),
        ("dice", "dice"),
        ("cosine", "cosine"),
        ("phi", "correlation"),
    ],
)
def test_similarities_equal_scipys(ours, scipys):
    present = np.random.default_rng(0).random((6, 80)) < 0.3
    joint = JointFrequencies(present.astype(int) @ present.T, 80)
    np.testing.assert_allclose(joint.similarity(ours), 1 - squareform(pdist(present, scipys)))


def test_chance_level_of_jaccard():
    joint = JointFrequencies(np.array([[10, 7], [7, 20]]), 100)
    assert joint.similarity("jaccard", by_chance=True)[0, 1] == pytest.approx(200 / (3000 - 200))


def forms(text, vocabulary, **options):
    table = sn.cooccur({"t": text}, vocabulary=vocabulary, **options).forms
    return {(row.entry, row.form): row.count for row in table.itertuples()}


def test_a_title_does_not_part_two_words():
    found = sn.cooccur({"t": "Tax, said Mr. Smith, is war. War ends."}, vocabulary=["tax", "war"])
    assert found.joint.joint.tolist() == [1]
    assert found.sentences("War", "tax").text.tolist() == ["Tax, said Mr. Smith, is war."]


def test_terms_are_spelled_as_the_texts_are():
    text = "The U.S. and the G7 met the G20 on COVID-19; us too. 经济发展很快。"
    assert forms(text, ["U.S.", "G7", "covid-19", "经济*"]) == {
        ("U.S.", "u s"): 1,
        ("G7", "g7"): 1,
        ("covid-19", "covid 19"): 1,
        ("经济*", "经 济"): 1,
    }


def test_case_can_be_kept():
    assert forms("May may come", ["May", "come"], keep_case=True)["May", "May"] == 1
    assert forms("May may come", ["May", "come"])["May", "may"] == 2


def test_an_entrys_name_yields_to_a_term_that_lists_it():
    found = forms("state and nation", {"state": ["nation"], "region": ["state"]})
    assert found == {("state", "nation"): 1, ("region", "state"): 1}


@pytest.mark.parametrize(
    ("vocabulary", "message"),
    [
        (["a: crim*", "b: cri*"], "'crimes' fits both crim"),
        (["a: theft", "b: Theft"], "lists 'Theft' under both 'a' and 'b'"),
        (["a: *", "b"], "holds no letter"),
        (["war, peace, tax"], "Each line is one entry"),
        (["dog", "cat"], "None of the vocabulary occurs"),
    ],
)
def test_faults_of_the_vocabulary_are_named(vocabulary, message):
    with pytest.raises(sn.InputError, match=message):
        forms("Crimes of theft.", vocabulary)


def test_unwrapped_lines_are_paragraphs():
    line = "war " * 60
    found = sn.cooccur(
        {"t": f"Title\n\n{line}\n{line} tax"}, vocabulary=["war", "tax"], unit="paragraph"
    )
    assert found.frequencies.n_units == 3
