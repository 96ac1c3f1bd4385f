"""Editions that coincide with an author: in verdicts, and in `inspect` and `audit`."""

from itertools import product

import numpy as np
import pytest

import stylonet as sn

WORDS = np.array(["".join(each) for each in product("bdklmnprst", "aiou", "bdklmnprst", "aiou")])
WORDS = np.random.default_rng(0).permutation(WORDS)[:400]


def written(author, seed, n_words=4000, old=False, mark=","):
    tilt = np.random.default_rng(ord(author)).normal(0, 0.25, len(WORDS))
    chances, random = np.exp(tilt) / np.arange(5, len(WORDS) + 5), np.random.default_rng(seed)
    ids = random.choice(len(WORDS), n_words, p=chances / chances.sum())
    words = np.char.add(WORDS[ids], np.where(old & (ids % 3 == 0), "e", ""))
    return " ".join(
        np.char.add(words, random.choice(["", mark, "."], n_words, p=[0.8, 0.15, 0.05]))
    )


def known(**edition_of_b):
    texts = {f"A_{n}": written("A", n) for n in range(4)}
    return texts | {f"B_{n}": written("B", 10 + n, **edition_of_b) for n in range(4)}


def editions(result):
    return [line for line in result.summary() if "Editions" in line]


@pytest.mark.parametrize("edition", [{"old": True}, {"mark": ";"}, {"old": True, "mark": ";"}])
def test_a_text_in_the_rivals_edition_goes_to_its_author(edition):
    asked = {"by_a": written("A", 20, **edition), "by_b": written("B", 21)}
    result = sn.attribute(known(**edition), asked)
    assert [each.candidates[0] for each in result.verdicts] == ["A", "B"]
    assert not any(each.same_edition for each in result.verdicts)
    assert len(editions(result)) == 1
    assert "different editions" in result.methods()


def test_a_verdict_that_the_edition_may_explain_claims_little():
    texts, asked = known(old=True), {"q": written("A", 20)}
    result = sn.attribute(texts, asked)
    assert result["q"].same_edition
    assert not result["q"].accepted
    assert result["q"].probabilities == pytest.approx((0.75, 0.25))
    assert "the edition cannot be told from the author" in result.findings[1]
    verified = sn.verify(texts, asked, author="A")
    assert verified.accepted == (False,)
    assert "cannot be told" in verified.findings[1]
    rolled = sn.rolling(texts, asked, window=1000)
    assert not rolled.accepted.any()
    assert rolled.confidences.max() <= 0.75


def test_editions_that_all_candidates_have_leave_the_verdict_alone():
    texts = {f"{a}_{n}": written(a, ord(a) * 9 + n, old=n % 2 > 0) for a in "AB" for n in range(4)}
    result = sn.attribute(texts, {"q": written("A", 20)})
    assert editions(result) == []
    assert result["q"].probabilities[0] > 0.9


@pytest.mark.parametrize(
    ("edition", "kind", "example"),
    [({"old": True}, "spelling", f"{WORDS[0]}e"), ({"mark": ";"}, "punctuation", "semicolons")],
)
def test_inspect_and_audit_name_the_groups(edition, kind, example):
    found, audited = (
        sn.inspect_corpus(known(**edition)),
        sn.audit(known(**edition), permutations=99),
    )
    [line] = editions(found)
    assert editions(audited) == [line]
    assert example in line
    assert "(B_0, B_1, B_2 and 1 more)" in line
    assert "Found nothing that would distort a study." not in found.findings
    habits = found.to_frame()[f"edition_{kind}"]
    assert [example in habit for habit in habits] == [False] * 4 + [True] * 4
    assert f"edition_{kind}" in set(audited.confounds["column"])


def test_long_s_makes_a_group():
    texts = known()
    texts |= {name: texts[name].replace("s", "ſ") for name in ("A_0", "B_0")}
    [line] = editions(sn.inspect_corpus(texts))
    assert "long s (ſ) in 2 texts (A_0, B_0)" in line


@pytest.mark.parametrize("n_words", [40, 300, 3000])
def test_chance_makes_no_groups(n_words):
    texts = {f"{a}_{n}": written(a, ord(a) * 50 + n, n_words) for a in "ABC" for n in range(10)}
    assert editions(sn.inspect_corpus(texts)) == []
